//! Gives a document its form. It knows no mathematics.

mod drawing;
mod terminal;
mod vector;

pub use terminal::text;
