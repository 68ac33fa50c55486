//! The description of a puzzle with a board or tracked numbers.

use itertools::Itertools;

/// The cells row by row, then the tracked numbers.
pub type Position = Vec<i64>;
/// Row and column, from 1. A row or a ring is a single row.
pub type Cell = (i64, i64);
pub type Picture = Vec<Vec<i64>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Lamps,
    Mod(i64),
    Pegs,
    Between(i64, i64),
    Counts,
    Integers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Row,
    Ring,
    Grid,
    Torus,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub shape: Shape,
    pub rows: i64,
    pub columns: i64,
    pub holes: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub board: Option<Board>,
    /// One for each entry of a position.
    pub values: Vec<Values>,
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// An index into the position.
    Fixed(usize),
    /// An offset from the cell that the move's binders name.
    Near(Cell),
}

#[derive(Clone, Debug)]
pub enum Term {
    Constant(i64),
    Read(Place),
    /// A weight for each entry of the position.
    Weighted(Vec<i64>),
    Total,
    /// How many cells of the board have this value.
    Count(i64),
}

#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Compare(Term, Relation, Term),
    Congruent { term: Term, residue: i64, modulus: i64 },
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
    Not(Box<Condition>),
}

#[derive(Clone, Debug)]
pub enum Change {
    Flip(Place),
    Add(Place, Term),
    Subtract(Place, Term),
    Multiply(Place, i64),
    Assign(Place, Term),
    AddToNeighbours(i64),
}

/// What a move does at the edge of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Unstated,
    Clipped,
    Inside,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub picture: Picture,
    pub rotated: bool,
    pub reflected: bool,
}

#[derive(Clone, Debug)]
pub enum Move {
    Written { at_every_cell: bool, edge: Edge, guard: Option<Condition>, changes: Vec<Change> },
    Drawn { pattern: Pattern, edge: Edge },
}

#[derive(Clone, Debug)]
pub enum Goal {
    /// Its last entry is written as the parameter `t`.
    Position(Position),
    /// `None` is a `?`.
    Picture(Vec<Option<i64>>),
    AllEqual,
    When(Condition),
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub layout: Layout,
    pub moves: Vec<Move>,
    pub start: Position,
    pub goal: Goal,
}

impl Values {
    pub fn modulus(self) -> Option<i64> {
        match self {
            Values::Lamps => Some(2),
            Values::Mod(modulus) => Some(modulus),
            _ => None,
        }
    }

    pub fn is_finite(self) -> bool {
        !matches!(self, Values::Counts | Values::Integers)
    }

    /// Every value or, if there is no end to them, a few small ones.
    pub fn small(self) -> std::ops::RangeInclusive<i64> {
        match self {
            Values::Lamps | Values::Pegs => 0..=1,
            Values::Mod(modulus) => 0..=modulus - 1,
            Values::Between(low, high) => low..=high,
            Values::Counts => 0..=6,
            Values::Integers => -4..=6,
        }
    }
}

impl Board {
    pub fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Row | Shape::Ring)
    }

    pub fn wraps(&self) -> bool {
        matches!(self.shape, Shape::Ring | Shape::Torus)
    }

    pub fn cells(&self) -> Vec<Cell> {
        let rectangle = (1..=self.rows).cartesian_product(1..=self.columns);
        rectangle.filter(|cell| !self.holes.contains(cell)).collect()
    }

    /// The cell's index in a position, if it is on the board.
    pub fn index(&self, (row, column): Cell) -> Option<usize> {
        let cell = match self.wraps() {
            true => ((row - 1).rem_euclid(self.rows) + 1, (column - 1).rem_euclid(self.columns) + 1),
            false => (row, column),
        };
        if !(1..=self.rows).contains(&cell.0) || !(1..=self.columns).contains(&cell.1) {
            return None;
        }
        let holes_before = self.holes.iter().filter(|hole| **hole < cell).count();
        let in_rectangle = ((cell.0 - 1) * self.columns + cell.1 - 1) as usize;
        (!self.holes.contains(&cell)).then(|| in_rectangle - holes_before)
    }
}

impl Layout {
    pub fn cells(&self) -> Vec<Cell> {
        self.board.as_ref().map_or(Vec::new(), Board::cells)
    }

    /// How many entries of a position `total` and `all equal` speak of.
    pub fn totalled(&self) -> usize {
        self.board.as_ref().map_or(self.values.len(), |board| board.cells().len())
    }

    /// Every position of a finite layout.
    pub fn positions(&self) -> Vec<Position> {
        self.values.iter().map(|values| values.small()).multi_cartesian_product().collect()
    }
}
