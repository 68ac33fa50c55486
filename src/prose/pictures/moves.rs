//! One move of each kind.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::cells::{Face, Squares, read_out};
use super::shape::offset;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;
use crate::model::{Flow, Move};
use crate::prose::document::{Drawing, Figure, Fill, Stroke};
use crate::prose::scene::Scene;
use crate::prose::scene::moves::{change_mark, kind};
use crate::prose::text::say;
use crate::puzzle::{Action, Effect, Look, Picture};

const MOST_KINDS: usize = 12;
const MOST_CELLS: usize = 150;
const MOST_COMPARED: usize = 2000;

/// A move that depends on the position is looked for in so many positions near the start.
const MOST_POSITIONS: usize = 40;
const STEPS_FOR_A_MOVE: u64 = 2_000_000;

/// Whether the picture only takes and puts single pegs.
pub fn is_shown_before_and_after(look: &Look, picture: &Picture) -> bool {
    *look == Look::Pegs && picture.marks().all(|(_, value)| value.abs().is_one())
}

/// A move or tile that the rules draw.
pub fn drawn_move(look: &Look, picture: &Picture) -> Drawing {
    let entries = (0..).zip(&picture.rows).flat_map(|(down, row)| {
        (0..).zip(&row.entries).map(move |(right, entry)| ([down, right], entry.value().unwrap_or_default()))
    });
    let (cells, amounts): (Vec<[i64; 2]>, Vec<Int>) =
        entries.filter(|(_, amount)| *look != Look::Squares || !amount.is_zero()).unzip();
    let drawn = |faces: Vec<Face>| {
        let words = read_out(cells.iter().zip(&faces).map(|([row, _], face)| (*row, face.word.as_str())));
        let mut drawing =
            Drawing { unit: 6.0, ..Drawing::new(say!("A shape of {} <cells>. {}", cells.len(), words)) };
        let border = if *look == Look::Squares { Stroke::Bold } else { Stroke::Plain };
        Squares::new(cells.iter().zip(faces).map(|(cell, face)| (*cell, face, 0))).draw(
            &mut drawing,
            border,
            &|_| false,
        );
        drawing
    };
    let stage = |is_before: bool| {
        let face = |amount: &Int| {
            if amount.is_zero() {
                Face::plain(Fill::White, "anything")
            } else {
                Face::of_peg(amount.is_negative() == is_before)
            }
        };
        drawn(amounts.iter().map(face).gather())
    };
    match look {
        Look::Squares => drawn(vec![Face::plain(Fill::Grey, "dark"); cells.len()]),
        _ if is_shown_before_and_after(look, picture) => stage(true).leading_to(stage(false)),
        _ => drawn(Face::of_marks(&amounts.iter().map(|amount| change_mark(look, amount)).gather_vec())),
    }
}

impl Scene<'_, '_> {
    /// On the board, for each statement that has no picture of its own.
    pub(super) fn example_moves(&self) -> Vec<Figure> {
        let rules = self.instance.rules();
        let moves = Some(self.instance)
            .filter(|_| (1..=MOST_CELLS).contains(&self.layout.cells()))
            .and_then(|instance| instance.moves().ok());
        let Some(moves) = moves else { return Vec::new() };
        let example = |index: usize| {
            let mut made = moves
                .list
                .iter()
                .filter(|listed| listed.name.index() == index)
                .take(MOST_COMPARED)
                .gather_vec();
            if rules.is_endless() {
                made.order_by_key(|listed| self.off_centre(listed));
            }
            let figure = self
                .fixed_move(&made)
                .or_else(|| self.instance.budget().within(STEPS_FOR_A_MOVE, || self.move_in_play(index)))?;
            Some(figure.captioned(kind(rules, index)))
        };
        let spelt_out = rules
            .moves
            .iter()
            .positions(|rule| matches!(rule.effect, Effect::Changes(_)) && rule.pinned.is_none());
        spelt_out.take(MOST_KINDS).filter_map(example).gather()
    }

    /// How far from the middle of the board the move's cells lie, in all.
    fn off_centre(&self, listed: &Move) -> i64 {
        let Some(board) = &self.layout.board else { return 0 };
        let slots = listed.steps.iter().flatten().map(|step| step.slot).filter(|slot| self.is_cell(*slot));
        let along = |slot: usize| offset(board, slot).into_iter().zip(board.extent);
        slots.flat_map(along).map(|(at, length)| (at - length / 2).abs()).sum()
    }

    /// What a move adds to each cell, if it is always the same and touches nothing else.
    fn additions(&self, listed: &Move) -> Option<BTreeMap<usize, Int>> {
        let mut added: BTreeMap<usize, Int> = BTreeMap::new();
        for step in listed.steps.as_ref()? {
            let adds = step.action == Action::Add && self.is_cell(step.slot);
            *added.entry(step.slot).or_default() += step.amount.as_number().filter(|_| adds)?;
        }
        added.retain(|_, amount| !amount.is_multiple_of(&self.layout.cell_domain.modulus()));
        Some(added).filter(|added| !added.is_empty())
    }

    /// The first of the largest moves.
    fn fixed_move(&self, made: &[&Move]) -> Option<Figure> {
        let added =
            made.iter().rev().filter_map(|listed| self.additions(listed)).max_by_key(BTreeMap::len)?;
        if *self.rules.look() == Look::Pegs && added.values().all(|amount| amount.abs().is_one()) {
            let pegs = |amount: Int| {
                (0..self.layout.cells())
                    .map(|slot| Int::from(u32::from(added.get(&slot) == Some(&amount))))
                    .gather_vec()
            };
            let tracks = &self.layout.lowest()[self.layout.cells()..];
            let [before, after] = [Int::MINUS_ONE, Int::ONE].map(|amount| [&pegs(amount), tracks].concat());
            if let Some(drawing) = self.before_and_after(&before, &after) {
                return Some(Figure::picture_only(drawing));
            }
        }
        let modulus = self.layout.cell_domain.modulus();
        let mark = |slot: usize| {
            let amount = added.get(&slot).cloned().unwrap_or_default();
            change_mark(
                self.rules.look(),
                &if self.has_switches() { amount.modulo(&modulus) } else { amount },
            )
        };
        let figure = self.figure("", &mark).without_lattice();
        Some(if added.keys().all(|slot| mark(*slot).shade.is_some()) {
            figure
        } else {
            figure.captioned("what one such move adds")
        })
    }

    fn move_in_play(&self, index: usize) -> Option<Figure> {
        let start = self.instance.start().ok()?.to_vec();
        let (mut seen, mut waiting) = (vec![start.clone()], VecDeque::from([start]));
        while let Some(position) = waiting.pop_front() {
            let mut found = None;
            self.instance
                .each_move(&position, &mut |name, next| {
                    if name.index() == index && next != position {
                        found = Some(next);
                        return Ok(Flow::Stop);
                    }
                    if seen.len() < MOST_POSITIONS && !seen.contains(&next) {
                        seen.push(next.clone());
                        waiting.push_back(next);
                    }
                    Ok(Flow::Continue)
                })
                .ok()?;
            if let Some(next) = found {
                return self.before_and_after(&position, &next).map(Figure::picture_only);
            }
        }
        None
    }
}
