//! The linear program whose solutions are weights that the moves cannot raise enough.
//!
//! Its margin is what the goal needs, less the most that the allowed moves gain. Every bound, on a slot, on
//! the goal or on a count, has a multiplier that adds to the margin in proportion to that bound.

use super::linear_program::{FREE, NON_NEGATIVE, Program};
use super::patterns::Weighting;
use super::weights::Weigher;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::model::{Allowance, Outcome};

/// Larger numbers are scaled down to this.
const WELL_SCALED: f64 = 1e6;

/// Near given counts, a bound that is further off than this cannot matter.
const FAR: f64 = 1e9;

#[derive(Clone, Copy)]
pub enum Aim<'c> {
    /// The smallest weights with a margin of 1.
    Margin,
    /// The same, measured from these counts, so that huge numbers cancel exactly.
    MarginNear(&'c [Int]),
    /// The most that is needed when no move gains more than 1. It stays well scaled at any size.
    Rate,
}

struct Builder<'b> {
    program: Program,
    aim: Aim<'b>,
    unit: f64,
    margin: Vec<(usize, f64)>,
}

impl Builder<'_> {
    fn multiplier(&mut self, amount: &Int) -> usize {
        let amount = amount.to_f64() / self.unit;
        let variable = match self.aim {
            Aim::MarginNear(_) if amount < -FAR => return self.program.variable(0.0, (0.0, 0.0)),
            Aim::Rate => self.program.variable(-amount, NON_NEGATIVE),
            _ => self.program.variable(1.0, NON_NEGATIVE),
        };
        self.margin.push((variable, amount));
        variable
    }
}

/// The pattern's unknowns, and then a multiplier for each of the goal's inequalities.
pub fn suggest(
    weigher: &Weigher<'_, '_>,
    weighting: &Weighting<'_>,
    allowance: &Allowance,
    aim: Aim<'_>,
) -> Outcome<Option<Vec<f64>>> {
    let Some(vectors) = &weigher.vectors else { return Ok(None) };
    let (layout, ranges) = (weigher.instance.layout()?, &weigher.region.ranges);
    let (zeros, mut base) = (vec![Int::ZERO; vectors.len()], weigher.instance.start()?.to_vec());
    let origin = if let Aim::MarginNear(counts) = aim { counts } else { &zeros };
    for ((_, vector), times) in vectors.iter().zip(origin) {
        vector.iter().for_each(|(slot, entry)| base[slot] += entry * times);
    }
    let gaps = ranges
        .iter()
        .zip(&base)
        .flat_map(|(range, at_base)| range.iter().flatten().map(move |bound| bound - at_base));
    let gaps = gaps
        .chain(weigher.inequalities.iter().map(|form| form.at(&base)))
        .filter(|_| !matches!(aim, Aim::MarginNear(_)));
    let unit = gaps.map(|gap| gap.to_f64().abs() / WELL_SCALED).fold(1.0, f64::max);
    let mut builder = Builder { program: Program::new(), aim, unit, margin: Vec::new() };
    let unknowns = (0..weighting.unknowns()).map(|_| builder.program.variable(0.0, FREE)).gather_vec();
    let weighed = |vector: &Sparse| {
        weighting.project(vector).iter().map(|(unknown, factor)| (unknown, factor.to_f64())).gather_vec()
    };

    // A slot's weight, with the premises added, is paid for by its lower or its upper bound.
    let premises = weigher.inequalities.iter().map(|form| builder.multiplier(&form.at(&base))).gather_vec();
    let mut by_slot = (0..layout.slots()).map(|slot| weighed(&Sparse::single(slot, Int::ONE))).gather_vec();
    for (terms, _) in by_slot.iter().zip(layout.domains()).filter(|(_, domain)| !domain.modulus().is_zero()) {
        builder.program.require(terms, (0.0, 0.0));
    }
    for (form, premise) in weigher.inequalities.iter().zip(&premises) {
        form.weights.iter().for_each(|(slot, factor)| by_slot[slot].push((*premise, factor.to_f64())));
    }
    for ((mut terms, [least, greatest]), at_base) in by_slot.into_iter().zip(ranges).zip(&base) {
        terms.extend(least.iter().map(|least| (builder.multiplier(&(least - at_base)), -1.0)));
        terms.extend(greatest.iter().map(|greatest| (builder.multiplier(&(at_base - greatest)), 1.0)));
        builder.program.require(&terms, (0.0, 0.0));
    }

    // A move's gain is paid for by the limit on all moves, or by the bounds on its own count.
    let total = allowance.total.as_ref().filter(|_| !matches!(aim, Aim::Rate));
    let rate = total.map(|total| (builder.multiplier(&(origin.iter().sum::<Int>() - total)), -1.0));
    for ((index, vector), at_origin) in vectors.iter().zip(origin) {
        let mut terms = weighed(vector).into_iter().chain(rate).gather_vec();
        let (least, greatest) = allowance.counts.get(index).cloned().unwrap_or_default();
        terms.extend(greatest.map(|greatest| (builder.multiplier(&(at_origin - greatest)), -1.0)));
        let range = match aim {
            Aim::Rate => (FREE.0, 1.0),
            _ if least == *at_origin => (FREE.0, 0.0),
            _ => {
                terms.push((builder.multiplier(&(least - at_origin)), 1.0));
                (0.0, 0.0)
            }
        };
        builder.program.require(&terms, range);
    }
    if !matches!(aim, Aim::Rate) {
        builder.program.require(&builder.margin, (1.0, FREE.1));
    }
    let values = builder.program.solve(weigher.instance.budget())?;
    Ok(values.map(|values| unknowns.iter().chain(&premises).map(|variable| values[*variable]).gather()))
}
