//! The tally of one comparison, and the library's values as the interpreter's.

use invarium::{Integer, Value};

use super::{Int, Outcome, Position, Stop};

/// So many cases of an answer about too many must agree, for it to count as compared.
const ENOUGH: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Agreed,
    /// Nothing speaks against it, but the interpreter cannot tell.
    Unknown,
    Wrong(String),
}

/// Counts the cases that agree, and keeps the first that does not.
#[derive(Default)]
pub struct Score {
    pub agreed: usize,
    pub unknown: usize,
    pub wrong: Option<String>,
}

impl Score {
    /// Returns whether to go on.
    pub fn compare<T: PartialEq + std::fmt::Debug>(
        &mut self,
        expected: Outcome<T>,
        given: T,
        case: impl FnOnce() -> String,
    ) -> bool {
        match expected {
            Ok(expected) if expected == given => self.agreed += 1,
            Err(Stop::Unknown | Stop::FartherThan(_)) => self.unknown += 1,
            _ => {
                _ = self
                    .wrong
                    .get_or_insert_with(|| format!("{}: {given:?} is given for {expected:?}", case()))
            }
        }
        self.wrong.is_none()
    }

    pub fn verdict(self, is_sample: bool) -> Verdict {
        match self.wrong {
            Some(why) => Verdict::Wrong(why),
            None if is_sample && self.agreed >= ENOUGH || !is_sample && self.unknown == 0 => Verdict::Agreed,
            None => Verdict::Unknown,
        }
    }
}

pub fn integer(number: Int) -> Value {
    Value::Integer(number.to_string().parse().expect("a numeral"))
}

pub fn small(integer: &Integer) -> Outcome<Int> {
    integer.to_string().parse().map_err(|_| Stop::Unknown)
}

pub fn position(entries: &[Integer]) -> Outcome<Position> {
    entries.iter().map(small).collect()
}
