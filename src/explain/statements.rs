//! A move statement as a general rule, where one example would not tell the others.

use itertools::Itertools;

use super::moves::as_written;
use super::scene::Scene;
use super::words::number;
use crate::language::syntax::{Action, Change, Effect, Expr, ExprKind, MoveRule, Op, Source};

/// Whether the indices are the locals from this one on, in order.
fn are_locals(indices: &[Expr], first: usize) -> bool {
    indices
        .iter()
        .zip(first..)
        .all(|(index, wanted)| matches!(index.kind, ExprKind::Local(own) if own == wanted))
}

/// "it" or "its neighbours", for a change to the cell that the move's binder names, or to those around it.
fn whom(change: &Change, names: usize) -> Option<&'static str> {
    let [Expr { kind: ExprKind::Cell(indices), .. }] = &change.targets[..] else { return None };
    match (&change.clause.binders[..], &change.clause.condition) {
        ([], None) if are_locals(indices, 0) => Some("it"),
        ([only], None) if are_locals(indices, names) => {
            matches!(&only.source, Source::Neighbours(cell) if are_locals(cell, 0))
                .then_some("its neighbours")
        }
        _ => None,
    }
}

/// Whether each index is a binder, with perhaps a number added.
fn is_shift(target: &Expr) -> bool {
    let is_local = |part: &Expr| matches!(part.kind, ExprKind::Local(_));
    let is_shifted = |index: &Expr| match &index.kind {
        ExprKind::Apply(Op::Add, parts) => {
            is_local(&parts[0])
                && !parts[1..].iter().any(|part| part.contains(&|kind| matches!(kind, ExprKind::Local(_))))
        }
        _ => is_local(index),
    };
    matches!(&target.kind, ExprKind::Cell(indices) if indices.iter().all(is_shifted))
}

impl Scene<'_, '_> {
    /// "choose any lamp, and flip it and its neighbours"
    fn around_a_cell(&self, changes: &[Change], names: usize) -> Option<String> {
        let verb = |change: &Change| match (change.action, &change.amount.kind) {
            (Action::Flip, _) => Some("flip".to_owned()),
            (Action::Add, ExprKind::Number(amount)) => Some(format!("add {} to", number(amount))),
            _ => None,
        };
        let verb = changes.iter().map(verb).all_equal_value().ok()??;
        let cells: Vec<_> = changes.iter().map(|change| whom(change, names)).collect::<Option<_>>()?;
        cells
            .iter()
            .all_unique()
            .then(|| format!("choose any {}, and {verb} {}", self.noun(), cells.join(" and ")))
    }

    /// For a statement with several moves, of which `example` is one. Round a ring, the others are its turns.
    pub fn general_rule(&self, rule: &MoveRule, example: &str) -> String {
        let over_the_board = match (&rule.clause.binders[..], &rule.clause.condition, &rule.effect) {
            ([only], None, Effect::Changes(changes)) if matches!(only.source, Source::Board) => {
                Some((changes, only.names.len()))
            }
            _ => None,
        };
        let family = self.instance.family;
        let turns = |changes: &[Change]| {
            self.layout.board.as_ref().is_some_and(|board| board.wraps)
                && changes
                    .iter()
                    .all(|change| change.clause.binders.is_empty() && change.targets.iter().all(is_shift))
        };
        match over_the_board.and_then(|(changes, names)| self.around_a_cell(changes, names)) {
            Some(words) => words,
            None if over_the_board.is_some_and(|(changes, _)| turns(changes)) => {
                format!("for example, {example}")
            }
            None => format!("{}; for example, {example}", as_written(family, rule)),
        }
    }
}
