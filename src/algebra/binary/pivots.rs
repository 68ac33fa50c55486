//! Finds the pivots within one column of words.

use std::ops::Range;

use super::bit_matrix::ones_of_word;
use super::word_map::WordMap;

/// After so many dependent words in a row, tables test the next ones faster.
const MISSES_BEFORE_TABLES: usize = 32;

/// The span of the words that were chosen, in reduced echelon form.
pub struct Pivots {
    /// The bits that are pivots.
    pub mask: u64,
    /// For each pivot, the one word of the span that has it and no other. For other bits, 0.
    reduced: [u64; 64],
    /// For each pivot, the chosen words that add up to its reduced word. For other bits, 0.
    pub recipes: [u64; 64],
    /// The exchanges of rows that brought the chosen words to the top, in order.
    pub swaps: Vec<(usize, usize)>,
}

impl Pivots {
    /// Chooses a basis among these rows of a column, and moves it to their top.
    pub fn find(column: &mut [u64], rows: Range<usize>) -> Pivots {
        let mut pivots = Pivots { mask: 0, reduced: [0; 64], recipes: [0; 64], swaps: Vec::new() };
        let mut next = rows.start;
        while let Some((offset, rest, recipe)) = pivots.first_outside(&column[next..rows.end]) {
            let (top, found) = (rows.start + pivots.count(), next + offset);
            pivots.insert(rest, recipe);
            if top != found {
                column.swap(top, found);
                pivots.swaps.push((top, found));
            }
            next = found + 1;
        }
        pivots
    }

    pub fn count(&self) -> usize {
        self.mask.count_ones() as usize
    }

    /// The place of the first word outside the span, and what [`Self::reduce`] makes of it.
    fn first_outside(&self, words: &[u64]) -> Option<(usize, u64, u64)> {
        if self.mask == u64::MAX {
            return None;
        }
        let mut candidates = words.iter().copied().enumerate().filter(|(_, word)| *word != 0);
        for _ in 0..MISSES_BEFORE_TABLES {
            let (index, word) = candidates.next()?;
            if let (rest @ 1.., recipe) = self.reduce(word) {
                return Some((index, rest, recipe));
            }
        }
        let projection = WordMap::new(&self.reduced);
        let (index, word) = candidates.find(|(_, word)| projection.apply(*word) != *word)?;
        let (rest, recipe) = self.reduce(word);
        Some((index, rest, recipe))
    }

    /// What is left of a word when its pivots are cleared, and the chosen words that clear them.
    fn reduce(&self, word: u64) -> (u64, u64) {
        let clear = |(rest, recipe), pivot| (rest ^ self.reduced[pivot], recipe ^ self.recipes[pivot]);
        ones_of_word(word & self.mask).fold((word, 0), clear)
    }

    fn insert(&mut self, rest: u64, recipe: u64) {
        let recipe = recipe | 1 << self.count();
        let pivot = rest.trailing_zeros() as usize;
        for (other, other_recipe) in self.reduced[..pivot].iter_mut().zip(&mut self.recipes) {
            let has_pivot = (*other >> pivot & 1).wrapping_neg();
            *other ^= rest & has_pivot;
            *other_recipe ^= recipe & has_pivot;
        }
        (self.reduced[pivot], self.recipes[pivot]) = (rest, recipe);
        self.mask |= 1 << pivot;
    }
}
