//! The checker: it accepts evidence or rejects it, and searches for nothing.
//!
//! A [`Ledger`] admits facts, each by one rule; then the question is evaluated from those facts alone.
//! That is the only way to make a [`Verified`].

mod all_starts;
mod backwards;
mod conclude;
mod count_out;
mod every_start;
mod examples;
mod exhaustive;
mod fewest;
mod game_table;
mod horizon;
mod invariant;
mod ledger;
mod mixed_rank;
mod move_counts;
mod obstacles;
mod powers;
mod quotient;
mod rejection;
mod residues;
mod rules;
mod sequence;
mod structure;
mod sums;
mod tiling;

pub use conclude::{Verified, counterexample_in, judge};
pub use examples::{Unreachable, unreachable, unsolvable};
pub use horizon::horizon;
pub use ledger::{Accepted, Finding, Ledger, case_of, instance_of};
pub use rejection::{Refusal, Rejection};
