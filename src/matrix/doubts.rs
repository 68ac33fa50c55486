//! Notes on what a table could also have meant, where the reading that was chosen is the likelier one.

use itertools::Itertools;

use super::entry::Entry;
use super::line::{Cell, Line, Shape};
use crate::base::int::Int;
use crate::base::text::excerpt;

/// Fewer numbers than this count up by chance too often.
const SHORTEST_COUNT: usize = 3;

/// The last of the numbers, if they go 0, 1, 2, … or 1, 2, 3, ….
pub fn counts_up_to<'c>(cells: impl IntoIterator<Item = &'c Cell>) -> Option<Int> {
    cells.into_iter().try_fold(None, |last: Option<Int>, cell| {
        let Entry::Whole(number) = &cell.entry else { return None };
        let follows = last.map_or(number.is_zero() || number.is_one(), |last| last + Int::ONE == *number);
        follows.then(|| Some(number.clone()))
    })?
}

fn stay_below<'c>(cells: impl IntoIterator<Item = &'c Cell>, bound: &Int) -> bool {
    cells.into_iter().all(|cell| !matches!(&cell.entry, Entry::Whole(number) if number.abs() >= *bound))
}

/// `rows` are the first rows, each of which has been read with this shape.
pub fn notes(header: Option<&Line>, rows: &[Line], shape: Shape) -> Vec<String> {
    let entries = rows.iter().map(|row| &row.cells[shape.labels..shape.width()]).collect_vec();
    let mut notes = Vec::new();
    if header.is_none()
        && shape.entries >= SHORTEST_COUNT
        && let [first, others @ ..] = &entries[..]
        && !others.is_empty()
        && counts_up_to(*first).is_some_and(|last| stay_below(others.iter().copied().flatten(), &last))
    {
        notes.push("the first row was read as a move; if it only numbers the columns, remove it".into());
    }
    if shape.entries > 1
        && rows.len() >= SHORTEST_COUNT
        && let Some(last) = counts_up_to(entries.iter().map(|row| &row[0]))
        && (header.is_some()
            || shape.labels > 0
            || stay_below(entries.iter().flat_map(|row| &row[1..]), &last))
    {
        notes.push(
            "the first column of numbers was read as entries; if it only numbers the rows, remove it".into(),
        );
    }
    let headings = || header.iter().flat_map(|header| header.cells.iter().enumerate());
    let is_total = |cell: &Cell| ["total", "sum"].contains(&cell.text.trim().to_lowercase().as_str());
    if let Some((_, total)) = headings().find(|(place, cell)| place + 1 == shape.width() && is_total(cell)) {
        let total = excerpt(&total.text);
        notes.push(format!(
            "the column `{total}` was read as entries; if it only adds up the others, remove it"
        ));
    }
    if rows.last().is_some_and(|row| row.cells[..shape.labels].iter().any(is_total)) {
        notes.push("the row of totals was read as a move; if it only adds up the others, remove it".into());
    }
    notes
}

/// The note for a column that has a heading and nothing else.
pub fn empty_column(header: &Line, rows: &[Line]) -> Option<String> {
    let is_empty = |place: usize| rows.iter().all(|row| row.cells.get(place).is_none_or(Cell::is_blank));
    let (_, heading) =
        header.cells.iter().enumerate().find(|(place, cell)| !cell.is_blank() && is_empty(*place))?;
    Some(format!("nothing stands under `{}`, so that column was left out", excerpt(&heading.text)))
}
