//! The quantities of a proof, to be watched during play. All come from evidence that the checker accepted.

use std::rc::Rc;

use itertools::Itertools;
use serde::Serialize;

use super::decimals;
use crate::answer::Verified;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Branch, Case, Evidence, Invariant, Obstacle, Structure};
use crate::model::{Coset, Instance, Outcome, Region, Target};
use crate::puzzle::{ParameterSet, Uses};

const MOST_GAUGES: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Gauge {
    sum: Invariant,
    law: Law,
}

/// What moves can do to the sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "values", rename_all = "lowercase")]
enum Law {
    Stays,
    /// They may lower it, but never raise it.
    Falls,
    /// They keep it among these remainders.
    Among(Vec<u8>),
}

/// A weighted sum, what moves do to it, and its values at the goal.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    /// One for each slot.
    weights: Vec<String>,
    /// 0 if the sum is exact.
    modulus: String,
    law: Law,
    /// Its values at those alternatives of the goal that fix it. If it falls, the least that it can be there.
    at_goal: Vec<String>,
    /// No alternative is left out of those.
    covers_goal: bool,
}

struct Found {
    gauges: Vec<Gauge>,
    /// A start that the gauges show to be unsolvable.
    start: Option<Vec<Int>>,
}

/// The gauges of the facts about the moves that are played. Some hold only from this start, if there is one.
pub fn in_proof<'v>(
    instance: &Rc<Instance<'_>>,
    answers: impl IntoIterator<Item = &'v Verified>,
    start: Option<&[Int]>,
) -> Outcome<Vec<Described>> {
    // The weights of a multiplied number are on its primes' exponents, which the page does not show.
    if instance.rules().may_multiply() && instance.vectors().is_ok_and(|vectors| vectors.multiplies()) {
        return Ok(Vec::new());
    }
    (answers.into_iter().flat_map(|verified| &verified.facts))
        .filter(|fact| is_as_played(instance, &fact.case, &instance.rules().uses.moves))
        .flat_map(|fact| in_evidence(&fact.evidence).gauges)
        .unique()
        .filter(|gauge| gauge.is_worth_watching(instance, start))
        .take(MOST_GAUGES)
        .map(|gauge| gauge.described(instance))
        .gather()
}

/// A start from which, by the gauges of some fact, the goal that is played for is out of reach.
pub fn stuck_start<'v>(
    instance: &Rc<Instance<'_>>,
    answers: impl IntoIterator<Item = &'v Verified>,
) -> Option<Vec<Int>> {
    let Uses { moves, goal, .. } = &instance.rules().uses;
    (answers.into_iter().flat_map(|verified| &verified.facts))
        .filter(|fact| [moves, goal].into_iter().all(|used| is_as_played(instance, &fact.case, used)))
        .find_map(|fact| {
            let Found { gauges, start } = in_evidence(&fact.evidence);
            start.or_else(|| fact.case.start.clone()).filter(|_| !gauges.is_empty())
        })
}

/// Whether the case gives these parameters the values of their `let`s.
fn is_as_played(instance: &Rc<Instance<'_>>, case: &Case, parameters: &ParameterSet) -> bool {
    parameters.iter().all(|&parameter| {
        let name = &instance.rules().parameters[parameter].name.key;
        let is_played = |set| instance.parameter(parameter).is_ok_and(|value| value.as_number() == Some(set));
        case.open.as_ref() != Some(name) && case.set.get(name).is_none_or(is_played)
    })
}

fn in_evidence(evidence: &Evidence) -> Found {
    let kept = |sum: &Invariant| Gauge { sum: sum.clone(), law: Law::Stays };
    let of_obstacle = |obstacle: &Obstacle| match obstacle {
        Obstacle::Invariant(invariant) => vec![kept(invariant)],
        Obstacle::Together { invariants, .. } => invariants.iter().map(kept).gather(),
        Obstacle::Shortfall(branches) => match &branches[..] {
            [Branch::Weight(weight)] => {
                let sum = Invariant { modulus: Int::ZERO, weights: weight.weights.clone() };
                vec![Gauge { sum, law: Law::Falls }]
            }
            _ => Vec::new(),
        },
    };
    let of_structure = |structure: &Structure| {
        structure.complete_set.iter().flatten().map(|witnessed| kept(&witnessed.invariant)).gather()
    };
    let (gauges, start) = match evidence {
        Evidence::Invariants(invariants) => (invariants.iter().map(kept).gather(), None),
        Evidence::Obstacles(obstacles) => (obstacles.iter().flat_map(of_obstacle).gather(), None),
        Evidence::Span(structure) | Evidence::Census(structure) => (of_structure(structure), None),
        Evidence::StuckAt { start, evidence, .. } => (in_evidence(evidence).gauges, Some(start.clone())),
        Evidence::Residues(set) if set.members.iter().all(|member| member.len() == 1) => {
            let sum =
                Invariant { modulus: i64::from(set.modulus).into(), weights: Sparse::single(0, Int::ONE) };
            (vec![Gauge { sum, law: Law::Among(set.members.concat()) }], None)
        }
        _ => (Vec::new(), None),
    };
    Found { gauges, start }
}

impl Gauge {
    /// A weight may also prove its point by rising too slowly, and a set of remainders be for another start.
    fn is_worth_watching(&self, instance: &Rc<Instance<'_>>, start: Option<&[Int]>) -> bool {
        let Invariant { modulus, weights } = &self.sum;
        let is_no_gain = |gain: &Option<Int>| gain.as_ref().is_some_and(|gain| !gain.is_positive());
        let obeys_its_law = || match &self.law {
            Law::Stays => true,
            Law::Falls => instance.most_gains(weights).is_ok_and(|gains| gains.iter().all(is_no_gain)),
            Law::Among(values) => start.is_some_and(|start| {
                values.iter().any(|value| weights.dot(start).modulo(modulus) == i64::from(*value).into())
            }),
        };
        !weights.is_empty()
            && instance.layout().is_ok_and(|layout| weights.end() <= layout.slots())
            && obeys_its_law()
    }

    fn described(&self, instance: &Rc<Instance<'_>>) -> Outcome<Described> {
        let (Invariant { modulus, weights }, layout) = (&self.sum, instance.layout()?);
        let dense = weights.to_dense(layout.slots());
        let on = |coset: &Coset| {
            let is_level = coset.directions().all(|direction| direction.dot(&dense).is_multiple_of(modulus));
            is_level.then(|| weights.dot(&coset.base).modulo(modulus))
        };
        let at_each: Vec<Option<Int>> = match (&self.law, instance.goal()) {
            (Law::Falls, _) => (instance.goal_alternatives().into_iter().flatten())
                .map(|alternative| Region::new(&alternative, layout).least(weights))
                .gather(),
            (Law::Among(_), Ok(Target::Pattern(values))) => {
                values.iter().map(|value| Some(value.as_ref()?.modulo(modulus))).gather()
            }
            _ => (instance.invariant_cosets().into_iter())
                .filter(|(vectors, _)| !vectors.multiplies())
                .flat_map(|(_, cosets)| cosets.iter().map(on).gather_vec())
                .gather(),
        };
        Ok(Described {
            weights: decimals(&dense),
            modulus: modulus.to_string(),
            law: self.law.clone(),
            covers_goal: !at_each.contains(&None),
            at_goal: decimals(&at_each.into_iter().flatten().ordered().dedup().gather_vec()),
        })
    }
}
