//! Positions on a blackboard: its entries in rising order, and then the tracked numbers.

use std::rc::Rc;

use itertools::Itertools;

use super::binders::Flow;
use super::evaluate::{Scope, View};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::value::Value;
use crate::base::budget::at_most;
use crate::base::diagnostic::Diagnostic;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::excerpt;
use crate::puzzle::{MoveRule, NumberList};

const MOST_ENTRIES: usize = 1_000_000;

type VisitTaken<'v> = &'v mut dyn FnMut(&[Value]) -> Outcome<Flow>;

/// Visits each way to take so many more entries in order. Equal entries count as one.
fn each_taking(
    left: &mut [(usize, Int)],
    taken: &mut Vec<Value>,
    more: usize,
    visit: VisitTaken<'_>,
) -> Outcome<Flow> {
    if more == 0 {
        return visit(taken);
    }
    for place in 0..left.len() {
        if left[place].0 > 0 {
            left[place].0 -= 1;
            taken.push(Value::Number(left[place].1.clone()));
            if each_taking(left, taken, more - 1, visit)? == Flow::Stop {
                return Ok(Flow::Stop);
            }
            taken.pop();
            left[place].0 += 1;
        }
    }
    Ok(Flow::Continue)
}

/// The entries without these; `None` if they are not all there.
pub(super) fn without(entries: &[Int], taken: &[Int]) -> Option<Vec<Int>> {
    taken.iter().try_fold(entries.to_vec(), |mut left, value| {
        left.remove(left.binary_search(value).ok()?);
        Some(left)
    })
}

impl Instance<'_> {
    /// The entries of a blackboard, the sizes of the heaps or the letters of a word; and the tracked numbers.
    pub fn parts_of<'p>(&self, position: &'p [Int]) -> (&'p [Int], &'p [Int]) {
        position.split_at(position.len().saturating_sub(self.rules().tracks().len()))
    }

    /// The entries of the start or of the goal.
    pub(super) fn stated_entries(self: &Rc<Self>, list: &NumberList) -> Outcome<Vec<Int>> {
        let domain = &self.slots()?.cell_domain;
        let admitted = |entry: Int| {
            domain.admit(entry.clone()).ok_or_else(|| {
                Diagnostic::at(
                    list.span,
                    format!("the entry {} is out of bounds", excerpt(&entry.to_string())),
                )
                .hint(format!("the values of this blackboard are {}", domain.as_range()))
            })
        };
        let mut entries = Vec::new();
        for run in list.runs() {
            entries.extend(
                Scope::new(self, View::Open)
                    .sizes(run)?
                    .into_iter()
                    .map(admitted)
                    .try_gather::<_, Vec<_>, _>()?,
            );
            at_most(entries.len(), MOST_ENTRIES, "the blackboard has", "entries")?;
        }
        Ok(entries.into_iter().ordered().gather())
    }

    pub(super) fn is_blackboard(self: &Rc<Self>, position: &[Int]) -> Outcome<bool> {
        let (slots, (entries, tracked)) = (self.slots()?, self.parts_of(position));
        Ok(entries.is_sorted()
            && entries.iter().all(|entry| slots.cell_domain.contains(entry))
            && slots.is_position(tracked))
    }
}

impl Scope<'_, '_> {
    pub(super) fn each_taken(
        &mut self,
        count: usize,
        visit: &mut dyn FnMut(&mut Self, &[Value]) -> Outcome<Flow>,
    ) -> Outcome<Flow> {
        let instance = self.instance.clone();
        let entries = self.written(&instance)?;
        instance.budget().spend(4 * entries.len())?;
        let mut left = entries.iter().cloned().dedup_with_count().gather_vec();
        if count > entries.len() {
            return Ok(Flow::Continue);
        }
        each_taking(&mut left, &mut Vec::new(), count, &mut |taken| visit(self, taken))
    }

    /// Where the move whose binders are in scope leads; `None` if it is not allowed.
    pub(super) fn write(&mut self, rule: &MoveRule, position: &[Int]) -> Outcome<Option<Vec<Int>>> {
        let instance = self.instance.clone();
        let (slots, budget, (entries, tracked)) =
            (instance.slots()?, instance.budget(), instance.parts_of(position));
        if !self.passes(&rule.clause)? {
            return Ok(None);
        }
        let (steps, mut tracked) = (self.steps(rule)?, tracked.to_vec());
        let written: Vec<Vec<Int>> = rule.lists().iter().map(|list| self.sizes(list)).try_gather()?;
        for step in &steps {
            let Some(value) = step.borrowed().made(&[], &tracked[step.slot], slots, budget)? else {
                return Ok(None);
            };
            tracked[step.slot] = value;
        }
        budget.spend(16 + 2 * position.len())?;
        let taken = self.bound_numbers().take(rule.taken().len()).gather_vec();
        let mut next = without(entries, &taken).ok_or(Fault::Varies)?;
        for entry in written.into_iter().flatten() {
            budget.spend(64 + next.len() / 4)?;
            let Some(entry) = slots.cell_domain.admit(entry) else { return Ok(None) };
            super::operators::require_bits(entry.bits())?;
            next.insert(next.partition_point(|other| *other <= entry), entry);
        }
        at_most(next.len(), MOST_ENTRIES, "the blackboard has", "entries")?;
        next.append(&mut tracked);
        Ok(Some(next))
    }
}
