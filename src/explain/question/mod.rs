//! A question's heading.

pub mod answer;
mod asked;
pub mod formula;
pub mod table;

use self::answer::short_answer;
use self::asked::in_words;
use super::document::{Block, Standing};
use crate::answer::Verdict;
use crate::language::syntax::{Expr, ExprKind, Query};
use crate::model::Family;

/// The query, if it is all that the expression says.
pub fn bare_query(expr: &Expr) -> Option<Query> {
    if let ExprKind::Query(query, _) = expr.kind { Some(query) } else { None }
}

/// The question in words, with its number if there are several.
pub fn numbered(family: &Family<'_>, index: usize) -> String {
    let questions = &family.rules.questions;
    let place = if questions.len() > 1 { format!("{}. ", index + 1) } else { String::new() };
    place + &in_words(family, &questions[index])
}

pub fn heading<'a>(family: &'a Family<'a>, index: usize, verdict: &Verdict) -> Block {
    let questions = &family.rules.questions;
    let (answer, standing) = match verdict {
        Verdict::Undecided(_) => ("Undecided.".into(), Standing::Open),
        Verdict::Rejected(_) => ("Rejected.".into(), Standing::Failed),
        Verdict::Verified(verified) => {
            let standing = match (&verified.counterexample, &verified.bound) {
                (Some(_), _) => Standing::Failed,
                (_, Some(_)) => Standing::Open,
                _ => Standing::Proved,
            };
            (short_answer(family, &questions[index], verified), standing)
        }
    };
    Block::Question { text: numbered(family, index), answer, standing }
}
