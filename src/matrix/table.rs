//! Tables: CSV with any usual separator, or numbers between spaces.
//!
//! Titles and headers above the numbers, and labels to their left, are left out with a note. Anything else
//! that is not a number is an error, so that a typing slip never drops a row in silence.

use itertools::Itertools;

use super::entry::{self, Entry};
use super::{Entries, Matrix, lines, require_size};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::sparse::Sparse;
use crate::base::text::excerpt;

/// How many lines are looked at to learn the table's shape.
const SAMPLE: usize = 200;

/// A first column under one of these headings names the rows, even if it holds numbers.
const LABEL_HEADINGS: [&str; 9] = ["", "#", "id", "index", "label", "move", "name", "no", "row"];

struct Line {
    cells: Vec<(String, Entry)>,
    span: Span,
}

/// The columns of a row of numbers: first blank ones and labels, then the entries.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    labels: usize,
    entries: usize,
}

impl Line {
    fn new(text: &str, span: Span, separator: Option<u8>) -> Line {
        // Rows pasted from a program come in brackets.
        let is_wrapping = |c: char| "[]{}(),; ".contains(c);
        let is_bracketed = text.trim_start().starts_with(['[', '{', '(']);
        let text = if is_bracketed { text.trim().trim_matches(is_wrapping) } else { text };
        let cells: Vec<String> = match separator {
            None => text.split_whitespace().map(|cell| cell.trim_matches('"').to_owned()).collect(),
            Some(separator) if !text.contains('"') => {
                text.split(char::from(separator)).map(str::to_owned).collect()
            }
            Some(separator) => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .delimiter(separator)
                    .from_reader(text.as_bytes());
                let record = reader.records().flatten().next().unwrap_or_default();
                record.iter().map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
            }
        };
        let mut cells = cells
            .into_iter()
            .map(|cell| (entry::read(&cell), cell))
            .map(|(entry, cell)| (cell, entry))
            .collect_vec();
        cells
            .truncate(cells.iter().rposition(|(_, entry)| *entry != Entry::Blank).map_or(0, |last| last + 1));
        Line { cells, span }
    }

    fn numbers(&self) -> usize {
        self.cells.iter().filter(|(_, entry)| matches!(entry, Entry::Whole(_))).count()
    }

    fn texts(&self) -> usize {
        self.cells.iter().filter(|(_, entry)| *entry == Entry::Text).count()
    }

    fn shape(&self) -> Option<Shape> {
        let labels = self.cells.iter().position(|(_, entry)| !matches!(entry, Entry::Text | Entry::Blank))?;
        Some(Shape { labels, entries: self.cells.len() - labels })
            .filter(|shape| shape.entries == self.numbers())
    }

    /// Whether a line above the numbers is surely none of them.
    fn is_heading(&self, shape: Shape) -> bool {
        let begins_with_text = self
            .cells
            .iter()
            .find(|(_, entry)| *entry != Entry::Blank)
            .is_some_and(|(_, entry)| *entry == Entry::Text);
        let is_as_wide = self.cells.len() == shape.labels + shape.entries;
        let is_prose =
            self.numbers() == 0 || (shape.labels == 0 && !is_as_wide) || self.texts() > shape.labels.max(1);
        self.shape() != Some(shape) && begins_with_text && is_prose
    }

    /// A header that numbers the columns, with a blank corner.
    fn numbers_the_columns(&self) -> bool {
        let [(_, Entry::Blank), (_, Entry::Whole(first)), ..] = &self.cells[..] else { return false };
        let counts = |(place, (_, entry)): (usize, &(String, Entry))| {
            *entry == Entry::Whole(first + crate::base::int::Int::from(place))
        };
        (first.is_zero() || first.is_one()) && self.cells[1..].iter().enumerate().all(counts)
    }

    fn row(&self, shape: Shape, source: &str) -> Result<Sparse, Problem> {
        let mut numbers = Vec::with_capacity(shape.entries);
        for (place, (text, entry)) in self.cells.iter().enumerate().skip(shape.labels) {
            let (what, hint) = match entry {
                Entry::Whole(number) => {
                    numbers.push(number.clone());
                    continue;
                }
                Entry::Blank => ("blank".to_owned(), "write 0 for no change"),
                Entry::Unusable(why) => (format!("`{}`", excerpt(text)), *why),
                Entry::Text => (
                    format!("`{}`, not a number", excerpt(text)),
                    "titles and headers belong above the numbers; begin any other remark with `#`",
                ),
            };
            let found = self.span.text(source).find(text.as_str()).filter(|_| !text.is_empty());
            let span = found
                .map_or(self.span, |at| Span::new(self.span.start + at, self.span.start + at + text.len()));
            return Err(
                Diagnostic::at(span, format!("column {} of this row is {what}", place + 1)).hint(hint)
            );
        }
        if numbers.len() != shape.entries {
            let message =
                format!("this row has {} entries, but the others have {}", numbers.len(), shape.entries);
            return Err(
                Diagnostic::at(self.span, message).hint("make all rows equally long; write 0 for no change")
            );
        }
        Ok(Sparse::from_dense(numbers))
    }
}

/// The separator that turns the most of the sample into whole numbers; `None` for spaces.
fn separator<'t>(sample: impl Iterator<Item = (&'t str, Span)> + Clone) -> Option<u8> {
    let is_in_most = |separator: &u8| {
        let with_digits = sample.clone().filter(|(line, _)| line.contains(|c: char| c.is_ascii_digit()));
        let (with, without): (Vec<_>, Vec<_>) =
            with_digits.partition(|(line, _)| line.trim().contains(char::from(*separator)));
        let numbers = |lines: &[(&str, Span)], separator| {
            lines.iter().map(|(line, span)| Line::new(line, *span, separator).numbers()).sum::<usize>()
        };
        !with.is_empty()
            && numbers(&with, Some(*separator)) >= numbers(&with, None).max(numbers(&without, None)).max(1)
    };
    [b';', b'\t', b',', b'|'].into_iter().find(is_in_most)
}

pub fn read(source: &str) -> Result<Matrix, Problem> {
    let is_remark = |line: &str| {
        line.trim_start().starts_with(['#', '%']) && !line.starts_with("#,") && !line.starts_with("#;")
    };
    let written = lines(source).filter(|(line, _)| !is_remark(line));
    let separator = separator(written.clone().take(SAMPLE));
    let read = written.map(|(line, span)| Line::new(line, span, separator));
    let mut read = read.filter(|line| !line.cells.is_empty());
    let sample = read.by_ref().take(SAMPLE).collect_vec();
    let Some(mut shape) = commonest_shape(&sample)? else {
        return Ok(Matrix { height: 0, width: 0, entries: Entries::Numbers(Vec::new()), notes: Vec::new() });
    };
    let mut headings = sample
        .iter()
        .take_while(|line| line.is_heading(shape) || (line.numbers() == 0 && line.texts() > 0))
        .count();
    if let [first, second, ..] = &sample[headings..] {
        headings += usize::from(first.numbers_the_columns() && second.cells[0].1 != Entry::Blank);
    }
    let mut notes = Vec::new();
    if let Some(header) = sample[..headings].last() {
        notes.push(format!(
            "the text up to line {} was taken for a title or a header",
            header.span.line(source)
        ));
        let names_rows =
            LABEL_HEADINGS.contains(&header.cells[0].0.trim().trim_end_matches('.').to_lowercase().as_str());
        if shape.labels == 0 && shape.entries > 1 && names_rows && header.cells.len() == shape.entries {
            shape = Shape { labels: 1, entries: shape.entries - 1 };
        }
    }
    let mut is_labelled = false;
    let (mut rows, mut entries) = (Vec::new(), 0);
    for line in sample.into_iter().skip(headings).chain(read) {
        is_labelled |= line.cells.iter().take(shape.labels).any(|(_, entry)| *entry != Entry::Blank);
        let row = line.row(shape, source)?;
        entries += row.len();
        rows.push(row);
        require_size(rows.len(), shape.entries, entries)?;
    }
    notes.extend(
        is_labelled
            .then(|| "what stands to the left of the entries was taken for the rows' names".to_owned()),
    );
    Ok(Matrix { height: rows.len(), width: shape.entries, entries: Entries::Numbers(rows), notes })
}

/// `None` if there are no lines at all. In a tie the later lines win, since titles come first.
fn commonest_shape(sample: &[Line]) -> Result<Option<Shape>, Problem> {
    let counts = sample.iter().filter_map(Line::shape).counts();
    let shape = sample.iter().filter_map(Line::shape).max_by_key(|shape| counts[shape]);
    let is_packed = |line: &&Line| matches!(&line.cells[..], [(text, _)] if text.len() > 1 && text.starts_with('0') && text.bytes().all(|digit| b"01".contains(&digit)));
    if let Some(line) = sample.iter().find(is_packed) {
        return Err(Diagnostic::at(
            line.span,
            "this looks like a row of bits, but would be read as one number",
        )
        .hint("put a space or a comma between the entries"));
    }
    match (shape, sample.iter().max_by_key(|line| line.numbers())) {
        (None, Some(line))
            if line.cells.iter().all(|(_, entry)| matches!(entry, Entry::Text | Entry::Blank)) =>
        {
            Err(Diagnostic::at(line.span, "no row of whole numbers was found").hint(
                "write one move vector a line, like `1, 0, 1`; for a puzzle file, use `invarium prove`",
            ))
        }
        (None, Some(line)) => Ok(Some(Shape { labels: 0, entries: line.cells.len() })),
        (shape, _) => Ok(shape),
    }
}
