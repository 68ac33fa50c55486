//! Counting-out circles.

use std::rc::Rc;

use super::evaluate::{Scope, View};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use crate::base::budget::{Budget, Limit};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;

/// A counting-out circle, with its numbers worked out.
pub struct Circle {
    pub lowest_seat: Int,
    pub seats: Int,
    pub step: Int,
    pub first_seat: Int,
    pub first_leaves: bool,
}

impl Instance<'_> {
    /// The circle of this instance.
    pub fn circle(self: &Rc<Self>) -> Outcome<Circle> {
        let declared = self.rules().circle.as_ref().ok_or(Fault::Varies)?;
        let mut scope = Scope::new(self, View::Open);
        let (lowest_seat, seats) = scope.size(&declared.seats)?;
        let (step, first_seat) = (scope.number(&declared.step)?, scope.number(&declared.first)?);
        let refuse = |span, message: &str, hint: String| Err(Diagnostic::at(span, message).hint(hint).into());
        let highest = &lowest_seat + &seats - Int::ONE;
        if seats.is_zero() {
            return refuse(declared.span, "this circle has no seats", "give it at least one".into());
        }
        if !step.is_positive() {
            return refuse(
                declared.step.span,
                "the step must be at least 1",
                "counting runs towards higher seats".into(),
            );
        }
        if first_seat < lowest_seat || first_seat > highest {
            return refuse(
                declared.first.span,
                "there is no such seat",
                format!("the seats are {lowest_seat}..{highest}"),
            );
        }
        Ok(Circle { lowest_seat, seats, step, first_seat, first_leaves: declared.first_leaves })
    }
}

impl Circle {
    pub(super) fn require_turn(&self, turn: &Int, span: Span) -> Result<(), Problem> {
        if turn.is_positive() && *turn <= self.seats {
            return Ok(());
        }
        Err(Diagnostic::at(span, "nobody leaves on this turn")
            .hint(format!("the turns are 1..{}", self.seats)))
    }

    /// If the step is 2: the exponent of the largest power of two within the number of seats.
    pub fn power_of_two(&self) -> Option<u32> {
        u32::try_from(self.seats.bits() - 1).ok().filter(|_| self.step == Int::TWO)
    }

    /// The seat that lies so many places on from the one counted "one". If the first seat leaves at once,
    /// it is as if counting had begun just so far before it.
    pub fn seat_at(&self, places: &Int) -> Int {
        let earlier = if self.first_leaves { &self.step - Int::ONE } else { Int::ZERO };
        &self.lowest_seat + (&self.first_seat - &self.lowest_seat - earlier + places).modulo(&self.seats)
    }

    /// How many places on from the seat counted "one" the given turn strikes.
    ///
    /// When that turn comes, it strikes `step - 1` places on. One turn earlier the circle had one more seat,
    /// and counting began `step` places earlier: J(n) = (J(n - 1) + step) mod n. Sizes at which nothing
    /// wraps are passed in one stride. `note` is given each size that is not passed over, with its J.
    pub fn recurrence(
        &self,
        turn: &Int,
        budget: &Budget<'_>,
        note: &mut dyn FnMut(&Int, &Int),
    ) -> Result<Int, Limit> {
        let gain = &self.step - Int::ONE;
        let mut size = &self.seats - turn + Int::ONE;
        let mut place = gain.modulo(&size);
        note(&size, &place);
        while size < self.seats {
            budget.spend(16 * self.seats.words() * self.step.words())?;
            let (room, left) = (&size - &place, &self.seats - &size);
            let stride = match gain.is_zero() {
                true => left,
                false if room <= gain => Int::ONE,
                false => room.div_ceil(&gain).min(left),
            };
            size += &stride;
            place = (place + stride * &self.step).modulo(&size);
            note(&size, &place);
        }
        Ok(place)
    }
}
