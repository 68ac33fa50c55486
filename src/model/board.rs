//! A board's cells and which of them are neighbours.

use std::collections::HashSet;

use itertools::Itertools;

use super::evaluate::Scope;
use super::fault::Outcome;
use crate::base::budget::{Limit, at_most};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::excerpt;
use crate::puzzle::{self, Entry, Shape, Size, Term, TermKind};

const MOST_CELLS: usize = 4_000_000;

/// Leaves room to add offsets to an index without overflow.
const MOST_INDEX_BITS: u64 = 60;

const HOLE: u32 = u32::MAX;

/// Row and column. A row, ring or graph lies along row 1.
pub type Cell = [i64; 2];

/// How cells are indexed, and which are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Line,
    Plane,
    Triangle,
    Graph,
}

/// The cells of one instance.
#[derive(Debug)]
pub struct Board {
    pub geometry: Geometry,
    pub wraps: bool,
    /// The top left corner, and the height and width, of the box around the cells.
    pub corner: Cell,
    pub extent: [i64; 2],
    /// Row by row. A cell's place here is its slot.
    pub cells: Vec<Cell>,
    slot_in_box: Vec<u32>,
    graph_edges: Vec<[usize; 2]>,
    graph_neighbours: Vec<Vec<usize>>,
}

impl Scope<'_, '_> {
    /// The first index and the length.
    pub(super) fn size(&mut self, size: &Size) -> Outcome<(Int, Int)> {
        match &size.first {
            Some(first) => {
                let first = self.number(first)?;
                let length = self.number(&size.last)? - &first + Int::ONE;
                Ok((first, length.max(Int::ZERO)))
            }
            None => Ok((Int::ONE, self.length(&size.last)?)),
        }
    }

    fn length(&mut self, term: &Term) -> Outcome<Int> {
        let length = self.number(term)?;
        if length.is_negative() {
            let problem = Diagnostic::at(term.span, format!("this size is {}", excerpt(&length.to_string())));
            return Err(problem.hint("a size cannot be negative").into());
        }
        Ok(length)
    }

    pub(super) fn board(&mut self, declared: &puzzle::Board) -> Outcome<Board> {
        let one = (Int::ONE, Int::ONE);
        let (geometry, sides) = match &declared.shape {
            Shape::Box { sizes, .. } if sizes.len() == 1 => (Geometry::Line, [one, self.size(&sizes[0])?]),
            Shape::Box { sizes, .. } => (Geometry::Plane, [self.size(&sizes[0])?, self.size(&sizes[1])?]),
            Shape::Graph(count, _) => (Geometry::Graph, [one, (Int::ONE, self.length(count)?)]),
            Shape::Triangle(side) => {
                let side = self.length(side)?;
                (Geometry::Triangle, [(Int::ONE, side.clone()), (Int::ONE, side)])
            }
            Shape::Drawn(picture) => {
                (Geometry::Plane, picture.size().map(|length| (Int::ONE, length.into())))
            }
        };
        let mut board = Board::full(geometry, declared.shape.wraps(), &sides)?;
        self.instance.budget().spend(4 * board.cells.len())?;
        let mut holes = HashSet::new();
        for hole in &declared.without {
            if let TermKind::Cell(indices) = &hole.kind {
                holes.insert(self.cell_on(&board, indices, hole.span)?);
            }
        }
        board.keep(|cell @ [row, column]| {
            !holes.contains(&cell)
                && match &declared.shape {
                    Shape::Triangle(_) => column <= row,
                    Shape::Drawn(picture) => {
                        picture.rows[row as usize - 1].entries[column as usize - 1] != Entry::Blank
                    }
                    _ => true,
                }
        });
        if let Shape::Graph(_, edges) = &declared.shape {
            self.connect_graph(&mut board, edges, &sides)?;
        }
        Ok(board)
    }

    fn cell_on(&mut self, board: &Board, indices: &[Term], span: Span) -> Outcome<Cell> {
        let indices: Vec<Int> = indices.iter().map(|index| self.number(index)).try_collect()?;
        let cell = board.find(&indices).map(|slot| board.cells[slot]);
        let cell = cell.filter(|[row, column]| board.geometry != Geometry::Triangle || column <= row);
        Ok(cell.ok_or_else(|| board.no_such_cell(&indices, span))?)
    }

    fn connect_graph(
        &mut self,
        board: &mut Board,
        edges: &[[Term; 2]],
        sides: &[(Int, Int); 2],
    ) -> Outcome<()> {
        let whole = Board::full(Geometry::Graph, false, sides)?;
        let mut seen = HashSet::new();
        board.graph_neighbours = vec![Vec::new(); board.cells.len()];
        for [from, to] in edges {
            let (from_cell, to_cell) = (
                self.cell_on(&whole, std::slice::from_ref(from), from.span)?,
                self.cell_on(&whole, std::slice::from_ref(to), to.span)?,
            );
            if from_cell == to_cell {
                let problem = Diagnostic::at(from.span.to(to.span), "this edge joins a cell to itself");
                return Err(problem.hint("remove it: a cell is never its own neighbour").into());
            }
            if let (Some(a), Some(b)) = (board.slot(from_cell), board.slot(to_cell))
                && seen.insert([a.min(b), a.max(b)])
            {
                board.graph_edges.push([a, b]);
                board.graph_neighbours[a].push(b);
                board.graph_neighbours[b].push(a);
            }
        }
        Ok(())
    }
}

impl Board {
    fn full(geometry: Geometry, wraps: bool, sides: &[(Int, Int); 2]) -> Result<Board, Limit> {
        for count in [&sides[0].1, &sides[1].1, &(&sides[0].1 * &sides[1].1)] {
            at_most(count.to_usize().unwrap_or(usize::MAX), MOST_CELLS, "the board has", "cells")?;
        }
        if sides.iter().any(|(first, _)| first.bits() > MOST_INDEX_BITS) {
            return Err(Limit::Size(format!(
                "a cell's number is beyond 2^{MOST_INDEX_BITS}, which is the limit"
            )));
        }
        let corner = sides.each_ref().map(|(first, _)| first.to_i64().unwrap_or_default());
        let extent = sides.each_ref().map(|(_, length)| length.to_i64().unwrap_or_default());
        let [rows, columns] = [0, 1].map(|axis| corner[axis]..corner[axis] + extent[axis]);
        let cells = rows.cartesian_product(columns).map(Cell::from).collect_vec();
        let slot_in_box = (0..cells.len() as u32).collect();
        Ok(Board {
            geometry,
            wraps,
            corner,
            extent,
            cells,
            slot_in_box,
            graph_edges: vec![],
            graph_neighbours: vec![],
        })
    }

    /// Removes cells from a full board.
    fn keep(&mut self, is_kept: impl Fn(Cell) -> bool) {
        let all = std::mem::take(&mut self.cells);
        for (cell, slot) in all.into_iter().zip(&mut self.slot_in_box) {
            *slot = HOLE;
            if is_kept(cell) {
                *slot = self.cells.len() as u32;
                self.cells.push(cell);
            }
        }
    }

    /// How many indices name a cell.
    pub fn dimensions(&self) -> usize {
        if matches!(self.geometry, Geometry::Line | Geometry::Graph) { 1 } else { 2 }
    }

    /// The slot of a cell, wrapping if the board does.
    #[inline]
    pub fn slot(&self, cell: Cell) -> Option<usize> {
        let mut place = 0;
        for (axis, index) in cell.into_iter().enumerate() {
            let mut offset = index.checked_sub(self.corner[axis])?;
            if self.wraps {
                offset = offset.checked_rem_euclid(self.extent[axis])?;
            }
            if !(0..self.extent[axis]).contains(&offset) {
                return None;
            }
            place = place * self.extent[axis] + offset;
        }
        Some(self.slot_in_box[place as usize]).filter(|slot| *slot != HOLE).map(|slot| slot as usize)
    }

    /// The slot of the cell that a user named.
    pub fn find(&self, indices: &[Int]) -> Option<usize> {
        let mut cell = [1, 1];
        for (axis, index) in (0..2).rev().zip(indices.iter().rev()) {
            let period = if self.wraps { self.extent[axis] } else { 0 };
            cell[axis] = index.modulo(&period.into()).to_i64()?;
        }
        self.slot(cell)
    }

    /// The cells of the box that are not on the board.
    pub fn holes(&self) -> Vec<Cell> {
        let places = self.slot_in_box.iter().positions(|slot| *slot == HOLE).map(|place| place as i64);
        places
            .map(|place| [self.corner[0] + place / self.extent[1], self.corner[1] + place % self.extent[1]])
            .collect()
    }

    /// The numbers that name a cell.
    pub fn indices(&self, slot: usize) -> &[i64] {
        &self.cells[slot][2 - self.dimensions()..]
    }

    /// The slots next to this one.
    pub fn neighbours(&self, slot: usize) -> Vec<usize> {
        let steps: &[Cell] = match self.geometry {
            Geometry::Graph => return self.graph_neighbours[slot].iter().copied().ordered().collect(),
            Geometry::Line => &[[0, -1], [0, 1]],
            Geometry::Plane => &[[-1, 0], [0, -1], [0, 1], [1, 0]],
            Geometry::Triangle => &[[-1, -1], [-1, 0], [0, -1], [0, 1], [1, 0], [1, 1]],
        };
        let [row, column] = self.cells[slot];
        let around = steps.iter().filter_map(|[down, right]| self.slot([row + down, column + right]));
        around.filter(|other| *other != slot).ordered().dedup().collect()
    }

    /// The edges of a graph, a row or a ring.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        if self.geometry == Geometry::Graph {
            return self.graph_edges.clone();
        }
        let onwards = |(slot, [row, column]): (usize, &Cell)| Some([slot, self.slot([*row, column + 1])?]);
        let is_new = |[from, to]: &[usize; 2]| from < to || self.extent[1] > 2;
        self.cells.iter().enumerate().filter_map(onwards).filter(is_new).collect()
    }

    pub fn no_such_cell(&self, indices: &[Int], span: Span) -> Problem {
        let [rows, columns] = [0, 1]
            .map(|axis| format!("{}..{}", self.corner[axis], self.corner[axis] + self.extent[axis] - 1));
        let mut hint = match self.geometry {
            Geometry::Line | Geometry::Graph => format!("the cells are {columns}"),
            Geometry::Plane => format!("the rows are {rows} and the columns {columns}"),
            Geometry::Triangle => format!("the rows are {rows}, and row r has the columns 1..r"),
        };
        if self.geometry != Geometry::Triangle && self.cells.len() < self.slot_in_box.len() {
            hint.push_str(", with some left out");
        }
        let cell = excerpt(&indices.iter().join(", "));
        Diagnostic::at(span, format!("there is no cell [{cell}] on the board")).hint(hint)
    }
}
