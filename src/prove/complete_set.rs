//! A complete set of invariants that is fit to print.

use std::cmp::Reverse;
use std::rc::Rc;

use super::combine::Demand;
use super::system::{System, invariants};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;
use crate::certificate::{Invariant, Witnessed};
use crate::model::{Instance, Outcome};

const MOST_INVARIANTS: usize = 12;
const LARGEST_SYSTEM: usize = 100_000;

impl System {
    /// Starts from the elimination's own invariants and swaps each for a nicer one. The set stays complete
    /// if the newcomer is a unit on the witness of the one that it replaces.
    pub fn complete_set(&self, instance: &Rc<Instance<'_>>) -> Outcome<Option<Vec<Witnessed>>> {
        let (reduction, budget) = (&self.reduction, instance.budget());
        if reduction.cycles.len() > MOST_INVARIANTS || reduction.size() > LARGEST_SYSTEM {
            return Ok(None);
        }
        let mut set = Vec::new();
        for (invariant, generator) in
            invariants(reduction, budget)?.into_iter().zip(reduction.generators(budget)?)
        {
            let witness =
                generator.iter().map(|(place, entry)| (reduction.kept[place], entry.clone())).gather();
            set.push(Witnessed { invariant, witness });
        }
        for index in (0..set.len()).rev() {
            let Witnessed { invariant: Invariant { modulus, .. }, witness } = set[index].clone();
            let passes = |value: &Int| value.inverse(&modulus).is_some();
            let demand =
                Demand { modulus: &modulus, probes: std::slice::from_ref(&witness), passes: &passes };
            let Some((_, invariant)) = self.choose(instance, &demand, u64::MAX)? else { continue };
            let weights = invariant.weights.to_dense(reduction.width);
            let Some(inverse) = witness.dot(&weights).inverse(&modulus) else { continue };
            let witness = witness.times(&inverse);
            for other in &mut set {
                other.witness = other.witness.plus(
                    &-other.witness.dot(&weights).modulo(&modulus),
                    &witness,
                    &reduction.ring,
                );
            }
            set[index] = Witnessed { invariant, witness };
        }
        for alike in set.chunk_by_mut(|a, b| a.invariant.modulus == b.invariant.modulus) {
            alike.order_by_key(|member| {
                Reverse(member.invariant.weights.map(|_, weight| weight.abs()).to_dense(reduction.width))
            });
        }
        Ok(Some(set))
    }
}
