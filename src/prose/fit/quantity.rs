//! The numbers that a condition may speak of.

use super::{Variable, sloped};
use crate::automata::{Linear, Logic, Made, Number};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::expression::{apply, constant, remainder, weighted};
use crate::puzzle::{Op, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// A factor for each variable.
    Sum(Vec<i64>),
    Distance(usize, usize),
    Least,
    Greatest,
    /// Of all the variables, each shifted and then reduced.
    Xor(i64, Reduction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Whole,
    Half,
    Remainder(i64),
}

impl Quantity {
    pub fn at(&self, point: &[i64]) -> i64 {
        let values = point.iter().copied();
        match self {
            Quantity::Sum(factors) => values.zip(factors).map(|(value, factor)| value * factor).sum(),
            Quantity::Distance(a, b) => (point[*a] - point[*b]).abs(),
            Quantity::Least => values.min().unwrap_or(0),
            Quantity::Greatest => values.max().unwrap_or(0),
            Quantity::Xor(shift, reduction) => values.fold(0, |xor, value| match reduction {
                Reduction::Whole => xor ^ (value + shift),
                Reduction::Half => xor ^ (value + shift).div_euclid(2),
                Reduction::Remainder(modulus) => xor ^ (value + shift).rem_euclid(*modulus),
            }),
        }
    }

    pub fn is_variable(&self) -> bool {
        matches!(self, Quantity::Sum(factors) if factors.iter().map(|factor| factor.abs()).sum::<i64>() == 1)
    }

    /// Roughly how many symbols a reader must take in.
    pub fn cost(&self, variables: usize) -> usize {
        match self {
            Quantity::Sum(factors) => {
                factors.iter().map(|factor| 2 * factor.abs().min(2) as usize).sum::<usize>().max(1) - 1
            }
            Quantity::Distance(..) => 4,
            Quantity::Least | Quantity::Greatest => 3,
            // Two numbers are more plainly compared, so there it is a last resort.
            Quantity::Xor(..) if variables == 2 => 48,
            Quantity::Xor(shift, reduction) => {
                variables * (2 + usize::from(*shift != 0) + usize::from(*reduction != Reduction::Whole))
            }
        }
    }

    pub fn number(&self, logic: Logic<'_>, variables: &[Variable]) -> Made<Number> {
        let mut numbers = variables.iter().map(|variable| Number::from(variable.form()));
        let greater = |a: Number, b: Number| logic.select(&logic.at_most(&a, &b)?, &b, &a);
        let lesser = |a: Number, b: Number| logic.select(&logic.at_most(&a, &b)?, &a, &b);
        match self {
            Quantity::Sum(factors) => {
                let terms = factors.iter().zip(variables);
                Ok(terms
                    .fold(Linear::default(), |sum, (by, variable)| sum.plus(&(*by).into(), &variable.form()))
                    .into())
            }
            Quantity::Distance(a, b) => {
                let gap = variables[*a].form().minus(&variables[*b].form());
                logic.select(
                    &logic.not_negative(&gap)?,
                    &gap.clone().into(),
                    &gap.times(&Int::MINUS_ONE).into(),
                )
            }
            Quantity::Least => {
                numbers.next().map_or(Ok(Number::default()), |first| numbers.try_fold(first, lesser))
            }
            Quantity::Greatest => {
                numbers.next().map_or(Ok(Number::default()), |first| numbers.try_fold(first, greater))
            }
            Quantity::Xor(shift, reduction) => numbers.try_fold(Int::ZERO.into(), |xor, number| {
                let shifted = number.shifted(&(*shift).into());
                let term = match reduction {
                    Reduction::Whole => shifted,
                    Reduction::Half => logic.quotient(&shifted, &Int::TWO)?,
                    Reduction::Remainder(modulus) => logic.remainder(&shifted, &(*modulus).into())?,
                };
                logic.xor(&xor, &term)
            }),
        }
    }

    pub fn term(&self, variables: &[Variable]) -> Term {
        let each: Vec<Term> = variables.iter().map(|variable| variable.term.clone()).gather();
        let sum = |terms: Vec<(i64, &Term)>| {
            weighted(terms.into_iter().map(|(factor, term)| (factor.into(), Some(term.clone()))).gather())
        };
        match self {
            Quantity::Sum(factors) => sum(factors.iter().copied().zip(&each).gather()),
            Quantity::Distance(a, b) => apply(Op::Abs, [sum(vec![(1, &each[*a]), (-1, &each[*b])])]),
            Quantity::Least => apply(Op::Min, each),
            Quantity::Greatest => apply(Op::Max, each),
            Quantity::Xor(shift, reduction) => {
                let reduced = each.iter().map(|term| sloped(1, term, *shift)).map(|term| match reduction {
                    Reduction::Whole => term,
                    Reduction::Half => apply(Op::Div, [term, constant(2)]),
                    Reduction::Remainder(modulus) => remainder(&term, *modulus),
                });
                apply(Op::Xor, reduced.gather::<Vec<_>>())
            }
        }
    }
}
