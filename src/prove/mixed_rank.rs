//! Evidence for the rank where the coordinates have different moduli.

use std::rc::Rc;

use super::quotient::{quotient, relation};
use crate::algebra::{Echelon, Reduction};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{MixedRank, Relation};
use crate::model::{Instance, Outcome};

pub fn mixed_rank(instance: &Rc<Instance<'_>>) -> Outcome<MixedRank> {
    let (vectors, moves, budget) = (instance.vectors()?, instance.moves()?, instance.budget());
    let wraps = vectors.wraps_over_z().gather_vec();
    // The wraps go in first, which keeps every entry below its modulus.
    let lattice =
        Echelon::new([&wraps[..], &vectors.rows].concat(), vectors.len(), &Int::ZERO, true, budget)?;
    let name =
        |place: usize| relation(moves, place.checked_sub(wraps.len()).unwrap_or(vectors.rows.len() + place));
    let (rows, mut basis) = (lattice.rows(), Vec::new());
    for row in &rows {
        let combination = lattice.solve(row, budget)?.unwrap_or_default();
        basis.push(combination.iter().map(|(place, times)| (name(place), times.clone())).gather());
    }
    let in_basis = Echelon::new(rows, vectors.len(), &Int::ZERO, true, budget)?;
    let wraps: Vec<Sparse> =
        wraps.iter().map(|wrap| in_basis.solve(wrap, budget).map(Option::unwrap_or_default)).try_gather()?;
    let reduction = Reduction::new(wraps, basis.len(), &Int::ZERO, budget)?;
    Ok(MixedRank { basis, quotient: quotient(&reduction, &Relation::Added, budget)? })
}
