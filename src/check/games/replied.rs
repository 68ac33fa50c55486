//! The rule Reply of the kernel, for every start of a game.

use std::rc::Rc;

use super::judge::{Judge, Verdicts};
use crate::certificate::Argument;
use crate::check::rejection::{Checked, Rejection, require};
use crate::kernel::{Proof, Task, World};
use crate::model::{Instance, StartChoice};
use crate::puzzle::{Query, TermKind};

/// The instance on which the kernel follows it. Heaps are valued one by one, whatever the start.
pub fn for_a_reply<'a>(instance: &Rc<Instance<'a>>) -> Rc<Instance<'a>> {
    instance.with_start(if instance.rules().heaps().is_some() {
        StartChoice::Declared
    } else {
        StartChoice::Every
    })
}

pub fn replied(instance: &Rc<Instance<'_>>, query: Query, argument: &Argument) -> Checked<Judge> {
    let (rules, world, wrong_rule) =
        (instance.rules(), World::new(instance.budget()), Rejection::WrongRule(query.words()));
    require(rules.heaps().is_none() || rules.has_one_heap(), wrong_rule.clone())?;
    let Proof::Reply(replied) =
        Task::of_instance(&world, &for_a_reply(instance), Query::FirstPlayerWins).settle(argument)?
    else {
        return Err(wrong_rule.into());
    };
    // The formula will be used with other starts, and other values of the parameters that only those read.
    let reads_the_start = |kind: &TermKind| match kind {
        TermKind::Parameter(read) => !rules.uses.moves.contains(read) && !rules.uses.goal.contains(read),
        _ => matches!(kind, TermKind::Initial(_) | TermKind::Moves),
    };
    require(
        replied.given.is_empty() && replied.worth.is_condition() && !replied.worth.contains(&reads_the_start),
        wrong_rule,
    )?;
    Ok(Judge::new(Verdicts::Replied(replied)))
}
