//! Doubts about a table's outermost rows and columns, which may only number the others or add them up.

use itertools::Itertools;

use super::frame::Frame;
use super::line::{Cell, Line};
use super::names::{self, follows};
use super::records::is_rule;
use crate::base::diagnostic::Span;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::matrix::choices::{Choices, Read};
use crate::matrix::{Entries, Matrix, Reading, span_in};

/// Fewer numbers than this count up, or add up, by chance too often; and so many hardly ever count up by chance.
const SHORTEST_COUNT: usize = 3;
const SURE_COUNT: usize = 4;

/// Whether they go 0, 1, 2, … or 1, 2, 3, ….
pub fn counts_up(cells: &[&Cell<'_>]) -> bool {
    let first =
        cells.first().and_then(|cell| cell.number()?.to_i64()).filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| (first..).zip(cells).all(|(count, cell)| cell.number() == Some(&count.into())))
}

/// The first row or the first column.
struct Margin<'m, 't> {
    cells: Vec<&'m Cell<'t>>,
    /// The next row or column.
    next: Vec<&'m Cell<'t>>,
    /// Its name, and those of the rows or columns after it; none if they have no names.
    names: Vec<&'t str>,
    /// Whether the rest is square, or a heading stands above.
    is_likely: bool,
    /// Whether the first row and the first column begin alike, as in a table of sums or distances.
    is_mirrored: bool,
}

impl Margin<'_, '_> {
    fn may_be_no_entries(&self, rows: &[Sparse], holds: impl Fn(usize, usize) -> bool) -> bool {
        let numbers = self.cells.iter().filter_map(|cell| cell.number()).collect_vec();
        let Some(last) = numbers.last() else { return false };
        let steps = || numbers.iter().tuple_windows().map(|(one, next)| *next - *one);
        let rises = numbers.len() > 1 && steps().all(|step| step.is_positive());
        // As in 1 2 3 over 4 5 6.
        let goes_on =
            (1_i64..).zip(&self.next).all(|(step, cell)| cell.number() == Some(&(*last + Int::from(step))));
        match self.names[..] {
            [name, second, ref later @ ..] => {
                let is_one_two = numbers.len() == 2 && numbers[0].is_one() && counts_up(&self.cells);
                let is_even = rises && steps().all_equal() && (numbers.len() >= SHORTEST_COUNT || is_one_two);
                let stands_apart = later.first().is_some_and(|third| follows(second, third));
                let is_unnamed = name.is_empty() && !second.is_empty();
                let is_numbering = (is_even && !goes_on)
                    || (rises && names::may_number(name))
                    || (stands_apart
                        && numbers.len() > 1
                        && numbers.iter().all_unique()
                        && numbers.iter().all(|number| number.is_positive()));
                is_unnamed || names::is_summary(name) || (is_numbering && !follows(name, second))
            }
            _ => {
                let others = rows
                    .iter()
                    .enumerate()
                    .flat_map(|(row, entries)| entries.iter().map(move |entry| (row, entry)));
                let mut others = others.filter(|(row, (column, _))| !holds(*row, *column));
                let is_count = numbers.len() >= SHORTEST_COUNT && counts_up(&self.cells) && !goes_on;
                is_count
                    && (self.is_likely
                        || (!self.is_mirrored && (numbers[0].is_zero() || numbers.len() >= SURE_COUNT))
                        || others.all(|(_, (_, value))| value.abs() < **last))
            }
        }
    }
}

/// Stops at the first margin that is in doubt, and that the user has not settled. `last` is the last row.
pub fn question(frame: &Frame<'_>, last: Option<&Line<'_>>, matrix: &Matrix, choices: &Choices) -> Read<()> {
    let Entries::Numbers(rows) = &matrix.entries else { return Ok(()) };
    let (kept, first_row) = (&frame.kept, &frame.first_rows[0]);
    let span_of = |place: usize| {
        let cell = frame
            .header()
            .into_iter()
            .chain([first_row])
            .find_map(|line| line.cells.get(place).filter(|cell| !cell.is_blank()));
        cell.map_or(first_row.span, |cell| span_in(frame.source, cell.text))
    };
    if first_row_is_in_doubt(frame, rows) {
        let doubt = "this row could be a move, or a heading";
        choices.choose(first_row.span, doubt, [Reading::SkipFirstRow, Reading::KeepFirstRow])?;
    }
    if kept.start == frame.shape.labels && kept.len() > 1 && first_column_is_in_doubt(frame, rows) {
        let doubt = "this column could hold entries, or only tell the rows apart";
        choices.choose(span_of(kept.start), doubt, [Reading::SkipFirstColumn, Reading::KeepFirstColumn])?;
    }
    if let Some(last) = last.filter(|last| last_row_is_in_doubt(frame, last, rows)) {
        let doubt = "this row could be a move, or only sum up the others";
        choices.choose(last.span, doubt, [Reading::SkipLastRow, Reading::KeepLastRow])?;
    }
    if last_column_is_in_doubt(frame, rows) {
        let doubt = "this column could hold entries, or only sum up or number the rows";
        choices.choose(span_of(kept.end - 1), doubt, [Reading::SkipLastColumn, Reading::KeepLastColumn])?;
    }
    Ok(())
}

/// The nearest label to the entries that is not blank; `None` if the table has no labels.
fn name_of<'t>(frame: &Frame<'_>, row: &Line<'t>) -> Option<&'t str> {
    let has_labels = frame
        .first_rows
        .iter()
        .any(|row| row.cells.iter().take(frame.kept.start).any(|cell| !cell.is_blank()));
    let label = row.cells.iter().take(frame.kept.start).rfind(|cell| !cell.is_blank());
    has_labels.then(|| label.map_or("", |cell| cell.text))
}

fn entries<'l, 't>(frame: &Frame<'_>, line: &'l Line<'t>) -> Vec<&'l Cell<'t>> {
    line.cells.iter().take(frame.kept.end).skip(frame.kept.start).collect()
}

fn column_names<'t>(frame: &Frame<'t>) -> Vec<&'t str> {
    frame.header().map_or(Vec::new(), |header| entries(frame, header).iter().map(|cell| cell.text).collect())
}

fn is_mirrored(frame: &Frame<'_>) -> bool {
    let across = entries(frame, &frame.first_rows[0]).into_iter().zip(frame.column(frame.kept.start));
    across.filter(|(one, other)| one.entry == other.entry).count() >= SHORTEST_COUNT && frame.is_spaced
}

/// Whether the first of these stretches of the source passes the test, and the second, if there is one, does not.
fn sets_only_the_first_apart(
    frame: &Frame<'_>,
    parts: impl Iterator<Item = Span>,
    divides: fn(&str) -> bool,
) -> bool {
    let mut gaps = parts.tuple_windows().map(|(one, next)| divides(&frame.source[one.end..next.start]));
    gaps.next() == Some(true) && gaps.next() != Some(true)
}

fn first_row_is_in_doubt(frame: &Frame<'_>, rows: &[Sparse]) -> bool {
    let [first, second, ..] = &frame.first_rows[..] else { return false };
    let margin = Margin {
        cells: entries(frame, first),
        next: entries(frame, second),
        names: frame.first_rows.iter().take(3).filter_map(|row| name_of(frame, row)).collect(),
        is_likely: rows.len() == frame.kept.len() + 1,
        is_mirrored: is_mirrored(frame),
    };
    // A title of a few words may stand above a header of numbers, but a table has no second header.
    let is_headed = frame.header().is_some() && !frame.is_spaced;
    match is_headed {
        true => margin.names.first().is_some_and(|name| names::is_summary(name)),
        false => {
            let has_a_rule = |gap: &str| gap.lines().any(is_rule);
            sets_only_the_first_apart(frame, frame.first_rows.iter().map(|row| row.span), has_a_rule)
                || margin.may_be_no_entries(rows, |row, _| row == 0)
        }
    }
}

fn first_column_is_in_doubt(frame: &Frame<'_>, rows: &[Sparse]) -> bool {
    let (kept, cells) = (&frame.kept, frame.column(frame.kept.start));
    let next = frame.column(kept.start + 1);
    let heading = frame.headings.last().map_or(0, |heading| heading.cells.len());
    // R and pandas write no heading above the rows' numbers.
    let lacks_a_heading = kept.start == 0 && heading > 1 && heading + 1 == kept.end;
    let is_aligned = |heading: &Line<'_>| {
        heading.span.text(frame.source).starts_with(' ')
            || follows(heading.cells[0].text, heading.cells[1].text)
    };
    let first_row =
        entries(frame, &frame.first_rows[0]).into_iter().map(|cell| span_in(frame.source, cell.text));
    let share_a_name =
        kept.start > 0 && frame.column(kept.start - 1).iter().map(|cell| cell.text).all_equal();
    let is_list =
        cells.iter().all(|cell| cell.text.ends_with('.')) && !next.iter().any(|cell| cell.text.contains('.'));
    let is_named_so = kept.start == 0 && frame.has_named_rows && !frame.is_spaced;
    let are_distinct = cells.len() > 1 && frame.is_spaced && cells.iter().map(|cell| cell.text).all_unique();
    // Where those numbers have a heading, pandas gives it a line of its own.
    let is_headed_apart = matches!(&frame.headings[..], [.., others, name]
        if name.cells.len() == 1 && others.cells.len() + 1 == kept.end && others.span.text(frame.source).starts_with(' '));
    let counts = cells.len() > 1 && counts_up(&cells);
    let margin = Margin {
        next,
        names: column_names(frame),
        is_likely: kept.len() == rows.len() + 1 || heading >= kept.end,
        is_mirrored: is_mirrored(frame),
        cells,
    };
    is_named_so
        || (is_headed_apart && kept.start == 0)
        || (is_list && margin.cells.iter().all(|cell| cell.text.len() > 1))
        || (lacks_a_heading && (counts || !frame.is_spaced || frame.headings.last().is_some_and(is_aligned)))
        || (frame.is_spaced
            && kept.len() > 2
            && sets_only_the_first_apart(frame, first_row, |gap| gap.contains('|')))
        || (share_a_name && (counts || are_distinct) && name_of(frame, &frame.first_rows[0]).is_some())
        || margin.may_be_no_entries(rows, |_, column| column == 0)
}

/// A name in any language may stand for a total, if the numbers bear that out.
fn may_be_a_total(name: &str, earlier: &str, others: usize, adds_up: impl FnOnce() -> bool) -> bool {
    let is_apart = name.is_empty() || (others >= SHORTEST_COUNT && !follows(earlier, name));
    names::is_summary(name) || (is_apart && adds_up())
}

fn last_row_is_in_doubt(frame: &Frame<'_>, last: &Line<'_>, rows: &[Sparse]) -> bool {
    let (Some(name), [others @ .., last_row]) = (name_of(frame, last), rows) else { return false };
    let earlier = others.len().checked_sub(1).and_then(|place| name_of(frame, frame.first_rows.get(place)?));
    let sum = || {
        others
            .iter()
            .flat_map(Sparse::iter)
            .map(|(column, value)| (column, value.clone()))
            .collect::<Sparse>()
    };
    !others.is_empty()
        && may_be_a_total(name, earlier.unwrap_or_default(), others.len(), || {
            !last_row.is_empty() && sum() == *last_row
        })
}

fn last_column_is_in_doubt(frame: &Frame<'_>, rows: &[Sparse]) -> bool {
    let [.., earlier, name] = column_names(frame)[..] else { return false };
    let last = frame.kept.len() - 1;
    let adds_up = |row: &Sparse| row.iter().map(|(_, value)| value).sum::<Int>() == row.get(last) * Int::TWO;
    names::is_identifier(name)
        || may_be_a_total(name, earlier, last, || rows.len() > 1 && rows.iter().all(adds_up))
}
