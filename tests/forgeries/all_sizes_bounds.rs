//! Lemmas that cover only small positions, boards with holes, or moves whose cells lie anywhere.

use invarium::Status;
use serde_json::json;

use crate::harness::{assert_proved, assert_rejected, check, honest, with};

#[test]
fn bounds_hold_the_start_and_no_move_leaves_them() {
    let game = |start: u8, extra: &str, question: &str| {
        format!(
            "let n = 4; track x, y as 1..; start x = {start}, y = n; play last move wins; \
             move for k in 1..(x div 2): x -= k; move for k in 1..(y div 2): y -= k{extra}; {question}"
        )
    };
    let question = "claim for k in 1.., n in {2^k - 1}: not first player wins";
    let entry = honest(&game(3, "", question)).remove(0);
    assert_eq!(entry["all_sizes"][0]["evidence"]["losing"]["bounds"], json!([2, null]));
    assert_proved(&game(3, "", question), &entry);
    assert_rejected(&game(5, "", question), &entry, "beyond the bounds");
    assert_rejected(&game(3, "; move: x += 1, y -= 2", question), &entry, "beyond the bounds");
    let mut all_positions = with(&entry, "/all_sizes/0/query", json!("losing positions"));
    all_positions["value"] = json!(null);
    assert_rejected(&game(3, "", "ask losing positions"), &all_positions, "cannot settle `losing positions`");
}

#[test]
fn the_corner_block_has_just_the_holes_of_the_board() {
    let board = |holes: &str| {
        format!(
            "let n = 3; board grid n x n without {holes} of squares; tile rotated:; | ##; \
             claim for k in 1.., n in {{2 * k + 1}}: tileable"
        )
    };
    let entry = honest(&board("[1, 1]")).remove(0);
    assert_proved(&board("[1, 1]"), &entry);
    assert_rejected(&board("[1, 2]"), &entry, "exactly once");
    assert_rejected(&board("[1, 1], [3, 3]"), &entry, "exactly once");
    assert_rejected(&board("[1, 1], [n, n]"), &entry, "cannot settle `tileable`");
}

#[test]
fn a_colouring_must_survive_every_placing_and_every_level() {
    let stripes = |modulus: u8, weights| {
        let colourings = json!([{"modulus": modulus, "weights": weights}]);
        let evidence = json!({"boards": {"colourings": colourings, "blocks": []}});
        json!({"value": true, "facts": [], "all_sizes": [{"query": "reachable", "evidence": evidence}]})
    };
    let anywhere = "let n = 4; board row n of lamps; move for i in board, j in i+1..n: flip [i], [j]; \
                    start all off, [1] = on, [2] = on; goal all off; claim for n in 2..: not reachable";
    assert_rejected(anywhere, &stripes(2, json!([[1, 0]])), "may lie anywhere");
    let level = "let n = 4; board row n of integers; move:; | 1 1; start all 0, [1] = 1; goal all equal";
    let alternating = stripes(3, json!([[1, 2]]));
    assert_proved(&format!("{level}; claim for k in 1.., n in {{2 * k}}: not reachable"), &alternating);
    let odd =
        check(&format!("{level}; claim for n in {{3}}, k in 1..: not reachable or k < 0"), &alternating);
    assert_eq!(odd.status, Status::Rejected);
}
