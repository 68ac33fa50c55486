//! Follows the remainders of the slots, for each small modulus in turn, until the goal is left outside.

use std::rc::Rc;

use indexmap::IndexSet;

use super::attempt;
use crate::base::gather::Gather;
use crate::certificate::ClosedSet;
use crate::model::{Instance, LARGEST_MODULUS, Move, Outcome, Residues};

const MOST_SLOTS: usize = 16;

/// The moves that may be tried, for all moduli together.
const EFFORT: usize = 60_000;

pub fn closed_set(instance: &Rc<Instance<'_>>) -> Outcome<Option<ClosedSet>> {
    // Where the moves add fixed vectors without conditions and the goal is linear, invariants say all that remainders can.
    let is_plain = |listed: &Move| listed.conditions.is_empty() && listed.as_vector().is_some();
    if instance.listed_moves()?.iter().all(is_plain)
        && instance.goal_alternatives()?.iter().all(|goal| goal.powers.is_empty())
    {
        return Ok(None);
    }
    let mut effort = 0;
    for modulus in
        (2..=LARGEST_MODULUS).filter(|_| instance.layout().is_ok_and(|layout| layout.slots() <= MOST_SLOTS))
    {
        if effort > EFFORT {
            break;
        }
        if let Some(members) = attempt(closure(instance, modulus, &mut effort))? {
            return Ok(Some(ClosedSet { modulus, members }));
        }
    }
    Ok(None)
}

/// All remainders that can follow from the start's, unless those of a goal position are among them.
fn closure(instance: &Rc<Instance<'_>>, modulus: u8, effort: &mut usize) -> Outcome<Option<Vec<Vec<u8>>>> {
    let residues = Residues::new(instance, modulus)?;
    let mut members = IndexSet::from([residues.of(instance.start()?)]);
    let mut next = 0;
    while let Some(member) = members.get_index(next).cloned() {
        if *effort > EFFORT || residues.may_be_goal(&member) {
            return Ok(None);
        }
        for index in 0..residues.moves.len() {
            let after = residues.after(index, &member)?;
            *effort += 1 + after.len();
            members.extend(after);
        }
        next += 1;
    }
    members.sort();
    Ok(Some(members.into_iter().gather()))
}
