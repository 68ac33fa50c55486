//! Which boards of a family a periodic colouring rules out, and which some blocks fill.

use itertools::iproduct;

use super::boards::Boards;
use super::translator::Translator;
use crate::automata::{Automaton, Linear, Number};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Colouring;
use crate::model::Outcome;

const LONGEST_PERIOD: usize = 64;

impl Translator<'_, '_> {
    /// How much weight lies between the start and the goal, modulo the colouring's modulus. An exact colouring
    /// must add up to 0 along each row and column of its pattern, so that this repeats as the sides grow.
    pub fn weight_to_add(&self, boards: &Boards, colouring: &Colouring) -> Outcome<Number> {
        let (logic, modulus) = (self.logic, &colouring.modulus);
        let remainders = |numbers: &[Number; 2], laps: usize| -> Outcome<[Number; 2]> {
            let along = |axis: usize| -> Outcome<Number> {
                let period = colouring.period()[axis].saturating_mul(laps);
                at_most(period, LONGEST_PERIOD, "the weight of a board would repeat only after", "columns")?;
                Ok(logic.look_up(&(0..period).map(Int::from).gather_vec(), period, &numbers[axis])?)
            };
            Ok([along(0)?, along(1)?])
        };
        let small = |form: &Linear| form.constant.to_i64().unwrap_or_default();
        let [height, width] = remainders(&boards.sides, modulus.to_usize().unwrap_or(usize::MAX).max(1))?;
        let mut sum = logic.in_each_case(&[&height, &width], |sides| {
            logic.0.spend(4 * LONGEST_PERIOD.pow(2) + 8 * boards.usual.words())?;
            let whole: Int =
                iproduct!(0..small(sides[0]), 0..small(sides[1])).map(|cell| colouring.at(cell.into())).sum();
            Ok((whole * &boards.usual).modulo(modulus).into())
        })?;
        for (cell, amount) in &boards.corrections {
            let [row, column] = remainders(cell, 1)?;
            sum = logic.in_each_case(&[&sum, amount, &row, &column], |forms| {
                logic.0.spend(8 * (forms[0].constant.words() + forms[1].constant.words()))?;
                let weight = colouring.at([small(forms[2]), small(forms[3])]);
                Ok((&forms[0].constant + &forms[1].constant * weight).modulo(modulus).into())
            })?;
        }
        Ok(sum)
    }

    /// Where the colouring fits the board, and the weight to add is not 0, at whichever level the goal is.
    pub fn ruled_out(&self, boards: &Boards, colouring: &Colouring, weight: &Number) -> Outcome<Automaton> {
        let is_zero = self.logic.equal(weight, &Int::ZERO.into())?;
        let periods = boards.sides.iter().zip(colouring.period()).filter(|_| boards.wraps);
        let fits: Vec<_> =
            periods.map(|(side, period)| self.is_multiple(side, &period.into())).try_gather()?;
        let is_level_free = match boards.is_any_level {
            true => self
                .logic
                .equal(&self.weight_to_add(&self.one_level_up(boards)?, colouring)?, &Int::ZERO.into())?,
            false => Automaton::constant(true),
        };
        Ok(self.logic.all(fits.into_iter().chain([is_zero.not(), is_level_free]))?)
    }

    /// The boards whose height and width are the first, and any numbers of steps more.
    pub fn boards_from(&self, boards: &Boards, first: [u32; 2], step: [u32; 2]) -> Outcome<Automaton> {
        (0..2).try_fold(Automaton::constant(true), |so_far, axis| {
            let more = boards.sides[axis].shifted(&-Int::from(first[axis]));
            let is_more = self.logic.at_most(&Int::ZERO.into(), &more)?;
            let is_in_step = match step[axis] {
                0 => self.logic.equal(&more, &Int::ZERO.into())?,
                step => self.is_multiple(&more, &step.into())?,
            };
            Ok(self.logic.all([so_far, is_more, is_in_step])?)
        })
    }
}
