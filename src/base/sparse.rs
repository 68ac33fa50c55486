//! Integer vectors stored by their non-zero entries.

use itertools::{EitherOrBoth, Itertools};

use super::int::Int;

/// Indices rise strictly and no entry is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sparse(Vec<(usize, Int)>);

impl Sparse {
    pub fn single(index: usize, value: Int) -> Sparse {
        [(index, value)].into_iter().collect()
    }

    pub fn from_dense(values: impl IntoIterator<Item = Int>) -> Sparse {
        Sparse(values.into_iter().enumerate().filter(|(_, value)| !value.is_zero()).collect())
    }

    /// Every index must be below `length`.
    pub fn to_dense(&self, length: usize) -> Vec<Int> {
        let mut values = vec![Int::ZERO; length];
        for (index, value) in self.iter() {
            values[index] = value.clone();
        }
        values
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &Int)> + Clone {
        self.0.iter().map(|(index, value)| (*index, value))
    }

    /// The number of non-zero entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first non-zero entry.
    pub fn leading(&self) -> Option<(usize, Int)> {
        self.0.first().cloned()
    }

    /// One past the last non-zero entry.
    pub fn end(&self) -> usize {
        self.0.last().map_or(0, |(index, _)| index.saturating_add(1))
    }

    /// The size in machine words, for charging a budget.
    pub fn words(&self) -> usize {
        self.0.iter().map(|(_, value)| value.words()).sum()
    }

    pub fn get(&self, index: usize) -> Int {
        self.0.binary_search_by_key(&index, |entry| entry.0).map_or(Int::ZERO, |at| self.0[at].1.clone())
    }

    /// Every index must lie within `dense`.
    pub fn dot(&self, dense: &[Int]) -> Int {
        self.iter().map(|(index, value)| value * &dense[index]).sum()
    }

    /// Changes each non-zero entry, given its index.
    pub fn map(&self, change: impl Fn(usize, &Int) -> Int) -> Sparse {
        let changed = self.iter().map(|(index, value)| (index, change(index, value)));
        Sparse(changed.filter(|(_, value)| !value.is_zero()).collect())
    }

    pub fn modulo(&self, modulus: &Int) -> Sparse {
        self.map(|_, value| value.modulo(modulus))
    }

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
        Sparse(merged.filter(|(_, value)| !value.is_zero()).collect())
    }

    pub fn minus(&self, other: &Sparse) -> Sparse {
        self.plus(&Int::MINUS_ONE, other, &Int::ZERO)
    }
}

/// Entries may come in any order; those with the same index add up.
impl FromIterator<(usize, Int)> for Sparse {
    fn from_iter<I: IntoIterator<Item = (usize, Int)>>(entries: I) -> Sparse {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|entry| entry.0);
        entries.dedup_by(|later, earlier| {
            let same = later.0 == earlier.0;
            if same {
                earlier.1 += &later.1;
            }
            same
        });
        entries.retain(|(_, value)| !value.is_zero());
        Sparse(entries)
    }
}
