//! Nim-sums, offered for games whose heaps are not Nim's or are not independent.

use serde_json::{Value as Json, json};

use crate::harness::{assert_all_rejected, assert_games_rejected};

const NIM: &str = "heaps 1, 2, 3; move for t in 1..heap: leave heap - t; play last move wins";

#[test]
fn the_rule_for_nim_needs_all_its_moves_and_no_others() {
    let (not_nim, irregular) = ("not those of Nim", "does not just take a bounded number");
    let splits = "a move splits the heap";
    let edits = [
        ("play", "move for p in splits(heap, 2): leave p; play", not_nim),
        ("play", "move for p in splits(heap - 1000, 2): leave p; play", not_nim),
        ("play", "octal 0.004; play", not_nim),
        ("play", "move if heap > 100: leave 1, 2; play", splits),
        ("play", "move if heap mod 50 = 49: leave heap - 3, 1; play", splits),
        ("play", "move if heap = 100: leave heap; play", "no smaller"),
        ("play", "move: leave heap + 1; play", irregular),
        ("leave", "leave only", not_nim),
        ("1..heap", "1..100", not_nim),
        ("1..heap", "1..min(heap, 100)", not_nim),
        ("1..heap", "2..heap", irregular),
        ("1..heap", "1..heap - 1", irregular),
        ("1..heap", "1..heap if t != 100", irregular),
        ("1..heap", "1..heap if heap != 100", irregular),
        ("1..heap", "1..min(heap, 2 * heap - 10)", "a heap of 1 does not follow"),
    ];
    for (old, new, reason) in edits {
        assert_games_rejected("grundy", 0, &[(&NIM.replacen(old, new, 1), json!({"nim": {}}), reason)]);
    }
}

#[test]
fn single_counters_change_sides_where_the_last_move_loses() {
    let misere = NIM.replace("wins", "loses").replace("1, 2, 3", "1, 1");
    assert_games_rejected(
        "first player wins",
        false,
        &[(&misere, json!({"nim": {}}), "gives the value true")],
    );
    assert_games_rejected(
        "winning moves",
        json!([]),
        &[(&misere, json!({"nim": {}}), "gives the value [[1]]")],
    );
}

#[test]
fn heaps_are_not_summed_if_the_last_move_loses_or_a_move_discards_the_others() {
    let (misere, discarding) = (NIM.replace("wins", "loses"), NIM.replace("leave", "leave only"));
    let mixed = NIM.replace("play", "move: leave only 0; play");
    let board = "track x as counts; move: x -= 1; start x = 2; play last move wins";
    let by_heap = json!({"heap_by_heap": {}});
    let rows = [
        (&misere[..], by_heap.clone(), "cannot settle"),
        (&discarding, by_heap.clone(), "cannot settle"),
        (&mixed, by_heap.clone(), "cannot settle"),
        (board, by_heap, "not a game on heaps"),
    ];
    assert_all_rejected("first player wins", false, &rows);

    let values = |values: &[u16]| json!({"heap_values": {"values": values}});
    let rows = [
        (&misere[..], values(&[0, 2, 3, 3]), "no fact settles"),
        (&mixed, values(&[0, 1, 2, 3]), "no fact settles"),
        (&discarding, values(&[0, 1, 2, 3]), "a heap of 1 does not follow"),
        ("heaps 3; octal 0.77; play last move loses", values(&[0, 2, 3, 3]), "a move splits the heap"),
    ];
    assert_games_rejected("first player wins", false, &rows);
    assert_games_rejected(
        "losing positions",
        Json::Null,
        &[(&mixed, values(&[0, 1, 2, 3]), "cannot settle")],
    );
}
