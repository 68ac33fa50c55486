//! Guesses what was meant at the place where reading failed.

use itertools::Itertools;

use super::lexer::{Kind, Token};
use super::words;
use crate::base::diagnostic::nearest;
use crate::base::text::{excerpt, fold};

/// Signs of other notations, which arrive as two tokens.
const FOREIGN_SIGNS: [(&str, &str); 13] = [
    ("→", "did you mean `implies`?"),
    ("↔", "did you mean `iff`?"),
    ("<=>", "did you mean `iff`?"),
    ("<->", "did you mean `iff`? A rewriting needs a colon, as in `move: \"AB\" <-> \"B\"`"),
    ("=<", "did you mean `<=`?"),
    ("=>", "did you mean `>=`, or `implies`?"),
    (
        "->",
        "did you mean `implies`? To change a value, write `=`. A rewriting needs a colon, as in `move: \"AB\" -> \"BA\"`",
    ),
    ("/=", "did you mean `!=`? To divide a value, write `x = x / 2`"),
    ("//", "did you mean `div`? A comment begins with `#`"),
    (":=", "did you mean `=`?"),
    ("++", "did you mean `+= 1`?"),
    ("--", "did you mean `-= 1`?"),
    ("][", "write a cell like `[r, c]`, and put commas between cells"),
];

/// One statement's tokens, and the one that did not fit.
pub struct Stumble<'a> {
    pub source: &'a str,
    pub tokens: &'a [Token],
    pub at: usize,
    /// The words that would have fitted.
    pub tried: &'a [&'static str],
}

impl Stumble<'_> {
    pub fn likely_mend(&self) -> Option<String> {
        self.broken_string()
            .or_else(|| self.foreign_sign().or_else(|| self.misplaced_word()).map(str::to_owned))
            .or_else(|| self.misspelling().map(|mend| format!("did you mean `{mend}`?")))
            .or_else(|| self.run_together())
            .or_else(|| self.line_break())
    }

    fn token(&self) -> &Token {
        &self.tokens[self.at]
    }

    fn before(&self) -> Option<&Token> {
        self.tokens[..self.at].last()
    }

    fn is_in(&self, statement: &str) -> bool {
        matches!(&self.tokens[0].kind, Kind::Word(keyword) if keyword == statement)
    }

    fn follows(&self, word: &str) -> bool {
        self.tokens[..self.at].iter().any(|token| matches!(&token.kind, Kind::Word(own) if own == word))
    }

    fn words_from(&self, first: usize, count: usize) -> String {
        self.tokens.iter().skip(first).take(count).map(|token| token.span.text(self.source)).join(" ")
    }

    fn broken_string(&self) -> Option<String> {
        let Token { kind: Kind::Text(text), span, .. } = self.before()? else { return None };
        if self.token().starts_line {
            return None;
        }
        if text.contains('\n') {
            let line = span.line(self.source);
            return Some(format!("the string that opens on line {line} runs up to here: is it closed?"));
        }
        (self.is_in("title") || self.is_in("story")).then(|| {
            "the string ended just before this; for a quotation mark inside it, write `\\\"`".to_owned()
        })
    }

    fn foreign_sign(&self) -> Option<&'static str> {
        let is_here = |sign: &str| {
            let mut nearby = self.tokens[..=self.at].iter().rev().take(3);
            nearby.any(|token| {
                self.source[token.span.start..].starts_with(sign)
                    && self.token().span.start < token.span.start + sign.len()
            })
        };
        FOREIGN_SIGNS.iter().find(|(sign, _)| is_here(sign)).map(|(_, mend)| *mend)
    }

    fn misplaced_word(&self) -> Option<&'static str> {
        let Kind::Word(word) = &self.token().kind else { return None };
        let is_question = self.is_in("ask") || self.is_in("claim");
        Some(match word.as_str() {
            "rotated" | "reflected" | "pinned" | "clipped" | "inside" | "take" | "whole" | "exactly"
                if self.is_in("move") || self.is_in("tile") =>
            {
                "options follow the name, as in `move \"name\" clipped for i in board: …`"
            }
            "for" if self.is_in("move") && self.tried.contains(&"or") && self.follows("if") => {
                "the binders stand before the condition, as in `move for i in board if [i] > 0: …`"
            }
            "without" if self.is_in("board") => {
                "`without` stands before `of`, as in `board grid 8 x 8 without [1, 1] of squares`"
            }
            "and" if !is_question => "separate the items of a list with commas",
            "where" | "when" | "such" if self.tried.contains(&"if") => "did you mean `if`?",
            "in" if is_question && self.tried.contains(&"or") => {
                "`in` belongs to a binder; to test a value, write `1 <= n <= 5` or `n = 1 or n = 4`"
            }
            "x" | "times"
                if !self.is_in("board") && self.tried.contains(&"div") && self.lies_between_numbers() =>
            {
                "to multiply, write `*`"
            }
            "player" if self.words_from(self.at.checked_sub(1)?, 1).eq_ignore_ascii_case("second") => {
                "ask `first player wins`; if every game ends, the second player wins when that is false"
            }
            _ => return None,
        })
    }

    fn lies_between_numbers(&self) -> bool {
        let after = self.tokens.get(self.at + 1);
        [self.before(), after].iter().all(|token| matches!(token, Some(Token { kind: Kind::Number(_), .. })))
    }

    fn misspelling(&self) -> Option<&'static str> {
        let Kind::Word(word) = &self.token().kind else { return None };
        let statement = || {
            nearest(word, words::STATEMENTS.into_iter().chain(words::FREE_STATEMENTS))
                .filter(|_| self.token().starts_line)
        };
        let tried = (1..=3).rev().find_map(|count| {
            let phrases = self.tried.iter().copied().filter(|phrase| phrase.split(' ').count() == count);
            nearest(&self.words_from(self.at, count), phrases)
        });
        // The first word of a mistyped query was taken for a name.
        let query = || {
            (2..=3).find_map(|count| {
                let phrases =
                    words::QUERIES.iter().map(|entry| entry.0).filter(|phrase| phrase.contains(' '));
                nearest(&self.words_from(self.at.checked_sub(1)?, count), phrases)
            })
        };
        statement().or(tried).or_else(query)
    }

    /// Two values with no operator between them.
    fn run_together(&self) -> Option<String> {
        let (before, token) = (self.before()?, self.token());
        let [left, right] = [before, token].map(|token| excerpt(token.span.text(self.source)));
        let touch = before.span.end == token.span.start;
        match (&before.kind, &token.kind) {
            (Kind::Number(_), Kind::Number(_)) if !token.starts_line => {
                Some("write a number without spaces, and a list with commas".into())
            }
            (Kind::Number(_), Kind::Word(word)) if touch => Some(match word.strip_prefix('e') {
                _ if ["st", "nd", "rd", "th"].contains(&word.as_str()) => format!("write just `{left}`"),
                Some(zeros) if zeros.parse::<u32>().is_ok() => format!("did you mean `{left} * 10^{zeros}`?"),
                _ => format!("to multiply, write `{left} * {right}`"),
            }),
            (Kind::Number(_) | Kind::Sign(")"), Kind::Sign("(")) if touch => {
                Some("to multiply, write `*` before the bracket".into())
            }
            (Kind::Word(_), Kind::Sign("(")) if touch && self.tried.contains(&"div") => Some(format!(
                "`{left}` is not one of the functions ({}); to multiply, write `*`",
                words::FUNCTIONS.iter().chain(&words::FREE_FUNCTIONS).map(|entry| entry.0).join(", ")
            )),
            _ => None,
        }
    }

    /// A line that was meant to begin a statement and does not, or the reverse.
    fn line_break(&self) -> Option<String> {
        let token = self.token();
        let is_assignment = matches!(
            self.tokens.get(self.at + 1).map(|next| &next.kind),
            Some(Kind::Sign("+=" | "-=" | "*=" | "="))
        );
        let takes_changes = ["move", "start", "goal"].iter().any(|statement| self.is_in(statement));
        match &token.kind {
            Kind::Word(word) if word == "goal" && self.is_in("play") && !token.starts_line => {
                Some("write `goal wins`; if whoever comes to a position loses, forbid the moves that lead there, and write `last move wins`".into())
            }
            Kind::Word(word) if words::STATEMENTS.contains(&word.as_str()) => {
                Some(format!("`{word}` begins a statement, so it must begin a line"))
            }
            Kind::Word(_) if token.starts_line && is_assignment && takes_changes => {
                Some("this line continues the one before, so end that one with a comma".into())
            }
            Kind::Word(word) if token.starts_line && is_assignment => {
                Some(format!("did you mean `let {word} = …`?"))
            }
            Kind::Word(word) if token.starts_line => Some(format!(
                "`{word}` begins no statement, so this line continues the one before; statements begin with {}",
                words::STATEMENTS.iter().chain(&words::FREE_STATEMENTS).join(", ")
            )),
            Kind::End => {
                let next = fold(self.source[token.span.end..].split_whitespace().next()?);
                let word = ["board:", "board,", "board)", "start:"].into_iter().find(|word| *word == next)?;
                let word = &word[..word.len() - 1];
                Some(format!("`{word}` begins a new statement when it begins a line: move it up to this one"))
            }
            _ => None,
        }
    }
}
