//! Open ranges: each method on a classic whose answer is known, and the cases that must stay checked.
//!
//! Puzzles are written on one line here, with `; ` between their lines.

use invarium::{Answer, Format, Options, Puzzle, Status, Style, Value};

const HALF: &str = "let n = 9; heaps n; move for t in 1..(heap div 2): leave heap - t; play last move wins";

/// The one answer, after its proof has been written and its certificate checked afresh.
fn answer(text: &str) -> Answer {
    let puzzle = Puzzle::parse(&text.replace("; ", "\n")).unwrap_or_else(|error| panic!("{text}: {error}"));
    let report = puzzle.prove(&Options::new().step_limit(2_000_000_000)).unwrap();
    assert!(!report.render(Format::Text, &Style::new()).contains("cannot be written out"), "{text}");
    assert_eq!(puzzle.check(report.certificate(), &Options::new()).unwrap().answers(), report.answers());
    report.answers()[0].clone()
}

#[track_caller]
fn assert_holds(rules: &str, claim: &str) {
    let found = answer(&format!("{rules}; claim for {claim}"));
    assert_eq!((found.status, found.value), (Status::Proved, Value::Truth(true)), "{claim}");
}

/// The members are those expected, and the formula reads back as a claim.
#[track_caller]
fn assert_members(rules: &str, first: i64, condition: &str, is_member: fn(i64) -> bool) {
    let found = answer(&format!("{rules}; ask which n in {first}..: {condition}"));
    let members = (first..200).filter(|n| is_member(*n)).map(|n| Value::Integer(n.into())).collect();
    assert_eq!((found.status, found.value), (Status::Proved, Value::List(members)), "{rules}");
    assert_holds(rules, &format!("n in {first}..: ({condition}) iff ({})", found.formula.unwrap()));
}

#[track_caller]
fn assert_fails_at(rules: &str, claim: &str, binders: &[i64]) {
    let found = answer(&format!("{rules}; claim for {claim}"));
    let values = found.counterexample.iter().flat_map(|own| &own.binders).map(|(_, value)| value.to_i64());
    assert_eq!(values.flatten().collect::<Vec<_>>(), binders, "{claim}: {found:?}");
}

#[test]
fn arithmetic_is_decided_for_all_numbers() {
    assert_members("", 1, "any(n = 3 * a + 5 * b for a in 0..n, b in 0..n)", |n| ![1, 2, 4, 7].contains(&n));
    assert_members("", 1, "sum(i for i in 1..n) mod 2 = 0", |n| n * (n + 1) % 4 == 0);
    assert_holds(
        "",
        "a in 0..: max(5 - b for b in a..2 * a) = 5 - a and min(5 - b for b in a..2 * a) = 5 - 2 * a",
    );
    assert_holds("", "a in 0.., b in 0..: (a xor b) <= a + b");
    assert_holds("", "n in 0..: (3^n) mod 8 != 5");
}

#[test]
fn a_list_that_is_empty_below_200_does_not_hide_later_members() {
    let puzzle = Puzzle::parse("ask which n in 1..: n > 500 and any(n = 2^r for r in 0..n)").unwrap();
    let report = puzzle.prove(&Options::new()).unwrap();
    assert_eq!(report.answers()[0].value, Value::List(Vec::new()));
    assert!(
        report
            .render(Format::Text, &Style::new())
            .contains("Exactly when n ≥ 512 and (n = 2^j for some j ≥ 0)")
    );
}

#[test]
fn heaps_of_any_size() {
    assert_members(HALF, 1, "not first player wins", |n| (n as u64 + 1).is_power_of_two());
    let nim = "move for t in 1..heap: leave heap - t";
    let rising = format!("let n = 3; heaps i for i in 1..n; {nim}; play last move wins");
    assert_members(&rising, 1, "not first player wins", |n| n % 4 == 3);
    let misere = format!("let n = 3; let s = 1; heaps s for i in 1..n; {nim}; play last move loses");
    assert_holds(&misere, "n in 1.., s in 1..: first player wins iff (n mod 2 = 0 iff s = 1)");
    let lasker = format!("let a = 1; let b = 1; heaps a, b; {nim}; move for p in splits(heap, 2): leave p");
    assert_holds(
        &format!("{lasker}; play last move wins"),
        "a in 0.., b in 0..: first player wins iff a != b",
    );
    let powers =
        "let n = 3; heaps n; move for k in 0..heap if 2^k <= heap: leave heap - 2^k; play last move wins";
    assert_members(powers, 0, "first player wins", |n| n % 3 != 0);
}

#[test]
fn a_huge_start_is_read_off_the_automaton() {
    let found = answer(&format!("{}; ask first player wins", HALF.replace('9', "2^70 - 1")));
    assert_eq!((found.status, found.value), (Status::Proved, Value::Truth(false)));
}

#[test]
fn rows_of_any_length() {
    let turtles = "let n = 6; board row n of lamps; play last move wins; \
                   move inside for i in board, d in 1..2 if [i] = on: flip [i], [i-d]; \
                   move for i in 1..2 if [i] = on: flip [i]";
    let is_odd = |rest: u8| format!("count([i] = on for i in board if i mod 3 = {rest}) mod 2 = 1");
    assert_holds(
        turtles,
        &format!("n in 2.., every start: first player wins iff ({} or {})", is_odd(1), is_odd(2)),
    );
    let pairs = "let n = 4; board ring n of lamps; move for i, j in edges: flip [i], [j]; goal all off";
    assert_holds(pairs, "n in 2.., every start: reachable iff total mod 2 = 0");
}

#[test]
fn rings_and_strips_of_lamps() {
    let dials = "let n = 5; board ring n of mod 3; move for i in board: [i] += 1, [i+1] += 1; goal all 0";
    assert_members(dials, 2, "always solvable", |n| n % 2 == 1);
    assert_holds(dials, "k in 1.., n in {2^k}: rank = n - 1");
    let cups = "let n = 7; board row n of lamps; move for i in 1..n-3: flip [j] for j in i..i+3";
    assert_members(&format!("{cups}; start all on; goal all off"), 4, "reachable", |n| n % 4 == 0);
    let neighbours = "let n = 5; board ring n of lamps; move for i in board: flip [j] for j in neighbours(i)";
    assert_holds(neighbours, "n in 3..: n - rank = 2 - (n mod 2)");
}

#[test]
fn a_false_pattern_is_refuted_however_late() {
    let ring = |reach: u8| {
        format!(
            "let n = 40; board ring n of lamps; move for i in board: flip [i], [i+3], [i+{reach}]; goal all off"
        )
    };
    assert_fails_at(&ring(20), "n in 21..: always solvable", &[1_048_575]);
    assert_fails_at(&ring(31), "n in 32..: always solvable", &[2_147_483_647]);
    assert_fails_at(HALF, "n in 4000000..: first player wins", &[4_194_303]);
}

#[test]
fn boards_that_grow_both_ways() {
    let square = |tile: &str| format!("let n = 4; board grid n x n of squares; tile rotated:; {tile}");
    assert_members(&square("| ##; | #."), 1, "tileable", |n| n % 3 == 0 && n != 3);
    let bars = "let a = 4; let b = 4; board grid a x b of squares; tile rotated:; | ####";
    assert_holds(bars, "a in 1.., b in 1..: tileable iff (a mod 4 = 0 or b mod 4 = 0)");
    assert_holds(&square("| ##").replace(" of", " without [1, 1], [n, n] of"), "n in 2..: not tileable");
}

#[test]
fn holes_scattered_moves_and_any_level() {
    let square = |holes: &str, tile: &str| {
        format!("let n = 4; board grid n x n without {holes} of squares; tile rotated:; {tile}")
    };
    assert_members(&square("[1, 1]", "| ##"), 2, "tileable", |n| n % 2 == 1);
    assert_holds(&square("[1, 1]", "| ##; | #."), "k in 1.., n in {2^k}: tileable");
    assert_holds(&square("[n, n]", "| ##"), "n in 2..: tileable implies n mod 2 = 1");
    let cups = "let n = 7; board row n of lamps; move for i in board, j in i+1..n: flip [i], [j]; start all on; goal all off";
    assert_holds(cups, "n in 2..: reachable implies n mod 2 = 0");
    let level = "let n = 8; board grid n x n of integers; move rotated:; | 1 1; start all 0, [1, 1] = 1; goal all equal";
    assert_holds(level, "k in 1.., n in {2 * k}: not reachable");
    assert_fails_at(level, "n in 2..: not reachable", &[3]);
}

#[test]
fn a_number_that_starts_small_need_be_followed_only_that_far() {
    let bar = "let n = 4; track x, y as 1..; start x = 3, y = n; play last move wins; \
               move for k in 1..(x div 2): x -= k; move for k in 1..(y div 2): y -= k";
    assert_members(bar, 1, "not first player wins", |n| (n as u64 + 1).is_power_of_two());
}

#[test]
fn a_circle_with_step_two_has_a_closed_form_that_reads_back() {
    let circle = "let n = 4; circle n remove every 2 counting from 1";
    let formula = answer(&format!("{circle}; ask for n in 1..: survivor")).formula.unwrap();
    assert_holds(circle, &format!("n in 1..: survivor = {formula}"));
    assert_holds(circle, "k in 0.., m in 0..2^k - 1, n in {2^k + m}: survivor = 2 * m + 1");
}

#[test]
fn what_no_automaton_follows_stays_checked() {
    let wythoff = "let a = 3; track x, y as counts; start x = a, y = a + 1; play last move wins; \
                   move for t in 1..x: x -= t; move for t in 1..y: y -= t; move for t in 1..min(x, y): x -= t, y -= t; \
                   claim for a in 2..: first player wins";
    let sliding = "let n = 4; board row n of pegs; start all 0, [1] = 1, [3] = 1; play last move wins; \
                   move for i in board, j in i+1..n if all([k] = 0 for k in i+1..j): [i] -= 1, [j] += 1; \
                   claim for n in 3..: first player wins";
    let third = "let n = 4; circle n remove every 3 counting from 1; ask for n in 1..: survivor";
    for text in [wythoff, sliding, third] {
        assert_eq!(answer(text).status, Status::Checked, "{text}");
    }
}
