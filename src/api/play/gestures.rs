//! Which taps on the board make a move.
//!
//! Taps make a move only if they say all of it. That must not depend on which other moves happen to be legal, so it
//! is judged against every move that the rules can make in any position.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use serde::Serialize;

use super::words::changed;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::{Instance, Layout, Move, Moves, Outcome, Step, Value};
use crate::prose::pictures::places;
use crate::puzzle::{Edge, Effect, Look, Rules, Source};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gesture {
    /// The cells, heaps, entries or letters that select the move.
    pub parts: Vec<usize>,
    /// Those of them that say all of it. `None` if no taps do, and it must be chosen by name.
    pub said_by: Option<Vec<usize>>,
}

pub struct Gestures<'i> {
    rules: &'i Rules,
    layout: &'i Layout,
    moves: &'i Moves,
    /// The sets of cells that moves write to, and whether all that write to one set do the same.
    footprints: HashMap<Vec<usize>, bool>,
    /// For each cell, the footprints that hold it, the largest first.
    around: Vec<Vec<Rc<[usize]>>>,
    centres: Vec<[f64; 2]>,
}

impl<'i> Gestures<'i> {
    pub fn new(instance: &'i Rc<Instance<'_>>) -> Outcome<Gestures<'i>> {
        let (rules, layout, moves) = (instance.rules(), instance.layout()?, instance.moves()?);
        let footprints = footprints(layout, moves).unwrap_or_default();
        let mut around = vec![Vec::new(); layout.cells()];
        for cells in footprints.keys().ordered_by_key(|cells| Reverse(cells.len())) {
            let shared: Rc<[usize]> = cells[..].into();
            cells.iter().for_each(|cell| around[*cell].push(shared.clone()));
        }
        let centres = layout.board.as_ref().map(places).unwrap_or_default();
        Ok(Gestures { rules, layout, moves, footprints, around, centres })
    }

    pub fn of(&self, name: &MoveName, from: &[Int], to: &[Int]) -> Gesture {
        if self.rules.heaps().is_some() {
            let parts = from.iter().positions(|size| Some(size) == name.at.first()).gather();
            return Gesture { parts, said_by: None };
        }
        if has_a_move_for_each_cell(self.rules) {
            let cell = self.layout.board.as_ref().and_then(|board| board.find(&name.at));
            return Gesture { parts: Vec::from_iter(cell), said_by: cell.map(|cell| vec![cell]) };
        }
        let listed = self.moves.find(name).and_then(|place| footprint(self.layout, &self.moves.list[place]));
        let cells = listed.unwrap_or_else(|| {
            changed(from, to).into_iter().filter(|slot| *slot < self.layout.cells()).gather()
        });
        let said_by = self.ends(&cells, from, to).or_else(|| self.is_whole(&cells).then(|| cells.clone()));
        Gesture { parts: cells, said_by }
    }

    /// Where a piece comes from and where it goes, if the move carries one.
    fn ends(&self, cells: &[usize], from: &[Int], to: &[Int]) -> Option<Vec<usize>> {
        if let [one, other] = *cells {
            let are_exchanged = from[one] != from[other] && to[one] == from[other] && to[other] == from[one];
            return are_exchanged.then(|| cells.to_vec());
        }
        if !has_pegs(self.rules) || cells.iter().any(|cell| from[*cell] == to[*cell]) {
            return None;
        }
        // Of the pegs that go, the farthest from the hole is the one that jumps.
        let hole = *cells.iter().filter(|cell| from[**cell].is_zero()).exactly_one().ok()?;
        let hundredths_away = |cell: &&usize| {
            let ([x, y], [hole_x, hole_y]) = (self.centres[**cell], self.centres[hole]);
            (100.0 * (x - hole_x).hypot(y - hole_y)).round() as u64
        };
        match cells.iter().max_set_by_key(hundredths_away)[..] {
            [&peg] if peg != hole => Some(vec![peg, hole]),
            _ => None,
        }
    }

    /// Whether no other move, legal here or not, writes to all of these cells.
    fn is_whole(&self, cells: &[usize]) -> bool {
        let Some(&first) = cells.first() else { return false };
        let mut larger = self.around[first].iter().take_while(|other| other.len() > cells.len());
        self.footprints.get(cells) == Some(&true)
            && !larger.any(|other| cells.iter().all(|cell| other.binary_search(cell).is_ok()))
    }
}

/// As in Lights Out. A peg is tapped to pick it up, so it is never such a button.
pub fn has_a_move_for_each_cell(rules: &Rules) -> bool {
    match &rules.moves[..] {
        [rule] if rules.is_tiling() || rule.rotated || rule.reflected || has_pegs(rules) => false,
        [rule] if matches!(rule.effect, Effect::Picture(_)) => rule.edge == Edge::Clipped,
        [rule] => matches!(&rule.clause.binders[..], [binder] if matches!(binder.source, Source::Board)),
        _ => false,
    }
}

fn has_pegs(rules: &Rules) -> bool {
    *rules.look() == Look::Pegs
}

/// `None` if the cells of some move cannot be known without a position.
fn footprints(layout: &Layout, moves: &Moves) -> Option<HashMap<Vec<usize>, bool>> {
    moves.unlisted.is_empty().then_some(())?;
    let mut found = HashMap::new();
    for listed in &moves.list {
        let (first, are_alike) = found.entry(footprint(layout, listed)?).or_insert((listed, true));
        *are_alike = *are_alike && changes(first) == changes(listed);
    }
    Some(found.into_iter().map(|(cells, (_, are_alike))| (cells, are_alike)).gather())
}

/// The cells that a move writes to, rising.
fn footprint(layout: &Layout, listed: &Move) -> Option<Vec<usize>> {
    let slots = listed.steps.as_ref()?.iter().map(|step| step.slot);
    Some(slots.filter(|slot| *slot < layout.cells()).ordered().dedup().gather())
}

fn changes(listed: &Move) -> Vec<Step<&Value>> {
    listed.steps.iter().flatten().ordered_by_key(|step| step.slot).gather()
}
