//! The products that elimination asks for, cut into pieces that fit the cache and paid for piece by piece.

use std::ops::Range;

use super::columns::Shape;
use super::crew::{Halt, Worker};
use super::kernel::{Product, Term};

const MOST_ROWS_AT_ONCE: usize = 4096;

/// What a product costs for each column of words.
pub fn steps_per_column(rows: usize, terms: usize) -> usize {
    terms * (rows / 2 + rows.min(64))
}

/// Adds the terms to these rows of the columns. The terms' factors begin at row 0.
///
/// Only `paid_columns` count, so that the caller can leave out those that are there by the accident of how
/// jobs were cut.
pub fn add(
    columns: &mut [u64],
    shape: Shape,
    rows: Range<usize>,
    terms: &[Term<'_>],
    paid_columns: usize,
    worker: &mut Worker<'_>,
) -> Result<(), Halt> {
    if rows.is_empty() || terms.is_empty() {
        return Ok(());
    }
    let piece = rows.len().div_ceil(rows.len().div_ceil(MOST_ROWS_AT_ONCE)).next_multiple_of(32);
    for start in rows.clone().step_by(piece) {
        let rows = start..rows.end.min(start + piece);
        (worker.spend)(paid_columns * steps_per_column(rows.len(), terms.len()))?;
        worker.kernel.add_product(Product { columns, stride: shape.stride, rows, terms }, worker.scratch);
    }
    Ok(())
}

/// Replaces each word in these rows of one column by the sum of the images of its bits.
pub fn map_words(
    column: &mut [u64],
    shape: Shape,
    rows: Range<usize>,
    images: &[u64; 64],
    worker: &mut Worker<'_>,
) -> Result<(), Halt> {
    let words = column[..rows.end].to_vec();
    // The product is added, so each bit must also cancel itself.
    for (bit, source) in column[shape.spare_rows()].iter_mut().enumerate() {
        *source = images[bit] ^ 1 << bit;
    }
    add(column, shape, rows, &[Term { factors: &words, first_source: shape.spare_rows().start }], 1, worker)
}
