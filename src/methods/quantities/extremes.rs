//! Builds on the author's quantities where the query is about all starts, or about the fewest moves.

use std::collections::BTreeSet;

use super::suggest::Suggester;
use super::{kept, pruned, those_that_last};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Argument;
use crate::kernel::{Task, World};
use crate::methods::{manners, passes};
use crate::model::{Flow, Outcome, StartChoice};
use crate::prove::each_nearby;
use crate::puzzle::{Query, Term};

const MOST_STARTS: usize = 400;

/// Starts that differ in the quantities are tried on the kernel, up to so many.
const MOST_TRIED: usize = 12;

/// A start from which the quantities rule the goal out.
pub fn stuck_start(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Option<(Vec<Int>, Argument)>> {
    let instance = &task.context.instance;
    let quantities: Vec<Term> =
        using.iter().map(|term| task.context.formula(&term.to_string())).try_gather()?;
    let (layout, mut seen, mut count, mut found) = (instance.layout()?, BTreeSet::new(), 0, None);
    each_nearby(layout, &layout.lowest(), instance.budget(), &mut |start| {
        let from_there = instance.with_start(StartChoice::Given(start.into()));
        let values: Vec<Int> =
            quantities.iter().map(|term| from_there.measure(term, &[], start, &Int::ZERO)).try_gather()?;
        if seen.insert(values) && !instance.is_goal(start)? {
            let world = World::for_trials(instance.budget());
            found = kept(&Task::of_instance(&world, &from_there, Query::Reachable), using)?
                .map(|why| (start.to_vec(), why));
        }
        count += 1;
        Ok(if found.is_some() || count == MOST_STARTS || seen.len() == MOST_TRIED {
            Flow::Stop
        } else {
            Flow::Continue
        })
    })?;
    Ok(found)
}

/// An argument that the task's number of moves is needed: a move can take a quantity only so far.
pub fn too_few_moves(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Option<Argument>> {
    if task.context.rules().has_fractions {
        return Ok(super::fractions::kept(task, using)?.ok());
    }
    let suggester = Suggester::new(task)?;
    for (feature, written_out) in
        itertools::iproduct!(suggester.features(), manners(task)).filter(|_| using.is_empty())
    {
        for pace in suggester.paces(&feature)?.into_iter().map(|pace| vec![pace]) {
            if suggester.samples.has_goals()
                && suggester.samples.agreeing_goal(&pace)?.is_none()
                && let found @ Some(_) = pruned(task, pace, written_out)?
            {
                return Ok(found);
            }
        }
    }
    for written_out in manners(task) {
        let mut lasting = those_that_last(task, using, written_out)?.0;
        let numbers = using.iter().filter(|quantity| !quantity.is_condition()).map(Term::to_string);
        for quantity in if using.is_empty() { suggester.simple() } else { numbers.gather() } {
            for pace in suggester.paces(&quantity)? {
                lasting.push(pace);
                if !passes(task, || task.would_keep(&lasting, written_out))? {
                    lasting.pop();
                }
            }
        }
        if let found @ Some(_) = pruned(task, lasting, written_out)? {
            return Ok(found);
        }
    }
    Ok(None)
}
