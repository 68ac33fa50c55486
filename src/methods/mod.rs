//! Ways of finding an argument for the kernel. Nothing found here counts until the kernel has followed it.

mod breaches;
mod examples;
mod instance;
mod plays;
mod quantities;

use std::cell::RefCell;

pub use self::instance::evidence;
pub use self::quantities::weighted_sum;

use crate::base::int::Int;
use crate::certificate::{Argument, Rule};
use crate::kernel::{Failing, Gap, Task};
use crate::model::Outcome;
use crate::prove::Prover;
use crate::puzzle::{Query, Shape, Term};

/// A board of at most so many cells may be gone through cell by cell.
const MOST_WRITTEN_OUT: usize = 150;
const STEPS_FOR_A_TRY: u64 = 800_000_000;

/// The search for the arguments of one question.
pub struct Search<'s> {
    /// The quantities that the author wants the proof built on, if any.
    pub using: &'s [Term],
    pub prover: &'s Prover,
    /// Values of the binders at which a calculation failed, and so perhaps the claim too.
    pub suspects: RefCell<Vec<Vec<Int>>>,
}

/// One try of the kernel, which may not use up the steps that later tries need. An error only if all work has to stop.
fn tried<'w, T>(
    task: &Task<'w, '_>,
    work: impl FnOnce() -> Result<T, Gap<'w>>,
) -> Outcome<Result<T, Gap<'w>>> {
    let budget = task.context.instance.budget();
    let result = budget.within(STEPS_FOR_A_TRY, work);
    Ok(budget.poll_now().map(|()| result)?)
}

/// Whether the kernel accepts.
fn passes<'w, T>(task: &Task<'w, '_>, work: impl FnOnce() -> Result<T, Gap<'w>>) -> Outcome<bool> {
    Ok(tried(task, work)?.is_ok())
}

/// Whether to write the sums out, in the order worth trying.
fn manners(task: &Task<'_, '_>) -> Vec<bool> {
    let instance = &task.context.instance;
    let is_small = instance.layout().is_ok_and(|layout| layout.cells() <= MOST_WRITTEN_OUT);
    match instance.rules().board().map(|board| &board.shape) {
        Some(Shape::Graph(..) | Shape::Drawn(_)) if is_small => vec![true],
        _ if is_small => vec![false, true],
        _ => vec![false],
    }
}

/// The rule in the first manner in which the kernel accepts it.
fn accepted(task: &Task<'_, '_>, rule: Rule) -> Outcome<Option<Argument>> {
    for written_out in manners(task) {
        let argument = Argument { rule: rule.clone(), written_out };
        if passes(task, || task.settle(&argument))? {
            return Ok(Some(argument));
        }
    }
    Ok(None)
}

impl Search<'_> {
    /// An argument that the query is true in all the task's cases, or false in all.
    pub fn argument(&self, task: &Task<'_, '_>, holds: bool) -> Outcome<Option<Argument>> {
        match (task.query, holds) {
            (Query::Trend(_), true) => self.every_move(task),
            (Query::Trend(trend), false) => breaches::for_all_sizes(task, trend),
            (Query::Reachable | Query::Tileable, false) => quantities::kept(task, self.using),
            (Query::AlwaysEnds, true) => quantities::descent(task, self.using),
            (Query::Reachable | Query::AlwaysEnds, _) if self.using.is_empty() => {
                plays::for_all_sizes(task, self.prover)
            }
            _ => Ok(None),
        }
    }

    fn every_move(&self, task: &Task<'_, '_>) -> Outcome<Option<Argument>> {
        for written_out in manners(task) {
            let argument = Argument { rule: Rule::EveryMove {}, written_out };
            match tried(task, || task.settle(&argument))? {
                Ok(_) => return Ok(Some(argument)),
                Err(Gap::Open(Failing::Move(..) | Failing::Defined, mut facts)) => {
                    self.suspects.borrow_mut().extend(examples::numbers(&mut facts, &task.context.locals, 0))
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }
}
