//! Gauss-Jordan elimination of independent rows, 64 columns at a time.

use super::bit_matrix::{BitMatrix, ones_of_word};
use super::columns::{Shape, support};
use super::crew::{Crew, Worker};
use super::kernel::Term;
use super::pivots::Pivots;
use super::product;
use crate::base::budget::Limit;

pub struct Reduced {
    /// The reduced echelon form. If sources are kept, further words tell which of `labels` add up to the row.
    pub rows: BitMatrix,
    pub pivots: Vec<usize>,
    /// The input rows, in the order in which they became pivot rows.
    pub labels: Vec<usize>,
}

/// Reduces the rows with these labels, which must be independent.
pub fn reduce(
    matrix: &BitMatrix,
    mut labels: Vec<usize>,
    keeps_sources: bool,
    crew: &Crew<'_>,
) -> Result<Reduced, Limit> {
    let (shape, words) = (Shape::new(labels.len()), matrix.width().div_ceil(64));
    let words_with_sources = |rank: usize| words + if keeps_sources { rank.div_ceil(64) } else { 0 };
    let mut columns = vec![0; words_with_sources(shape.height) * shape.stride];
    for (row, label) in labels.iter().enumerate() {
        crew.budget.spend(words)?;
        let places = columns[row..].iter_mut().step_by(shape.stride);
        places.zip(matrix.row(*label)).for_each(|(place, word)| *place = *word);
    }

    let mut pivots = Vec::new();
    for word in 0..words {
        crew.budget.note_columns(64 * word, matrix.width());
        let top = pivots.len();
        let mut factors = columns[word * shape.stride..][..shape.stride].to_vec();
        let found = Pivots::find(&mut factors, top..shape.height);
        crew.budget.spend(shape.height + 64 * found.count())?;
        pivots.extend(ones_of_word(found.mask).map(|bit| 64 * word + bit));

        // A row gets its own source only as it becomes a pivot row, so the sources to come need no work.
        let active = &mut columns[word * shape.stride..words_with_sources(pivots.len()) * shape.stride];
        for &(upper, lower) in &found.swaps {
            labels.swap(upper, lower);
            active.chunks_exact_mut(shape.stride).for_each(|column| column.swap(upper, lower));
        }
        for row in (top..pivots.len()).filter(|_| keeps_sources) {
            active[(words - word + row / 64) * shape.stride + row] |= 1 << (row % 64);
        }
        if found.mask != 0 {
            clear_pivot_columns(active, shape, top, &found, factors, crew)?;
        }
    }
    crew.budget.note_columns(matrix.width(), matrix.width());

    let mut rows = BitMatrix::zeros(shape.height, 64 * shape.count(&columns));
    for row in 0..shape.height {
        crew.budget.spend(shape.count(&columns))?;
        let words = columns[row..].iter().step_by(shape.stride);
        rows.row_mut(row).iter_mut().zip(words).for_each(|(place, word)| *place = *word);
    }
    Ok(Reduced { rows, pivots, labels })
}

/// `factors` comes as a copy of the first column, whose pivot rows begin at `top`.
fn clear_pivot_columns(
    columns: &mut [u64],
    shape: Shape,
    top: usize,
    found: &Pivots,
    mut factors: Vec<u64>,
    crew: &Crew<'_>,
) -> Result<(), Limit> {
    let rows = support(&factors[..shape.height]);
    crew.alone(|worker| product::map_words(&mut factors, shape, rows.clone(), &found.recipes, worker))?;
    // So far each pivot row would cancel itself. It is to become a reduced row instead.
    for (factor, pivot) in factors[top..].iter_mut().zip(ones_of_word(found.mask)) {
        *factor ^= found.recipes[pivot];
    }
    let terms = [Term { factors: &factors, first_source: shape.spare_rows().start }];
    let update = |job: &mut [u64], worker: &mut Worker<'_>| {
        for column in job.chunks_exact_mut(shape.stride) {
            column.copy_within(top..top + found.count(), shape.spare_rows().start);
        }
        product::add(job, shape, rows.clone(), &terms, shape.count(job), worker)
    };
    let threads = crew.threads_for(product::steps_per_column(rows.len(), 1) * shape.count(columns));
    crew.share(threads, |_| Ok(()), shape.jobs(columns, threads), update)
}
