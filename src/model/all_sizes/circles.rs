//! Counting-out circles of any size, with a fixed step.

use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Number, Track};
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::Op;

/// A counting-out circle whose size is open.
pub struct Circles {
    pub seats: Number,
    pub step: Int,
    lowest_seat: Number,
    /// How many places on from the lowest seat the one counted "one" is.
    first_place: Number,
}

impl Translator<'_, '_> {
    /// The circles of all the sizes in question.
    pub fn circles(&self) -> Outcome<Circles> {
        let (logic, at) = (self.logic, self.in_the_rules(Reading::Nothing));
        let declared = self.family.rules.circle.as_ref().ok_or(Fault::Varies)?;
        let lowest_seat =
            declared.seats.first.as_ref().map_or(Ok(Int::ONE.into()), |first| at.number(first))?;
        let (highest_seat, first_seat) = (at.number(&declared.seats.last)?, at.number(&declared.first)?);
        at.require(
            &logic.between(&lowest_seat, &first_seat, &highest_seat)?,
            "the first seat may not exist",
        )?;
        let Some(step) = at.number(&declared.step)?.as_constant().filter(|step| step.is_positive()).cloned()
        else {
            return beyond("the step varies");
        };
        let earlier = if declared.first_leaves { Int::ONE - &step } else { Int::ZERO };
        Ok(Circles {
            seats: logic.subtract(&highest_seat, &lowest_seat)?.shifted(&Int::ONE),
            first_place: logic.subtract(&first_seat, &lowest_seat)?.shifted(&earlier),
            step,
            lowest_seat,
        })
    }

    /// Where a relation between the number of seats and the survivor's place breaks the recurrence.
    pub fn misplaced(&self, relation: &Automaton, tracks: [Track; 2], step: &Int) -> Outcome<Automaton> {
        let (logic, one, [seats, place]) = (self.logic, Number::from(Int::ONE), tracks.map(Number::from));
        let moved_on = logic.image(relation, tracks, &seats.shifted(&Int::MINUS_ONE))?.shifted(step);
        let wanted = logic.select(
            &logic.equal(&seats, &one)?,
            &Int::ZERO.into(),
            &self.divide(Op::Mod, &moved_on, &seats)?,
        )?;
        let differs = logic.or(
            &logic.differ(relation, &logic.equal(&wanted, &place)?)?,
            &logic.is_defined(&wanted)?.not(),
        )?;
        Ok(logic.and(&logic.at_most(&one, &seats)?, &differs)?)
    }

    /// The seat that lies so many places on from the one counted "one".
    pub fn seat_at(&self, circles: &Circles, places: &Number) -> Outcome<Number> {
        let place = self.divide(Op::Mod, &self.logic.add(&circles.first_place, places)?, &circles.seats)?;
        self.defined(self.logic.add(&circles.lowest_seat, &place)?, "counting goes many times round")
    }
}
