//! Gathers entries into rows, and tells whether the way that they were written makes them rows of digits.

use super::choices::{Choices, Read};
use super::{Matrix, Reading, require_size, span_in};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::base::text::excerpt;

#[derive(Default)]
pub struct Row {
    /// Those that are not 0, by their columns.
    pub entries: Vec<(usize, Int)>,
    pub length: usize,
    pub span: Span,
}

impl Row {
    /// Whether it goes 0, 1, 2, … or 1, 2, 3, ….
    pub fn counts_up(&self) -> bool {
        let from_zero = self.length - self.entries.len();
        let counts = |(column, value): &(usize, Int)| value.to_usize() == Some(column + 1 - from_zero);
        self.entries.len() > 1 && from_zero <= 1 && self.entries.iter().all(counts)
    }

    pub fn append(&mut self, other: Row) {
        self.span = if self.length == 0 { other.span } else { self.span.to(other.span) };
        self.entries.extend(other.entries.into_iter().map(|(column, value)| (self.length + column, value)));
        self.length += other.length;
    }
}

pub fn unequal(span: Span, length: usize, others: usize) -> Problem {
    let entries = if length == 1 { "entry" } else { "entries" };
    Diagnostic::at(span, format!("this row has {length} {entries}, but others have {others}"))
        .hint("make all rows equally long; write 0 for no change")
}

/// The rows must be equally long.
pub fn assemble(rows: Vec<Row>) -> Result<Matrix, Problem> {
    let width = match &rows[..] {
        [_, second, third, ..] if second.length == third.length => second.length,
        _ => rows.first().map_or(0, |first| first.length),
    };
    if let Some(row) = rows.iter().find(|row| row.length != width) {
        return Err(unequal(row.span, row.length, width));
    }
    require_size(rows.len(), width, 0)?;
    Ok(Matrix::new(rows.into_iter().map(|row| Sparse::from_iter(row.entries)).collect(), width))
}

/// What has been seen of all the entries so far.
pub struct Tally<'t> {
    source: &'t str,
    splits_digits: bool,
    non_zero: usize,
    /// The first entry of several digits, and the first of those to begin with 0.
    long: Option<&'t str>,
    padded: Option<&'t str>,
    shortest: usize,
    longest: usize,
    /// `None` once an entry is more than digits.
    largest_digit: Option<u8>,
    /// The largest in the entries of three digits or more, if there are any.
    largest_in_long: Option<u8>,
}

impl<'t> Tally<'t> {
    pub fn new(source: &'t str, choices: &Choices) -> Tally<'t> {
        Tally {
            source,
            splits_digits: choices.has(Reading::Digits),
            non_zero: 0,
            long: None,
            padded: None,
            shortest: usize::MAX,
            longest: 0,
            largest_digit: Some(0),
            largest_in_long: None,
        }
    }

    /// Adds an entry to the row. `written` is a slice of the source.
    pub fn push(&mut self, row: &mut Row, written: &'t str, value: Int) -> Result<(), Problem> {
        let span = span_in(self.source, written);
        row.span = if row.length == 0 { span } else { row.span.to(span) };
        let digits = written.bytes().map(|byte| byte.wrapping_sub(b'0'));
        let largest = digits.clone().max().filter(|largest| *largest < 10);
        if self.splits_digits && largest.is_some() {
            return digits.into_iter().try_for_each(|digit| self.add(row, i64::from(digit).into()));
        }
        if largest.is_some() && written.len() > 1 {
            self.long.get_or_insert(written);
            self.padded = self.padded.or(written.starts_with('0').then_some(written));
        }
        self.largest_in_long = self.largest_in_long.max(largest.filter(|_| written.len() > 2));
        self.largest_digit = self.largest_digit.zip(largest).map(|(earlier, latest)| earlier.max(latest));
        (self.shortest, self.longest) = (self.shortest.min(written.len()), self.longest.max(written.len()));
        self.add(row, value)
    }

    pub fn splits_digits(&self) -> bool {
        self.splits_digits
    }

    fn add(&mut self, row: &mut Row, value: Int) -> Result<(), Problem> {
        if !value.is_zero() {
            row.entries.push((row.length, value));
            self.non_zero += 1;
        }
        row.length += 1;
        require_size(0, 0, self.non_zero)
    }

    /// Whether the matrix that these entries made is to be read again, with each digit for an entry.
    pub fn are_digits(&self, matrix: &Matrix, choices: &Choices) -> Read<bool> {
        let Some(long) = self.long.filter(|_| !choices.has(Reading::Numbers)) else { return Ok(false) };
        let modulus = choices.modulus.as_ref().or(matrix.modulus.as_ref()).and_then(Int::to_i64);
        let are_below = |base: i64| self.largest_digit.is_some_and(|largest| i64::from(largest) < base);
        let are_bits = modulus == Some(2) && are_below(2);
        let is_column = matrix.width == 1 && (matrix.height > 1 || self.padded.is_some());
        if are_bits && is_column && self.shortest > 1 {
            return Ok(true);
        }
        let are_residues =
            self.longest > 2 && modulus.is_some_and(|modulus| modulus <= 10 && are_below(modulus));
        let is_block = is_column && self.shortest == self.longest && (are_below(2) || are_residues);
        let doubt = match self.padded {
            Some(padded) => format!(
                "`{}` could be a number, a row of digits, or the end of a number with its thousands set apart",
                excerpt(padded)
            ),
            None if are_bits || is_block || (modulus == Some(2) && self.largest_in_long == Some(1)) => {
                format!("`{}` could be a number, or a row of digits", excerpt(long))
            }
            None => return Ok(false),
        };
        let span = span_in(self.source, self.padded.unwrap_or(long));
        choices
            .choose(span, &doubt, [Reading::Digits, Reading::Numbers])
            .map(|chosen| chosen == Reading::Digits)
    }
}
