//! Arguments that misuse the rules Induction and AnyPlay, a round's number, or the kernel's bound on the fewest moves.

use crate::calculation::assert_only_the_first_holds;
use serde_json::{Value as Json, json};

use crate::harness::{assert_proved, assert_rejected, entry};

const NOT_SMALLER: &str = "the induction may leave out";
const NOT_ALLOWED: &str = "may not be allowed";

fn for_all(rule: Json) -> Json {
    json!({"value": true, "facts": [], "branches": [{"holds": true, "arguments": [{"rule": rule}]}]})
}

fn once(at: &[&str]) -> Json {
    json!([{"moves": [{"statement": 1, "at": at}], "times": "1"}])
}

fn induction(among: &str, stages: &[Json]) -> Json {
    for_all(json!({"induction": {"on": 0, "among": among, "stages": stages}}))
}

#[test]
fn an_induction_needs_its_base_and_must_come_down() {
    let text = "let n = 3; track x as integers; move: x -= 1; start x = n; goal x = 0; claim for n in 0..: reachable";
    let (base, step) = (json!({"when": "n = 0"}), json!({"before": once(&[]), "smaller": "n - 1"}));
    assert_proved(text, &induction("n >= 0", &[base.clone(), step.clone()]));
    for (among, stages, why) in [
        ("n >= 0", vec![step.clone()], NOT_SMALLER),
        ("n = n", vec![step.clone()], NOT_SMALLER),
        ("n >= 0", vec![base.clone()], NOT_SMALLER),
        ("n >= 1", vec![json!({"when": "n = 1", "before": once(&[])}), step], NOT_SMALLER),
        ("n >= 0", vec![json!({"smaller": "n"})], NOT_SMALLER),
        ("n >= 0", vec![base.clone(), json!({"smaller": "n - 1"})], NOT_ALLOWED),
        ("n >= 0", vec![base, json!({})], NOT_ALLOWED),
        ("n", vec![], "a condition is needed"),
    ] {
        assert_rejected(text, &induction(among, &stages), why);
    }
}

#[test]
fn the_smaller_puzzles_moves_must_be_the_larger_ones() {
    let text =
        |rules: &str| format!("let n = 3; {rules}; start x = 0; goal x = n; claim for n in 0..: reachable");
    let forged =
        induction("n >= 0", &[json!({"when": "n = 0"}), json!({"smaller": "n - 1", "after": once(&[])})]);
    assert_proved(&text("track x as 0..n; move: x += 1"), &forged);
    assert_rejected(&text("track x as counts; move if x >= n - 1: x += 1"), &forged, NOT_ALLOWED);
}

#[test]
fn a_smaller_board_lies_in_the_corner() {
    let text = |moves: &str| {
        format!(
            "let n = 3; board row n of pegs; {moves}; start all 0; goal all 1; claim for n in 1..: reachable"
        )
    };
    let forged = induction(
        "n >= 1",
        &[
            json!({"when": "n = 1", "before": once(&["1"])}),
            json!({"smaller": "n - 1", "after": once(&["n"])}),
        ],
    );
    assert_proved(&text("move for i in board: [i] += 1"), &forged);
    // At the end of the smaller board, the second change falls off.
    assert_rejected(&text("move clipped for i in board: [i] += 1, [i + 1] -= 1"), &forged, NOT_ALLOWED);
    assert_rejected(&text("move for i in {n}: [i] += 1"), &forged, NOT_ALLOWED);
}

#[test]
fn each_round_of_a_sweep_must_be_allowed() {
    let text = |guard: &str| {
        format!(
            "let n = 3; board row n of pegs; move for i in 1..n-1{guard}: [i] -= 1, [i+1] += 1; start all 0, [1] = 1; goal when [n] = 1; claim for n in 2..: reachable"
        )
    };
    let sweep = |at: &str, times: &str| {
        for_all(json!({"play": [{"moves": [{"statement": 1, "at": [at]}], "counter": "k", "times": times}]}))
    };
    assert_proved(&text(""), &sweep("k", "n - 1"));
    assert_rejected(&text(" if i != 500"), &sweep("k", "n - 1"), NOT_ALLOWED);
    for (at, times) in [("n - k", "n - 1"), ("k", "n"), ("k", "n - 2")] {
        assert_rejected(&text(""), &sweep(at, times), NOT_ALLOWED);
    }
}

#[test]
fn what_is_said_of_a_row_must_hold_before_each_round() {
    let text = "let n = 3; board row n of lamps; move for i in board: flip [i]; start all off; goal all on; claim for n in 1..: reachable";
    let said = |row| {
        for_all(
            json!({"play": [{"moves": [{"statement": 1, "at": ["k"]}], "counter": "k", "times": "n", "row": row}]}),
        )
    };
    assert_proved(text, &said(json!([{"holds": "1", "last": "k - 1"}, {"holds": "0"}])));
    for row in [
        json!([{"holds": "1", "last": "k"}, {"holds": "0"}]),
        json!([{"holds": "1", "last": "k - 2"}, {"holds": "0"}]),
        json!([{"holds": "1"}, {"holds": "0"}]),
    ] {
        assert_rejected(text, &said(row), NOT_ALLOWED);
    }
}

#[test]
fn endless_rounds_must_make_a_move() {
    let text = "let n = 1; track x as counts; move: x -= 1; start x = n; claim for n in 1..: not always ends";
    let never = json!([{"moves": [{"statement": 1, "at": []}], "times": "0"}]);
    assert_rejected(
        text,
        &for_all(json!({"play": [{"moves": [], "inner": never}]})),
        "an endless round is empty",
    );
}

#[test]
fn a_bound_on_the_moves_must_rule_out_one_fewer() {
    let text = "track x as counts; move for d in 1..3: x += d; start x = 0; goal x = 9; ask fewest moves";
    let fewest = |name: &str, times: u32, quantity: &str| {
        let bound = json!({"argument": {"rule": {"kept": [{"quantity": quantity, "trend": "never rises"}]}}});
        entry(
            "fewest moves",
            times,
            json!({"fewest": {"sequence": [{"moves": [name], "times": times}], "lower_bound": bound}}),
        )
    };
    assert_proved(text, &fewest("1(3)", 3, "x - 3 * moves"));
    assert_rejected(text, &fewest("1(1)", 9, "x - 3 * moves"), "a goal position may agree");
    assert_rejected(text, &fewest("1(1)", 9, "x - moves"), "move 1");
}

#[test]
fn a_play_shows_no_start_to_be_stuck() {
    let text = "track x as 0..1; move: x += 1; goal x = 1; ask always solvable";
    let evidence =
        json!({"stuck_at": {"start": [0], "evidence": {"argument": {"rule": {"play": once(&[])}}}}});
    assert_rejected(text, &entry("always solvable", false, evidence), "does not settle");
}

#[test]
fn any_play_will_do_only_if_it_must_end_at_the_goal() {
    for rules in [
        r#"word "AB"^n; move: "AB" -> "BA"; goal word "B"^n "A"^«n|(n + 1)»"#,
        r#"word "AB"^n; move: "AB" -> "BA"; goal word «"B"^n "A"^n|"A"^n "B"^n»"#,
        r#"word "AB"^n; move«| if size < 900»: "AB" -> "BA"; goal word "B"^n "A"^n"#,
        r#"word "AB"^n; move«| whole»: "AB" -> "BA"; goal word "B"^n "A"^n"#,
        r#"word "AB"^n«| in a ring»; move: "AB" -> "BA"; goal when occurrences("AB") = 0"#,
        r#"word "AB"^n; move: «"AB" -> "BA"|"AAB" -> "ABA"»; goal when occurrences("AB") = 0"#,
        "blackboard 1/i for i in 1..n of fractions; move take a, b«| if a < 900»: write a + b + a * b; goal when size = 1",
        "blackboard 1/i for i in 1..n of fractions; move take a, b«|, c»: write a + b + a * b; goal when size = 1",
    ] {
        assert_only_the_first_holds(&format!("let n = 3; {rules}; claim for n in 1..: reachable"));
    }
}

#[test]
fn a_bound_on_the_moves_is_read_at_the_start() {
    let merging = "let n = 3; blackboard 2 for i in 1..n; move take a, b: write a + b; goal when size = 1";
    assert_only_the_first_holds(&format!("{merging}; claim for n in 1..: fewest moves <= n - «1|size»"));

    let counting =
        "track x as fractions; track k as counts; move: k -= 1; start x = 1, k = 15; goal when k = 5";
    let (play, too_few) = (
        json!({"play": [{"moves": [{"statement": 1, "at": []}], "times": "10"}]}),
        json!({"identity": {"kept": [{"quantity": "k + moves", "trend": "never changes"}]}}),
    );
    let arguments = json!([{"rule": play}, {"rule": too_few}]);
    let answer = json!({"value": true, "facts": [], "branches": [{"holds": true, "arguments": arguments}]});
    assert_proved(&format!("{counting}; claim fewest moves >= 10"), &answer);
    assert_rejected(&format!("{counting}; claim fewest moves >= k"), &answer, "");
}
