//! `ask` and `claim`.

use super::cursor::{Cursor, Parsed};
use super::lexer::Kind;
use super::tree::{AuthorsWords, Form, Question};
use super::words;
use crate::base::diagnostic::{Diagnostic, Span};

impl Cursor<'_> {
    pub fn question(&mut self, start: Span, is_claim: bool) -> Parsed<Question> {
        let at = self.span();
        let wording = self.text().map(|text| (text, at));
        if wording.as_ref().is_some_and(|(text, _)| text.trim().is_empty()) {
            return Err(
                Diagnostic::at(at, "this question is empty").hint("put it into words, or remove the quotes")
            );
        }
        if wording.is_some() && !self.is(0, ":") {
            return Err(self.expected(
                "`:`",
                "follow the words with what to work out, as in `ask \"Can it be done?\": reachable`",
            ));
        }
        self.eat(":");
        // `which` and `for` are free words: they open a form only before a binder.
        let has_binders =
            matches!(self.ahead(1), Kind::Word(word) if !words::OPERATORS.contains(&word.as_str()));
        let opening = ["which", "for"].into_iter().find(|word| has_binders && self.eat(word));
        let form = match (is_claim, opening) {
            (true, Some("which")) => {
                return Err(Diagnostic::at(self.since(start), "a claim cannot ask which")
                    .hint("write `ask which …: CONDITION` or `claim for …: CONDITION`"));
            }
            (true, _) => Form::Claim,
            (false, Some("which")) => Form::Which,
            (false, Some(_)) => Form::Table,
            (false, None) if self.begins_binder(1) => {
                self.eat("which");
                self.eat("for");
                return Err(self.expected(
                    "`which` or `for`",
                    "write `ask which n in 1..9: …` or `ask for n in 1..9: …`",
                ));
            }
            (false, None) => Form::Ask,
        };
        let (mut binders, mut every_start) = (Vec::new(), false);
        if opening.is_some() {
            let at = self.span();
            every_start = self.eat("every start");
            if !every_start {
                binders = self.binders()?;
                every_start = self.eat(",");
                if every_start {
                    self.expect("every start", "after a comma comes another binder, like `k in 1..n`")?;
                }
            }
            if every_start && !is_claim {
                return Err(Diagnostic::at(self.since(at), "only a claim can run over every start")
                    .hint("write `claim for every start: …`, or `ask solvable starts`"));
            }
            self.expect(
                ":",
                "a colon ends the binders; state any restriction after it, with `and` or `implies`",
            )?;
        }
        let authors = AuthorsWords { wording, ..AuthorsWords::default() };
        let body = self.expression()?;
        let using = if self.eat("using") { self.list(Self::expression)? } else { Vec::new() };
        Ok(Question {
            form,
            binders,
            every_start,
            body,
            using,
            extra: Vec::new(),
            authors,
            span: self.since(start),
        })
    }
}
