//! A board as a figure: its lattice of characters, which decides how much is shown, and the drawing beside that.

use itertools::Itertools;

use super::board::Showing;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Board, Geometry};
use crate::prose::document::{Figure, FigureRow, Mark, Tone};
use crate::prose::scene::Scene;
use crate::prose::scene::marking::colour_mark;
use crate::prose::scene::positions::{as_pattern, value_mark};
use crate::prose::text::{Joined, say};

/// The room for a figure, in characters; a larger board is shown in part.
const WIDEST: usize = 70;
const TALLEST: i64 = 30;
const MOST_STRIPS: usize = 4;
const MOST_IN_LAYERS: i64 = 300;

impl Scene<'_, '_> {
    /// The cells of a position in which some values may be left open.
    pub fn pattern_figure(&self, position: &[Option<Int>]) -> Figure {
        self.figure_of(Showing::Position, self.what_is_held(), &|slot| {
            value_mark(self.rules.look(), position[slot].as_ref())
        })
    }

    pub fn position_figure(&self, position: &[Int]) -> Figure {
        self.frame(position, Showing::Position)
    }

    pub fn frame(&self, position: &[Int], showing: Showing<'_>) -> Figure {
        if self.rules.is_written() {
            let words = self.briefly(position);
            return Figure {
                rows: vec![FigureRow {
                    label: String::new(),
                    marks: vec![(0, Mark::new(words, Tone::Plain))],
                }],
                drawing: self.written_drawing(position).filter(|_| self.rules.tracks().is_empty()),
                caption: None,
            };
        }
        let figure = self.figure_of(showing, self.what_is_held(), &|slot| {
            value_mark(self.rules.look(), Some(&position[slot]))
        });
        let tracks = self.tracks_in_words(&as_pattern(position)).joined(", ");
        if tracks.is_empty() { figure } else { figure.captioned(tracks) }
    }

    /// The board with a mark in each cell. `meaning` labels the marks where they stand under the cells' numbers.
    pub fn figure(&self, meaning: &str, mark: &dyn Fn(usize) -> Mark) -> Figure {
        self.figure_of(Showing::Marks, meaning, mark)
    }

    pub fn figure_of(&self, showing: Showing<'_>, meaning: &str, mark: &dyn Fn(usize) -> Mark) -> Figure {
        let Some(board) = &self.layout.board else { return Figure::default() };
        let widest =
            (0..board.cells.len().min(2000)).map(|slot| mark(slot).text.chars().count()).max().unwrap_or(1);
        let (figure, shown) = match board.dimensions() {
            1 => self.strips(board, meaning, widest, mark),
            2 => plane(board, widest, mark),
            _ => space(board, widest, mark),
        };
        let ends = |slot: Option<&usize>| slot.map(|slot| self.label(*slot));
        let figure = match ends(shown.first()).zip(ends(shown.last())).filter(|_| self.rules.is_endless()) {
            Some((first, last)) if !matches!(showing, Showing::Frame(_)) => {
                Figure { caption: Some(say!("from <cell>\u{A0}{} to <cell>\u{A0}{}", first, last)), ..figure }
            }
            _ => figure,
        };
        Figure { drawing: Some(self.board_drawing(board, &shown, showing, mark)), ..figure }
    }

    /// The lattice, and the slots that it shows.
    fn strips(
        &self,
        board: &Board,
        meaning: &str,
        widest: usize,
        mark: &dyn Fn(usize) -> Mark,
    ) -> (Figure, Vec<usize>) {
        let shown = board.cells.len().min(MOST_STRIPS * WIDEST / 2);
        let pitch = 1
            + (0..shown).map(|slot| self.label(slot).plain().chars().count()).max().unwrap_or(0).max(widest);
        let slots = (0..shown).gather_vec();
        let mut rows = Vec::new();
        let mut drawn = 0;
        for strip in slots.chunks(((WIDEST - 4) / pitch).max(1)).take(MOST_STRIPS) {
            let row = |label: &str, mark: &dyn Fn(usize) -> Mark| FigureRow {
                label: label.into(),
                marks: strip.iter().enumerate().map(|(place, slot)| (2 * place, mark(*slot))).gather(),
            };
            rows.extend((drawn > 0).then(FigureRow::default));
            rows.extend([
                row(&self.plain(self.noun().one), &|slot| Mark::new(self.label(slot), Tone::Faint)),
                row(meaning, mark),
            ]);
            drawn += strip.len();
        }
        let caption =
            (drawn < board.cells.len()).then(|| say!("the first {} of {}", drawn, board.cells.len()));
        (Figure { caption, rows, drawing: None }, (0..drawn).gather())
    }

    /// A small ring as a ring, clockwise from the top left, with brackets round the marked cells' numbers.
    pub fn marked_ring(&self, is_marked: &dyn Fn(usize) -> bool) -> Option<Figure> {
        let board =
            self.layout.board.as_ref().filter(|board| board.geometry == Geometry::Line && board.wraps)?;
        let count = Some(board.cells.len()).filter(|count| (4..=16).contains(count))?;
        let mark = |slot: usize| match is_marked(slot) {
            true => Mark::new(say!("[{}]", self.label(slot)), Tone::Colour(0)),
            false => Mark::new(say!("{} ", self.label(slot)), Tone::Plain),
        };
        let (top, bottom) = ((count - 1) / 2, (count - 2) / 2);
        let rows = [
            (0..top).map(|slot| (1 + 2 * slot, slot)).gather_vec(),
            vec![(0, count - 1), (2 * top, top)],
            (0..bottom).map(|place| (1 + top - bottom + 2 * place, count - 2 - place)).gather_vec(),
        ];
        let row = |cells: Vec<(usize, usize)>| FigureRow {
            label: String::new(),
            marks: cells.into_iter().map(|(place, slot)| (place, mark(slot))).gather(),
        };
        let shade = |slot: usize| colour_mark(&u32::from(is_marked(slot)).into());
        let drawing = self.board_drawing(board, &(0..count).gather_vec(), Showing::Marks, &shade);
        Some(Figure { caption: None, rows: rows.map(row).into(), drawing: Some(drawing) })
    }
}

/// The lattice, and the slots that it shows.
fn plane(board: &Board, widest: usize, mark: &dyn Fn(usize) -> Mark) -> (Figure, Vec<usize>) {
    let fits = board.extent[0] <= TALLEST && board.extent[1] as usize * (widest + 1) <= WIDEST;
    let most = if fits { TALLEST.max(WIDEST as i64) } else { 12.min((WIDEST / (widest + 1)).max(1) as i64) };
    let [height, width] = board.extent.map(|side| side.min(most));
    let row = |down: i64| {
        let indent = if board.geometry == Geometry::Triangle { height - 1 - down } else { 0 };
        let cell = |right: i64| {
            Some((
                (indent + 2 * right) as usize,
                mark(board.slot([board.corner[0] + down, board.corner[1] + right])?),
            ))
        };
        FigureRow { label: String::new(), marks: (0..width).filter_map(cell).gather() }
    };
    let shown = (0..height)
        .cartesian_product(0..width)
        .filter_map(|(down, right)| board.slot([board.corner[0] + down, board.corner[1] + right]));
    let figure = Figure {
        caption: (!fits)
            .then(|| say!("only the top left corner of the ${} × {}$", board.extent[0], board.extent[1])),
        rows: (0..height).map(row).gather(),
        drawing: None,
    };
    (figure, shown.gather())
}

/// The first layers of a box, side by side and in rows; and the slots that they show.
fn space(board: &Board, widest: usize, mark: &dyn Fn(usize) -> Mark) -> (Figure, Vec<usize>) {
    let ([first, height], width) = (board.layers, board.extent[1]);
    let (count, room) = ((board.extent[0] + 1) / (height + 1), (WIDEST / (widest + 1)) as i64);
    let (across, [down, right]) = ((room / (width + 1)).max(1), [height.min(TALLEST), width.min(room)]);
    let drawn = count
        .min(across * (TALLEST / (down + 1)).max(1))
        .min((MOST_IN_LAYERS / (down * right).max(1)).max(1));
    let (mut rows, mut shown) = (Vec::new(), Vec::new());
    for band in (0..drawn).gather_vec().chunks(across as usize) {
        rows.extend((!rows.is_empty()).then(FigureRow::default));
        for row in 0..down {
            let cell = |((place, layer), column): ((i64, &i64), i64)| {
                Some((
                    (2 * (place * (right + 1) + column)) as usize,
                    board.slot([board.corner[0] + layer * (height + 1) + row, board.corner[1] + column])?,
                ))
            };
            let cells = (0..).zip(band).cartesian_product(0..right).filter_map(cell).gather_vec();
            shown.extend(cells.iter().map(|(_, slot)| *slot));
            rows.push(FigureRow {
                label: String::new(),
                marks: cells.into_iter().map(|(place, slot)| (place, mark(slot))).gather(),
            });
        }
    }
    shown.sort_unstable();
    let layers =
        if drawn == 1 { say!("layer {}", first) } else { say!("layers {} to {}", first, first + drawn - 1) };
    let caption = match shown.len() == board.cells.len() {
        true => (count > 1).then(|| say!("{}, in reading order", layers)),
        false if [down, right] == [height, width] => Some(say!("{} of {}", layers, count)),
        false => Some(say!("only the top left corner of {}", layers)),
    };
    (Figure { caption, rows, drawing: None }, shown)
}
