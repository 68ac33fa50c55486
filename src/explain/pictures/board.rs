//! A board with something in each cell.

use itertools::Itertools;

use super::cells::{Look, Squares, read_out, room_for, unit_for};
use super::graph;
use super::labels::{add_clearest, beside};
use super::shape::{bearing, centres, offset, on_lattice};
use crate::explain::document::{Drawing, Element, Fill, Label, Mark, Point, Stroke, Tone, point, text_width};
use crate::explain::scene::{Pieces, Scene};
use crate::explain::words::{count, number};
use crate::model::{Board, Geometry};

/// A longer ring is cut open and drawn as a row.
const LONGEST_RING: i64 = 40;
const LONGEST_STRIP: f64 = 26.0;

/// A frame is this much smaller than a figure that stands alone.
pub const FRAME: f64 = 0.66;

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
    pub(super) fn piece(&self, mark: &Mark) -> Look {
        match (self.pieces, mark.text.as_str()) {
            (Pieces::Lamps, "#") => Look::piece(Fill::Black, 0.34, "on"),
            (Pieces::Lamps, ".") => Look::piece(Fill::White, 0.34, "off"),
            (Pieces::Pegs, "#") => Look::piece(Fill::Black, 0.3, "peg"),
            (Pieces::Pegs, ".") => Look::piece(Fill::White, 0.09, "empty"),
            (_, "#") => Look::plain(Fill::Dark, "covered"),
            (_, ".") => Look::plain(Fill::White, "blank"),
            (_, text) => {
                let fill = if matches!(mark.tone, Tone::Colour(_)) { Fill::Grey } else { Fill::White };
                Look { is_faint: mark.tone == Tone::Faint, ..Look::written(fill, text) }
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
        let marks = shown.iter().map(|slot| mark(*slot)).collect_vec();
        let mut looks = match showing {
            Showing::Marks | Showing::Tiles(_) => Look::of_marks(&marks),
            Showing::Position | Showing::Frame(_) => marks.iter().map(|mark| self.piece(mark)).collect(),
        };
        if let Showing::Frame(changed) = showing {
            for (slot, look) in shown.iter().zip(&mut looks) {
                look.fill = if changed.contains(slot) { Fill::Grey } else { Fill::White };
            }
        }
        let is_whole = shown.len() == board.cells.len();
        let words = shown.iter().zip(&looks).map(|(slot, look)| (board.cells[*slot][0], look.word.as_str()));
        let contents = if looks.iter().all(|look| look.word == "blank") {
            String::new()
        } else {
            format!(" {}", read_out(words))
        };
        let mut drawing = Drawing::new(format!(
            "{}{}.{contents}",
            if is_whole { "A " } else { "Part of a " },
            self.kind(board)
        ));
        let cells = shown.iter().copied().zip(looks).collect_vec();
        match board.geometry {
            Geometry::Line if board.wraps && is_whole && (3..=LONGEST_RING).contains(&board.extent[1]) => {
                self.discs(&mut drawing, board, cells, showing)
            }
            Geometry::Graph if is_whole && shown.len() <= graph::MOST_CORNERS => {
                self.discs(&mut drawing, board, cells, showing)
            }
            Geometry::Triangle => self.discs(&mut drawing, board, cells, showing),
            Geometry::Line | Geometry::Graph => self.row(&mut drawing, board, cells, showing),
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
        let (cells, [height, width]) = (count(board.cells.len(), self.noun()), board.extent);
        match (board.geometry, board.wraps) {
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
    fn row(&self, drawing: &mut Drawing, board: &Board, cells: Vec<(usize, Look)>, showing: Showing<'_>) {
        let numbers = cells.iter().map(|(slot, _)| text_width(&self.label(*slot)) * 0.36).fold(0.0, f64::max);
        let width = room_for(cells.iter().map(|(_, look)| look)).max(numbers);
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
            .collect_vec();
        let length = places.last().map_or(1, |last| last + 1) as u64;
        let across = length.div_ceil(length.div_ceil((LONGEST_STRIP / width).max(1.0) as u64)) as i64;
        let cell = |place: i64| [2 * (place / across), place % across];
        let laid = places
            .iter()
            .zip(&cells)
            .map(|(place, (slot, look))| (cell(*place), look.clone(), region(showing, *slot)));
        let mut squares = Squares { size: point(width, 1.0), ..Squares::new(laid) };
        if matches!(showing, Showing::Tiles(_)) {
            squares.shade_as_tiles();
        }
        let is_cut_short = cells.len() < board.cells.len();
        squares.draw(drawing, border(showing), &|[row, column]| {
            let place = row / 2 * across + column;
            row % 2 == 0
                && (places.contains(&place)
                    || (place < 0 && board.wraps)
                    || (place >= length as i64 && (board.wraps || is_cut_short)))
        });
        if !matches!(showing, Showing::Frame(_)) {
            for (place, (slot, _)) in places.iter().zip(&cells) {
                drawing.add(squares.heading(cell(*place), self.label(*slot)));
            }
        }
        drawing.unit = (90.0 / across as f64).clamp(5.6, 7.0);
    }

    /// A ring, graph or triangle: a disc for each cell, and a line between neighbours.
    fn discs(&self, drawing: &mut Drawing, board: &Board, cells: Vec<(usize, Look)>, showing: Showing<'_>) {
        let radius = 0.42 * room_for(cells.iter().map(|(_, look)| look)).powf(1.1);
        let slots = cells.iter().map(|(slot, _)| *slot).collect_vec();
        let later = |(own, slot): (usize, &usize)| {
            let others =
                board.neighbours(*slot).into_iter().filter_map(|other| slots.binary_search(&other).ok());
            others.filter(move |other| own < *other).map(move |other| [own, other])
        };
        let edges = slots.iter().enumerate().flat_map(later).collect_vec();
        let corners = match board.geometry {
            Geometry::Triangle => {
                slots.iter().map(|slot| on_lattice(Geometry::Triangle, offset(board, *slot))).collect()
            }
            _ => self.corners.get_or_init(|| centres(board)).clone(),
        };
        let spacing = match board.geometry {
            Geometry::Graph => {
                (2.0 * radius + 0.9).max((radius + 0.12) / graph::clearance(&corners, &edges).max(0.2))
            }
            Geometry::Line if slots.len() <= 12 => 2.0 * radius + 0.6,
            _ => 2.0 * radius + 0.25,
        };
        let at = corners.iter().map(|corner| corner * spacing).collect_vec();
        for [a, b] in edges {
            let rim = (at[b] - at[a]).normalize() * radius;
            let stroke = match showing {
                Showing::Tiles(tiles) if tiles[slots[a]] == tiles[slots[b]] => Stroke::Bold,
                Showing::Tiles(_) => Stroke::Faint,
                _ => Stroke::Plain,
            };
            drawing.add(Element::line(at[a] + rim, at[b] - rim, stroke));
        }
        for ((_, look), centre) in cells.iter().zip(&at) {
            let fill = if let (Showing::Tiles(_), Fill::Rising | Fill::Falling | Fill::Crossed) =
                (showing, look.fill)
            {
                Fill::White
            } else {
                look.fill
            };
            match look.piece.filter(|_| matches!(showing, Showing::Position | Showing::Frame(_))) {
                // The disc is the lamp or hole itself, and a bold rim shows a change.
                Some((piece, _)) => {
                    let stroke = Some(if fill == Fill::White { Stroke::Plain } else { Stroke::Bold });
                    drawing.add(Element::Disc { centre: *centre, radius, fill: Fill::White, stroke });
                    drawing
                        .elements
                        .extend((piece == Fill::Black).then(|| Element::disc(*centre, radius - 0.13, piece)));
                }
                None => {
                    drawing.add(Element::disc(*centre, radius, fill));
                    look.add_content(drawing, *centre);
                }
            }
        }
        if board.geometry != Geometry::Triangle && !matches!(showing, Showing::Frame(_)) {
            let middle = at.iter().sum::<Point>() / at.len() as f64;
            for (slot, centre) in slots.iter().zip(&at) {
                let outwards = (centre - middle).try_normalize(0.01).unwrap_or(bearing(0.0));
                let around = (0..16)
                    .map(|step| bearing(f64::from(step) / 16.0))
                    .sorted_by_key(|way| (-100.0 * way.dot(&outwards)).round() as i64);
                let label = Label::note(*centre, self.label(*slot));
                add_clearest(
                    drawing,
                    [outwards].into_iter().chain(around).map(|way| beside(&label, way, radius + 0.08)),
                );
            }
        }
        let [low, high] = drawing.bounds();
        drawing.unit = unit_for((high - low).max() as usize).max(5.6);
    }
}

fn region(showing: Showing<'_>, slot: usize) -> usize {
    if let Showing::Tiles(tiles) = showing { tiles[slot] } else { 0 }
}

fn border(showing: Showing<'_>) -> Stroke {
    if matches!(showing, Showing::Tiles(_)) { Stroke::Bold } else { Stroke::Plain }
}

fn grid(drawing: &mut Drawing, board: &Board, cells: Vec<(usize, Look)>, showing: Showing<'_>) {
    let is_whole = cells.len() == board.cells.len();
    let mut squares = Squares::new(
        cells.into_iter().map(|(slot, look)| (offset(board, slot), look, region(showing, slot))),
    );
    let sides = [0, 1].map(|axis| squares.cells.keys().map(|cell| cell[axis] + 1).max().unwrap_or(0));
    let [height, width] = if is_whole { board.extent } else { sides };
    if matches!(showing, Showing::Tiles(_)) {
        squares.shade_as_tiles();
    }
    squares.draw(drawing, border(showing), &|[row, column]| {
        !is_whole && board.slot([board.corner[0] + row, board.corner[1] + column]).is_some()
    });
    if board.wraps && is_whole {
        glue(drawing, -squares.size / 2.0, squares.centre([height, width]) - squares.size / 2.0);
    }
    if matches!(showing, Showing::Marks | Showing::Position) {
        let index = |axis: usize, offset: i64| number(&(board.corner[axis] + offset).into());
        let margin = if board.wraps && is_whole { 0.15 } else { 0.0 };
        let moved = |label: Label, by: Point| Element::from(Label { at: label.at - by * margin, ..label });
        drawing.elements.extend(
            (0..width).map(|column| moved(squares.heading([0, column], index(1, column)), Point::y())),
        );
        drawing
            .elements
            .extend((0..height).map(|row| moved(squares.side_heading([row, 0], index(0, row)), Point::x())));
    }
    drawing.unit = unit_for(height.max(width) as usize);
}

/// Edges that are joined carry the same number of arrowheads.
fn glue(drawing: &mut Drawing, low: Point, high: Point) {
    let middle = (low + high) / 2.0;
    let level = [low.y, high.y].map(|y| (point(middle.x, y), Point::x(), &[0.0][..]));
    let upright = [low.x, high.x].map(|x| (point(x, middle.y), Point::y(), &[-0.15, 0.15][..]));
    for (centre, along, heads) in level.into_iter().chain(upright) {
        for shift in heads {
            let (base, wing) = (centre + along * (shift - 0.15), along.yx() * 0.14);
            drawing.add(Element::Polygon {
                corners: vec![base + along * 0.3, base + wing, base - wing],
                fill: Fill::Black,
                stroke: None,
            });
        }
    }
}
