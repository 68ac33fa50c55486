//! Goes through the positions, the simplest first.

use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::model::{Domain, Flow, Layout, Outcome};

type Visit<'v> = &'v mut dyn FnMut(&[Int]) -> Outcome<Flow>;

/// Visits every position, those that differ least from `centre` first.
pub fn each_nearby(layout: &Layout, centre: &[Int], budget: &Budget<'_>, visit: Visit<'_>) -> Outcome<Flow> {
    let mut position = centre.to_vec();
    for distance in 0.. {
        let mut is_empty = true;
        let flow = each_at(layout, &mut position, 0, distance, budget, &mut |position| {
            is_empty = false;
            visit(position)
        })?;
        if is_empty || flow == Flow::Stop {
            return Ok(flow);
        }
    }
    Ok(Flow::Continue)
}

/// Spends exactly `distance` on changing the slots from `first` on.
fn each_at(
    layout: &Layout,
    position: &mut [Int],
    first: usize,
    distance: i64,
    budget: &Budget<'_>,
    visit: Visit<'_>,
) -> Outcome<Flow> {
    if distance == 0 {
        return visit(position);
    }
    for slot in first..position.len() {
        let (before, domain) = (position[slot].clone(), layout.domain(slot));
        for offset in (1..=distance).rev().flat_map(|size| [size, -size]) {
            budget.spend(8)?;
            let is_new =
                !matches!(domain, Domain::Modular(modulus) if offset < 0 || *modulus <= offset.into());
            let Some(value) = domain.admit(&before + Int::from(offset)).filter(|_| is_new) else { continue };
            position[slot] = value;
            if each_at(layout, position, slot + 1, distance - offset.abs(), budget, visit)? == Flow::Stop {
                return Ok(Flow::Stop);
            }
        }
        position[slot] = before;
    }
    Ok(Flow::Continue)
}
