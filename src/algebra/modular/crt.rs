//! Integers from their residues modulo many narrow primes, along a tree of products.

use num_bigint::BigInt;

use super::modulus::Modulus;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;

/// Four narrow primes multiply to 92 bits, so their sums fit two words.
const PRIMES_PER_LEAF: usize = 4;

pub struct Crt {
    product: BigInt,
    primes: Vec<Modulus>,
    branch: Branch,
}

enum Branch {
    /// For each prime: the inverse modulo it of all the other primes, and the product of the others here.
    Leaf(Vec<(u64, u128)>),
    Fork(Box<[Crt; 2]>),
}

impl Crt {
    pub fn new(primes: &[Modulus], budget: &Budget<'_>) -> Result<Crt, Limit> {
        let mut tree = Crt::of_products(primes);
        tree.find_inverses(BigInt::from(1), budget)?;
        Ok(tree)
    }

    fn of_products(primes: &[Modulus]) -> Crt {
        let (product, branch) = if primes.len() <= PRIMES_PER_LEAF {
            let product: u128 = primes.iter().map(|prime| u128::from(prime.value)).product();
            (
                product.into(),
                Branch::Leaf(primes.iter().map(|prime| (0, product / u128::from(prime.value))).collect()),
            )
        } else {
            let (left, right) = primes.split_at((primes.len() / 2).next_multiple_of(PRIMES_PER_LEAF));
            let halves = [Crt::of_products(left), Crt::of_products(right)];
            (&halves[0].product * &halves[1].product, Branch::Fork(Box::new(halves)))
        };
        Crt { product, primes: primes.to_vec(), branch }
    }

    /// `outside` is congruent to the product of the primes that are not in this branch.
    fn find_inverses(&mut self, outside: BigInt, budget: &Budget<'_>) -> Result<(), Limit> {
        budget.spend(1000 + self.primes.len().pow(2) / 2)?;
        let outside = outside % &self.product;
        match &mut self.branch {
            Branch::Leaf(terms) => {
                for ((inverse, others), prime) in terms.iter_mut().zip(&self.primes) {
                    *inverse = prime.inverse(prime.residue(&(&outside * *others).into())).unwrap_or_default();
                }
                Ok(())
            }
            Branch::Fork(halves) => {
                let [left, right] = &mut **halves;
                left.find_inverses(&outside * &right.product, budget)?;
                right.find_inverses(outside * &left.product, budget)
            }
        }
    }

    /// The integer nearest to 0 that has these residues.
    pub fn integer(&self, residues: &[u32], budget: &Budget<'_>) -> Result<Int, Limit> {
        budget.spend(residues.len() * (50 + residues.len() / 16))?;
        let rest = self.sum(residues) % &self.product;
        Ok(if &rest + &rest > self.product { rest - &self.product } else { rest }.into())
    }

    fn sum(&self, residues: &[u32]) -> BigInt {
        match &self.branch {
            Branch::Leaf(terms) => itertools::izip!(terms, &self.primes, residues)
                .map(|((inverse, others), prime, residue)| {
                    u128::from(prime.times(*inverse, (*residue).into())) * others
                })
                .sum::<u128>()
                .into(),
            Branch::Fork(halves) => {
                let [left, right] = &**halves;
                let (low, high) = residues.split_at(left.primes.len());
                left.sum(low) * &right.product + right.sum(high) * &left.product
            }
        }
    }
}
