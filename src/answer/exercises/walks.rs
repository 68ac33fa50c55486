//! Random walks, forwards and backwards. They choose among positions in rising order, so the order in which
//! the model lists its moves has no say.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use itertools::Itertools;

use super::random::Random;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Flow, Instance, Move, Moves, Outcome};
use crate::puzzle::Action;

/// A position with more moves than this is no place to walk from.
const MOST_OPTIONS: usize = 10_000;

const MOST_MAPPED_MOVES: usize = 4000;

/// For some positions, others from which a move leads there.
pub type Map = BTreeMap<Vec<Int>, Vec<Vec<Int>>>;

pub fn after(instance: &Rc<Instance<'_>>, position: &[Int]) -> Outcome<Vec<Vec<Int>>> {
    let mut found = Vec::new();
    instance.each_move(position, &mut |_, next| {
        found.push(next);
        Ok(if found.len() > MOST_OPTIONS { Flow::Stop } else { Flow::Continue })
    })?;
    Ok(if found.len() > MOST_OPTIONS { Vec::new() } else { found })
}

/// The positions from which a move by fixed amounts leads here.
pub fn before(instance: &Rc<Instance<'_>>, position: &[Int]) -> Outcome<Vec<Vec<Int>>> {
    let mut found = Vec::new();
    for listed in &instance.moves()?.list {
        instance.budget().spend(position.len())?;
        if let Some(earlier) = undone(instance, listed, position)
            && instance.make(listed, &earlier)?.is_some_and(|next| next == position)
        {
            found.push(earlier);
        }
    }
    Ok(found)
}

pub fn can_be_undone(moves: &Moves) -> bool {
    let is_fixed = |listed: &Move| {
        listed.steps.as_ref().is_some_and(|steps| {
            steps.iter().all(|step| step.action != Action::Set && step.amount.as_number().is_some())
        })
    };
    moves.unlisted.is_empty() && moves.list.iter().all(is_fixed)
}

fn undone(instance: &Rc<Instance<'_>>, listed: &Move, position: &[Int]) -> Option<Vec<Int>> {
    let (layout, mut earlier) = (instance.layout().ok()?, position.to_vec());
    for step in listed.steps.as_ref()?.iter().gather_vec().into_iter().rev() {
        let (amount, value) = (step.amount.as_number()?, &earlier[step.slot]);
        earlier[step.slot] = layout.domain(step.slot).admit(match step.action {
            Action::Add => value - amount,
            Action::Multiply if !amount.is_zero() => value.div_floor(amount),
            Action::Multiply | Action::Set | Action::Swap => return None,
        })?;
    }
    Some(earlier)
}

/// The moves that are met first from these positions, so that any kind of move can be followed backwards.
pub fn map(instance: &Rc<Instance<'_>>, from: impl Iterator<Item = Vec<Int>>) -> Outcome<Map> {
    let mut map: Map = from.map(|position| (position, Vec::new())).gather();
    let (mut waiting, mut moves): (VecDeque<_>, _) = (map.keys().cloned().gather(), 0);
    while let Some(position) = waiting.pop_front().filter(|_| moves < MOST_MAPPED_MOVES) {
        for next in after(instance, &position)?.into_iter().ordered().dedup() {
            waiting.extend((!map.contains_key(&next)).then(|| next.clone()));
            map.entry(next).or_default().push(position.clone());
            moves += 1;
        }
    }
    Ok(map)
}

/// The positions on a walk of up to so many steps that never comes back to one, the first included.
pub fn walk(
    from: Vec<Int>,
    steps: usize,
    random: &mut Random,
    options: &impl Fn(&[Int]) -> Outcome<Vec<Vec<Int>>>,
) -> Outcome<Vec<Vec<Int>>> {
    let mut path = vec![from];
    for _ in 0..steps {
        let options = options(&path[path.len() - 1])?.into_iter().filter(|next| !path.contains(next));
        let Some(next) = random.pick(&options.ordered().dedup().gather_vec()).cloned() else { break };
        path.push(next);
    }
    Ok(path)
}
