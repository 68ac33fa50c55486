//! The layout that elimination works in: a column holds one word of every row, and columns follow each other.
//!
//! Any run of columns is then a slice, which a thread can have to itself.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Shape {
    pub height: usize,
    /// The words from one column to the next.
    pub stride: usize,
}

impl Shape {
    pub fn new(height: usize) -> Shape {
        // The odd cache line keeps the columns from competing for the same sets of the cache.
        Shape { height, stride: height.next_multiple_of(64) + 64 + 8 }
    }

    /// 64 rows below the matrix, for the right factor of a product that is not part of the matrix.
    pub fn spare_rows(self) -> Range<usize> {
        self.height..self.height + 64
    }

    pub fn count(self, columns: &[u64]) -> usize {
        columns.len() / self.stride
    }

    /// Cuts columns into jobs. They get narrower, so that the threads finish together.
    pub fn jobs(self, mut columns: &mut [u64], threads: usize) -> Vec<&mut [u64]> {
        const WIDEST: usize = 64;
        let mut jobs = Vec::new();
        while !columns.is_empty() {
            let left = self.count(columns);
            let share = left.div_ceil(2 * threads - 1).next_multiple_of(8).min(WIDEST).min(left);
            let (job, rest) = columns.split_at_mut(share * self.stride);
            jobs.push(job);
            columns = rest;
        }
        jobs
    }
}

/// The shortest range that holds every item that is not 0.
pub fn support<T: Default + PartialEq>(items: &[T]) -> Range<usize> {
    let end = items.iter().rposition(|item| *item != T::default()).map_or(0, |last| last + 1);
    items[..end].iter().position(|item| *item != T::default()).unwrap_or(0)..end
}
