//! The rule Countdown: a formula gives the number of moves that are left.
//!
//! Each move lowers it by 1 and none makes it negative; and where it is above 0 there is a move. If two numbers on a
//! blackboard are replaced by one, it is the number of entries less 1.

use itertools::Itertools;

use super::symmetry::Symmetry;
use super::{Idea, Strategy, by_the_last_move};
use crate::base::gather::Gather;
use crate::certificate::Countdown;
use crate::kernel::calculation::{Poly, Tolerance};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::Position;
use crate::kernel::rules::{Named, Task};
use crate::puzzle::{Term, TermKind};

const MOST_SUMS: usize = 3;
const MOST_ORDERS: usize = 6;

/// A countdown that the kernel has followed.
#[derive(Clone, Debug)]
pub struct Counted {
    /// On heaps, that of one.
    pub count: Term,
    pub is_parity: bool,
    /// On heaps: for each way of moving, its statement and the heaps that it leaves.
    pub moves: Vec<(usize, Vec<Poly>)>,
    /// On heaps: the sizes at the start, each with how many have it.
    pub start: Vec<[Poly; 2]>,
    /// The count at the start.
    pub total: Poly,
    /// On a board: the statement of a move that can be made at any terms that the count adds up.
    pub at_its_terms: Option<usize>,
}

impl<'w> Task<'w, '_> {
    /// Shows that, while the count is positive, each sum in it has a term that is, and that a move is allowed at their places.
    fn move_at_its_terms(&self, now: &Position, left: &Poly) -> Shown<'w, usize> {
        let (context, sums) = (self.context.reading_cell_by_cell(), self.context.facts.sums_in(left));
        let mut shown = Err(Gap::Beyond("the count names no move"));
        if context.rules().board().is_none() || context.heeds_owners || !(1..=MOST_SUMS).contains(&sums.len())
        {
            return shown;
        }
        let (going_on, mut known) = (context.assuming(&context.facts.not_negative(&(left - 1))), Vec::new());
        let stretches = sums.iter().flat_map(|(_, stretches, _)| stretches.clone()).gather_vec();
        let there = context.knowing(context.facts.within(&stretches));
        for (sum, _, term) in &sums {
            going_on.shown(&going_on.facts.not_negative(&(sum - 1)), Failing::End)?;
            known.extend(there.facts.demands(&there.facts.not_negative(&(term - 1))));
        }
        let (cells, places) =
            (Symmetry::none(&context)?, stretches.iter().map(|stretch| Poly::from(&stretch.var)));
        let orders = places.permutations(stretches.len()).take(MOST_ORDERS);
        for (at, rule) in orders.cartesian_product(0..context.rules().moves.len()) {
            let named = Named { rule, orientation: (false, 0), at, set: None, runs: Vec::new() };
            shown = there.supposed(&named, now).and_then(|(_, needs)| {
                needs.iter().try_for_each(|need| cells.show(&there, &known, need, Failing::End).map(drop))?;
                Ok(rule)
            });
            if shown.is_ok() {
                break;
            }
        }
        shown
    }

    pub(in crate::kernel::rules) fn countdown(&self, countdown: &Countdown) -> Shown<'w, Strategy> {
        let (context, facts, rules) = (&self.context, &self.context.facts, self.context.rules());
        if rules.heaps().is_some() {
            return self.countdown_on_heaps(countdown);
        }
        let (count, now) = (context.formula(&countdown.count)?, self.now()?);
        if countdown.is_parity || count.contains(&|kind| matches!(kind, TermKind::Stuck | TermKind::AtGoal)) {
            return Err(Gap::Beyond("the count is not one of the moves that are left"));
        }
        let (total, left) = (
            context.value(&countdown.count, Some(context.start()?))?,
            context.value(&countdown.count, Some(&now))?,
        );
        let mut effort = context.shown(&facts.not_negative(&total), Failing::Start)?;
        let is_never_negative = context.shown(&facts.not_negative(&left), Failing::Bound).is_ok();
        for way in context.reader(None).ways(&now)? {
            let moving = context.moving(&way);
            let after = moving.value(&countdown.count, Some(&way.after))?;
            effort +=
                moving.shown(&moving.facts.is_zero(&(&left - after - 1)), Failing::Leaving(way.rule))?;
            if !is_never_negative {
                effort += moving.shown(&moving.facts.not_negative(&(&left - 1)), Failing::Bound)?;
            }
        }
        let named = self.move_at_its_terms(&now, &left).ok();
        facts.world.finished()?;
        if named.is_none() {
            let stuck = context.assuming(&context.reader(None).is_stuck(&now)?);
            let left = stuck.facts.without_bystanders(&left, &Tolerance::Zero).map_or(left, |(rest, _)| rest);
            effort += stuck.shown(&stuck.facts.not_negative(&-left), Failing::End)?;
        }
        let first_wins = by_the_last_move(rules.play, facts.modulo(&total, &2.into()))?;
        let counted = Counted {
            count,
            is_parity: false,
            moves: Vec::new(),
            start: Vec::new(),
            total,
            at_its_terms: named,
        };
        Ok(Strategy { first_wins, is_value: false, idea: Idea::Countdown(counted), effort })
    }
}
