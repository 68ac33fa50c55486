//! A number that is only multiplied, against search over how often each move is made.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::trial::{self, Expected, Sample, Trial};

const PRIMES: [i64; 3] = [2, 3, 5];
const HIGHEST_POWER_TRIED: i64 = 12;

/// A positive number, as the exponent of each of the primes.
type Exponents = [i64; 3];

fn number(exponents: &Exponents) -> i64 {
    PRIMES.iter().zip(exponents).map(|(prime, exponent)| prime.pow(*exponent as u32)).product()
}

/// Making a move `k` more times changes nothing about being a `k`-th power.
fn can_become_power(start: &Exponents, multipliers: &[Exponents], k: i64) -> bool {
    match multipliers.split_first() {
        None => start.iter().all(|exponent| exponent % k == 0),
        Some((multiplier, others)) => (0..k).any(|times| {
            can_become_power(
                &std::array::from_fn(|prime| start[prime] + times * multiplier[prime]),
                others,
                k,
            )
        }),
    }
}

fn sample(start: &Exponents, multipliers: &[Exponents], k: i64) -> Sample {
    let moves = multipliers.iter().map(|multiplier| format!("move: x *= {}", number(multiplier))).join("\n");
    let members = (2..=HIGHEST_POWER_TRIED).filter(|k| can_become_power(start, multipliers, *k)).collect();
    let first = number(start);
    Sample::new(format!(
        "let k = {k}\ntrack x as integers\n{moves}\nstart x = {first}\ngoal when power(x, k)"
    ))
    .with("ask reachable", Expected::truth(can_become_power(start, multipliers, k)))
    .with("ask which k in 2..: reachable", Expected::MembersUpTo(HIGHEST_POWER_TRIED, members))
}

#[test]
fn multiplied_numbers_agree_with_search_over_the_counts() {
    let exponents = || prop::array::uniform3(prop_oneof![1 => Just(0), 3 => 0..=4i64]);
    let multiplier = || exponents().prop_filter("multiplying by 1", |exponents| number(exponents) > 1);
    let cases = (exponents(), vec(multiplier(), 1..=3), 1..=HIGHEST_POWER_TRIED, multiplier(), any::<bool>());
    let trials = cases.prop_map(|(start, multipliers, k, other, changes_start)| {
        let changed = match changes_start {
            true => sample(&other, &multipliers, k),
            false => sample(&start, &[&multipliers[1..], &[other]].concat(), k),
        };
        Trial::decided(sample(&start, &multipliers, k), changed)
    });
    trial::run(150, 100, trials);
}
