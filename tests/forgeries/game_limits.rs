//! Games and evidence that are short to write but huge to work through must meet a limit.

use std::sync::mpsc;
use std::time::Duration;

use invarium::{Options, Status};
use serde_json::{Value as Json, json};

use crate::harness::{check_all, entry, game_entry, remainders};

const STEPS: u64 = 100_000;

/// Far longer than so few steps take.
const PATIENCE: Duration = Duration::from_secs(10);

#[track_caller]
fn assert_ends_soon(text: String, entry: Json) -> Status {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        sender.send(check_all(&text, &[entry], &Options::new().step_limit(STEPS))[0].status)
    });
    receiver.recv_timeout(PATIENCE).expect("the limit on steps was not heeded")
}

#[test]
fn evidence_that_would_take_for_ever_meets_a_limit() {
    let wins = "first player wins";
    let halves = json!({"heap_values": {"values": [0, 1], "period": 2}});
    let vast = json!({"formula": {"losing": remainders(&[1], 1 << 50, &[0]), "falling": [1]}});
    let rows = [
        ("track x as counts; move: x += 1; start x = 0", entry(wins, true, json!({"game_table": {}}))),
        ("heaps 1; move: leave heap + 1", entry(wins, true, json!({"heap_by_heap": {}}))),
        ("heaps 1; move: leave heap - 1; move: leave heap - 10^30", game_entry(wins, true, halves)),
        ("track x as counts; move: x -= 1; start x = 1", game_entry(wins, true, vast)),
    ];
    for (rules, entry) in rows {
        let text = format!("{rules}; play last move wins; ask {wins}");
        assert_eq!(assert_ends_soon(text, entry), Status::Undecided, "{rules}");
    }
}

/// Each name is twice the one before, so the last is a tree of 2^50 leaves with only 50 different parts.
fn doublings(link: fn(usize, String) -> String) -> String {
    (0..50).map(|at| link(at + 1, format!("a{at} + a{at}"))).collect()
}

#[test]
fn a_term_with_shared_parts_is_not_walked_as_a_tree_in_a_claim() {
    let lets = doublings(|at, sum| format!("let a{at} = {sum}; "));
    assert_ends_soon(
        format!("let a0 = 1; {lets}claim for a0 in 1..: a50 > 0"),
        json!({"value": true, "facts": []}),
    );
}

#[test]
fn a_term_with_shared_parts_is_not_walked_as_a_tree_in_a_move() {
    let binders = doublings(|at, sum| format!(", a{at} in {{{sum}}}"));
    let text = format!(
        "heaps 1; move for a0 in {{heap}}{binders}: leave heap - a50; play last move wins; ask grundy"
    );
    assert_ends_soon(text, game_entry("grundy", 0, json!({"nim": {}})));
}

#[test]
fn the_winning_moves_count_towards_the_memory_limit() {
    // 101 winning moves of 101 heaps each.
    let heaps = "heaps 1025 + 2 * i for i in 0..100";
    let halves = json!({"heap_values": {"values": [0, 1], "period": 2}});
    for (moves, evidence) in
        [("for t in 1..heap: leave heap - t", json!({"nim": {}})), (": leave heap - 1", halves)]
    {
        let text = format!("{heaps}; move {moves}; play last move wins; ask winning moves");
        let entries = [game_entry("winning moves", json!([]), evidence)];
        let answer = check_all(&text, &entries, &Options::new().memory_limit(20_000)).remove(0);
        assert_eq!(answer.status, Status::Undecided, "{text}");
    }
}

#[test]
fn the_common_period_of_many_long_moduli_is_paid_for() {
    let sum = |lead: usize| json!({"modulus": format!("{lead}{}1", "0".repeat(3000)), "weights": [1]});
    let losing = json!({"sums": {"sums": (1..=1000).map(sum).collect::<Vec<_>>(), "values": []}});
    let forged =
        game_entry("losing positions", Json::Null, json!({"formula": {"losing": losing, "falling": [1]}}));
    assert_ends_soon(
        "track x as counts; move: x -= 1; play last move wins; ask losing positions".into(),
        forged,
    );
}
