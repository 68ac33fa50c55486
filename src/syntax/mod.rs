//! Reads a puzzle file, and lowers it to the core in `puzzle`. Keywords and the syntax tree end here.

mod binders;
mod board;
mod cursor;
mod expression;

mod lexer;
mod mends;
mod moves;

mod operand;
mod picture;

mod question;

mod call;
mod lower;
mod setup;
mod signs;
mod statement;
mod states;
mod tree;

mod words;

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::puzzle::Rules;

const MOST_MEBIBYTES: usize = 16;

const TOO_LONG_HINT: &str = "describe regular boards and moves with `for` rather than listing them";

/// Reads a whole puzzle. Lines must end in `\n`.
pub fn parse(source: &str) -> Result<Rules, Problem> {
    if source.len() > MOST_MEBIBYTES << 20 {
        let message = format!("the puzzle is longer than {MOST_MEBIBYTES} MiB, which is the limit");
        return Err(Diagnostic::nowhere(message).hint(TOO_LONG_HINT));
    }
    let (tokens, unreadable) = lexer::tokens(source);
    let start = |problem: &Problem| problem.span.map(|span| span.start);
    // The earlier fault is the cause: after a missing quotation mark, prose is full of stray signs.
    let file = match (statement::read_all(source, &tokens), unreadable) {
        (Err(problem), Some(unreadable)) if start(&problem) < start(&unreadable) => Err(problem),
        (_, Some(unreadable)) => Err(unreadable),
        (read, None) => read,
    }?;
    lower::lower(file, source)
}
