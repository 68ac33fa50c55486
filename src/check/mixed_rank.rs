//! The rule `mixed_rank`. With different moduli, the quotient does not determine the span.
//!
//! Over Z, the moves and the wraps (each coordinate's modulus times its unit vector) span a lattice. The
//! span of the moves is that lattice with the wraps set to zero, and needs one generator for each cycle.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::quotient::quotient;
use super::rejection::{Checked, Rejection, require};
use super::relations::Relations;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::MixedRank;
use crate::model::Instance;

const BYTES_FOR_A_WORD: usize = 32;

pub fn mixed_rank(instance: &Rc<Instance<'_>>, evidence: &MixedRank) -> Checked<usize> {
    let (vectors, budget) = (instance.vectors()?, instance.budget());
    let moves = Some((instance.moves()?, &vectors.rows[..]));
    let lattice =
        Relations { moves, added: vectors.wraps_over_z().gather(), width: vectors.len(), ring: Int::ZERO };
    let (mut by_pivot, held) = (BTreeMap::new(), Cell::new(0usize));
    let keep = |vector: &Sparse| {
        held.set(held.get().saturating_add(BYTES_FOR_A_WORD * (1 + vector.words())));
        budget.require_memory(held.get())
    };
    let plus = |vector: &Sparse, times: &Int, other: &Sparse| -> Checked<Sparse> {
        let words = vector.words() + other.words() + other.len().saturating_mul(times.words());
        budget.spend(other.words().saturating_mul(times.words()).saturating_add(8 + words))?;
        budget.require_memory(held.get().saturating_add(words.saturating_mul(BYTES_FOR_A_WORD)))?;
        Ok(vector.plus(times, other, &Int::ZERO))
    };
    for (place, combination) in evidence.basis.iter().enumerate() {
        let mut row = Sparse::default();
        for (relation, times) in combination {
            row = plus(&row, times, lattice.find(relation)?.1)?;
        }
        keep(&row)?;
        let (pivot, _) = row.iter().next().ok_or(Rejection::BadBasis)?;
        require(by_pivot.insert(pivot, (place, row)).is_none(), Rejection::BadBasis)?;
    }
    let in_basis = |vector: &Sparse| -> Checked<Sparse> {
        let (mut rest, mut coordinates, mut widest) = (vector.clone(), Vec::new(), 1);
        while let Some((pivot, entry)) = rest.leading() {
            let (place, row) = by_pivot.get(&pivot).ok_or(Rejection::BadBasis)?;
            budget.spend(entry.words().saturating_mul(row.get(pivot).words()))?;
            require(entry.is_multiple_of(&row.get(pivot)), Rejection::BadBasis)?;
            let times = entry.div_floor(&row.get(pivot));
            rest = plus(&rest, &-&times, row)?;
            widest = widest.max(times.words());
            budget.require_room(coordinates.len(), widest)?;
            coordinates.push((*place, times));
        }
        Ok(coordinates.into_iter().gather())
    };
    vectors.rows.iter().try_for_each(|row| in_basis(row).map(drop))?;
    let kept_in_basis = |wrap| in_basis(wrap).and_then(|wrap| Ok(keep(&wrap).map(|()| wrap)?));
    let added = lattice.added.iter().map(kept_in_basis).gather::<Checked<_>>()?;
    let wraps = Relations { moves: None, added, width: evidence.basis.len(), ring: Int::ZERO };
    Ok(quotient(&wraps, &evidence.quotient, budget)?.len())
}
