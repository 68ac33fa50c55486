//! The atoms from which a condition may be put together.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::Variable;
use super::atom::Test;
use super::quantity::{Quantity, Reduction};
use crate::automata::{Automaton, Digits, Logic, Made};
use crate::base::budget::Limit;
use crate::base::gather::Gather;

const LARGEST_MODULUS: i64 = 8;

/// A quantity, and what may be said of it.
pub struct Subject {
    pub quantity: Quantity,
    is_compared: bool,
    is_divided: bool,
}

/// The sums whose factors have no common divisor and begin with a positive one; simple ones first.
fn sums(variables: usize) -> impl Iterator<Item = Vec<i64>> {
    let largest = (5 - variables as i64).max(1);
    let all = (0..variables).map(|_| (-largest..=largest).rev()).multi_cartesian_product();
    all.filter(|factors| factors.iter().find(|factor| **factor != 0).is_some_and(|first| *first > 0))
        .filter(|factors| factors.iter().fold(0, |divisor, factor| factor.gcd(&divisor)) == 1)
        .ordered_by_key(|factors| {
            (
                factors.iter().map(|factor| factor.abs()).sum::<i64>(),
                factors.first().is_some_and(|first| *first > 1),
            )
        })
}

/// Only with terms that are never negative in the domain, where the automata have no `xor`.
fn xors(logic: Logic<'_>, variables: &[Variable], domain: &Automaton) -> Made<Vec<Quantity>> {
    let mut found = Vec::new();
    for shift in [0, 1, -1] {
        let mut is_natural = variables.iter().all(|variable| variable.track.digits == Digits::Binary);
        for variable in variables {
            let negative = logic.not_negative(&variable.form().shifted(&shift.into()))?.not();
            is_natural &= logic.and(domain, &negative)?.is_empty();
        }
        let whole = [Reduction::Whole, Reduction::Half].into_iter().filter(|_| is_natural);
        let reductions = whole.chain((3..=LARGEST_MODULUS).map(Reduction::Remainder));
        found.extend(reductions.map(|reduction| Quantity::Xor(shift, reduction)));
    }
    Ok(found)
}

pub fn subjects(logic: Logic<'_>, variables: &[Variable], domain: &Automaton) -> Made<Vec<Subject>> {
    let count = variables.len();
    let mut quantities = sums(count).map(Quantity::Sum).gather_vec();
    if count > 1 {
        quantities.extend(
            iproduct!(0..count, 0..count).filter(|(a, b)| a < b).map(|(a, b)| Quantity::Distance(a, b)),
        );
        quantities.extend([Quantity::Least, Quantity::Greatest]);
        quantities.extend(xors(logic, variables, domain)?);
    }
    let is_binary = variables.iter().all(|variable| variable.track.digits == Digits::Binary);
    let is_regular = |quantity: &Quantity, test: Test| match quantity {
        _ if is_binary => Ok(true),
        Quantity::Xor(_, reduction) => Ok(matches!(reduction, Reduction::Remainder(_))),
        _ => match quantity.number(logic, variables).and_then(|number| test.automaton(logic, &number)) {
            Err(Limit::Size(_)) => Ok(false),
            made => made.map(|_| true),
        },
    };
    let subject = |quantity: Quantity| {
        let is_divided = match &quantity {
            Quantity::Sum(factors) => count <= 2 || factors.iter().all(|factor| factor.abs() <= 1),
            other => matches!(other, Quantity::Least | Quantity::Greatest),
        };
        Ok(Subject {
            is_compared: is_regular(&quantity, Test::AtLeast(0))?,
            is_divided: is_divided && is_regular(&quantity, Test::Leaves { remainder: 0, modulus: 2 })?,
            quantity,
        })
    };
    quantities.into_iter().map(subject).gather()
}

impl Subject {
    /// `values` are the quantity's on the sample. Constants are small, or near its value at a `notable` point.
    pub fn comparisons(&self, values: &[i64], notable: &[Vec<i64>]) -> Vec<Test> {
        let constants: BTreeSet<i64> = match &self.quantity {
            _ if !self.is_compared => BTreeSet::new(),
            Quantity::Xor(..) => return vec![Test::Equals(0), Test::Equals(1)],
            quantity if quantity.is_variable() => values.iter().copied().gather(),
            quantity => {
                let reach = if notable.first().is_some_and(|point| point.len() > 2) { 4 } else { 8 };
                let seen = notable.iter().map(|point| quantity.at(point));
                seen.flat_map(|value| [value, value + 1]).chain(-reach..=reach).gather()
            }
        };
        constants
            .iter()
            .copied()
            .map(Test::Equals)
            .chain(constants.iter().copied().map(Test::AtLeast))
            .gather()
    }

    pub fn congruences(&self) -> Vec<Test> {
        let pairs =
            (2..=LARGEST_MODULUS).flat_map(|modulus| (0..modulus).map(move |remainder| (remainder, modulus)));
        pairs
            .filter(|_| self.is_divided)
            .map(|(remainder, modulus)| Test::Leaves { remainder, modulus })
            .gather()
    }
}
