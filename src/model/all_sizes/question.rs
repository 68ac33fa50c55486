//! A question for all values of its binders at once.

use std::cell::RefCell;

use itertools::Itertools;

use super::positions::OpenPosition;
use super::translator::{Answers, Translator, beyond};
use crate::automata::{Assignment, Automaton, Logic, Made, Number};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Counterexample;
use crate::model::{Family, Outcome};
use crate::puzzle::{Question, TermKind};

/// Many cases of a question: one for each content of some tracks that the domain holds.
#[derive(Clone, Debug)]
pub struct OpenCase {
    pub binders: Vec<Number>,
    /// For `every start`, unless the cycle lemma stands for it.
    pub start: Option<OpenPosition>,
    pub domain: Automaton,
    /// The body's. A truth value is 1 or 0.
    pub value: Number,
}

impl<'a> Family<'a> {
    /// With `only`, the domains hold no more than that case.
    pub fn translate(
        &'a self,
        question: &Question,
        answers: &dyn Answers,
        only: Option<&Counterexample>,
    ) -> Outcome<Vec<OpenCase>> {
        let spelling = RefCell::default();
        loop {
            let cases = Translator::new(self, &spelling, answers).cases(question, only);
            if !std::mem::take(&mut spelling.borrow_mut().has_changed) || cases.is_ok() {
                return cases;
            }
        }
    }
}

impl Translator<'_, '_> {
    fn cases(&self, question: &Question, only: Option<&Counterexample>) -> Outcome<Vec<OpenCase>> {
        let logic = self.logic;
        if !self.family.rules.is_flat() {
            return beyond("the puzzle goes beyond flat boards, heaps and plain arithmetic");
        }
        if question.is_about_play() {
            return beyond("the question is about a quantity, or about what can happen");
        }
        if question.every_start && (question.sets_parameters_inside() || self.family.rules.heaps().is_some())
        {
            return beyond("the board may change after its start is chosen");
        }
        let are = |numbers: &[Number], values: &[Int]| {
            logic.all_equal(numbers, &values.iter().cloned().map(Number::from).gather_vec())
        };
        let mut cases = Vec::new();
        for branch in self.branches_of(&question.binders)? {
            let binders = branch.at.locals.concat();
            let chosen = only.map_or(Ok(Automaton::constant(true)), |only| are(&binders, &only.binders))?;
            let (mut domain, mut at, mut start) =
                (branch.part(self, &chosen)?, branch.at.assuming(&chosen), None);
            if domain.is_empty() {
                continue;
            }
            if question.every_start {
                let starts;
                (at, starts) = match only.and_then(|only| only.start.as_ref()) {
                    None if question.mentions(&|kind| matches!(kind, TermKind::StaysPositive(_))) => {
                        at.by_cycle_lemma()?
                    }
                    None => (
                        at.reading_at(start.insert(at.any_position()?)),
                        start.as_ref().map_or(chosen, |open| open.is_valid.clone()),
                    ),
                    Some(values) => {
                        let position = start.insert(at.any_position()?);
                        let slots: Vec<Number> = match position.values {
                            None => (0..position.tracks.len())
                                .map(|slot| position.read(logic, &Int::from(slot).into()))
                                .try_gather()?,
                            Some(_) => return beyond("a single row is given"),
                        };
                        let given = logic.and(&position.is_valid, &are(&slots, values)?)?;
                        (at.reading_at(position).assuming(&given), given)
                    }
                };
                domain = logic.and(&domain, &starts)?;
            }
            let value = at.defined(at.number(&question.body)?, "the question may have no value")?;
            cases.push(OpenCase { binders, start, domain, value });
        }
        Ok(cases)
    }
}

impl OpenCase {
    /// Where the body, a condition, has this truth value.
    pub fn where_it_is(&self, logic: Logic<'_>, truth: bool) -> Made {
        logic.and(&self.domain, &logic.equal(&self.value, &Int::from(u32::from(truth)).into())?)
    }

    /// The body's value for these values of the binders, if they are among its cases.
    pub fn value_for(&self, logic: Logic<'_>, binders: &[Int]) -> Made<Option<Int>> {
        let mut contents = Assignment::new();
        for (number, value) in self.binders.iter().zip(binders) {
            // A binder's own track is the one that is new in it, and counts up or down from a constant.
            let fresh = number.as_linear().and_then(|form| {
                let (track, direction) =
                    form.terms().iter().find(|(track, _)| !contents.contains_key(track))?;
                Some((*track, (value - form.at(&contents)) * direction))
            });
            contents.extend(fresh.filter(|(_, content)| !content.is_negative()));
            if logic.value_at(number, &contents)?.as_ref() != Some(value) {
                return Ok(None);
            }
        }
        if logic.accepts(&self.domain, &contents)? {
            logic.value_at(&self.value, &contents)
        } else {
            Ok(None)
        }
    }

    /// A small case in which the body is false.
    pub fn counterexample(&self, logic: Logic<'_>) -> Made<Option<Counterexample>> {
        let Some(contents) = logic.witness(&self.where_it_is(logic, false)?)? else { return Ok(None) };
        let binders =
            self.binders.iter().map(|number| logic.value_at(number, &contents)).flatten_ok().try_gather()?;
        Ok(Some(Counterexample { binders, start: self.start.as_ref().map(|start| start.at(&contents)) }))
    }
}
