//! Rules out each alternative of the goal by the simplest means that works on it.

use std::rc::Rc;

use super::counting::case_analysis;
use super::weights::Weigher;
use super::{Prover, attempt};
use crate::base::int::Int;
use crate::certificate::{Branch, Obstacle};
use crate::model::{Allowance, Alternative, Instance, Outcome, Region};

impl Prover {
    /// With `most_moves`, only rules out that many. A case analysis may have up to `nodes` cases.
    pub(super) fn obstacles(
        &self,
        instance: &Rc<Instance<'_>>,
        most_moves: Option<&Int>,
        nodes: usize,
    ) -> Outcome<Option<Vec<Obstacle>>> {
        if most_moves.is_none()
            && let Some(obstacle) = self.given_the_total(instance)?
        {
            return Ok(Some(vec![obstacle]));
        }
        let mut obstacles = Vec::new();
        for (alternative, region) in instance.goal_regions()? {
            if attempt(is_excluded(instance, &obstacles, &region, most_moves).map(Some))? == Some(true) {
                continue;
            }
            let Some(obstacle) = self.obstacle(instance, &alternative, &region, most_moves, nodes)? else {
                return Ok(None);
            };
            if !obstacles.contains(&obstacle) {
                obstacles.push(obstacle);
            }
        }
        Ok(Some(obstacles))
    }

    fn obstacle(
        &self,
        instance: &Rc<Instance<'_>>,
        alternative: &Alternative,
        region: &Region,
        most_moves: Option<&Int>,
        nodes: usize,
    ) -> Outcome<Option<Obstacle>> {
        let vectors = instance.slot_vectors()?;
        let coset = Vec::from_iter(instance.coset(alternative, &vectors)?);
        if let Some(invariant) = attempt(self.separate_point(instance, &vectors, instance.start()?, &coset))?
            .and_then(|mut found| found.pop())
        {
            return Ok(Some(Obstacle::Invariant(invariant)));
        }
        let (weigher, allowance) = (
            attempt(Weigher::new(instance, region).map(Some))?,
            Allowance { total: most_moves.cloned(), ..Allowance::default() },
        );
        let together = attempt(self.together(instance, region))?;
        let is_modular = matches!(&together, Some(Obstacle::Together { invariants, .. }) if invariants.iter().all(|invariant| !invariant.modulus.is_zero()));
        let Some(weigher) = weigher.filter(|_| !is_modular) else { return Ok(together) };
        if let Some(weight) = attempt(weigher.nicest(&allowance))? {
            return Ok(Some(Obstacle::Shortfall(vec![Branch::Weight(weight)])));
        }
        if together.is_some() || nodes == 1 {
            return Ok(together);
        }
        Ok(case_analysis(&weigher, allowance, nodes)?.map(Obstacle::Shortfall))
    }
}

/// Whether an argument made for an earlier alternative also rules this one out.
fn is_excluded(
    instance: &Rc<Instance<'_>>,
    obstacles: &[Obstacle],
    region: &Region,
    most_moves: Option<&Int>,
) -> Outcome<bool> {
    let allowance = Allowance { total: most_moves.cloned(), ..Allowance::default() };
    for obstacle in obstacles {
        let excludes = match obstacle {
            Obstacle::Together { invariants, modulus } => !region
                .clone()
                .agreeing(invariants, instance.start()?)
                .may_have_a_position(modulus, instance.budget())?,
            Obstacle::Shortfall(branches) => match &branches[..] {
                [Branch::Weight(weight)] => Weigher::new(instance, region)?.holds(weight, &allowance)?,
                _ => false,
            },
            // The search for an invariant tries the earlier ones first by itself.
            Obstacle::Invariant(_) => false,
        };
        if excludes {
            return Ok(true);
        }
    }
    Ok(false)
}
