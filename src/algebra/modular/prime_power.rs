//! A span modulo a prime power. What unit pivots leave is a multiple of the prime, so it is divided by
//! the prime and factored in turn.

use super::local::rest_divided_by;
use super::lu::Lu;
use super::words::Words;
use crate::algebra::hermite::{Hermite, Row};
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_NUMBERS: usize = 40_000_000;

pub struct PrimePower {
    prime: u64,
    lu: Lu,
    /// The rows without a pivot, on the free columns, over the prime. `None` if they are all zero.
    rest: Option<Box<PrimePower>>,
}

impl PrimePower {
    /// `input` may be asked twice, which is cheaper than a copy that is seldom needed.
    pub fn new(
        prime: u64,
        input: &dyn Fn() -> Result<Words, Limit>,
        budget: &Budget<'_>,
    ) -> Result<PrimePower, Limit> {
        let mut lu = Lu::new(input()?, budget)?;
        if !lu.free.is_empty() {
            at_most(lu.rank() * lu.free.len(), MOST_NUMBERS, "the elimination needs", "numbers")?;
            lu.reduce_free_columns(&input()?, budget)?;
        }
        let is_done =
            (lu.rank()..lu.matrix.height).all(|place| lu.free_part(place).iter().all(|word| *word == 0));
        let rest = match is_done {
            true => None,
            false => Some(Box::new(PrimePower::new(prime, &|| rest_divided_by(prime, &lu, budget), budget)?)),
        };
        Ok(PrimePower { prime, lu, rest })
    }

    pub fn ring(&self) -> Int {
        self.lu.matrix.modulus.ring()
    }

    pub fn reduced_rows(&self, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
        let lu = &self.lu;
        let mut rows: Vec<Sparse> = Vec::new();
        for (place, pivot) in lu.pivots.iter().enumerate() {
            budget.spend(40 + 16 * lu.free.len())?;
            rows.push(scattered(&lu.free, lu.free_part(place)).chain([(*pivot, Int::ONE)]).collect());
        }
        let leads =
            |(row, pivot): (&Sparse, &usize)| row.leading().is_some_and(|(column, _)| column == *pivot);
        if let Some(rest) = &self.rest {
            for row in rest.reduced_rows(budget)? {
                rows.push(
                    row.iter()
                        .map(|(place, entry)| (lu.free[place], entry * Int::from(self.prime)))
                        .collect(),
                );
            }
        } else if rows.iter().zip(&lu.pivots).all(leads) {
            return Ok(rows);
        }
        // Entries that are no units stand before some pivots. The rows are short by now.
        let mut form = Hermite::new(self.ring());
        for entries in rows.into_iter().rev() {
            form.insert(Row { entries, sources: Sparse::default() }, budget)?;
        }
        Ok(form.rows().map(|row| row.entries.clone()).collect())
    }

    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let matrix = &self.lu.matrix;
        let target = Words::of_rows(std::slice::from_ref(target), matrix.width, matrix.modulus, budget)?;
        Ok(self
            .solve_words(&target.cells, budget)?
            .map(|words| Sparse::from_dense(words.into_iter().map(Int::from))))
    }

    fn solve_words(&self, target: &[u64], budget: &Budget<'_>) -> Result<Option<Vec<u64>>, Limit> {
        let (lu, modulus) = (&self.lu, self.lu.matrix.modulus);
        let on = |columns: &[usize]| columns.iter().map(|column| target[*column]).collect::<Vec<u64>>();
        let (on_pivots, mut on_free) = (on(&lu.pivots), on(&lu.free));
        for (place, times) in on_pivots.iter().enumerate() {
            budget.spend(modulus.steps(on_free.len()))?;
            modulus.subtract_multiple(&mut on_free, *times, lu.free_part(place));
        }
        on_free.iter_mut().for_each(|word| *word %= modulus.value);
        let from_rest = match &self.rest {
            None => on_free.iter().all(|word| *word == 0).then(Vec::new),
            Some(_) if on_free.iter().any(|word| !word.is_multiple_of(self.prime)) => None,
            Some(rest) => {
                rest.solve_words(&on_free.iter().map(|word| word / self.prime).collect::<Vec<_>>(), budget)?
            }
        };
        let Some(from_rest) = from_rest else { return Ok(None) };
        let by_places = lu.combination(on_pivots, &from_rest, budget)?.into_iter().chain(from_rest);
        let mut by_rows = vec![0; lu.order.len()];
        lu.order.iter().zip(by_places).for_each(|(row, times)| by_rows[*row] = times);
        Ok(Some(by_rows))
    }
}

fn scattered(indices: &[usize], words: &[u64]) -> impl Iterator<Item = (usize, Int)> {
    indices.iter().zip(words).filter(|(_, word)| **word != 0).map(|(index, word)| (*index, Int::from(*word)))
}
