//! Stable sorting, compiled once. The standard sort is compiled anew for each type and each closure, at 7 KB a copy.

use std::cmp::Ordering;

/// Stands in for `sort` and its kin. A key is computed once for each item.
pub trait Order<T> {
    /// Sorts by a comparison.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// Sorts by a key.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        make_swaps(swaps(self.len(), &|a, b| compare(&self[a], &self[b])), self);
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        order_by_any_key(self, &mut key);
    }
}

#[inline(never)]
fn order_by_any_key<T, K: Ord>(items: &mut [T], key: &mut dyn FnMut(&T) -> K) {
    if items.len() > 1 {
        let keys = Vec::from_iter(items.iter().map(key));
        make_swaps(swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])), items);
    }
}

fn make_swaps<T>(swaps: Vec<usize>, items: &mut [T]) {
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|a, b| compare(*a, *b));
    for place in 0..length {
        // An earlier swap may have moved the item on.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
#[test]
fn ties_keep_their_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let mut items = Vec::from_iter((0..length).map(|place| (random.u8(..9), place)));
        let mut ordered = items.clone();
        ordered.order_by_key(|item| item.0);
        items.sort_by_key(|item| item.0);
        assert_eq!(ordered, items);
    }
}
