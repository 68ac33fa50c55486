//! The rule `all_starts`: list every position and its moves, then work back from the goal.

use std::rc::Rc;

use itertools::Itertools;

use super::rejection::{Checked, Rejection};
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::model::{Flow, Instance};

/// A list's own header, a flag and a place on the stack.
const BYTES_FOR_A_POSITION: usize = 64;
const BYTES_FOR_A_MOVE: usize = 8;

/// How many starts can reach the goal, and up to `listed` that cannot, those nearest the lowest first.
pub fn all_starts(instance: &Rc<Instance<'_>>, listed: usize) -> Checked<(usize, Vec<Vec<Int>>)> {
    let (layout, budget) = (instance.layout()?, instance.budget());
    let positions =
        || layout.positions().ok_or(Rejection::Inapplicable("there are infinitely many starts".into()));
    positions().map(drop)?;
    let count = instance.count_positions()?.and_then(|count| count.to_usize()).unwrap_or(usize::MAX);
    let mut bytes = count.saturating_mul(BYTES_FOR_A_POSITION);
    budget.hold(0, bytes)?;
    at_most(count, u32::MAX as usize, "there are", "positions")?;
    budget.spend(count)?;
    let (lowest, sizes): (_, Vec<Int>) =
        (layout.lowest(), layout.domains().filter_map(|domain| domain.size()).collect());
    let place = |position: &[Int]| {
        let digits = position.iter().zip(&lowest).zip(&sizes).rev();
        digits
            .fold(Int::ZERO, |place, ((value, lowest), size)| place * size + value - lowest)
            .to_usize()
            .unwrap_or_default()
    };
    let (mut comes_from, mut is_solvable, mut stack) = (vec![Vec::new(); count], Vec::new(), Vec::new());
    for (number, position) in positions()?.enumerate() {
        budget.spend(16 * position.len())?;
        is_solvable.push(instance.is_goal(&position)?);
        if is_solvable[number] {
            stack.push(number);
            continue;
        }
        instance.each_move(&position, &mut |_, after| {
            comes_from[place(&after)].push(number as u32);
            bytes += BYTES_FOR_A_MOVE;
            budget.spend(16 + 4 * after.len())?;
            Ok(Flow::Continue)
        })?;
        budget.hold(number, bytes)?;
    }
    while let Some(solvable) = stack.pop() {
        let before = std::mem::take(&mut comes_from[solvable]).into_iter().map(|before| before as usize);
        stack.extend(before.filter(|before| !std::mem::replace(&mut is_solvable[*before], true)));
    }
    let stuck = positions()?
        .zip(&is_solvable)
        .filter(|(_, is_solvable)| !**is_solvable)
        .map(|(position, _)| position);
    let stuck =
        stuck.k_smallest_by_key(listed, |position| (position.iter().sum::<Int>(), place(position))).collect();
    Ok((is_solvable.into_iter().filter(|is_solvable| *is_solvable).count(), stuck))
}
