//! Builds the rules Kept and Descent on the author's quantities, or on those that elimination suggests.

mod extremes;
mod features;
mod fractions;
mod reasons;
mod suggest;

use itertools::Itertools;

pub use self::extremes::{stuck_start, too_few_moves};
pub use self::reasons::{quoted, why_no_descent, why_not_kept, written};
use self::suggest::Suggester;
pub use self::suggest::weighted_sum;
use super::{accepted, manners, passes, tried};
use crate::base::gather::Gather;
use crate::certificate::{Argument, Lasting, Measure, Rule};
use crate::kernel::{Failing, Gap, Task, without_modulus};
use crate::model::Outcome;
use crate::puzzle::{Op, Query, Term, TermKind, Trend};

const TRENDS: [Trend; 5] =
    [Trend::NeverChanges, Trend::AlwaysFalls, Trend::AlwaysRises, Trend::NeverRises, Trend::NeverFalls];
const MOST_HELPERS: usize = 4;
const MOST_TOGETHER: usize = 8;

fn lasting(quantity: String, trend: Trend) -> Lasting {
    Lasting { quantity, trend: Some(Query::Trend(trend).words().into()) }
}

fn has_trend(lasting: &Lasting, trend: Trend) -> bool {
    lasting.trend.as_deref() == Some(Query::Trend(trend).words())
}

fn is_exact(task: &Task<'_, '_>, lasting: &Lasting) -> bool {
    has_trend(lasting, Trend::NeverChanges)
        && task.context.formula(&lasting.quantity).is_ok_and(|term| without_modulus(&term).is_none())
}

fn counts_moves(task: &Task<'_, '_>) -> bool {
    task.subject.iter().any(|subject| subject.term.contains(&|kind| matches!(kind, TermKind::Moves)))
}

/// What might last of one of the author's quantities, the most telling first. A comparison is best followed
/// through the difference of its sides.
fn readings(task: &Task<'_, '_>, quantity: &Term) -> Outcome<Vec<Lasting>> {
    let in_turn = |text: String| TRENDS.map(|trend| lasting(text.clone(), trend)).to_vec();
    if !quantity.is_condition() {
        let steady = if counts_moves(task) {
            Suggester::new(task)?.with_the_moves(&quantity.to_string())?
        } else {
            None
        };
        return Ok(steady.into_iter().chain(in_turn(quantity.to_string())).gather());
    }
    let difference = |sides: &[Term]| match sides[1].contains(&TermKind::reads_position) {
        true => format!("({}) - ({})", sides[0], sides[1]),
        false => sides[0].to_string(),
    };
    let by_a_number = match &quantity.as_quantity().map_or(quantity, |(_, definition)| definition).kind {
        TermKind::Compare(sides, _) if sides.len() == 2 => Some(difference(sides)),
        TermKind::Apply(Op::Congruent, parts) => Some(format!("({}) mod ({})", difference(parts), parts[2])),
        _ => None,
    };
    let itself = Lasting { quantity: quantity.to_string(), trend: None };
    Ok(by_a_number.map(|text| lasting(text, Trend::NeverChanges)).into_iter().chain([itself]).gather())
}

/// Those of the author's quantities that last, each given those before it; and those that were not shown to.
fn those_that_last<'t>(
    task: &Task<'_, '_>,
    using: &'t [Term],
    written_out: bool,
) -> Outcome<(Vec<Lasting>, Vec<&'t Term>)> {
    let (mut kept, mut left) = (Vec::new(), using.iter().gather_vec());
    'again: loop {
        for (place, quantity) in left.iter().enumerate() {
            for reading in readings(task, quantity)? {
                kept.push(reading);
                if passes(task, || task.would_keep(&kept, written_out))? {
                    left.remove(place);
                    continue 'again;
                }
                kept.pop();
            }
        }
        return Ok((kept, left));
    }
}

/// The argument with as few of these as the kernel accepts.
fn pruned(task: &Task<'_, '_>, mut kept: Vec<Lasting>, written_out: bool) -> Outcome<Option<Argument>> {
    let argument = |kept: &[Lasting]| Argument { rule: Rule::Kept(kept.to_vec()), written_out };
    let holds = |kept: &[Lasting]| {
        Outcome::Ok(
            passes(task, || task.would_clash(kept, written_out))?
                && passes(task, || task.settle(&argument(kept)))?,
        )
    };
    if !holds(&kept)? {
        return Ok(None);
    }
    for place in (0..kept.len()).rev() {
        let spared = kept.remove(place);
        if kept.is_empty() || !holds(&kept)? {
            kept.insert(place, spared);
        }
    }
    Ok(Some(argument(&kept)))
}

/// An argument that the goal cannot be reached.
pub fn kept(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Option<Argument>> {
    if task.context.rules().has_fractions {
        return Ok(fractions::kept(task, using)?.ok());
    }
    for written_out in manners(task) {
        let found = match using {
            [] => unaided(task, written_out)?,
            _ => pruned(task, those_that_last(task, using, written_out)?.0, written_out)?,
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

fn first_that_holds(
    task: &Task<'_, '_>,
    waiting: &mut Vec<Vec<Lasting>>,
    written_out: bool,
) -> Outcome<Option<Argument>> {
    waiting.drain(..).find_map(|several| pruned(task, several, written_out).transpose()).transpose()
}

/// The simplest features first: one quantity alone, then with the exact ones, and last all together.
fn unaided(task: &Task<'_, '_>, written_out: bool) -> Outcome<Option<Argument>> {
    if let found @ Some(_) = pruned(task, Vec::new(), written_out)? {
        return Ok(found);
    }
    let (mut suggester, mut known) = (Suggester::new(task)?, Vec::<Lasting>::new());
    let mut waiting = Vec::new();
    while let Some(suggested) = suggester.more()? {
        let mut fresh = Vec::new();
        for candidate in suggested {
            let alone = std::slice::from_ref(&candidate);
            if passes(task, || task.would_keep(alone, written_out))? {
                if let found @ Some(_) = pruned(task, alone.to_vec(), written_out)? {
                    return Ok(found);
                }
                fresh.push(candidate);
            }
        }
        known.extend(fresh.iter().cloned());
        let helpers = known.iter().filter(|known| is_exact(task, known)).take(MOST_HELPERS).gather_vec();
        let with_helpers =
            |one: &Lasting| [one].into_iter().chain(helpers.iter().copied()).unique().cloned().gather_vec();
        let together = known.iter().filter(|_| !fresh.is_empty()).take(MOST_TOGETHER).cloned().gather();
        waiting.extend(fresh.iter().map(with_helpers).chain([together]).filter(|several| several.len() > 1));
        // On an endless board each try with several takes long, so all are tried alone first.
        if !task.context.rules().is_endless()
            && let found @ Some(_) = first_that_holds(task, &mut waiting, written_out)?
        {
            return Ok(found);
        }
    }
    if let found @ Some(_) = first_that_holds(task, &mut waiting, written_out)? {
        return Ok(found);
    }
    // The condition itself may be one that no move ends.
    let denied =
        task.subject.iter().filter(|_| task.query == Query::Reachable).map(|goal| match &goal.term.kind {
            TermKind::Apply(Op::Not, always) if goal.term.name.is_none() => always[0].to_string(),
            _ => goal.term.clone().negated().to_string(),
        });
    let itself = denied.map(|quantity| Lasting { quantity, trend: None }).gather_vec();
    known.truncate(MOST_TOGETHER);
    if itself.is_empty() { Ok(None) } else { pruned(task, [known, itself].concat(), written_out) }
}

/// With the simplest bound that the kernel accepts for the last measure. It may be a multiple of an exact quantity.
fn bounded(
    task: &Task<'_, '_>,
    given: &[Lasting],
    steady: &[Lasting],
    mut measures: Vec<Measure>,
    written_out: bool,
) -> Outcome<Option<Argument>> {
    let ends = task
        .context
        .rules()
        .board()
        .into_iter()
        .flat_map(|board| board.terms())
        .take(2)
        .map(|end| format!("({end})"));
    let ends = ends.flat_map(|end| [end.clone(), format!("{end}^2"), format!("2^{end}")]).gather_vec();
    let factors = ends.into_iter().chain(["-1".into()]).gather_vec();
    let alone =
        Argument { rule: Rule::Descent { given: Vec::new(), measures: measures.clone() }, written_out };
    let descends_alone =
        matches!(tried(task, || task.settle(&alone))?, Ok(_) | Err(Gap::Open(Failing::Bound, _)));
    let multiples = steady.iter().flat_map(|Lasting { quantity, .. }| {
        let scaled = factors.iter().map(move |factor| format!("{factor} * ({quantity})"));
        [quantity.clone(), format!("({quantity})^2")].into_iter().chain(scaled)
    });
    let with_steady = given.iter().chain(steady).unique().cloned().gather_vec();
    // A bound that rests on nothing given reads best, and one worked out from what is given worst.
    let plain = [(&[][..], None), (&[], Some("0".into()))]
        .into_iter()
        .chain(multiples.map(|bound| (&[][..], Some(bound))));
    let helped =
        [(given, None), (&with_steady, None)].into_iter().filter(|(given, _)| !given.is_empty()).dedup();
    for (given, bound) in plain.chain(helped) {
        measures.last_mut().into_iter().for_each(|last| last.bound = bound.clone());
        let argument = Argument {
            rule: Rule::Descent { given: given.to_vec(), measures: measures.clone() },
            written_out,
        };
        // Without what is given, the moves may not even take it the right way.
        if (!given.is_empty() || descends_alone) && passes(task, || task.settle(&argument))? {
            return Ok(Some(argument));
        }
    }
    Ok(None)
}

/// An argument that play ends.
pub fn descent(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Option<Argument>> {
    if task.context.rules().has_fractions {
        return accepted(
            task,
            Rule::Descent {
                given: Vec::new(),
                measures: vec![Measure { quantity: "size".into(), rises: false, bound: None }],
            },
        );
    }
    manners(task)
        .into_iter()
        .find_map(|written_out| descent_in_one_manner(task, using, written_out).transpose())
        .transpose()
}

fn descent_in_one_manner(
    task: &Task<'_, '_>,
    using: &[Term],
    written_out: bool,
) -> Outcome<Option<Argument>> {
    let mut suggester = Suggester::new(task)?;
    let mut known = suggester.more()?.unwrap_or_default();
    let mut steady = Vec::new();
    for exact in known.iter().filter(|known| is_exact(task, known)).take(MOST_HELPERS) {
        steady.extend(
            passes(task, || task.would_keep(std::slice::from_ref(exact), written_out))?
                .then(|| exact.clone()),
        );
    }
    if !using.is_empty() {
        let (lasting, left) = those_that_last(task, using, written_out)?;
        let (given, moving): (Vec<_>, Vec<_>) = lasting
            .into_iter()
            .partition(|kept| kept.trend.is_none() || has_trend(kept, Trend::NeverChanges));
        let numbers = moving
            .iter()
            .map(|kept| kept.quantity.clone())
            .chain(left.iter().filter(|term| !term.is_condition()).map(ToString::to_string));
        let mut measures = suggester.directed(numbers.gather())?;
        // The samples know nothing of what is given.
        for (measure, kept) in measures.iter_mut().zip(&moving) {
            measure.rises = has_trend(kept, Trend::AlwaysRises) || has_trend(kept, Trend::NeverFalls);
        }
        steady.splice(..0, given.iter().filter(|kept| is_exact(task, kept)).cloned());
        return bounded(task, &given, &steady.into_iter().unique().gather_vec(), measures, written_out);
    }
    if let found @ Some(_) = accepted(task, Rule::Descent { given: Vec::new(), measures: Vec::new() })? {
        return Ok(found);
    }
    known.extend(suggester.more()?.unwrap_or_default());
    let is_strict =
        |kept: &&Lasting| has_trend(kept, Trend::AlwaysFalls) || has_trend(kept, Trend::AlwaysRises);
    let strict = known.iter().filter(is_strict).map(|kept| vec![kept.quantity.clone()]);
    let weak =
        known.iter().filter(|kept| has_trend(kept, Trend::NeverRises) || has_trend(kept, Trend::NeverFalls));
    let pairs = itertools::iproduct!(weak, suggester.simple())
        .map(|(first, second)| vec![first.quantity.clone(), second]);
    for quantities in strict.take(MOST_TOGETHER).chain(pairs).gather_vec() {
        let measures = suggester.directed(quantities)?;
        if suggester.descends(&measures)?
            && let found @ Some(_) = bounded(task, &[], &steady, measures, written_out)?
        {
            return Ok(found);
        }
    }
    Ok(None)
}
