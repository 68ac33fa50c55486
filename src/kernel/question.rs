//! From a question to its queries: "for all n, if n is even then the goal cannot be reached" becomes the task of
//! showing that it cannot be, given that n is even.

use std::sync::Arc;

use super::calculation::{Meaning, Poly};
use super::gap::{Failing, Gap, Shown};
use super::meaning::Context;
use super::rules::{Proof, Task};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Argument;
use crate::puzzle::{Binder, Op, Query, Question, Source, Subject, Term, TermKind};

/// One part of a question that has been shown to be true, or false.
#[derive(Clone, Debug)]
pub struct Step {
    /// A query, or a condition that has none in it.
    pub term: Term,
    pub holds: bool,
    /// What was assumed on the way to it: each condition, and whether it is true.
    pub premises: Vec<(Term, bool)>,
    /// The binders that were taken value by value.
    pub listed: Vec<(String, Poly)>,
    /// A condition without a query has none.
    pub proof: Option<Proof>,
    /// How many cases such a condition took.
    pub effort: usize,
}

/// The body of a question in some of its cases.
#[derive(Clone, Debug)]
pub struct Settled {
    /// The open binder is the first number plus any multiple of the second; or else all cases are meant.
    pub values: Option<[Int; 2]>,
    pub steps: Vec<Step>,
}

/// Gives the argument that a task has this value, if it has one.
type Supply<'s, 'w, 'a> = &'s mut dyn FnMut(&Task<'w, 'a>, bool) -> Shown<'w, Option<Argument>>;

/// Some cases, and how they were come to.
#[derive(Clone)]
struct Path<'w, 'a> {
    context: Context<'w, 'a>,
    premises: Vec<(Term, bool)>,
    listed: Vec<(String, Poly)>,
}

impl<'w, 'a> Context<'w, 'a> {
    /// Shows that the body is true, or false, in all the cases in which the open binder has such values.
    pub fn settle(
        &self,
        question: &Question,
        values: Option<[Int; 2]>,
        holds: bool,
        supply: Supply<'_, 'w, 'a>,
    ) -> Shown<'w, Settled> {
        let path = Path { context: self.clone(), premises: Vec::new(), listed: Vec::new() };
        let mut steps = Vec::new();
        let shown = path.entering(&question.binders, values.as_ref()).and_then(|paths| {
            paths.into_iter().try_for_each(|mut path| {
                if question.every_start {
                    path.context = path.context.for_every_start();
                }
                path.establish(&question.body, holds, supply).map(|more| steps.extend(more))
            })
        });
        self.facts.world.finished()?;
        shown.map(|()| Settled { values, steps })
    }
}

impl<'w, 'a> Path<'w, 'a> {
    /// With the board, if it is well defined in all these cases. A term that needs it fails without.
    fn laid_out(&self) -> Shown<'w, Context<'w, 'a>> {
        match self.context.laid_out() {
            Err(Gap::Open(..) | Gap::Beyond(_)) => Ok(self.context.clone()),
            context => context,
        }
    }

    fn entering(&self, binders: &[Binder], open: Option<&[Int; 2]>) -> Shown<'w, Vec<Path<'w, 'a>>> {
        let Some((binder, later)) = binders.split_first() else { return Ok(vec![self.clone()]) };
        let context = self.laid_out()?;
        let (facts, reader) = (&context.facts, context.reader(None));
        let mut choices = Vec::new();
        if let Source::From(least) = &binder.source {
            let mut value =
                Poly::from(&facts.world.fresh(Meaning::Binder(Arc::from(&*binder.names[0].text))));
            let mut conditions = Vec::new();
            match open {
                Some([only, step]) if step.is_zero() => value = only.clone().into(),
                Some([first, step]) => {
                    let residue = first.modulo(step);
                    if !step.is_one() {
                        let rounds =
                            facts.world.fresh(Meaning::Quotient(&value - residue.clone(), step.clone()));
                        value = Poly::from(&rounds).scaled(step) + residue;
                    }
                    conditions.push(facts.not_negative(&(&value - first.clone())));
                }
                None => {}
            }
            conditions.push(facts.not_negative(&(&value - reader.value(least)?)));
            choices.push((vec![value], facts.assuming(&facts.and(conditions))));
        } else {
            for choice in reader.choices_of(binder, facts.most_listed)? {
                let inside = facts.within(&choice.stretches);
                choices.push((choice.values, inside.assuming(&inside.and(choice.conditions))));
            }
        }
        let (mut paths, are_several) = (Vec::new(), choices.len() > 1);
        for (values, facts) in choices {
            let mut path = Path { context: context.knowing(facts).bound(binder, &values)?, ..self.clone() };
            path.listed.extend(
                binder.names.iter().map(|name| name.text.clone()).zip(values).filter(|_| are_several),
            );
            paths.extend(path.entering(later, open)?);
        }
        Ok(paths)
    }

    /// The condition that a term without a query has this value, read at the start.
    fn condition(&self, term: &Term, holds: bool) -> Shown<'w, (Context<'w, 'a>, Poly)> {
        let context = self.laid_out()?;
        let start = term.contains(&TermKind::reads_position).then(|| context.start()).transpose()?;
        let value = context.reader(start).value(term)?;
        let condition = if holds { value } else { context.facts.not(&value) };
        Ok((context, condition))
    }

    fn assuming(&self, term: &Term, holds: bool) -> Shown<'w, Path<'w, 'a>> {
        let (context, condition) = self.condition(term, holds)?;
        let mut path = Path {
            context: context.knowing(context.facts.assuming(&condition).with_remainders_put_in()),
            ..self.clone()
        };
        path.premises.extend((!condition.is_one()).then(|| (term.clone(), holds)));
        Ok(path)
    }

    fn establish(&self, term: &Term, holds: bool, supply: Supply<'_, 'w, 'a>) -> Shown<'w, Vec<Step>> {
        self.context.facts.world.finished()?;
        let has_query = |term: &Term| term.contains(&TermKind::is_query);
        let step = |proof, effort| {
            vec![Step {
                term: term.clone(),
                holds,
                premises: self.premises.clone(),
                listed: self.listed.clone(),
                proof,
                effort,
            }]
        };
        match &term.kind {
            _ if self.context.facts.is_impossible() => Ok(Vec::new()),
            _ if !has_query(term) => {
                let (context, condition) = self.condition(term, holds)?;
                let working = context
                    .facts
                    .show(&condition, &[])
                    .map_err(|facts| Gap::Open(Failing::Arithmetic, facts))?;
                Ok(step(None, working.effort))
            }
            TermKind::Query(query, None) => {
                self.by_a_rule(*query, None, holds, supply).map(|proof| step(Some(proof), 0))
            }
            TermKind::About(query, subject) => {
                self.by_a_rule(*query, Some(subject), holds, supply).map(|proof| step(Some(proof), 0))
            }
            TermKind::Apply(Op::Not, inner) => self.establish(&inner[0], !holds, supply),
            TermKind::Apply(op @ (Op::And | Op::Or | Op::Implies), parts) => {
                let parts = parts
                    .iter()
                    .enumerate()
                    .map(|(place, part)| (part, holds != (*op == Op::Implies && place == 0)));
                if (*op == Op::And) == holds {
                    return Ok(parts
                        .map(|(part, holds)| self.establish(part, holds, supply))
                        .try_gather::<_, Vec<_>, _>()?
                        .concat());
                }
                let (asking, plain): (Vec<_>, Vec<_>) = parts.partition(|(part, _)| has_query(part));
                let path = plain.into_iter().try_fold(self.clone(), |path, (part, holds)| {
                    match path.context.facts.is_impossible() {
                        true => Ok(path),
                        false => path.assuming(part, !holds),
                    }
                })?;
                let mut shown = Err(Gap::Beyond("no side of an `or` was shown"));
                for (part, holds) in asking {
                    if matches!(shown, Err(Gap::Beyond(_) | Gap::Open(..))) {
                        shown = path.establish(part, holds, supply);
                    }
                }
                shown
            }
            TermKind::Apply(Op::Iff, sides) if !sides.iter().all(has_query) => {
                let [asking, plain] =
                    if has_query(&sides[0]) { [0, 1] } else { [1, 0] }.map(|side| &sides[side]);
                let mut half = |is_true: bool| {
                    self.assuming(plain, is_true)?.establish(asking, is_true == holds, supply)
                };
                Ok([half(true)?, half(false)?].concat())
            }
            TermKind::Over(op @ (Op::And | Op::Or), body, clause) if (*op == Op::And) == holds => {
                let mut steps = Vec::new();
                for path in self.entering(&clause.binders, None)? {
                    let path = clause
                        .condition
                        .as_ref()
                        .map_or(Ok(path.clone()), |filter| path.assuming(filter, true))?;
                    steps.extend(path.establish(body, holds, supply)?);
                }
                Ok(steps)
            }
            _ => Err(Gap::Beyond("the queries are not joined in a way that can be followed for all sizes")),
        }
    }

    fn by_a_rule(
        &self,
        query: Query,
        subject: Option<&Arc<Subject>>,
        holds: bool,
        supply: Supply<'_, 'w, 'a>,
    ) -> Shown<'w, Proof> {
        let task =
            Task { context: self.context.clone(), query, subject: subject.cloned(), outcomes: Vec::new() };
        let proof = task.settle(&supply(&task, holds)?.ok_or(Gap::Beyond("a query has no argument"))?)?;
        if proof.affirms() == holds { Ok(proof) } else { Err(Gap::Beyond("an argument shows the opposite")) }
    }
}
