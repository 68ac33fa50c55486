//! Positions that follow one another.

use itertools::Itertools;

use super::board::Showing;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Drawing, Figure};
use crate::prose::scene::Scene;
use crate::prose::text::Text;

const MOST_FRAMES_BESIDE_A_TABLE: usize = 16;

/// Two boards side by side must each be whole and small.
const MOST_CELLS_IN_A_PAIR: usize = 100;

fn caption(stage: usize) -> String {
    if stage == 0 { "start".into() } else { format!("move {stage}") }
}

fn changed(before: &[Int], after: &[Int]) -> Vec<usize> {
    before.iter().zip(after).positions(|(before, after)| before != after).gather()
}

impl Scene<'_, '_> {
    /// The board at the start and after each move.
    pub fn frames(&self, positions: &[Vec<Int>]) -> Vec<Figure> {
        let frame = |(stage, position): (usize, &Vec<Int>)| {
            let changed = changed(&positions[stage.saturating_sub(1)], position);
            self.frame(position, Showing::Frame(&changed)).captioned(Text::verbatim(caption(stage)))
        };
        positions.iter().enumerate().map(frame).gather()
    }

    /// The same as pictures only, if there are few; without a board, as counters.
    pub fn frames_beside_a_table(&self, positions: &[Vec<Int>]) -> Vec<Figure> {
        let counters = |(stage, position): (usize, &Vec<Int>)| {
            Some(
                Figure::picture_only(self.counters(position, None)?)
                    .captioned(Text::verbatim(caption(stage))),
            )
        };
        match self.layout.board {
            _ if positions.len() > MOST_FRAMES_BESIDE_A_TABLE => Vec::new(),
            Some(_) => self.frames(positions).into_iter().map(Figure::without_lattice).gather(),
            None => positions.iter().enumerate().map(counters).gather::<Option<_>>().unwrap_or_default(),
        }
    }

    pub(super) fn before_and_after(&self, before: &[Int], after: &[Int]) -> Option<Drawing> {
        let changed = changed(before, after);
        let drawn = |position: &[Int]| match self.layout.cells() {
            0 => self.counters(position, None),
            cells if cells > MOST_CELLS_IN_A_PAIR || changed.iter().any(|slot| *slot >= cells) => None,
            _ => Some(self.frame(position, Showing::Frame(&changed))).and_then(|frame| frame.drawing),
        };
        Some(drawn(before)?.leading_to(drawn(after)?))
    }

    pub fn winning_move(&self, start: &[Int], next: &[Int]) -> Option<Figure> {
        let crossed_out = self.lessened(start, next).and_then(|next| self.counters(start, Some(&next)));
        Some(
            Figure::picture_only(crossed_out.or_else(|| self.before_and_after(start, next))?)
                .captioned("a winning move"),
        )
    }
}
