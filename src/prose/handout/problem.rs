//! The problem as it is set. Nothing here sees a verdict, so nothing here can give an answer away.

use itertools::Itertools;

use crate::model::Family;
use crate::prose::document::{Block, Standing, Words, lead, paragraph};
use crate::prose::{question, rules};
use crate::puzzle::{Form, Op, Query, Question, Rules, TermKind};

pub fn rules<'a>(family: &'a Family<'a>) -> Vec<Block> {
    let mut blocks = rules::introduction(family);
    blocks.retain(|block| !matches!(block, Block::Title(_)));
    blocks
}

/// A claim may be false, so it is put as an open question.
pub fn posed(family: &Family<'_>, index: usize) -> Words {
    question::numbered(family, index, "Prove or disprove:")
}

/// A heading with no answer under it.
pub fn heading(text: Words) -> Block {
    Block::Question { text, answer: String::new(), standing: Standing::Open }
}

pub fn questions<'a>(family: &'a Family<'a>) -> Vec<Block> {
    let questions = &family.rules.questions;
    let terms = questions
        .iter()
        .filter(|question| question.authors.wording.is_none())
        .flat_map(|question| terms(family.rules, question))
        .unique()
        .join(" ");
    let each = (0..questions.len()).map(|index| match posed(family, index) {
        Words::Generated(text) => lead(text),
        Words::Authors(text) => Block::Authors { lead: None, text },
    });
    each.chain((!terms.is_empty()).then(|| paragraph(terms))).collect()
}

/// What a pupil must be told to read the question: the words of the puzzle language that it quotes, and any
/// technical term.
fn terms(rules: &Rules, question: &Question) -> Vec<&'static str> {
    let is_quoted = question.form == Form::Claim || question::bare_query(&question.body).is_none();
    let is_negation = matches!(&question.body.kind, TermKind::Apply(Op::Not, parts)
        if question::bare_query(&parts[0]).is_some() && question.form != Form::Claim);
    let plain = [
        (Query::Reachable, "“Reachable” means that legal moves lead from the start to the goal."),
        (Query::Tileable, "“Tileable” means that the tiles can cover the board exactly."),
        (Query::FewestMoves, "“Fewest moves” is the length of a shortest way to the goal."),
        (Query::AlwaysSolvable, "“Always solvable” means that the goal can be reached from every start."),
        (Query::SolvableStarts, "“Solvable starts” counts the starts from which the goal can be reached."),
        (Query::Survivor, "The “survivor” is the seat that is left last."),
        (Query::Removed, "“Removed(j)” is the seat that leaves on turn j."),
    ];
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
            "A heap's Grundy value is the least of 0, 1, 2, … that is not the value of a position one move on; \
             the period is that of the values of heaps of 0, 1, 2, ….",
        ),
        (Query::LosingPositions, "A position is losing if the player to move loses against best play."),
    ];
    let mentions =
        |wanted: Query| question.mentions(&|kind| matches!(kind, TermKind::Query(own, _) if *own == wanted));
    let has_period =
        rules.questions.iter().any(|other| question::bare_query(&other.body) == Some(Query::Period));
    let queries = plain.into_iter().filter(|_| is_quoted && !is_negation).chain(technical);
    let total = match rules.board() {
        Some(_) => "The “total” is the sum of all the cells.",
        None => "The “total” is the sum of all the numbers.",
    };
    let others = [
        (question.mentions(&|kind| matches!(kind, TermKind::Total)), total),
        (
            question.mentions(&|kind| matches!(kind, TermKind::StaysPositive(_))),
            "“Stays positive(i)” means that, adding up the cells once round from cell i, every running total is positive.",
        ),
    ];
    queries
        .map(|(query, meaning)| (mentions(query) && !(query == Query::Grundy && has_period), meaning))
        .chain(others)
        .filter_map(|(is_used, meaning)| is_used.then_some(meaning))
        .collect()
}
