//! One rule for repeating a measurement and comparing answers, whichever program is measured.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::process::run_for_json;

const MOST_RUNS: usize = 10;
/// No further run starts after this long.
const PATIENCE: Duration = Duration::from_secs(4);

pub struct Run {
    pub seconds: f64,
    pub answer: Vec<String>,
    pub peak_megabytes: Option<f64>,
}

/// A run, or the words that stand in the table in place of its time.
pub type Outcome = Result<Run, &'static str>;

impl Run {
    pub fn new<'a>(seconds: f64, answer: impl IntoIterator<Item = &'a Value>) -> Run {
        // Programs differ in which integers they put in quotes.
        let answer = answer.into_iter().map(|value| value.to_string().replace('"', "")).collect();
        Run { seconds, answer, peak_megabytes: None }
    }
}

/// Runs a program that times itself and prints the JSON of `invarium matrix`. The answer is the `field`.
pub fn self_timed(command: &mut Command, field: &str) -> Outcome {
    let (report, _) = run_for_json(command);
    match report.get(field).unwrap_or_else(|| panic!("{command:?} gave no {field}: {report}")) {
        Value::Null => Err("stopped at a limit"),
        answer => Ok(Run::new(report["seconds"].as_f64().expect("the report has a time"), [answer])),
    }
}

/// The fastest of several runs, since noise only ever adds time.
pub fn best_of(mut run: impl FnMut() -> Outcome) -> Outcome {
    let start = Instant::now();
    let mut best = run()?;
    for _ in (1..MOST_RUNS).take_while(|_| start.elapsed() < PATIENCE) {
        best = faster(best, run()?);
    }
    Ok(best)
}

pub fn faster(first: Run, second: Run) -> Run {
    assert_eq!(first.answer, second.answer, "TWO RUNS DISAGREE");
    if second.seconds < first.seconds { second } else { first }
}

#[track_caller]
pub fn assert_agree(ours: &Outcome, theirs: &Outcome) {
    if let Ok(theirs) = theirs {
        assert_answer(ours, &theirs.answer);
    }
}

#[track_caller]
pub fn assert_answer(outcome: &Outcome, expected: &[String]) {
    if let Ok(run) = outcome {
        assert_eq!(run.answer, expected, "THE ANSWERS DISAGREE");
    }
}
