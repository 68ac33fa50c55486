//! Hints for games that are worked out one heap at a time.

use super::games::{BACKWARDS, MOST_VALUES, VALUES, chart, losing_positions};
use super::hints::{Hint, tell};
use crate::answer::Judge;
use crate::base::gather::Gather;
use crate::certificate::Periodic;
use crate::model::{Outcome, Valuation, Worth};
use crate::prose::document::{Block, paragraph};
use crate::prose::games::{keeps_one_heap, losing_in_words, losing_sizes, needs_values};
use crate::prose::scene::Scene;
use crate::prose::text::{Slot, say};
use crate::puzzle::{Play, Query};

pub fn by_heap(
    scene: &Scene<'_, '_>,
    query: Query,
    judge: &Judge,
    valuation: Valuation,
    values: &Periodic<u16>,
) -> Outcome<Vec<Hint>> {
    let needs_values = needs_values(scene.instance, query, valuation, values);
    let numbers = values.map(|value| valuation.number([*value]));
    let pattern = if needs_values { numbers } else { numbers.map(|value| (*value != 0).into()) };
    let (kind, things) = match (needs_values, keeps_one_heap(valuation)) {
        (true, _) if valuation.worth == Worth::Grundy => (VALUES, "values"),
        (true, _) => ("Work out the values of single <heaps> first, from the smallest up.", "values"),
        (false, false) => (BACKWARDS, "wins and losses"),
        (false, true) => (
            "A move keeps one <heap> and discards the rest. So call <a heap> good if some move on it wins, and sort the sizes into good and not, from the smallest up.",
            "good sizes",
        ),
    };
    let period = match (pattern.cycle.len(), pattern.prefix.len()) {
        (0, _) => "Make a table for single <heaps>, as far as the largest that you need.".into(),
        (period, 0) => say!(
            "Make a table for single <heaps>. The {} repeat with period\u{A0}{}. Why must that go on for ever?",
            things,
            period
        ),
        (period, from) => say!(
            "Make a table for single <heaps>. From size {} on, the {} repeat with period\u{A0}{}. How far must you check that, for it to go on for ever?",
            from,
            things,
            period
        ),
    };
    let last = if needs_values {
        let row = |size: usize| Some(vec![size.text(), pattern.get(&size.into())?.text()]);
        let table = Block::Table {
            header: vec!["<heap>".into(), "value".into()],
            rows: (0..MOST_VALUES).map_while(row).gather(),
        };
        vec![paragraph("The values of the smallest <heaps> are:"), table]
    } else {
        tell(match scene.rules.has_one_heap() {
            true => say!("The losing <heaps> are {}.", losing_sizes(judge, valuation, values)),
            false => say!("The losing positions are {}.", losing_in_words(scene.instance, judge)?),
        })
        .into_iter()
        .chain(chart(scene, judge))
        .gather()
    };
    // Where the period is the answer, it is the last thing to give away.
    Ok(if query == Query::Period {
        vec![tell(kind), last, tell(period)]
    } else {
        vec![tell(kind), tell(period), last]
    })
}

pub fn nim(scene: &Scene<'_, '_>, judge: &Judge) -> Outcome<Vec<Hint>> {
    let ending = match scene.rules.play {
        Some(Play::LastMoveLoses) => " Treat positions with only single <counters> apart.",
        _ => "",
    };
    Ok(vec![
        tell("Find the losing positions with two <heaps>, and then with three small ones."),
        tell(say!(
            "Write the sizes in binary, one under another, and count the ones in each column. Their parities are the digits of the nim-sum.{}",
            ending
        )),
        losing_positions(scene, judge)?,
    ])
}
