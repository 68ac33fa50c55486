//! A dense matrix of residues, one to a word.

use super::modulus::Modulus;
use crate::base::budget::{Budget, Limit};
use crate::base::sparse::Sparse;

#[derive(Clone)]
pub struct Words {
    pub modulus: Modulus,
    pub height: usize,
    pub width: usize,
    /// Row after row.
    pub cells: Vec<u64>,
}

impl Words {
    pub fn zeros(height: usize, width: usize, modulus: Modulus) -> Words {
        Words { modulus, height, width, cells: vec![0; height * width] }
    }

    pub fn of_rows(
        rows: &[Sparse],
        width: usize,
        modulus: Modulus,
        budget: &Budget<'_>,
    ) -> Result<Words, Limit> {
        let mut words = Words::zeros(rows.len(), width, modulus);
        for (index, row) in rows.iter().enumerate() {
            let line = words.row_mut(index);
            row.iter().for_each(|(column, entry)| line[column] = modulus.residue(entry));
            budget.spend(width + 4 * row.words())?;
        }
        Ok(words)
    }

    pub fn row(&self, index: usize) -> &[u64] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [u64] {
        &mut self.cells[index * self.width..][..self.width]
    }

    /// Two different rows.
    pub fn two_rows(&mut self, first: usize, second: usize) -> (&mut [u64], &mut [u64]) {
        let (before, after) = self.cells.split_at_mut(first.max(second) * self.width);
        let (low, high) =
            (&mut before[first.min(second) * self.width..][..self.width], &mut after[..self.width]);
        if first < second { (low, high) } else { (high, low) }
    }
}
