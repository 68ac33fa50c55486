//! How one instance's cells and positions are named.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;

use super::document::{Block, Mark, Point, Tone, paragraph};
use super::words::{list, number, plural, tight};
use crate::base::int::Int;
use crate::language::syntax::Values;
use crate::model::{Instance, Layout, Outcome};

/// A position is put into words if at most this many cells differ from the rest.
const MOST_EXCEPTIONS: usize = 4;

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
        let pieces = match instance.rules().board.as_ref().map(|board| &board.values) {
            Some(Values::Lamps) => Pieces::Lamps,
            Some(Values::Signs) => Pieces::Signs,
            Some(Values::Pegs) => Pieces::Pegs,
            Some(Values::Squares) => Pieces::Squares,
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
            None => self.instance.slot_name(self.layout, slot),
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
        noun + &super::words::short_list(
            cells.into_iter().chain(tracks).map(|slot| self.label(slot)),
            "and",
            10,
        )
    }

    /// "the number of marked lamps that are on"; `adjective` ends in a space, or is empty for all cells.
    pub fn sum_over(&self, adjective: &str) -> String {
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

    pub fn value_mark(&self, value: Option<&Int>) -> Mark {
        match (self.pieces, value.map(Int::is_zero)) {
            (_, None) => Mark::new("?", Tone::Faint),
            (Pieces::Signs, Some(true)) => Mark::new("+", Tone::Plain),
            (Pieces::Signs, Some(false)) => Mark::new("−", Tone::Colour(0)),
            (Pieces::Numbers, Some(true)) => Mark::new("0", Tone::Faint),
            (Pieces::Numbers, Some(false)) => Mark::new(value.map(number).unwrap_or_default(), Tone::Plain),
            (_, Some(true)) => Mark::new(".", Tone::Faint),
            (_, Some(false)) => Mark::new("#", Tone::Colour(0)),
        }
    }

    /// What `#` means in a picture of a position, in brackets.
    pub fn key(&self) -> &'static str {
        match self.pieces {
            Pieces::Lamps => " (#\u{A0}is\u{A0}on)",
            Pieces::Pegs => " (#\u{A0}is\u{A0}a\u{A0}peg)",
            _ => "",
        }
    }

    /// A position in a few words, as it would follow "with"; `None` if it needs a picture.
    pub fn in_words(&self, position: &[Option<Int>]) -> Option<String> {
        let cells = &position[..self.layout.cells()];
        let board = if cells.is_empty() { None } else { Some(self.cells_in_words(cells)?) };
        Some(list(board.into_iter().chain(self.tracks_in_words(position)), "and"))
    }

    pub fn known_in_words(&self, position: &[Int]) -> Option<String> {
        self.in_words(&position.iter().cloned().map(Some).collect_vec())
    }

    pub fn tracks_in_words<'p>(&'p self, position: &'p [Option<Int>]) -> impl Iterator<Item = String> + 'p {
        let tracks = position.iter().enumerate().skip(self.layout.cells());
        tracks.filter_map(|(slot, value)| {
            Some(tight(format!("{} = {}", self.label(slot), number(value.as_ref()?))))
        })
    }

    fn cells_in_words(&self, cells: &[Option<Int>]) -> Option<String> {
        let values: Vec<&Int> = cells.iter().map(Option::as_ref).collect::<Option<_>>()?;
        let counts = values.iter().counts();
        let usual = **counts.keys().max_by_key(|value| (counts[*value], value.is_zero(), **value))?;
        let others =
            (0..values.len()).filter(|slot| values[*slot] != usual).take(MOST_EXCEPTIONS + 1).collect_vec();
        let names = self.names(&others);
        Some(match (self.pieces, usual.is_zero(), others.is_empty()) {
            _ if others.len() > MOST_EXCEPTIONS || (counts.len() > 2 && 2 * others.len() >= values.len()) => {
                return None;
            }
            (Pieces::Lamps, is_off, true) => format!("all lamps {}", if is_off { "off" } else { "on" }),
            (Pieces::Lamps, is_off, false) => format!("only {names} {}", if is_off { "on" } else { "off" }),
            (Pieces::Signs, is_plus, true) => format!("all signs {}", if is_plus { "plus" } else { "minus" }),
            (Pieces::Signs, is_plus, false) => {
                format!("a {} only in {names}", if is_plus { "minus" } else { "plus" })
            }
            (Pieces::Pegs, true, true) => "no pegs".into(),
            (Pieces::Pegs, true, false) => {
                format!("{} only in {names}", if others.len() == 1 { "a peg" } else { "pegs" })
            }
            (Pieces::Pegs, false, true) => "a peg in every hole".into(),
            (Pieces::Pegs, false, false) => format!("pegs everywhere but in {names}"),
            (_, _, true) => format!("{} in every cell", number(usual)),
            (_, _, false) => {
                let with_value =
                    |value: &Int| others.iter().copied().filter(|slot| values[*slot] == value).collect_vec();
                let groups = others
                    .iter()
                    .map(|slot| values[*slot])
                    .unique()
                    .map(|value| format!("{} in {}", number(value), self.names(&with_value(value))));
                format!("{}, and {} elsewhere", groups.format(", "), number(usual))
            }
        })
    }

    /// A sentence that ends in a position, with a picture if it needs one: "At the start, we have …".
    pub fn shown(&self, opening: &str, position: &[Option<Int>]) -> Vec<Block> {
        if let Some(words) = self.in_words(position) {
            return vec![paragraph(format!("{opening} {words}."))];
        }
        let tracks = self.tracks_in_words(position).map(|track| format!("{track}, ")).join("");
        let free = if position.contains(&None) { ", where ? may be anything" } else { "" };
        let sentence = format!(
            "{opening} {tracks}{}this position{}{free}:",
            if tracks.is_empty() { "" } else { "and " },
            self.key()
        );
        vec![paragraph(sentence), Block::Figures(vec![self.pattern_figure(position)])]
    }
}
