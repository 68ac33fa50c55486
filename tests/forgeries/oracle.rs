//! Judges what the checker accepts by the naive interpreter, which shares no code with it.

#[allow(dead_code, unused_imports, reason = "the random puzzles use the rest")]
#[path = "../random_puzzles/naive/mod.rs"]
mod naive;

use std::fmt;

use invarium::{Answer, Format, Options, Puzzle, Status, Style, Value};
pub use naive::Verdict;
use serde_json::Value as Json;

use crate::corpus::Certified;
use crate::harness::with;

const WRONG_VALUE: [&str; 2] = ["the evidence gives the value ", ", not the value stated"];

/// Whether to try everything, which takes long, and not a seeded sample.
pub fn is_full_sweep() -> bool {
    std::env::var_os("FULL_SWEEP").is_some()
}

pub fn by_brute_force(text: &str, place: usize, answer: &Answer, entry: &Json) -> Verdict {
    let effort = if is_full_sweep() { 2_000_000 } else { 200_000 };
    let Ok(mut oracle) = naive::Oracle::read(text, &[], effort) else { return Verdict::Unknown };
    // Only a table from one start tells of a draw. Other evidence rightly says no more than that it is no win.
    let is_silent = answer.endless.is_none() && answer.value == Value::Truth(false);
    match oracle.judge(place, answer, &entry["value"]) {
        Verdict::Wrong(why) if is_silent && why.starts_with("whether it is drawn") => Verdict::Agreed,
        verdict => verdict,
    }
}

pub fn gives_another_value(answer: &Answer) -> bool {
    answer.reason.as_ref().is_some_and(|reason| reason.starts_with(WRONG_VALUE[0]))
}

pub fn is_accepted(answer: &Answer) -> bool {
    matches!(answer.status, Status::Proved | Status::Checked)
}

/// Checks an entry as a forger would: if the evidence gives another value, it states that one.
/// Gives the answer and the entry as they were last tried; `None` if the puzzle itself is wrong.
pub fn at_its_best(
    own: &Certified,
    puzzle: &Puzzle,
    place: usize,
    entry: Json,
    steps: u64,
) -> Option<(Answer, Json)> {
    let report = puzzle.check(own.alone(place, &entry), &Options::new().step_limit(steps)).ok()?;
    let answer = report.answers()[place].clone();
    if is_accepted(&answer) {
        // The restatement reads the evidence too, and must not panic.
        assert!(!report.render(Format::Text, &Style::new()).is_empty());
    }
    let given = answer
        .reason
        .as_ref()
        .and_then(|reason| reason.strip_prefix(WRONG_VALUE[0])?.strip_suffix(WRONG_VALUE[1]));
    match given.and_then(|value| serde_json::from_str(value).ok()) {
        Some(value) => at_its_best(own, puzzle, place, with(&entry, "/value", value), steps),
        None => Some((answer, entry)),
    }
}

/// What became of the forgeries of one sweep.
#[derive(Default)]
pub struct Tally {
    pub refused: usize,
    pub true_answers: usize,
    pub beyond_brute_force: usize,
}

impl Tally {
    #[track_caller]
    pub fn count(&mut self, verdict: Verdict, forgery: impl FnOnce() -> String) {
        match verdict {
            Verdict::Agreed => self.true_answers += 1,
            Verdict::Unknown => self.beyond_brute_force += 1,
            Verdict::Wrong(why) => panic!("a false answer was accepted: {why}\n{}", forgery()),
        }
    }

    /// A sweep in which nothing is refused, or little can be judged, has tested nothing.
    #[track_caller]
    pub fn assert_telling(&self) {
        println!("{self}");
        assert!(self.refused > 0 && self.true_answers > self.beyond_brute_force, "{self}");
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { refused, true_answers, beyond_brute_force } = self;
        write!(
            formatter,
            "{refused} refused, {true_answers} accepted and true, {beyond_brute_force} accepted and beyond brute force"
        )
    }
}
