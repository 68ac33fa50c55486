//! Finds an invariant that tells a position from the goal, and finds its modulus.

use std::rc::Rc;

use itertools::Itertools;

use super::Prover;
use super::combine::Demand;
use super::system::System;
use crate::algebra::Reduction;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::primes::factor;
use crate::base::sparse::Sparse;
use crate::certificate::{Case, Invariant};
use crate::model::{Coset, Instance, Outcome, Target, Vectors};
use crate::puzzle::Query;

const MOST_REMEMBERED: usize = 8;
const COST_OF_A_LARGER_MODULUS: u64 = 3;

/// Cases are gathered for one common argument only while their number times the system's size is below this.
const MOST_GATHERED: usize = 20_000_000;

type Asked = (Query, Case);

#[derive(Default)]
pub struct Memory {
    /// An invariant that settled one case is tried first on the next.
    invariants: Vec<Invariant>,
    /// The cases that one system has ruled out, each with the difference between its start and its goal.
    excluded: Vec<(Query, Case, Sparse)>,
    system: Option<Rc<System>>,
}

fn difference(point: &[Int], coset: &Coset) -> Sparse {
    Sparse::from_dense(point.iter().zip(coset.base.iter()).map(|(entry, wanted)| entry - wanted))
}

impl Prover {
    pub(super) fn separate(
        &self,
        instance: &Rc<Instance<'_>>,
        query: Query,
        case: &Case,
    ) -> Outcome<Option<Vec<Invariant>>> {
        if matches!(instance.goal()?, Target::When(_)) && instance.goal_alternatives()?.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let (vectors, cosets) = instance.invariant_cosets()?;
        let start = vectors.point(instance.start()?, instance.budget())?;
        let found = self.separate_point(instance, &vectors, &start, &cosets)?;
        // `obstacles` will give the shorter proof. In a table of cases it would not repay the wait.
        if found.as_ref().is_some_and(|found| found.len() > 1)
            && *case == Case::default()
            && self.given_the_total(instance)?.is_some()
        {
            return Ok(None);
        }
        if let (Some(_), [coset]) = (&found, &cosets[..]) {
            let system = self.system(instance, vectors, Some(coset))?;
            let mut memory = self.memory.borrow_mut();
            if memory.system.replace(system.clone()).is_some_and(|earlier| !Rc::ptr_eq(&earlier, &system)) {
                memory.excluded.clear();
            }
            if memory.excluded.len() * system.reduction.size() < MOST_GATHERED {
                memory.excluded.push((query, case.clone(), difference(&start, coset)));
            }
        }
        Ok(found)
    }

    /// Invariants that between them tell the point from every coset, as few as can be found.
    pub(super) fn separate_point(
        &self,
        instance: &Rc<Instance<'_>>,
        vectors: &Rc<Vectors>,
        point: &[Int],
        cosets: &[Coset],
    ) -> Outcome<Option<Vec<Invariant>>> {
        let mut found = Vec::new();
        for coset in cosets {
            let system = self.system(instance, vectors.clone(), Some(coset))?;
            if system.reduction.cycles.is_empty() {
                return Ok(None);
            }
            let gap = difference(point, coset);
            let remembered = self.memory.borrow().invariants.clone();
            let invariant = match system.first_that_separates(
                found.iter().chain(&remembered),
                &gap,
                instance.budget(),
            )? {
                Some(known) => known.clone(),
                None => {
                    let Some(new) = system.separating(instance, &[gap])? else { return Ok(None) };
                    let mut memory = self.memory.borrow_mut();
                    memory.invariants.truncate(MOST_REMEMBERED - 1);
                    memory.invariants.push(new.clone());
                    new
                }
            };
            if !found.contains(&invariant) {
                found.push(invariant);
            }
        }
        Ok(Some(found))
    }

    /// One invariant for the cases that have so far needed several, if there is one.
    pub fn common_invariant<'a>(
        &self,
        instance_of: impl Fn(&Case) -> Option<Rc<Instance<'a>>>,
    ) -> Outcome<Option<(Invariant, Vec<Asked>)>> {
        let Memory { invariants, excluded, system } = self.memory.take();
        let instance = excluded.first().and_then(|(_, case, _)| instance_of(case));
        let (Some(system), Some(instance), true) =
            (system, instance, invariants.len() > 1 && excluded.len() > 1)
        else {
            return Ok(None);
        };
        let (cases, gaps): (Vec<_>, Vec<_>) =
            excluded.into_iter().map(|(query, case, gap)| ((query, case), gap)).unzip();
        Ok(system.separating(&instance, &gaps)?.map(|invariant| (invariant, cases)))
    }
}

impl System {
    fn first_that_separates<'i>(
        &self,
        known: impl Iterator<Item = &'i Invariant>,
        gap: &Sparse,
        budget: &Budget<'_>,
    ) -> Result<Option<&'i Invariant>, Limit> {
        let reduction = &self.reduction;
        for invariant in known.filter(|invariant| {
            invariant.weights.end() <= reduction.width && reduction.ring.is_multiple_of(&invariant.modulus)
        }) {
            budget.spend(2 * reduction.size())?;
            let weights = invariant.weights.to_dense(reduction.width);
            let keeps = |vector: &Sparse| vector.dot(&weights).is_multiple_of(&invariant.modulus);
            if !keeps(gap) && reduction.rows.iter().all(keeps) {
                return Ok(Some(invariant));
            }
        }
        Ok(None)
    }

    /// An invariant that is non-zero on all the gaps: with the smallest modulus, or exact if that reads better.
    pub fn separating(&self, instance: &Rc<Instance<'_>>, gaps: &[Sparse]) -> Outcome<Option<Invariant>> {
        let mut modulus = Int::ONE;
        for gap in gaps {
            let Some(least) = smallest_modulus(&self.reduction, gap, instance.budget())? else {
                return Ok(None);
            };
            modulus = modulus.lcm(&least);
        }
        let choose = |modulus: &Int, below| {
            self.choose(instance, &Demand { modulus, probes: gaps, passes: &|value| !value.is_zero() }, below)
        };
        let ring = &self.reduction.ring;
        let mut best = if ring.is_zero() { choose(&Int::ZERO, u64::MAX)? } else { None };
        // Twice the least modulus is worth having only for a much plainer pattern, as with L-shaped tiles.
        for (modulus, surcharge) in [(modulus.clone(), 0), (modulus * Int::TWO, COST_OF_A_LARGER_MODULUS)] {
            let charge = 2 * modulus.bits() - 1 + surcharge;
            let below = best.as_ref().map_or(u64::MAX, |(cost, _)| cost.saturating_sub(charge));
            if ring.is_multiple_of(&modulus) {
                best = choose(&modulus, below)?.map(|(cost, invariant)| (cost + charge, invariant)).or(best);
            }
        }
        Ok(best.map(|(_, invariant)| invariant))
    }
}

/// The least prime power modulo which some invariant sees the gap.
pub fn smallest_modulus(
    reduction: &Reduction,
    gap: &Sparse,
    budget: &Budget<'_>,
) -> Result<Option<Int>, Limit> {
    let class = reduction.class(&gap.to_dense(reduction.width), budget)?;
    let seen =
        reduction.cycles.iter().map(|cycle| &cycle.modulus).zip(&class).filter(|(_, value)| !value.is_zero());
    let mut least: Option<Int> = None;
    for (order, value) in seen.unique() {
        let sees = |modulus: &Int| order.is_multiple_of(modulus) && !value.is_multiple_of(modulus);
        budget.spend(100 * (order.words() + value.words()))?;
        let modulus = match (2..100).map(Int::from).find(sees) {
            Some(small) => small,
            None if order.is_zero() => value.abs() + Int::ONE,
            None => match factor(order, budget) {
                Ok(primes) => {
                    let powers = primes.into_iter().flat_map(|(prime, most)| {
                        (1..=most as u32).map(move |times| Int::from(prime).pow(times))
                    });
                    powers.filter(sees).min().unwrap_or(order.clone())
                }
                Err(Limit::Size(_)) => order.clone(),
                Err(limit) => return Err(limit),
            },
        };
        least = least.into_iter().chain([modulus]).min();
    }
    Ok(least)
}
