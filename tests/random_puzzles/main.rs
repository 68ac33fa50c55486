//! Small random puzzles, proved through the public API and compared with naive search.
//!
//! The naive side shares no code with the library. The seed is fixed; `PROPTEST_CASES` raises the number
//! of cases.

mod circles;
mod families;
mod game_questions;
mod generate;
mod groups;
mod heap_games;
mod heap_moves;
mod heap_spellings;
mod marking_games;
mod minimax;
mod naive;
mod open_ranges;
mod powers;
mod reachability;
mod render;
mod rules;
mod running_totals;
mod sequence;
mod slot_games;
mod tilings;
mod trial;
mod vector_games;
