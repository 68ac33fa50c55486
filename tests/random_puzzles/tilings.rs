//! Tilings against naive exact cover.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::generate;
use crate::rules::{Board, Cell, Pattern};
use crate::trial::{self, Expected, Sample, Trial};

/// Each way to lay a tile, as one bit for each cell that it covers.
fn placements(board: &Board, tiles: &[Pattern]) -> Vec<u32> {
    let lay = |(squares, (row, column)): (Vec<(Cell, i64)>, Cell)| {
        let (first, _) = squares[0];
        squares.iter().try_fold(0, |covered, ((down, right), _)| {
            let bit = 1 << board.index((row + down - first.0, column + right - first.1))?;
            // A tile that wraps round onto itself would cover a cell twice.
            (covered & bit == 0).then_some(covered | bit)
        })
    };
    let orientations = tiles.iter().flat_map(|tile| tile.orientations(board));
    orientations.cartesian_product(board.cells()).filter_map(lay).unique().collect()
}

fn can_cover(bare: u32, placements: &[u32]) -> bool {
    let covers_first_bare_cell =
        |tile: u32| tile & !bare == 0 && tile.trailing_zeros() == bare.trailing_zeros();
    bare == 0
        || placements.iter().any(|tile| covers_first_bare_cell(*tile) && can_cover(bare ^ tile, placements))
}

fn sample(board: &Board, tiles: &[Pattern]) -> Sample {
    let tile_lines = tiles.iter().map(|tile| format!("tile{}", tile.text())).join("\n");
    let is_tileable = can_cover((1 << board.cells().len()) - 1, &placements(board, tiles));
    Sample::new(format!("{}\n{tile_lines}", board.text("squares")))
        .with("ask tileable", Expected::truth(is_tileable))
}

fn tile(board: &Board) -> impl Strategy<Value = Pattern> + use<> {
    let tallest: usize = if board.is_line() { 1 } else { 2 };
    (1..=tallest, 2..=3usize)
        .prop_flat_map(|(height, width)| generate::pattern(height, width, &[1, 1, 1, 1, 0]))
}

#[test]
fn tilings_agree_with_exact_cover() {
    let cases = generate::board(10, 5)
        .prop_flat_map(|board| (vec(tile(&board), 1..=2), proptest::option::of(tile(&board)), Just(board)));
    let trials = cases.prop_map(|(tiles, extra_tile, board)| {
        let changed = match extra_tile {
            Some(extra) => sample(&board, &[tiles.clone(), vec![extra]].concat()),
            None if board.holes.is_empty() => {
                sample(&Board { columns: board.columns + 1, ..board.clone() }, &tiles)
            }
            None => sample(&Board { holes: board.holes[1..].to_vec(), ..board.clone() }, &tiles),
        };
        Trial::decided(sample(&board, &tiles), changed)
    });
    trial::run(1000, 100, trials);
}
