//! Holds an answer about play or a trend against the first few sizes, each with its own share of the effort.

use std::cell::Cell;

use invarium::{Answer, Value};
use serde_json::Value as Json;

use super::cases::{Cases, Pick};
use super::evaluate::Scope;
use super::score::{Score, Verdict, integer, small};
use super::syntax::{Expression, Form, Question};
use super::{Int, Oracle, Outcome, Position, Stop};

impl Oracle {
    /// For the first question, which has at most one binder. `json` is the answer in that form.
    pub fn judge_sizes(&mut self, answer: &Answer, json: &Json) -> Verdict {
        self.effort_left.set(self.effort);
        let formula = match answer.formula.as_deref().map(|text| self.read_formula(text)).transpose() {
            Err(Stop::Error(kind)) => return Verdict::Wrong(format!("the formula cannot be read: {kind}")),
            formula => formula.ok().flatten(),
        };
        let (question, mut score) = (&self.rules.questions[0], Score::default());
        let is_refuted = question.form == Form::Claim && answer.value != Value::Truth(true);
        let judged = match &json["counterexample"] {
            shown if is_refuted || !shown["position"].is_null() => {
                self.is_counterexample(question, answer, shown).map(|is_one| {
                    score.compare(Ok(is_one), true, || format!("whether {shown} refutes it"));
                })
            }
            _ => self.judge_cases(question, answer, formula.as_ref(), &mut score),
        };
        if let Err(stop) = judged {
            score.compare(Err(stop), &answer.value, || "as a whole".into());
        }
        let is_enough = score.agreed >= 3 || score.agreed > 0 && score.unknown == 0;
        score.wrong.map_or(if is_enough { Verdict::Agreed } else { Verdict::Unknown }, Verdict::Wrong)
    }

    /// Whether the first question, its rules or its `using` can go wrong at a small size.
    pub fn meets_error(&self) -> bool {
        let question = &self.rules.questions[0];
        let search = self.each_small_case(question, None, |scope| {
            let layout = scope.layout()?;
            let position =
                layout.position_of(layout.values.iter().map(|kind| *kind.small(0).start()).collect());
            let mut anywhere = Scope { layout: Some(layout), position: Some(position), ..scope.clone() };
            anywhere.values(&question.using)?;
            trend_in(&question.body).map(|(_, quantity)| anywhere.value(quantity)).transpose()?;
            scope.answer(&question.body).map(drop)
        });
        search.is_err() || self.is_in_doubt.get()
    }

    /// Stops only at an error.
    fn each_small_case(
        &self,
        question: &Question,
        bound: Option<Int>,
        mut work: impl FnMut(&mut Scope) -> Outcome<()>,
    ) -> Outcome<()> {
        let (mut scopes, mut left) = (Vec::new(), self.effort);
        self.effort_left.set(Int::MAX);
        let cases = Cases { question, pick: Pick::Small, bound, is_thinned: Cell::new(false) };
        cases.visit(&mut self.scope(), &mut |scope| {
            scopes.push(scope.clone());
            Ok(true)
        })?;
        for (remaining, mut scope) in (1..=scopes.len() as Int).rev().zip(scopes) {
            let share = (2 * left / (remaining + 1)).min(self.effort / 4);
            self.effort_left.set(share);
            if let error @ Err(Stop::Error(_)) = work(&mut scope) {
                return error;
            }
            left -= share - self.effort_left.get();
        }
        Ok(())
    }

    fn judge_cases(
        &self,
        question: &Question,
        answer: &Answer,
        formula: Option<&Expression>,
        score: &mut Score,
    ) -> Outcome<()> {
        let listed = if let Value::List(listed) = &answer.value { &listed[..] } else { &[] };
        let mut table = listed.iter();
        self.each_small_case(question, answer.bound.as_ref().map(small).transpose()?, |scope| {
            let given = match question.form {
                Form::Which => Value::Truth(listed.contains(&integer(scope.names[0].1))),
                Form::Table => table.next().cloned().unwrap_or(Value::None),
                _ => answer.value.clone(),
            };
            if formula.is_some_and(|formula| scope.answer(formula).is_ok_and(|value| value != given)) {
                score.wrong = Some(format!("the list and the formula differ {}", scope.case()));
            }
            let expected = match &question.body {
                // A case that is true for no better reason does not count as compared.
                Expression::Call("implies", sides)
                    if given == Value::Truth(true) && !scope.holds(&sides[0])? =>
                {
                    return Ok(());
                }
                Expression::Play("outcomes", number, counts_moves) => {
                    match scope.outcomes(number, *counts_moves) {
                        (found, Err(stop)) if found.iter().all(|value| listed.contains(&integer(*value))) => {
                            Err(stop)
                        }
                        (found, _) => Ok(Value::List(found.into_iter().map(integer).collect())),
                    }
                }
                body => scope.answer(body),
            };
            score.compare(expected, given, || scope.case());
            Ok(())
        })
    }

    /// Where the claim ends in a trend, the position that is shown must have a move that breaks it.
    fn is_counterexample(&self, question: &Question, answer: &Answer, shown: &Json) -> Outcome<bool> {
        let (mut scope, found) = (self.scope(), answer.counterexample.as_ref());
        let refutes = found.map_or(Ok(question.form == Form::Value), |found| {
            self.sparingly(|| self.scope().is_refuted_by(question, &question.binders, found, 0))
        });
        let Some((trend, quantity)) = trend_in(&question.body) else { return refutes };
        let entry = |entry: &Json| entry.to_string().trim_matches('"').parse().ok();
        if self.rules.is_endless() {
            return refutes;
        }
        let position: Option<Position> = match &shown["position"] {
            Json::String(word) => Some(word.chars().map(|letter| u32::from(letter).into()).collect()),
            other => other.as_array().and_then(|all| all.iter().map(entry).collect()),
        };
        let Some(position) = position.filter(|_| !shown["move"].is_null()) else { return Ok(false) };
        for (name, value) in found.iter().flat_map(|found| &found.binders) {
            scope.names.push((self.rules.symbol(name).ok_or(Stop::NoValue)?, small(value)?));
        }
        let is_position = scope.layout()?.is_position(&position);
        let may_refute =
            answer.value == Value::Truth(false) && matches!(refutes, Ok(true) | Err(Stop::Unknown));
        Ok(may_refute && is_position && scope.breaks(trend, quantity, &position)?)
    }
}

/// The trend that a condition is, or implies.
fn trend_in(condition: &Expression) -> Option<(&'static str, &Expression)> {
    match condition {
        Expression::Trend(trend, quantity) => Some((trend, quantity)),
        Expression::Call("implies", sides) => trend_in(&sides[1]),
        _ => None,
    }
}
