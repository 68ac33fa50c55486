//! Division by the triangular factors: of blocks of columns, and of single rows.

use std::ops::Range;

use super::{Lu, SMALL_BLOCK, halves};
use crate::algebra::modular::words::Words;
use crate::base::budget::{Budget, Limit};

#[derive(Clone, Copy)]
enum Triangle {
    Lower,
    Upper,
}

impl Lu {
    /// Applies the row operations of some pivots to some later columns.
    pub(super) fn eliminate(
        &mut self,
        pivots: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        self.divide(Triangle::Lower, pivots.clone(), columns.clone(), budget)?;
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
        self.divide(Triangle::Upper, 0..rank, rank..width, budget)
    }

    /// A row's part in the free columns, once they are reduced.
    pub fn free_part(&self, place: usize) -> &[u64] {
        &self.matrix.row(place)[self.rank()..]
    }

    /// By halves, beginning with the one that needs no other: the top of L, or the bottom of U.
    fn divide(
        &mut self,
        triangle: Triangle,
        rows: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if rows.len() <= SMALL_BLOCK {
            return self.divide_line_by_line(triangle, rows, columns, budget);
        }
        let (first, second) = match (triangle, halves(rows)) {
            (Triangle::Lower, (top, bottom)) => (top, bottom),
            (Triangle::Upper, (top, bottom)) => (bottom, top),
        };
        self.divide(triangle, first.clone(), columns.clone(), budget)?;
        self.matrix.subtract_product(second.clone(), first, columns.clone(), budget)?;
        self.divide(triangle, second, columns, budget)
    }

    fn divide_line_by_line(
        &mut self,
        triangle: Triangle,
        rows: Range<usize>,
        columns: Range<usize>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let (Range { start, end }, modulus) = (rows, self.matrix.modulus);
        match triangle {
            Triangle::Lower => {
                (start..end).try_for_each(|row| self.substitute(row, start..row, columns.clone(), budget))
            }
            Triangle::Upper => (start..end).rev().try_for_each(|row| {
                self.substitute(row, row + 1..end, columns.clone(), budget)?;
                modulus.scale(&mut self.matrix.row_mut(row)[columns.clone()], self.inverses[row]);
                Ok(())
            }),
        }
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
