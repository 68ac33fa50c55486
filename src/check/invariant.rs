//! The rule `invariants`: what no move changes cannot differ between the start and the goal.
//!
//! With the moves (1, 1, 0) and (0, 1, 1) modulo 2, the weights (1, 1, 1) give every move the sum 0, so
//! (1, 0, 0), with sum 1, never becomes (0, 0, 0). Bounds and conditions only forbid moves, so the
//! rule may ignore them. A move that is a linear map is tested through vectors that span its changes.

use std::rc::Rc;

use super::rejection::{Checked, Rejection, require};
use crate::base::int::Int;
use crate::certificate::Invariant;
use crate::model::{Coset, Instance, Vectors};

/// An invariant that has been checked against every move.
pub struct Kept {
    modulus: Int,
    weights: Vec<Int>,
}

pub fn invariants(instance: &Rc<Instance<'_>>, invariants: &[Invariant]) -> Checked<()> {
    let alternatives = instance.goal_alternatives()?;
    if alternatives.is_empty() {
        return Ok(());
    }
    let (vectors, cosets) = instance.invariant_cosets()?;
    let start = vectors.point(instance.start()?, instance.budget())?;
    let kept = invariants
        .iter()
        .map(|invariant| kept(instance, &vectors, invariant))
        .collect::<Checked<Vec<_>>>()?;
    instance.budget().spend(kept.len() * cosets.len() * start.len())?;
    require(
        cosets.iter().all(|coset| kept.iter().any(|kept| kept.separates(&start, coset))),
        Rejection::NotSeparated,
    )
}

pub fn kept(instance: &Rc<Instance<'_>>, vectors: &Vectors, invariant: &Invariant) -> Checked<Kept> {
    let Invariant { modulus, weights } = invariant;
    require(!modulus.is_negative(), Rejection::Negative)?;
    require(weights.end() <= vectors.len(), Rejection::OutOfRange)?;
    let words = weights.iter().map(|(_, weight)| weight.words()).max().unwrap_or(1) * modulus.words();
    for (coordinate, weight) in weights.iter() {
        instance.budget().spend(words)?;
        let is_harmless = (weight * &vectors.moduli[coordinate]).is_multiple_of(modulus);
        require(is_harmless, Rejection::ChangedByWrapping(coordinate))?;
    }
    let weights = weights.to_dense(vectors.len());
    let listed = &instance.moves()?.list;
    for (index, row) in vectors.rows.iter().enumerate() {
        instance.budget().spend(4 + 2 * words * row.words())?;
        let change = row.dot(&weights);
        if !change.is_multiple_of(modulus) {
            return Err(Rejection::ChangedByMove(listed[vectors.owner(index)].name.clone(), change).into());
        }
    }
    Ok(Kept { modulus: modulus.clone(), weights })
}

impl Kept {
    pub fn at(&self, point: &[Int]) -> Int {
        self.weights
            .iter()
            .zip(point)
            .map(|(weight, value)| weight * value)
            .sum::<Int>()
            .modulo(&self.modulus)
    }

    pub fn is_constant_on(&self, coset: &Coset) -> bool {
        coset.directions().all(|direction| direction.dot(&self.weights).is_multiple_of(&self.modulus))
    }

    pub fn separates(&self, point: &[Int], coset: &Coset) -> bool {
        self.at(point) != self.at(&coset.base) && self.is_constant_on(coset)
    }
}
