//! What a puzzle means when its sizes are unknown: terms, boards, positions and moves as polynomials.
//!
//! It agrees with `model` wherever it gives a result. Where `model` might meet an error, it gives none.

mod binders;
mod blackboard;
mod board;
mod building;
mod context;
mod endless;
mod exchanges;
mod fractions;
mod guards;
mod heaps;
mod moves;
mod operators;
mod positions;
mod preceding;
mod prefixes;
mod runs;
mod shapes;
mod strings;
mod stuck;
mod tally;
mod terms;
mod words;

pub use context::Context;
pub use fractions::{Exact, Held};
pub use moves::Way;
pub use positions::Position;
pub use runs::Run;
pub use shapes::Sorted;
pub use terms::Reader;
