//! Pictures: rows that begin with `|`.

use itertools::Itertools;

use super::cursor::{Cursor, Parsed};
use super::lexer::{Kind, MOST_DIGITS_IN_A_NUMBER, too_many_digits};
use super::tree::{Entry, Picture, PictureRow};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::{excerpt, is_invisible, is_minus};
use crate::puzzle;

pub const ENTRY_HINT: &str =
    "write `.` for 0, `#` for 1, or a whole number; separate entries with spaces or nothing";

impl Cursor<'_> {
    pub fn picture(&mut self) -> Parsed<Picture> {
        let start = self.span();
        let mut lines = Vec::new();
        while *self.peek() == Kind::Row {
            let span = self.advance();
            lines.push((tidy(span.text(self.source)), span));
        }
        if lines.is_empty() {
            return Err(self.expected("a picture", "begin each of its rows on a new line with `|`"));
        }
        let spaced = lines.iter().any(|(text, _)| text.contains(char::is_whitespace));
        let rows =
            lines.iter().map(|(text, span)| row(text, *span, spaced, self.source)).gather::<Parsed<_>>()?;
        Ok(Picture { rows, span: self.since(start) })
    }
}

/// A row without its bars, and with what a word processor substitutes put back.
fn tidy(line: &str) -> String {
    let plain = line[1..].chars().filter(|c| !is_invisible(*c)).map(|c| if is_minus(c) { '-' } else { c });
    let plain = plain.gather::<String>().replace('…', "...").replace('·', ".");
    plain.trim().trim_end_matches('|').trim_end().to_owned()
}

fn row(text: &str, span: Span, spaced: bool, source: &str) -> Parsed<PictureRow> {
    if text.is_empty() {
        return Err(Diagnostic::at(span, "this row of the picture is empty").hint("write `.` for each blank"));
    }
    let whole = entry(text);
    let read = |piece: &str| entry(piece).ok_or_else(|| unknown(piece, text, span, spaced));
    let entries = match &whole {
        Some(number) if text.starts_with(['+', '-']) => vec![number.clone()],
        _ if spaced => text.split_whitespace().map(read).gather::<Parsed<_>>()?,
        _ => text.split_inclusive(|_| true).map(read).gather::<Parsed<_>>()?,
    };
    let indent = span.text(source)[1..].chars().take_while(|c| c.is_whitespace()).count();
    Ok(PictureRow { entries, whole, indent, span })
}

fn entry(text: &str) -> Option<Entry> {
    match text {
        "." => Some(Entry::Dot),
        "#" => Some(Entry::Hash),
        "+" => Some(Entry::Plus),
        "-" => Some(Entry::Minus),
        "?" => Some(Entry::Any),
        _ if text.trim_start_matches(['+', '-']).len() > MOST_DIGITS_IN_A_NUMBER => None,
        _ => {
            let letter = || text.chars().exactly_one().ok().filter(|letter| letter.is_alphabetic());
            Int::parse(text).map(Entry::Numeral).or_else(|| letter().map(Entry::Letter))
        }
    }
}

fn unknown(piece: &str, text: &str, span: Span, spaced: bool) -> Problem {
    if piece.bytes().filter(u8::is_ascii_digit).count() > MOST_DIGITS_IN_A_NUMBER {
        return too_many_digits(span);
    }
    let has_comment = text.split_once(" #").is_some_and(|(_, after)| after.contains(char::is_alphabetic));
    if has_comment {
        return Diagnostic::at(span, "a picture's row cannot end in a comment")
            .hint("`#` is an entry here, so put the comment on a line of its own");
    }
    let hint = if spaced && piece.chars().all(|c| ".#+-?".contains(c)) {
        "one row has spaces between its entries, so every row needs them"
    } else {
        ENTRY_HINT
    };
    Diagnostic::at(span, format!("`{}` is not an entry of a picture", excerpt(piece))).hint(hint)
}

impl Picture {
    /// Its letters must have been spelt out.
    pub fn lowered(&self) -> puzzle::Picture {
        let row = |row: &PictureRow| puzzle::PictureRow {
            entries: row.entries.iter().map(Entry::lowered).gather(),
            whole: row.whole.as_ref().map(Entry::lowered),
            span: row.span,
        };
        puzzle::Picture { rows: self.rows.iter().map(row).gather(), span: self.span }
    }

    /// Requires equally long rows, and gives their length.
    pub fn width(&self) -> Parsed<usize> {
        // An S drawn with spaces for its blanks would pass for a square.
        let is_solid = self.rows.iter().flat_map(|row| &row.entries).all(|entry| *entry == Entry::Hash);
        if is_solid && let Some(row) = self.rows.iter().find(|row| row.indent != self.rows[0].indent) {
            return Err(Diagnostic::at(
                row.span,
                "this row is out of line with the first, but a space is not a blank",
            )
            .hint("write `.` for each blank, or line the rows up"));
        }
        let width = self.rows[0].entries.len();
        match self.rows.iter().find(|row| row.entries.len() != width) {
            None => Ok(width),
            Some(row) => {
                let entries = if row.entries.len() == 1 { "entry" } else { "entries" };
                let message =
                    format!("this row has {} {entries}, but the first has {width}", row.entries.len());
                Err(Diagnostic::at(row.span, message)
                    .hint("make the rows equally long, with `.` for a blank"))
            }
        }
    }

    /// Refuses the first entry that fails the test.
    pub fn allow(&self, allowed: impl Fn(&Entry) -> bool, message: &str, hint: &str) -> Parsed<()> {
        match self.rows.iter().find(|row| !row.entries.iter().all(&allowed)) {
            None => Ok(()),
            Some(row) => Err(Diagnostic::at(row.span, message).hint(hint)),
        }
    }
}

impl Entry {
    pub fn lowered(&self) -> puzzle::Entry {
        match self {
            Entry::Dot => puzzle::Entry::Blank,
            Entry::Plus => puzzle::Entry::Value(Int::ZERO),
            Entry::Hash | Entry::Minus => puzzle::Entry::Value(Int::ONE),
            Entry::Numeral(number) => puzzle::Entry::Value(number.clone()),
            Entry::Any | Entry::Letter(_) => puzzle::Entry::Any,
        }
    }
}
