//! Lists unreachable positions, each confirmed by the checker.

use std::rc::Rc;

use super::fault_of;
use crate::base::budget::at_most;
use crate::base::diagnostic::Problem;
use crate::check::{Unreachable, unreachable, unsolvable};
use crate::model::{Family, Fault, Instance, Outcome};
use crate::prove::Prover;

const MOST_LISTED_NUMBERS: usize = 4_000_000;

/// The positions, or why there is no list.
pub type Survey = Result<Unreachable, String>;

fn why_no_list(instance: &Rc<Instance<'_>>) -> Option<&'static str> {
    let rules = instance.rules();
    let has_many_sets =
        || rules.has_subsets() && instance.moves().is_ok_and(|moves| !moves.unlisted.is_empty());
    match () {
        () if rules.is_written() => Some("blackboards and words come in every length"),
        () if rules.has_fractions => Some("there are endlessly many fractions between any two"),
        () if rules.is_endless() => Some("a position of an endless board cannot be written out"),
        () if has_many_sets() => Some("the moves run over too many sets of cells"),
        () => None,
    }
}

/// Up to `count` starts from which the goal cannot be reached.
pub fn survey<'a>(family: &'a Family<'a>, count: usize) -> Result<Survey, Problem> {
    let list = || -> Outcome<Unreachable> {
        let instance = family.plain();
        if let Some(reason) = why_no_list(&instance) {
            return Err(Fault::Unsettled(format!("{reason}; ask `reachable` of one position at a time")));
        }
        if family.rules.is_tiling() || instance.layout()?.slots() == 0 {
            return Err(Fault::Unsettled("the puzzle has no lamps or numbers to make positions of".into()));
        }
        let count = instance
            .count_positions()
            .ok()
            .flatten()
            .and_then(|all| all.to_usize())
            .map_or(count, |all| all.min(count));
        at_most(
            count.saturating_mul(instance.layout()?.slots()),
            MOST_LISTED_NUMBERS,
            "the list would have",
            "numbers",
        )?;
        let (positions, invariants) = match Prover::default().cut_off(&instance, count) {
            Err(Fault::Unsettled(_)) => Default::default(),
            found => found?,
        };
        let has_goal = family.rules.goal.is_some();
        // Only where moves are free do the invariants tell the whole story.
        let is_complete = if has_goal {
            instance.free_goal().is_ok()
        } else {
            instance.free_moves().is_ok() && instance.vectors().is_ok()
        };
        match (positions.len(), is_complete) {
            (found, false) if found < count && has_goal && instance.layout()?.positions().is_some() => {
                unsolvable(&instance, count).map_err(fault_of)
            }
            (0, false) => Err(Fault::Unsettled(
                "they cannot all be gone through, and no invariant that is constant on the goal rules one out".into(),
            )),
            _ => unreachable(&instance, positions, &invariants).map_err(fault_of),
        }
    };
    list().map(Ok).or_else(|fault| fault.reason().map(Err))
}
