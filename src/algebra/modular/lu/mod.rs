//! Recursive LU factoring on unit pivots, which reveals the rank modulo a prime.
//!
//! Columns are tried from left to right, and one without a unit is left free. The factors are gathered in
//! the first `rank` columns: U on and above the diagonal, and L, whose diagonal is 1, below it.

mod solve;

use std::ops::Range;

use super::words::Words;
use crate::base::budget::{Budget, Limit};

/// Blocks up to this size are worked on line by line. It must stay within what `Modulus::settle` takes.
const SMALL_BLOCK: usize = 16;

pub struct Lu {
    pub matrix: Words,
    /// The input row at each place. The pivots' rows come first.
    pub order: Vec<usize>,
    /// The pivots' columns, in rising order.
    pub pivots: Vec<usize>,
    /// The other columns, in rising order.
    pub free: Vec<usize>,
    /// Of the diagonal of U.
    inverses: Vec<u64>,
    is_odd_order: bool,
    notes_progress: bool,
}

impl Lu {
    pub fn new(matrix: Words, budget: &Budget<'_>) -> Result<Lu, Limit> {
        Lu::build(matrix, true, budget)
    }

    /// For one of many, where the caller notes the progress.
    pub fn quietly(matrix: Words, budget: &Budget<'_>) -> Result<Lu, Limit> {
        Lu::build(matrix, false, budget)
    }

    fn build(matrix: Words, notes_progress: bool, budget: &Budget<'_>) -> Result<Lu, Limit> {
        let (order, width) = ((0..matrix.height).collect(), matrix.width);
        let (pivots, free, inverses) = Default::default();
        let mut lu = Lu { matrix, order, pivots, free, inverses, is_odd_order: false, notes_progress };
        lu.factor(0..width, budget)?;
        Ok(lu)
    }

    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    /// Of the pivots' columns, if every row has a pivot.
    pub fn determinant(&self) -> u64 {
        let modulus = self.matrix.modulus;
        let sign = if self.is_odd_order { modulus.negative(1) } else { 1 };
        (0..self.rank()).fold(sign, |product, place| modulus.times(product, self.matrix.row(place)[place]))
    }

    fn factor(&mut self, columns: Range<usize>, budget: &Budget<'_>) -> Result<(), Limit> {
        let first = self.rank();
        if first == self.matrix.height {
            self.free.extend(columns.clone());
        } else if columns.len() <= SMALL_BLOCK {
            self.factor_panel(columns.clone(), budget)?;
        } else {
            let (left, right) = halves(columns.clone());
            self.factor(left, budget)?;
            self.eliminate(first..self.rank(), right.clone(), budget)?;
            self.factor(right, budget)?;
        }
        if self.notes_progress {
            budget.note_columns(columns.end, self.matrix.width);
        }
        Ok(())
    }

    /// Works on a transposed copy, in which the columns are long lines.
    fn factor_panel(&mut self, columns: Range<usize>, budget: &Budget<'_>) -> Result<(), Limit> {
        let (first, modulus) = (self.rank(), self.matrix.modulus);
        let mut panel = Words::zeros(columns.len(), self.matrix.height - first, modulus);
        for place in 0..panel.width {
            for (line, word) in self.matrix.row(first + place)[columns.clone()].iter().enumerate() {
                panel.cells[line * panel.width + place] = *word;
            }
        }
        let mut pivot_lines = Vec::with_capacity(SMALL_BLOCK);
        for (line, column) in columns.enumerate() {
            let found = pivot_lines.len();
            budget.spend(200 + 3 * panel.width + modulus.steps(found * panel.width))?;
            for (place, earlier) in pivot_lines.iter().enumerate() {
                let (target, source) = panel.two_rows(line, *earlier);
                let factor = target[place] % modulus.value;
                modulus.subtract_multiple(&mut target[place + 1..], factor, &source[place + 1..]);
            }
            modulus.settle(panel.row_mut(line));
            let unit = (found..panel.width)
                .find_map(|place| Some((place, modulus.inverse(panel.row(line)[place])?)));
            let Some((place, inverse)) = unit else {
                self.free.push(column);
                continue;
            };
            if place != found {
                (0..panel.height).for_each(|line| panel.row_mut(line).swap(place, found));
                self.swap_rows(first + place, first + found);
            }
            modulus.scale(&mut panel.row_mut(line)[found + 1..], inverse);
            pivot_lines.push(line);
            self.pivots.push(column);
            self.inverses.push(inverse);
        }
        for place in 0..panel.width {
            for (word, line) in self.matrix.row_mut(first + place)[first..].iter_mut().zip(&pivot_lines) {
                *word = panel.cells[line * panel.width + place];
            }
        }
        // Earlier rows of U follow their columns into the gaps that free columns left.
        if self.pivots.last().is_some_and(|column| *column >= self.rank()) {
            for place in 0..first {
                let row = self.matrix.row_mut(place);
                (first..self.pivots.len()).for_each(|to| row[to] = row[self.pivots[to]]);
            }
        }
        Ok(())
    }

    fn swap_rows(&mut self, first: usize, second: usize) {
        let (a, b) = self.matrix.two_rows(first, second);
        a.swap_with_slice(b);
        self.order.swap(first, second);
        self.is_odd_order ^= true;
    }
}

/// Splits a range longer than a small block, between two whole blocks.
fn halves(range: Range<usize>) -> (Range<usize>, Range<usize>) {
    let middle = range.start + (range.len() / 2).next_multiple_of(SMALL_BLOCK);
    (range.start..middle, middle..range.end)
}
