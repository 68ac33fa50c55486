//! The rule `recurrence`, for counting-out circles.

use std::rc::Rc;

use super::rejection::{Checked, Rejection, require};
use crate::base::int::Int;
use crate::model::Instance;

/// The seats, the step and the turn of the latest count, and where it struck. Another first seat only
/// turns the circle.
pub type LatestCount = Option<([Int; 3], Int)>;

/// The seat that leaves on the given turn, or else the last.
pub fn recurrence(instance: &Rc<Instance<'_>>, turn: Option<&Int>, latest: &mut LatestCount) -> Checked<Int> {
    let circle = instance.circle()?;
    // Of 2ᵉ seats, the one counted "one" survives each round. With r more, that many leave first, and counting has
    // then moved on by 2r places.
    if let Some(exponent) = circle.power_of_two().filter(|_| turn.is_none()) {
        return Ok(circle.seat_at(&(Int::TWO * (&circle.seats - Int::TWO.pow(exponent)))));
    }
    let turn = turn.unwrap_or(&circle.seats);
    require(turn.is_positive() && *turn <= circle.seats, Rejection::OutOfRange)?;
    let count = [circle.seats.clone(), circle.step.clone(), turn.clone()];
    let place = match latest.take() {
        Some((earlier, place)) if earlier == count => place,
        _ => circle.recurrence(turn, instance.budget(), &mut |_, _| {})?,
    };
    Ok(circle.seat_at(&latest.insert((count, place)).1))
}
