//! Works back from one piece that meets the goal: which pieces does it need, and which do those need?
//!
//! Only the few pieces that take part are followed, so an endless army is no more work than a small one.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::Block;
use crate::model::{Instance, Outcome};
use crate::prove::in_blocks;

const WIDTHS: [usize; 3] = [20, 200, 2000];
const LONGEST_PLAY: usize = 40;
/// A piece that is one step further from the target counts for so much.
const FADING: f64 = 0.618;

/// The slots that a move empties, and the one that it fills.
struct Jump<'m> {
    name: &'m MoveName,
    from: Vec<usize>,
    to: usize,
}

/// The pieces that are needed, rising; and the moves from there, the last first.
type Plan<'m> = (Vec<usize>, Vec<&'m MoveName>);

/// Makes those of the moves that are allowed: a piece may be there already.
fn played(instance: &Rc<Instance<'_>>, moves: &[&MoveName]) -> Outcome<Option<Vec<Block>>> {
    let (mut position, mut made) = (instance.start()?.to_vec(), Vec::new());
    for name in moves.iter().rev() {
        if let Some(after) = instance.make_named(name, &position)? {
            position = after;
            made.push((*name).clone());
        }
    }
    Ok(instance.is_goal_after(&position, &made.len().into())?.then(|| in_blocks(&made)))
}

/// For a board of pegs, whose moves each fill one cell from some others.
pub fn from_what_is_needed(instance: &Rc<Instance<'_>>) -> Outcome<Option<Vec<Block>>> {
    let (layout, start) = (instance.layout()?, instance.start()?);
    let Some(board) = layout.board.as_ref().filter(|_| layout.slots() == layout.cells()) else {
        return Ok(None);
    };
    let mut jumps = (0..layout.cells()).map(|_| Vec::new()).gather_vec();
    for listed in &instance.moves()?.list {
        let Some(added) = listed.as_vector() else { continue };
        let with = |amount: Int| {
            added.iter().filter(|(_, each)| **each == amount).map(|(slot, _)| slot).gather_vec()
        };
        if let ([to], from) = (&with(Int::ONE)[..], with(Int::MINUS_ONE))
            && from.len() + 1 == added.len()
        {
            jumps[*to].push(Jump { name: &listed.name, from, to: *to });
        }
    }
    let apart = |one: usize, other: &[i64]| {
        board.indices(one).iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<i64>()
    };
    let mut target = None;
    for slot in (0..layout.cells()).ordered_by_key(|slot| apart(*slot, &[0; 3])) {
        let alone = (0..layout.cells()).map(|other| Int::from(u32::from(other == slot))).gather_vec();
        if target.is_none() && instance.is_goal_after(&alone, &Int::ZERO)? {
            target = Some(board.indices(slot));
        }
    }
    let Some(target) = target else { return Ok(None) };
    let weights = (0..layout.cells()).map(|slot| FADING.powi(apart(slot, &target) as i32)).gather_vec();
    // A plan that wastes weight runs out of pieces, and one whose pieces are not at the start is far from done.
    let cost = |needed: &[usize]| {
        let each = needed.iter().map(|slot| weights[*slot] * if start[*slot].is_zero() { 1.25 } else { 1.0 });
        (each.sum::<f64>() * 1e9) as u64
    };
    for width in WIDTHS {
        let first = (0..layout.cells()).filter(|slot| apart(*slot, &target) == 0).gather();
        let mut plans: Vec<Plan<'_>> = vec![(first, Vec::new())];
        for _ in 0..LONGEST_PLAY {
            let mut earlier = BTreeMap::new();
            for (needed, moves) in &plans {
                if needed.iter().all(|slot| !start[*slot].is_zero())
                    && let found @ Some(_) = played(instance, moves)?
                {
                    return Ok(found);
                }
                for Jump { name, from, to } in needed.iter().flat_map(|slot| &jumps[*slot]) {
                    instance.budget().spend(256 + 16 * needed.len())?;
                    if from.iter().all(|slot| !needed.contains(slot)) {
                        let before = needed
                            .iter()
                            .filter(|slot| *slot != to)
                            .chain(from)
                            .copied()
                            .sorted_unstable()
                            .gather_vec();
                        earlier.entry((cost(&before), before)).or_insert((moves, *name));
                    }
                    if earlier.len() > width {
                        earlier.pop_last();
                    }
                }
            }
            plans = earlier
                .into_iter()
                .map(|((_, needed), (moves, name))| (needed, [&moves[..], &[name]].concat()))
                .gather();
        }
    }
    Ok(None)
}
