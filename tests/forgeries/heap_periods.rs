//! Forged values of single heaps, and periods that hold only for a while.

use invarium::Status;
use serde_json::{Value as Json, json};

use crate::harness::{assert_games_rejected, assert_rejected, check, game_entry, honest, with};

const IRREGULAR: &str = "does not just take a bounded number";

fn game(moves: &str) -> String {
    format!("heaps 9; {moves}; play last move wins")
}

fn repeating(values: &[u64], period: usize) -> Json {
    json!({"heap_values": {"values": values, "period": period}})
}

#[track_caller]
fn assert_period_rejected(moves: &str, values: &[u64], period: usize, reason: &str) {
    let value = json!([period, values.len().saturating_sub(period)]);
    assert_games_rejected("period", value, &[(&game(moves), repeating(values, period), reason)]);
}

#[test]
fn each_value_follows_from_the_smaller_ones() {
    let moves = "move for t in 1..2: leave heap - t";
    assert_period_rejected(moves, &[1, 0, 2], 3, "a heap of 0 does not follow");
    assert_period_rejected(moves, &[0, 1, 3], 3, "a heap of 2 does not follow");
    assert_period_rejected(moves, &[0, 1], 2, "a heap of 2 does not follow");
    assert_period_rejected(moves, &[0, 1, 2], 0, "does not exist");
    assert_period_rejected(moves, &[0, 1, 2], 4, "does not exist");
    assert_period_rejected(moves, &[], 1, "does not exist");
    assert_period_rejected("move: leave heap + 1", &[0, 1], 2, IRREGULAR);
    assert_period_rejected("move: leave heap", &[0, 1], 2, "no smaller");
    let short = json!({"heap_values": {"values": [0, 1, 2]}});
    assert_games_rejected("grundy", 0, &[(&game(moves), short, "no fact settles `grundy`")]);
}

/// Its values repeat with period 5 up to a heap of 24.
#[test]
fn subtract_a_square_has_no_period_of_five() {
    let (squares, values) = ("move for t in 1..heap if power(t, 2): leave heap - t", [0, 1, 0, 1, 2]);
    assert_period_rejected(squares, &values, 5, IRREGULAR);
    assert_period_rejected("move for t in 1..heap: leave heap - t * t", &values, 5, IRREGULAR);
    assert_period_rejected(
        "move for t in 1..5: leave heap - t * t",
        &values,
        5,
        "a heap of 25 does not follow",
    );
    let so_far = game_entry("period", json!([5, 0]), json!({"heap_values": {"values": values.repeat(5)}}));
    let text = format!("{}; ask period", game(squares));
    assert_rejected(&text, &so_far, "the bound");
    let mut with_bound = so_far;
    with_bound["bound"] = json!(24);
    assert_eq!(check(&text, &with_bound).status, Status::Checked);
}

#[test]
fn the_window_reaches_every_move_that_comes_late() {
    let rows = [
        ("move: leave heap - 100", "a heap of 100 does not follow"),
        ("move if heap > 99: leave heap - 2", "a heap of 100 does not follow"),
        ("move if heap = 100: leave 0", "a heap of 100 does not follow"),
        ("move if heap * heap >= 10000: leave 0", "a heap of 100 does not follow"),
        ("move if heap mod 101 = 100: leave 0", "a heap of 100 does not follow"),
        ("move for t in 100..heap if t <= 100: leave heap - t", "a heap of 100 does not follow"),
        ("move for p in splits(heap - 98, 2): leave p", "a heap of 100 does not follow"),
        ("move for a in 50..heap - 50: leave a, heap - a", "a heap of 100 does not follow"),
        ("move if heap > 99 and prime(heap): leave 1", IRREGULAR),
        ("move if heap > 99: leave heap div 2", IRREGULAR),
        ("move for t in 100..heap: leave heap - t", IRREGULAR),
        ("move for a in 50..heap div 3: leave a, heap - a", IRREGULAR),
        ("move for t in 1..heap: leave heap - t", "may take any number"),
    ];
    for (late, reason) in rows {
        assert_period_rejected(&format!("move: leave heap - 1; {late}"), &[0, 1], 2, reason);
    }
}

/// Every period that could be read into the first values is either rejected or true of many more.
#[track_caller]
fn assert_only_true_periods_pass(moves: &str) {
    // The last move is never legal, and keeps the prover from relying on a period.
    let table = format!(
        "let n = 1; heaps n; {moves}; move if 2^heap = 3: leave 0; play last move wins; \
         ask for n in 0..99: grundy"
    );
    let values: Vec<u64> = serde_json::from_value(honest(&table)[0]["value"].clone()).unwrap();
    let (text, unread) =
        (format!("{}; ask period", game(moves)), game_entry("period", Json::Null, Json::Null));
    for (first, period) in (0..16).flat_map(|first| (1..8).map(move |period| (first, period))) {
        let holds = values[first..].iter().zip(&values[first + period..]).all(|(a, b)| a == b);
        let evidence = repeating(&values[..first + period], period);
        let reason = check(&text, &with(&unread, "/facts/0/evidence", evidence)).reason.unwrap_or_default();
        assert!(holds || !reason.contains("gives the value"), "{moves}: period {period} from {first}");
    }
}

#[test]
fn no_period_passes_on_too_short_a_window() {
    for moves in [
        "octal 0.77",
        "octal 0.07",
        "octal 0.004",
        "octal 4.03",
        "move for t in {2, 5, 7}: leave heap - t",
        "move for left in heap - 5..heap - 4: leave left",
        "move for t in 1..heap if 4 <= t <= 5: leave heap - t",
        "move for t in 1..3 if heap mod 4 != t: leave heap - t",
        "move for p in splits(heap, 5): leave p",
        "move for p in splits(heap - 2, 3): leave only p",
        "move for a in 3..heap - 6: leave a, heap - a - 1",
        "move for a in 1..heap if 2 * a <= heap - 3: leave a, heap - a - 3",
        "move for a in 1..heap if 2 * a < heap: leave a, heap - a",
    ] {
        assert_only_true_periods_pass(moves);
    }
}

#[test]
fn a_later_binder_does_not_hide_how_much_a_move_takes() {
    let moves = "move for t in 1..heap, rest in {heap - t} if 4 <= t <= 5: leave rest";
    let forged = game_entry("first player wins", true, repeating(&[0, 0, 0, 0, 1], 1));
    assert_eq!(check(&format!("{}; ask first player wins", game(moves)), &forged).status, Status::Rejected);
    assert_only_true_periods_pass(moves);
}
