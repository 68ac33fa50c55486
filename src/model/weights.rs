//! How far moves can raise a weighted sum of the slots.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::affine::Affine;
use super::conditions::alternatives;
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::layout::Layout;
use super::moves::Move;
use super::region::Region;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

impl Move {
    /// What the move adds to a weighted sum, in terms of the position before it.
    pub fn gain(&self, weights: &[Int], layout: &Layout) -> Option<Affine> {
        match self.as_vector() {
            Some(vector) => Some(Affine::constant(vector.dot(weights))),
            None => Some(Affine::sum(
                self.changes(layout)?.iter().map(|(slot, change)| change.times(&weights[*slot])).gather(),
            )),
        }
    }

    /// The most that it can add where its conditions hold; `None` if there is no limit.
    fn most_gain(&self, weights: &[Int], layout: &Layout) -> Option<Int> {
        let gain = self.gain(weights, layout)?;
        if gain.weights.is_empty() {
            return Some(gain.constant);
        }
        let regions = alternatives(&self.conditions, layout)
            .into_iter()
            .map(|alternative| Region::new(&alternative, layout));
        let loss = gain.weights.times(&Int::MINUS_ONE);
        let most: Option<Vec<Int>> = regions
            .filter(|region| !region.is_empty())
            .map(|region| Some(&gain.constant - region.least(&loss)?))
            .gather();
        Some(most?.into_iter().max().unwrap_or_default())
    }
}

impl Instance<'_> {
    /// For each move, the most that it can add to the sum. A value that wraps round may have no weight.
    pub fn most_gains(self: &Rc<Self>, weights: &Sparse) -> Outcome<Vec<Option<Int>>> {
        let layout = self.layout()?;
        if weights.end() > layout.slots()
            || weights.iter().any(|(slot, _)| !layout.domain(slot).modulus().is_zero())
        {
            return Err(Fault::Unsettled(
                "a weight is put on a value that wraps round or does not exist".into(),
            ));
        }
        let (dense, words) = (weights.to_dense(layout.slots()), weights.widest());
        self.budget().spend(dense.len())?;
        self.budget().require_room(dense.len() + self.listed_moves()?.len(), words)?;
        let most = |listed: &Move| {
            let is_plain = listed.as_vector().is_some();
            self.budget().spend(
                16 * words * listed.steps.as_ref().map_or(0, |steps| steps.len())
                    + if is_plain { 8 } else { 32 * layout.slots() },
            )?;
            Ok(listed.most_gain(&dense, layout))
        };
        self.listed_moves()?.iter().map(most).gather()
    }

    /// For each move, the first move that adds the same vector. Those that add none stand alone.
    pub fn twins(self: &Rc<Self>) -> Outcome<Vec<usize>> {
        let (mut first, moves) = (std::collections::HashMap::new(), self.listed_moves()?);
        self.budget().spend(64 * moves.len())?;
        Ok(moves
            .iter()
            .enumerate()
            .map(|(index, listed)| {
                listed.as_vector().map_or(index, |vector| *first.entry(vector).or_insert(index))
            })
            .gather())
    }
}

/// How often the moves may be made.
#[derive(Clone, Debug, Default)]
pub struct Allowance {
    /// The most moves in all.
    pub total: Option<Int>,
    /// For some moves, the least and perhaps the greatest count, of it and its twins together.
    pub counts: BTreeMap<usize, (Int, Option<Int>)>,
}

impl Allowance {
    /// The two cases: the move is made at most so many times, or more often.
    pub fn split(&self, index: usize, at: &Int) -> [Allowance; 2] {
        let (least, greatest) = self.counts.get(&index).cloned().unwrap_or_default();
        let cases = [
            (least.clone(), greatest.iter().chain([at]).min().cloned()),
            (least.max(at + Int::ONE), greatest),
        ];
        cases.map(|range| {
            let mut case = self.clone();
            case.counts.insert(index, range);
            case
        })
    }

    /// Whether the allowed moves surely add less than `need`: the best are used first, as often as allowed.
    pub fn falls_short(&self, gains: &[Option<Int>], twins: &[usize], need: &Int) -> bool {
        let mut spare = self
            .total
            .as_ref()
            .map(|total| total - self.counts.values().map(|(least, _)| least).sum::<Int>());
        let is_empty = |(least, greatest): &(Int, Option<Int>)| {
            greatest.as_ref().is_some_and(|greatest| greatest < least)
        };
        if spare.as_ref().is_some_and(Int::is_negative) || self.counts.values().any(is_empty) {
            return true;
        }
        let Some(gains) = gains.iter().map(Option::as_ref).gather::<Option<Vec<_>>>() else { return false };
        let mut best: Int = self.counts.iter().map(|(index, (least, _))| least * gains[*index]).sum();
        let useful = (0..gains.len()).filter(|index| twins[*index] == *index && gains[*index].is_positive());
        for index in useful.ordered_by_key(|index| -gains[*index]) {
            let limited =
                self.counts.get(&index).and_then(|(least, greatest)| Some(greatest.as_ref()? - least));
            let Some(times) = limited.into_iter().chain(spare.clone()).min() else { return false };
            best += &times * gains[index];
            spare = spare.map(|spare| spare - times);
        }
        best < *need
    }
}
