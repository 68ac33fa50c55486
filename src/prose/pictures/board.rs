//! A board with something in each cell.

use super::cells::{Face, Squares, read_out, room_for};
use super::graph;
use super::grid::{grid, layers};
use super::shape::offset;
use crate::base::gather::Gather;
use crate::model::{Board, Geometry};
use crate::prose::document::{Drawing, Element, Fill, Mark, Shade, Stroke, Tone, point, text_width};
use crate::prose::scene::Scene;
use crate::prose::scene::positions::initials;
use crate::prose::words::count;
use crate::puzzle::Look;

/// A longer ring is cut open and drawn as a row.
const LONGEST_RING: i64 = 40;
const LONGEST_STRIP: f64 = 26.0;

/// A frame is this much smaller than a figure that stands alone.
const FRAME: f64 = 0.66;

/// What the marks on a board stand for.
#[derive(Clone, Copy)]
pub enum Showing<'s> {
    /// A colouring, weights or the like.
    Marks,
    Position,
    /// One position of several, small and without numbering. The slots that have just changed stand out.
    Frame(&'s [usize]),
    /// Each slot's tile.
    Tiles(&'s [usize]),
}

impl Scene<'_, '_> {
    fn face(&self, mark: &Mark) -> Face {
        match (self.rules.look(), mark.shade) {
            (Look::Lamps, Some(Shade::Dark)) => Face::piece(Fill::Black, 0.34, "on"),
            (Look::Lamps, Some(_)) => Face::piece(Fill::White, 0.34, "off"),
            (Look::Pegs, Some(Shade::Dark)) => Face { word: self.plain("<peg>"), ..Face::of_peg(true) },
            (Look::Pegs, Some(_)) => Face::of_peg(false),
            (_, Some(Shade::Dark)) => Face::plain(Fill::Dark, "covered"),
            (_, Some(_)) => Face::plain(Fill::White, "blank"),
            (look, None) => {
                let state = initials(look.states())
                    .and_then(|initials| initials.iter().position(|initial| *initial == mark.text));
                let fill = if matches!(mark.tone, Tone::Colour(_)) { Fill::Grey } else { Fill::White };
                Face {
                    is_faint: mark.tone == Tone::Faint,
                    word: state.map_or(&mark.text, |state| &look.states()[state]).clone(),
                    ..Face::written(fill, &mark.text)
                }
            }
        }
    }

    /// `shown` are the slots to draw, rising.
    pub fn board_drawing(
        &self,
        board: &Board,
        shown: &[usize],
        showing: Showing<'_>,
        mark: &dyn Fn(usize) -> Mark,
    ) -> Drawing {
        let marks = shown.iter().map(|slot| mark(*slot)).gather_vec();
        let mut faces = match showing {
            Showing::Marks | Showing::Tiles(_) => Face::of_marks(&marks),
            Showing::Position | Showing::Frame(_) => marks.iter().map(|mark| self.face(mark)).gather(),
        };
        if let Showing::Frame(changed) = showing {
            for (slot, face) in shown.iter().zip(&mut faces) {
                face.fill = if changed.contains(slot) { Fill::Grey } else { Fill::White };
            }
        }
        let is_whole = shown.len() == board.cells.len();
        let words = shown.iter().zip(&faces).map(|(slot, face)| (board.cells[*slot][0], face.word.as_str()));
        let contents = if faces.iter().all(|face| face.word == "blank") {
            String::new()
        } else {
            format!(" {}", read_out(words))
        };
        let mut drawing = Drawing::new(format!(
            "{}{}.{contents}",
            if is_whole { "A " } else { "Part of a " },
            self.kind(board)
        ));
        let cells = shown.iter().copied().zip(faces).gather_vec();
        match board.geometry {
            _ if cells.is_empty() => {}
            Geometry::Line if board.wraps && is_whole && (3..=LONGEST_RING).contains(&board.extent[1]) => {
                self.discs(&mut drawing, board, cells, showing)
            }
            Geometry::Graph if is_whole && shown.len() <= graph::MOST_CORNERS => {
                self.discs(&mut drawing, board, cells, showing)
            }
            Geometry::Triangle => self.discs(&mut drawing, board, cells, showing),
            Geometry::Line | Geometry::Graph => self.row(&mut drawing, board, cells, showing),
            Geometry::Space => layers(&mut drawing, board, cells, showing),
            Geometry::Plane => grid(&mut drawing, board, cells, showing),
        }
        if matches!(showing, Showing::Frame(_)) {
            drawing.unit *= if drawing.elements.iter().any(|element| matches!(element, Element::Label(_))) {
                0.8
            } else {
                FRAME
            };
        }
        drawing
    }

    fn kind(&self, board: &Board) -> String {
        let (cells, [height, width]) = (self.plain(count(board.cells.len(), self.noun())), board.extent);
        match (board.geometry, board.wraps) {
            (Geometry::Line, _) if self.rules.is_endless() => {
                format!("window on an endless row, with {cells}")
            }
            (Geometry::Plane, _) if self.rules.is_endless() => {
                format!("window on an endless board, with {cells}, {height} by {width}")
            }
            (Geometry::Space, _) => format!("box of {cells}, layer by layer"),
            (Geometry::Line, false) => format!("row of {cells}"),
            (Geometry::Line, true) => format!("ring of {cells}"),
            (Geometry::Plane, false) => format!("board of {cells}, {height} by {width}"),
            (Geometry::Plane, true) => {
                format!("board of {cells}, {height} by {width}, whose opposite edges are joined")
            }
            (Geometry::Triangle, _) => format!("triangle of {cells}"),
            (Geometry::Graph, _) => format!("graph of {cells}"),
        }
    }

    /// In strips, one under another. A dashed end goes on elsewhere.
    fn row(&self, drawing: &mut Drawing, board: &Board, cells: Vec<(usize, Face)>, showing: Showing<'_>) {
        let numbers =
            cells.iter().map(|(slot, _)| text_width(&self.label(*slot).plain()) * 0.36).fold(0.0, f64::max);
        let width = room_for(cells.iter().map(|(_, face)| face)).max(numbers);
        // A long gap is shortened.
        let gaps =
            cells.windows(2).map(|pair| (offset(board, pair[1].0)[1] - offset(board, pair[0].0)[1]).min(4));
        let places = [0]
            .into_iter()
            .chain(gaps)
            .scan(0, |place, gap| {
                *place += gap;
                Some(*place)
            })
            .gather_vec();
        let length = places.last().map_or(1, |last| last + 1) as u64;
        let across = length.div_ceil(length.div_ceil((LONGEST_STRIP / width).max(1.0) as u64)) as i64;
        let cell = |place: i64| [2 * (place / across), place % across];
        let laid = places
            .iter()
            .zip(&cells)
            .map(|(place, (slot, face))| (cell(*place), face.clone(), region(showing, *slot)));
        let mut squares = Squares { size: point(width, 1.0), ..Squares::new(laid) };
        if matches!(showing, Showing::Tiles(_)) {
            squares.shade_as_tiles();
        }
        let is_cut_short = cells.len() < board.cells.len();
        squares.draw(drawing, border(showing), &|[row, column]| {
            let place = row / 2 * across + column;
            row % 2 == 0
                && (places.contains(&place)
                    || (place < 0 && (board.wraps || board.is_cut[1][0]))
                    || (place >= length as i64 && (board.wraps || is_cut_short || board.is_cut[1][1])))
        });
        if !matches!(showing, Showing::Frame(_)) {
            for (place, (slot, _)) in places.iter().zip(&cells) {
                drawing.add(squares.heading(cell(*place), self.label(*slot).plain()));
            }
        }
        drawing.unit = (90.0 / across as f64).clamp(5.6, 7.0);
    }
}

pub fn region(showing: Showing<'_>, slot: usize) -> usize {
    if let Showing::Tiles(tiles) = showing { tiles[slot] } else { 0 }
}

pub fn border(showing: Showing<'_>) -> Stroke {
    if matches!(showing, Showing::Tiles(_)) { Stroke::Bold } else { Stroke::Plain }
}
