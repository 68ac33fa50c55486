//! A board as the page lays it out.

use std::f64::consts::PI;

use itertools::Itertools;
use serde::Serialize;

use crate::base::gather::Gather;
use crate::model::{Board, Geometry};
use crate::prose;

/// The layers of a box stand side by side up to this width in cells; two of them, up to the second.
const WIDTHS_OF_LAYERS: [i64; 2] = [14, 22];

#[derive(Debug, Default, Serialize)]
pub struct Shape {
    /// `row`, `ring`, `grid`, `triangle`, `graph` or `box`.
    kind: &'static str,
    /// Each cell's row and column, counted from 0. A box has an empty row between its layers.
    cells: Vec<[i64; 2]>,
    /// Where the proof's figures put each cell, with the nearest 1 apart.
    centres: Vec<[f64; 2]>,
    edges: Vec<[usize; 2]>,
    /// The first cell of each layer of a box, and the layer's number.
    layers: Vec<(usize, String)>,
    /// For a window on an endless board: whether the board goes on past the top, right, bottom and left.
    open: Option<[bool; 4]>,
}

impl Shape {
    pub fn new(board: &Board) -> Shape {
        let ([top, left], is_box) = (board.corner, board.geometry == Geometry::Space);
        let [[above, below], [before, after]] = board.is_cut;
        let layers =
            (0..board.cells.len()).filter(|_| is_box).map(|slot| (slot, board.indices(slot)[0].to_string()));
        Shape {
            kind: match board.geometry {
                Geometry::Line if board.wraps => "ring",
                Geometry::Line => "row",
                Geometry::Plane => "grid",
                Geometry::Triangle => "triangle",
                Geometry::Graph => "graph",
                Geometry::Space => "box",
            },
            cells: board.cells.iter().map(|[row, column]| [row - top, column - left]).gather(),
            centres: if is_box { side_by_side(board) } else { prose::pictures::places(board) },
            edges: if board.dimensions() == 1 { board.edges() } else { Vec::new() },
            layers: layers.dedup_by(|one, other| one.1 == other.1).gather(),
            open: Some([above, after, below, before]).filter(|open| open.contains(&true)),
        }
    }

    pub fn of_seats(seats: usize) -> Shape {
        let radius = 0.5 / (PI / seats.max(2) as f64).sin();
        let angles = (0..seats).map(|place| 2.0 * PI * place as f64 / seats as f64);
        Shape {
            kind: "ring",
            cells: (0..seats as i64).map(|place| [0, place]).gather(),
            centres: angles.map(|angle| [radius * angle.sin(), -radius * angle.cos()]).gather(),
            ..Shape::default()
        }
    }
}

fn side_by_side(board: &Board) -> Vec<[f64; 2]> {
    let (height, width) = (board.layers[1] + 1, board.extent[1] + 1);
    let across = (WIDTHS_OF_LAYERS[0] / width).max((WIDTHS_OF_LAYERS[1] / width).clamp(1, 2));
    let centre = |[row, column]: &[i64; 2]| {
        let (layer, down) = ((row - board.corner[0]) / height, (row - board.corner[0]) % height);
        [layer % across * width + column - board.corner[1], layer / across * height + down]
            .map(|at| at as f64)
    };
    board.cells.iter().map(centre).gather()
}
