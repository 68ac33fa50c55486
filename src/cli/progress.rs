//! Shows on standard error how far the work has come.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::ProgressBar;
use invarium::Progress;

use super::files;

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const PACE_ON_A_TERMINAL: Duration = Duration::from_millis(100);
const PACE_IN_A_LOG: Duration = Duration::from_secs(5);

/// A spinner on a terminal, and a line now and then in a log.
pub struct Display {
    spinner: Option<ProgressBar>,
    next_report: Duration,
}

impl Display {
    pub fn new() -> Display {
        let spinner = std::io::stderr().is_terminal().then(ProgressBar::new_spinner);
        Display { spinner, next_report: QUIET_AT_FIRST }
    }

    pub fn update(&mut self, progress: &Progress, elapsed: Duration) {
        if elapsed < self.next_report {
            return;
        }
        let message = describe(progress, elapsed);
        if let Some(spinner) = &self.spinner {
            spinner.set_message(message + " (Ctrl-C stops)");
            spinner.tick();
            self.next_report = elapsed + PACE_ON_A_TERMINAL;
        } else {
            files::tell(&message);
            self.next_report = elapsed + PACE_IN_A_LOG;
        }
    }

    pub fn clear(&self) {
        self.spinner.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn describe(progress: &Progress, elapsed: Duration) -> String {
    let work = match (progress.columns, progress.positions) {
        (Some((done, all)), _) => format!(", {done} of {all} columns eliminated"),
        (None, 0) => String::new(),
        (None, positions) => format!(", {positions} positions searched"),
    };
    format!(
        "working on question {} of {}: {} s{work}",
        (progress.current + 1).min(progress.questions),
        progress.questions,
        elapsed.as_secs()
    )
}
