//! Sums of multiples of vectors: packed bits modulo 2, and sparse entries otherwise.

use bitvec::vec::BitVec;

use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

pub trait Vector: Sized {
    /// `plain` plus the multiples, reduced in the ring. Every index must be below `width`.
    fn sum<'v>(
        plain: &Sparse,
        multiples: impl Iterator<Item = (&'v Int, &'v Self)>,
        space: &Space<'_>,
    ) -> Result<Self, Limit>
    where
        Self: 'v;

    fn entries(&self) -> Sparse;

    fn words(&self) -> usize;
}

pub struct Space<'a> {
    pub width: usize,
    pub ring: &'a Int,
    pub budget: &'a Budget<'a>,
}

impl Vector for Sparse {
    fn sum<'v>(
        plain: &Sparse,
        multiples: impl Iterator<Item = (&'v Int, &'v Sparse)>,
        space: &Space<'_>,
    ) -> Result<Sparse, Limit> {
        let mut terms: Vec<_> = plain.iter().map(|(index, entry)| (index, entry.clone())).collect();
        for (times, vector) in multiples {
            space.budget.spend(1 + 8 * times.words() * vector.words())?;
            terms.extend(vector.iter().map(|(index, entry)| (index, entry * times)));
            if terms.len() > 1024 + 4 * space.width {
                terms =
                    Sparse::from_iter(terms).iter().map(|(index, entry)| (index, entry.clone())).collect();
            }
        }
        space.budget.spend(8 + plain.words())?;
        Ok(Sparse::from_iter(terms).modulo(space.ring))
    }

    fn entries(&self) -> Sparse {
        self.clone()
    }

    fn words(&self) -> usize {
        2 * self.len() + Sparse::words(self)
    }
}

impl Vector for BitVec {
    fn sum<'v>(
        plain: &Sparse,
        multiples: impl Iterator<Item = (&'v Int, &'v BitVec)>,
        space: &Space<'_>,
    ) -> Result<BitVec, Limit> {
        let is_odd = |number: &Int| !number.is_multiple_of(&Int::TWO);
        let mut sum: BitVec = BitVec::repeat(false, space.width);
        plain.iter().for_each(|(index, entry)| sum.set(index, is_odd(entry)));
        space.budget.spend(8 + plain.words() + sum.words())?;
        for (_, vector) in multiples.filter(|(times, _)| is_odd(times)) {
            space.budget.spend(4 + sum.words())?;
            sum.as_raw_mut_slice()
                .iter_mut()
                .zip(vector.as_raw_slice())
                .for_each(|(word, other)| *word ^= other);
        }
        Ok(sum)
    }

    fn entries(&self) -> Sparse {
        self.iter_ones().map(|index| (index, Int::ONE)).collect()
    }

    fn words(&self) -> usize {
        self.len().div_ceil(64)
    }
}
