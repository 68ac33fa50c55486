//! Why the table of single heaps repeats for ever, and its pattern in words.

use std::rc::Rc;

use itertools::Itertools;

use crate::answer::{Judge, Verdicts};
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::model::{HeapShape, Instance, Valuation, Worth};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::expression::remainders_with;
use crate::prose::words::{has_remainder, list, number, short_list, spelt};
use crate::puzzle::Query;

const MOST_SPELT_OUT: usize = 3;
pub const MOST_REMAINDERS: usize = 30;

pub fn why_it_repeats(shape: &HeapShape, pattern: &Periodic<String>, things: &str) -> Vec<Block> {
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

fn with_remainders(pattern: &Periodic<bool>, wanted: bool) -> String {
    let (remainders, period) = (remainders_with(pattern, wanted), Int::from(pattern.cycle.len()));
    match remainders.len() {
        many if many > MOST_REMAINDERS => format!("those with one of {many} remainders modulo\u{A0}{period}"),
        _ => format!("those whose size {}", has_remainder(&remainders.iter().collect_vec(), &period)),
    }
}

/// "those whose size is even", "0 and 1; and from 5 on, those whose size is odd"
pub fn sizes_in_words(pattern: &Periodic<bool>) -> String {
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let early = pattern.prefix.iter().positions(|is_in| *is_in).collect_vec();
    let late = match pattern.cycle.iter().filter(|is_in| **is_in).count() {
        0 if early.is_empty() => return "none at all".into(),
        0 => return format!("just {}", short_list(early, "and", MOST_REMAINDERS)),
        _ if period.is_one() => "all".into(),
        many if many > MOST_SPELT_OUT && 2 * many > pattern.cycle.len() => {
            format!("all but {}", with_remainders(pattern, false))
        }
        _ => with_remainders(pattern, true),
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
