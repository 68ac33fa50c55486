//! Euclid's algorithm on long integers, a word's worth of steps at a time (Lehmer).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;

/// The leading bits that steps are guessed from. Adding a cofactor to them still fits a word.
const LEADING_BITS: u64 = 62;

/// The same as [`Int::bezout`], but quick on long numbers, and it can be stopped.
pub fn bezout(a: &Int, b: &Int, budget: &Budget<'_>) -> Result<(Int, Int, Int), Limit> {
    if a.words().min(b.words()) == 1 {
        budget.spend(64 * a.words() * b.words())?;
        return Ok(a.bezout(b));
    }
    // Two remainders, and the multiples of `a` in them.
    let (mut rests, mut factors) = ([a.to_big(), b.to_big()], [BigInt::from(1), BigInt::ZERO]);
    while !rests[1].is_zero() {
        budget.spend(600 + 8 * (a.words() + b.words()))?;
        if let Some(steps) = certain_steps(&rests) {
            let apply = |[x, y]: &[BigInt; 2]| steps.map(|[s, t]| x * s + y * t);
            (rests, factors) = (apply(&rests), apply(&factors));
        } else {
            let (times, rest) = rests[0].div_mod_floor(&rests[1]);
            rests[0] = rest;
            factors[0] -= times * &factors[1];
            rests.swap(0, 1);
            factors.swap(0, 1);
        }
    }
    let ([gcd, _], [x, _]) = (rests.map(Int::from), factors.map(Int::from));
    let (gcd, x) = if gcd.is_negative() { (-gcd, -x) } else { (gcd, x) };
    let y = (&gcd - &x * a).div_floor(b);
    Ok((gcd, x, y))
}

/// The matrix of the next steps whose quotients the leading bits settle, if there are any.
fn certain_steps([x, y]: &[BigInt; 2]) -> Option<[[i64; 2]; 2]> {
    if x.sign() != y.sign() {
        return None;
    }
    let dropped = x.bits().max(y.bits()).saturating_sub(LEADING_BITS);
    let leading = |number: &BigInt| (number.abs() >> dropped).to_i64();
    let (mut x, mut y) = (leading(x)?, leading(y)?);
    let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
    while y + c > 0 && y + d > 0 && (x + a) / (y + c) == (x + b) / (y + d) {
        let times = (x + a) / (y + c);
        (a, b, c, d) = (c, d, a - times * c, b - times * d);
        (x, y) = (y, x - times * y);
    }
    (b != 0).then_some([[a, b], [c, d]])
}
