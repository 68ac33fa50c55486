//! Finds the pivots that cost nothing.
//!
//! A row with one unsettled column, whose entry is a unit, settles that column. When no row has, a few
//! columns are set aside as unknowns. On Lights Out this is light chasing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

pub struct Pivot {
    pub row: usize,
    pub column: usize,
    /// The inverse of the entry there.
    pub inverse: Int,
}

/// Each pivot's row has only its own column, earlier pivots' columns, and columns that are no pivot.
pub fn peel(rows: &[Sparse], width: usize, ring: &Int, budget: &Budget<'_>) -> Result<Vec<Pivot>, Limit> {
    let mut rows_of_column = vec![Vec::new(); width];
    for (index, row) in rows.iter().enumerate() {
        budget.spend(1 + 4 * row.len())?;
        row.iter().for_each(|(column, _)| rows_of_column[column].push(index as u32));
    }
    let mut unsettled: Vec<usize> = rows.iter().map(Sparse::len).collect();
    let mut is_settled = vec![false; width];
    let mut shortest: BinaryHeap<_> = unsettled.iter().copied().zip(0..).map(Reverse).collect();
    let mut pivots = Vec::new();
    while let Some(Reverse((count, row))) = shortest.pop() {
        budget.spend(8)?;
        if count != unsettled[row] || count == 0 {
            continue;
        }
        budget.spend(rows[row].words())?;
        let open: Vec<_> = rows[row].iter().filter(|(column, _)| !is_settled[*column]).collect();
        let unit = open.iter().rev().find_map(|(column, entry)| Some((*column, entry.inverse(ring)?)));
        let Some((column, inverse)) = unit else { continue };
        pivots.push(Pivot { row, column, inverse });
        let mut touched = Vec::new();
        for (column, _) in open {
            is_settled[column] = true;
            for other in rows_of_column[column].iter().map(|other| *other as usize) {
                unsettled[other] -= 1;
                touched.push(other);
            }
        }
        touched.sort_unstable();
        touched.dedup();
        shortest.extend(
            touched
                .into_iter()
                .filter(|other| unsettled[*other] > 0)
                .map(|other| Reverse((unsettled[other], other))),
        );
    }
    Ok(pivots)
}
