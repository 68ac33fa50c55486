//! Boards, tracked numbers, the values that they hold, and pictures of them.

use super::{Name, Term};
use crate::base::diagnostic::Span;
use crate::base::gather::Gather;
use crate::base::int::Int;

/// Cells that each hold a value.
#[derive(Clone, Debug)]
pub struct Board {
    pub shape: Shape,
    /// The cells that are left out.
    pub without: Vec<Term>,
    pub values: Values,
    pub span: Span,
}

/// How the cells lie.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A row or ring has one size, a grid or torus two, and a box three.
    Box {
        sizes: Vec<Size>,
        wraps: bool,
    },
    /// Some axis has no end.
    Endless(Vec<Axis>),
    Triangle(Term),
    /// The number of cells, and the edges.
    Graph(Term, Vec<[Term; 2]>),
    /// A cell at each entry that is not blank.
    Drawn(Picture),
}

/// `first..last`, where `first` is 1 unless it is given.
#[derive(Clone, Debug)]
pub struct Size {
    pub first: Option<Term>,
    pub last: Term,
}

/// The first and the last number along a side of an endless board, where there is one.
pub type Axis = [Option<Term>; 2];

/// A number that belongs to the position, beside any cells.
#[derive(Clone, Debug)]
pub struct Track {
    pub name: Name,
    pub values: Values,
}

/// What a cell or a tracked number holds.
#[derive(Clone, Debug)]
pub struct Values {
    pub range: Range,
    pub look: Look,
}

/// The numbers that it may hold.
#[derive(Clone, Debug)]
pub enum Range {
    /// They wrap round.
    Modulo(Term),
    /// The least, and the greatest if there is one. A move that would break a bound is not allowed.
    Between(Term, Option<Term>),
    Integers,
    Fractions,
}

/// What those numbers stand for. No answer depends on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    Lamps,
    Signs,
    Pegs,
    Counts,
    Squares,
    Numbers,
    /// The names of the values 0, 1, ….
    States(Vec<String>),
}

/// Entries in rows. In a move or a board the rows are equally long.
#[derive(Clone, Debug)]
pub struct Picture {
    pub rows: Vec<PictureRow>,
    pub span: Span,
}

/// One row of a picture.
#[derive(Clone, Debug)]
pub struct PictureRow {
    pub entries: Vec<Entry>,
    /// The row read as a single entry, which is how a board with one cell in that row reads it.
    pub whole: Option<Entry>,
    pub span: Span,
}

/// One place in a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// 0, or a hole in the board.
    Blank,
    /// In a goal, any value.
    Any,
    Value(Int),
}

impl Board {
    /// The terms that give its shape.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let sizes: Vec<&Term> = match &self.shape {
            Shape::Box { sizes, .. } => {
                sizes.iter().flat_map(|size| size.first.iter().chain([&size.last])).gather()
            }
            Shape::Endless(axes) => axes.iter().flatten().flatten().gather(),
            Shape::Triangle(side) => vec![side],
            Shape::Graph(count, edges) => edges.iter().flatten().chain([count]).gather(),
            Shape::Drawn(_) => Vec::new(),
        };
        sizes.into_iter().chain(&self.without)
    }
}

impl Range {
    /// Its modulus, or its bounds.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Range::Modulo(modulus) => vec![modulus],
            Range::Between(least, most) => [least].into_iter().chain(most).gather(),
            Range::Integers | Range::Fractions => Vec::new(),
        }
    }
}

impl Look {
    /// Whether there are two values with names, which adding 1 swaps.
    pub fn is_switch(&self) -> bool {
        matches!(self, Look::Lamps | Look::Signs) || self.states().len() == 2
    }

    /// The names of the values, if they have names.
    pub fn states(&self) -> &[String] {
        if let Look::States(states) = self { states } else { &[] }
    }
}

impl Shape {
    /// How many numbers name a cell.
    pub fn dimensions(&self) -> usize {
        match self {
            Shape::Box { sizes, .. } => sizes.len(),
            Shape::Endless(axes) => axes.len(),
            Shape::Graph(..) => 1,
            Shape::Triangle(_) | Shape::Drawn(_) => 2,
        }
    }

    /// Whether it is a ring or a torus.
    pub fn wraps(&self) -> bool {
        matches!(self, Shape::Box { wraps: true, .. })
    }
}

impl Picture {
    /// The height, and the length of the first row.
    pub fn size(&self) -> [i64; 2] {
        [self.rows.len(), self.rows[0].entries.len()].map(|length| length as i64)
    }

    /// The entries other than 0 in reading order, each with its row and column counted from 0.
    pub fn marks(&self) -> impl Iterator<Item = ([i64; 2], &Int)> {
        (0..).zip(&self.rows).flat_map(|(down, row)| {
            (0..).zip(&row.entries).filter_map(move |(right, entry)| match entry {
                Entry::Value(value) if !value.is_zero() => Some(([down, right], value)),
                _ => None,
            })
        })
    }
}

impl PictureRow {
    /// Its entries, where the board has so many places in this row.
    pub fn across(&self, places: usize) -> &[Entry] {
        self.whole.as_ref().filter(|_| places == 1).map_or(&self.entries, std::slice::from_ref)
    }
}

impl Entry {
    /// `None` if it may be anything.
    pub fn value(&self) -> Option<Int> {
        match self {
            Entry::Blank => Some(Int::ZERO),
            Entry::Any => None,
            Entry::Value(value) => Some(value.clone()),
        }
    }
}
