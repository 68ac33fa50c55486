//! Why no move changes a quantity.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::changes::{Changes, amounts, so_many};
use super::quantity::Quantity;
use crate::base::int::Int;
use crate::model::{Instance, Outcome};
use crate::prose::document::{Block, paragraph};
use crate::prose::words::{number, residue_class};

impl Quantity<'_, '_, '_> {
    /// How the text refers to the sum once it has been introduced.
    pub fn name(&self) -> String {
        if self.counts_flips() { self.definition() } else { self.letter.clone() }
    }

    /// Introduces the sum, and shows that no kind of move changes it.
    pub fn why_it_is_kept(&self, instances: &[Rc<Instance<'_>>]) -> Outcome<Vec<Block>> {
        let letter = &self.letter;
        if self.counts_flips() {
            let changes = Changes::of(&self.weights, self.vectors, instances)?;
            let noun = format!("{}{}", self.adjective(), self.scene.noun());
            let flipped = |values: &BTreeSet<Int>, place| {
                if place == 0 { so_many(values, &noun) } else { amounts(values).replace("exactly ", "") }
            };
            let clauses = if changes.0.is_empty() {
                "No move is possible".into()
            } else {
                changes.clauses(self.scene.instance.rules(), "flip", &flipped)
            };
            return Ok([
                self.preparation(),
                vec![paragraph(format!("{clauses}. So {} never changes parity.", self.name()))],
            ]
            .concat());
        }
        let mut blocks = self.with_each_move(instances)?;
        let wraps = self
            .weights
            .iter()
            .zip(&self.vectors.moduli)
            .any(|(weight, modulus)| !weight.is_zero() && !modulus.is_zero());
        if wraps {
            blocks.push(paragraph(format!(
                "When a number wraps round, {letter} changes by a further multiple of {}.",
                number(&self.modulus)
            )));
        }
        blocks.push(paragraph(match self.modulus.to_i64() {
            Some(0) => format!("So {letter} never changes."),
            Some(2) => format!("So {letter} never changes parity."),
            _ => format!("So the remainder of {letter} modulo\u{A0}{} never changes.", number(&self.modulus)),
        }));
        Ok(blocks)
    }

    /// "is 74, which is 2 more than a multiple of 3"
    pub fn has_value(&self, value: &Int) -> String {
        match self.modulus.to_i64() {
            Some(0) => format!("is {}", number(value)),
            Some(2) => format!("is {}, which is {}", number(value), residue_class(value, &self.modulus)),
            _ if *value == value.modulo(&self.modulus) => format!("is {}", number(value)),
            _ => format!(
                "is {}, which leaves remainder {}",
                number(value),
                number(&value.modulo(&self.modulus))
            ),
        }
    }
}

/// "its parity"
pub fn kept_part(quantity: &Quantity<'_, '_, '_>) -> String {
    match quantity.modulus.to_i64() {
        Some(0) => "it".into(),
        Some(2) => "its parity".into(),
        _ => format!("its remainder modulo\u{A0}{}", number(&quantity.modulus)),
    }
}
