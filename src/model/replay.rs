//! A block of moves made many times over, replayed from its first and last rounds.
//!
//! If each move adds a fixed vector, the position before any step of round `t` is linear in `t`. Bounds and
//! linear inequalities that hold in the first round and the last then hold in every round between.

use std::rc::Rc;

use super::conditions::{Relation, alternatives};
use super::fault::Outcome;
use super::instance::Instance;
use super::layout::Layout;
use super::moves::Move;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;

impl Move {
    /// Its vector, if it has one and is legal on a convex set.
    fn as_repeatable(&self, layout: &Layout) -> Option<Sparse> {
        let never_wraps = |slot: usize| layout.domain(slot).modulus().is_zero();
        let [only] = &alternatives(&self.conditions, layout)[..] else { return None };
        let is_convex = only.is_exact
            && only.powers.is_empty()
            && only.level.is_none()
            && only.fixed.iter().all(|(slot, _)| never_wraps(*slot))
            && only.constraints.iter().all(|constraint| {
                matches!(constraint.relation, Relation::Zero | Relation::AtMostZero)
                    && constraint.form.weights.iter().all(|(slot, _)| never_wraps(slot))
            });
        self.as_vector().filter(|_| is_convex)
    }
}

impl Instance<'_> {
    /// The sum of the moves, if their block can be replayed from its first and last rounds.
    pub fn net_of_repeatable(self: &Rc<Self>, moves: &[&Move]) -> Outcome<Option<Sparse>> {
        let (layout, mut net) = (self.layout()?, Sparse::default());
        for listed in moves {
            let Some(vector) = listed.as_repeatable(layout) else { return Ok(None) };
            self.budget().spend(64 * (1 + listed.conditions.len()) + 8 * (net.words() + vector.words()))?;
            net = net.plus(&Int::ONE, &vector, &Int::ZERO);
        }
        Ok(Some(net))
    }

    /// Where a block leads when it is made `times` over, at least once. If it is not legal: the move that
    /// fails, where that is known.
    pub fn replay(
        self: &Rc<Self>,
        names: &[MoveName],
        times: &Int,
        mut position: Vec<Int>,
    ) -> Outcome<Result<Vec<Int>, Option<MoveName>>> {
        let moves = self.moves()?;
        let listed: Option<Vec<&Move>> =
            names.iter().map(|name| Some(&moves.list[moves.find(name)?])).collect();
        self.budget().spend(64 * names.len())?;
        if let Some(listed) = listed.filter(|_| *times > Int::TWO && !self.rules().has_fractions)
            && let Some(net) = self.net_of_repeatable(&listed)?
        {
            return Ok(self.repeat(&listed, &net, times, &position)?.ok_or(None));
        }
        for name in (0..times.to_usize().unwrap_or(usize::MAX)).flat_map(|_| names) {
            self.budget().spend(32)?;
            let after = match moves.find(name).map(|index| &moves.list[index]) {
                Some(listed) if listed.reads_nothing() => self.make_in_place(listed, position)?,
                _ => self.make_named(name, &position)?,
            };
            let Some(after) = after else { return Ok(Err(Some(name.clone()))) };
            position = after;
        }
        Ok(Ok(position))
    }

    /// Where `times` rounds lead, at least one; `None` if some move is not legal. `net` comes from
    /// [`Instance::net_of_repeatable`].
    pub fn repeat(
        self: &Rc<Self>,
        moves: &[&Move],
        net: &Sparse,
        times: &Int,
        position: &[Int],
    ) -> Outcome<Option<Vec<Int>>> {
        let (layout, mut before_last) = (self.layout()?, position.to_vec());
        self.budget().require_room(position.len(), times.words())?;
        for (slot, change) in net.iter() {
            self.budget().spend(8 * change.words() * times.words())?;
            let Some(value) = layout.domain(slot).admit(&position[slot] + change * (times - Int::ONE)) else {
                return Ok(None);
            };
            before_last[slot] = value;
        }
        let round = |from: Vec<Int>| {
            moves.iter().try_fold(Some(from), |at, listed| at.map_or(Ok(None), |at| self.make(listed, &at)))
        };
        Ok(round(position.to_vec())?.and(round(before_last)?))
    }
}
