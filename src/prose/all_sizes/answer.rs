//! The answer for all sizes, as a formula and in words.

use itertools::Itertools;

use super::cases::by_cases;
use super::wording::in_words;
use super::{Telling, games, machine, variable};
use crate::answer::{AllSizes, Verified};
use crate::automata::Automaton;
use crate::model::{Family, OpenCase};
use crate::prose::document::{Block, paragraph};
use crate::prose::fit;
use crate::prose::fit::Variable;
use crate::prose::question::answer::{assignment, assignments, plain_answer, value_in_words};
use crate::prose::question::bare_query;
use crate::puzzle::{Form, Query, Question};

const MOST_CASES: usize = 8;
const MOST_LISTED: usize = 16;

/// A formula that counts more often than this says less than its table.
const MOST_COUNTS: usize = 2;

/// The binders that vary, and equations for the others.
fn variables(question: &Question, case: &OpenCase) -> Option<(Vec<Variable>, Vec<String>)> {
    let (mut varying, mut fixed) = (Vec::<Variable>::new(), Vec::new());
    for (name, value) in question.names().zip(&case.binders) {
        match value.as_constant() {
            Some(constant) => fixed.push(format!("{} = {constant}", name.text)),
            None => varying.push(
                variable(&name.text, value).filter(|new| varying.iter().all(|own| own.track != new.track))?,
            ),
        }
    }
    Some((varying, fixed))
}

/// The one case of a question about a function of one binder, and that binder.
fn sole_variable<'s>(question: &Question, all: &'s AllSizes) -> Option<(&'s OpenCase, Variable)> {
    let [case] = &all.cases[..] else { return None };
    Some((case, variables(question, case)?.0.into_iter().exactly_one().ok()?))
}

pub fn formula<'a>(family: &'a Family<'a>, question: &Question, all: &AllSizes) -> Option<String> {
    let telling = Telling::new(family);
    if bare_query(&question.body) == Some(Query::LosingPositions) {
        return games::losing_formula(family, all.lemmas.first()?);
    }
    if !question.is_open() || question.form == Form::Claim || all.cases.len() > MOST_CASES {
        return None;
    }
    if !question.body.is_condition() {
        let (case, only) = sole_variable(question, all)?;
        return fit::function(telling.logic, family.rules, &only, &case.domain, &case.value);
    }
    let part = |case: &OpenCase| {
        let (varying, fixed) = variables(question, case)?;
        let text = telling.condition(&varying, &case.domain, &case.where_it_is(telling.logic, true).ok()?)?;
        Some(if all.cases.len() == 1 { text } else { format!("({} and ({text}))", fixed.join(" and ")) })
    };
    Some(all.cases.iter().map(part).collect::<Option<Vec<_>>>()?.join(" or ")).filter(|text| !text.is_empty())
}

/// It goes by the automata, since the listed values may all be alike and later ones not.
pub fn short_answer<'a>(
    family: &'a Family<'a>,
    question: &Question,
    verified: &Verified,
    all: &AllSizes,
) -> String {
    let (logic, text) = (Telling::new(family).logic, || formula(family, question, all));
    let never =
        |truth| all.cases.iter().all(|case| case.where_it_is(logic, truth).is_ok_and(|set| set.is_empty()));
    match question.form {
        _ if bare_query(&question.body) == Some(Query::LosingPositions) => {
            text().map_or("see below".into(), |text| format!("those in which {}", in_words(&text)))
        }
        _ if question.form == Form::Claim || !question.is_open() => plain_answer(family, question, verified),
        Form::Which if never(true) => "for none".into(),
        Form::Which if never(false) => "for all of them".into(),
        _ if question.body.is_condition() && (never(true) || never(false)) => {
            format!("in every case, {}", if never(false) { "yes" } else { "no" })
        }
        _ => match (text(), verified.rows.first()) {
            (Some(text), _) if question.body.is_condition() => format!("exactly when {}", in_words(&text)),
            (Some(text), Some(row)) if text == value_in_words(&row.value) => format!("in every case, {text}"),
            (Some(text), _) => {
                let counts = text.matches("count(").count();
                let in_cases =
                    sole_variable(question, all).filter(|_| counts > 0).and_then(|(case, only)| {
                        by_cases(Telling::new(family), &only, &case.domain, &case.value)
                    });
                in_cases
                    .or_else(|| (counts <= MOST_COUNTS).then(|| in_words(&text)))
                    .map_or("see the table".into(), |words| format!("it is {words}"))
            }
            (None, Some(_)) if question.form == Form::Which => {
                let first =
                    assignments(question, verified.rows.iter().take(MOST_LISTED).map(|row| &row.binders[..]));
                format!("for those that an automaton accepts, of which the first are {first}")
            }
            (None, None) => "for none below 200, but for some beyond".into(),
            (None, _) => "see the table".into(),
        },
    }
}

/// The members of a `which` that no formula was found for.
pub fn machine(telling: Telling<'_>, question: &Question, verified: &Verified, all: &AllSizes) -> Vec<Block> {
    let shown = || {
        let [case] = &all.cases[..] else { return None };
        let (varying, set): (_, Automaton) =
            (variables(question, case)?.0, case.where_it_is(telling.logic, true).ok()?);
        let witness = case
            .binders
            .iter()
            .map(|own| telling.logic.value_at(own, &telling.logic.witness(&set).ok()??).ok()?);
        let example = witness.collect::<Option<Vec<_>>>().filter(|_| verified.rows.is_empty());
        let example = example.map(|own| paragraph(format!("One is {}.", assignment(question, &own))));
        Some(
            example
                .into_iter()
                .chain(machine::of_numbers(telling, &set, &varying, "The automaton for the answer"))
                .collect_vec(),
        )
    };
    let is_wanted = question.form == Form::Which
        && question.is_open()
        && formula(telling.family, question, all).is_none();
    is_wanted.then(shown).flatten().unwrap_or_default()
}
