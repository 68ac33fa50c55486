//! Running totals as a graph.

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Drawing, Element, Fill, Label, Stroke, point, text_width};
use crate::prose::scene::Scene;
use crate::prose::words::{list, number};

const MOST_COLUMNS: usize = 32;
const MOST_LEVELS: usize = 12;
const DOT: f64 = 0.15;

impl Scene<'_, '_> {
    /// The total before each of `cells`. From each good one a dashed line shows the level that is never met again.
    pub fn totals_graph(
        &self,
        cells: &[usize],
        ring: &[Int],
        totals: &[Int],
        is_good: &[bool],
    ) -> Option<Drawing> {
        let totals = totals.get(..cells.len()).filter(|totals| totals.len() <= MOST_COLUMNS)?;
        let (lowest, highest) = totals.iter().filter_map(Int::to_i64).minmax().into_option()?;
        if totals.iter().any(|total| total.bits() > 40) {
            return None;
        }
        let round_steps = (0..13).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let step = { round_steps }.find(|step| (highest - lowest) / step < MOST_LEVELS as i64)?;
        let [bottom, top] = [lowest.div_euclid(step), -(-highest).div_euclid(step)];
        let notes =
            cells.iter().map(|cell| [self.label(*cell).plain(), number(&ring[*cell]).plain()]).gather_vec();
        let pitch = notes.iter().flatten().map(|note| text_width(note) * 0.4 + 0.25).fold(0.9, f64::max);
        let at = |column: f64, level: f64| point(column * pitch, (bottom as f64 - level) * 0.7);
        let dots = totals
            .iter()
            .enumerate()
            .map(|(column, total)| at(column as f64, total.to_f64() / step as f64))
            .gather_vec();
        let end = cells.len() as f64 - 0.5;
        let mut drawing = Drawing::new(format!(
            "A graph of the running totals {}.",
            list(totals.iter().map(number), "and").plain()
        ));
        for level in bottom..=top {
            drawing.add(Element::line(at(-0.5, level as f64), at(end, level as f64), Stroke::Faint));
            drawing.add(
                Label::note(at(-0.7, level as f64), number(&(level * step).into()).plain()).flush_right(),
            );
        }
        for (from, to) in dots.iter().tuple_windows() {
            let rim = (to - from).normalize() * DOT;
            drawing.add(Element::line(from + rim, to - rim, Stroke::Bold));
        }
        for (column, (cell, dot)) in cells.iter().zip(&dots).enumerate() {
            drawing.add(Element::disc(*dot, DOT, if is_good[*cell] { Fill::Black } else { Fill::White }));
            if is_good[*cell] && column < ring.len() {
                drawing.add(Element::line(*dot, point(end * pitch, dot.y), Stroke::Dashed));
            }
        }
        for (line, heading) in [self.plain("<cell>"), "adds".into()].into_iter().enumerate() {
            let y = 0.6 + 0.6 * line as f64;
            drawing.add(Label::note(point(-0.7 * pitch, y), heading).flush_right());
            notes
                .iter()
                .zip(&dots)
                .for_each(|(note, dot)| drawing.add(Label::note(point(dot.x, y), &note[line])));
        }
        Some(drawing)
    }
}
