//! The cells of a board, and the values that each place of a position can hold.

use std::ops::RangeInclusive;

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use rustc_hash::FxBuildHasher;

use super::evaluate::Scope;
use super::pictures::entries;
use super::rewriting::turns;
use super::syntax::{self, Board, Expression};
use super::{Int, Outcome, Position, Stop};

/// A row and a column. A row, a ring and a graph lie in row 1. In a box, the column counts through the last two
/// indices.
pub type Cell = (Int, Int);

#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Mod(Int),
    Between(Option<Int>, Option<Int>),
}

pub struct Layout {
    /// Empty without a board.
    pub shape: &'static str,
    pub rows: RangeInclusive<Int>,
    pub columns: RangeInclusive<Int>,
    /// The second and third indices of a box.
    box_sides: [RangeInclusive<Int>; 2],
    pub cells: IndexSet<Cell, FxBuildHasher>,
    written_edges: Vec<(Int, Int)>,
    /// For the cells, or for as many entries or letters as the start has, and then the tracked numbers.
    /// A letter is here its place in the alphabet.
    pub values: Vec<Values>,
    pub row: Row,
}

/// What stands before the tracked numbers.
pub enum Row {
    Cells,
    Entries { kind: Values, tracked: usize },
    Letters { alphabet: Vec<Int>, is_ring: bool },
}

impl Values {
    fn new(scope: &mut Scope, written: &syntax::Values) -> Outcome<Values> {
        let values = match written {
            syntax::Values::Named("lamps" | "signs") => Values::Mod(2),
            syntax::Values::Named("integers") => Values::Between(None, None),
            syntax::Values::Named("counts") => Values::Between(Some(0), None),
            syntax::Values::Named(_) => Values::Between(Some(0), Some(1)),
            syntax::Values::Mod(modulus) => Values::Mod(scope.value(modulus)?),
            syntax::Values::Range(low, high) => Values::Between(
                Some(scope.value(low)?),
                high.as_ref().map(|high| scope.value(high)).transpose()?,
            ),
        };
        if values.small(1).is_empty() { Err(Stop::Error("no values")) } else { Ok(values) }
    }

    /// What is held once `value` is put there, unless it is out of bounds.
    pub fn stored(self, value: Int) -> Option<Int> {
        match self {
            Values::Mod(modulus) => Some(value.rem_euclid(modulus)),
            Values::Between(low, high) => {
                (low.unwrap_or(value)..=high.unwrap_or(value)).contains(&value).then_some(value)
            }
        }
    }

    pub fn modulus(self) -> Option<Int> {
        if let Values::Mod(modulus) = self { Some(modulus) } else { None }
    }

    pub fn is_finite(self) -> bool {
        !matches!(self, Values::Between(_, None))
    }

    /// All the values, or where there is no end to them, `reach` beyond the first.
    pub fn small(self, reach: Int) -> RangeInclusive<Int> {
        match self {
            Values::Mod(modulus) => 0..=modulus - 1,
            Values::Between(Some(low), high) => low..=high.unwrap_or(low + reach),
            Values::Between(None, _) => -reach / 2..=reach - reach / 2,
        }
    }
}

pub fn length(range: &RangeInclusive<Int>) -> Int {
    (range.end() - range.start() + 1).max(0)
}

impl Layout {
    pub fn new(scope: &mut Scope) -> Outcome<Layout> {
        let rules = &scope.oracle.rules;
        let (cells, written_edges, values) = Default::default();
        let mut layout = Layout {
            shape: "",
            rows: 1..=1,
            columns: 1..=1,
            box_sides: [1..=1, 1..=1],
            cells,
            written_edges,
            values,
            row: Row::Cells,
        };
        if let Some(board) = &rules.board {
            layout.lay_out(scope, board)?;
            layout.values = vec![Values::new(scope, &board.values)?; layout.cells.len()];
        }
        if let Some((entries, written)) = &rules.blackboard {
            let kind = Values::new(scope, written)?;
            layout.values = vec![kind; scope.heaps(entries)?.len()];
            layout.row = Row::Entries { kind, tracked: rules.tracked.len() };
        }
        if let Some(word) = &rules.word {
            let alphabet = rules.alphabet.iter().copied().collect_vec();
            layout.values = vec![Values::Mod(alphabet.len() as Int); scope.spell(word, &[])?.len()];
            layout.row = Row::Letters { alphabet, is_ring: rules.is_word_a_ring };
        }
        for written in &rules.tracked {
            layout.values.push(Values::new(scope, written)?);
        }
        Ok(layout)
    }

    fn lay_out(&mut self, scope: &mut Scope, board: &Board) -> Outcome<()> {
        let mut pair = |(one, other): &(Expression, Expression)| Ok((scope.value(one)?, scope.value(other)?));
        let sizes = board
            .sizes
            .iter()
            .map(&mut pair)
            .map_ok(|(low, high)| low..=high)
            .collect::<Outcome<Vec<_>>>()?;
        self.written_edges = board.edges.iter().map(pair).collect::<Outcome<_>>()?;
        let drawing = entries(&board.picture, false, false)?;
        self.shape = board.shape;
        (self.rows, self.columns) = match (board.shape, &sizes[..]) {
            ("triangle", [size]) => (size.clone(), size.clone()),
            (_, [rows, second, third]) => {
                self.box_sides = [second.clone(), third.clone()];
                (rows.clone(), 0..=length(second) * length(third) - 1)
            }
            (_, [columns]) => (1..=1, columns.clone()),
            (_, [rows, columns]) => (rows.clone(), columns.clone()),
            _ => (1..=drawing.len() as Int, 1..=drawing.first().map_or(0, Vec::len) as Int),
        };
        if drawing.iter().any(|row| row.len() != drawing[0].len()) {
            return Err(Stop::Error("picture of the wrong shape"));
        }
        for size in sizes.iter().filter(|size| size.end() + 1 < *size.start()) {
            // The manual does not say whether a range may end so far below its beginning.
            scope.oracle.is_in_doubt.set(true);
            if *size.start() == 1 && board.sizes.iter().all(|(low, _)| matches!(low, Expression::Number(1))) {
                return Err(Stop::Error("negative size"));
            }
        }
        scope.oracle.spend(length(&self.rows).saturating_mul(length(&self.columns)))?;
        let exists = |(row, column): &Cell| match board.shape {
            "triangle" => column <= row,
            "drawn" => drawing[*row as usize - 1][*column as usize - 1] == Some(1),
            _ => true,
        };
        self.cells = iproduct!(self.rows.clone(), self.columns.clone()).filter(exists).collect();
        for (one, other) in &self.written_edges {
            if one == other || !self.columns.contains(one) || !self.columns.contains(other) {
                return Err(Stop::Error("edge that joins no two cells"));
            }
        }
        let mut holes = Vec::new();
        for hole in &board.holes {
            let Expression::Cell(indices) = hole else { return Err(Stop::Error("syntax")) };
            let slot =
                self.slot(self.cell(&scope.values(indices)?)?).ok_or(Stop::Error("hole off the board"))?;
            holes.push(self.cells[slot]);
        }
        self.cells.retain(|cell| !holes.contains(cell));
        Ok(())
    }

    pub fn is_line(&self) -> bool {
        matches!(self.shape, "row" | "ring" | "graph")
    }

    pub fn cell(&self, indices: &[Int]) -> Outcome<Cell> {
        match (indices, self.is_line()) {
            _ if self.shape.is_empty() => Err(Stop::Error("missing statement")),
            ([row, second, third], _) if self.shape == "box" => {
                let [seconds, thirds] = &self.box_sides;
                let column = (second - seconds.start()) * length(thirds) + third - thirds.start();
                Ok((*row, if thirds.contains(third) { column } else { -1 }))
            }
            ([column], true) => Ok((1, *column)),
            ([row, column], false) if self.shape != "box" => Ok((*row, *column)),
            _ => Err(Stop::Error("wrong number of indices")),
        }
    }

    pub fn indices(&self, (row, column): Cell) -> Vec<Int> {
        let [seconds, thirds] = &self.box_sides;
        match self.shape {
            "box" => {
                vec![row, seconds.start() + column / length(thirds), thirds.start() + column % length(thirds)]
            }
            _ if self.is_line() => vec![column],
            _ => vec![row, column],
        }
    }

    pub fn slot(&self, (row, column): Cell) -> Option<usize> {
        let wrapped = |index: Int, range: &RangeInclusive<Int>| match matches!(self.shape, "ring" | "torus") {
            true if !range.contains(&index) && !range.is_empty() => {
                range.start() + (index - range.start()).rem_euclid(length(range))
            }
            _ => index,
        };
        self.cells.get_index_of(&(wrapped(row, &self.rows), wrapped(column, &self.columns)))
    }

    pub fn neighbours(&self, (row, column): Cell) -> Outcome<Vec<Cell>> {
        // The manual does not say what lies beside a cell that is not there.
        let own = self.slot((row, column)).ok_or(Stop::Unknown)?;
        let offsets = match self.shape {
            "graph" => {
                let both_ways =
                    self.written_edges.iter().flat_map(|(one, other)| [(*one, *other), (*other, *one)]);
                both_ways.filter(|(from, _)| *from == column).map(|(_, to)| (0, to - column)).collect()
            }
            "box" => {
                let depth = length(&self.box_sides[1]);
                let within = [-1, 1].into_iter().filter(|step| (0..depth).contains(&(column % depth + step)));
                within.chain([-depth, depth]).map(|step| (0, step)).chain([(-1, 0), (1, 0)]).collect()
            }
            "triangle" => vec![(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)],
            _ => vec![(-1, 0), (0, -1), (0, 1), (1, 0)],
        };
        let slots = offsets.into_iter().filter_map(|(down, right)| self.slot((row + down, column + right)));
        Ok(slots.filter(|slot| *slot != own).sorted().dedup().map(|slot| self.cells[slot]).collect())
    }

    pub fn edges(&self) -> Outcome<Vec<Vec<Int>>> {
        let mut edges = match self.shape {
            "graph" => self.written_edges.clone(),
            "row" | "ring" => self.columns.clone().tuple_windows().collect(),
            _ => return Err(Stop::Error("shape without edges")),
        };
        if self.shape == "ring" {
            edges.push((*self.columns.end(), *self.columns.start()));
        }
        edges.retain(|(one, other)| {
            one != other && [one, other].iter().all(|end| self.slot((1, **end)).is_some())
        });
        let distinct = edges.into_iter().unique_by(|(one, other)| (*one.min(other), *one.max(other)));
        Ok(distinct.map(|(one, other)| vec![one, other]).collect())
    }

    /// The kinds of a position with so many entries or letters.
    pub fn values_at_size(&self, size: usize) -> Vec<Values> {
        match &self.row {
            Row::Cells => self.values.clone(),
            Row::Entries { kind, tracked } => {
                [&vec![*kind; size], &self.values[self.values.len() - tracked..]].concat()
            }
            Row::Letters { alphabet, .. } => vec![Values::Mod(alphabet.len() as Int); size],
        }
    }

    /// The position that has these `values`.
    pub fn position_of(&self, values: Vec<Int>) -> Position {
        match &self.row {
            Row::Letters { alphabet, .. } => {
                self.tidy(values.iter().map(|place| alphabet[*place as usize]).collect())
            }
            _ => self.tidy(values),
        }
    }

    /// The one form of a position: entries rise, and a ring is at its least turn.
    pub fn tidy(&self, mut position: Vec<Int>) -> Position {
        let length = position.len();
        match self.row {
            Row::Entries { tracked, .. } => position[..length - tracked].sort_unstable(),
            Row::Letters { is_ring: true, .. } => position = turns(&position).min().expect("a turn"),
            _ => {}
        }
        position.into()
    }

    /// Whether it is a position of any size, in its one form.
    pub fn is_position(&self, position: &[Int]) -> bool {
        let is_held = |kinds: &[Values]| {
            kinds.len() == position.len()
                && position.iter().zip(kinds).all(|(value, kind)| kind.stored(*value) == Some(*value))
        };
        let has_its_values = match &self.row {
            Row::Cells => is_held(&self.values),
            Row::Entries { tracked, .. } => {
                is_held(&self.values_at_size(position.len().saturating_sub(*tracked)))
            }
            Row::Letters { alphabet, .. } => position.iter().all(|letter| alphabet.contains(letter)),
        };
        has_its_values && *self.tidy(position.to_vec()) == *position
    }

    /// How many places `total` and `all equal` speak of.
    pub fn totalled(&self) -> usize {
        if self.shape.is_empty() { self.values.len() } else { self.cells.len() }
    }

    /// The number of positions, if they have one that fits.
    pub fn count(&self) -> Option<Int> {
        let count = self.count_in_any_order()?;
        match self.row {
            Row::Cells => Some(count),
            _ => (count <= 4096).then(|| self.positions(4096).len() as Int),
        }
    }

    fn count_in_any_order(&self) -> Option<Int> {
        self.values.iter().try_fold(1, |count: Int, kind| {
            count.checked_mul(length(&kind.small(0))).filter(|_| kind.is_finite())
        })
    }

    /// All positions if there are at most `most`, and otherwise about so many, of which some are far apart
    /// and some nearly bare.
    pub fn positions(&self, most: usize) -> Vec<Position> {
        if self.count_in_any_order().is_some_and(|count| count <= most as Int) {
            let all = self.values.iter().map(|kind| kind.small(0)).multi_cartesian_product();
            return all.map(|values| self.position_of(values)).unique().collect();
        }
        let mut random = fastrand::Rng::with_seed(0);
        let positions = (0..most).map(|index| {
            let (reach, changed) =
                (2 + (index * index / most / 2) as Int, random.usize(1..=self.values.len().max(1)));
            let draw = |kind: &Values| match random.usize(..self.values.len()) < changed {
                true => random.i128(kind.small(reach)),
                false => *kind.small(0).start(),
            };
            self.position_of(self.values.iter().map(draw).collect())
        });
        positions.unique().collect()
    }
}
