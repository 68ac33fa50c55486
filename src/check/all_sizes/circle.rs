//! The rule `survivor`, for a circle of any size.

use super::{Settled, Shown, load};
use crate::automata::Track;
use crate::certificate::Machine;
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::Translator;

/// Of one seat, that one survives. When the first has left a circle of n, the others are a circle of n − 1 whose
/// seats are numbered from `step` places on: J(n) = (J(n − 1) + step) mod n. By induction, a relation that
/// follows this is the right one.
pub fn survivor(at: &Translator<'_, '_>, places: &Machine) -> Checked<Settled> {
    let (circles, tracks) = (at.circles()?, [Track::binary(), Track::binary()]);
    let relation = load(at, &tracks, places)?;
    require(at.misplaced(&relation, tracks, &circles.step)?.is_empty(), Rejection::WrongSurvivor)?;
    let place = at.logic.image(&relation, tracks, &circles.seats)?;
    Ok(Settled::everywhere(at.seat_at(&circles, &place)?, Shown::Survivor(circles.step)))
}
