//! What the caller may choose.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::answer::Tally;
use crate::base::budget::{Activity, Budget, DEFAULT_MEMORY, Poll};

const MOST_THREADS: usize = 256;
const DEFAULT_STEPS: u64 = 20_000_000_000;

type Watcher = dyn Fn(&Progress) -> Option<String> + Send + Sync;

/// When to give up, and what to add to a report.
#[derive(Clone)]
#[must_use]
pub struct Options {
    steps: u64,
    patience: Option<u64>,
    memory: u64,
    threads: NonZeroUsize,
    watcher: Option<Arc<Watcher>>,
    pub(crate) show_elimination: bool,
    pub(crate) list_unreachable: usize,
}

/// How far the work has come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// The question that is being worked on, counted from 0. Hard ones are put off until the rest are answered.
    pub current: usize,
    /// How many questions have been answered.
    pub answered: usize,
    /// How many there are; 1 for a matrix or a set of exercises.
    pub questions: usize,
    /// How many positions the latest search has met.
    pub positions: usize,
    /// While a large elimination is under way: how many of its columns are finished, and how many it has.
    pub columns: Option<(usize, usize)>,
    /// Whether a search is under way that has no end in sight, so that more time is unlikely to settle the question.
    pub is_hopeless: bool,
}

impl Options {
    /// Limits of 2 × 10¹⁰ steps and 2 GiB, one thread, and nothing added.
    pub fn new() -> Options {
        Options {
            steps: DEFAULT_STEPS,
            patience: None,
            memory: DEFAULT_MEMORY,
            threads: NonZeroUsize::MIN,
            watcher: None,
            show_elimination: false,
            list_unreachable: 0,
        }
    }

    /// Leaves undecided whatever is not done after this many steps, each roughly one machine operation.
    pub fn step_limit(self, steps: u64) -> Options {
        Options { steps, ..self }
    }

    /// Gives up a search for a play that has no end in sight after this many steps. Without it, that is an eighth of
    /// the step limit. The check of a certificate never gives up early.
    pub fn patience(self, steps: u64) -> Options {
        Options { patience: Some(steps), ..self }
    }

    /// Ends a search, with its question undecided, before it keeps more than this many bytes.
    pub fn memory_limit(self, bytes: u64) -> Options {
        Options { memory: bytes, ..self }
    }

    /// Lets a large dense elimination start up to this many threads, and never more than 256. The answers do
    /// not depend on it.
    pub fn threads(self, threads: NonZeroUsize) -> Options {
        Options { threads, ..self }
    }

    /// Calls `watcher` many times a second. When it returns a reason, the work in hand stops. For as long as it
    /// goes on doing so, the questions that are left are undecided for that reason.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let deadline = Instant::now() + Duration::from_secs(5);
    /// let options = invarium::Options::new()
    ///     .watch(move |_| (Instant::now() > deadline).then(|| "five seconds were not enough".into()));
    /// ```
    pub fn watch(self, watcher: impl Fn(&Progress) -> Option<String> + Send + Sync + 'static) -> Options {
        Options { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Adds the row reduction of the moves, step by step, to the written proof.
    pub fn show_elimination(self, show_elimination: bool) -> Options {
        Options { show_elimination, ..self }
    }

    /// Adds up to `count` starts that cannot reach the goal; without a goal, positions that cannot be reached.
    pub fn list_unreachable(self, count: usize) -> Options {
        Options { list_unreachable: count, ..self }
    }

    pub(crate) fn patience_in_steps(&self) -> u64 {
        self.patience.unwrap_or(self.steps / 8)
    }

    pub(crate) fn poll(&self, tally: Tally, activity: Activity) -> Option<String> {
        let (Tally { current, answered, questions }, Activity { positions, columns, is_hopeless }) =
            (tally, activity);
        self.watcher.as_ref().and_then(|watcher| {
            watcher(&Progress { current, answered, questions, positions, columns, is_hopeless })
        })
    }

    pub(crate) fn budget<'a>(&self, poll: Poll<'a>) -> Budget<'a> {
        Budget::new(self.steps, poll)
            .with_memory(self.memory)
            .with_threads(self.threads.get().min(MOST_THREADS))
    }
}

impl Default for Options {
    fn default() -> Options {
        Options::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Options")
            .field("step_limit", &self.steps)
            .field("memory_limit", &self.memory)
            .field("threads", &self.threads)
            .field("show_elimination", &self.show_elimination)
            .field("list_unreachable", &self.list_unreachable)
            .finish_non_exhaustive()
    }
}

/// How text is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Style {
    pub(crate) colour: bool,
}

impl Style {
    /// Plain text.
    pub fn new() -> Style {
        Style::default()
    }

    /// Adds a terminal's colour codes to errors and to [`Format::Text`](crate::Format::Text). They mean the same
    /// without them.
    pub fn colour(self, colour: bool) -> Style {
        Style { colour }
    }
}
