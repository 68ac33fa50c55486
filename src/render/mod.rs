//! Gives a document its form.

pub mod html;
pub mod latex;
mod lattice;
mod markdown;
mod markup;

mod outline;
mod table;
mod terminal;
mod vector;

pub use markdown::markdown;
pub use terminal::text;
