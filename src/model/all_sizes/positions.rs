//! Positions on tracks: a few numbers in binary, or a row of any length as a word.
//!
//! A *place* counts the slots from 0.

use std::rc::Rc;

use itertools::Itertools;

use super::branches::Branch;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Assignment, Automaton, Digits, Logic, Made, Number, Track};
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::language::syntax::{Expr, ExprKind, Shape, Size, Values};
use crate::model::{Fault, Outcome};

const MOST_SLOTS: usize = 6;
const MOST_VALUES_IN_A_WORD: usize = 8;

/// On a ring of any size, an index is followed this far past either end.
const FARTHEST_WRAP: i64 = 4;

/// One side of a board.
#[derive(Clone, Debug)]
pub struct Side {
    pub first: Int,
    pub length: Number,
}

/// The values that a slot may hold.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub least: Option<Int>,
    pub greatest: Option<Number>,
    pub modulus: Option<Int>,
}

#[derive(Clone, Debug)]
pub struct Position {
    /// For a word: its length in unary, then the bits of each value less the least. Otherwise each number less
    /// its least.
    pub tracks: Vec<Track>,
    pub is_valid: Automaton,
    /// Each slot's least value; for a word, just one.
    pub least: Vec<Int>,
    /// For a word, how many values a cell has.
    pub values: Option<usize>,
}

impl Side {
    pub(super) fn holds(&self, logic: Logic<'_>, place: &Number) -> Made {
        logic.between(&Int::ZERO.into(), place, &self.length.shifted(&Int::MINUS_ONE))
    }
}

impl Bounds {
    pub fn hold(&self, logic: Logic<'_>, value: &Number) -> Made {
        let above = self.least.iter().map(|least| logic.at_most(&least.clone().into(), value));
        logic.all(
            above
                .chain(self.greatest.iter().map(|greatest| logic.at_most(value, greatest)))
                .collect::<Made<Vec<_>>>()?,
        )
    }

    pub fn count(&self) -> Option<usize> {
        (self.greatest.as_ref()?.as_constant()? - self.least.as_ref()? + Int::ONE).to_usize()
    }
}

impl Position {
    pub(super) fn read(&self, logic: Logic<'_>, place: &Number) -> Outcome<Number> {
        let Some(values) = self.values else {
            let slot = place.as_constant().and_then(Int::to_usize).ok_or(Fault::Varies)?;
            return Ok(Number::from(*self.tracks.get(slot).ok_or(Fault::Varies)?).shifted(&self.least[slot]));
        };
        let pointer = Track::new(Digits::Unary(1));
        let case = |value: usize| {
            let holds = logic.letter_at(&self.tracks[1..], pointer, value)?;
            Ok((
                logic.substitute(&holds, &[pointer], std::slice::from_ref(place))?,
                (&self.least[0] + Int::from(value)).into(),
            ))
        };
        Ok(Number::by_cases((0..values).map(case).collect::<Made<Vec<_>>>()?))
    }

    /// Any position of the same board.
    pub(super) fn another(&self) -> Position {
        let shared = usize::from(self.values.is_some());
        let tracks =
            self.tracks.iter().enumerate().map(|(at, own)| if at < shared { *own } else { Track::binary() });
        let tracks = tracks.collect_vec();
        Position { is_valid: self.is_valid.renamed(&self.tracks, &tracks), tracks, ..self.clone() }
    }

    /// The values of the slots.
    pub fn at(&self, contents: &Assignment) -> Vec<Int> {
        let contents =
            self.tracks.iter().map(|track| contents.get(track).cloned().unwrap_or_default()).collect_vec();
        if self.values.is_none() {
            return contents.iter().zip(&self.least).map(|(own, least)| own + least).collect();
        }
        let bits = contents[1..].iter().map(Int::to_big).collect_vec();
        let cell =
            |place| bits.iter().rev().fold(0, |higher, own| 2 * higher + i64::from(own.bit(place as u64)));
        (0..contents[0].to_usize().unwrap_or_default())
            .map(|place| &self.least[0] + Int::from(cell(place)))
            .collect()
    }
}

impl<'t, 'a> Translator<'t, 'a> {
    pub fn has_open_board(&self) -> bool {
        let sizes = match self.family.rules.board.as_ref().map(|board| &board.shape) {
            Some(Shape::Box { sizes, .. }) => &sizes[..],
            _ => &[],
        };
        let outside = self.in_the_rules(Reading::Nothing);
        sizes.iter().any(|size| !size.first.iter().chain([&size.last]).all(|end| outside.is_closed(end)))
    }

    pub(super) fn reads_open_row(&self) -> bool {
        self.has_open_board() && !matches!(self.reading, Reading::Totals(..))
    }

    pub(super) fn wraps(&self) -> bool {
        matches!(
            self.family.rules.board.as_ref().map(|board| &board.shape),
            Some(Shape::Box { wraps: true, .. })
        )
    }

    pub(super) fn has_holes(&self) -> bool {
        self.family.rules.board.iter().any(|board| !board.without.is_empty())
    }

    /// A length may come out negative.
    pub fn sides_as_written(&self) -> Outcome<Vec<Side>> {
        let Some(Shape::Box { sizes, .. }) = self.family.rules.board.as_ref().map(|board| &board.shape)
        else {
            return beyond("the board is not a row, a ring, a grid or a torus");
        };
        let outside = self.in_the_rules(Reading::Nothing);
        let side = |size: &Size| {
            let first = size.first.as_ref().map_or(Ok(Int::ONE.into()), |first| outside.number(first))?;
            let Some(first) = first.as_constant().cloned() else {
                return beyond("the board's first cell varies");
            };
            Ok(Side { length: outside.number(&size.last)?.shifted(&(Int::ONE - &first)), first })
        };
        sizes.iter().map(side).collect()
    }

    /// The board, if it is a whole row or ring and there is nothing beside it.
    pub(super) fn row(&self) -> Outcome<Side> {
        let (rules, sides) = (self.family.rules, self.sides_as_written()?);
        let is_bare = rules.tracks.is_empty() && !self.has_holes();
        let ([side], true) = (&sides[..], is_bare) else {
            return beyond("the position is more than one whole row");
        };
        self.require(
            &self.logic.at_most(&Int::ZERO.into(), &side.length)?,
            "the board's size may be negative",
        )?;
        Ok(side.clone())
    }

    pub(super) fn bounds_of(&self, values: &Values) -> Outcome<Bounds> {
        let outside = self.in_the_rules(Reading::Nothing);
        let constant = |expr| match outside.number(expr)?.as_constant() {
            Some(constant) => Ok(constant.clone()),
            None => beyond("a modulus or a least value varies"),
        };
        let (least, greatest, modulus) = match values {
            Values::Lamps | Values::Signs => (Some(Int::ZERO), None, Some(Int::TWO)),
            Values::Mod(modulus) => (Some(Int::ZERO), None, Some(constant(modulus)?)),
            Values::Integers => (None, None, None),
            Values::Counts => (Some(Int::ZERO), None, None),
            Values::Pegs | Values::Squares => (Some(Int::ZERO), Some(Int::ONE.into()), None),
            Values::Between(first, last) => {
                (Some(constant(first)?), last.as_ref().map(|last| outside.number(last)).transpose()?, None)
            }
        };
        let greatest = greatest.or(modulus.as_ref().map(|modulus| (modulus - Int::ONE).into()));
        let bounds = Bounds { least, greatest, modulus };
        self.require(
            &bounds.hold(self.logic, &bounds.least.clone().unwrap_or_default().into())?,
            "a slot may have no values",
        )?;
        Ok(bounds)
    }

    pub(super) fn cell_bounds(&self) -> Outcome<Bounds> {
        self.bounds_of(self.family.rules.board.as_ref().map_or(&Values::Integers, |board| &board.values))
    }

    fn fixed_cells(&self) -> Outcome<usize> {
        if self.family.rules.board.is_some() { Ok(self.instance().layout()?.cells()) } else { Ok(0) }
    }

    fn slot_bounds(&self) -> Outcome<Vec<Bounds>> {
        let (cells, tracks) = (self.fixed_cells()?, &self.family.rules.tracks);
        at_most(cells + tracks.len(), MOST_SLOTS, "an automaton would follow", "numbers")?;
        (0..cells)
            .map(|_| self.cell_bounds())
            .chain(tracks.iter().map(|track| self.bounds_of(&track.values)))
            .collect()
    }

    pub(super) fn any_position(&self) -> Outcome<Position> {
        let logic = self.logic;
        let least =
            |bounds: &Bounds| bounds.least.clone().map_or_else(|| beyond("a number has no least value"), Ok);
        if !self.has_open_board() {
            let bounds = self.slot_bounds()?;
            let (tracks, least) = (
                bounds.iter().map(|_| Track::binary()).collect_vec(),
                bounds.iter().map(least).try_collect()?,
            );
            let mut position = Position { tracks, is_valid: Automaton::constant(true), least, values: None };
            for (slot, own) in bounds.iter().enumerate() {
                let holds = own.hold(logic, &position.read(logic, &Int::from(slot).into())?)?;
                position.is_valid = logic.and(&position.is_valid, &holds)?;
            }
            return Ok(position);
        }
        let (row, bounds) = (self.row()?, self.cell_bounds()?);
        let Some(values) = bounds.count().filter(|values| *values <= MOST_VALUES_IN_A_WORD) else {
            return beyond("a row of any length has many values in a cell");
        };
        row.length
            .forms()
            .flat_map(|form| form.terms())
            .for_each(|(track, factor)| self.wish_unary(*track, factor));
        if !std::mem::replace(&mut self.spelling.borrow_mut().all_in_unary, true) {
            self.spelling.borrow_mut().has_changed = true;
            return beyond("a row's length is in binary");
        }
        let (length, bits) = (Track::new(Digits::Unary(1)), values.next_power_of_two().ilog2());
        let tracks = [length].into_iter().chain((0..bits).map(|_| Track::binary())).collect_vec();
        let is_word =
            logic.throughout(&tracks, |letter| letter == 0 || (letter & 1 == 1 && letter >> 1 < values))?;
        let is_valid = logic.and(&is_word, &logic.equal(&length.into(), &row.length)?)?;
        Ok(Position { tracks, is_valid, least: vec![least(&bounds)?], values: Some(values) })
    }

    /// A branch that runs over an open row, with the place.
    pub(super) fn each_place(&self, track: Track) -> Outcome<(Branch<'t, 'a>, Number)> {
        let on_board =
            self.logic.and(&self.logic.is_number(track)?, &self.row()?.holds(self.logic, &track.into())?)?;
        Ok((Branch::whole(self).over(&[track]).limited(&on_board)?, track.into()))
    }

    /// The same, with the cell's value.
    pub(super) fn each_cell(&self) -> Outcome<(Branch<'t, 'a>, Number)> {
        let (branch, place) = self.each_place(Track::new(self.usual_digits()))?;
        let value = branch.at.read(&place, &self.cell_bounds()?)?;
        Ok((branch, value))
    }

    /// Where every slot passes the test.
    pub(super) fn everywhere(
        &self,
        test: &dyn Fn(&Self, &Number, &Bounds) -> Outcome<Automaton>,
    ) -> Outcome<Automaton> {
        if self.has_open_board() {
            let (branch, place) = self.each_place(Track::new(self.usual_digits()))?;
            let fails = branch.part(self, &test(&branch.at, &place, &self.cell_bounds()?)?.not())?;
            return Ok(self.logic.exists(&branch.tracks, &fails)?.not());
        }
        self.slot_bounds()?.iter().enumerate().try_fold(
            Automaton::constant(true),
            |so_far, (slot, bounds)| {
                Ok(self.logic.and(&so_far, &test(self, &Int::from(slot).into(), bounds)?)?)
            },
        )
    }

    /// The place of a cell or a tracked name, and where there is one.
    pub(super) fn locate(&self, target: &Expr) -> Outcome<(Number, Automaton)> {
        let indices = match &target.kind {
            ExprKind::Track(index) => {
                return Ok((Int::from(self.fixed_cells()? + index).into(), Automaton::constant(true)));
            }
            ExprKind::Cell(indices) => {
                indices.iter().map(|index| self.number(index)).collect::<Outcome<Vec<_>>>()?
            }
            _ => return Err(Fault::Varies),
        };
        if self.has_open_board() {
            return self.place_in_row(&indices[0]);
        }
        let (instance, indices) = (self.instance(), indices.iter().map(|index| index.as_constant().cloned()));
        let Some(indices) = indices.collect::<Option<Vec<_>>>() else {
            return beyond("a cell of a fixed board varies");
        };
        let slot = instance.layout()?.board.as_ref().and_then(|board| board.find(&indices));
        Ok((Int::from(slot.unwrap_or(0)).into(), Automaton::constant(slot.is_some())))
    }

    pub(super) fn place_in_row(&self, index: &Number) -> Outcome<(Number, Automaton)> {
        let (logic, row) = (self.logic, self.row()?);
        let written = index.shifted(&-&row.first);
        let mut place = written.clone();
        for step in (0..FARTHEST_WRAP).map(Int::from).filter(|_| self.wraps()) {
            let before = Int::MINUS_ONE - &step;
            place =
                logic.select(&logic.equal(&written, &row.length.shifted(&step))?, &step.into(), &place)?;
            place = logic.select(
                &logic.equal(&written, &before.clone().into())?,
                &row.length.shifted(&before),
                &place,
            )?;
        }
        let is_on_board = row.holds(logic, &place)?;
        if self.wraps() {
            self.require(&is_on_board, "an index may go far round the ring")?;
        }
        Ok((place, is_on_board))
    }

    /// Under `inside`, leaving the board forbids the move; otherwise it must not happen.
    pub(super) fn stay_on_board(&self, is_on_board: &Automaton) -> Outcome<()> {
        let Some((outside, strays)) = &self.strays else {
            return self.require(is_on_board, "a cell may be off the board");
        };
        let here = self.logic.all(self.context[*outside..].iter().chain([&is_on_board.not()]))?;
        let all = self.logic.or(&strays.borrow(), &here)?;
        strays.replace(all);
        Ok(())
    }

    pub(super) fn read_target(&self, target: &Expr) -> Outcome<Number> {
        let (place, is_on_board) = self.locate(target)?;
        self.stay_on_board(&is_on_board)?;
        let bounds = match target.kind {
            ExprKind::Track(index) => self.bounds_of(&self.family.rules.tracks[index].values)?,
            _ => self.cell_bounds()?,
        };
        self.assuming(&is_on_board).read(&place, &bounds)
    }

    pub(super) fn read(&self, place: &Number, bounds: &Bounds) -> Outcome<Number> {
        match &self.reading {
            Reading::At(position) => position.read(self.logic, place),
            Reading::Start => self.start_at(place, bounds),
            Reading::Marks(marked, cell, [yes, no]) => {
                let is_marked = self.logic.substitute(marked, &[*cell], std::slice::from_ref(place))?;
                Ok(Number::indicator(&is_marked).times(&(yes - no)).shifted(no))
            }
            _ => beyond("a cell is read"),
        }
    }

    /// The slots that `total` and `all equal` speak of, where they are a fixed few.
    fn main_slots(&self) -> Outcome<Vec<Number>> {
        let (bounds, cells) = (self.slot_bounds()?, self.fixed_cells()?);
        let main = if self.family.rules.board.is_some() { &bounds[..cells] } else { &bounds[..] };
        main.iter().enumerate().map(|(slot, bounds)| self.read(&Int::from(slot).into(), bounds)).collect()
    }

    pub(super) fn total(&self) -> Outcome<Number> {
        if self.has_open_board() {
            return self.total_of_row();
        }
        Ok(self.main_slots()?.iter().try_fold(Int::ZERO.into(), |sum, value| self.logic.add(&sum, value))?)
    }

    pub(super) fn all_equal(&self) -> Outcome<Automaton> {
        if self.has_open_board() {
            return self.everywhere(&|at, place, bounds| {
                Ok(self.logic.equal(&at.read(place, bounds)?, &at.read(&Int::ZERO.into(), bounds)?)?)
            });
        }
        let pairs: Vec<_> =
            self.main_slots()?.windows(2).map(|pair| self.logic.equal(&pair[0], &pair[1])).try_collect()?;
        Ok(self.logic.all(pairs)?)
    }

    pub(super) fn reading_at(&self, position: &Position) -> Self {
        Translator { reading: Reading::At(Rc::new(position.clone())), ..self.assuming(&position.is_valid) }
    }
}
