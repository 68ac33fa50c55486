//! Genuine facts about every start of a game, offered for other games or for starts that they do not cover.

use serde_json::{Value as Json, json};

use crate::harness::{assert_proved, assert_rejected, game_entry, remainders, with};

const HEAP: &str = "let n = 1; let m = 2; heaps n; move for t in 1..m: leave heap - t; play last move wins";
const NUMBER: &str = "let n = 1; let m = 2; let g = 0; track x as counts; move for t in 1..m: x -= t; \
                      start x = n; goal x = g; play goal wins";

/// Each game, with an entry that upholds a claim because the multiples of 3 are lost.
fn games() -> [(&'static str, Json); 2] {
    let values = json!({"heap_values": {"values": [0, 1, 2], "period": 3}});
    let formula = json!({"formula": {"losing": remainders(&[1], 3, &[0]), "falling": [1]}});
    [(HEAP, values), (NUMBER, formula)]
        .map(|(rules, evidence)| (rules, game_entry("first player wins", true, evidence)))
}

#[test]
fn a_fact_holds_only_for_its_own_moves_and_goal() {
    let thirds = "first player wins iff n != 0 (mod 3)";
    for (rules, holds) in games() {
        assert_proved(&format!("{rules}; claim for n in 0..: {thirds}"), &holds);
        assert_rejected(
            &format!("{rules}; claim for m in {{3}}, n in 0..9: {thirds}"),
            &holds,
            "no fact settles",
        );
        assert_rejected(
            &format!("{rules}; claim for m in 2.., n in 0..9: {thirds}"),
            &holds,
            "whole open range",
        );
        let elsewhere = with(&holds, "/facts/0/cases/0", json!({"set": {"m": 2}, "every_start": true}));
        let text = format!("{}; claim for n in 0..9: {thirds}", rules.replace("m = 2", "m = 3"));
        assert_rejected(&text, &elsewhere, "no fact settles");
        let open = with(&holds, "/facts/0/cases/0", json!({"open": "m", "every_start": true}));
        assert_rejected(&format!("{rules}; claim for m in 2..: first player wins"), &open, "cannot settle");
    }
    let [_, (rules, holds)] = games();
    assert_rejected(
        &format!("{rules}; claim for g in {{1}}, n in 0..9: {thirds}"),
        &holds,
        "no fact settles",
    );
}

#[test]
fn a_start_that_follows_the_open_binder_is_tried_until_it_repeats() {
    for (rules, holds) in games() {
        let claim = |start: &str| format!("{rules}; claim for k in 0.., n in {{{start}}}: first player wins");
        assert_proved(&claim("3 * k + 13"), &holds);
        assert_rejected(&claim("k + 13"), &holds, "the claim fails for k = 2");
        assert_rejected(&claim("max(1, k - 500)"), &holds, "the claim fails for k = 503");
        for start in ["min(3 * k + 1, 3000)", "1 + (k div 1000)", "3001 - 3 * k"] {
            assert_rejected(&claim(start), &holds, "whole open range");
        }
    }
}

#[test]
fn a_claim_is_tried_for_a_whole_period_after_each_threshold() {
    for (rules, holds) in games() {
        for (excuse, failure) in [
            ("n < 10^9", "n = 1000000002"),
            ("n != 3000", "n = 3000"),
            ("n < 1000 or n > 1003", "n = 1002"),
            ("n < 1000 or n mod 7 != 6", "n = 1014"),
            ("n * n < 1000", "n = 33"),
        ] {
            assert_rejected(
                &format!("{rules}; claim for n in 0..: first player wins or {excuse}"),
                &holds,
                failure,
            );
        }
    }
}

#[test]
fn a_goal_that_the_formula_leaves_out_is_not_skipped_among_the_starts() {
    let text = "track x as 0..9; move if x < 9: x -= 1; goal x = 9; play goal wins; \
                claim for every start: first player wins iff x = 1 (mod 2)";
    let losing = remainders(&[1], 2, &[0]);
    for evidence in
        [json!({"formula": {"losing": losing, "falling": [1]}}), json!({"game_table": {"losing": losing}})]
    {
        assert_rejected(
            text,
            &game_entry("first player wins", true, evidence),
            "the claim fails for one start",
        );
    }
}
