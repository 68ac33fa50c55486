//! Rectangles, bricks and exact cover.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::arithmetic::apply;
use super::instance::{Instance, MISSING};
use super::layout::length;
use super::moves::Edit;
use super::syntax::{Effect, Move};
use super::{Int, Outcome, Stop};

impl Instance<'_> {
    pub fn ways_to_lay(&mut self, rule: &Move) -> Outcome<Vec<Vec<Edit>>> {
        let sides = match &rule.effect {
            Effect::Picture(picture) => return self.placements(rule, picture),
            Effect::Sides(sides) => self.scope.values(sides)?,
            _ => return Ok(Vec::new()),
        };
        if sides.iter().any(|side| *side < 1) {
            return Err(Stop::Unknown);
        }
        let (layout, mut placements) = (&self.layout, Vec::new());
        let turns = sides.iter().permutations(sides.len()).take(if rule.has("rotated") { 6 } else { 1 });
        for turned in turns.unique().filter(|turned| !layout.is_line() || *turned[0] == 1) {
            for corner in &layout.cells {
                self.scope.oracle.spend(1)?;
                let lengths = &turned[usize::from(layout.is_line())..];
                let ranges =
                    layout.indices(*corner).into_iter().zip(lengths).map(|(low, side)| low..low + *side);
                let edits = ranges.multi_cartesian_product().map(|indices| {
                    Some(Edit { slot: layout.slot(layout.cell(&indices).ok()?)?, operator: "+", amount: 1 })
                });
                placements.extend(edits.sorted().collect::<Option<Vec<_>>>());
            }
        }
        Ok(placements.into_iter().sorted().dedup().collect())
    }

    /// Whether so many copies of each tile meet its counts; or, unless `is_final`, still may.
    fn has_right_counts(&mut self, copies: &[Int], is_final: bool) -> Outcome<bool> {
        for (rule, copies) in self.rules.moves.iter().zip(copies) {
            for (relation, count) in rule.copies.iter().filter(|(relation, _)| is_final || *relation != ">=")
            {
                if apply(if is_final { relation } else { "<=" }, *copies, self.scope.value(count)?)? == 0 {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub fn is_tileable(&mut self) -> Outcome<bool> {
        if !self.rules.board_holds("squares") {
            return Err(MISSING);
        }
        let (layout, tiles) = (self.layout.clone(), &self.rules.moves);
        self.survey()?;
        let cells = &layout.cells;
        if cells.len() > 128 {
            return Err(Stop::Unknown);
        }
        // Filling the short way first leaves fewer outlines to remember.
        let is_wide = length(&self.layout.columns) > length(&self.layout.rows);
        let order =
            (0..cells.len()).sorted_by_key(|slot| if is_wide { cells[*slot].1 } else { 0 }).collect_vec();
        let bits = (0..cells.len()).sorted_by_key(|bit| order[*bit]).collect_vec();
        let mut by_first_cell = vec![Vec::new(); cells.len()];
        let laid: Vec<_> = tiles.iter().map(|tile| self.ways_to_lay(tile)).try_collect()?;
        for (tile, edits) in
            laid.iter().enumerate().flat_map(|(tile, ways)| ways.iter().map(move |way| (tile, way)))
        {
            if edits.iter().any(|edit| edit.amount != 1) {
                return Err(Stop::Error("entry out of place"));
            }
            let covered = edits.iter().fold(0u128, |covered, edit| covered | 1 << bits[edit.slot]);
            if covered != 0 && covered.count_ones() as usize == edits.len() {
                by_first_cell[covered.trailing_zeros() as usize].push((tile, covered));
            }
        }
        let whole = (0..cells.len()).map(|bit| 1u128 << bit).sum::<u128>();
        let (mut waiting, mut seen) = (vec![(whole, vec![0; tiles.len()])], FxHashSet::default());
        while let Some((bare, copies)) = waiting.pop() {
            self.scope.oracle.spend(1)?;
            if !self.has_right_counts(&copies, bare == 0)? {
                continue;
            }
            if bare == 0 {
                return Ok(true);
            }
            let fitting = by_first_cell[bare.trailing_zeros() as usize]
                .iter()
                .filter(|(_, covered)| covered & !bare == 0);
            let rests = fitting.map(|(tile, covered)| {
                let mut copies = copies.clone();
                copies[*tile] += Int::from(!tiles[*tile].copies.is_empty());
                (bare - covered, copies)
            });
            waiting.extend(rests.filter(|rest| seen.insert(rest.clone())));
        }
        Ok(false)
    }
}
