//! Builds the rule Reply on the author's losing positions, or on those that a small table suggests.

mod answers;
mod reasons;
mod trial;
mod worth;

use itertools::Itertools;

pub use self::reasons::why_no_reply;
use self::trial::Trial;
use super::examples::Example;
use super::{accepted, quantities};
use crate::base::gather::Gather;
use crate::certificate::{Argument, Lasting, Measure, Reply, Rule};
use crate::kernel::Task;
use crate::model::Outcome;
use crate::prove::on_trial;
use crate::puzzle::{Goal, Op, Play, PositionItem, Query, Term, TermKind};

const STEPS_FOR_A_GUESS: u64 = 200_000_000;

/// How far the one side of a comparison is below the other.
fn room(condition: &Term, is_wanted: bool) -> Option<String> {
    let TermKind::Compare(sides, ops) = &condition.kind else { return None };
    let [low, high] = if matches!(ops[0], Op::Less | Op::AtMost) == is_wanted { [1, 0] } else { [0, 1] };
    Some(format!("({}) - ({})", sides[high], sides[low]))
}

/// Why play might end: by how far a number still is from the goal, by the room that the given bounds leave, or by a
/// quantity that is found.
fn endings(task: &Task<'_, '_>, lasting: &[Term]) -> Outcome<Vec<(Vec<Lasting>, Vec<Measure>)>> {
    let rules = task.context.rules();
    if rules.heaps().is_some() {
        return Ok(vec![Default::default()]);
    }
    let given = lasting.iter().map(|term| Lasting { quantity: term.to_string(), trend: None }).gather_vec();
    let to_the_goal = match (rules.play, &rules.goal) {
        (Some(Play::GoalWins), Some(Goal::When(goal))) => room(goal, true),
        _ => None,
    };
    let within_bounds =
        Some(lasting.iter().filter_map(|bound| room(bound, false)).join(" + ")).filter(|sum| !sum.is_empty());
    let falling =
        |quantity| (given.clone(), vec![Measure { quantity, rises: false, bound: Some("0".into()) }]);
    let mut endings = to_the_goal.into_iter().map(falling).gather_vec();
    let found = quantities::descent(&Task { query: Query::AlwaysEnds, ..task.clone() }, &[])?;
    if let Some(Argument { rule: Rule::Descent { given: more, measures }, .. }) = found {
        endings.push(([&given[..], &more].concat(), measures));
    }
    Ok(endings.into_iter().chain(within_bounds.map(falling)).gather())
}

/// An argument for what the start is worth. Of the author's terms, the first is the worth, and the others last.
pub fn reply(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Option<Argument>> {
    let small = from_examples(task, using, Example::several(task, &[3, 4, 5]))?;
    // Small cases may end before the pattern shows.
    let is_sized = task.context.rules().heaps().is_none() && !task.context.open_binders().is_empty();
    match small {
        None if is_sized && !using.is_empty() => {
            from_examples(task, using, Example::several(task, &[23, 24, 25]))
        }
        found => Ok(found),
    }
}

fn from_examples<'a>(
    task: &Task<'_, 'a>,
    using: &[Term],
    examples: Vec<Example<'a>>,
) -> Outcome<Option<Argument>> {
    let budget = task.context.instance.budget();

    let (formulas, lasting) = match using.split_first() {
        Some((worth, lasting)) => (vec![worth.to_string()], lasting),
        None => (
            on_trial(budget, STEPS_FOR_A_GUESS, || worth::guesses(task, &examples).map(Some))?
                .unwrap_or_default(),
            using,
        ),
    };
    if formulas.is_empty() {
        return Ok(None);
    }
    let endings = endings(task, lasting)?;
    for worth in formulas.iter().filter(|_| !endings.is_empty()) {
        let found = on_trial(budget, STEPS_FOR_A_GUESS, || {
            answers::find(&Trial::new(task, &examples, worth, lasting)?)
        })?;
        // Where the moves are few, the calculation can do without a rule for the answer.
        for found in found.into_iter().chain((!using.is_empty()).then(Reply::default)) {
            for (given, measures) in endings.iter().cloned() {
                let reply = Reply { worth: worth.clone(), given, measures, ..found.clone() };
                if let found @ Some(_) = accepted(task, Rule::Reply(reply))? {
                    return Ok(found);
                }
            }
        }
    }
    Ok(None)
}

/// The worth at the start, as a formula in the question's binders, where the start is a few numbers.
pub fn at_the_start(task: &Task<'_, '_>, reply: &Reply) -> Option<Term> {
    let (rules, mut worth) = (task.context.rules(), trial::with_a_heap(task).formula(&reply.worth).ok()?);
    let heap = rules.heaps().filter(|_| rules.has_one_heap()).map(|heaps| &heaps.entries[0]);
    let changes = rules.start().into_iter().flat_map(|start| &start.items).filter_map(|item| match item {
        PositionItem::Set(change) => Some(change),
        _ => None,
    });
    let (changes, place) = (changes.gather_vec(), task.context.binders_for_formulas());
    worth.rewrite(&mut |part| {
        let value = match part.kind {
            TermKind::Local(local) if local == place => heap,
            TermKind::Track(track) => {
                let sets = |target: &Term| matches!(target.kind, TermKind::Track(other) if other == track);
                changes.iter().rfind(|change| change.targets.iter().any(sets)).map(|change| &change.amount)
            }
            _ => None,
        };
        value.into_iter().for_each(|value| *part = value.clone());
    });
    Some(worth)
}
