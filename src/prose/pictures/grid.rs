//! A grid or torus.

use std::f64::consts::FRAC_1_SQRT_2;

use itertools::iproduct;

use super::board::{Showing, border, region};
use super::cells::{Face, Squares, unit_for};
use super::shape::offset;
use crate::model::Board;
use crate::prose::document::{Drawing, Element, Fill, Label, Point, point};
use crate::prose::words::number;

pub fn grid(drawing: &mut Drawing, board: &Board, cells: Vec<(usize, Face)>, showing: Showing<'_>) {
    let is_whole = cells.len() == board.cells.len();
    let mut squares = Squares::new(
        cells.into_iter().map(|(slot, face)| (offset(board, slot), face, region(showing, slot))),
    );
    let sides = [0, 1].map(|axis| squares.cells.keys().map(|cell| cell[axis] + 1).max().unwrap_or(0));
    let [height, width] = if is_whole && board.wraps { board.extent } else { sides };
    if matches!(showing, Showing::Tiles(_)) {
        squares.shade_as_tiles();
    }
    squares.draw(drawing, border(showing), &|[row, column]| {
        !is_whole && board.slot([board.corner[0] + row, board.corner[1] + column]).is_some()
    });
    cross_out_gaps(drawing, &squares, [height, width]);
    if board.wraps && is_whole {
        glue(drawing, -squares.size / 2.0, squares.centre([height, width]) - squares.size / 2.0);
    }
    if matches!(showing, Showing::Marks | Showing::Position) {
        let index = |axis: usize, offset: i64| number(&(board.corner[axis] + offset).into()).plain();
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

/// A missing cell with the board all round it would pass for a white one.
fn cross_out_gaps(drawing: &mut Drawing, squares: &Squares, [height, width]: [i64; 2]) {
    let is_cell = |cell: [i64; 2]| squares.cells.contains_key(&cell);
    let is_surrounded = |&(row, column): &(i64, i64)| {
        [0..row, row..height].into_iter().all(|mut rows| rows.any(|row| is_cell([row, column])))
            && [0..column, column..width]
                .into_iter()
                .all(|mut columns| columns.any(|column| is_cell([row, column])))
    };
    for gap in iproduct!(0..height, 0..width).filter(|gap| !is_cell((*gap).into())).filter(is_surrounded) {
        drawing.add(Element::Cross {
            centre: squares.centre(gap.into()),
            radius: squares.size.y * FRAC_1_SQRT_2,
        });
    }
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
