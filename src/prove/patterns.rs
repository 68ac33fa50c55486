//! The patterns in which a person would weight a board, and what each costs a reader to take in.

use itertools::{Itertools, iproduct};
use smallvec::{SmallVec, smallvec};

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;
use crate::base::sparse::Sparse;
use crate::model::{Board, Geometry};

const LONGEST_PERIOD: i64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WeightPattern {
    Uniform,
    /// The weight depends on `down * r + right * c` modulo the period.
    Stripes {
        down: i64,
        right: i64,
        period: i64,
    },
    /// Only the cells of one small square have weights. Its corner is counted from the board's.
    Patch {
        corner: [i64; 2],
        side: i64,
    },
    /// `a + b * r + d * c`
    Linear,
    /// A square of this side is repeated.
    Blocks(i64),
    /// Symmetric from left to right and from top to bottom.
    Mirrored,
    /// `a + b * i + d * i^2`, on a row.
    Quadratic,
    /// The weight depends on the number of steps to this cell.
    Distance([i64; 2]),
    /// Each cell has a weight of its own.
    Free,
}

/// The patterns that mean something on this board, cheapest first.
pub fn patterns(board: Option<&Board>) -> Vec<WeightPattern> {
    let mut patterns = vec![WeightPattern::Free];
    if let Some(board) = board.filter(|board| board.cells.len() > 2) {
        let [height, width] = board.extent;
        patterns.push(WeightPattern::Uniform);
        if board.geometry != Geometry::Graph {
            let directions = if board.dimensions() == 1 {
                &[(0, 1)][..]
            } else {
                &[(1, 1), (1, -1), (1, 0), (0, 1), (1, 2), (2, 1)]
            };
            let repeats = |((down, right), period): &(&(i64, i64), i64)| {
                let span = down * (height - 1) + right.abs() * (width - 1);
                span > *period && (*period > 4 || down * right < 2)
            };
            let stripes = iproduct!(directions, 2..=LONGEST_PERIOD).filter(repeats);
            patterns.extend(stripes.map(|(&(down, right), period)| WeightPattern::Stripes {
                down,
                right,
                period,
            }));
            patterns.extend((2..=4).filter(|side| height.min(width) >= 2 * side).map(WeightPattern::Blocks));
            patterns.extend([WeightPattern::Linear, WeightPattern::Mirrored]);
        }
    }
    patterns.order_by_key(|pattern| pattern.cost());
    patterns
}

/// The squares of this side that hold one of these cells, if they are small beside the board.
pub fn patches(
    board: &Board,
    side: i64,
    cells: impl Iterator<Item = usize>,
) -> impl Iterator<Item = WeightPattern> {
    let sides = board.extent.map(|extent| extent.min(side));
    let is_small = board.geometry != Geometry::Graph && 2 * sides[0] * sides[1] <= board.cells.len() as i64;
    let corners =
        cells.take_while(move |_| is_small).filter_map(|cell| board.cells.get(cell)).flat_map(move |cell| {
            let [rows, columns] = [0, 1].map(|axis| {
                let at = cell[axis] - board.corner[axis];
                (at + 1 - side).max(0)..=at.min(board.extent[axis] - sides[axis])
            });
            iproduct!(rows, columns)
        });
    corners.unique().map(move |(row, column)| WeightPattern::Patch { corner: [row, column], side })
}

impl WeightPattern {
    pub fn cost(self) -> u64 {
        match self {
            WeightPattern::Uniform => 0,
            WeightPattern::Stripes { period: 2, .. } => 4,
            WeightPattern::Patch { side, .. } => (2 + side * side) as u64,
            WeightPattern::Linear => 8,
            WeightPattern::Stripes { down, right, period } => (7 + period + 4 * (down * right / 2)) as u64,
            WeightPattern::Blocks(side) => (8 + side * side) as u64,
            WeightPattern::Quadratic | WeightPattern::Distance(_) => 20,
            WeightPattern::Mirrored => 25,
            WeightPattern::Free => 26,
        }
    }
}

/// A pattern on a board: each coordinate's weight as a sum of the pattern's own unknowns.
/// The coordinates past the cells keep a weight of their own.
pub struct Weighting<'a> {
    pub pattern: WeightPattern,
    pub board: Option<&'a Board>,
    pub coordinates: usize,
}

impl Weighting<'_> {
    /// How many coordinates the pattern covers, and how many unknowns it has for them.
    fn sizes(&self) -> (usize, usize) {
        let Some(board) = self.board else { return (0, 0) };
        let unknowns = match self.pattern {
            WeightPattern::Uniform => 1,
            WeightPattern::Stripes { period, .. } => period,
            WeightPattern::Linear => 1 + board.dimensions() as i64,
            WeightPattern::Blocks(side) | WeightPattern::Patch { side, .. } => side * side,
            WeightPattern::Mirrored => board.extent.iter().map(|side| (side + 1) / 2).product(),
            WeightPattern::Quadratic => 3,
            WeightPattern::Distance(_) => board.extent.iter().sum(),
            WeightPattern::Free => return (0, 0),
        };
        (board.cells.len(), unknowns as usize)
    }

    pub fn unknowns(&self) -> usize {
        let (covered, unknowns) = self.sizes();
        unknowns + self.coordinates - covered
    }

    fn terms(&self, coordinate: usize) -> SmallVec<[(usize, i64); 3]> {
        let (covered, unknowns) = self.sizes();
        let Some(board) = self.board.filter(|_| coordinate < covered) else {
            return smallvec![(unknowns + coordinate - covered, 1)];
        };
        let [row, column] = [0, 1].map(|axis| board.cells[coordinate][axis] - board.corner[axis]);
        let [height, width] = board.extent;
        let class = match self.pattern {
            WeightPattern::Linear => {
                return board.indices(coordinate).iter().copied().chain([1]).enumerate().gather();
            }
            WeightPattern::Stripes { down, right, period } => {
                (down * row + right * column).rem_euclid(period)
            }
            WeightPattern::Blocks(side) => row % side * side + column % side,
            WeightPattern::Patch { corner: [top, left], side } => {
                if !(top..top + side).contains(&row) || !(left..left + side).contains(&column) {
                    return SmallVec::new();
                }
                (row - top) * side + column - left
            }
            WeightPattern::Mirrored => {
                row.min(height - 1 - row) * ((width + 1) / 2) + column.min(width - 1 - column)
            }
            WeightPattern::Quadratic => {
                let index = board.cells[coordinate][1];
                return smallvec![(0, index.saturating_mul(index)), (1, index), (2, 1)];
            }
            WeightPattern::Distance(centre) => {
                (0..2).map(|axis| (board.cells[coordinate][axis] - centre[axis]).abs()).sum()
            }
            WeightPattern::Uniform | WeightPattern::Free => 0,
        };
        smallvec![(class as usize, 1)]
    }

    /// A vector's weighted sum, in terms of the unknowns.
    pub fn project(&self, vector: &Sparse) -> Sparse {
        let terms = vector.iter().flat_map(|(coordinate, entry)| {
            self.terms(coordinate)
                .into_iter()
                .map(move |(unknown, times)| (unknown, entry * Int::from(times)))
        });
        terms.gather()
    }

    pub fn weights(&self, unknowns: &[Int]) -> Sparse {
        let weight = |coordinate| {
            self.terms(coordinate)
                .into_iter()
                .map(|(unknown, times)| &unknowns[unknown] * Int::from(times))
                .sum()
        };
        Sparse::from_dense((0..self.coordinates).map(weight))
    }

    /// How much of the board each unknown stands for.
    pub fn shares(&self) -> Vec<usize> {
        let mut shares = vec![0; self.unknowns()];
        for (unknown, times) in (0..self.coordinates).flat_map(|coordinate| self.terms(coordinate)) {
            shares[unknown] += times.unsigned_abs().min(2) as usize;
        }
        shares
    }
}
