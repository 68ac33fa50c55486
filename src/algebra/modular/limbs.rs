//! An integer matrix cut into signed 32-bit limbs, so that words can work on entries of any size.

use num_bigint::Sign;

use super::modulus::Modulus;
use super::words::Words;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;

const LIMB_BITS: u32 = 32;
/// So many products of a limb and a narrow residue fit a signed word, with room to spare.
const PRODUCTS_PER_WORD: usize = 128;

pub struct Limbs {
    height: usize,
    width: usize,
    /// Entry after entry, row after row, with the lowest limb first. Each has its entry's sign.
    limbs: Vec<i64>,
    /// Where each entry starts, and where the last ends.
    starts: Vec<usize>,
    longest: usize,
}

impl Limbs {
    pub fn new(rows: &[Vec<Int>], budget: &Budget<'_>) -> Result<Limbs, Limit> {
        let (mut limbs, mut starts) = (Vec::new(), vec![0]);
        for entry in rows.iter().flatten() {
            budget.spend(16 * entry.words())?;
            match entry.to_i64() {
                Some(word) if entry.bits() <= LIMB_BITS.into() => limbs.push(word),
                _ => {
                    let big = entry.to_big();
                    let sign = if big.sign() == Sign::Minus { -1 } else { 1 };
                    limbs.extend(big.iter_u32_digits().map(|digit| sign * i64::from(digit)));
                }
            }
            starts.push(limbs.len());
        }
        let longest = starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0);
        Ok(Limbs { height: rows.len(), width: rows.first().map_or(0, Vec::len), limbs, starts, longest })
    }

    fn row(&self, index: usize) -> impl Iterator<Item = &[i64]> {
        self.starts[index * self.width..][..=self.width].windows(2).map(|ends| &self.limbs[ends[0]..ends[1]])
    }

    fn limbs_in_row(&self, index: usize) -> usize {
        self.starts[(index + 1) * self.width] - self.starts[index * self.width]
    }

    /// The modulus must be narrow.
    pub fn modulo(&self, modulus: Modulus, budget: &Budget<'_>) -> Result<Words, Limit> {
        let powers = std::iter::successors(Some(1), |power| Some(modulus.times(*power, 1 << LIMB_BITS)));
        let powers: Vec<i64> = powers.take(self.longest).map(|power| power as i64).collect();
        let (mut words, value) = (Words::zeros(self.height, self.width, modulus), modulus.value as i64);
        for index in 0..self.height {
            budget.spend(2 * self.width + self.limbs_in_row(index))?;
            for (word, entry) in words.row_mut(index).iter_mut().zip(self.row(index)) {
                let rest = match *entry {
                    [limb] if limb.abs() < value => limb,
                    _ => (entry.chunks(PRODUCTS_PER_WORD).zip(powers.chunks(PRODUCTS_PER_WORD))).fold(
                        0,
                        |rest, (a, b)| {
                            (rest + a.iter().zip(b).map(|(limb, power)| limb * power).sum::<i64>()) % value
                        },
                    ),
                };
                *word = (rest + (value & (rest >> 63))) as u64;
            }
        }
        Ok(words)
    }

    /// The dot product of a row with some words.
    pub fn dot(&self, index: usize, words: &[i64], budget: &Budget<'_>) -> Result<Int, Limit> {
        budget.spend(2 * self.limbs_in_row(index) + 60 * self.longest)?;
        let mut sums = vec![0i128; self.longest];
        for (entry, word) in self.row(index).zip(words) {
            sums.iter_mut().zip(entry).for_each(|(sum, limb)| *sum += i128::from(*limb) * i128::from(*word));
        }
        // Two's complement, from the lowest byte up.
        let (mut bytes, mut carry) = (Vec::with_capacity(4 * self.longest + 16), 0);
        for sum in sums {
            bytes.extend(((carry + sum) as u32).to_le_bytes());
            carry = (carry + sum) >> LIMB_BITS;
        }
        bytes.extend(carry.to_le_bytes());
        Ok(num_bigint::BigInt::from_signed_bytes_le(&bytes).into())
    }
}
