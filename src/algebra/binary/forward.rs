//! Forward elimination, panel by panel.

use super::bit_matrix::{BitMatrix, ones};
use super::columns::Shape;
use super::crew::{Crew, Worker};
use super::{panel, product};
use crate::base::budget::Limit;

/// The columns of words in a panel, which is the depth of the large products.
const PANEL: usize = 16;

/// The rows that are not sums of earlier rows, rising.
///
/// They are the pivot columns of the transpose, whose columns of words can be made in place.
pub fn independent_rows(matrix: BitMatrix, crew: &Crew<'_>) -> Result<Vec<usize>, Limit> {
    if matrix.height() == 0 || matrix.width() == 0 {
        return Ok(Vec::new());
    }
    let shape = Shape::new(matrix.width());
    let mut columns = matrix.into_bands();
    transpose(&mut columns, shape, crew)?;
    Ok(ones(&pivot_masks(&mut columns, shape, crew)?).collect())
}

fn transpose(bands: &mut [u64], shape: Shape, crew: &Crew<'_>) -> Result<(), Limit> {
    let threads = crew.threads_for(bands.len());
    let transpose_bands = |bands: &mut [u64], worker: &mut Worker<'_>| {
        bands.chunks_exact_mut(shape.stride).try_for_each(|band| {
            worker.kernel.transpose_band(&mut band[..shape.height.next_multiple_of(64)], worker.scratch);
            (worker.spend)(shape.height)
        })
    };
    crew.share(threads, |_| Ok(()), shape.jobs(bands, threads), transpose_bands)
}

/// The pivots in each column of words, up to the last that has any.
fn pivot_masks(columns: &mut [u64], shape: Shape, crew: &Crew<'_>) -> Result<Vec<u64>, Limit> {
    let count = shape.count(columns);
    let (mut panel, mut rest) = split_panel(columns, shape);
    let mut stages = crew.alone(|worker| panel::factor(panel, shape, 0, worker))?;
    let mut masks = Vec::new();
    loop {
        masks.extend(stages.iter().map(|stage| stage.mask));
        let rank = panel::rank_after(&stages);
        if rest.is_empty() || rank == shape.height {
            crew.budget.note_columns(shape.height, shape.height);
            return Ok(masks);
        }
        // Here the rows are the caller's columns. Either they or the panels will run out first.
        let share_of_panels = (masks.len() as u64 * shape.height as u64 / count as u64) as usize;
        crew.budget.note_columns(rank.max(share_of_panels), shape.height);

        let (next, later) = split_panel(rest, shape);
        let depth = stages.iter().filter(|stage| stage.mask != 0).count();
        let steps = product::steps_per_column(shape.height - rank, depth).saturating_mul(shape.count(later));
        let threads = crew.threads_for(steps);
        let jobs = if depth == 0 { Vec::new() } else { shape.jobs(later, threads) };
        let apply =
            |job: &mut [u64], worker: &mut Worker<'_>| panel::apply(panel, &stages, job, shape, worker);
        // Factoring is serial, so the next panel is factored while the others are still being updated.
        let look_ahead = |worker: &mut Worker<'_>| {
            apply(next, worker)?;
            panel::factor(next, shape, rank, worker)
        };
        stages = crew.share(threads, look_ahead, jobs, apply)?;
        (panel, rest) = (next, later);
    }
}

fn split_panel(columns: &mut [u64], shape: Shape) -> (&mut [u64], &mut [u64]) {
    columns.split_at_mut(columns.len().min(PANEL * shape.stride))
}
