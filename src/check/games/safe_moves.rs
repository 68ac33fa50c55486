//! The rule `safe_moves`: where marks only open up moves, the parity of the safe ones decides.
//!
//! While a safe slot is unmarked, the first such in the list can be marked. No position made of safe marks
//! has a move to the goal, and any other mark gives the opponent one. So whoever marks the last safe slot
//! wins; or loses, if the last move does.

use std::rc::Rc;

use super::judge::{add_winning_move, winning_moves};
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::{Instance, Value};
use crate::puzzle::{Play, Query};

pub fn safe_moves(instance: &Rc<Instance<'_>>, query: Query, safe: &[usize]) -> Checked<Value> {
    let (marks, start, budget) = (instance.marks()?, instance.start()?, instance.budget());
    let (by_slot, mut is_safe) = (marks.by_slot(), vec![false; start.len()]);
    for &slot in safe {
        let needs = by_slot.get(slot).ok_or(Rejection::OutOfRange)?;
        require(
            !is_safe[slot] && needs.iter().any(|need| need.is_met(&|other| is_safe[other])),
            Rejection::NotSafe(slot),
        )?;
        is_safe[slot] = true;
    }
    let all_safe = |slot: usize| is_safe[slot];
    budget.spend(marks.size_of_goal())?;
    require(
        !marks.is_goal(&all_safe) && marks.winning_mark(&all_safe, &by_slot).is_none(),
        Rejection::GoalWithinReach,
    )?;
    for (slot, need) in marks.moves.iter().filter(|(slot, need)| !is_safe[*slot] && need.is_met(&all_safe)) {
        // The reply is no safe slot, or the goal would be within reach of the safe ones; so it is unmarked.
        budget.spend(marks.size_of_goal() * (1 + need.marked.len()))?;
        require(marks.reply_to(*slot, need, &by_slot).is_some(), Rejection::NotFatal(*slot))?;
    }
    let is_odd = safe.len() % 2 == 1;
    let wins = is_odd != (instance.rules().play == Some(Play::LastMoveLoses));
    Ok(match query {
        Query::FirstPlayerWins => Value::Truth(wins),
        Query::Grundy => Value::Number(u32::from(is_odd).into()),
        _ => {
            let mut found = Vec::new();
            for slot in marks.open(&|_| false).filter(|slot| wins && is_safe[*slot]) {
                add_winning_move(instance, &mut found, marks.after(start, slot))?;
            }
            winning_moves(found)
        }
    })
}
