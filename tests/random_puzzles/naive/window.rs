//! An endless board, seen through a window. What play comes to inside it is real, but that play comes to nothing
//! else is known only if it keeps clear of the rim.
//!
//! Binders over the board run over the window, so they are right only where the cells outside hold 0 and add nothing.

use super::instance::Instance;
use super::syntax::{Expression, Rules, Size};
use super::{Int, Outcome, Position, Stop};

type Side = (Size, [bool; 2]);

/// No move reaches farther than this from a cell that it needs.
const RIM: Int = 2;

fn radius(shape: &str) -> Int {
    if shape == "row" { 8 } else { 4 }
}

/// The shape and the sides that stand for a `line` or a `plane`.
pub fn of_whole(written: &str) -> Option<(&'static str, Vec<Side>)> {
    let (shape, sides) = match written {
        "line" => ("row", 1),
        "plane" => ("grid", 2),
        _ => return None,
    };
    let size = (Expression::Number(-radius(shape)), Expression::Number(radius(shape)));
    Some((shape, vec![(size, [true; 2]); sides]))
}

/// The side that stands for `first..`.
pub fn from(first: Expression, shape: &str) -> Side {
    let last = Expression::Call("+", vec![first.clone(), Expression::Number(2 * radius(shape) - RIM)]);
    ((first, last), [false, true])
}

impl Rules {
    pub fn is_endless(&self) -> bool {
        self.board.iter().flat_map(|board| &board.open_ends).any(|ends| ends.contains(&true))
    }
}

impl Instance<'_> {
    pub fn touches_the_rim(&self, position: &Position) -> bool {
        let Some(board) = self.rules.board.as_ref().filter(|_| self.rules.is_endless()) else { return false };
        let mut held = self.layout.cells.iter().zip(position.iter()).filter(|(_, value)| **value != 0);
        held.any(|((row, column), _)| {
            let axes = [(column, &self.layout.columns), (row, &self.layout.rows)];
            axes.into_iter().zip(board.open_ends.iter().rev()).any(|((index, range), [below, above])| {
                *below && index - range.start() < RIM || *above && range.end() - index < RIM
            })
        })
    }

    /// For what holds only if the window has shown all of play.
    pub fn unless_cut<T>(&self, found: T) -> Outcome<T> {
        if self.memory.is_cut.get() { Err(Stop::Unknown) } else { Ok(found) }
    }
}
