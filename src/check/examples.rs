//! Verifies a list of positions that are cut off from the goal, or from the start if there is no goal.

use std::rc::Rc;

use super::all_starts::all_starts;
use super::invariant::kept;
use super::rejection::{Checked, Rejection, require};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Invariant;
use crate::model::Instance;

/// Positions that the checker has shown to be unreachable.
pub struct Unreachable(Vec<Vec<Int>>);

impl Unreachable {
    /// The positions that cannot reach the goal.
    pub fn positions(&self) -> &[Vec<Int>] {
        &self.0
    }
}

/// Checks that the invariants part each of these positions from the goal.
pub fn unreachable(
    instance: &Rc<Instance<'_>>,
    positions: Vec<Vec<Int>>,
    invariants: &[Invariant],
) -> Checked<Unreachable> {
    let (vectors, cosets) = instance.landmark_cosets()?;
    let kept =
        invariants.iter().map(|invariant| kept(instance, &vectors, invariant)).gather::<Checked<Vec<_>>>()?;
    for position in &positions {
        require(instance.layout()?.is_position(position), Rejection::OutOfRange)?;
        let point = vectors.point(position, instance.budget())?;
        for coset in &cosets {
            let mut verdicts = kept.iter().map(|kept| kept.separates(&point, coset));
            verdicts.find(|verdict| *verdict != Ok(false)).ok_or(Rejection::NotSeparated)??;
        }
    }
    Ok(Unreachable(positions))
}

/// Goes through all positions instead, so that none is missed.
pub fn unsolvable(instance: &Rc<Instance<'_>>, count: usize) -> Checked<Unreachable> {
    Ok(Unreachable(all_starts(instance, count)?.1))
}
