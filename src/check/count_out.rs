//! The rule `count_out`: the checker counts the circle out itself.

use std::rc::Rc;

use super::rejection::{Checked, Rejection};
use crate::base::int::Int;
use crate::model::Instance;

/// The seat that leaves on the given turn, or else the last.
pub fn count_out(instance: &Rc<Instance<'_>>, turn: Option<&Int>) -> Checked<Int> {
    let order = instance.circle()?.leaving_order(instance.budget())?;
    let turn = turn.map_or(Some(order.len()), Int::to_usize);
    let seat = turn.and_then(|turn| order.get(turn.checked_sub(1)?));
    Ok(seat.ok_or(Rejection::OutOfRange)?.clone())
}
