//! A handout: the problem, graded hints and the solution, each of which can be printed alone.

mod all_sizes;
mod colourings;
mod counting;
mod evidence;
mod exercises;
mod games;
mod heaps;
mod hints;
mod invariants;
mod key;
mod problem;
mod searches;
mod structure;

use itertools::Itertools;

pub use self::exercises::{sheet, without_start};
pub use self::key::moves;
use super::document::{Block, Document, finished};
use super::writer::Writer;
use crate::answer::Verdict;
use crate::base::gather::Gather;
use crate::model::Family;

/// A part of a handout. Each begins on a page of its own, under its own title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The rules and the questions, with no answer.
    Problem,
    /// For each question, hints that give away more and more.
    Hints,
    /// The answers and their proofs.
    Solution,
}

/// One part for one puzzle, without its title. A solution restates the rules if the problem is not printed.
pub fn part<'a>(family: &'a Family<'a>, verdicts: &[Verdict], part: Part, printed: &[Part]) -> Vec<Block> {
    let blocks = match part {
        Part::Problem => [problem::rules(family), problem::questions(family)].concat(),
        Part::Hints => hints::for_each_question(family, verdicts),
        Part::Solution if printed.contains(&Part::Problem) => Writer::sections(family, verdicts),
        Part::Solution => [problem::rules(family), Writer::sections(family, verdicts)].concat(),
    };
    finished(family.rules, blocks)
}

/// The same part of each puzzle, with the puzzle's own title.
pub type Sections = Vec<(Option<String>, Vec<Block>)>;

/// One puzzle's handout, or a worksheet of several: all problems, then all hints, then all solutions.
pub fn worksheet(title: Option<&str>, parts: Vec<(Part, Sections)>) -> Document {
    pages(parts.into_iter().map(|(part, sections)| {
        let (name, all) = match part {
            Part::Problem => ("Problem", ""),
            Part::Hints => ("Hints", ": hints"),
            Part::Solution => ("Solution", ": solutions"),
        };
        match <[_; 1]>::try_from(sections) {
            Ok([(heading, blocks)]) => headed(title.or(heading.as_deref()), name, blocks),
            Err(sections) => {
                let numbered = sections.into_iter().enumerate().flat_map(|(place, (heading, blocks))| {
                    let heading =
                        heading.map_or(String::new(), |heading| format!(". {}", one_line(&heading)));
                    [Block::Part(format!("Problem {}{}", place + 1, heading))].into_iter().chain(blocks)
                });
                let title = Block::Title(one_line(title.unwrap_or("Worksheet")) + all);
                [title].into_iter().chain(numbered).gather()
            }
        }
    }))
}

fn headed(title: Option<&str>, name: &str, blocks: Vec<Block>) -> Vec<Block> {
    let heading = match title.map(one_line).filter(|title| !title.is_empty()) {
        Some(title) => vec![Block::Title(title), Block::Part(name.into())],
        None => vec![Block::Title(name.into())],
    };
    [heading, blocks].concat()
}

fn pages(parts: impl Iterator<Item = Vec<Block>>) -> Document {
    Itertools::intersperse(parts, vec![Block::PageBreak]).concat()
}

fn one_line(title: &str) -> String {
    title.split_whitespace().join(" ")
}
