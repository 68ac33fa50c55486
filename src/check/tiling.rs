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
    let (tiles, budget, mut waiting) = (instance.tiles()?, instance.budget(), Vec::new());
    // A covering with the wrong numbers of tiles is a dead end, and takes no stage.
    let attempt = |covered: BitVec, counts: Vec<usize>| -> Checked<_> {
        let is_whole = covered.all();
        require(!is_whole || !instance.has_right_counts(&counts)?, Rejection::BadTree)?;
        Ok((!is_whole).then_some((covered, counts)))
    };
    waiting.extend(attempt(BitVec::repeat(false, tiles.covering.len()), vec![0; tiles.most.len()])?);
    // Each tile adds squares, so a stage is never met again from within itself.
    let mut met = HashSet::new();
    for stage in stages {
        let (covered, counts) = waiting.pop().ok_or(Rejection::BadTree)?;
        let key = [covered.as_raw_slice(), &counts].concat();
        let Some(square) = *stage else {
            require(met.contains(&key), Rejection::BadTree)?;
            continue;
        };
        require(covered.get(square).is_some_and(|is_covered| !is_covered), Rejection::BadTree)?;
        for &placing in tiles.covering[square].iter().rev() {
            let tile = &tiles.squares[placing];
            budget.spend(16 + tile.len() + key.len())?;
            if tile.iter().all(|square| !covered[*square])
                && let Some(counts) = tiles.counted(placing, &counts)
            {
                let mut next = covered.clone();
                tile.iter().for_each(|square| next.set(*square, true));
                waiting.extend(attempt(next, counts)?);
            }
        }
        budget.hold(met.len(), (met.len() + waiting.len()) * (96 + 8 * key.len()))?;
        met.insert(key);
    }
    require(waiting.is_empty(), Rejection::BadTree)
}
