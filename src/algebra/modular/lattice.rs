//! A span over Z, from one non-singular minor of the largest size.
//!
//! A prime proposes the minor. Cramer's rule then writes the other columns in terms of the minor's, and
//! checking that on every row proves the rank. The Hermite form is found on the minor's columns, modulo
//! its determinant, and carried over to the others.

use super::cramer::Cramer;
use super::lifting::Lifting;
use super::lu::Lu;
use super::modulus::Modulus;
use super::triangular::{self, FIRST_PROJECTIONS};
use super::words::Words;
use crate::algebra::hermite::{Hermite, Row};
use crate::algebra::smith;
use crate::algebra::transpose::filled_columns;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

pub const PROPOSING_PRIMES_BELOW: u64 = 1 << 62;
/// Entries of the minor are kept as whole integers, several times over.
const MOST_CELLS: usize = 1 << 23;

pub struct Lattice {
    width: usize,
    /// `None` if it keeps no sources.
    sources: Option<Sources>,
}

struct Sources {
    /// The input rows, with the minor's first.
    order: Vec<usize>,
    pivots: Vec<usize>,
    /// The rows outside the minor, on its columns.
    others: Vec<Sparse>,
    /// On the minor's columns. Its sources name only the other rows; lifting finds the rest.
    form: Hermite,
    lifting: Lifting,
}

impl Lattice {
    /// Gives the reduced rows too. `None` if the numbers would be too many or too long.
    pub fn new(
        rows: &[Sparse],
        width: usize,
        keeps_sources: bool,
        budget: &Budget<'_>,
    ) -> Result<Option<(Lattice, Vec<Sparse>)>, Limit> {
        if rows.len().min(width).saturating_mul(width) > MOST_CELLS {
            return Ok(None);
        }
        for prime in Modulus::primes_below(PROPOSING_PRIMES_BELOW) {
            let lu = Lu::new(Words::of_rows(rows, width, prime, budget)?, budget)?;
            let rank = lu.rank();
            let mut minor = Vec::new();
            for row in &lu.order[..rank] {
                budget.spend(20 * (width + rows[*row].words()))?;
                let mut row = rows[*row].to_dense(width);
                minor
                    .push(lu.pivots.iter().chain(&lu.free).map(|at| std::mem::take(&mut row[*at])).collect());
            }
            triangular::add_right_sides(&mut minor, FIRST_PROJECTIONS);
            let Some(mut solved) = Cramer::new(&minor, budget)? else { return Ok(None) };
            minor.iter_mut().for_each(|row| row.truncate(rank));
            // Without a pivot there are no rows to count the right sides by.
            solved.numerators.resize(lu.free.len() + FIRST_PROJECTIONS, Vec::new());
            let numerators = solved.numerators.drain(..lu.free.len()).collect();
            let free = Cramer { denominator: solved.denominator.clone(), numerators };
            if !is_true_profile(rows, &lu, &free, budget)? {
                continue;
            }
            let others: Vec<Sparse> =
                lu.order[rank..].iter().map(|row| on(&lu.pivots, &rows[*row])).collect();
            let Some(basis) = triangular::basis(minor.clone(), solved, budget)? else { return Ok(None) };
            let mut form = Hermite::of_triangle(basis, free.denominator.clone(), budget)?;
            for (label, row) in others.iter().enumerate() {
                // After the first few, nearly all are members, and this finds it out more quickly.
                if is_in_span(row.to_dense(rank), form.rows().map(|row| &row.entries), budget)? {
                    continue;
                }
                let sources = Sparse::single(label, u32::from(keeps_sources).into());
                form.insert(Row { entries: row.clone(), sources }, budget)?;
            }
            let reduced =
                form.rows().map(|row| widened(&row.entries, &lu, &free, budget)).collect::<Result<_, _>>()?;
            let (order, pivots) = (lu.order.clone(), lu.pivots.clone());
            let lifting = keeps_sources.then(|| Lifting::new(lu, &minor, budget)).transpose()?;
            let sources = lifting.map(|lifting| Sources { order, pivots, others, form, lifting });
            return Ok(Some((Lattice { width, sources }, reduced)));
        }
        Ok(None)
    }

    /// `reduced` are the rows that came with the lattice.
    pub fn solve(
        &self,
        target: &Sparse,
        reduced: &[Sparse],
        budget: &Budget<'_>,
    ) -> Result<Option<Sparse>, Limit> {
        if !is_in_span(target.to_dense(self.width), reduced, budget)? {
            return Ok(None);
        }
        let Some(Sources { order, pivots, others, form, lifting }) = &self.sources else {
            return Ok(Some(Sparse::default()));
        };
        let mut rest = on(pivots, target);
        let from_others = match others.is_empty() {
            true => Sparse::default(),
            false => form.solve(&rest, budget)?.unwrap_or_default(),
        };
        for (label, times) in from_others.iter() {
            budget.spend(60 * rest.len() + times.words() * others[label].words())?;
            rest = rest.plus(&-times, &others[label], &Int::ZERO);
        }
        let from_minor = lifting.combination(rest.to_dense(pivots.len()), budget)?;
        let from_others =
            from_others.iter().map(|(label, times)| (order[pivots.len() + label], times.clone()));
        Ok(Some(order.iter().copied().zip(from_minor).chain(from_others).collect()))
    }
}

pub fn moduli(rows: &[Sparse], width: usize, budget: &Budget<'_>) -> Result<Option<Vec<Int>>, Limit> {
    if rows.len() < width {
        // The transpose has the same factors, and another row costs far less than another column.
        budget.spend(40 * rows.iter().map(Sparse::words).sum::<usize>())?;
        let mut columns: Vec<Sparse> = filled_columns(rows.iter()).into_values().collect();
        columns.resize(width, Sparse::default());
        let zeros = vec![Int::ZERO; width - rows.len()];
        return Ok(moduli(&columns, rows.len(), budget)?.map(|factors| [factors, zeros].concat()));
    }
    let Some((_, reduced)) = Lattice::new(rows, width, false, budget)? else { return Ok(None) };
    smith::moduli(reduced, width, budget).map(Some)
}

/// The entries in some columns, by their places among these.
fn on(columns: &[usize], row: &Sparse) -> Sparse {
    row.iter()
        .filter_map(|(column, entry)| Some((columns.binary_search(&column).ok()?, entry.clone())))
        .collect()
}

/// Whether each free column is a combination of earlier pivots' columns over Q, and not just modulo the prime.
fn is_true_profile(rows: &[Sparse], lu: &Lu, free: &Cramer, budget: &Budget<'_>) -> Result<bool, Limit> {
    for (column, numerators) in lu.free.iter().zip(&free.numerators) {
        if !numerators[lu.pivots.partition_point(|pivot| pivot < column)..].iter().all(Int::is_zero) {
            return Ok(false);
        }
    }
    for row in lu.order[lu.rank()..].iter().map(|row| &rows[*row]) {
        let on_pivots = on(&lu.pivots, row);
        for (column, numerators) in lu.free.iter().zip(&free.numerators) {
            budget.spend(on_pivots.words() * (40 + free.denominator.words()))?;
            if on_pivots.dot(numerators) != row.get(*column) * &free.denominator {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The member of the span that has these entries on the pivots' columns.
fn widened(on_pivots: &Sparse, lu: &Lu, free: &Cramer, budget: &Budget<'_>) -> Result<Sparse, Limit> {
    let mut entries: Vec<_> =
        on_pivots.iter().map(|(place, entry)| (lu.pivots[place], entry.clone())).collect();
    for (column, numerators) in lu.free.iter().zip(&free.numerators) {
        budget.spend(2 * on_pivots.words() * (40 + free.denominator.words()))?;
        entries.push((*column, on_pivots.dot(numerators).div_floor(&free.denominator)));
    }
    Ok(entries.into_iter().collect())
}

fn is_in_span<'r>(
    mut vector: Vec<Int>,
    echelon: impl IntoIterator<Item = &'r Sparse>,
    budget: &Budget<'_>,
) -> Result<bool, Limit> {
    for row in echelon {
        budget.spend(40)?;
        let Some((column, pivot)) = row.leading() else { continue };
        let times = vector[column].div_floor(&pivot);
        if !times.is_zero() {
            budget.spend(60 * row.len() + times.words() * row.words())?;
            row.iter().for_each(|(column, entry)| vector[column] -= &times * entry);
        }
    }
    Ok(vector.iter().all(Int::is_zero))
}
