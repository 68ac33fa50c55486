//! Questions about all starts, and the simplest positions that are cut off from the goal.

use std::rc::Rc;

use super::nearby::each_nearby;
use super::reach::rules_out;
use super::{Prover, attempt, attempt_within, no_method};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Case, Evidence, Invariant, Obstacle};
use crate::model::{Fault, Flow, Instance, Outcome, StartChoice};
use crate::puzzle::Query;

/// Where positions never run out, the search ends after this many in a row that are not cut off.
const MOST_MISSES: usize = 20_000;

/// With more than 2 to this power of positions, a stuck start is sought before all are listed.
const FEW_POSITIONS_BITS: u64 = 17;
const SIMPLE_STARTS: usize = 40;
const STEPS_FOR_A_START: u64 = 10_000_000;

impl Prover {
    /// Up to `count` positions that are cut off, with invariants that between them show it.
    pub fn cut_off(
        &self,
        instance: &Rc<Instance<'_>>,
        count: usize,
    ) -> Outcome<(Vec<Vec<Int>>, Vec<Invariant>)> {
        let (layout, budget) = (instance.layout()?, instance.budget());
        let (vectors, cosets) = instance.landmark_cosets()?;
        let (mut positions, mut invariants, mut misses) = (Vec::new(), Vec::new(), 0);
        for coset in &cosets {
            if self.system(instance, vectors.clone(), Some(coset))?.reduction.cycles.is_empty() {
                return Ok((positions, invariants));
            }
        }
        let mut centre = layout.lowest();
        for (slot, wanted) in cosets.iter().take(1).flat_map(|coset| coset.base.iter().enumerate()) {
            centre[slot] = layout.domain(slot).admit(wanted.clone()).unwrap_or(centre[slot].clone());
        }
        each_nearby(layout, &centre, budget, &mut |position| {
            misses += 1;
            if let Some(found) = self.separate_point(instance, &vectors, position, &cosets)? {
                positions.push(position.to_vec());
                invariants
                    .extend(found.into_iter().filter(|new| !invariants.contains(new)).gather::<Vec<_>>());
                misses = 0;
            }
            let is_hopeless = misses > MOST_MISSES + layout.slots();
            Ok(if positions.len() >= count || is_hopeless { Flow::Stop } else { Flow::Continue })
        })?;
        Ok((positions, invariants))
    }

    pub(super) fn solvable_starts(&self, instance: &Rc<Instance<'_>>) -> Outcome<Evidence> {
        match self.census(instance) {
            Err(Fault::Unsettled(_)) if instance.layout()?.positions().is_some() => Ok(Evidence::Explored {}),
            Err(Fault::Unsettled(_)) => {
                no_method("there are infinitely many starts, so they cannot be counted")
            }
            census => census.map(Evidence::Census),
        }
    }

    pub(super) fn always_solvable(&self, instance: &Rc<Instance<'_>>) -> Outcome<Evidence> {
        let census = attempt(self.census(instance).map(Some))?;
        if let Some((mut starts, invariants)) = attempt(self.cut_off(instance, 1).map(Some))?
            && let Some(start) = starts.pop()
        {
            // From another start a multiplied number would have other coordinates; obstacles keep to the slots.
            let (evidence, census) = match instance.slot_vectors()?.are_fixed() {
                true => (Evidence::Invariants(invariants), census),
                false => {
                    (Evidence::Obstacles(invariants.into_iter().map(Obstacle::Invariant).gather()), None)
                }
            };
            return Ok(Evidence::StuckAt { start, evidence: evidence.into(), census });
        }
        if let Some(census) = census {
            return Ok(Evidence::Census(census));
        }
        let positions = attempt(instance.count_positions())?;
        if positions.as_ref().is_none_or(|positions| positions.bits() > FEW_POSITIONS_BITS)
            && let Some(stuck) = self.stuck_nearby(instance)?
        {
            return Ok(stuck);
        }
        match instance.layout()?.positions() {
            Some(_) => Ok(Evidence::Explored {}),
            None => no_method(
                "the simplest starts were not found to be stuck, and there are infinitely many others",
            ),
        }
    }

    /// Tries each of the simplest starts with every method, briefly.
    fn stuck_nearby(&self, instance: &Rc<Instance<'_>>) -> Outcome<Option<Evidence>> {
        let (layout, budget) = (instance.layout()?, instance.budget());
        let (mut found, mut tried) = (None, 0);
        each_nearby(layout, &layout.lowest(), budget, &mut |start| {
            let from_there = instance.with_start(StartChoice::Given(start.into()));
            let evidence = attempt_within(budget, STEPS_FOR_A_START, || {
                self.reach(&from_there, Query::Reachable, &Case::default()).map(Some)
            })?;
            found = evidence.filter(rules_out).map(|why| Evidence::StuckAt {
                start: start.to_vec(),
                evidence: Box::new(why),
                census: None,
            });
            tried += 1;
            Ok(if found.is_some() || tried == SIMPLE_STARTS { Flow::Stop } else { Flow::Continue })
        })?;
        self.memory.take();
        Ok(found)
    }
}
