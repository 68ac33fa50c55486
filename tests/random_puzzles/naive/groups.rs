//! Subgroups of a sum of cyclic groups, by the schoolbook's diagonal form.

use itertools::Itertools;

use super::arithmetic::apply;
use super::{Int, Oracle, Outcome};

/// Vectors in a sum of cyclic groups. The modulus of a copy of the integers is 0.
#[derive(Clone)]
pub struct Span {
    pub moduli: Vec<Int>,
    pub vectors: Vec<Vec<Int>>,
}

impl Span {
    pub fn with(mut self, vectors: impl IntoIterator<Item = Vec<Int>>) -> Span {
        self.vectors.extend(vectors);
        self
    }

    pub fn unit(&self, place: usize, size: Int) -> Vec<Int> {
        (0..self.moduli.len()).map(|other| if other == place { size } else { 0 }).collect()
    }

    /// The invariant factors of the whole group modulo the span.
    pub fn quotient(&self, oracle: &Oracle) -> Outcome<Vec<Int>> {
        let wrapping = self.moduli.iter().try_fold(1, |multiple, modulus| lcm(multiple, *modulus))?;
        let relations = self.moduli.iter().enumerate().filter(|(_, modulus)| **modulus != wrapping);
        let rows = self.clone().with(relations.map(|(place, modulus)| self.unit(place, *modulus))).vectors;
        let diagonal = diagonal(oracle, rows, wrapping)?.into_iter().pad_using(self.moduli.len(), |_| 0);
        invariant_factors(diagonal.map(|entry| apply("gcd", entry, wrapping)).try_collect()?)
    }

    /// Dividing a finitely generated abelian group by more always changes it.
    pub fn contains(&self, oracle: &Oracle, vector: Vec<Int>) -> Outcome<bool> {
        Ok(self.quotient(oracle)? == self.clone().with([vector]).quotient(oracle)?)
    }

    /// The free rank, and then the generators that the elements of finite order need.
    pub fn rank(self, oracle: &Oracle) -> Outcome<usize> {
        let (mut rows, mut free) = (self.vectors, 0);
        for column in self.moduli.iter().positions(|modulus| *modulus == 0) {
            free += usize::from(isolate(oracle, &mut rows, column, 0)?.is_some());
        }
        let wrapping = self.moduli.iter().try_fold(1, |multiple, modulus| lcm(multiple, *modulus.max(&1)))?;
        for (entry, modulus) in rows.iter_mut().flat_map(|row| row.iter_mut().zip(&self.moduli)) {
            *entry = apply("*", *entry, wrapping / modulus.max(&1))?;
        }
        let orders = diagonal(oracle, rows, wrapping)?
            .into_iter()
            .map(|entry| Ok(wrapping / apply("gcd", entry, wrapping)?));
        Ok(free + invariant_factors(orders.collect::<Outcome<_>>()?)?.len())
    }
}

fn lcm(one: Int, other: Int) -> Outcome<Int> {
    apply("*", one / apply("gcd", one, other)?.max(1), other)
}

fn reduced(number: Int, modulus: Int) -> Int {
    if modulus == 0 || (0..modulus).contains(&number) { number } else { number.rem_euclid(modulus) }
}

/// Euclid's algorithm on whole rows. It takes out the one row that is left with an entry in the column.
fn isolate(
    oracle: &Oracle,
    rows: &mut Vec<Vec<Int>>,
    column: usize,
    modulus: Int,
) -> Outcome<Option<Vec<Int>>> {
    loop {
        let candidates = rows.iter().enumerate().filter(|(_, row)| row[column] != 0);
        let Some((least, _)) = candidates.min_by_key(|(_, row)| row[column].unsigned_abs()) else {
            return Ok(None);
        };
        let pivot = rows.remove(least);
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            oracle.spend(1 + pivot.len() as Int / 16)?;
            let times = row[column] / pivot[column];
            for (entry, part) in row.iter_mut().zip(&pivot).filter(|(_, part)| **part != 0) {
                *entry = reduced(apply("-", *entry, apply("*", times, *part)?)?, modulus);
            }
        }
        if rows.iter().all(|row| row[column] == 0) {
            return Ok(Some(pivot));
        }
        rows.push(pivot);
    }
}

/// The entries other than 0 of a diagonal matrix that row and column operations lead to.
fn diagonal(oracle: &Oracle, mut rows: Vec<Vec<Int>>, modulus: Int) -> Outcome<Vec<Int>> {
    rows.iter_mut().flatten().for_each(|entry| *entry = reduced(*entry, modulus));
    let mut diagonal = Vec::new();
    for column in 0..rows.first().map_or(0, Vec::len) {
        while let Some(mut row) = isolate(oracle, &mut rows, column, modulus)? {
            // No other row has an entry in this column, so subtracting it from the others changes this row alone.
            let pivot = row[column];
            let Some(other) = row.iter().position(|entry| *entry != 0 && entry % pivot != 0) else {
                diagonal.push(pivot);
                break;
            };
            row[other] %= pivot;
            rows.push(row);
            rows.iter_mut().for_each(|row| row.swap(column, other));
        }
    }
    Ok(diagonal)
}

/// Those of a sum of cyclic groups.
fn invariant_factors(mut orders: Vec<Int>) -> Outcome<Vec<Int>> {
    orders.retain(|order| *order != 1);
    for first in 0..orders.len() {
        for second in first + 1..orders.len() {
            let (one, other) = (orders[first], orders[second]);
            (orders[first], orders[second]) = (apply("gcd", one, other)?, lcm(one, other)?);
        }
    }
    Ok(orders.into_iter().filter(|order| *order != 1).collect())
}
