//! Sentences name the characters of a lattice. Beside a picture they name its shades instead.

use itertools::Itertools;

use crate::prose::document::{Block, Document};

const PHRASES: [(&str, &str); 6] = [
    ("dark (#)", "dark"),
    ("light (o)", "light"),
    ("the marks (#) of", "the dark marks of"),
    ("shown as #", "shown dark"),
    ("with # where", "with a black dot where"),
    (", each drawn in one letter", ""),
];

/// These also explain positions that are spelt out within a sentence, and then they stay.
const KEYS: [(&str, &str); 2] =
    [("(#\u{A0}is\u{A0}on)", "(black is on)"), (" (#\u{A0}is\u{A0}a\u{A0}peg)", "")];

/// The document for a form that draws its figures.
pub fn worded_for_pictures(document: &[Block]) -> Document {
    let block = |block: &Block| match block.clone() {
        Block::Paragraph { lead, text, ends_proof } => {
            Block::Paragraph { lead, text: reworded(&text), ends_proof }
        }
        Block::Items(items) => Block::Items(items.iter().map(|item| reworded(item)).collect()),
        other => other,
    };
    document.iter().map(block).collect()
}

fn reworded(text: &str) -> String {
    let spells_a_position = ["[#", "[."].iter().any(|opening| text.contains(opening));
    let phrases = PHRASES.iter().chain(KEYS.iter().filter(|_| !spells_a_position));
    let passage = |passage: &str| match passage.ends_with('”') {
        // A name in quotes is the user's own.
        true => passage.to_owned(),
        false => phrases.clone().fold(passage.to_owned(), |passage, (old, new)| passage.replace(old, new)),
    };
    text.split_inclusive(['“', '”']).map(passage).join("")
}
