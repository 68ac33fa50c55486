//! Exact numbers that stay in a machine word until they overflow it. All are integers, unless a puzzle has fractions.

mod fractions;
mod json;
mod operators;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use Int::{Big, Small};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

pub use self::fractions::{MOST_BITS_IN_A_DENOMINATOR, with_fractions};

/// Decimal text longer than this is refused, because reading it takes quadratic time.
pub const MOST_DIGITS: usize = 400_000;

/// `Big` never holds a value that fits `Small`, so equal numbers have the same form.
/// Copying or dropping an `Arc` takes far less code than a `Box`, in thousands of places.
#[derive(Clone, PartialEq, Eq)]
pub enum Int {
    Small(i64),
    Big(Arc<Large>),
}

/// A number that does not fit a machine word.
#[derive(PartialEq, Eq, Hash)]
pub enum Large {
    Whole(BigInt),
    /// In lowest terms, with a denominator above 1.
    Fraction([Int; 2]),
}

impl Int {
    /// 0
    pub const ZERO: Int = Small(0);
    /// 1
    pub const ONE: Int = Small(1);
    /// 2
    pub const TWO: Int = Small(2);
    /// −1
    pub const MINUS_ONE: Int = Small(-1);

    /// Reads an optional sign and ASCII digits.
    pub fn parse(text: &str) -> Option<Int> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.len() > MOST_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        text.parse().map(Small).ok().or_else(|| text.parse::<BigInt>().ok().map(Int::from))
    }

    /// The same number, as `num-bigint` holds it. A fraction is rounded down.
    pub fn to_big(&self) -> BigInt {
        match self {
            Small(value) => BigInt::from(*value),
            Big(large) => match &**large {
                Large::Whole(value) => value.clone(),
                Large::Fraction([top, bottom]) => top.div_floor(bottom).to_big(),
            },
        }
    }

    /// `None` if it does not fit.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Small(value) => Some(*value),
            Big(_) => None,
        }
    }

    /// Rounded, for guiding a search; never for a proof.
    pub fn to_f64(&self) -> f64 {
        self.to_big().to_f64().unwrap_or(f64::NAN)
    }

    /// The nearest integer; `None` if the value is not finite.
    pub fn nearest(value: f64) -> Option<Int> {
        BigInt::from_f64(value.round()).map(Int::from)
    }

    /// `None` if it is negative or does not fit.
    #[inline]
    pub fn to_usize(&self) -> Option<usize> {
        self.to_i64().and_then(|value| usize::try_from(value).ok())
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    /// Whether it is 1.
    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self, Small(1))
    }

    /// Whether 2 does not divide it.
    #[inline]
    pub fn is_odd(&self) -> bool {
        match self {
            Small(value) => value & 1 == 1,
            Big(large) => matches!(&**large, Large::Whole(value) if value.bit(0)),
        }
    }

    /// Whether it is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Small(value) => *value < 0,
            Big(large) => match &**large {
                Large::Whole(value) => value.is_negative(),
                Large::Fraction([top, _]) => top.is_negative(),
            },
        }
    }

    /// Whether it is above 0.
    #[inline]
    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    /// The absolute value.
    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The decimal digits of the absolute value of a whole number, from the left.
    pub fn digits(&self) -> Vec<Int> {
        self.to_string().chars().filter_map(|digit| digit.to_digit(10)).map(Int::from).collect()
    }

    /// The length of the absolute value in binary; of a fraction, that of both its parts.
    pub fn bits(&self) -> u64 {
        match self {
            Small(value) => u64::from(64 - value.unsigned_abs().leading_zeros()),
            Big(large) => match &**large {
                Large::Whole(value) => value.bits(),
                Large::Fraction([top, bottom]) => top.bits() + bottom.bits(),
            },
        }
    }

    /// The length in machine words, at least 1: the unit in which arithmetic is charged to a budget.
    #[inline]
    pub fn words(&self) -> usize {
        match self {
            Small(_) => 1,
            Big(_) => (self.bits() / 64) as usize + 1,
        }
    }

    /// What a number beyond a machine word keeps on the heap; 0 for any other.
    #[inline]
    pub fn extra_bytes(&self) -> usize {
        if matches!(self, Small(_)) { 0 } else { size_of::<BigInt>() + 8 * self.words() }
    }

    /// Adding one by one, a single long term would make every later addition long.
    pub fn sum_in_pairs(terms: impl Iterator<Item = Int>) -> Int {
        terms.tree_reduce(|a, b| a + b).unwrap_or_default()
    }

    /// The words of the longest of the numbers.
    pub fn widest(numbers: &[Int]) -> usize {
        numbers.iter().map(Int::words).max().unwrap_or(1)
    }

    /// The quotient rounded down. The divisor must not be 0.
    pub fn div_floor(&self, divisor: &Int) -> Int {
        self.combine(divisor, |a, b| (b != -1).then(|| Integer::div_floor(&a, &b)), BigInt::div_floor, 0)
    }

    /// The quotient rounded up. The divisor must not be 0.
    pub fn div_ceil(&self, divisor: &Int) -> Int {
        -(-self).div_floor(divisor)
    }

    /// The remainder in `0..|modulus|`. Modulo 0 a number is itself, so that Z is Z/0 throughout.
    #[inline]
    pub fn modulo(&self, modulus: &Int) -> Int {
        match (self, modulus) {
            (Small(value), Small(modulus @ 1..)) if modulus & (modulus - 1) == 0 => {
                Small(value & (modulus - 1))
            }
            (Small(value @ 0..), Small(modulus)) if value < modulus => Small(*value),
            _ if modulus.is_zero() => self.clone(),
            _ => self.combine(modulus, i64::checked_rem_euclid, |a, b| a.mod_floor(&b.abs()), 1),
        }
    }

    /// The remainder nearest to 0, and the positive one in a tie.
    #[inline]
    pub fn nearest_residue(&self, modulus: &Int) -> Int {
        let residue = self.modulo(modulus);
        if &residue + &residue > *modulus { residue - modulus } else { residue }
    }

    /// Only 0 is a multiple of 0.
    #[inline]
    pub fn is_multiple_of(&self, divisor: &Int) -> bool {
        self.modulo(divisor).is_zero()
    }

    /// The greatest common divisor, which is never negative.
    pub fn gcd(&self, other: &Int) -> Int {
        if let (Small(a), Small(b)) = (self, other) {
            return a.unsigned_abs().gcd(&b.unsigned_abs()).into();
        }
        let (mut a, mut b) = (self.abs(), other.abs());
        while !b.is_zero() {
            (a, b) = (b.clone(), a.modulo(&b));
        }
        a
    }

    /// The least common multiple, which is never negative.
    pub fn lcm(&self, other: &Int) -> Int {
        if self.is_zero() { Int::ZERO } else { (self.div_floor(&self.gcd(other)) * other).abs() }
    }

    /// `(g, x, y)` with `x * self + y * other = g`, the non-negative gcd.
    pub fn bezout(&self, other: &Int) -> (Int, Int, Int) {
        let mut old = (self.clone(), Int::ONE, Int::ZERO);
        let mut new = (other.clone(), Int::ZERO, Int::ONE);
        while !new.0.is_zero() {
            let times = old.0.div_floor(&new.0);
            let next = (old.0 - &times * &new.0, old.1 - &times * &new.1, old.2 - &times * &new.2);
            (old, new) = (new, next);
        }
        if old.0.is_negative() { (-old.0, -old.1, -old.2) } else { old }
    }

    /// The inverse in Z/modulus, if there is one.
    #[inline]
    pub fn inverse(&self, modulus: &Int) -> Option<Int> {
        if matches!(self, Small(1 | -1)) {
            Some(self.modulo(modulus))
        } else {
            self.inverse_by_euclid(modulus)
        }
    }

    fn inverse_by_euclid(&self, modulus: &Int) -> Option<Int> {
        let (gcd, inverse, _) = self.bezout(modulus);
        gcd.is_one().then(|| inverse.modulo(modulus))
    }

    /// `self` to this power.
    pub fn pow(&self, exponent: u32) -> Int {
        if let Some(parts) = self.fraction().filter(|_| exponent > 0) {
            return Big(Arc::new(Large::Fraction(parts.each_ref().map(|part| part.pow(exponent)))));
        }
        self.to_i64()
            .and_then(|base| base.checked_pow(exponent))
            .map_or_else(|| self.to_big().pow(exponent).into(), Small)
    }

    /// `degree` is how often the result holds a factor that both operands share.
    #[inline]
    fn combine(
        &self,
        other: &Int,
        small: impl Fn(i64, i64) -> Option<i64>,
        big: fn(&BigInt, &BigInt) -> BigInt,
        degree: u32,
    ) -> Int {
        if let (Small(a), Small(b)) = (self, other)
            && let Some(result) = small(*a, *b)
        {
            return Small(result);
        }
        self.combine_big(other, big, degree)
    }

    fn as_big(&self) -> Cow<'_, BigInt> {
        if let Big(large) = self
            && let Large::Whole(value) = &**large
        {
            Cow::Borrowed(value)
        } else {
            Cow::Owned(self.to_big())
        }
    }

    #[inline(never)]
    fn combine_big(&self, other: &Int, big: fn(&BigInt, &BigInt) -> BigInt, degree: u32) -> Int {
        if self.is_whole() && other.is_whole() {
            return big(&self.as_big(), &other.as_big()).into();
        }
        let [a, b, shared] = self.on_one_denominator(other);
        a.combine_big(&b, big, degree).over(&shared.pow(degree))
    }

    #[inline(never)]
    fn cmp_big(&self, other: &Int) -> Ordering {
        if self.is_whole() && other.is_whole() {
            return self.as_big().cmp(&other.as_big());
        }
        let [a, b, _] = self.on_one_denominator(other);
        a.cmp(&b)
    }
}

impl Zero for Int {
    fn zero() -> Int {
        Int::ZERO
    }
    fn is_zero(&self) -> bool {
        Int::is_zero(self)
    }
}

impl One for Int {
    fn one() -> Int {
        Int::ONE
    }
}

impl Default for Int {
    fn default() -> Int {
        Int::ZERO
    }
}

impl Hash for Int {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            // A fast hasher puts numbers that differ only in their top bits in one bucket, so they are mixed down.
            Small(value) => {
                let product = u128::from(value.cast_unsigned()) * 0x9E37_79B9_7F4A_7C15;
                state.write_u64(product as u64 ^ (product >> 64) as u64);
            }
            Big(value) => value.hash(state),
        }
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.cmp_big(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        value.to_i64().map_or_else(|| Big(Arc::new(Large::Whole(value))), Small)
    }
}

macro_rules! from_primitive {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            #[inline]
            fn from(value: $primitive) -> Int {
                value.to_i64().map_or_else(|| BigInt::from(value).into(), Small)
            }
        }
    )*};
}

from_primitive!(i32, i64, i128, u32, u64, usize);

impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(value) => value.fmt(formatter),
            Big(large) => match &**large {
                Large::Whole(value) => value.fmt(formatter),
                Large::Fraction([top, bottom]) => formatter.pad(&format!("{top}/{bottom}")),
            },
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use itertools::Itertools;
    use rustc_hash::FxBuildHasher;

    use super::*;

    const EDGES: [i64; 9] = [i64::MIN, i64::MIN + 1, -7, -1, 0, 1, 3, 1 << 32, i64::MAX];

    #[test]
    fn multiples_of_any_power_of_two_spread_over_a_small_table() {
        for shift in 0..130 {
            let bucket = |times: i64| FxBuildHasher.hash_one(Int::from(times) * Int::TWO.pow(shift)) % 1024;
            assert!((0..1024).map(bucket).unique().count() > 300, "multiples of 2^{shift}");
        }
    }

    #[test]
    fn arithmetic_is_exact_across_the_edge_of_a_word() {
        for (a, b) in itertools::iproduct!(EDGES, EDGES) {
            let (x, y, a, b) = (Int::from(a), Int::from(b), i128::from(a), i128::from(b));
            assert_eq!(&x + &y, Int::from(a + b));
            assert_eq!(&x - &y, Int::from(a - b));
            assert_eq!(&x * &y, Int::from(a * b));
            assert_eq!((&x * &y).cmp(&x), (a * b).cmp(&a));
            let (gcd, s, t) = x.bezout(&y);
            assert_eq!((&gcd, &(s * &x + t * &y)), (&Int::from(a.gcd(&b)), &x.gcd(&y)));
            if b != 0 {
                assert_eq!(x.div_floor(&y), Int::from(Integer::div_floor(&a, &b)));
                assert_eq!(x.modulo(&y), Int::from(a.rem_euclid(b)));
            }
        }
    }
}
