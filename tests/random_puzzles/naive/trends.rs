//! `never changes` and its kin. They are confirmed only where every position can be tried.

use std::iter::once_with;

use itertools::Itertools;

use super::arithmetic::apply;
use super::evaluate::Scope;
use super::syntax::{Expression, TRENDS};
use super::{Int, Outcome, Position, Stop};

/// Up to so many positions, all are tried.
const FEW: Int = 1024;
const SAMPLES: Int = 160;

impl Scope<'_> {
    pub fn keeps(&self, trend: &str, quantity: &Expression) -> Outcome<bool> {
        let layout = self.layout()?;
        let rules = &self.oracle.rules;
        let count =
            layout.count().filter(|count| *count <= FEW && !rules.has_any_size() && !rules.is_endless());
        // Small values come first, since they meet guards and touch bounds, and the effort may soon be spent.
        let mut random = fastrand::Rng::with_seed(0);
        let near = (0..count.map_or(SAMPLES, |count| count / 8)).map(|index| {
            let kinds = layout.values_at_size((index / 6 % 7) as usize);
            layout.position_of(kinds.iter().map(|kind| random.i128(kind.small(1 + index % 6))).collect())
        });
        let others = once_with(|| layout.positions(count.unwrap_or(SAMPLES / 2) as usize)).flatten();
        for position in near.chain(others).unique() {
            if self.breaks(trend, quantity, &position)? {
                return Ok(false);
            }
        }
        count.map(|_| true).ok_or(Stop::Unknown)
    }

    /// Whether some allowed move from this position goes against the trend.
    pub fn breaks(&self, trend: &str, quantity: &Expression, position: &Position) -> Outcome<bool> {
        let (_, relation) = TRENDS.into_iter().find(|(words, _)| *words == trend).expect("a trend");
        let mut instance = self.instance()?;
        let successors = instance.successors(position)?;
        if successors.is_empty() {
            return Ok(false);
        }
        let mut scope = Scope { layout: Some(instance.layout), ..self.clone() };
        let mut value_in = |position: &Position| {
            scope.position = Some(position.clone());
            scope.value(quantity)
        };
        let before = value_in(position)?;
        for next in successors.iter().unique() {
            if apply(relation, value_in(next)?, before)? == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
