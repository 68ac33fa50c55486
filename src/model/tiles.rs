//! The placings of tiles, as sets of squares.

use std::rc::Rc;

use itertools::Itertools;

use super::fault::{Fault, Outcome};
use super::instance::Instance;
use crate::base::gather::Gather;

/// A tiling as an exact cover.
pub struct Tiles {
    /// For each listed placing. On a small torus a square can occur twice.
    pub squares: Vec<Vec<usize>>,
    /// For each square, the placings that cover it and nothing twice, in the order of their names.
    pub covering: Vec<Vec<usize>>,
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
        let listed = self.listed_moves()?;
        let squares = listed
            .iter()
            .map(|placing| placing.steps.iter().flatten().map(|step| step.slot).gather_vec())
            .gather_vec();
        let mut covering = vec![Vec::new(); self.layout()?.slots()];
        for index in (0..listed.len()).ordered_by_key(|index| &listed[*index].name) {
            self.budget().spend(64 + 16 * squares[index].len())?;
            if squares[index].iter().all_unique() {
                squares[index].iter().for_each(|square| covering[*square].push(index));
            }
        }
        Ok(Tiles { squares, covering })
    }
}
