//! Searches for evidence, cheapest method first. Nothing found here counts until it is checked.

mod choose;
mod complete_set;
mod elimination;
mod game_table;
mod mixed_rank;
mod move_counts;
mod patterns;
mod powers;
mod separate;
mod stuck;
mod system;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use elimination::{Elimination, elimination};
pub use stuck::each_nearby;

use self::separate::Memory;
use self::system::System;
use crate::certificate::{Case, Evidence, Structure};
use crate::language::syntax::Query;
use crate::model::{Fault, Instance, Outcome};

/// In a long table only the first few answers are written out, so only they need be made pretty.
const MOST_POLISHED: usize = 8;

/// Finds the facts of one question, and remembers what may serve its later cases.
#[derive(Default)]
pub struct Prover {
    systems: RefCell<Vec<Rc<System>>>,
    memory: RefCell<Memory>,
    polished: Cell<usize>,
}

fn no_method<T>(why: &str) -> Outcome<T> {
    Err(Fault::Unsettled(why.into()))
}

impl Prover {
    pub fn prove(&self, instance: &Rc<Instance<'_>>, query: Query, case: &Case) -> Outcome<Evidence> {
        match query {
            Query::Reachable if case.open.is_some() && !case.every_start => {
                self.powers(instance).map(Evidence::Powers)
            }
            Query::Reachable if case.every_start && case.open.is_none() => {
                self.census(instance).map(Evidence::Census)
            }
            _ if case.every_start || case.open.is_some() => Err(Fault::Varies),
            Query::Reachable | Query::Tileable | Query::FewestMoves => self.reach(instance, query, case),
            Query::Rank if instance.vectors()?.has_mixed_moduli() => {
                mixed_rank::mixed_rank(instance).map(Evidence::MixedRank)
            }
            Query::Rank | Query::Invariants => self
                .structure(instance, &*self.system(instance, instance.vectors()?, None)?)
                .map(Evidence::Span),
            Query::SolvableStarts => self.census(instance).map(Evidence::Census),
            Query::AlwaysSolvable => self.always_solvable(instance),
            Query::Survivor | Query::Removed => Ok(Evidence::CountOut {}),
            Query::FirstPlayerWins | Query::Grundy => {
                game_table::game_table(instance).map(Evidence::GameTable)
            }
            Query::LosingPositions | Query::WinningMoves | Query::Period => {
                no_method(&format!("there is no method for `{}`", query.words()))
            }
        }
    }

    fn reach(&self, instance: &Rc<Instance<'_>>, query: Query, case: &Case) -> Outcome<Evidence> {
        // A fault in the moves or the goal is reported even where the answer would not need them.
        instance.moves()?;
        instance.goal()?;
        if query != Query::FewestMoves && instance.is_goal(instance.start()?)? {
            return Ok(Evidence::MoveCounts(Vec::new()));
        }
        if let Some(invariants) = self.separate(instance, query, case)? {
            return Ok(Evidence::Invariants(invariants));
        }
        match (query, self.move_counts(instance)?) {
            (Query::FewestMoves, _) => {
                no_method("no invariant rules the goal out, and there is no method for the fewest moves")
            }
            (_, Some(counts)) => Ok(Evidence::MoveCounts(counts)),
            (Query::Tileable, None) => {
                no_method("no colouring rules a tiling out, and there is no method for finding one")
            }
            (_, None) => {
                no_method("no linear invariant rules the goal out, and no legal order of moves was found")
            }
        }
    }

    fn census(&self, instance: &Rc<Instance<'_>>) -> Outcome<Structure> {
        let (vectors, goal) = instance.free_goal()?;
        self.structure(instance, &*self.system(instance, vectors, Some(&goal))?)
    }

    fn structure(&self, instance: &Rc<Instance<'_>>, system: &System) -> Outcome<Structure> {
        let wanted = system.reduction.cycles.is_empty() || self.may_polish();
        let complete_set = if wanted { system.complete_set(instance)? } else { None };
        Ok(Structure { quotient: system.quotient(instance)?, complete_set })
    }

    fn may_polish(&self) -> bool {
        self.polished.replace(self.polished.get() + 1) < MOST_POLISHED
    }
}
