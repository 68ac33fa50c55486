//! One tiny game for each kind of evidence. These are written out, since on so small a game the prover
//! would choose few of the kinds.

use serde_json::{Value as Json, json};

use crate::harness::{entry, game_entry, remainders};
use crate::samples::Sample;

const WINS: &str = "first player wins";
const LOSING: &str = "losing positions";

#[rustfmt::skip]
pub fn game_samples() -> impl Iterator<Item = Sample> {
    let thirds = remainders(&[1], 3, &[0]);
    let mut up_to = game_entry(LOSING, Json::Null, json!({"game_table": {"losing": thirds, "up_to": 7}}));
    up_to["bound"] = json!(7);
    let but_zero = json!({"sums": {"sums": [{"modulus": 1, "weights": [0]}], "values": [], "except": [[0]]}});
    let rows = [
        ("heaps 3; move for t in 1..2: leave heap - t; play last move wins; ask grundy",
            entry("grundy", 0, json!({"game_table": {}})), ["1..2", "1..3"]),
        ("track x as counts; move for t in 1..2: x -= t; start x = 4; play last move wins; ask winning moves",
            entry("winning moves", json!([[3]]), json!({"game_table": {"losing": thirds}})),
            ["wins", "loses"]),
        ("track x as 0..4; move for t in 1..4: x -= t; play last move wins; ask losing positions",
            game_entry(LOSING, Json::Null, json!({"game_table": {"losing": but_zero}})), ["1..4", "1..3"]),
        ("track x as counts; move for t in 1..2: x -= t; play last move wins; ask losing positions",
            up_to, ["1..2", "1..3"]),
        ("track x as counts; move for t in 1..2: x -= t; start x = 6; play last move wins; \
          ask first player wins",
            entry(WINS, false, json!({"strategy": [[0], [3], [6]]})), ["1..2", "1..3"]),
        ("heaps 2, 3; move for t in 1..heap: leave heap - t; play last move wins; ask first player wins",
            entry(WINS, true, json!({"strategy": [[], [1, 1], [2, 2]]})), ["2, 3", "3, 3"]),
        ("track x as counts; move for t in 1..2: x -= t; start x = 99; play last move wins; \
          ask first player wins",
            game_entry(WINS, false, json!({"formula": {"losing": thirds, "falling": [1]}})),
            ["wins", "loses"]),
        ("track x, y as counts; move: x -= 1; move: y -= 1; start all 9; play last move wins; \
          ask first player wins",
            game_entry(WINS, false,
                json!({"formula": {"losing": {"nim_sum": [[0, 1], [0, 1]]}, "falling": [1, 1]}})),
            ["y -= 1", "y -= 2"]),
        ("board row 3 of counts; move for i in 2..3: [i] -= 1, [i-1] += 1; start all 5; play last move wins; \
          ask first player wins",
            game_entry(WINS, true,
                json!({"slot_by_slot": {"losing": remainders(&[0, 1, 0], 2, &[0]), "falling": [0, 1, 2]}})),
            ["wins", "loses"]),
        ("board row 4 of pegs; move: [1] += 1; move for i in 2..4 if [i-1] = 1: [i] += 1; start all 0; \
          goal when [4] = 1; play goal wins; ask first player wins",
            entry(WINS, false, json!({"safe_moves": [0, 1]})), ["[4] = 1", "[3] = 1"]),
        ("heaps 2, 4; octal 0.77; play last move wins; ask grundy",
            game_entry("grundy", 3, json!({"heap_values": {"values": [0, 1, 2, 3, 1]}})), ["0.77", "0.7"]),
        ("heaps 99; move for t in 1..2: leave heap - t; play last move wins; ask period",
            game_entry("period", json!([3, 0]), json!({"heap_values": {"values": [0, 1, 2], "period": 3}})),
            ["1..2", "1..3"]),
        ("heaps 7, 9; move for p in splits(heap, 2): leave only p; play last move wins; \
          ask first player wins",
            game_entry(WINS, false, json!({"heap_values": {"values": [0, 0, 3, 2], "period": 2}})),
            ["wins", "loses"]),
        ("heaps 1, 2, 3; move for t in 1..heap: leave heap - t; play last move wins; ask grundy",
            game_entry("grundy", 0, json!({"nim": {}})),
            ["play", "move for p in splits(heap, 2): leave p; play"]),
        ("heaps 3, 4; move for t in 1..2: leave heap - t; play last move wins; ask grundy",
            entry("grundy", 1, json!({"heap_by_heap": {}})), ["1..2", "1..3"]),
    ];
    rows.into_iter().map(|(text, entry, edit)| Sample { text, entry, edit })
}
