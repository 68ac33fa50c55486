//! What all the facts of one calculation share: the budget, and the supply of variables.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::bounds::Inquiry;
use super::linear::Span;
use super::poly::{Meaning, Var};
use crate::base::budget::{Budget, Limit};

/// Keeps every walk off the stack's end.
const MOST_DEPTH: usize = 48;
const MOST_REMEMBERED: usize = 4096;

/// Once a limit is met, all work returns at once, with results that mean nothing. So no result may be used
/// before [`World::finished`] has passed.
pub struct World<'b> {
    budget: &'b Budget<'b>,
    halt: RefCell<Option<Limit>>,
    /// Whether the work may go on once a limit has been reported.
    is_for_trials: bool,
    variables: Cell<usize>,
    depth: Cell<usize>,
    pub(super) spans: RefCell<BTreeMap<Inquiry, Span>>,
}

impl<'b> World<'b> {
    /// With no variable yet. A limit ends its work for good, even if the report of it is dropped on the way.
    pub fn new(budget: &'b Budget<'b>) -> World<'b> {
        World {
            budget,
            halt: RefCell::default(),
            is_for_trials: false,
            variables: Cell::new(0),
            depth: Cell::new(0),
            spans: RefCell::default(),
        }
    }

    /// For a finder, which tries one argument after another. Nothing that is shown in it counts as proved.
    pub fn for_trials(budget: &'b Budget<'b>) -> World<'b> {
        World { is_for_trials: true, ..World::new(budget) }
    }

    /// One that nothing mentions yet.
    pub fn fresh(&self, meaning: Meaning) -> Var {
        Var { id: self.variables.replace(self.variables.get() + 1), meaning }
    }

    /// Whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        let mut halt = self.halt.borrow_mut();
        *halt = halt.take().or_else(|| self.budget.spend(steps).err());
        halt.is_none()
    }

    /// The same, if a size is within its limit.
    pub fn allows(&self, size: usize, most: usize) -> bool {
        if size > most {
            self.halt
                .borrow_mut()
                .get_or_insert_with(|| Limit::Size("the calculation has grown too large".into()));
        }
        self.spend(1)
    }

    pub(super) fn remember(&self, inquiry: Inquiry, span: Span) {
        if self.spans.borrow().len() == MOST_REMEMBERED {
            self.spans.take();
        }
        self.spans.borrow_mut().insert(inquiry, span);
    }

    pub(super) fn deeper<T: Default>(&self, work: impl FnOnce() -> T) -> T {
        let depth = self.depth.replace(self.depth.get() + 1);
        let result = if self.allows(depth, MOST_DEPTH) { work() } else { T::default() };
        self.depth.set(depth);
        result
    }

    /// Fails if a limit was met; in trials, since the last call.
    pub fn finished(&self) -> Result<(), Limit> {
        let halt = if self.is_for_trials { self.halt.take() } else { self.halt.borrow().clone() };
        halt.map_or(Ok(()), Err)
    }
}
