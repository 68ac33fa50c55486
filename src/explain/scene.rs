//! How one instance's cells and positions are named and drawn.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;

use super::document::{Block, Figure, FigureRow, Mark, Point, Tone, paragraph};
use super::pictures::Showing;
use super::quantity::colour_mark;
use super::words::{list, number, plural, tight};
use crate::base::int::Int;
use crate::language::syntax::Values;
use crate::model::{Board, Geometry, Instance, Layout, Outcome};

/// The room for a figure, in characters; a larger board is shown in part.
const WIDEST: usize = 70;
const TALLEST: i64 = 30;
const MOST_STRIPS: usize = 4;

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

    fn tracks_in_words<'p>(&'p self, position: &'p [Option<Int>]) -> impl Iterator<Item = String> + 'p {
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

    /// The cells of a position in which some values may be left open.
    pub fn pattern_figure(&self, position: &[Option<Int>]) -> Figure {
        self.figure_of(Showing::Position, "value", &|slot| self.value_mark(position[slot].as_ref()))
    }

    pub fn position_figure(&self, position: &[Int]) -> Figure {
        self.frame(position, Showing::Position)
    }

    pub fn frame(&self, position: &[Int], showing: Showing<'_>) -> Figure {
        let figure = self.figure_of(showing, "value", &|slot| self.value_mark(Some(&position[slot])));
        let tracks = self.tracks_in_words(&position.iter().cloned().map(Some).collect_vec()).join(", ");
        if tracks.is_empty() { figure } else { figure.captioned(tracks) }
    }

    /// The board with a mark in each cell. `meaning` labels the marks where they stand under the cells' numbers.
    pub fn figure(&self, meaning: &str, mark: &dyn Fn(usize) -> Mark) -> Figure {
        self.figure_of(Showing::Marks, meaning, mark)
    }

    pub fn figure_of(&self, showing: Showing<'_>, meaning: &str, mark: &dyn Fn(usize) -> Mark) -> Figure {
        let Some(board) = &self.layout.board else { return Figure::default() };
        let widest =
            (0..board.cells.len().min(2000)).map(|slot| mark(slot).text.chars().count()).max().unwrap_or(1);
        let (figure, shown) = if board.dimensions() == 1 {
            self.strips(board, meaning, widest, mark)
        } else {
            plane(board, widest, mark)
        };
        Figure { drawing: Some(self.board_drawing(board, &shown, showing, mark)), ..figure }
    }

    /// The lattice, and the slots that it shows.
    fn strips(
        &self,
        board: &Board,
        meaning: &str,
        widest: usize,
        mark: &dyn Fn(usize) -> Mark,
    ) -> (Figure, Vec<usize>) {
        let shown = board.cells.len().min(MOST_STRIPS * WIDEST / 2);
        let pitch =
            1 + (0..shown).map(|slot| self.label(slot).chars().count()).max().unwrap_or(0).max(widest);
        let slots = (0..shown).collect_vec();
        let mut rows = Vec::new();
        let mut drawn = 0;
        for strip in slots.chunks(((WIDEST - 4) / pitch).max(1)).take(MOST_STRIPS) {
            let row = |label: &str, mark: &dyn Fn(usize) -> Mark| FigureRow {
                label: label.into(),
                marks: strip.iter().enumerate().map(|(place, slot)| (2 * place, mark(*slot))).collect(),
            };
            rows.extend((drawn > 0).then(FigureRow::default));
            rows.extend([
                row(self.noun(), &|slot| Mark::new(self.label(slot), Tone::Faint)),
                row(meaning, mark),
            ]);
            drawn += strip.len();
        }
        let caption =
            (drawn < board.cells.len()).then(|| format!("the first {drawn} of {}", board.cells.len()));
        (Figure { caption, rows, drawing: None }, (0..drawn).collect())
    }

    /// A small ring as a ring, clockwise from the top left, with brackets round the marked cells' numbers.
    pub fn marked_ring(&self, is_marked: &dyn Fn(usize) -> bool) -> Option<Figure> {
        let board =
            self.layout.board.as_ref().filter(|board| board.geometry == Geometry::Line && board.wraps)?;
        let count = Some(board.cells.len()).filter(|count| (4..=16).contains(count))?;
        let mark = |slot: usize| match is_marked(slot) {
            true => Mark::new(format!("[{}]", self.label(slot)), Tone::Colour(0)),
            false => Mark::new(format!("{} ", self.label(slot)), Tone::Plain),
        };
        let (top, bottom) = ((count - 1) / 2, (count - 2) / 2);
        let rows = [
            (0..top).map(|slot| (1 + 2 * slot, slot)).collect_vec(),
            vec![(0, count - 1), (2 * top, top)],
            (0..bottom).map(|place| (1 + top - bottom + 2 * place, count - 2 - place)).collect_vec(),
        ];
        let row = |cells: Vec<(usize, usize)>| FigureRow {
            label: String::new(),
            marks: cells.into_iter().map(|(place, slot)| (place, mark(slot))).collect(),
        };
        let shade = |slot: usize| colour_mark(&u32::from(is_marked(slot)).into());
        let drawing = self.board_drawing(board, &(0..count).collect_vec(), Showing::Marks, &shade);
        Some(Figure { caption: None, rows: rows.map(row).into(), drawing: Some(drawing) })
    }
}

/// The lattice, and the slots that it shows.
fn plane(board: &Board, widest: usize, mark: &dyn Fn(usize) -> Mark) -> (Figure, Vec<usize>) {
    let fits = board.extent[0] <= TALLEST && board.extent[1] as usize * (widest + 1) <= WIDEST;
    let most = if fits { TALLEST.max(WIDEST as i64) } else { 12.min((WIDEST / (widest + 1)).max(1) as i64) };
    let [height, width] = board.extent.map(|side| side.min(most));
    let row = |down: i64| {
        let indent = if board.geometry == Geometry::Triangle { height - 1 - down } else { 0 };
        let cell = |right: i64| {
            Some((
                (indent + 2 * right) as usize,
                mark(board.slot([board.corner[0] + down, board.corner[1] + right])?),
            ))
        };
        FigureRow { label: String::new(), marks: (0..width).filter_map(cell).collect() }
    };
    let shown = (0..height)
        .cartesian_product(0..width)
        .filter_map(|(down, right)| board.slot([board.corner[0] + down, board.corner[1] + right]));
    let figure = Figure {
        caption: (!fits)
            .then(|| format!("only the top left corner of the {} × {}", board.extent[0], board.extent[1])),
        rows: (0..height).map(row).collect(),
        drawing: None,
    };
    (figure, shown.collect())
}
