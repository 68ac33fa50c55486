//! Adds up multiples of a system's invariants, in search of few and small weights.

use std::cmp::Reverse;

use itertools::Itertools;

use super::choose::LARGE_SYSTEM;
use crate::algebra::Reduction;
use crate::base::budget::{Budget, Limit};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// What each different size of weight costs a reader.
pub const COST_OF_A_VALUE: u64 = 6;
pub const MOST_GENERATORS: usize = 12;
/// The entries that one search may look at, trying all combinations or improving step by step.
const EFFORT: usize = 60_000;

/// What is wanted of an invariant: its modulus, and that its value on each probe passes the test.
pub struct Demand<'a> {
    pub modulus: &'a Int,
    pub probes: &'a [Sparse],
    pub passes: &'a dyn Fn(&Int) -> bool,
}

/// Lower is nicer: the cost to a reader, then ties by size, by signs and by beginning early.
type Ugliness = (u64, usize, usize, Reverse<Vec<Int>>);

/// A candidate is its weights followed by its values on the probes, so that both add up together.
pub struct Combiner<'a> {
    pub demand: &'a Demand<'a>,
    /// How much of the board each weight stands for.
    pub shares: Vec<usize>,
    pub most_generators: usize,
    pub budget: &'a Budget<'a>,
}

impl Combiner<'_> {
    pub fn nicest(
        &self,
        reduction: &Reduction,
        probes: &[Sparse],
    ) -> Result<Option<(Ugliness, Vec<Int>)>, Limit> {
        let (mut generators, orders) = self.generators(reduction, probes)?;
        let Some(length) = generators.first().map(Vec::len) else { return Ok(None) };
        if self.demand.modulus.is_zero() {
            self.shorten(&mut generators)?;
        }
        let combinations =
            orders.iter().try_fold(length, |count, order| count.checked_mul(order.to_usize()?));
        let mut best = None;
        if combinations.is_some_and(|count| count <= EFFORT) {
            let shift = if self.demand.modulus.is_zero() { 1 } else { 0 };
            let ranges = orders.iter().map(|order| -shift..order.to_i64().unwrap_or(0) - shift);
            for times in ranges.multi_cartesian_product() {
                let terms = generators.iter().zip(times).filter(|(_, times)| *times != 0);
                self.offer(
                    terms.fold(vec![Int::ZERO; length], |sum, (term, times)| {
                        self.plus(&sum, &times.into(), term)
                    }),
                    &mut best,
                )?;
            }
        } else {
            // A sum with unequal coefficients tends to tell several probes apart at once.
            let mixture = (1..)
                .zip(&generators)
                .fold(vec![Int::ZERO; length], |sum, (times, term)| self.plus(&sum, &Int::from(times), term));
            generators
                .iter()
                .cloned()
                .chain([mixture])
                .try_for_each(|candidate| self.offer(candidate, &mut best))?;
        }
        let mut effort = 0;
        while let Some((_, current)) = best.clone().filter(|_| effort < EFFORT) {
            for neighbour in self.neighbours(&current, &generators).take(1 + EFFORT / length) {
                effort += length;
                self.offer(neighbour, &mut best)?;
            }
            if best.as_ref().is_some_and(|(_, better)| *better == current) {
                break;
            }
        }
        Ok(best)
    }

    /// Invariants with the demanded modulus that generate the others, those that see a probe first; and how
    /// many multiples of each to try.
    fn generators(
        &self,
        reduction: &Reduction,
        probes: &[Sparse],
    ) -> Result<(Vec<Vec<Int>>, Vec<Int>), Limit> {
        let modulus = self.demand.modulus;
        let orders = reduction.cycles.iter().map(|cycle| cycle.modulus.gcd(modulus)).gather_vec();
        let classes: Vec<_> = probes
            .iter()
            .map(|probe| reduction.class(&probe.to_dense(reduction.width), self.budget))
            .try_gather()?;
        let usable = (0..orders.len()).filter(|cycle| {
            if modulus.is_zero() { orders[*cycle].is_zero() } else { !orders[*cycle].is_one() }
        });
        let (mut seeing, blind): (Vec<_>, Vec<_>) = usable
            .partition(|cycle| classes.iter().any(|class| !class[*cycle].is_multiple_of(&orders[*cycle])));
        if !seeing.is_empty() {
            seeing.extend(blind);
        }
        seeing.truncate((MOST_GENERATORS * LARGE_SYSTEM / reduction.size()).clamp(1, self.most_generators));
        let lift = |cycle: &usize| {
            let scale = if modulus.is_zero() { Int::ONE } else { modulus.div_floor(&orders[*cycle]) };
            let weights = reduction.weights(&reduction.cycles[*cycle], self.budget)?;
            let entries = weights.iter().chain(classes.iter().map(|class| &class[*cycle]));
            Ok::<_, Limit>(entries.map(|entry| (entry * &scale).nearest_residue(modulus)).gather())
        };
        let multiples =
            seeing.iter().map(|cycle| if modulus.is_zero() { 3.into() } else { orders[*cycle].clone() });
        Ok((seeing.iter().map(lift).try_gather()?, multiples.gather()))
    }

    fn plus(&self, sum: &[Int], times: &Int, term: &[Int]) -> Vec<Int> {
        sum.iter()
            .zip(term)
            .map(|(entry, other)| (entry + times * other).nearest_residue(self.demand.modulus))
            .gather()
    }

    /// Makes exact generators short, by taking from each its nearest multiple of each other.
    fn shorten(&self, generators: &mut [Vec<Int>]) -> Result<(), Limit> {
        let dot =
            |a: &[Int], b: &[Int]| a.iter().zip(b).take(self.shares.len()).map(|(a, b)| a * b).sum::<Int>();
        let rounds = (4 * EFFORT / (generators.len().pow(2) * generators[0].len())).min(16);
        for (long, short) in (0..rounds)
            .flat_map(|_| (0..generators.len()).array_combinations())
            .flat_map(|[a, b]| [(a, b), (b, a)])
            .gather_vec()
        {
            let square = dot(&generators[short], &generators[short]);
            self.budget.spend(8 * square.words() * generators[short].len())?;
            let times = dot(&generators[long], &generators[short]);
            let times = (&times - times.nearest_residue(&square)).div_floor(&square);
            generators[long] = self.plus(&generators[long], &-times, &generators[short]);
        }
        Ok(())
    }

    /// The candidate rescaled to make a weight 1, and shifted by one generator, perhaps to make a weight 0.
    fn neighbours<'n>(
        &'n self,
        current: &'n [Int],
        generators: &'n [Vec<Int>],
    ) -> impl Iterator<Item = Vec<Int>> {
        let modulus = self.demand.modulus;
        let places =
            move |vector: &'n [Int]| (0..self.shares.len()).filter(|place| !vector[*place].is_zero()).take(6);
        let scales =
            places(current).filter_map(|place| current[place].inverse(modulus)).chain([Int::MINUS_ONE]);
        let rescaled = scales.map(move |scale| self.plus(current, &(scale - Int::ONE), current));
        let shifted = generators.iter().flat_map(move |generator| {
            let clearing = places(generator)
                .filter_map(|place| Some(-&current[place] * generator[place].inverse(modulus)?));
            let times =
                [Int::ONE, Int::MINUS_ONE].into_iter().chain(clearing).map(|times| times.modulo(modulus));
            times
                .filter(|times| !times.is_zero())
                .unique()
                .map(move |times| self.plus(current, &times, generator))
        });
        rescaled.chain(shifted)
    }

    fn offer(&self, candidate: Vec<Int>, best: &mut Option<(Ugliness, Vec<Int>)>) -> Result<(), Limit> {
        self.budget.spend(16 * candidate.iter().map(Int::words).sum::<usize>())?;
        let (weights, values) = candidate.split_at(self.shares.len());
        if !values.iter().all(self.demand.passes) {
            return Ok(());
        }
        let used =
            || weights.iter().zip(&self.shares).filter(|(weight, share)| !weight.is_zero() && **share > 0);
        let sizes = used().map(|(weight, _)| weight.abs()).ordered().dedup().gather_vec();
        let cost =
            COST_OF_A_VALUE * sizes.len() as u64 + 2 * sizes.last().map_or(0, |largest| largest.bits() - 1);
        let negatives = used().filter(|(weight, _)| weight.is_negative()).map(|(_, share)| share).sum();
        let ugliness = (
            cost,
            used().map(|(_, share)| share).sum(),
            negatives,
            Reverse(weights.iter().map(Int::abs).chain(weights.iter().cloned()).gather()),
        );
        if best.as_ref().is_none_or(|(least, _)| ugliness < *least) {
            *best = Some((ugliness, candidate));
        }
        Ok(())
    }
}
