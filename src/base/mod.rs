//! What every other module stands on: numbers, budgets, diagnostics and the names of moves.

pub mod budget;
pub mod diagnostic;
pub mod int;
pub mod move_name;
pub mod primes;
pub mod sparse;
pub mod text;
