//! Text to syntax tree, with names resolved and types checked.

mod binders;
mod cursor;
mod expression;
mod lexer;
mod moves;
mod picture;
mod resolve;
mod setup;
mod statement;
pub mod syntax;
mod typing;
pub mod words;

use crate::base::diagnostic::{Diagnostic, Problem};

pub const MOST_SOURCE_BYTES: usize = 16 << 20;

/// Reads a whole puzzle. Lines must end in `\n`.
pub fn parse(source: &str) -> Result<syntax::Rules, Problem> {
    if source.len() > MOST_SOURCE_BYTES {
        return Err(Diagnostic::nowhere("the puzzle is longer than 16 MiB, which is the limit")
            .hint("describe regular boards and moves with `for` rather than listing them"));
    }
    let mut rules = statement::read_all(source, &lexer::tokens(source)?)?;
    resolve::resolve(&mut rules, source)?;
    Ok(rules)
}
