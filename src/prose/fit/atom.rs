//! The simplest statements about a quantity: their truth, their automata and their text.

use super::powers::Bands;
use super::quantity::Quantity;
use super::{Variable, operand, sum_of};
use crate::automata::{Logic, Made, Number};
use crate::base::int::Int;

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
    pub fn text(&self, variables: &[Variable], letter: &str) -> String {
        let (whole, equals) = (self.quantity.text(variables), if self.is_denied { "!=" } else { "=" });
        let dividend =
            if matches!(self.quantity, Quantity::Sum(_)) { operand(whole.clone()) } else { whole.clone() };
        match (self.test, self.sides(variables)) {
            (Test::Among(bands), _) => {
                format!("{}{}", if self.is_denied { "not " } else { "" }, bands.text(&whole, letter))
            }
            (Test::Leaves { remainder, modulus: 2 }, _) => {
                format!("{dividend} mod 2 = {}", remainder ^ i64::from(self.is_denied))
            }
            (Test::Leaves { remainder: 0, modulus }, Some((left, right, _))) => {
                format!("{left} {equals} {right} (mod {modulus})")
            }
            (Test::Leaves { remainder, modulus }, _) => {
                format!("{dividend} mod {modulus} {equals} {remainder}")
            }
            (Test::Equals(constant), None) => format!("{whole} {equals} {constant}"),
            (Test::AtLeast(constant), None) if self.is_denied => format!("{whole} <= {}", constant - 1),
            (Test::AtLeast(constant), None) => format!("{whole} >= {constant}"),
            (Test::Equals(constant), Some((left, right, sign))) => {
                format!("{left} {equals} {}", sum_of([(1, right.as_str()), (sign * constant, "")]))
            }
            (Test::AtLeast(constant), Some((left, right, sign))) => {
                let bound = sign * (constant - i64::from(self.is_denied));
                let (relation, bound) = match ((sign > 0) != self.is_denied, bound) {
                    (true, 1) => (">", 0),
                    (true, _) => (">=", bound),
                    (false, -1) => ("<", 0),
                    (false, _) => ("<=", bound),
                };
                format!("{left} {relation} {}", sum_of([(1, right.as_str()), (bound, "")]))
            }
        }
    }

    /// A sum with factors of both signs as `sign * (left - right)`, with the simpler side on the left.
    fn sides(&self, variables: &[Variable]) -> Option<(String, String, i64)> {
        let Quantity::Sum(factors) = self.quantity else { return None };
        let side = |sign: i64| Quantity::Sum(factors.iter().map(|factor| (sign * factor).max(0)).collect());
        let [added, taken] = [1, -1].map(|sign| side(sign).cost(variables.len()));
        let sign = if taken < added { -1 } else { 1 };
        (added.min(taken) > 0).then(|| (side(sign).text(variables), side(-sign).text(variables), sign))
    }
}
