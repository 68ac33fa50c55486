//! The rule `backwards`: the checker lists every position from which the goal can be reached.

use std::rc::Rc;

use indexmap::IndexSet;

use super::rejection::{Checked, Rejection, require};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::packed::{Packed, bytes_held, pack, unpack};
use crate::model::{Backwards, Instance};

/// Shows that the start is not among them, at all or within `most_moves`. Gives their number.
pub fn backwards(instance: &Rc<Instance<'_>>, most_moves: Option<&Int>) -> Checked<usize> {
    let (reverse, start) = (Backwards::new(instance)?, pack(instance.start()?));
    let mut seen: IndexSet<Packed> = reverse.goals.iter().map(|goal| pack(goal)).gather();
    let (mut level, mut moves, mut bytes) = (0..seen.len(), 0usize, reverse.bytes);
    loop {
        require(!seen.contains(&start), Rejection::GoalFound(moves))?;
        if level.is_empty() || most_moves.is_some_and(|most| Int::from(moves) >= *most) {
            return Ok(seen.len());
        }
        for place in level.clone() {
            for found in reverse.before(&unpack(&seen[place])) {
                let packed = pack(&found?.1);
                let size = bytes_held(&packed);
                bytes += if seen.insert(packed) { size } else { 0 };
                instance.budget().hold(seen.len(), bytes)?;
            }
        }
        (level, moves) = (level.end..seen.len(), moves + 1);
    }
}
