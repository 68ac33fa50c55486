//! When fractions may be taken for whole numbers.
//!
//! A position has a common denominator. If nothing divides, and nothing compares a length with an area or with 1, then
//! multiplying by that denominator changes nothing that play does or that a question asks.

use super::{Action, Change, Goal, Kind, Op, Position, PositionItem, Range, Rules, Term, TermKind};

/// Multiplying the fractions by c multiplies a term by c to this power. The number 0 has every degree.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Degree {
    Of(usize),
    Any,
}

const PLAIN: Degree = Degree::Of(0);
const HIGHEST_DEGREE: usize = 64;

impl Degree {
    fn shared_with(self, other: Degree) -> Option<Degree> {
        match (self, other) {
            (Degree::Any, degree) | (degree, Degree::Any) => Some(degree),
            _ => (self == other).then_some(self),
        }
    }

    fn times(self, other: Degree) -> Option<Degree> {
        let (Degree::Of(one), Degree::Of(other)) = (self, other) else { return Some(Degree::Any) };
        (one + other <= HIGHEST_DEGREE).then_some(Degree::Of(one + other))
    }
}

impl Rules {
    /// Whether it has fractions, and all that it says holds just if it holds of whole numbers in their place.
    pub fn can_be_scaled(&self) -> bool {
        if !self.has_fractions || !matches!(self.kind, Kind::Slots { .. }) || self.is_endless() {
            return false;
        }
        let goal = if let Some(Goal::Position(goal)) = &self.goal { Some(goal) } else { None };
        let is_kept = |goal: &Position| {
            goal.items.iter().all(|item| match item {
                PositionItem::All(value) => self.degree(value) == Some(Degree::Any),
                PositionItem::Set(change) => self.is_in_scale(change),
                PositionItem::Picture(_) => false,
            })
        };
        self.terms().into_iter().all(|term| self.degree(term).is_some())
            && goal.is_none_or(is_kept)
            && self.moves.iter().all(|rule| {
                let are_plain = |term: &Term| self.is_plain(term);
                rule.picture().is_none()
                    && rule.clause.terms().all(are_plain)
                    && rule.changes().iter().all(|change| self.is_in_scale(change))
            })
            && self.questions.iter().all(|question| {
                question.binders.iter().flat_map(|binder| binder.source.parts()).all(|end| self.is_plain(end))
                    && self.is_plain(&question.body)
            })
    }

    fn is_in_scale(&self, change: &Change) -> bool {
        let fits = |target: &Term| {
            let wanted = if change.action == Action::Multiply { Some(PLAIN) } else { self.degree(target) };
            wanted.zip(self.degree(&change.amount)).and_then(|(a, b)| a.shared_with(b)).is_some()
        };
        change.targets.iter().all(fits) && change.clause.terms().all(|term| self.is_plain(term))
    }

    fn is_plain(&self, term: &Term) -> bool {
        matches!(self.degree(term), Some(PLAIN | Degree::Any))
    }

    fn common_degree(&self, terms: &[Term]) -> Option<Degree> {
        terms.iter().try_fold(Degree::Any, |degree, term| degree.shared_with(self.degree(term)?))
    }

    /// `None` if it has none, or divides.
    fn degree(&self, term: &Term) -> Option<Degree> {
        let of = |range: &Range| Degree::Of(usize::from(matches!(range, Range::Fractions)));
        let all_plain = |parts: &[Term]| parts.iter().all(|part| self.is_plain(part)).then_some(PLAIN);
        match &term.kind {
            TermKind::Number(number) => Some(if number.is_zero() { Degree::Any } else { PLAIN }),
            TermKind::Track(track) => Some(of(&self.tracks()[*track].values.range)),
            TermKind::Cell(at) => all_plain(at).and(self.values().map(|values| of(&values.range))),
            TermKind::Total | TermKind::AllEqual => {
                let tracks = self.tracks().iter().map(|track| &track.values);
                let mut slots = self.values().into_iter().chain(tracks.filter(|_| self.board().is_none()));
                let degree =
                    slots.try_fold(Degree::Any, |degree, next| degree.shared_with(of(&next.range)))?;
                Some(if term.is_condition() { PLAIN } else { degree })
            }
            TermKind::Apply(Op::Ratio, _) => None,
            TermKind::Apply(Op::Add | Op::Negate | Op::Abs | Op::Min | Op::Max, parts) => {
                self.common_degree(parts)
            }
            TermKind::Apply(Op::Multiply, parts) => {
                parts.iter().try_fold(PLAIN, |degree, part| degree.times(self.degree(part)?))
            }
            TermKind::Apply(Op::Power, parts) if all_plain(parts).is_none() => {
                let exponent =
                    parts[1].as_number()?.to_usize().filter(|exponent| *exponent <= HIGHEST_DEGREE)?;
                let base = self.degree(&parts[0])?;
                (0..exponent).try_fold(PLAIN, |degree, _| degree.times(base))
            }
            TermKind::Apply(_, parts) => all_plain(parts),
            TermKind::Compare(sides, _) => self.common_degree(sides).map(|_| PLAIN),
            TermKind::Over(op, body, clause) => {
                clause.terms().all(|part| self.is_plain(part)).then_some(())?;
                match op {
                    Op::Add | Op::Min | Op::Max => self.degree(body),
                    _ => all_plain(std::slice::from_ref(body)),
                }
            }
            TermKind::Initial(inner) => self.degree(inner),
            TermKind::About(query, subject) if query.needs_subject() && term.is_condition() => {
                self.degree(&subject.term).map(|_| PLAIN)
            }
            TermKind::About(_, subject) => all_plain(std::slice::from_ref(&subject.term)),
            TermKind::Query(_, None) | TermKind::Local(_) | TermKind::Parameter(_) => Some(PLAIN),
            TermKind::Moves | TermKind::Stuck | TermKind::AtGoal | TermKind::Inversions => Some(PLAIN),
            TermKind::Query(_, Some(_)) | TermKind::StaysPositive(_) => None,
            TermKind::Heap | TermKind::Size | TermKind::Occurrences(_) => None,
        }
    }
}
