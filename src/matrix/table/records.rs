//! Splits a table into lines of cells, and finds the separator that does so.

use std::io::Cursor;
use std::iter;

use itertools::{Either, Itertools};

use super::line::{Cell, Line};
use super::sample_goes_on;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::matrix::entry::{self, Entry, Mark};
use crate::matrix::{MOST_ROWS_OR_COLUMNS, lines, require_size, span_in};

/// In the order of preference. A comma comes late, since with the others it may be a decimal comma.
const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];

/// How many names, remarks and blanks a line of the greatest width may have beside its entries.
const SPARE_CELLS: usize = 1000;

#[derive(Clone, Copy)]
pub struct Records<'t> {
    pub source: &'t str,
    /// `None` for spaces.
    pub separator: Option<u8>,
    mark: Mark,
}

/// The fences and rules of a table pasted from Markdown, and Sage's rules between blocks.
pub fn is_rule(line: &str) -> bool {
    let is_drawn = ["---", "===", "-+-"].iter().any(|rule| line.contains(rule));
    line.trim_start().starts_with("```") || (is_drawn && line.chars().all(|c| "-=+|:[] ".contains(c)))
}

fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    let is_cell = ["#,", "#;", "#\t"].iter().any(|corner| line.starts_with(corner));
    line.starts_with(['#', '%']) && !is_cell && !entry::begins_with_spreadsheet_error(line)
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

impl<'t> Records<'t> {
    /// Takes the first separator that sets a number apart in about as many lines as any does.
    pub fn new(source: &'t str, mark: Mark) -> Result<Records<'t>, Problem> {
        lines(source).try_for_each(|(line, _)| require_width(line))?;
        let separators = SEPARATORS.into_iter().map(Some).chain([None]);
        let candidates = separators.map(|separator| Records { source, separator, mark });
        // Remarks count only where there is nothing else.
        let chosen = [false, true].into_iter().find_map(|remarks| {
            let scored =
                candidates.clone().map(|records| (records, records.lines_split(remarks))).collect_vec();
            let best = scored.iter().map(|(_, score)| *score).max()?;
            scored.into_iter().find(|(_, score)| 2 * score > best).map(|(records, _)| records)
        });
        Ok(chosen.unwrap_or(Records { source, separator: None, mark }))
    }

    /// In how many of the first lines a number is set apart. An unclosed quotation mark speaks for the separator too.
    fn lines_split(self, remarks: bool) -> usize {
        let is_split = |line: &Line<'_>| match self.separator {
            // A bar may only divide a matrix between spaces into blocks.
            Some(b'|') if line.cells.iter().any(|cell| cell.is_numeral() && !cell.is_number()) => false,
            separator => line.numbers() > 0 && (separator.is_none() || line.cells.len() > 1),
        };
        let mut goes_on = sample_goes_on();
        let lines = self.lines().filter_ok(|line| line.is_remark == remarks);
        let sample = lines.take_while_inclusive(|line| line.as_ref().is_ok_and(&mut goes_on));
        sample.filter(|line| line.as_ref().map_or(true, is_split)).count()
    }

    /// Those that are not blank, remarks among them.
    pub fn lines(self) -> impl Iterator<Item = Result<Line<'t>, Problem>> {
        let all =
            match self.separator {
                None => Either::Left(lines(self.source).filter(|(line, _)| !is_rule(line)).map(
                    move |(line, _)| Ok(self.line(line, line.split_whitespace().filter(|word| *word != "|"))),
                )),
                Some(separator) => Either::Right(self.csv(separator)),
            };
        all.filter_ok(|line| !line.cells.is_empty())
    }

    fn csv(self, separator: u8) -> impl Iterator<Item = Result<Line<'t>, Problem>> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(Cursor::new(self.source));
        let mut record = csv::ByteRecord::new();
        iter::from_fn(move || {
            loop {
                let start = reader.position().byte() as usize;
                // Text in memory, with records of any length, gives no error.
                reader.read_byte_record(&mut record).ok().filter(|is_read| *is_read)?;
                let written = self.source[start..reader.position().byte() as usize].trim_start_matches('\n');
                let first = written.split('\n').next().unwrap_or_default();
                if is_remark(first) && written.len() > first.len() + 1 {
                    // A quotation mark in a remark must not swallow the lines below.
                    let mut next = csv::Position::new();
                    next.set_byte(span_in(self.source, first).end as u64);
                    reader.seek(next).ok()?;
                    return Some(Ok(self.line(first, first.split(char::from(separator)))));
                }
                if !is_rule(first) {
                    return Some(
                        self.fields(written, &record).map(|fields| self.line(first, fields.into_iter())),
                    );
                }
            }
        })
    }

    /// Each field as it stands in the source, quotation marks and all.
    fn fields(self, mut written: &'t str, record: &csv::ByteRecord) -> Result<Vec<&'t str>, Problem> {
        require_size(1, record.len().saturating_sub(SPARE_CELLS), 0)?;
        let field = |field: &[u8]| {
            let mut length = field.len();
            if written.starts_with('"') {
                let mut wanted = field.iter().peekable();
                length = written
                    .bytes()
                    .take_while(|byte| wanted.next_if_eq(&byte).is_some() || *byte == b'"')
                    .count();
            }
            let (field, rest) = written.split_at(length);
            written = rest.get(1..).unwrap_or_default();
            if field.contains('\n') && !field.trim_end_matches(' ').ends_with('"') {
                return Err(Diagnostic::at(
                    span_in(self.source, &field[..1]),
                    "this quotation mark is not closed",
                )
                .hint("close it at the end of the cell, or remove it"));
            }
            Ok(field)
        };
        record.iter().map(field).collect()
    }

    fn line(self, written: &'t str, fields: impl Iterator<Item = &'t str>) -> Line<'t> {
        let (mut cells, end) = (Vec::<Cell<'t>>::new(), span_in(self.source, written).end);
        // Markdown opens each line with a bar.
        let has_border = self.separator == Some(b'|') && written.trim_start().starts_with('|');
        for field in fields.skip(has_border.into()) {
            let (field, remark) =
                match field.split_once(|c| c == '#' || (c == '%' && self.separator.is_none())) {
                    Some((before, _)) if self.closes_a_row(before, cells.last(), end) => (before, true),
                    _ => (field, false),
                };
            let is_last = remark
                || span_in(self.source, field.trim_end()).end + 1
                    >= span_in(self.source, written.trim_end()).end;
            cells.push(self.cell(if is_last { field.trim_end().trim_end_matches(';') } else { field }));
            if remark {
                break;
            }
        }
        cells.truncate(cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1));
        Line { cells, span: span_in(self.source, written), is_remark: is_remark(written) }
    }

    /// Whether the `#` or `%` after this part of a field begins a remark in words, after a number and a space.
    fn closes_a_row(self, before: &'t str, earlier: Option<&Cell<'t>>, end_of_line: usize) -> bool {
        let at = span_in(self.source, before).end;
        let remark = self.source.get(at..end_of_line).unwrap_or_default();
        let follows_a_number = match self.cell(before.trim_end().trim_end_matches(';')).entry {
            Entry::Blank => earlier.is_some_and(Cell::is_number),
            entry => matches!(entry, Entry::Whole(_)),
        };
        follows_a_number
            && self.source[..at].ends_with(char::is_whitespace)
            && !entry::begins_with_spreadsheet_error(remark)
            && remark.contains(char::is_alphabetic)
    }

    fn cell(self, field: &'t str) -> Cell<'t> {
        let text = field.trim().trim_matches('"').trim();
        // GAP shows 0 as a dot.
        let is_dot = text == "." && self.separator.is_none();
        Cell { text, entry: if is_dot { Entry::Whole(0.into()) } else { entry::read(text, self.mark) } }
    }
}
