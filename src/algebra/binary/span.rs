//! The span of a matrix's rows, ready for questions.

use super::bit_matrix::{BitMatrix, ones};
use super::crew::Crew;
use super::forward;
use super::jordan::{self, Reduced};
use super::kernel::Kernel;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// The reduced echelon form of a matrix: each pivot is alone in its column.
pub struct Binary {
    reduced: Reduced,
    /// The size of the input: its rows, and the words in each.
    height: usize,
    words: usize,
}

impl Binary {
    pub fn new(matrix: BitMatrix, keeps_sources: bool, budget: &Budget<'_>) -> Result<Binary, Limit> {
        Binary::by_crew(&matrix, keeps_sources, &Crew::new(Kernel::best_for(&matrix), budget))
    }

    pub(super) fn by_crew(matrix: &BitMatrix, keeps_sources: bool, crew: &Crew<'_>) -> Result<Binary, Limit> {
        let independent = forward::independent_rows(matrix.clone(), crew)?;
        let reduced = jordan::reduce(matrix, independent, keeps_sources, crew)?;
        Ok(Binary { reduced, height: matrix.height(), words: matrix.width().div_ceil(64) })
    }

    pub fn rank(&self) -> usize {
        self.reduced.pivots.len()
    }

    /// The non-zero rows, by rising pivot.
    pub fn rows(&self) -> Vec<Sparse> {
        (0..self.rank()).map(|row| unpack(&self.reduced.rows.row(row)[..self.words])).collect()
    }

    /// The input rows that add up to the target, among those that are not sums of earlier rows.
    /// If sources are not kept, a target in the span gives no rows.
    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let Reduced { rows, pivots, labels } = &self.reduced;
        let mut sum = vec![0; rows.width() / 64];
        for (column, _) in target.iter().filter(|(_, value)| !value.is_multiple_of(&Int::TWO)) {
            budget.spend(16 + sum.len() / 4)?;
            sum[..self.words][column / 64] ^= 1 << (column % 64);
            if let Ok(row) = pivots.binary_search(&column) {
                sum.iter_mut().zip(rows.row(row)).for_each(|(sum, word)| *sum ^= word);
            }
        }
        budget.spend(1 + sum.len())?;
        let (rest, sources) = sum.split_at(self.words);
        if rest.iter().any(|word| *word != 0) {
            return Ok(None);
        }
        // Going through bits puts the labels in order faster than sorting.
        let mut used = vec![0; self.height.div_ceil(64)];
        ones(sources).map(|source| labels[source]).for_each(|label| used[label / 64] |= 1 << (label % 64));
        let solution = unpack(&used);
        budget.spend(used.len() + 8 * solution.len())?;
        Ok(Some(solution))
    }
}

fn unpack(words: &[u64]) -> Sparse {
    ones(words).map(|index| (index, Int::ONE)).collect()
}
