//! Collecting, compiled once for each collection. `collect` is compiled anew for each chain of adaptors, and
//! that was a large part of the build. Loops that must be fast keep it, since this costs a call for each item.

use std::iter::from_fn;
use std::vec::IntoIter;

use super::order::Order;

/// Stands in for `collect`, `collect_vec`, `try_collect`, `sorted` and `sorted_by_key`.
pub trait Gather: Iterator + Sized {
    /// Like `collect`.
    fn gather<C: FromIterator<Self::Item>>(mut self) -> C {
        from_each(&mut self)
    }

    /// Into a `Vec`.
    fn gather_vec(self) -> Vec<Self::Item> {
        self.gather()
    }

    /// Up to the first error.
    fn try_gather<T, C: FromIterator<T>, E>(self) -> Result<C, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        self.gather()
    }

    /// The items, rising.
    fn ordered(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        let mut items = self.gather_vec();
        items.order_by(Ord::cmp);
        items.into_iter()
    }

    /// The items, by rising key.
    fn ordered_by_key<K: Ord>(self, key: impl FnMut(&Self::Item) -> K) -> IntoIter<Self::Item> {
        let mut items = self.gather_vec();
        items.order_by_key(key);
        items.into_iter()
    }
}

impl<I: Iterator> Gather for I {}

/// An iterator with one method, so that its table of methods calls for no other code.
trait Items<T> {
    fn next_item(&mut self) -> Option<T>;
}

impl<I: Iterator> Items<I::Item> for I {
    fn next_item(&mut self) -> Option<I::Item> {
        self.next()
    }
}

#[inline(never)]
fn from_each<T, C: FromIterator<T>>(items: &mut dyn Items<T>) -> C {
    from_fn(|| items.next_item()).collect()
}
