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
    for (alternative, region) in instance.goal_regions()? {
        let mut excluding =
            obstacles.iter().map(|obstacle| excludes(instance, obstacle, &alternative, &region, most_moves));
        excluding.find(|result| *result != Ok(false)).unwrap_or(Err(Rejection::NotExcluded.into()))?;
    }
    Ok(())
}

fn excludes(
    instance: &Rc<Instance<'_>>,
    obstacle: &Obstacle,
    alternative: &Alternative,
    region: &Region,
    most_moves: Option<&Int>,
) -> Checked<bool> {
    let start = instance.start()?;
    match obstacle {
        Obstacle::Invariant(invariant) => {
            let vectors = instance.slot_vectors()?;
            let kept = kept(instance, &vectors, invariant)?;
            Ok(instance.coset(alternative, &vectors)?.is_none_or(|coset| kept.separates(start, &coset)))
        }
        Obstacle::Together { invariants, modulus } => {
            let vectors = instance.slot_vectors()?;
            invariants.iter().try_for_each(|invariant| kept(instance, &vectors, invariant).map(drop))?;
            Ok(!region.clone().agreeing(invariants, start).may_have_a_position(modulus, instance.budget())?)
        }
        Obstacle::Weights(branches) => every_case_falls_short(instance, branches, region, most_moves),
    }
}

fn every_case_falls_short(
    instance: &Rc<Instance<'_>>,
    branches: &[Branch],
    region: &Region,
    most_moves: Option<&Int>,
) -> Checked<bool> {
    let twins = instance.twins()?;
    let mut cases = vec![Allowance { total: most_moves.cloned(), ..Allowance::default() }];
    for branch in branches {
        let case = cases.pop().ok_or(Rejection::BadTree)?;
        instance.budget().spend(64 * case.counts.len())?;
        instance.budget().hold(0, 256 * cases.len() * case.counts.len())?;
        match branch {
            Branch::Split(name, at) => {
                let index =
                    instance.moves()?.find(name).ok_or_else(|| Rejection::UnknownMove(name.clone()))?;
                cases.extend(case.split(twins[index], at).into_iter().rev());
            }
            Branch::Weight(weight) => {
                let gains = instance.most_gains(&weight.weights)?;
                let Some(floor) = region.floor(weight) else { return Ok(false) };
                if !case.falls_short(&gains, &twins, &(floor - weight.weights.dot(instance.start()?))) {
                    return Ok(false);
                }
            }
        }
    }
    require(cases.is_empty(), Rejection::BadTree).map(|()| true)
}
