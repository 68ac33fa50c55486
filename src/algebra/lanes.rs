//! Rows on the kept columns, in the tightest form that their ring allows.

use std::mem::take;

use super::binary::BitMatrix;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// Builds up a sum, and then either holds it for later sums or makes it the next row of the core.
pub trait Lanes {
    fn add_unit(&mut self, column: usize, times: &Int);

    fn add_held(&mut self, place: usize, times: &Int);

    /// The place is one that was used before, or the next new one.
    fn hold(&mut self, place: usize);

    fn add_to_core(&mut self);

    /// The memory that has been taken since the start.
    fn words(&self) -> usize;

    /// The work since the last call.
    fn take_steps(&mut self) -> usize;
}

/// Dense rows of one length, end to end.
struct Slab<W> {
    sum: Vec<W>,
    held: Vec<W>,
    steps: usize,
}

impl<W: Copy + Default> Slab<W> {
    fn new(length: usize) -> Slab<W> {
        Slab { sum: vec![W::default(); length], held: Vec::new(), steps: 0 }
    }

    #[inline]
    fn combine(&mut self, place: usize, steps: usize, combine: impl Fn(W, W) -> W) {
        let row = &self.held[place * self.sum.len()..][..self.sum.len()];
        self.sum.iter_mut().zip(row).for_each(|(entry, other)| *entry = combine(*entry, *other));
        self.steps += 4 + steps;
    }

    #[inline]
    fn hold(&mut self, place: usize) {
        let stretch = place * self.sum.len()..(place + 1) * self.sum.len();
        if stretch.end > self.held.len() {
            self.held.resize(stretch.end, W::default());
        }
        self.held[stretch].iter_mut().zip(&mut self.sum).for_each(|(held, sum)| *held = take(sum));
        self.steps += 8 + self.sum.len() / 2;
    }
}

/// Rows of bits are often short, and a loop over whole vector registers has the least to set up.
const WORDS_AT_ONCE: usize = 4;

/// Bits, modulo 2. Every factor is taken to be 1.
pub struct Bits {
    slab: Slab<[u64; WORDS_AT_ONCE]>,
    pub core: BitMatrix,
    rows: usize,
}

impl Bits {
    pub fn new(height: usize, width: usize) -> Bits {
        Bits {
            slab: Slab::new(width.div_ceil(64 * WORDS_AT_ONCE)),
            core: BitMatrix::zeros(height, width),
            rows: 0,
        }
    }
}

impl Lanes for Bits {
    #[inline]
    fn add_unit(&mut self, column: usize, _: &Int) {
        self.slab.sum.as_flattened_mut()[column / 64] ^= 1 << (column % 64);
    }

    #[inline]
    fn add_held(&mut self, place: usize, _: &Int) {
        self.slab.combine(place, 2 * self.slab.sum.len(), |entry, other| {
            std::array::from_fn(|word| entry[word] ^ other[word])
        });
    }

    #[inline]
    fn hold(&mut self, place: usize) {
        self.slab.hold(place);
    }

    fn add_to_core(&mut self) {
        self.core
            .row_mut(self.rows)
            .iter_mut()
            .zip(self.slab.sum.as_flattened_mut())
            .for_each(|(word, sum)| *word = take(sum));
        self.slab.steps += 8 + self.slab.sum.len();
        self.rows += 1;
    }

    fn words(&self) -> usize {
        WORDS_AT_ONCE * self.slab.held.len()
    }

    fn take_steps(&mut self) -> usize {
        take(&mut self.slab.steps)
    }
}

/// Remainders that are small enough to add as signed words, which the compiler turns into vector code.
pub struct Residues {
    slab: Slab<i32>,
    modulus: i32,
    pub core: Vec<Sparse>,
    core_words: usize,
}

impl Residues {
    pub fn new(ring: &Int, width: usize) -> Option<Residues> {
        let modulus = i32::try_from(ring.to_i64()?).ok().filter(|modulus| *modulus > 0)?;
        Some(Residues { slab: Slab::new(width), modulus, core: Vec::new(), core_words: 0 })
    }

    fn residue(&self, number: &Int) -> i32 {
        number.modulo(&self.modulus.into()).to_i64().unwrap_or_default() as i32
    }
}

impl Lanes for Residues {
    fn add_unit(&mut self, column: usize, times: &Int) {
        self.slab.sum[column] = self.residue(&(times + Int::from(self.slab.sum[column])));
    }

    fn add_held(&mut self, place: usize, times: &Int) {
        let (modulus, width) = (self.modulus, self.slab.sum.len());
        let lifted = |difference: i32| difference + (difference >> 31 & modulus);
        match self.residue(times) {
            1 => self.slab.combine(place, width / 4, |entry, other| lifted(entry - modulus + other)),
            times if times == modulus - 1 => {
                self.slab.combine(place, width / 4, |entry, other| lifted(entry - other))
            }
            times => self.slab.combine(place, 4 * width, |entry, other| {
                ((entry as u64 + times as u64 * other as u64) % modulus as u64) as i32
            }),
        }
    }

    fn hold(&mut self, place: usize) {
        self.slab.hold(place);
    }

    fn add_to_core(&mut self) {
        let row = Sparse::from_dense(self.slab.sum.iter_mut().map(|entry| take(entry).into()));
        self.slab.steps += 4 * self.slab.sum.len();
        self.core_words += 3 * row.len();
        self.core.push(row);
    }

    fn words(&self) -> usize {
        self.slab.held.len() / 2 + self.core_words
    }

    fn take_steps(&mut self) -> usize {
        take(&mut self.slab.steps)
    }
}

/// Sparse rows of numbers of any size.
pub struct General<'a> {
    ring: &'a Int,
    terms: Vec<(usize, Int)>,
    held: Vec<Sparse>,
    pub core: Vec<Sparse>,
    words: usize,
    steps: usize,
}

impl General<'_> {
    pub fn new(ring: &Int) -> General<'_> {
        General { ring, terms: Vec::new(), held: Vec::new(), core: Vec::new(), words: 0, steps: 0 }
    }

    fn take_sum(&mut self) -> Sparse {
        let sum = Sparse::from_iter(take(&mut self.terms));
        let sum = if self.ring.is_zero() { sum } else { sum.modulo(self.ring) };
        self.words += words_of(&sum);
        self.steps += 32 + words_of(&sum);
        sum
    }
}

fn words_of(row: &Sparse) -> usize {
    2 * row.len() + row.words()
}

impl Lanes for General<'_> {
    fn add_unit(&mut self, column: usize, times: &Int) {
        self.terms.push((column, times.clone()));
    }

    fn add_held(&mut self, place: usize, times: &Int) {
        self.steps += 16 * times.words() * self.held[place].words();
        self.terms.extend(self.held[place].iter().map(|(column, entry)| (column, entry * times)));
    }

    fn hold(&mut self, place: usize) {
        self.held.resize(self.held.len().max(place + 1), Sparse::default());
        self.words -= words_of(&self.held[place]);
        self.held[place] = self.take_sum();
    }

    fn add_to_core(&mut self) {
        let row = self.take_sum();
        self.core.push(row);
    }

    fn words(&self) -> usize {
        self.words
    }

    fn take_steps(&mut self) -> usize {
        take(&mut self.steps)
    }
}
