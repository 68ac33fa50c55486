//! Which puzzles stay within the part of the language that automata and the export to Lean know.

use super::{
    Action, Binder, Board, Change, Effect, Goal, MoveRule, NumberList, Op, Position, PositionItem, Rules,
    Source, Term, TermKind,
};
use crate::base::gather::Gather;

impl Position {
    /// The slots that it sets one by one.
    pub(super) fn changes(&self) -> impl Iterator<Item = &Change> + Clone {
        self.items
            .iter()
            .filter_map(|item| if let PositionItem::Set(change) = item { Some(&**change) } else { None })
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        let common = self
            .items
            .iter()
            .filter_map(|item| if let PositionItem::All(value) = item { Some(value) } else { None });
        common.chain(self.changes().flat_map(Change::terms))
    }
}

impl Goal {
    fn changes(&self) -> impl Iterator<Item = &Change> + Clone {
        if let Goal::Position(goal) = self { Some(goal) } else { None }
            .into_iter()
            .flat_map(Position::changes)
    }
}

impl Rules {
    /// Whether a position is heaps, or the slots of a finite board in the plane, which moves change one by one; and all
    /// terms are plain arithmetic. Automata and the export to Lean know only such puzzles.
    pub fn is_flat(&self) -> bool {
        let is_further = |source: &Source| {
            !matches!(
                source,
                Source::Range(..)
                    | Source::From(_)
                    | Source::Set(_)
                    | Source::Board
                    | Source::Neighbours(_)
                    | Source::Edges
                    | Source::Splits(..)
            )
        };
        let has_further = |binders: &[Binder]| binders.iter().any(|binder| is_further(&binder.source));
        let is_beyond = |kind: &TermKind| match kind {
            TermKind::Over(op, _, clause) => {
                matches!(op, Op::Multiply | Op::Xor | Op::Lcm) || has_further(&clause.binders)
            }
            TermKind::Total | TermKind::AllEqual => self.heaps().is_some(),
            kind => matches!(
                kind,
                TermKind::Size | TermKind::Inversions | TermKind::Apply(Op::Lcm | Op::Factorial, _)
            ),
        };
        let goal = self.goal.iter().flat_map(Goal::changes);
        let changes = self
            .moves
            .iter()
            .flat_map(MoveRule::changes)
            .chain(self.start().into_iter().flat_map(Position::changes))
            .chain(goal);
        let lists = self.moves.iter().flat_map(MoveRule::lists).chain(self.heaps());
        let clauses = changes
            .clone()
            .map(|change| &change.clause)
            .chain(lists.map(|list| &list.clause))
            .chain(self.moves.iter().map(|rule| &rule.clause));
        let is_another_kind = self.has_fractions
            || self.is_written()
            || self.is_endless()
            || self.board().is_some_and(|board| board.shape.dimensions() > 2);
        let has_further_tiles = self.is_tiling() && self.goal.is_some()
            || self.moves.iter().any(|rule| matches!(rule.effect, Effect::Block(_)));
        let mut binders = clauses
            .map(|clause| &clause.binders)
            .chain(self.questions.iter().map(|question| &question.binders));
        !(is_another_kind
            || has_further_tiles
            || { changes }.any(|change| change.action == Action::Swap)
            || binders.any(|binders| has_further(binders))
            || self.terms().iter().any(|term| term.contains(&is_beyond)))
    }

    /// The terms of all statements.
    pub(super) fn terms(&self) -> Vec<&Term> {
        let ranges = self
            .values()
            .into_iter()
            .chain(self.tracks().iter().map(|track| &track.values))
            .flat_map(|values| values.range.terms());
        let circle = self.circle.iter().flat_map(|circle| {
            circle.seats.first.iter().chain([&circle.seats.last, &circle.step, &circle.first])
        });
        let mut terms: Vec<&Term> =
            self.parameters.iter().map(|parameter| &parameter.value).chain(ranges).chain(circle).gather();
        terms.extend(self.board().into_iter().flat_map(Board::terms));
        terms.extend(self.moves.iter().flat_map(MoveRule::terms));
        terms.extend(self.heaps().into_iter().chain(self.blackboard()).flat_map(NumberList::terms));
        terms.extend(self.word().into_iter().flat_map(|word| word.start.terms()));
        terms.extend(self.start().into_iter().flat_map(Position::terms));
        match &self.goal {
            Some(Goal::Position(goal)) => terms.extend(goal.terms()),
            Some(Goal::When(condition)) => terms.push(condition),
            Some(Goal::Entries(entries)) => terms.extend(entries.terms()),
            Some(Goal::Word(word)) => terms.extend(word.terms()),
            None => {}
        }
        for question in &self.questions {
            terms.extend(
                question.binders.iter().flat_map(|binder| binder.source.parts()).chain([&question.body]),
            );
        }
        terms
    }
}
