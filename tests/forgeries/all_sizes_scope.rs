//! Lemmas for all sizes, offered for rules that look like those they are meant for, but differ somewhere.

use serde_json::{Value as Json, json};

use crate::harness::{assert_rejected, honest, lemma};

/// The value that the prover finds for a question that goes through its cases one by one.
fn value_of(rules: &str, question: &str) -> Json {
    honest(&format!("{rules}; {question}")).remove(0)["value"].clone()
}

/// The goal can be reached on the board as declared, so the colouring must not rule it out.
#[track_caller]
fn assert_not_ruled_out(rules: &str, binders: &str, modulus: i64, weights: Json, reason: &str) {
    assert_eq!(value_of(rules, "ask reachable"), true);
    let boards = json!({"boards": {"colourings": [{"modulus": modulus, "weights": weights}], "blocks": []}});
    let claim = format!("{rules}; claim for {binders}: not reachable");
    assert_rejected(&claim, &lemma("reachable", true, boards), reason);
}

#[test]
fn a_hole_clips_a_move_on_a_ring_too() {
    let rules = "let n = 5; board ring n without [1] of lamps; move clipped for i in board: flip [i], [i+1]; \
                 start all off, [2] = on; goal all off";
    assert_not_ruled_out(rules, "n in 5..", 2, json!([[1]]), "moves are clipped");
}

#[test]
fn a_change_for_every_cell_leaves_out_the_holes() {
    let rules = "let k = 2; board row 4 + k - k without [2] of lamps; move: flip [i] for i in board; \
                 start all off; goal all on";
    assert_not_ruled_out(rules, "k in 2..", 2, json!([[1]]), "not the same wherever");
}

#[test]
fn a_sum_in_an_amount_keeps_its_condition_and_the_edges() {
    for amount in [
        "sum(1 for j in neighbours(i))",
        "sum(1 for j in neighbours(i)) mod 2",
        "sum(1 for j in 1..2 if j <= i)",
    ] {
        let rules = format!(
            "let n = 5; board row n of lamps; move for i in board: [i] += {amount}; \
             start all off, [1] = on; goal all off"
        );
        assert_not_ruled_out(&rules, "n in 5..", 2, json!([[1]]), "varies over the board");
    }
}

#[test]
fn a_neighbour_on_a_ring_may_have_wrapped_either_way() {
    let rules = "let n = 6; board ring n of mod 3; move for i, j in edges: [i] += 1, [max(i, j)] += 1; \
                 start all 0, [2] = 1; goal all 0";
    assert_not_ruled_out(rules, "k in 2.., n in {2 * k}", 3, json!([[1, 2]]), "not the same all along");
}

#[test]
fn a_lap_along_a_torus_is_no_lap_across_it() {
    let rules = "let n = 5; board torus 3 x n of lamps; move for a, b in neighbours(1, 1): flip [b, 3]; \
                 start all off, [3, 3] = on; goal all off";
    assert_eq!(value_of(rules, "ask which n in 20..25: reachable"), json!([21, 24]));
    let strip = json!({"strip": {"sample": {"n": 32}, "from": 4, "period": 1}});
    let claim = format!("{rules}; claim for n in 20..: not reachable");
    assert_rejected(&claim, &lemma("reachable", true, strip), "not the same all along");
}

#[test]
fn a_sample_cannot_hide_an_open_parameter_by_leaving_it_out() {
    let rules = "let n = 40; let m = 39; board row n of lamps; move for i in 1..n-2: flip [i]; move: flip [m]; \
                 start all off, [n-1] = on; goal all off";
    assert_eq!(value_of(rules, "ask for m in {40}: reachable"), json!([false]));
    for sample in [json!({}), json!({"n": 40}), json!({"m": 39}), json!({"n": 40, "m": 39})] {
        let strip = json!({"strip": {"sample": sample, "from": 2, "period": 1}});
        let claim = format!("{rules}; claim for n in 20.., m in {{n}}: reachable");
        assert_rejected(&claim, &lemma("reachable", true, strip), "not the same all along");
    }
}

#[test]
fn each_split_is_counted_once() {
    let rules = "let n = 5; heaps n; move if sum(1 for p in splits(heap, 2)) mod 2 = 1: leave heap - 1; \
                 play last move wins";
    let every_fourth: Vec<_> = (2..200).step_by(4).collect();
    assert_eq!(value_of(rules, "ask which n in 1..12: first player wins"), json!(every_fourth[..3]));
    assert_eq!(value_of(rules, "ask which n in 1..: first player wins"), json!(every_fourth));
}

#[test]
fn an_octal_game_has_moves_though_none_is_written() {
    let rules = "let n = 1; heaps n; octal 0.77; play last move wins";
    assert_eq!(value_of(rules, "ask first player wins"), true);
    let all = json!({"losing": {"positions": {"next": [[0, 0]], "accepting": [0]}, "ending": {"sums": []}}});
    let claim = format!("{rules}; claim for n in 1..: not first player wins");
    assert_rejected(&claim, &lemma("first player wins", true, all), "octal");
}

#[test]
fn a_goal_ends_a_game_on_heaps_too() {
    let rules = "let n = 5; heaps n; move: leave heap - 1; goal when n = 3; play goal wins";
    let odd_but_3: Vec<_> = (1..200).step_by(2).filter(|n| *n != 3).collect();
    assert_eq!(value_of(rules, "ask which n in 1..9: first player wins"), json!(odd_but_3[..4]));
    assert_eq!(value_of(rules, "ask which n in 1..: first player wins"), json!(odd_but_3));
}

#[test]
fn a_test_of_another_cell_is_not_taken_for_one_of_the_marked_cell() {
    let rules = "let n = 4; board row n of pegs; start all 0; play last move wins; \
                 move for i in board, idiv1 in {min(i + 1, n)} if [idiv1] = 0: [i div 1] += 1";
    assert_eq!(value_of(rules, "ask for n in {2}: first player wins"), json!([true]));
    let all = json!({"next": [[0, 0, 0, 0]], "accepting": [0]});
    let safe = json!({"safe": {"cells": all, "moves": 1, "from_the_right": false}});
    let claim = format!("{rules}; claim for n in 1..: first player wins iff n mod 2 = 1");
    assert_rejected(&claim, &lemma("first player wins", true, safe), "do not just mark");
}
