//! Of all the invariants that would do, chooses the one a person would: a pattern, and few small weights.

use std::rc::Rc;

use itertools::Itertools;

use super::combine::{COST_OF_A_VALUE, Combiner, Demand, MOST_GENERATORS};
use super::patterns::{WeightPattern, Weighting, patches, patterns};
use super::system::System;
use crate::algebra::Reduction;
use crate::base::budget::{Budget, Limit};
use crate::base::gather::Gather;
use crate::base::order::Order;
use crate::certificate::Invariant;
use crate::model::{Instance, Outcome};

/// Past this size only the cheapest patterns are tried.
pub const LARGE_SYSTEM: usize = 300_000;
/// A prime, so that a sample does not keep to a few columns of the board.
const STRIDE: usize = 101;
const SAMPLED_ROWS: usize = 100;
/// The entries that may be read in search of a patch of one size.
const EFFORT_FOR_PATCHES: usize = 20_000;

impl System {
    /// The nicest invariant that meets the demand and costs less than `below`, with its cost.
    pub fn choose(
        &self,
        instance: &Rc<Instance<'_>>,
        demand: &Demand<'_>,
        below: u64,
    ) -> Outcome<Option<(u64, Invariant)>> {
        let (budget, modulus) = (instance.budget(), demand.modulus);
        let board = instance.layout()?.board.as_ref().filter(|_| !self.vectors.multiplies());
        let mut best: Option<(u64, Invariant)> = None;
        let mut patterns = patterns(board);
        // An invariant that sees every probe has a weight where the first one has an entry.
        if let (Some(board), Some(probe)) = (board, demand.probes.first()) {
            let most = (EFFORT_FOR_PATCHES / self.reduction.size()).max(4);
            let near = |side| patches(board, side, probe.iter().map(|(cell, _)| cell)).take(most);
            patterns
                .extend([2, 3].into_iter().filter(|_| self.reduction.size() <= LARGE_SYSTEM).flat_map(near));
            patterns.order_by_key(|pattern| pattern.cost());
        }
        for pattern in patterns {
            let limit = best.as_ref().map_or(below, |(cost, _)| *cost);
            let is_dear = pattern != WeightPattern::Free
                && ((pattern.cost() > WeightPattern::Linear.cost() && self.reduction.size() > LARGE_SYSTEM)
                    || self.is_one_of_many.get());
            if is_dear || pattern.cost() + COST_OF_A_VALUE >= limit {
                continue;
            }
            let weighting = Weighting { pattern, board, coordinates: self.vectors.len() };
            let patterned =
                if pattern == WeightPattern::Free { None } else { Some(self.patterned(&weighting, budget)?) };
            if patterned.as_ref().is_some_and(|reduction| reduction.cycles.is_empty()) {
                continue;
            }
            let probes = demand.probes.iter().map(|probe| weighting.project(probe)).gather_vec();
            let most_generators = if self.is_one_of_many.get() { 1 } else { MOST_GENERATORS };
            let combiner = Combiner { demand, shares: weighting.shares(), most_generators, budget };
            let Some((ugliness, unknowns)) =
                combiner.nicest(patterned.as_deref().unwrap_or(&self.reduction), &probes)?
            else {
                continue;
            };
            if pattern.cost() + ugliness.0 < limit {
                let weights = weighting.weights(&unknowns).map(|_, weight| weight.nearest_residue(modulus));
                best = Some((pattern.cost() + ugliness.0, Invariant { modulus: modulus.clone(), weights }));
            }
        }
        Ok(best)
    }

    fn patterned(&self, weighting: &Weighting<'_>, budget: &Budget<'_>) -> Result<Rc<Reduction>, Limit> {
        if let Some(known) = self.patterned.borrow().get(&weighting.pattern) {
            return Ok(known.clone());
        }
        let Reduction { rows, ring, .. } = &self.reduction;
        let of_every = |stride: usize| {
            budget.spend(16 * self.reduction.size() / stride)?;
            let projected = rows.iter().step_by(stride).map(|row| weighting.project(row).modulo(ring));
            Reduction::new(projected.unique().gather(), weighting.unknowns(), ring, budget)
        };
        // A few of the moves are mostly enough to show that a pattern has no invariant.
        let sampled = (rows.len() > SAMPLED_ROWS * STRIDE).then(|| of_every(STRIDE)).transpose()?;
        let reduction =
            Rc::new(sampled.filter(|sampled| sampled.cycles.is_empty()).map_or_else(|| of_every(1), Ok)?);
        self.patterned.borrow_mut().insert(weighting.pattern, reduction.clone());
        Ok(reduction)
    }
}
