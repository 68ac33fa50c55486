//! Tiles small rectangles, from which whole families of boards can be put together.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use crate::base::budget::{Budget, Limit};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::Blocks;
use crate::model::MoveShape;

const LONGEST_STEP: u32 = 12;
const LONGEST_SIDE: u32 = 24;

/// A rectangle that takes more attempts than this counts as one that cannot be tiled.
const MOST_ATTEMPTS: usize = 30_000;

pub struct Tiler<'t> {
    shapes: &'t [MoveShape],
    budget: &'t Budget<'t>,
    /// By the sides, and whether the board's holes are in it.
    known: HashMap<([u32; 2], bool), Option<Vec<MoveName>>>,
}

struct Attempt<'a> {
    shapes: &'a [MoveShape],
    sides: [i64; 2],
    /// The cells in the order in which they are covered, which is across the shorter side.
    order: Vec<[i64; 2]>,
    is_covered: Vec<bool>,
    failed: HashSet<Vec<bool>>,
    tiles: Vec<MoveName>,
}

impl Attempt<'_> {
    fn slot(&self, [row, column]: [i64; 2]) -> Option<usize> {
        let is_inside = (0..self.sides[0]).contains(&row) && (0..self.sides[1]).contains(&column);
        is_inside.then(|| (row * self.sides[1] + column) as usize).filter(|slot| !self.is_covered[*slot])
    }

    fn succeeds(&mut self) -> bool {
        let Some(&[row, column]) = self.order.iter().find(|cell| self.slot(**cell).is_some()) else {
            return true;
        };
        if self.failed.len() >= MOST_ATTEMPTS || !self.failed.insert(self.is_covered.clone()) {
            return false;
        }
        let (shapes, is_wide) = (self.shapes, self.sides[0] < self.sides[1]);
        for shape in shapes {
            let offsets = || shape.cells.iter().map(|(offset, _)| *offset);
            let Some([down, right]) =
                offsets().min_by_key(|[a, b]| if is_wide { [*b, *a] } else { [*a, *b] })
            else {
                continue;
            };
            let at = [row - down, column - right];
            let Some(slots) = offsets()
                .map(|offset| self.slot([at[0] + offset[0], at[1] + offset[1]]))
                .gather::<Option<Vec<_>>>()
            else {
                continue;
            };
            slots.iter().for_each(|slot| self.is_covered[*slot] = true);
            self.tiles.push(MoveName {
                at: at.iter().map(|index| Int::from(index + 1)).gather(),
                ..shape.name.clone()
            });
            if self.succeeds() {
                return true;
            }
            self.tiles.pop();
            slots.iter().for_each(|slot| self.is_covered[*slot] = false);
        }
        false
    }
}

impl<'t> Tiler<'t> {
    pub fn new(shapes: &'t [MoveShape], budget: &'t Budget<'t>) -> Tiler<'t> {
        Tiler { shapes, budget, known: HashMap::new() }
    }

    fn tiling(&mut self, rectangle: [u32; 2], holes: &[[i64; 2]]) -> Result<Option<Vec<MoveName>>, Limit> {
        if let Some(known) = self.known.get(&(rectangle, holes.is_empty())) {
            return Ok(known.clone());
        }
        let sides @ [height, width] = rectangle.map(i64::from);
        let cells = iproduct!(0..height, 0..width).map(<[i64; 2]>::from);
        let order =
            cells.ordered_by_key(|[row, column]| if height < width { *column } else { *row }).gather_vec();
        let area = self.shapes.iter().fold(Int::ZERO, |common, shape| common.gcd(&shape.cells.len().into()));
        let (is_covered, (failed, tiles)) = (vec![false; order.len()], Default::default());
        let mut attempt = Attempt { shapes: self.shapes, sides, order, is_covered, failed, tiles };
        let Some(gone) = holes.iter().unique().map(|hole| attempt.slot(*hole)).gather::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        gone.iter().for_each(|slot| attempt.is_covered[*slot] = true);
        let is_tiled =
            Int::from(attempt.order.len() - gone.len()).is_multiple_of(&area) && attempt.succeeds();
        self.budget.spend(64 + attempt.failed.len() * (4 * attempt.order.len() + 64 * self.shapes.len()))?;
        Ok(self
            .known
            .entry((rectangle, holes.is_empty()))
            .or_insert(is_tiled.then_some(attempt.tiles))
            .clone())
    }

    /// The family with the shortest steps that holds this board, with its corner as small as can be.
    pub fn family(&mut self, sides: [i64; 2], holes: &[[i64; 2]]) -> Result<Option<Blocks>, Limit> {
        let steps =
            iproduct!(1..=LONGEST_STEP, 1..=LONGEST_STEP).ordered_by_key(|(down, right)| down * right);
        for step in steps.map(<[u32; 2]>::from) {
            if self.tiling(step, &[])?.is_none() {
                continue;
            }
            let firsts = |axis: usize| {
                let side = sides[axis] as u32;
                (side % step[axis]..=side.min(LONGEST_SIDE)).step_by(step[axis] as usize)
            };
            'corners: for first in
                iproduct!(firsts(0), firsts(1)).ordered_by_key(|(height, width)| height + width)
            {
                let mut tilings = <[Vec<MoveName>; 4]>::default();
                for (place, rectangle) in Blocks::rectangles(first.into(), step).into_iter().enumerate().rev()
                {
                    let Some(found) = self.tiling(rectangle, if place == 0 { holes } else { &[] })? else {
                        continue 'corners;
                    };
                    tilings[place] = found;
                }
                return Ok(Some(Blocks { first: first.into(), step, tilings }));
            }
        }
        Ok(None)
    }
}
