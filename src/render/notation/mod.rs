//! Finds the mathematics in a sentence, by its notation alone.
//!
//! What stands between “ and ” is a name that the user chose, and stays text. What is not recognised stays
//! text too, so a mistake here can only change how a sentence looks.

mod parser;
#[cfg(test)]
mod tests;
mod tokens;

use itertools::Itertools;

use self::parser::Parser;
pub use self::tokens::SUPERSCRIPTS;
use crate::base::text::printable;

/// Holds the words of a formula together while lines are broken.
pub const NO_BREAK: char = '\u{A0}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Text(String),
    /// Something to type, such as an option of the command.
    Code(String),
    Math(Vec<Atom>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Atom {
    Number(String),
    Letter(char),
    /// A longer name, which stays upright as it is in the prose around it.
    Name(String),
    /// A plus or minus with nothing on its left.
    Sign(char),
    Operator(char),
    /// `mod`, `div` or `xor`.
    WordOperator(String),
    Relation(char),
    Open(char),
    Close(char),
    Comma,
    Dots,
    Space,
    Power {
        base: Vec<Atom>,
        exponent: Vec<Atom>,
    },
}

/// Text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

pub fn read(sentence: &str) -> Vec<Span> {
    let sentence = one_line(sentence);
    let (mut spans, mut rest) = (Vec::new(), sentence.as_str());
    while let Some(at) = rest.find(['“', '`']) {
        spans.extend(Parser::spans(&rest[..at]));
        rest = &rest[at..];
        if let Some((code, after)) = rest.strip_prefix('`').and_then(|rest| rest.split_once('`')) {
            spans.extend((!code.is_empty()).then(|| Span::Code(code.into())));
            rest = after;
            continue;
        }
        let (quotation, after) = rest.split_at(rest.find('”').map_or(rest.len(), |end| end + '”'.len_utf8()));
        // `words::quoted` leaves no such space in a name, and `words::cited` puts one in a formula.
        match quotation.contains(NO_BREAK) {
            true => spans.extend(Parser::spans(quotation)),
            false => spans.push(Span::Text(quotation.into())),
        }
        rest = after;
    }
    spans.extend(Parser::spans(rest));
    let joined = spans.into_iter().coalesce(|first, second| match (first, second) {
        (Span::Text(first), Span::Text(second)) => Ok(Span::Text(first + &second)),
        pair => Err(pair),
    });
    joined.collect()
}

/// A letter alone in the body of a table is a mark, not a variable.
pub fn read_cell(cell: &str) -> Vec<Span> {
    if cell.chars().count() == 1 { vec![Span::Text(one_line(cell))] } else { read(cell) }
}

/// A formula in ordinary characters. `name` writes a name, and `raise` an exponent that is already written.
pub fn plain(atoms: &[Atom], name: &dyn Fn(&str) -> String, raise: &dyn Fn(&str) -> String) -> String {
    let write = |atom: &Atom| match atom {
        Atom::Number(text) | Atom::Name(text) => name(text),
        Atom::Letter(c) | Atom::Sign(c) | Atom::Open(c) | Atom::Close(c) => name(&c.to_string()),
        Atom::Operator(c) | Atom::Relation(c) => format!(" {} ", name(&c.to_string())),
        Atom::WordOperator(word) => format!(" {word} "),
        Atom::Comma => ", ".into(),
        Atom::Dots => "…".into(),
        Atom::Space => " ".into(),
        Atom::Power { base, exponent } => plain(base, name, raise) + &raise(&plain(exponent, name, raise)),
    };
    atoms.iter().map(write).join("").replace("  ", " ")
}

/// About how many characters wide a formula is.
pub fn width(atoms: &[Atom]) -> usize {
    plain(atoms, &str::to_owned, &str::to_owned).chars().count()
}
