//! The kernel: a few general rules about formulas, for every size at once.
//!
//! A rule leaves obligations, such as "this move changes S by a multiple of 3". `meaning` turns the puzzle into
//! polynomials, `calculation` settles the obligations, and its working is the [`Proof`] that prose tells.

mod calculation;
mod gap;
mod meaning;
mod question;
mod rules;

pub use calculation::{
    Atom, Case, Chain, Facts, Gathering, Meaning, Moment, Poly, Relation, Stretch, Var, Working, World,
};
pub use gap::{Failing, Gap};
pub use meaning::Context;
pub use question::{Need, Settled, Step};
pub use rules::{
    Answered, Breach, Clash, Descending, Effect, Ending, Followed, Identity, Induced, Leaving,
    MOST_CASES_BY_HAND, Made, Named, Proof, Replied, Staged, Task, compared, gauges, sole_remainder,
    summands, without_modulus,
};
