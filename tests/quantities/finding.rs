//! What is found with no `using`, and what is said when nothing is.

use invarium::{Format, Handout, Options, Status, Style};
use serde_json::{Value as Json, json};

use crate::{answer, json, parse, proof, values};

/// Each row is a puzzle, its value, and some words of its proof.
#[track_caller]
fn assert_by_hand(rows: &[(&str, Json, &str)]) {
    for (text, value, words) in rows {
        let (answer, proof) = (json(text).remove(0), proof(text));
        assert_eq!(
            (&answer["status"], &answer["value"], &answer["by_hand"]),
            (&json!("proved"), value, &json!(true)),
            "{proof}"
        );
        assert!(proof.contains(words), "{words}\n{proof}");
    }
}

#[test]
fn invariants_that_are_not_linear_are_found() {
    assert_by_hand(&[
        (
            "blackboard i for i in 1..12; move take a, b: write a + b - 2 * a * b; ask outcomes(total)",
            json!([-158117071612i64]),
            "the product of 1 − 2x",
        ),
        (
            "blackboard 1/i for i in 2..9 of fractions; move take a, b: write (a + b) / (1 + a * b); ask outcomes(total)",
            json!(["22/23"]),
            "(1 − x)/(x + 1)",
        ),
        (
            "blackboard 12, 18, 30 of 1..; move take a, b if a > b: write a - b, b; move take a, b: write a + b, b; ask reachable(all(x = 12 for x in blackboard))",
            json!(false),
            "the greatest common divisor of the entries",
        ),
    ]);
}

#[test]
fn monovariants_are_found() {
    assert_by_hand(&[
        (
            r#"let n = 3; word "RL"^n; move: "RL" -> "LR"; claim for n in 1.., every start: always ends"#,
            json!(true),
            "“R” stands somewhere before “L”",
        ),
        (
            r#"let n = 3; word "ab"^n; move: "ab" -> "bba"; claim for n in 1.., every start: always ends"#,
            json!(true),
            "the sum of 3^j",
        ),
        (
            "blackboard 1 for i in 1..50 of fractions; move take a, b: write (a + b) / 4; claim always(size = 1 implies total >= 1/50)",
            json!(true),
            "less than the old by (a − b)^2/",
        ),
        (
            "let n = 6; board ring n of fractions; move for i in board if ([i] - [i+3]) * ([i+1] - [i+2]) < 0: swap [i+1], [i+2]; claim for n in 4.., every start: always ends",
            json!(true),
            "finitely many orders",
        ),
        (
            "board grid 0.. x 0.. of pegs; move for r, c in board: [r, c] -= 1, [r+1, c] += 1, [r, c+1] += 1; start all 0, [0, 0] = 1, [0, 1] = 1, [1, 0] = 1; \
             ask reachable([0, 0] = 0 and [0, 1] = 0 and [1, 0] = 0)",
            json!(false),
            "(1/2)^(r + c)",
        ),
    ]);
}

#[test]
fn constructions_are_found() {
    assert_by_hand(&[
        (
            "let n = 5; board row n of lamps; move for S in subsets(board, 3): flip [i] for i in S; start all on; goal all off; claim for n in 3..: reachable",
            json!(true),
            "by induction on n",
        ),
        (
            "let n = 4; board grid n x n without [1, 1], [1, n] of squares; tile rotated:;  | ##; ask which n in 2..: tileable",
            json!((2..200).step_by(2).collect::<Vec<_>>()),
            "stretch one tiling",
        ),
        (
            "board plane of pegs; move rotated:;  | -1 -1 +1; start all 0, [r, c] = 1 for r, c in board if r <= 0; ask reachable([3, 0] = 1)",
            json!(true),
            "→ (3, 0)",
        ),
    ]);
}

#[test]
fn play_ends_by_an_order_or_by_the_square_of_a_total() {
    assert_by_hand(&[
        (
            "board row 2009 of {black, gold}; move for i in 1..1960 if [i] = gold: flip [i+j] for j in 0..49; start all gold; ask always ends",
            json!(true),
            "lowers cell i from gold to black, and changes no cell before it",
        ),
        (
            "let n = 5; board row n of lamps; move if total > 0: flip [total]; claim for n in 1.., every start: always ends",
            json!(true),
            "changes S by −1",
        ),
        (
            "track a, b, c as counts; move for k in 0..99: c -= 1, a += k, b += k; move for k in 0..99: a -= 1, b += k; move: b -= 1; claim for every start: always ends",
            json!(true),
            "first c; then a; then b",
        ),
    ]);
}

#[test]
fn the_fewest_moves_are_found_for_all_sizes() {
    let coins = "let n = 4; board row n of counts; move for i in 2..n: [i] -= 1, [i-1] += 1; start all 1; goal all 0, [1] = n";
    let triangular = json!((2..200).map(|n| n * (n - 1) / 2).collect::<Vec<_>>());
    assert_by_hand(&[
        (
            &format!("{coins}; ask for n in 2..: fewest moves"),
            triangular,
            "It is (n^2 + n)/2 at the start and n at the goal",
        ),
        (
            &format!("{coins}; claim for n in 2..: fewest moves >= n - 1"),
            json!(true),
            "takes at least n − 1 of them",
        ),
    ]);
}

#[test]
fn the_half_of_an_answer_that_is_proved_is_written_out() {
    let text = "let n = 4; blackboard 2^i for i in 1..n; move take a, b: write a * a + b + 1; move take a: write a + 2; goal when size = 1 and total mod 2 = 0; ask which n in 2..: reachable";
    let (report, told) = (crate::report(text), proof(text));
    assert_eq!(report.answers()[0].status, Status::Checked, "{told}");
    for words in ["Not proved", "Proved for all of even n ≥ 2", "No argument was found for all of them"] {
        assert!(told.contains(words), "{words}\n{told}");
    }
}

#[test]
fn two_remainders_rule_out_a_short_word_and_a_reduction_reaches_it() {
    let markers = r#"let n = 5; word "W"^n; move: "WWW" -> "BB"; move: "WWB" -> "BW"; move: "BWW" -> "WB"; move: "BWB" -> "WW"; goal when size = 2"#;
    assert_by_hand(&[(
        &format!("{markers}; claim for n in 2..: reachable iff (n - 1) mod 3 != 0"),
        json!(true),
        "That is the start for n − 3",
    )]);
}

#[test]
fn a_count_that_cannot_grow_past_a_bound_is_found() {
    let found = answer(
        "blackboard 2, 2, 2; move take a, b, c: write a, b, a + b - 1; goal blackboard 17, 1967, 1983; ask reachable",
    );
    assert_eq!((found.status, found.value), (Status::Proved, invarium::Value::Truth(false)));
    assert!(found.quantities.iter().any(|quantity| quantity.ends_with("<= 1")), "{:?}", found.quantities);
}

#[test]
fn two_sums_over_one_word_are_not_taken_for_one() {
    let pairs = r#"sum(j for j in preceding("A", "B")) - sum(j for j in preceding("B", "A"))"#;
    let found =
        answer(&format!(r#"word "AB"; move: "AAAB" -> "AAAB"; ask reachable(size = 2) using {pairs}"#));
    assert_eq!(found.status, Status::Undecided, "{found:?}");
}

#[test]
fn a_move_on_a_blackboard_may_add_many_terms_to_a_tracked_number() {
    let text = "blackboard 4; track s as integers; start s = 0; move take a if a > 0: write a - 1, s += j for j in 1..a; ask always ends";
    assert_eq!(values(text), json!([true]));
}

#[test]
fn a_limit_on_steps_says_what_was_tried_before_it() {
    let text = "track a, b, c as counts; move if a + b + c > 0: a = abs(a - b), b = abs(b - c), c = abs(c - a); start a = 1, b = 10^40, c = 7; ask always ends";
    let report = parse(text).unwrap().prove(&Options::new().step_limit(400_000_000)).unwrap();
    let reason = report.answers()[0].reason.clone().unwrap_or_default();
    assert!(reason.contains("were tried: sums and counts") && reason.contains("`using`"), "{reason}");
}

#[test]
fn following_counts_from_the_other_side() {
    let sums = r#"ask sum(10^j for j in following("A", "B")); ask sum(j for j in following("B", "B")); ask sum(j for j in following("B", "A"))"#;
    assert_eq!(values(&format!(r#"word "BABBAA"; {sums}"#)), json!([1200, 3, 2]));
}

#[test]
fn a_multiple_that_stays_one_is_found() {
    for text in [
        "track x, y as integers; move: x = x + y, y = x - y; start x = 1, y = 2; ask reachable(x * x + y * y = 2024)",
        "blackboard 1, 2, 3, 4, 5, 6; move take a, b: write a + b, a * b; ask reachable(all(x mod 3 = 1 for x in blackboard))",
    ] {
        assert_eq!(values(text), json!([false]), "{text}");
    }
}

#[test]
fn the_hints_lead_from_the_kind_of_quantity_to_the_quantity() {
    let report =
        crate::report("blackboard i for i in 1..9; move take a, b: write a * b + a + b; ask outcomes(total)");
    let handout = Handout::new([&report]).parts([invarium::Part::Hints]).render(Format::Text, &Style::new());
    let places = ["no move changes", "factorise", "the product of x + 1"]
        .map(|hint| handout.replace('\n', " ").find(hint));
    assert!(places[0].is_some() && places.is_sorted(), "{handout}");
}

#[test]
fn a_hopeless_search_is_given_up_and_says_what_was_tried() {
    let text = "blackboard 2, 3, 5; move take a, b: write a * a + b, a - b; move take a: write a + 1 + (a mod 2); ask reachable(total = 1000003 and all(prime(x) for x in blackboard))";
    let report =
        parse(text).unwrap().prove(&Options::new().step_limit(u64::MAX).patience(1_000_000)).unwrap();
    let (answer, reason) = (&report.answers()[0], report.answers()[0].reason.clone().unwrap_or_default());
    assert_eq!(answer.status, Status::Undecided);
    for words in ["given up", "products and common divisors", "The nearest is `size`", "`using`"] {
        assert!(reason.contains(words), "{words}\n{reason}");
    }
}

#[test]
fn inversions_and_preceding_have_their_values() {
    assert_eq!(values("board grid 2 x 2 of counts; start:;  | 3 1;  | 3 0; ask inversions"), json!([4]));
    assert_eq!(values(r#"word "BAABAB"; ask sum(10^j for j in preceding("A", "B"))"#), json!([1101]));
    assert_eq!(
        answer("let inversions = 7; board row 2 of lamps; ask inversions").value,
        answer("ask 7").value
    );
    let refused = [
        (r#"word "AB"; ask inversions"#, "preceding"),
        (r#"word "AB"; ask sum(j for j in preceding("AB", "B"))"#, "single letters"),
        (r#"word "AB"; ask sum(j for j in preceding("A", "C"))"#, "no letter `C`"),
        (r#"word "AB" in a ring; ask sum(j for j in preceding("A", "B"))"#, "round a ring"),
        (r#"board row 2 of lamps; ask sum(j for j in preceding("A", "B"))"#, "there is no word"),
    ];
    for (text, words) in refused {
        let error = parse(text).err().unwrap().render("puzzle", &Style::new());
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn an_invariant_may_begin_after_the_first_move() {
    let piles =
        "blackboard 51, 49, 5; move take a, b: write a + b; move take a if a mod 2 = 0: write a / 2, a / 2";
    assert_by_hand(&[(
        &format!("{piles}; goal blackboard 1 for i in 1..105; ask reachable"),
        json!(false),
        "From [49, 56]. The idea is that no move can make it false that x is a multiple of 7",
    )]);
}

#[test]
fn entries_may_keep_to_the_few_values_with_which_they_begin() {
    let signs = "blackboard 1 for i in 1..100, -1 for i in 1..151; move take a, b if a = b: write 1; move take a, b if a != b: write -1";
    assert_by_hand(&[(
        &format!("{signs}; ask always(size = 1 implies total = -1)"),
        json!(true),
        "x = −1 or x = 1",
    )]);
    let digits = "let p = 1; let q = 1; blackboard 0 for i in 1..p, 1 for i in 1..q, 2, 2; move take a, b if a != b: write 3 - a - b";
    let claim = "claim for p in 1.., q in 1..: always(size = 1 implies (total = 1 iff p mod 2 = 0))";
    assert_eq!(values(&format!("{digits}; {claim}")), json!([true]));
    assert_by_hand(&[(
        "blackboard 0 for i in 1..100, 1 for i in 1..151; move take a, b if a = b: write 0; move take a, b if a != b: write 1; ask outcomes(total)",
        json!([1]),
        "The idea is that no move changes the parity of S, the sum of the entries",
    )]);
    let tangled = "let p = 1; let q = 1; let r = 1; blackboard 0 for i in 1..p, 1 for i in 1..q, 2 for i in 1..r; move take a, b if a != b: write 3 - a - b; \
 claim for p in 1.., q in 1.., r in 1..: always(size = 1 implies (total = 0 iff q = r (mod 2)) and (total = 1 iff p = r (mod 2)))";
    assert!(proof(tangled).contains("Proof. Not by hand"));
}

#[test]
fn an_endless_board_takes_colourings_by_remainders_and_blocks_at_the_start() {
    let jump = "move rotated:\n| -1 -1 +1\n";
    let block = format!("board plane of pegs; {jump}start all 0, [r, c] = 1 for r in 1..9, c in 1..9");
    let coloured = |colours: &str| {
        format!("{block}; ask sum([r, c] for r, c in board if {colours}) mod 2 never changes")
    };
    assert_by_hand(&[
        (&format!("{block}; ask always ends"), json!(true), "every move lowers S, the number of pegs"),
        (&coloured("(r + c) mod 3 != 0"), json!(true), "keeps its parity"),
    ]);
    assert_eq!(values(&coloured("(r + c) mod 3 = 0")), json!([false]));
}

#[test]
fn a_case_is_named_by_the_binder_that_its_goal_reads() {
    let jumps =
        "track x, k as integers; move: x -= k + 1, k += 1; move: x += k + 1, k += 1; start x = 0, k = 0";
    assert!(
        proof(&format!("{jumps}; ask which n in {{3, 4}}: reachable(x = 0 and k = n)"))
            .contains("For n = 4.")
    );
}

#[test]
fn a_gcd_falls_unless_it_divides_and_a_product_of_three_is_found_beside_a_score() {
    let row = "let n = 4; board row n of 1..; claim for n in 2.., every start: always ends; \
move for j in board, k in board if j < k and [k] mod [j] != 0: [j] = gcd([j], [k]), [k] = lcm([j], [k])";

    assert_ne!(json(&row.replace(" and [k] mod [j] != 0", ""))[0]["value"], true);
    let paper = "track x, y, z, paper as counts; move: paper += y * z, x -= 1; move: paper += x * z, y -= 1; move: paper += x * y, z -= 1; \
let n = 3; start x = n, y = 4, z = 5, paper = 0; claim for n in 1..: always(x = 0 implies paper = 20 * n)";
    assert_by_hand(&[
        (row, json!(true), "like a word in a dictionary"),
        (paper, json!(true), "multiplying out"),
    ]);
}

#[test]
fn growing_jumps_come_home_four_at_a_time() {
    let jumps = "let n = 7; track x as integers; track k as counts; move if k < n: x += k + 1, k += 1; move if k < n: x -= k + 1, k += 1; \
start all 0; goal x = 0, k = n; ask which n in 1..: reachable";
    assert_eq!(answer(jumps).by_hand, Some(true));
}

#[test]
fn the_last_of_n_fractions_is_found_for_every_n() {
    let merging = |entry: &str, written: &str, last: &str| {
        format!(
            "let n = 4; blackboard {entry} for i in 1..n of fractions; move take a, b: write {written}; claim for n in 1..: always(size = 1 implies total {last})"
        )
    };
    assert_by_hand(&[
        (&merging("1/i", "a + b + a * b", "= n"), json!(true), "each factor cancels with the next"),
        (&merging("1/i", "a * b / (a + b)", "= 2 / (n * (n + 1))"), json!(true), "which is (n^2 + n)/2"),
        (&merging("1", "(a + b) / 4", ">= 1/n"), json!(true), "Then 1/x ≤ n and so x ≥ 1/n"),
    ]);
}
