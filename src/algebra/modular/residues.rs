//! A span over Z/m: LU factors for the unit pivots, and a smaller span for what they leave.

use num_integer::Integer;

use super::lu::Lu;
use super::modulus::Modulus;
use super::words::Words;
use crate::algebra::hermite::{Hermite, Row};
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_NUMBERS: usize = 40_000_000;

pub struct Residues {
    lu: Lu,
    rest: Rest,
}

/// The span of the rows without a pivot, on the free columns. Both are numbered from 0.
enum Rest {
    /// These rows and the modulus, divided by a factor that they share. Prime powers always have one.
    Divided(Int, Box<Residues>),
    /// It is empty modulo a prime.
    General(Hermite),
}

impl Residues {
    pub fn new(
        rows: &[Sparse],
        width: usize,
        modulus: Modulus,
        keeps_sources: bool,
        budget: &Budget<'_>,
    ) -> Result<Residues, Limit> {
        let mut lu = Lu::new(Words::of_rows(rows, width, modulus, budget)?, budget)?;
        if !lu.free.is_empty() {
            at_most(lu.rank() * lu.free.len(), MOST_NUMBERS, "the elimination needs", "numbers")?;
            lu.reduce_free_columns(&Words::of_rows(rows, width, modulus, budget)?, budget)?;
        }
        Ok(Residues { rest: Rest::new(&lu, keeps_sources, budget)?, lu })
    }

    pub fn reduced_rows(&self, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
        let lu = &self.lu;
        let mut rows = Vec::new();
        for (place, pivot) in lu.pivots.iter().enumerate() {
            budget.spend(40 + 16 * lu.free.len())?;
            rows.push(scattered(&lu.free, lu.free_part(place)).chain([(*pivot, Int::ONE)]).collect());
        }
        let leads =
            |(row, pivot): (&Sparse, &usize)| row.leading().is_some_and(|(column, _)| column == *pivot);
        let rest = self.rest.reduced_rows(budget)?;
        if rest.is_empty() && rows.iter().zip(&lu.pivots).all(leads) {
            return Ok(rows);
        }
        // Entries that are no units stand before some pivots. The rows are short by now.
        rows.extend(
            rest.iter().map(|row| row.iter().map(|(place, entry)| (lu.free[place], entry.clone())).collect()),
        );
        let mut form = Hermite::new(lu.matrix.modulus.ring());
        for entries in rows.into_iter().rev() {
            form.insert(Row { entries, sources: Sparse::default() }, budget)?;
        }
        Ok(form.rows().map(|row| row.entries.clone()).collect())
    }

    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let (lu, modulus) = (&self.lu, self.lu.matrix.modulus);
        let target = Words::of_rows(std::slice::from_ref(target), lu.matrix.width, modulus, budget)?.cells;
        let on = |columns: &[usize]| columns.iter().map(|column| target[*column]).collect::<Vec<u64>>();
        let (on_pivots, mut on_free) = (on(&lu.pivots), on(&lu.free));
        for (place, times) in on_pivots.iter().enumerate() {
            budget.spend(modulus.steps(on_free.len()))?;
            modulus.subtract_multiple(&mut on_free, *times, lu.free_part(place));
        }
        on_free.iter_mut().for_each(|word| *word %= modulus.value);
        let Some(from_rest) = self.rest.solve(&sparse(&on_free), budget)? else {
            return Ok(None);
        };
        let given: Vec<_> =
            from_rest.iter().map(|(place, times)| (lu.rank() + place, modulus.residue(times))).collect();
        let from_pivots = lu.combination(on_pivots, &given, budget)?;
        let from_rest = from_rest.iter().map(|(place, times)| (lu.order[lu.rank() + place], times.clone()));
        Ok(Some(scattered(&lu.order, &from_pivots).chain(from_rest).collect()))
    }
}

impl Rest {
    fn new(lu: &Lu, keeps_sources: bool, budget: &Budget<'_>) -> Result<Rest, Limit> {
        let modulus = lu.matrix.modulus;
        let (mut rows, mut shared) = (Vec::new(), modulus.value);
        for line in (lu.rank()..lu.matrix.height).map(|place| lu.free_part(place)) {
            budget.spend(40 + 10 * line.len())?;
            shared = line.iter().fold(shared, |shared, word| shared.gcd(&(word % shared)));
            rows.push(sparse(line));
        }
        if 1 < shared && shared < modulus.value {
            let (factor, smaller) = (Int::from(shared), Modulus::new(modulus.value / shared));
            for row in &mut rows {
                budget.spend(20 * row.len())?;
                *row = row.map(|_, entry| entry.div_floor(&factor));
            }
            let divided = Residues::new(&rows, lu.free.len(), smaller, keeps_sources, budget)?;
            return Ok(Rest::Divided(factor, Box::new(divided)));
        }
        let mut form = Hermite::new(modulus.ring());
        for (label, entries) in rows.into_iter().enumerate() {
            form.insert(
                Row { entries, sources: Sparse::single(label, u32::from(keeps_sources).into()) },
                budget,
            )?;
        }
        Ok(Rest::General(form))
    }

    fn reduced_rows(&self, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
        Ok(match self {
            Rest::Divided(factor, divided) => {
                divided.reduced_rows(budget)?.iter().map(|row| row.times(factor)).collect()
            }
            Rest::General(form) => form.rows().map(|row| row.entries.clone()).collect(),
        })
    }

    fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        match self {
            Rest::Divided(factor, _) if !target.iter().all(|(_, entry)| entry.is_multiple_of(factor)) => {
                Ok(None)
            }
            Rest::Divided(factor, divided) => {
                divided.solve(&target.map(|_, entry| entry.div_floor(factor)), budget)
            }
            Rest::General(form) => form.solve(target, budget),
        }
    }
}

fn sparse(words: &[u64]) -> Sparse {
    Sparse::from_dense(words.iter().map(|word| Int::from(*word)))
}

fn scattered(indices: &[usize], words: &[u64]) -> impl Iterator<Item = (usize, Int)> {
    indices.iter().zip(words).filter(|(_, word)| **word != 0).map(|(index, word)| (*index, Int::from(*word)))
}
