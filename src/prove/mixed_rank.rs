//! Evidence for the rank where the coordinates have different moduli.

use std::rc::Rc;

use itertools::Itertools;

use super::system::{quotient, relation};
use crate::algebra::{Echelon, Reduction};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{MixedRank, Relation};
use crate::model::{Instance, Outcome};

pub fn mixed_rank(instance: &Rc<Instance<'_>>) -> Outcome<MixedRank> {
    let (vectors, moves, budget) = (instance.vectors()?, instance.moves()?, instance.budget());
    let wraps = vectors.wraps_over_z().collect_vec();
    let mut lattice = Echelon::new(vectors.len(), &Int::ZERO, true);
    // The wraps go in first, which keeps every entry below its modulus.
    for (row, label) in wraps.iter().zip(vectors.rows.len()..).chain(vectors.rows.iter().zip(0..)) {
        lattice.insert(row.clone(), label, budget)?;
    }
    let mut in_basis = Echelon::new(vectors.len(), &Int::ZERO, true);
    let mut basis = Vec::new();
    for (place, row) in lattice.rows().into_iter().enumerate() {
        let combination = lattice.solve(&row, budget)?.unwrap_or_default();
        basis.push(combination.iter().map(|(row, times)| (relation(moves, row), times.clone())).collect());
        in_basis.insert(row, place, budget)?;
    }
    let wraps: Vec<Sparse> =
        wraps.iter().map(|wrap| in_basis.solve(wrap, budget).map(Option::unwrap_or_default)).try_collect()?;
    let reduction = Reduction::new(wraps, basis.len(), &Int::ZERO, budget)?;
    Ok(MixedRank { basis, quotient: quotient(&reduction, &Relation::Added, budget)? })
}
