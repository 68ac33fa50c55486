//! Whether a region can hold a position, decided without listing its positions.
//!
//! The slots are taken one at a time, keeping only the set of partial sums that can occur. A slot with too
//! many values is followed by its remainders, which can only let more positions in.

use std::collections::HashSet;

use itertools::Itertools;

use super::affine::Affine;
use super::conditions::{Constraint, Relation};
use super::region::Region;
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Invariant;

const MOST_VALUES: usize = 4096;
const MOST_SUMS: usize = 2_000_000;
const ROUNDS_OF_NARROWING: usize = 3;

impl Region {
    /// Adds that each invariant has the value that it has at `start`.
    pub fn agreeing(mut self, invariants: &[Invariant], start: &[Int]) -> Region {
        self.constraints.extend(invariants.iter().cloned().map(|Invariant { weights, modulus }| {
            Constraint {
                form: Affine { constant: -weights.dot(start), weights },
                relation: if modulus.is_zero() { Relation::Zero } else { Relation::MultipleOf(modulus) },
            }
        }));
        self
    }

    /// False only if there is no position. An equation in wide slots is taken modulo `modulus`.
    pub fn may_have_a_position(mut self, modulus: &Int, budget: &Budget<'_>) -> Result<bool, Limit> {
        let inequalities = self.inequalities().gather_vec();
        let widths =
            self.constraints.iter().map(|each| each.form.weights.widest().max(each.form.constant.words()));
        let words = widths.max().unwrap_or(1).max(modulus.words());
        budget.require_room(self.ranges.len(), words)?;
        for form in std::iter::repeat_n(&inequalities, ROUNDS_OF_NARROWING).flatten() {
            budget.spend(16 * words * form.weights.words())?;
            self.narrow_by(form);
        }
        if self.is_empty() {
            return Ok(false);
        }
        let constraints =
            self.constraints.iter().filter_map(|constraint| self.weakened(constraint, modulus)).gather_vec();
        if constraints.iter().any(|constraint| {
            constraint.form.weights.is_empty() && !constraint.allows(&constraint.form.constant)
        }) {
            return Ok(false);
        }
        // The least and the most that the slots still to come can add to each form.
        let to_come = |form: &Affine| {
            [self.least(&form.weights), self.least(&form.weights.times(&Int::MINUS_ONE)).map(|least| -least)]
        };
        let mut rest = constraints
            .iter()
            .map(|constraint| to_come(&constraint.form).map(Option::unwrap_or_default))
            .gather_vec();
        let mut sums = HashSet::from([constraints
            .iter()
            .map(|constraint| constraint.form.constant.clone())
            .gather_vec()]);
        for slot in 0..self.ranges.len() {
            budget.spend(8 * constraints.len())?;
            let terms = constraints
                .iter()
                .map(|constraint| constraint.form.weights.get(slot))
                .enumerate()
                .filter(|(_, weight)| !weight.is_zero())
                .gather_vec();
            for (index, weight) in &terms {
                rest[*index][0] -= self.least_term(slot, weight).unwrap_or_default();
                rest[*index][1] += self.least_term(slot, &-weight).unwrap_or_default();
            }
            let (first, count) = self.values(slot, terms.iter().map(|(index, _)| &constraints[*index]))?;
            let mut next = HashSet::new();
            for (before, offset) in sums.iter().cartesian_product(0..if terms.is_empty() { 1 } else { count })
            {
                budget.spend(16 + 8 * words * words * before.len())?;
                budget.require_room(next.len() * before.len(), words)?;
                let mut after = before.clone();
                let is_open = terms.iter().all(|(index, weight)| {
                    let sum = &before[*index] + weight * (&first + Int::from(offset));
                    advance(&constraints[*index], sum, slot, &rest[*index])
                        .map(|sum| after[*index] = sum)
                        .is_some()
                });
                next.extend(is_open.then_some(after));
                at_most(next.len() * before.len(), MOST_SUMS, "testing the goal takes", "partial sums")?;
            }
            sums = next;
        }
        Ok(!sums.is_empty())
    }

    fn width(&self, slot: usize) -> Option<usize> {
        let [least, greatest] = &self.ranges[slot];
        (greatest.as_ref()? - least.as_ref()? + Int::ONE).to_usize().filter(|width| *width <= MOST_VALUES)
    }

    /// Of a constraint on wide slots, only a congruence is kept.
    fn weakened(&self, constraint: &Constraint, modulus: &Int) -> Option<Constraint> {
        let relation = match &constraint.relation {
            relation if constraint.form.weights.iter().all(|(slot, _)| self.width(slot).is_some()) => {
                relation.clone()
            }
            Relation::Zero if modulus.is_positive() => Relation::MultipleOf(modulus.clone()),
            Relation::Zero | Relation::NonZero | Relation::AtMostZero => return None,
            congruence => congruence.clone(),
        };
        Some(Constraint { form: constraint.form.clone(), relation })
    }

    /// The first value to try and how many: all of a narrow slot's, or one period of a wide one's.
    fn values<'c>(
        &self,
        slot: usize,
        constraints: impl Iterator<Item = &'c Constraint>,
    ) -> Result<(Int, usize), Limit> {
        if let (Some(width), Some(least)) = (self.width(slot), &self.ranges[slot][0]) {
            return Ok((least.clone(), width));
        }
        let period = constraints.fold(Int::ONE, |period, constraint| match &constraint.relation {
            Relation::MultipleOf(modulus) | Relation::NoMultipleOf(modulus) => {
                period.lcm(modulus).min((MOST_VALUES + 1).into())
            }
            _ => period,
        });
        let period = period.to_usize().unwrap_or(usize::MAX);
        at_most(period, MOST_VALUES, "testing the goal takes", "remainders").map(|()| (Int::ZERO, period))
    }
}

/// What to remember of a partial sum once `slot` is in it; `None` if the constraint can no longer hold.
fn advance(constraint: &Constraint, sum: Int, slot: usize, [least, most]: &[Int; 2]) -> Option<Int> {
    match &constraint.relation {
        _ if constraint.form.weights.end() == slot + 1 => constraint.allows(&sum).then_some(Int::ZERO),
        Relation::MultipleOf(modulus) | Relation::NoMultipleOf(modulus) => Some(sum.modulo(modulus)),
        Relation::NonZero => Some(sum),
        Relation::AtMostZero => (!(&sum + least).is_positive()).then_some(sum),
        Relation::Zero => (!(&sum + least).is_positive() && !(&sum + most).is_negative()).then_some(sum),
    }
}
