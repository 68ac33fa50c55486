//! What the new forms mean, and what is refused.

use serde_json::json;

use crate::{json, parse, values};

const DOWN: &str = "track x as counts; move: x -= 2; move: x -= 3; start x = 7";

#[test]
fn play_is_followed_from_the_start() {
    let questions = "ask reachable(x = 6); ask reachable(x = 1); ask always(x <= initial(x)); ask always ends; ask outcomes(x); ask outcomes(moves)";
    assert_eq!(values(&format!("{DOWN}; {questions}")), json!([false, true, true, true, [0, 1], [2, 3]]));
    assert_eq!(
        values(&format!("{DOWN}; ask which k in 0..7: reachable(x = k and moves = 2)")),
        json!([[1, 2, 3]])
    );
}

#[test]
fn a_goal_does_not_stop_play() {
    let questions =
        "ask outcomes(x); ask reachable(at goal and not stuck); ask always(at goal implies moves = 1)";
    assert_eq!(values(&format!("{DOWN}; goal x = 5; {questions}")), json!([[0, 1], true, true]));
}

#[test]
fn moves_are_counted_round_a_loop() {
    let dial = "track x as mod 5; move: x = x * x + 1; start x = 0";
    assert_eq!(
        values(&format!(
            "{dial}; ask reachable(x = 2 and moves = 1001); ask reachable(x = 2 and moves = 1000)"
        )),
        json!([true, false])
    );
    assert_eq!(values(&format!("{dial}; ask always ends; ask outcomes(x)")), json!([false, []]));
}

#[test]
fn heaps_can_get_stuck() {
    let splitting = "heaps 8; move for p in splits(heap, 2): leave p";
    assert_eq!(
        values(&format!("{splitting}; ask always ends; ask outcomes(moves); ask reachable(stuck)")),
        json!([true, [7], true])
    );
}

#[test]
fn a_trend_is_about_positions_that_play_never_comes_to() {
    let text = "track x as 0..9; move if x = 9: x = 0; move if x < 3: x += 1; start x = 0; ask x never falls; ask always(x >= moves)";
    assert_eq!(values(text), json!([false, true]));
    assert_eq!(json(text)[0]["counterexample"], json!({"position": [9], "move": "1()"}));
}

#[test]
fn a_quantity_stands_in_brackets_and_a_binder_may_hide_it() {
    let rules = "board row 3 of counts; quantity S = [1] + [2]; quantity full = all([i] > 0 for i in board); move if S < 9: [3] += 1; start all 2";
    let questions =
        "ask 2 * S; ask sum(S for S in 1..3); ask sum(S * k for k in 1..2 if full); ask full never changes";
    assert_eq!(values(&format!("{rules}; {questions}")), json!([8, 6, 12, false]));
}

#[test]
fn a_quantity_follows_the_parameter_that_a_question_varies() {
    assert_eq!(
        values(
            "let n = 2; track x as counts; quantity q = x mod n; move: x += 6; ask which n in 2..7: q never changes"
        ),
        json!([[2, 3, 6]])
    );
}

#[test]
fn a_file_keeps_its_own_names() {
    let rules = "let always = 2; let using = 1; track moves, stuck, quantity as counts; move:\nquantity += 1, moves += always; start all using";
    assert_eq!(
        values(&format!(
            "{rules}; ask moves + stuck; ask reachable(moves = 2); ask always(moves mod always = using)"
        )),
        json!([2, false, true])
    );
}

#[test]
fn a_slip_is_refused_with_its_place_and_a_hint() {
    for (slip, message) in [
        ("ask moves", "`moves` has no meaning here"),
        ("move if stuck: x += 1", "`stuck` has no meaning here"),
        ("ask (x + moves) never changes", "`moves` has no meaning here"),
        ("quantity q = initial(x); ask q", "`initial` has no meaning here"),
        ("ask reachable(x)", "a condition is needed"),
        ("ask outcomes(x = 1)", "a number is needed"),
        ("ask (x = 1) never rises", "a number is needed"),
        ("ask x = 1 never changes", "two ways"),
        ("ask reachable(always ends)", "cannot stand inside"),
        ("ask reachable(at goal)", "needs a goal"),
        ("ask for k in 1..2: outcomes(x + k)", "only be asked for by itself"),
        ("ask x using x", "`using` needs"),
        ("quantity x = 1", "already declared"),
        ("quantity q = q + 1", "used before it is declared"),
        ("quantity q = x; let m = q", "no position here"),
    ] {
        let error = parse(&format!("{DOWN}; {slip}")).expect_err(slip);
        assert!(
            error.message().contains(message) && error.line().is_some() && error.hint().is_some(),
            "{slip}: {error}"
        );
    }
    assert!(parse("track x as counts; ask always(x > 0)").unwrap_err().message().contains("needs a start"));
}

#[test]
fn quantities_that_use_each_other_too_much_are_refused() {
    let chain = |uses: usize, count: usize| {
        let each = (1..=count).map(|level| {
            format!("; quantity q{level} = {}", vec![format!("q{}", level - 1); uses].join(" + "))
        });
        parse(&format!("track q0 as counts{}", each.collect::<String>())).unwrap_err().message().to_owned()
    };
    assert!(chain(1, 9).contains("one inside the other"));
    assert!(chain(40, 6).contains("written out"));
}
