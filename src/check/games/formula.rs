//! The rule `formula`: the losing positions of a game whose moves add fixed vectors, on any scale.
//!
//! They are right if no move joins two of them, every other position has a move to one or is a won end,
//! and play ends. Positions that are alike by the [`Representatives`] pass or fail together, so one of each is tried.

use std::rc::Rc;

use itertools::Itertools;

use super::judge::{Judge, Verdicts};
use crate::base::int::Int;
use crate::certificate::LosingFormula;
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::{Flow, Instance, Outcome, Representatives};
use crate::puzzle::Play;

pub fn formula(instance: &Rc<Instance<'_>>, formula: &LosingFormula) -> Checked<Judge> {
    let (layout, losing) = (instance.layout()?, &formula.losing);
    let (representatives, unbounded) = falling_representatives(instance, formula)?;
    let mut adds_goal = false;
    for position in values_of_slots(instance, &representatives)?.into_iter().multi_cartesian_product() {
        let mut has_moves = false;
        let flow = instance.each_turn(&position, &mut |_, next| {
            has_moves = true;
            Ok(if instance.is_called_losing(losing, &next)? { Flow::Stop } else { Flow::Continue })
        })?;
        let is_lost =
            flow == Flow::Continue && (has_moves || instance.rules().play != Some(Play::LastMoveLoses));
        if is_lost != instance.is_called_losing(losing, &position)? {
            return Err(Rejection::misjudged(&position).into());
        }
        // Where no bound stops the falling sum, the rules must.
        let has_escaped =
            |(slot, is_below): &(usize, bool)| representatives.is_beyond(*slot, &position[*slot], *is_below);
        require(!has_moves || !unbounded.iter().any(has_escaped), Rejection::MayNotEnd)?;
        adds_goal |= is_lost && !losing.contains(&position);
        instance.budget().spend(4 * layout.slots())?;
    }
    Ok(Judge { verdicts: Verdicts::Formula(losing.clone(), representatives), bound: None, adds_goal })
}

/// Checks that every move lowers the falling sum. Gives too the slots in which no bound holds that sum up,
/// each with whether it would escape downwards.
pub fn falling_representatives(
    instance: &Rc<Instance<'_>>,
    formula: &LosingFormula,
) -> Checked<(Representatives, Vec<(usize, bool)>)> {
    let (layout, falling) = (instance.layout()?, &formula.falling);
    require(formula.losing.fits(layout.slots()) && falling.end() <= layout.slots(), Rejection::OutOfRange)?;
    let representatives = instance.representatives()?.including(&formula.losing)?;
    instance.budget().spend(representatives.vectors.len() * falling.words().min(64))?;
    let never_wraps = falling.iter().all(|(slot, _)| layout.domain(slot).modulus().is_zero());
    require(
        never_wraps && representatives.all_lower(&falling.to_dense(layout.slots())),
        Rejection::MayNotEnd,
    )?;
    let is_unbounded = |(slot, is_below): &(usize, bool)| {
        let domain = layout.domain(*slot);
        if *is_below { domain.least().is_none() } else { domain.greatest().is_none() }
    };
    Ok((
        representatives,
        falling.iter().map(|(slot, weight)| (slot, weight.is_positive())).filter(is_unbounded).collect(),
    ))
}

pub fn values_of_slots(
    instance: &Rc<Instance<'_>>,
    representatives: &Representatives,
) -> Outcome<Vec<Vec<Int>>> {
    let (budget, mut held) = (instance.budget(), 0);
    let values = instance.layout()?.domains().enumerate().map(|(slot, domain)| {
        let values = representatives.values(slot, domain)?;
        held += values.len();
        budget.spend(16 * values.len())?;
        budget.hold(0, 64 * held)?;
        Ok(values)
    });
    values.collect()
}
