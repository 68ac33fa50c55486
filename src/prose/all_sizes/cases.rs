//! A function of one number, told case by case.

use std::cell::Cell;

use super::Telling;
use crate::automata::{Automaton, Logic, Number};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::fit::Variable;
use crate::prose::text::{Joined, Text, say};
use crate::prose::words::linear;
use crate::puzzle::{Op, Term, TermKind};

const MOST_CASES: usize = 4;
const MOST_COUNTS: usize = 2;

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

/// A fitted function: by cases if its formula counts. `None` if it says less than its table would.
pub fn function_in_words(
    telling: Telling<'_>,
    formula: &Term,
    variable: &Variable,
    domain: &Automaton,
    function: &Number,
) -> Option<Text> {
    let counts = Cell::new(0);
    formula.contains(&|kind| {
        counts.set(counts.get() + usize::from(matches!(kind, TermKind::Over(Op::Count, ..))));
        false
    });
    let in_cases = (counts.get() > 0).then(|| by_cases(telling, variable, domain, function)).flatten();
    in_cases.or_else(|| (counts.get() <= MOST_COUNTS).then(|| telling.in_words(formula)))
}

/// "2 when n is even, and otherwise 0", or "n + 1 when n is odd, and otherwise n"
fn by_cases(
    telling: Telling<'_>,
    variable: &Variable,
    domain: &Automaton,
    function: &Number,
) -> Option<Text> {
    let logic = telling.logic;
    let domain = logic.and(domain, &logic.is_number(variable.track).ok()?).ok()?;
    let (slope, constants) = [Int::ZERO, Int::ONE].into_iter().find_map(|slope| {
        let line = Number::from(variable.track).shifted(&variable.offset).times(&slope);
        Some((slope, few_values(logic, &logic.subtract(function, &line).ok()?, &domain)?))
    })?;
    let constants =
        constants.into_iter().ordered_by_key(|(constant, _)| (constant.abs(), constant.clone())).gather_vec();
    let ((usual, _), others) = constants.split_first().filter(|(_, others)| !others.is_empty())?;
    let value = |constant: &Int| {
        linear([(slope.clone(), telling.in_words(&variable.term)), (constant.clone(), Text::default())])
    };
    let case = |(constant, cases): &(Int, Automaton)| {
        let when = telling.condition(std::slice::from_ref(variable), &domain, cases)?;
        Some(say!("{} when {}, ", value(constant), telling.in_words(&when)))
    };
    Some(say!(
        "{}and otherwise {}",
        others.iter().rev().map(case).gather::<Option<Vec<_>>>()?.joined(""),
        value(usual)
    ))
}
