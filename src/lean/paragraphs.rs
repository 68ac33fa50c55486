//! Lean text in paragraphs, of which a file gets only those that it needs.
//!
//! A paragraph is named by the last part of the first name that it declares, and uses only earlier ones.

use std::collections::HashSet;

use super::code::words;
use crate::base::gather::Gather;

/// What the statements of the theorems mean. `Place` is declared between the two.
pub const NOTATION: &str = include_str!("library/notation.lean");
pub const RULES: &str = include_str!("library/rules.lean");

/// Only for proofs.
pub const LEMMAS: [&str; 6] = [
    include_str!("library/induction.lean"),
    include_str!("library/weights.lean"),
    include_str!("library/exponents.lean"),
    include_str!("library/arithmetic.lean"),
    include_str!("library/replay.lean"),
    include_str!("library/search.lean"),
];

/// The names that a paragraph declares.
pub fn declared(paragraph: &str) -> impl Iterator<Item = &str> {
    paragraph.lines().filter_map(|line| {
        let (keyword, rest) = line.trim_start_matches("@[local simp] ").split_once(' ')?;
        let is_declaration = ["def", "abbrev", "theorem", "inductive", "structure"].contains(&keyword);
        rest.split(' ').next().filter(|_| is_declaration)
    })
}

/// The paragraphs that the users need, directly or through each other, in their order.
pub fn needed<'p>(paragraphs: impl Iterator<Item = &'p str>, users: &[&str]) -> Vec<&'p str> {
    let mut wanted: HashSet<&str> = users.iter().flat_map(|text| words(text)).gather();
    let mut kept = Vec::new();
    for paragraph in paragraphs.gather::<Vec<_>>().into_iter().rev() {
        if declared(paragraph)
            .next()
            .and_then(|name| name.rsplit('.').next())
            .is_some_and(|name| wanted.contains(name))
        {
            wanted.extend(words(paragraph));
            kept.push(paragraph);
        }
    }
    kept.reverse();
    kept
}

pub fn split(library: &str) -> impl Iterator<Item = &str> {
    library.trim_end().split("\n\n")
}
