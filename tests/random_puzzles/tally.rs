//! Runs a stretch of the sequence of distinct puzzles, and counts what became of them.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use crate::generate::{self, Drawn, KINDS};
use crate::naive::Constructs;
use crate::trial::{self, Fate, Findings};

const COLUMNS: [(Fate, &str); 7] = [
    (Fate::Compared, "Proved and compared"),
    (Fate::Proved, "Proved only"),
    (Fate::Checked, "Checked"),
    (Fate::Undecided, "Undecided"),
    (Fate::ErrorAgreed, "Errors agreed"),
    (Fate::ErrorUnconfirmed, "Other errors"),
    (Fate::Wrong, "Wrong"),
];

#[derive(Default)]
pub struct Tally {
    puzzles: [usize; KINDS.len()],
    fates: BTreeMap<(usize, Fate), usize>,
    carried_over: usize,
    pub constructs: Constructs,
    pub failures: Vec<String>,
}

/// The puzzles of the seeds from 0 on, without those that repeat an earlier one or only respell it.
pub fn distinct_puzzles(places: Range<usize>) -> impl Iterator<Item = Drawn> {
    let mut seen = HashSet::new();
    let is_new = move |drawn: &Drawn| seen.insert((drawn.sample.text.clone(), drawn.sample.settings.clone()));
    (0..).map(generate::draw).filter(is_new).take(places.end).skip(places.start)
}

impl Tally {
    pub fn run(&mut self, puzzles: Vec<Drawn>) {
        let findings: Vec<Findings> = puzzles.par_iter().map(trial::run).collect();
        for (Drawn { kind, .. }, mut found) in puzzles.into_iter().zip(findings) {
            self.puzzles[kind] += 1;
            found.fates.iter().for_each(|fate| *self.fates.entry((kind, *fate)).or_default() += 1);
            self.carried_over += found.carried_over;
            self.constructs.append(&mut found.constructs);
            self.failures.extend(found.failure);
        }
    }

    fn count(&self, kind: usize, fate: Fate) -> usize {
        self.fates.get(&(kind, fate)).copied().unwrap_or(0)
    }

    /// Of the answers, and of the puzzles that were refused.
    pub fn percent_compared(&self, kind: usize) -> usize {
        100 * self.count(kind, Fate::Compared)
            / COLUMNS.iter().map(|(fate, _)| self.count(kind, *fate)).sum::<usize>().max(1)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            formatter,
            "| Kind | Puzzles | {} |",
            COLUMNS.iter().map(|(_, heading)| heading).join(" | ")
        )?;
        writeln!(formatter, "|---|{}", "--:|".repeat(COLUMNS.len() + 1))?;
        let rows = KINDS.iter().enumerate().map(|(index, kind)| (kind.name, index..index + 1));
        for (name, kinds) in rows.chain([("all", 0..KINDS.len())]) {
            let counts = COLUMNS
                .iter()
                .map(|(fate, _)| kinds.clone().map(|kind| self.count(kind, *fate)).sum::<usize>());
            writeln!(
                formatter,
                "| {name} | {} | {} |",
                self.puzzles[kinds.clone()].iter().sum::<usize>(),
                counts.format(" | ")
            )?;
        }
        writeln!(
            formatter,
            "\n{} answers were also accepted for changed rules, and compared again.",
            self.carried_over
        )
    }
}
