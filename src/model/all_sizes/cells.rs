//! Binders that run over the board, its edges or a cell's neighbours.

use itertools::Itertools;

use super::branches::{Branch, MOST_BRANCHES};
use super::translator::{Reading, beyond};
use crate::automata::{Number, Track};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Flow, Outcome};
use crate::puzzle::{Binder, Source};

impl Branch<'_, '_> {
    /// The cell at these indices, if it is on the open board.
    fn beside(&self, indices: Vec<Number>) -> Outcome<Self> {
        let (at, mut branch) = (&self.at, self.clone());
        if let Reading::Outline = at.reading {
            branch.spread.is_clipped |= !at.wraps();
            branch.spread.cells.push(indices.clone());
            for (axis, mut index) in indices.into_iter().enumerate() {
                for direction in [Int::ONE, Int::MINUS_ONE].iter().filter(|_| at.wraps()) {
                    let lap = Track::binary();
                    branch.spread.laps.push((axis, lap));
                    index = at.logic.add(&index, &Number::from(lap).times(direction))?;
                }
                branch = branch.with(index);
            }
            return Ok(branch);
        }
        let row = at.row()?;
        if at.wraps() {
            return beyond("the neighbours on a ring of any size are needed");
        }
        Ok(branch.limited(&row.holds(at.logic, &indices[0].shifted(&-&row.first))?)?.with(indices[0].clone()))
    }

    pub(super) fn on_open_board(&self, binder: &Binder) -> Outcome<Vec<Self>> {
        let at = &self.at;
        if let Reading::Start = at.reading {
            at.require_layout()?;
        }
        let sides = if let Reading::Outline = at.reading { at.sides_as_written()? } else { vec![at.row()?] };
        let mut cells = vec![self.clone()];
        if let Source::Neighbours(indices) = &binder.source {
            let indices: Vec<Number> = indices.iter().map(|index| at.number(index)).try_gather()?;
            if !matches!(at.reading, Reading::Outline) {
                let is_cell = sides[0].holds(at.logic, &indices[0].shifted(&-&sides[0].first))?;
                at.require(&is_cell, "a cell may be off the board")?;
            }
            let neighbour = |(axis, step): (usize, Int)| {
                let mut moved = indices.clone();
                moved[axis] = indices[axis].shifted(&step);
                self.beside(moved)
            };
            return (0..indices.len()).cartesian_product([Int::MINUS_ONE, Int::ONE]).map(neighbour).gather();
        }
        cells[0].spread.is_clipped |= at.has_holes();
        for side in &sides {
            let (first, last) = (side.first.clone().into(), side.length.shifted(&(&side.first - Int::ONE)));
            cells =
                cells.iter().map(|cell| cell.range(binder, &first, Some(&last))).flatten_ok().try_gather()?;
        }
        let onwards = |cell: &Self| cell.beside(vec![cell.at.locals[at.locals.len()][0].shifted(&Int::ONE)]);
        if let Source::Edges = binder.source { cells.iter().map(onwards).gather() } else { Ok(cells) }
    }

    pub(super) fn on_fixed_board(&self, binder: &Binder) -> Outcome<Vec<Self>> {
        let mut cells = Vec::new();
        self.at.evaluator().each(std::slice::from_ref(binder), &mut |scope| {
            at_most(cells.len(), MOST_BRANCHES, "an automaton would follow", "cells")?;
            let indices =
                scope.locals[self.at.locals.len()..].iter().filter_map(|index| index.as_number().cloned());
            cells.push(indices.fold(self.clone(), |cell, index| cell.with(index.into())));
            Ok(Flow::Continue)
        })?;
        Ok(cells)
    }
}
