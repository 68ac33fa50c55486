//! Guesses that a game is a sum of its slots, each with the Grundy values that it has by itself.

use std::rc::Rc;

use itertools::Itertools;

use super::fit::{Sample, holds_for};
use crate::base::int::Int;
use crate::certificate::{Losing, Periodic};
use crate::model::{GameGraph, Instance, Outcome};
use crate::prove::on_trial;

const LONGEST_TABLE: usize = 64;
const MOST_SLOTS: usize = 64;
const STEPS_FOR_THE_TABLES: u64 = 30_000_000;

pub fn nim_sum(
    instance: &Rc<Instance<'_>>,
    graph: &mut GameGraph,
    samples: &[Sample],
) -> Outcome<Option<Losing>> {
    let layout = instance.layout()?;
    if !(2..=MOST_SLOTS).contains(&layout.slots())
        || layout.domains().any(|domain| domain.least() != Some(Int::ZERO))
    {
        return Ok(None);
    }
    let tables = on_trial(instance.budget(), STEPS_FOR_THE_TABLES, || {
        let mut tables = Vec::new();
        for (slot, domain) in layout.domains().enumerate() {
            let size = domain.size().and_then(|size| size.to_usize()).filter(|size| *size <= LONGEST_TABLE);
            let (mut alone, mut values) = (layout.lowest(), Vec::new());
            for value in 0..size.unwrap_or(LONGEST_TABLE) {
                alone[slot] = value.into();
                let place = graph.solve(instance, &alone)?;
                let Some(number) = graph.number(place) else { return Ok(None) };
                values.push(number);
            }
            tables.push(match Periodic::apparent(&values).filter(|pattern| pattern.prefix.is_empty()) {
                _ if values.len() > 2 && values.iter().copied().eq(0..values.len() as u32) => None,
                Some(pattern) => Some(pattern.cycle),
                None if size.is_some() => Some(values),
                None => return Ok(None),
            });
        }
        Ok(Some(tables))
    })?;
    let matters = |table: &&Option<Vec<u32>>| table.as_ref().is_none_or(|table| !table.iter().all_equal());
    let tables = tables.filter(|tables| tables.iter().filter(matters).count() > 1);
    Ok(tables.map(Losing::NimSum).filter(|losing| holds_for(losing, samples)))
}
