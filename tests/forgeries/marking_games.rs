//! Forged lists of safe moves.

use serde_json::json;

use crate::harness::{assert_all_rejected, assert_proved, entry};

/// Cells are marked from left to right, and marking the last wins.
const CHAIN: &str = "board row 5 of pegs; move: [1] += 1; move for i in 2..5 if [i-1] = 1: [i] += 1; \
                     start all 0; goal when [5] = 1; play goal wins";

#[test]
fn the_list_holds_exactly_the_safe_moves_in_an_order_of_play() {
    let safe = |slots: &[usize]| json!({"safe_moves": slots});
    let rows = [
        (CHAIN, safe(&[0, 1, 2]), "the evidence gives the value true"),
        (CHAIN, safe(&[1, 0]), "coordinate 1 cannot be marked"),
        (CHAIN, safe(&[0, 1, 2, 2]), "coordinate 2 cannot be marked"),
        (CHAIN, safe(&[0, 1, 2, 4]), "coordinate 4 cannot be marked"),
        (CHAIN, safe(&[0, 1, 2, 5]), "does not exist"),
        (CHAIN, safe(&[0, 1, 2, 3]), "the goal is reached or is one move away"),
        (CHAIN, safe(&[0, 1, 2, 3, 4]), "the goal is reached or is one move away"),
        (CHAIN, safe(&[0, 1]), "marking coordinate 2 is not among the safe moves"),
        (CHAIN, safe(&[]), "marking coordinate 0 is not among the safe moves"),
    ];
    assert_all_rejected("first player wins", false, &rows);
}

#[test]
fn marks_must_stay_and_may_only_open_up_moves() {
    let (genuine, unfit) = (json!({"safe_moves": [0, 1, 2]}), "the moves do not just mark cells");
    assert_proved(
        &format!("{CHAIN}; ask first player wins"),
        &entry("first player wins", true, genuine.clone()),
    );
    let edits = [
        ("[i-1] = 1", "[i-1] = 0", unfit),
        ("move:", "move if [3] = 0:", unfit),
        ("move:", "move if total <= 2:", unfit),
        ("move:", "move if total = 0 (mod 2):", unfit),
        ("[5] = 1", "[5] = 1 and [1] = 0", unfit),
        ("[5] = 1", "total = 3", unfit),
        ("start", "move: [1] -= 1; start", unfit),
        ("start", "move: [1] += 0; start", unfit),
        ("start", "move: [1] += 1, [2] += 1; start", unfit),
        ("[1] += 1", "[1] = 1", unfit),
        ("pegs", "lamps", unfit),
        ("pegs", "0..2", unfit),
        ("start", "move: [5] += 1; start", "one move away"),
        ("[5] = 1", "[5] = 1 or total >= 0", "the goal is reached"),
        ("goal wins", "last move wins", "marking coordinate 3 is not among the safe moves"),
    ];
    for (old, new, reason) in edits {
        let rules = CHAIN.replacen(old, new, 1);
        assert_all_rejected("first player wins", true, &[(&rules, genuine.clone(), reason)]);
    }
}
