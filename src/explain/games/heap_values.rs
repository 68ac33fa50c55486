//! The table of single heaps, and why it repeats for ever.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::description::has_remainder;
use super::positions::at_the_end;
use crate::answer::{Judge, Verdicts};
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::explain::argument::{Told, Writer};
use crate::explain::document::{Block, Figure, FigureRow, Mark, Tone, lead, paragraph};
use crate::explain::scene::Scene;
use crate::explain::words::{list, number, short_list, spelt};
use crate::language::syntax::Query;
use crate::model::{Flow, HeapShape, Instance, Outcome, Valuation, Worth};

const MOST_SHOWN: usize = 120;
const SHOWN_WITHOUT_PERIOD: usize = 48;
const WIDEST_ROW: usize = 70;
const MOST_SPELT_OUT: usize = 3;
const MOST_REMAINDERS: usize = 30;
const STEPS_FOR_A_LOOK: u64 = 30_000_000;

/// What each heap below `sizes` can be turned into, if that is never more than one heap.
fn single_options(instance: &Rc<Instance<'_>>, sizes: usize) -> Option<Vec<Vec<Int>>> {
    let options = |size: usize| {
        let mut options = Vec::new();
        let flow = instance.each_move(&[size.into()], &mut |_, next| {
            options.push(next.iter().sum());
            Ok(if next.len() > 1 { Flow::Stop } else { Flow::Continue })
        });
        (flow == Ok(Flow::Continue)).then_some(options)
    };
    instance
        .budget()
        .within(STEPS_FOR_A_LOOK, || [Some(Vec::new())].into_iter().chain((1..sizes).map(options)).collect())
}

/// How many sizes the checker went through.
fn sizes_checked(instance: &Rc<Instance<'_>>, values: &Periodic<u16>) -> usize {
    let window =
        |shape: HeapShape| shape.window(&values.repeats_from(), &values.cycle.len().into()).to_usize();
    instance
        .heap_shape()
        .ok()
        .filter(|_| !values.cycle.is_empty())
        .and_then(window)
        .unwrap_or(values.prefix.len())
}

/// Where there is only ever one heap, or only one counts, it is enough to tell winning from losing.
pub fn needs_values(
    instance: &Rc<Instance<'_>>,
    query: Query,
    valuation: Valuation,
    values: &Periodic<u16>,
) -> bool {
    let stays_one = || {
        valuation.is_lone
            || (instance.rules().has_one_heap()
                && single_options(instance, sizes_checked(instance, values)).is_some())
    };
    matches!(query, Query::Grundy | Query::Period) || (valuation.worth == Worth::Grundy && !stays_one())
}

/// What the table shows for each size: its value, or whether it is losing (or bad).
fn shown(valuation: Valuation, values: &Periodic<u16>, speaks_of_values: bool) -> Periodic<String> {
    let keeps_one = valuation.worth == Worth::Fate && !valuation.is_lone;
    values.map(|value| match valuation.number([*value]) {
        number if speaks_of_values => number.to_string(),
        _ if keeps_one => {
            ["-", "-", if valuation.is_misere { "b" } else { "-" }, "G"][usize::from(*value)].into()
        }
        0 => "L".into(),
        _ => "w".into(),
    })
}

/// A long pattern is set in rows of one period, so that the repetition shows in the columns.
fn table(pattern: &Periodic<String>, heading: &str) -> Vec<Block> {
    let (period, settled) = (pattern.cycle.len(), pattern.prefix.len());
    let wanted = if period == 0 {
        settled.min(SHOWN_WITHOUT_PERIOD)
    } else {
        (settled + 2 * period).max(12).next_multiple_of(period)
    };
    let entry = |size: usize| pattern.get(&size.into()).cloned().unwrap_or_default();
    let widest = (0..wanted.min(1000)).map(|size| entry(size).len()).max().unwrap_or(1);
    if wanted > 30 && period >= 8 && period * (widest + 1) <= WIDEST_ROW && wanted / period <= 30 {
        let is_odd_one = |size: usize| entry(size) != entry(size % period + settled.next_multiple_of(period));
        let mark =
            |size| Mark::new(entry(size), if is_odd_one(size) { Tone::Colour(0) } else { Tone::Plain });
        let row = |first: usize| FigureRow {
            label: format!("{first}–{}:", first + period - 1),
            marks: (0..period).map(|column| (2 * column, mark(first + column))).collect(),
        };
        return vec![Block::Figures(vec![Figure {
            rows: (0..wanted).step_by(period).map(row).collect(),
            ..Figure::default()
        }])];
    }
    let rows = (0..wanted.min(MOST_SHOWN)).map(|size| vec![size.to_string(), entry(size)]).collect();
    vec![Block::Table { header: vec!["heap".into(), heading.into()], rows }]
}

fn why_it_repeats(shape: &HeapShape, pattern: &Periodic<String>, things: &str) -> Vec<Block> {
    let (first, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let (window, stride) = (shape.window(&first, &period), period.lcm(&shape.period));
    let scope = if shape.from > &shape.taken + Int::ONE {
        format!("On a heap of {} or more, a", number(&shape.from))
    } else {
        "A".into()
    };
    let allowed = if shape.period.is_one() {
        String::new()
    } else {
        format!(" Which moves are allowed depends only on the heap modulo\u{A0}{}.", shape.period)
    };
    let start = if first.is_zero() { String::new() } else { format!("from size {first} on, ") };
    let seen = format!(
        "The {things} repeat with period {period} {start}at least up to size {}.",
        &window - Int::ONE
    );
    let reason = match shape.parts.to_usize() {
        Some(1) => format!(
            "{scope} move takes at most {}, so each entry follows from the {} before it.{allowed} That many in a row have come round again {stride} \
             places later, and so will all that follow. This is the simplest case of the Guy–Smith periodicity theorem.",
            number(&shape.taken),
            if shape.taken.is_one() { "one".into() } else { number(&shape.taken) }
        ),
        parts => format!(
            "{scope} move takes {} and leaves the rest in at most {}, split in any way.{allowed} On any larger heap, then, the largest part is so far into the \
             pattern that it can be made {stride} smaller without changing its entry. So that heap has moves of the same kinds as the heap {stride} \
             below it, and the same entry. This is the Guy–Smith periodicity theorem: the period holds for ever.",
            if shape.taken.is_zero() {
                "nothing".into()
            } else {
                format!("at most {}", number(&shape.taken))
            },
            spelt(parts.unwrap_or(usize::MAX), "part")
        ),
    };
    vec![lead("The pattern goes on."), paragraph(seen), paragraph(reason)]
}

/// For each winning remainder, an amount that can always be taken to leave a losing heap.
fn what_to_take(instance: &Rc<Instance<'_>>, pattern: &Periodic<String>, sizes: usize) -> Option<Vec<Block>> {
    let period = Some(pattern.cycle.len())
        .filter(|period| (2..=MOST_REMAINDERS).contains(period) && pattern.prefix.is_empty())?;
    let options = single_options(instance, sizes + period)?;
    let is_lost = |size: &Int| pattern.get(size).is_some_and(|entry| entry == "L");
    let takes = |size: usize| {
        options[size]
            .iter()
            .filter(|left| is_lost(left))
            .map(|left| Int::from(size) - left)
            .collect::<BTreeSet<_>>()
    };
    let row = |remainder: usize| {
        let movable = (remainder..options.len()).step_by(period).filter(|size| !options[*size].is_empty());
        let always = movable.map(takes).reduce(|a, b| &a & &b)?;
        Some(vec![remainder.to_string(), number(always.first()?)])
    };
    let rows =
        (0..period).filter(|remainder| !is_lost(&(*remainder).into())).map(row).collect::<Option<_>>()?;
    Some(vec![
        lead("The strategy."),
        paragraph(format!(
            "The winner goes by the remainder modulo\u{A0}{period}, and always leaves a losing heap:"
        )),
        Block::Table { header: vec!["remainder".into(), "take".into()], rows },
    ])
}

impl Writer<'_> {
    pub(super) fn heap_values(
        &mut self,
        instance: &Rc<Instance<'_>>,
        valuation: Valuation,
        values: &Periodic<u16>,
        speaks_of_values: bool,
    ) -> Outcome<Vec<Block>> {
        let (pattern, end) = (shown(valuation, values, speaks_of_values), at_the_end(&Scene::new(instance)?));
        let keeps_one = valuation.worth != Worth::Grundy && !valuation.is_lone;
        let mex = "the least number that is not the value of a position it can move to";
        let (opening, heading) = match (speaks_of_values, keeps_one) {
            (true, false) if valuation.is_lone => {
                (paragraph(format!("There is only ever one heap. Its value is {mex}.")), "value")
            }
            (true, false) => (self.sprague_grundy(), "value"),
            (true, true) => (
                paragraph(format!(
                    "A position's value is {mex}. A move discards all heaps but one, so a position's moves are those of its heaps together, and it is enough to know which values each heap can move to."
                )),
                "value alone",
            ),
            (false, true) if self.told_before(Told::Lemma("good heaps")).is_some() => {
                (paragraph("Sort the heaps as before."), if valuation.is_misere { "kind" } else { "good" })
            }
            (false, true) if valuation.is_misere => (
                paragraph(format!(
                    "{end} A move discards all heaps but one, so call a heap good (G) if it has a move to a losing position, and bad (b) if it has only others. A position is losing exactly if it has a bad heap and no good one."
                )),
                "kind",
            ),
            (false, true) => (
                paragraph(format!(
                    "{end} A move discards all heaps but one, so call a heap good (G) if it has a move that leaves no good heap. A position with a good heap is winning, since that move can be made. One with none is losing, since every move leaves the opponent a good heap."
                )),
                "good",
            ),
            (false, false) => (
                paragraph(format!(
                    "{end} Otherwise a heap is winning (w) if some move leaves a losing one, and losing (L) if none does."
                )),
                "fate",
            ),
        };
        let mut blocks =
            [vec![opening, paragraph("Heaps only get smaller, so work upwards:")], table(&pattern, heading)]
                .concat();
        if pattern.cycle.is_empty() {
            let last = pattern.prefix.len() - 1;
            blocks.extend(
                (last >= SHOWN_WITHOUT_PERIOD)
                    .then(|| paragraph(format!("The certificate goes on up to {last}."))),
            );
            return Ok(blocks);
        }
        blocks.extend(why_it_repeats(
            &instance.heap_shape()?,
            &pattern,
            if speaks_of_values { "values" } else { "entries" },
        ));
        if !speaks_of_values {
            let (kind, entry) = if keeps_one { ("good", "G") } else { ("losing", "L") };
            blocks.push(paragraph(format!(
                "So the {kind} heaps are {}.",
                sizes_in_words(&pattern.map(|own| own == entry))
            )));
            blocks.extend(
                what_to_take(instance, &pattern, sizes_checked(instance, values))
                    .filter(|_| !keeps_one)
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(blocks)
    }
}

fn with_remainders(pattern: &Periodic<bool>) -> String {
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let offsets = pattern.cycle.iter().positions(|is_in| *is_in);
    let remainders = offsets.map(|offset| (&from + Int::from(offset)).modulo(&period)).sorted().collect_vec();
    match remainders.len() {
        many if many > MOST_REMAINDERS => format!("those with one of {many} remainders modulo\u{A0}{period}"),
        _ => format!("those whose size {}", has_remainder(&remainders.iter().collect_vec(), &period)),
    }
}

/// "those whose size is even", "0 and 1; and from 5 on, those whose size is odd"
fn sizes_in_words(pattern: &Periodic<bool>) -> String {
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let early = pattern.prefix.iter().positions(|is_in| *is_in).collect_vec();
    let late = match pattern.cycle.iter().filter(|is_in| **is_in).count() {
        0 if early.is_empty() => return "none at all".into(),
        0 => return format!("just {}", short_list(early, "and", MOST_REMAINDERS)),
        _ if period.is_one() => "all".into(),
        many if many > MOST_SPELT_OUT && 2 * many > pattern.cycle.len() => {
            let others = Periodic {
                first: from.clone(),
                prefix: Vec::new(),
                cycle: pattern.cycle.iter().map(|is_in| !is_in).collect(),
            };
            format!("all but {}", with_remainders(&others))
        }
        _ => with_remainders(pattern),
    };
    match (early.is_empty(), from.is_zero()) {
        (_, true) => late,
        (true, _) => format!("{late}, from {from} on"),
        _ => format!("{} and, from {from} on, {late}", short_list(early, "and", MOST_REMAINDERS)),
    }
}

/// The short answer to `losing positions`.
pub fn summary(
    instance: &Rc<Instance<'_>>,
    judge: &Judge,
    valuation: Valuation,
    values: &Periodic<u16>,
) -> String {
    let single = match judge.heap_pattern() {
        Some(pattern) => sizes_in_words(&pattern.map(|number| *number == 0)),
        None => format!(
            "{}, …",
            values.prefix.iter().positions(|value| valuation.number([*value]) == 0).take(12).join(", ")
        ),
    };
    match valuation.worth {
        _ if instance.rules().has_one_heap() => format!("of single heaps, {single}"),
        Worth::Grundy => {
            "those in which the Grundy values of the heaps, which the proof tabulates, have nim-sum\u{A0}0"
                .into()
        }
        _ if valuation.is_misere => {
            format!("those with a bad heap and no good one. The bad heaps are {single}")
        }
        _ => format!("those with no good heap. The heaps that are not good are {single}"),
    }
}

/// The closing words on a period, or on a pattern that is only seen.
pub fn pattern_found(instance: &Rc<Instance<'_>>, query: Query, judge: &Judge) -> Option<Block> {
    let obstacle = || match instance.heap_shape() {
        Ok(_) => {
            "a period needs the whole window of the Guy–Smith theorem, and the table is too short for that"
                .into()
        }
        Err(fault) => format!("the Guy–Smith theorem does not apply: {}", fault.reason().unwrap_or_default()),
    };
    Some(paragraph(match (&judge.verdicts, judge.heap_pattern(), &judge.bound) {
        (Verdicts::Nim, ..) if query == Query::Period => {
            "A single heap's value is its size, so no value ever comes back.".into()
        }
        (Verdicts::Heaps(..), Some(pattern), None) if query == Query::Period => {
            let exception = (!pattern.prefix.is_empty()).then(|| {
                let (last, later) = (pattern.prefix.len() - 1, pattern.cycle.len() - 1);
                format!(
                    "it does not hold earlier, since a heap of {last} has value {} and one of {} has {}",
                    pattern.prefix[last],
                    last + later + 1,
                    pattern.cycle[later]
                )
            });
            format!(
                "{}.",
                list(["No shorter period fits the table".to_owned()].into_iter().chain(exception), "and")
            )
        }
        (Verdicts::Heaps(..), Some(_), Some(_)) => format!("The table seems to repeat, but {}.", obstacle()),
        (Verdicts::Heaps(..), None, Some(_)) => "No period shows in the table.".into(),
        _ => return None,
    }))
}
