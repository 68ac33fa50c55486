//! Which faults of a method end the search, and which only leave the way open for the next method.

use crate::base::budget::{Budget, Limit};
use crate::model::{Fault, Outcome};

pub fn no_method<T>(why: &str) -> Outcome<T> {
    Err(Fault::Unsettled(why.into()))
}

/// Gives `None` if the method does not apply, or meets a limit of its own.
pub fn attempt<T>(result: Outcome<Option<T>>) -> Outcome<Option<T>> {
    match result {
        Err(Fault::Unsettled(_) | Fault::Varies) => Ok(None),
        Err(Fault::Limit(limit)) if limit.is_local() => Ok(None),
        result => result,
    }
}

/// The same, and also if it does not end within these steps while the caller has more.
pub fn attempt_within<T>(
    budget: &Budget<'_>,
    steps: u64,
    method: impl FnOnce() -> Outcome<Option<T>>,
) -> Outcome<Option<T>> {
    match budget.within(steps, method) {
        Err(Fault::Limit(Limit::Steps)) => Ok(budget.poll_now().map(|()| None)?),
        result => attempt(result),
    }
}

/// The same, for work on sizes and positions that may never arise, where the rules need not make sense.
pub fn on_trial<T>(
    budget: &Budget<'_>,
    steps: u64,
    method: impl FnOnce() -> Outcome<Option<T>>,
) -> Outcome<Option<T>> {
    match attempt_within(budget, steps, method) {
        Err(Fault::Input(_) | Fault::OffBoard(_)) => Ok(None),
        result => result,
    }
}
