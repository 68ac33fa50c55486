//! The table of single heaps.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::measure::MEX;
use super::periods::{MOST_REMAINDERS, sizes_in_words, why_it_repeats};
use super::positions::at_the_end;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::model::{Flow, HeapShape, Instance, Outcome, Valuation, Worth};
use crate::prose::document::{Block, Figure, FigureRow, Mark, Tone, lead, paragraph};
use crate::prose::text::{Slot, Text, say};
use crate::prose::words::number;
use crate::prose::writer::{Told, Writer};
use crate::puzzle::Query;

const MOST_SHOWN: usize = 120;
const SHOWN_WITHOUT_PERIOD: usize = 48;
const WIDEST_ROW: usize = 70;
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
        .within(STEPS_FOR_A_LOOK, || [Some(Vec::new())].into_iter().chain((1..sizes).map(options)).gather())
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

/// Whether a move discards all heaps but one, which it may split.
pub fn keeps_one_heap(valuation: Valuation) -> bool {
    valuation.worth != Worth::Grundy && !valuation.is_lone
}

/// What the table says of one size.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Value(u16),
    Losing,
    Winning,
    Good,
    Bad,
    Neither,
}

impl Slot for Cell {
    fn text(&self) -> Text {
        Text::from(match self {
            Cell::Value(value) => return value.text(),
            Cell::Losing => "L",
            Cell::Winning => "w",
            Cell::Good => "G",
            Cell::Bad => "b",
            Cell::Neither => "-",
        })
    }
}

/// What the table shows for each size.
fn shown(valuation: Valuation, values: &Periodic<u16>, speaks_of_values: bool) -> Periodic<Cell> {
    let keeps_one = valuation.worth == Worth::Fate && !valuation.is_lone;
    values.map(|value| match valuation.number([*value]) {
        number if speaks_of_values => Cell::Value(number),
        _ if keeps_one && *value == 3 => Cell::Good,
        _ if keeps_one => {
            if *value == 2 && valuation.is_misere {
                Cell::Bad
            } else {
                Cell::Neither
            }
        }
        0 => Cell::Losing,
        _ => Cell::Winning,
    })
}

/// A long pattern is set in rows of one period, so that the repetition shows in the columns.
fn table(pattern: &Periodic<Cell>, heading: &'static str) -> Vec<Block> {
    let (period, settled) = (pattern.cycle.len(), pattern.prefix.len());
    let wanted = if period == 0 {
        settled.min(SHOWN_WITHOUT_PERIOD)
    } else {
        (settled + 2 * period).max(12).next_multiple_of(period)
    };
    let entry = |size: usize| pattern.get(&size.into()).text();
    let widest = (0..wanted.min(1000)).map(|size| entry(size).plain().len()).max().unwrap_or(1);
    if wanted > 30 && period >= 8 && period * (widest + 1) <= WIDEST_ROW && wanted / period <= 30 {
        let is_odd_one = |size: usize| entry(size) != entry(size % period + settled.next_multiple_of(period));
        let mark =
            |size| Mark::new(entry(size), if is_odd_one(size) { Tone::Colour(0) } else { Tone::Plain });
        let row = |first: usize| FigureRow {
            label: format!("{first}–{}:", first + period - 1),
            marks: (0..period).map(|column| (2 * column, mark(first + column))).gather(),
        };
        return vec![Block::Figures(vec![Figure {
            rows: (0..wanted).step_by(period).map(row).gather(),
            ..Figure::default()
        }])];
    }
    let rows = (0..wanted.min(MOST_SHOWN)).map(|size| vec![size.text(), entry(size)]).gather();
    vec![Block::Table { header: vec!["<heap>".into(), heading.into()], rows }]
}

/// For each winning remainder, an amount that can always be taken to leave a losing heap.
fn what_to_take(instance: &Rc<Instance<'_>>, pattern: &Periodic<Cell>, sizes: usize) -> Option<Vec<Block>> {
    let period = Some(pattern.cycle.len())
        .filter(|period| (2..=MOST_REMAINDERS).contains(period) && pattern.prefix.is_empty())?;
    let options = single_options(instance, sizes + period)?;
    let is_lost = |size: &Int| pattern.get(size).is_some_and(|entry| *entry == Cell::Losing);
    let takes = |size: usize| {
        options[size]
            .iter()
            .filter(|left| is_lost(left))
            .map(|left| Int::from(size) - left)
            .gather::<BTreeSet<_>>()
    };
    let row = |remainder: usize| {
        let movable = (remainder..options.len()).step_by(period).filter(|size| !options[*size].is_empty());
        let always = movable.map(takes).reduce(|a, b| &a & &b)?;
        Some(vec![remainder.text(), number(always.first()?)])
    };
    let rows =
        (0..period).filter(|remainder| !is_lost(&(*remainder).into())).map(row).gather::<Option<_>>()?;
    Some(vec![
        lead("The strategy."),
        paragraph(say!(
            "The winner goes by the remainder modulo\u{A0}{}, and always leaves a losing <heap>:",
            period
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
        let (pattern, end) = (shown(valuation, values, speaks_of_values), at_the_end(instance.rules()));
        let keeps_one = keeps_one_heap(valuation);

        let (opening, heading) = match (speaks_of_values, keeps_one) {
            (true, false) if valuation.is_lone => {
                (paragraph(say!("There is only ever one <heap>. Its value is {}.", MEX)), "value")
            }
            (true, false) => (self.sprague_grundy(), "value"),
            (true, true) => (
                paragraph(say!(
                    "A position's value is {}. A move discards all <heaps> but one, so a position's moves are those of its <heaps> together, and it is enough to know which values each <heap> can move to.",
                    MEX
                )),
                "value alone",
            ),
            (false, true) if self.told_before(Told::Lemma("good <heaps>")).is_some() => {
                (paragraph("Sort the <heaps> as before."), if valuation.is_misere { "kind" } else { "good" })
            }
            (false, true) if valuation.is_misere => (
                paragraph(say!(
                    "{} A move discards all <heaps> but one, so call <a heap> good (G) if it has a move to a losing position, and bad (b) if it has only others. A position is losing exactly if it has a bad <heap> and no good one.",
                    end
                )),
                "kind",
            ),
            (false, true) => (
                paragraph(say!(
                    "{} A move discards all <heaps> but one, so call <a heap> good (G) if it has a move that leaves no good <heap>. A position with a good <heap> is winning, since that move can be made. One with none is losing, since every move leaves the opponent a good <heap>.",
                    end
                )),
                "good",
            ),
            (false, false) => (
                paragraph(say!(
                    "{} Otherwise <a heap> is winning (w) if some move leaves a losing one, and losing (L) if none does.",
                    end
                )),
                "fate",
            ),
        };
        let mut blocks = [
            vec![opening, paragraph("<Heaps> only get smaller, so work upwards:")],
            table(&pattern, heading),
        ]
        .concat();
        if pattern.cycle.is_empty() {
            let last = pattern.prefix.len().saturating_sub(1);
            blocks.extend(
                (last >= SHOWN_WITHOUT_PERIOD)
                    .then(|| paragraph(say!("The <certificate> goes on up to {}.", last))),
            );
            return Ok(blocks);
        }
        blocks.extend(why_it_repeats(
            instance.rules(),
            &instance.heap_shape()?,
            &pattern,
            if speaks_of_values { "values" } else { "entries" },
        ));
        if !speaks_of_values {
            let (kind, entry) = if keeps_one { ("good", Cell::Good) } else { ("losing", Cell::Losing) };
            blocks.push(paragraph(say!(
                "So the {} <heaps> are {}.",
                kind,
                sizes_in_words(&pattern.map(|listed| *listed == entry))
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
