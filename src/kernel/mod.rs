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
    Atom, Case, Chain, Facts, Gathering, InRoot, Meaning, Moment, Poly, Ratio, Relation, Root, Squares,
    Stretch, Var, Working, World,
};
pub use gap::{Failing, Gap};
pub use meaning::{Context, Sorted};
pub use question::{Need, Settled, Step};
pub use rules::{
    Amount, Answered, Band, Breach, Clash, Counted, Crowded, Deadline, Decided, Descending, Echoed, Effect,
    Ending, Filled, Followed, Foremost, Grown, Idea, Identity, Induced, Leaving, Load, MOST_CASES_BY_HAND,
    Made, Mirrored, Multiplied, Named, Ordered, Paired, PlayedOut, Proof, Replied, Reserved, Staged,
    Strategy, Task, Twinned, Uniform, Unlike, Weighed, compared, gauges, sole_remainder, standing, summands,
    without_modulus,
};
