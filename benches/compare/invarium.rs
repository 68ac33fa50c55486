//! Timing the `invarium` binary.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use tempfile::NamedTempFile;

use crate::process::{run_for_json, try_output};
use crate::timing::{Outcome, Run, best_of, self_timed};

pub struct Invarium {
    program: OsString,
}

impl Invarium {
    pub fn find() -> Invarium {
        let built = || env!("CARGO_BIN_EXE_invarium").into();
        Invarium { program: std::env::var_os("INVARIUM_BIN").unwrap_or_else(built) }
    }

    pub fn version(&self) -> String {
        try_output(Command::new(&self.program).arg("--version"))
            .unwrap_or_else(|| panic!("cannot run {}", self.program.display()))
    }

    pub fn rank(&self, matrix: &Path, modulus: u64, threads: usize) -> Outcome {
        let mut command = self.command("matrix", matrix, threads);
        command.args(["--mod", &modulus.to_string()]);
        best_of(|| self_timed(&mut command, "rank"))
    }

    pub fn invariants(&self, matrix: &Path) -> Outcome {
        best_of(|| self_timed(&mut self.command("matrix", matrix, 1), "invariants"))
    }

    pub fn prove(&self, puzzle: &Path) -> Command {
        self.command("prove", puzzle, 1)
    }

    pub fn check(&self, puzzle: &Path, certificate: &Path) -> Command {
        let mut command = self.command("check", puzzle, 1);
        command.arg(certificate);
        command
    }

    fn command(&self, action: &str, file: &Path, threads: usize) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(action).arg(file).args(["--format", "json", "--threads", &threads.to_string()]);
        command
    }
}

/// Times the whole of a `prove` or `check` process.
pub fn whole_process(command: &mut Command) -> Outcome {
    let (report, seconds) = run_for_json(command);
    let answers = report["answers"].as_array().expect("the report has answers");
    if answers.iter().any(|answer| answer["status"] != "proved") {
        return Err("undecided");
    }
    Ok(Run::new(seconds, answers.iter().map(|answer| &answer["value"])))
}

/// The best of several whole processes, with its peak resident memory if GNU time is installed.
pub fn best_with_memory(mut command: Command) -> Outcome {
    if try_output(Command::new("time").args(["--format=%M", "true"])).is_none() {
        return best_of(|| whole_process(&mut command));
    }
    let record = NamedTempFile::new().expect("a temporary file can be made");
    let mut watched = Command::new("time");
    watched.args(["--format=%M", "--output"]).arg(record.path());
    watched.arg(command.get_program()).args(command.get_args());
    best_of(|| {
        let run = whole_process(&mut watched)?;
        let text = std::fs::read_to_string(&record).expect("GNU time leaves a record");
        let kibibytes: f64 = text.trim().parse().expect("the record is a number");
        Ok(Run { peak_megabytes: Some(kibibytes * 1024.0 / 1e6), ..run })
    })
}
