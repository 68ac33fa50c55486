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
        while let Some(offset) = pivots.first_outside(&column[next..rows.end]) {
            let (top, found) = (rows.start + pivots.count(), next + offset);
            pivots.insert(column[found]);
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

    fn first_outside(&self, words: &[u64]) -> Option<usize> {
        if self.mask == u64::MAX {
            return None;
        }
        let mut candidates = words.iter().copied().enumerate().filter(|(_, word)| *word != 0);
        for _ in 0..MISSES_BEFORE_TABLES {
            let (index, word) = candidates.next()?;
            if self.combine(&self.reduced, word) != word {
                return Some(index);
            }
        }
        let projection = WordMap::new(&self.reduced);
        candidates.find(|(_, word)| projection.apply(*word) != *word).map(|(index, _)| index)
    }

    fn combine(&self, by_pivot: &[u64; 64], word: u64) -> u64 {
        ones_of_word(word & self.mask).fold(0, |sum, pivot| sum ^ by_pivot[pivot])
    }

    fn insert(&mut self, word: u64) {
        let rest = word ^ self.combine(&self.reduced, word);
        let recipe = 1 << self.count() ^ self.combine(&self.recipes, word);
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
