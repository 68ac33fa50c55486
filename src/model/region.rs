//! One alternative of a condition as a box of values, with the linear constraints that hold inside it.

use std::rc::Rc;

use itertools::Itertools;

use super::affine::Affine;
use super::conditions::{Alternative, Constraint, Relation};
use super::fault::Outcome;
use super::instance::Instance;
use super::layout::Layout;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// The least and the greatest value, where there is one.
pub type Range = [Option<Int>; 2];

/// The positions within some bounds that meet some linear constraints.
#[derive(Clone, Debug)]
pub struct Region {
    pub ranges: Vec<Range>,
    pub constraints: Vec<Constraint>,
}

impl Constraint {
    /// The forms that the constraint keeps at or below 0.
    pub fn inequalities(&self) -> Vec<Affine> {
        match self.relation {
            Relation::Zero => vec![self.form.clone(), self.form.times(&Int::MINUS_ONE)],
            Relation::AtMostZero => vec![self.form.clone()],
            _ => Vec::new(),
        }
    }
}

impl Region {
    /// The slot that has all of the total, if the region leaves nothing for the others.
    pub fn gathering_place(&self, total: &Int) -> Option<usize> {
        let mut is_open = self.ranges.iter().map(|[_, most]| *most != Some(Int::ZERO)).gather_vec();
        for form in self.inequalities().filter(|form| form.constant.is_zero()) {
            if form.weights.iter().all(|(_, weight)| weight.is_positive()) {
                form.weights.iter().for_each(|(slot, _)| is_open[slot] = false);
            }
        }
        let floors = self.ranges.iter().map(|[least, _]| least.as_ref().filter(|least| !least.is_negative()));
        let full = floors.gather::<Option<Vec<_>>>()?.into_iter().position(|least| least == total);
        full.or(is_open.into_iter().positions(|is_open| is_open).exactly_one().ok())
            .filter(|_| total.is_positive())
    }

    /// Each slot's bounds, narrowed by the alternative.
    pub fn new(alternative: &Alternative, layout: &Layout) -> Region {
        let ranges = layout.domains().map(|domain| [domain.least(), domain.greatest()]).gather();
        let equal = alternative.level.iter().cloned().flatten().tuple_windows();
        let equal = equal.map(|(a, b)| Constraint {
            form: Affine::slot(a).minus(&Affine::slot(b)),
            relation: Relation::Zero,
        });
        let mut region =
            Region { ranges, constraints: alternative.constraints.iter().cloned().chain(equal).gather() };
        for (slot, value) in &alternative.fixed {
            region.narrow(*slot, [Some(value.clone()), Some(value.clone())]);
        }
        let on_one_slot =
            alternative.constraints.iter().filter(|constraint| constraint.only_slot().is_some());
        on_one_slot.flat_map(Constraint::inequalities).for_each(|form| region.narrow_by(&form));
        region
    }

    fn narrow(&mut self, slot: usize, [least, greatest]: Range) {
        let [old_least, old_greatest] = std::mem::take(&mut self.ranges[slot]);
        self.ranges[slot] = [old_least.max(least), old_greatest.into_iter().chain(greatest).min()];
    }

    /// Narrows each slot to what `form <= 0` allows when the others are as helpful as they can be.
    pub(super) fn narrow_by(&mut self, form: &Affine) {
        let least_terms =
            form.weights.iter().map(|(slot, weight)| self.least_term(slot, weight)).gather_vec();
        let unbounded = least_terms.iter().filter(|term| term.is_none()).count();
        let least = least_terms.iter().flatten().sum::<Int>() + &form.constant;
        for ((slot, weight), least_term) in form.weights.iter().zip(least_terms) {
            if unbounded == usize::from(least_term.is_none()) {
                let room = least_term.unwrap_or_default() - &least;
                self.narrow(
                    slot,
                    if weight.is_negative() {
                        [Some(room.div_ceil(weight)), None]
                    } else {
                        [None, Some(room.div_floor(weight))]
                    },
                );
            }
        }
    }

    /// An index past the slots is an unknown integer.
    pub(super) fn least_term(&self, slot: usize, weight: &Int) -> Option<Int> {
        Some(weight * self.ranges.get(slot)?[usize::from(weight.is_negative())].as_ref()?)
    }

    /// The least value of a weighted sum on the box; `None` if it has none.
    pub fn least(&self, weights: &Sparse) -> Option<Int> {
        weights.iter().map(|(slot, weight)| self.least_term(slot, weight)).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.iter().any(|range| matches!(range, [Some(least), Some(greatest)] if least > greatest))
    }

    /// Forms that are at most 0 throughout it.
    pub fn inequalities(&self) -> impl Iterator<Item = Affine> + '_ {
        self.constraints.iter().flat_map(Constraint::inequalities)
    }
}

impl Instance<'_> {
    /// The goal's alternatives, each with its region, without those whose box is empty.
    pub fn goal_regions(self: &Rc<Self>) -> Outcome<Vec<(Alternative, Region)>> {
        let (layout, alternatives) = (self.layout()?, self.goal_alternatives()?);
        self.budget().spend(32 * layout.slots() * alternatives.len())?;
        self.budget()
            .require_memory((2 * size_of::<Range>() * layout.slots()).saturating_mul(alternatives.len()))?;
        let regions =
            alternatives.into_iter().map(|alternative| (Region::new(&alternative, layout), alternative));
        Ok(regions
            .filter(|(region, _)| !region.is_empty())
            .map(|(region, alternative)| (alternative, region))
            .gather())
    }
}
