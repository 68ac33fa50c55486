//! The rule Stretch: one tiling serves for ever larger boards, if a band of its rows, and one of its columns, can be
//! repeated.
//!
//! Whether a square is covered just once depends only on the tiles that begin near it. So once the bands are longer than a
//! tile and one more band, a further band shows no square anything new.

use std::collections::BTreeSet;

use itertools::iproduct;

use super::Task;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Square, Stretched};
use crate::kernel::calculation::{Poly, Stretch};
use crate::kernel::gap::{Gap, Shown};
use crate::model::StartChoice;
use crate::puzzle::Shape;

const MOST_TILES: usize = 1000;
const NO_PLAIN_BOARD: Gap<'_> =
    Gap::Beyond("only a tiling of a grid, with any number of each tile, is stretched");
const NO_FIT: Gap<'_> = Gap::Beyond("the sides or the holes of the board do not go with the bands");

/// A tiling that the kernel has stretched.
#[derive(Clone, Debug)]
pub struct Grown {
    pub stretched: Stretched,
    /// The fewest bands that a board has, along each axis.
    pub fewest: [i64; 2],
}

/// With its least row and column as 0.
fn shape(squares: &[Square]) -> BTreeSet<Square> {
    let corner = Stretched::corner(squares);
    squares.iter().map(|square| [0, 1].map(|axis| square[axis] - corner[axis])).gather()
}

impl<'w> Task<'w, '_> {
    /// The fewest bands along an axis, if each board has some whole number of them.
    fn fewest_bands(&self, axis: &Stretch, [before, band, after]: [u8; 3]) -> Option<i64> {
        let facts = &self.context.facts;
        let (spare, band) = (
            facts.span(
                &facts.simplify(&(&axis.last - &axis.first + 1 - i64::from(before) - i64::from(after))),
            ),
            Int::from(i64::from(band)),
        );
        let least = spare.least.filter(|least| {
            !least.is_negative() && least.is_multiple_of(&band) && spare.step.is_multiple_of(&band)
        })?;
        Some(if band.is_zero() { 0 } else { least.div_floor(&band).to_i64().unwrap_or(i64::MAX) })
    }

    /// Where a hole lies along an axis: so far from the first cell, or if negative from just past the last.
    fn hole(&self, axis: &Stretch, index: &Poly, [before, _, after]: [u8; 3]) -> Option<i64> {
        let number = |poly: Poly| self.context.facts.simplify(&poly).as_number()?.to_i64();
        let from_the_first = number(index - &axis.first).filter(|offset| (0..before.into()).contains(offset));
        from_the_first.or_else(|| {
            number(index - &axis.last - 1).filter(|offset| (-i64::from(after)..0).contains(offset))
        })
    }

    pub(super) fn stretch(&self, stretched: &Stretched) -> Shown<'w, Grown> {
        let (context, rules, bands) = (&self.context, self.context.rules(), stretched.bands);
        let is_plain = rules.is_tiling()
            && rules.goal.is_none()
            && self.subject.is_none()
            && context.instance.start_choice == StartChoice::Declared
            && rules.board().is_some_and(
                |board| matches!(&board.shape, Shape::Box { sizes, wraps: false } if sizes.len() == 2),
            )
            && stretched.tiles.len() <= MOST_TILES;
        let ((axes, holes), known) =
            (is_plain.then(|| context.fresh_board()).ok_or(NO_PLAIN_BOARD)??, context.tiles()?);
        let (known, first) =
            (known.iter().map(|squares| shape(squares)).gather::<BTreeSet<_>>(), stretched.sides([1, 1]));
        let is_a_tile = |tile: &Vec<Square>| {
            let is_near = |square: &Square| (0..2).all(|axis| (0..first[axis] + 64).contains(&square[axis]));
            tile.iter().all(is_near) && known.get(&shape(tile)).is_some_and(|shape| shape.len() == tile.len())
        };
        stretched
            .tiles
            .iter()
            .all(is_a_tile)
            .then_some(())
            .ok_or(Gap::Beyond("the puzzle has no such tile"))?;
        let [Some(down), Some(across)] = [0, 1].map(|axis| self.fewest_bands(&axes[axis], bands[axis]))
        else {
            return Err(NO_FIT);
        };
        let offsets = |hole: &Vec<Poly>| {
            Some([self.hole(&axes[0], &hole[0], bands[0])?, self.hole(&axes[1], &hole[1], bands[1])?])
        };
        let holes: Vec<Square> = holes.iter().map(offsets).gather::<Option<_>>().ok_or(NO_FIT)?;
        let enough = stretched.enough_bands(known.iter().flatten().flatten().max().map_or(0, |far| far + 1));
        for counts in iproduct!(down.min(enough[0])..=enough[0], across.min(enough[1])..=enough[1])
            .map(<[i64; 2]>::from)
        {
            let sides = stretched.sides(counts);
            context.instance.budget().spend(
                256 * (1
                    + (sides[0] * sides[1]) as usize
                    + stretched.tiles.len() * (1 + counts[0] * counts[1]) as usize),
            )?;
            let mut bare: BTreeSet<Square> = iproduct!(0..sides[0], 0..sides[1]).map(Square::from).gather();
            holes
                .iter()
                .for_each(|hole| _ = bare.remove(&[0, 1].map(|axis| hole[axis].rem_euclid(sides[axis]))));
            if !(stretched.laid(counts).flatten().all(|square| bare.remove(&square)) && bare.is_empty()) {
                return Err(Gap::Beyond("the tiles do not cover each square just once"));
            }
        }
        Ok(Grown { stretched: stretched.clone(), fewest: [down, across] })
    }
}
