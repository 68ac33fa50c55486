//! The few sums of a large position from which a description of the lost ones is made.

use std::rc::Rc;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::model::{Instance, Outcome};

pub const MOST_FEATURES: usize = 4;

/// The number of pieces; then, for each axis of the board, their distances from the edge that they drift to.
pub fn board_features(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Sparse>> {
    let Some(board) = &instance.layout()?.board else { return Ok(Vec::new()) };
    let vectors = instance.moves()?.list.iter().filter_map(|listed| listed.as_vector());
    let shifts =
        vectors.filter(|vector| vector.iter().map(|(_, entry)| entry).sum::<Int>().is_zero()).gather_vec();
    let distances = (2usize.saturating_sub(board.dimensions())..2).map(|axis| {
        let index = |slot: usize| board.cells.get(slot).map_or(0, |cell| cell[axis]);
        let drift: Int =
            shifts.iter().flat_map(Sparse::iter).map(|(slot, entry)| entry * Int::from(index(slot))).sum();
        let past_the_end = board.corner[axis] + board.extent[axis];
        let distance = |slot| if drift.is_positive() { past_the_end - index(slot) } else { index(slot) };
        Sparse::from_dense((0..board.cells.len()).map(|slot| distance(slot).into()))
    });
    Ok([Sparse::from_dense(vec![Int::ONE; board.cells.len()])].into_iter().chain(distances).gather())
}

/// The slots themselves, if they are few.
pub fn features(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Sparse>> {
    let layout = instance.layout()?;
    if layout.slots() <= MOST_FEATURES {
        return Ok((0..layout.slots()).map(|slot| Sparse::single(slot, Int::ONE)).gather());
    }
    let mut features = board_features(instance)?;
    let tracks = layout.cells()..layout.slots();
    if features.len() + tracks.len() <= MOST_FEATURES {
        features.extend(tracks.map(|slot| Sparse::single(slot, Int::ONE)));
    } else {
        features.push(tracks.map(|slot| (slot, Int::ONE)).gather());
    }
    Ok(features)
}
