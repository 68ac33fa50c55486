//! Binders, and the loops that are made of them.

use super::parser::Parser;
use super::syntax::{Binder, Domain, Expression, Loop, Meaning};
use super::{Outcome, Stop};

impl Parser<'_> {
    /// `for BINDERS if CONDITION`, as far as it is there. `owner` is what it belongs to.
    pub fn repeat(&mut self, owner: &'static str) -> Outcome<Loop> {
        let mut repeat = Loop::default();
        if self.takes("for") {
            self.note("for", owner);
            repeat.binders = self.binders()?;
        }
        if repeat.binders.iter().any(Binder::is_open) {
            return Err(Stop::Error("open range out of place"));
        }
        if self.takes("if") {
            self.note("if", owner);
            repeat.filter = Some(self.condition()?.into());
        }
        Ok(repeat)
    }

    pub fn binders(&mut self) -> Outcome<Vec<Binder>> {
        let mut binders = vec![self.binder()?];
        while self.sees(",") && (self.peek(2) == "in" || (self.peek(2) == "," && self.peek(4) == "in")) {
            self.at += 1;
            self.note("binder", "several");
            binders.push(self.binder()?);
        }
        Ok(binders)
    }

    fn binder(&mut self) -> Outcome<Binder> {
        let names = self.list(Self::name)?;
        for name in &names {
            if self.is_question && self.rules.is_parameter(*name) {
                self.note("binder", "sets a parameter");
            } else if self.is_declared(*name) && !matches!(self.rules.names[*name].1, Meaning::Quantity(_)) {
                return Err(Stop::Error("name declared twice"));
            }
        }
        self.bound.extend(&names);
        self.expect("in")?;
        let group = if names.len() == 1 { "binder" } else { "binder of two names" };
        let domain = match self.one_of(group, &["board", "edges", "neighbours", "splits", "{"]) {
            Some("board") => Domain::Board,
            Some("edges") => Domain::Edges,
            Some("neighbours") => Domain::Neighbours(self.arguments()?),
            Some("splits") => {
                let [whole, parts] = self.arguments()?.try_into().map_err(|_| Stop::Error("syntax"))?;
                Domain::Splits(whole, parts)
            }
            Some(_) => {
                let members = self.list(Self::number)?;
                self.expect("}").map(|()| Domain::Set(members))?
            }
            None => {
                let (low, high) = self.range()?;
                self.note(group, if high.is_some() { "A..B" } else { "A.." });
                Domain::Range(low, high)
            }
        };
        Ok(Binder { names, domain })
    }

    pub fn range(&mut self) -> Outcome<(Expression, Option<Expression>)> {
        let low = self.number()?;
        self.expect("..")?;
        let is_open = ["", ",", ":", ")"].contains(&self.peek(0));
        Ok((low, if is_open { None } else { Some(self.number()?) }))
    }
}
