//! The pattern of a proved open `ask`, or of the losing positions, as a term.

use crate::answer::{Finding, Verified};
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::kernel::Settled;
use crate::model::{Family, LISTED_BELOW, Value};
use crate::prose::all_sizes;
use crate::prose::expression::{MOST_PARTS, membership, value_of, variable};
use crate::prose::games::losing_formula;
use crate::puzzle::{Form, Query, Question, Term};

const LONGEST_PATTERN: usize = 100_000;

/// The body's value, for each value of the question's one binder.
fn pattern(question: &Question, verified: &Verified) -> Option<Periodic<Value>> {
    let periodicity = verified
        .periodicity
        .as_ref()
        .filter(|_| question.names().count() == 1 && question.form != Form::Claim)?;
    let first = periodicity.last().max((LISTED_BELOW - 1).into()) - Int::from(verified.cases) + Int::ONE;
    let length =
        (periodicity.last() - &first + Int::ONE).to_usize().filter(|length| *length <= LONGEST_PATTERN)?;
    let mut values = vec![Value::Truth(false); length];
    for row in &verified.rows {
        values
            .get_mut((&row.binders[0] - &first).to_usize()?)
            .into_iter()
            .for_each(|value| *value = row.value.clone());
    }
    Some(Periodic::new(first, values, periodicity.period.to_usize()?))
}

/// The formula that answers a question, if one was found.
pub fn formula<'a>(family: &'a Family<'a>, question: &Question, verified: &Verified) -> Option<Term> {
    if let Some(all) = &verified.all_sizes {
        return all_sizes::formula(family, question, all);
    }
    if let [(_, Settled { formula: Some((formula, _)), .. })] = &verified.branches[..] {
        return Some(formula.clone());
    }
    match verified.facts.first().map(|fact| (fact.query, &fact.finding)) {
        Some((Query::LosingPositions, Finding::Game(judge))) => losing_formula(&family.plain(), judge),
        _ => {
            let (name, pattern) = (&variable(&question.names().next()?.text), pattern(question, verified)?);
            let values = || pattern.prefix.iter().chain(&pattern.cycle);
            if values().all(|value| value.truth().is_ok()) {
                return membership(family.rules, name, &pattern.map(|value| *value == Value::Truth(true)));
            }
            let is_short =
                values().count() <= MOST_PARTS && values().all(|value| value.as_number().is_some());
            is_short.then(|| {
                value_of(
                    family.rules,
                    name,
                    &pattern.map(|value| value.as_number().cloned().unwrap_or_default()),
                )
            })
        }
    }
}
