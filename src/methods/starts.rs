//! Finds a quantity that is the same for every start, for a claim about them that asks no query.

use itertools::Itertools;

use super::examples::{Example, any_position};
use super::passes;
use super::quantities::spoken_of;
use crate::base::int::Int;
use crate::certificate::{Argument, Rule};
use crate::kernel::Task;
use crate::model::Outcome;
use crate::prove::on_trial;
use crate::puzzle::Term;

const POSITIONS_TRIED: usize = 24;
const STEPS_FOR_A_GUESS: u64 = 20_000_000;

/// One of the sums that the question speaks of, modulo whatever all its values share.
pub fn same_for_all(task: &Task<'_, '_>, condition: &Term) -> Outcome<Option<Argument>> {
    let (examples, mut random) = (Example::several(task, &[7, 8]), fastrand::Rng::with_seed(1));
    for feature in spoken_of(task).into_iter().unique() {
        let modulus = on_trial(task.context.instance.budget(), STEPS_FOR_A_GUESS, || {
            let (term, mut modulus) = (task.context.formula(&feature)?, Int::ZERO);
            for Example { instance, binders } in &examples {
                let mut value = |round| {
                    instance.measure(&term, binders, &any_position(instance, round, &mut random)?, &Int::ZERO)
                };
                let first = value(0)?;
                for round in 1..POSITIONS_TRIED {
                    modulus = modulus.gcd(&(value(round)? - &first));
                }
            }
            Ok(Some(modulus).filter(|modulus| !modulus.is_one()))
        })?;
        let quantity = modulus
            .map(|modulus| if modulus.is_zero() { feature } else { format!("({feature}) mod {modulus}") });
        if let Some(argument) =
            quantity.map(|quantity| Argument { rule: Rule::CellByCell(quantity), written_out: false })
            && passes(task, || task.for_all_starts(&argument, condition))?
        {
            return Ok(Some(argument));
        }
    }
    Ok(None)
}
