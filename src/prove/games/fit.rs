//! Fits a description to the lost positions of a table: the simplest that holds, and that the table is
//! large enough to have put to the test.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use super::features::{MOST_FEATURES, features};
use super::nim_sum::nim_sum;
use crate::algebra::Reduction;
use crate::base::budget::Budget;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Invariant, Losing};
use crate::model::{Fate, GameGraph, Instance, Outcome};
use crate::prove::system::invariants;

/// The largest modulus tried, by the number of weights to be found.
const LARGEST_MODULI: [i64; MOST_FEATURES] = [1000, 40, 12, 6];

const MOST_SUMS: usize = 4;
const MOST_SLOTS_FOR_A_LATTICE: usize = 64;
const MOST_EXCEPTIONS: usize = 60;

/// A position, and whether it is lost.
pub type Sample = (Vec<Int>, bool);

/// The samples are the positions at these places of the graph, those nearest the end of play first.
pub fn describe(
    instance: &Rc<Instance<'_>>,
    graph: &mut GameGraph,
    places: &[usize],
) -> Outcome<Option<Losing>> {
    let (budget, slots, mut samples) = (instance.budget(), instance.layout()?.slots(), Vec::new());
    for place in places {
        budget.spend(32 + 4 * slots)?;
        budget.hold(graph.len(), 16 * slots * samples.len())?;
        let position = graph.position(*place);
        match graph.fate(*place) {
            Fate::Drawn => return Ok(None),
            _ if instance.ends_at_goal(&position)? => {}
            fate => samples.push((position, fate == Fate::Lost)),
        }
    }
    if samples.iter().map(|(_, is_lost)| is_lost).all_equal() {
        return Ok(None);
    }
    let features = features(instance)?;
    let sum = one_sum(&samples, &features, budget)?;
    if matches!(&sum, Some(Losing::Sums { values, .. }) if values.len() == 1) {
        return Ok(sum);
    }
    if let Some(found) = nim_sum(instance, graph, &samples)?.or(sum) {
        return Ok(Some(found));
    }
    if let Some(found) = lattice(&samples, slots, budget)?.or_else(|| remainders(&samples, slots)) {
        return Ok(Some(found));
    }
    if slots > 1 { Ok(None) } else { with_exceptions(&samples, &features, budget) }
}

pub fn holds_for(losing: &Losing, samples: &[Sample]) -> bool {
    samples.iter().all(|(position, is_lost)| losing.contains(position) == *is_lost)
}

/// One combination of the features, with the least modulus and then the smallest factors.
fn one_sum(samples: &[Sample], features: &[Sparse], budget: &Budget<'_>) -> Outcome<Option<Losing>> {
    let Some((origin, _)) = samples.first() else { return Ok(None) };
    if samples.iter().map(|(_, is_lost)| is_lost).all_equal() {
        return Ok(None);
    }
    let mut points = BTreeMap::new();
    for (position, is_lost) in samples {
        budget.spend(64 + 8 * features.iter().map(Sparse::len).sum::<usize>())?;
        let offset =
            |feature: &Sparse| i32::try_from((feature.dot(position) - feature.dot(origin)).to_i64()?).ok();
        let Some(point) = features.iter().map(offset).gather::<Option<Vec<i32>>>() else { return Ok(None) };
        if points.insert(point, *is_lost) == Some(!is_lost) {
            return Ok(None);
        }
    }
    for modulus in 2..=LARGEST_MODULI[features.len() - 1].min(points.len() as i64 / 2) {
        let small = (0..modulus).map(|factor| if 2 * factor > modulus { factor - modulus } else { factor });
        let choices = std::iter::repeat_n(small, features.len()).multi_cartesian_product();
        let leads_positive =
            |factors: &Vec<i64>| factors.iter().rfind(|factor| **factor != 0).is_some_and(|last| *last > 0);
        let choices =
            choices.filter(|factors| leads_positive(factors) && (features.len() > 1 || factors[0] == 1));
        for factors in choices.ordered_by_key(|factors| {
            factors.iter().map(|factor| 2 * factor.abs() + i64::from(*factor < 0)).sum::<i64>()
        }) {
            let sum = |point: &[i32]| {
                point.iter().zip(&factors).map(|(x, factor)| i64::from(*x) * factor).sum::<i64>()
            };
            let mut fates = vec![None; modulus as usize];
            let mut agrees = |(point, is_lost): &(&Vec<i32>, &bool)| {
                *fates[sum(point).rem_euclid(modulus) as usize].get_or_insert(**is_lost) == **is_lost
            };
            let agreeing = points.iter().take_while(&mut agrees).count();
            budget.spend(64 + 16 * agreeing)?;
            let range = || {
                points
                    .keys()
                    .map(|point| sum(point))
                    .minmax()
                    .into_option()
                    .map_or(0, |(low, high)| high - low)
            };
            // A sum that never went round twice shows nothing about remainders; nor do its multiples.
            if agreeing == points.len() && range() < 2 * modulus {
                break;
            }
            if agreeing == points.len() {
                let add = |weights: Sparse, (feature, factor): (&Sparse, &i64)| {
                    weights.plus(&(*factor).into(), feature, &Int::ZERO)
                };
                let weights = features.iter().zip(&factors).fold(Sparse::default(), add);
                return Ok(by_values(vec![Invariant { modulus: modulus.into(), weights }], samples));
            }
        }
    }
    Ok(None)
}

/// The description by these sums, if they tell the lost samples from the others.
fn by_values(sums: Vec<Invariant>, samples: &[Sample]) -> Option<Losing> {
    let measure =
        |position: &[Int]| sums.iter().map(|sum| sum.weights.dot(position).modulo(&sum.modulus)).gather_vec();
    let lost: HashSet<Vec<Int>> =
        samples.iter().filter(|(_, is_lost)| *is_lost).map(|(position, _)| measure(position)).gather();
    let separates = samples.iter().all(|(position, is_lost)| *is_lost || !lost.contains(&measure(position)));
    separates.then(|| Losing::Sums { sums, values: lost.into_iter().ordered().gather(), except: Vec::new() })
}

/// The invariants of the differences between lost positions, less those that are not needed.
fn lattice(samples: &[Sample], slots: usize, budget: &Budget<'_>) -> Outcome<Option<Losing>> {
    let lost = samples
        .iter()
        .filter(|(_, is_lost)| *is_lost)
        .map(|(position, _)| Sparse::from_dense(position.iter().cloned()))
        .gather_vec();
    if slots > MOST_SLOTS_FOR_A_LATTICE || lost.len() < slots + 3 {
        return Ok(None);
    }
    let reduction = Reduction::new(
        lost.iter().map(|position| position.minus(&lost[0])).gather(),
        slots,
        &Int::ZERO,
        budget,
    )?;
    let mut sums = invariants(&reduction, budget)?;
    for Invariant { modulus, weights } in &mut sums {
        *weights = weights.map(|_, weight| weight.nearest_residue(modulus));
        if weights.leading().is_some_and(|(_, first)| first.is_negative()) {
            *weights = weights.times(&Int::MINUS_ONE);
        }
    }
    if by_values(sums.clone(), samples).is_none() {
        return Ok(None);
    }
    for spare in (0..sums.len()).rev() {
        budget.spend(16 * samples.len() * slots * sums.len())?;
        let others = [&sums[..spare], &sums[spare + 1..]].concat();
        if by_values(others.clone(), samples).is_some() {
            sums = others;
        }
    }
    Ok((sums.len() <= MOST_SUMS).then(|| by_values(sums, samples)).flatten())
}

/// The remainder of each slot by itself.
fn remainders(samples: &[Sample], slots: usize) -> Option<Losing> {
    let range = |slot: usize| {
        samples
            .iter()
            .map(|(position, _)| &position[slot])
            .minmax()
            .into_option()
            .map(|(low, high)| high - low)
    };
    let widest = (0..slots).filter_map(range).max()?.to_i64()?;
    let each_slot = |modulus: i64| {
        (0..slots)
            .map(|slot| Invariant { modulus: modulus.into(), weights: Sparse::single(slot, Int::ONE) })
            .gather()
    };
    let largest = LARGEST_MODULI.get(slots - 1).filter(|_| slots > 1)?;
    (2..=(*largest).min(widest / 2)).find_map(|modulus| by_values(each_slot(modulus), samples))
}

/// One number may fall into its pattern only away from the end of play.
fn with_exceptions(samples: &[Sample], features: &[Sparse], budget: &Budget<'_>) -> Outcome<Option<Losing>> {
    let Some(mut losing) = one_sum(&samples[samples.len() / 2..], features, budget)? else { return Ok(None) };
    let wrong = samples.iter().filter(|(position, is_lost)| losing.contains(position) != *is_lost);
    let wrong = wrong.map(|(position, _)| position.clone()).ordered().gather_vec();
    let is_few = wrong.len() <= MOST_EXCEPTIONS.min(samples.len() / 20);
    if let Losing::Sums { except, .. } = &mut losing {
        *except = wrong;
    }
    Ok(is_few.then_some(losing))
}
