//! Which cells a board of any size has, holes and all, and which of them are neighbours.
//!
//! A cell is its indices. On a board that wraps they are followed for one lap either way.

use itertools::Itertools;

use super::branches::Branch;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Digits, Linear, Number, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::Outcome;
use crate::puzzle::{Shape, Source, Term, TermKind};

impl Translator<'_, '_> {
    fn wrapped(&self, indices: Vec<Number>) -> Outcome<Vec<Number>> {
        if !self.wraps() || self.always(&self.is_in_box(&indices)?)? {
            return Ok(indices);
        }
        let (logic, sides) = (self.logic, self.sides_as_written()?);
        let each = indices.iter().zip(sides).map(|(index, side)| {
            let place = index.shifted(&-&side.first);
            let (before, beyond) =
                (logic.less(&place, &Int::ZERO.into())?, logic.at_most(&side.length, &place)?);
            let rest = logic.select(&beyond, &logic.subtract(index, &side.length)?, index)?;
            Ok(logic.select(&before, &logic.add(index, &side.length)?, &rest)?)
        });
        each.gather()
    }

    pub(super) fn cell_named(&self, indices: &[Term]) -> Outcome<Vec<Number>> {
        self.wrapped(indices.iter().map(|index| self.number(index)).try_gather()?)
    }

    pub(super) fn holes(&self) -> Outcome<Vec<Vec<Number>>> {
        let outside = self.in_the_rules(Reading::Nothing);
        let written = self.family.rules.board().into_iter().flat_map(|board| &board.without);
        let indices = written
            .filter_map(|hole| if let TermKind::Cell(indices) = &hole.kind { Some(indices) } else { None });
        indices.map(|hole| outside.cell_named(hole)).gather()
    }

    pub(super) fn is_in_box(&self, cell: &[Number]) -> Outcome<Automaton> {
        let sides = self.sides_as_written()?;
        let each =
            cell.iter().zip(sides).map(|(index, side)| side.holds(self.logic, &index.shifted(&-&side.first)));
        Ok(self.logic.all(each.gather::<Result<Vec<_>, _>>()?)?)
    }

    /// Where the indices, as they stand, are those of a cell.
    fn has_cell(&self, cell: &[Number]) -> Outcome<Automaton> {
        let is_hole: Vec<_> =
            self.holes()?.iter().map(|hole| self.logic.all_equal(hole, cell)).try_gather()?;
        Ok(self.logic.and(&self.is_in_box(cell)?, &self.logic.any(is_hole)?.not())?)
    }

    /// Where the indices name a cell. Where they go far round a board with holes, they are taken not to.
    pub(super) fn is_cell(&self, cell: &[Number]) -> Outcome<Automaton> {
        match self.family.rules.board().map(|board| &board.shape) {
            Some(Shape::Box { wraps: true, .. }) if !self.has_holes() => self
                .is_in_box(&self.sides_as_written()?.into_iter().map(|side| side.first.into()).gather_vec()),
            Some(Shape::Box { .. }) => self.has_cell(cell),
            _ => Ok(Automaton::constant(self.slot_on_fixed_board(cell)?.is_some())),
        }
    }

    pub(super) fn slot_on_fixed_board(&self, cell: &[Number]) -> Outcome<Option<usize>> {
        let Some(indices) = cell.iter().map(|index| index.as_constant().cloned()).gather::<Option<Vec<_>>>()
        else {
            return beyond("a cell of a fixed board varies");
        };
        Ok(self.instance().layout()?.board.as_ref().and_then(|board| board.find(&indices)))
    }

    /// Where the cell lies one step on from the other. Both are in the box.
    fn follows(&self, cell: &[Number], other: &[Number], axis: usize, step: &Int) -> Outcome<Automaton> {
        let (logic, side) = (self.logic, self.sides_as_written()?.swap_remove(axis));
        let is_at = |index: Number| {
            let mut moved = other.to_vec();
            moved[axis] = index;
            logic.all_equal(cell, &moved)
        };
        let inside = is_at(other[axis].shifted(step))?;
        if !self.wraps() {
            return Ok(inside);
        }
        let (first, last) = (Number::from(side.first.clone()), side.length.shifted(&(side.first - Int::ONE)));
        let (from, to) = if step.is_positive() { (last, first) } else { (first, last) };
        Ok(logic.or(&inside, &logic.and(&logic.equal(&other[axis], &from)?, &is_at(to)?)?)?)
    }
}

impl Branch<'_, '_> {
    fn any_cell(self) -> Outcome<(Self, Vec<Number>)> {
        let (logic, mut branch, mut cell) = (self.at.logic, self, Vec::new());
        for side in branch.at.sides_as_written()? {
            let is_unary = side.length.forms().any(Linear::is_unary);
            let track = Track::new(if is_unary { Digits::Unary(1) } else { branch.at.usual_digits() });
            let index = Number::from(track).shifted(&side.first);
            branch = branch.over(&[track]).limited(&logic.is_number(track)?)?.with(index.clone());
            cell.push(index);
        }
        let is_cell = branch.at.has_cell(&cell)?;
        Ok((branch.limited(&is_cell)?, cell))
    }

    /// The board's cells, its edges or a cell's neighbours, each once, with a track for each index.
    pub(super) fn over_cells(&self, source: &Source) -> Outcome<Self> {
        let (at, logic, (branch, cell)) = (&self.at, self.at.logic, self.clone().any_cell()?);
        match source {
            Source::Neighbours(indices) => {
                let centre = at.cell_named(indices)?;
                if at.wraps() {
                    at.require(&at.is_in_box(&centre)?, "an index may go far round the ring")?;
                }
                let steps = (0..cell.len()).cartesian_product([Int::MINUS_ONE, Int::ONE]);
                let near: Vec<_> =
                    steps.map(|(axis, step)| at.follows(&cell, &centre, axis, &step)).try_gather()?;
                let is_other = logic.all_equal(&cell, &centre)?.not();
                branch.limited(&logic.all([logic.any(near)?, is_other, at.has_cell(&centre)?])?)
            }
            Source::Edges => {
                let (branch, next) = branch.any_cell()?;
                let is_long = logic.less(&Int::TWO.into(), &at.sides_as_written()?[0].length)?;
                let is_new = logic.or(&is_long, &logic.less(&cell[0], &next[0])?)?;
                branch.limited(&logic.and(&at.follows(&next, &cell, 0, &Int::ONE)?, &is_new)?)
            }
            _ => Ok(branch),
        }
    }
}
