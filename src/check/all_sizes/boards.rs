//! The rule `boards`: periodic colourings rule out some boards, and tiled rectangles fill others.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::{Settled, Shown, Weighed};
use crate::automata::{Automaton, Number};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::{Blocks, Colouring};
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::{Boards, Translator};

/// So that the work on a colouring can be charged by the number of its cells.
const MOST_BITS_OF_A_WEIGHT: usize = 64;

pub fn boards(at: &Translator<'_, '_>, colourings: &[Colouring], blocks: &[Blocks]) -> Checked<Settled> {
    let (logic, boards) = (at.logic, at.boards()?);
    let mut ruled_out = Vec::new();
    for colouring in colourings {
        is_invariant(at, &boards, colouring)?;
        let weight = at.weight_to_add(&boards, colouring)?;
        ruled_out.push(Weighed { ruled_out: at.ruled_out(&boards, colouring, &weight)?, weight });
    }
    let mut filled = Automaton::constant(false);
    for Blocks { first, step, tilings } in blocks {
        let rules = at.family.rules;
        let holes = boards.fixed_holes().filter(|_| rules.is_tiling());
        let holes = holes.ok_or(Rejection::WrongRule("tileable"))?;
        for (place, (sides, tiles)) in Blocks::rectangles(*first, *step).iter().zip(tilings).enumerate() {
            covers(at, &boards, *sides, if place == 0 { &holes } else { &[] }, tiles)?;
        }
        filled = logic.or(&filled, &at.boards_from(&boards, *first, *step)?)?;
    }
    let known = logic.any(ruled_out.iter().map(|ruling| &ruling.ruled_out).chain([&filled]))?;
    Ok(Settled { value: Number::indicator(&filled), known, shown: Shown::Boards(boards.into(), ruled_out) })
}

/// Wherever a move is made, and whenever a cell wraps round, the weighted sum stays.
fn is_invariant(at: &Translator<'_, '_>, boards: &Boards, colouring: &Colouring) -> Checked<()> {
    let (Colouring { modulus, weights }, [height, width]) = (colouring, colouring.period());
    require(width > 0 && weights.iter().all(|row| row.len() == width), Rejection::OutOfRange)?;
    require(!modulus.is_negative(), Rejection::Negative)?;
    let is_even = !boards.shapes.iter().any(|shape| shape.is_scattered);
    require(
        is_even || [height, width] == [1, 1],
        Rejection::Inapplicable("a move's cells may lie anywhere".into()),
    )?;
    let bits = weights.iter().flatten().chain([modulus]).map(Int::bits).max().unwrap_or(0);
    at_most(bits as usize, MOST_BITS_OF_A_WEIGHT, "a number in a colouring has", "binary digits")?;
    at.logic.0.spend(16 * height * width * boards.modulus.words())?;
    for (shape, row, column) in iproduct!(&boards.shapes, 0..height as i64, 0..width as i64) {
        at.logic.0.spend(32 + 32 * shape.cells.iter().map(|(_, amount)| amount.words()).sum::<usize>())?;
        let cell = |[down, right]: [i64; 2]| [row + down % height as i64, column + right % width as i64];
        let change: Int =
            shape.cells.iter().map(|(offset, amount)| colouring.at(cell(*offset)) * amount).sum();
        require(change.is_multiple_of(modulus), Rejection::ChangedByMove(shape.name.clone(), change))?;
    }
    let wraps =
        weights.iter().flatten().position(|weight| !(weight * &boards.modulus).is_multiple_of(modulus));
    wraps.map_or(Ok(()), |place| Err(Rejection::ChangedByWrapping(place)))?;
    let rows = weights.iter().map(|row| row.iter().sum::<Int>());
    let mut lines = rows.chain((0..width).map(|column| weights.iter().map(|row| &row[column]).sum()));
    require(!modulus.is_zero() || lines.all(|sum| sum.is_zero()), Rejection::NoRepeat)
}

/// A tile is named by the cell of the rectangle on which it is placed. Holes count from 0.
fn covers(
    at: &Translator<'_, '_>,
    boards: &Boards,
    [height, width]: [u32; 2],
    holes: &[[i64; 2]],
    tiles: &[MoveName],
) -> Checked<()> {
    let is_inside =
        |[row, column]: &[i64; 2]| (0..height.into()).contains(row) && (0..width.into()).contains(column);
    require(holes.iter().all(is_inside), Rejection::BadTiling)?;
    let mut covered: HashSet<[i64; 2]> = holes.iter().copied().gather();
    for tile in tiles {
        let unknown = || Rejection::UnknownMove(tile.clone());
        let name = MoveName { at: Default::default(), ..tile.clone() };
        let shape = boards.shapes.iter().find(|shape| shape.name == name).ok_or_else(unknown)?;
        let small = |index: &Int| index.to_i64().and_then(|index| i32::try_from(index).ok()).map(i64::from);
        let Some((Some(row), Some(column))) = tile.at.iter().map(small).collect_tuple() else {
            return Err(unknown().into());
        };
        at.logic.0.spend(64 * (boards.shapes.len() + shape.cells.len()))?;
        for ([down, right], amount) in &shape.cells {
            let square = [row + down - 1, column + right - 1];
            require(amount.is_one() && is_inside(&square) && covered.insert(square), Rejection::BadTiling)?;
        }
    }
    require(covered.len() as u64 == u64::from(height) * u64::from(width), Rejection::BadTiling)
}
