//! First-order logic over finite automata. It knows no puzzles.
//!
//! A *track* is a row of bits that ends in zeros: a number, lowest digit first, or one bit of each cell of a
//! row. An automaton reads its tracks side by side, and stands for the set of their contents that it accepts.
//! Reading further zeros never changes its verdict. `and`, `not` and `there is` keep that so.

mod linear;
mod logic;
mod number;
mod table;
mod track;

pub use linear::Linear;
pub use number::Number;
pub use table::{Automaton, Logic, Made};
pub use track::{Assignment, Digits, Track};

#[cfg(test)]
mod tests;
