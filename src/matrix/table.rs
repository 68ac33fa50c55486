//! Tables: CSV with any usual separator, or numbers between spaces.
//!
//! Titles and headers above the numbers, and names beside them, are left out with a note. Anything else
//! that is not a number is an error, so that a typing slip never drops a row in silence.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::entry::{self, Entry};
use super::line::{Cell, Line, Shape};
use super::{Entries, MOST_ROWS_OR_COLUMNS, Matrix, doubts, lines, require_size};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::text::excerpt;

/// How many lines are looked at to learn the table's shape: fewer if they are long, since a cell takes
/// forty times the room of its text.
const LINES_IN_SAMPLE: RangeInclusive<usize> = 4..=200;
const BYTES_IN_SAMPLE: usize = 1 << 20;

const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];

/// How many names, remarks and blanks a line of the greatest width may have beside its entries.
const SPARE_CELLS: usize = 1000;

/// A first column under one of these headings names the rows, even if it holds numbers.
const LABEL_HEADINGS: [&str; 10] =
    ["", "#", "id", "index", "label", "move", "name", "no", "row", "unnamed: 0"];

const ONE_A_LINE: &str =
    "write one move vector a line, like `1, 0, 1`; for a puzzle file, use `invarium prove`";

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
    SEPARATORS.into_iter().find(is_in_most)
}

/// Comments, and the fences and rules of a table pasted from Markdown.
fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    let is_cell = ["#,", "#;", "#\t"].iter().any(|corner| line.starts_with(corner))
        || entry::begins_with_spreadsheet_error(line);
    let is_rule =
        (line.contains("---") || line.contains("===")) && line.chars().all(|c| "-=+|: ".contains(c));
    (line.starts_with(['#', '%']) && !is_cell) || line.starts_with("```") || is_rule
}

/// Tells, after each line, whether the sample takes another.
fn sample_goes_on<L>(span_of: fn(&L) -> Span) -> impl FnMut(&L) -> bool + Clone {
    let (mut lines, mut bytes) = (0, 0);
    move |line| {
        let span = span_of(line);
        (lines, bytes) = (lines + 1, bytes + span.end - span.start);
        lines < *LINES_IN_SAMPLE.start() || (lines < *LINES_IN_SAMPLE.end() && bytes < BYTES_IN_SAMPLE)
    }
}

/// Refuses a line of too many cells before any room is taken for them.
fn require_width(line: &str) -> Result<(), Problem> {
    if line.len() <= MOST_ROWS_OR_COLUMNS {
        return Ok(());
    }
    let separated = SEPARATORS.map(|separator| line.bytes().filter(|byte| *byte == separator).count());
    let cells = separated.into_iter().fold(line.split_whitespace().count(), usize::max);
    require_size(1, cells.saturating_sub(SPARE_CELLS), 0)
}

pub fn read(source: &str) -> Result<Matrix, Problem> {
    let written = lines(source).filter(|(line, _)| !is_decoration(line));
    written.clone().try_for_each(|(line, _)| require_width(line))?;
    let separator = separator(written.clone().take_while_inclusive(sample_goes_on(|(_, span)| *span)));
    let read = written.map(|(line, span)| Line::new(line, span, separator));
    let mut read = read.filter(|line| !line.cells.is_empty());
    let sample = read.by_ref().take_while_inclusive(sample_goes_on(|line: &Line| line.span)).collect_vec();
    refuse_packed_bits(&sample)?;
    let mut shape = commonest_shape(&sample)?;
    let (headings, first_rows) = sample.split_at(count_headings(&sample, shape));
    if first_rows.is_empty() {
        return Err(no_numbers(&sample));
    }
    let header = headings.last().filter(|header| header.cells.len() >= shape.width());
    let is_headed = header.is_some_and(|header| names_the_rows(&header.cells[0]));
    if is_headed && shape.labels == 0 && shape.entries > 1 {
        shape = Shape { labels: 1, entries: shape.entries - 1 };
    }

    let (mut rows, mut entries, mut first_name) = (Vec::new(), 0, None);
    let mut add = |line: &Line| {
        let row = line.row(shape, is_headed, source)?;
        if first_name.is_none() {
            let mut beside = line.cells[..shape.labels].iter().chain(&line.cells[shape.width()..]);
            first_name = beside.find(|cell| !cell.is_blank()).map(|cell| excerpt(&cell.text));
        }
        entries += row.len();
        rows.push(row);
        require_size(rows.len(), shape.entries, entries)
    };
    first_rows.iter().try_for_each(&mut add)?;
    read.try_for_each(|line| add(&line))?;

    let mut notes = Vec::new();
    notes.extend(headings.last().map(|last| {
        format!("the text up to line {} was taken for a title or a header", last.span.line(source))
    }));
    notes.extend(
        first_name
            .map(|name| format!("what stands beside the entries, such as `{name}`, was taken for names")),
    );
    notes.extend(
        header.filter(|_| separator.is_some()).and_then(|header| doubts::empty_column(header, first_rows)),
    );
    notes.extend(doubts::notes(headings.last(), first_rows, shape));
    Ok(Matrix { height: rows.len(), width: shape.entries, entries: Entries::Numbers(rows), notes })
}

fn names_the_rows(corner: &Cell) -> bool {
    LABEL_HEADINGS.contains(&corner.text.trim().trim_end_matches('.').to_lowercase().as_str())
}

fn count_headings(sample: &[Line], shape: Shape) -> usize {
    let mut count = sample.iter().take_while(|line| line.is_heading(shape)).count();
    // Directly under a header, what is not all words is a row, however damaged.
    let is_words = |line: &Line| line.cells.iter().all(|cell| cell.is_text() || cell.is_blank());
    if let Some(header) = sample[..count].iter().rposition(|line| line.is_header(shape) && is_words(line))
        && sample[header + 1..count].iter().all(|line| line.cells.len() == sample[header].cells.len())
    {
        count = header + 1;
    }
    let [first, second, ..] = &sample[count..] else { return count };
    let numbers_the_columns = names_the_rows(&first.cells[0])
        && first.cells[0].text != second.cells[0].text
        && doubts::counts_up_to(&first.cells[1..]).is_some();
    count + usize::from(numbers_the_columns)
}

fn refuse_packed_bits(sample: &[Line]) -> Result<(), Problem> {
    let is_bits = |text: &str| text.len() > 1 && text.bytes().all(|digit| b"01".contains(&digit));
    let packed =
        sample.iter().filter(|line| matches!(&line.cells[..], [cell] if is_bits(&cell.text))).collect_vec();
    let are_all_alike = packed.len() == sample.len()
        && packed.len() > 1
        && packed.iter().all(|line| line.cells[0].text.len() == packed[0].cells[0].text.len());
    match packed.iter().find(|line| are_all_alike || line.cells[0].text.starts_with('0')) {
        Some(line) => {
            Err(Diagnostic::at(line.span, "this looks like a row of bits, but would be read as one number")
                .hint("put a space or a comma between the entries; if it is one number, write `+` before it"))
        }
        None => Ok(()),
    }
}

/// The shape that accounts for the most numbers. If no line has one, it is that of the likeliest row, so
/// that reading it names the fault.
fn commonest_shape(sample: &[Line]) -> Result<Shape, Problem> {
    let counts = sample.iter().filter_map(Line::shape).counts();
    let shapes = sample.iter().filter_map(Line::shape).filter(|shape| shape.entries > 0);
    let has_numerals = |line: &&Line| {
        line.cells.iter().any(|cell| matches!(cell.entry, Entry::Whole(_) | Entry::Unusable(_)))
    };
    let likeliest_row = || {
        let cells = &sample.iter().filter(has_numerals).max_by_key(|line| line.numbers())?.cells;
        let labels = cells.iter().take_while(|cell| cell.is_text() || cell.is_blank()).count();
        Some(Shape { labels, entries: cells.len() - labels })
    };
    shapes
        .max_by_key(|shape| (counts[shape] * shape.entries, shape.entries))
        .or_else(likeliest_row)
        .ok_or_else(|| no_numbers(sample))
}

fn no_numbers(sample: &[Line]) -> Problem {
    match sample.last() {
        Some(line) => Diagnostic::at(line.span, "no row of whole numbers was found").hint(ONE_A_LINE),
        None => Diagnostic::nowhere("the file is empty, or holds only comments").hint(ONE_A_LINE),
    }
}
