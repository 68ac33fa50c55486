//! The terms that a function of one variable may be a sum of.

use itertools::Itertools;

use super::{Variable, operand, sum_of};
use crate::automata::{Logic, Made, Number, Track};
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::prose::expression::{free_letter, value_of};
use crate::puzzle::Rules;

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
                    table.prefix.iter().chain(&table.cycle).unique().map(case).collect::<Made<Vec<_>>>()?,
                )
            }
            Summand::Divisors(divisors) => divisors.iter().try_fold(Int::ZERO.into(), |count, divisor| {
                logic.add(&count, &Number::indicator(&logic.is_multiple(&line(1, 0), &(*divisor).into())?))
            })?,
            Summand::Points(values) => {
                let each = values.iter().map(|value| logic.is_zero(&line(1, -value)));
                Number::indicator(&logic.any(each.collect::<Made<Vec<_>>>()?)?)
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

    /// Without brackets of its own; and whether it needs them beside other arithmetic.
    fn text(&self, rules: &Rules, name: &str) -> (String, bool) {
        let (letter, line) =
            (free_letter(rules), |factor: i64, shift: i64| sum_of([(factor, name), (shift, "")]));
        let count = |test: String, values: &[i64]| {
            (format!("count({test} for {letter} in {{{}}})", values.iter().join(", ")), false)
        };
        let divided = |text: String, divisor: i64| match divisor {
            1 => (text, false),
            _ => (format!("{text} div {divisor}"), true),
        };
        match self {
            Summand::One => (String::new(), false),
            Summand::Quotient { factor, shift, divisor } => divided(operand(line(*factor, *shift)), *divisor),
            Summand::Remainder { shift, modulus } => {
                (format!("{} mod {modulus}", operand(line(1, *shift))), true)
            }
            Summand::Table(table) => {
                let text = value_of(rules, name, table);
                let needs_brackets = text.starts_with('-') || text.starts_with(&format!("{name} mod"));
                (text, needs_brackets)
            }
            Summand::Divisors(divisors) => count(format!("{name} mod {letter} = 0"), divisors),
            Summand::Points(values) => count(format!("{name} = {letter}"), values),
            Summand::Power { scale, shift, divisor, slack } => {
                let (relation, shift) = if *shift == -1 { ("<", 0) } else { ("<=", *shift) };
                let (end, bound) = (line(1, *slack), line(*scale, shift));
                divided(
                    format!("max(2^{letter} for {letter} in 0..{end} if 2^{letter} {relation} {bound})"),
                    *divisor,
                )
            }
        }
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

/// A table must have the factor 1.
pub fn written(rules: &Rules, name: &str, sum: &Sum) -> String {
    let terms = sum.iter().filter(|(factor, _)| *factor != 0).collect_vec();
    let is_alone = matches!(terms[..], [(1, _)]);
    sum_of(terms.into_iter().map(|(factor, summand)| match summand.text(rules, name) {
        (text, true) if !is_alone => (*factor, format!("({text})")),
        (text, _) => (*factor, text),
    }))
}
