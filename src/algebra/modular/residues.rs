//! A span over Z/m, put together from its images modulo the prime powers of m.

use super::modulus::Modulus;
use super::prime_power::PrimePower;
use super::words::Words;
use crate::algebra::hermite::Hermite;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::primes::factor;
use crate::base::sparse::Sparse;

pub struct Residues {
    ring: Int,
    width: usize,
    /// Each with the number that is 1 modulo it, and 0 modulo the others.
    parts: Vec<(PrimePower, Int)>,
}

impl Residues {
    pub fn new(
        rows: &[Sparse],
        width: usize,
        modulus: Modulus,
        budget: &Budget<'_>,
    ) -> Result<Residues, Limit> {
        let (ring, mut parts) = (modulus.ring(), Vec::new());
        for (prime, exponent) in factor(&ring, budget)? {
            let power = Modulus::new(prime.pow(exponent as u32));
            let others = modulus.value / power.value;
            let selector = others * power.inverse(others % power.value).unwrap_or_default();
            let part = PrimePower::new(prime, &|| Words::of_rows(rows, width, power, budget), budget)?;
            parts.push((part, selector.into()));
        }
        Ok(Residues { ring, width, parts })
    }

    pub fn reduced_rows(&self, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
        if let [(only, _)] = &self.parts[..] {
            return only.reduced_rows(budget);
        }
        let is_proper = |row: &&Sparse| row.leading().is_some_and(|(_, pivot)| pivot != self.ring);
        let form = Hermite::of_triangle(self.triangle(budget)?, self.ring.clone(), budget)?;
        Ok(form.rows().map(|row| &row.entries).filter(is_proper).cloned().collect())
    }

    /// A triangular basis over Z of the span together with m times each unit vector.
    pub fn triangle(&self, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
        let (mut pivots, mut images) = (vec![Int::ONE; self.width], Vec::new());
        for (part, selector) in &self.parts {
            let mut image: Vec<Sparse> =
                (0..self.width).map(|column| Sparse::single(column, part.ring())).collect();
            for row in part.reduced_rows(budget)? {
                if let Some((column, _)) = row.leading() {
                    image[column] = row;
                }
            }
            pivots.iter_mut().enumerate().for_each(|(column, pivot)| *pivot *= image[column].get(column));
            images.push((image, selector));
        }
        let row = |(column, pivot): (usize, Int)| {
            let mut row = Sparse::single(column, self.ring.clone());
            if pivot != self.ring {
                for (image, selector) in &images {
                    budget.spend(40 * (row.len() + image[column].len()))?;
                    let times = pivot.div_floor(&image[column].get(column)) * *selector;
                    row = row.plus(&times.modulo(&self.ring), &image[column], &self.ring);
                }
            }
            Ok(row)
        };
        pivots.into_iter().enumerate().map(row).collect()
    }

    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let mut sum = Sparse::default();
        for (part, selector) in &self.parts {
            let Some(solution) = part.solve(target, budget)? else { return Ok(None) };
            budget.spend(40 * solution.len())?;
            sum = sum.plus(selector, &solution, &self.ring);
        }
        Ok(Some(sum))
    }
}
