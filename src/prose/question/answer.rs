//! The short answer that stands beside a question.

use itertools::Itertools;

use super::bare_query;
use super::formula::formula;
use crate::answer::{Finding, Verified};
use crate::base::int::Int;
use crate::certificate::{Evidence, Stuck};
use crate::model::{Family, Fate, Row, Value};
use crate::prose::arguments::complete_set::census_counts;
use crate::prose::sums::listing::kinds_of_invariant;
use crate::prose::words::{capitalised, count, number, short_list, spelt, tight, tuple};
use crate::prose::{all_sizes, games};
use crate::puzzle::{Form, Query, Question, Source};

pub const MOST_MEMBERS: usize = 60;
const LONGEST_FORMULA: usize = 400;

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

pub fn assignment(question: &Question, values: &[Int]) -> String {
    assignments(question, [values].into_iter())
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
            format!("false: it fails for {}", assignment(question, &found.binders))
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
                match formula(family, question, verified).filter(|formula| formula.len() <= LONGEST_FORMULA) {
                    Some(formula) if question.body.is_condition() => {
                        format!("exactly when {}", all_sizes::in_words(&formula))
                    }
                    Some(formula) if !formula.contains(" for ") => format!("it is {formula}"),
                    _ => "see the table".into(),
                }
            }
        },
    }
}

pub fn short_answer<'a>(family: &'a Family<'a>, question: &Question, verified: &Verified) -> String {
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
