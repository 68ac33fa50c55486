//! Finds weights that the moves cannot raise enough, by a linear program made exact.

use std::rc::Rc;

use itertools::Itertools;

use super::linear_program::in_whole_numbers;
use super::patterns::{WeightPattern, Weighting};
use super::weight_program::{Aim, suggest};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Premise, Weight};
use crate::model::{Affine, Allowance, Geometry, Instance, Outcome, Region};

const MOST_SLOTS: usize = 5000;
const MOST_FOCAL_CELLS: usize = 3;

/// The simple sums are each tried against every move only while that is this little work.
const MOST_SIMPLE_TESTS: usize = 20_000;

/// One alternative of the goal, in a puzzle whose moves are all listed.
pub struct Weigher<'w, 'a> {
    pub instance: &'w Rc<Instance<'a>>,
    pub region: &'w Region,
    pub twins: Vec<usize>,
    /// What each move without an earlier twin adds; `None` unless all add fixed vectors.
    pub vectors: Option<Vec<(usize, Sparse)>>,
    pub inequalities: Vec<Affine>,
}

/// The total and each slot, and their negatives.
fn simple_sums(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Sparse>> {
    let layout = instance.layout()?;
    let slots = (0..layout.slots()).filter(|slot| layout.domain(*slot).modulus().is_zero());
    let is_cheap = layout.slots() * instance.listed_moves()?.len() <= MOST_SIMPLE_TESTS;
    let singles = slots.clone().filter(|_| is_cheap).map(|slot| Sparse::single(slot, Int::ONE));
    let sums =
        singles.chain([slots.map(|slot| (slot, Int::ONE)).gather()]).filter(|sum| !sum.is_empty()).unique();
    Ok(sums.flat_map(|sum| [sum.times(&Int::MINUS_ONE), sum]).gather())
}

/// Simple sums that can fall but never rise, and that the goal keeps above some floor, for cutting a search short.
pub fn monovariants(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Sparse>> {
    let (regions, mut monovariants) = (instance.goal_regions()?, Vec::new());
    let anywhere = Region::new(&Default::default(), instance.layout()?);
    let never_rises = |sum: &Sparse| -> Outcome<bool> {
        Ok(instance.most_gains(sum)?.iter().all(|gain| gain.as_ref().is_some_and(|gain| !gain.is_positive())))
    };
    for sum in simple_sums(instance)? {
        let floor = regions.iter().map(|(_, region)| region.least(&sum)).min().flatten();
        if floor > anywhere.least(&sum) && never_rises(&sum)? && !never_rises(&sum.times(&Int::MINUS_ONE))? {
            monovariants.push(sum);
        }
    }
    Ok(monovariants)
}

impl<'w, 'a> Weigher<'w, 'a> {
    pub fn new(instance: &'w Rc<Instance<'a>>, region: &'w Region) -> Outcome<Weigher<'w, 'a>> {
        at_most(region.ranges.len(), MOST_SLOTS, "the linear program has", "slots")?;
        let (twins, effects) = (instance.twins()?, instance.slot_vectors()?);
        let firsts = (0..twins.len()).filter(|index| twins[*index] == *index);
        let vectors = effects.are_fixed().then(|| {
            firsts
                .map(|index| (index, effects.rows[index].clone()))
                .filter(|(_, row)| !row.is_empty())
                .gather()
        });
        Ok(Weigher { instance, region, twins, vectors, inequalities: region.inequalities().gather() })
    }

    pub fn holds(&self, weight: &Weight, allowance: &Allowance) -> Outcome<bool> {
        let Some(floor) = self.region.floor(weight, self.instance.budget())? else { return Ok(false) };
        let need = floor - weight.weights.dot(self.instance.start()?);
        Ok(allowance.falls_short(&self.instance.most_gains(&weight.weights)?, &self.twins, &need))
    }

    /// The weight that reads best: a simple sum, then one that follows a pattern, then any.
    pub fn nicest(&self, allowance: &Allowance) -> Outcome<Option<Weight>> {
        let any = self.any(allowance)?;
        if any.is_none() && self.vectors.is_some() {
            return Ok(None);
        }
        for weights in simple_sums(self.instance)? {
            let simple = Weight { weights, premises: Vec::new() };
            if self.holds(&simple, allowance)? {
                return Ok(Some(simple));
            }
        }
        for pattern in self.patterns()? {
            if let Some(weight) = self.solve(pattern, allowance, Aim::Margin)? {
                return Ok(Some(weight));
            }
        }
        Ok(any)
    }

    pub fn any(&self, allowance: &Allowance) -> Outcome<Option<Weight>> {
        match self.solve(WeightPattern::Free, allowance, Aim::Margin)? {
            None if allowance.total.is_some() && allowance.counts.is_empty() => {
                self.solve(WeightPattern::Free, allowance, Aim::Rate)
            }
            found => Ok(found),
        }
    }

    /// For huge counts that lie near the given ones, one for each of `vectors`.
    pub fn near(&self, allowance: &Allowance, counts: &[Int]) -> Outcome<Option<Weight>> {
        self.solve(WeightPattern::Free, allowance, Aim::MarginNear(counts))
    }

    fn patterns(&self) -> Outcome<Vec<WeightPattern>> {
        let Some(board) = self.instance.layout()?.board.as_ref().filter(|board| board.cells.len() > 2) else {
            return Ok(Vec::new());
        };
        if board.geometry == Geometry::Graph {
            return Ok(vec![WeightPattern::Uniform]);
        }
        let start = self.instance.start()?;
        let is_wanted =
            |slot: &usize| self.region.ranges[*slot][0].as_ref().is_some_and(|least| *least > start[*slot]);
        let is_unwanted = |slot: &usize| {
            self.region.ranges[*slot][1].as_ref().is_some_and(|greatest| *greatest < start[*slot])
        };
        let few = |test: &dyn Fn(&usize) -> bool| {
            Some((0..board.cells.len()).filter(test).gather_vec())
                .filter(|slots| slots.len() <= MOST_FOCAL_CELLS)
        };
        let focal = few(&is_wanted)
            .into_iter()
            .chain(few(&is_unwanted))
            .flatten()
            .map(|slot| WeightPattern::Distance(board.cells[slot]));
        let shaped =
            if board.dimensions() == 1 { WeightPattern::Quadratic } else { WeightPattern::Blocks(2) };
        let chessboard = WeightPattern::Stripes { down: 1, right: 1, period: 2 };
        Ok([WeightPattern::Uniform, WeightPattern::Linear, chessboard, shaped]
            .into_iter()
            .chain(focal)
            .chain([WeightPattern::Mirrored])
            .gather())
    }

    /// Solves the linear program, and rounds its answer until the exact test passes.
    fn solve(&self, pattern: WeightPattern, allowance: &Allowance, aim: Aim<'_>) -> Outcome<Option<Weight>> {
        let layout = self.instance.layout()?;
        let weighting = Weighting { pattern, board: layout.board.as_ref(), coordinates: layout.slots() };
        let Some(chosen) = suggest(self, &weighting, allowance, aim)? else { return Ok(None) };
        let unknowns = weighting.unknowns();
        let nothing = vec![Int::ZERO; chosen.len()];
        for whole in in_whole_numbers(&chosen).chain([nothing]) {
            let used =
                self.inequalities.iter().zip(&whole[unknowns..]).filter(|(_, times)| times.is_positive());
            let premises = used.map(|(form, times)| Premise {
                weights: form.weights.clone(),
                constant: form.constant.clone(),
                times: times.clone(),
            });
            let weights = weighting.weights(&whole).map(|slot, weight| {
                if layout.domain(slot).modulus().is_zero() { weight.clone() } else { Int::ZERO }
            });
            let weight = Weight { weights, premises: premises.gather() };
            if self.holds(&weight, allowance)? {
                return Ok(Some(weight));
            }
        }
        Ok(None)
    }
}
