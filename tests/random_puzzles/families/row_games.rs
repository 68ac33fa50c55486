//! Games on rows and rings of any length.

use super::dice::Dice;
use super::family::Family;
use super::run;

/// Each makes the row earlier in dictionary order from the right, so play ends.
fn row_move(dice: &mut Dice) -> String {
    let (gap, edge) = (dice.roll(1..=3), dice.pick(&["inside", "clipped"]));
    match dice.roll(0..=7) {
        0 => format!("move:\n  | +1 {}-1", ". ".repeat(gap as usize - 1)),
        1 => format!("move {edge} for i in board: [i] -= 1, [i-{gap}] += 1"),
        2 => format!("move {edge} for i in board if [i] > 0: [i] -= 1, [i-{gap}] = 0"),
        3 => format!("move inside for i in board: [i] -= 1, [i-{gap}] = 1 - min([i-{gap}], 1)"),
        4 => "move for i in board if [i] > 0: [j] = 0 for j in 1..i".into(),
        5 => "move for i in board: [i] -= 1, [j] = 1 - min([j], 1) for j in 1..i-1".into(),
        6 => format!("move for i in board if i = {} (mod 2): [i] -= 1", dice.roll(0..=1)),
        _ => format!("move: [{}] -= 1", dice.pick(&["1", "2", "n"])),
    }
}

/// Each lowers the total.
fn ring_move(dice: &mut Dice) -> String {
    let gap = dice.roll(1..=2);
    match dice.roll(0..=3) {
        0 => "move for i in board: [i] -= 1".into(),
        1 => format!("move for i in board if [i+{gap}] = {}: [i] -= 1", dice.roll(0..=1)),
        2 => "move for i in board if [i] > 0: [i] = 0, [i+1] = 0".into(),
        _ => "move for i in board if [i-1] = [i+1]: [i] -= 1".into(),
    }
}

fn rules(dice: &mut Dice, top: i64) -> String {
    let (shape, moves) = if dice.one_in(4) {
        ("ring", dice.lines(1..=2, ring_move))
    } else {
        ("row", dice.lines(1..=2, row_move))
    };
    format!("board {shape} n of 0..{top}\n{moves}\nplay last move {}", dice.pick(&["wins", "wins", "loses"]))
}

#[test]
fn every_start() {
    run(5, 20, |dice| {
        let top = dice.pick(&[1, 1, 1, 2]);
        // Long rows have few pieces, or a search would not finish.
        let starts = [3, 3, 4, 4, 5, 6, 7, 8, 9, 11, 17, 22, 26].map(|length| {
            dice.several(length..=length, |dice| {
                if dice.roll(1..=length) <= 4 { dice.roll(0..=top).max(1) } else { 0 }
            })
        });
        Family::of_starts(rules(dice, top), "first player wins", 3, starts.into())
    });
}

#[test]
fn declared_starts() {
    run(4, 25, |dice| {
        let start = dice.pick(&[
            "all 1",
            "all 0, [n] = 1",
            "all 0, [n] = 1, [n-2] = 1",
            "all 0, [i] = 1 for i in n-2..n",
            "all 0, [i] = 1 for i in board if i = 0 (mod 3)",
            "all 1, [2] = 0",
        ]);
        Family::of_sizes(
            format!("{}\nstart {start}", rules(dice, 1)),
            "first player wins",
            dice.sizes(3, 16..=24),
        )
    });
}

#[test]
fn marking_games() {
    run(6, 25, |dice| {
        let (step, factor, shift) =
            (dice.pick(&[1, 1, 2]), dice.pick(&[2, 2, 2, 3, 4]), dice.pick(&[0, 0, 1]));
        let below = format!("move for k in 1..n-{step} if [k+{step}] = 1: [k] += 1");
        let above = format!("move for k in 1..n-{step} if [k] = 1: [k+{step}] += 1");
        let range = format!("for k in 1..((n - {shift}) div {factor})");
        let double = format!("move {range} if [k] = 1: [{factor}*k+{shift}] += 1");
        let half = format!("move {range} if [{factor}*k+{shift}] = 1: [k] += 1");
        let (moves, first, last) = match dice.roll(0..=4) {
            0 => ([above, half], "n", "1"),
            1 => ([above, double], "1", "n"),
            2 => ([below, half], "n", "1"),
            _ => ([below, double], "1", "n"),
        };
        let moves = moves.join("\n");
        let rules = format!(
            "board row n of 0..1\n{moves}\nstart all 0, [{first}] = 1\ngoal when [{last}] = 1\nplay goal wins"
        );
        Family::of_sizes(rules, "first player wins", dice.sizes(3, 260..=400))
    });
}
