//! The rows of the Markdown table, and whether each meets its target.

use std::fmt;

use crate::timing::{Outcome, Run};

pub const HEADER: &str =
    "| Job | Invarium | Compared with | Ratio | Target | Result |\n|---|---|---|---|---|---|";

#[derive(Clone, Copy)]
pub enum Ratio {
    TimesFaster(f64),
    AtMostTimesSlower(f64),
    NoTarget,
}

pub struct Row {
    job: String,
    ours: String,
    theirs: String,
    ratio: String,
    target: String,
    result: &'static str,
}

impl Row {
    pub fn compared(job: &str, ours: &Outcome, other: &str, theirs: &Outcome, target: Ratio) -> Row {
        let speedup = ours.as_ref().ok().zip(theirs.as_ref().ok()).map(|(a, b)| b.seconds / a.seconds);
        let judge = |least: f64| match speedup {
            Some(speedup) => verdict(speedup >= least),
            None if ours.is_err() => verdict(false),
            None => "not judged",
        };
        let (target, result) = match target {
            Ratio::TimesFaster(1.0) => ("level".into(), judge(1.0)),
            Ratio::TimesFaster(times) => (format!("{times}× faster"), judge(times)),
            Ratio::AtMostTimesSlower(times) => (format!("at most {times}× slower"), judge(times.recip())),
            Ratio::NoTarget => ("none".into(), ""),
        };
        let ratio = speedup.map(ratio_cell).unwrap_or_default();
        let theirs = format!("{other}: {}", time_cell(theirs));
        Row { job: job.into(), ours: time_cell(ours), theirs, ratio, target, result }
    }

    pub fn bounded(job: &str, ours: &Outcome, most_seconds: f64, most_megabytes: Option<f64>) -> Row {
        let result = match (ours, most_megabytes) {
            (Err(_), _) => verdict(false),
            (Ok(run), _) if run.seconds > most_seconds => verdict(false),
            (Ok(_), None) => verdict(true),
            (Ok(Run { peak_megabytes: Some(peak), .. }), Some(most)) => verdict(*peak <= most),
            (Ok(_), Some(_)) => "time met; for memory, `apt install time`",
        };
        let target = cost(most_seconds, most_megabytes);
        let (theirs, ratio) = Default::default();
        Row { job: job.into(), ours: time_cell(ours), theirs, ratio, target, result }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Row { job, ours, theirs, ratio, target, result } = self;
        write!(out, "{job} | {ours} | {theirs} | {ratio} | {target} | {result}")
    }
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}

fn time_cell(outcome: &Outcome) -> String {
    match outcome {
        Ok(run) => cost(run.seconds, run.peak_megabytes),
        Err(absence) => absence.to_string(),
    }
}

fn ratio_cell(speedup: f64) -> String {
    let (times, direction) = if speedup >= 1.0 { (speedup, "faster") } else { (speedup.recip(), "slower") };
    format!("{}× {direction}", three_digits(times))
}

fn cost(seconds: f64, megabytes: Option<f64>) -> String {
    let (time, unit) = if seconds < 1.0 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    let memory = megabytes.map(|megabytes| format!(", {megabytes:.0} MB")).unwrap_or_default();
    format!("{} {unit}{memory}", three_digits(time))
}

fn three_digits(number: f64) -> String {
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}")
}
