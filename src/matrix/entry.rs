//! One entry of a matrix, as people and programs write whole numbers.

use crate::base::int::{Int, MOST_DIGITS};
use crate::base::text::{is_invisible, is_minus};

/// A floating-point number holds only this many digits exactly.
const EXACT_DIGITS: u32 = 15;

/// What programs and people write where a number is missing.
const MISSING: [&str; 10] = ["nan", "na", "n/a", "null", "none", "inf", "infinity", "∞", "?", ""];

const SPREADSHEET_ERRORS: [&str; 8] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Whole(Int),
    /// It is meant as a number, but cannot be used; the text says why.
    Unusable(&'static str),
    Text,
    Blank,
}

/// Also in other languages, where they look like `#WERT!`.
pub fn begins_with_spreadsheet_error(text: &str) -> bool {
    let first = text.split([',', ';', '\t', ' ']).next().unwrap_or_default();
    let is_shouted = first.ends_with('!') && !first.contains(char::is_lowercase) && first.len() > 3;
    first.starts_with('#') && (is_shouted || first == "#NV" || SPREADSHEET_ERRORS.contains(&first))
}

fn to_ascii(c: char) -> char {
    match c {
        '０'..='９' => char::from(b'0' + (u32::from(c) - u32::from('０')) as u8),
        _ if is_minus(c) => '-',
        _ => c,
    }
}

fn not_a_number(plain: &str) -> Entry {
    let is_numeral = |c: char| c.is_numeric() || c.is_whitespace() || "+-.,/'%()[]{};$€£".contains(c);
    let unsigned = plain.trim_start_matches(['+', '-']).to_lowercase();
    Entry::Unusable(if MISSING.contains(&unsigned.as_str()) || begins_with_spreadsheet_error(plain) {
        "a number is missing here; write 0 for no change"
    } else if !plain.contains(char::is_numeric) || !plain.chars().all(is_numeral) {
        return Entry::Text;
    } else if plain.contains([']', '}', ';']) {
        "write each row on a line of its own, with one kind of separator"
    } else if plain.len() > MOST_DIGITS {
        "it has more digits than the limit, 400000"
    } else if plain.ends_with(['-', ')']) {
        "write a negative number with its sign in front, like -3"
    } else {
        "write a whole number in the digits 0 to 9 alone; above a column of names, write `name`"
    })
}

pub fn read(written: &str) -> Entry {
    if let Some(number) = Int::parse(written) {
        return Entry::Whole(number);
    }
    let plain: String = written.trim().chars().filter(|c| !is_invisible(*c)).map(to_ascii).collect();
    if plain.is_empty() {
        return Entry::Blank;
    }
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (Some(digits), Ok(exponent)) = (Int::parse(&format!("{whole}{fraction}")), exponent.parse::<i32>())
    else {
        return not_a_number(&plain);
    };
    let is_scientific = mantissa.len() < plain.len();
    if fraction.len() == 3 && !is_scientific && !digits.is_zero() {
        return Entry::Unusable("it could mean thousands or thousandths; write the digits alone");
    }
    let shift = i64::from(exponent) - fraction.len() as i64;
    // A shift past all the digits, or far past exactness, is refused below whatever its size.
    let longest = if shift < 0 { mantissa.len() as i64 } else { EXACT_DIGITS.into() };
    let scale = Int::from(10).pow(shift.abs().min(longest) as u32);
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
