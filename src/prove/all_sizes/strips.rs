//! Finds the period of a long board: by sweeping until the frontier comes again, or for a ring by polynomials.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::Found;
use crate::base::budget::{Budget, Limit};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::primes::{factor, is_prime};
use crate::certificate::Pattern;
use crate::model::{Outcome, Polynomial, Strip, Translator};
use crate::prove::attempt;
use crate::puzzle::{Query, Shape, TermKind};

/// The shortest board that shows all there is to see, with the parameters that make it.
fn sample(at: &Translator<'_, '_>, query: Query) -> Outcome<Option<(Strip, BTreeMap<String, Int>)>> {
    let rules = at.family.rules;
    let Some(Shape::Box { sizes, .. }) = rules.board().map(|board| &board.shape) else {
        return Ok(None);
    };
    let is_in_size = |parameter: &usize| {
        sizes.iter().any(|size| {
            size.last.contains(&|kind| matches!(kind, TermKind::Parameter(used) if used == parameter))
        })
    };
    let named =
        (0..rules.parameters.len()).filter(is_in_size).filter(|parameter| at.varies(*parameter)).gather_vec();
    for (freed, value) in
        [named, at.open_parameters(query, true)].iter().dedup().cartesian_product([32, 128, 1024])
    {
        let values = freed.iter().map(|parameter| (*parameter, Int::from(value))).gather();
        if let Some(strip) = attempt(at.strip(query, &values).map(Some))? {
            let by_name = values
                .into_iter()
                .map(|(parameter, value)| (rules.parameters[parameter].name.key.clone(), value));
            return Ok(Some((strip, by_name.gather())));
        }
    }
    Ok(None)
}

pub fn strip(at: &Translator<'_, '_>, query: Query) -> Outcome<Option<Found>> {
    let (budget, Some((strip, sample))) = (at.logic.0, sample(at, query)?) else { return Ok(None) };
    let (mut sweep, mut seen, mut bytes) = (strip.sweep(budget)?, HashMap::new(), 0);
    loop {
        let columns = seen.len();
        if let Some(from) = seen.insert(sweep.frontier.clone(), columns) {
            return Ok(Some(Pattern::Strip { sample, from, period: columns - from }.into()));
        }
        // The checker goes on from each length to the far end, which takes this much longer.
        budget.spend(4 * strip.last.len() * sweep.size())?;
        bytes += 16 * sweep.size();
        budget.hold(columns, bytes)?;
        sweep = sweep.next(budget)?;
    }
}

pub fn starts(at: &Translator<'_, '_>, query: Query) -> Outcome<Option<Found>> {
    Ok(sample(at, query)?.map(|(_, sample)| Pattern::Starts { sample }.into()))
}

pub fn ring(at: &Translator<'_, '_>, query: Query) -> Outcome<Option<Found>> {
    let (budget, Some((strip, sample))) = (at.logic.0, sample(at, query)?) else { return Ok(None) };
    let prime = strip.modulus.unwrap_or_default();
    if !is_prime(&prime.into(), budget)? {
        return Ok(None);
    }
    let Some((_, common)) = strip.polynomials(prime) else { return Ok(None) };
    let period = order(&common, &prime.into(), budget)?;
    let ring_periods = common.gains(&period, budget)?.into_iter().map(|(length, _)| length).gather();
    Ok(Some(Found { pattern: Pattern::Ring { sample, period }, ring_periods }))
}

/// The least n for which it divides x^n − 1. An irreducible factor of degree d divides x^(p^d − 1) − 1, and
/// raising to the power p makes room for repeated factors.
fn order(common: &Polynomial, prime: &Int, budget: &Budget<'_>) -> Result<Int, Limit> {
    let shared = |n: &Int| common.on_ring(n, budget).map(|factor| factor.degree());
    let mut period = Int::ONE;
    for degree in 1..=common.degree() as u32 {
        let longer = period.lcm(&(prime.pow(degree) - Int::ONE));
        if shared(&longer)? > shared(&period)? {
            period = longer;
        }
    }
    while shared(&period)? < common.degree() {
        period *= prime;
    }
    for divisor in factor(&period, budget)?.into_keys().map(Int::from) {
        while period.is_multiple_of(&divisor) && shared(&period.div_floor(&divisor))? == common.degree() {
            period = period.div_floor(&divisor);
        }
    }
    Ok(period)
}
