//! Marks all that can be marked without handing over the win.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Extent, Offer};
use crate::base::gather::Gather;
use crate::certificate::Evidence;
use crate::model::{Instance, Outcome};
use crate::prove::attempt;

pub fn offer_safe_moves(instance: &Rc<Instance<'_>>, offer: Offer<'_>) -> Outcome<bool> {
    safe_slots(instance)?.map_or(Ok(false), |safe| offer(Extent::ThisStart, Evidence::SafeMoves(safe)))
}

/// In an order in which they can be marked.
pub fn safe_slots(instance: &Rc<Instance<'_>>) -> Outcome<Option<Vec<usize>>> {
    let Some(marks) = attempt(instance.marks().map(Some))? else { return Ok(None) };
    let (by_slot, slots) = (marks.by_slot(), marks.marked_values.len());
    let mut readers = vec![Vec::new(); slots];
    for (index, (_, need)) in marks.moves.iter().enumerate() {
        need.slots().for_each(|slot| readers[slot].push(index));
    }
    let (mut safe, mut is_safe) = (Vec::new(), vec![false; slots]);
    let mut waiting: VecDeque<usize> = (0..marks.moves.len()).gather();
    while let Some((slot, need)) = waiting.pop_front().map(|index| &marks.moves[index]) {
        instance.budget().spend(16 + 4 * need.slots().count())?;
        if is_safe[*slot] || !need.is_met(&|other| is_safe[other]) {
            continue;
        }
        instance.budget().spend(marks.size_of_goal())?;
        if marks.reply_to(*slot, need, &by_slot).is_none() {
            is_safe[*slot] = true;
            safe.push(*slot);
            waiting.extend(&readers[*slot]);
        }
    }
    Ok(Some(safe))
}
