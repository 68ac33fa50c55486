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
    /// A paragraph of the user's own that is no story, such as a hint, after a few words that say what it is.
    Authors {
        lead: Option<String>,
        text: String,
    },
    /// What follows begins on a new sheet, where there are sheets.
    PageBreak,
    /// A question in words, with its short answer.
    Question {
        text: Words,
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

/// A line of text, by who wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Words {
    /// It may hold formulas.
    Generated(String),
    /// It is never read as mathematics.
    Authors(String),
}

impl Words {
    /// Sets it with whichever of the two functions fits.
    pub fn set(&self, generated: impl Fn(&str) -> String, authors: impl Fn(&str) -> String) -> String {
        match self {
            Words::Generated(text) => generated(text),
            Words::Authors(text) => authors(text),
        }
    }
}

/// The user's text as paragraphs, each on one line. Empty lines divide them.
pub fn passages(text: &str) -> Vec<String> {
    let lines = text.lines().collect_vec();
    let passages = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    passages.map(|lines| lines.iter().flat_map(|line| line.split_whitespace()).join(" ")).collect()
}

/// The user's text, of which the first paragraph opens with `lead`.
pub fn authors(lead: &str, text: &str) -> Vec<Block> {
    let mut lead = Some(lead.to_owned());
    passages(text).into_iter().map(|text| Block::Authors { lead: lead.take(), text }).collect()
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
#[allow(clippy::result_large_err, reason = "`coalesce` takes a pair that stays apart as an `Err`")]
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
