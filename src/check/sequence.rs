//! The rule `sequence`: replay the moves, each of which must be legal, and end at the goal.

use std::rc::Rc;

use super::rejection::{Checked, Rejection, require};
use crate::base::int::Int;
use crate::certificate::Block;
use crate::model::Instance;

/// Gives the number of moves.
pub fn sequence(instance: &Rc<Instance<'_>>, blocks: &[Block]) -> Checked<Int> {
    let (position, moves) = (end_of(instance, blocks)?, Block::total(blocks));
    require(instance.is_goal_after(&position, &moves)?, Rejection::GoalMissed).map(|()| moves)
}

/// Where the moves lead from the start.
pub fn end_of(instance: &Rc<Instance<'_>>, blocks: &[Block]) -> Checked<Vec<Int>> {
    let mut position = instance.start()?.to_vec();
    for block @ Block { moves, times } in blocks {
        require_some_move(block)?;
        position = match instance.replay(moves, times, position)? {
            Ok(after) => after,
            Err(Some(name)) => return Err(Rejection::IllegalMove(name).into()),
            Err(None) => return Err(Rejection::IllegalRepeat.into()),
        };
    }
    Ok(position)
}

pub fn require_some_move(block: &Block) -> Checked<()> {
    require(block.times.is_positive() && !block.moves.is_empty(), Rejection::Negative)
}
