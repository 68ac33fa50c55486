//! The public surface. It wraps the inner types, so that they stay free to change.

pub mod answer;
pub mod error;
pub mod exercises;
pub mod format;
pub mod gallery;
pub mod handout;
pub mod lean;
pub mod matrix;
pub mod options;
#[cfg(feature = "page")]
pub mod play;
pub mod puzzle;
pub mod report;
