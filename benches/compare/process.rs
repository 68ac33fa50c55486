//! Running other programs.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

/// Invarium's exit status when it stops at a limit. That is a result to show, not a fault.
const UNDECIDED: i32 = 3;

/// What the command prints, or `None` if it is missing or fails.
pub fn try_output(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

/// The JSON that the command prints, and the seconds from its start to its exit.
pub fn run_for_json(command: &mut Command) -> (Value, f64) {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output();
    let seconds = start.elapsed().as_secs_f64();
    let output = output.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    match (output.status.code(), serde_json::from_slice(&output.stdout)) {
        (Some(0 | UNDECIDED), Ok(json)) => (json, seconds),
        _ => panic!(
            "{command:?} failed ({}):\n{}{}",
            output.status,
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr),
        ),
    }
}
