//! Where the start has no invariant that serves, each first move may make one: join two of the piles 51, 49 and 5, and
//! all piles have an odd divisor in common from then on.

use super::quantities;
use crate::certificate::Evidence;
use crate::kernel::{Task, World};
use crate::model::Outcome;
use crate::puzzle::{Query, TermKind};

const MOST_CASES: usize = 6;

pub fn by_the_first_move(task: &Task<'_, '_>) -> Outcome<Option<Evidence>> {
    let (instance, rules) = (&task.context.instance, task.context.rules());
    let reads_the_past = task.subject.iter().any(|subject| subject.term.contains(&TermKind::reads_the_past));
    if task.query != Query::Reachable || reads_the_past || rules.has_fractions || rules.heaps().is_some() {
        return Ok(None);
    }
    let mut arguments = Vec::new();
    for case in instance.after_each_first_move(MOST_CASES)? {
        let world = World::for_trials(instance.budget());
        let task = Task::of_instance(&world, &case, task.query);
        let Some(argument) = quantities::by_a_side_fact(&task)?
            .map_or_else(|| quantities::kept(&task, &[]), |found| Ok(Some(found)))?
        else {
            return Ok(None);
        };
        arguments.push(argument);
    }
    let is_telling = !arguments.is_empty() && !instance.is_goal(instance.start()?)?;
    Ok(is_telling.then_some(Evidence::FirstMoves(arguments)))
}
