//! How a table is laid out, in whatever format.

use itertools::Itertools;
use textwrap::core::display_width;

const WIDEST_SIDEWAYS_CELL: usize = 6;
const WIDEST_SIDEWAYS_LABEL: usize = 26;

/// Rows of one length, of which the first is the header.
pub struct Table<'t> {
    pub rows: Vec<Vec<&'t str>>,
    /// If so, the first cell of each row is its header instead.
    pub is_sideways: bool,
}

impl<'t> Table<'t> {
    /// One table; or, for two narrow columns, strips on their side that are at most `room` characters wide.
    pub fn laid_out(header: &'t [String], rows: &'t [Vec<String>], room: usize) -> Vec<Table<'t>> {
        let cells =
            |row: &'t [String]| (0..header.len()).map(|at| row.get(at).map_or("", |cell| cell)).collect();
        let body: Vec<Vec<&str>> = rows.iter().map(|row| cells(row)).collect();
        let label_width = header.iter().map(|label| display_width(label)).max().unwrap_or(0);
        let cell_width = body.iter().flatten().map(|cell| display_width(cell)).max().unwrap_or(0);
        let is_narrow = cell_width <= WIDEST_SIDEWAYS_CELL && label_width <= WIDEST_SIDEWAYS_LABEL;
        if header.len() != 2 || rows.len() <= 4 || !is_narrow {
            let table = Table { rows: [vec![cells(header)], body].concat(), is_sideways: false };
            return Vec::from_iter((!header.is_empty()).then_some(table));
        }
        let strips = rows.len().div_ceil((room.saturating_sub(label_width) / (cell_width + 2)).max(1));
        let strip = |part: &[Vec<&'t str>]| {
            let line = |at: usize| [&*header[at]].into_iter().chain(part.iter().map(|row| row[at])).collect();
            Table { rows: vec![line(0), line(1)], is_sideways: true }
        };
        body.chunks(rows.len().div_ceil(strips)).map(strip).collect_vec()
    }

    pub fn columns(&self) -> usize {
        self.rows[0].len()
    }

    pub fn is_header(&self, row: usize, column: usize) -> bool {
        if self.is_sideways { column == 0 } else { row == 0 }
    }

    /// Numbers go to the right of their columns and words to the left.
    pub fn is_flush_right(&self, column: usize) -> bool {
        match self.is_sideways {
            true => column > 0,
            false => self.rows[1..].iter().all(|row| !row[column].contains(char::is_alphabetic)),
        }
    }

    pub fn width(&self, column: usize) -> usize {
        self.rows.iter().map(|row| display_width(row[column])).max().unwrap_or(0)
    }
}

/// In strips that lie on their side, the widest cell that is not a header.
pub fn widest_entry(strips: &[Table<'_>]) -> usize {
    strips.iter().flat_map(|strip| (1..strip.columns()).map(|column| strip.width(column))).max().unwrap_or(0)
}
