//! The rule Kept where there are fractions: it takes one quantity, and no side facts.

use super::suggest::Suggester;
use super::{lasting, quoted, trend_of};
use crate::certificate::{Argument, Lasting, Rule};
use crate::kernel::Task;
use crate::methods::tried;
use crate::model::Outcome;
use crate::puzzle::{Term, Trend};

/// Or else why it fails.
fn argument(task: &Task<'_, '_>, kept: Lasting) -> Outcome<Result<Argument, String>> {
    let (name, trend) = (quoted(&kept.quantity), trend_of(&kept).weakened());
    let argument = Argument { rule: Rule::Kept(vec![lasting(kept.quantity, trend)]), written_out: false };
    let reason =
        |why: Option<String>| format!("for {name}, {}", why.unwrap_or("the calculation is too long".into()));
    Ok(tried(task, || task.settle(&argument))?.map(|_| argument).map_err(|gap| reason(gap.reason().ok())))
}

/// An argument on one of the author's quantities, or else on one that is suggested. Otherwise, why the last one fails.
pub fn kept(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Result<Argument, String>> {
    let (mut suggester, mut last) = (Suggester::new(task)?, Err(String::new()));
    for quantity in using.iter().map(Term::to_string) {
        let trend = suggester.trend(&quantity)?.unwrap_or(Trend::NeverChanges);
        last = last.map_or_else(|_| argument(task, lasting(quantity, trend)), |found| Ok(Ok(found)))?;
    }
    while let Some(suggested) =
        (using.is_empty() && last.is_err()).then(|| suggester.more()).transpose()?.flatten()
    {
        for kept in suggested {
            if last.is_err()
                && kept.trend.is_some()
                && suggester.samples.agreeing_goal(std::slice::from_ref(&kept))?.is_none()
            {
                last = argument(task, kept)?;
            }
        }
    }
    Ok(last)
}
