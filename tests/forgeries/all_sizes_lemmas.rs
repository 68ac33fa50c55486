//! Each condition that a lemma for all sizes must meet, broken alone.

use serde_json::{Value as Json, json};

use crate::all_sizes_samples::*;
use crate::harness::{assert_proved, assert_rejected, lemma, with};

/// Each row is a pointer into the sample's evidence, what is put there, and why that is rejected.
#[track_caller]
fn assert_forgeries((text, entry): Sample, rows: &[(&str, Json, &str)]) {
    for (pointer, part, reason) in rows {
        let forged = with(&entry, &format!("/all_sizes/0/evidence{pointer}"), part.clone());
        assert_rejected(text, &forged, reason);
    }
}

/// Each row is a piece of the sample's puzzle, what is written instead, and why its lemma is then rejected.
#[track_caller]
fn assert_other_rules((text, entry): Sample, rows: &[(&str, &str, &str)]) {
    for (old, new, reason) in rows {
        assert_rejected(&text.replace(old, new), &entry, reason);
    }
}

const MISJUDGED: &str = "shows it wrongly";
const NO_DESCENT: &str = "does not go down";
const NO_REPEAT: &str = "does not repeat";
const WRONG_RULE: &str = "cannot settle";
const UNEVEN: &str = "not the same all along";

#[test]
fn an_honest_lemma_proves_its_claim_and_not_the_opposite() {
    for (text, entry) in samples() {
        assert_proved(text, &entry);
        assert_rejected(text, &with(&entry, "/value", json!(false)), "not the value stated");
        assert_rejected(text, &with(&entry, "/all_sizes", json!([])), "no lemma settles");
    }
}

#[test]
fn an_automaton_must_be_a_whole_table_that_ignores_leading_zeros() {
    assert_forgeries(
        losing_heaps(),
        &[
            ("/losing/positions/next", json!([]), "ragged"),
            ("/losing/positions/next/1", json!([1]), "ragged"),
            ("/losing/positions/next/1/1", json!(3), "ragged"),
            ("/losing/positions/accepting", json!([0, 1, 3]), "ragged"),
            ("/losing/positions/accepting", json!([0]), "leading zeros"),
        ],
    );
}

#[test]
fn losing_positions_must_follow_the_moves_and_play_must_end() {
    assert_forgeries(
        losing_heaps(),
        &[
            ("/losing/positions/accepting", json!([2]), MISJUDGED),
            ("/losing/positions/accepting", json!([]), MISJUDGED),
            ("/losing/ending/sums", json!([]), NO_DESCENT),
            ("/losing/ending/sums", json!([[-1, 0]]), NO_DESCENT),
            ("/losing/ending/sums", json!([[1, -5]]), NO_DESCENT),
            ("/losing/ending", json!({"total": [0, 1]}), NO_DESCENT),
        ],
    );
    assert_forgeries(
        losing_rows(),
        &[
            ("/losing/positions/accepting", json!([1]), MISJUDGED),
            ("/losing/ending", json!({"leftmost": [1, 0]}), NO_DESCENT),
            ("/losing/ending", json!({"rightmost": [1, 1]}), NO_DESCENT),
            ("/losing/ending", json!({"total": []}), NO_DESCENT),
            ("/losing/ending", json!({"sums": [[0, 1]]}), NO_DESCENT),
        ],
    );
    assert_other_rules(
        losing_heaps(),
        &[("move wins", "move loses", MISJUDGED), ("t in 1..", "t in 0..", NO_DESCENT)],
    );
    assert_other_rules(losing_rows(), &[(" if [i] = on", "", NO_DESCENT)]);
}

#[test]
fn grundy_values_need_the_least_missing_value_of_smaller_heaps() {
    let rows =
        [("/grundy/accepting", json!([]), MISJUDGED), ("/grundy/accepting", json!([0, 1, 2]), MISJUDGED)];
    assert_forgeries(grundy(), &rows);
    assert_other_rules(
        grundy(),
        &[
            ("heap - 1", "heap - 2", MISJUDGED),
            ("heap - 1", "heap + 1", "no smaller"),
            ("leave", "leave only", "discards"),
            ("heap - 1", "heap - n", "no Grundy values of their own"),
            ("play", "octal 0.07; play", "no Grundy values of their own"),
        ],
    );
}

#[test]
fn safe_cells_must_be_all_that_are_safe_and_each_within_reach() {
    let (not_safe, unreached, not_marks) = ("just the cells", "safe cell is not reached", "do not just mark");
    assert_forgeries(
        safe(),
        &[
            ("/safe/cells/accepting", json!([]), not_safe),
            ("/safe/cells", json!({"next": [[0, 0, 0, 0]], "accepting": [0]}), not_safe),
            ("/safe/moves", json!(0), unreached),
            ("/safe/from_the_right", json!(true), unreached),
        ],
    );
    assert_other_rules(
        safe(),
        &[
            ("[k+1] += 1", "[k+1] = 1", not_marks),
            ("if [k] = 1", "if [k] = 0", not_marks),
            ("[k+1] += 1", "[k+1] += 1, [k] -= 1", not_marks),
            ("when [n] = 1", "when [n] = 1 and [2] = 0", not_marks),
            ("goal wins", "last move wins", not_safe),
        ],
    );
}

#[test]
fn a_survivor_must_follow_the_recurrence() {
    let (wrong, nothing) = ("recurrence", json!([]));
    assert_forgeries(
        survivor(),
        &[("/survivor/accepting", nothing, wrong), ("/survivor/next/1/2", json!(1), wrong)],
    );
    assert_other_rules(
        survivor(),
        &[("every 2", "every 1", wrong), ("every 2", "every n", "the step varies")],
    );
}

#[test]
fn a_sweep_must_repeat_on_rules_that_are_the_same_all_along() {
    for sample in [strip(), tiled_strip()] {
        assert_forgeries(
            sample,
            &[
                ("/strip/period", json!(2), NO_REPEAT),
                ("/strip/period", json!(0), "does not exist"),
                ("/strip/sample", json!({"n": 9}), "too short"),
                ("/strip/sample", json!({"m": 32}), "no parameter"),
            ],
        );
    }
    assert_other_rules(
        strip(),
        &[
            ("in board", "in board if i != 100", UNEVEN),
            ("in board", "in board if n < 100", UNEVEN),
            ("in board", "in 1..min(n, 100)", UNEVEN),
            ("[i+1]", "[i+1], [n div 100]", UNEVEN),
            ("n in 12..", "n in 1..", "no fact settles"),
        ],
    );
}

#[test]
fn only_a_sweep_of_every_start_speaks_of_every_start() {
    let as_declared = json!({"strip": {"sample": {"n": 32}, "from": 0, "period": 1}});
    assert_forgeries(starts(), &[("", as_declared, WRONG_RULE), ("/starts/sample", json!({}), "too short")]);
    assert_other_rules(
        starts(),
        &[
            ("claim for n in 1.., every start", "start all off; claim for n in 1..", WRONG_RULE),
            ("goal all off", "goal when [1] = off", "the goal is a condition"),
            ("mod 2 = 0", "mod 2 = 1", "claim fails"),
        ],
    );
}

#[test]
fn polynomials_need_an_even_ring_a_prime_and_a_true_period() {
    assert_forgeries(ring(), &[0, -3, 2].map(|period| ("/ring/period", json!(period), NO_REPEAT)));
    assert_other_rules(
        ring(),
        &[
            ("ring n of lamps; move", "row n of lamps; move inside", WRONG_RULE),
            ("claim", "move: flip [1]; claim", WRONG_RULE),
            (
                "lamps; move for i in board: flip [i-1], [i], [i+1]",
                "mod 4; move for i in board: [i] += 2",
                WRONG_RULE,
            ),
        ],
    );
}

#[test]
fn colourings_must_be_invariant_and_blocks_tiled() {
    let (untiled, last) = ("exactly once", "/boards/blocks/1/tilings/3");
    assert_forgeries(
        boards(),
        &[
            ("/boards/colourings/0/modulus", json!(3), "changes the weighted sum"),
            ("/boards/colourings/0/modulus", json!(-2), "negative"),
            ("/boards/colourings/0/weights", json!([]), "does not exist"),
            ("/boards/colourings/0/weights", json!([[1], [1, 1]]), "does not exist"),
            ("/boards/blocks/1/step", json!([1, 1]), untiled),
            ("/boards/blocks/1/first", json!([1, 1]), untiled),
            (last, json!([]), untiled),
            (last, json!(["1(1,1)", "1(1,1)"]), untiled),
            (last, json!(["1(1,2)"]), untiled),
            (last, json!(["2(1,1)"]), "no move"),
        ],
    );
    assert_other_rules(boards(), &[("of squares", "without [m, n] of squares", WRONG_RULE)]);
}

#[test]
fn a_colouring_must_fit_the_values_and_the_way_round_a_ring() {
    let pairs = |board: &str| {
        format!(
            "let n = 5; board {board}; move inside for i in board: [i] += 1, [i+1] += 1; \
             start all 0; goal all 0, [1] = 1; claim for n in 2..: not reachable"
        )
    };
    let colouring = |modulus: i64, weights: Json| {
        let colourings = json!([{"modulus": modulus, "weights": weights}]);
        lemma("reachable", true, json!({"boards": {"colourings": colourings, "blocks": []}}))
    };
    let alternating = colouring(3, json!([[1, 2]]));
    assert_proved(&pairs("row n of mod 3"), &alternating);
    assert_rejected(&pairs("row n of mod 5"), &alternating, "wraps round");
    assert_rejected(&pairs("row n of integers"), &colouring(0, json!([[1, -1]])), NO_REPEAT);
    // It says nothing of the odd rings, which are too many to be left to facts.
    assert_rejected(&pairs("ring n of mod 3"), &alternating, "no lemma settles `reachable`");
}

#[test]
fn a_counterexample_must_be_a_case_in_which_the_claim_fails() {
    let (text, entry) = losing_heaps();
    let text = format!("{}claim for n in 2..: first player wins", text.split("claim").next().unwrap());
    let failing_at = |binders: Json| {
        let mut entry = with(&entry, "/value", json!(false));
        entry["counterexample"] = json!({"binders": binders});
        entry
    };
    assert_proved(&text, &failing_at(json!([1023])));
    assert_rejected(&text, &entry, "claim fails for n = 3");
    for binders in [json!([1022]), json!([1]), json!([]), json!([3, 3])] {
        assert_rejected(&text, &failing_at(binders), "not a case in which");
    }
}

#[test]
fn the_cycle_lemma_gives_the_exact_count_only_for_steps_up_to_1() {
    let claim = |values: &str| {
        format!(
            "let n = 3; board ring n of {values}; \
             claim for n in 0.., every start: count(stays positive(i) for i in board) = max(total, 0)"
        )
    };
    let entry = json!({"value": true, "facts": [], "all_sizes": []});
    for values in ["-1..1", "lamps"] {
        assert_proved(&claim(values), &entry);
    }
    for values in ["-1..2", "mod 3", "integers"] {
        assert_rejected(&claim(values), &entry, "claim fails");
    }
    assert_rejected(&claim("-1..1").replace("in board", "in 2..n"), &entry, "only some cells");
}
