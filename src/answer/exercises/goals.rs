//! Hits upon a goal position, to walk back from.

use itertools::Itertools;

use super::starts::Starts;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Outcome, Target};
use crate::puzzle::Look;

const TRIES_FOR_A_GOAL: usize = 90;

impl Starts<'_> {
    pub fn is_on_pegs(&self) -> bool {
        *self.instance.rules().look() == Look::Pegs
    }

    /// Some goal position, if one is hit upon.
    pub fn goal(&mut self) -> Outcome<Option<Vec<Int>>> {
        let instance = self.instance.clone();
        let forms: Vec<Vec<Option<Int>>> = match instance.goal()? {
            Target::Pattern(wanted) => vec![wanted.clone()],
            Target::Written(written) => return Ok(Some(written.clone())),
            Target::When(_) => {
                let fixed = |[least, greatest]: [Option<Int>; 2]| {
                    least.filter(|least| greatest.as_ref() == Some(least))
                };
                let regions = instance.goal_regions().unwrap_or_default().into_iter();
                regions
                    .map(|(_, region)| region.ranges.into_iter().map(fixed).gather())
                    .ordered()
                    .dedup()
                    .gather()
            }
        };
        for attempt in 0..TRIES_FOR_A_GOAL {
            let mut position = self.window.any(&mut self.random);
            match attempt % 3 {
                _ if self.is_on_pegs() && attempt < TRIES_FOR_A_GOAL / 2 => {
                    self.thin_out(&mut position, attempt / 8)
                }
                0 => {}
                1 => position = vec![position[0].clone(); position.len()],
                _ => self.thin_out(&mut position, 1 + attempt % 4),
            }
            let form = self.random.pick(&forms).into_iter().flatten();
            position
                .iter_mut()
                .zip(form)
                .for_each(|(value, fixed)| *value = fixed.clone().unwrap_or(value.clone()));
            if instance.layout()?.is_position(&position) && instance.is_goal(&position)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// Puts all slots but a few at their least.
    pub fn thin_out(&mut self, position: &mut [Int], few: usize) {
        let spared = (0..few).map(|_| self.random.below(position.len())).gather_vec();
        for slot in (0..position.len()).filter(|slot| !spared.contains(slot)) {
            position[slot] = self.window.ranges[slot][0].clone();
        }
    }
}
