//! A question in words, with its short answer.

use itertools::Itertools;

use super::document::{Block, Standing};
use super::formula::formula;
use super::scene::Scene;
use super::structure::{census_counts, kinds_of_invariant};
use super::words::{capitalised, count, list, number, ordinal, short_list, spelt, tight, tuple, written};
use super::{all_sizes, games};
use crate::answer::{Finding, Verdict, Verified};
use crate::base::int::Int;
use crate::certificate::{Evidence, Stuck};
use crate::language::syntax::{Expr, ExprKind, Form, Op, Query, Question, Source};
use crate::model::{Family, Fate, Outcome, Row, Value};

const MOST_MEMBERS: usize = 60;
const LONGEST_FORMULA: usize = 400;

/// The query, if it is all that the expression says.
pub fn bare_query(expr: &Expr) -> Option<Query> {
    if let ExprKind::Query(query, _) = expr.kind { Some(query) } else { None }
}

/// A yes-or-no question, as it would follow "For which n".
fn whether(family: &Family<'_>, body: &Expr) -> Option<&'static str> {
    let (query, is_negated) = match &body.kind {
        ExprKind::Apply(Op::Not, operands) => (bare_query(&operands[0])?, true),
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

fn what(family: &Family<'_>, body: &Expr) -> String {
    let text = written(body.span, family.source);
    let words = match &body.kind {
        ExprKind::Query(Query::FewestMoves, _) => "what is the fewest number of moves that reach the goal",
        ExprKind::Query(Query::SolvableStarts, _) => "how many starts can be solved",
        ExprKind::Query(Query::Rank, _) if family.rules.is_tiling() => "what is the rank of the tiles",
        ExprKind::Query(Query::Rank, _) => "what is the rank of the moves",
        ExprKind::Query(Query::Invariants, _) => "what are the invariants",
        ExprKind::Query(Query::Grundy, _) => "what is the Grundy value",
        ExprKind::Query(Query::LosingPositions | Query::WinningMoves, _) => {
            return format!("what are the {text}");
        }
        ExprKind::Query(Query::Period, _) => "what is the period of the Grundy values",
        ExprKind::Query(Query::Survivor, _) => "who is left last",
        ExprKind::Query(Query::Removed, Some(turn)) => match &turn.kind {
            ExprKind::Number(turn) => return format!("who is the {} to leave", ordinal(turn)),
            _ => return format!("what is {text}"),
        },
        _ if body.is_condition() => {
            return whether(family, body).map_or(format!("is it true that {text}"), str::to_owned);
        }
        _ => return format!("what is {text}"),
    };
    words.into()
}

fn in_words(family: &Family<'_>, question: &Question) -> String {
    let binders = question
        .binders
        .iter()
        .map(|binder| tight(written(binder.span, family.source).replace("..", " to ")));
    let binders = binders.map(|binder| {
        binder.strip_suffix("\u{A0}to\u{A0}").map_or(binder.clone(), |open| format!("{open}\u{A0}onwards"))
    });
    let binders = binders.map(|binder| {
        if binder.contains("\u{A0}to\u{A0}") || binder.ends_with("onwards") {
            binder.replacen("\u{A0}in\u{A0}", " from\u{A0}", 1)
        } else {
            binder
        }
    });
    let binders = binders.map(|binder| binder.replace("\u{A0}in\u{A0}board", " on the board"));
    let binders = list(binders.chain(question.every_start.then(|| "every start".into())), "and");
    let body = written(question.body.span, family.source);
    match question.form {
        Form::Ask => format!("{}?", capitalised(&what(family, &question.body))),
        Form::Table => format!("For {binders}, {}?", what(family, &question.body)),
        Form::Which => format!("For which {binders} {}?", what(family, &question.body)),
        Form::Claim if binders.is_empty() => format!("Claim: {body}."),
        Form::Claim => format!("Claim: for {binders}, {body}."),
    }
}

pub fn value_in_words(value: &Value) -> String {
    match value {
        Value::Number(value) => number(value),
        Value::Truth(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::List(moduli) if moduli.is_empty() => "none".into(),
        Value::List(moduli) => kinds_of_invariant(moduli.iter()),
        Value::Positions(positions) => spelt(positions.len(), "winning move"),
        Value::Nothing | Value::Open(_) => "none".into(),
    }
}

/// "n = 5", or "(p, q) = (2, 4)"
pub fn assignments<'r>(question: &Question, rows: impl Iterator<Item = &'r [Int]>) -> String {
    let values = short_list(rows.map(|row| tuple(row.iter().map(number).collect())), "and", MOST_MEMBERS);
    format!("{}\u{A0}=\u{A0}{values}", tuple(question.names().map(|name| name.text.clone()).collect()))
}

fn sole_answer<'a>(
    family: &'a Family<'a>,
    question: &Question,
    verified: &Verified,
    value: &Value,
) -> String {
    match (bare_query(&question.body), verified.facts.first().map(|fact| &fact.finding), value) {
        (Some(Query::LosingPositions), Some(Finding::Game(judge)), _) => {
            return games::losing_in_words(&family.plain(), judge).unwrap_or("see below".into());
        }
        (Some(Query::Period), _, Value::List(found)) if found[1].is_zero() => {
            return format!("{}, from the beginning", found[0]);
        }
        (Some(Query::Period), _, Value::List(found)) => {
            return format!("{}, from size {} on", found[0], found[1]);
        }
        (Some(Query::Period), ..) if verified.bound.is_some() => return "none shows".into(),
        (Some(Query::Period), ..) => return "there is none".into(),
        (Some(Query::FirstPlayerWins), Some(Finding::Played(_, played)), _) if played.fate == Fate::Drawn => {
            return "no: neither player can force a win".into();
        }
        (.., Value::Positions(positions)) => {
            return format!(
                "there {} {}",
                if positions.len() == 1 { "is" } else { "are" },
                value_in_words(value)
            );
        }
        _ => {}
    }
    let evidence = verified.facts.first().map(|fact| &*fact.evidence);
    match (bare_query(&question.body), evidence) {
        (Some(Query::AlwaysSolvable), Some(Evidence::Stuck(Stuck { census: Some(census), .. }))) => {
            match census_counts(&family.plain(), census) {
                Ok((all, solvable)) if all.bits() <= 64 => format!("no: only {solvable} of the {all} can"),
                _ => "no".into(),
            }
        }
        (Some(Query::FewestMoves), _) if *value == Value::Nothing => {
            "there is none: the goal cannot be reached".into()
        }
        (Some(Query::Survivor | Query::Removed), _) => format!("seat {}", value_in_words(value)),
        _ => value_in_words(value),
    }
}

fn members<'a>(family: &'a Family<'a>, question: &Question, verified: &Verified) -> String {
    let rows = &verified.rows;
    let some = || assignments(question, rows.iter().map(|Row { binders, .. }| &binders[..]));
    match formula(family, question, verified).filter(|formula| formula.len() <= LONGEST_FORMULA) {
        _ if rows.is_empty() => "for none".into(),
        _ if rows.len() == verified.cases => "for all of them".into(),
        Some(formula) if formula.ends_with(" mod 2 = 0") && !formula.contains(" or ") => {
            format!("exactly for even {}", formula.replace(" mod 2 = 0", ""))
        }
        Some(formula) if formula.ends_with(" mod 2 = 1") && !formula.contains(" or ") => {
            format!("exactly for odd {}", formula.replace(" mod 2 = 1", ""))
        }
        Some(formula) => format!("exactly when {}", all_sizes::in_words(&formula)),
        None if verified.horizon.is_some() => format!("for {}, and so on in the same pattern", some()),
        None if rows.len() > MOST_MEMBERS => format!("for {} ({})", some(), count(rows.len(), "case")),
        None => format!("for {}", some()),
    }
}

/// The answer from the cases that were tried.
pub fn plain_answer<'a>(family: &'a Family<'a>, question: &Question, verified: &Verified) -> String {
    match (question.form, &verified.counterexample, &verified.rows[..]) {
        (Form::Claim, Some(found), _) if found.binders.is_empty() => "false".into(),
        (Form::Claim, Some(found), _) => {
            format!("false: it fails for {}", assignments(question, [&found.binders[..]].into_iter()))
        }
        (Form::Claim, None, _) if verified.bound.is_some() => "no counterexample".into(),
        (Form::Claim, None, _) => "true".into(),
        (Form::Ask, _, [row]) => sole_answer(family, question, verified, &row.value),
        (Form::Which, ..) => members(family, question, verified),
        (_, _, []) => "there is no such case".into(),
        (_, _, [row]) => value_in_words(&row.value),
        (_, _, rows) => match rows.iter().map(|row| &row.value).all_equal_value() {
            Ok(value) => format!("in every case, {}", value_in_words(value)),
            Err(_) => {
                match formula(family, question, verified).filter(|formula| !formula.contains(" for ")) {
                    Some(formula) if rows[0].value.as_number().is_some() => format!("it is {formula}"),
                    _ => "see the table".into(),
                }
            }
        },
    }
}

fn short_answer<'a>(family: &'a Family<'a>, question: &Question, verified: &Verified) -> String {
    let answer = match &verified.all_sizes {
        Some(all) => all_sizes::short_answer(family, question, verified, all),
        None => plain_answer(family, question, verified),
    };
    match &verified.bound {
        Some(bound) => {
            let open = question.binders.iter().filter(|binder| matches!(binder.source, Source::From(_)));
            let name = open.exactly_one().map_or(String::new(), |only| format!("{} = ", only.names[0].text));
            format!("Not proved, only checked up to {}: {answer}.", tight(name + &number(bound)))
        }
        None => format!("{}.", capitalised(&answer)),
    }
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
    let place = if questions.len() > 1 { format!("{}. ", index + 1) } else { String::new() };
    Block::Question { text: format!("{place}{}", in_words(family, &questions[index])), answer, standing }
}

const MOST_TABLE_ROWS: usize = 200;
const FEWEST_TABLE_ROWS: usize = 12;

/// The answer to `winning moves`; `None` for any other question.
pub fn winning_moves_in_words<'a>(family: &'a Family<'a>, verified: &Verified) -> Option<Vec<String>> {
    let Value::Positions(targets) = &verified.rows.first()?.value else { return None };
    let in_words = || -> Outcome<_> { games::winning_moves(&Scene::new(&family.plain())?, targets) };
    in_words().ok()
}

/// The table that answers an `ask for`, or the list of winning moves, unless the heading has said it all.
pub fn table<'a>(family: &'a Family<'a>, question: &Question, verified: &Verified) -> Vec<Block> {
    if let Some(moves) = winning_moves_in_words(family, verified).filter(|moves| !moves.is_empty()) {
        let more = (moves.len() > MOST_MEMBERS).then(|| format!("and {} more", moves.len() - MOST_MEMBERS));
        return vec![Block::Items(moves.into_iter().take(MOST_MEMBERS).chain(more).collect())];
    }
    if question.form != Form::Table || verified.rows.iter().map(|row| &row.value).all_equal() {
        return Vec::new();
    }
    let header =
        question.names().map(|name| name.text.clone()).chain([family.quote(question.body.span)]).collect();
    // A pattern that is proved to repeat need be seen only twice.
    let twice = verified.horizon.as_ref().filter(|_| question.names().count() == 1).and_then(|horizon| {
        (horizon.last() + &horizon.period - &verified.rows[0].binders[0] + Int::ONE).to_usize()
    });
    let twice =
        twice.or(verified.all_sizes.as_ref().filter(|_| question.is_open()).map(|_| 2 * FEWEST_TABLE_ROWS));
    let most = twice.map_or(MOST_TABLE_ROWS, |rows| rows.clamp(FEWEST_TABLE_ROWS, MOST_TABLE_ROWS));
    let rows = verified
        .rows
        .iter()
        .take(most)
        .map(|row| row.binders.iter().map(number).chain([value_in_words(&row.value)]).collect());
    let more = verified.rows.len().checked_sub(most).filter(|more| *more > 0);
    let note = more.map(|more| {
        super::document::paragraph(format!("The table goes on for {}.", count(more, "more row")))
    });
    [Block::Table { header, rows: rows.collect() }].into_iter().chain(note).collect()
}
