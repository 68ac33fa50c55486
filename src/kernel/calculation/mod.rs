//! The decider that calculates. It knows integers and sums, and nothing of puzzles.
//!
//! A number is a polynomial in [`Atom`]s. A condition is a number that is always 0 or 1. [`Facts`] holds what is
//! assumed, and whatever it builds or rewrites has the intended value wherever those facts hold. Every atom is a
//! total function, so a part that is multiplied by 0 can do no harm.

mod arithmetic;
mod bounds;
mod cases;
mod divisors;
mod facts;
mod linear;
mod poly;
mod ratio;
mod rewrite;
mod root;
mod signs;
mod sums;
mod termwise;
mod universal;
mod world;

pub use cases::{Case, Working};
pub use facts::Facts;

pub use poly::{Atom, Gathering, Meaning, Moment, Poly, Relation, Stretch, Var};
pub use ratio::{Algebra, NOT_MULTIPLIED, Ratio};
pub use root::{InRoot, Root};
pub use signs::Squares;
pub use termwise::Tolerance;
pub use universal::{Chain, Demand, cells_read};
pub use world::World;
