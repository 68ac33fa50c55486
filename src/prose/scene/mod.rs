//! How one instance's cells, positions and moves are named.

mod conditions;
pub mod marking;
pub mod moves;
pub mod positions;

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;

use super::document::Point;
use super::words::{capital, number, plural, short_list, tight};
use crate::base::int::Int;
use crate::model::{Domain, Instance, Layout, Outcome};
use crate::puzzle::Look;

/// A longer list of cells is cut short.
const MOST_NAMES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pieces {
    Lamps,
    Signs,
    Pegs,
    Squares,
    Numbers,
}

pub struct Scene<'s, 'a> {
    pub instance: &'s Rc<Instance<'a>>,
    pub layout: &'s Layout,
    pub pieces: Pieces,
    /// A graph is laid out once for all its figures.
    pub(super) corners: OnceCell<Vec<Point>>,
}

impl<'s, 'a> Scene<'s, 'a> {
    pub fn new(instance: &'s Rc<Instance<'a>>) -> Outcome<Scene<'s, 'a>> {
        let pieces = match instance.rules().board().map(|board| &board.values.look) {
            Some(Look::Lamps) => Pieces::Lamps,
            Some(Look::Signs) => Pieces::Signs,
            Some(Look::Pegs) => Pieces::Pegs,
            Some(Look::Squares) => Pieces::Squares,
            _ => Pieces::Numbers,
        };
        Ok(Scene { instance, layout: instance.layout()?, pieces, corners: OnceCell::new() })
    }

    /// What one cell is called.
    pub fn noun(&self) -> &'static str {
        match self.pieces {
            Pieces::Lamps => "lamp",
            Pieces::Pegs => "hole",
            Pieces::Squares => "square",
            Pieces::Signs | Pieces::Numbers => "cell",
        }
    }

    /// What one part of a position is called, with a board or without.
    pub fn slot_noun(&self) -> &'static str {
        if self.layout.board.is_some() { self.noun() } else { "number" }
    }

    /// As a formula has it: "[2, 3]", or a tracked name.
    pub fn slot_name(&self, slot: usize) -> String {
        self.instance.slot_name(self.layout, slot)
    }

    /// The names of a slot's values, if they have names.
    pub fn states(&self, slot: usize) -> &'s [String] {
        let rules = self.instance.rules();
        match slot.checked_sub(self.layout.cells()) {
            Some(track) => rules.tracks().get(track).map_or(&[], |track| track.values.look.states()),
            None => rules.look().states(),
        }
    }

    /// The name of the state, or else the number.
    pub fn value(&self, slot: usize, value: &Int) -> String {
        let state = value.to_usize().and_then(|value| self.states(slot).get(value));
        state.map_or_else(|| number(value), |state| state.clone())
    }

    /// The names of the cells' values, if they have names.
    pub fn cell_states(&self) -> &'s [String] {
        if self.layout.cells() > 0 { self.states(0) } else { &[] }
    }

    fn is_a_name(&self, letter: &str) -> bool {
        let rules = self.instance.rules();
        rules.tracks().iter().any(|track| track.name.text == letter)
            || rules
                .tracks()
                .iter()
                .map(|track| &track.values.look)
                .chain([rules.look()])
                .flat_map(Look::states)
                .any(|state| state == letter)
            || rules.parameters.iter().any(|parameter| parameter.name.text == letter)
    }

    /// The letter, primed if it is one of the puzzle's own names.
    pub fn unused(&self, letter: &str) -> String {
        format!("{letter}{}", if self.is_a_name(letter) { "′" } else { "" })
    }

    /// What the sum at this place in a list is called.
    pub fn name_in_list(&self, place: usize) -> String {
        self.unused(&capital(place))
    }

    /// Whether a cell has just two values, and adding 1 swaps them.
    pub fn has_switches(&self) -> bool {
        self.layout.cell_domain == Domain::Modular(Int::TWO)
    }

    pub fn is_cell(&self, slot: usize) -> bool {
        slot < self.layout.cells()
    }

    /// "3", "(2, 3)", or a tracked name.
    pub fn label(&self, slot: usize) -> String {
        let indices =
            self.layout.board.as_ref().filter(|_| self.is_cell(slot)).map(|board| board.indices(slot));
        match indices {
            Some([only]) => number(&(*only).into()),
            Some(both) => {
                tight(format!("({})", both.iter().map(|index| number(&(*index).into())).join(", ")))
            }
            None => self.slot_name(slot),
        }
    }

    /// "lamp 3", "lamps 1, 2 and 4", "red and green"
    pub fn names(&self, slots: &[usize]) -> String {
        let cells = slots.iter().filter(|slot| self.is_cell(**slot)).count();
        let noun = match cells {
            0 => String::new(),
            1 => format!("{}\u{A0}", self.noun()),
            _ => format!("{}\u{A0}", plural(self.noun())),
        };
        let (cells, tracks): (Vec<usize>, Vec<usize>) = slots.iter().partition(|slot| self.is_cell(**slot));
        noun + &short_list(cells.into_iter().chain(tracks).map(|slot| self.label(slot)), "and", MOST_NAMES)
    }

    /// "the number of marked lamps that are on"; `adjective` ends in a space, or is empty for all cells.
    pub fn sum_over(&self, adjective: &str) -> String {
        if let [_, second] = self.cell_states() {
            return format!("the number of {adjective}cells that are {}", second);
        }
        match (self.pieces, adjective) {
            (Pieces::Lamps, _) => format!("the number of {adjective}lamps that are on"),
            (Pieces::Signs, "") => "the number of minus signs".into(),
            (Pieces::Signs, _) => format!("the number of minus signs in the {adjective}cells"),
            (Pieces::Pegs, "") => "the number of pegs".into(),
            (Pieces::Pegs, _) => format!("the number of pegs in the {adjective}holes"),
            (Pieces::Squares, _) => format!("the number of {adjective}squares that are covered"),
            (Pieces::Numbers, "") => "the sum of all the cells".into(),
            (Pieces::Numbers, _) => format!("the sum of the {adjective}cells"),
        }
    }
}
