//! A span over Z/m: LU factors for the unit pivots, and a general Hermite form for what they leave.

use super::lu::Lu;
use super::modulus::Modulus;
use super::words::Words;
use crate::algebra::hermite::{Hermite, Row};
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

pub struct Residues {
    lu: Lu,
    /// On the free columns, and labelled by places. It is empty modulo a prime.
    rest: Hermite,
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
            lu.reduce_free_columns(&Words::of_rows(rows, width, modulus, budget)?, budget)?;
        }
        let mut rest = Hermite::new(modulus.ring());
        for place in lu.rank()..rows.len() {
            budget.spend(40 + lu.free.len())?;
            let entries = scattered(&lu.free, lu.free_part(place)).collect();
            rest.insert(
                Row { entries, sources: Sparse::single(place, u32::from(keeps_sources).into()) },
                budget,
            )?;
        }
        Ok(Residues { lu, rest })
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
        if self.rest.rows().next().is_none() && rows.iter().zip(&lu.pivots).all(leads) {
            return Ok(rows);
        }
        // Entries that are no units stand before some pivots. The rows are short by now.
        rows.extend(self.rest.rows().map(|row| row.entries.clone()));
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
        let Some(from_rest) = self.rest.solve(&scattered(&lu.free, &on_free).collect(), budget)? else {
            return Ok(None);
        };
        let given: Vec<_> = from_rest.iter().map(|(place, times)| (place, modulus.residue(times))).collect();
        let from_pivots = lu.combination(on_pivots, &given, budget)?;
        let from_rest = from_rest.iter().map(|(place, times)| (lu.order[place], times.clone()));
        Ok(Some(scattered(&lu.order, &from_pivots).chain(from_rest).collect()))
    }
}

fn scattered(indices: &[usize], words: &[u64]) -> impl Iterator<Item = (usize, Int)> {
    indices.iter().zip(words).filter(|(_, word)| **word != 0).map(|(index, word)| (*index, Int::from(*word)))
}
