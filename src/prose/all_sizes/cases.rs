//! A function of one number, told case by case.

use itertools::Itertools;

use super::Telling;
use super::wording::in_words;
use crate::automata::{Automaton, Logic, Number};
use crate::base::int::Int;
use crate::prose::fit::Variable;
use crate::prose::words::{linear, tight};

const MOST_CASES: usize = 4;

/// Each value that the number takes within the domain, with where it does; `None` if there are many.
fn few_values(logic: Logic<'_>, number: &Number, domain: &Automaton) -> Option<Vec<(Int, Automaton)>> {
    let (mut left, mut values) = (domain.clone(), Vec::new());
    while let Some(point) = logic.witness(&left).ok()? {
        let value = logic.value_at(number, &point).ok()?.filter(|_| values.len() < MOST_CASES)?;
        let cases = logic.equal(number, &value.clone().into()).ok()?;
        left = logic.and(&left, &cases.not()).ok()?;
        values.push((value, cases));
    }
    Some(values)
}

/// "2 when n mod 3 = 0, and otherwise 0", or "n + 1 when n is odd, and otherwise n"
pub fn by_cases(
    telling: Telling<'_>,
    variable: &Variable,
    domain: &Automaton,
    function: &Number,
) -> Option<String> {
    let logic = telling.logic;
    let domain = logic.and(domain, &logic.is_number(variable.track).ok()?).ok()?;
    let (slope, constants) = [Int::ZERO, Int::ONE].into_iter().find_map(|slope| {
        let line = Number::from(variable.track).shifted(&variable.offset).times(&slope);
        Some((slope, few_values(logic, &logic.subtract(function, &line).ok()?, &domain)?))
    })?;
    let constants =
        constants.into_iter().sorted_by_key(|(constant, _)| (constant.abs(), constant.clone())).collect_vec();
    let ((usual, _), others) = constants.split_first().filter(|(_, others)| !others.is_empty())?;
    let value = |constant: &Int| {
        tight(linear([(slope.clone(), variable.name.clone()), (constant.clone(), String::new())]))
    };
    let case = |(constant, cases): &(Int, Automaton)| {
        let when = telling.condition(std::slice::from_ref(variable), &domain, cases)?;
        Some(format!("{} when {}, ", value(constant), in_words(&when)))
    };
    Some(format!(
        "{}and otherwise {}",
        others.iter().rev().map(case).collect::<Option<String>>()?,
        value(usual)
    ))
}
