//! The story's words, for the page to speak in.

use serde::Serialize;

use crate::base::gather::Gather;
use crate::base::text::printable;
use crate::prose::text::Text;
use crate::puzzle::{Look, Rules};

/// What the page calls the parts of a position.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Nouns {
    /// A cell, a heap, a seat, an entry or a letter.
    cell: String,
    cells: String,
    a_cell: String,
    piece: String,
    a_piece: String,
    /// The names of a cell's values from 0 on, if they have names.
    states: Vec<String>,
    /// What each of the named states is drawn as.
    faces: Vec<String>,
    /// The names of each tracked number's states.
    tracked_states: Vec<Vec<String>>,
}

/// A word such as `<cell>`, as the story has it.
pub fn told(rules: &Rules, word: &'static str) -> String {
    printable(&Text::from(word).told(rules).plain())
}

impl Nouns {
    pub fn new(rules: &Rules) -> Nouns {
        let [cell, cells, a_cell] = match rules.heaps() {
            _ if rules.circle.is_some() => ["<seat>", "<seats>", "<a seat>"],
            Some(_) => ["<heap>", "<heaps>", "<a heap>"],
            None if rules.word().is_some() && rules.story.cell.is_none() => ["letter", "letters", "a letter"],
            None => ["<cell>", "<cells>", "<a cell>"],
        }
        .map(|word| told(rules, word));
        let (piece, named) = (told(rules, "<peg>"), rules.look().states());
        let states = match rules.look() {
            _ if rules.circle.is_some() => ["gone", "still there"],
            Look::Lamps => ["off", "on"],
            Look::Signs => ["plus", "minus"],
            Look::Pegs => ["empty", &piece],
            Look::Squares => ["bare", "covered"],
            Look::Counts | Look::Numbers | Look::States(_) => [""; 2],
        };
        Nouns {
            cell,
            cells,
            a_cell,
            a_piece: told(rules, "<a peg>"),
            states: if states[0].is_empty() { named.to_vec() } else { states.map(String::from).to_vec() },
            faces: crate::prose::initials(named).unwrap_or_else(|| named.to_vec()),
            tracked_states: rules.tracks().iter().map(|track| track.values.look.states().to_vec()).gather(),
            piece,
        }
    }
}
