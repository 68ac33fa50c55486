//! The placings of tiles, as sets of squares.

use std::rc::Rc;

use itertools::Itertools;

use super::fault::{Fault, Outcome};
use super::instance::Instance;
use crate::base::gather::Gather;
use crate::base::int::Int;

/// A tiling as an exact cover.
pub struct Tiles {
    /// For each listed placing. On a small torus a square can occur twice.
    pub squares: Vec<Vec<usize>>,
    /// For each square, the placings that cover it and nothing twice, in the order of their names.
    pub covering: Vec<Vec<usize>>,
    /// For each placing, the counter that it adds to.
    pub counter: Vec<Option<usize>>,
    /// For each counter, a number that the goal does not let it pass.
    pub most: Vec<usize>,
}

impl Tiles {
    /// The counters after this placing, unless that is one too many.
    pub fn counted(&self, placing: usize, counts: &[usize]) -> Option<Vec<usize>> {
        let mut counts = counts.to_vec();
        if let Some(counter) = self.counter[placing] {
            counts[counter] = Some(counts[counter] + 1).filter(|count| *count <= self.most[counter])?;
        }
        Some(counts)
    }
}

impl Instance<'_> {
    /// Fails unless the goal is to cover a bare board.
    pub fn tiles(self: &Rc<Self>) -> Outcome<Tiles> {
        if !self.rules().is_tiling()
            || self.focus.is_some()
            || self.start()?.iter().any(|value| !value.is_zero())
        {
            return Err(Fault::Unsettled("this is not a bare board to be tiled".into()));
        }
        let (listed, cells) = (self.listed_moves()?, self.layout()?.cells());
        let squares = listed
            .iter()
            .map(|placing| {
                placing.steps.iter().flatten().map(|step| step.slot).filter(|slot| *slot < cells).gather_vec()
            })
            .gather_vec();
        let mut covering = vec![Vec::new(); cells];
        for index in (0..listed.len()).ordered_by_key(|index| &listed[*index].name) {
            self.budget().spend(64 + 16 * squares[index].len())?;
            if squares[index].iter().all_unique() {
                squares[index].iter().for_each(|square| covering[*square].push(index));
            }
        }
        let counters = cells..self.layout()?.slots();
        let regions = if counters.is_empty() { Vec::new() } else { self.goal_regions()? };
        let most = |slot: usize| {
            let each = regions.iter().map(|(_, region)| {
                region.ranges[slot][1].as_ref().and_then(Int::to_usize).unwrap_or(usize::MAX)
            });
            each.max().unwrap_or(0)
        };
        let counter = listed.iter().map(|placing| self.rules().moves[placing.name.index()].counter).gather();
        Ok(Tiles { squares, covering, counter, most: counters.map(most).gather() })
    }

    /// Whether a covering of every square is a tiling, if its counters stand so.
    pub fn has_right_counts(self: &Rc<Self>, counts: &[usize]) -> Outcome<bool> {
        let covered = std::iter::repeat_n(1, self.layout()?.cells());
        Ok(counts.is_empty()
            || self.is_goal(&covered.chain(counts.iter().copied()).map(Int::from).gather_vec())?)
    }
}
