//! Finds lemmas for all sizes: a pattern is learnt from small cases, tested on all, and mended where it fails.

mod blocks;
mod boards;
mod endings;
mod games;
mod learn;
mod lookup;
mod sets;
mod strips;

use super::{no_method, on_trial};
use crate::base::int::Int;
use crate::certificate::Pattern;
use crate::model::{Outcome, Translator};
use crate::puzzle::Query;

/// The steps that one method may take.
const STEPS_FOR_A_METHOD: u64 = 1_000_000_000;

/// A pattern that the checker has yet to see.
pub struct Found {
    pub pattern: Pattern,
    /// If it is a ring's: the lengths at which the ring gains invariants.
    pub ring_periods: Vec<Int>,
}

impl From<Pattern> for Found {
    fn from(pattern: Pattern) -> Found {
        Found { pattern, ring_periods: Vec::new() }
    }
}

type Method = fn(&Translator<'_, '_>, Query) -> Outcome<Option<Found>>;

/// Looks for evidence that answers a query for all sizes.
pub fn pattern(at: &Translator<'_, '_>, query: Query) -> Outcome<Found> {
    let rules = at.family.rules;
    let methods: &[Method] = match query {
        Query::Survivor => &[sets::survivor],
        Query::Grundy => &[sets::grundy, sets::safe],
        Query::FirstPlayerWins | Query::LosingPositions if rules.has_one_heap() => {
            &[games::losing, sets::grundy]
        }
        Query::FirstPlayerWins | Query::LosingPositions => {
            &[sets::grundy, sets::safe, games::losing, games::losing_within_bounds]
        }
        Query::Rank | Query::AlwaysSolvable => &[strips::ring, strips::strip],
        Query::Reachable if at.has_own_start() => &[strips::starts],
        Query::Reachable | Query::Tileable => &[strips::strip, boards::boards],
        _ => &[],
    };
    for method in methods {
        if let Some(found) = on_trial(at.logic.0, STEPS_FOR_A_METHOD, || method(at, query))? {
            return Ok(found);
        }
        if at.is_to_begin_again() {
            break;
        }
    }
    no_method(&format!("no pattern was found that settles `{}` for all sizes", query.words()))
}
