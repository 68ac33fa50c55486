//! Division by the triangular factors: of blocks of columns, and of single rows.

use std::ops::Range;

use super::{Lu, SMALL_BLOCK, halves};
use crate::algebra::modular::words::Words;
use crate::base::budget::{Budget, Limit};

impl Lu {
    /// Applies the row operations of some pivots to some later columns.
    pub(super) fn eliminate(
        &mut self,
        pivots: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        self.divide_by_lower(pivots.clone(), columns.clone(), budget)?;
        self.matrix.subtract_product(pivots.end..self.matrix.height, pivots, columns, budget)
    }

    /// Fills the columns past the rank with the free columns of the input, fully reduced. The pivots' rows
    /// then say what the pivots' columns equal, and the other rows hold what no unit could clear.
    pub fn reduce_free_columns(&mut self, input: &Words, budget: &Budget<'_>) -> Result<(), Limit> {
        let (rank, width) = (self.rank(), self.matrix.width);
        for (place, row) in self.order.iter().enumerate() {
            budget.spend(2 * self.free.len())?;
            for (word, column) in self.matrix.row_mut(place)[rank..].iter_mut().zip(&self.free) {
                *word = input.row(*row)[*column];
            }
        }
        self.eliminate(0..rank, rank..width, budget)?;
        self.divide_by_upper(0..rank, rank..width, budget)
    }

    /// A row's part in the free columns, once they are reduced.
    pub fn free_part(&self, place: usize) -> &[u64] {
        &self.matrix.row(place)[self.rank()..]
    }

    fn divide_by_lower(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if rows.len() <= SMALL_BLOCK {
            return rows
                .clone()
                .try_for_each(|row| self.substitute(row, rows.start..row, columns.clone(), budget));
        }
        let (top, bottom) = halves(rows);
        self.divide_by_lower(top.clone(), columns.clone(), budget)?;
        self.matrix.subtract_product(bottom.clone(), top, columns.clone(), budget)?;
        self.divide_by_lower(bottom, columns, budget)
    }

    fn divide_by_upper(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if rows.len() <= SMALL_BLOCK {
            let modulus = self.matrix.modulus;
            for row in rows.clone().rev() {
                self.substitute(row, row + 1..rows.end, columns.clone(), budget)?;
                modulus.scale(&mut self.matrix.row_mut(row)[columns.clone()], self.inverses[row]);
            }
            return Ok(());
        }
        let (top, bottom) = halves(rows);
        self.divide_by_upper(bottom.clone(), columns.clone(), budget)?;
        self.matrix.subtract_product(top.clone(), bottom, columns.clone(), budget)?;
        self.divide_by_upper(top, columns, budget)
    }

    fn substitute(
        &mut self,
        row: usize,
        known: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let modulus = self.matrix.modulus;
        budget.spend(modulus.steps((2 + known.len()) * (16 + columns.len())))?;
        for other in known {
            let (target, source) = self.matrix.two_rows(row, other);
            let factor = target[other];
            modulus.subtract_multiple(&mut target[columns.clone()], factor, &source[columns.clone()]);
        }
        modulus.settle(&mut self.matrix.row_mut(row)[columns]);
        Ok(())
    }

    /// The multiples of the pivots' rows that make up `target`, which is given on the pivots' columns,
    /// together with the multiples `given` of the other rows. Both go by places.
    pub fn combination(
        &self,
        mut target: Vec<u64>,
        given: &[u64],
        budget: &Budget<'_>,
    ) -> Result<Vec<u64>, Limit> {
        let (rank, modulus) = (self.rank(), self.matrix.modulus);
        for place in 0..rank {
            budget.spend(20 + modulus.steps(rank))?;
            let times = modulus.times(target[place], self.inverses[place]);
            target[place] = times;
            modulus.subtract_multiple(&mut target[place + 1..], times, &self.matrix.row(place)[place + 1..]);
        }
        for (place, times) in (rank..).zip(given).filter(|(_, times)| **times != 0) {
            budget.spend(4 * rank)?;
            modulus.subtract_multiple(&mut target, *times, self.matrix.row(place));
            target.iter_mut().for_each(|word| *word %= modulus.value);
        }
        for place in (0..rank).rev() {
            let times = target[place] % modulus.value;
            target[place] = times;
            modulus.subtract_multiple(&mut target[..place], times, self.matrix.row(place));
        }
        Ok(target)
    }
}
