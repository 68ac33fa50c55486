//! The last step of a proof, from its facts to its question.

use crate::answer::Verified;
use crate::model::{Family, Value};
use crate::prose::question::answer::{assignment, assignments, value_in_words};
use crate::prose::question::bare_query;
use crate::prose::words::{cited, count, list, number, written};
use crate::puzzle::{Form, Op, Query, Question, TermKind};

/// The step from the facts to the question, where they are not one and the same.
pub fn conclusion(family: &Family<'_>, question: &Question, verified: &Verified) -> Option<String> {
    let body = written(question.body.span, family.source);
    let cited = cited(&body);
    let is_worked_out =
        verified.facts.is_empty() && !question.mentions(&|kind| matches!(kind, TermKind::StaysPositive(_)));
    let names = list(question.names().map(|name| &name.text), "and");
    if let Some(found) = &verified.counterexample {
        let place = if found.binders.is_empty() {
            "here".into()
        } else {
            format!("for {}", assignment(question, &found.binders))
        };
        return Some(format!(
            "{} {cited} is false {place}.",
            if is_worked_out { "Working it out," } else { "Hence" }
        ));
    }
    if let Some(horizon) = &verified.horizon {
        let is_told = verified.facts.iter().any(|fact| fact.case.open.is_some())
            && bare_query(&question.body).is_some();
        let (from, period, last) =
            (number(&horizon.steady_from()), number(&horizon.period), number(&horizon.last()));
        let open = question.names().nth(question.open_place()?)?;
        let repeats = if horizon.period.is_one() {
            "no longer changes".into()
        } else {
            format!("depends only on {} modulo\u{A0}{period}", open.text)
        };
        let stretches = horizon.stretches();
        if question.form == Form::Claim && stretches.len() > 1 {
            let later = list(
                stretches.iter().filter_map(|(first, last)| {
                    Some(format!("{} to {}", number(first.as_ref()?), number(last)))
                }),
                "and",
            );
            return Some(format!(
                "Between the values of {} at which one of its comparisons changes, {cited} {repeats}. So it is enough to try the values up to {}, and {later}; that was done.",
                open.text,
                number(&stretches[0].1)
            ));
        }
        return (!is_told).then(|| format!("Once {} is {from} or more, {cited} {repeats}. So it is enough to try the values up to {last}, and that was done.", open.text));
    }
    match (question.form, &verified.rows[..]) {
        (_, rows) if question.as_rotation(family.rules).is_some() && verified.cases > 0 => Some(format!(
            "Beginning one seat later turns the whole count by one seat, so just one beginning brings it to the seat that is wanted. {}.",
            match rows {
                [] => "It is not among those offered, or there is no such seat".into(),
                _ => format!("Moving it on by the wanted seat less the seat found, round the circle, gives {}", assignments(question, rows.iter().map(|row| &row.binders[..]))),
            }
        )),
        (Form::Claim, _) if verified.starts.by_cycle_lemma => Some(
            "The claim reads only the total and the number of good cells, so it is enough to try each total, with each number that the lemma allows. It holds for all of them.".into(),
        ),
        (Form::Claim, _) if question.every_start && verified.starts.tried == 1 => {
            Some("Nothing that the claim depends on differs from one start to another, and for one start it holds.".into())
        }
        (Form::Claim, _) if question.every_start => Some(format!(
            "The claim was worked out for {}, which between them take every value of the sums and cells that it depends on. It holds for each.",
            count(verified.starts.tried, "start")
        )),
        (Form::Ask, [row]) if bare_query(&question.body).is_none() => {
            let opening = if is_worked_out { "Working it out," } else { "So" };
            Some(match &row.value {
                Value::Truth(truth) => format!("{opening} {cited} is {truth}."),
                value => format!("{opening} {body} = {}.", value_in_words(value)),
            })
        }
        _ if verified.cases == 0 => Some("There is no case to try.".into()),
        _ if is_worked_out && names.is_empty() => {
            Some(format!("Working it out, {cited} is true."))
        }
        _ if is_worked_out => {
            Some(format!("Work it out in each of the {}.", count(verified.cases, "case")))
        }
        (Form::Claim, _)
            if matches!(question.body.kind, TermKind::Apply(Op::Implies, _)) && verified.cases > 1 =>
        {
            Some(format!(
                "Where its premise is false there is nothing to prove, so the claim holds in each of the {}.",
                count(verified.cases, "case")
            ))
        }
        (Form::Claim, _) if bare_query(&question.body).is_none() => Some(format!(
            "Hence the claim holds{}.",
            if verified.cases > 1 {
                format!(" in each of the {}", count(verified.cases, "case"))
            } else {
                String::new()
            }
        )),
        _ => None,
    }
}

/// "the rank is 4"
pub fn finding_in_words(query: Query, value: &Value) -> String {
    let (holds, words) = (*value == Value::Truth(true), value_in_words(value));
    let either = |yes: &str, no: &str| if holds { yes } else { no }.to_owned();
    match query {
        Query::Reachable => either("the goal can be reached", "the goal cannot be reached"),
        Query::Tileable => either("the board can be tiled", "the board cannot be tiled"),
        Query::AlwaysSolvable => either("every start can be solved", "some start cannot be solved"),
        Query::FirstPlayerWins => either("the first player wins", "the first player does not win"),
        Query::WinningMoves => format!("the first player has {words}"),
        Query::FewestMoves if value.as_number().is_none() => "the goal cannot be reached".into(),
        Query::FewestMoves => format!("the fewest number of moves is {words}"),
        Query::SolvableStarts => format!("the number of starts that can be solved is {words}"),
        Query::Invariants if words == "none" => "there is no invariant".into(),
        Query::Invariants => format!("a complete set has {words}"),
        Query::Grundy => format!("the Grundy value is {words}"),
        Query::Survivor => format!("seat {words} is left last"),
        Query::Removed => format!("seat {words} leaves on that turn"),
        _ => format!("the {} is {words}", query.words()),
    }
}
