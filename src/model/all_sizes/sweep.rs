//! Goes along a strip cell by cell, and keeps only what the moves so far can do to the cells ahead.
//!
//! That is one of finitely many things, and it alone decides what the next column makes of it. So once it
//! comes again, it repeats for ever.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::strip::{Stage, Strip, Vector};
use crate::base::budget::{Budget, Limit};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Frontier {
    /// What the moves can add ahead while changing nothing behind: a triangular basis of a lattice that holds
    /// the modulus times each unit vector. And for each goal, what is still to be added if all behind is right.
    Span(Vec<Vec<i64>>, Vec<Option<Vec<i64>>>),
    /// The sets of squares ahead that a tiling of all behind can cover.
    Covers(BTreeSet<u128>),
}

/// A pass along a strip, column by column, that remembers only its front edge.
#[derive(Clone, Debug)]
pub struct Sweep<'s> {
    strip: &'s Strip,
    pub frontier: Frontier,
    /// How many cells behind could not be set at will.
    pub unfree: usize,
}

fn unit(size: usize, place: usize, value: i64) -> Vec<i64> {
    (0..size).map(|index| if index == place { value } else { 0 }).collect()
}

fn combined(a: i64, x: &[i64], b: i64, y: &[i64], modulus: i64) -> Vec<i64> {
    x.iter().zip(y).map(|(x, y)| (a * x + b * y).rem_euclid(modulus)).collect()
}

/// Takes from a vector, from this place on, as much of the basis as goes into it.
fn reduce(vector: &mut Vec<i64>, rows: &[Vec<i64>], from: usize, modulus: i64) {
    for (place, row) in rows.iter().enumerate().skip(from) {
        if vector[place] >= row[place] {
            let rest = combined(1, &vector[place..], -(vector[place] / row[place]), &row[place..], modulus);
            vector.splice(place.., rest);
        }
    }
}

fn insert(rows: &mut [Vec<i64>], added: &Vector, modulus: i64) {
    let mut vector = vec![0; rows.len()];
    added.iter().for_each(|(place, amount)| vector[*place] = *amount);
    for (place, row) in rows.iter_mut().enumerate() {
        if vector[place] != 0 {
            let (pivot, new) = (row[place], vector[place]);
            let found = pivot.extended_gcd(&new);
            let rest = combined(new / found.gcd, row, -pivot / found.gcd, &vector, modulus);
            *row = combined(found.x, row, found.y, &std::mem::replace(&mut vector, rest), modulus);
        }
    }
}

impl Strip {
    pub(super) fn fresh_sweep(&self) -> Sweep<'_> {
        let size = self.window + self.held.len();
        let frontier = match self.modulus {
            Some(modulus) => Frontier::Span(
                (0..size).map(|place| unit(size, place, modulus)).collect(),
                vec![Some(vec![0; size]); self.goals],
            ),
            None => Frontier::Covers([0].into()),
        };
        Sweep { strip: self, frontier, unfree: 0 }
    }

    /// With the first end behind it.
    pub fn sweep(&self, budget: &Budget<'_>) -> Result<Sweep<'_>, Limit> {
        let mut sweep = self.fresh_sweep();
        self.first.iter().try_for_each(|stage| sweep.pass(stage, true, budget))?;
        Ok(sweep.tidied())
    }
}

impl Sweep<'_> {
    /// Settles the first cell in view, and unless the board has ended brings the next one into the window.
    pub(super) fn pass(&mut self, stage: &Stage, goes_on: bool, budget: &Budget<'_>) -> Result<(), Limit> {
        let (newest, modulus) = (self.strip.window - 1, self.strip.modulus.unwrap_or_default());
        match &mut self.frontier {
            Frontier::Span(rows, rests) => {
                budget.spend((2 + 4 * stage.moves.len() + rests.len()) * rows.len() * (16 + rows.len()))?;
                stage.moves.iter().for_each(|added| insert(rows, added, modulus));
                let row = rows.remove(0);
                self.unfree += usize::from(stage.wanted.is_some() && row[0] != 1);
                for (rest, wanted) in rests.iter_mut().zip(stage.wanted.iter().flatten()) {
                    *rest = rest.take().and_then(|remaining| {
                        let (times, left) = (remaining[0] + wanted).div_rem(&row[0]);
                        (left == 0).then(|| combined(1, &remaining, -times, &row, modulus))
                    });
                }
                for vector in rows.iter_mut().chain(rests.iter_mut().flatten()) {
                    vector.remove(0);
                    vector.splice(newest.min(vector.len())..newest.min(vector.len()), goes_on.then_some(0));
                }
                if goes_on {
                    rows.insert(newest, unit(rows.len() + 1, newest, modulus));
                }
            }
            Frontier::Covers(covers) => {
                for tile in stage.moves.iter().filter(|tile| tile.iter().all(|(_, times)| *times == 1)) {
                    budget.spend(64 + 64 * covers.len())?;
                    budget.hold(covers.len(), 64 * covers.len())?;
                    let squares: u128 = tile.iter().map(|(place, _)| 1 << place).sum();
                    let more: Vec<u128> = covers
                        .iter()
                        .filter(|cover| *cover & squares == 0)
                        .map(|cover| cover | squares)
                        .collect();
                    covers.extend(more);
                }
                budget.spend(64 + 32 * covers.len())?;
                let in_window = if goes_on { u128::MAX >> (127 - newest) } else { u128::MAX };
                let passes = |cover: &&u128| {
                    stage.wanted.as_ref().is_none_or(|wanted| wanted[..] == [(**cover & 1) as i64])
                };
                *covers = covers
                    .iter()
                    .filter(passes)
                    .map(|cover| cover & !in_window | (cover & in_window) >> 1)
                    .collect();
            }
        }
        Ok(())
    }

    /// In the one form that the span has, so that equal frontiers are seen to be equal.
    pub(super) fn tidied(mut self) -> Self {
        if let (Frontier::Span(rows, rests), Some(modulus)) = (&mut self.frontier, self.strip.modulus) {
            for place in (0..rows.len()).rev() {
                let mut row = rows[place].clone();
                reduce(&mut row, rows, place + 1, modulus);
                rows[place] = row;
            }
            rests.iter_mut().flatten().for_each(|rest| reduce(rest, rows, 0, modulus));
        }
        self
    }

    /// Roughly how many words the frontier takes.
    pub fn size(&self) -> usize {
        match &self.frontier {
            Frontier::Span(rows, rests) => (rows.len() + rests.len()) * rows.len(),
            Frontier::Covers(covers) => 4 * covers.len(),
        }
    }

    /// One middle column further.
    pub fn next(mut self, budget: &Budget<'_>) -> Result<Self, Limit> {
        self.strip.middle.iter().try_for_each(|stage| self.pass(stage, true, budget))?;
        Ok(self.tidied())
    }

    /// If the far end comes next: whether a goal can be reached, and how many cells cannot be set at will.
    pub fn ended(mut self, budget: &Budget<'_>) -> Result<(bool, usize), Limit> {
        let strip = self.strip;
        strip.last.iter().try_for_each(|stage| self.pass(stage, true, budget))?;
        self.closed(&strip.held, budget)
    }

    /// The same at the very end, with this wanted of the held cells.
    pub(super) fn closed(mut self, held: &[Vec<i64>], budget: &Budget<'_>) -> Result<(bool, usize), Limit> {
        for wanted in std::iter::repeat_n(None, self.strip.window).chain(held.iter().cloned().map(Some)) {
            self.pass(&Stage { wanted, ..Stage::default() }, false, budget)?;
        }
        let is_reached = match &self.frontier {
            Frontier::Span(_, rests) => rests.iter().any(Option::is_some),
            Frontier::Covers(covers) => !covers.is_empty(),
        };
        Ok((is_reached, self.unfree))
    }
}
