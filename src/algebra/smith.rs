//! The Smith form: the quotient by a span, as a sum of cyclic groups.
//!
//! Hermite forms of the rows and of the columns alternate until the matrix is diagonal, so the entries
//! stay as small as they do in a Hermite form.

use std::collections::{BTreeMap, BTreeSet};

use super::hermite::{Hermite, Row};
use super::modular::euclid::bezout;
use super::transpose::filled_columns;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::order::Order;
use crate::base::sparse::Sparse;

/// One cyclic summand of the quotient, and the map onto it.
#[derive(Clone, Debug)]
pub struct Cycle {
    /// 0 for Z.
    pub modulus: Int,
    pub weights: Sparse,
}

/// The summands of `ring^width / span`: each modulus divides the next, and none is 1.
/// `rows` must be a reduced echelon form.
pub fn cycles(rows: Vec<Sparse>, width: usize, ring: &Int, budget: &Budget<'_>) -> Result<Vec<Cycle>, Limit> {
    let (solved, mut rest): (Vec<_>, Vec<_>) = rows.into_iter().partition(has_pivot_one);
    // A row with pivot 1 defines its pivot's weight from the others, and no other row has that column.
    let mut carried: Vec<Option<Vec<(usize, Int)>>> =
        (0..width).map(|column| Some(vec![(column, Int::ONE)])).collect();
    for row in &solved {
        let mut entries = row.iter();
        let Some((pivot, _)) = entries.next() else { continue };
        carried[pivot] = None;
        for (column, entry) in entries {
            carried[column].iter_mut().for_each(|weights| weights.push((pivot, -entry)));
        }
    }
    let tangled: BTreeSet<usize> = rest.iter().flat_map(|row| row.iter().map(|(column, _)| column)).collect();
    rest.extend(tangled.iter().map(|column| Sparse::single(*column, ring.clone())));
    let (mut free, mut maps) = (Vec::new(), BTreeMap::new());
    for (column, weights) in carried.into_iter().enumerate() {
        let Some(weights) = weights.map(Sparse::from_iter) else { continue };
        if tangled.contains(&column) {
            maps.insert(column, weights);
        } else {
            free.push(Cycle { modulus: ring.clone(), weights });
        }
    }
    let mut cycles = diagonalise(rest, maps, ring, budget)?;
    make_each_divide_the_next(&mut cycles, budget)?;
    cycles.append(&mut free);
    cycles.retain(|cycle| !cycle.modulus.is_one());
    Ok(cycles
        .into_iter()
        .map(|cycle| Cycle { weights: cycle.weights.modulo(&cycle.modulus), ..cycle })
        .collect())
}

/// The moduli of [`cycles`] over Z. It is quicker, because the weights are the longest numbers there.
pub fn moduli(mut rows: Vec<Sparse>, width: usize, budget: &Budget<'_>) -> Result<Vec<Int>, Limit> {
    let free = vec![Int::ZERO; width - rows.len()];
    rows.retain(|row| !has_pivot_one(row));
    let no_weights =
        rows.iter().flat_map(Sparse::iter).map(|(column, _)| (column, Sparse::default())).collect();
    let mut finite = diagonalise(rows, no_weights, &Int::ZERO, budget)?;
    make_each_divide_the_next(&mut finite, budget)?;
    Ok(finite
        .into_iter()
        .map(|cycle| cycle.modulus)
        .filter(|modulus| !modulus.is_one())
        .chain(free)
        .collect())
}

fn has_pivot_one(row: &Sparse) -> bool {
    row.iter().next().is_some_and(|(_, pivot)| pivot.is_one())
}

/// Works over Z. `maps` holds the weights that give each column, and follows the column operations.
fn diagonalise(
    mut rows: Vec<Sparse>,
    mut maps: BTreeMap<usize, Sparse>,
    ring: &Int,
    budget: &Budget<'_>,
) -> Result<Vec<Cycle>, Limit> {
    let mut cycles = Vec::new();
    loop {
        let mut by_rows = Hermite::new(Int::ZERO);
        for entries in rows.into_iter().rev() {
            by_rows.insert(Row { entries, sources: Sparse::default() }, budget)?;
        }
        let mut by_columns = Hermite::new(Int::ZERO);
        let mut columns = filled_columns(by_rows.rows().map(|row| &row.entries));
        for (column, sources) in maps {
            let weights = by_columns
                .insert(Row { entries: columns.remove(&column).unwrap_or_default(), sources }, budget)?;
            if !weights.is_empty() {
                cycles.push(Cycle { modulus: Int::ZERO, weights });
            }
        }
        if by_columns.rows().all(|column| column.entries.len() == 1) {
            let modulus = |column: &Row| column.entries.iter().map(|(_, entry)| entry).sum();
            let finite = by_columns
                .rows()
                .map(|column| Cycle { modulus: modulus(column), weights: column.sources.modulo(ring) });
            return Ok(finite.chain(cycles).collect());
        }
        rows = filled_columns(by_columns.rows().map(|column| &column.entries)).into_values().collect();
        maps = by_columns.rows().map(|column| column.sources.clone()).enumerate().collect();
    }
}

/// Replaces Z/a + Z/b by Z/gcd + Z/lcm wherever a does not divide b.
fn make_each_divide_the_next(cycles: &mut [Cycle], budget: &Budget<'_>) -> Result<(), Limit> {
    cycles.order_by_key(|cycle| (cycle.modulus.is_zero(), cycle.modulus.clone()));
    let finite = cycles.partition_point(|cycle| !cycle.modulus.is_zero());
    for first in 0..finite {
        budget.spend(finite)?;
        for second in first + 1..finite {
            let (a, b) = (&cycles[first], &cycles[second]);
            if b.modulus.is_multiple_of(&a.modulus) {
                continue;
            }
            budget.spend(64 * b.modulus.words() * (a.weights.words() + b.weights.words()))?;
            let (gcd, s, t) = bezout(&a.modulus, &b.modulus, budget)?;
            let (a_part, b_part) = (a.modulus.div_floor(&gcd), b.modulus.div_floor(&gcd));
            let lcm = &a_part * &b.modulus;
            let onto_lcm = a.weights.times(&-(t * b_part)).plus(&(s * a_part), &b.weights, &lcm).modulo(&lcm);
            cycles[first] = Cycle { weights: a.weights.plus(&Int::ONE, &b.weights, &gcd), modulus: gcd };
            cycles[second] = Cycle { modulus: lcm, weights: onto_lcm };
        }
    }
    Ok(())
}
