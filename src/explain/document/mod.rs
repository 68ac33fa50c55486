//! A proof as paragraphs, formulas and figures, before it is given any particular form.

mod drawing;
mod figure;

use itertools::Itertools;

pub use self::drawing::{Align, Drawing, Element, Fill, Label, Point, Stroke, point, text_width};
pub use self::figure::{Figure, FigureRow, Mark, Tone};
#[cfg(test)]
pub use super::words::{cited, quoted};

pub type Document = Vec<Block>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Title(String),
    /// A heading above `Heading` and `Question`: "Problem", "Hints", "Solution", or a puzzle of a worksheet.
    /// Like a title, it is never read as mathematics.
    Part(String),
    Heading(String),
    /// A paragraph of the user's own prose, which is never read as mathematics.
    Story(String),
    /// What follows begins on a new sheet, where there are sheets.
    PageBreak,
    /// A question in words, with its short answer.
    Question {
        text: String,
        answer: String,
        standing: Standing,
    },
    /// `lead` is a word such as "Proof." that opens it; `ends_proof` puts the end mark after it.
    Paragraph {
        lead: Option<String>,
        text: String,
        ends_proof: bool,
    },
    Items(Vec<String>),
    Formula(String),
    /// Side by side, as far as there is room.
    Figures(Vec<Figure>),
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Proved,
    /// Checked up to a bound, or undecided.
    Open,
    /// A claim that is false, or evidence that is rejected.
    Failed,
}

/// Begins a new paragraph with a few words set off; the sentences that follow run on from it.
pub fn lead(words: impl Into<String>) -> Block {
    Block::Paragraph { lead: Some(words.into()), text: String::new(), ends_proof: false }
}

pub fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph { lead: None, text: text.into(), ends_proof: false }
}

/// Joins neighbouring paragraphs into one.
pub fn run_together(blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let joined = blocks.into_iter().coalesce(|first, second| match (first, second) {
        (
            Block::Paragraph { lead, text, ends_proof: false },
            Block::Paragraph { lead: None, text: more, ends_proof },
        ) => Ok(Block::Paragraph { lead, text: format!("{text} {more}").trim_start().into(), ends_proof }),
        pair => Err(pair),
    });
    joined.collect()
}
