//! Seeded choices.

use std::ops::RangeInclusive;

use itertools::Itertools;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(fastrand::Rng::with_seed(seed))
    }

    pub fn roll(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.i64(range)
    }

    pub fn one_in(&mut self, chances: i64) -> bool {
        self.roll(1..=chances) == 1
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.roll(0..=length as i64 - 1) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())].clone()
    }

    /// One of the parts of a text that is divided by `;`.
    pub fn choose(&mut self, choices: &str) -> String {
        self.pick(&choices.split(';').collect_vec()).trim().into()
    }

    /// The text, once in so many times.
    pub fn maybe(&mut self, chances: i64, text: impl FnOnce(&mut Dice) -> String) -> String {
        if self.one_in(chances) { text(self) } else { String::new() }
    }

    pub fn several<T>(&mut self, count: RangeInclusive<i64>, mut draw: impl FnMut(&mut Dice) -> T) -> Vec<T> {
        (0..self.roll(count)).map(|_| draw(self)).collect()
    }

    pub fn lines(&mut self, count: RangeInclusive<i64>, draw: impl FnMut(&mut Dice) -> String) -> String {
        self.several(count, draw).join("\n")
    }

    /// Rows of entries, not all of them 0.
    pub fn picture(&mut self, height: i64, width: i64, entries: &[i64]) -> String {
        loop {
            let rows =
                self.several(height..=height, |dice| dice.several(width..=width, |dice| dice.pick(entries)));
            if rows.iter().flatten().any(|entry| *entry != 0) {
                let is_drawn = self.one_in(2);
                let entry = |entry: &i64| match entry {
                    0 if is_drawn => ".".into(),
                    1 if is_drawn => "#".into(),
                    1.. if is_drawn => format!("{entry:+}"),
                    _ => entry.to_string(),
                };
                return self.rows(rows.iter().map(|row| row.iter().map(entry).collect()).collect());
            }
        }
    }

    /// A picture of these entries, in one of the styles that can hold them.
    pub fn rows(&mut self, rows: Vec<Vec<String>>) -> String {
        let can_be_packed = rows.iter().flatten().all(|entry| entry.len() == 1);
        let gap = if can_be_packed && self.one_in(2) { "" } else { " " };
        let end = if self.one_in(8) { " |" } else { "" };
        rows.iter().map(|row| format!("\n  | {}{end}", row.join(gap))).join("")
    }
}
