//! Row reduction as it is done by hand, with every step kept, for showing.

use nalgebra::DMatrix;

use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// Rows keep their places throughout, so that each keeps its name.
pub struct Trace {
    pub start: DMatrix<Int>,
    pub steps: Vec<Step>,
    /// Each row that ended as zero, with the combination of original rows that it had become.
    pub dependencies: Vec<(usize, Sparse)>,
}

/// The clearing of one column.
pub struct Step {
    pub column: usize,
    pub pivot: usize,
    pub additions: Vec<Addition>,
    pub after: DMatrix<Int>,
}

/// Row `to` gains `times` times row `from`.
pub struct Addition {
    pub to: usize,
    pub times: Int,
    pub from: usize,
}

/// A textbook elimination, with every step kept for showing.
pub fn trace(rows: &[Sparse], width: usize, ring: &Int, budget: &Budget<'_>) -> Result<Trace, Limit> {
    let start = DMatrix::from_fn(rows.len(), width, |row, column| rows[row].get(column).modulo(ring));
    let mut matrix = start.clone();
    let mut sources: Vec<Sparse> = (0..rows.len()).map(|row| Sparse::single(row, Int::ONE)).collect();
    let mut unused: Vec<usize> = (0..rows.len()).collect();
    let mut steps = Vec::new();
    for column in 0..width {
        let mut additions = Vec::new();
        // Euclid's algorithm down the column; a unit finishes it in one round.
        while let Some(pivot) = best_pivot(&matrix, &unused, column, ring) {
            let entry = matrix[(pivot, column)].clone();
            let others: Vec<usize> = unused
                .iter()
                .copied()
                .filter(|row| *row != pivot && !matrix[(*row, column)].is_zero())
                .collect();
            if others.is_empty() {
                unused.retain(|row| *row != pivot);
                steps.push(Step { column, pivot, additions, after: matrix.clone() });
                break;
            }
            for to in others {
                let below = &matrix[(to, column)];
                let times =
                    entry.inverse(ring).map_or_else(|| below.div_floor(&entry), |inverse| below * inverse);
                let times = (-times).nearest_residue(ring);
                budget.spend(
                    8 * times.words()
                        * (matrix.row(pivot).iter().map(Int::words).sum::<usize>() + sources[pivot].words()),
                )?;
                let sum = matrix
                    .row(to)
                    .zip_map(&matrix.row(pivot), |entry, other| (entry + &times * other).modulo(ring));
                matrix.set_row(to, &sum);
                sources[to] = sources[to].plus(&times, &sources[pivot], ring);
                additions.push(Addition { to, times, from: pivot });
            }
        }
    }
    let dependencies = unused.into_iter().map(|row| (row, sources[row].clone())).collect();
    Ok(Trace { start, steps, dependencies })
}

/// The first unit in the column, or else its smallest non-zero entry.
fn best_pivot(matrix: &DMatrix<Int>, unused: &[usize], column: usize, ring: &Int) -> Option<usize> {
    let size = |row: &usize| {
        Some(&matrix[(*row, column)]).filter(|entry| entry.inverse(ring).is_none()).map(Int::abs)
    };
    unused.iter().copied().filter(|row| !matrix[(*row, column)].is_zero()).min_by_key(size)
}
