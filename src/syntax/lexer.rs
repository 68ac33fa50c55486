//! Text to tokens.

use winnow::Parser;
use winnow::token::{take_till, take_while};

use super::TOO_LONG_HINT;
use super::signs::{QUOTES, SIGNS, SUPERSCRIPTS, stray};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;
use crate::base::text::{fold, is_invisible, is_minus, printable};

pub const MOST_DIGITS_IN_A_NUMBER: usize = 10_000;
const MOST_LETTERS_IN_A_WORD: usize = 200;
const MOST_TOKENS: usize = 5_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Folded; the span gives the spelling.
    Word(String),
    Number(Int),
    /// Digits around a point, which only `octal` takes.
    Decimal,
    /// Safe to print.
    Text(String),
    Sign(&'static str),
    /// A picture's row; the span covers its `|`.
    Row,
    /// Where the text stopped making sense; no token follows.
    Unreadable,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
}

struct Lexer<'a> {
    source: &'a str,
    rest: &'a str,
    starts_line: bool,
    tokens: Vec<Token>,
}

/// The tokens up to the first thing that cannot be read, and what is wrong with that.
pub fn tokens(source: &str) -> (Vec<Token>, Option<Problem>) {
    let mut lexer = Lexer { source, rest: source, starts_line: true, tokens: Vec::new() };
    let problem = lexer.read_all().err();
    if let Some(span) = problem.as_ref().and_then(|problem| problem.span) {
        lexer.tokens.push(Token { kind: Kind::Unreadable, span, starts_line: false });
    }
    (lexer.tokens, problem)
}

impl<'a> Lexer<'a> {
    fn read_all(&mut self) -> Result<(), Problem> {
        while let Some(first) = self.rest.chars().next() {
            let start = self.offset();
            if first.is_whitespace() || is_invisible(first) {
                self.starts_line |= self.take(|c| c.is_whitespace() || is_invisible(c)).contains('\n');
            } else if first == '#' || first == '＃' {
                self.comment()?;
            } else if self.tokens.len() < MOST_TOKENS {
                let kind = self.token(first)?;
                self.push(kind, start);
            } else {
                self.tokens.clear();
                let message =
                    format!("the puzzle has more than {MOST_TOKENS} words, numbers and signs, the limit");
                return Err(Diagnostic::at(self.since(start), message).hint(TOO_LONG_HINT));
            }
        }
        Ok(())
    }

    /// Skips a comment, unless it is plainly the next row of the picture above, without its bar.
    fn comment(&mut self) -> Result<(), Problem> {
        let start = self.offset();
        let comment = self.rest_of_line().trim_end();
        let Some(Token { kind: Kind::Row, span: row, .. }) = self.tokens.last() else { return Ok(()) };
        let is_next_line =
            self.source[row.end + 1..start].chars().rev().all(|c| c != '\n' && c.is_whitespace());
        let is_drawing = comment.len() > 1 && comment.chars().all(|c| "#. ".contains(c));
        if is_next_line && is_drawing && row.text(self.source)[1..].trim().len() == comment.len() {
            return Err(Diagnostic::at(
                self.since(start),
                "this looks like a row of the picture, but would be a comment",
            )
            .hint("begin it with `|`; if it is a comment, leave a blank line above it"));
        }
        Ok(())
    }

    fn offset(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.offset())
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        take_while::<_, _, ()>(0.., wanted).parse_next(&mut self.rest).unwrap_or_default()
    }

    fn rest_of_line(&mut self) -> &'a str {
        take_till::<_, _, ()>(0.., '\n').parse_next(&mut self.rest).unwrap_or_default()
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn push(&mut self, kind: Kind, start: usize) {
        let span = self.since(start);
        self.tokens.push(Token { kind, span, starts_line: std::mem::take(&mut self.starts_line) });
    }

    fn token(&mut self, first: char) -> Result<Kind, Problem> {
        let start = self.offset();
        if first == '|' && self.may_begin_a_row() {
            self.rest_of_line();
            return Ok(Kind::Row);
        }
        if first.is_ascii_digit() || (first == '.' && self.at_fraction()) {
            return self.number();
        }
        if first == '_' || unicode_ident::is_xid_start(first) {
            let word = self.take(|c| (unicode_ident::is_xid_continue(c) && c != '·') || c == '\u{AD}');
            if word.chars().count() > MOST_LETTERS_IN_A_WORD {
                let message = format!("this word has more than {MOST_LETTERS_IN_A_WORD} letters, the limit");
                return Err(Diagnostic::at(self.since(start), message).hint("choose a shorter name"));
            }
            return Ok(Kind::Word(fold(&word.replace('\u{AD}', ""))));
        }
        if let Some((_, sign)) = SIGNS.iter().find(|(spelling, _)| self.eat(spelling)) {
            return Ok(Kind::Sign(sign));
        }
        if SUPERSCRIPTS.contains(first) {
            let digits = fold(self.take(|c| SUPERSCRIPTS.contains(c)));
            if ["^", "**"].iter().any(|power| self.rest.trim_start().starts_with(power)) {
                return Err(Diagnostic::at(self.since(start), "a power of a power needs brackets")
                    .hint("write it like `(a^2)^3` or `a^(2^3)`"));
            }
            self.push(Kind::Sign("^"), start);
            return self.integer(&digits, start);
        }
        self.rest = &self.rest[first.len_utf8()..];
        if is_minus(first) {
            return Ok(Kind::Sign(if self.eat("=") { "-=" } else { "-" }));
        }
        if first == '∈' {
            return Ok(Kind::Word("in".into()));
        }
        match QUOTES.iter().find(|(opening, _)| *opening == first) {
            Some((_, closing)) => self.text(start, first, closing),
            None => Err(stray(first, self.since(start))),
        }
    }

    fn may_begin_a_row(&self) -> bool {
        self.starts_line
            || self.tokens.last().is_some_and(|token| match &token.kind {
                Kind::Word(word) => token.starts_line && (word == "start" || word == "goal"),
                Kind::Sign(":") => !self.is_in_a_question(),
                _ => false,
            })
    }

    fn is_in_a_question(&self) -> bool {
        let opening = self.tokens.iter().rev().find(|token| token.starts_line);
        matches!(opening.map(|token| &token.kind), Some(Kind::Word(word)) if word == "ask" || word == "claim")
    }

    fn at_fraction(&self) -> bool {
        self.rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn number(&mut self) -> Result<Kind, Problem> {
        let start = self.offset();
        let digits = self.take(|c| c.is_ascii_digit() || c == '_');
        if self.at_fraction() {
            self.eat(".");
            self.take(|c| c.is_ascii_digit());
            return Ok(Kind::Decimal);
        }
        // In a list, `1,000` would pass for two numbers.
        let after_comma = self.source[..start].strip_suffix(',');
        if after_comma.is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()))
            && digits.len() == 3
            && digits.starts_with('0')
            && !matches!(&self.tokens[..], [.., octal, _, _] if octal.kind == Kind::Word("octal".into()))
        {
            return Err(Diagnostic::at(
                self.since(start - 1),
                "a comma separates two numbers, not thousands",
            )
            .hint(
                "write a large number without commas, as in `1000`; in a list, put a space after the comma",
            ));
        }
        self.integer(&digits.replace('_', ""), start)
    }

    fn integer(&self, digits: &str, start: usize) -> Result<Kind, Problem> {
        let number =
            Some(digits).filter(|digits| digits.len() <= MOST_DIGITS_IN_A_NUMBER).and_then(Int::parse);
        number.map(Kind::Number).ok_or_else(|| too_many_digits(self.since(start)))
    }

    /// Reads a string up to its closing mark. `\"` is a quotation mark inside it.
    fn text(&mut self, start: usize, opening: char, closing: &str) -> Result<Kind, Problem> {
        let opened = self.since(start);
        let mut text = String::new();
        let mut inner_quotes = 0usize;
        let mut chars = self.rest.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            let after = &self.rest[at + c.len_utf8()..];
            let is_apostrophe = matches!(c, '\'' | '’') && after.starts_with(char::is_alphabetic);
            if c == '\\' && after.starts_with('"') {
                text.extend(chars.next().map(|(_, quote)| quote));
                continue;
            }
            // An editor may have curled only the closing mark; a curly pair inside the string is text.
            let closes = closing.contains(c) || (opening == '"' && c == '”' && ends_a_string(after));
            if c == '“' && !closes {
                inner_quotes += 1;
            } else if c == '”' && inner_quotes > 0 {
                inner_quotes -= 1;
            } else if closes && !is_apostrophe {
                self.rest = after;
                return Ok(Kind::Text(printable(&text)));
            }
            text.push(c);
        }
        Err(Diagnostic::at(opened, "this string is never closed").hint("end it with a quotation mark"))
    }
}

pub fn too_many_digits(span: Span) -> Problem {
    Diagnostic::at(span, format!("this number has more than {MOST_DIGITS_IN_A_NUMBER} digits, the limit"))
        .hint("write it as a power, like `10^100`")
}

/// Whether no other closing mark follows on this line.
fn ends_a_string(after: &str) -> bool {
    after.chars().find(|c| "\"”\n".contains(*c)).is_none_or(|c| c == '\n')
}
