//! Gives a document its form. Of mathematics it knows only the notation.

pub mod html;
pub mod latex;
mod lattice;
mod markdown;
mod markup;
mod notation;
mod outline;
mod table;
mod terminal;
mod vector;

pub use markdown::markdown;
pub use terminal::text;
