//! A weighted sum, which most proofs rest on: what it is, and what the moves do to it.

pub mod changes;
pub mod kept;
pub mod listing;
pub mod quantity;
mod weights;
