//! Positions in words.

use itertools::Itertools;

use super::{Pieces, Scene};
use crate::base::int::Int;
use crate::prose::document::{Block, Mark, Tone, paragraph};
use crate::prose::words::{list, number, short_list, tight, tuple};

/// A position is put into words if at most this many cells differ from the rest.
const MOST_EXCEPTIONS: usize = 4;
/// A board with more cells than this is not written into a sentence.
const MOST_INLINE: usize = 48;

/// "heaps of 1, 4 and 6"
pub fn heaps(sizes: &[Int]) -> String {
    match sizes {
        [] => "nothing".into(),
        [only] => format!("one heap of {}", number(only)),
        _ => format!("heaps of {}", short_list(sizes.iter().map(number), "and", 12)),
    }
}

/// "0 is white and 1 is black"
pub fn numbering(states: &[String]) -> String {
    list(states.iter().enumerate().map(|(value, state)| format!("{value}\u{A0}is {}", state)), "and")
}

/// A pattern is a position in which some values may be left open.
pub fn as_pattern(position: &[Int]) -> Vec<Option<Int>> {
    position.iter().cloned().map(Some).collect()
}

impl<'s, 'a> Scene<'s, 'a> {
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

    /// What the marks mean in a picture of a position, in brackets.
    pub fn key(&self) -> String {
        if !self.cell_states().is_empty() {
            return format!(" ({})", numbering(self.cell_states()));
        }
        let key = match self.pieces {
            Pieces::Lamps => " (#\u{A0}is\u{A0}on)",
            Pieces::Pegs => " (#\u{A0}is\u{A0}a\u{A0}peg)",
            _ => "",
        };
        key.into()
    }

    /// A pattern in a few words, as it would follow "with"; `None` if it needs a picture.
    pub fn pattern_in_words(&self, position: &[Option<Int>]) -> Option<String> {
        let cells = &position[..self.layout.cells()];
        let board = if cells.is_empty() { None } else { Some(self.cells_in_words(cells)?) };
        Some(list(board.into_iter().chain(self.tracks_in_words(position)), "and"))
    }

    pub fn position_in_words(&self, position: &[Int]) -> Option<String> {
        self.pattern_in_words(&as_pattern(position))
    }

    pub fn tracks_in_words<'p>(&'p self, position: &'p [Option<Int>]) -> impl Iterator<Item = String> + 'p {
        let tracks = position.iter().enumerate().skip(self.layout.cells());
        tracks.filter_map(|(slot, value)| {
            Some(tight(format!("{} = {}", self.label(slot), self.value(slot, value.as_ref()?))))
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
            (_, _, true) => format!("{} in every cell", self.value(0, usual)),
            (_, _, false) => {
                let with_value =
                    |value: &Int| others.iter().copied().filter(|slot| values[*slot] == value).collect_vec();
                let groups =
                    others.iter().map(|slot| values[*slot]).unique().map(|value| {
                        format!("{} in {}", self.value(0, value), self.names(&with_value(value)))
                    });
                format!("{}, and {} elsewhere", groups.format(", "), self.value(0, usual))
            }
        })
    }

    /// A sentence that ends in a position, with a picture if it needs one: "At the start, we have …".
    pub fn pattern_shown(&self, opening: &str, position: &[Option<Int>]) -> Vec<Block> {
        if let Some(words) = self.pattern_in_words(position) {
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

    pub fn position_shown(&self, opening: &str, position: &[Int]) -> Vec<Block> {
        self.pattern_shown(opening, &as_pattern(position))
    }
}

impl Scene<'_, '_> {
    /// A position as one of many in a list: "(3, 5)", or "##.#/..##" for two rows of pegs.
    pub fn briefly(&self, position: &[Int]) -> String {
        let numbers = |values: &[Int]| tuple(values.iter().take(MOST_INLINE).map(number).collect());
        let Some(board) = self.layout.board.as_ref().filter(|_| self.pieces != Pieces::Numbers) else {
            return if position.is_empty() { "no heaps".into() } else { numbers(position) };
        };
        let (cells, tracks) = position.split_at(board.cells.len());
        let rows = board.cells.iter().zip(cells).take(MOST_INLINE).chunk_by(|(cell, _)| cell[0]);
        let drawn = rows
            .into_iter()
            .map(|(_, row)| row.map(|(_, value)| self.value_mark(Some(value)).text).join(""))
            .join("/");
        let rest = if cells.len() > MOST_INLINE { "…" } else { "" };
        if tracks.is_empty() {
            format!("[{drawn}{rest}]")
        } else {
            tight(format!("[{drawn}{rest}] with {}", numbers(tracks)))
        }
    }

    /// How to read a list of positions: " (small, large)", or nothing.
    pub fn brief_key(&self) -> String {
        match (&self.layout.board, self.layout.slots()) {
            (None, 0 | 1) => String::new(),
            (None, slots) => {
                format!(", written as {}", tuple((0..slots).map(|slot| self.label(slot)).collect()))
            }
            // The cells' names would not fit the tracked numbers at the end of each position.
            (_, slots) if slots > self.layout.cells() && self.pieces == Pieces::Numbers => String::new(),
            _ => self.key(),
        }
    }
}
