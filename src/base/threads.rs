//! The threads that the caller has allowed. None is started until some work can use it.

use std::cell::OnceCell;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub struct Threads {
    allowed: usize,
    /// `None` within if the system would not start them.
    pool: OnceCell<Option<ThreadPool>>,
}

impl Threads {
    pub fn new(allowed: usize) -> Threads {
        Threads { allowed: allowed.max(1), pool: OnceCell::new() }
    }

    /// How many are allowed.
    pub fn count(&self) -> usize {
        self.allowed
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(self.allowed).build().ok()).as_ref()
    }

    /// Works on each item, side by side if that is allowed.
    pub fn for_each<T: Send>(&self, items: Vec<T>, work: impl Fn(T) + Send + Sync) {
        match (self.allowed > 1 && items.len() > 1).then(|| self.pool()) {
            Some(Some(pool)) => pool.install(|| items.into_par_iter().for_each(work)),
            _ => items.into_iter().for_each(work),
        }
    }

    /// Does `lead` on this thread, which may poll the budget, while up to `others` threads do `help`.
    /// There may be none, so `lead` must not count on them.
    pub fn alongside<R>(&self, others: usize, help: impl Fn() + Sync, lead: impl FnOnce() -> R) -> R {
        let others = others.min(self.allowed - 1);
        let Some(Some(pool)) = (others > 0).then(|| self.pool()) else { return lead() };
        pool.in_place_scope(|scope| {
            (0..others).for_each(|_| scope.spawn(|_| help()));
            lead()
        })
    }
}
