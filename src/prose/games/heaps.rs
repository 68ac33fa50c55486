//! From the values of single heaps to a position: the nim-sum, and the winning move.

use std::rc::Rc;

use itertools::Itertools;

use super::measure::{MEX, NIM_SUM};
use super::positions::outcome;
use crate::answer::{Judge, Verdicts};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::model::{Fate, Flow, Instance, Outcome, Value, Worth};
use crate::prose::document::{Block, paragraph};
use crate::prose::scene::Scene;
use crate::prose::text::{Noun, Text, say};
use crate::prose::words;
use crate::prose::words::{count, number, residue_class, short_list};
use crate::prose::writer::{Told, Writer};
use crate::puzzle::{Play, Query};

const MOST_ADDED: usize = 16;
const MOST_BINARY_DIGITS: u64 = 40;
const STEPS_FOR_AN_EXAMPLE: u64 = 100_000_000;

impl Writer<'_> {
    pub fn sprague_grundy(&mut self) -> Block {
        paragraph(match self.told_before(Told::Lemma("Sprague-Grundy")) {
            Some(place) => say!("Give each <heap> its Grundy value, as {}.", place),
            None => say!(
                "Give each position a value: {}. It is 0 exactly when the \
                 player to move loses. A move changes just one <heap>, play ends, and the last move wins; so by the Sprague–Grundy theorem, \
                 several <heaps> have the nim-sum of their own values. {}",
                MEX,
                NIM_SUM
            ),
        })
    }

    pub(super) fn heap_by_heap(
        &mut self,
        scene: &Scene<'_, '_>,
        query: Query,
        values: &[u32],
    ) -> Outcome<Vec<Block>> {
        let rows = scene
            .instance
            .start()?
            .iter()
            .zip(values)
            .map(|(size, value)| (number(size), (*value).into()))
            .gather_vec();
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let verdict = outcome(scene, query, if sum == 0 { Fate::Lost } else { Fate::Won }, None)?;
        let verdict = verdict.unwrap_or_else(|| paragraph(say!("So the Grundy value is {}.", sum)));
        let method = paragraph("Work out each <heap> by itself, backwards through all that it can become.");
        Ok([vec![self.sprague_grundy(), method], nim_addition("<heap>", &rows), vec![verdict]].concat())
    }
}

/// The values in binary, one under the other.
pub fn nim_addition(heading: &'static str, parts: &[(Text, Int)]) -> Vec<Block> {
    let sum = parts.iter().fold(Int::ZERO, |sum, (_, value)| sum ^ value);
    let digits = parts.iter().map(|(_, value)| value.bits()).max().unwrap_or(0).max(1);
    if !(2..=MOST_ADDED).contains(&parts.len()) || digits > MOST_BINARY_DIGITS {
        let counted = parts.iter().map(|(_, value)| value).ordered().dedup_with_count();
        let values = counted.map(|(times, value)| {
            if times > 1 { say!("{} ({})", value, words::times(&times.into())) } else { number(value) }
        });
        return vec![paragraph(match parts {
            [] => "No value is above 0, so the nim-sum is 0.".into(),
            _ => say!("The values are {}, with nim-sum {}.", short_list(values, "and", 12), sum),
        })];
    }
    let row = |name: &Text, value: &Int| {
        vec![
            name.clone(),
            number(value),
            Text::verbatim(format!("{:0>1$}", value.to_big().to_str_radix(2), digits as usize)),
        ]
    };
    let rows =
        parts.iter().map(|(name, value)| row(name, value)).chain([row(&"nim-sum".into(), &sum)]).gather();
    vec![
        paragraph("Add the values:"),
        Block::Table { header: vec![heading.into(), "value".into(), "in binary".into()], rows },
    ]
}

pub fn summary_of_nim(instance: &Instance<'_>) -> &'static str {
    match instance.rules().play {
        Some(Play::LastMoveLoses) => {
            "an odd number of single <counters>; and, once some <heap> is larger, those with nim-sum\u{A0}0"
        }
        _ => "those whose <heaps> have nim-sum\u{A0}0",
    }
}

pub fn bouton(instance: &Instance<'_>) -> Vec<Block> {
    let mut blocks = vec![paragraph(say!(
        "A move can leave any smaller <heap>, and nothing else: this is Nim, and Bouton's theorem applies. {} A move changes just one \
         <heap>, so it changes the nim-sum: from 0 it never leads to 0. From any other nim-sum, take its highest binary digit and <a heap> that \
         has it; nim-adding the sum to that <heap> makes it smaller, and the nim-sum 0.",
        NIM_SUM
    ))];
    blocks.push(paragraph(match instance.rules().play {
        Some(Play::LastMoveLoses) => {
            "The last move loses, so the winner plays like that only until just one <heap> is above 1, and then leaves an odd number of \
             single <counters>. Those positions are losing, and so are all with a larger <heap> and nim-sum 0."
        }
        _ => "Play ends with nim-sum 0, so the losing positions are those with nim-sum 0, and a position's Grundy value is its nim-sum.",
    }));
    blocks
}

/// "A heap of 1000000, which is 1 more than a multiple of 7,"
fn heap_in_pattern<T: PartialEq>(size: &Int, pattern: &Periodic<T>) -> Text {
    let period = Int::from(pattern.cycle.len());
    match pattern.cycle.len() > 1 && *size >= pattern.repeats_from() + Int::TWO * &period {
        true => say!("<A heap> of {}, which is {},", size, residue_class(size, &period)),
        false => say!("<A heap> of {}", size),
    }
}

/// What the start's heaps are worth.
pub fn worth(instance: &Rc<Instance<'_>>, judge: &Judge, speaks_of_values: bool) -> Outcome<Vec<Block>> {
    let start = instance.start()?;
    let alone = |size: &Int| judge.standing(instance, std::slice::from_ref(size));
    let value = |size: &Int| Ok((number(size), alone(size)?.1.unwrap_or_default()));
    let (worth, pattern) = match &judge.verdicts {
        Verdicts::Heaps(valuation, _) => {
            (valuation.worth, judge.heap_pattern().filter(|_| judge.bound.is_none()))
        }
        _ => (Worth::Grundy, None),
    };
    Ok(match start {
        [] => vec![paragraph("There is no <heap>, and so no move.")],
        [only] => {
            let (fate, value) = alone(only)?;
            let heap = match pattern {
                Some(pattern) if speaks_of_values => heap_in_pattern(only, &pattern),
                Some(pattern) => heap_in_pattern(only, &pattern.map(|number| *number == 0)),
                None => say!("<A heap> of {}", only),
            };
            vec![paragraph(match (value.filter(|_| speaks_of_values), fate) {
                (Some(value), _) => say!("{} has value {}.", heap, value),
                (_, Fate::Lost) => say!("{} is losing.", heap),
                _ => say!("{} is winning.", heap),
            })]
        }
        _ if instance.rules().play == Some(Play::LastMoveLoses)
            && matches!(judge.verdicts, Verdicts::Nim)
            && start.iter().all(Int::is_one) =>
        {
            vec![paragraph(say!(
                "There are just {}.",
                count(start.len(), Noun::from("<counter>").with("single"))
            ))]
        }
        _ if worth == Worth::Grundy => {
            nim_addition("<heap>", &start.iter().map(value).gather::<Outcome<Vec<_>>>()?)
        }
        _ if speaks_of_values => {
            let value = judge.standing(instance, start)?.1.unwrap_or_default();
            vec![paragraph(say!("The least value that no <heap> of the start has a move to is {}.", value))]
        }
        _ => vec![paragraph(match (good_heap(judge, start), judge.standing(instance, start)?.0) {
            (Some(size), _) => say!("<A heap> of {} is good.", size),
            (_, Fate::Won) => "There is no move to make.".into(),
            _ => "None of its <heaps> is good.".into(),
        })],
    })
}

fn good_heap<'s>(judge: &Judge, start: &'s [Int]) -> Option<&'s Int> {
    let Verdicts::Heaps(_, values) = &judge.verdicts else { return None };
    start.iter().find(|size| values.get(size).is_some_and(|value| value & 1 == 1))
}

/// Where one winning move leads, if one is found soon. A huge heap is played as one that is some periods
/// smaller, with the difference put back on the largest part that is left.
pub fn winning_option(instance: &Rc<Instance<'_>>, judge: &Judge) -> Option<Vec<Int>> {
    let start = instance.start().ok()?;
    let Verdicts::Heaps(valuation, values) = &judge.verdicts else {
        let Ok(Some(Value::Positions(all))) = judge.value(instance, Query::WinningMoves) else { return None };
        return all.last().cloned();
    };
    let shape = instance.heap_shape().ok().filter(|_| !values.cycle.is_empty());
    let sum = valuation.number(start.iter().filter_map(|size| values.get(size).copied()));
    let place = match valuation.worth {
        Worth::Grundy => {
            start.iter().position(|size| values.get(size).is_some_and(|value| value ^ sum < *value))?
        }
        _ => start.iter().position(|size| Some(size) == good_heap(judge, start))?,
    };
    let (spare, fixed_below) = shape.map_or((Int::ZERO, Int::ZERO), |shape| {
        let period = shape.period.lcm(&values.cycle.len().into());
        let ample = shape.window(&values.repeats_from().max(shape.from.clone()), &period);
        ((&start[place] - ample).max(Int::ZERO).div_floor(&period) * period, shape.from)
    });
    let others = if valuation.worth == Worth::Grundy {
        [&start[..place], &start[place + 1..]].concat()
    } else {
        Vec::new()
    };
    let mut best = None;
    let mut try_option = |_: &_, mut left: Vec<Int>| {
        left.last_mut()
            .filter(|largest| **largest >= fixed_below)
            .into_iter()
            .for_each(|largest| *largest += &spare);
        let next = left.into_iter().merge(others.iter().cloned()).gather_vec();
        best = (judge.standing(instance, &next)?.0 == Fate::Lost).then_some(next);
        Ok(if best.is_some() { Flow::Stop } else { Flow::Continue })
    };
    instance
        .budget()
        .within(STEPS_FOR_AN_EXAMPLE, || instance.each_move(&[&start[place] - &spare], &mut try_option))
        .ok()?;
    best
}
