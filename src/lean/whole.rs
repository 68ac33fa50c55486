//! The theorem that states a question with its answer, from the theorems for its cases.

use std::rc::Rc;

use itertools::Itertools;

use super::binders::{Range, tuple};
use super::case::{BY_COMPUTING, Case, Lemmas};
use super::code::{Code, Grip};
use super::definitions::Definitions;
use super::expression::Writer;
use super::fact::Theorem;
use super::{Export, Omission};
use crate::answer::{Verified, case_of};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Datum;
use crate::model::{Fault, Flow, Instance, Oracle, Outcome, Reach, Scope, Value};
use crate::puzzle::{Form, Query, Question, TermKind};

pub const MOST_CASES: usize = 100;

/// Lets binders be gone through, unless their ranges depend on an answer.
struct NoAnswers;

impl Oracle for NoAnswers {
    fn ask(&self, _: &Rc<Instance<'_>>, _: Query, _: Option<&Int>) -> Outcome<Value> {
        Err(Fault::Unsettled("a range depends on an answer".into()))
    }
}

/// The values of the binders in each case that the answer rests on. Each has a fact for each of its queries.
fn cases<'a>(
    definitions: &Definitions<'a>,
    question: &Question,
    verified: &Verified,
) -> Export<Vec<Vec<Int>>> {
    let (family, mut cases) = (definitions.family, Vec::new());
    let mut visit = |scope: &mut Scope<'_, 'a>| {
        let lacks_a_fact = |kind: &TermKind| match kind {
            TermKind::Query(query, _) => {
                let case = case_of(&scope.instance, *query, None);
                !verified.facts.iter().any(|fact| fact.query == *query && fact.case == case)
            }
            _ => false,
        };
        if cases.len() == MOST_CASES || question.body.contains(&lacks_a_fact) {
            return Err(Fault::Unsettled("the theorems here do not cover each of its cases".into()));
        }
        cases.push(scope.bound_numbers().gather());
        Ok(Flow::Continue)
    };
    match &verified.counterexample {
        Some(counterexample) => family.in_one_case(question, &NoAnswers, &counterexample.binders, &mut visit),
        None => family.each_case(question, &NoAnswers, Reach::Open, &mut visit),
    }?;
    Ok(cases)
}

/// Reads the start, with a number for each varying parameter that the question leaves alone.
fn writer<'d, 'a>(
    definitions: &'d Definitions<'a>,
    lemmas: &'d Lemmas,
    question: &Question,
) -> Export<Writer<'d, 'a>> {
    let set = question.binders.iter().flat_map(|binder| binder.sets.iter().flatten()).gather_vec();
    let follows = |index: &usize| {
        !set.contains(&index)
            && set.iter().any(|set| definitions.rules().parameters[*index].uses.contains(set))
    };
    if question.every_start || question.sets_parameters_inside() || definitions.varying.iter().any(follows) {
        return Err(Omission::new("the question as a whole has no translation"));
    }
    Ok(Case::new(definitions, lemmas, definitions.family.plain()).writer)
}

/// `facts` names the theorems for the single cases.
pub fn answer(
    definitions: &Definitions<'_>,
    lemmas: &Lemmas,
    question: &Question,
    verified: &Verified,
    facts: &[String],
) -> Export<Theorem> {
    let mut outer = writer(definitions, lemmas, question)?;
    outer.position = outer.defined("start").unwrap_or(outer.position.clone());
    let (mut inner, ranges) = outer.within(&question.binders)?;
    inner.position = inner.defined("start").unwrap_or(inner.position.clone());
    let (body, cases) = (inner.code(&question.body)?, cases(definitions, question, verified)?);
    let for_each = |body: Code| ranges.iter().rev().fold(body, |body, range| range.for_all(&body));
    let from_facts = format!("simp only [{}] <;> decide +kernel", facts.join(", "));
    let numbers = |case: &[Int]| case.iter().map(Code::number).gather_vec();
    if let Some(counterexample) = verified.counterexample.as_ref().filter(|_| !ranges.is_empty()) {
        let mut values = numbers(&counterexample.binders).into_iter().map(|value| value.tight());
        let member =
            |range: &Range| format!("{} ({BY_COMPUTING})", values.by_ref().take(range.names.len()).join(" "));
        let proof = format!(
            "by\n  intro holds\n  have := holds {}\n  revert this\n  {from_facts}",
            ranges.iter().map(member).join(" ")
        );
        return Ok(Theorem::new(for_each(body).not().to_string(), proof));
    }
    let statement = match (question.form, &verified.value) {
        (Form::Ask | Form::Claim, Datum::Truth(true)) => body,
        (Form::Ask | Form::Claim, Datum::Truth(false)) => body.not(),
        (Form::Which | Form::Table, _) if verified.rows.iter().all(|row| row.value.truth().is_ok()) => {
            let members = verified.rows.iter().filter(|row| row.value == Value::Truth(true));
            let members = Code::list(members.map(|row| tuple(&numbers(&row.binders))));
            let is_member = Code::new(Grip::Comparison, format!("{} ∈ {members}", tuple(&inner.locals)));
            body.iff(&is_member)
        }
        _ => return Err(Omission::new("the question as a whole has no translation")),
    };
    if ranges.is_empty() {
        return Ok(Theorem::new(statement.to_string(), format!("by\n  {from_facts}")));
    }
    let is_case = |case: &Vec<Int>| {
        let equations = inner
            .locals
            .iter()
            .zip(numbers(case))
            .map(|(name, value)| Code::compare(&Code::atom(name), "=", &value));
        Code::all(&equations.gather_vec())
    };
    let arguments = ranges
        .iter()
        .enumerate()
        .map(|(index, range)| format!("{} member{index}", range.names.join(" ")))
        .join(" ");
    let pattern = if inner.locals.len() == 1 {
        "rfl".into()
    } else {
        format!("⟨{}⟩", vec!["rfl"; inner.locals.len()].join(", "))
    };
    let listing = for_each(Code::any(&cases.iter().map(is_case).gather_vec()));
    let listing = lemmas.add("theorem", "step", format!(": {listing} := {BY_COMPUTING}"));
    let patterns = vec![pattern; cases.len()].chunks(6).map(|some| some.join(" | ")).join(" |\n    ");
    let proof = format!(
        "by\n  intro {arguments}\n  rcases {listing} {arguments} with {patterns}\n  all_goals {from_facts}"
    );
    Ok(Theorem::new(for_each(statement).to_string(), proof))
}
