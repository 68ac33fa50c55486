//! Suggests what may last, from what sample moves do to some features.
//!
//! Each move gives a row of changes. The weights that give every row 0, exactly or modulo some number, are found by
//! the same elimination as for the cells of one board.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::rc::Rc;

use itertools::Itertools;

use super::features::{self, Cells, Group};
use super::{TRENDS, counts_moves, has_trend, lasting};
use crate::algebra::Reduction;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;
use crate::base::primes::factor;
use crate::base::sparse::Sparse;
use crate::certificate::{Lasting, Measure};
use crate::kernel::Task;
use crate::methods::examples::{Example, Sample};
use crate::model::{Fault, Outcome};
use crate::puzzle::{Query, Trend};

/// A larger board is not sampled.
const MOST_CELLS: usize = 2500;
const MOST_PAIRED: usize = 8;
const LARGEST_MODULUS: usize = 9;

/// A feature before and after each sample move, with the place of the move's example.
type Column = Vec<(usize, Int, Int)>;

pub struct Suggester<'t, 'w, 'a> {
    task: &'t Task<'w, 'a>,
    pub examples: Vec<(Example<'a>, Vec<Sample>)>,
    columns: RefCell<BTreeMap<String, Option<Rc<Column>>>>,
    /// What the quantities suggested so far come to, so that none is suggested again in other words.
    seen: BTreeSet<(&'static str, Vec<Int>)>,
    /// How many batches have been given.
    batches: usize,
}

/// "x - 2 * y"
pub fn weighted_sum<'i>(terms: impl Iterator<Item = (&'i Int, impl Display)>) -> String {
    let written = terms.enumerate().map(|(place, (weight, feature))| {
        let sign = [["", "-"], [" + ", " - "]][usize::from(place > 0)][usize::from(weight.is_negative())];
        if weight.abs().is_one() {
            format!("{sign}{feature}")
        } else {
            format!("{sign}{} * {feature}", weight.abs())
        }
    });
    written.collect()
}

/// With what is added before what is taken away.
fn combination(terms: &[(Int, &String)]) -> String {
    let terms =
        terms.iter().map(|(weight, feature)| (weight, feature)).filter(|(weight, _)| !weight.is_zero());
    weighted_sum(terms.ordered_by_key(|(weight, _)| weight.is_negative()))
}

fn less_the_moves(quantity: &str, gain: Int) -> String {
    combination(&[(Int::ONE, &format!("({quantity})")), (-gain, &"moves".into())])
}

/// That the feature has one of the remainders to which the sample moves lead from the starts', if those are several but
/// not all.
fn closed_remainders(feature: &str, column: &Column, starts: &[Int], modulus: usize) -> Option<String> {
    let rest = |value: &Int| value.modulo(&modulus.into());
    let mut met: BTreeSet<Int> = starts.iter().map(rest).gather();
    for _ in 0..modulus {
        let next = column
            .iter()
            .filter(|(_, before, _)| met.contains(&rest(before)))
            .map(|(_, _, after)| rest(after))
            .gather_vec();
        met.extend(next);
    }
    let is_listed = 2 * met.len() <= modulus;
    let named = (0..modulus).map(Int::from).filter(|value| met.contains(value) == is_listed);
    let (sign, joint) = if is_listed { ("=", " or ") } else { ("!=", " and ") };
    (2..modulus)
        .contains(&met.len())
        .then(|| named.map(|value| format!("{feature} mod {modulus} {sign} {value}")).join(joint))
}

impl<'t, 'w, 'a> Suggester<'t, 'w, 'a> {
    pub fn new(task: &'t Task<'w, 'a>) -> Outcome<Self> {
        let mut examples = Vec::new();
        let is_plane = task.context.rules().board().is_some_and(|board| board.shape.dimensions() > 1);
        for example in Example::several(task, if is_plane { &[5, 6] } else { &[7, 8, 10] }) {
            if example.instance.slots().is_ok_and(|layout| layout.cells() <= MOST_CELLS)
                && example.instance.rules().heaps().is_none()
            {
                let samples = example.samples()?;
                examples.push((example, samples));
            }
        }
        Ok(Suggester { task, examples, columns: RefCell::default(), seen: BTreeSet::new(), batches: 0 })
    }

    /// `None` if the formula has no value in some sample.
    pub fn column(&self, feature: &str) -> Outcome<Option<Rc<Column>>> {
        if let Some(known) = self.columns.borrow().get(feature) {
            return Ok(known.clone());
        }
        let measured = self.task.context.formula(feature).and_then(|term| {
            let (mut column, mut latest) = (Column::new(), None);
            for (place, (Example { instance, binders }, samples)) in self.examples.iter().enumerate() {
                for Sample { before, after, .. } in samples {
                    let known = column
                        .last()
                        .filter(|_| latest.replace((place, before)) == Some((place, before)))
                        .map(|(_, value, _)| Ok(value.clone()));
                    let before =
                        known.unwrap_or_else(|| instance.measure(&term, binders, before, &Int::ZERO))?;
                    column.push((place, before, instance.measure(&term, binders, after, &Int::ONE)?));
                }
            }
            Ok(Rc::new(column))
        });
        if let Err(Fault::Limit(limit)) = &measured
            && !limit.is_local()
        {
            return Err(limit.clone().into());
        }
        self.columns.borrow_mut().insert(feature.into(), measured.clone().ok());
        Ok(measured.ok())
    }

    /// The features that need no thought.
    pub fn simple(&self) -> Vec<String> {
        features::simple(self.task)
    }

    /// The next batch of suggestions: from the simple features, from the shaped ones, and from each group.
    pub fn more(&mut self) -> Outcome<Option<Vec<Lasting>>> {
        let (cells, mut features) = (Cells::new(self.task), self.simple());
        let rules = self.task.context.rules();
        let beside = rules
            .tracks()
            .iter()
            .map(|track| track.name.text.clone())
            .chain(counts_moves(self.task).then(|| "moves".into()))
            .gather_vec();
        self.batches += 1;
        let group = match (self.batches, &cells) {
            (1, _) => Group {
                features: beside.iter().cloned().chain(features::totals(self.task)).gather(),
                classes: Vec::new(),
            },
            (2, Some(cells)) => {
                features.splice(..0, cells.shaped());
                Group { features: Vec::new(), classes: Vec::new() }
            }
            (batch, Some(cells)) => {
                let Some(mut group) = cells.groups(&self.corner()).into_iter().nth(batch - 3) else {
                    return Ok(None);
                };
                features.clear();
                group.features.extend(beside);
                group
            }
            (2, None) if rules.is_written() => {
                features.splice(..0, features::of_what_is_written(self.task));
                Group { features: features.clone(), classes: Vec::new() }
            }
            (2, None) => {
                let numbers = rules
                    .tracks()
                    .iter()
                    .filter(|track| track.values.look.states().len() < 3)
                    .map(|track| track.name.text.clone());
                let states = features::of_states(self.task);
                if states.is_empty() {
                    return Ok(None);
                }
                features.clear();
                Group { features: numbers.chain(states).gather(), classes: Vec::new() }
            }
            (_, None) => return Ok(None),
        };
        features.extend((counts_moves(self.task) && self.batches < 3).then(|| "moves".into()));
        let mut found = Vec::new();
        for feature in &features {
            found.extend(self.judged(&[(Int::ONE, feature)], None)?);
        }
        let is_paired = |(place, _): &(usize, &String)| *place < MOST_PAIRED || place + 1 == features.len();
        for [(_, one), (_, other)] in features.iter().enumerate().filter(is_paired).array_combinations() {
            for sign in [Int::ONE, Int::MINUS_ONE] {
                let suggested = self.judged(&[(Int::ONE, one), (sign, other)], None)?;
                let is_telling = |kept: &Lasting| {
                    self.batches == 1 || other == "moves" && has_trend(kept, Trend::NeverChanges)
                };
                found.extend(suggested.into_iter().filter(is_telling));
            }
        }
        found.extend(self.eliminated(&group, cells.as_ref())?);
        // Laying a tile raises all that counts tiles, which says nothing.
        found.retain(|kept| {
            has_trend(kept, Trend::NeverChanges) || !rules.is_tiling() || rules.goal.is_none()
        });
        // What is kept says more than what only goes one way.
        found.order_by_key(|kept| (!has_trend(kept, Trend::NeverChanges), !kept.quantity.contains("moves")));
        if rules.board().is_none() && !rules.is_flat() && self.batches == 1 {
            found.extend(self.side_facts(&features)?);
        }
        // A quantity of the author's may agree with a simpler one only on small boards.
        if self.batches == 1 && !rules.quantities.is_empty() {
            self.seen.clear();
        }
        Ok(Some(found))
    }

    /// Conditions that hold at the start and that no sample move ends: that a feature is positive, or has one of a few
    /// remainders.
    fn side_facts(&self, features: &[String]) -> Outcome<Vec<Lasting>> {
        let (mut floors, mut remainders) = (Vec::new(), Vec::new());
        for feature in features {
            let term = self.task.context.formula(feature);
            let at_the_start = |(Example { instance, binders }, _): &(Example<'_>, _)| {
                instance.measure(term.as_ref().ok()?, binders, instance.start().ok()?, &Int::ZERO).ok()
            };
            let (Some(column), Some(starts)) =
                (self.column(feature)?, self.examples.iter().map(at_the_start).gather::<Option<Vec<Int>>>())
            else {
                continue;
            };
            let stays_positive = starts.iter().all(Int::is_positive)
                && column.iter().all(|(_, before, after)| !before.is_positive() || after.is_positive());
            floors.extend(stays_positive.then(|| format!("{feature} >= 1")));
            remainders.extend(
                (2..=LARGEST_MODULUS)
                    .filter_map(|modulus| closed_remainders(feature, &column, &starts, modulus)),
            );
        }
        Ok(floors.into_iter().chain(remainders).map(|quantity| Lasting { quantity, trend: None }).gather())
    }

    fn corner(&self) -> Vec<Vec<i64>> {
        let board =
            self.examples.first().and_then(|(example, _)| example.instance.layout().ok()?.board.as_ref());
        let near = board.into_iter().flat_map(|board| {
            let is_near = |slot: &usize| {
                board.is_cut == [[false; 2]; 2]
                    && (0..2).all(|axis| {
                        board.cells[*slot][axis] < board.corner[axis] + 4 - board.dimensions() as i64
                    })
            };
            (0..board.cells.len()).filter(is_near).map(|slot| board.indices(slot).to_vec())
        });
        near.gather()
    }

    fn eliminated(&mut self, group: &Group, cells: Option<&Cells>) -> Outcome<Vec<Lasting>> {
        let columns: Vec<_> = group.features.iter().map(|feature| self.column(feature)).try_gather()?;
        let Some(columns) =
            columns.into_iter().gather::<Option<Vec<_>>>().filter(|columns| !columns.is_empty())
        else {
            return Ok(Vec::new());
        };
        let row = |sample: usize| {
            Sparse::from_dense(columns.iter().map(|column| &column[sample].2 - &column[sample].1))
        };
        let budget = self.task.context.instance.budget();
        let (reduction, mut found) = (
            Reduction::new(
                (0..columns[0].len()).map(row).unique().gather(),
                columns.len(),
                &Int::ZERO,
                budget,
            )?,
            Vec::new(),
        );
        for cycle in &reduction.cycles {
            let weights = reduction
                .weights(cycle, budget)?
                .into_iter()
                .map(|weight| weight.nearest_residue(&cycle.modulus))
                .gather_vec();
            let sign = if weights.iter().any(Int::is_positive) { Int::ONE } else { Int::MINUS_ONE };
            let terms = weights.iter().map(|weight| weight * &sign).zip(&group.features).gather_vec();
            let marked = terms
                .iter()
                .positions(|(weight, _)| !weight.is_zero())
                .map(|place| group.classes.get(place).filter(|_| terms[place].0.is_one()));
            let as_colouring = marked
                .gather::<Option<Vec<_>>>()
                .zip(cells)
                .map(|(classes, cells)| cells.over(&classes.into_iter().join(" or ")));
            found.extend(self.judged(&terms, as_colouring)?);
        }
        Ok(found)
    }

    /// What the samples allow of a combination, which may be written in other words.
    fn judged(&mut self, terms: &[(Int, &String)], written: Option<String>) -> Outcome<Vec<Lasting>> {
        let mut sums = Column::new();
        for (weight, feature) in terms {
            let Some(column) = self.column(feature)? else { return Ok(Vec::new()) };
            sums.resize(column.len(), Default::default());
            for (sum, (place, before, after)) in sums.iter_mut().zip(column.iter()) {
                *sum = (*place, &sum.1 + weight * before, &sum.2 + weight * after);
            }
        }
        let text = written.unwrap_or_else(|| combination(terms));
        let divisor = |example: usize| {
            sums.iter()
                .filter(|sum| sum.0 == example)
                .fold(Int::ZERO, |gcd, (_, before, after)| gcd.gcd(&(after - before)))
        };
        let divisors = (0..self.examples.len()).map(divisor).gather_vec();
        let common = divisors.iter().fold(Int::ZERO, |gcd, next| gcd.gcd(next));
        let primes = factor(&common, self.task.context.instance.budget())
            .unwrap_or_default()
            .into_keys()
            .map(Int::from);
        let mut moduli = primes
            .chain((common > Int::ONE).then(|| common.clone()))
            .dedup()
            .map(|modulus| (modulus.to_string(), vec![modulus; divisors.len()]))
            .gather_vec();
        for (place, name) in self.task.context.open_binders() {
            let sizes = self.examples.iter().map(|(example, _)| example.binders[place].clone()).gather_vec();
            let divides = !common.is_zero()
                && divisors.iter().zip(&sizes).all(|(divisor, size)| divisor.is_multiple_of(size));
            moduli.extend(divides.then_some((name, sizes)));
        }
        let mut found = Vec::new();
        let mut suggest = |quantity: String, trend: Trend, moduli: Vec<Int>| {
            let values = |sign: i64| {
                sums.iter()
                    .map(|(place, _, after)| (after * Int::from(sign)).modulo(&moduli[*place]))
                    .gather_vec()
            };
            let kind =
                Query::Trend(if trend == Trend::NeverChanges { trend } else { Trend::NeverRises }).words();
            let is_constant =
                sums.len() > 1 && values(1).iter().all_equal() && !moduli.iter().all(Int::is_zero);
            if !is_constant && (sums.is_empty() || self.seen.insert((kind, values(1).min(values(-1))))) {
                found.push(lasting(quantity, trend));
            }
        };
        let trend = TRENDS
            .into_iter()
            .find(|trend| sums.iter().all(|(_, before, after)| trend.allows(after.cmp(before))));
        if trend == Some(Trend::NeverChanges) {
            suggest(text.clone(), Trend::NeverChanges, vec![Int::ZERO; divisors.len()]);
        }
        for (modulus, values) in moduli {
            suggest(format!("({text}) mod {modulus}"), Trend::NeverChanges, values);
        }
        if let Some(trend) = trend.filter(|trend| *trend != Trend::NeverChanges && text != "moves") {
            suggest(text, trend, vec![Int::ZERO; divisors.len()]);
        }
        Ok(found)
    }

    /// The quantity less what the moves have made it gain, if each move makes it gain the same.
    pub fn with_the_moves(&self, quantity: &str) -> Outcome<Option<Lasting>> {
        let gain = self
            .column(quantity)?
            .and_then(|column| column.iter().map(|(_, before, after)| after - before).all_equal_value().ok());

        Ok(gain
            .filter(|gain| !gain.is_zero())
            .map(|gain| lasting(less_the_moves(quantity, gain), Trend::NeverChanges)))
    }

    /// The quantity less the most that the moves can have made it gain, and less the least.
    pub fn paces(&self, quantity: &str) -> Outcome<Vec<Lasting>> {
        let column = self.column(quantity)?.unwrap_or_default();
        let Some((least, most)) =
            column.iter().map(|(_, before, after)| after - before).minmax().into_option()
        else {
            return Ok(Vec::new());
        };
        let paces = [(most, Trend::NeverRises), (least, Trend::NeverFalls)]
            .into_iter()
            .filter(|(gain, _)| !gain.is_zero());
        Ok(paces.map(|(gain, trend)| lasting(less_the_moves(quantity, gain), trend)).gather())
    }

    /// Each quantity as a measure, in the direction in which it goes where those before it stay.
    pub fn directed(&self, quantities: Vec<String>) -> Outcome<Vec<Measure>> {
        let (mut measures, mut settled) = (Vec::new(), BTreeSet::new());
        for quantity in quantities {
            let column = self.column(&quantity)?.unwrap_or_default();
            let moving = column
                .iter()
                .enumerate()
                .filter(|(sample, (_, before, after))| before != after && settled.insert(*sample));
            let rises =
                moving.map(|(_, (_, before, after))| if after > before { 1 } else { -1 }).sum::<i64>() > 0;
            measures.push(Measure { quantity, rises, bound: None });
        }
        Ok(measures)
    }

    /// The first sample whose move does not take the measures towards their bounds.
    pub fn against(&self, measures: &[Measure]) -> Outcome<Option<usize>> {
        let columns: Vec<_> = measures.iter().map(|measure| self.column(&measure.quantity)).try_gather()?;
        let goes_on = |sample: &usize| {
            let changes = columns
                .iter()
                .zip(measures)
                .filter_map(|(column, measure)| Some((&column.as_ref()?[*sample], measure.rises)));
            { changes }
                .find(|((_, before, after), _)| before != after)
                .is_some_and(|((_, before, after), rises)| (after > before) == rises)
        };
        Ok((0..self.examples.iter().map(|(_, samples)| samples.len()).sum()).find(|sample| !goes_on(sample)))
    }

    pub fn descends(&self, measures: &[Measure]) -> Outcome<bool> {
        Ok(self.against(measures)?.is_none())
    }
}
