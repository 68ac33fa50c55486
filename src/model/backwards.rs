//! Moves in reverse: the positions from which one move leads to a given one.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::affine::Affine;
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::moves::Move;
use crate::base::gather::Gather;
use crate::base::int::Int;

const BYTES_FOR_A_WORD: usize = 96;

/// A puzzle whose goal is a few positions, and whose moves each come from at most one position.
pub struct Backwards<'b, 'a> {
    instance: &'b Rc<Instance<'a>>,
    pub goals: Vec<Vec<Int>>,
    moves: Vec<(&'b Move, BTreeMap<usize, Affine>)>,
    /// About how much memory the moves take in this form.
    pub bytes: usize,
}

impl<'b, 'a> Backwards<'b, 'a> {
    /// Fails unless the goal is a list of positions and the moves can be undone.
    pub fn new(instance: &'b Rc<Instance<'a>>) -> Outcome<Backwards<'b, 'a>> {
        let layout = instance.layout()?;
        let cannot = || Fault::Unsettled("the moves cannot be followed backwards from this goal".into());
        let mut goals = Vec::new();
        for (_, region) in instance.goal_regions()? {
            let only = region
                .ranges
                .into_iter()
                .map(|[least, greatest]| least.filter(|least| greatest.as_ref() == Some(least)));
            let position: Vec<Int> = only.gather::<Option<_>>().ok_or_else(cannot)?;
            goals.extend(instance.is_goal(&position)?.then_some(position));
        }
        let (mut moves, mut bytes) = (Vec::new(), 0);
        for listed in instance.listed_moves()? {
            let map = listed.as_affine_map(layout).ok_or_else(cannot)?;
            let words: usize = map.values().map(Affine::words).sum();
            bytes += BYTES_FOR_A_WORD * (8 + words);
            instance.budget().spend(256 + 16 * words)?;
            instance.budget().require_memory(bytes)?;
            // Each new value is a multiple of the old one, plus what the move leaves alone.
            let is_solvable = |(slot, new): (&usize, &Affine)| {
                let (factor, modulus) = (new.weights.get(*slot), layout.domain(*slot).modulus());
                let reads_only_the_rest = new
                    .weights
                    .iter()
                    .all(|(read, _)| read == *slot || (read < layout.slots() && !map.contains_key(&read)));
                reads_only_the_rest && if modulus.is_zero() { !factor.is_zero() } else { factor.is_one() }
            };
            if !map.iter().all(is_solvable) {
                return Err(cannot());
            }
            moves.push((listed, map));
        }
        Ok(Backwards { instance, goals, moves, bytes })
    }

    /// Each legal move that leads here, with the position that it is made from.
    pub fn before(&self, position: &[Int]) -> impl Iterator<Item = Outcome<(&'b Move, Vec<Int>)>> {
        let undo = move |(listed, map): &(&'b Move, BTreeMap<usize, Affine>)| {
            let layout = self.instance.layout()?;
            self.instance.budget().spend(32 + 8 * position.iter().map(Int::words).sum::<usize>())?;
            let mut earlier = position.to_vec();
            for (slot, new) in map {
                let factor = new.weights.get(*slot);
                let rest = new.at(position) - &factor * &position[*slot];
                earlier[*slot] =
                    (&position[*slot] - rest).div_floor(&factor).modulo(&layout.domain(*slot).modulus());
            }
            let leads_here = layout.is_position(&earlier)
                && self.instance.make(listed, &earlier)?.is_some_and(|after| after == position);
            Ok(leads_here.then_some((*listed, earlier)))
        };
        self.moves.iter().map(undo).filter_map(Result::transpose)
    }
}
