//! Weighted sums of the places, and what the moves can do to them.

use itertools::Itertools;

use super::board::{index_names, table};
use super::case::{BY_COMPUTING, Case};
use super::code::Code;
use super::each_move::ByGains;
use super::impossible::Known;
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::Invariant;

const MOST_PLACES: usize = 400;

/// Of all the moves together.
const MOST_CHANGES: usize = 8000;

#[derive(Clone)]
pub struct Sum {
    /// The function that weighs a position.
    pub weigh: String,
    /// The function that gives each place its weight.
    weight: String,
    pub weights: Sparse,
}

impl Case<'_, '_> {
    /// Defines a weight for each place, with the board's as a picture.
    pub fn weight(&self, weights: &Sparse) -> Export<String> {
        let (layout, listed) = (self.instance.layout()?, &self.instance.moves()?.list);
        Omission::unless_at_most(layout.slots(), MOST_PLACES, "the board")?;
        let changes = listed.iter().flat_map(|listed| &listed.steps).map(|steps| steps.len()).sum();
        Omission::unless_at_most(changes, MOST_CHANGES, "the set of moves")?;
        let mut arms = Vec::new();
        if let Some(board) = &layout.board {
            let ([top, left], [height, width]) = (board.corner, board.extent);
            Omission::unless_at_most((height * width) as usize, 4 * MOST_PLACES, "the board")?;
            let weight = |cell| board.slot(cell).map_or(Int::ZERO, |slot| weights.get(slot));
            let row = |down| (0..width).map(|across| weight([top + down, left + across])).gather();
            let names = index_names(self.instance.rules());
            let offset = |(name, first): (&String, &i64)| {
                format!("({name} - {})", Code::number(&(*first).into()).tight())
            };
            let offsets = names.iter().zip(&board.corner[2 - names.len()..]).map(offset).join(" ");
            let (rows, first) =
                (table(&(0..height).map(row).gather_vec(), 4), if names.len() == 1 { "0 " } else { "" });
            arms.push(format!(
                ".cell {} => Picture.valueAt\n    {rows}\n    {first}{offsets}",
                names.join(" ")
            ));
        }
        for slot in layout.cells()..layout.slots() {
            arms.push(format!("{} => {}", self.place(slot)?, weights.get(slot)));
        }
        Ok(self.lemmas.add(
            "@[local simp] def",
            "weight",
            format!(": Place → Int\n  | {}", arms.join("\n  | ")),
        ))
    }

    pub fn sum(&self, weights: &Sparse) -> Export<Sum> {
        let weight = self.weight(weights)?;
        Ok(Sum { weigh: format!("{}.weigh {weight}", self.rules()?), weight, weights: weights.clone() })
    }

    /// The value, and the lemma that says so.
    fn at_start(&self, sum: &Sum) -> Export<(Int, String)> {
        let value = sum.weights.dot(self.instance.start()?);
        let lemma = self.computed(&format!("{} {} = {value}", sum.weigh, self.start()?));
        Ok((value, lemma))
    }

    fn by_gains(&self, sum: &Sum, test: &str, lemma: &str) -> Export<ByGains> {
        let distinct = self.computed(&format!("{}.places.Nodup", self.rules()?));
        Ok(ByGains {
            property: format!("{} {test}", sum.weight),
            conclusion: format!("Rules.{lemma} {distinct}"),
        })
    }

    pub fn kept(&self, Invariant { modulus, weights }: &Invariant) -> Export<Known> {
        let sum = self.sum(weights)?;
        let (weigh, (value, at_start)) = (&sum.weigh, self.at_start(&sum)?);
        let (remainder, gains) = match modulus.is_zero() {
            true => (String::new(), self.by_gains(&sum, "0 (· = 0)", "keeps_sum")?),
            false => (
                format!(" % {modulus}"),
                self.by_gains(&sum, &format!("{modulus} ({modulus} ∣ ·)"), "keeps_remainder")?,
            ),
        };
        let step = self.each_move(&format!("{weigh} q{remainder} = {weigh} p{remainder}"), Some(gains))?;
        Ok(Known {
            statement: format!("{weigh} p{remainder} = {}", value.modulo(modulus)),
            proof: format!("have := {at_start}\nhave := Rules.invariant {step} played bounds\nomega"),
            sums: Some(vec![sum]),
        })
    }

    /// The lemma that no move adds more than `most`.
    pub fn adds_at_most(&self, sum: &Sum, most: &Int) -> Export<String> {
        let (weigh, gains) = (&sum.weigh, self.by_gains(sum, &format!("0 (· ≤ {most})"), "adds_at_most")?);
        self.each_move(&format!("{weigh} q ≤ {weigh} p + {most}"), Some(gains))
    }

    pub fn bounded(&self, weights: &Sparse) -> Export<Known> {
        let gains: Option<Vec<Int>> = self.instance.most_gains(weights)?.into_iter().gather();
        let gains = gains.ok_or_else(|| Omission::new("a move can add any amount to its weight"))?;
        let (most, sum) = (gains.into_iter().fold(Int::ZERO, Int::max), self.sum(weights)?);
        let (step, (value, at_start)) = (self.adds_at_most(&sum, &most)?, self.at_start(&sum)?);
        let added = if most.is_zero() { String::new() } else { format!(" + {most} * (moves.length : Int)") };
        Ok(Known {
            statement: format!("{} p ≤ {value}{added}", sum.weigh),
            proof: format!("have := {at_start}\nhave := Rules.rises_slowly {step} played bounds\nomega"),
            sums: Some(vec![sum]),
        })
    }

    /// The tactic that gives the sum's value at a goal that is one position.
    pub fn at_target(&self, Sum { weigh, weights, .. }: &Sum, target: &[Int]) -> String {
        let value = weights.dot(target);
        format!("have : {weigh} p = {value} := (Rules.weigh_agrees reached _).trans ({BY_COMPUTING})\n")
    }
}
