//! Several invariants at once.

use itertools::Itertools;

use super::quantity::{Quantity, Shape};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Block, Figure};
use crate::prose::pictures::row;
use crate::prose::scene::marking::{dark, light};
use crate::prose::text::{Text, say};
use crate::prose::words::{short_list, spelt};
use crate::puzzle::Look;

impl<'q, 's, 'a> Quantity<'q, 's, 'a> {
    /// The sum in one phrase, for a list of invariants, and the figure that the phrase points to.
    fn summary(&self, label: &Text) -> (Text, Option<Figure>) {
        let (scene, marked) = (self.scene, self.cells_if_few());
        let (sum, figure) = match (&self.shape, marked) {
            (Shape::Marked, Some(cells)) if *scene.rules.look() == Look::Lamps => {
                let names = scene.names(&cells);
                (
                    if cells.len() == 1 {
                        say!("whether {} is on", names)
                    } else {
                        say!("how many of {} are on", names)
                    },
                    None,
                )
            }
            (Shape::Marked, Some(cells)) if cells.len() == 1 => {
                (say!("what {} holds", scene.names(&cells)), None)
            }
            (Shape::Marked, Some(cells)) if scene.holds_numbers() => {
                (say!("the sum of {}", scene.names(&cells)), None)
            }
            (Shape::Linear(formula), _) => (
                say!(
                    "{}, where {} {} has weight {}",
                    self.definition(),
                    scene.noun(),
                    scene.any_cell(),
                    formula
                ),
                None,
            ),
            (Shape::DarkAndLight, _) => (
                say!("{}, less {}", scene.sum_over(dark()), scene.sum_over(light())) + &self.plus_tracks(),
                self.figure(),
            ),
            (Shape::Marked, _) => (
                say!(
                    "{}, with the {} of picture {}",
                    self.definition(),
                    Text::by_figure("marks (#)", "dark marks"),
                    label
                ),
                self.figure(),
            ),
            (Shape::Weighted, _) => {
                (say!("{}, with the weights in picture {}", self.definition(), label), self.figure())
            }
            _ => (self.definition(), self.figure()),
        };
        let modulus =
            if self.modulus.is_zero() { "exactly".into() } else { say!("modulo\u{A0}{}", self.modulus) };
        (say!("{}: {}, {}.", label, sum, modulus), figure.map(|figure| figure.captioned(label.clone())))
    }

    fn cells_if_few(&self) -> Option<Vec<usize>> {
        Some(self.cells_with(&Int::ONE)).filter(|cells| !self.uses_tracks() && self.scene.is_few(cells))
    }
}

/// Several invariants, one a line, with their pictures side by side.
pub fn listing(quantities: &[Quantity<'_, '_, '_>]) -> Vec<Block> {
    let (lines, figures): (Vec<_>, Vec<_>) = quantities
        .iter()
        .enumerate()
        .map(|(place, quantity)| quantity.summary(&quantity.scene.name_in_list(place)))
        .unzip();

    [Block::Items(lines)].into_iter().chain(row(figures.into_iter().flatten())).gather()
}

/// "two invariants modulo 2 and one exact invariant"
pub fn kinds_of_invariant<'m>(moduli: impl Iterator<Item = &'m Int>) -> Text {
    let kind = |(amount, modulus): (usize, &Int)| match modulus.is_zero() {
        true => spelt(amount, "exact invariant"),
        false => say!("{} modulo\u{A0}{}", spelt(amount, "invariant"), modulus),
    };
    short_list(moduli.dedup_with_count().map(kind), "and", 8)
}
