//! Forged evidence that a goal is reached, or reached in the fewest moves.

use serde_json::{Value as Json, json};

use crate::harness::{assert_all_rejected, assert_proved, assert_rejected, entry, honest, with};

const BEHIND: &str = "track x as integers; move: x += 2; start x = 0; goal x = -6";
const GOAL_MISSED: &str = "the moves do not end at the goal";
const NEGATIVE: &str = "a modulus or a count is negative";

fn block(name: &str, times: i64) -> Json {
    json!({"moves": [name], "times": times})
}

#[test]
fn move_counts_need_moves_that_are_always_legal_and_an_exact_goal() {
    let counts = |times: i64| json!({"move_counts": [["1()", times]]});
    let guarded = "track x as integers; move if x < 2: x += 2; start x = 0; goal x = 6";
    let overdrawn = "track x as counts; move: x -= 2, x += 4; start x = 0; goal x = 6";
    let not_linear = "track x as integers; move: x += 2; start x = 0; goal when x * x = 2";
    let multiplied = "track x as counts; move: x *= 2; start x = 1; goal x = 24";
    let rows = [
        (BEHIND, counts(3), GOAL_MISSED),
        (BEHIND, json!({"move_counts": []}), GOAL_MISSED),
        (BEHIND, counts(-3), NEGATIVE),
        (BEHIND, json!({"move_counts": [["0()", 1]]}), "the puzzle has no move 0()"),
        (guarded, counts(3), "move 1() is not legal in every position"),
        (overdrawn, counts(3), "move 1() is not legal in every position"),
        (not_linear, counts(1), GOAL_MISSED),
        (multiplied, counts(3), GOAL_MISSED),
    ];
    assert_all_rejected("reachable", true, &rows);
}

#[test]
fn each_move_of_a_sequence_must_be_legal_in_each_round() {
    let made = |name: &str, times: i64| json!({"sequence": [block(name, times)]});
    let wall = "track x as integers; move if x < 5: x += 1; start x = 0; goal x = 9";
    let late_start = "track x as integers; move if x > 0: x += 1; start x = 0; goal x = 9";
    // In these two the first and the last round are legal, but one between them is not.
    let hole = "track x as integers; move if x != 5: x += 1; start x = 0; goal x = 9";
    let wrapping = "track x as mod 4; track y as counts; move if x < 2: x += 1, y += 1; start all 0; \
                    goal x = 1, y = 5";
    let off_the_end = "board row 2 of lamps; move inside for i in board: flip [i], [i+1]; start all off; \
                       goal [1] = off, [2] = on";
    let read_range = "track x as counts; move for t in 1..x: x += t; start x = 0; goal x = 1";
    let rows = [
        (BEHIND, json!({"sequence": []}), GOAL_MISSED),
        (BEHIND, made("1()", -3), NEGATIVE),
        (BEHIND, json!({"sequence": [{"moves": [], "times": i64::MAX}]}), NEGATIVE),
        (BEHIND, made("7()", 1), "move 7() is not legal where it is made"),
        (wall, made("1()", 9), "a block is not legal as often as it is repeated"),
        (late_start, made("1()", 9), "a block is not legal as often as it is repeated"),
        (hole, made("1()", 9), "move 1() is not legal where it is made"),
        (wrapping, made("1()", 5), "move 1() is not legal where it is made"),
        (off_the_end, made("1(2)", 1), "move 1(2) is not legal where it is made"),
        (read_range, made("1(1)", 1), "move 1(1) is not legal where it is made"),
    ];
    assert_all_rejected("reachable", true, &rows);
}

#[test]
fn a_tiling_must_cover_each_square_once() {
    let (row, ring) = ("board row 3 of squares; tile:; | ##", "board ring 2 of squares; tile:; | ###");
    let illegal = "is not legal where it is made";
    let rows = [
        (row, json!({"tiling": ["1(1)"]}), "do not end at the goal"),
        (row, json!({"tiling": []}), "do not end at the goal"),
        (row, json!({"tiling": ["1(1)", "1(2)"]}), illegal),
        (row, json!({"tiling": ["1(1)", "1(3)"]}), illegal),
        (ring, json!({"tiling": ["1(1)"]}), illegal),
    ];
    assert_all_rejected("tileable", true, &rows);
}

#[test]
fn a_lower_bound_must_rule_out_one_move_fewer() {
    let rules = "track x as integers; move: x += 1; move: x += 2; start x = 0; goal x = 4";
    let weight = json!({"obstacles": [{"shortfall": [{"weight": {"weights": [1]}}]}]});
    let search = json!({"exhaustive": {"fences": []}});
    for bound in [&weight, &search] {
        let shortest = entry(
            "fewest moves",
            2,
            json!({"fewest": {"sequence": [block("2()", 2)], "lower_bound": bound}}),
        );
        assert_proved(&format!("{rules}; ask fewest moves"), &shortest);
    }
    let longer = |bound: Json| json!({"fewest": {"sequence": [block("1()", 2), block("2()", 1)], "lower_bound": bound}});
    let rows = [
        (rules, longer(weight), "no obstacle rules out"),
        (rules, longer(search), "the search reaches the goal after 2 moves"),
        (rules, json!({"fewest": {"sequence": [], "lower_bound": {"obstacles": []}}}), GOAL_MISSED),
    ];
    assert_all_rejected("fewest moves", 3, &rows);
}

#[test]
fn a_kernel_must_hold_every_combination_that_does_nothing() {
    let rules = "board ring 3 of lamps; move for i in board: flip [i], [i+1]; start all on, [3] = off; \
                 goal all off";
    let census = &honest(&format!("{rules}; ask solvable starts"))[0]["facts"][0]["evidence"]["census"];
    let kernel = json!({"moves": ["1(1)", "1(2)", "1(3)"], "basis": [[1, 1, 1]], "census": census});
    let shortest = json!({"fewest": {"sequence": [block("1(1)", 1)], "lower_bound": {"kernel": kernel}}});
    assert_proved(&format!("{rules}; ask fewest moves"), &entry("fewest moves", 1, shortest));

    let longer = |kernel: Json| json!({"fewest": {"sequence": [block("1(2)", 1), block("1(3)", 1)], "lower_bound": {"kernel": kernel}}});
    let with_basis = |basis: Json| longer(with(&kernel, "/basis", basis));
    let bad_kernel = "the combinations that do nothing are wrong or incomplete";
    let rows = [
        (rules, longer(kernel.clone()), "another solution has only 1 moves"),
        (rules, with_basis(json!([])), bad_kernel),
        (rules, with_basis(json!([[]])), bad_kernel),
        (rules, with_basis(json!([[1, 0, 1]])), bad_kernel),
        (rules, with_basis(json!([[1, 1, 1], [1, 1, 1]])), bad_kernel),
        (rules, with_basis(json!([[1, 1, 3]])), "does not exist"),
        (rules, longer(json!({"moves": ["1(2)", "1(3)"], "basis": [], "census": census})), bad_kernel),
    ];
    assert_all_rejected("fewest moves", 2, &rows);
}

#[test]
fn a_block_must_make_some_move_whatever_the_lower_bound() {
    let text = "board ring 3 of lamps; move for i in board: flip [i], [i+1]; start all on, [1] = off; \
                goal all off; ask fewest moves";
    let genuine = honest(text).remove(0);
    for idle in [json!({"moves": [], "times": -5}), json!({"moves": [], "times": 1}), block("1(1)", 0)] {
        let forged = with(&genuine, "/facts/0/evidence/fewest/sequence", json!([block("1(2)", 1), idle]));
        assert_rejected(text, &forged, NEGATIVE);
    }
}
