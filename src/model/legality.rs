//! Which moves are legal in every position, so that only how often they are made matters.

use std::rc::Rc;

use super::affine::Affine;
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::layout::{Domain, Layout};
use super::moves::Move;
use super::steps::Step;
use super::value::Value;
use crate::base::int::Int;
use crate::puzzle::Action;

impl Move {
    /// Whether the move is legal in every position (where multiplied numbers are positive).
    pub fn is_always_legal(&self, layout: &Layout) -> bool {
        let is_safe = |step: Step<&Value>| match (layout.domain(step.slot), step.action, step.amount) {
            (_, _, amount) if amount.residual().is_some() && Affine::of(amount, layout).is_none() => false,
            (Domain::Modular(_) | Domain::Bounded(None, None), ..) => true,
            (Domain::Bounded(_, None), Action::Add, Value::Number(amount)) => !amount.is_negative(),
            (Domain::Bounded(_, None), Action::Multiply, Value::Number(amount)) => amount.is_positive(),
            (Domain::Bounded(Some(least), None), Action::Set, amount) => Affine::of(amount, layout)
                .is_some_and(|new| {
                    let never_falls =
                        |(slot, weight): (usize, &Int)| slot == step.slot && weight.is_positive();
                    !least.is_negative()
                        && new.constant >= Int::ZERO
                        && new.weights.len() == 1
                        && new.weights.iter().all(never_falls)
                }),
            _ => false,
        };
        self.conditions.is_empty() && self.steps.as_ref().is_some_and(|steps| steps.iter().all(is_safe))
    }
}

impl Instance<'_> {
    /// Requires that all values wrap and every move is always legal. Then repeating a move undoes it.
    pub fn free_moves(self: &Rc<Self>) -> Outcome<()> {
        let layout = self.layout()?;
        if !layout.is_modular() {
            return Err(Fault::Unsettled(
                "some values do not wrap round, so a move cannot always be undone".into(),
            ));
        }
        match self.first_guarded()? {
            Some(guarded) => Err(Fault::Unsettled(format!(
                "{} is not always allowed",
                self.statement_name(guarded.name.index())
            ))),
            None => Ok(()),
        }
    }
}
