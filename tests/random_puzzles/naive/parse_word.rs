//! Words and patterns.

use super::parser::{Parser, SYNTAX};
use super::syntax::{Effect, Expression, Part};
use super::{Int, Outcome};

impl Parser<'_> {
    pub fn letters(&mut self) -> Option<Vec<Int>> {
        Some(self.string()?.chars().map(|letter| u32::from(letter).into()).collect())
    }

    pub fn pattern(&mut self) -> Outcome<Vec<Part>> {
        let mut parts = Vec::new();
        while !["", "-", "<", "in"].contains(&self.peek(0)) {
            parts.push(match self.letters() {
                Some(letters) => {
                    self.rules.alphabet.extend(&letters);
                    Part::Letters(letters, if self.takes("^") { self.atom()? } else { Expression::Number(1) })
                }
                None => Part::Any(self.name()?),
            });
        }
        if parts.is_empty() { Err(SYNTAX) } else { Ok(parts) }
    }

    pub fn rewrite(&mut self) -> Outcome<Effect> {
        let (left, is_two_way) = (self.pattern()?, self.takes("<"));
        self.expect("- >")?;
        Ok(Effect::Rewrite { sides: [left, self.pattern()?], is_two_way })
    }
}
