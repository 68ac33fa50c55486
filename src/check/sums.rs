//! Sums of multiples of vectors: packed bits modulo 2, words for other small moduli, and else sparse entries.

use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const BYTES_FOR_A_WORD: usize = 32;

pub trait Vector: Sized {
    /// The plain entries plus the multiples, reduced in the ring. Every index must be below `width`.
    fn sum<'v>(
        plain: impl Iterator<Item = (usize, Int)>,
        multiples: impl Iterator<Item = (Int, &'v Self)>,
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
        plain: impl Iterator<Item = (usize, Int)>,
        multiples: impl Iterator<Item = (Int, &'v Sparse)>,
        space: &Space<'_>,
    ) -> Result<Sparse, Limit> {
        let words_of = |terms: &[(usize, Int)]| terms.iter().map(|(_, entry)| entry.words()).sum::<usize>();
        let mut terms: Vec<_> = plain.collect();
        let (mut words, mut widest) = (words_of(&terms), 1);
        space.budget.spend(8 + words)?;
        for (times, vector) in multiples {
            // Adding to a long number takes as long as that number is.
            let (length, product) = (Sparse::words(vector), times.words() + vector.widest());
            widest = widest.max(product);
            space
                .budget
                .spend(length.saturating_mul(8 * times.words()).saturating_add(1 + vector.len() * widest))?;
            words = words.saturating_add(length + vector.len().saturating_mul(times.words()));
            space.budget.require_memory(words.saturating_mul(BYTES_FOR_A_WORD))?;
            terms.extend(vector.iter().map(|(index, entry)| (index, entry * &times)));
            if terms.len() > 1024 + 4 * space.width {
                terms =
                    Sparse::from_iter(terms).iter().map(|(index, entry)| (index, entry.clone())).collect();
                words = words_of(&terms);
            }
        }
        space.budget.spend(words.saturating_mul(space.ring.words() - 1))?;
        Ok(Sparse::from_iter(terms).modulo(space.ring))
    }

    fn entries(&self) -> Sparse {
        self.clone()
    }

    fn words(&self) -> usize {
        2 * self.len() + Sparse::words(self)
    }
}

/// The ring must be Z/2.
pub struct Bits(Box<[u64]>);

impl Vector for Bits {
    fn sum<'v>(
        plain: impl Iterator<Item = (usize, Int)>,
        multiples: impl Iterator<Item = (Int, &'v Bits)>,
        space: &Space<'_>,
    ) -> Result<Bits, Limit> {
        let (mut sum, mut terms) = (vec![0; space.width.div_ceil(64)].into_boxed_slice(), 1);
        for (index, entry) in plain {
            sum[index / 64] ^= u64::from(entry.is_odd()) << (index % 64);
            space.budget.spend(entry.words())?;
        }
        // As a `for`, this costs a call for each term.
        multiples.filter(|(times, _)| times.is_odd()).for_each(|(_, vector)| {
            sum.iter_mut().zip(&vector.0).for_each(|(word, other)| *word ^= other);
            terms += 1;
        });
        space.budget.spend(terms * (8 + sum.len() / 2))?;
        Ok(Bits(sum))
    }

    fn entries(&self) -> Sparse {
        let words = self.0.iter().enumerate().filter(|(_, word)| **word != 0);
        words
            .flat_map(|(place, word)| {
                (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| (64 * place + bit, Int::ONE))
            })
            .collect()
    }

    fn words(&self) -> usize {
        4 + self.0.len()
    }
}

/// The ring's modulus must be from 1 to [`Residues::LARGEST_MODULUS`].
pub struct Residues(Box<[i32]>);

impl Residues {
    pub const LARGEST_MODULUS: usize = u16::MAX as usize;
}

impl Vector for Residues {
    fn sum<'v>(
        plain: impl Iterator<Item = (usize, Int)>,
        multiples: impl Iterator<Item = (Int, &'v Residues)>,
        space: &Space<'_>,
    ) -> Result<Residues, Limit> {
        let residue = |number: &Int| number.modulo(space.ring).to_usize().unwrap_or_default() as i32;
        let (modulus, mut sum) =
            (space.ring.to_usize().unwrap_or(1) as i32, vec![0; space.width].into_boxed_slice());
        // Brings a difference of two remainders back into range, without dividing.
        let lifted = |difference: i32| difference + (difference >> 31 & modulus);
        space.budget.spend(8 + space.width / 4)?;
        for (index, entry) in plain {
            sum[index] = lifted(sum[index] - residue(&-&entry));
            space.budget.spend(entry.words())?;
        }
        for (times, vector) in multiples {
            space.budget.spend(8 + times.words() + space.width / 2)?;
            let pairs = sum.iter_mut().zip(&vector.0);
            match residue(&times) {
                1 => pairs.for_each(|(entry, other)| *entry = lifted(*entry + other - modulus)),
                times if times == modulus - 1 => {
                    pairs.for_each(|(entry, other)| *entry = lifted(*entry - other))
                }
                times => pairs.for_each(|(entry, other)| {
                    *entry = ((*entry as u32 + times as u32 * *other as u32) % modulus as u32) as i32
                }),
            }
        }
        Ok(Residues(sum))
    }

    fn entries(&self) -> Sparse {
        Sparse::from_dense(self.0.iter().map(|entry| (*entry).into()))
    }

    fn words(&self) -> usize {
        4 + self.0.len() / 2
    }
}
