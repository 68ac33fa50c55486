//! `call`: the story's nouns, and the names of its players.

use itertools::Itertools;

use super::cursor::{Cursor, Parsed};
use super::tree::File;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::gather::Gather;
use crate::base::text::{fold, is_invisible};
use crate::puzzle::Noun;

const MOST_LETTERS: usize = 40;
const HINT: &str = "write `call cell \"tree\"`, `call piece \"bird\"` or `call players \"Ann\", \"Ben\"`";

impl Cursor<'_> {
    pub fn call_statement(&mut self, start: Span, file: &mut File) -> Parsed<()> {
        let Some(what) = ["cell", "piece", "players"].into_iter().find(|word| self.eat(word)) else {
            return Err(self.expected("`cell`, `piece` or `players`", HINT));
        };
        if let Some((_, earlier)) = file.calls.iter().find(|call| call.0 == what) {
            return Err(Diagnostic::at(self.since(start), format!("a puzzle has only one `call {what}`"))
                .hint(format!("there is another on line {}: remove one", earlier.line(self.source))));
        }
        self.eat(":");
        match what {
            "cell" => file.story.cell = Some(self.noun()?),
            "piece" => file.story.piece = Some(self.noun()?),
            _ => file.story.players = Some(self.players()?),
        }
        if let (Some(cell), Some(piece)) = (&file.story.cell, &file.story.piece)
            && fold(&cell.one) == fold(&piece.one)
        {
            return Err(Diagnostic::at(self.since(start), "a cell and a piece cannot be called the same")
                .hint(
                    "the cell is the place, such as a tree, and the piece is what it holds, such as a bird",
                ));
        }
        file.calls.push((what, self.since(start)));
        Ok(())
    }

    fn noun(&mut self) -> Parsed<Noun> {
        let (span, text) = (self.span(), self.text().ok_or_else(|| self.expected("a noun in quotes", HINT))?);
        match text.split('/').gather_vec()[..] {
            [one] => Ok(Noun::regular(&few_words(one, span)?)),
            [one, many] => Ok(Noun { one: few_words(one, span)?, many: few_words(many, span)? }),
            _ => Err(Diagnostic::at(span, "a noun has only two forms")
                .hint("write the singular, a slash and the plural, as in `\"vertex/vertices\"`")),
        }
    }

    fn players(&mut self) -> Parsed<[String; 2]> {
        let (start, first) = (self.span(), self.player()?);
        self.expect(",", "name both players, as in `call players \"Ann\", \"Ben\"`")?;
        let second = self.player()?;
        if fold(&first) == fold(&second) {
            return Err(Diagnostic::at(self.since(start), "the two players have the same name")
                .hint("a proof must tell them apart, so give each a name of their own"));
        }
        Ok([first, second])
    }

    fn player(&mut self) -> Parsed<String> {
        let span = self.span();
        few_words(&self.text().ok_or_else(|| self.expected("a name in quotes", HINT))?, span)
    }
}

fn few_words(text: &str, span: Span) -> Parsed<String> {
    let words = text.split_whitespace().join(" ");
    if words.chars().all(|c| c == ' ' || is_invisible(c)) {
        return Err(Diagnostic::at(span, "a word is missing here").hint(HINT));
    }
    if words.chars().count() > MOST_LETTERS {
        return Err(Diagnostic::at(span, format!("this has more than {MOST_LETTERS} letters, the limit"))
            .hint("a proof repeats it often, so keep it short; the rest can go in `story`"));
    }
    Ok(words)
}
