//! One entry of a matrix, as people and programs write whole numbers.

use crate::base::int::Int;
use crate::base::text::{is_invisible, is_minus};

const LARGEST_EXPONENT: i64 = 400;

/// A floating-point number holds only this many digits exactly.
const EXACT_DIGITS: u32 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Whole(Int),
    /// It is meant as a number, but cannot be used; the text says why.
    Unusable(&'static str),
    Text,
    Blank,
}

pub fn read(written: &str) -> Entry {
    if let Some(number) = Int::parse(written) {
        return Entry::Whole(number);
    }
    let plain: String = written
        .trim()
        .chars()
        .filter(|c| !is_invisible(*c))
        .map(|c| if is_minus(c) { '-' } else { c })
        .collect();
    if plain.is_empty() {
        return Entry::Blank;
    }
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (Some(digits), Ok(exponent)) = (Int::parse(&format!("{whole}{fraction}")), exponent.parse::<i32>())
    else {
        let is_numeral = |c: char| c.is_ascii_digit() || c.is_whitespace() || "+-.,/'%()".contains(c);
        let looks_numeric = plain.contains(|c: char| c.is_ascii_digit()) && plain.chars().all(is_numeral);
        return if looks_numeric {
            Entry::Unusable("write a whole number, without separators")
        } else {
            Entry::Text
        };
    };
    let is_scientific = mantissa.len() < plain.len();
    if fraction.len() == 3 && !is_scientific && !digits.is_zero() {
        return Entry::Unusable("it could mean thousands or thousandths; write the digits alone");
    }
    let shift = i64::from(exponent) - fraction.len() as i64;
    let scale = Int::from(10).pow(shift.abs().min(LARGEST_EXPONENT) as u32);
    let number = if shift < 0 { digits.div_floor(&scale) } else { &digits * &scale };
    if shift < 0 && !digits.is_multiple_of(&scale) {
        Entry::Unusable("entries must be whole numbers")
    } else if is_scientific
        && (number.abs() >= Int::from(10).pow(EXACT_DIGITS) || (shift > 0 && !fraction.is_empty()))
    {
        Entry::Unusable("it may have been rounded; write all its digits")
    } else {
        Entry::Whole(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_however_they_are_written() {
        for (written, value) in [
            ("+3", 3),
            ("−3", -3),
            (" 7 ", 7),
            ("2.0", 2),
            ("2,00", 2),
            ("-1.000000e+01", -10),
            ("1e3", 1000),
            ("0.000", 0),
        ] {
            assert_eq!(read(written), Entry::Whole(value.into()), "{written}");
        }
    }

    #[test]
    fn doubtful_numbers_are_not_guessed() {
        for written in ["1.5", "1,000", "1.000", "1 000", "1/2", "1.23457E+11", "1e999", "5e-1", "(3)"] {
            assert!(matches!(read(written), Entry::Unusable(_)), "{written}");
        }
        assert_eq!((read("e"), read("x1"), read("\u{a0}")), (Entry::Text, Entry::Text, Entry::Blank));
    }
}
