//! Colourings and tilings of a rectangle that is no puzzle's own board.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::cells::{Face, Squares, unit_for};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Drawing, Element, Figure, FigureRow, Fill, Mark, Stroke, Tone, point};
use crate::prose::words::{capital, count, number};

fn lattice(height: usize, width: usize, text: impl Fn([usize; 2]) -> String) -> Vec<FigureRow> {
    let marks =
        |row| (0..width).map(|column| (2 * column, Mark::new(text([row, column]), Tone::Plain))).gather();
    (0..height).map(|row| FigureRow { label: String::new(), marks: marks(row) }).gather()
}

/// Weights that repeat from the top left corner, over so many rows and columns. One period is framed.
pub fn pattern(weights: &[Vec<Int>], rows: usize, columns: usize) -> Figure {
    let period = [weights.len(), weights.iter().map(Vec::len).min().unwrap_or(0)];
    if period.contains(&0) {
        return Figure::default();
    }
    let weight = |[row, column]: [usize; 2]| &weights[row % period[0]][column % period[1]];
    let values =
        weights.iter().flatten().ordered_by_key(|value| (!value.is_zero(), *value)).dedup().gather_vec();
    let fills: &[Fill] = match values.len() {
        2 => &[Fill::White, Fill::Grey],
        3..=7 => {
            &[Fill::White, Fill::Light, Fill::Grey, Fill::Dark, Fill::Rising, Fill::Falling, Fill::Crossed]
        }
        _ => &[],
    };
    let squares = Squares::new(iproduct!(0..rows, 0..columns).map(|(row, column)| {
        let here = weight([row, column]);
        let fill = values
            .iter()
            .zip(fills)
            .find(|(value, _)| **value == here)
            .map_or(Fill::White, |(_, fill)| *fill);
        ([row as i64, column as i64], Face::written(fill, number(here).plain()), 0)
    }));
    let description = format!(
        "Weights that repeat every {} and {}. {}",
        count(period[0], "row").plain(),
        count(period[1], "column").plain(),
        squares.read_out()
    );
    let mut drawing = Drawing { unit: unit_for(rows.max(columns)), ..Drawing::new(description) };
    squares.draw(&mut drawing, Stroke::Plain, &|[row, column]| {
        column >= columns as i64 || (rows > 1 && row >= rows as i64)
    });
    let frame = point(period[1].min(columns) as f64, period[0].min(rows) as f64).component_mul(&squares.size);
    drawing.add(Element::rectangle((frame - squares.size) / 2.0, frame, Fill::White, Some(Stroke::Bold)));
    Figure {
        caption: None,
        rows: lattice(rows, columns, |cell| number(weight(cell)).plain()),
        drawing: Some(drawing),
    }
}

/// Each tile is its squares, by row and column from 0.
pub fn tiled(height: usize, width: usize, tiles: &[Vec<[usize; 2]>]) -> Figure {
    let owners: BTreeMap<[usize; 2], usize> = tiles
        .iter()
        .enumerate()
        .flat_map(|(tile, cells)| cells.iter().map(move |cell| (*cell, tile)))
        .gather();
    let letter = |tile: &usize| capital(tile % 26);
    let mut squares = Squares::new(owners.iter().map(|(cell, tile)| {
        (cell.map(|index| index as i64), Face::plain(Fill::White, &letter(tile)), *tile)
    }));
    squares.shade_as_tiles();
    let description = format!(
        "A {height} by {width} rectangle cut into {}. {}",
        count(tiles.len(), "tile").plain(),
        squares.read_out()
    );
    let mut drawing = Drawing { unit: unit_for(height.max(width)).min(6.0), ..Drawing::new(description) };
    squares.draw(&mut drawing, Stroke::Bold, &|_| false);
    let rows = lattice(height, width, |cell| owners.get(&cell).map(letter).unwrap_or_default());
    Figure { caption: None, rows, drawing: Some(drawing) }
}
