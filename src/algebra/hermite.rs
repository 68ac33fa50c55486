//! The Hermite form over Z or Z/m, built one row at a time.
//!
//! The form is fully reduced after every row that changes it (Kannan and Bachem), so its entries stay
//! below the minors of the input. Over Z/m it is the form of the rows together with m times each unit
//! vector, which is why a composite modulus needs no division.

use std::collections::BTreeMap;

use super::modular::euclid::bezout;
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_WORDS: usize = 40_000_000;

#[derive(Clone, Default)]
pub struct Row {
    pub entries: Sparse,
    /// The combination of inputs that it is, by their labels.
    pub sources: Sparse,
}

pub struct Hermite {
    ring: Int,
    by_pivot: BTreeMap<usize, Row>,
}

impl Row {
    fn plus(&self, factor: &Int, other: &Row, ring: &Int, budget: &Budget<'_>) -> Result<Row, Limit> {
        let length = self.entries.len() + self.sources.len();
        budget
            .spend(8 + 2 * length + 4 * factor.words() * (other.entries.words() + other.sources.words()))?;
        Ok(Row {
            entries: self.entries.plus(factor, &other.entries, ring),
            sources: self.sources.plus(factor, &other.sources, ring),
        })
    }
}

impl Hermite {
    pub fn new(ring: Int) -> Hermite {
        Hermite { ring, by_pivot: BTreeMap::new() }
    }

    /// From a square, upper triangular basis with a positive diagonal, whose span has `ring` times each
    /// unit vector. Its rows have no sources, and a pivot may equal the ring.
    pub fn of_triangle(rows: Vec<Sparse>, ring: Int, budget: &Budget<'_>) -> Result<Hermite, Limit> {
        let rows = rows.into_iter().map(|entries| Row { entries, sources: Sparse::default() });
        let mut form = Hermite { ring, by_pivot: rows.enumerate().collect() };
        form.reduce_up_to(usize::MAX, budget)?;
        Ok(form)
    }

    /// Returns what is left of the row: a combination of inputs that is zero. Over Z, these and the form's
    /// own rows are a unimodular change of the inputs.
    pub fn insert(&mut self, row: Row, budget: &Budget<'_>) -> Result<Sparse, Limit> {
        let ring = self.ring.clone();
        let mut row = Row { entries: row.entries.modulo(&ring), ..row };
        let mut last_changed = None;
        while let Some((column, entry)) = row.entries.leading() {
            let nothing = Row::default();
            let old = self.by_pivot.get(&column).unwrap_or(&nothing);
            let pivot = old.entries.leading().map_or(ring.clone(), |(_, pivot)| pivot);
            if entry.is_multiple_of(&pivot) {
                row = row.plus(&-entry.div_floor(&pivot), old, &ring, budget)?;
                continue;
            }
            let (gcd, x, y) = bezout(&pivot, &entry, budget)?;
            let mix = |a: &Int, b: &Int| nothing.plus(a, old, &ring, budget)?.plus(b, &row, &ring, budget);
            let (new, rest) = (mix(&x, &y)?, mix(&-entry.div_floor(&gcd), &pivot.div_floor(&gcd))?);
            self.by_pivot.insert(column, new);
            last_changed = Some(column);
            row = self.reduced(rest, column + 1, budget)?;
        }
        if let Some(column) = last_changed {
            self.reduce_up_to(column, budget)?;
        }
        Ok(row.sources)
    }

    /// Brings the row's entries, from a column on, into `0..pivot` wherever there is a pivot.
    fn reduced(&self, mut row: Row, mut from: usize, budget: &Budget<'_>) -> Result<Row, Limit> {
        loop {
            budget.spend(1 + row.entries.len())?;
            let excess =
                row.entries.iter().skip_while(|(column, _)| *column < from).find_map(|(column, entry)| {
                    let below = self.by_pivot.get(&column)?;
                    let times = entry.div_floor(&below.entries.leading()?.1);
                    (!times.is_zero()).then_some((column, times, below))
                });
            let Some((column, times, below)) = excess else { return Ok(row) };
            row = row.plus(&-times, below, &self.ring, budget)?;
            from = column + 1;
        }
    }

    fn reduce_up_to(&mut self, last: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        let pivots: Vec<usize> = self.by_pivot.range(..=last).rev().map(|(column, _)| *column).collect();
        let mut words = 0;
        for column in pivots {
            let row = self.by_pivot.get_mut(&column).map(std::mem::take).unwrap_or_default();
            let row = self.reduced(row, column + 1, budget)?;
            words += row.entries.words() + row.sources.words();
            self.by_pivot.insert(column, row);
        }
        at_most(words, MOST_WORDS, "the elimination needs", "numbers")
    }

    /// In rising order of their pivots.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.by_pivot.values()
    }

    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let rest =
            self.reduced(Row { entries: target.modulo(&self.ring), sources: Sparse::default() }, 0, budget)?;
        Ok(rest.entries.is_empty().then(|| rest.sources.times(&Int::MINUS_ONE).modulo(&self.ring)))
    }
}
