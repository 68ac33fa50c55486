//! One honest lemma of each kind. Each question pins the query's value at every size that it asks about.

use serde_json::{Value as Json, json};

use crate::harness::lemma;

pub type Sample = (&'static str, Json);

fn true_by(text: &'static str, query: &str, evidence: Json) -> Sample {
    (text, lemma(query, true, evidence))
}

pub fn losing_heaps() -> Sample {
    let positions = json!({"next": [[1, 0], [1, 2], [2, 2]], "accepting": [0, 1]});
    true_by(
        "let n = 9; heaps n; move for t in 1..(heap div 2): leave heap - t; play last move wins; \
         claim for n in 1..: first player wins iff not any(n = 2^r - 1 for r in 1..n)",
        "first player wins",
        json!({"losing": {"positions": positions, "ending": {"sums": [[1, 0]]}}}),
    )
}

/// Each move puts one lamp out, so a row is lost if an even number are on.
pub fn losing_rows() -> Sample {
    let positions = json!({"next": [[0, 0, 0, 1], [1, 1, 1, 0]], "accepting": [0]});
    true_by(
        "let n = 3; board row n of lamps; move for i in board if [i] = on: flip [i]; play last move wins; \
         claim for n in 1.., every start: first player wins iff total mod 2 = 1",
        "first player wins",
        json!({"losing": {"positions": positions, "ending": {"leftmost": [0, 1]}}}),
    )
}

pub fn grundy() -> Sample {
    let parity = json!({"next": [[1, 2, 2, 1], [1, 1, 2, 2], [2, 2, 2, 2]], "accepting": [0, 1]});
    true_by(
        "let n = 7; heaps n; move: leave heap - 1; play last move wins; claim for n in 0..: grundy = (n mod 2)",
        "grundy",
        json!({"grundy": parity}),
    )
}

/// The safe cells are all but the first and the last two.
pub fn safe() -> Sample {
    let next =
        [[1, 4, 6, 6], [4, 4, 6, 2], [2, 3, 2, 2], [3, 3, 2, 3], [4, 5, 2, 2], [5, 5, 2, 3], [2, 2, 6, 2]];
    true_by(
        "let n = 3; board row n of 0..1; move for k in 1..n-1 if [k] = 1: [k+1] += 1; start all 0, [1] = 1; \
         goal when [n] = 1; play goal wins; claim for n in 3..: first player wins iff n mod 2 = 0",
        "first player wins",
        json!({"safe": {"cells": {"next": next, "accepting": [3]}, "moves": 1, "from_the_right": false}}),
    )
}

pub fn survivor() -> Sample {
    let places =
        json!({"next": [[0, 1, 2, 2], [3, 2, 0, 1], [2, 2, 2, 2], [3, 2, 2, 2]], "accepting": [1, 3]});
    true_by(
        "let n = 3; circle n remove every 2 counting from 1; \
         claim for n in 1..: survivor <= n and any(2 * n + 1 - survivor = 2^r for r in 0..2*n)",
        "survivor",
        json!({"survivor": places}),
    )
}

pub fn strip() -> Sample {
    true_by(
        "let n = 3; board row n of lamps; move clipped for i in board: flip [i-1], [i], [i+1]; goal all off; \
         claim for n in 12..: always solvable iff n mod 3 != 2",
        "always solvable",
        json!({"strip": {"sample": {"n": 32}, "from": 0, "period": 3}}),
    )
}

pub fn tiled_strip() -> Sample {
    true_by(
        "let n = 3; board row n of squares; tile:; |###; claim for n in 15..: tileable iff n mod 3 = 0",
        "tileable",
        json!({"strip": {"sample": {"n": 32}, "from": 0, "period": 3}}),
    )
}

pub fn starts() -> Sample {
    true_by(
        "let n = 3; board row n of lamps; move for i, j in edges: flip [i], [j]; goal all off; \
         claim for n in 1.., every start: reachable iff total mod 2 = 0",
        "reachable",
        json!({"starts": {"sample": {"n": 32}}}),
    )
}

pub fn ring() -> Sample {
    true_by(
        "let n = 3; board ring n of lamps; move for i in board: flip [i-1], [i], [i+1]; \
         claim for n in 12..: rank = n + 1 - gcd(n, 3)",
        "rank",
        json!({"ring": {"sample": {"n": 32}, "period": 3}}),
    )
}

pub fn boards() -> Sample {
    let blocks = json!([
        {"first": [0, 0], "step": [2, 1], "tilings": [[], [], [], ["1r1(1,1)"]]},
        {"first": [0, 0], "step": [1, 2], "tilings": [[], [], [], ["1(1,1)"]]},
    ]);
    true_by(
        "let n = 3; let m = 3; board grid m x n of squares; tile rotated:; |##; \
         claim for m in 1.., n in 1..: tileable iff (m * n) mod 2 = 0",
        "tileable",
        json!({"boards": {"colourings": [{"modulus": 2, "weights": [[1]]}], "blocks": blocks}}),
    )
}

pub fn mutilated_boards() -> Sample {
    true_by(
        "let n = 2; board grid 2*n x 2*n without [1, 1], [2*n, 2*n] of squares; tile rotated:; |##; \
         claim for n in 1..: not tileable",
        "tileable",
        json!({"boards": {"colourings": [{"modulus": 0, "weights": [[1, -1], [-1, 1]]}], "blocks": []}}),
    )
}

pub fn samples() -> [Sample; 11] {
    [
        losing_heaps(),
        losing_rows(),
        grundy(),
        safe(),
        survivor(),
        strip(),
        tiled_strip(),
        starts(),
        ring(),
        boards(),
        mutilated_boards(),
    ]
}
