//! The problem as it is set. Nothing here sees a verdict, so nothing here can give an answer away.

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::model::Family;
use crate::prose::document::{Block, Standing, lead, paragraph};
use crate::prose::text::{Joined, Text};
use crate::prose::{question, rules};
use crate::puzzle::{Query, Question, Rules, TermKind};

const START: &str = "Any position at all may be a start. It is solved by moves that take it to the goal.";

pub fn rules<'a>(family: &'a Family<'a>) -> Vec<Block> {
    let mut blocks = rules::introduction(family);
    blocks.retain(|block| !matches!(block, Block::Title(_)));
    blocks
}

/// A claim may be false, so it is put as an open question.
pub fn posed(family: &Family<'_>, index: usize) -> Text {
    question::numbered(family, index, "Prove or disprove:")
}

/// A heading with no answer under it.
pub fn heading(text: Text) -> Block {
    Block::Question { text, answer: Text::default(), standing: Standing::Open }
}

pub fn questions<'a>(family: &'a Family<'a>) -> Vec<Block> {
    let questions = &family.rules.questions;
    let terms = questions
        .iter()
        .filter(|question| question.authors.wording.is_none())
        .flat_map(|question| terms(family.rules, question))
        .unique()
        .joined(" ");
    let each = (0..questions.len()).map(|index| match questions[index].authors.wording {
        None => lead(posed(family, index)),
        Some(_) => Block::Authors { lead: None, text: posed(family, index).plain() },
    });
    each.chain((!terms.is_empty()).then(|| paragraph(terms))).gather()
}

/// The technical terms that a pupil must be told, to read the question.
fn terms(rules: &Rules, question: &Question) -> Vec<&'static str> {
    let technical = [
        (
            Query::Rank,
            "The rank is the least number of vectors that generate the same changes as all the moves do.",
        ),
        (
            Query::Invariants,
            "An invariant is a weighted sum that no move changes, exactly or modulo some number.",
        ),
        (
            Query::Grundy,
            "A position's Grundy value is the least of 0, 1, 2, … that is not the value of a position one move on.",
        ),
        (
            Query::Period,
            "<A heap>'s Grundy value is the least of 0, 1, 2, … that is not the value of a position one move on; \
             the period is that of the values of <heaps> of 0, 1, 2, ….",
        ),
        (Query::AlwaysSolvable, START),
        (Query::SolvableStarts, START),
        (Query::LosingPositions, "A position is losing if the player to move loses against best play."),
    ];
    let mentions = |wanted: Query| {
        question.mentions(&|kind| matches!(kind, TermKind::Query(query, _) if *query == wanted))
    };
    let has_period =
        rules.questions.iter().any(|other| question::bare_query(&other.body) == Some(Query::Period));
    let running = "The running totals from <a cell> are the sums along the way, as one adds up the <cells> once round from there.";
    let used = technical
        .into_iter()
        .filter(|(query, _)| mentions(*query) && !(*query == Query::Grundy && has_period));
    let has_totals = question.mentions(&|kind| matches!(kind, TermKind::StaysPositive(_)));
    used.map(|(_, meaning)| meaning)
        .chain(has_totals.then_some(running))
        .chain(question.every_start.then_some("“Every start” means every position that there is."))
        .gather()
}
