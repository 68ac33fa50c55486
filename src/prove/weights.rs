//! Finds weights that the moves cannot raise enough, by a linear program made exact.

use std::rc::Rc;

use itertools::Itertools;

use super::linear_program::{FREE, NON_NEGATIVE, Program, in_whole_numbers};
use super::patterns::{Pattern, Weighting};
use crate::base::budget::at_most;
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
    inequalities: Vec<Affine>,
}

/// The total and each slot, and their negatives.
fn simple_sums(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Sparse>> {
    let layout = instance.layout()?;
    let slots = (0..layout.slots()).filter(|slot| layout.domain(*slot).modulus().is_zero());
    let is_cheap = layout.slots() * instance.listed_moves()?.len() <= MOST_SIMPLE_TESTS;
    let singles = slots.clone().filter(|_| is_cheap).map(|slot| Sparse::single(slot, Int::ONE));
    let sums =
        singles.chain([slots.map(|slot| (slot, Int::ONE)).collect()]).filter(|sum| !sum.is_empty()).unique();
    Ok(sums.flat_map(|sum| [sum.times(&Int::MINUS_ONE), sum]).collect())
}

/// Simple sums that can fall but never rise, and that the goal keeps above some floor, for cutting a search short.
pub fn fences(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Sparse>> {
    let (regions, mut fences) = (instance.goal_regions()?, Vec::new());
    let anywhere = Region::new(&Default::default(), instance.layout()?);
    let never_rises = |sum: &Sparse| -> Outcome<bool> {
        Ok(instance.most_gains(sum)?.iter().all(|gain| gain.as_ref().is_some_and(|gain| !gain.is_positive())))
    };
    for sum in simple_sums(instance)? {
        let floor = regions.iter().map(|(_, region)| region.least(&sum)).min().flatten();
        if floor > anywhere.least(&sum) && never_rises(&sum)? && !never_rises(&sum.times(&Int::MINUS_ONE))? {
            fences.push(sum);
        }
    }
    Ok(fences)
}

impl<'w, 'a> Weigher<'w, 'a> {
    pub fn new(instance: &'w Rc<Instance<'a>>, region: &'w Region) -> Outcome<Weigher<'w, 'a>> {
        at_most(region.ranges.len(), MOST_SLOTS, "the linear program has", "slots")?;
        let (twins, own) = (instance.twins()?, instance.slot_vectors()?);
        let firsts = (0..twins.len()).filter(|index| twins[*index] == *index);
        let vectors = own.are_fixed().then(|| {
            firsts.map(|index| (index, own.rows[index].clone())).filter(|(_, row)| !row.is_empty()).collect()
        });
        Ok(Weigher { instance, region, twins, vectors, inequalities: region.inequalities().collect() })
    }

    fn holds(&self, weight: &Weight, allowance: &Allowance) -> Outcome<bool> {
        let Some(floor) = self.region.floor(weight) else { return Ok(false) };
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
            if let Some(weight) = self.solve(pattern, allowance, false)? {
                return Ok(Some(weight));
            }
        }
        Ok(any)
    }

    pub fn any(&self, allowance: &Allowance) -> Outcome<Option<Weight>> {
        match self.solve(Pattern::Free, allowance, false)? {
            None if allowance.total.is_some() && allowance.counts.is_empty() => {
                self.solve(Pattern::Free, allowance, true)
            }
            found => Ok(found),
        }
    }

    fn patterns(&self) -> Outcome<Vec<Pattern>> {
        let Some(board) = self.instance.layout()?.board.as_ref().filter(|board| board.cells.len() > 2) else {
            return Ok(Vec::new());
        };
        if board.geometry == Geometry::Graph {
            return Ok(vec![Pattern::Uniform]);
        }
        let start = self.instance.start()?;
        let is_wanted =
            |slot: &usize| self.region.ranges[*slot][0].as_ref().is_some_and(|least| *least > start[*slot]);
        let is_unwanted = |slot: &usize| {
            self.region.ranges[*slot][1].as_ref().is_some_and(|greatest| *greatest < start[*slot])
        };
        let few = |test: &dyn Fn(&usize) -> bool| {
            Some((0..board.cells.len()).filter(test).collect_vec())
                .filter(|slots| slots.len() <= MOST_FOCAL_CELLS)
        };
        let focal = few(&is_wanted)
            .into_iter()
            .chain(few(&is_unwanted))
            .flatten()
            .map(|slot| Pattern::Distance(board.cells[slot]));
        let shaped = if board.dimensions() == 1 { Pattern::Quadratic } else { Pattern::Blocks(2) };
        let chessboard = Pattern::Stripes { down: 1, right: 1, period: 2 };
        Ok([Pattern::Uniform, Pattern::Linear, chessboard, shaped]
            .into_iter()
            .chain(focal)
            .chain([Pattern::Mirrored])
            .collect())
    }

    /// Seeks the smallest weights that fall short by a margin. With `is_rate`, seeks instead the most that
    /// is needed when no move gains more than 1, which stays well scaled however many moves there are.
    fn solve(&self, pattern: Pattern, allowance: &Allowance, is_rate: bool) -> Outcome<Option<Weight>> {
        let Some(vectors) = &self.vectors else { return Ok(None) };
        let (layout, start) = (self.instance.layout()?, self.instance.start()?);
        let weighting = Weighting { pattern, board: layout.board.as_ref(), coordinates: layout.slots() };
        let in_unknowns = |vector: &Sparse| {
            weighting.project(vector).iter().map(|(unknown, factor)| (unknown, factor.to_f64())).collect_vec()
        };
        let gaps = self
            .region
            .ranges
            .iter()
            .zip(start)
            .flat_map(|(range, own)| range.iter().flatten().map(move |bound| bound - own));
        let unit = gaps
            .chain(self.inequalities.iter().map(|form| form.at(start)))
            .map(|gap| gap.to_f64().abs() / 1e6)
            .fold(1.0, f64::max);

        let mut program = Program::new();
        (0..weighting.unknowns()).for_each(|_| _ = program.variable(0.0, FREE));
        // Each of these is at least 0, and adds so much to the margin: the need, less the most that moves gain.
        let mut margin = Vec::new();
        let mut adding = |program: &mut Program, amount: f64, cost: f64| {
            let variable = program.variable(if is_rate { -amount / unit } else { cost }, NON_NEGATIVE);
            margin.push((variable, amount / unit));
            variable
        };
        let premises = self
            .inequalities
            .iter()
            .map(|form| adding(&mut program, form.at(start).to_f64(), 1.0))
            .collect_vec();
        let mut lowered =
            (0..layout.slots()).map(|slot| in_unknowns(&Sparse::single(slot, Int::ONE))).collect_vec();
        for (terms, _) in
            lowered.iter().zip(layout.domains()).filter(|(_, domain)| !domain.modulus().is_zero())
        {
            program.require(terms, (0.0, 0.0));
        }
        for (form, premise) in self.inequalities.iter().zip(&premises) {
            form.weights.iter().for_each(|(slot, factor)| lowered[slot].push((*premise, factor.to_f64())));
        }
        for (slot, mut terms) in lowered.into_iter().enumerate() {
            for (bound, sign) in self.region.ranges[slot].iter().zip([1.0, -1.0]) {
                terms.extend(
                    bound.iter().map(|bound| {
                        (adding(&mut program, sign * (bound - &start[slot]).to_f64(), 1.0), -sign)
                    }),
                );
            }
            program.require(&terms, (0.0, 0.0));
        }
        let rate = allowance
            .total
            .as_ref()
            .filter(|_| !is_rate)
            .map(|total| (adding(&mut program, -total.to_f64(), 1.0), -1.0));
        for (index, vector) in vectors {
            let mut terms = in_unknowns(vector).into_iter().chain(rate).collect_vec();
            if let Some((least, greatest)) = allowance.counts.get(index) {
                terms.push((adding(&mut program, least.to_f64(), 1.0), 1.0));
                terms.extend(
                    greatest.iter().map(|greatest| (adding(&mut program, -greatest.to_f64(), 1.0), -1.0)),
                );
            }
            program.require(&terms, (FREE.0, if is_rate { 1.0 } else { 0.0 }));
        }
        if !is_rate {
            program.require(&margin, (1.0, FREE.1));
        }
        let Some(values) = program.solve(self.instance.budget())? else { return Ok(None) };

        let unknowns = weighting.unknowns();
        let chosen = values[..unknowns]
            .iter()
            .copied()
            .chain(premises.iter().map(|premise| values[*premise]))
            .collect_vec();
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
            let weight = Weight { weights, premises: premises.collect() };
            if self.holds(&weight, allowance)? {
                return Ok(Some(weight));
            }
        }
        Ok(None)
    }
}
