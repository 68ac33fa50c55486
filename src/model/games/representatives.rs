//! A few values for each slot that stand for all its others, in a game whose moves add fixed vectors.
//!
//! The rules compare a slot only with its *landmarks*, and otherwise read only remainders. So two values
//! behave alike, before and after any one move, if they have the same remainder and lie between the same
//! landmarks, out of a move's reach of both.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::Losing;
use crate::model::conditions::alternatives;
use crate::model::{Alternative, Domain, Fault, Instance, Outcome, Relation};
use crate::puzzle::Play;

const MOST_VALUES: usize = 1 << 22;

/// What decides which values of a slot behave alike.
#[derive(Debug)]
pub struct Representatives {
    /// What each listed move adds.
    pub vectors: Vec<Sparse>,
    /// For each slot; never empty.
    pub landmarks: Vec<BTreeSet<Int>>,
    /// Beyond this distance from a landmark, no move comes up to it.
    pub margin: Int,
    pub period: Int,
}

fn unfit<T>() -> Outcome<T> {
    Err(Fault::Unsettled("the moves are not fixed vectors under simple bounds and remainders".into()))
}

impl Instance<'_> {
    /// The landmarks and the period of this game, if its moves add fixed vectors.
    pub fn representatives(self: &Rc<Self>) -> Outcome<Representatives> {
        let layout = self.layout()?;
        let ends = |domain: &Domain| domain.least().into_iter().chain(domain.greatest()).gather();
        let landmarks = layout.domains().map(ends).gather();
        let mut representatives =
            Representatives { vectors: Vec::new(), landmarks, margin: Int::ONE, period: Int::ONE };
        for listed in self.listed_moves()? {
            let steps = || listed.steps.iter().flatten();
            self.budget().spend(64 + 16 * steps().count())?;
            let Some(vector) = listed.as_vector() else { return unfit() };
            let reach: Int = steps().filter_map(|step| step.amount.as_number()).map(Int::abs).sum();
            representatives.margin = representatives.margin.max(reach + Int::ONE);
            representatives.vectors.push(vector);
            alternatives(&listed.conditions, layout)
                .iter()
                .try_for_each(|alternative| representatives.note(alternative))?;
        }
        if self.rules().play == Some(Play::GoalWins) {
            self.goal_alternatives()?.iter().try_for_each(|alternative| representatives.note(alternative))?;
        }
        for landmarks in representatives.landmarks.iter_mut().filter(|landmarks| landmarks.is_empty()) {
            landmarks.insert(Int::ZERO);
        }
        Ok(representatives)
    }
}

impl Representatives {
    fn note(&mut self, alternative: &Alternative) -> Outcome<()> {
        if !alternative.is_linear() {
            return unfit();
        }
        for (slot, value) in &alternative.fixed {
            self.landmarks[*slot].insert(value.clone());
        }
        for constraint in &alternative.constraints {
            match (&constraint.relation, constraint.only_slot()) {
                (Relation::MultipleOf(modulus) | Relation::NoMultipleOf(modulus), _) => {
                    self.period = self.period.lcm(modulus);
                }
                (_, Some(slot)) => {
                    let root = (-&constraint.form.constant).div_floor(&constraint.form.weights.get(slot));
                    self.landmarks[slot].insert(root);
                }
                _ => return unfit(),
            }
        }
        Ok(())
    }

    /// Makes the values that behave alike also alike to a description, which must fit the slots.
    pub fn including(mut self, losing: &Losing) -> Outcome<Representatives> {
        self.period = self.period.lcm(&losing.period());
        for position in losing.exceptions() {
            self.landmarks
                .iter_mut()
                .zip(position)
                .for_each(|(landmarks, value)| _ = landmarks.insert(value.clone()));
        }
        if self.period.is_zero() {
            Err(Fault::Unsettled("the description does not repeat".into()))
        } else {
            Ok(self)
        }
    }

    /// One value of each kind, rising. Where values wrap, all of them.
    pub fn values(&self, slot: usize, domain: &Domain) -> Outcome<Vec<Int>> {
        let radius = match domain {
            Domain::Fractions => return Err(Fault::Varies),
            Domain::Modular(modulus) => modulus.clone(),
            Domain::Bounded(..) => &self.margin + &self.period,
        };
        let mut values: Vec<Int> = Vec::new();
        for landmark in &self.landmarks[slot] {
            let unseen = values.last().map(|last| last + Int::ONE);
            let first = domain.least().into_iter().chain(unseen).fold(landmark - &radius, Int::max);
            let last = domain.greatest().into_iter().fold(landmark + &radius, Int::min);
            let count = (last - &first + Int::ONE).max(Int::ZERO).to_usize().unwrap_or(usize::MAX);
            at_most(values.len().saturating_add(count), MOST_VALUES, "a number would be tried at", "values")?;
            values.extend((0..count).map(|offset| &first + Int::from(offset)));
        }
        Ok(values)
    }

    /// Whether the value is out of reach of all the slot's landmarks, below them or above them.
    pub fn is_beyond(&self, slot: usize, value: &Int, is_below: bool) -> bool {
        let distances = self.landmarks[slot]
            .iter()
            .map(|landmark| if is_below { landmark - value } else { value - landmark });
        distances.min().is_some_and(|distance| distance > self.margin)
    }

    /// Whether every move lowers this weighted sum.
    pub fn all_lower(&self, weights: &[Int]) -> bool {
        self.vectors.iter().map(|vector| vector.dot(weights)).all(|change| change.is_negative())
    }

    /// One past the reach of the slot's highest landmark.
    pub fn steady_from(&self, slot: usize) -> Int {
        self.landmarks[slot].last().cloned().unwrap_or_default() + &self.margin + Int::ONE
    }
}
