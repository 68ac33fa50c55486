//! Words, and the moves that rewrite them.

use std::collections::BTreeSet;

use super::Term;
use crate::base::diagnostic::Span;

/// A word as a position.
#[derive(Clone, Debug)]
pub struct Word {
    pub start: Spelling,
    /// Words that differ by a turn are the same.
    pub is_ring: bool,
    /// The letters that the file's word, moves and goal use.
    pub alphabet: BTreeSet<char>,
}

/// Some parts, one after the other.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub parts: Vec<Part>,
    pub span: Span,
}

/// A stretch of a word.
#[derive(Clone, Debug)]
pub enum Part {
    /// These letters, once or so many times.
    Letters(String, Option<Term>),
    /// Any word, by its place among the move's [`Rewrite::names`].
    Any(usize),
}

/// Puts one pattern in place of another.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub sides: [Spelling; 2],
    /// In the order in which they first come on the left.
    pub names: Vec<String>,
    /// The pattern must match the entire word.
    pub is_whole: bool,
    /// It may be made from right to left too.
    pub is_two_way: bool,
}

impl Spelling {
    /// The numbers of copies that are written out.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.parts.iter().filter_map(|part| match part {
            Part::Letters(_, copies) => copies.as_ref(),
            Part::Any(_) => None,
        })
    }
}

impl Rewrite {
    /// Each way in which it may be made: whether that is backwards, what is matched, and what is written.
    pub fn directions(&self) -> impl Iterator<Item = (bool, &Spelling, &Spelling)> {
        let [left, right] = &self.sides;
        [(false, left, right), (true, right, left)].into_iter().take(1 + usize::from(self.is_two_way))
    }
}
