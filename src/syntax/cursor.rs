//! A place among one statement's tokens, and the errors that name what was expected there.

use super::lexer::{Kind, Token};
use super::mends::Stumble;
use super::tree::Name;
use super::words;
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::gather::Gather;
use crate::base::text::excerpt;

pub const MOST_NESTING: usize = 64;

pub type Parsed<T> = Result<T, Problem>;

pub struct Cursor<'a> {
    pub source: &'a str,
    /// Ends in [`Kind::End`], which the cursor never passes.
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    /// The greatest depth of anything in the innermost chain.
    deepest: usize,
    /// The words that were tried at this token: the candidates for "did you mean".
    tried: Vec<&'static str>,
    /// While a grid's first size is read, `×` ends it rather than multiplying.
    pub cross_separates: bool,
    /// Whether the file has a `word`.
    pub is_on_a_word: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, tokens: &[Token]) -> Cursor<'a> {
        let end = tokens.last().map_or(0, |token| token.span.end);
        let end = Token { kind: Kind::End, span: Span::new(end, end), starts_line: false };
        let tokens = tokens.iter().cloned().chain([end]).gather();
        Cursor {
            source,
            tokens,
            at: 0,
            depth: 0,
            deepest: 0,
            tried: Vec::new(),
            cross_separates: false,
            is_on_a_word: false,
        }
    }

    pub fn ahead(&self, distance: usize) -> &Kind {
        &self.tokens[(self.at + distance).min(self.tokens.len() - 1)].kind
    }

    pub fn peek(&self) -> &Kind {
        self.ahead(0)
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    pub fn quote(&self, span: Span) -> String {
        excerpt(span.text(self.source))
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        self.tried.clear();
        span
    }

    /// Whether the token at this distance is the given word or sign.
    pub fn is(&self, distance: usize, expected: &str) -> bool {
        match self.ahead(distance) {
            Kind::Word(word) => word == expected,
            Kind::Sign(sign) => *sign == expected,
            _ => false,
        }
    }

    /// Takes a sign, a word, or several words, if all of them come next.
    pub fn eat(&mut self, phrase: &'static str) -> bool {
        let found = phrase.split(' ').enumerate().all(|(distance, word)| self.is(distance, word));
        if found {
            phrase.split(' ').for_each(|_| _ = self.advance());
        } else if phrase.starts_with(char::is_alphabetic) {
            self.tried.push(phrase);
        }
        found
    }

    pub fn expect(&mut self, phrase: &'static str, hint: &str) -> Parsed<()> {
        if self.eat(phrase) { Ok(()) } else { Err(self.expected(&format!("`{phrase}`"), hint)) }
    }

    /// Takes the closing bracket of the one opened at `opened`.
    pub fn close(&mut self, bracket: &'static str, opened: Span) -> Parsed<()> {
        if *self.peek() == Kind::End {
            return Err(
                Diagnostic::at(opened, "this bracket is never closed").hint(format!("add `{bracket}`"))
            );
        }
        self.expect(bracket, "close the bracket, or put an operator or a comma here")
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        let Kind::Word(key) = self.peek().clone() else {
            return Err(self.expected(what, "a name begins with a letter"));
        };
        let span = self.advance();
        let text = span.text(self.source).to_owned();
        if key == "all" && self.begins_binder(0) {
            return Err(
                Diagnostic::at(span, "`for` already means \"for all\"").hint(format!("remove `{text}`"))
            );
        }
        if words::is_reserved(&key) {
            return Err(Diagnostic::at(span, format!("`{text}` is a reserved word, so it cannot be a name"))
                .hint(format!("choose another name, such as `my_{key}`")));
        }
        Ok(Name { text, key, span })
    }

    pub fn text(&mut self) -> Option<String> {
        let Kind::Text(text) = self.peek().clone() else { return None };
        self.advance();
        Some(text)
    }

    /// Reads one item, and another after each comma.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads something that nests, within the limit that keeps every later pass off the stack's end.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads a chain that groups to the left, as `a / b / c` does, and may call [`Cursor::sink`].
    pub fn chain<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let before = std::mem::replace(&mut self.deepest, self.depth);
        let result = read(self);
        self.deepest = self.deepest.max(before);
        result
    }

    /// Puts all of the chain so far one level deeper.
    pub fn sink(&mut self) -> Parsed<()> {
        self.reach(self.deepest + 1)
    }

    fn reach(&mut self, depth: usize) -> Parsed<()> {
        if depth > MOST_NESTING {
            let message = format!("this expression is nested more than {MOST_NESTING} deep, the limit");
            return Err(Diagnostic::at(self.span(), message).hint("name a part of it with `let`"));
        }
        self.deepest = self.deepest.max(depth);
        Ok(())
    }

    /// Cuts the next word after its first `length` bytes, for sizes typed as `5x5` or `nxn`.
    pub fn split_word(&mut self, length: usize) -> Parsed<()> {
        let whole = self.tokens.remove(self.at);
        let middle = whole.span.start + length;
        let mut parts = Vec::new();
        for piece in [Span::new(whole.span.start, middle), Span::new(middle, whole.span.end)] {
            let (tokens, None) = super::lexer::tokens(piece.text(self.source)) else {
                return Err(Diagnostic::at(whole.span, "this is not a size")
                    .hint("write the sizes apart, as in `5 x 5`"));
            };
            for token in tokens {
                let span = Span::new(piece.start + token.span.start, piece.start + token.span.end);
                parts.push(Token { kind: token.kind, span, starts_line: false });
            }
        }
        self.tokens.splice(self.at..self.at, parts);
        Ok(())
    }

    pub fn finish(&mut self) -> Parsed<()> {
        if *self.peek() == Kind::End {
            return Ok(());
        }
        let hint = if self.is(0, ",") {
            "no list belongs here: give each item a statement of its own, and write numbers without commas"
        } else if self.is(0, "wins") {
            "whatever the players are called, ask `first player wins`"
        } else {
            "put an operator or a comma before it, or remove it; a comment begins with `#`"
        };
        Err(self.stumble(format!("{} does not fit here", self.found()), hint))
    }

    /// The error for finding something else than `what`, with the likeliest mend.
    pub fn expected(&self, what: &str, hint: &str) -> Problem {
        self.stumble(format!("expected {what}, found {}", self.found()), hint)
    }

    fn found(&self) -> String {
        match self.peek() {
            Kind::End => "the end of the statement".to_owned(),
            Kind::Row => "a picture".to_owned(),
            _ => format!("`{}`", self.quote(self.span())),
        }
    }

    fn stumble(&self, message: String, hint: &str) -> Problem {
        let stumble = Stumble { source: self.source, tokens: &self.tokens, at: self.at, tried: &self.tried };
        Diagnostic::at(self.span(), message).hint(stumble.likely_mend().unwrap_or_else(|| hint.to_owned()))
    }
}
