//! Finds who wins a game. Evidence is offered to the checker, the most telling kind first.

mod every_start;
mod fit;
mod heaps;
mod nim_sum;
mod safe_moves;
mod strategy;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;

pub use self::heaps::HeapSearches;
pub use self::safe_moves::safe_slots;
use super::{attempt, no_method};
use crate::base::budget::Limit;
use crate::base::text::excerpt;
use crate::certificate::{Case, Evidence, GameTable};
use crate::language::syntax::Query;
use crate::model::{Fault, GameGraph, Instance, Outcome, StartChoice};

/// A table of this many steps is cheap enough to try before anything cleverer.
const STEPS_FOR_A_SMALL_GAME: u64 = 150_000_000;

/// In a long table of cases, work that is only for show, or that cases cannot share, is done this often.
const MOST_ATTEMPTS: usize = 6;

/// A table with fewer positions is its own best explanation.
const FEWEST_TO_DESCRIBE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    ThisStart,
    EveryStart,
}

/// Hands evidence to the checker, and tells whether it settled the query.
pub type Offer<'o> = &'o mut dyn FnMut(Extent, Evidence) -> Outcome<bool>;

pub struct GameProver<'h> {
    heaps: &'h HeapSearches,
    /// The games that were tried for every start, and whether a table without a formula would have done.
    surveyed: RefCell<HashSet<(Case, Query, bool)>>,
    failed_surveys: Cell<usize>,
    described: Cell<usize>,
    strategies: Cell<usize>,
}

fn take_one(attempts: &Cell<usize>) -> bool {
    attempts.replace(attempts.get() + 1) < MOST_ATTEMPTS
}

/// Gives `None` if the work does not apply, or does not end within the steps.
fn within<T>(
    instance: &Instance<'_>,
    steps: u64,
    work: impl FnOnce() -> Outcome<Option<T>>,
) -> Outcome<Option<T>> {
    match instance.budget().within(steps, work) {
        Err(Fault::Limit(Limit::Steps)) => Ok(instance.budget().spend(1).map(|()| None)?),
        result => attempt(result),
    }
}

/// The same, for work on positions that play may never reach, where the rules need not make sense.
fn on_trial<T>(
    instance: &Instance<'_>,
    steps: u64,
    work: impl FnOnce() -> Outcome<Option<T>>,
) -> Outcome<Option<T>> {
    match within(instance, steps, work) {
        Err(Fault::Input(_) | Fault::OffBoard(_)) => Ok(None),
        result => result,
    }
}

impl GameProver<'_> {
    pub fn new(heaps: &HeapSearches) -> GameProver<'_> {
        let [failed_surveys, described, strategies] = Default::default();
        GameProver { heaps, surveyed: RefCell::default(), failed_surveys, described, strategies }
    }

    /// `game` is the case that stands for every start. Fails unless an offer was taken.
    pub fn prove(
        &self,
        instance: &Rc<Instance<'_>>,
        query: Query,
        game: &Case,
        offer: Offer<'_>,
    ) -> Outcome<()> {
        let is_of_all_positions = matches!(query, Query::LosingPositions | Query::Period);
        let start = if is_of_all_positions { Err(Fault::Varies) } else { instance.start() };
        let start = match start {
            Err(Fault::Varies) if game.open.is_none() => None,
            start => Some(start?),
        };
        instance.moves()?;
        let is_settled = if instance.rules().heaps.is_some() {
            self.by_heaps(instance, query, game, start, offer)?
        } else {
            let is_needed = is_of_all_positions || instance.start_choice != StartChoice::Declared;
            (start.is_some() && !is_needed && safe_moves::offer_safe_moves(instance, offer)?)
                || self.survey(instance, query, game, is_needed, offer)?
        };
        match (is_settled, start, query) {
            (true, ..) => Ok(()),
            (_, Some(_), _) => self.play_out(instance, query, offer),
            (_, _, Query::Period) => no_method("the heaps cannot be valued one by one, size after size"),
            (_, _, Query::LosingPositions) if instance.rules().heaps.is_some() => {
                no_method("under these rules a position's fate does not follow from its heaps one by one")
            }
            (_, _, Query::LosingPositions) => {
                no_method("no formula was found, and the positions cannot all be valued")
            }
            _ => Err(Fault::Varies),
        }
    }

    fn survey(
        &self,
        instance: &Rc<Instance<'_>>,
        query: Query,
        game: &Case,
        is_needed: bool,
        offer: Offer<'_>,
    ) -> Outcome<bool> {
        if !self.surveyed.borrow_mut().insert((game.clone(), query, is_needed)) {
            return Ok(false);
        }
        let is_worth_it = is_needed || self.failed_surveys.get() < MOST_ATTEMPTS;
        let is_settled =
            (query != Query::Grundy && is_worth_it && every_start::offer_formula(instance, offer)?)
                || ((is_needed || (is_worth_it && query != Query::Grundy))
                    && every_start::offer_table(instance, query, is_needed, offer)?);
        self.failed_surveys.set(self.failed_surveys.get() + usize::from(!is_settled));
        Ok(is_settled)
    }

    /// Goes through the positions that can arise from this start.
    fn play_out(&self, instance: &Rc<Instance<'_>>, query: Query, offer: Offer<'_>) -> Outcome<()> {
        let mut table =
            |losing| offer(Extent::ThisStart, Evidence::GameTable(GameTable { losing, up_to: None }));
        let mut graph = GameGraph::default();
        let small = within(instance, STEPS_FOR_A_SMALL_GAME, || {
            if instance.rules().has_slots() && self.described.get() < MOST_ATTEMPTS {
                graph.solve(instance, instance.start()?)?;
                if graph.len() >= FEWEST_TO_DESCRIBE && take_one(&self.described) {
                    let arising = (0..graph.len()).collect_vec();
                    return Ok(Some(table(fit::describe(instance, &mut graph, &arising)?)?));
                }
            }
            table(None).map(Some)
        })?;
        if small == Some(true) {
            return Ok(());
        }
        if small.is_none()
            && query == Query::FirstPlayerWins
            && take_one(&self.strategies)
            && let Some(lost) = attempt(strategy::strategy(instance))?
            && offer(Extent::ThisStart, Evidence::Strategy(lost))?
        {
            return Ok(());
        }
        if small.is_none() && offer(Extent::ThisStart, Evidence::GameTable(GameTable::default()))? {
            return Ok(());
        }
        // The checker does not say whose fault its refusal is; the same work here does.
        let start = graph.solve(instance, instance.start()?)?;
        let Some(endless) = graph.endless_loop(start, instance.budget())? else {
            return no_method("the checker did not accept the game's table");
        };
        let round = endless.iter().chain(&endless[..1]).take(20);
        let mut round =
            round.map(|place| format!("({})", excerpt(&graph.position(*place).iter().take(40).join(", "))));
        no_method(&format!("play can go on for ever, so there is no Grundy value: {}", round.join(" → ")))
    }
}
