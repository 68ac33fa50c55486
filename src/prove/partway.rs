//! Notices a goal that holds in the middle of a move, where it does not count.
//!
//! Only moves that change one slot twice are suspect: `heads -= 15, heads += 24` grows heads back on a
//! dragon that has just lost its last.

use std::rc::Rc;

use itertools::Itertools;

use super::attempt;
use super::breadth::Breadth;
use super::machine::Machine;
use super::reach::GLANCE;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::{Domain, Flow, Instance, Move, Outcome};

/// A move's place in the list, and a position from which the goal holds partway through it but not after.
pub fn partway(instance: &Rc<Instance<'_>>) -> Outcome<Option<(usize, Vec<Int>)>> {
    let layout = instance.layout()?;
    // The order of a move's changes matters only against a bound.
    if !layout.domains().any(|domain| matches!(domain, Domain::Bounded(Some(_), _))) {
        return Ok(None);
    }
    let listed = &instance.moves()?.list;
    let mut beginnings = Vec::new();
    for (index, whole) in listed.iter().enumerate().take(GLANCE) {
        let steps = whole.steps.iter().flatten().gather::<Vec<_>>();
        let undone_later = |cut: &usize| {
            steps.len() <= 16
                && steps[..*cut].iter().any(|early| steps[*cut..].iter().any(|late| late.slot == early.slot))
        };
        let is_ordered =
            steps.iter().any(|step| matches!(layout.domain(step.slot), Domain::Bounded(Some(_), _)));
        beginnings.extend((1..steps.len()).filter(|_| is_ordered).filter(undone_later).map(|cut| {
            (
                index,
                Move { steps: Some(steps[..cut].iter().map(|step| step.cloned()).gather()), ..whole.clone() },
            )
        }));
    }
    if beginnings.is_empty() {
        return Ok(None);
    }
    // If some other move wins from there, the author has already thought of it.
    let mut ends_at_goal =
        |_: &MoveName, next: Vec<Int>| Ok(if instance.is_goal(&next)? { Flow::Stop } else { Flow::Continue });
    let machine = Machine::new(instance, &[])?;
    let mut breadth = Breadth::new(&machine)?;
    attempt(breadth.run(GLANCE).map(Some))?;
    let met = (0..breadth.tree.len())
        .map(|place| breadth.tree.position(place).into_iter().map(Int::from).gather_vec());
    // With a single number, the position just before the goal is suspect even if the search never got there.
    let wanted =
        machine.goal.iter().flat_map(|alternative| &alternative.fixed).filter(|_| layout.slots() == 1);
    let just_before = wanted
        .cartesian_product(&beginnings)
        .filter_map(|((_, value), (_, beginning))| Some(vec![value - beginning.as_vector()?.get(0)]));
    for (position, (index, beginning)) in met
        .chain(just_before.filter(|position| layout.is_position(position)))
        .cartesian_product(&beginnings)
        .take(4 * GLANCE)
    {
        if let (Some(middle), Some(end)) =
            (instance.make(beginning, &position)?, instance.make(&listed[*index], &position)?)
            && instance.is_goal(&middle)?
            && !instance.is_goal(&end)?
            && !instance.is_goal(&position)?
            && instance.each_move(&position, &mut ends_at_goal)? == Flow::Continue
        {
            return Ok(Some((*index, position)));
        }
    }
    Ok(None)
}
