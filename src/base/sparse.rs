//! Integer vectors stored by their non-zero entries.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};

use super::int::Int;
use super::shapes::Shapes;

const MOST_HASHED: usize = 64;

/// Indices rise strictly and no entry is 0.
#[derive(Clone)]
pub struct Sparse(Entries);

#[derive(Clone)]
enum Entries {
    Own(Vec<(usize, Int)>),
    /// Entries that other vectors have too, with their indices raised by an offset.
    Shifted(usize, Arc<Vec<(usize, Int)>>),
}

impl Sparse {
    #[inline]
    fn parts(&self) -> (usize, &[(usize, Int)]) {
        match &self.0 {
            Entries::Own(entries) => (0, entries),
            Entries::Shifted(offset, shape) => (*offset, shape),
        }
    }

    /// The same vector, sharing its entries with others that differ only by a shift. It is cheap to clone.
    pub fn shared(&self, shapes: &mut Shapes<(usize, Int)>) -> Sparse {
        let offset = self.iter().next().map_or(0, |(index, _)| index);
        Sparse(Entries::Shifted(
            offset,
            shapes.share(self.iter().map(|(index, value)| (index - offset, value.clone())).collect()),
        ))
    }

    /// With new indices, which must keep their order.
    pub fn reindexed(self, index: impl Fn(usize) -> usize) -> Sparse {
        let Entries::Own(mut entries) = self.0 else {
            return self.iter().map(|(old, value)| (index(old), value.clone())).collect();
        };
        entries.iter_mut().for_each(|entry| entry.0 = index(entry.0));
        entries.shrink_to_fit();
        Sparse(Entries::Own(entries))
    }

    /// Each index raised by so much. None may become negative.
    pub fn shifted(&self, shift: isize) -> Sparse {
        match &self.0 {
            Entries::Shifted(offset, shape) => {
                Sparse(Entries::Shifted(offset.wrapping_add_signed(shift), shape.clone()))
            }
            Entries::Own(_) => {
                self.iter().map(|(index, value)| (index.wrapping_add_signed(shift), value.clone())).collect()
            }
        }
    }

    /// A vector with at most one entry.
    pub fn single(index: usize, value: Int) -> Sparse {
        Sparse::of_rising(std::iter::once((index, value)))
    }

    fn of_rising(entries: impl Iterator<Item = (usize, Int)>) -> Sparse {
        Sparse(Entries::Own(entries.filter(|(_, value)| !value.is_zero()).collect()))
    }

    /// From all the entries, zeros included.
    pub fn from_dense(values: impl IntoIterator<Item = Int>) -> Sparse {
        Sparse::of_rising(values.into_iter().enumerate())
    }

    /// Every index must be below `length`.
    pub fn to_dense(&self, length: usize) -> Vec<Int> {
        let mut values = vec![Int::ZERO; length];
        for (index, value) in self.iter() {
            values[index] = value.clone();
        }
        values
    }

    /// The entries other than 0, by rising index.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &Int)> + Clone {
        let (offset, entries) = self.parts();
        entries.iter().map(move |(index, value)| (offset + index, value))
    }

    /// The number of non-zero entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.parts().1.len()
    }

    /// Whether it is the zero vector.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.parts().1.is_empty()
    }

    /// The first non-zero entry.
    pub fn leading(&self) -> Option<(usize, Int)> {
        self.iter().next().map(|(index, value)| (index, value.clone()))
    }

    /// One past the last non-zero entry.
    pub fn end(&self) -> usize {
        self.iter().next_back().map_or(0, |(index, _)| index.saturating_add(1))
    }

    /// The size in machine words, for charging a budget.
    #[inline]
    pub fn words(&self) -> usize {
        self.iter().map(|(_, value)| value.words()).sum()
    }

    /// The words of the longest entry.
    pub fn widest(&self) -> usize {
        self.iter().map(|(_, value)| value.words()).max().unwrap_or(1)
    }

    /// The entry at an index, which may be 0.
    #[inline]
    pub fn get(&self, index: usize) -> Int {
        let (offset, entries) = self.parts();
        entries
            .binary_search_by_key(&index, |entry| offset + entry.0)
            .map_or(Int::ZERO, |at| entries[at].1.clone())
    }

    /// Every index must lie within `dense`.
    pub fn dot(&self, dense: &[Int]) -> Int {
        self.iter().map(|(index, value)| value * &dense[index]).sum()
    }

    /// Changes each non-zero entry, given its index.
    pub fn map(&self, change: impl Fn(usize, &Int) -> Int) -> Sparse {
        let changed = self.iter().map(|(index, value)| (index, change(index, value)));
        Sparse::of_rising(changed)
    }

    /// With each entry reduced.
    pub fn modulo(&self, modulus: &Int) -> Sparse {
        self.map(|_, value| value.modulo(modulus))
    }

    /// `factor · self`
    pub fn times(&self, factor: &Int) -> Sparse {
        self.map(|_, value| value * factor)
    }

    /// `self + factor * other`, with the entries that changed reduced by `modulus`.
    pub fn plus(&self, factor: &Int, other: &Sparse, modulus: &Int) -> Sparse {
        let merged = self.iter().merge_join_by(other.iter(), |a, b| a.0.cmp(&b.0)).map(|pair| match pair {
            EitherOrBoth::Left((index, a)) => (index, a.clone()),
            EitherOrBoth::Right((index, b)) => (index, (factor * b).modulo(modulus)),
            EitherOrBoth::Both((index, a), (_, b)) => (index, (a + factor * b).modulo(modulus)),
        });
        Sparse::of_rising(merged)
    }

    /// `self − other`
    pub fn minus(&self, other: &Sparse) -> Sparse {
        self.plus(&Int::MINUS_ONE, other, &Int::ZERO)
    }
}

/// Entries may come in any order; those with the same index add up.
impl FromIterator<(usize, Int)> for Sparse {
    fn from_iter<I: IntoIterator<Item = (usize, Int)>>(entries: I) -> Sparse {
        Sparse::sum_of(entries.into_iter().collect())
    }
}

impl Sparse {
    /// Not generic, so that the sort is compiled once.
    fn sum_of(mut entries: Vec<(usize, Int)>) -> Sparse {
        entries.sort_by_key(|entry| entry.0);
        entries.dedup_by(|later, earlier| {
            let same = later.0 == earlier.0;
            if same {
                earlier.1 += &later.1;
            }
            same
        });
        entries.retain(|(_, value)| !value.is_zero());
        Sparse(Entries::Own(entries))
    }
}

impl Default for Sparse {
    fn default() -> Sparse {
        Sparse(Entries::Own(Vec::new()))
    }
}

impl PartialEq for Sparse {
    fn eq(&self, other: &Sparse) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl Eq for Sparse {}

impl Ord for Sparse {
    fn cmp(&self, other: &Sparse) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl PartialOrd for Sparse {
    fn partial_cmp(&self, other: &Sparse) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Sparse {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        // A sample tells long vectors apart well enough.
        self.iter().step_by(1 + self.len() / MOST_HASHED).for_each(|entry| entry.hash(state));
    }
}

impl fmt::Debug for Sparse {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
