//! Sets of numbers that recur near each power of 2 or of 4.

use itertools::{Itertools, iproduct};

use super::sloped;
use crate::automata::{Linear, Logic, Made, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::expression::{apply, built, compare, constant, over};
use crate::puzzle::{Op, Source, Term, TermKind};

/// Runs are read off between these values, where a small shift is plain to tell from a power.
const TELLING: std::ops::Range<i64> = 1 << 10..1 << 13;
const LARGEST_SHIFT: i64 = 15;
const LARGEST_FACTOR: i64 = 31;
const MOST_SHAPES: usize = 64;

/// Beyond this exponent a band lies far above its exponent.
const SMALL_EXPONENTS: u32 = 12;

/// `factor * power + shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Edge {
    factor: i64,
    shift: i64,
}

/// The n with `low <= scale * n <= high` for some power of the base, from the exponent `first` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bands {
    base: i64,
    scale: i64,
    low: Edge,
    high: Edge,
    first: u32,
    /// No member of the domain needs an exponent more than this above itself.
    slack: i64,
}

impl Edge {
    fn near(value: i64, power: i64) -> Option<Edge> {
        let factor = (value + power / 2) / power;
        let shift = value - factor * power;
        ((1..=LARGEST_FACTOR).contains(&factor) && shift.abs() <= LARGEST_SHIFT)
            .then_some(Edge { factor, shift })
    }

    fn at(self, power: i64) -> i64 {
        self.factor * power + self.shift
    }

    fn cost(self) -> usize {
        2 + usize::from(self.factor > 1) + usize::from(self.shift != 0)
    }
}

impl Bands {
    /// Those that one of these runs, given by both its ends, may belong to. The domain begins at `least`.
    pub fn through(runs: impl Iterator<Item = (i64, i64)>, least: i64) -> Vec<Bands> {
        let telling = runs.filter(|(low, _)| TELLING.contains(low));
        let shapes = iproduct!(telling, [2i64, 4], [1, 3]).filter_map(|((low, high), base, scale)| {
            let mut powers = (1..=16).rev().map(|exponent| base.pow(exponent)).filter(|power| *power >= 64);
            let edges = |power| Edge::near(scale * low, power).zip(Edge::near(scale * high, power));
            let (low, high) = powers.find_map(edges)?;
            (scale == 1 || low.factor % scale != 0).then_some(Bands {
                base,
                scale,
                low,
                high,
                first: 0,
                slack: 0,
            })
        });
        let shapes = shapes.unique().ordered_by_key(Bands::cost).take(MOST_SHAPES);
        iproduct!(shapes, 0..5).filter_map(|(shape, first)| Bands { first, ..shape }.above(least)).gather()
    }

    /// With the slack that a domain from `least` needs; `None` if the first band has nothing in it.
    fn above(self, least: i64) -> Option<Bands> {
        let lowest = |exponent: u32| {
            let power = self.base.pow(exponent);
            let value = (self.low.at(power) + self.scale - 1).div_euclid(self.scale).max(least);
            (self.scale * value <= self.high.at(power)).then_some(value)
        };
        lowest(self.first)?;
        let lacks = (self.first..SMALL_EXPONENTS)
            .filter_map(|exponent| Some(i64::from(exponent) - lowest(exponent)?));
        Some(Bands { slack: lacks.fold(0, i64::max), ..self })
    }

    pub fn contains(&self, value: i64) -> bool {
        let powers = std::iter::successors(Some(self.base.pow(self.first)), |power| Some(power * self.base));
        let reached = powers.take_while(|power| self.low.at(*power) <= self.scale * value);
        reached.last().is_some_and(|power| self.scale * value <= self.high.at(power))
    }

    pub fn cost(&self) -> usize {
        let high = if self.low == self.high { 0 } else { 1 + self.high.cost() };
        6 + self.low.cost() + high + usize::from(self.scale > 1) + usize::from(self.slack > 0)
    }

    pub fn automaton(&self, logic: Logic<'_>, variable: &Linear) -> Made {
        let (power, scaled) = (Track::binary(), variable.times(&self.scale.into()));
        let edge = |edge: Edge| Linear::from(power).times(&edge.factor.into()).shifted(&edge.shift.into());
        // The state is the number of ones, where one at a place that the base skips counts twice.
        let step = |(ones, is_skipped): &(usize, bool), bit: usize| {
            ((ones + (bit << usize::from(*is_skipped))).min(2), self.base == 4 && !is_skipped)
        };
        let parts = [
            logic.automaton(&[power], (0, false), step, |(ones, _)| *ones == 1)?,
            logic.not_negative(&Linear::from(power).shifted(&Int::from(-self.base.pow(self.first))))?,
            logic.not_negative(&scaled.minus(&edge(self.low)))?,
            logic.not_negative(&edge(self.high).minus(&scaled))?,
        ];
        logic.exists(&[power], &logic.all(parts)?)
    }

    pub fn term(&self, variable: &Term, letter: &Term) -> Term {
        let (power, scaled) =
            (apply(Op::Power, [constant(self.base), letter.clone()]), sloped(self.scale, variable, 0));
        let low = sloped(self.low.factor, &power, self.low.shift);
        let up_to = |op: Op, high: Term| {
            built(TermKind::Compare(vec![low.clone(), scaled.clone(), high], vec![Op::AtMost, op]))
        };
        let test = match self.high {
            high if high == self.low => compare(&scaled, Op::Equal, low.clone()),
            Edge { factor, shift: -1 } => up_to(Op::Less, sloped(factor, &power, 0)),
            Edge { factor, shift } => up_to(Op::AtMost, sloped(factor, &power, shift)),
        };
        over(
            Op::Or,
            test,
            &[letter],
            Source::Range(constant(self.first), sloped(1, variable, self.slack)),
            None,
        )
    }
}
