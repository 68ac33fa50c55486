//! A guess at how far a position is from one alternative of the goal.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::int::Int;
use crate::model::{Alternative, Layout, Relation};

/// How much less a counter attracts for each step that it lies further from where it is wanted.
const FADING: f64 = 0.618;

type Cell = [i64; 2];

pub struct Estimate<'e> {
    alternative: &'e Alternative,
    /// For each slot, the value that is wanted, and what each unit of difference from it costs.
    costs: Vec<(f64, f64)>,
    /// For each slot, what each unit in it is worth.
    worths: Vec<f64>,
    /// Where the goal has a different value in each cell: the cell for each value, and all cells.
    homes: Option<(FxHashMap<i64, Cell>, &'e [Cell])>,
}

impl<'e> Estimate<'e> {
    /// What lies far from the focus is dealt with first. The focus is where the goal wants something that
    /// it does not want elsewhere, or the middle of the board.
    pub fn new(
        alternative: &'e Alternative,
        layout: &'e Layout,
        from_middle: bool,
        exchanges: bool,
    ) -> Estimate<'e> {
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
                    // Platforms differ in the last digit of a power, so it is dropped.
                    f64::from(FADING.powf(offsets(slot).iter().sum()) as f32)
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
        let home = |(slot, value): &(usize, Int)| Some((value.to_i64()?, *cells.get(*slot)?));
        let homes: FxHashMap<i64, Cell> = alternative.fixed.iter().filter_map(home).collect();
        let homes = (exchanges && homes.len() == cells.len()).then_some((homes, cells));
        Estimate { alternative, costs, worths, homes }
    }

    pub fn of(&self, position: &[i64]) -> f64 {
        if let Some((homes, cells)) = &self.homes {
            // The square favours bringing in the pieces that lie furthest out. A value of 0 is a gap.
            let distance = |(value, cell): (&i64, &Cell)| {
                homes
                    .get(value)
                    .filter(|_| *value != 0)
                    .map(|home| home[0].abs_diff(cell[0]) + home[1].abs_diff(cell[1]))
            };
            return position
                .iter()
                .zip(*cells)
                .filter_map(distance)
                .map(|steps| steps as f64 * (1.0 + steps as f64 / 8.0))
                .sum();
        }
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
