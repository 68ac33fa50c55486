//! Heaps of any size from the values of single heaps: by the rule `grundy`, or from a fact about every start.

use super::{Settled, Shown, by_number, load};
use crate::automata::Number;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Machine;
use crate::check::games::{Judge, Verdicts};
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::{Outcome, Translator};
use crate::puzzle::{Play, Query};

/// Each heap has just the least value that none of its options has, and they are smaller. So the values are
/// right, by induction on the size; and the Sprague-Grundy theorem does the rest.
pub fn grundy(at: &Translator<'_, '_>, query: Query, values: &Machine) -> Checked<Settled> {
    let one = at.one_heap()?;
    let relation = load(at, &[one.size, one.value], values)?;
    require(one.misjudged(&relation)?.is_empty(), Rejection::Misjudged("every heap".into()))?;
    let value = match query {
        Query::LosingPositions => Int::ZERO.into(),
        _ => by_number(at, query, at.nim_sum(&|size| one.worth(&relation, size))?)?,
    };
    Ok(Settled::everywhere(value, Shown::Grundy(relation, [one.size, one.value])))
}

/// `None` unless the judge knows every size of heap.
pub fn by_judge(at: &Translator<'_, '_>, query: Query, judge: &Judge) -> Outcome<Option<Number>> {
    let (logic, zero) = (at.logic, Number::from(Int::ZERO));
    let number = match (&judge.verdicts, query) {
        (_, query) if query != Query::FirstPlayerWins && query != Query::Grundy => return Ok(None),
        (Verdicts::Heaps(valuation, values), _) if !values.cycle.is_empty() => {
            if valuation.is_lone && !at.listed_heaps().is_ok_and(|heaps| heaps.len() <= 1) {
                return Ok(None);
            }
            let table =
                values.prefix.iter().chain(&values.cycle).map(|value| u32::from(*value).into()).gather_vec();
            at.by_table(*valuation, &table, values.cycle.len())?
        }
        // Where the last move loses, only positions of single counters change sides.
        (Verdicts::Nim, _) if at.family.rules.play == Some(Play::LastMoveLoses) => {
            let is_zero = logic.equal(&at.nim_sum(&|size| Ok(size.clone()))?, &zero)?;
            Number::indicator(
                &logic.differ(&is_zero, &at.some_heap(&|size| logic.less(&Int::ONE.into(), size))?)?,
            )
        }
        (Verdicts::Nim, _) => at.nim_sum(&|size| Ok(size.clone()))?,
        _ => return Ok(None),
    };
    by_number(at, query, number).map(Some)
}
