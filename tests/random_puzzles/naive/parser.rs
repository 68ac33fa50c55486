//! The place in a statement, and what has been seen on the way there.

use std::collections::BTreeSet;

use super::syntax::{Constructs, Meaning, Picture, Rules, Symbol};
use super::tokens::KEYWORDS;
use super::{Int, Outcome, Stop};

pub const SYNTAX: Stop = Stop::Error("syntax");

const RESERVED: &str = "and div iff implies mod not or xor counts integers lamps minus off on pegs plus signs \
    squares abs all any count gcd max min power prime sum total grundy invariants period rank reachable \
    survivor tileable";

pub struct Parser<'r> {
    pub rules: &'r mut Rules,
    pub tokens: Vec<String>,
    pub at: usize,
    pub constructs: Constructs,
    /// Each use of a name, in order.
    pub mentioned: Vec<Symbol>,
    pub bound: Vec<Symbol>,
    /// The binders over `subsets`.
    pub sets: Vec<Symbol>,
    pub numerals: BTreeSet<Int>,
    pub may_read: bool,
    pub is_question: bool,
    /// Inside the brackets of a query about play.
    pub is_in_play: bool,
}

impl<'r> Parser<'r> {
    pub fn new(rules: &'r mut Rules, tokens: Vec<String>) -> Parser<'r> {
        Parser {
            rules,
            tokens,
            at: 0,
            constructs: Constructs::new(),
            mentioned: Vec::new(),
            bound: Vec::new(),
            sets: Vec::new(),
            numerals: BTreeSet::new(),
            may_read: false,
            is_question: false,
            is_in_play: false,
        }
    }

    pub fn peek(&self, ahead: usize) -> &str {
        self.tokens.get(self.at + ahead).map_or("", String::as_str)
    }

    pub fn sees(&self, phrase: &str) -> bool {
        phrase.split(' ').enumerate().all(|(ahead, word)| self.peek(ahead) == word)
    }

    pub fn takes(&mut self, phrase: &str) -> bool {
        let is_there = self.sees(phrase);
        self.at += if is_there { phrase.split(' ').count() } else { 0 };
        is_there
    }

    pub fn expect(&mut self, phrase: &str) -> Outcome<()> {
        if self.takes(phrase) { Ok(()) } else { Err(SYNTAX) }
    }

    pub fn note(&mut self, group: &'static str, word: &'static str) {
        self.constructs.insert((group, word));
    }

    /// Takes the first of the phrases that stands here, and notes it.
    pub fn one_of(&mut self, group: &'static str, phrases: &[&'static str]) -> Option<&'static str> {
        let phrase = phrases.iter().copied().find(|phrase| self.takes(phrase))?;
        self.note(group, phrase);
        Some(phrase)
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.takes(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn name(&mut self) -> Outcome<Symbol> {
        let word = self.peek(0).to_owned();
        if KEYWORDS.into_iter().chain(RESERVED.split(' ')).any(|reserved| reserved == word) {
            return Err(Stop::Error("reserved word"));
        }
        if !word.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return Err(SYNTAX);
        }
        self.at += 1;
        Ok(self.rules.symbol(&word).unwrap_or_else(|| {
            self.rules.names.push((word, Meaning::Binder));
            self.rules.names.len() - 1
        }))
    }

    pub fn string(&mut self) -> Option<String> {
        let letters = self.peek(0).strip_prefix('"')?.to_owned();
        self.at += 1;
        Some(letters)
    }

    pub fn is_declared(&self, symbol: Symbol) -> bool {
        !matches!(self.rules.names[symbol].1, Meaning::Binder)
    }

    /// The rows that stand here, if any.
    pub fn picture(&mut self) -> Picture {
        let mut rows = Picture::new();
        while let Some(row) = self.peek(0).strip_prefix('|').map(|row| row.trim().to_owned()) {
            if row.ends_with('|') {
                self.note("picture", "closing bar");
            }
            rows.push(row.trim_end_matches('|').trim().to_owned());
            self.at += 1;
        }
        let is_spaced = rows.iter().any(|row| row.contains(' '));
        for row in &rows {
            let is_signed_number = row.starts_with(['+', '-']) && row.parse::<Int>().is_ok();
            let style = if is_signed_number { "lone signed number" } else { "packed" };
            self.note("picture", if is_spaced { "spaced" } else { style });
            for sign in [".", "#", "?"].into_iter().filter(|sign| row.contains(sign)) {
                self.note("picture", sign);
            }
            if row.contains(|sign: char| sign.is_ascii_digit()) {
                self.note("picture", "integer");
            } else if row.contains(['+', '-']) {
                self.note("picture", "signs");
            }
        }
        rows
    }
}
