//! Keeps one copy of a list that many moves have in common, but for where it lies on the board.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashSet;

/// A board whose moves are all different is not worth remembering in full.
const MOST_SHAPES: usize = 1 << 12;

/// The lists seen so far, so that equal ones are stored once.
pub struct Shapes<T> {
    earlier: FxHashSet<Arc<Vec<T>>>,
    latest: Option<Arc<Vec<T>>>,
}

impl<T> Default for Shapes<T> {
    fn default() -> Self {
        Shapes { earlier: FxHashSet::default(), latest: None }
    }
}

impl<T: Eq + Hash> Shapes<T> {
    /// The stored list that equals this one.
    pub fn share(&mut self, mut shape: Vec<T>) -> Arc<Vec<T>> {
        if let Some(latest) = self.latest.as_ref().filter(|latest| ***latest == shape) {
            return latest.clone();
        }
        self.earlier.extend(self.latest.take().filter(|_| self.earlier.len() < MOST_SHAPES));
        let shared = self.earlier.get(&shape).cloned().unwrap_or_else(|| {
            shape.shrink_to_fit();
            Arc::new(shape)
        });
        self.latest.insert(shared).clone()
    }
}
