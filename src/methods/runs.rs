//! What a row holds before each round of a sweep: its runs in a few rounds of a few cases, fitted with formulas.

use std::rc::Rc;

use itertools::Itertools;

use super::examples::{Example, affine, line};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Block, Run};
use crate::kernel::Task;
use crate::model::{Instance, Outcome};

/// In the first rounds, some runs are still empty.
pub const ROUNDS_SEEN: [usize; 3] = [3, 4, 5];

/// What each run holds, and its last cell.
type Runs = Vec<[Int; 2]>;

pub fn row_after(instance: &Rc<Instance<'_>>, blocks: impl Iterator<Item = Block>) -> Outcome<Option<Runs>> {
    let (layout, mut position) = (instance.layout()?, instance.start()?.to_vec());
    let Some(board) = layout
        .board
        .as_ref()
        .filter(|_| instance.rules().board().is_some_and(|board| board.shape.dimensions() == 1))
    else {
        return Ok(None);
    };
    for Block { moves, times } in blocks {
        let Ok(after) = instance.replay(&moves, &times, position)? else { return Ok(None) };
        position = after;
    }
    let ends = (0..layout.cells())
        .filter(|cell| cell + 1 == layout.cells() || position[*cell] != position[cell + 1]);
    Ok(Some(ends.map(|cell| [position[cell].clone(), board.indices(cell)[0].into()]).gather()))
}

/// `seen` has, for each example, the runs before each of the rounds seen.
pub fn fitted_runs(
    task: &Task<'_, '_>,
    examples: &[Example<'_>],
    counter: &str,
    seen: &[Vec<Runs>],
) -> Option<Vec<Run>> {
    let runs = seen.iter().flatten().map(Vec::len).all_equal_value().ok()?;
    // A number goes on by equal steps, or else by turns.
    let formula = |run: usize, side: usize| {
        let [first, second, third] = [0, 1, 2].map(|round| &seen[0][round][run][side]);
        let (step, varies, at_first) = match first == third {
            true => (first - second, format!("({counter} mod 2)"), ROUNDS_SEEN[0] % 2),
            false => (second - first, counter.to_string(), ROUNDS_SEEN[0]),
        };
        let bases =
            seen.iter().map(|rounds| &rounds[0][run][side] - &step * Int::from(at_first)).gather_vec();
        Some(format!("{} + {}", line(&task.context, examples, &bases)?, affine(&step, &varies, &Int::ZERO)))
    };
    let run = |run: usize| {
        Some(Run {
            holds: formula(run, 0)?,
            last: if run + 1 < runs { Some(formula(run, 1)?) } else { None },
        })
    };
    (0..runs).map(run).gather()
}
