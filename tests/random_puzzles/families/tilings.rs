//! Tilings of strips, and of boards that grow both ways.

use itertools::Itertools;

use super::dice::Dice;
use super::family::Family;
use super::run;

/// Rows are parted by slashes.
const POLYOMINOES: [&str; 11] =
    ["##", "##", "###", "##/#.", "##/#.", "####", "##/##", "###/#..", "###/.#.", "##./.##", "###/##."];

fn tile(dice: &mut Dice) -> String {
    let rows = dice.pick(&POLYOMINOES).split('/').map(|row| format!("\n  | {row}")).join("");
    format!("tile{}:{rows}", dice.pick(&["", " rotated", " rotated", " rotated reflected"]))
}

#[test]
fn strips() {
    run(12, 80, |dice| {
        let (shape, height) =
            if dice.one_in(4) { ("torus", dice.roll(2..=3)) } else { ("grid", dice.roll(2..=4)) };
        let is_upright = dice.one_in(4);
        let pair = |across: String, along: &str, between: &str| match is_upright {
            true => format!("{along}{between}{across}"),
            false => format!("{across}{between}{along}"),
        };
        let holes = dice.several(0..=2, |dice| {
            format!("[{}]", pair(dice.roll(1..=height).to_string(), dice.pick(&["1", "2", "n-1", "n"]), ", "))
        });
        let holes = if holes.is_empty() {
            String::new()
        } else {
            format!(" without {}", holes.iter().unique().join(", "))
        };
        let size = pair(height.to_string(), "n", " x ");
        let rules = format!("board {shape} {size}{holes} of squares\n{}", dice.lines(1..=2, tile));
        Family::of_sizes(rules, "tileable", dice.sizes(4, 30..=50))
    });
}

#[test]
fn squares() {
    run(6, 50, |dice| {
        let size = dice.pick(&["n x n", "n x n", "n x n + 1", "n x 2 * n"]);
        let holes = dice.pick(&["", "", "", " without [1, 1]", " without [1, 1], [n, n]"]);
        let rules = format!("board grid {size}{holes} of squares\n{}", tile(dice));
        Family::of_sizes(rules, "tileable", dice.sizes(2, 10..=12))
    });
}

#[test]
fn rectangles() {
    run(3, 50, |dice| {
        let rules = format!(
            "board {} a x b of squares\n{}",
            dice.pick(&["grid", "grid", "grid", "torus"]),
            tile(dice)
        );
        let cases = [2, 3, 4, 4, 5, 6, 6, 8, 8, 9, 12, 12]
            .map(|far| dice.several(2..=2, |dice| dice.roll(far / 2..=far)));
        Family::new(rules, &[("a", 1), ("b", 1)], "tileable", cases.into())
    });
}
