//! What stays the same throughout play: the board, the start and the goal.

use std::f64::consts::PI;
use std::rc::Rc;

use serde::Serialize;

use super::gauges::Described;
use super::gestures::has_a_move_for_each_cell;
use super::nouns::Nouns;
use super::words::label;
use super::written;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::printable;
use crate::model::{Board, Domain, Fault, Geometry, Instance, Outcome, Target};
use crate::prose;
use crate::puzzle::{Goal, Look, Play};

const MOST_CELLS: usize = 900;
const MOST_HEAPS: usize = 200;
const MOST_SEATS: usize = 200;

/// A start that the puzzle leaves open has numbers from a range no longer than this.
const WIDEST_RANGE: i64 = 12;

/// A puzzle as the page draws it.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// `lamps`, `signs`, `pegs`, `squares`, `numbers`, `heaps` or `seats`.
    pieces: &'static str,
    nouns: Nouns,
    /// How a game is won, if the puzzle is one: `last move wins`, `last move loses` or `goal wins`.
    play: Option<&'static str>,
    board: Option<Shape>,
    /// Each cell stands for one move.
    has_buttons: bool,
    /// The name of each slot: the cells, then the tracked numbers. For a circle, its seats.
    labels: Vec<String>,
    start: Vec<String>,
    /// If the puzzle names no start: for each slot, the least and greatest values to shuffle it between.
    ranges: Option<Vec<[String; 2]>>,
    /// The goal as a position, with `None` for any value.
    goal: Option<Vec<Option<String>>>,
    /// The goal as a condition.
    condition: Option<String>,
    /// For a circle, the places of the seats in the order in which they leave.
    leaving: Vec<usize>,
    /// The quantities that the proof uses about these moves, for whichever start and goal.
    pub(super) gauges: Vec<Described>,
}

#[derive(Debug, Serialize)]
struct Shape {
    /// `row`, `ring`, `grid`, `triangle` or `graph`.
    kind: &'static str,
    /// Each cell's row and column, counted from 0.
    cells: Vec<[i64; 2]>,
    /// Where the proof's figures put each cell, with the nearest 1 apart.
    centres: Vec<[f64; 2]>,
    edges: Vec<[usize; 2]>,
}

pub fn require_playable(instance: &Rc<Instance<'_>>) -> Outcome<()> {
    let rules = instance.rules();
    let (count, most, things) = match (&rules.circle, rules.heaps()) {
        (Some(_), _) => (instance.circle()?.seats, MOST_SEATS, "seats"),
        _ if rules.moves.is_empty() && rules.octal().is_none() => {
            return Err(Fault::Unsettled("the puzzle has no moves".into()));
        }
        (_, Some(_)) => (instance.start()?.len().into(), MOST_HEAPS, "heaps"),
        _ => (instance.layout()?.slots().into(), MOST_CELLS, "cells"),
    };
    match count <= most.into() {
        true => Ok(()),
        false => Err(Fault::Unsettled(format!(
            "it has {count} {things}, and the page draws at most {most}. Make it smaller to play it"
        ))),
    }
}

impl Setup {
    /// `stuck` is a start that the proof shows to be unsolvable. It serves if the puzzle names none.
    pub(super) fn new(instance: &Rc<Instance<'_>>, stuck: Option<Vec<Int>>) -> Outcome<Setup> {
        let rules = instance.rules();
        if rules.circle.is_some() {
            return Setup::of_circle(instance);
        }
        let layout = instance.layout()?;
        let has_start = rules.has_start();
        let ranges = layout.domains().map(range).gather_vec();
        let start = match has_start {
            true => instance.start()?.to_vec(),
            false => stuck.filter(|stuck| layout.is_position(stuck)).unwrap_or_else(|| mixed(&ranges)),
        };
        let (goal, condition) = match &rules.goal {
            Some(Goal::When(condition)) => {
                (None, Some(printable(&prose::Wording::new(rules).statement(condition).told(rules).plain())))
            }
            Some(Goal::Position(_)) => match instance.goal()? {
                Target::Pattern(values) => {
                    (Some(values.iter().map(|value| value.as_ref().map(Int::to_string)).gather()), None)
                }
                Target::When(_) => (None, None),
            },
            None => (None, None),
        };
        Ok(Setup {
            pieces: match rules.board().map(|board| &board.values.look) {
                _ if rules.heaps().is_some() => "heaps",
                Some(Look::Lamps) => "lamps",
                Some(Look::Signs) => "signs",
                Some(Look::Pegs) => "pegs",
                Some(Look::Squares) => "squares",
                _ => "numbers",
            },
            nouns: Nouns::new(rules),
            play: rules.play.map(|play| match play {
                Play::LastMoveWins => "last move wins",
                Play::LastMoveLoses => "last move loses",
                Play::GoalWins => "goal wins",
            }),
            board: layout.board.as_ref().map(Shape::new),
            has_buttons: has_a_move_for_each_cell(rules),
            labels: (0..layout.slots()).map(|slot| label(instance, layout, slot)).gather(),
            start: written(&start),
            ranges: (!has_start)
                .then(|| ranges.iter().map(|ends| ends.each_ref().map(Int::to_string)).gather()),
            goal,
            condition,
            ..Setup::default()
        })
    }

    fn of_circle(instance: &Rc<Instance<'_>>) -> Outcome<Setup> {
        let circle = instance.circle()?;
        let seats = circle.seats.to_usize().ok_or(Fault::Varies)?;
        let leaver = |turn: usize| {
            let places = circle.recurrence(&turn.into(), instance.budget(), &mut |_, _| {})?;
            (circle.seat_at(&places) - &circle.lowest_seat).to_usize().ok_or(Fault::Varies)
        };
        let cells = (0..seats as i64).map(|place| [0, place]).gather();
        let radius = 0.5 / (PI / seats.max(2) as f64).sin();
        let angles = (0..seats).map(|place| 2.0 * PI * place as f64 / seats as f64);
        let centres = angles.map(|angle| [radius * angle.sin(), -radius * angle.cos()]).gather();
        Ok(Setup {
            pieces: "seats",
            nouns: Nouns::new(instance.rules()),
            board: Some(Shape { kind: "ring", cells, centres, edges: Vec::new() }),
            labels: (0..seats).map(|place| (&circle.lowest_seat + Int::from(place)).to_string()).gather(),
            leaving: (1..=seats).map(leaver).try_gather()?,
            ..Setup::default()
        })
    }
}

impl Shape {
    fn new(board: &Board) -> Shape {
        let [top, left] = board.corner;
        Shape {
            kind: match board.geometry {
                Geometry::Line if board.wraps => "ring",
                Geometry::Line => "row",
                Geometry::Plane => "grid",
                Geometry::Triangle => "triangle",
                Geometry::Graph => "graph",
            },
            cells: board.cells.iter().map(|[row, column]| [row - top, column - left]).gather(),
            centres: prose::pictures::places(board),
            edges: if board.dimensions() == 1 { board.edges() } else { Vec::new() },
        }
    }
}

/// Some of a slot's values, near to 0 if they may be.
fn range(domain: &Domain) -> [Int; 2] {
    let below_top = domain.greatest().map(|greatest| greatest - Int::from(WIDEST_RANGE));
    let least = domain.least().unwrap_or_else(|| below_top.unwrap_or_default().min(Int::ZERO));
    let greatest = domain.greatest().into_iter().fold(&least + Int::from(WIDEST_RANGE), Int::min);
    [least, greatest]
}

/// A position that is neither empty nor even.
fn mixed(ranges: &[[Int; 2]]) -> Vec<Int> {
    let value = |(slot, [least, greatest]): (usize, &[Int; 2])| {
        greatest - Int::from(slot * (slot + 5) / 2).modulo(&(greatest - least + Int::ONE))
    };
    ranges.iter().enumerate().map(value).gather()
}
