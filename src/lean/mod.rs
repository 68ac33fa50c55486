//! A puzzle and its verified answers as a Lean file.
//!
//! The rules are translated from the syntax, and never from the moves that `model` lists, so Lean checks that
//! listing too. The evidence only tells which proof to write.

mod binders;
mod board;
mod case;
mod code;
mod definitions;
mod each_move;
mod exponents;
mod expression;
mod fact;
mod file;
mod impossible;
mod inside;
mod moves;
mod names;
mod paragraphs;
mod positions;
mod question;
mod replay;
mod search;
mod tiling;
mod weights;
mod whole;

use self::case::Lemmas;
use self::definitions::Definitions;
use crate::answer::Verdict;
use crate::base::budget::Limit;
use crate::base::gather::Gather;
use crate::model::{Family, Fault};

/// For the work of writing one question's theorems.
const STEPS: u64 = 200_000_000;

/// Why something is not exported.
#[derive(Clone, Debug)]
struct Omission(String);

type Export<T> = Result<T, Omission>;

impl Omission {
    fn new(reason: impl Into<String>) -> Omission {
        Omission(reason.into())
    }

    /// For all that [`crate::puzzle::Rules::is_flat`] leaves out.
    fn beyond() -> Omission {
        Omission::new("the puzzle uses a part of the language that has no translation")
    }

    /// Keeps to what Lean can check in about a minute.
    fn unless_at_most(count: usize, most: usize, what: &str) -> Export<()> {
        if count <= most {
            Ok(())
        } else {
            Err(Omission(format!("{what} is too large for Lean to check soon")))
        }
    }
}

impl From<Fault> for Omission {
    fn from(fault: Fault) -> Omission {
        Omission(fault.reason().unwrap_or_else(|problem| problem.message))
    }
}

impl From<Limit> for Omission {
    fn from(limit: Limit) -> Omission {
        Fault::from(limit).into()
    }
}

/// The file, and a sentence for each answer that it does not prove in full.
pub fn export<'a>(family: &'a Family<'a>, verdicts: &[Verdict]) -> (String, Vec<String>) {
    let questions = || family.rules.questions.iter().zip(verdicts);
    let facts = questions().filter_map(|(question, verdict)| question::exportable(question, verdict).ok());
    let set = facts.flat_map(|verified| &verified.facts).flat_map(|fact| fact.case.set.keys());
    let definitions =
        Definitions::new(family, set.filter_map(|key| family.rules.parameter_named(key)).gather());
    let lemmas = Lemmas::default();
    let section = |(index, (question, verdict))| {
        family.budget.within(STEPS, || question::section(&definitions, &lemmas, index + 1, question, verdict))
    };
    let sections = questions().enumerate().map(section).gather_vec();
    let text = file::assemble(&definitions, &lemmas.paragraphs(), &sections);
    (text, sections.into_iter().filter_map(|section| section.omission).gather())
}
