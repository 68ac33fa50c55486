//! From a question to its queries: "for all n, if n is even then the goal cannot be reached" becomes the task of
//! showing that it cannot be, given that n is even.

use std::sync::Arc;

use super::calculation::{Meaning, Poly, Working};
use super::gap::{Failing, Gap, Shown};
use super::meaning::Context;
use super::rules::{Deadline, Proof, Task};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Argument, Calculated, Rule};
use crate::puzzle::{Binder, Clause, Op, Query, Question, Source, Subject, Term, TermKind, Trend};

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
    /// Those for which a witness was chosen.
    pub chosen: Vec<(String, Poly)>,
    /// A condition without a query has none, unless it takes a rule to show it for every start.
    pub proof: Option<Proof>,
    /// How such a condition was shown, or one about a game from what its start is worth, which it watches.
    pub working: Working,
}

/// The body of a question in some of its cases.
#[derive(Clone, Debug)]
pub struct Settled {
    /// The open binder is the first number plus any multiple of the second; or else all cases are meant.
    pub values: Option<[Int; 2]>,
    pub steps: Vec<Step>,
    /// A formula that the body was shown to equal, and the cases that its value goes by.
    pub formula: Option<(Term, Working)>,
}

/// What the kernel has come to, with the truth value that it is to have.
pub enum Need<'n, 'w, 'a> {
    Query(&'n Task<'w, 'a>, bool),
    /// A condition that is to hold at every start.
    Starts(&'n Task<'w, 'a>, &'n Term),
    /// The body and the clause of an `any` or an `all`.
    Witness(&'n Context<'w, 'a>, &'n Term, &'n Clause, bool),
}

/// Gives the argument for that, if it has one.
type Supply<'s, 'w, 'a> = &'s mut dyn FnMut(Need<'_, 'w, 'a>) -> Shown<'w, Option<Argument>>;

/// Some cases, and how they were come to.
#[derive(Clone)]
struct Path<'w, 'a> {
    context: Context<'w, 'a>,
    premises: Vec<(Term, bool)>,
    listed: Vec<(String, Poly)>,
    chosen: Vec<(String, Poly)>,
}

fn is_fewest(term: &Term) -> bool {
    matches!(term.kind, TermKind::Query(Query::FewestMoves, None))
}

fn has_query(term: &Term) -> bool {
    term.contains(&TermKind::is_query)
}

impl<'w, 'a> Context<'w, 'a> {
    /// Shows what a branch says of the question's body. Its arguments are the supply's to give.
    pub fn settle(
        &self,
        question: &Question,
        branch: &Calculated,
        supply: Supply<'_, 'w, 'a>,
    ) -> Shown<'w, Settled> {
        let path =
            Path { context: self.clone(), premises: Vec::new(), listed: Vec::new(), chosen: Vec::new() };
        let mut settled = Settled { values: branch.values.clone(), steps: Vec::new(), formula: None };
        let formula = branch.formula.as_ref().map(|text| self.formula(text)).transpose()?;
        let body = match &formula {
            None if question.body.is_condition() => question.body.clone(),
            Some(formula)
                if formula.is_condition() == question.body.is_condition()
                    && branch.holds
                    && !formula.contains(&|kind| kind.reads_position() || kind.reads_the_past()) =>
            {
                let sides = vec![question.body.clone(), formula.clone()];
                let kind = if formula.is_condition() {
                    TermKind::Apply(Op::Iff, sides)
                } else {
                    TermKind::Compare(sides, vec![Op::Equal])
                };
                Term::new(kind, question.body.span)
            }
            _ => return Err(Gap::Beyond("the branch does not give a value of the body's kind")),
        };
        let shown = path.entering(&question.binders, branch.values.as_ref()).and_then(|paths| {
            let is_alone = paths.len() == 1;
            paths.into_iter().try_for_each(|mut path| {
                if question.every_start {
                    path.context = path.context.for_every_start();
                }
                if let Some(formula) = &formula {
                    let value = path.laid_out()?.reader(None).value(formula)?;
                    settled.formula = Some((
                        formula.clone(),
                        if is_alone { path.context.facts.pieces(&value) } else { Working::default() },
                    ));
                }
                path.establish(&body, branch.holds, supply).map(|more| settled.steps.extend(more))
            })
        });
        self.facts.world.finished()?;
        shown.map(|()| settled)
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
            let least = reader.value(least)?;
            // Otherwise the values of a branch would be told for more than has been shown.
            if open.zip(least.as_number()).is_some_and(|([first, _], least)| *first < least) {
                return Err(Gap::Beyond("a branch begins below the question's range"));
            }
            conditions.push(facts.not_negative(&(&value - least)));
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

    fn step(&self, term: Term, holds: bool, proof: Option<Proof>, working: Working) -> Step {
        let Path { premises, listed, chosen, .. } = self.clone();
        Step { term, holds, premises, listed, chosen, proof, working }
    }

    /// Shows that `fewest moves` stands so to a number: the goal is reached in time, and no sooner.
    fn fewest(
        &self,
        fewest: &Term,
        op: Op,
        moves: &Term,
        supply: Supply<'_, 'w, 'a>,
    ) -> Shown<'w, Vec<Step>> {
        let (enough, needed) = match op {
            Op::Equal => (Some(Op::AtMost), Some(Op::AtLeast)),
            Op::AtMost | Op::Less => (Some(op), None),
            Op::AtLeast | Op::Greater => (None, Some(op)),
            _ => return Err(Gap::Beyond("`fewest moves` is compared in a way that cannot be followed")),
        };
        // It will stand beside positions in play, so it must not read one.
        self.laid_out()?.reader(None).value(moves)?;
        let mut half = |op: Option<Op>, is_reached: bool| {
            let deadline = op.map(|op| Deadline::of(op, moves));
            let proof =
                Self::shown(&Task { deadline, ..self.task(Query::Reachable, None) }, is_reached, supply)?;
            let kind = op.map_or(TermKind::Query(Query::Reachable, None), |op| {
                TermKind::Compare(vec![fewest.clone(), moves.clone()], vec![op])
            });
            Ok::<_, Gap<'w>>(self.step(Term::new(kind, fewest.span), true, Some(proof), Working::default()))
        };
        let mut steps = vec![half(enough, true)?];
        if needed.is_some() {
            steps.push(half(needed, false)?);
        }
        Ok(steps)
    }

    fn establish(&self, term: &Term, holds: bool, supply: Supply<'_, 'w, 'a>) -> Shown<'w, Vec<Step>> {
        self.context.facts.world.finished()?;
        let step = |proof, working| vec![self.step(term.clone(), holds, proof, working)];
        match &term.kind {
            _ if self.context.facts.is_impossible() => Ok(Vec::new()),
            _ if !has_query(term) => {
                let is_about_starts =
                    self.context.question().is_some_and(|asked| asked.every_start && !has_query(&asked.body));
                let task = self.task(Query::Trend(Trend::NeverChanges), None);
                if is_about_starts
                    && holds
                    && let Some(argument) = supply(Need::Starts(&task, term))?
                {
                    return task
                        .for_all_starts(&argument, term)
                        .map(|(proof, working)| step(Some(proof), working));
                }
                let (context, condition) = self.condition(term, holds)?;
                let working = context.facts.show(&condition, &[]);
                Ok(step(None, working.map_err(|facts| Gap::Open(Failing::Arithmetic, facts))?))
            }
            TermKind::Query(..) | TermKind::Compare(..) | TermKind::Apply(Op::Iff | Op::Congruent, _)
                if term.contains(&TermKind::asks_for_worth) =>
            {
                self.by_worth(term, holds, supply).map(|(proof, working)| step(Some(proof), working))
            }
            TermKind::Compare(sides, ops)
                if holds && ops.len() == 1 && is_fewest(&sides[0]) && !has_query(&sides[1]) =>
            {
                self.fewest(&sides[0], ops[0], &sides[1], supply)
            }
            TermKind::Query(query, None) => Self::shown(&self.task(*query, None), holds, supply)
                .map(|proof| step(Some(proof), Working::default())),
            TermKind::About(query, subject) => Self::shown(&self.task(*query, Some(subject)), holds, supply)
                .map(|proof| step(Some(proof), Working::default())),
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
                // A query that stands last and alone is either settled or not come to.
                if parts.clone().rev().skip(1).any(|(part, _)| has_query(part)) {
                    self.require_built(term)?;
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
                for path in self.within(clause)? {
                    steps.extend(path.establish(body, holds, supply)?);
                }
                Ok(steps)
            }
            TermKind::Over(Op::And | Op::Or, body, clause) => {
                self.require_built(term)?;
                let argument = supply(Need::Witness(&self.context, body, clause, holds))?;
                let Some(Argument { rule: Rule::Witness(values), .. }) = argument else {
                    return Err(Gap::Beyond("an `any` or an `all` has no witness"));
                };
                self.choosing(clause, &values)?.establish(body, holds, supply)
            }
            _ => Err(Gap::Beyond("the queries are not joined in a way that can be followed for all sizes")),
        }
    }

    /// Shows that a term is no error, where an argument settles only some of its queries.
    fn require_built(&self, term: &Term) -> Shown<'w, ()> {
        let of_a_query =
            |query: &Query, subject: Option<&Arc<Subject>>| self.task(*query, subject).require_built();
        match &term.kind {
            _ if self.context.facts.is_impossible() => Ok(()),
            _ if !has_query(term) => self.condition(term, true).map(drop),
            TermKind::Query(query, None) => of_a_query(query, None),
            TermKind::About(query, subject) => of_a_query(query, Some(subject)),
            TermKind::Apply(op @ (Op::And | Op::Or | Op::Implies), parts) => {
                let mut path = self.clone();
                for part in parts {
                    path.require_built(part)?;
                    if !has_query(part) && !path.context.facts.is_impossible() {
                        path = path.assuming(part, *op != Op::Or)?;
                    }
                }
                Ok(())
            }
            TermKind::Apply(Op::Not | Op::Iff, parts) | TermKind::Compare(parts, _) => {
                parts.iter().try_for_each(|part| self.require_built(part))
            }
            TermKind::Over(Op::And | Op::Or, body, clause) => {
                self.within(clause)?.iter().try_for_each(|path| path.require_built(body))
            }
            _ => Err(Gap::Beyond("the queries are not joined in a way that can be followed for all sizes")),
        }
    }

    /// A path for each case of the clause.
    fn within(&self, clause: &Clause) -> Shown<'w, Vec<Path<'w, 'a>>> {
        let filtered = |path: Path<'w, 'a>| match &clause.condition {
            Some(filter) => path.assuming(filter, true),
            None => Ok(path),
        };
        self.entering(&clause.binders, None)?.into_iter().map(filtered).gather()
    }

    fn task(&self, query: Query, subject: Option<&Arc<Subject>>) -> Task<'w, 'a> {
        Task { subject: subject.cloned(), ..Task::new(self.context.clone(), query) }
    }

    /// With these values for the binders, once they are shown to be among the clause's.
    fn choosing(&self, clause: &Clause, formulas: &[String]) -> Shown<'w, Path<'w, 'a>> {
        let mut path = self.clone();
        if formulas.len() != clause.binders.len() {
            return Err(Gap::Beyond("a witness does not have one value for each binder"));
        }
        for (binder, text) in clause.binders.iter().zip(formulas) {
            let context = path.laid_out()?;
            let (facts, reader) = (&context.facts, context.reader(None));
            let value = self.context.formula_reader(None).value(&self.context.formula(text)?)?;
            let is_among = match &binder.source {
                Source::Range(first, last) => {
                    facts.between(Some(&reader.value(first)?), &value, Some(&reader.value(last)?))
                }
                Source::Set(members) => {
                    facts.or(reader.values(members)?.iter().map(|member| facts.is_zero(&(member - &value))))
                }
                _ => return Err(Gap::Beyond("a witness can be given only in a range or a set")),
            };
            context.shown(&is_among, Failing::Arithmetic)?;
            path.context = context.bound(binder, std::slice::from_ref(&value))?;
            path.chosen.push((binder.names[0].text.clone(), value));
        }
        if let Some(filter) = &clause.condition {
            let (context, passes) = path.condition(filter, true)?;
            context.shown(&passes, Failing::Arithmetic)?;
        }
        Ok(path)
    }

    /// Works a term out from what the start of the game is worth.
    fn by_worth(&self, term: &Term, holds: bool, supply: Supply<'_, 'w, 'a>) -> Shown<'w, (Proof, Working)> {
        let needs_value = term.contains(&|kind| matches!(kind, TermKind::Query(Query::Grundy, _)));
        let query = if needs_value { Query::Grundy } else { Query::FirstPlayerWins };
        let proof = Self::followed(&self.task(query, None), holds, supply)?;
        let (Some((worth, is_value)), mut path) = (proof.worth_of_the_start(), self.clone()) else {
            return Err(Gap::Beyond("a game has no reply"));
        };
        path.context.worth = Some((worth.clone(), is_value));
        let (context, condition) = path.condition(term, holds)?;
        let working = context.facts.show(&condition, std::slice::from_ref(worth));
        Ok((proof, working.map_err(|facts| Gap::Open(Failing::Arithmetic, facts))?))
    }

    fn followed(task: &Task<'w, 'a>, holds: bool, supply: Supply<'_, 'w, 'a>) -> Shown<'w, Proof> {
        task.settle(&supply(Need::Query(task, holds))?.ok_or(Gap::Beyond("a query has no argument"))?)
    }

    fn shown(task: &Task<'w, 'a>, holds: bool, supply: Supply<'_, 'w, 'a>) -> Shown<'w, Proof> {
        let proof = Self::followed(task, holds, supply)?;
        if proof.affirms() == holds { Ok(proof) } else { Err(Gap::Beyond("an argument shows the opposite")) }
    }
}
