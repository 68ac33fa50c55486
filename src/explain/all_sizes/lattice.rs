//! Colourings and tilings of a rectangle, drawn with characters.

use crate::base::int::Int;
use crate::explain::document::{Figure, FigureRow, Mark, Tone};
use crate::explain::words::number;

fn rectangle(height: usize, width: usize, mark: impl Fn([usize; 2]) -> String) -> Figure {
    let marks =
        |row| (0..width).map(|column| (2 * column, Mark::new(mark([row, column]), Tone::Plain))).collect();
    let mut figure = Figure::default();
    figure.rows.extend((0..height).map(|row| FigureRow { label: String::new(), marks: marks(row) }));
    figure
}

pub fn pattern(weights: &[Vec<Int>], rows: usize, columns: usize) -> Figure {
    rectangle(rows, columns, |[row, column]| number(&weights[row % weights.len()][column % weights[0].len()]))
}

pub fn tiled(height: usize, width: usize, tiles: &[Vec<[usize; 2]>]) -> Figure {
    let letter = |tile: usize| char::from(b'A' + (tile % 26) as u8).to_string();
    rectangle(height, width, |cell| {
        tiles.iter().position(|tile| tile.contains(&cell)).map(letter).unwrap_or_default()
    })
}
