//! The rule `mixed_rank`. With different moduli, the quotient does not determine the span.
//!
//! Over Z, the moves and the wraps (each coordinate's modulus times its unit vector) span a lattice. The
//! span of the moves is that lattice with the wraps set to zero, and needs one generator for each cycle.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::quotient::{Relations, quotient};
use super::rejection::{Checked, Rejection, require};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::MixedRank;
use crate::model::Instance;

pub fn mixed_rank(instance: &Rc<Instance<'_>>, evidence: &MixedRank) -> Checked<usize> {
    let (vectors, budget) = (instance.vectors()?, instance.budget());
    let moves = Some((instance.moves()?, &vectors.rows[..]));
    let lattice =
        Relations { moves, added: vectors.wraps_over_z().collect(), width: vectors.len(), ring: Int::ZERO };
    let mut by_pivot = BTreeMap::new();
    for (place, combination) in evidence.basis.iter().enumerate() {
        let mut row = Sparse::default();
        for (relation, times) in combination {
            let term = lattice.find(relation)?.1;
            budget.spend(8 + row.len() + times.words() * term.words())?;
            row = row.plus(times, term, &Int::ZERO);
        }
        let (pivot, _) = row.iter().next().ok_or(Rejection::BadBasis)?;
        require(by_pivot.insert(pivot, (place, row)).is_none(), Rejection::BadBasis)?;
    }
    let in_basis = |vector: &Sparse| -> Checked<Sparse> {
        let (mut rest, mut coordinates) = (vector.clone(), Vec::new());
        while let Some((pivot, entry)) = rest.leading() {
            let (place, row) = by_pivot.get(&pivot).ok_or(Rejection::BadBasis)?;
            require(entry.is_multiple_of(&row.get(pivot)), Rejection::BadBasis)?;
            let times = entry.div_floor(&row.get(pivot));
            budget.spend(8 + rest.len() + times.words() * row.words())?;
            rest = rest.plus(&-&times, row, &Int::ZERO);
            coordinates.push((*place, times));
        }
        Ok(coordinates.into_iter().collect())
    };
    vectors.rows.iter().try_for_each(|row| in_basis(row).map(drop))?;
    let added = lattice.added.iter().map(in_basis).collect::<Checked<_>>()?;
    let wraps = Relations { moves: None, added, width: evidence.basis.len(), ring: Int::ZERO };
    Ok(quotient(&wraps, &evidence.quotient, budget)?.len())
}
