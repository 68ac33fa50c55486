//! The board and the tracked numbers in Lean.

use itertools::Itertools;

use super::binders::{Range, collect, concatenate, tuple};
use super::code::{Code, Grip, comment};
use super::definitions::Definitions;
use super::expression::Writer;
use super::{Export, Omission, names};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::{self, Board, Entry, Picture, Rules, Shape, Size, Term, TermKind, Values};

/// The type of the cells and the tracked numbers.
pub fn place_type(rules: &Rules) -> String {
    let cell =
        rules.board().into_iter().map(|_| format!("\n  | cell ({} : Int)", index_names(rules).join(" ")));
    let tracks = rules.tracks().iter().map(|track| format!("\n  | {}", names::of(&track.name)));
    format!("inductive Place{}\n  deriving DecidableEq", cell.chain(tracks).format(""))
}

/// Our names for the numbers of a cell.
pub fn index_names(rules: &Rules) -> Vec<String> {
    index_names_like(rules, "i", ["r", "c"])
}

fn index_names_like(rules: &Rules, single: &str, pair: [&str; 2]) -> Vec<String> {
    let is_flat = rules.board().is_some_and(|board| board.shape.dimensions() == 2);
    if is_flat { &pair[..] } else { std::slice::from_ref(&single) }
        .iter()
        .map(|name| names::fresh(name, rules))
        .gather()
}

pub fn atoms(names: &[String]) -> Vec<Code> {
    names.iter().map(Code::atom).gather()
}

/// Rows of numbers, one to a line and in columns.
pub fn table(rows: &[Vec<Int>], indent: usize) -> String {
    let width = rows.iter().flatten().map(|number| number.to_string().len()).max().unwrap_or(0);
    let row = |row: &Vec<Int>| Code::list(row.iter().map(|number| format!("{:>width$}", number.to_string())));
    format!("[{}]", rows.iter().map(row).join(&format!(",\n{:indent$} ", "")))
}

pub fn picture_rows(picture: &Picture) -> Vec<Vec<Int>> {
    let value = |entry: &Entry| entry.value().unwrap_or_default();
    picture.rows.iter().map(|row| row.entries.iter().map(value).gather()).gather()
}

impl Definitions<'_> {
    pub(super) fn define_board(&mut self) {
        let rules = self.rules();
        if let Some(board) = rules.board() {
            self.define_cells(board);
        }
        self.define("", "def", "places", |writer| {
            let tracks = (0..rules.tracks().len()).map(|index| writer.track(index)).gather_vec();
            let cells = rules.board().map(|_| writer.defined("cells")).transpose()?;
            let lists = cells.into_iter().chain((!tracks.is_empty()).then(|| Code::list(tracks)));
            Ok(format!(": List Place := {}", concatenate(lists.gather())))
        });
        self.define("", "def", "values", |writer| {
            let cells = rules.board().into_iter().map(|board| (Code::atom(".cell .."), &board.values));
            let tracks =
                rules.tracks().iter().enumerate().map(|(index, track)| (writer.track(index), &track.values));
            let arm = |(place, values)| Ok(format!("\n  | {place} => {}", writer.values(values)?));
            Ok(format!(": Place → Values{}", cells.chain(tracks).map(arm).gather::<Export<String>>()?))
        });
    }

    fn define_cells(&mut self, board: &Board) {
        let (rules, names) = (self.rules(), index_names(self.rules()));
        let (other, signature) =
            (index_names_like(rules, "j", ["a", "b"]), format!("({} : Int)", names.join(" ")));
        let list_type = if names.len() == 1 { "List Int" } else { "Pairs" };
        self.define("", "def", "cell", |writer| {
            let indices = match &board.shape {
                Shape::Box { sizes, wraps: true } => {
                    sizes.iter().zip(&names).map(|(size, index)| writer.wrapped(index, size)).try_gather()?
                }
                _ => atoms(&names),
            };
            Ok(format!("{signature} : Place := {}", Code::call(".cell", &indices)))
        });
        self.define(&comment(board.span.text(self.family.source)), "def", "board", |writer| {
            let (whole, holes) = (writer.whole_board(&board.shape, &names)?, &board.without);
            if holes.is_empty() {
                return Ok(format!(": {list_type} :=\n  {whole}"));
            }
            let holes: Vec<Code> = holes.iter().map(|hole| writer.place(hole)).try_gather()?;
            let is_kept = Code::compare(&writer.cell(&atoms(&names))?, "∉", &Code::list(holes));
            Ok(format!(": {list_type} :=\n  {}.filter fun {} => {is_kept}", whole.tight(), tuple(&names)))
        });
        self.define("", "def", "cells", |writer| {
            let each = [Range::over(&names, writer.defined("board")?)];
            Ok(format!(": List Place := {}", collect(&each, None, &[writer.cell(&atoms(&names))?])))
        });
        if names.len() == 1 {
            self.define("", "def", "edges", |writer| {
                Ok(format!(": Pairs :=\n  {}", writer.edges(&board.shape, &names[0], &other[0])?))
            });
        }
        self.define("", "def", "neighbours", |writer| {
            let test = writer.are_neighbours(&board.shape, &names, &other)?;
            let all = writer.defined("board")?.tight();
            Ok(format!("{signature} : {list_type} :=\n  {all}.filter fun {} => {test}", tuple(&other)))
        });
    }
}

impl Writer<'_, '_> {
    fn values(&self, values: &Values) -> Export<Code> {
        Ok(match &values.range {
            puzzle::Range::Modulo(modulus) => Code::call(".modulo", [&self.code(modulus)?]),
            puzzle::Range::Integers => Code::atom(".integers"),
            puzzle::Range::Fractions => return Err(Omission::beyond()),
            puzzle::Range::Between(least, Some(most)) => {
                Code::call(".between", [&self.code(least)?, &self.code(most)?])
            }
            puzzle::Range::Between(least, None) => Code::call(".atLeast", [&self.code(least)?]),
        })
    }

    fn first_index(&self, size: &Size) -> Export<Code> {
        size.first.as_ref().map_or(Ok(Code::number(&Int::ONE)), |first| self.code(first))
    }

    /// The row and the column of the top left corner.
    pub fn corner(&self) -> Export<[Code; 2]> {
        let one = || Code::number(&Int::ONE);
        Ok(match self.definitions.rules().board().map(|board| &board.shape) {
            Some(Shape::Box { sizes, .. }) if sizes.len() == 1 => [one(), self.first_index(&sizes[0])?],
            Some(Shape::Box { sizes, .. }) => [self.first_index(&sizes[0])?, self.first_index(&sizes[1])?],
            _ => [one(), one()],
        })
    }

    fn length(&self, size: &Size) -> Export<Code> {
        let last = self.code(&size.last)?;
        let Some(first) = &size.first else { return Ok(last) };
        let difference = Code::joined(Grip::Sum, "-", &[last, self.code(first)?]);
        Ok(Code::new(Grip::Sum, format!("{difference} + 1")).numerals_as_in(&[difference]))
    }

    fn wrapped(&self, index: &str, size: &Size) -> Export<Code> {
        let (first, length) = (self.first_index(size)?.tight(), self.length(size)?.tight());
        Ok(Code::new(Grip::Sum, format!("({index} - {first}) % {length} + {first}")))
    }

    fn whole_board(&self, shape: &Shape, names: &[String]) -> Export<Code> {
        let up_to = |last: Code| Code::call("range 1", [&last]);
        let pair = [Code::atom(tuple(names))];
        Ok(match shape {
            Shape::Endless(_) => return Err(Omission::beyond()),
            Shape::Box { sizes, .. } => {
                let range = |size: &Size| {
                    Ok(Code::call("range", [&self.first_index(size)?, &self.code(&size.last)?]))
                };
                let ranges = sizes.iter().map(range).gather::<Export<Vec<_>>>()?;
                if let [only] = &ranges[..] { only.clone() } else { Code::call("grid", &ranges) }
            }
            Shape::Graph(count, _) => up_to(self.code(count)?),
            Shape::Triangle(side) => {
                let rows = Range::over(&names[..1], up_to(self.code(side)?));
                collect(&[rows, Range::over(&names[1..], up_to(Code::atom(&names[0])))], None, &pair)
            }
            Shape::Drawn(picture) => Code::new(
                Grip::Application,
                format!("Picture.marked\n    {}", table(&picture_rows(picture), 4)),
            ),
        })
    }

    fn edges(&self, shape: &Shape, from: &str, to: &str) -> Export<String> {
        let board = self.defined("board")?.tight();
        if let Shape::Graph(_, edges) = shape {
            let edge = |ends: &[Term; 2]| self.codes(ends).map(|ends| tuple(&ends));
            let edges: Vec<String> = edges.iter().map(edge).try_gather()?;
            return Ok(format!("edgesAmong {board} {}", Code::list(edges)));
        }
        let next = self.cell(&[Code::new(Grip::Sum, format!("{from} + 1"))])?;
        let mut tests = vec![Code::compare(&self.cell(&[Code::atom(to)])?, "=", &next)];
        if let Shape::Box { sizes, wraps: true } = shape
            && !matches!((&sizes[0].first, &sizes[0].last.kind), (None, TermKind::Number(n)) if *n > Int::TWO)
        {
            let is_long = Code::compare(&self.length(&sizes[0])?, ">", &Code::number(&Int::TWO));
            tests.push(Code::any(&[Code::compare(&Code::atom(from), "<", &Code::atom(to)), is_long]));
        }
        Ok(format!("(grid {board} {board}).filter fun ({from}, {to}) => {}", Code::all(&tests)))
    }

    fn are_neighbours(&self, shape: &Shape, names: &[String], other: &[String]) -> Export<Code> {
        let steps: &[&[&str]] = match shape {
            Shape::Graph(..) => {
                let (edges, from, to) = (self.defined("edges")?, &names[0], &other[0]);
                return Ok(Code::atom(format!("({from}, {to}) ∈ {edges} ∨ ({to}, {from}) ∈ {edges}")));
            }
            Shape::Triangle(_) => &[
                &[" - 1", " - 1"],
                &[" - 1", ""],
                &["", " - 1"],
                &["", " + 1"],
                &[" + 1", ""],
                &[" + 1", " + 1"],
            ],
            _ if names.len() == 1 => &[&[" - 1"], &[" + 1"]],
            _ => &[&[" - 1", ""], &["", " - 1"], &["", " + 1"], &[" + 1", ""]],
        };
        let moved = |(name, by): (&String, &&str)| {
            Code::new(if by.is_empty() { Grip::Atom } else { Grip::Sum }, format!("{name}{by}"))
        };
        let around = steps.iter().map(|step| self.cell(&names.iter().zip(*step).map(moved).gather_vec()));
        let (around, candidate) = (around.gather::<Export<Vec<_>>>()?, self.cell(&atoms(other))?);
        let mut tests = vec![Code::compare(&candidate, "∈", &Code::list(around))];
        if matches!(shape, Shape::Box { wraps: true, .. }) {
            tests.push(Code::compare(&candidate, "≠", &self.cell(&atoms(names))?));
        }
        Ok(Code::all(&tests))
    }
}
