//! The starts that must be tried, to have tried them all.
//!
//! If a claim reads the start only through some weighted sums modulo m, one start for each combination of
//! their values stands for all.

use std::collections::HashSet;

use itertools::Itertools;

use super::conclude::Starts;
use super::cycle_lemma::{holds_for_every_total, starts_by_total};
use crate::base::budget::Budget;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::model::{Affine, Fault, Layout, Measure, Outcome, Residual, Scope, StartChoice, Value};
use crate::puzzle::{Op, Question};

const MOST_CLASSES: usize = 1 << 18;

/// How a claim about every start was settled.
pub enum Trial {
    /// It holds for some starts, which stand for all.
    Holds(Starts),
    FailsAt(Vec<Int>),
}

pub fn try_every_start(scope: &mut Scope<'_, '_>, question: &Question) -> Outcome<Trial> {
    let instance = scope.instance.clone();
    let (layout, budget) = (instance.slots()?, instance.budget());
    let open = match scope.value_from(question, StartChoice::Every) {
        Err(Fault::Limit(limit)) => return Err(limit.into()),
        open => open.ok().filter(|open| reads_only(open, layout.slots()) && !instance.rules().is_written()),
    };
    let mut measures = Vec::new();
    let is_measured = open.as_ref().and_then(|open| collect(open, layout, &mut measures)).is_some();
    let classes = if is_measured { representatives(&measures, layout, budget)? } else { None };
    let lowest = layout.lowest();
    let by_total = open.as_ref().and_then(|open| starts_by_total(open, layout));
    let by_cycle_lemma = by_total.is_some();
    if let Some(open) = open.as_ref().filter(|_| !by_cycle_lemma)
        && holds_for_every_total(open, layout, budget)?
    {
        return Ok(Trial::Holds(Starts { tried: 0, by_cycle_lemma: true }));
    }
    let starts: Box<dyn Iterator<Item = Vec<Int>>> = match (by_total, classes) {
        (Some(starts), _) => Box::new(starts),
        (_, Some(offsets)) => Box::new(
            offsets
                .into_iter()
                .map(|offset| (0..lowest.len()).map(|slot| &lowest[slot] + offset.get(slot)).gather()),
        ),
        _ => Box::new(instance.starts()?.ok_or_else(|| {
            Fault::Unsettled("there are infinitely many starts, and no one argument covers them all".into())
        })?),
    };
    let mut tried = 0;
    for start in starts {
        budget.spend(64 + 4 * start.len())?;
        if !scope.value_from(question, StartChoice::Given(start[..].into()))?.truth()? {
            return Ok(Trial::FailsAt(start));
        }
        tried += 1;
    }
    Ok(Trial::Holds(Starts { tried, by_cycle_lemma }))
}

/// An inner binder can make the board larger than the one whose starts are tried.
fn reads_only(value: &Value, slots: usize) -> bool {
    match value.residual() {
        Some(Residual::Slot(slot)) => *slot < slots,
        Some(Residual::Measured(measures)) => measures.iter().all(|measure| measure.weights.end() <= slots),
        Some(Residual::Apply { operands, .. }) => operands.iter().all(|operand| reads_only(operand, slots)),
        _ => true,
    }
}

/// Gathers measures that together determine the value, if there are such.
fn collect(value: &Value, layout: &Layout, measures: &mut Vec<Measure>) -> Option<()> {
    match value.residual() {
        None => {}
        // An inner binder may have given the slots other moduli than those of the starts that are tried.
        Some(Residual::Measured(found)) if found.iter().all(|measure| survives_wrapping(measure, layout)) => {
            measures.extend(found.iter().cloned())
        }
        Some(Residual::Slot(slot)) => {
            let modulus = Some(layout.domain(*slot).modulus()).filter(Int::is_positive)?;
            measures.push(Measure { weights: Sparse::single(*slot, Int::ONE), modulus });
        }
        Some(Residual::Apply { op, operands, .. }) => match as_measure(*op, operands, layout) {
            Some(measure) => measures.push(measure),
            None => operands.iter().try_for_each(|operand| collect(operand, layout, measures))?,
        },
        Some(_) => return None,
    }
    Some(())
}

fn as_measure(op: Op, operands: &[Value], layout: &Layout) -> Option<Measure> {
    let (form, modulus) = match (op, operands) {
        (Op::Mod, [sum, Value::Number(modulus)]) => (Affine::of(sum, layout)?, modulus.abs()),
        (Op::Congruent, [left, right, Value::Number(modulus)]) => {
            (Affine::of(left, layout)?.minus(&Affine::of(right, layout)?), modulus.abs())
        }
        _ => return None,
    };
    Some(Measure { weights: form.weights, modulus }).filter(|measure| survives_wrapping(measure, layout))
}

fn survives_wrapping(Measure { weights, modulus }: &Measure, layout: &Layout) -> bool {
    weights.iter().all(|(slot, weight)| (weight * layout.domain(slot).modulus()).is_multiple_of(modulus))
}

/// One offset from the lowest position for each value of the measures; `None` if there are too many.
/// The slots that wrap come first: the values then form a group, so one shift that brings nothing new
/// shows that none does.
fn representatives(
    measures: &[Measure],
    layout: &Layout,
    budget: &Budget<'_>,
) -> Outcome<Option<Vec<Sparse>>> {
    let measures = measures.iter().unique().gather_vec();
    let mut found = vec![(vec![Int::ZERO; measures.len()], Sparse::default())];
    let mut seen = HashSet::from([found[0].0.clone()]);
    let wraps = |slot: &usize| layout.domain(*slot).modulus().is_positive();
    for slot in (0..layout.slots()).ordered_by_key(|slot| !wraps(slot)) {
        budget.spend(8 * measures.len())?;
        let (before, size) = (found.len(), layout.domain(slot).size());
        for times in (1..).map(Int::from).take_while(|times| size.as_ref().is_none_or(|size| times < size)) {
            let shifted = |values: &[Int]| -> Vec<Int> {
                let each = measures.iter().zip(values);
                each.map(|(measure, value)| {
                    (value + measure.weights.get(slot) * &times).modulo(&measure.modulus)
                })
                .gather()
            };
            if wraps(&slot) && seen.contains(&shifted(&found[0].0)) {
                break;
            }
            if (found.len() + before) * (1 + measures.len() / 16) > MOST_CLASSES {
                return Ok(None);
            }
            budget.spend(16 * before * measures.len())?;
            let known = found.len();
            for index in 0..before {
                let values = shifted(&found[index].0);
                if seen.insert(values.clone()) {
                    found.push((
                        values,
                        found[index].1.plus(&times, &Sparse::single(slot, Int::ONE), &Int::ZERO),
                    ));
                }
            }
            if found.len() == known {
                break;
            }
        }
    }
    Ok(Some(found.into_iter().map(|(_, offset)| offset).gather()))
}
