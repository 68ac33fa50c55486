//! Small random puzzles, proved through the public API and compared with naive search.
//!
//! The naive side shares no code with the library. The seed is fixed; `PROPTEST_CASES` raises the number
//! of cases.

mod circles;
mod games;
mod generate;
mod groups;
mod naive;
mod powers;
mod reachability;
mod render;
mod rules;
mod tilings;
mod trial;
