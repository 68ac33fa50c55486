//! When a ring looks the same from every cell.
//!
//! That is so if a cell is only ever named by a binder over the board, plus something that names none.

use super::{Clause, Effect, MoveRule, Op, Rules, Source, Term, TermKind};

/// What turning the ring does to a term: it goes round with the cells, or it stays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    GoesRound,
    Stays,
}

/// The binders in scope, with those of the clause.
fn entered(outer: &[Turn], clause: &Clause) -> Option<Vec<Turn>> {
    let mut binders = outer.to_vec();
    for binder in &clause.binders {
        let are_all =
            |wanted: Turn| binder.source.parts().iter().all(|part| turn(part, &binders) == Some(wanted));
        let next = match binder.source {
            Source::Board | Source::Edges | Source::Neighbours(_) if are_all(Turn::GoesRound) => {
                Turn::GoesRound
            }
            Source::Range(..) | Source::Set(_) if are_all(Turn::Stays) => Turn::Stays,
            _ => return None,
        };
        binders.extend(binder.names.iter().map(|_| next));
    }
    clause.condition.iter().all(|condition| stays(condition, &binders)).then_some(binders)
}

fn stays(term: &Term, binders: &[Turn]) -> bool {
    turn(term, binders) == Some(Turn::Stays)
}

/// `None` if it does neither.
fn turn(term: &Term, binders: &[Turn]) -> Option<Turn> {
    let is_same = match &term.kind {
        TermKind::Local(place) => return Some(binders[*place]),
        TermKind::Apply(Op::Add, parts) => {
            let mut others = parts.iter().filter(|part| !stays(part, binders));
            return match (others.next(), others.next()) {
                (None, _) => Some(Turn::Stays),
                (Some(only), None) => turn(only, binders),
                _ => None,
            };
        }
        TermKind::Cell(at) => turn(&at[0], binders) == Some(Turn::GoesRound),
        TermKind::Apply(_, parts) | TermKind::Compare(parts, _) => {
            parts.iter().all(|part| stays(part, binders))
        }
        TermKind::Over(_, body, clause) => stays(body, &entered(binders, clause)?),
        TermKind::Number(_) | TermKind::Parameter(_) | TermKind::Track(_) => true,
        TermKind::Total | TermKind::AllEqual | TermKind::Moves => true,
        TermKind::Heap | TermKind::Size | TermKind::Occurrences(_) | TermKind::Inversions => false,
        TermKind::Query(..) | TermKind::About(..) | TermKind::StaysPositive(_) => false,
        TermKind::Stuck | TermKind::AtGoal | TermKind::Initial(_) => false,
    };
    is_same.then_some(Turn::Stays)
}

/// Whether it is drawn, or its first binder says where it is made; and it is the same wherever that is.
fn is_alike_all_round(rule: &MoveRule) -> bool {
    let (Effect::Changes(changes), Some(binders)) = (&rule.effect, entered(&[], &rule.clause)) else {
        return matches!(rule.effect, Effect::Picture(_));
    };
    // The order of the steps of a change may matter, and it begins at the first cell.
    binders.first() == Some(&Turn::GoesRound)
        && changes.iter().all(|change| {
            entered(&binders, &change.clause).is_some_and(|inner| {
                !inner[binders.len()..].contains(&Turn::GoesRound)
                    && change.targets.iter().chain([&change.amount]).all(|term| stays(term, &inner))
            })
        })
}

impl Rules {
    /// Whether the board is a whole ring, and neither the moves nor these quantities tell its cells apart. So many
    /// binders stand around the quantities.
    pub fn can_be_turned(&self, quantities: &[Term], binders: usize) -> bool {
        self.board().is_some_and(|board| {
            board.shape.wraps() && board.shape.dimensions() == 1 && board.without.is_empty()
        }) && self.moves.iter().all(is_alike_all_round)
            && quantities.iter().all(|quantity| stays(quantity, &vec![Turn::Stays; binders]))
    }
}
