//! The driver: for each question, prove, then check.

mod all_sizes;
mod certificates;
pub mod exercises;
mod finder;
mod survey;

use itertools::Itertools;

use self::all_sizes::all_sizes;
pub use self::certificates::{check_all, entry};
use self::finder::Finder;
pub use self::survey::{Survey, survey};
pub use crate::algebra::trace::{Addition, Step as EliminationStep};
use crate::base::budget::Limit;
use crate::base::diagnostic::Problem;
use crate::base::int::Int;
use crate::base::text::excerpt;
use crate::certificate::Counterexample;
use crate::check::{self, Refusal, Rejection, Starts};
pub use crate::check::{
    AllSizes, Finding, Judge, Judged, Played, Shown, Upheld, Used, Verdicts, Verified, instance_of,
};
use crate::language::syntax::{ExprKind, Form, Query, Question};
use crate::model::{Family, Fault, Flow, LISTED_BELOW, Outcome, Reach, Scope, StartChoice};
pub use crate::prove::{Elimination, Groundwork};
use crate::prove::{each_nearby, elimination, partway};

/// The steps given to trying cases of an open range that no method settles.
const SAMPLING_STEPS: u64 = 400_000_000;

/// The same before automata are tried: enough to meet an error, or a small counterexample.
const FIRST_SAMPLING_STEPS: u64 = 4_000_000;

/// A question with many cases gets so many steps, then automata as many, and then it gets all that are left.
const STEPS_BEFORE_AUTOMATA: u64 = 800_000_000;
const FEW_CASES: usize = 1000;
const LARGE_START_BITS: u64 = 20;

/// How many values of a claim's open range are tried at most, in search of a counterexample.
const FARTHEST_SAMPLE: i64 = 100_000;
const NEAR_SAMPLE: i64 = 40;

/// How many of the simplest starts are tried for a counterexample, before all starts are.
const SIMPLE_STARTS: usize = 200;

const STEPS_FOR_WARNINGS: u64 = 30_000_000;

#[derive(Debug)]
pub enum Verdict {
    Verified(Verified),
    Undecided(String),
    Rejected(Rejection),
}

/// Fails only if the puzzle itself is wrong.
pub fn answer<'a>(
    family: &'a Family<'a>,
    question: &Question,
    groundwork: &Groundwork,
) -> Result<Verdict, Problem> {
    let finder = Finder::new(family, groundwork);
    let result =
        if question.is_open() { open(&finder, question) } else { closed(&finder, question, groundwork) };
    result.map(Verdict::Verified).or_else(|fault| fault.reason().map(Verdict::Undecided))
}

/// The row reduction of the moves, or why it is not shown.
pub fn show_elimination<'a>(family: &'a Family<'a>) -> Result<Result<Elimination, String>, Problem> {
    elimination(&family.plain()).map(Ok).or_else(|fault| fault.reason().map(Err))
}

/// Signs that the rules may not say what their author meant. They never change an answer.
pub fn warnings<'a>(family: &'a Family<'a>) -> Vec<String> {
    let is_about_reaching =
        |kind: &ExprKind| matches!(kind, ExprKind::Query(Query::Reachable | Query::FewestMoves, _));
    let instance = family.plain();
    let warning = || -> Outcome<Option<String>> {
        let Some((index, position)) = partway(&instance)? else { return Ok(None) };
        let (layout, name) = (instance.layout()?, &instance.moves()?.list[index].name);
        let values = position
            .iter()
            .enumerate()
            .map(|(slot, value)| format!("{} = {value}", instance.slot_name(layout, slot)));
        Ok(Some(format!(
            "from {}, the goal holds partway through {} but not at its end. The goal is tested only after whole \
             moves: if that should count, write the last step as a move of its own, with an `if`",
            excerpt(&values.take(20).join(", ")),
            instance.statement_name(name.index())
        )))
    };
    let is_relevant = family.rules.start.is_some()
        && family.rules.questions.iter().any(|question| question.mentions(&is_about_reaching));
    is_relevant
        .then(|| family.budget.within(STEPS_FOR_WARNINGS, warning).ok().flatten())
        .flatten()
        .into_iter()
        .collect()
}

/// Tries every case within reach, and has the checker conclude.
fn try_all(
    finder: &Finder<'_, '_>,
    question: &Question,
    reach: Reach,
    bound: Option<Int>,
) -> Outcome<Verified> {
    let counterexample = match question.form {
        Form::Claim => refute(finder, question, reach)?,
        _ => finder.family.rows(question, finder, reach).map(|_| None)?,
    };
    if let Some(Counterexample { binders, start: Some(start) }) = &counterexample {
        finder.settle_directly(question, binders, start)?;
    }
    finder.merge_arguments()?;
    let bound = bound.filter(|_| counterexample.is_none());
    finder.ledger.conclude(question, bound, counterexample).map_err(fault_of)
}

/// How long to go through a question's cases before automata are tried, if they may do better.
fn patience(finder: &Finder<'_, '_>, question: &Question) -> Option<u64> {
    let (family, mut cases) = (finder.family, 0);
    let is_game_of_numbers = family.rules.play.is_some() && family.rules.board.is_none();
    let is_large = |start: &[Int]| start.iter().any(|number| number.bits() > LARGE_START_BITS);
    let mut has_large_start = false;
    let walk = family.each_case(question, finder, Reach::UpTo(Int::ZERO), &mut |scope| {
        cases += 1;
        has_large_start |= is_game_of_numbers && scope.instance.start().is_ok_and(is_large);
        Ok(if cases > FEW_CASES { Flow::Stop } else { Flow::Continue })
    });
    match walk.ok()? {
        _ if has_large_start => Some(STEPS_BEFORE_AUTOMATA / 4),
        Flow::Stop => Some(STEPS_BEFORE_AUTOMATA),
        Flow::Continue => (question.every_start || family.rules.play.is_some()).then_some(u64::MAX),
    }
}

/// Automata take over where the cases are too many, or a game's numbers too large, to be gone through.
fn closed(finder: &Finder<'_, '_>, question: &Question, groundwork: &Groundwork) -> Outcome<Verified> {
    let one_by_one = |finder: &Finder<'_, '_>| try_all(finder, question, Reach::UpTo(Int::ZERO), None);
    let (family, Some(steps)) = (finder.family, patience(finder, question)) else {
        return one_by_one(finder);
    };
    let first = family.budget.within(steps, || one_by_one(finder));
    match &first {
        Ok(verified) if verified.bound.is_none() => return first,
        Err(Fault::Input(_) | Fault::OffBoard(_) | Fault::Limit(Limit::Stopped(_))) => return first,
        _ => {}
    }
    match (family.budget.within(STEPS_BEFORE_AUTOMATA, || all_sizes(finder, question)), first) {
        (Ok(Some(verified)), _) => Ok(verified),
        // A search that was cut short must not count as one that failed.
        (_, Err(Fault::Limit(Limit::Steps))) => one_by_one(&Finder::new(family, groundwork)),
        (_, first) => first,
    }
}

fn open(finder: &Finder<'_, '_>, question: &Question) -> Outcome<Verified> {
    let budget = finder.family.budget;
    if let Some(horizon) = check::horizon(finder.family, question, finder)? {
        match budget.within(SAMPLING_STEPS, || try_all(finder, question, question.reach(&horizon), None)) {
            Err(Fault::Limit(_) | Fault::Unsettled(_)) => {}
            settled => return settled,
        }
    }
    let small = match budget.within(FIRST_SAMPLING_STEPS, || sample(finder, question, NEAR_SAMPLE)) {
        Ok(refuted) if refuted.counterexample.is_some() => return Ok(refuted),
        Err(fault @ (Fault::Input(_) | Fault::OffBoard(_))) => return Err(fault),
        small => small,
    };
    match all_sizes(finder, question) {
        Ok(Some(verified)) => Ok(verified),
        Ok(None) => {
            budget.within(SAMPLING_STEPS, || sample(finder, question, FARTHEST_SAMPLE)).or_else(|fault| {
                match fault {
                    Fault::Limit(_) => small.or(Err(fault)),
                    fault => Err(fault),
                }
            })
        }
        Err(fault) => small.or(Err(fault)),
    }
}

/// Tries more and more of the open ranges, and keeps the farthest bound that the checker accepted.
fn sample(finder: &Finder<'_, '_>, question: &Question, farthest: i64) -> Outcome<Verified> {
    let first = finder.family.last_opening(question, finder)?.unwrap_or_default();
    let last = match question.form {
        Form::Claim => &first + Int::from(farthest),
        _ => first.clone().max((LISTED_BELOW - 1).into()),
    };
    let mut best = Err(Fault::Unsettled("the open range has no case to try".into()));
    let distances = std::iter::successors(Some(0i64), |distance| distance.checked_add(1 + distance / 3));
    for bound in distances
        .map(|distance| (&first + Int::from(distance)).min(last.clone()))
        .take_while_inclusive(|bound| *bound < last)
    {
        match try_all(finder, question, Reach::UpTo(bound.clone()), Some(bound.clone())) {
            Ok(refuted) if refuted.counterexample.is_some() => return Ok(refuted),
            Ok(verified) => best = Ok(verified),
            Err(fault @ (Fault::Input(_) | Fault::OffBoard(_))) => return Err(fault),
            Err(fault) if fault == fault_of(Rejection::BadBound.into()) => {}
            Err(fault) => return best.or(Err(fault)),
        }
    }
    best
}

/// The first case in which a claim fails. A case that cannot be decided does not end the search.
fn refute(finder: &Finder<'_, '_>, question: &Question, reach: Reach) -> Outcome<Option<Counterexample>> {
    let (mut found, mut undecided) = (None, None);
    finder.family.each_case(question, finder, reach, &mut |scope| {
        let attempt = simple_counterexample(scope, question).and_then(|simple| match simple {
            None => check::counterexample_in(scope, question, &mut Starts::default()),
            simple => Ok(simple),
        });
        match attempt {
            Ok(attempt) => found = attempt,
            Err(fault @ (Fault::Unsettled(_) | Fault::Limit(Limit::Size(_) | Limit::Memory(_)))) => {
                _ = undecided.get_or_insert(fault)
            }
            Err(fault) => return Err(fault),
        }
        Ok(if found.is_some() { Flow::Stop } else { Flow::Continue })
    })?;
    undecided.filter(|_| found.is_none()).map_or(Ok(found), Err)
}

fn simple_counterexample(scope: &mut Scope<'_, '_>, question: &Question) -> Outcome<Option<Counterexample>> {
    if !question.every_start {
        return Ok(None);
    }
    let instance = scope.instance.clone();
    let layout = instance.layout()?;
    let (mut start, mut tried) = (None, 0);
    each_nearby(layout, &layout.lowest(), instance.budget(), &mut |position| {
        tried += 1;
        match scope.value_from(question, StartChoice::Given(position.into())) {
            Err(Fault::Unsettled(_)) => {}
            value => start = (!value?.truth()?).then(|| position.to_vec()),
        }
        Ok(if start.is_some() || tried == SIMPLE_STARTS { Flow::Stop } else { Flow::Continue })
    })?;
    Ok(start.map(|start| Counterexample { binders: scope.bound_numbers().collect(), start: Some(start) }))
}

/// The prover's own evidence is never believed over the checker.
fn fault_of(refusal: Refusal) -> Fault {
    match refusal {
        Refusal::Fault(fault) => fault,
        Refusal::Rejected(rejection) => {
            Fault::Unsettled(format!("the checker did not accept the evidence found: {rejection}"))
        }
    }
}
