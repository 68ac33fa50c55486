//! Lamps and dials on boards that grow one way, and counters on boards that grow both ways.

use itertools::Itertools;

use super::dice::Dice;
use super::family::Family;
use super::run;

fn stencil(dice: &mut Dice, height: i64, modulus: i64, wraps: bool) -> String {
    let is_clipped = !wraps && dice.one_in(2);
    let (height, width) = match is_clipped {
        true => (if height > 1 { dice.pick(&[1, 3, 3]) } else { 1 }, dice.pick(&[3, 3, 5])),
        false => (dice.roll(1..=height.min(2)), dice.roll(2..=4)),
    };
    let options = if is_clipped { " clipped" } else { dice.pick(&["", "", " reflected"]) };
    format!("move{options}:{}", dice.picture(height, width, &[0, 0, 1, 1, 1, modulus - 1, modulus / 2]))
}

/// Boards have at least 5 columns. A height of 1 is a row or a ring.
fn rules(dice: &mut Dice, height: i64, modulus: i64) -> String {
    let wraps = dice.one_in(3);
    let cell = |dice: &mut Dice, columns: &[&str]| match height {
        1 => format!("[{}]", dice.pick(columns)),
        _ => format!("[{}, {}]", dice.roll(1..=height), dice.pick(columns)),
    };
    let shape = match (height, wraps) {
        (1, true) => "ring n".into(),
        (1, false) => "row n".into(),
        (_, true) => format!("torus {height} x n"),
        (_, false) => format!("grid {height} x n"),
    };
    let hole = if height > 1 && dice.one_in(4) {
        format!(" without {}", cell(dice, &["2", "n-1"]))
    } else {
        String::new()
    };
    let moves = dice.lines(1..=2, |dice| stencil(dice, height, modulus, wraps));
    let ends = ["1", "3", "n"];
    let special = match dice.one_in(4) {
        true => format!("\nmove: {} += 1, {} += 1", cell(dice, &ends), cell(dice, &ends)),
        false => String::new(),
    };
    let unusual =
        dice.several(0..=2, |dice| format!(", {} = {}", cell(dice, &ends), dice.roll(0..=modulus - 1)));
    let start = format!("start all {}{}", dice.roll(0..=1), unusual.join(""));
    let goal = dice.pick(&["all 0", "all 0", "all 1", "all equal"]);
    format!("board {shape}{hole} of mod {modulus}\n{moves}{special}\ngoal {goal}\n{start}")
}

fn toggles(dice: &mut Dice, height: i64, modulus: i64) -> Family {
    let queries = ["reachable", "reachable", "always solvable", &format!("{height} * n - rank")];
    let query = dice.pick(&queries[..if modulus <= 3 { 4 } else { 3 }]);
    Family::of_sizes(rules(dice, height, modulus), query, dice.sizes(5, 60..=210 / height))
}

#[test]
fn rows_and_rings() {
    run(16, 75, |dice| {
        let modulus = dice.pick(&[2, 2, 3, 4, 6]);
        toggles(dice, 1, modulus)
    });
}

#[test]
fn strips_and_tori() {
    run(8, 60, |dice| {
        let (height, modulus) = dice.pick(&[(2, 2), (3, 2), (3, 2), (2, 3), (3, 3), (2, 4), (2, 6)]);
        toggles(dice, height, modulus)
    });
}

#[test]
fn every_start() {
    run(6, 50, |dice| {
        let modulus = dice.pick(&[2, 2, 3, 4, 6]);
        let rules = rules(dice, 1, modulus).lines().filter(|line| !line.starts_with("start")).join("\n");
        let starts = [5, 5, 6, 7, 8, 11]
            .map(|length| dice.several(length..=length, |dice| dice.roll(0..=modulus - 1)));
        Family::of_starts(rules, "reachable", 5, starts.into())
    });
}

#[test]
fn colourings_for_counters() {
    run(5, 40, |dice| {
        let values = dice.pick(&["integers", "mod 2", "mod 3", "counts"]);
        let moves = dice.lines(1..=1, |dice| {
            let (height, width) = (dice.roll(1..=2), dice.roll(2..=3));
            format!(
                "move{}:{}",
                dice.pick(&["", " rotated"]),
                dice.picture(height, width, &[1, 1, 1, 1, 0, -1])
            )
        });
        let corner = dice.pick(&["[1, 1]", "[2, 2]", "[1, n]", "[n, n]"]);
        let goal = dice.pick(&["all 0", "all 1", "all 0, [1, 2] = 1"]);
        let rules = format!("board grid n x n of {values}\n{moves}\nstart all 0, {corner} = 1\ngoal {goal}");
        Family::of_sizes(rules, "reachable", dice.sizes(3, 12..=16))
    });
}
