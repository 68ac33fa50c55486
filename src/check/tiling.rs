//! The rule `no_tiling`.
//!
//! Some tile must cover any given bare square. So it is enough to try each tile that fits there, and the
//! evidence only says which square to take at each stage.

use std::collections::HashSet;
use std::rc::Rc;

use bitvec::vec::BitVec;

use super::rejection::{Checked, Rejection, require};
use crate::model::Instance;

pub fn no_tiling(instance: &Rc<Instance<'_>>, stages: &[Option<usize>]) -> Checked<()> {
    let (tiles, budget) = (instance.tiles()?, instance.budget());
    let mut waiting: Vec<BitVec> = vec![BitVec::repeat(false, instance.layout()?.slots())];
    // Each tile adds squares, so a stage is never met again from within itself.
    let mut met = HashSet::new();
    for stage in stages {
        let covered = waiting.pop().ok_or(Rejection::BadTree)?;
        let Some(square) = *stage else {
            require(met.contains(covered.as_raw_slice()), Rejection::BadTree)?;
            continue;
        };
        require(covered.get(square).is_some_and(|is_covered| !is_covered), Rejection::BadTree)?;
        for tile in tiles.covering[square].iter().rev().map(|index| &tiles.squares[*index]) {
            budget.spend(16 + tile.len() + covered.len() / 64)?;
            if tile.iter().all(|square| !covered[*square]) {
                let mut next = covered.clone();
                tile.iter().for_each(|square| next.set(*square, true));
                waiting.push(next);
            }
        }
        budget.hold(met.len(), (met.len() + waiting.len()) * (96 + covered.len() / 8))?;
        met.insert(covered.into_vec());
    }
    require(waiting.is_empty(), Rejection::BadTree)
}
