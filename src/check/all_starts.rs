//! The rule `all_starts`: list every position and its moves, then work back from the goal.

use std::rc::Rc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::rejection::{Checked, Rejection};
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::base::packed::{Packed, bytes_held, pack, unpack};
use crate::model::{Flow, Instance, Outcome};

/// A list's own header, a flag and a place on the stack.
const BYTES_FOR_A_POSITION: usize = 64;
const BYTES_FOR_A_MOVE: usize = 8;

/// How many starts can reach the goal, and up to `listed` that cannot, those nearest the lowest first.
pub fn all_starts(instance: &Rc<Instance<'_>>, listed: usize) -> Checked<(usize, Vec<Vec<Int>>)> {
    let (budget, mut positions, mut bytes) =
        (instance.budget(), IndexSet::<Packed, FxBuildHasher>::default(), 0);
    let starts =
        instance.starts()?.ok_or(Rejection::Inapplicable("there are infinitely many starts".into()))?;
    if !instance.rules().is_written() {
        let count = instance.count_positions()?.and_then(|count| count.to_usize()).unwrap_or(usize::MAX);
        budget.hold(0, count.saturating_mul(BYTES_FOR_A_POSITION))?;
    }
    // A move may lead to a blackboard or a word that is no start.
    let mut place = |positions: &mut IndexSet<Packed, FxBuildHasher>, position: &[Int]| -> Outcome<usize> {
        let packed = pack(position);
        let size = BYTES_FOR_A_POSITION + bytes_held(&packed);
        let (place, is_new) = positions.insert_full(packed);
        bytes += BYTES_FOR_A_MOVE + if is_new { size } else { 0 };
        budget.spend(16 + 4 * position.len())?;
        budget.hold(positions.len(), bytes)?;
        Ok(at_most(place, u32::MAX as usize, "there are", "positions").map(|()| place)?)
    };
    { starts }.try_for_each(|start| place(&mut positions, &start).map(drop))?;
    let (count, mut comes_from, mut is_solvable, mut stack) =
        (positions.len(), Vec::new(), Vec::new(), Vec::new());
    while let Some(position) = positions.get_index(is_solvable.len()).map(|packed| unpack(packed)) {
        let number = is_solvable.len();
        budget.spend(16 * position.len())?;
        is_solvable.push(instance.is_goal(&position)?);
        if is_solvable[number] {
            stack.push(number);
            continue;
        }
        instance.each_move(&position, &mut |_, after| {
            let after = place(&mut positions, &after)?;
            comes_from.resize(positions.len(), Vec::new());
            comes_from[after].push(number as u32);
            Ok(Flow::Continue)
        })?;
    }
    comes_from.resize(positions.len(), Vec::new());
    while let Some(solvable) = stack.pop() {
        let before = std::mem::take(&mut comes_from[solvable]).into_iter().map(|before| before as usize);
        stack.extend(before.filter(|before| !std::mem::replace(&mut is_solvable[*before], true)));
    }
    let stuck = (0..count).filter(|place| !is_solvable[*place]);
    let stuck =
        stuck.k_smallest_by_key(listed, |place| (unpack(&positions[*place]).iter().sum::<Int>(), *place));
    Ok((
        is_solvable[..count].iter().filter(|is_solvable| **is_solvable).count(),
        stuck.map(|place| unpack(&positions[place])).collect(),
    ))
}
