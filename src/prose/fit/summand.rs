//! The terms that a function of one variable may be a sum of.

use itertools::Itertools;

use super::{Variable, sloped};
use crate::automata::{Logic, Made, Number, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::prose::expression::{
    apply, compare, constant, equals, free_letter, over, over_values, remainder, value_of, weighted,
};
use crate::puzzle::{Op, Rules, Source, Term};

#[derive(Clone, Debug)]
pub enum Summand {
    One,
    /// `(factor * n + shift) div divisor`.
    Quotient {
        factor: i64,
        shift: i64,
        divisor: i64,
    },
    /// `(n + shift) mod modulus`.
    Remainder {
        shift: i64,
        modulus: i64,
    },
    /// It begins at the least value of the domain.
    Table(Periodic<Int>),
    /// How many of these divide n.
    Divisors(Vec<i64>),
    /// 1 at these values, and 0 elsewhere.
    Points(Vec<i64>),
    /// The greatest power of two up to `scale * n + shift`, which is positive, `div divisor`. Its exponent is
    /// at most `n + slack`.
    Power {
        scale: i64,
        shift: i64,
        divisor: i64,
        slack: i64,
    },
}

/// Each summand with its factor.
pub type Sum = Vec<(i64, Summand)>;

impl Summand {
    pub const VARIABLE: Summand = Summand::Quotient { factor: 1, shift: 0, divisor: 1 };

    /// The summand times a scale, and that scale: there is no dividing in unary.
    fn scaled(&self, logic: Logic<'_>, variable: &Variable) -> Made<(Number, i64)> {
        let line = |factor: i64, shift: i64| variable.form().times(&factor.into()).shifted(&shift.into());
        let number = match self {
            Summand::One => Int::ONE.into(),
            Summand::Quotient { factor, shift, divisor } => {
                let whole = line(*factor, *shift).into();
                return Ok((
                    logic.subtract(&whole, &logic.remainder(&whole, &(*divisor).into())?)?,
                    *divisor,
                ));
            }
            Summand::Remainder { shift, modulus } => {
                logic.remainder(&line(1, *shift).into(), &(*modulus).into())?
            }
            Summand::Table(table) => {
                let from = (table.repeats_from() - &variable.offset).to_usize().unwrap_or(0);
                let case = |entry: &Int| {
                    let has_it =
                        |held: usize| table.get(&(&variable.offset + Int::from(held))) == Some(entry);
                    Ok((
                        logic.repeating(variable.track, from, table.cycle.len(), has_it)?,
                        entry.clone().into(),
                    ))
                };
                Number::by_cases(
                    table.prefix.iter().chain(&table.cycle).unique().map(case).gather::<Made<Vec<_>>>()?,
                )
            }
            Summand::Divisors(divisors) => divisors.iter().try_fold(Int::ZERO.into(), |count, divisor| {
                logic.add(&count, &Number::indicator(&logic.is_multiple(&line(1, 0), &(*divisor).into())?))
            })?,
            Summand::Points(values) => {
                let each = values.iter().map(|value| logic.is_zero(&line(1, -value)));
                Number::indicator(&logic.any(each.gather::<Made<Vec<_>>>()?)?)
            }
            Summand::Power { scale, shift, divisor, .. } => {
                let (power, bound) = (Track::binary(), line(*scale, *shift));
                let parts = [
                    logic.is_power_of_two(power)?,
                    logic.not_negative(&bound.minus(&power.into()))?,
                    logic.not_negative(&bound.plus(&(-2).into(), &power.into()))?.not(),
                ];
                logic.quotient(&Number::defined_by(&logic.all(parts)?, power), &(*divisor).into())?
            }
        };
        Ok((number, 1))
    }

    /// `None` stands for 1.
    fn term(&self, rules: &Rules, variable: &Term) -> Option<Term> {
        let letter = free_letter(rules);
        let count = |test: Term, values: &[i64]| {
            over_values(Op::Count, test, &letter, &values.iter().copied().map(Int::from).gather_vec())
        };
        let divided = |whole: Term, divisor: i64| {
            if divisor == 1 { whole } else { apply(Op::Div, [whole, constant(divisor)]) }
        };
        Some(match self {
            Summand::One => return None,
            Summand::Quotient { factor, shift, divisor } => {
                divided(sloped(*factor, variable, *shift), *divisor)
            }
            Summand::Remainder { shift, modulus } => remainder(&sloped(1, variable, *shift), *modulus),
            Summand::Table(table) => value_of(rules, variable, table),
            Summand::Divisors(divisors) => {
                count(equals(&apply(Op::Mod, [variable.clone(), letter.clone()]), 0), divisors)
            }
            Summand::Points(values) => count(compare(variable, Op::Equal, letter.clone()), values),
            Summand::Power { scale, shift, divisor, slack } => {
                let (relation, shift) = if *shift == -1 { (Op::Less, 0) } else { (Op::AtMost, *shift) };
                let power = apply(Op::Power, [constant(2), letter.clone()]);
                let (exponents, fits) = (
                    Source::Range(constant(0), sloped(1, variable, *slack)),
                    compare(&power, relation, sloped(*scale, variable, shift)),
                );
                divided(over(Op::Max, power, &[&letter], exponents, Some(fits)), *divisor)
            }
        })
    }
}

/// Where the sum has this value.
pub fn agreement(logic: Logic<'_>, variable: &Variable, sum: &Sum, value: &Number) -> Made {
    let (mut rest, mut unit) = (value.clone(), 1);
    for (factor, summand) in sum.iter().filter(|(factor, _)| *factor != 0) {
        let (number, scale) = summand.scaled(logic, variable)?;
        rest = logic.subtract(&rest.times(&scale.into()), &number.times(&(factor * unit).into()))?;
        unit *= scale;
    }
    logic.test(&rest, |form| logic.is_zero(form))
}

pub fn written(rules: &Rules, variable: &Term, sum: &Sum) -> Term {
    weighted(sum.iter().map(|(factor, summand)| ((*factor).into(), summand.term(rules, variable))).gather())
}
