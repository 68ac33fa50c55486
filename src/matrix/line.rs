//! One line of a table: its cells, and whether they are a row of numbers or a heading.

use itertools::Itertools;

use super::entry::{self, Entry};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::sparse::Sparse;
use crate::base::text::excerpt;

pub struct Cell {
    pub text: String,
    pub entry: Entry,
}

pub struct Line {
    /// Without the blank ones at the end.
    pub cells: Vec<Cell>,
    pub span: Span,
}

/// The columns of a row of numbers: first blank ones and labels, then the entries. Words may follow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub labels: usize,
    pub entries: usize,
}

impl Shape {
    pub fn width(self) -> usize {
        self.labels + self.entries
    }
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        self.entry == Entry::Blank
    }

    pub fn is_number(&self) -> bool {
        matches!(self.entry, Entry::Whole(_))
    }

    pub fn is_text(&self) -> bool {
        self.entry == Entry::Text
    }

    /// Whether it can be left out to the right of the entries, unlike `5kg`.
    fn is_remark(&self) -> bool {
        self.is_blank() || (self.is_text() && self.text.trim_start().starts_with(char::is_alphabetic))
    }

    /// Whether a name has run into the first entry, as in `left: 2`.
    fn hides_an_entry(&self) -> bool {
        let after_name = self.text.rsplit_once([':', '=', '[']).map(|(_, after)| entry::read(after));
        matches!(after_name, Some(Entry::Whole(_)))
    }
}

/// The line without a closing comment, or the brackets that a program prints around a row.
fn unwrapped(text: &str) -> &str {
    let commented = text.split_once(" # ").filter(|(row, comment)| {
        row.ends_with(|c: char| !c.is_alphabetic())
            && !row.contains('"')
            && comment.contains(char::is_alphabetic)
    });
    let text = commented.map_or(text, |(row, _)| row);
    if text.trim_start().starts_with(['[', '{', '(']) {
        text.trim().trim_matches(|c| "[]{}(),; ".contains(c))
    } else {
        text.trim_end_matches([']', '}', ';', ' '])
    }
}

fn unquoted(cell: &str) -> &str {
    cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

impl Line {
    /// Without a separator, the cells are split at spaces.
    pub fn new(text: &str, span: Span, separator: Option<u8>) -> Line {
        let text = unwrapped(text);
        let cell = |text: &str| Cell { entry: entry::read(text), text: text.to_owned() };
        let mut cells = match separator {
            None => text.split_whitespace().map(|text| cell(text.trim_matches('"'))).collect_vec(),
            // Setting up a CSV reader costs far more than reading a line, so it is kept for hard quoting.
            Some(separator)
                if text.split(char::from(separator)).all(|text| !unquoted(text).contains('"')) =>
            {
                text.split(char::from(separator)).map(unquoted).map(cell).collect()
            }
            Some(separator) => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .delimiter(separator)
                    .from_reader(text.as_bytes());
                let record = reader.records().flatten().next().unwrap_or_default();
                record.iter().map(|text| cell(text.trim().trim_matches('"'))).collect()
            }
        };
        cells.truncate(cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1));
        Line { cells, span }
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_number()).count()
    }

    pub fn shape(&self) -> Option<Shape> {
        let labels = self.cells.iter().position(|cell| !cell.is_text() && !cell.is_blank())?;
        let entries = self.cells[labels..].iter().take_while(|cell| cell.is_number()).count();
        self.cells[labels + entries..].iter().all(Cell::is_remark).then_some(Shape { labels, entries })
    }

    /// Whether it names every column, so that only rows can follow.
    pub fn is_header(&self, shape: Shape) -> bool {
        self.numbers() == 0 && self.cells.len() >= shape.width()
    }

    /// Whether a line above the numbers is surely none of them, not even with a slip in it.
    pub fn is_heading(&self, shape: Shape) -> bool {
        let numbers = self.numbers();
        if numbers == 0 {
            return self.cells.iter().any(Cell::is_text);
        }
        let words =
            self.cells.iter().take(shape.width()).skip(shape.labels).filter(|cell| cell.is_text()).count();
        let is_mostly_numbers = numbers > words && 2 * numbers >= shape.entries;
        let has_one_slip = self.cells.len() == shape.width() && words <= 1;
        let begins_with_text = self.cells.iter().find(|cell| !cell.is_blank()).is_some_and(Cell::is_text);
        begins_with_text && !is_mostly_numbers && !has_one_slip
    }

    /// `is_headed` says that a header vouches for the labels, whatever they look like.
    pub fn row(&self, shape: Shape, is_headed: bool, source: &str) -> Result<Sparse, Problem> {
        let refuse = |place: usize, what: &str, hint: &str| {
            let message = format!("column {} of this row is {what}", place + 1);
            Err(Diagnostic::at(self.span_of(place, source), message).hint(hint))
        };
        let mut numbers = Vec::with_capacity(shape.entries);
        for (place, cell) in self.cells.iter().enumerate() {
            let quoted = || format!("`{}`", excerpt(&cell.text));
            match &cell.entry {
                _ if place < shape.labels && is_headed => {}
                Entry::Whole(_) | Entry::Unusable(_) if place < shape.labels => {
                    let what = format!("{}, where other rows have no number", quoted());
                    return refuse(place, &what, "give every row a name, or none; write 0 for no change");
                }
                Entry::Text if place < shape.labels && cell.hides_an_entry() => {
                    let what = format!("{}, which may be a name and an entry", quoted());
                    return refuse(
                        place,
                        &what,
                        "put a separator after the name, or `name` above its column",
                    );
                }
                _ if place < shape.labels || (place >= shape.width() && cell.is_remark()) => {}
                Entry::Whole(number) => numbers.push(number.clone()),
                Entry::Blank => return refuse(place, "blank", "write 0 for no change"),
                Entry::Unusable(why) => return refuse(place, &quoted(), why),
                Entry::Text => {
                    let hint = "write a whole number; titles belong above the numbers, and remarks after `#`";
                    return refuse(place, &format!("{}, not a number", quoted()), hint);
                }
            }
        }
        if numbers.len() != shape.entries {
            let entries = if numbers.len() == 1 { "entry" } else { "entries" };
            let message =
                format!("this row has {} {entries}, but others have {}", numbers.len(), shape.entries);
            return Err(
                Diagnostic::at(self.span, message).hint("make all rows equally long; write 0 for no change")
            );
        }
        Ok(Sparse::from_dense(numbers))
    }

    /// The whole line, if the cell was unquoted and so cannot be found in it.
    fn span_of(&self, place: usize, source: &str) -> Span {
        let find = |before: Span, cell: &Cell| {
            let start = before.end + source[before.end..self.span.end].find(&cell.text)?;
            Some(Span::new(start, start + cell.text.len()))
        };
        let found = self.cells[..=place].iter().try_fold(Span::new(self.span.start, self.span.start), find);
        found.filter(|span| span.start < span.end).unwrap_or(self.span)
    }
}
