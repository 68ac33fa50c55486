//! Keeps the time, shows progress, and turns Ctrl-C into a stop that keeps the answers so far.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use invarium::{Options, Progress};

use super::arguments::Limits;
use super::files;

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const PACE_ON_A_TERMINAL: Duration = Duration::from_millis(100);
const PACE_IN_A_LOG: Duration = Duration::from_secs(5);

/// What shells expect of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

static IS_STOPPING: AtomicBool = AtomicBool::new(false);

/// Runs `work` with options that carry the limits. A second Ctrl-C ends the program at once.
pub fn watched<T>(limits: &Limits, work: impl FnOnce(Options) -> T) -> T {
    // Without a handler, Ctrl-C simply ends the program.
    _ = ctrlc::set_handler(|| {
        if IS_STOPPING.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
    let (seconds, began) = (limits.time_limit, Instant::now());
    let spinner = std::io::stderr().is_terminal().then(ProgressBar::new_spinner);
    let (shown, next_report) = (spinner.clone(), Mutex::new(QUIET_AT_FIRST));
    let options = Options::new()
        .step_limit(u64::MAX)
        .threads(
            limits.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN),
        )
        .memory_limit(limits.memory_limit.saturating_mul(1 << 20))
        .watch(move |progress| {
            let elapsed = began.elapsed();
            if let Some(mut next) = next_report.lock().ok().filter(|next| elapsed >= **next) {
                *next = elapsed + show(shown.as_ref(), describe(progress, elapsed));
            }
            if IS_STOPPING.load(Ordering::Relaxed) {
                return Some("the work was interrupted by Ctrl-C".into());
            }
            (elapsed.as_secs_f64() >= seconds)
                .then(|| format!("the time limit of {seconds} s was reached; raise it with --time-limit"))
        });
    let result = work(options);
    spinner.iter().for_each(ProgressBar::finish_and_clear);
    result
}

/// Gives how long to wait before the next report.
fn show(spinner: Option<&ProgressBar>, message: String) -> Duration {
    let Some(spinner) = spinner else {
        files::tell(&message);
        return PACE_IN_A_LOG;
    };
    spinner.set_message(message + " (Ctrl-C stops)");
    spinner.tick();
    PACE_ON_A_TERMINAL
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
