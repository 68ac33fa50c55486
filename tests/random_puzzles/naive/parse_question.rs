//! Questions.

use super::parser::Parser;
use super::syntax::*;
use super::{Outcome, Stop};

impl Parser<'_> {
    pub fn question(&mut self, keyword: &'static str) -> Outcome<Question> {
        (self.may_read, self.is_question) = (true, true);
        let opening = ["which", "for"].into_iter().find(|word| self.takes(word));
        let binders =
            if opening.is_some() && !self.sees("every start") { self.binders()? } else { Vec::new() };
        let is_for_every_start = self.takes(", every start") || self.takes("every start");
        let open = binders.iter().filter(|binder| binder.is_open()).count();
        if keyword == "ask" && (open > 1 || is_for_every_start) {
            return Err(Stop::Error("open range out of place"));
        }
        let (form, name) = match (keyword, opening, open) {
            ("ask", None, _) => (Form::Value, "ask"),
            ("ask", Some("for"), 0) => (Form::Table, "ask for"),
            ("ask", Some("for"), _) => (Form::Table, "ask for, open"),
            ("ask", _, 0) => (Form::Which, "ask which"),
            ("ask", ..) => (Form::Which, "ask which, open"),
            (_, None, _) => (Form::Claim, "claim"),
            (_, _, 0) if is_for_every_start => (Form::Claim, "every start"),
            _ if is_for_every_start => (Form::Claim, "every start, open"),
            (_, _, 0) => (Form::Claim, "claim for"),
            (_, _, 1) => (Form::Claim, "claim for, open"),
            _ => (Form::Claim, "claim for, several open"),
        };
        self.note("question", name);
        if opening.is_some() {
            self.expect(":")?;
        }
        let body =
            if matches!(form, Form::Value | Form::Table) { self.expression()? } else { self.condition()? };
        let using = if self.takes("using") { self.list(Self::expression)? } else { Vec::new() };
        if form == Form::Table
            && matches!(
                body,
                Expression::Query("losing positions" | "winning moves" | "period", _)
                    | Expression::Play("outcomes", ..)
            )
        {
            return Err(Stop::Error("not a whole question"));
        }
        let is_idle = |name: &Symbol| !self.rules.is_parameter(*name) && !self.mentioned.contains(name);
        if binders.iter().any(|binder| binder.names.iter().all(is_idle)) {
            return Err(Stop::Error("unused binder"));
        }
        self.rules.is_doubtful |= self.bound.iter().any(is_idle);
        let (numerals, constructs) =
            (std::mem::take(&mut self.numerals), std::mem::take(&mut self.constructs));
        Ok(Question { form, binders, is_for_every_start, body, using, numerals, constructs })
    }
}
