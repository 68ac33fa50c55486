//! What the user has chosen, and the error that shows both readings where they have not.

use itertools::Itertools;

use super::{Entries, Matrix, Reading};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;
use crate::base::text::excerpt;

/// Of more rows or columns than this, a sketch shows the first few and the last.
const MOST_SKETCHED: usize = 6;

/// What the user has said about how to read a file.
#[derive(Clone)]
pub struct Choices {
    pub(super) readings: Vec<Reading>,
    pub(super) modulus: Option<Int>,
    /// The matrix is only for showing, so a further doubt must not stop it.
    is_trial: bool,
}

/// Why reading stopped.
pub(super) enum Stop {
    Error(Problem),
    Doubt(Problem, [Reading; 2]),
}

pub(super) type Read<T> = Result<T, Stop>;

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Stop {
        Stop::Error(problem)
    }
}

impl Choices {
    /// Fails if two readings contradict each other.
    pub fn new(readings: &[Reading], modulus: Option<Int>) -> Result<Choices, Problem> {
        match readings.iter().array_combinations().find(|[one, other]| one.contradicts(**other)) {
            None => Ok(Choices { readings: readings.to_vec(), modulus, is_trial: false }),
            Some([one, other]) => {
                let message = format!("the readings `{one}` and `{other}` contradict each other");
                Err(Diagnostic::nowhere(message).hint("leave one out"))
            }
        }
    }

    pub fn has(&self, reading: Reading) -> bool {
        self.readings.contains(&reading)
    }

    pub(super) fn with(&self, reading: Reading) -> Choices {
        Choices { readings: [&self.readings[..], &[reading]].concat(), ..self.clone() }
    }

    pub(super) fn on_trial(&self, reading: Reading) -> Choices {
        Choices { is_trial: true, ..self.with(reading) }
    }

    /// The one that the user chose. A trial takes the second, which must be the one that alters less.
    pub(super) fn choose(&self, span: Span, doubt: &str, either: [Reading; 2]) -> Read<Reading> {
        let chosen = either.into_iter().find(|reading| self.has(*reading));
        chosen
            .or(self.is_trial.then_some(either[1]))
            .ok_or_else(|| Stop::Doubt(Diagnostic::at(span, doubt), either))
    }

    /// Runs a reader, and on a doubt runs it each way, to show what each gives.
    pub(super) fn settle(&self, read: impl Fn(&Choices) -> Read<Matrix>) -> Result<Matrix, Problem> {
        let show = |reading: Reading| match read(&self.on_trial(reading)) {
            Ok(matrix) => format!("`--reading {reading}` gives {}", sketch(&matrix)),
            Err(Stop::Error(problem) | Stop::Doubt(problem, _)) => {
                format!("`--reading {reading}` gives an error: {}", problem.message)
            }
        };
        read(self).map_err(|stop| match stop {
            Stop::Error(problem) => problem,
            Stop::Doubt(problem, either) => {
                let verb = if self.readings.is_empty() { "choose" } else { "add" };
                problem.hint(format!("{verb} one of these:\n{}", either.map(show).join("\n")))
            }
        })
    }
}

/// As in `2 × 3: [1 0 1; 0 1 1]`.
fn sketch(matrix: &Matrix) -> String {
    let some_of = |count: usize, separator: &str, show: &dyn Fn(usize) -> String| match count {
        ..=MOST_SKETCHED => (0..count).map(show).join(separator),
        _ => (0..MOST_SKETCHED - 2).map(show).chain(["…".into(), show(count - 1)]).join(separator),
    };
    let entry = |row: usize, column: usize| match &matrix.entries {
        Entries::Numbers(rows) => excerpt(&rows[row].get(column).to_string()),
        Entries::Bits(bits) => u8::from(bits.ones(row).contains(&column)).to_string(),
    };
    let rows = some_of(matrix.height, "; ", &|row| some_of(matrix.width, " ", &|column| entry(row, column)));
    format!("{} × {}: [{rows}]", matrix.height, matrix.width)
}
