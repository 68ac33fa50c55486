//! The rule `slot_by_slot`: the rule `formula` for one weighted sum, on a board too long to try whole.
//!
//! Whether a position is judged rightly depends only on its sum and on what its legal moves add to that.
//! So positions are built up one slot at a time, and those that agree so far are kept as one. That is few
//! if each move touches only nearby slots.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::formula::{falling_representatives, values_of_slots};
use super::judge::{Judge, Verdicts};
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::certificate::{Losing, LosingFormula};
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::{Alternative, Domain, Instance, Layout, Move, alternatives};
use crate::puzzle::Play;

const MOST_BEGINNINGS: usize = 1 << 16;

/// The bits below this one stand for what a legal move adds to the sum; this one, for the goal.
const AT_GOAL: usize = 63;

/// A move or the goal: the slot's value plus each offset must lie in each domain.
struct Test {
    demands: BTreeMap<usize, Vec<(Int, Domain)>>,
    bit: usize,
}

/// The positions that agree on all that matters, up to some slot.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Beginning {
    sum: usize,
    /// The bits of the tests that are passed.
    passed: u64,
    /// The tests that are begun and have not failed, rising.
    pending: Vec<usize>,
}

pub fn slot_by_slot(instance: &Rc<Instance<'_>>, formula: &LosingFormula) -> Checked<Judge> {
    let (layout, budget) = (instance.layout()?, instance.budget());
    let unfit = || {
        Rejection::Inapplicable(
            "it needs one small weighted sum, and moves that need only fixed values".into(),
        )
    };
    let (representatives, unbounded) = falling_representatives(instance, formula)?;
    require(unbounded.is_empty(), Rejection::MayNotEnd)?;
    let Losing::Sums { sums, except, values } = &formula.losing else { return Err(unfit().into()) };
    let ([sum], []) = (&sums[..], &except[..]) else { return Err(unfit().into()) };
    let modulus =
        sum.modulus.to_usize().filter(|modulus| (1..=AT_GOAL).contains(modulus)).ok_or_else(unfit)?;
    require(layout.domains().all(|domain| domain.modulus().is_zero()), unfit())?;
    let residue = |value: Int| value.modulo(&sum.modulus).to_usize().unwrap_or_default();
    let weights = sum.weights.to_dense(layout.slots());

    let mut tests = Vec::new();
    for (listed, vector) in instance.listed_moves()?.iter().zip(&representatives.vectors) {
        for alternative in alternatives(&listed.conditions, layout) {
            tests.push(
                Test::new(&alternative, Some(listed), layout, residue(vector.dot(&weights)))
                    .ok_or_else(unfit)?,
            );
        }
    }
    if instance.rules().play == Some(Play::GoalWins) {
        for alternative in instance.goal_alternatives()? {
            tests.push(Test::new(&alternative, None, layout, AT_GOAL).ok_or_else(unfit)?);
        }
    }
    let (mut begun_at, mut empty) = (vec![Vec::new(); layout.slots()], Beginning::default());
    for (index, test) in tests.iter().enumerate() {
        match test.demands.first_key_value() {
            Some((slot, _)) => begun_at[*slot].push(index),
            None => empty.passed |= 1 << test.bit,
        }
    }

    let mut beginnings = FxHashSet::from_iter([empty]);
    for (slot, values) in values_of_slots(instance, &representatives)?.iter().enumerate() {
        let mut longer = FxHashSet::default();
        for (beginning, value) in itertools::iproduct!(&beginnings, values) {
            budget.spend(64 * (1 + beginning.pending.len() + begun_at[slot].len()))?;
            let sum = (beginning.sum + residue(&weights[slot] * value)) % modulus;
            let mut next = Beginning { sum, passed: beginning.passed, pending: Vec::new() };
            for index in beginning
                .pending
                .iter()
                .chain(&begun_at[slot])
                .filter(|index| tests[**index].allows(slot, value))
            {
                match tests[*index].demands.last_key_value() {
                    Some((last, _)) if *last > slot => next.pending.push(*index),
                    _ => next.passed |= 1 << tests[*index].bit,
                }
            }
            next.pending.sort_unstable();
            budget.hold(0, longer.len() * (128 + 16 * next.pending.len()))?;
            longer.insert(next);
            at_most(longer.len(), MOST_BEGINNINGS, "the positions begin in", "ways that matter")?;
        }
        beginnings = longer;
    }

    let losing: Vec<bool> = (0..modulus).map(|sum| values.contains(&vec![sum.into()])).collect();
    let is_losing = |sum: usize| losing[sum % modulus];
    for Beginning { sum, passed, .. } in beginnings {
        let is_lost = match passed {
            _ if passed >> AT_GOAL == 1 => true,
            0 => instance.rules().play != Some(Play::LastMoveLoses),
            _ => !(0..modulus).any(|change| passed >> change & 1 == 1 && is_losing(sum + change)),
        };
        require(is_lost == is_losing(sum), Rejection::Misjudged("some position".into()))?;
    }
    Ok(Judge::new(Verdicts::Formula(formula.losing.clone(), representatives)))
}

impl Test {
    fn new(alternative: &Alternative, listed: Option<&Move>, layout: &Layout, bit: usize) -> Option<Test> {
        let (mut demands, mut offsets) = (BTreeMap::<usize, Vec<_>>::new(), BTreeMap::<usize, Int>::new());
        for (slot, value) in &alternative.fixed {
            let exactly = Domain::Bounded(Some(value.clone()), Some(value.clone()));
            demands.entry(*slot).or_default().push((Int::ZERO, exactly));
        }
        for step in listed.iter().flat_map(|listed| listed.steps.iter().flatten()) {
            let offset = offsets.entry(step.slot).or_default();
            *offset += step.amount.as_number()?;
            demands.entry(step.slot).or_default().push((offset.clone(), layout.domain(step.slot).clone()));
        }
        alternative.constraints.is_empty().then_some(Test { demands, bit })
    }

    fn allows(&self, slot: usize, value: &Int) -> bool {
        self.demands
            .get(&slot)
            .into_iter()
            .flatten()
            .all(|(offset, domain)| domain.contains(&(value + offset)))
    }
}
