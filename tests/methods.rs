//! The traps that make linear algebra say the wrong thing, and each method on a puzzle that needs it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use invarium::{Format, Options, Puzzle, Report, Status, Style};
use serde_json::{Value as Json, json};

fn prove_with(source: &str, options: &Options) -> Report {
    Puzzle::parse(&source.replace(" / ", "\n")).unwrap().prove(options).unwrap()
}

/// The values, which must all be proved and checked afresh, and the certificate. ` / ` ends a line.
fn proved(source: &str) -> (Json, String) {
    let report = prove_with(source, &Options::new());
    assert!(report.answers().iter().all(|answer| answer.status == Status::Proved), "{report:?}");
    assert!(!report.render(Format::Text, &Style::new()).contains("cannot be written out"), "{source}");
    let checked =
        Puzzle::parse(&source.replace(" / ", "\n")).unwrap().check(report.certificate(), &Options::new());
    assert_eq!(checked.unwrap().answers(), report.answers());
    let answers: Json = serde_json::from_str(&report.to_json()).unwrap();
    (
        answers["answers"].as_array().unwrap().iter().map(|answer| answer["value"].clone()).collect(),
        report.certificate(),
    )
}

fn assert_proves(source: &str, values: Json, by: &str) {
    let (found, certificate) = proved(source);
    assert_eq!(found, values, "{source}");
    assert!(certificate.contains(by), "{source} should be settled by {by}: {certificate:.400}");
}

const CHAMELEONS: &str = "track a, b, c as counts / move: a -= 1, b -= 1, c += 2 / move: a -= 1, c -= 1, b += 2 \
                          / move: b -= 1, c -= 1, a += 2";
const PRESS: &str = "move clipped: / | .#. / | ### / | .#.";

#[test]
fn the_mutilated_chessboard_is_solvable_modulo_two_but_has_no_tiling() {
    let board = "board grid 8 x 8 without [1, 1], [8, 8] of";
    assert_proves(
        &format!("{board} lamps / move rotated: / | ## / start all 0 / goal all 1 / ask reachable"),
        json!([true]),
        "move_counts",
    );
    assert_proves(
        &format!("{board} squares / tile rotated: / | ## / ask tileable"),
        json!([false]),
        r#""modulus":0"#,
    );
}

#[test]
fn t_pieces_pass_every_modulus_below_eight() {
    let piece = "rotated: / | ### / | .#.";
    let modular = format!(
        "let m = 2 / board grid 10 x 10 of mod m / move {piece} / start all 0 / goal all 1 / ask which m in 2..8: not reachable"
    );
    assert_eq!(proved(&modular).0, json!([[8]]));
    assert_proves(
        &format!("board grid 10 x 10 of squares / tile {piece} / ask tileable"),
        json!([false]),
        r#""modulus":8"#,
    );
}

#[test]
fn an_integer_solution_is_not_a_way_there() {
    assert_proves(
        "track x as integers / move: x += 1 / start x = 0 / goal x = -1 / ask reachable",
        json!([false]),
        "shortfall",
    );
    let borrowing = "track x, y as counts / move: x -= 1, y += 2 / move: y -= 1, x += 2 / start all 0 / goal all 1 / ask reachable";
    assert_proves(borrowing, json!([false]), "exhaustive");
}

#[test]
fn a_set_of_goals_is_excluded_without_being_listed() {
    let one_colour = "goal when max(a, b, c) >= 3 * 10^20 + 3 / ask reachable";
    assert_proves(
        &format!("{CHAMELEONS} / start a = 10^20, b = 10^20 + 1, c = 10^20 + 2 / {one_colour}"),
        json!([false]),
        "obstacles",
    );
    let parity = "track x, y as integers / move: x += 1, y += 1 / move: x -= 1, y -= 1 / start all 0 / goal when x + y = 7 / ask reachable";
    assert_proves(parity, json!([false]), "together");
    let lone =
        format!("board grid 5 x 5 of lamps / {PRESS} / start all 0 / goal when total = 1 / ask reachable");
    assert_proves(&lone, json!([true]), "sequence");
}

#[test]
fn a_goal_stated_as_a_sum_is_read_as_well_as_one_stated_as_a_position() {
    let lines = "board grid 6 x 6 of lamps / move for r in 1..6: flip [r, c] for c in 1..6 / move for c in 1..6: flip [r, c] for r in 1..6";
    assert_proves(&format!("{lines} / goal when total = 0 / ask solvable starts"), json!([2048]), "census");
    assert_proves(
        &format!("{lines} / goal when total = 0 (mod 2) / ask always solvable"),
        json!([false]),
        "together",
    );
}

#[test]
fn a_goal_that_is_linear_piece_by_piece_is_split_into_its_pieces() {
    let chameleons = |c: u32| format!("{CHAMELEONS} / start a = 10^20, b = 10^20 + 1, c = 10^20 + {c}");
    for goal in [
        "max(a, b, c) = total",
        "not total > max(a, b, c)",
        "a * b = 0 and a * c = 0 and b * c = 0",
        "abs(a - b) = total or c = total",
    ] {
        assert_eq!(
            proved(&format!("{} / goal when {goal} / ask reachable", chameleons(2))).0,
            json!([false]),
            "{goal}"
        );
        assert_eq!(
            proved(&format!("{} / goal when {goal} / ask reachable", chameleons(3))).0,
            json!([true]),
            "{goal}"
        );
    }
    let birds = "let n = 6 / board ring n of counts / move for i in board, j in board: [i] -= 1, [j] -= 1, [i+1] += 1, [j-1] += 1 \
                 / start all 1 / goal when count([i] > 0 for i in board) = 1 / ask for n in {5, 6, 14}: reachable";
    assert_eq!(proved(birds).0, json!([[true, false, false]]));
}

#[test]
fn splitting_a_goal_into_pieces_loses_no_position_and_adds_none() {
    let values =
        ["max(A, B, 1)", "min(A, B + C)", "abs(A - C)", "A * B * 2", "count([i] > 0 for i in board)"];
    for (value, relation) in itertools::iproduct!(values, ["= 0", "!= 0", "< 2", ">= C", "= 1"]) {
        for goal in [format!("{value} {relation}"), format!("not ({value} {relation} and B != 1)")] {
            let on = |[a, b, c]: [&str; 3]| goal.replace('A', a).replace('B', b).replace('C', c);
            // The one move jumps to (p, q, r), so the goal is reached exactly when it holds there.
            let source = format!(
                "let p = 0 / let q = 0 / let r = 0 / board row 3 of integers / track made as 0..1 \
                 / move: [1] += p, [2] += q, [3] += r, made += 1 / start all 0 / goal when made = 1 and {} \
                 / claim for p in -1..2, q in -1..1, r in 0..2: reachable iff {}",
                on(["[1]", "[2]", "[3]"]),
                on(["p", "q", "r"]).replace(
                    "[i] > 0 for i in board",
                    "(i = 1 and p > 0) or (i = 2 and q > 0) or (i = 3 and r > 0) for i in board"
                ),
            );
            assert_eq!(proved(&source).0, json!([true]), "{goal}");
        }
    }
}

#[test]
fn a_last_cut_that_differs_has_its_own_effect() {
    let dragon = "track heads as counts / move \"cut\" if heads > 4: heads -= 4, heads += 1 / start heads = 10 / goal heads = 0";
    assert_eq!(proved(&format!("{dragon} / ask reachable")).0, json!([false]));
    assert_eq!(proved(&format!("{dragon} / move if heads = 4: heads -= 4 / ask fewest moves")).0, json!([3]));
}

#[test]
fn a_goal_that_holds_partway_through_a_move_gives_a_warning() {
    let dragon = "track heads as counts / move \"cut\": heads -= 4, heads += 1 / start heads = 10 / goal heads = 0 / ask reachable";
    let report = prove_with(dragon, &Options::new());
    assert_eq!(report.answers()[0].value, invarium::Value::Truth(false));
    assert!(
        report.warnings()[0].starts_with("from heads = 4, the goal holds partway through the move \"cut\"")
    );
}

#[test]
fn few_positions_may_lie_around_the_goal_where_many_lie_around_the_start() {
    let growing = "track heads as counts / move: heads -= 4, heads += 9 / move: heads -= 5, heads += 2 / start heads = 10 / goal heads = 0 / ask reachable";
    assert_proves(growing, json!([false]), "backwards");
    // 10^9 has 30 binary digits, and 13 of them are 1.
    assert_proves(
        "track x as counts / move: x *= 2 / move: x += 1 / start x = 1 / goal x = 10^9 / ask fewest moves",
        json!([29 + 12]),
        "backwards",
    );
}

#[test]
fn huge_counts_are_ordered_in_blocks() {
    let scarce = format!(
        "{CHAMELEONS} / start a = 1, b = 3 * 10^30 + 1, c = 0 / goal when a = 0 and b = 0 / ask reachable"
    );
    assert_proves(&scarce, json!([true]), "sequence");
    let dragon = "track h as counts / move if h > 15: h -= 15, h += 24 / move if h > 17: h -= 17, h += 2 \
                  / move for k in {15, 17, 19} if h = k: h -= k / start h = 10^12 / goal h = 0 / ask reachable";
    assert_proves(dragon, json!([true]), "sequence");
    let ferry = "track left, boat, right as counts / move if boat < 2: left -= 1, boat += 1 / move: boat -= 1, right += 1 \
                 / start all 0, left = 10^15 / goal all 0, right = 10^15 / ask fewest moves";
    assert_proves(ferry, json!([2_000_000_000_000_000u64]), "shortfall");
}

#[test]
fn moves_with_one_effect_count_as_one_among_all_solutions() {
    let moves =
        "move for i in 1..2: x += 0 / move: x += 2 / move: x += 7 / move: x += 1, y += 1 / move: x += 2";
    let rules = format!("track x, y as mod 5 / {moves} / start all 0 / goal x = 2, y = 1 / ask fewest moves");
    assert_proves(&rules, json!([4]), "kernel");
}

#[test]
fn fewest_moves_has_a_lower_bound_of_each_kind() {
    let coins = "track sum_paid as counts / move for k in {101, 73, 59}: sum_paid += k / start all 0 / goal sum_paid = 100003 / ask fewest moves";
    assert_proves(coins, json!([999]), "split");
    // Each further 101 in the sum is one more coin of 101.
    assert_proves(&coins.replace("100003", "100003 + 101 * 10^13"), json!([10_000_000_000_999u64]), "split");
    assert_proves(
        "track x as counts / move: x *= 2 / move: x += 1 / start x = 1 / goal x = 100 / ask fewest moves",
        json!([8]),
        "fewest",
    );
    assert_proves(
        &format!("board grid 4 x 4 of lamps / {PRESS} / start all 1 / goal all 0 / ask fewest moves"),
        json!([4]),
        "kernel",
    );
}

#[test]
fn the_lightest_solution_is_found_among_two_to_the_24() {
    let pressed =
        "[r, c] = 1 for r, c in board if abs(r - 5) + abs(c - 5) <= 1 or abs(r - 20) + abs(c - 9) <= 1";
    let torus = format!(
        "board torus 30 x 30 of lamps / {PRESS} / start all 0, {pressed} / goal all 0 / ask 900 - rank / ask fewest moves"
    );
    assert_proves(&torus, json!([24, 2]), "kernel");
}

#[test]
fn moves_that_are_not_fixed_vectors() {
    assert_proves(
        "track x as counts / move: x *= 2 / move: x -= 3 / start x = 1 / goal x = 0 / ask reachable",
        json!([false]),
        "residues",
    );
    let map = "track x, y as integers / move: x = x + 7 * y / move: y = y - 14 * x / start x = 1, y = 2 / goal x = 2, y = 2 / ask reachable";
    assert_proves(map, json!([false]), r#""modulus":7"#);
    let rising =
        "track x as counts / move: x = x * 3 / move: x += 1000 / start x = 1 / goal x = 2011 / ask reachable";
    assert_eq!(proved(rising).0, json!([false]));
}

#[test]
fn all_starts_of_a_multiplied_number_need_no_declared_start() {
    let doubling =
        "track x as 1..16 / move: x *= 2 / goal x = 16 / ask always solvable / ask solvable starts";
    assert_proves(doubling, json!([false, 5]), "explored");
}

#[test]
fn powers_are_settled_for_every_exponent() {
    let rules = "let k = 2 / track x as counts / move: x *= 6 / move: x *= 1006 / move: x *= 1509 / start x = 2012 / goal when power(x, k)";
    assert_proves(
        &format!(
            "{rules} / claim for k in 1..: reachable iff k mod 2 = 1 / ask for k in {{10^30 + 1}}: reachable"
        ),
        json!([true, [true]]),
        "recipe",
    );
    let report = prove_with(&format!("{rules} / ask which k in 2..: reachable"), &Options::new());
    assert_eq!(report.answers()[0].formula.as_deref(), Some("k mod 2 = 1"));
    let bounded = "let k = 2 / track x as counts / move: x *= 3 / start x = 64 / goal when power(x, k) / ask which k in 2..: reachable";
    assert_proves(bounded, json!([[2, 3, 6]]), "too_large");
}

#[test]
fn a_pattern_seen_on_small_cases_is_only_checked() {
    let cups = "let n = 3 / board row n of lamps / move for i in 2..n if not prime(i + n * n * i): flip [1], [i] / start all on / goal all off";
    let report = prove_with(
        &format!("{cups} / ask which n in 3..: reachable / claim for n in 4..: reachable"),
        &Options::new(),
    );
    let [which, claim] = report.answers() else { panic!("two answers") };
    assert_eq!((which.status, &which.bound), (Status::Checked, &Some(199.into())));
    assert_eq!(claim.counterexample.as_ref().unwrap().binders, [("n".into(), 5.into())]);
}

#[test]
fn a_claim_about_every_start_needs_only_one_start_of_each_class() {
    let rules = "board row 60 of lamps / move for i, j in edges: flip [i], [j] / goal all off";
    assert_eq!(
        proved(&format!("{rules} / claim for every start: reachable iff total = 0 (mod 2)")).0,
        json!([true])
    );
    assert_eq!(
        proved(&format!("{rules} / claim for every start: reachable iff total = [60] (mod 2)")).0,
        json!([false])
    );
}

const FIFTEEN: &str = "board grid 4 x 4 of 0..15 / move for r, c in board, a, b in neighbours(r, c) if [r, c] = 0: [r, c] = [a, b], [a, b] = 0 \
    / start [r, c] = 4 * r + c - 5 for r, c in board / goal [r, c] = 4 * r + c - 5 for r, c in board, [4, 3] = 15, [4, 4] = 14 \
    / ask [1, 2] / ask reachable";

#[test]
fn a_search_that_meets_the_memory_limit_says_what_it_ruled_out() {
    let report = prove_with(FIFTEEN, &Options::new().memory_limit(4 << 20));
    let reason = report.answers()[1].reason.as_deref().unwrap();
    assert!(reason.starts_with("no invariant, weight or set of remainders was found"), "{reason}");
    assert!(
        reason.contains("the memory limit of 4 MiB was reached; raise it with --memory-limit. These kinds"),
        "{reason}"
    );
}

#[test]
fn a_search_reports_progress_and_keeps_earlier_answers_when_stopped() {
    let seen = Arc::new(AtomicUsize::new(0));
    let noted = seen.clone();
    let options = Options::new().watch(move |progress| {
        noted.store(progress.positions, Ordering::Relaxed);
        (progress.answered == 1 && progress.positions > 40_000).then(|| "enough".into())
    });
    let report = prove_with(FIFTEEN, &options);
    assert_eq!(
        report.answers().iter().map(|answer| answer.status).collect::<Vec<_>>(),
        [Status::Proved, Status::Undecided]
    );
    assert!(report.answers()[1].reason.as_deref().unwrap().ends_with("enough"));
    assert!(seen.load(Ordering::Relaxed) > 40_000);
}

#[test]
fn a_hard_question_does_not_starve_an_easy_one_after_it() {
    let seen = Arc::new(AtomicUsize::new(0));
    let noted = seen.clone();
    let options = Options::new().step_limit(30_000_000).watch(move |progress| {
        noted.store(10 * progress.answered + progress.current, Ordering::Relaxed);
        None
    });
    let report = prove_with(&format!("{FIFTEEN} / ask total"), &options);
    assert_eq!(
        report.answers().iter().map(|answer| answer.status).collect::<Vec<_>>(),
        [Status::Proved, Status::Undecided, Status::Proved]
    );
    assert_eq!(seen.load(Ordering::Relaxed), 21, "two are answered while the second is worked on");
}
