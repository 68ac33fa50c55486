//! Where a few random plays all end at the goal, looks for the reason why every play does.

use super::examples::Example;
use super::instance::STEPS_FOR_A_GLANCE;
use super::{accepted, quantities, wandering};
use crate::certificate::{Argument, Rule};
use crate::kernel::Task;
use crate::model::Outcome;
use crate::prove::attempt_within;
use crate::puzzle::Query;

const PLAYS: u64 = 6;

fn always_arrives(Example { instance, .. }: &Example<'_>) -> Outcome<bool> {
    for seed in 0..PLAYS {
        let end =
            attempt_within(instance.budget(), STEPS_FOR_A_GLANCE, || wandering::between_two(instance, seed))?;
        if !end.map_or(Ok(false), |(last, moves)| instance.is_goal_after(&last, &moves))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An argument that the goal is reached whatever moves are made.
pub fn any_play(task: &Task<'_, '_>) -> Outcome<Option<Argument>> {
    let (Some(example), Ok(otherwise)) = (Example::near(task, 5), task.ending_elsewhere()) else {
        return Ok(None);
    };
    if !always_arrives(&example)? {
        return Ok(None);
    }
    let Some(ends) = quantities::descent(&task.beside(Query::AlwaysEnds, None), &[])? else {
        return Ok(None);
    };
    let only = quantities::kept(&otherwise, &[])?;
    only.map_or(Ok(None), |only| accepted(task, Rule::AnyPlay { ends: ends.into(), only: only.into() }))
}
