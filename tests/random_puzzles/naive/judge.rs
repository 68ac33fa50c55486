//! Holds an answer against the naive interpreter.

use std::cell::Cell;

use invarium::{Answer, Counterexample, Value};
use itertools::Itertools;

use super::cases::{Cases, Pick};
use super::evaluate::Scope;
use super::parser::Parser;
use super::score::{Score, Verdict, integer, position, small};
use super::syntax::{Binder, Domain, Expression, Form, Question};
use super::{Int, Oracle, Outcome, Stop, tokens};

impl Scope<'_> {
    /// What an `ask` with this body gives.
    pub fn answer(&mut self, body: &Expression) -> Outcome<Value> {
        Ok(match body {
            Expression::Query("fewest moves", _) => {
                self.instance()?.fewest_moves()?.map_or(Value::None, integer)
            }
            Expression::Query("invariants", _) => {
                Value::List(self.instance()?.invariants()?.into_iter().map(integer).collect())
            }
            Expression::Play("outcomes", number, counts_moves) => {
                let (values, search) = self.outcomes(number, *counts_moves);
                search.map(|()| Value::List(values.into_iter().map(integer).collect()))?
            }
            _ if body.is_condition() => Value::Truth(self.holds(body)?),
            _ => integer(self.value(body)?),
        })
    }

    pub fn case(&self) -> String {
        let names =
            self.names.iter().map(|(name, value)| format!("{} = {value}", self.oracle.rules.names[*name].0));
        format!("for {}", names.chain(self.position.iter().map(|start| format!("{start:?}"))).join(", "))
    }

    /// Whether the counterexample is one of the claim's cases, and fails.
    pub fn is_refuted_by(
        &mut self,
        question: &Question,
        binders: &[Binder],
        found: &Counterexample,
        used: usize,
    ) -> Outcome<bool> {
        let Some((binder, rest)) = binders.split_first() else {
            self.position = found.start.as_deref().map(position).transpose()?;
            if let Some(start) = &self.position {
                let layout = self.layout()?;
                if start.len() != layout.values.len() || !layout.is_position(start) {
                    return Ok(false);
                }
            }
            let is_whole =
                used == found.binders.len() && found.start.is_some() == question.is_for_every_start;
            return Ok(is_whole && !self.holds(&question.body)?);
        };
        let given = found.binders.iter().skip(used).take(binder.names.len());
        let member: Vec<Int> = given.map(|(_, value)| small(value)).try_collect()?;
        let is_member = match (&binder.domain, &member[..]) {
            (Domain::Range(low, high), [value]) => {
                self.value(low)? <= *value
                    && *value <= high.as_ref().map_or(Ok(*value), |high| self.value(high))?
            }
            (domain, _) => self.members(domain)?.contains(&member),
        };
        Ok(is_member
            && self.bind(binder, &member, |scope| {
                scope.is_refuted_by(question, rest, found, used + member.len())
            })?)
    }
}

impl Oracle {
    /// For an answer that is proved or checked. `certified` is its `value` in the certificate, which has the
    /// positions that winning moves lead to.
    pub fn judge(&mut self, index: usize, answer: &Answer, certified: &serde_json::Value) -> Verdict {
        self.effort_left.set(self.effort);
        let formula = match answer.formula.as_deref().map(|text| self.read_formula(text)).transpose() {
            Err(Stop::Unknown) => None,
            Err(stop) => return Verdict::Wrong(format!("the formula cannot be read: {stop:?}")),
            Ok(formula) => formula,
        };
        let (question, mut score) = (&self.rules.questions[index], Score::default());
        let is_sample = match (question.form, &question.body) {
            (Form::Value, Expression::Query("losing positions", _)) => {
                self.judge_losing_positions(answer, formula.as_ref(), &mut score)
            }
            (Form::Value, Expression::Query("winning moves", _)) => {
                self.judge_winning_moves(answer, certified, &mut score)
            }
            (Form::Value, Expression::Query("period", _)) => self.judge_period(answer, &mut score),
            (Form::Value, _) => self.judge_value(question, answer, &mut score),
            (Form::Claim, _) => self.judge_claim(question, answer, &mut score),
            _ => self.judge_list(question, answer, formula.as_ref(), &mut score),
        };
        match is_sample {
            Ok(is_sample) => score.verdict(is_sample),
            Err(stop) => {
                score.compare(Err(stop), &answer.value, || "as a whole".into());
                score.verdict(false)
            }
        }
    }

    pub(super) fn read_formula(&mut self, text: &str) -> Outcome<Expression> {
        let tokens = tokens::statements(&format!("ask {text}"), &mut Default::default())?.concat();
        let mut parser = Parser::new(&mut self.rules, tokens);
        (parser.at, parser.may_read, parser.is_question) = (1, true, true);
        let formula = parser.expression()?;
        parser.expect("").map(|()| formula)
    }

    // Each of the following returns whether it took only a sample of the cases.

    fn judge_value(&self, question: &Question, answer: &Answer, score: &mut Score) -> Outcome<bool> {
        let expected = self.scope().answer(&question.body);
        match (&expected, &question.body, &answer.value) {
            (Err(Stop::FartherThan(depth)), Expression::Query("fewest moves", _), Value::Integer(moves))
                if small(moves)? <= *depth =>
            {
                score.wrong = Some(format!("no sequence of {depth} moves or fewer reaches the goal"));
            }
            (Ok(_), Expression::Query("first player wins", _), _) => {
                self.judge_endless_play(answer, score)?
            }
            _ => {}
        }
        score.compare(expected, answer.value.clone(), || "the value".into());
        Ok(false)
    }

    fn judge_claim(&self, question: &Question, answer: &Answer, score: &mut Score) -> Outcome<bool> {
        if answer.value != Value::Truth(true) {
            let is_refuted = match &answer.counterexample {
                Some(found) => self.scope().is_refuted_by(question, &question.binders, found, 0),
                None => Ok(false),
            };
            score.compare(is_refuted, true, || "whether the counterexample refutes it".into());
            return Ok(false);
        }
        let bound = answer.bound.as_ref().map(small).transpose()?;
        self.sample(question, bound, &mut |scope| {
            Ok(score.compare(self.sparingly(|| scope.holds(&question.body)), true, || scope.case()))
        })
    }

    fn judge_list(
        &self,
        question: &Question,
        answer: &Answer,
        formula: Option<&Expression>,
        score: &mut Score,
    ) -> Outcome<bool> {
        let Value::List(listed) = &answer.value else { return Err(Stop::NoValue) };
        let (mut listed, outer) = (listed.iter().peekable(), self.settings.len());
        let bound = answer.bound.as_ref().map(small).transpose()?;
        let cases = Cases { question, pick: Pick::Listed, bound, is_thinned: Cell::new(false) };
        let mut by_formula = Score::default();
        cases.visit(&mut self.scope(), &mut |scope| {
            let member = match scope.names[outer..].iter().map(|(_, value)| integer(*value)).exactly_one() {
                Ok(one) => one,
                Err(several) => Value::List(several.collect()),
            };
            let given = match question.form {
                Form::Which => Some(Value::Truth(listed.next_if_eq(&&member).is_some())),
                _ => listed.next().cloned(),
            };
            if let Some(formula) = formula {
                let value = self.afresh(|| scope.answer(formula));
                by_formula.compare(value.map(Some), given.clone(), || {
                    format!("the list and the formula {}", scope.case())
                });
            }
            Ok(score
                .compare(self.sparingly(|| scope.answer(&question.body)).map(Some), given, || scope.case()))
        })?;
        let surplus = listed.next().map(|value| format!("{value:?} is listed out of place"));
        score.wrong = score.wrong.take().or(by_formula.wrong).or(surplus);
        if let Some(formula) = formula {
            self.effort_left.set(self.effort / 2);
            Cases { pick: Pick::Far, is_thinned: Cell::new(false), ..cases }.visit(
                &mut self.scope(),
                &mut |scope| {
                    let Ok(given) = self.afresh(|| scope.answer(formula)) else { return Ok(true) };
                    Ok(score.compare(self.sparingly(|| scope.answer(&question.body)), given, || {
                        format!("the formula {}", scope.case())
                    }))
                },
            )?;
        }
        Ok(question.binders.iter().any(Binder::is_open))
    }
}
