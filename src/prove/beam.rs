//! A guided search that keeps, after each number of moves, only the positions that look nearest the goal.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::breadth::Tree;
use super::machine::{Machine, words};
use crate::base::packed::{Packed, bytes_held, pack_words};
use crate::certificate::Block;
use crate::model::{Alternative, Flow, Layout, Outcome, Relation};

/// Where positions never run out, the search ends after this many moves; a narrow one goes further.
const MOST_LEVELS: usize = 400;
const MOST_WORK_WHEN_NARROW: usize = 2_000_000;

/// How much less a counter attracts for each step that it lies further from where it is wanted.
const FADING: f64 = 0.618;

/// A guess at how far a position is from one alternative of the goal.
struct Estimate<'e> {
    alternative: &'e Alternative,
    /// For each slot, what each unit of difference from a wanted value costs.
    costs: Vec<(f64, f64)>,
    /// For each slot, what each unit in it is worth.
    worths: Vec<f64>,
}

impl<'e> Estimate<'e> {
    /// What lies far from the focus is dealt with first. The focus is where the goal wants something that
    /// it does not want elsewhere, or the middle of the board.
    fn new(alternative: &'e Alternative, layout: &Layout, from_middle: bool) -> Estimate<'e> {
        let cells = layout.board.as_ref().map_or(&[][..], |board| &board.cells);
        let filled = alternative
            .fixed
            .iter()
            .filter(|(_, value)| value.is_positive())
            .filter_map(|(slot, _)| cells.get(*slot))
            .copied()
            .collect_vec();
        let focus = if filled.is_empty() || from_middle { cells } else { &filled };
        let middle = [0, 1]
            .map(|axis| focus.iter().map(|cell| cell[axis] as f64).sum::<f64>() / focus.len().max(1) as f64);
        let offsets = |slot: usize| {
            cells
                .get(slot)
                .map_or([0.0; 2], |cell| [0, 1].map(|axis| (cell[axis] as f64 - middle[axis]).abs()))
        };
        let remoteness = |slot: usize| 1.0 + offsets(slot).iter().map(|offset| offset * offset).sum::<f64>();
        let is_attracting = !filled.is_empty() && alternative.constraints.is_empty();
        let mut worths = (0..layout.slots())
            .map(|slot| {
                if is_attracting && slot < cells.len() {
                    FADING.powf(offsets(slot).iter().sum())
                } else {
                    0.0
                }
            })
            .collect_vec();
        let mut costs = vec![(0.0, 0.0); layout.slots()];
        for (slot, _) in alternative
            .constraints
            .iter()
            .flat_map(|constraint| constraint.form.weights.iter())
            .filter(|(slot, _)| *slot < cells.len())
        {
            worths[slot] = -remoteness(slot) / 100.0;
        }
        for (slot, value) in &alternative.fixed {
            (costs[*slot], worths[*slot]) = ((value.to_f64(), remoteness(*slot)), 0.0);
        }
        Estimate { alternative, costs, worths }
    }

    fn of(&self, position: &[i64]) -> f64 {
        let slots = position.iter().zip(&self.costs).zip(&self.worths);
        let by_slot: f64 = slots
            .map(|((value, (wanted, cost)), worth)| {
                (*value as f64 - wanted).abs() * cost - *value as f64 * worth
            })
            .sum();
        let misses = self.alternative.constraints.iter().map(|constraint| {
            let terms = constraint
                .form
                .weights
                .iter()
                .map(|(slot, weight)| weight.to_i64().unwrap_or(0) as f64 * position[slot] as f64);
            let value = terms.sum::<f64>() + constraint.form.constant.to_i64().unwrap_or(0) as f64;
            match constraint.relation {
                Relation::Zero => value.abs(),
                Relation::AtMostZero => value.max(0.0),
                _ => 0.0,
            }
        });
        let uneven = self
            .alternative
            .level
            .iter()
            .flat_map(|slots| position[slots.clone()].windows(2))
            .map(|pair| (pair[0] - pair[1]).abs() as f64);
        by_slot + misses.chain(uneven).sum::<f64>()
    }
}

/// A sequence, if one is found, and the work done. Rounds differ in their focus and in how ties fall.
pub fn beam(machine: &Machine<'_, '_>, width: usize, round: usize) -> Outcome<(Option<Vec<Block>>, usize)> {
    let (instance, mut tree, mut work) = (machine.instance, Tree::default(), 0);
    let layout = instance.layout()?;
    let estimates = machine
        .goal
        .iter()
        .map(|alternative| Estimate::new(alternative, layout, round % 2 == 1))
        .collect_vec();
    let start = words(instance.start()?).filter(|start| start.len() == layout.slots());
    let mut level = Vec::from_iter(start.and_then(|start| tree.add(pack_words(&start), 0)));
    for depth in 0.. {
        if level.is_empty() || (depth > MOST_LEVELS && work > MOST_WORK_WHEN_NARROW) {
            break;
        }
        let mut candidates: FxHashMap<Packed, (f64, usize)> = FxHashMap::default();
        let (mut goal, mut bytes) = (None, tree.bytes);
        for &parent in &level {
            work += machine.each_next(&tree.position(parent), &mut |next| {
                let packed = pack_words(next);
                if !candidates.contains_key(&packed) && !tree.has(&packed) {
                    goal = machine.is_goal(next)?.then(|| (packed.clone(), parent));
                    bytes += bytes_held(&packed);
                    instance.budget().spend(32 + estimates.len() * next.len())?;
                    candidates.insert(
                        packed,
                        (
                            estimates.iter().map(|estimate| estimate.of(next)).fold(f64::INFINITY, f64::min),
                            parent,
                        ),
                    );
                }
                Ok(if goal.is_some() { Flow::Stop } else { Flow::Continue })
            })?;
            if let Some(place) = goal.take().and_then(|(packed, parent)| tree.add(packed, parent)) {
                return Ok((Some(machine.blocks(tree.path(place))?), work));
            }
            instance.budget().hold(tree.len(), 4 * bytes)?;
        }
        let mut ranked = candidates
            .into_iter()
            .map(|(packed, (estimate, parent))| {
                (estimate, FxBuildHasher.hash_one((round, &packed)), packed, parent)
            })
            .collect_vec();
        let by_promise = |a: &(f64, u64, Packed, usize), b: &(f64, u64, Packed, usize)| {
            a.0.total_cmp(&b.0).then_with(|| (a.1, &a.2).cmp(&(b.1, &b.2)))
        };
        if ranked.len() > width {
            ranked.select_nth_unstable_by(width, by_promise);
            ranked.truncate(width);
        }
        ranked.sort_unstable_by(by_promise);
        level = ranked.into_iter().filter_map(|(_, _, packed, parent)| tree.add(packed, parent)).collect();
    }
    Ok((None, work))
}
