//! The pattern of a proved open `ask`, as an expression of the puzzle language.

use itertools::Itertools;

use crate::answer::Verified;
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::language::syntax::{Form, Question};
use crate::model::Value;

const LONGEST_PATTERN: usize = 100_000;
const MOST_PARTS: usize = 40;

/// For which values of its one binder the question's body is true.
fn pattern(question: &Question, verified: &Verified) -> Option<Periodic<bool>> {
    let horizon = verified
        .horizon
        .as_ref()
        .filter(|_| question.names().count() == 1 && question.form != Form::Claim)?;
    let first = question.last_to_try(horizon.last()) - Int::from(verified.cases) + Int::ONE;
    let length =
        (horizon.last() - &first + Int::ONE).to_usize().filter(|length| *length <= LONGEST_PATTERN)?;
    let mut values = vec![false; length];
    for row in &verified.rows {
        let Value::Truth(truth) = row.value else { return None };
        values.get_mut((&row.binders[0] - &first).to_usize()?).into_iter().for_each(|value| *value = truth);
    }
    Some(Periodic::new(first, values, horizon.period.to_usize()?))
}

pub fn formula(question: &Question, verified: &Verified) -> Option<String> {
    let (pattern, name) = (pattern(question, verified)?, &question.names().next()?.text);
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let residues = |wanted: bool| {
        let offsets = pattern.cycle.iter().positions(move |value| *value == wanted);
        offsets.map(|offset| (&from + Int::from(offset)).modulo(&period)).sorted().collect_vec()
    };
    let (members, others) = (residues(true), residues(false));
    let tail = match (members.len(), others.len()) {
        (0, _) | (_, 0) => None,
        (inside, outside) if inside <= outside => {
            Some(members.iter().map(|residue| format!("{name} mod {period} = {residue}")).join(" or "))
        }
        _ => Some(others.iter().map(|residue| format!("{name} mod {period} != {residue}")).join(" and ")),
    };
    let tail = match tail {
        _ if members.is_empty() => None,
        Some(tail) if pattern.prefix.is_empty() => Some(tail),
        Some(tail) => Some(format!("{name} >= {from} and ({tail})")),
        None => Some(format!("{name} >= {from}")),
    };
    let runs =
        pattern.prefix.iter().dedup_with_count().scan(pattern.first.clone(), |next, (length, value)| {
            let (low, high) = (next.clone(), &*next + Int::from(length - 1));
            *next = &high + Int::ONE;
            Some(value.then(|| {
                if length == 1 { format!("{name} = {low}") } else { format!("{low} <= {name} <= {high}") }
            }))
        });
    let parts = runs.flatten().chain(tail).collect_vec();
    let is_short = parts.len() + members.len().min(others.len()) <= MOST_PARTS;
    is_short
        .then(|| if parts.is_empty() { format!("{name} < {}", pattern.first) } else { parts.join(" or ") })
}
