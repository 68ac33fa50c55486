//! Guesses a function of one variable from its first values, and reads on until the guess is proved.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::summand::{Sum, Summand, agreement, written};
use super::{Variable, among_numbers, small};
use crate::automata::{Automaton, Digits, Logic, Made, Number};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::puzzle::{Rules, Term};

const FIRST_SPAN: i64 = 96;
const LONGEST_SPAN: i64 = 768;
const MOST_GUESSES: usize = 12;
const MOST_EXCEPTIONS: usize = 4;
const MOST_DIVISORS: usize = 8;
const LONGEST_TEXT: usize = 600;

/// Values of the variable, rising, each with the function's value.
type Values = [(i64, i64)];

pub fn find(
    logic: Logic<'_>,
    rules: &Rules,
    variable: &Variable,
    domain: &Automaton,
    value: &Number,
) -> Made<Option<Term>> {
    let domain = among_numbers(logic, std::slice::from_ref(variable), domain)?;
    let Some(least) = logic.witness(&domain)?.and_then(|witness| variable.value_in(&witness)) else {
        return Ok(None);
    };
    let (mut known, mut span, mut far) = (BTreeMap::new(), FIRST_SPAN, Vec::new());
    for _ in 0..MOST_GUESSES {
        for at in (least..least + span).chain(far.iter().copied()) {
            let tracks = [variable.holding(at)].into();
            if !known.contains_key(&at) && logic.accepts(&domain, &tracks)? {
                let Some(found) = logic.value_at(value, &tracks)?.as_ref().and_then(small) else {
                    return Ok(None);
                };
                known.insert(at, found);
            }
        }
        let values = known.iter().map(|(at, found)| (*at, *found)).gather_vec();
        let near = &values[..values.partition_point(|(at, _)| *at < least + span)];
        logic.0.spend(values.len() * (8192 + 16 * span as usize))?;
        let mut guesses =
            (1..=span / 3).find_map(|period| repeating(near, &values, period)).unwrap_or_default();

        guesses.extend(by_divisors(&values));
        if variable.track.digits == Digits::Binary {
            let shapes = iproduct!(1..=3, [0, -1, 1, -2, 2, -3, 3], 1..=2);
            guesses.extend(
                shapes.filter_map(|(scale, shift, divisor)| by_power(&values, scale, shift, divisor)),
            );
        }
        let texts = guesses.into_iter().map(|sum| (written(rules, &variable.term, &sum), sum));
        match texts
            .filter(|(text, _)| text.to_string().len() <= LONGEST_TEXT)
            .min_by_key(|(text, _)| text.to_string().len())
        {
            Some((text, sum)) => {
                let mistakes = logic.and(&domain, &agreement(logic, variable, &sum, value)?.not())?;
                let Some(mistake) = logic.witness(&mistakes)? else { return Ok(Some(text)) };
                far.extend(variable.value_in(&mistake));
            }
            None if span == LONGEST_SPAN => break,
            None => {}
        }
        span = LONGEST_SPAN.min(2 * span);
    }
    Ok(None)
}

/// Adds a constant to the sum, and corrections at a few of the first values. `rest` is what it leaves over.
fn completed(mut sum: Sum, rest: &Values) -> Option<Sum> {
    let constant = rest.last()?.1;
    let exceptions = rest.iter().filter(|(_, found)| *found != constant).gather_vec();
    let is_early = |(at, _): &&(i64, i64)| *at <= rest[rest.len() / 2].0;
    if exceptions.len() > MOST_EXCEPTIONS || !exceptions.iter().all(is_early) {
        return None;
    }
    sum.push((constant, Summand::One));
    let groups = exceptions.into_iter().map(|(at, found)| (found - constant, *at)).into_group_map();
    sum.extend(groups.into_iter().ordered().map(|(factor, places)| (factor, Summand::Points(places))));
    Some(sum)
}

fn less(values: &Values, part: impl Fn(i64) -> i64) -> Vec<(i64, i64)> {
    values.iter().map(|(at, value)| (*at, value.saturating_sub(part(*at)))).gather()
}

/// The ways to write the values, if the `near` ones soon grow by the same amount in each period.
fn repeating(near: &Values, values: &Values, period: i64) -> Option<Vec<Sum>> {
    let value_at =
        |at: i64| values.binary_search_by_key(&at, |entry| entry.0).ok().map(|place| values[place].1);
    let growths =
        near[near.len() / 3..].iter().filter_map(|(at, value)| Some(value_at(at + period)? - value));
    let growth = { growths }.all_equal_value().ok().filter(|growth| growth.abs() < 1 << 16)?;
    let (factor, divisor) = (growth / growth.gcd(&period), period / growth.gcd(&period));
    let mut sums = Vec::new();
    for shift in 0..divisor {
        let rest = less(values, |at| factor.signum() * (factor.abs() * at + shift).div_euclid(divisor));
        let line = match divisor {
            1 => (factor, Summand::VARIABLE),
            _ => (factor.signum(), Summand::Quotient { factor: factor.abs(), shift, divisor }),
        };
        sums.extend(completed(vec![line.clone()], &rest));
        if shift == 0 {
            sums.extend((0..period).filter_map(|shift| by_remainder(line.clone(), &rest, shift, period)));
            sums.extend(by_divisors(&rest).map(|sum| [vec![line.clone()], sum].concat()));
            let fits = |table: &Periodic<Int>| {
                rest.iter().all(|(at, value)| table.get(&(*at).into()) == Some(&(*value).into()))
            };
            let table = table(&rest[..near.len()], period).filter(fits);
            sums.extend(table.map(|table| vec![line, (1, Summand::Table(table))]));
        }
    }
    Some(sums)
}

fn by_remainder(line: (i64, Summand), rest: &Values, shift: i64, modulus: i64) -> Option<Sum> {
    let part = |at: i64| (at + shift).rem_euclid(modulus);
    let factor = slope(rest, part)?;
    completed(
        vec![line, (factor, Summand::Remainder { shift, modulus })],
        &less(rest, |at| factor * part(at)),
    )
}

/// How the values change with the part, judged at its last change.
fn slope(values: &Values, part: impl Fn(i64) -> i64) -> Option<i64> {
    let (later, earlier) = values.iter().rev().tuple_windows().find(|(a, b)| part(a.0) != part(b.0))?;
    Some(later.1.checked_sub(earlier.1)? / (part(later.0) - part(earlier.0)))
        .filter(|factor| factor.abs() < 1 << 16)
}

/// Gaps in the domain are filled from the same place in the last cycle, or else with 0.
fn table(values: &Values, period: i64) -> Option<Periodic<Int>> {
    let (first, last) = (values.first()?.0, values.last()?.0);
    let known: BTreeMap<i64, i64> = values.iter().copied().gather();
    let late: BTreeMap<i64, i64> = values.iter().map(|(at, value)| (at.rem_euclid(period), *value)).gather();
    let entry = |at: i64| {
        known.get(&at).or(late.get(&at.rem_euclid(period))).map_or(Int::ZERO, |value| (*value).into())
    };
    Some(Periodic::new(first.into(), (first..=last + period).map(entry).gather(), period as usize))
}

/// A constant, and a weight for each of a few numbers that divide the variable.
fn by_divisors(values: &Values) -> Option<Sum> {
    // The value least likely to have one of the divisors.
    let roughness = |at: i64| (2..64).find(|divisor| at % divisor == 0).unwrap_or(64);
    let constant = values.iter().rev().max_by_key(|(at, _)| roughness(*at))?.1;
    let (mut rest, mut weights) = (less(values, |_| constant), BTreeMap::<i64, Vec<i64>>::new());
    for _ in 0..MOST_DIVISORS {
        let Some((first, weight)) = rest.iter().copied().find(|(at, value)| *at > 1 && *value != 0) else {
            break;
        };
        let without = |divisor: &i64| less(&rest, |at| weight * i64::from(at % divisor == 0));
        let divisors = (2..first.min(64)).filter(|divisor| first % divisor == 0).chain([first]);
        let is_unmet =
            |divisor: &i64| !rest.iter().any(|(at, _)| (1..first).contains(at) && at % divisor == 0);
        let left = |divisor: &i64| without(divisor).iter().filter(|(_, value)| *value != 0).count();
        let divisor = divisors.filter(is_unmet).min_by_key(left)?;
        rest = without(&divisor);
        weights.entry(weight).or_default().push(divisor);
    }
    let sum = weights.into_iter().map(|(weight, divisors)| (weight, Summand::Divisors(divisors))).gather();
    completed(sum, &less(&rest, |_| -constant))
}

/// A line, and a multiple of the greatest power of two up to `scale * n + shift`.
fn by_power(values: &Values, scale: i64, shift: i64, divisor: i64) -> Option<Sum> {
    // There must be such a power for every value, since the greatest of no numbers is an error.
    let least = Some(values.first()?.0).filter(|least| scale * least + shift >= 1)?;
    let exponent = |at: i64| i64::from((scale * at + shift).ilog2());
    let power = |at: i64| (1 << exponent(at)) / divisor;
    let (later, earlier) = values.iter().rev().tuple_windows().find(|(a, b)| power(a.0) == power(b.0))?;
    let rate = slope(&[*earlier, *later], |at| at)?;
    let rest = less(values, |at| rate * at);
    let factor = slope(&rest, power).filter(|factor| *factor != 0)?;
    let slack = (least..least + 16).map(|at| exponent(at) - at).fold(0, i64::max);
    let sum = vec![(rate, Summand::VARIABLE), (factor, Summand::Power { scale, shift, divisor, slack })];
    completed(sum, &less(&rest, |at| factor * power(at)))
}
