//! Text to syntax tree, with names resolved and types checked.

mod binders;
mod cursor;
mod expression;
mod lexer;
mod mends;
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
    let (tokens, unreadable) = lexer::tokens(source);
    let start = |problem: &Problem| problem.span.map(|span| span.start);
    // The earlier fault is the cause: after a missing quotation mark, prose is full of stray signs.
    let mut rules = match (statement::read_all(source, &tokens), unreadable) {
        (Err(problem), Some(unreadable)) if start(&problem) < start(&unreadable) => Err(problem),
        (_, Some(unreadable)) => Err(unreadable),
        (read, None) => read,
    }?;
    resolve::resolve(&mut rules, source)?;
    Ok(rules)
}
