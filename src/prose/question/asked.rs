//! A question in words.

use itertools::Itertools;

use super::bare_query;
use crate::model::Family;
use crate::prose::words::{capitalised, list, ordinal, tight, written};
use crate::puzzle::{Binder, Form, Op, Query, Question, Source, Term, TermKind};

/// A yes-or-no question, as it would follow "For which n".
fn whether(family: &Family<'_>, body: &Term) -> Option<&'static str> {
    let (query, is_negated) = match &body.kind {
        TermKind::Apply(Op::Not, operands) => (bare_query(&operands[0])?, true),
        _ => (bare_query(body)?, false),
    };
    let both = match query {
        Query::Reachable | Query::Tileable if family.rules.is_tiling() => {
            ["can the board be tiled", "is there no tiling"]
        }
        Query::Reachable => ["can the goal be reached", "is the goal out of reach"],
        Query::AlwaysSolvable => ["can every start be solved", "is there a start that cannot be solved"],
        Query::FirstPlayerWins => ["does the first player win", "does the first player fail to win"],
        _ => return None,
    };
    Some(both[usize::from(is_negated)])
}

fn what(family: &Family<'_>, body: &Term) -> String {
    let text = written(body.span, family.source);
    let words = match &body.kind {
        TermKind::Query(Query::FewestMoves, _) => "what is the fewest number of moves that reach the goal",
        TermKind::Query(Query::SolvableStarts, _) => "how many starts can be solved",
        TermKind::Query(Query::Rank, _) if family.rules.is_tiling() => "what is the rank of the tiles",
        TermKind::Query(Query::Rank, _) => "what is the rank of the moves",
        TermKind::Query(Query::Invariants, _) => "what are the invariants",
        TermKind::Query(Query::Grundy, _) => "what is the Grundy value",
        TermKind::Query(Query::LosingPositions | Query::WinningMoves, _) => {
            return format!("what are the {text}");
        }
        TermKind::Query(Query::Period, _) => "what is the period of the Grundy values",
        TermKind::Query(Query::Survivor, _) => "who is left last",
        TermKind::Query(Query::Removed, Some(turn)) => match &turn.kind {
            TermKind::Number(turn) => return format!("who is the {} to leave", ordinal(turn)),
            _ => return format!("what is {text}"),
        },
        _ if body.is_condition() => {
            return whether(family, body).map_or(format!("is it true that {text}"), str::to_owned);
        }
        _ => return format!("what is {text}"),
    };
    words.into()
}

/// "n from 1 onwards"
fn binder_in_words(family: &Family<'_>, binder: &Binder) -> String {
    let names = tight(binder.names.iter().map(|name| &name.text).join(", "));
    let text = |term: &Term| written(term.span, family.source);
    match &binder.source {
        Source::Range(first, last) => {
            format!("{names} {}", tight(format!("from {} to {}", text(first), text(last))))
        }
        Source::From(first) => format!("{names} {}", tight(format!("from {} onwards", text(first)))),
        Source::Board => format!("{names} on the board"),
        _ => tight(written(binder.span, family.source)),
    }
}

/// `claiming` opens a claim, unless it is empty.
pub fn in_words(family: &Family<'_>, question: &Question, claiming: &str) -> String {
    let binders = question.binders.iter().map(|binder| binder_in_words(family, binder));
    let binders = list(binders.chain(question.every_start.then(|| "every start".into())), "and");
    let body = written(question.body.span, family.source);
    let claiming = if claiming.is_empty() { String::new() } else { format!("{claiming} ") };
    match question.form {
        Form::Ask => format!("{}?", capitalised(&what(family, &question.body))),
        Form::Table => format!("For {binders}, {}?", what(family, &question.body)),
        Form::Which => format!("For which {binders} {}?", what(family, &question.body)),
        Form::Claim if binders.is_empty() => format!("{claiming}{body}."),
        Form::Claim => format!("{claiming}for {binders}, {body}."),
    }
}
