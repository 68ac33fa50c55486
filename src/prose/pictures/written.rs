//! A blackboard, with its numbers; and a word, letter by letter.

use std::f64::consts::TAU;

use super::cells::{Face, Squares, read_out};
use super::shape::bearing;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::spelt;
use crate::prose::document::{Drawing, Element, Fill, Label, Stroke, point, text_width};
use crate::prose::scene::Scene;
use crate::prose::words::number;

const MOST_DRAWN: usize = 60;
const LONGEST_RING: usize = 30;
const LONGEST_NUMBER: u64 = 30;
const LETTERS_ACROSS: usize = 20;
const DISC: f64 = 0.42;

fn blackboard(entries: &[String], description: String) -> Drawing {
    let mut drawing = Drawing { unit: 6.0, ..Drawing::new(description) };
    let pitch = entries.iter().map(|entry| text_width(entry) * Label::SIZE + 0.5).fold(1.0, f64::max);
    let across = entries.len().min((3 * entries.len()).isqrt().max(5)).max(1);
    let size = point(across as f64 * pitch, entries.len().div_ceil(across).max(1) as f64);
    drawing.add(Element::rectangle(size / 2.0, size + point(0.5, 0.4), Fill::Light, Some(Stroke::Bold)));
    for (place, entry) in entries.iter().enumerate() {
        drawing.add(Label::new(
            point(((place % across) as f64 + 0.5) * pitch, (place / across) as f64 + 0.5),
            entry,
        ));
    }
    drawing
}

/// Clockwise from the top.
fn ring(letters: &[String], description: String) -> Drawing {
    let mut drawing = Drawing { unit: 6.0, ..Drawing::new(description) };
    let count = letters.len() as f64;
    let radius = (count * 1.45 / TAU).max(0.9);
    let at = |turns: f64| bearing(turns) * radius;
    let rim = (DISC + 0.04) / (TAU * radius);
    for (place, letter) in letters.iter().enumerate() {
        let (turns, arc) = (place as f64 / count, 1.0 / count - 2.0 * rim);
        drawing.add(Element::disc(at(turns), DISC, Fill::White));
        drawing.add(Label::new(at(turns), letter));
        // A ring is read one way only, which the last link shows.
        let through = (0..=8).map(|step| at(turns + rim + arc * f64::from(step) / 8.0)).gather();
        drawing.add(match place + 1 == letters.len() {
            true => Element::Arrow { through },
            false => Element::Line { through, stroke: Stroke::Plain },
        });
    }
    drawing
}

fn strip(letters: &[String], description: String) -> Drawing {
    let mut drawing = Drawing { unit: 5.0, ..Drawing::new(description) };
    let cell = |(place, letter)| {
        (
            [2 * (place / LETTERS_ACROSS), place % LETTERS_ACROSS].map(|index| index as i64),
            Face::written(Fill::White, letter),
            0,
        )
    };
    Squares::new(letters.iter().enumerate().map(cell)).draw(&mut drawing, Stroke::Plain, &|[row, column]| {
        row % 2 == 0 && (0..letters.len() as i64).contains(&(row / 2 * LETTERS_ACROSS as i64 + column))
    });
    drawing
}

impl Scene<'_, '_> {
    /// `None` if it is too long to draw, or a word of no letters.
    pub(super) fn written_drawing(&self, position: &[Int]) -> Option<Drawing> {
        let written =
            Some(self.instance.parts_of(position).0).filter(|written| written.len() <= MOST_DRAWN)?;
        let described = |what: &str, each: &[String]| {
            format!("{what}. {}", read_out(each.iter().map(|one| (0, one.as_str()))))
        };
        let Some(word) = self.rules.word() else {
            let entries: Vec<String> = written
                .iter()
                .map(|entry| (entry.bits() <= LONGEST_NUMBER).then(|| number(entry).plain()))
                .gather::<Option<_>>()?;
            return Some(blackboard(
                &entries,
                if entries.is_empty() {
                    "An empty blackboard.".into()
                } else {
                    described("A blackboard", &entries)
                },
            ));
        };
        let letters = spelt(written).chars().map(String::from).gather_vec();
        match (word.is_ring, letters.len()) {
            (_, 0) => None,
            (true, ..=LONGEST_RING) => {
                Some(ring(&letters, described("A ring of letters, clockwise", &letters)))
            }
            (true, _) => None,
            (false, _) => Some(strip(&letters, described("A word", &letters))),
        }
    }
}
