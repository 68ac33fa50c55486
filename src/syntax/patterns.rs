//! Words and patterns: strings, their powers, and names that stand for any word.

use super::cursor::{Cursor, Parsed};
use super::lexer::Kind;
use super::tree::{Effect, Part, Spelling, Word};
use crate::base::diagnostic::Diagnostic;

const REWRITE_HINT: &str =
    "write a move on a word like `move \"name\": \"AB\" -> \"BA\"`, with `\"\"` for no letters";

impl Cursor<'_> {
    pub fn word_statement(&mut self) -> Parsed<Word> {
        self.eat(":");
        Ok(Word { start: self.letters()?, is_ring: self.eat("in a ring") })
    }

    /// A word with no names in it.
    pub fn letters(&mut self) -> Parsed<Spelling> {
        if !matches!(self.peek(), Kind::Text(_)) {
            return Err(self.expected(
                "a string",
                "put the letters in quotes, as in `word \"MI\"` or `word \"AB\"^5 \"C\"`",
            ));
        }
        self.spelling(false)
    }

    fn spelling(&mut self, has_names: bool) -> Parsed<Spelling> {
        let (start, mut parts) = (self.span(), Vec::new());
        loop {
            if let Some(letters) = self.text() {
                parts.push(Part::Letters(letters, self.eat("^").then(|| self.operand()).transpose()?));
            } else if has_names && matches!(self.peek(), Kind::Word(_)) {
                parts.push(Part::Any(self.name("a name")?));
                if self.is(0, "^") {
                    return Err(Diagnostic::at(self.span(), "only a string can have a power")
                        .hint("write the name as often as it comes, as in `x x`"));
                }
            } else if parts.is_empty() {
                return Err(self.expected("a string or a name", REWRITE_HINT));
            } else {
                return Ok(Spelling { parts, span: self.since(start) });
            }
        }
    }

    /// Whether the rest of the statement is meant as two patterns.
    pub fn has_patterns(&self) -> bool {
        let mut rest = (0..).take_while(|distance| *self.ahead(*distance) != Kind::End);
        let is_arrow = |distance: usize| {
            self.is(distance, "→")
                || self.is(distance, "↔")
                || self.is(distance, "-") && self.is(distance + 1, ">")
        };
        matches!(self.peek(), Kind::Text(_)) || self.is_on_a_word && rest.any(is_arrow)
    }

    pub fn rewrite(&mut self) -> Parsed<Effect> {
        let left = self.spelling(true)?;
        let is_two_way = self.eat("< - >") || self.eat("↔");
        if !(is_two_way || self.eat("- >") || self.eat("→")) {
            return Err(self.expected("`->` or `<->`", REWRITE_HINT));
        }
        Ok(Effect::Rewrite { sides: [left, self.spelling(true)?], is_two_way })
    }
}
