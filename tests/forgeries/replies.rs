//! Arguments that misuse the rule Reply, a witness, or a formula for the answer.

use crate::calculation::assert_only_the_first_holds;
use serde_json::{Value as Json, json};

use crate::harness::{assert_proved, assert_rejected, entry, with};

const TAKE: &str = "move for t in 1..3: leave heap - t";
const KEEPS: &str = "may keep what a position is worth";
const NO_ANSWER: &str = "no move to a lower worth";
const NOT_ALLOWED: &str = "may not be allowed";

fn taking(amount: &str) -> Json {
    json!({"move": {"statement": 1, "at": [amount]}})
}

fn reply(worth: &str, answers: &[Json]) -> Json {
    json!({"reply": {"worth": worth, "answers": answers}})
}

fn by_values() -> Json {
    json!({"reply": {"worth": "heap mod 4", "target": "v", "answers": [taking("(heap mod 4) - v")]}})
}

fn wins(value: bool, rule: Json) -> Json {
    entry("first player wins", value, json!({"argument": {"rule": rule}}))
}

#[test]
fn no_move_may_join_two_losing_positions_and_each_other_needs_one() {
    let (text, back) =
        (format!("heaps 9; {TAKE}; play last move wins; ask first player wins"), [taking("heap mod 4")]);
    assert_proved(&text, &wins(true, reply("heap mod 4 = 0", &back)));
    let only_when = [json!({"when": "heap < 1000", "move": {"statement": 1, "at": ["heap mod 4"]}})];
    for (value, rule, why) in [
        (false, reply("heap mod 4 = 0", &back), "gives the value true"),
        (false, reply("heap mod 3 = 0", &[taking("heap mod 3")]), KEEPS),
        (false, reply("heap mod 4 = 0 or heap = 9", &back), KEEPS),
        (true, reply("heap mod 5 = 0", &[taking("heap mod 5")]), NOT_ALLOWED),
        (true, reply("heap mod 4 = 0", &[taking("1")]), NO_ANSWER),
        (true, reply("heap mod 4 = 0", &only_when), NO_ANSWER),
        (true, reply("heap mod 5 = 0", &[]), NO_ANSWER),
        (true, reply("moves mod 2 = 1", &back), "reads a position"),
    ] {
        assert_rejected(&text, &wins(value, rule), why);
    }
}

#[test]
fn the_ending_decides_what_a_position_without_moves_is_worth() {
    let misere = |start: u32| format!("heaps {start}; {TAKE}; play last move loses; ask first player wins");
    assert_proved(&misere(9), &wins(false, reply("heap mod 4 = 1", &[taking("(heap - 1) mod 4")])));
    assert_rejected(&misere(8), &wins(false, reply("heap mod 4 = 0", &[taking("heap mod 4")])), NO_ANSWER);
    assert_rejected(&misere(8), &wins(false, by_values()), "not of the kind");
    let stuck = "heaps 1; move if heap > 1: leave 1; play last move loses; ask first player wins";
    assert_rejected(
        stuck,
        &wins(false, reply("heap = 1", &[json!({"move": {"statement": 1, "at": []}})])),
        NO_ANSWER,
    );
}

#[test]
fn several_heaps_need_values_unless_each_move_clears_the_others() {
    let (lost, several) = (reply("heap mod 4 = 0", &[taking("heap mod 4")]), "several heaps");
    let two = |moves: &str| format!("heaps 5, 5; {moves}; play last move wins; ask first player wins");
    assert_proved(&two(TAKE), &wins(false, by_values()));
    assert_rejected(&two(TAKE), &wins(true, lost.clone()), several);
    let clearing = "move for t in 1..3: leave only heap - t";
    assert_proved(&two(clearing), &wins(true, lost.clone()));
    assert_rejected(&two(clearing), &wins(false, by_values()), several);
    let splitting = format!(
        "heaps 8; {TAKE}; move for p in splits(heap, 2): leave p; play last move wins; ask first player wins"
    );
    assert_rejected(&splitting, &wins(false, lost), several);
    assert_rejected(&splitting, &wins(false, by_values()), KEEPS);
}

#[test]
fn a_grundy_value_needs_every_lower_one() {
    let (text, grundy) =
        (format!("heaps 6; {TAKE}; play last move wins; ask grundy"), |value: u32, rule: Json| {
            entry("grundy", value, json!({"argument": {"rule": rule}}))
        });
    assert_proved(&text, &grundy(2, by_values()));
    assert_rejected(&text, &grundy(1, reply("heap mod 4 = 0", &[taking("heap mod 4")])), "not of the kind");
    let doubled = json!({"reply": {"worth": "2 * (heap mod 4)", "answers": [taking("heap mod 4")]}});
    assert_rejected(&text, &grundy(4, doubled), NO_ANSWER);
    assert_rejected(&text, &grundy(0, reply("-(heap mod 4)", &[])), NO_ANSWER);
}

#[test]
fn play_must_end() {
    let text = format!("heaps 8; {TAKE}; move: leave heap + 1; play last move wins; ask first player wins");
    assert_rejected(&text, &wins(false, reply("heap mod 4 = 0", &[taking("heap mod 4")])), "no bound");
    let lamp = "track x as lamps; move: flip x; start x = 0; play last move wins; ask first player wins";
    assert_rejected(
        lamp,
        &wins(false, reply("x = 0", &[json!({"move": {"statement": 1, "at": []}})])),
        "move 1",
    );
}

#[test]
fn a_further_name_does_not_change_the_worth() {
    // If the answer's `k` hid the parameter there too, every position would be lost after the move.
    let text =
        "let k = 5; heaps 5; move for t in 1..3: leave heap - t; play last move wins; ask first player wins";
    let last = json!({"name": "k", "condition": "k <= 1", "fails_at": "2"});
    let answer = json!({"last": last, "move": {"statement": 1, "at": ["1"]}});
    assert_rejected(text, &wins(false, reply("heap mod k = 0", &[answer])), NO_ANSWER);
}

#[test]
fn the_last_number_must_exist() {
    let text =
        "heaps 15; move for t in 1..(heap div 2): leave heap - t; play last move wins; ask first player wins";
    let last = json!({"name": "r", "condition": "2^r - 1 <= heap", "fails_at": "heap + 1"});
    let honest = wins(
        false,
        reply(
            "any(heap = 2^r - 1 for r in 0..heap)",
            &[json!({"last": last, "move": {"statement": 1, "at": ["heap + 1 - 2^r"]}})],
        ),
    );
    assert_proved(text, &honest);
    let forged = |field: &str, text: &str| {
        with(&honest, &format!("/facts/0/evidence/argument/rule/reply/answers/0/last/{field}"), json!(text))
    };
    for forged in [forged("fails_at", "5"), forged("condition", "r >= 0"), forged("condition", "r < 0")] {
        assert_rejected(text, &forged, NO_ANSWER);
    }
    assert_rejected(&text.replace("(heap div 2)", "((heap + 1) div 2)"), &honest, KEEPS);
}

fn calculated(value: Json, branch: Json) -> Json {
    json!({"value": value, "facts": [], "branches": [branch]})
}

#[test]
fn a_witness_must_be_among_the_binders_values() {
    let text = |clause: &str| {
        format!(
            "let a = 1; heaps a; {TAKE}; play last move wins; claim for n in 4..: any(not first player wins for a in {clause})"
        )
    };
    let chosen = |values: Json| {
        calculated(
            json!(true),
            json!({"holds": true, "arguments": [{"rule": {"witness": values}}, {"rule": by_values()}]}),
        )
    };
    assert_proved(&text("1..n"), &chosen(json!(["4"])));
    for (clause, values) in [("1..n", "8"), ("1..n", "3"), ("{n, 5}", "4"), ("1..n if a != 4", "4")] {
        assert_rejected(&text(clause), &chosen(json!([values])), "a part of the question may fail");
    }
    assert_rejected(&text("1..n"), &chosen(json!([])), "one value for each binder");
}

#[test]
fn a_formula_must_be_the_bodys_value_in_every_case() {
    let text = format!("let n = 1; heaps n; {TAKE}; play last move wins; ask for n in 197..: grundy");
    let answer = |value: Json, formula: &str| {
        calculated(value, json!({"holds": true, "formula": formula, "arguments": [{"rule": by_values()}]}))
    };
    let honest = answer(json!([1, 2, 3]), "n mod 4");
    assert_proved(&text, &honest);
    assert_rejected(&text, &answer(json!([1, 2, 3]), "n - 196"), "a part of the question may fail");
    assert_rejected(&text, &answer(json!([true, true, true]), "n mod 4 != 0"), "of the body's kind");
    assert_rejected(&text, &with(&honest, "/branches/0/holds", json!(false)), "of the body's kind");
    let claim = text.replace("ask for n in 197..: grundy", "claim for n in 1..: first player wins");
    assert_rejected(&claim, &answer(json!(true), "n mod 4 != 0"), "do not suit the question");
}

#[test]
fn an_answer_on_a_word_or_with_a_lone_piece_must_be_there_to_make() {
    let (on_a_word, with_a_piece) = (
        "claim for n in 1..: first player wins iff n mod 3 != 0",
        "claim for n in 1..: first player wins iff n mod 4 != 0",
    );
    let step = "move for i in board, k in 1..3 if [i] = 1 and i >= k";
    for (rules, claim) in [
        (r#"word "A"^n; move: "A" -> ""; move«| if size < 900»: "AA" -> """#.to_owned(), on_a_word),
        (r#"word "A"^n; move: "A" -> ""; move«| whole»: "AA" -> """#.into(), on_a_word),
        (r#"word "«A|AB»"^n; move: "A" -> ""; move: "AA" -> """#.into(), on_a_word),
        (r#"word "A"^n; move: "A" -> ""; move: "«AA|AAA»" -> """#.into(), on_a_word),
        (
            format!(
                "board row 0.. of pegs; {step}: [i] -= 1, [i - k] += 1; start all 0, [n] = 1«|, [0] = 1»"
            ),
            with_a_piece,
        ),
        (
            format!(
                "board row 0.. of pegs; {step}«| and i != 901»: [i] -= 1, [i - k] += 1; start all 0, [n] = 1"
            ),
            with_a_piece,
        ),
    ] {
        assert_only_the_first_holds(&format!("let n = 5; {rules}; play last move wins; {claim}"));
    }
}
