//! Finds lemmas for all sizes: a pattern is learnt from small cases, tested on all, and mended where it fails.

mod blocks;
mod boards;
mod endings;
mod games;
mod learn;
mod options;
mod sets;
mod strips;

pub use self::strips::ring_periods;
use super::{attempt, no_method};
use crate::base::budget::Limit;
use crate::certificate::Pattern;
use crate::language::syntax::Query;
use crate::model::{Fault, Outcome, Translator};

/// The steps that one method may take.
const STEPS_FOR_A_METHOD: u64 = 1_000_000_000;

type Method = fn(&Translator<'_, '_>, Query) -> Outcome<Option<Pattern>>;

pub fn pattern(at: &Translator<'_, '_>, query: Query) -> Outcome<Pattern> {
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
        // The rules need not make sense for the sizes and positions that are tried.
        match at.logic.0.within(STEPS_FOR_A_METHOD, || attempt(method(at, query))) {
            Ok(Some(pattern)) => return Ok(pattern),
            Ok(None) | Err(Fault::Input(_) | Fault::OffBoard(_) | Fault::Limit(Limit::Steps)) => {
                at.logic.0.spend(1)?
            }
            Err(fault) => return Err(fault),
        }
        if at.is_to_begin_again() {
            break;
        }
    }
    no_method(&format!("no pattern was found that settles `{}` for all sizes", query.words()))
}
