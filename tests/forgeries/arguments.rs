//! Arguments that misuse a rule of the kernel, and branches that leave cases out.

use serde_json::{Value as Json, json};

use crate::harness::{assert_proved, assert_rejected, entry, fact, with};

const EVEN: &str = "let n = 3; track x as integers; move: x += 2; start x = 0";

fn argument(rule: Json) -> Json {
    json!({"argument": {"rule": rule}})
}

fn about(query: &str, value: impl Into<Json>, evidence: Json) -> Json {
    json!({"value": value.into(), "facts": [fact(query, json!({"about": [0, []]}), evidence)]})
}

fn kept(quantity: &str, trend: &str) -> Json {
    json!({"kept": [{"quantity": quantity, "trend": trend}]})
}

fn play(times: &str) -> Json {
    json!({"play": [{"moves": [{"statement": 1, "at": []}], "times": times}]})
}

fn branch(values: [i64; 2], holds: bool, rule: Json) -> Json {
    json!({"values": values, "holds": holds, "arguments": [{"rule": rule}]})
}

#[test]
fn what_is_kept_must_be_kept_and_must_tell_the_goal_apart() {
    let (text, forged) =
        (format!("{EVEN}; ask reachable(x = 3)"), |rule| about("reachable", false, argument(rule)));
    assert_proved(&text, &forged(kept("x mod 2", "never changes")));
    for (rule, why) in [
        (kept("x mod 4", "never changes"), "move 1"),
        (kept("x", "never rises"), "move 1"),
        (kept("x", "never falls"), "a goal position may agree"),
        (kept("x mod 0", "never changes"), "division"),
        (kept("x mod 2", "reachable"), "no trend"),
        (kept("x mod y", "never changes"), "not declared"),
        (kept("x\nmove: x += 1", "never changes"), "does not fit"),
        (json!({"kept": []}), "a goal position may agree"),
        (json!({"kept": [{"quantity": "x"}]}), "no trend"),
        (json!({"kept": [{"quantity": "x > 3"}]}), "at the start"),
        (json!({"kept": [{"quantity": "x != 3"}]}), "move 1"),
        (json!({"kept": [{"quantity": "moves = 0"}]}), "move 1"),
        (json!({"every_move": {}}), "does not settle"),
    ] {
        assert_rejected(&text, &forged(rule), why);
    }
}

#[test]
fn a_side_fact_may_be_used_only_after_it_is_shown() {
    let text = "track x, y as integers; move: x += y, y += 2; start x = 0, y = 0; ask reachable(x = 1)";
    let [side, main] =
        ["y mod 2", "x mod 2"].map(|quantity| json!({"quantity": quantity, "trend": "never changes"}));
    assert_proved(text, &about("reachable", false, argument(json!({"kept": [side, main]}))));
    assert_rejected(text, &about("reachable", false, argument(json!({"kept": [main, side]}))), "move 1");
}

#[test]
fn a_descent_needs_a_fall_at_every_move_and_a_floor() {
    let ends =
        |measures: Json| entry("always ends", true, argument(json!({"descent": {"measures": measures}})));
    let puzzle = |values: &str, more: &str| {
        format!("track x, y as {values}; move: x -= 1{more}; start all 5; ask always ends")
    };
    assert_proved(&puzzle("counts", ""), &ends(json!([{"quantity": "x"}])));
    assert_rejected(&puzzle("integers", ""), &ends(json!([{"quantity": "x"}])), "no bound");
    assert_rejected(&puzzle("integers", ""), &ends(json!([{"quantity": "x", "bound": "0"}])), "no bound");
    assert_rejected(&puzzle("integers", ""), &ends(json!([{"quantity": "x", "bound": "x - 1"}])), "move 1");
    assert_rejected(&puzzle("counts", ""), &ends(json!([{"quantity": "x", "rises": true}])), "move 1");
    assert_rejected(&puzzle("counts", ""), &ends(json!([])), "move 1");
    assert_rejected(&puzzle("counts", "; move: y += 1"), &ends(json!([{"quantity": "x"}])), "move 2");
    let both = ends(json!([{"quantity": "x"}, {"quantity": "y"}]));
    assert_proved(&puzzle("counts", ", y += 9; move: y -= 1"), &both);
    assert_rejected(&puzzle("counts", ", y += 9; move: y -= 1, x += 1"), &both, "move 2");
}

#[test]
fn only_a_form_that_is_never_negative_is_its_own_floor() {
    let ends = |quantity: &str| {
        entry("always ends", true, argument(json!({"descent": {"measures": [{"quantity": quantity}]}})))
    };
    let puzzle =
        |guard: &str| format!("track x as integers; move if {guard}: x -= 1; start x = -1; ask always ends");
    assert_proved(&puzzle("x > 0"), &ends("x^2"));
    for quantity in ["-(x^2)", "x^3", "min(x, 0)", "0 - abs(x)", "x * abs(x)"] {
        assert_rejected(&puzzle("x < 0"), &ends(quantity), "no bound");
    }
}

#[test]
fn a_floor_cannot_be_a_place_that_moves_with_the_position() {
    let text = "track x as integers; move: x -= 1; start x = 0; ask always ends";
    let given = json!([{"quantity": "any(x = k for k in x - 9..x + 9)"}]);
    assert_rejected(
        text,
        &entry(
            "always ends",
            true,
            argument(json!({"descent": {"given": given, "measures": [{"quantity": "x"}]}})),
        ),
        "",
    );
}

#[test]
fn every_round_of_a_play_must_be_allowed() {
    let text = |rules: &str| format!("track x as {rules}; start x = 0; ask reachable(x = 20)");
    assert_proved(&text("integers; move: x += 2"), &about("reachable", true, argument(play("10"))));
    for (rules, times) in [
        ("integers; move: x += 2", "9"),
        ("integers; move: x -= 2", "-10"),
        ("integers; move if x != 12: x += 2", "10"),
        ("0..19; move: x += 2", "10"),
        ("integers; move: x += 2 + x", "10"),
    ] {
        assert_rejected(&text(rules), &about("reachable", true, argument(play(times))), "may not be allowed");
    }
    let endless =
        entry("always ends", false, argument(json!({"play": [{"moves": [{"statement": 1, "at": []}]}]})));
    assert_proved(&format!("{EVEN}; ask always ends"), &endless);
    assert_rejected(
        "track x as 0..10^9; move: x += 2; start x = 0; ask always ends",
        &endless,
        "may not be allowed",
    );
    assert_rejected(
        &format!("{EVEN}; ask always ends"),
        &entry("always ends", false, argument(json!({"play": [{"moves": []}]}))),
        "empty",
    );
}

#[test]
fn a_breach_needs_a_position_and_a_move_of_the_puzzle() {
    let text = "board row 9 of counts; move for i in 2..8: [i] -= 1, [i+1] += 1; ask [3] never changes";
    let breach = |usual: &str, at: &str| {
        let rule = json!({"breach": {"position": {"usual": usual, "except": [], "tracks": []}, "move": {"statement": 1, "at": [at]}}});
        about("never changes", false, argument(rule))
    };
    assert_proved(text, &breach("1", "2"));
    for (usual, at, why) in [
        ("0", "2", "no such move"),
        ("-1", "2", "out of bounds"),
        ("1", "5", "allowed"),
        ("1", "1", "allowed"),
    ] {
        assert_rejected(text, &breach(usual, at), why);
    }
    assert_rejected(
        text,
        &about("never changes", false, json!({"breach": {"position": [0, 1], "move": "1(2)"}})),
        "does not exist",
    );
    assert_rejected(text, &about("never changes", true, json!({"explored": {}})), "infinitely many");
}

#[test]
fn covering_the_board_says_nothing_of_another_condition() {
    let text = |total: usize| format!("board row 4 of squares; tile:\n | ##\nask reachable(total = {total})");
    assert_rejected(
        &text(1),
        &about("reachable", true, json!({"tiling": ["1(1)", "1(3)"]})),
        "do not end at the goal",
    );
    assert_rejected(&text(2), &about("reachable", false, json!({"no_tiling": []})), "not a bare board");
}

#[test]
fn a_greatest_value_over_an_empty_range_loses_no_case() {
    let text = "claim for n in 0.., k in 0..: (n >= 1 and max(k * i + 5 for i in 1..n) = 5) or k >= 1";
    assert_rejected(
        text,
        &json!({"value": true, "facts": [], "branches": [{"holds": true, "arguments": []}]}),
        "may fail",
    );
}

#[test]
fn what_all_says_within_its_range_says_nothing_outside_it() {
    let text = "let x = 0; track y as counts; move: y += 0; start y = x * x; \
        claim for k in 1.., x in 0..: (all((x + i) mod 2 = 0 for i in 0..k - x) and k = 1) implies always(y <= 10^12)";
    let arguments = [json!({"rule": kept("y", "never changes")})];
    assert_rejected(
        text,
        &json!({"value": true, "facts": [], "branches": [{"holds": true, "arguments": arguments}]}),
        "may agree",
    );
}

#[test]
fn no_outcome_may_be_left_out() {
    let text = "track x as counts; move: x -= 2; move: x -= 3; start x = 4; ask outcomes(x)";
    let plays = [json!([{"moves": ["1()"], "times": 2}]), json!([{"moves": ["2()"], "times": 1}])];
    let outcomes = |value: Json, plays: &[Json]| {
        about("outcomes", value, json!({"outcomes": {"plays": plays, "only": {"rule": {"kept": []}}}}))
    };
    assert_proved(text, &outcomes(json!([0, 1]), &plays));
    assert_rejected(text, &outcomes(json!([0]), &plays[..1]), "a goal position may agree");
    assert_rejected(text, &outcomes(json!([4]), &[json!([])]), "no move is left");
}

#[test]
fn a_fact_about_the_goal_is_none_about_a_condition() {
    let text = format!("{EVEN}; goal x = 3; ask reachable(x = 4)");
    let parity = json!({"invariants": [{"modulus": 2, "weights": [1]}]});
    assert_rejected(&text, &entry("reachable", false, parity.clone()), "no fact");
    assert_rejected(&text, &about("reachable", false, parity.clone()), "no invariant tells");
    assert_rejected(
        &text,
        &with(&about("reachable", false, parity), "/facts/0/cases/0/about", json!([1, []])),
        "does not exist",
    );
}

#[test]
fn branches_must_cover_the_whole_range_and_say_what_they_show() {
    let (text, parity) =
        (format!("{EVEN}; ask which n in 0..: reachable(x = n)"), kept("x mod 2", "never changes"));
    let [even, odd] = [branch([0, 2], true, play("n / 2")), branch([1, 2], false, parity.clone())];
    let answer = |branches: &[&Json]| json!({"value": (0..200).step_by(2).collect::<Vec<_>>(), "facts": [], "branches": branches});
    assert_proved(&text, &answer(&[&even, &odd]));
    for (forged, why) in [
        (answer(&[&even]), "leave out"),
        (answer(&[&odd, &even]), "leave out"),
        (answer(&[&even, &branch([1, 4], false, parity.clone())]), "leave out"),
        (answer(&[&branch([0, 0], true, play("0"))]), "leave out"),
        (answer(&[&branch([2, 2], true, play("n / 2")), &branch([3, 2], false, parity.clone())]), "no fact"),
        (answer(&[&even, &branch([1, 2], true, parity.clone())]), "opposite"),
        (answer(&[&branch([0, 1], false, parity)]), "a goal position may agree"),
    ] {
        assert_rejected(&text, &forged, why);
    }
}
