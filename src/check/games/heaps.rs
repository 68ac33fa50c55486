//! The rules `heap_values`, `nim` and `heap_by_heap`, for games whose heaps can be valued one by one.

use std::rc::Rc;

use super::judge::{Judge, Verdicts, options_that};
use super::table::{LatestGraph, graph_for};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{HeapValues, Periodic};
use crate::check::finding::Finding;
use crate::check::rejection::{Checked, Refusal, Rejection, require};
use crate::model::{HeapTable, Instance, Outcome, Valuation, Value, Worth};
use crate::puzzle::{Effect, Query};

/// Each value follows from the earlier ones. A period must hold through the whole window of Guy and
/// Smith's theorem, whose hypothesis on the moves is the heap shape.
pub fn heap_values(instance: &Rc<Instance<'_>>, query: Query, given: &HeapValues) -> Checked<Judge> {
    let (valuation, listed) = (Valuation::new(instance, query)?, given.values.len());
    require(
        listed > 0 && given.period.is_none_or(|period| (1..=listed).contains(&period)),
        Rejection::OutOfRange,
    )?;
    let (values, window) = match given.period {
        Some(period) => {
            let (values, shape) =
                (Periodic::new(Int::ZERO, given.values.clone(), period), instance.heap_shape()?);
            require(!shape.takes_any, Rejection::Inapplicable("a move may take any number".into()))?;
            let window = shape.window(&values.repeats_from(), &values.cycle.len().into());
            (values, window)
        }
        None => {
            (Periodic { first: Int::ZERO, prefix: given.values.clone(), cycle: Vec::new() }, listed.into())
        }
    };
    follow_each_other(instance, valuation, &window, &|size| {
        values.get(&size.into()).map(|value| usize::from(*value))
    })?;
    // With one heap at a time, a description of all positions is one of single heaps.
    require(
        query != Query::LosingPositions || !valuation.is_lone || instance.rules().has_one_heap(),
        Rejection::WrongRule(query.words()),
    )?;
    let bound = given.period.is_none().then(|| (listed - 1).into());
    Ok(Judge { bound, ..Judge::new(Verdicts::Heaps(valuation, values)) })
}

fn follow_each_other(
    instance: &Rc<Instance<'_>>,
    valuation: Valuation,
    sizes: &Int,
    claimed: &dyn Fn(usize) -> Option<usize>,
) -> Checked<()> {
    let mut table = HeapTable::new(valuation);
    for size in (0..).take_while(|size| Int::from(*size) < *sizes) {
        // Play may never reach this size, and the rules need not make sense there.
        let value = if size == 0 {
            0
        } else {
            table.grow(instance).map_err(|fault| Refusal::from(fault).blaming_the_evidence())?
        };
        require(claimed(size) == Some(value.into()), Rejection::WrongHeapValue(size))?;
    }
    Ok(())
}

/// On large heaps the shape shows that every smaller heap can be left. On small ones that, and that no move
/// splits a heap, is seen from their values.
pub fn nim(instance: &Rc<Instance<'_>>) -> Checked<Judge> {
    let (shape, rules) = (instance.heap_shape()?, instance.rules());
    Valuation::new(instance, Query::FirstPlayerWins)?;
    let discards = rules.moves.iter().any(|rule| matches!(rule.effect, Effect::Leave { only: true, .. }));
    let is_nim = shape.takes_any && shape.parts.is_one() && !discards;
    require(is_nim, Rejection::Inapplicable("the moves are not those of Nim".into()))?;
    let alone = Valuation { worth: Worth::Grundy, is_misere: false, is_lone: true };
    follow_each_other(instance, alone, &shape.window(&Int::ONE, &Int::ONE), &Some)?;
    Ok(Judge::new(Verdicts::Nim))
}

/// The Sprague-Grundy theorem needs heaps that do not affect each other, play that ends, and that the last
/// move wins.
pub fn heap_by_heap(instance: &Rc<Instance<'_>>, query: Query, latest: &mut LatestGraph) -> Checked<Finding> {
    let valuation = Valuation::new(instance, query)?;
    require(valuation.worth == Worth::Grundy && !valuation.is_lone, Rejection::WrongRule(query.words()))?;
    let graph = graph_for(instance, latest);
    let mut values = |heaps: &[Int]| -> Outcome<Option<Vec<u32>>> {
        let places: Vec<usize> =
            heaps.iter().map(|size| graph.solve(instance, std::slice::from_ref(size))).try_gather()?;
        Ok(places.into_iter().map(|place| graph.number(place)).gather())
    };
    let nim_sum = |values: &[u32]| values.iter().fold(0, |sum, value| sum ^ value);
    let at_start = values(instance.start()?)?.ok_or(Rejection::Endless)?;
    let value = match query {
        Query::FirstPlayerWins => Value::Truth(nim_sum(&at_start) != 0),
        Query::Grundy => Value::Number(nim_sum(&at_start).into()),
        _ => {
            options_that(instance, &mut |next| Ok(values(next)?.is_some_and(|values| nim_sum(&values) == 0)))?
        }
    };
    Ok(Finding::Summed(value, at_start))
}
