//! One argument for each kind of evidence about a single instance. Games have theirs in `games`.

mod at_goal;
pub mod circles;
pub mod complete_set;
mod invariant;
pub mod move_counts;
pub mod obstacles;
pub mod powers;
pub mod rank;
mod running_totals;
pub mod searches;
pub mod sequence;
pub mod tiling;
pub mod weight;
pub mod written;
