//! The rule `fewest`: a sequence, and a reason why none is shorter.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::backwards::backwards;
use super::exhaustive::exhaustive;
use super::finding::Finding;
use super::move_counts::move_counts;
use super::obstacles::obstacles;
use super::play::out_of_reach;
use super::rejection::{Checked, Rejection, require};
use super::sequence::{require_some_move, sequence};
use super::structure::classes;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::lightest::lightest;
use crate::base::sparse::Sparse;
use crate::certificate::{Block, Kernel, LowerBound};
use crate::model::{Instance, Value};

/// Finds the number of moves.
pub fn fewest(instance: &Rc<Instance<'_>>, blocks: &[Block], bound: &LowerBound) -> Checked<Finding> {
    let length = match bound {
        // Those moves are always legal, so only their sum need be followed.
        LowerBound::Kernel(_) => {
            blocks.iter().try_for_each(require_some_move)?;
            let counts = blocks.iter().flat_map(|block| block.moves.iter().map(|name| (name, &block.times)));
            move_counts(instance, counts).map(|()| Block::total(blocks))?
        }
        _ => sequence(instance, blocks)?,
    };
    let shorter = &length - Int::ONE;
    let tried = match bound {
        _ if length.is_zero() => 0,
        LowerBound::Obstacles(evidence) => obstacles(instance, evidence, Some(&shorter)).map(|()| 0)?,
        LowerBound::Exhaustive(search) => exhaustive(instance, search, Some(&shorter))?,
        LowerBound::Argument(argument) => {
            let proof = out_of_reach(instance, vec![length.clone()], argument)?;
            return Ok(Finding::Argued(Value::Number(length), proof.into()));
        }
        LowerBound::Backwards {} => backwards(instance, Some(&shorter))?,
        LowerBound::Kernel(evidence) => {
            let least = lightest_solution(instance, blocks, evidence)?;
            require(length == least.into(), Rejection::NotShortest(least)).map(|()| 0)?
        }
    };
    Ok(Finding::Searched(Value::Number(length), tried))
}

/// Where moves are free and values wrap modulo m, only how often each move is made matters, modulo m. Two
/// solutions differ by counts that keep the goal; the census says how many such counts there are.
fn lightest_solution(instance: &Rc<Instance<'_>>, blocks: &[Block], evidence: &Kernel) -> Checked<u64> {
    let ((vectors, goal), moves, budget) = (instance.free_goal()?, instance.moves()?, instance.budget());
    let modulus = vectors
        .ring
        .to_usize()
        .and_then(|ring| u32::try_from(ring).ok())
        .filter(|ring| *ring < 1 << 31)
        .ok_or(Rejection::BadKernel)?;
    let row = |name| {
        moves.find(name).map(|index| &vectors.rows[index]).ok_or_else(|| Rejection::UnknownMove(name.clone()))
    };
    let rows: Vec<&Sparse> = evidence.moves.iter().map(row).try_gather()?;
    rows.iter().try_for_each(|row| budget.spend(64 + row.len()))?;
    let places: HashMap<&Sparse, usize> = rows.iter().copied().zip(0..).gather();
    require(vectors.rows.iter().all(|row| row.is_empty() || places.contains_key(row)), Rejection::BadKernel)?;

    let mut basis = Vec::new();
    for counts in &evidence.basis {
        require(
            counts.end() <= rows.len() && *counts == counts.modulo(&vectors.ring),
            Rejection::OutOfRange,
        )?;
        let mut point = goal.base.to_vec();
        for (place, times) in counts.iter() {
            budget.spend(8 * rows[place].len())?;
            rows[place].iter().for_each(|(at, entry)| point[at] += times * entry);
        }
        budget.spend(16 + 8 * point.len())?;
        let leading = counts
            .leading()
            .map(|(_, leading)| leading)
            .filter(|leading| vectors.ring.is_multiple_of(leading));
        let order = leading
            .and_then(|leading| vectors.ring.div_floor(&leading).to_usize())
            .filter(|_| goal.contains(&point, &vectors));
        basis.push((counts.clone(), order.ok_or(Rejection::BadKernel)? as u32));
    }
    require(
        evidence.basis.iter().map(|counts| counts.leading().map(|(place, _)| place)).all_unique(),
        Rejection::BadKernel,
    )?;
    // Counts map onto (classes of the goal alone) / (classes of the census), so the kernel's size is known.
    let bits = vectors.bits_of_a_count(rows.len())?;
    budget.spend(64 * bits + basis.len() * bits / 64)?;
    let found: Int = basis.iter().map(|(_, order)| Int::from(*order)).product();
    let all_counts = vectors.ring.pow(rows.len() as u32);
    require(
        found * goal.index(&vectors) == all_counts * classes(instance, &evidence.census)?,
        Rejection::BadKernel,
    )?;

    let mut counts = vec![Int::ZERO; rows.len()];
    for (name, times) in blocks.iter().flat_map(|block| block.moves.iter().map(|name| (name, &block.times))) {
        budget.spend(64 + times.words())?;
        places.get(row(name)?).into_iter().for_each(|place| counts[*place] += times.modulo(&vectors.ring));
    }
    let counts =
        counts.iter().map(|count| count.modulo(&vectors.ring).to_usize().unwrap_or(0) as u32).gather();
    Ok(lightest(counts, &basis, modulus, budget)?.0)
}
