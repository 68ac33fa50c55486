//! Puts questions of the page's own to the prover. The checker passes their answers, as it does any other.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::answer::inquiry::{ask, start_at};
use crate::answer::{Groundwork, Verified};
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::language::syntax::{Query, Rules};
use crate::model::{Family, Layout};

const STEPS_ABOUT_THE_GOAL: u64 = 100_000_000;
const MEMORY: u64 = 512 << 20;

pub struct Inquirer {
    source: String,
    /// A copy of the puzzle, whose start is rewritten for each position that is asked about.
    rules: RefCell<Rules>,
    overrides: BTreeMap<usize, Int>,
    groundwork: Groundwork,
}

impl Inquirer {
    pub fn new(source: &str, rules: Rules, overrides: BTreeMap<usize, Int>) -> Inquirer {
        Inquirer { source: source.into(), rules: rules.into(), overrides, groundwork: Groundwork::default() }
    }

    /// Whether a puzzle for one player can be solved.
    pub fn about_the_goal(&self) -> Option<Verified> {
        let query = match &*self.rules.borrow() {
            rules if rules.is_tiling() => Query::Tileable,
            rules if rules.play.is_some() || rules.goal.is_none() => return None,
            rules if rules.start.is_some() => Query::Reachable,
            _ => Query::AlwaysSolvable,
        };
        self.ask(query, &Inquirer::budget(STEPS_ABOUT_THE_GOAL))
    }

    /// The proved answer for a game that starts at this position, if the budget suffices.
    pub fn about(
        &self,
        layout: &Layout,
        position: &[Int],
        query: Query,
        budget: &Budget<'_>,
    ) -> Option<Verified> {
        start_at(&mut self.rules.borrow_mut(), layout, position);
        self.ask(query, budget)
    }

    pub fn budget(steps: u64) -> Budget<'static> {
        Budget::of_steps(steps).with_memory(MEMORY)
    }

    fn ask(&self, query: Query, budget: &Budget<'_>) -> Option<Verified> {
        let rules = self.rules.borrow();
        ask(&Family::new(&rules, &self.source, &self.overrides, budget), query, &self.groundwork).ok()?
    }
}
