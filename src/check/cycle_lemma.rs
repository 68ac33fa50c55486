//! The cycle lemma: on a ring whose total is positive, the running total stays positive from at least one
//! cell and at most `total` cells; from exactly `total`, if no step is above 1. Otherwise, from none.
//!
//! So a claim that reads the start only through its total, and through how many cells are good, need be
//! tried only for each total.

use std::cell::Cell;

use crate::base::budget::Budget;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Affine, Layout, Outcome, Residual, Value};
use crate::puzzle::Op;

/// One start for each total, if the lemma applies to the ring and lets them stand for all.
pub fn starts_by_total<'l>(claim: &Value, layout: &'l Layout) -> Option<impl Iterator<Item = Vec<Int>> + 'l> {
    let (least, greatest) = (layout.cell_domain.least()?, layout.cell_domain.greatest()?);
    (greatest <= Int::ONE && applies(claim, layout)).then(|| {
        std::iter::successors(Some(vec![least; layout.cells()]), move |start| {
            let (mut next, raised) = (start.clone(), start.iter().position(|step| *step < greatest)?);
            next[raised] += Int::ONE;
            Some(next)
        })
    })
}

/// With larger steps: whether the claim holds for every number of good cells that the lemma allows.
pub fn holds_for_every_total(claim: &Value, layout: &Layout, budget: &Budget<'_>) -> Outcome<bool> {
    let (domain, cells) = (&layout.cell_domain, Int::from(layout.cells()));
    let (Some(least), Some(greatest), true) = (domain.least(), domain.greatest(), applies(claim, layout))
    else {
        return Ok(false);
    };
    let between = |first: Int, last: Int| {
        std::iter::successors(Some(first), |at| Some(at + Int::ONE)).take_while(move |at| *at <= last)
    };
    for total in between(least * &cells, greatest * &cells) {
        let most = total.clone().clamp(Int::ZERO, cells.clone());
        for good in between(most.clone().min(Int::ONE), most) {
            budget.spend(256 * (1 + layout.cells()))?;
            let known = with_counts(claim, layout, &total, &good, &Cell::default());
            if known.map(|known| known.at(&[], budget)) != Some(Ok(Value::Truth(true))) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn applies(claim: &Value, layout: &Layout) -> bool {
    let counts_good = Cell::default();
    layout.cells() == layout.slots()
        && with_counts(claim, layout, &Int::ZERO, &Int::ZERO, &counts_good).is_some()
        && counts_good.get()
}

/// The value with the total and the number of good cells put in; `None` if it reads anything else.
fn with_counts(
    value: &Value,
    layout: &Layout,
    total: &Int,
    good: &Int,
    counts_good: &Cell<bool>,
) -> Option<Value> {
    let Some(term) = value.residual() else { return Some(value.clone()) };
    let Residual::Apply { op, operands, .. } = term else { return None };
    let cells = layout.cells();
    let each_cell = (0..cells).map(|slot| Value::from(Residual::StaysPositive { slot, cells }));
    if matches!(op, Op::Count | Op::Or | Op::And) && operands.iter().cloned().eq(each_cell) {
        counts_good.set(true);
        return Some(match op {
            Op::Count => Value::Number(good.clone()),
            Op::Or => Value::Truth(good.is_positive()),
            _ => Value::Truth(*good == cells.into()),
        });
    }
    if let Some(Affine { weights, constant }) = Affine::of(value, layout).filter(|_| *op == Op::Add) {
        return (0..cells)
            .all(|slot| weights.get(slot) == weights.get(0))
            .then(|| Value::Number(weights.get(0) * total + constant));
    }
    let operands = operands.iter().map(|operand| with_counts(operand, layout, total, good, counts_good));
    Some(Value::open(*op, operands.gather::<Option<_>>()?))
}
