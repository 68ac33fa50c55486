//! Recursive LU decomposition of a few columns of words, and its effect on the columns to their right.

use std::ops::Range;

use super::columns::{Shape, support};
use super::crew::{Halt, Worker};
use super::kernel::Term;
use super::pivots::Pivots;
use super::product;

/// How one column of words was cleared. Below its pivot rows, the column then holds for each row the set of
/// pivot rows to add to it.
pub struct Stage {
    /// The bits that are pivots.
    pub mask: u64,
    pub pivot_rows: Range<usize>,
    /// No row from here on takes part.
    reach: usize,
    swaps: Vec<(usize, usize)>,
}

/// The first row that is not yet a pivot row. There must be a stage.
pub fn rank_after(stages: &[Stage]) -> usize {
    stages[stages.len() - 1].pivot_rows.end
}

/// Clears one or more columns from row `top` down, and gives a stage for each.
pub fn factor(
    panel: &mut [u64],
    shape: Shape,
    top: usize,
    worker: &mut Worker<'_>,
) -> Result<Vec<Stage>, Halt> {
    let count = shape.count(panel);
    if count == 1 {
        return Ok(vec![clear_column(panel, shape, top, worker)?]);
    }
    let (left, right) = panel.split_at_mut(count.next_power_of_two() / 2 * shape.stride);
    let mut stages = factor(left, shape, top, worker)?;
    apply(left, &stages, right, shape, worker)?;
    let later = factor(right, shape, rank_after(&stages), worker)?;
    swap_rows(&later, left, shape);
    stages.extend(later);
    Ok(stages)
}

fn clear_column(
    column: &mut [u64],
    shape: Shape,
    top: usize,
    worker: &mut Worker<'_>,
) -> Result<Stage, Halt> {
    let reach = top + support(&column[top..shape.height]).end;
    let pivots = Pivots::find(column, top..reach);
    (worker.spend)((shape.height - top) / 4 + 64 * pivots.count())?;
    let pivot_rows = top..top + pivots.count();
    product::map_words(column, shape, pivot_rows.end..reach, &pivots.recipes, worker)?;
    Ok(Stage { mask: pivots.mask, pivot_rows, reach, swaps: pivots.swaps })
}

/// Does to other columns what was done to a panel.
pub fn apply(
    panel: &[u64],
    stages: &[Stage],
    columns: &mut [u64],
    shape: Shape,
    worker: &mut Worker<'_>,
) -> Result<(), Halt> {
    let pivot_rows = stages[0].pivot_rows.start..rank_after(stages);
    (worker.spend)(shape.count(columns) * (1 + pivot_rows.len() / 4))?;
    swap_rows(stages, columns, shape);

    // In a banded matrix, most columns have nothing in the pivot rows.
    let changes = |column: &[u64]| column[pivot_rows.clone()].iter().any(|word| *word != 0);
    let changing: Vec<bool> = columns.chunks_exact(shape.stride).map(changes).collect();
    let (span, paid_columns) = (support(&changing), changing.iter().filter(|changes| **changes).count());
    if span.is_empty() {
        return Ok(());
    }
    let columns = &mut columns[span.start * shape.stride..span.end * shape.stride];
    let mut add = |rows, terms: &[Term<'_>]| product::add(columns, shape, rows, terms, paid_columns, worker);

    let with_pivots =
        stages.iter().zip(panel.chunks_exact(shape.stride)).filter(|(stage, _)| stage.mask != 0);
    let terms: Vec<_> =
        with_pivots.map(|(stage, factors)| Term { factors, first_source: stage.pivot_rows.start }).collect();
    settle_pivot_rows(&terms, pivot_rows.end, &mut add)?;
    add(pivot_rows.end..stages.iter().map(|stage| stage.reach).fold(0, usize::max), &terms)
}

/// Adds to the pivot rows of each term those of the terms before it: a triangular solve, by halves.
fn settle_pivot_rows(
    terms: &[Term<'_>],
    end: usize,
    add: &mut impl FnMut(Range<usize>, &[Term<'_>]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    if terms.len() < 2 {
        return Ok(());
    }
    let (earlier, later) = terms.split_at(terms.len() / 2);
    settle_pivot_rows(earlier, later[0].first_source, add)?;
    add(later[0].first_source..end, earlier)?;
    settle_pivot_rows(later, end, add)
}

fn swap_rows(stages: &[Stage], columns: &mut [u64], shape: Shape) {
    for column in columns.chunks_exact_mut(shape.stride) {
        stages.iter().flat_map(|stage| &stage.swaps).for_each(|&(upper, lower)| column.swap(upper, lower));
    }
}
