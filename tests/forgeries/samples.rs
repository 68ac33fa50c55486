//! One tiny puzzle for each kind of evidence.

use invarium::Status;
use serde_json::Value as Json;

use crate::compact::compact_samples;
use crate::game_samples::game_samples;
use crate::harness::{check, honest};
use crate::position_samples::position_samples;

pub struct Sample {
    pub text: &'static str,
    pub entry: Json,
    /// An edit to the puzzle that changes its answer.
    pub edit: [&'static str; 2],
}

impl Sample {
    /// What the checker makes of the genuine entry.
    pub fn status(&self) -> Status {
        if self.entry.get("bound").is_some() { Status::Checked } else { Status::Proved }
    }
}

/// The names that the prover's evidence must use, a puzzle, and the edit.
type Found = (&'static str, &'static str, [&'static str; 2]);

#[rustfmt::skip]
const FOUND: &[Found] = &[
    ("invariants", "track x as integers; move: x += 2; start x = 0; goal x = 3; ask reachable",
        ["x += 2", "x += 3"]),
    ("move_counts", "track x as integers; move: x += 2; start x = 0; goal x = 6; ask reachable",
        ["move:", "move if x < 4:"]),
    ("obstacles invariant shortfall",
        "track x as integers; move: x += 2; start x = 0; goal when x = 3 or x < 0; ask reachable",
        ["x = 3", "x = 4"]),
    ("obstacles together",
        "track x, y as integers; move: x += 1, y += 1; start all 0; goal when x + y = 3; ask reachable",
        ["= 3", "= 4"]),
    ("obstacles weight premises",
        "track x, y as integers; move: x += 1, y += 2; start all 0; goal when x > y; ask reachable",
        ["x > y", "x >= y"]),
    ("residues", "track x as integers; move: x *= 2; move: x -= 3; start x = 1; goal x = 0; ask reachable",
        ["-= 3", "-= 4"]),
    ("exhaustive", "track x as 0..4; move if x != 2: x += 1; start x = 0; goal x = 4; ask reachable",
        ["!= 2", "!= 4"]),
    ("backwards", "track x as counts; move: x -= 4, x += 9; move: x -= 5, x += 2; start x = 10; goal x = 0; \
         ask reachable",
        ["x += 2", "x += 0"]),
    ("sequence", "track x as 0..9; move: x += 3; move: x -= 5; start x = 0; goal x = 1; ask reachable",
        ["0..9", "0..5"]),
    ("fewest obstacles", "track x as integers; move: x += 2; start x = 0; goal x = 6; ask fewest moves",
        ["start", "move: x += 4; start"]),
    ("fewest obstacles split",
        "track x as counts; move: x += 10^6; move: x += 1; start x = 0; goal x = 2500000; ask fewest moves",
        ["start", "move: x += 2; start"]),
    ("fewest exhaustive",
        "track x as 0..9; move if x != 2: x += 1; move if x = 1: x += 3; start x = 0; goal x = 6; \
         ask fewest moves",
        ["start", "move if x = 1: x += 5; start"]),
    ("fewest kernel",
        "board ring 5 of lamps; move for i in board: flip [i], [i+1]; start all on, [1] = off; \
         goal all off; ask fewest moves",
        ["start", "move: flip [2], [3], [4], [5]; start"]),
    ("sequence", "board grid 2 x 2 of squares; tile rotated:; | ##; ask tileable", ["2 x 2", "3 x 3"]),
    ("no_tiling", "board ring 7 of squares; tile:; | ###; tile:; | #####; ask tileable",
        ["| #####", "| ####"]),
    ("explored", "track x as 0..4; move if x != 2: x += 1; goal x = 4; ask solvable starts",
        ["!= 2", "!= 1"]),
    ("stuck_at", "track x as counts; move if x != 2: x -= 1; goal x = 0; ask always solvable",
        ["!= 2", "!= 0"]),
    ("stuck_at census", "board row 3 of lamps; move for i in 1..2: flip [i], [i+1]; goal all on; ask always solvable",
        ["goal", "move: flip [1]; goal"]),
    ("span", "track x as mod 4; move: x += 2; ask invariants", ["+= 2", "+= 1"]),
    ("span", "track x, y, z as integers; move: x += 1, y += 3; move: y += 2, z += 4; ask rank",
        ["ask", "move: z += 1; ask"]),
    ("mixed_rank", "track x as mod 2; track y as mod 4; move: x += 1, y += 2; ask rank",
        ["ask", "move: y += 2; ask"]),
    ("census", "board row 3 of lamps; move for i in 1..2: flip [i], [i+1]; goal all on; ask solvable starts",
        ["all on", "all equal"]),
    ("census",
        "board ring 3 of lamps; move for i in board: flip [i], [i+1]; goal all off; \
         claim for every start: reachable iff total = 0 (mod 2)",
        ["all off", "all on"]),
    ("powers blocked recipe",
        "let k = 2; track x as counts; move: x *= 4; start x = 2; goal when power(x, k); \
         claim for k in 1..: reachable iff k = 1 (mod 2)",
        ["*= 4", "*= 8"]),
    ("powers too_large",
        "let k = 2; track x as counts; move: x *= 2; start x = 6; goal when power(x, k); \
         ask which k in 1..: reachable",
        ["x = 6", "x = 18"]),
    ("recurrence", "circle 5 remove every 2 counting from 1; ask removed(2)", ["every 2", "every 3"]),
    ("recurrence", "circle 5 remove every 2 counting from 1; ask survivor", ["every 2", "every 3"]),
];

pub fn samples() -> impl Iterator<Item = Sample> {
    let found = FOUND.iter().map(|&(_, text, edit)| Sample { text, entry: honest(text).remove(0), edit });
    found.chain(compact_samples()).chain(game_samples()).chain(position_samples())
}

fn has_key(json: &Json, name: &str) -> bool {
    match json {
        Json::Object(fields) => fields.iter().any(|(key, field)| key == name || has_key(field, name)),
        Json::Array(items) => items.iter().any(|item| has_key(item, name)),
        _ => false,
    }
}

#[test]
fn the_prover_uses_each_kind_of_evidence() {
    for (names, text, _) in FOUND {
        let entry = &honest(text)[0];
        assert!(names.split(' ').all(|name| has_key(entry, name)), "{text}\nnot by {names}: {entry}");
    }
}

#[test]
fn each_honest_certificate_is_accepted() {
    for sample in samples() {
        let answer = check(sample.text, &sample.entry);
        assert_eq!(answer.status, sample.status(), "{}\n{:?}", sample.text, answer.reason);
    }
}

#[test]
fn each_honest_certificate_is_rejected_under_rules_with_another_answer() {
    let answer = |text: &str| {
        let answer = check(text, &honest(text)[0]);
        (answer.value, answer.formula)
    };
    for Sample { text, entry, edit: [old, new] } in samples() {
        let changed = text.replacen(old, new, 1);
        assert_ne!(answer(text), answer(&changed), "{changed}");
        assert_eq!(check(&changed, &entry).status, Status::Rejected, "{changed}");
    }
}
