//! Shares jobs among threads. Only the calling thread may touch the budget, so it pays for them all.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::kernel::{Kernel, Scratch};
use crate::base::budget::{Budget, Limit};

/// Less work than this is done before another thread has woken.
const FEWEST_STEPS_TO_SHARE: usize = 200_000;

/// The budget has run out; the crew knows why.
pub struct Halt;

/// What a job has at hand.
pub struct Worker<'a> {
    pub kernel: Kernel,
    pub scratch: &'a mut Scratch,
    pub spend: &'a dyn Fn(usize) -> Result<(), Halt>,
}

pub struct Crew<'a> {
    kernel: Kernel,
    pub budget: &'a Budget<'a>,
    /// Kept from round to round, because fresh pages are slow.
    idle_scratch: Mutex<Vec<Scratch>>,
}

impl<'a> Crew<'a> {
    pub fn new(kernel: Kernel, budget: &'a Budget<'a>) -> Crew<'a> {
        Crew { kernel, budget, idle_scratch: Mutex::default() }
    }

    /// How many threads are worth waking for about so many steps.
    pub fn threads_for(&self, steps: usize) -> usize {
        self.budget.threads().count().min(1 + steps / FEWEST_STEPS_TO_SHARE)
    }

    /// Does `first` on the calling thread.
    pub fn alone<R>(&self, first: impl FnOnce(&mut Worker<'_>) -> Result<R, Halt>) -> Result<R, Limit> {
        self.share(1, first, Vec::new(), |(), _| Ok(()))
    }

    /// Does `first` on the calling thread, which then joins the others at the jobs.
    pub fn share<R, Job: Send>(
        &self,
        threads: usize,
        first: impl FnOnce(&mut Worker<'_>) -> Result<R, Halt>,
        jobs: Vec<Job>,
        work: impl Fn(Job, &mut Worker<'_>) -> Result<(), Halt> + Sync,
    ) -> Result<R, Limit> {
        let (kernel, idle_scratch, others) = (self.kernel, &self.idle_scratch, jobs.len().min(threads - 1));
        let (jobs, owed, halted) =
            (Mutex::new(jobs.into_iter()), AtomicUsize::new(0), AtomicBool::new(false));
        let take_jobs = |worker: &mut Worker<'_>| {
            std::iter::from_fn(|| lock(&jobs).next()).try_for_each(|job| work(job, worker))
        };
        let owe = |steps| {
            owed.fetch_add(steps, Relaxed);
            if halted.load(Relaxed) { Err(Halt) } else { Ok(()) }
        };
        let reason = RefCell::new(None);
        let pay = |steps: usize| {
            self.budget.spend(steps + owed.swap(0, Relaxed)).map_err(|limit| {
                halted.store(true, Relaxed);
                reason.replace(Some(limit));
                Halt
            })
        };
        let result = self.budget.threads().alongside(
            others,
            || with_worker(kernel, idle_scratch, &owe, take_jobs).unwrap_or_default(),
            || {
                with_worker(kernel, idle_scratch, &pay, |worker| {
                    let result = first(worker)?;
                    take_jobs(worker).map(|()| result)
                })
            },
        );
        let settled = result.and_then(|result| pay(0).map(|()| result));
        settled.map_err(|Halt| reason.take().expect("the calling thread halts only when it cannot pay"))
    }
}

fn with_worker<R>(
    kernel: Kernel,
    idle_scratch: &Mutex<Vec<Scratch>>,
    spend: &dyn Fn(usize) -> Result<(), Halt>,
    work: impl FnOnce(&mut Worker<'_>) -> R,
) -> R {
    let mut scratch = lock(idle_scratch).pop().unwrap_or_default();
    let result = work(&mut Worker { kernel, scratch: &mut scratch, spend });
    lock(idle_scratch).push(scratch);
    result
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
