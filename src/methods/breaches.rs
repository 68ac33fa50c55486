//! Finds a position and a move that break a trend.

use std::rc::Rc;

use super::examples::{self, Example, Sample, plainest};
use super::{accepted, plays, tried};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::{Argument, Picked, Rule};
use crate::kernel::{Context, Failing, Gap, Task};
use crate::model::{Fault, Flow, Instance, Outcome};
use crate::prove::each_nearby;
use crate::puzzle::Trend;

const SIMPLE_POSITIONS: usize = 300;
const MOST_SLOTS_TIDIED: usize = 400;

type Breach = (Vec<Int>, MoveName);

/// Of the moves that pass the test.
fn from(
    instance: &Rc<Instance<'_>>,
    trend: Trend,
    position: &[Int],
    test: &dyn Fn(&MoveName) -> bool,
) -> Outcome<Option<Breach>> {
    let mut found = None;
    instance.each_move_of_some_sets(position, true, &mut |name, after| {
        found = (test(name) && instance.breaks(trend, position, &after)?)
            .then(|| (position.to_vec(), name.clone()));
        Ok(if found.is_some() { Flow::Stop } else { Flow::Continue })
    })?;
    Ok(found)
}

/// With as many slots at their plainest as can be.
fn tidied(instance: &Rc<Instance<'_>>, trend: Trend, (mut position, name): Breach) -> Outcome<Breach> {
    for (slot, plain) in instance.layout()?.domains().map(plainest).enumerate().take(MOST_SLOTS_TIDIED) {
        let held = std::mem::replace(&mut position[slot], plain);
        if held != position[slot]
            && !instance
                .make_named(&name, &position)?
                .map_or(Ok(false), |after| instance.breaks(trend, &position, &after))?
        {
            position[slot] = held;
        }
    }
    Ok((position, name))
}

/// In the one instance of the task. The case in which the calculation fails shows where to look first.
pub fn in_one_instance(task: &Task<'_, '_>, trend: Trend, gap: Gap<'_>) -> Outcome<Option<Breach>> {
    let (instance, mut found) = (&task.context.instance, None);
    if instance.rules().is_written() {
        let samples = Example { instance: instance.clone(), binders: Vec::new() }.samples()?;
        let size = |sample: &Sample| (sample.before.len(), sample.before.iter().map(Int::abs).sum::<Int>());
        let breach = samples
            .into_iter()
            .ordered_by_key(size)
            .find(|sample| instance.breaks(trend, &sample.before, &sample.after) == Ok(true));
        return Ok(breach.map(|sample| (sample.before, sample.name)));
    }
    let layout = instance.layout()?;
    if instance.rules().heaps().is_some() {
        return from(instance, trend, instance.start()?, &|_| true);
    }
    if let Gap::Open(Failing::Move(rule, at), mut facts) = gap
        && let Some(at) = examples::numbers(&mut facts, &at, 0)
        && let Some(position) = examples::position(&facts, layout)
    {
        found = from(instance, trend, &position, &|name| name.index() == rule && name.at[..] == at)?;
    }
    let mut count = 0;
    if found.is_none() {
        each_nearby(
            layout,
            &layout.domains().map(plainest).gather_vec(),
            instance.budget(),
            &mut |position| {
                (found, count) = (from(instance, trend, position, &|_| true)?, count + 1);
                Ok(
                    if found.is_some()
                        || count * layout.slots().max(1) >= 16 * SIMPLE_POSITIONS
                        || count >= SIMPLE_POSITIONS
                    {
                        Flow::Stop
                    } else {
                        Flow::Continue
                    },
                )
            },
        )?;
    }
    let example = Example { instance: instance.clone(), binders: Vec::new() };
    for sample in if found.is_none() { example.samples()? } else { Vec::new() } {
        if found.is_none() && instance.breaks(trend, &sample.before, &sample.after)? {
            found = Some((sample.before, sample.name));
        }
    }
    found.map(|found| tidied(instance, trend, found)).transpose()
}

/// Tries every position.
pub fn anywhere(instance: &Rc<Instance<'_>>, trend: Trend) -> Outcome<Option<Breach>> {
    let mut positions = instance.layout()?.positions().ok_or(Fault::Varies)?;
    positions.find_map(|position| from(instance, trend, &position, &|_| true).transpose()).transpose()
}

/// A breach on one roomy board, with its numbers counted from one end of the board or the other.
pub fn for_all_sizes(task: &Task<'_, '_>, trend: Trend) -> Outcome<Option<Argument>> {
    let Some(example) = Example::near(task, 9).filter(|_| task.context.rules().has_slots()) else {
        return Ok(None);
    };
    let single =
        Task { context: Context::new(task.context.facts.world, &example.instance, None), ..task.clone() };
    let Err(gap) =
        tried(&single, || single.settle(&Argument { rule: Rule::EveryMove {}, written_out: false }))?
    else {
        return Ok(None);
    };
    let Some((position, name)) = in_one_instance(&single, trend, gap)? else { return Ok(None) };
    let layout = example.instance.layout()?;
    let (cells, tracks) = position.split_at(layout.cells());
    let usual = examples::usual(cells).cloned().unwrap_or_default();
    for from_the_end in [false, true] {
        let formula = |number: &Int| example.generalised(task, number, from_the_end);
        let exception = |(slot, value): (usize, &Int)| {
            let named = layout.board.as_ref().ok_or(Fault::Varies)?.indices(slot);
            Ok((named.iter().map(|index| formula(&(*index).into())).gather(), value.to_string()))
        };
        let except = cells
            .iter()
            .enumerate()
            .filter(|(_, value)| **value != usual)
            .map(exception)
            .gather::<Outcome<_>>()?;
        let position =
            Picked { usual: usual.to_string(), except, tracks: tracks.iter().map(formula).gather() };
        if let Some(found) = accepted(
            task,
            Rule::Breach { position, chosen: plays::chosen(&name, name.at.iter().map(formula).gather()) },
        )? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}
