//! Where a board's cells lie.

use std::f64::consts::{PI, TAU};

use super::graph;
use crate::base::gather::Gather;
use crate::model::{Board, Geometry};
use crate::prose::document::{Point, point};

/// The direction so many turns clockwise from the top.
pub fn bearing(turns: f64) -> Point {
    point((turns * TAU).sin(), -(turns * TAU).cos())
}

/// The corners of a regular polygon with sides of 1, clockwise from the top or from the left of a level top side.
pub fn polygon(corners: usize) -> Vec<Point> {
    let count = corners.max(2) as f64;
    let (radius, first) = (0.5 / (PI / count).sin(), if corners.is_multiple_of(2) { -0.5 } else { 0.0 });
    (0..corners).map(|corner| bearing((first + corner as f64) / count) * radius).gather()
}

/// The centre of a cell of a row, grid or triangle, by its offset from the top left corner.
pub fn on_lattice(geometry: Geometry, [down, right]: [i64; 2]) -> Point {
    let (down, right) = (down as f64, right as f64);
    if geometry == Geometry::Triangle {
        point(right - down / 2.0, down * 0.75f64.sqrt())
    } else {
        point(right, down)
    }
}

pub fn offset(board: &Board, slot: usize) -> [i64; 2] {
    [0, 1].map(|axis| board.cells[slot][axis] - board.corner[axis])
}

pub fn centres(board: &Board) -> Vec<Point> {
    let offsets = (0..board.cells.len()).map(|slot| offset(board, slot));
    match board.geometry {
        Geometry::Graph => graph::layout(board.cells.len(), &board.edges()),
        Geometry::Line if board.wraps => {
            let corners = polygon(board.extent[1] as usize);
            offsets.map(|[_, place]| corners[place as usize]).gather()
        }
        geometry => offsets.map(|offset| on_lattice(geometry, offset)).gather(),
    }
}

/// Each cell's centre as `[x, y]`, with y running down. The least of each is 0, and the nearest cells are 1 apart.
#[cfg(feature = "page")]
pub fn places(board: &Board) -> Vec<[f64; 2]> {
    let centres = centres(board);
    let corner = centres.iter().copied().reduce(|low, at| low.inf(&at)).unwrap_or_default();
    centres.iter().map(|at| (at - corner).into()).gather()
}
