//! Gives a document its form. It knows no mathematics.

mod drawing;
mod terminal;

pub use terminal::text;
