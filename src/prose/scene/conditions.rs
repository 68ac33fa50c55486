//! Linear forms and the goal's alternatives, in the names of the slots.

use super::Scene;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::model::{Affine, Region, Relation};
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{linear, list, residue_class};

impl Scene<'_, '_> {
    /// A weighted sum in the names of the slots; an index past them is an unknown integer.
    pub fn sum_in_words(&self, form: &Affine) -> Text {
        let is_total = form.weights.len() > 2
            && form.weights == self.layout.main().map(|slot| (slot, Int::ONE)).gather();
        let name = |slot: usize| {
            if slot < self.layout.slots() { self.slot_name(slot) } else { self.unused("u") }
        };
        let terms =
            form.weights.iter().map(|(slot, weight)| (weight.clone(), name(slot))).filter(|_| !is_total);
        let terms = terms
            .chain(is_total.then(|| (Int::ONE, self.sum_over(""))))
            .ordered_by_key(|(weight, _)| weight.is_negative())
            .gather_vec();
        if terms.len() > 10 {
            return math!("{} + …", linear(terms.into_iter().take(4)));
        }
        linear(terms.into_iter().chain([(form.constant.clone(), Text::default())]))
    }

    pub fn weights_in_words(&self, weights: &Sparse) -> Text {
        self.sum_in_words(&Affine { constant: Int::ZERO, weights: weights.clone() })
    }

    /// `form <= 0`, the way round that needs fewer minus signs.
    pub fn inequality(&self, form: &Affine) -> Text {
        let is_reversed = form.weights.iter().all(|(_, weight)| weight.is_negative());
        let form = form.times(&if is_reversed { Int::MINUS_ONE } else { Int::ONE });
        let sum = self.weights_in_words(&form.weights);
        sum + if is_reversed { "$≥$" } else { "$≤$" } + -form.constant
    }

    /// `form = 0`, as "a = b" where that needs no minus sign.
    fn equation(&self, form: &Affine) -> Text {
        let [added, taken] = [Int::ONE, Int::MINUS_ONE]
            .map(|sign| form.weights.map(|_, weight| (weight * &sign).max(Int::ZERO)));
        if form.constant.is_zero() && !added.is_empty() && !taken.is_empty() {
            return math!("{} = {}", self.weights_in_words(&added), self.weights_in_words(&taken));
        }
        math!("{} = {}", self.weights_in_words(&form.weights), -&form.constant)
    }

    /// What sets one alternative of the goal apart, if a few words can say it.
    fn alternative_in_words(&self, region: &Region) -> Option<Text> {
        let is_narrowed = |slot: &usize| {
            region.ranges[*slot][0] == region.ranges[*slot][1] && region.ranges[*slot][0].is_some()
        };
        let fixed = (0..region.ranges.len()).filter(is_narrowed).filter_map(|slot| {
            Some(math!("{} = {}", self.slot_name(slot), region.ranges[slot][0].as_ref()?))
        });
        let constraints = region.constraints.iter().map(|constraint| {
            let sum = self.weights_in_words(&constraint.form.weights);
            let value = -&constraint.form.constant;
            match &constraint.relation {
                Relation::Zero => self.equation(&constraint.form),
                Relation::NonZero => math!("{} ≠ {}", sum, value),
                Relation::AtMostZero => self.inequality(&constraint.form),
                Relation::MultipleOf(modulus) => say!("{} is {}", sum, residue_class(&value, modulus)),
                Relation::NoMultipleOf(modulus) => say!("{} is not {}", sum, residue_class(&value, modulus)),
            }
        });
        Some(fixed.chain(constraints).take(6).gather_vec())
            .filter(|parts| (1..6).contains(&parts.len()))
            .map(|parts| list(parts, "and"))
    }

    /// "a goal position", or which of them.
    pub fn goals_in_words(&self, some: &[&Region], all: usize) -> Text {
        let words: Option<Vec<Text>> = some.iter().map(|region| self.alternative_in_words(region)).gather();
        match words {
            Some(words) if some.len() <= 3 => say!("position in which {}", words.joined(", or in which ")),
            _ if some.len() == all => "goal position".into(),
            _ => say!("position of {} of the goal's alternatives", some.len()),
        }
    }
}
