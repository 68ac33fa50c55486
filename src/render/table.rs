//! How a table is laid out, in whatever format.

use textwrap::core::display_width;

use super::markup::one_line;
use crate::base::gather::Gather;
use crate::prose::text::Text;

const WIDEST_SIDEWAYS_CELL: usize = 6;
const WIDEST_SIDEWAYS_LABEL: usize = 26;

pub static BLANK: Text = Text::EMPTY;

fn width(cell: &Text) -> usize {
    display_width(&one_line(&cell.plain()))
}

/// Rows of one length, of which the first is the header.
pub struct Table<'t> {
    pub rows: Vec<Vec<&'t Text>>,
    /// If so, the first cell of each row is its header instead.
    pub is_sideways: bool,
}

impl<'t> Table<'t> {
    /// One table; or, for two narrow columns, strips on their side that are at most `room` characters wide.
    pub fn laid_out(header: &'t [Text], rows: &'t [Vec<Text>], room: usize) -> Vec<Table<'t>> {
        let cells = |row: &'t [Text]| (0..header.len()).map(|at| row.get(at).unwrap_or(&BLANK)).gather();
        let body: Vec<Vec<&Text>> = rows.iter().map(|row| cells(row)).gather();
        let label_width = header.iter().map(width).max().unwrap_or(0);
        let cell_width = body.iter().flatten().map(|cell| width(cell)).max().unwrap_or(0);
        let is_narrow = cell_width <= WIDEST_SIDEWAYS_CELL && label_width <= WIDEST_SIDEWAYS_LABEL;
        if header.len() != 2 || rows.len() <= 4 || !is_narrow {
            let table = Table { rows: [vec![cells(header)], body].concat(), is_sideways: false };
            return Vec::from_iter((!header.is_empty()).then_some(table));
        }
        let strips = rows.len().div_ceil((room.saturating_sub(label_width) / (cell_width + 2)).max(1));
        let strip = |part: &[Vec<&'t Text>]| {
            let line = |at: usize| [&header[at]].into_iter().chain(part.iter().map(|row| row[at])).gather();
            Table { rows: vec![line(0), line(1)], is_sideways: true }
        };
        body.chunks(rows.len().div_ceil(strips)).map(strip).gather_vec()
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
            false => self.rows[1..].iter().all(|row| !row[column].plain().contains(char::is_alphabetic)),
        }
    }

    pub fn width(&self, column: usize) -> usize {
        self.rows.iter().map(|row| width(row[column])).max().unwrap_or(0)
    }
}

/// In strips that lie on their side, the widest cell that is not a header.
pub fn widest_entry(strips: &[Table<'_>]) -> usize {
    strips.iter().flat_map(|strip| (1..strip.columns()).map(|column| strip.width(column))).max().unwrap_or(0)
}
