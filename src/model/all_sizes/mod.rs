//! What a puzzle means for all values of its open binders at once.
//!
//! The [`Translator`] turns a condition into the automaton of the values for which it holds. Whatever it cannot
//! turn exactly it refuses, and so it does if the puzzle may be an error at some size.

mod boards;
mod branches;
mod cells;
mod changes;
mod circles;
mod colouring;
mod errors;
mod expressions;
mod geometry;
mod heaps;
mod instances;
mod layout;
mod marking;
mod open_game;
mod outline;
mod polynomial;
mod positions;
mod question;
mod reading;
mod remainders;
mod solvable;
mod sound_rules;
mod strip;
mod sweep;
mod totals;
mod translator;

pub use boards::{Boards, MoveShape};
pub use expressions::as_number;
pub use open_game::{OpenGame, Pieces};
pub use polynomial::Polynomial;
pub use positions::OpenPosition;
pub use question::OpenCase;
pub use strip::Strip;
pub use translator::{Answers, Translator};
