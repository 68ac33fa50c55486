//! Writes what was found as a teacher would: the rules in words, then each question with its proof.
//!
//! Every figure quoted here is computed from the model or taken from evidence that the checker accepted.

mod all_sizes;
mod argument;
mod changes;
mod circles;
mod conclusion;
pub mod document;
mod elimination;
mod evidence;
mod figure;
mod fit;
mod formula;
mod games;
pub mod handout;
mod invariant;
mod marking;
mod move_counts;
mod moves;
mod obstacles;
pub mod pictures;
mod powers;
mod quantity;
mod question;
mod restatement;
mod rules;
mod running_totals;
mod scene;
mod searches;
mod sequence;
mod statements;
mod structure;
mod survey;
mod tiling;
mod words;

pub use formula::formula;
pub use question::winning_moves_in_words;
pub use restatement::restatement;
pub use words::written;

use self::argument::Writer;
use self::document::{Block, Document, paragraph};
use crate::answer::{Elimination, Survey, Verdict};
use crate::model::{Family, Outcome};

pub fn proof<'a>(
    family: &'a Family<'a>,
    verdicts: &[Verdict],
    survey: Option<&Survey>,
    elimination: Option<&Result<Elimination, String>>,
) -> Document {
    let mut document = rules::introduction(family);
    let mut writer = Writer::new(family);
    for (index, verdict) in verdicts.iter().enumerate() {
        document.push(question::heading(family, index, verdict));
        document.extend(or_apology(writer.section(index, verdict)));
    }
    document.extend(survey.into_iter().flat_map(|survey| or_apology(survey::unreachable(family, survey))));
    document.extend(elimination.into_iter().flat_map(|shown| or_apology(elimination::steps(family, shown))));
    document
}

fn or_apology(blocks: Outcome<Vec<Block>>) -> Vec<Block> {
    blocks.unwrap_or_else(|fault| {
        let why = fault.reason().unwrap_or_else(|problem| problem.message);
        vec![paragraph(format!("This part cannot be written out: {why}."))]
    })
}
