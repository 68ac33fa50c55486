//! From sparse rows to sparse columns.

use std::collections::BTreeMap;

use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// The columns of rows of this width.
pub fn transposed<'r>(rows: impl Iterator<Item = &'r Sparse>, width: usize) -> Vec<Sparse> {
    let mut columns = vec![Vec::new(); width];
    for (index, row) in rows.enumerate() {
        row.iter().for_each(|(column, entry)| columns[column].push((index, entry.clone())));
    }
    columns.into_iter().map(Sparse::from_iter).collect()
}

/// Only the columns that are not zero, for where those are few.
pub fn filled_columns<'r>(rows: impl Iterator<Item = &'r Sparse>) -> BTreeMap<usize, Sparse> {
    let mut columns: BTreeMap<usize, Vec<(usize, Int)>> = BTreeMap::new();
    for (index, row) in rows.enumerate() {
        row.iter()
            .for_each(|(column, entry)| columns.entry(column).or_default().push((index, entry.clone())));
    }
    columns.into_iter().map(|(column, entries)| (column, entries.into_iter().collect())).collect()
}
