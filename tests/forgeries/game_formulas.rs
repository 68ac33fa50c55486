//! Forged formulas for the losing positions of games whose moves add fixed vectors.

use serde_json::{Value as Json, json};

use crate::harness::{assert_games_rejected, assert_proved, game_entry, remainders};

const MISJUDGED: &str = "does not show who wins";
const MAY_NOT_END: &str = "may fall for ever";
const NOT_VECTORS: &str = "not fixed vectors";

fn evidence(rule: &str, losing: &Json, falling: &[i64]) -> Json {
    json!({rule: {"losing": losing, "falling": falling}})
}

#[track_caller]
fn assert_formula_rejected(rules: &str, evidence: Json, reason: &str) {
    assert_games_rejected("losing positions", Json::Null, &[(rules, evidence, reason)]);
}

/// Take one or two, and whatever else is given.
fn take_two(more: &str) -> String {
    format!("track x as counts; move for t in 1..2: x -= t; {more}")
}

#[test]
fn a_wrong_description_is_rejected_by_both_rules() {
    let (rules, thirds) = (take_two("play last move wins"), remainders(&[1], 3, &[0]));
    for rule in ["formula", "slot_by_slot"] {
        let genuine = game_entry("losing positions", Json::Null, evidence(rule, &thirds, &[1]));
        assert_proved(&format!("{rules}; ask losing positions"), &genuine);
        let rows = [
            (remainders(&[1], 3, &[1]), MISJUDGED),
            (remainders(&[1], 3, &[0, 1]), MISJUDGED),
            (remainders(&[1], 3, &[]), MISJUDGED),
            (remainders(&[1], 60, &[0, 3, 6, 9, 12]), MISJUDGED),
            (remainders(&[1], 0, &[0, 3, 6, 9, 12]), "does not repeat"),
            (json!({"nim_sum": [null]}), "does not repeat"),
            (remainders(&[1], -3, &[0]), "does not exist"),
            (remainders(&[1, 1], 3, &[0]), "does not exist"),
        ];
        for (losing, reason) in rows {
            assert_formula_rejected(&rules, evidence(rule, &losing, &[1]), reason);
        }
    }
}

#[test]
fn a_far_exception_is_tried() {
    let mut losing = remainders(&[1], 3, &[0]);
    losing["sums"]["except"] = json!([[1_000_000]]);
    let rules = take_two("play last move wins");
    assert_formula_rejected(&rules, evidence("formula", &losing, &[1]), MISJUDGED);
    assert_formula_rejected(&rules, evidence("slot_by_slot", &losing, &[1]), "one small weighted sum");
}

#[test]
fn rules_that_differ_only_far_out_are_noticed() {
    let unfit = "moves that need only fixed values";
    let rows = [
        ("move if x = 3000000: x -= 3; play last move wins", MISJUDGED, MISJUDGED),
        ("move if x > 10^9: x -= 3; play last move wins", MISJUDGED, unfit),
        ("move if x mod 101 = 100: x -= 3; play last move wins", MISJUDGED, unfit),
        ("move: x -= 300; play last move wins", MISJUDGED, MISJUDGED),
        ("goal x = 1000; play goal wins", MISJUDGED, MISJUDGED),
        ("play last move loses", MISJUDGED, MISJUDGED),
        ("move if x * x = 900: x -= 3; play last move wins", NOT_VECTORS, NOT_VECTORS),
        ("goal when x > 50 and prime(x); play goal wins", NOT_VECTORS, NOT_VECTORS),
    ];
    let thirds = remainders(&[1], 3, &[0]);
    for (more, whole, by_slot) in rows {
        assert_formula_rejected(&take_two(more), evidence("formula", &thirds, &[1]), whole);
        assert_formula_rejected(&take_two(more), evidence("slot_by_slot", &thirds, &[1]), by_slot);
    }
    let linked = "track x, y as counts; move: x -= 1; move if x = y + 50: x -= 2; play last move wins";
    assert_formula_rejected(linked, evidence("formula", &remainders(&[1, 0], 2, &[0]), &[1, 0]), NOT_VECTORS);
}

/// In each of these, every move leads from an even number to an odd one or back.
#[test]
fn a_description_that_fits_every_move_is_not_enough_if_play_need_not_end() {
    let rows = [
        ("track x as integers; move: x -= 1", 1),
        ("track x as counts; move: x += 1", -1),
        ("track x as counts; move: x += 1", 1),
        ("track x as counts; move: x -= 1; move: x += 1", 1),
        ("track x as counts; move: x -= 1; move: x += 1", 0),
        ("track x as mod 4; move: x -= 1", 1),
        ("track x as mod 4; move: x -= 1", -1),
    ];
    for rule in ["formula", "slot_by_slot"] {
        for (rules, weight) in rows {
            let forged = evidence(rule, &remainders(&[1], 2, &[0]), &[weight]);
            assert_formula_rejected(&format!("{rules}; play last move wins"), forged, MAY_NOT_END);
        }
    }
}

#[test]
fn a_move_is_legal_only_if_each_of_its_changes_stays_in_bounds() {
    let rules = "track x as counts; move: x -= 3, x += 2; play last move wins";
    for rule in ["formula", "slot_by_slot"] {
        assert_formula_rejected(rules, evidence(rule, &remainders(&[1], 2, &[0]), &[1]), MISJUDGED);
    }
}

#[test]
fn a_formula_says_nothing_of_heaps_or_of_grundy_values() {
    let all_lost = json!({"sums": {"sums": [], "values": [[]]}});
    for rule in ["formula", "slot_by_slot"] {
        let heaps =
            ("heaps 1; octal 0.77; play last move wins", evidence(rule, &all_lost, &[]), "act on heaps");
        assert_games_rejected("first player wins", false, &[heaps]);
        let (rules, thirds) = (take_two("start x = 2; play last move wins"), remainders(&[1], 3, &[0]));
        assert_games_rejected("grundy", 1, &[(&rules, evidence(rule, &thirds, &[1]), "cannot settle")]);
    }
}
