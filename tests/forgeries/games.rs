//! Forged evidence about games and circles.

use serde_json::{Value as Json, json};

use crate::harness::{assert_all_rejected, assert_rejected, fact};

#[test]
fn a_game_table_must_hold_every_option_before_its_position() {
    let table = |positions: Json| json!({"game_table": positions});
    let lost = "track x as counts; move for t in 1..2: x -= t; start x = 3; play last move wins";
    let endless = "track x as lamps; move: flip x; start x = on; play last move wins";
    let bad_table = "a position of the game comes before one that it can move to, or the start is missing";
    let rows = [
        (lost, table(json!([[0], [1], [2], [3]])), "the evidence gives the value false"),
        (lost, table(json!([])), bad_table),
        (lost, table(json!([[0], [1], [2]])), bad_table),
        (lost, table(json!([[1], [2], [3]])), bad_table),
        (lost, table(json!([[0], [2], [1], [3]])), bad_table),
        (lost, table(json!([[], [0], [1], [2], [3]])), bad_table),
        (endless, table(json!([[0], [1]])), bad_table),
    ];
    assert_all_rejected("first player wins", true, &rows);
}

#[test]
fn a_circle_is_counted_out_for_the_turn_that_is_asked() {
    let text = "circle 5 remove every 2 counting from 1; ask removed(2)";
    let rows = [
        (json!({"argument": 2}), "the evidence gives the value 4"),
        (json!({"argument": 1}), "no fact settles `removed`"),
        (json!({}), "no fact settles `removed`"),
        (json!({"argument": 0}), "does not exist"),
        (json!({"argument": 6}), "does not exist"),
    ];
    for (case, reason) in rows {
        let forged = json!({"value": 2, "facts": [fact("removed", case, json!({"count_out": {}}))]});
        assert_rejected(text, &forged, reason);
    }
}
