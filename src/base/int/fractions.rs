//! Fractions, which only a puzzle that declares them can make. Arithmetic and order take them as any other number.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};

use super::{Int, Large};

/// Reducing a longer one takes too long.
pub const MOST_BITS_IN_A_DENOMINATOR: u64 = 1 << 14;

impl Int {
    /// The exact quotient. The divisor must not be 0.
    pub fn over(&self, divisor: &Int) -> Int {
        let ([a, b], [c, d]) = (self.as_fraction(), divisor.as_fraction());
        let (top, bottom) = (a * d, b * c);
        let common = if bottom.is_negative() { -top.gcd(&bottom) } else { top.gcd(&bottom) };
        match [top.div_floor(&common), bottom.div_floor(&common)] {
            [whole, bottom] if bottom.is_one() => whole,
            parts => Int::Big(Arc::new(Large::Fraction(parts))),
        }
    }

    /// Its numerator and its denominator.
    pub fn as_fraction(&self) -> [Int; 2] {
        self.fraction().cloned().unwrap_or_else(|| [self.clone(), Int::ONE])
    }

    /// Whether it is no fraction.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.fraction().is_none()
    }

    #[inline]
    pub(super) fn fraction(&self) -> Option<&[Int; 2]> {
        match self {
            Int::Big(large) => {
                if let Large::Fraction(parts) = &**large {
                    Some(parts)
                } else {
                    None
                }
            }
            Int::Small(_) => None,
        }
    }

    /// Two whole numbers that stand to each other as these do, and the denominator that they then share.
    pub(super) fn on_one_denominator(&self, other: &Int) -> [Int; 3] {
        let ([a, b], [c, d]) = (self.as_fraction(), other.as_fraction());
        [a * &d, c * &b, b * d]
    }

    /// Reads a whole number, or a fraction in lowest terms such as `-3/5`.
    pub fn parse_fraction(text: &str) -> Option<Int> {
        let Some((top, bottom)) = text.split_once('/') else { return Int::parse(text) };
        let bottom = Int::parse(bottom)
            .filter(|bottom| bottom.is_positive() && bottom.bits() <= MOST_BITS_IN_A_DENOMINATOR)?;
        Some(Int::parse(top)?.over(&bottom)).filter(|fraction| fraction.to_string() == text)
    }
}

/// Reads a position from JSON. Anywhere else there, a number must be whole.
pub fn with_fractions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Int>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an integer, or a fraction such as \"3/5\"")]
    enum Written {
        Whole(Int),
        Fraction(String),
    }
    let read = |written| match written {
        Written::Whole(number) => Ok(number),
        Written::Fraction(text) => Int::parse_fraction(&text)
            .filter(|number| !number.is_whole())
            .ok_or_else(|| de::Error::custom("a fraction is written in lowest terms, like \"3/5\"")),
    };
    Vec::deserialize(deserializer)?.into_iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_and_order_agree_with_twelfths() {
        let twelfths = |count: i64| Int::from(count).over(&12.into());
        for (a, b) in itertools::iproduct!(-14..15, -14..15) {
            let (x, y) = (twelfths(a), twelfths(b));
            assert_eq!([&x + &y, &x - &y, &x * &y * Int::from(12)], [a + b, a - b, a * b].map(twelfths));
            assert_eq!((x.cmp(&y), x.is_negative(), x.is_whole()), (a.cmp(&b), a < 0, a % 12 == 0));
            assert_eq!(Int::parse_fraction(&x.to_string()), Some(x.clone()));
            assert_eq!(x.pow(2), &x * &x);
            if b != 0 {
                assert_eq!((x.over(&y) * &y, x.div_floor(&y)), (x, Int::from(a).div_floor(&b.into())));
            }
        }
    }

    #[test]
    fn only_lowest_terms_are_read() {
        for text in ["2/4", "1/1", "1/0", "1/-2", "+1/2", "1/2/3", "/2", "0.5"] {
            assert_eq!(Int::parse_fraction(text), None, "{text}");
        }
    }
}
