//! Positions on tracks: a few numbers in binary, or a row of any length as a word.
//!
//! A *place* counts the slots from 0.

use std::rc::Rc;

use super::layout::Bounds;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Assignment, Automaton, Digits, Logic, Made, Number, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome};

const MOST_VALUES_IN_A_WORD: usize = 8;

/// Any position, spelt on tracks.
#[derive(Clone, Debug)]
pub struct OpenPosition {
    /// For a word: its length in unary, then the bits of each value less the least. Otherwise each number less
    /// its least.
    pub tracks: Vec<Track>,
    pub is_valid: Automaton,
    /// Each slot's least value; for a word, just one.
    pub least: Vec<Int>,
    /// For a word, how many values a cell has.
    pub values: Option<usize>,
}

impl OpenPosition {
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
        Ok(Number::by_cases((0..values).map(case).gather::<Made<Vec<_>>>()?))
    }

    /// Any position of the same board.
    pub(super) fn another(&self) -> OpenPosition {
        let shared = usize::from(self.values.is_some());
        let tracks = self
            .tracks
            .iter()
            .enumerate()
            .map(|(at, track)| if at < shared { *track } else { Track::binary() });
        let tracks = tracks.gather_vec();
        OpenPosition { is_valid: self.is_valid.renamed(&self.tracks, &tracks), tracks, ..self.clone() }
    }

    /// The values of the slots.
    pub fn at(&self, contents: &Assignment) -> Vec<Int> {
        let contents =
            self.tracks.iter().map(|track| contents.get(track).cloned().unwrap_or_default()).gather_vec();
        if self.values.is_none() {
            return contents.iter().zip(&self.least).map(|(content, least)| content + least).gather();
        }
        let bits = contents[1..].iter().map(Int::to_big).gather_vec();
        let cell = |place| {
            bits.iter().rev().fold(0, |higher, plane| 2 * higher + i64::from(plane.bit(place as u64)))
        };
        (0..contents[0].to_usize().unwrap_or_default())
            .map(|place| &self.least[0] + Int::from(cell(place)))
            .gather()
    }
}

impl<'t, 'a> Translator<'t, 'a> {
    pub(super) fn any_position(&self) -> Outcome<OpenPosition> {
        let logic = self.logic;
        let least =
            |bounds: &Bounds| bounds.least.clone().map_or_else(|| beyond("a number has no least value"), Ok);
        if !self.has_open_board() {
            let bounds = self.slot_bounds()?;
            let (tracks, least) =
                (bounds.iter().map(|_| Track::binary()).gather_vec(), bounds.iter().map(least).try_gather()?);
            let mut position =
                OpenPosition { tracks, is_valid: Automaton::constant(true), least, values: None };
            for (slot, range) in bounds.iter().enumerate() {
                let holds = range.hold(logic, &position.read(logic, &Int::from(slot).into())?)?;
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
        let tracks = [length].into_iter().chain((0..bits).map(|_| Track::binary())).gather_vec();
        let is_word =
            logic.throughout(&tracks, |letter| letter == 0 || (letter & 1 == 1 && letter >> 1 < values))?;
        let is_valid = logic.and(&is_word, &logic.equal(&length.into(), &row.length)?)?;
        Ok(OpenPosition { tracks, is_valid, least: vec![least(&bounds)?], values: Some(values) })
    }

    pub(super) fn reading_at(&self, position: &OpenPosition) -> Self {
        Translator { reading: Reading::At(Rc::new(position.clone())), ..self.assuming(&position.is_valid) }
    }
}
