//! The least value of a weighted sum in a region, given inequalities that hold there.
//!
//! A premise is judged by what it says and not by how it is written, so a stored certificate does not depend on
//! the form in which `conditions` puts the goal.

use std::collections::HashSet;

use super::affine::Affine;
use super::region::Region;
use crate::base::budget::{Budget, Limit};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Premise, Weight};

impl Region {
    /// A number that the sum is never below: adding a multiple of what is at most 0 can only lower it.
    /// `None` if a premise is not seen to hold, or the box leaves the sum unbounded.
    pub fn floor(&self, weight: &Weight, budget: &Budget<'_>) -> Result<Option<Int>, Limit> {
        let known: HashSet<Affine> = self.inequalities().gather();
        budget.spend(known.iter().map(|form| 16 + 4 * form.weights.words()).sum())?;
        let mut lowered = Affine { constant: Int::ZERO, weights: weight.weights.clone() };
        for Premise { weights, constant, times } in &weight.premises {
            let form = Affine { constant: constant.clone(), weights: weights.clone() };
            if times.is_negative() || !(known.contains(&form) || self.implies(&known, &form, budget)?) {
                return Ok(None);
            }
            budget.spend(lowered.words() + times.words() * form.words())?;
            budget.require_room(form.weights.len() + lowered.weights.len(), times.words())?;
            lowered = lowered.minus(&form.times(&-times));
        }
        Ok(self.least(&lowered.weights).map(|least| least + lowered.constant))
    }

    /// Whether `premise <= 0` follows from the box and at most one of the known inequalities. If
    /// `a * premise - b * known < a` on the box, with `a` and `b` positive, the premise is an integer below 1.
    fn implies(&self, known: &HashSet<Affine>, premise: &Affine, budget: &Budget<'_>) -> Result<bool, Limit> {
        let stays_below = |form: &Affine, bound: &Int| {
            self.least(&form.weights.times(&Int::MINUS_ONE))
                .is_some_and(|least| &form.constant - least < *bound)
        };
        let varies = |slot: usize| !matches!(&self.ranges[slot], [Some(least), Some(most)] if least == most);
        budget.spend(4 * premise.words())?;
        // All are tried, so that the steps do not depend on the order of the set.
        let mut follows = stays_below(premise, &Int::ONE);
        for form in known {
            budget.spend(8 + form.weights.len())?;
            let Some((slot, weight)) = form.weights.iter().find(|(slot, _)| varies(*slot)) else { continue };
            let wanted = premise.weights.get(slot);
            if !wanted.is_zero() && wanted.is_negative() == weight.is_negative() {
                budget.spend(4 * (weight.words() * premise.words() + wanted.words() * form.words()))?;
                budget.require_room(
                    form.weights.len() + premise.weights.len(),
                    weight.words() + wanted.words(),
                )?;
                follows |= stays_below(
                    &premise.times(&weight.abs()).minus(&form.times(&wanted.abs())),
                    &weight.abs(),
                );
            }
        }
        Ok(follows)
    }
}
