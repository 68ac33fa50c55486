//! The rules `strip`, `starts` and `ring`, for long boards whose moves are the same all along.

use std::collections::BTreeMap;

use super::{Settled, Shown};
use crate::automata::Number;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::primes::is_prime;
use crate::certificate::Periodic;
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::{Strip, Translator};
use crate::puzzle::Query;

/// How each length ends is kept, in several tables.
const BYTES_FOR_A_LENGTH: usize = 128;

fn read(at: &Translator<'_, '_>, query: Query, sample: &BTreeMap<String, Int>) -> Checked<Strip> {
    let parameter = |(name, value): (&String, &Int)| {
        at.family
            .rules
            .parameter_named(name)
            .map(|parameter| (parameter, value.clone()))
            .ok_or_else(|| Rejection::UnknownParameter(name.clone()))
    };
    Ok(at.strip(query, &sample.iter().map(parameter).try_gather()?)?)
}

/// Modulo a prime, the cells that can be set at will are as many as the rank.
fn prime_of(at: &Translator<'_, '_>, strip: &Strip, query: Query) -> Checked<i64> {
    let modulus = strip.modulus.unwrap_or_default();
    require(is_prime(&modulus.into(), at.logic.0)?, Rejection::WrongRule(query.words())).map(|()| modulus)
}

/// `found` is 1 or 0 for a goal, and otherwise how many cells cannot be set at will.
fn settle(
    at: &Translator<'_, '_>,
    query: Query,
    strip: &Strip,
    found: Number,
    shown: Shown,
) -> Checked<Settled> {
    let value = match query {
        Query::Rank => at
            .logic
            .subtract(&strip.length.times(&strip.width.into()).shifted(&-Int::from(strip.holes)), &found)?,
        Query::AlwaysSolvable => Number::indicator(&at.logic.equal(&found, &Int::ZERO.into())?),
        _ => found,
    };
    Ok(Settled { value, known: at.logic.at_most(&Int::from(strip.shortest()).into(), &strip.length)?, shown })
}

/// The sweep's frontier after `from` middle columns comes again `period` later, and so does all that follows.
pub fn strip(
    at: &Translator<'_, '_>,
    query: Query,
    sample: &BTreeMap<String, Int>,
    from: usize,
    period: usize,
) -> Checked<Settled> {
    let (budget, strip) = (at.logic.0, read(at, query, sample)?);
    if query == Query::Rank {
        prime_of(at, &strip, query)?;
    }
    require(period > 0, Rejection::OutOfRange)?;
    budget.hold(0, from.saturating_add(period).saturating_mul(BYTES_FOR_A_LENGTH))?;
    let (mut sweep, mut endings) = (strip.sweep(budget)?, Vec::new());
    let mut marks = Vec::new();
    for columns in [from, period] {
        for _ in 0..columns {
            endings.push(sweep.clone().ended(budget)?);
            sweep = sweep.next(budget)?;
        }
        marks.push(sweep.clone());
    }
    let gain = marks[1].unfree - marks[0].unfree;
    let is_about_goal = matches!(query, Query::Reachable | Query::Tileable);
    require(
        marks[0].frontier == marks[1].frontier && (is_about_goal || gain.is_multiple_of(period)),
        Rejection::NoRepeat,
    )?;
    let (slope, shortest) =
        (Int::from(if is_about_goal { 0 } else { gain / period }), Int::from(strip.shortest()));
    let entry = |(more, (is_reached, unfree)): (usize, (bool, usize))| match is_about_goal {
        true => Int::from(u32::from(is_reached)),
        false => Int::from(unfree) - &slope * (&shortest + Int::from(more)),
    };
    let table = Periodic::new(shortest.clone(), endings.into_iter().enumerate().map(entry).gather(), period);
    let entries = [&table.prefix[..], &table.cycle].concat();
    let repeating = at.logic.look_up(&entries, table.cycle.len(), &strip.length.shifted(&-shortest))?;
    let found = at.logic.add(&repeating, &strip.length.times(&slope))?;
    settle(at, query, &strip, found, Shown::Strip(strip.clone().into(), table, slope))
}

/// What a sweep makes of each cell depends only on its frontier and on the cell, so it is an automaton.
pub fn starts(at: &Translator<'_, '_>, sample: &BTreeMap<String, Int>) -> Checked<Settled> {
    Ok(Settled::everywhere(at.is_solvable(&read(at, Query::Reachable, sample)?)?, Shown::Starts))
}

/// The moves span the multiples of their greatest common divisor f, so a ring of n has as many invariants as
/// gcd(f, x^n − 1) has degree. If f divides x^period − 1, that depends only on gcd(n, period).
pub fn ring(
    at: &Translator<'_, '_>,
    query: Query,
    sample: &BTreeMap<String, Int>,
    period: &Int,
) -> Checked<Settled> {
    let (budget, strip) = (at.logic.0, read(at, query, sample)?);
    let (moves, common) =
        strip.polynomials(prime_of(at, &strip, query)?).ok_or(Rejection::WrongRule(query.words()))?;
    require(period.is_positive() && common.on_ring(period, budget)? == common, Rejection::NoRepeat)?;
    let (gains, mut found) = (common.gains(period, budget)?, Number::from(Int::ZERO));
    for (place, (divisor, gain)) in gains.iter().enumerate() {
        // Whether there is an invariant at all is told by the divisors that no other goes into.
        if query == Query::Rank || !gains[..place].iter().any(|(smaller, _)| divisor.is_multiple_of(smaller))
        {
            found = at
                .logic
                .add(&found, &Number::indicator(&at.is_multiple(&strip.length, divisor)?).times(gain))?;
        }
    }
    settle(at, query, &strip, found, Shown::Ring(strip.clone().into(), moves, common, gains))
}
