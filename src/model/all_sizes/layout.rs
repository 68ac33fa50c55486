//! The sides of a board whose size varies, and the values that its slots may hold.

use super::translator::{Reading, Translator, beyond};
use crate::automata::{Logic, Made, Number};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Range, Shape, Size, Term, TermKind};

const MOST_SLOTS: usize = 6;

/// One side of a board.
#[derive(Clone, Debug)]
pub struct Side {
    pub first: Int,
    pub length: Number,
}

/// The values that a slot may hold.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub least: Option<Int>,
    pub greatest: Option<Number>,
    pub modulus: Option<Int>,
}

impl Side {
    pub(super) fn holds(&self, logic: Logic<'_>, place: &Number) -> Made {
        logic.between(&Int::ZERO.into(), place, &self.length.shifted(&Int::MINUS_ONE))
    }
}

impl Bounds {
    pub fn hold(&self, logic: Logic<'_>, value: &Number) -> Made {
        let above = self.least.iter().map(|least| logic.at_most(&least.clone().into(), value));
        logic.all(
            above
                .chain(self.greatest.iter().map(|greatest| logic.at_most(value, greatest)))
                .gather::<Made<Vec<_>>>()?,
        )
    }

    pub fn count(&self) -> Option<usize> {
        (self.greatest.as_ref()?.as_constant()? - self.least.as_ref()? + Int::ONE).to_usize()
    }
}

impl Translator<'_, '_> {
    /// Whether the board's size depends on an open parameter.
    pub fn has_open_board(&self) -> bool {
        let sizes = match self.family.rules.board().map(|board| &board.shape) {
            Some(Shape::Box { sizes, .. }) => &sizes[..],
            _ => &[],
        };
        let outside = self.in_the_rules(Reading::Nothing);
        sizes.iter().any(|size| !size.first.iter().chain([&size.last]).all(|end| outside.is_closed(end)))
    }

    pub(super) fn reads_open_row(&self) -> bool {
        self.has_open_board() && !matches!(self.reading, Reading::Totals(..))
    }

    pub(super) fn wraps(&self) -> bool {
        matches!(self.family.rules.board().map(|board| &board.shape), Some(Shape::Box { wraps: true, .. }))
    }

    pub(super) fn has_holes(&self) -> bool {
        self.family.rules.board().into_iter().any(|board| !board.without.is_empty())
    }

    /// A length may come out negative.
    pub fn sides_as_written(&self) -> Outcome<Vec<Side>> {
        let Some(Shape::Box { sizes, .. }) = self.family.rules.board().map(|board| &board.shape) else {
            return beyond("the board is not a row, a ring, a grid or a torus");
        };
        let outside = self.in_the_rules(Reading::Nothing);
        let side = |size: &Size| {
            let first = size.first.as_ref().map_or(Ok(Int::ONE.into()), |first| outside.number(first))?;
            let Some(first) = first.as_constant().cloned() else {
                return beyond("the board's first cell varies");
            };
            Ok(Side { length: outside.number(&size.last)?.shifted(&(Int::ONE - &first)), first })
        };
        sizes.iter().map(side).gather()
    }

    /// The board, if it is a whole row or ring and there is nothing beside it.
    pub(super) fn row(&self) -> Outcome<Side> {
        let (rules, sides) = (self.family.rules, self.sides_as_written()?);
        let is_bare = rules.tracks().is_empty() && !self.has_holes();
        let ([side], true) = (&sides[..], is_bare) else {
            return beyond("the position is more than one whole row");
        };
        self.require(
            &self.logic.at_most(&Int::ZERO.into(), &side.length)?,
            "the board's size may be negative",
        )?;
        Ok(side.clone())
    }

    pub(super) fn bounds_of(&self, range: &Range) -> Outcome<Bounds> {
        let outside = self.in_the_rules(Reading::Nothing);
        let constant = |term| match outside.number(term)?.as_constant() {
            Some(constant) => Ok(constant.clone()),
            None => beyond("a modulus or a least value varies"),
        };
        let (least, greatest, modulus) = match range {
            Range::Modulo(modulus) => (Some(Int::ZERO), None, Some(constant(modulus)?)),
            Range::Integers => (None, None, None),
            Range::Fractions => return Err(Fault::Varies),
            Range::Between(first, last) => {
                (Some(constant(first)?), last.as_ref().map(|last| outside.number(last)).transpose()?, None)
            }
        };
        let greatest = greatest.or(modulus.as_ref().map(|modulus| (modulus - Int::ONE).into()));
        let bounds = Bounds { least, greatest, modulus };
        self.require(
            &bounds.hold(self.logic, &bounds.least.clone().unwrap_or_default().into())?,
            "a slot may have no values",
        )?;
        Ok(bounds)
    }

    pub(super) fn cell_bounds(&self) -> Outcome<Bounds> {
        self.bounds_of(self.family.rules.board().map_or(&Range::Integers, |board| &board.values.range))
    }

    /// Of a cell or a tracked name.
    pub(super) fn bounds_of_target(&self, target: &Term) -> Outcome<Bounds> {
        match target.kind {
            TermKind::Track(index) => self.bounds_of(&self.family.rules.tracks()[index].values.range),
            _ => self.cell_bounds(),
        }
    }

    pub(super) fn fixed_cells(&self) -> Outcome<usize> {
        if self.family.rules.board().is_some() { Ok(self.instance().layout()?.cells()) } else { Ok(0) }
    }

    pub(super) fn slot_bounds(&self) -> Outcome<Vec<Bounds>> {
        let (cells, tracks) = (self.fixed_cells()?, self.family.rules.tracks());
        at_most(cells + tracks.len(), MOST_SLOTS, "an automaton would follow", "numbers")?;
        (0..cells)
            .map(|_| self.cell_bounds())
            .chain(tracks.iter().map(|track| self.bounds_of(&track.values.range)))
            .gather()
    }
}
