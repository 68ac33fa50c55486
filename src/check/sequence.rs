//! The rule `sequence`: replay the moves, each of which must be legal, and end at the goal.

use std::rc::Rc;

use super::rejection::{Checked, Rejection, require};
use crate::base::int::Int;
use crate::certificate::Block;
use crate::model::Instance;

/// Gives the number of moves.
pub fn sequence(instance: &Rc<Instance<'_>>, blocks: &[Block]) -> Checked<Int> {
    let mut position = instance.start()?.to_vec();
    for block @ Block { moves, times } in blocks {
        require_some_move(block)?;
        position = match instance.replay(moves, times, position)? {
            Ok(after) => after,
            Err(Some(name)) => return Err(Rejection::IllegalMove(name).into()),
            Err(None) => return Err(Rejection::IllegalRepeat.into()),
        };
    }
    require(instance.is_goal(&position)?, Rejection::GoalMissed)?;
    Ok(Block::total(blocks))
}

pub fn require_some_move(block: &Block) -> Checked<()> {
    require(block.times.is_positive() && !block.moves.is_empty(), Rejection::Negative)
}
