//! The answer for all sizes, as a formula and in words.

use itertools::Itertools;

use super::cases::function_in_words;
use super::{Telling, games, machine, variable};
use crate::answer::{AllSizes, Verified};
use crate::automata::Automaton;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Family, OpenCase};
use crate::prose::document::{Block, paragraph};
use crate::prose::expression::{self, equals, joined};
use crate::prose::fit;
use crate::prose::fit::Variable;
use crate::prose::question::answer::{assignment, assignments, exactly_when, plain_answer};
use crate::prose::question::bare_query;
use crate::prose::text::{Joined, Text, math, say};
use crate::puzzle::{Form, Op, Query, Question, Term, TermKind};

const MOST_CASES: usize = 8;
const MOST_LISTED: usize = 16;

/// What sort of thing a short answer says.
#[derive(Clone, Copy)]
pub enum Gist {
    SeeBelow,
    Never,
    Always,
    When,
    Value,
    Other,
}

/// The binders that vary, and equations for the others.
fn variables(question: &Question, case: &OpenCase) -> Option<(Vec<Variable>, Vec<Term>)> {
    let (mut varying, mut fixed) = (Vec::<Variable>::new(), Vec::new());
    for (name, value) in question.names().zip(&case.binders) {
        match value.as_constant() {
            Some(constant) => fixed.push(equals(&expression::variable(&name.text), constant.clone())),
            None => varying.push(
                variable(&name.text, value)
                    .filter(|new| varying.iter().all(|earlier| earlier.track != new.track))?,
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

pub fn formula<'a>(family: &'a Family<'a>, question: &Question, all: &AllSizes) -> Option<Term> {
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
        let condition =
            telling.condition(&varying, &case.domain, &case.where_it_is(telling.logic, true).ok()?)?;
        Some(if all.cases.len() == 1 {
            condition
        } else {
            joined(Op::And, [fixed, vec![condition]].concat())
        })
    };
    all.cases
        .iter()
        .map(part)
        .gather::<Option<Vec<_>>>()
        .filter(|parts| !parts.is_empty())
        .map(|parts| joined(Op::Or, parts))
}

/// It goes by the automata, since the listed values may all be alike and later ones not.
/// For a range that begins beyond what a table lists.
fn first_values(telling: Telling<'_>, question: &Question, all: &AllSizes) -> Option<Text> {
    let (case, only) = sole_variable(question, all)?;
    let value = |step: usize| {
        let point = [(only.track, Int::from(step))].into();
        telling
            .logic
            .accepts(&case.domain, &point)
            .ok()?
            .then(|| telling.logic.value_at(&case.value, &point).ok()?)?
    };
    let values: Vec<Int> = (0..MOST_LISTED).map(value).gather::<Option<_>>()?;
    Some(say!(
        "from {} on, it is {}, and so on",
        math!("{} = {}", telling.in_words(&only.term), only.offset),
        values.joined(", ")
    ))
}

pub fn short_answer<'a>(
    family: &'a Family<'a>,
    question: &Question,
    verified: &Verified,
    all: &AllSizes,
) -> (Text, Gist) {
    let (telling, formula) = (Telling::new(family), || formula(family, question, all));
    let never = |truth| {
        all.cases.iter().all(|case| case.where_it_is(telling.logic, truth).is_ok_and(|set| set.is_empty()))
    };
    let table = || match verified.rows.is_empty() {
        true => {
            (first_values(telling, question, all).unwrap_or("it has no short formula".into()), Gist::SeeBelow)
        }
        false => ("see the table".into(), Gist::SeeBelow),
    };
    match question.form {
        _ if bare_query(&question.body) == Some(Query::LosingPositions) => (
            formula()
                .map_or("see below".into(), |formula| say!("those in which {}", telling.in_words(&formula))),
            Gist::SeeBelow,
        ),
        _ if question.form == Form::Claim || !question.is_open() => {
            (plain_answer(family, question, verified), Gist::SeeBelow)
        }
        Form::Which if never(true) => ("for none".into(), Gist::Never),
        Form::Which if never(false) => ("for all of them".into(), Gist::Always),
        _ if question.body.is_condition() && (never(true) || never(false)) => {
            (say!("in every case, {}", if never(false) { "yes" } else { "no" }), Gist::Other)
        }
        _ => match (formula(), verified.rows.first()) {
            (Some(formula), _) if question.body.is_condition() => {
                (exactly_when(family.rules, &formula), Gist::When)
            }
            (Some(Term { kind: TermKind::Number(value), .. }), _) => {
                (say!("in every case, {}", value), Gist::Other)
            }
            (Some(formula), _) => {
                let sole = sole_variable(question, all);
                let words = sole.and_then(|(case, only)| {
                    function_in_words(telling, &formula, &only, &case.domain, &case.value)
                });
                words.map_or_else(table, |words| (say!("it is {}", words), Gist::Value))
            }
            (None, Some(_)) if question.form == Form::Which => {
                let first =
                    assignments(question, verified.rows.iter().take(MOST_LISTED).map(|row| &row.binders[..]));
                (say!("for those that an automaton accepts, of which the first are {}", first), Gist::When)
            }
            (None, None) if question.body.is_condition() => {
                ("for none below 200, but for some beyond".into(), Gist::When)
            }
            (None, _) => table(),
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
            .map(|binder| telling.logic.value_at(binder, &telling.logic.witness(&set).ok()??).ok()?);
        let example = witness.gather::<Option<Vec<_>>>().filter(|_| verified.rows.is_empty());
        let example = example.map(|values| paragraph(say!("One is {}.", assignment(question, &values))));
        Some(
            example
                .into_iter()
                .chain(machine::of_numbers(telling, &set, &varying, "The automaton for the answer"))
                .gather_vec(),
        )
    };
    let is_wanted = question.form == Form::Which
        && question.is_open()
        && formula(telling.family, question, all).is_none();
    is_wanted.then(shown).flatten().unwrap_or_default()
}
