//! The checker must accept honest certificates, and nothing false, whatever a certificate holds.
//!
//! Puzzles are written on one line here, with `; ` between their lines.

mod answers;
mod games;
mod harness;
mod limits;
mod reachable;
mod samples;
mod structure;
mod sweep;
mod unreachable;
