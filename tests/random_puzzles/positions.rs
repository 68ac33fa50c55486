//! Random puzzles on blackboards, words, boxes and endless boards, and with sets, swaps, counted tiles and digits.

use std::ops::Range;

use invarium::Value;

use crate::naive::Oracle;
use crate::positions_draw::{about, about_a_tiling};
use crate::positions_settings::{blackboard, boxes, endless, functions, subsets, swaps, word};
use crate::quantities::{Demands, USUAL, assert_agreement, chosen_seeds};

/// `PUZZLES=2000..3000` chooses other seeds.
fn seeds() -> Range<u64> {
    chosen_seeds("0..40")
}

fn demands(compared: usize, for_all: usize) -> Demands {
    Demands { enough: 40, compared, for_all, ..USUAL }
}

#[test]
fn blackboards_agree() {
    assert_agreement(seeds(), |seed| about(blackboard, seed), demands(30, 1));
}

#[test]
fn words_agree() {
    assert_agreement(seeds(), |seed| about(word, seed), demands(30, 1));
}

#[test]
fn subsets_and_symmetric_moves_agree() {
    assert_agreement(seeds(), |seed| about(subsets, seed), demands(30, 0));
}

#[test]
fn swaps_agree() {
    assert_agreement(seeds(), |seed| about(swaps, seed), demands(30, 0));
}

#[test]
fn boxes_agree() {
    assert_agreement(seeds(), |seed| about(boxes, seed), demands(30, 1));
}

#[test]
fn endless_boards_agree() {
    assert_agreement(seeds(), |seed| about(endless, seed), demands(15, 1));
}

#[test]
fn functions_and_digits_agree() {
    assert_agreement(seeds(), |seed| about(functions, seed), demands(30, 0));
}

#[test]
fn rectangles_bricks_and_counted_tiles_agree() {
    assert_agreement(seeds(), about_a_tiling, demands(30, 0));
}

/// A game in which the blackboard grows, and `outcomes` on an endless board.
#[test]
fn rare_puzzles_from_the_long_run_agree() {
    assert_agreement(84..85, |seed| about(blackboard, seed), USUAL);
    assert_agreement(79..80, |seed| about(endless, seed), USUAL);
}

/// None means that the interpreter must not pretend to know.
#[test]
fn the_naive_interpreter_knows_these_positions() {
    let merging =
        "blackboard 1, 2, 2; track s as counts; start s = 0; move take a, b: s += a * b, write a + b";
    let ring = r#"word "ABA" in a ring; move: "AA" -> "C"; goal word "CB""#;
    let hops = "board line of pegs; move for i in board: [i] -= 1, [i+1] -= 1, [i+2] += 1; start all 0, [0] = 1, [1] = 1";
    let walk = "board line of pegs; move for i in board: [i] -= 1, [i+2] += 1; start all 0, [0] = 1";
    let cups = "board row 5 of lamps; move for S in subsets(board, 3): flip [i] for i in S; start all on; goal all off";
    let cases = [
        (merging, "always(total = 5 and (stuck implies s = 8 and size = 1))", Some(true)),
        (merging, "size never changes", Some(false)),
        (merging, "total never changes", None),
        (ring, r#"fewest moves = 1 and occurrences("AA") = 1 and occurrences("ABAA") = 0"#, Some(true)),
        (hops, "reachable([2] = 1) and not reachable([3] = 1) and always ends", Some(true)),
        (walk, "reachable([3] = 1)", None),
        (walk, "always ends", None),
        (cups, "fewest moves = 3", Some(true)),
        ("board grid 2 x 4 of squares; tile exactly 1: 1 x 2; tile: 2 x 1", "tileable", Some(false)),
        ("board box 2 x 3 x 2 of squares; tile rotated exactly 4: 1 x 1 x 3", "tileable", Some(true)),
    ];
    for (rules, question, expected) in cases {
        let text = format!("{rules}; ask {question}").replace("; ", "\n");
        let value = Oracle::read(&text, &[], 200_000).unwrap().value().ok();
        assert_eq!(value, expected.map(Value::Truth), "{text}");
    }
}
