//! Primality and factoring, only where the result is certain.

use std::collections::BTreeMap;

use num_prime::nt_funcs::{factorize64, is_prime64};
use num_traits::ToPrimitive;

use super::budget::{Budget, Limit};
use super::int::Int;

/// Numbers past 64 bits are divided by everything below this.
const TRIAL_DIVISORS: u64 = 1 << 20;

/// Steps charged for factoring one machine word.
const WORD_FACTORING_STEPS: usize = 200;

/// Whether it is a prime; false below 2.
pub fn is_prime(number: &Int, budget: &Budget<'_>) -> Result<bool, Limit> {
    if !number.is_positive() {
        return Ok(false);
    }
    if let Some(word) = number.to_big().to_u64() {
        return Ok(is_prime64(word));
    }
    match small_divisor(number, 2, budget)? {
        Some(_) => Ok(false),
        None => Err(too_hard("test for primality", number)),
    }
}

/// The primes of a positive number, with their exponents.
pub fn factor(number: &Int, budget: &Budget<'_>) -> Result<BTreeMap<u64, usize>, Limit> {
    let mut primes = BTreeMap::new();
    let (mut rest, mut divisor) = (number.clone(), 2);
    loop {
        if let Some(word) = rest.to_big().to_u64() {
            budget.spend(WORD_FACTORING_STEPS)?;
            if word > 1 {
                for (prime, exponent) in factorize64(word) {
                    *primes.entry(prime).or_default() += exponent;
                }
            }
            return Ok(primes);
        }
        divisor = small_divisor(&rest, divisor, budget)?.ok_or_else(|| too_hard("factor", number))?;
        rest = rest.div_floor(&divisor.into());
        *primes.entry(divisor).or_default() += 1;
    }
}

fn small_divisor(number: &Int, from: u64, budget: &Budget<'_>) -> Result<Option<u64>, Limit> {
    for divisor in (from..TRIAL_DIVISORS).filter(|divisor| *divisor == 2 || divisor % 2 == 1) {
        budget.spend(number.words())?;
        if number.is_multiple_of(&divisor.into()) {
            return Ok(Some(divisor));
        }
    }
    Ok(None)
}

fn too_hard(task: &str, number: &Int) -> Limit {
    Limit::Size(format!(
        "a number of {} bits is too hard to {task}: without its factors below 2^20 it must be less than 2^64",
        number.bits()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_smooth_numbers_factor_and_hard_ones_are_refused() {
        let budget = Budget::of_steps(u64::MAX);
        let smooth = Int::from(6).pow(100) * Int::from(1_000_000_007);
        assert_eq!(factor(&smooth, &budget), Ok([(2, 100), (3, 100), (1_000_000_007, 1)].into()));
        assert_eq!(factor(&Int::ONE, &budget), Ok(BTreeMap::new()));
        let mersenne = Int::TWO.pow(127) - Int::ONE;
        assert!(matches!(factor(&mersenne, &budget), Err(Limit::Size(_))));
        assert!(matches!(is_prime(&mersenne, &budget), Err(Limit::Size(_))));
        assert_eq!(is_prime(&smooth, &budget), Ok(false));
    }
}
