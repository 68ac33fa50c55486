//! The language's vocabulary.

use crate::puzzle::Query;
pub use crate::puzzle::{FREE_FUNCTIONS, FUNCTIONS, QUERIES};

pub const STATEMENTS: [&str; 15] = [
    "title", "story", "let", "board", "track", "move", "start", "goal", "tile", "play", "heaps", "octal",
    "circle", "ask", "claim",
];

/// These are not reserved: a file that uses one as a name has no such statement.
pub const FREE_STATEMENTS: [&str; 7] =
    ["quantity", "call", "source", "hint", "solution", "blackboard", "word"];

pub const OPERATORS: [&str; 8] = ["iff", "implies", "or", "and", "not", "div", "mod", "xor"];

pub const KINDS_OF_VALUE: [&str; 7] = ["lamps", "signs", "integers", "pegs", "counts", "squares", "mod"];

pub const CONSTANTS: [(&str, i64); 4] = [("off", 0), ("on", 1), ("plus", 0), ("minus", 1)];

/// The queries whose words stand by themselves.
pub fn queries() -> impl Iterator<Item = (&'static str, Query)> {
    QUERIES.into_iter().filter(|(_, query)| !query.needs_subject())
}

/// The words that mean something by themselves in an expression.
pub fn operands() -> impl Iterator<Item = &'static str> {
    let constants = CONSTANTS.iter().map(|entry| entry.0);
    let functions = FUNCTIONS.iter().map(|entry| entry.0);
    constants.chain(functions).chain(queries().map(|entry| entry.0)).chain(["total"])
}

/// `removed` stays free, since it is a query only before a bracket.
pub fn is_reserved(word: &str) -> bool {
    let mut reserved = STATEMENTS.into_iter().chain(OPERATORS).chain(KINDS_OF_VALUE).chain(operands());
    word != "removed" && reserved.any(|reserved| reserved == word)
}
