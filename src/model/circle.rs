//! Counting-out circles.

use std::rc::Rc;

use super::evaluate::{Scope, View};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;

const MOST_SEATS_COUNTED_OUT: usize = 100_000;

pub struct Circle {
    pub lowest_seat: Int,
    pub seats: Int,
    pub step: Int,
    pub first_seat: Int,
    pub first_leaves: bool,
}

impl Instance<'_> {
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

    /// Counts out: the seats in the order in which they leave, the survivor last.
    pub fn leaving_order(&self, budget: &Budget<'_>) -> Result<Vec<Int>, Limit> {
        let count = self.seats.to_usize().unwrap_or(usize::MAX);
        at_most(count, MOST_SEATS_COUNTED_OUT, "counting out one by one would take", "seats")?;
        let mut seated: Vec<u32> = (0..count as u32).collect();
        let mut next = &self.first_seat - &self.lowest_seat;
        let mut order = Vec::with_capacity(count);
        while !seated.is_empty() {
            budget.spend(8 + seated.len() / 16)?;
            let passed =
                if order.is_empty() && self.first_leaves { Int::ZERO } else { &self.step - Int::ONE };
            next = (next + passed).modulo(&seated.len().into());
            order.push(&self.lowest_seat + Int::from(seated.remove(next.to_usize().unwrap_or_default())));
        }
        Ok(order)
    }
}
