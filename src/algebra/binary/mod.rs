//! Dense elimination over GF(2).
//!
//! Nearly all the work is done in matrix products, whose [`kernel`] suits the processor. Pivots are chosen
//! outside the kernels, so results and step counts depend neither on the kernel nor on the threads.

mod bit_matrix;
mod columns;
mod crew;
mod forward;
mod jordan;
mod kernel;
mod panel;
mod pivots;
mod product;
mod span;
mod word_map;

pub use bit_matrix::BitMatrix;
pub use span::Binary;

use crate::base::budget::{Budget, Limit};
use crew::Crew;
use kernel::Kernel;

/// The rank modulo 2.
pub fn rank(matrix: BitMatrix, budget: &Budget<'_>) -> Result<usize, Limit> {
    let crew = Crew::new(Kernel::best_for(&matrix), budget);
    Ok(forward::independent_rows(matrix, &crew)?.len())
}

#[cfg(test)]
mod tests;
