//! Gives a document its form. Of mathematics it knows only the notation.

mod drawing;
pub mod html;
pub mod latex;
mod markdown;
mod notation;
mod outline;
mod table;
mod terminal;
mod vector;

pub use markdown::markdown;
pub use terminal::text;
