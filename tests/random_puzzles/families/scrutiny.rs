//! Asks about a family in several ways, and holds each proved answer against single cases.

use invarium::{Answer, Format, Integer, Options, Puzzle, Status, Style, Value};
use itertools::Itertools;

use super::family::{Case, Family};

/// A family with no pattern would use up the default limit.
const STEPS_FOR_ALL_SIZES: u64 = 40_000_000;

/// An open `ask` lists its values for binder values below this.
const LISTED: i64 = 200;

type Known<'f> = [(&'f Case, Value)];

/// What is asked of a family with one binder.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Its listed values, and those of its formula.
    Lists,
    /// Also its formula as a claim, or else the values past the list.
    Claims,
}

macro_rules! ensure {
    ($condition:expr, $($failure:tt)+) => {
        let holds = $condition;
        if !holds {
            return Err(format!($($failure)+));
        }
    };
}

/// Whether the family was proved. An error tells of a wrong answer.
pub fn is_proved(family: &Family, depth: Depth) -> Result<bool, String> {
    let mut known = Vec::new();
    for case in &family.cases {
        known.extend(family.value(case)?.map(|value| (case, value)));
    }
    // A proof counts only if it can be held against one of the farthest cases.
    if !known.iter().any(|(case, _)| family.cases.iter().rev().take(4).contains(case)) {
        return Ok(false);
    }
    if family.is_claim {
        return claim_is_right(family, &known);
    }
    if family.has_losing_positions {
        let answer = proved(family, "ask losing positions")?;
        if let Some(formula) = answer.and_then(|answer| answer.formula) {
            formula_is_right(family, &formula, &known, depth)?;
        }
    }
    if family.binders.len() == 1 && !family.has_every_start() {
        let Some(answer) = proved_list(family, &known)? else { return Ok(false) };
        if let Some(formula) = answer.formula {
            formula_is_right(family, &formula, &known, depth)?;
        } else if depth == Depth::Claims && known.iter().any(|(case, _)| case.binders[0] >= LISTED) {
            cases_are_right(family, &known)?;
        }
        return Ok(true);
    }
    cases_are_right(family, &known)
}

/// The answer, if it is proved. Its certificate must then check afresh.
fn proved(family: &Family, question: &str) -> Result<Option<Answer>, String> {
    let in_question = |error: invarium::Error| format!("{question}\n{error}");
    let puzzle = || Puzzle::parse(&family.text(question)).map_err(in_question);
    let report = puzzle()?.prove(&Options::new().step_limit(STEPS_FOR_ALL_SIZES)).map_err(in_question)?;
    let answer = &report.answers()[0];
    let text = report.render(Format::Text, &Style::new());
    let faults = ["internal error", "did not accept", "cannot be written out"];
    ensure!(!faults.iter().any(|fault| text.contains(fault)), "{text}");
    ensure!(answer.status != Status::Rejected, "{answer:?}");
    if answer.status != Status::Proved {
        return Ok(None);
    }
    let checked = puzzle()?.check(report.certificate(), &Options::new()).map_err(in_question)?;
    let again = &checked.answers()[0];
    let outcome = |answer: &Answer| (answer.status, answer.value.clone(), answer.counterexample.clone());
    ensure!(outcome(again) == outcome(answer), "proved {answer:?}\nbut checked {again:?}");
    Ok(Some(answer.clone()))
}

fn proved_list(family: &Family, known: &Known) -> Result<Option<Answer>, String> {
    let form = if is_condition(known) { "which" } else { "for" };
    let question = format!("ask {form} {}: {}", family.ranges(), family.expression);
    let Some(answer) = proved(family, &question)? else { return Ok(None) };
    let Value::List(listed) = &answer.value else { return Err(format!("no list in {answer:?}")) };
    let least: i64 = family.binders[0].1.trim_end_matches('.').parse().unwrap();
    for (case, value) in known.iter().filter(|(case, _)| case.binders[0] < LISTED) {
        let size = case.binders[0];
        let given = match value {
            Value::Truth(_) => Some(Value::Truth(listed.contains(&Value::Integer(size.into())))),
            _ => listed.get((size - least) as usize).cloned(),
        };
        ensure!(given.as_ref() == Some(value), "{question}\nlists {given:?} for {size}, not {value:?}");
    }
    Ok(Some(answer))
}

fn formula_is_right(family: &Family, formula: &str, known: &Known, depth: Depth) -> Result<(), String> {
    for (case, value) in known {
        let given = family.solve(formula, case)?;
        ensure!(given.iter().all(|given| given == value), "`{formula}` is {given:?} in {case:?}");
    }
    if depth == Depth::Lists {
        return Ok(());
    }
    let equals = if is_condition(known) { "iff" } else { "=" };
    let claim = format!("claim for {}: ({}) {equals} ({formula})", family.ranges(), family.expression);
    let value = proved(family, &claim)?.map(|answer| answer.value);
    ensure!(value == Some(Value::Truth(true)), "the formula does not read back: {value:?} for\n{claim}");
    Ok(())
}

/// Whether the expression itself was proved or refuted.
fn claim_is_right(family: &Family, known: &Known) -> Result<bool, String> {
    let claim = format!("claim for {}: {}", family.ranges(), family.expression);
    let Some(answer) = proved(family, &claim)? else { return Ok(false) };
    if answer.value == Value::Truth(true) {
        let failing = known.iter().find(|(_, value)| *value != answer.value);
        ensure!(failing.is_none(), "{claim}\nfails in {failing:?}");
    } else if let Some(case) = counterexample(&answer)? {
        ensure!(family.value(&case)? != Some(Value::Truth(true)), "{claim}\nholds in {case:?}");
    }
    Ok(true)
}

/// None, if its numbers are too large to try.
fn counterexample(answer: &Answer) -> Result<Option<Case>, String> {
    let found = answer.counterexample.as_ref().ok_or_else(|| format!("no counterexample in {answer:?}"))?;
    let binders = small(found.binders.iter().map(|(_, value)| value));
    Ok(binders.map(|binders| Case { binders, start: found.start.as_ref().and_then(small) }))
}

/// Whether a claim that spells out the known values was proved.
fn cases_are_right(family: &Family, known: &Known) -> Result<bool, String> {
    let has = |value: &Value| match value {
        Value::Integer(number) => format!("({}) = {number}", family.expression),
        Value::Truth(true) => format!("({})", family.expression),
        _ => format!("not ({})", family.expression),
    };
    let values = known.iter().map(|(_, value)| value).unique();
    let mut clauses = values.map(|value| {
        let cases = known.iter().filter(|(_, other)| other == value);
        format!("({} implies {})", cases.map(|(case, _)| family.singles_out(case)).join(" or "), has(value))
    });
    let claim = format!("claim for {}: {}", family.ranges(), clauses.join(" and "));
    let Some(answer) = proved(family, &claim)? else { return Ok(false) };
    ensure!(answer.value == Value::Truth(true), "a true claim is refuted: {answer:?}");

    // The prover must find a counterexample of its own, past the sizes at which it could try them all.
    let (last, value) = &known[known.len() - 1];
    let bounds =
        family.binders.iter().zip(&last.binders).map(|((name, _), least)| format!("{name} >= {least}"));
    let claim =
        format!("claim for {}: {} implies not {}", family.ranges(), bounds.format(" and "), has(value));
    let Some(answer) = proved(family, &claim)? else { return Ok(true) };
    ensure!(answer.value == Value::Truth(false), "{claim}\nfails in {last:?}");
    let Some(case) = counterexample(&answer)? else { return Ok(true) };
    let is_beyond = case.binders.iter().zip(&last.binders).all(|(value, least)| value >= least);
    ensure!(
        is_beyond && family.value(&case)?.is_none_or(|other| other == *value),
        "{claim}\nholds in {case:?}"
    );
    Ok(true)
}

fn is_condition(known: &Known) -> bool {
    matches!(known[0].1, Value::Truth(_))
}

fn small<'i>(integers: impl IntoIterator<Item = &'i Integer>) -> Option<Vec<i64>> {
    integers.into_iter().map(Integer::to_i64).collect()
}
