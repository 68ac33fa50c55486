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

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() as i64 - 1) as usize].clone()
    }

    pub fn several<T>(&mut self, count: RangeInclusive<i64>, mut draw: impl FnMut(&mut Dice) -> T) -> Vec<T> {
        (0..self.roll(count)).map(|_| draw(self)).collect()
    }

    pub fn lines(&mut self, count: RangeInclusive<i64>, draw: impl FnMut(&mut Dice) -> String) -> String {
        self.several(count, draw).join("\n")
    }

    /// The first few sizes, where exceptions live, and some neighbours far beyond those that show a pattern.
    pub fn sizes(&mut self, least: i64, far: RangeInclusive<i64>) -> Vec<i64> {
        let between = self.several(3..=3, |dice| dice.roll(least..=*far.start()));
        let far = self.roll(far);
        (least..least + 8).chain(between).chain(far..far + 4).unique().collect()
    }

    /// Rows of entries, not all of them 0.
    pub fn picture(&mut self, height: i64, width: i64, entries: &[i64]) -> String {
        loop {
            let rows =
                self.several(height..=height, |dice| dice.several(width..=width, |dice| dice.pick(entries)));
            if rows.iter().flatten().any(|entry| *entry != 0) {
                return rows.iter().map(|row| format!("\n  | {}", row.iter().join(" "))).join("");
            }
        }
    }
}
