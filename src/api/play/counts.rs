//! The tiles whose number is given.

use std::rc::Rc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Instance, Outcome, Range};

/// For each counted tile, how few and how many copies the goal allows. There are none unless it is a tiling.
pub fn allowed(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Range>> {
    let rules = instance.rules();
    if !rules.is_tiling() || rules.tracks().is_empty() {
        return Ok(Vec::new());
    }
    let (layout, regions) = (instance.layout()?, instance.goal_regions()?);
    Ok(match regions.into_iter().exactly_one() {
        Ok((_, region)) => region.ranges[layout.cells()..].to_vec(),
        // The numbers contradict each other, so none can be shown.
        Err(_) => rules.tracks().iter().map(|_| [None, None]).gather(),
    })
}

/// Whether the position uses more copies of some tile than there are.
pub fn is_overdrawn(allowed: &[Range], position: &[Int]) -> bool {
    let mut counts = allowed.iter().rev().zip(position.iter().rev());
    counts.any(|([_, most], used)| most.as_ref().is_some_and(|most| used > most))
}
