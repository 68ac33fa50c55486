//! A grid or torus.

use std::f64::consts::FRAC_1_SQRT_2;

use itertools::{Itertools, iproduct};

use super::board::{Showing, border, region};
use super::cells::{Face, Squares, unit_for};
use super::shape::offset;
use crate::base::gather::Gather;
use crate::model::Board;
use crate::prose::document::{Drawing, Element, Fill, Label, Point, Stroke, point};
use crate::prose::words::number;

/// So many cells of a box are drawn across.
const WIDEST_LAYERS: i64 = 24;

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
        let cell = [board.corner[0] + row, board.corner[1] + column];
        board.hides(cell) || !is_whole && board.slot(cell).is_some()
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

/// The layers of a box, side by side and in rows.
pub fn layers(drawing: &mut Drawing, board: &Board, cells: Vec<(usize, Face)>, showing: Showing<'_>) {
    let ([first, height], width) = (board.layers, board.extent[1]);
    let across = (WIDEST_LAYERS / (width + 1)).max(1);
    let corner =
        |layer: i64| [(layer - first) / across * (height + 2), (layer - first) % across * (width + 1)];
    let shown = cells.iter().map(|(slot, _)| board.indices(*slot)[0]).dedup().gather_vec();
    let squares = Squares::new(cells.into_iter().map(|(slot, face)| {
        let ([top, left], [down, right]) = (corner(board.indices(slot)[0]), offset(board, slot));
        ([top + down % (height + 1), left + right], face, region(showing, slot))
    }));

    squares.draw(drawing, border(showing), &|_| false);
    for layer in shown {
        let middle = squares.centre(corner(layer))
            + point((width - 1) as f64 * squares.size.x / 2.0, -squares.size.y / 2.0 - 0.4);
        drawing.add(Label::note(middle, format!("layer {}", number(&layer.into()).plain())));
    }
    // Boxes that stand side by side would run together.
    if let Some(last) = squares.cells.keys().copied().reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]) {
        let low = squares.centre([0, 0]) - squares.size / 2.0 - point(0.3, 0.85);
        let high = squares.centre(last) + squares.size / 2.0 + point(0.3, 0.3);
        drawing.add(Element::rectangle((low + high) / 2.0, high - low, Fill::White, Some(Stroke::Faint)));
    }
    drawing.unit = 5.0;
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
