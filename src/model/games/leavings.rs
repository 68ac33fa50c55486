//! What the moves on one heap leave, without listing splits one by one.

use std::rc::Rc;

use crate::base::int::Int;
use crate::model::evaluate::View;
use crate::model::{Flow, Instance, Outcome, Scope, Value};
use crate::puzzle::{Binder, Effect, MoveRule, Octal, Source, Term, TermKind};

/// What a move puts in place of a heap.
pub enum Leaving {
    Sizes(Vec<Int>),
    /// Every split of some whole into so many parts. The largest part that occurs is given.
    AnySplit {
        largest: Int,
        parts: usize,
    },
}

impl Leaving {
    fn any_split(whole: Int, parts: usize) -> Option<Leaving> {
        let largest = whole + Int::ONE - Int::from(parts);
        match parts {
            0 => largest.is_one().then_some(Leaving::Sizes(Vec::new())),
            _ => largest.is_positive().then_some(Leaving::AnySplit { largest, parts }),
        }
    }
}

/// Whether the move's last binder runs over splits, and it leaves just that split.
pub(super) fn leaves_any_split(rule: &MoveRule) -> bool {
    let (Effect::Leave { heaps, .. }, binders) = (&rule.effect, &rule.clause.binders) else { return false };
    let names: usize = binders.iter().map(|binder| binder.names.len()).sum();
    matches!(binders.last(), Some(Binder { source: Source::Splits(..), .. }))
        && matches!(&heaps.entries[..], [Term { kind: TermKind::Local(place), .. }] if place + 1 == names)
        && heaps.clause.binders.is_empty()
        && heaps.clause.condition.is_none()
}

/// For a move such as "take a square", whose condition does not read the heap: the values of its one
/// binder that have passed so far, rising, and the next to test.
#[derive(Clone, Default)]
pub struct Passed {
    values: Vec<Int>,
    next: Option<Int>,
}

type VisitLeaving<'v> = &'v mut dyn FnMut(Leaving) -> Outcome<()>;

impl Instance<'_> {
    /// `passed` has an entry for each statement, and serves all sizes of heap.
    pub(super) fn each_leaving(
        self: &Rc<Self>,
        heap: &Int,
        passed: &mut [Passed],
        visit: VisitLeaving<'_>,
    ) -> Outcome<()> {
        for (rule, passed) in self.rules().moves.iter().zip(passed) {
            let (mut scope, binders) = (Scope::new(self, View::Heap(heap)), &rule.clause.binders);
            let is_fixed = |term: &Term| !term.contains(&TermKind::reads_position);
            match (&binders[..], &rule.clause.condition) {
                ([binder @ Binder { source: Source::Range(first, last), .. }], Some(condition))
                    if is_fixed(first) && is_fixed(condition) =>
                {
                    let (first, last) = (scope.number(first)?, scope.number(last)?);
                    while *passed.next.get_or_insert(first.clone()) <= last {
                        let value = passed.next.clone().unwrap_or_default();
                        let passes =
                            scope.with_bound(binder, &[Value::Number(value.clone())], &mut |scope| {
                                Ok(if scope.value(condition)?.truth()? { Flow::Stop } else { Flow::Continue })
                            })?;
                        passed.next = Some(&value + Int::ONE);
                        passed.values.extend((passes == Flow::Stop).then_some(value));
                        self.budget().hold(0, 32 * passed.values.len())?;
                    }
                    for value in passed.values.iter().take_while(|value| **value <= last) {
                        scope.with_bound(binder, &[Value::Number(value.clone())], &mut |scope| {
                            scope.leave(rule, visit)
                        })?;
                    }
                }
                (_, condition) => {
                    // No condition can read a split, so the first stands for all.
                    let (outer, last) = binders.split_at(binders.len() - usize::from(leaves_any_split(rule)));
                    let mut first_only = |scope: &mut Scope<'_, '_>| {
                        self.budget().spend(32)?;
                        match condition {
                            Some(condition) if !scope.value(condition)?.truth()? => Ok(Flow::Stop),
                            _ => scope.leave(rule, visit),
                        }
                    };
                    scope.each(outer, &mut |scope| {
                        scope.each(last, &mut first_only).map(|_| Flow::Continue)
                    })?;
                }
            }
        }
        let ways = self.rules().octal().into_iter().flat_map(Octal::ways);
        ways.filter_map(|(taken, parts)| Leaving::any_split(heap - Int::from(taken), parts))
            .try_for_each(visit)
    }
}

impl Scope<'_, '_> {
    fn leave(&mut self, rule: &MoveRule, visit: VisitLeaving<'_>) -> Outcome<Flow> {
        let Effect::Leave { heaps, .. } = &rule.effect else { return Ok(Flow::Stop) };
        self.instance.budget().spend(96)?;
        let left = self.sizes(heaps)?;
        let leaving = match leaves_any_split(rule) {
            true => Leaving::any_split(left.iter().sum(), left.len()),
            false => (!left.iter().any(Int::is_negative)).then_some(Leaving::Sizes(left)),
        };
        leaving.map_or(Ok(()), visit).map(|()| Flow::Stop)
    }
}
