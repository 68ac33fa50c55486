//! Sets of cells and weights on them, put as a rule where there is one.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::Scene;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Board, Geometry};
use crate::prose::document::{Figure, Mark, Tone};
use crate::prose::text::{Text, math, say};
use crate::prose::words::{linear, list, positive_first, residue_class};

/// Cells are named one by one only while that takes at most this many numbers.
const MOST_NAMED: usize = 8;

/// "dark (#)", where figures are set in characters.
pub fn dark() -> Text {
    Text::by_figure("dark (#)", "dark")
}

/// "light (o)", where figures are set in characters.
pub fn light() -> Text {
    Text::by_figure("light (o)", "light")
}

/// Points to the dark cells of a figure.
pub fn shown_dark() -> Text {
    Text::by_figure("shown as #", "shown dark")
}

/// A factor for each of a cell's numbers, and a constant, such that the weights have the remainders of that sum.
pub fn linear_coefficients(board: &Board, weights: &[Int], modulus: &Int) -> Option<(Vec<Int>, Int)> {
    if board.geometry == Geometry::Graph {
        return None;
    }
    let slope = |[down, right]: [i64; 2]| {
        let onwards = |(slot, [row, column]): (usize, &[i64; 2])| {
            Some(&weights[board.slot([row + down, column + right])?] - &weights[slot])
        };
        board.cells.iter().enumerate().find_map(onwards).unwrap_or_default().nearest_residue(modulus)
    };
    let slopes = [[board.layers[1] + 1, 0], [1, 0], [0, 1]][3 - board.dimensions()..]
        .iter()
        .map(|step| slope(*step))
        .gather_vec();
    let constant = (weights.first().filter(|_| !board.cells.is_empty())? - sloping(board, &slopes, 0))
        .nearest_residue(modulus);
    let fits = (0..board.cells.len())
        .zip(weights)
        .all(|(slot, weight)| (sloping(board, &slopes, slot) + &constant - weight).is_multiple_of(modulus));
    fits.then_some((slopes, constant))
}

fn sloping(board: &Board, slopes: &[Int], slot: usize) -> Int {
    slopes.iter().zip(board.indices(slot)).map(|(slope, index)| slope * Int::from(index)).sum()
}

/// Weights of that form with the same remainders, and their formula.
pub fn linear_fit(board: &Board, axes: &[&str], weights: &[Int], modulus: &Int) -> Option<(Text, Vec<Int>)> {
    let (slopes, constant) = linear_coefficients(board, weights, modulus)?;
    let fitted = (0..board.cells.len()).map(|slot| sloping(board, &slopes, slot) + &constant).gather();
    Some((
        linear(
            slopes
                .into_iter()
                .zip(axes.iter().map(|axis| Text::name(axis)))
                .chain([(constant, Text::default())]),
        ),
        fitted,
    ))
}

/// On a row, a formula `a * i^2 + b * i + d` that gives exactly these weights.
pub fn quadratic_fit(board: &Board, name: &str, weights: &[Int]) -> Option<(Text, Vec<Int>)> {
    let [first, second, third, _, _, ..] = weights else { return None };
    let index = |slot: usize| Int::from(board.cells[slot][1]);
    let square = (first + third - second - second).div_floor(&Int::TWO);
    let slope = second - first - &square * (index(0) + index(1));
    let varying = |slot: usize| (&square * index(slot) + &slope) * index(slot);
    let constant = first - varying(0);
    let fits = board.geometry == Geometry::Line
        && weights.iter().enumerate().all(|(slot, weight)| *weight == varying(slot) + &constant);
    let terms =
        [(square, math!("{}^2", Text::name(name))), (slope, Text::name(name)), (constant, Text::default())];
    fits.then(|| (positive_first(terms), weights.to_vec()))
}

impl Scene<'_, '_> {
    pub fn is_few(&self, cells: &[usize]) -> bool {
        cells.len() * self.layout.board.as_ref().map_or(1, Board::dimensions) <= MOST_NAMED
    }

    /// For a sentence that points to the figure of a box, if that cannot show it all.
    pub fn beyond_the_figure(&self) -> Option<&'static str> {
        let is_a_box = self.layout.board.as_ref().is_some_and(|board| board.geometry == Geometry::Space);
        (is_a_box && self.figure("", &|_| Mark::new("−1", Tone::Plain)).caption.is_some())
            .then_some(" (the <certificate> has the other layers)")
    }

    pub fn marked_figure(&self, is_marked: &dyn Fn(usize) -> bool) -> Figure {
        self.marked_ring(is_marked)
            .unwrap_or_else(|| self.figure("marked", &|slot| colour_mark(&u32::from(is_marked(slot)).into())))
    }

    /// A set of cells by their names, by a rule, or by pointing to the picture.
    pub fn cell_set(&self, cells: &[usize]) -> Text {
        match self.rule_for(cells) {
            _ if self.is_few(cells) => self.names(cells),
            Some(rule) => say!("the {} {} for which {}", self.noun().many, self.any_cell(), rule),
            None => say!("the {} {}{}", self.noun().many, shown_dark(), self.beyond_the_figure()),
        }
    }

    pub fn colouring(&self, dark: &[usize], light: &[usize]) -> Text {
        let nouns = self.noun().many;
        let is_whole = dark.len() + light.len() == self.layout.cells();
        let cells = self
            .layout
            .board
            .as_ref()
            .filter(|board| !matches!(board.geometry, Geometry::Graph | Geometry::Space))
            .map_or(&[][..], |board| &board.cells);
        let alternates = |[down, right]: &[i64; 2]| {
            let parity = |slot: &usize| {
                cells.get(*slot).map(|[row, column]| (down * row + right * column).rem_euclid(2))
            };
            let [dark, light] =
                [dark, light].map(|slots| slots.iter().map(parity).all_equal_value().ok().flatten());
            is_whole && dark.zip(light).is_some_and(|(dark, light)| dark != light)
        };
        let both = say!("{} and {}", self::dark(), self::light());
        match (
            [[1, 1], [1, 0], [0, 1]].into_iter().find(alternates),
            self.rule_for(dark).zip(self.rule_for(light)),
        ) {
            (Some(_), _) if self.axes().len() == 1 => say!("Colour the {} {} in turn.", nouns, both),
            (Some([1, 1]), _) => say!("Colour the {} {} like a chessboard.", nouns, both),
            (Some([down, _]), _) => {
                say!("Colour the {} {} in turn.", if down == 1 { "rows" } else { "columns" }, both)
            }
            _ if self.is_few(dark) && self.is_few(light) => say!(
                "Colour {} {}, and {} {}.",
                self.names(dark),
                self::dark(),
                self.names(light),
                self::light()
            ),
            (_, Some((dark, light))) => {
                let cell = say!("{} {}", self.noun(), self.any_cell());
                say!("Colour {} {} if {}, and {} if {}.", cell, self::dark(), dark, self::light(), light)
            }
            _ => say!(
                "Colour {} {} {} as shown{}.",
                if is_whole { "the" } else { "some" },
                nouns,
                both,
                self.beyond_the_figure()
            ),
        }
    }

    /// "r + c is even", if the set is given by the remainder of a simple formula.
    fn rule_for(&self, cells: &[usize]) -> Option<Text> {
        let board = self.layout.board.as_ref().filter(|board| board.geometry != Geometry::Graph)?;
        let holds_exactly = |test: &dyn Fn(&[i64]) -> bool| {
            (0..board.cells.len()).filter(|slot| test(&board.indices(*slot))).eq(cells.iter().copied())
        };
        let axes = self.axes().iter().map(|axis| Text::name(axis)).gather_vec();
        let directions: &[&[i64]] = match axes.len() {
            1 => &[&[1]],
            2 => &[&[0, 1], &[1, 1], &[1, -1], &[1, 0]],
            _ => &[
                &[1, 1, 1],
                &[1, 1, -1],
                &[1, -1, 1],
                &[1, -1, -1],
                &[0, 0, 1],
                &[0, 1, 0],
                &[1, 0, 0],
                &[0, 1, 1],
                &[1, 0, 1],
                &[1, 1, 0],
            ],
        };
        let stripes = iproduct!(2..=8i64, directions).find_map(|(period, slopes)| {
            let class = |cell: &[i64]| {
                slopes.iter().zip(cell).map(|(slope, index)| slope * index).sum::<i64>().rem_euclid(period)
            };
            let classes: BTreeSet<i64> = cells.iter().map(|slot| class(&board.indices(*slot))).gather();
            let formula = linear(slopes.iter().map(|slope| Int::from(*slope)).zip(axes.clone()));
            let remainders = match classes.iter().exactly_one() {
                Ok(only) => say!("is {}", residue_class(&(*only).into(), &period.into())),
                Err(_) => say!("is {} modulo {}", list(&classes, "or"), period),
            };
            (cells.len() >= 2 * classes.len() && holds_exactly(&|cell| classes.contains(&class(cell))))
                .then(|| say!("{} {}", formula, remainders))
        });
        stripes.or_else(|| {
            let parities = |cell: &[i64]| cell.iter().map(|index| index.rem_euclid(2)).gather_vec();
            let wanted = parities(&board.indices(*cells.first().filter(|_| axes.len() > 1)?));
            let each = axes
                .iter()
                .zip(&wanted)
                .map(|(axis, parity)| say!("{} is {}", axis, ["even", "odd"][*parity as usize]));
            holds_exactly(&|cell| parities(cell) == wanted).then(|| list(each, "and"))
        })
    }
}

pub fn colour_mark(weight: &Int) -> Mark {
    match weight.to_i64() {
        Some(0) => Mark::blank(),
        Some(1) => Mark::dark(),
        _ => Mark::light(),
    }
}
