//! Integer solutions of a non-singular system, one digit in base p at a time (Dixon).

use super::limbs::Limbs;
use super::lu::Lu;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;

pub struct Lifting {
    lu: Lu,
    /// The minor on the pivots, transposed.
    columns: Limbs,
}

impl Lifting {
    /// `minor` holds the pivots' rows and columns, in the order of the factors.
    pub fn new(lu: Lu, minor: &[Vec<Int>], budget: &Budget<'_>) -> Result<Lifting, Limit> {
        let column = |column: usize| minor.iter().map(|row| row[column].clone()).collect();
        Ok(Lifting { lu, columns: Limbs::new(&(0..minor.len()).map(column).collect::<Vec<_>>(), budget)? })
    }

    /// The target as a combination of the minor's rows. It must be one, or the digits never end.
    pub fn combination(&self, mut target: Vec<Int>, budget: &Budget<'_>) -> Result<Vec<Int>, Limit> {
        let modulus = self.lu.matrix.modulus;
        let base = modulus.ring();
        // With digits of both signs, negative numbers end too.
        let centred =
            |digit: u64| digit as i64 - if digit > modulus.value / 2 { modulus.value as i64 } else { 0 };
        let mut digits: Vec<Vec<i64>> = Vec::new();
        while !target.iter().all(Int::is_zero) {
            let residues = target.iter().map(|entry| modulus.residue(entry)).collect();
            let next: Vec<i64> =
                self.lu.combination(residues, &[], budget)?.into_iter().map(centred).collect();
            for (column, entry) in target.iter_mut().enumerate() {
                budget.spend(200 + 20 * entry.words())?;
                *entry = (&*entry - self.columns.dot(column, &next, budget)?).div_floor(&base);
            }
            digits.push(next);
        }
        let number = |place: usize| {
            budget.spend(digits.len() * (20 + digits.len()))?;
            let from_the_top = digits.iter().rev().map(|digits| digits[place]);
            Ok(from_the_top.fold(num_bigint::BigInt::ZERO, |sum, digit| sum * modulus.value + digit).into())
        };
        (0..target.len()).map(number).collect()
    }
}
