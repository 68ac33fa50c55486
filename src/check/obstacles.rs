//! The rule `obstacles`: each alternative of the goal is ruled out by invariants or by a weight.
//!
//! If no move raises `x + 2y`, and it is 5 at the start and at least 6 on the goal, the goal is out of reach.
//! If no move raises it by more than 1, and it must gain 9, then 8 moves are too few.

use std::rc::Rc;

use super::invariant::kept;
use super::rejection::{Checked, Rejection, require};
use crate::base::int::Int;
use crate::certificate::{Branch, Obstacle};
use crate::model::{Allowance, Alternative, Instance, Region};

/// With `most_moves`, shows only that so many moves are too few.
pub fn obstacles(
    instance: &Rc<Instance<'_>>,
    obstacles: &[Obstacle],
    most_moves: Option<&Int>,
) -> Checked<()> {
    let mut left = instance.goal_regions()?;
    for obstacle in obstacles {
        instance.budget().spend(16)?;
        let excludes = exclusion(instance, obstacle, most_moves)?;
        let mut still_left = Vec::new();
        for (alternative, region) in left {
            instance.budget().spend(8 * region.ranges.len())?;
            if !excludes(&alternative, &region)? {
                still_left.push((alternative, region));
            }
        }
        left = still_left;
    }
    require(left.is_empty(), Rejection::NotExcluded)
}

type Exclusion<'e> = Box<dyn Fn(&Alternative, &Region) -> Checked<bool> + 'e>;

/// Checks the obstacle's invariants, and gives the test of whether it rules out an alternative.
fn exclusion<'e>(
    instance: &'e Rc<Instance<'_>>,
    obstacle: &'e Obstacle,
    most_moves: Option<&'e Int>,
) -> Checked<Exclusion<'e>> {
    let start = instance.start()?;
    Ok(match obstacle {
        Obstacle::Invariant(invariant) => {
            let vectors = instance.slot_vectors()?;
            let kept = kept(instance, &vectors, invariant)?;
            Box::new(move |alternative, _| {
                Ok(instance
                    .coset(alternative, &vectors)?
                    .map_or(Ok(true), |coset| kept.separates(start, &coset))?)
            })
        }
        Obstacle::Together { invariants, modulus } => {
            let vectors = instance.slot_vectors()?;
            invariants.iter().try_for_each(|invariant| kept(instance, &vectors, invariant).map(drop))?;
            let words: usize =
                invariants.iter().map(|each| each.modulus.words() + each.weights.words()).sum();
            Box::new(move |_, region| {
                instance.budget().spend(words.saturating_mul(8 * Int::widest(start)))?;
                Ok(!region
                    .clone()
                    .agreeing(invariants, start)
                    .may_have_a_position(modulus, instance.budget())?)
            })
        }
        Obstacle::Shortfall(branches) => {
            Box::new(move |_, region| every_case_falls_short(instance, branches, region, most_moves))
        }
    })
}

fn every_case_falls_short(
    instance: &Rc<Instance<'_>>,
    branches: &[Branch],
    region: &Region,
    most_moves: Option<&Int>,
) -> Checked<bool> {
    let (twins, start, budget) = (instance.twins()?, instance.start()?, instance.budget());
    let mut cases = vec![Allowance { total: most_moves.cloned(), ..Allowance::default() }];
    let mut words = most_moves.map_or(1, Int::words);
    for branch in branches {
        let case = cases.pop().ok_or(Rejection::BadTree)?;
        let size = (1 + case.counts.len()).saturating_mul(16 + words);
        budget.spend(size.saturating_mul(4))?;
        budget.require_memory(size.saturating_mul(32).saturating_mul(2 + cases.len()))?;
        match branch {
            Branch::Split { name, at_most } => {
                let index =
                    instance.moves()?.find(name).ok_or_else(|| Rejection::UnknownMove(name.clone()))?;
                words = words.max(at_most.words());
                cases.extend(case.split(twins[index], at_most).into_iter().rev());
            }
            Branch::Weight(weight) => {
                let gains = instance.most_gains(&weight.weights)?;
                budget.spend(weight.weights.words().saturating_mul(size + Int::widest(start)))?;
                let Some(floor) = region.floor(weight, budget)? else { return Ok(false) };
                if !case.falls_short(&gains, &twins, &(floor - weight.weights.dot(start))) {
                    return Ok(false);
                }
            }
        }
    }
    require(cases.is_empty(), Rejection::BadTree).map(|()| true)
}
