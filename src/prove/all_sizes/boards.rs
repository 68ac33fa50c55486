//! Settles the smallest board that is still open, by a colouring or by blocks that settle many more with it.

use itertools::{Itertools, iproduct};

use super::Found;
use super::blocks::Tiler;
use crate::algebra::Reduction;
use crate::automata::{Assignment, Automaton, Number};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Colouring, Pattern};
use crate::model::{Boards, Fault, Outcome, Translator};
use crate::puzzle::Query;

const MOST_ROUNDS: usize = 80;
const MOST_EXCEPTIONS: usize = 12;
const LONGEST_PERIOD: usize = 8;

/// A board is looked at only if its sides are at most this long.
const LONGEST_SIDE: i64 = 400;

/// Which cells of a repeating pattern have the same weight.
struct Classes {
    period: [usize; 2],
    /// If there are such, a cell's class is its row and column times these, modulo the period.
    stripes: Option<[i64; 2]>,
}

impl Classes {
    /// The simplest first: one colour, stripes and diagonals, then any pattern.
    fn all() -> impl Iterator<Item = Classes> {
        let striped =
            iproduct!(1..=LONGEST_PERIOD, [[1, 1], [0, 1], [1, 0], [1, -1]]).map(|(length, factors)| {
                Classes {
                    period: factors.map(|factor| if factor == 0 { 1 } else { length }),
                    stripes: Some(factors),
                }
            });
        let periods = iproduct!(2..=LONGEST_PERIOD, 2..=LONGEST_PERIOD)
            .ordered_by_key(|(height, width)| height * width);
        striped.chain(periods.map(|period| Classes { period: period.into(), stripes: None }))
    }

    fn count(&self) -> usize {
        if self.stripes.is_some() {
            self.period[0].max(self.period[1])
        } else {
            self.period[0] * self.period[1]
        }
    }

    fn of(&self, [row, column]: [i64; 2]) -> usize {
        let [height, width] = self.period.map(|length| length as i64);
        match self.stripes {
            Some([down, right]) => (down * row + right * column).rem_euclid(height.max(width)) as usize,
            None => (row.rem_euclid(height) * width + column.rem_euclid(width)) as usize,
        }
    }

    fn cells(&self) -> impl Iterator<Item = [i64; 2]> + Clone + use<> {
        iproduct!(0..self.period[0] as i64, 0..self.period[1] as i64).map(Into::into)
    }
}

/// One board of the family: its sides, and what must be added to its cells.
struct Board {
    sides: [i64; 2],
    usual: Int,
    corrections: Vec<([i64; 2], Int)>,
    /// If the goal may be at any level: what a level more would add.
    level: Option<Box<Board>>,
}

impl Board {
    /// What must be added to each class.
    fn wanted(&self, classes: &Classes) -> Sparse {
        let repeats = |cell: [i64; 2], axis: usize| {
            Int::from(self.sides[axis] - cell[axis]).div_ceil(&classes.period[axis].into())
        };
        let usual =
            classes.cells().map(|cell| (classes.of(cell), repeats(cell, 0) * repeats(cell, 1) * &self.usual));
        usual
            .chain(self.corrections.iter().map(|(cell, weight)| (classes.of(*cell), weight.clone())))
            .gather()
    }
}

fn board_at(at: &Translator<'_, '_>, boards: &Boards, contents: &Assignment) -> Outcome<Board> {
    let value = |number: &Number| at.logic.value_at(number, contents)?.ok_or(Fault::Varies);
    let small =
        |number: &Number| value(number)?.to_i64().filter(|side| *side <= LONGEST_SIDE).ok_or(Fault::Varies);
    let cell = |numbers: &[Number; 2]| -> Outcome<_> { Ok([small(&numbers[0])?, small(&numbers[1])?]) };
    let corrections = boards.corrections.iter().map(|(place, amount)| Ok((cell(place)?, value(amount)?)));
    let level = |raised| board_at(at, &Boards { is_any_level: false, ..raised }, contents).map(Box::new);
    Ok(Board {
        sides: cell(&boards.sides)?,
        usual: boards.usual.clone(),
        corrections: corrections.gather::<Outcome<_>>()?,
        level: boards.is_any_level.then(|| at.one_level_up(boards).and_then(level)).transpose()?,
    })
}

/// The colourings with these classes that rule the board out, each with the least modulus that does.
fn colourings(
    at: &Translator<'_, '_>,
    boards: &Boards,
    board: &Board,
    classes: &Classes,
) -> Outcome<Vec<Colouring>> {
    let placed = iproduct!(&boards.shapes, classes.cells()).map(|(shape, [row, column])| {
        shape
            .cells
            .iter()
            .map(|([down, right], amount)| (classes.of([row + down, column + right]), amount.clone()))
            .gather::<Sparse>()
    });
    let level = board.level.as_ref().map(|level| level.wanted(classes));
    let rows = placed.chain(level).map(|row| row.modulo(&boards.modulus)).unique().gather();
    let (reduction, wanted) =
        (Reduction::new(rows, classes.count(), &boards.modulus, at.logic.0)?, board.wanted(classes));
    let mut found = Vec::new();
    for cycle in &reduction.cycles {
        let weights = reduction.weights(cycle, at.logic.0)?;
        let value = wanted.dot(&weights);
        let is_balanced = classes.period.iter().all(|length| *length > 1) && classes.stripes.is_some();
        let is_exact = cycle.modulus.is_zero() && is_balanced && weights.iter().sum::<Int>().is_zero();
        let divisors = (2..=64).map(Int::from).filter(|modulus| cycle.modulus.is_multiple_of(modulus));
        let moduli = is_exact.then_some(Int::ZERO).into_iter().chain(divisors);
        if let Some(modulus) = { moduli }.find(|modulus| !value.is_multiple_of(modulus)) {
            // The first weight is made 1 where it can be.
            let first =
                weights.iter().find(|weight| !weight.is_multiple_of(&modulus)).cloned().unwrap_or_default();
            let unit = if modulus.is_zero() {
                (first.abs().is_one()).then_some(first)
            } else {
                first.inverse(&modulus)
            };
            let weight =
                |cell| (&weights[classes.of(cell)] * unit.as_ref().unwrap_or(&Int::ONE)).modulo(&modulus);
            let weights = classes
                .cells()
                .map(weight)
                .chunks(classes.period[1])
                .into_iter()
                .map(Iterator::collect)
                .gather();
            found.push(Colouring { modulus, weights });
        }
    }
    Ok(found)
}

pub fn boards(at: &Translator<'_, '_>, _: Query) -> Outcome<Option<Found>> {
    let (logic, boards, rules) = (at.logic, at.boards()?, at.family.rules);
    let is_plane = rules.board().into_iter().all(|board| board.shape.dimensions() == 2);
    let holes = boards.fixed_holes().filter(|_| rules.is_tiling() && rules.start().is_none() && is_plane);
    let most_classes = if boards.shapes.iter().any(|shape| shape.is_scattered) { 1 } else { usize::MAX };
    let (mut open, mut tiler) = (at.within(&Automaton::constant(true))?, Tiler::new(&boards.shapes, logic.0));
    let (mut found, mut blocks, mut exceptions) = (Vec::new(), Vec::new(), 0);
    for _ in 0..MOST_ROUNDS {
        let Some(contents) = logic.witness(&open)? else {
            return Ok(Some(Pattern::Boards { colourings: without_spare(at, found)?, blocks }.into()));
        };
        let board = board_at(at, &boards, &contents)?;
        let fits = |classes: &Classes| {
            !boards.wraps || (0..2).all(|axis| board.sides[axis] % classes.period[axis] as i64 == 0)
        };
        let mut each = Classes::all()
            .take(most_classes)
            .filter(fits)
            .map(|classes| colourings(at, &boards, &board, &classes))
            .flatten_ok();
        let settled = if let Some(family) =
            holes.as_ref().map(|holes| tiler.family(board.sides, holes)).transpose()?.flatten()
        {
            let filled = at.boards_from(&boards, family.first, family.step)?;
            blocks.push(family);
            filled
        } else if let Some(colouring) = each.next().transpose()? {
            let ruled_out = at.ruled_out(&boards, &colouring, &at.weight_to_add(&boards, &colouring)?)?;
            found.push((colouring, ruled_out.clone()));
            ruled_out
        } else if exceptions < MOST_EXCEPTIONS {
            exceptions += 1;
            let sides = boards
                .sides
                .iter()
                .zip(board.sides)
                .map(|(side, length)| logic.equal(side, &Int::from(length).into()));
            logic.all(sides.gather::<Result<Vec<_>, _>>()?)?
        } else {
            break;
        };
        open = logic.and(&open, &settled.not())?;
    }
    Ok(None)
}

/// A colouring that was found for a small board may be made needless by later ones.
fn without_spare(at: &Translator<'_, '_>, mut found: Vec<(Colouring, Automaton)>) -> Outcome<Vec<Colouring>> {
    for place in (0..found.len()).rev() {
        let others = found.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, (_, set))| set);
        if at.always(&at.logic.or(&at.logic.any(others)?, &found[place].1.not())?)? {
            found.remove(place);
        }
    }
    Ok(found.into_iter().map(|(colouring, _)| colouring).gather())
}
