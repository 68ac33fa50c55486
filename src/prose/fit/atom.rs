//! The simplest statements about a quantity: their truth, their automata and their terms.

use super::powers::Bands;
use super::quantity::Quantity;
use super::{Variable, sloped};
use crate::automata::{Logic, Made, Number};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::expression::{apply, compare, constant, equals, remainder};
use crate::puzzle::{Op, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Equals(i64),
    AtLeast(i64),
    Leaves {
        remainder: i64,
        modulus: i64,
    },
    /// Only of a variable.
    Among(Bands),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom<'q> {
    pub quantity: &'q Quantity,
    pub test: Test,
    pub is_denied: bool,
}

impl Test {
    pub fn passes(&self, value: i64) -> bool {
        match self {
            Test::Equals(constant) => value == *constant,
            Test::AtLeast(constant) => value >= *constant,
            Test::Leaves { remainder, modulus } => value.rem_euclid(*modulus) == *remainder,
            Test::Among(bands) => bands.contains(value),
        }
    }

    pub fn automaton(&self, logic: Logic<'_>, number: &Number) -> Made {
        let less = |constant: &i64| number.shifted(&Int::from(-constant));
        match self {
            Test::Equals(constant) => logic.test(&less(constant), |form| logic.is_zero(form)),
            Test::AtLeast(constant) => logic.test(&less(constant), |form| logic.not_negative(form)),
            Test::Leaves { remainder, modulus } => {
                logic.test(&less(remainder), |form| logic.is_multiple(form, &(*modulus).into()))
            }
            Test::Among(bands) => logic.test(number, |form| bands.automaton(logic, form)),
        }
    }
}

fn digits(number: i64) -> usize {
    1 + number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize
}

impl Atom<'_> {
    pub fn denied(self) -> Self {
        Atom { is_denied: !self.is_denied, ..self }
    }

    /// Whether it is written with `!=`, which reads less well than the other relations.
    pub fn is_inequation(&self) -> bool {
        self.is_denied && matches!(self.test, Test::Equals(_) | Test::Leaves { modulus: 3.., .. })
    }

    /// Roughly how many symbols a reader must take in, with the word that joins it to the next atom.
    pub fn cost(&self, variables: usize) -> usize {
        let has_two_sides =
            matches!(self.quantity, Quantity::Sum(factors) if factors.iter().any(|by| *by < 0));
        let test = match self.test {
            Test::Equals(0) | Test::AtLeast(0 | 1) if has_two_sides => 0,
            Test::Equals(constant) => 1 + digits(constant),
            Test::AtLeast(constant) => 1 + digits(constant - i64::from(self.is_denied)),
            Test::Leaves { modulus: 2, .. } => 4,
            Test::Leaves { modulus, .. } if self.quantity.is_variable() => 4 + digits(modulus),
            // Along a line these hold by accident, and would hide a plainer reason.
            Test::Leaves { .. } => {
                if self.is_denied {
                    48
                } else {
                    16
                }
            }
            Test::Among(bands) => bands.cost(),
        };
        1 + self.quantity.cost(variables) + test
    }

    pub fn automaton(&self, logic: Logic<'_>, variables: &[Variable]) -> Made {
        let set = self.test.automaton(logic, &self.quantity.number(logic, variables)?)?;
        Ok(if self.is_denied { set.not() } else { set })
    }

    /// `letter` is free to name an exponent.
    pub fn term(&self, variables: &[Variable], letter: &Term) -> Term {
        let (whole, is) =
            (self.quantity.term(variables), if self.is_denied { Op::Unequal } else { Op::Equal });
        let as_meant = |term: Term| if self.is_denied { apply(Op::Not, [term]) } else { term };
        match (self.test, self.sides(variables)) {
            (Test::Among(bands), _) => as_meant(bands.term(&whole, letter)),
            (Test::Leaves { remainder: left, modulus: 2 }, _) => {
                equals(&remainder(&whole, 2), left ^ i64::from(self.is_denied))
            }
            (Test::Leaves { remainder: 0, modulus }, Some((left, right, _))) => {
                as_meant(apply(Op::Congruent, [left, right, constant(modulus)]))
            }
            (Test::Leaves { remainder: left, modulus }, _) => {
                compare(&remainder(&whole, modulus), is, constant(left))
            }
            (Test::Equals(value), None) => compare(&whole, is, constant(value)),
            (Test::AtLeast(least), None) if self.is_denied => {
                compare(&whole, Op::AtMost, constant(least - 1))
            }
            (Test::AtLeast(least), None) => compare(&whole, Op::AtLeast, constant(least)),
            (Test::Equals(value), Some((left, right, sign))) => {
                compare(&left, is, sloped(1, &right, sign * value))
            }
            (Test::AtLeast(constant), Some((left, right, sign))) => {
                let bound = sign * (constant - i64::from(self.is_denied));
                let (relation, bound) = match ((sign > 0) != self.is_denied, bound) {
                    (true, 1) => (Op::Greater, 0),
                    (true, _) => (Op::AtLeast, bound),
                    (false, -1) => (Op::Less, 0),
                    (false, _) => (Op::AtMost, bound),
                };
                compare(&left, relation, sloped(1, &right, bound))
            }
        }
    }

    /// A sum with factors of both signs as `sign * (left - right)`, with the simpler side on the left.
    fn sides(&self, variables: &[Variable]) -> Option<(Term, Term, i64)> {
        let Quantity::Sum(factors) = self.quantity else { return None };
        let side = |sign: i64| Quantity::Sum(factors.iter().map(|factor| (sign * factor).max(0)).gather());
        let [added, taken] = [1, -1].map(|sign| side(sign).cost(variables.len()));
        let sign = if taken < added { -1 } else { 1 };
        (added.min(taken) > 0).then(|| (side(sign).term(variables), side(-sign).term(variables), sign))
    }
}
