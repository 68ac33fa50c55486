//! The formula that a teacher would write for a set or a function that is given as an automaton.
//!
//! A formula is guessed from sample points and then compared with the automaton. A point where the two differ
//! joins the sample, so only a formula that is right on the whole domain is ever returned.

mod atom;
mod candidates;
mod choice;
mod condition;
mod cover;
mod function;
mod line;
mod powers;
mod quantity;
mod rows;
mod summand;
mod wording;

pub use rows::{RowSum, Weight};

use super::expression::weighted;
use crate::automata::{Assignment, Automaton, Linear, Logic, Made, Number, Track};
use crate::base::int::Int;
use crate::puzzle::{Rules, Term};

/// About 0.3 s.
const STEPS: u64 = 300_000_000;

/// Even the right guess takes several passes over a large automaton.
const STEPS_A_STATE: u64 = 3000;
const MOST_STEPS: u64 = 3_000_000_000;

/// Guesses are worked out in machine words, which sums of such numbers cannot overflow.
const MOST_BITS: u64 = 40;

/// Its value is the offset plus what the track holds.
#[derive(Clone, Debug)]
pub struct Variable {
    pub term: Term,
    pub track: Track,
    pub offset: Int,
}

impl Variable {
    fn form(&self) -> Linear {
        Linear::from(self.track).shifted(&self.offset)
    }

    fn value_in(&self, tracks: &Assignment) -> Option<i64> {
        small(&self.form().at(tracks))
    }

    fn holding(&self, value: i64) -> (Track, Int) {
        (self.track, Int::from(value) - &self.offset)
    }
}

/// A condition that, within `domain`, holds exactly on `set`.
pub fn condition(
    logic: Logic<'_>,
    rules: &Rules,
    variables: &[Variable],
    domain: &Automaton,
    set: &Automaton,
) -> Option<Term> {
    attempt(logic, set.states(), || condition::find(logic, rules, variables, domain, set))
}

/// A term for `value`, within `domain`. There is none if the value is missing somewhere in it.
pub fn function(
    logic: Logic<'_>,
    rules: &Rules,
    variable: &Variable,
    domain: &Automaton,
    value: &Number,
) -> Option<Term> {
    let states = value.constants().iter().flatten().map(|(_, guard)| guard.states()).sum();
    attempt(logic, states, || function::find(logic, rules, variable, domain, value))
}

/// A weighted sum of the cells whose remainder, within `domain`, tells the rows of `set` from the others.
///
/// `length` holds the number of cells in unary. `bits` spell each cell's value less `least`, cell j at place j.
pub fn row_sum(
    logic: Logic<'_>,
    length: Track,
    bits: &[Track],
    values: usize,
    least: &Int,
    domain: &Automaton,
    set: &Automaton,
) -> Option<RowSum> {
    attempt(logic, set.states(), || rows::find(logic, length, bits, values, least, domain, set))
}

fn attempt<T>(logic: Logic<'_>, states: usize, search: impl FnOnce() -> Made<Option<T>>) -> Option<T> {
    logic.0.within((STEPS + STEPS_A_STATE * states as u64).min(MOST_STEPS), search).ok().flatten()
}

fn small(number: &Int) -> Option<i64> {
    number.to_i64().filter(|_| number.bits() <= MOST_BITS)
}

/// The domain, without the words that spell no number on a unary track.
fn among_numbers(logic: Logic<'_>, variables: &[Variable], domain: &Automaton) -> Made {
    variables
        .iter()
        .try_fold(domain.clone(), |domain, variable| logic.and(&domain, &logic.is_number(variable.track)?))
}

/// `factor * term + shift`
fn sloped(factor: i64, term: &Term, shift: i64) -> Term {
    weighted(vec![(factor.into(), Some(term.clone())), (shift.into(), None)])
}

#[cfg(test)]
mod tests;
