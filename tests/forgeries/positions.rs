//! Forged evidence about blackboards, words, sets of cells, counted tiles and endless boards. Each forgery stands
//! beside evidence of the same form that is accepted, so it is not the form that is refused.

use invarium::{Options, Status};
use serde_json::{Value as Json, json};

use crate::calculation::twin;
use crate::harness::{assert_proved, assert_rejected, certificate, check, entry, fact, puzzle, with};

fn played(query: &str, moves: &str) -> Json {
    entry(query, true, json!({"sequence": [{"moves": moves.split(' ').collect::<Vec<_>>(), "times": 1}]}))
}

#[track_caller]
fn assert_only_first_is_played(rules: &str, legal: &str, forged: &[&str]) {
    let text = format!("{rules}; ask reachable");
    assert_proved(&text, &played("reachable", legal));
    forged.iter().for_each(|moves| assert_rejected(&text, &played("reachable", moves), ""));
}

fn kept(quantity: &str, trend: &str) -> Json {
    entry(
        "reachable",
        false,
        json!({"argument": {"rule": {"kept": [{"quantity": quantity, "trend": trend}]}}}),
    )
}

/// `«this|that»` is the first where the goal is out of reach, and the second where it can be reached.
#[track_caller]
fn assert_rules_out_only_the_first(rules: &str, evidence: &Json) {
    let [right, wrong] = [0, 1].map(|side| twin(&format!("{rules}; ask reachable"), side));
    assert_proved(&right, evidence);
    assert_rejected(&wrong, evidence, "");
}

#[test]
fn two_counts_are_taken_for_equal_only_where_they_agree_entry_by_entry() {
    let by_remainder = kept("count(x mod 9 = 1 for x in blackboard)", "never changes");
    let rows = [
        ("10, 19 of counts", "«9|10»", "count(x = 1 for x in blackboard) != 2"),
        ("«10|-8», 19 of «counts|integers»", "9", "count(x = 1 for x in blackboard) != 2"),
        ("10, 19 of counts", "9", "count(x = «1|2» for x in blackboard) != 2"),
        ("10, 19 of counts", "9", "count(x = 1 for x in blackboard)«| + 1» != 2"),
        ("10, 19 of counts", "9", "count(x = 1 for x in blackboard) «<|<=» 2"),
    ];
    for (entries, most, goal) in rows {
        let rules = format!(
            "blackboard {entries}; move take a if a > {most}: write a - 9; claim not reachable(stuck and {goal})"
        );
        let mut answer = with(&by_remainder, "/value", json!(true));
        answer["facts"][0]["cases"] = json!([{"about": [0, []]}]);
        assert_proved(&twin(&rules, 0), &answer);
        assert_rejected(&twin(&rules, 1), &answer, "");
    }
}

#[test]
fn only_entries_that_are_there_can_be_taken() {
    let any_merge = "blackboard 1, 2, 4; move take a, b: write a + b; goal when size = 2";
    assert_only_first_is_played(
        any_merge,
        "1(4,1)",
        &["1(1,3)", "1(2,2)", "1(0,1)", "1(1)", "1(1,2,4)", "1m(1,2)"],
    );
    let twice = "blackboard 1, 2, 4; move take a, b: write a + b; goal when size = 1";
    assert_only_first_is_played(twice, "1(1,2) 1(3,4)", &["1(1,2) 1(1,4)", "1(3,4) 1(1,2)"]);
    let bounded = "blackboard 1, 2, 9 of 0..9; move take a, b if a != 2: write a + b; goal when size = 2";
    assert_only_first_is_played(bounded, "1(1,2)", &["1(2,1)", "1(1,9)"]);
    let split = "blackboard 4; track s as counts; start s = 7; move take a for k in 1..a - 1: write k, a - k; goal when size = 2";
    assert_only_first_is_played(split, "1(4,3)", &["1(4,4)", "1(4,0)", "1(7,3)", "1(4)"]);
}

#[test]
fn a_word_is_rewritten_only_where_the_pattern_stands() {
    let plain = r#"word "BABA"; move: "AB" -> ""; goal when size = 2"#;
    assert_only_first_is_played(plain, "1(1)", &["1(0)", "1(2)", "1(3)", "1(5)", "1(-1)", "1()", "1(1,0)"]);
    let one_way = r#"word "AB"; move: "A" -> "B"; goal word "AA"; move: "C" <-> "B"; move: "C" -> "A""#;
    assert_only_first_is_played(one_way, "2m(1) 3(1)", &["1m(1)", "2(1) 3(1)"]);
    let whole = r#"word "ABAB"; move whole: x "B" -> x; goal when size < 4"#;
    assert_only_first_is_played(whole, "1(0,3)", &["1(0,1)", "1(2,1)", "1(0,4)", "1(0,-1)"]);
    let same = r#"word "ABBA"; move: x x -> x; goal when size < 4"#;
    assert_only_first_is_played(same, "1(1,1)", &["1(0,2)", "1(0,1)", "1(3,1)"]);
    let ring = r#"word "AB" in a ring; move: "BA" -> ""; move: "ABA" -> ""; move: "A" x "A" -> ""; goal when size < 2"#;
    assert_only_first_is_played(ring, "1(1)", &["1(0)", "2(0)", "3(0,1)"]);
}

#[test]
fn a_set_has_its_size_and_no_cell_twice() {
    for cells in [5, 60] {
        let rules = format!(
            "board row {cells} of counts; move for S in subsets(board, {0}): [i] += 1 for i in S; start all 0; goal when [1] > 0",
            cells / 2
        );
        let set = |first: &str, last: i32| format!("1({first},{})", itertools::join(2..=last, ","));
        let forged = [set("1", cells / 2 + 1), set("1,1", cells / 2), set("1,0", cells / 2), "1(1)".into()];
        let of_the_size = ["1,1", "0,1", "1,61"].map(|first| set(first, cells / 2 - 1).replace(",)", ")"));
        let forged: Vec<_> = forged.iter().chain(&of_the_size).map(String::as_str).collect();
        assert_only_first_is_played(&rules, &set("1", cells / 2), &forged);
    }
}

#[test]
fn a_search_by_counts_needs_rules_and_a_goal_that_treat_the_cells_alike() {
    let by_counts = entry("reachable", false, json!({"exhaustive": {"symmetric": true}}));
    let with = |rules: &str| format!("board row 4 of 0..2; start all 0, [1] = 1; {rules}");
    let pairs = "move for S in subsets(board, 2): [i] += 1 for i in S";
    let rows = [
        format!("{pairs}; goal «all 2|all 1, [1] = 2»"),
        format!("{pairs}; goal when «total = 2|[1] = 2 and [4] = 1»"),
        format!("{pairs}; goal when «total = 2|sum(i * [i] for i in board) = 1»"),
        format!("{pairs}; move for i in board if [i] = 1 and «total = 0|i = 1»: [i] -= 1; goal all 0"),
        format!("{pairs}; move for i in board: [i] -= «2|i»; goal all 0"),
        format!("{pairs}; move for S in subsets(board, 1): [i] -= «2|i» for i in S; goal all 0"),
        format!("{pairs}; move for i in board, j in board if i «!=|<» j: [i] -= 1, [j] += «1|0»; goal all 0"),
        format!("{pairs}; move for i in «1..4|1..1»: [i] -= «2|1»; goal all 0"),
        "move for i in board: «[i] -= 2|swap [i], [1], [1] *= 0»; goal all 0".into(),
        "move for i in board, j in «board if i != j|neighbours(i) if i = 1»: [i] -= 1, [j] += «1|2»; goal when total = 2".into(),
    ];
    rows.iter().for_each(|rules| assert_rules_out_only_the_first(&with(rules), &by_counts));
}

#[test]
fn a_tiling_must_use_the_right_numbers_of_copies() {
    let with =
        |count: &str| format!("board grid 2 x 4 of squares; tile {count}: 1 x 2; tile: 2 x 1; ask tileable");
    let two_flat = played("tileable", "1(1,1) 1(2,1) 2(1,3) 2(1,4)");
    ["exactly 2", "at most 2", "at least 2"].iter().for_each(|count| assert_proved(&with(count), &two_flat));
    for count in ["exactly 1", "exactly 4", "at most 1", "at least 3", "at least 0 at most 1"] {
        assert_rejected(&with(count), &two_flat, "");
    }
    let odd = entry(
        "tileable",
        false,
        json!({"invariants": [{"modulus": 2, "weights": [1, 0, 1, 0, 1, 0, 1, 0, 1]}]}),
    );
    assert_proved(&with("exactly 1"), &odd);
    ["exactly 2", "at most 1", "at least 1"].iter().for_each(|count| assert_rejected(&with(count), &odd, ""));
}

#[test]
fn a_quantity_on_a_blackboard_must_be_kept_by_every_move() {
    let rows = [
        ("blackboard 1, 2, 4; move take a, b: write a + b«| - 1»; goal blackboard 5", "total"),
        ("blackboard 1, 2, 4 of «integers|mod 5»; move take a, b: write a + b; goal blackboard 2", "total"),
        ("blackboard 1, 2, 4; move take a, b: write «abs(a - b)|a * b»; goal blackboard 8", "total mod 2"),
        ("blackboard 3; move take a if a > 0: write 1 for j in «1|2»..a; goal blackboard 1, 1", "total"),
        (
            "blackboard 2, 2; move take a, b: write a * b«|, 2»; goal blackboard 2, 4",
            "product(x for x in blackboard)",
        ),
    ];
    for (rules, quantity) in rows {
        assert_rules_out_only_the_first(rules, &kept(quantity, "never changes"));
    }
    let signed = "blackboard «3, 1 of counts|3, -1»; move take a, b: write a; goal blackboard «5|3»";
    assert_rules_out_only_the_first(signed, &kept("total", "never rises"));
}

#[test]
fn a_quantity_on_a_word_must_be_kept_by_every_move() {
    let rows = [
        (r#"word "AB"; move: "AB" -> "«BA|BB»"; goal word "BB""#, r#"occurrences("A")"#, "never changes"),
        (
            r#"word "AB"; move whole: x "B" -> x «"C"|x»; goal word "AA""#,
            r#"occurrences("A")"#,
            "never changes",
        ),
        (r#"word "B"; move: "AA" «->|<->» "B"; goal word "AA""#, "size", "never rises"),
        (r#"word "ACB"; move: "C" -> «"CC"|""»; goal word "AB""#, "occurrences(\"C\")", "never falls"),
    ];
    for (rules, quantity, trend) in rows {
        assert_rules_out_only_the_first(rules, &kept(quantity, trend));
    }
    // The move has no `AB` on either side, but makes one across the gap that it leaves, or across the join.
    for rules in [
        r#"word "ACB"; move: "C" -> ""; goal word "AB""#,
        r#"word "BCA" in a ring; move whole: "C" x -> x x; goal word "ABAB""#,
    ] {
        assert_rejected(
            &format!("{rules}; ask reachable"),
            &kept(r#"occurrences("AB")"#, "never changes"),
            "",
        );
    }
}

/// Each goal can be reached, and each quantity would rule it out if it could be reckoned with like a finite sum.
#[test]
fn an_endless_sum_proves_nothing() {
    let shift = "move for i in board: [i] -= 1, [i+1] += 1";
    let finite =
        format!("board line of counts; {shift}; start all 0, [0] = 1; goal all 0, [1] = 2; ask reachable");
    assert_proved(&finite, &kept("total", "never changes"));
    let rows = [
        (format!("board line of counts; {shift}; start all 1; goal all 1, [0] = 0, [1] = 2"), "total", "never changes"),
        (format!("board line of counts; {shift}; start all 1; goal when [0] = 3"), "total", "never changes"),
        (format!("board row 0.. of counts; {shift}; start all 1; goal when [2] = 3"), "sum(2^i * [i] for i in board)", "never falls"),
        (format!("board line of counts; {shift}; start all 0, [i] = 1 for i in board if i < 0; goal when [0] = 2"), "total", "never changes"),
        (format!("board line of counts; {shift}; start all 0, [0] = 1; goal when [1] = 1"), "sum([i] + 1 for i in board)", "never changes"),
        (format!("board line of counts; {shift}; start all 0, [0] = 1; goal when [1] = 1"), "count([i] = 0 for i in board) - total", "never rises"),
        ("board line of lamps; move for i in board: flip [i], [i+1]; start all on; goal all on, [0] = 0, [1] = 0".into(), "total mod 2", "never changes"),
        ("board line of pegs; move: [i] = 1 for i in board; start all 0; goal all 1".into(), "total", "never falls"),
    ];
    for (rules, quantity, trend) in rows {
        let answer = check(&format!("{rules}; ask reachable"), &kept(quantity, trend));
        assert!(matches!(answer.status, Status::Rejected | Status::Undecided), "{rules}\n{quantity}");
    }
    let falling = entry(
        "always ends",
        true,
        json!({"argument": {"rule": {"descent": {"measures": [{"quantity": "total"}]}}}}),
    );
    let clearing = |start: &str| {
        format!("board line of pegs; move for i in board: [i] -= 1; start {start}; ask always ends")
    };
    assert_proved(&clearing("all 0, [0] = 1, [5] = 1"), &falling);
    for start in
        ["all 1", "all 0, [i] = 1 for i in board if i > 5", "all 0, [i] = 1 for i in board if i mod 7 = 3"]
    {
        assert_ne!(check(&clearing(start), &falling).status, Status::Proved, "{start}");
    }
}

fn in_a_window(query: &str, value: impl Into<Json>, radius: i64, evidence: Json) -> Json {
    json!({"value": value.into(), "facts": [fact(query, json!({"window": radius}), evidence)]})
}

/// In the second of each pair, the goal is reached by way of something that the window does not show.
#[test]
fn a_search_in_a_window_proves_nothing_of_what_lies_outside() {
    let searched = in_a_window("reachable", false, 6, json!({"exhaustive": {}}));
    let one = "board line of counts; start all 0, [0] = 1";
    let rows = [
format!("{one}; move for i in board if i < «4|9»: [i] -= 1, [i+1] += 1; move for i in board if i = 9: [i] -= 1, [-1] += 1; goal when [-1] = 1"),
format!("{one}; move for i in board if i = «0|50»: «[i] -= 1, |»[1] += 2; goal when [1] = 4"),
format!("{one}; move for i in board if i = 50: «[i] -= 1, [i+1] += 1|[i] += 1, [i] -= 1», [1] += 1; goal when [1] = 1"),
format!("{one}; move for i in board if i = 50 «and|or» [i] > 0: [1] = 1; goal when [1] = 1"),
format!("{one}; move for i in board if [«i|i - 50»] > 0: [1] = 1, [0] = «1|0»; goal when [0] = 0"),
format!("{one}; move for i in board if [«i|0»] > 0 and i > 50: [1] = 1; goal when [1] = 1"),
format!("{one}; move: [0] -= 1; goal when any([i] = «1|0» and i > 50 for i in board)"),
format!("{one}; move if count([i] = «1|0» and i > 50 for i in board if i < 60) > 0: [1] = 1; goal when [1] = 1"),
format!("{one}; move: [i] = «[i]|1 - [i]» for i in board; goal when [5] = 1"),
"board line of counts; start all 0, [i] = 1 for i in «1..0|board if i = 50»; move for i in board: [i] -= 1, [1] += 2; goal when [1] = 2".into(),
"board line of counts; start all «0|1»; move for i in board if i = 50: [i] -= 1, [1] += 1; goal when [1] = 2".into(),
];
    rows.iter().for_each(|rules| assert_rules_out_only_the_first(rules, &searched));
}

#[test]
fn a_drawn_move_is_not_cut_off_by_a_window() {
    let rules = "board line of pegs; move rotated:\n | -1 -1 +1; start all 0, [0] = 1, [1] = 1, [3] = 1, [5] = 1; ask outcomes(total)";
    let explored = |values: &[i64], radius| json!({"value": values, "facts": [fact("outcomes", json!({"window": radius, "about": [0, []]}), json!({"explored": {}}))]});
    assert_proved(rules, &explored(&[1, 2, 3], 9));
    assert_rejected(rules, &explored(&[2, 3], 5), "far out");
}

#[test]
fn only_a_search_may_stand_in_a_window() {
    let rules =
        "board row 1.. of pegs; move for i in board: [i] -= 1, [i+1] += 1; start all 0, [1] = 1; goal all 0";
    let invariant = json!({"invariants": [{"modulus": 0, "weights": [1, 1, 1, 1, 1]}]});
    let text = format!("{rules}; ask reachable");
    for evidence in [invariant, json!({"backwards": {}}), json!({"exhaustive": {"symmetric": true}})] {
        assert_rejected(&text, &in_a_window("reachable", false, 2, evidence), "cannot settle");
    }
    let finite = "board row 3 of pegs; move: [1] -= 1; start all 0; goal all 1; ask reachable";
    assert_rejected(
        finite,
        &in_a_window("reachable", false, 2, json!({"exhaustive": {}})),
        "only an endless board",
    );
    let filled = "board line of pegs; move for i in -2..2: [i] += 1; start all 0; goal all 1; ask reachable";
    let play = json!({"sequence": [{"moves": ["1(-2)", "1(-1)", "1(0)", "1(1)", "1(2)"], "times": 1}]});
    assert_rejected(filled, &in_a_window("reachable", true, 2, play), "endlessly many cells");
}

/// On a long finite row, each of these is false or holds an error, for a reason that lies where no piece is.
#[test]
fn a_window_heeds_the_edge_and_the_errors_far_from_its_pieces() {
    let strip = "board row 1.. of pegs; track t as integers; start all 0, [1] = 0, [4] = 1, [5] = 1; goal when t = 1 or [5] = 0 or [6] = 1";
    let rows = [
        ("move inside: [j] = 0 for j in board if [j - 1] = 1", "1()"),
        ("move: [j + 2 * [j]] = [j] for j in board", "1()"),
        ("move inside: t += [j - 1] * [j] for j in board", "1()"),
        ("move inside if any([j] = 1 for i in board, j in i - 1..i): t += 1", "1()"),
        ("move inside if any([j] = 1 for i in board, j in neighbours(i - 1)): t += 1", "1()"),
        ("move for i in board if [i] = 1 or [i - 1] = 1: [i] = 0", "1(5)"),
        ("move for i in board if [i] = 1: [i] = 0, t += 0 div (i - 100)", "1(5)"),
    ];
    let by =
        |name: &str| in_a_window("reachable", true, 6, json!({"sequence": [{"moves": [name], "times": 1}]}));
    assert_proved(&format!("{strip}; move for i in board if [i] = 1: [i] = 0; ask reachable"), &by("1(5)"));
    for (rule, name) in rows {
        assert_rejected(&format!("{strip}; {rule}; ask reachable"), &by(name), "");
    }
}

#[test]
fn a_window_hides_no_edges_and_no_error_that_a_bare_cell_would_show() {
    let ends = in_a_window("always ends", true, 6, json!({"explored": {}}));
    let on = |board: &str, rest: &str| format!("board {board}; track t as integers; {rest}; ask always ends");
    let start = "start all 0, [5] = 1";
    assert_proved(&on("row 1.. of pegs", &format!("move for i in board: t += 1, [i] -= 1; {start}")), &ends);
    let rows = [
("line of pegs", "move for i in board: [i] -= 1; move if [0] = 1: t = 0; start all 0, [0] = count(i = 100 for i, j in edges)".into()),
("line of pegs", format!("move for i in board: t += 1 div [i], [i] -= 1; {start}")),
("row 1.. of pegs", format!("move for i in board: [i] -= 1, [i - 1 + [i]] += 0; {start}")),
("row 1.. of pegs", format!("move for i in board if [i - 1 + [i]] = 1 and [i] = 1: [i] = 0; {start}")),
("row 1.. of pegs", format!("move for i in board: [i] -= 1, [j] += 0 for j in {{i - 1 + [i]}}; {start}")),
("row 1.. of pegs", format!("move for i in board if any([j] = 1 for j in {{i - 1 + [i]}}) and [i] = 1: [i] = 0; {start}")),
("line of mod 3", "move if any([i] = 5 for i in board): t += 1; start all 0".into()),
];
    for (board, rest) in rows {
        assert_rejected(&on(board, &rest), &ends, "");
    }
}

/// In the second of each pair, what the question reads holds an error at a cell that no piece comes near.
#[test]
fn a_window_hides_no_error_in_the_goal_the_subject_or_the_judging() {
    let rules = "board line of pegs; track t as mod 3; move for i in board: [i] -= 1; start all 0, [5] = 1";
    let searched = in_a_window("reachable", false, 8, json!({"exhaustive": {}}));
    let judged = in_a_window("first player wins", false, 8, json!({"game_table": {}}));
    let outcomes = json!({"value": [0], "facts": [fact("outcomes", json!({"window": 8, "about": [0, []]}), json!({"explored": {}}))]});
    let rows = [
        ("goal when any([i] = 1 and 1 div (i«* i + 1| - 3») = 7 for i in board); ask reachable", &searched),
        ("goal when any([i] = 1 and [i] = 0 for i in board) and 1 div «1|0» = 1; ask reachable", &searched),
        ("ask outcomes(count(t != «2|5» and [i] = 1 for i in board))", &outcomes),
        (
            "play first wins when any(t != «2|sum(1 for j in 1..5)» and [i] = 1 for i in board); ask first player wins",
            &judged,
        ),
    ];
    for (question, answer) in rows {
        let [sound, wrong] = [0, 1].map(|which| format!("{rules}; {}", twin(question, which)));
        assert_proved(&sound, answer);
        match puzzle(&wrong).check(certificate(std::slice::from_ref(answer)), &Options::new()) {
            Ok(_) => assert_rejected(&wrong, answer, ""),
            Err(error) => assert!(error.to_string().contains("divides by zero"), "{error}"),
        }
    }
}
