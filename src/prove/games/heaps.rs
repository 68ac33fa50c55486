//! Values heaps size by size, until the start's are known or a period is proved.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Extent, FEWEST_TO_DESCRIBE, GameProver, Offer};
use crate::base::int::Int;
use crate::certificate::{Case, Evidence, HeapValues, Periodic, repeating_ends};
use crate::model::{HeapShape, HeapTable, Instance, Outcome, Valuation, Worth};
use crate::prove::{attempt_within, on_trial};
use crate::puzzle::Query;

/// The steps spent in search of a period: where it would only make the proof shorter, and where the answer
/// depends on it.
const STEPS_IF_SPARE: u64 = 20_000_000;
const STEPS_IF_NEEDED: u64 = 4_000_000_000;

/// The steps, and the sizes, for a table that can only be `checked`.
const STEPS_FOR_A_SAMPLE: u64 = 300_000_000;
const MOST_SAMPLED: usize = 10_000;

/// Past these sizes no table is made for a start: moves are followed only to the heaps that they reach.
const LARGEST_REGULAR: usize = (1 << 24) - 1;
const LARGEST_IRREGULAR: usize = 200_000;

const MOST_GAMES_KEPT: usize = 8;

/// The tables made so far.
#[derive(Default)]
pub struct HeapSearches(RefCell<Vec<HeapSearch>>);

struct HeapSearch {
    game: Case,
    kind: Kind,
    table: HeapTable,
    /// The most steps that a search for the period has had. It is repeated only with more.
    steps_for_the_period: u64,
    /// Whether it has given the values up to some start's largest heap.
    has_served_a_start: bool,
    /// Whether it has grown as far as a sample does.
    has_sample: bool,
}

/// What the form of the moves tells of a game.
enum Kind {
    /// A move can take any number from a heap.
    MayBeNim,
    /// A theorem says how many sizes prove a period.
    Regular(HeapShape),
    Irregular,
}

impl HeapSearches {
    /// Takes the game's search out of the list, or begins one.
    fn take(&self, instance: &Rc<Instance<'_>>, game: &Case, valuation: Valuation) -> Outcome<HeapSearch> {
        let mut searches = self.0.borrow_mut();
        let is_own = |search: &HeapSearch| search.game == *game && search.table.valuation == valuation;
        if let Some(place) = searches.iter().position(is_own) {
            return Ok(searches.remove(place));
        }
        let kind = match attempt_within(instance.budget(), STEPS_FOR_A_SAMPLE, || {
            instance.heap_shape().map(Some)
        })? {
            Some(shape) if shape.takes_any => Kind::MayBeNim,
            Some(shape) => Kind::Regular(shape),
            None => Kind::Irregular,
        };
        Ok(HeapSearch {
            game: game.clone(),
            kind,
            table: HeapTable::new(valuation),
            steps_for_the_period: 0,
            has_served_a_start: false,
            has_sample: false,
        })
    }

    fn keep(&self, search: HeapSearch) {
        let mut searches = self.0.borrow_mut();
        searches.truncate(MOST_GAMES_KEPT - 1);
        searches.insert(0, search);
    }
}

impl HeapSearch {
    /// The values with their period, if the table holds the whole window for one.
    fn proved(&self) -> Option<HeapValues> {
        let (Kind::Regular(shape), values) = (&self.kind, &self.table.values) else { return None };
        let is_proved = |(first, period): &(usize, usize)| {
            shape.window(&(*first).into(), &(*period).into()) <= values.len().into()
        };
        let (_, period) = repeating_ends(values).find(is_proved)?;
        let Periodic { prefix, cycle, .. } = Periodic::new(Int::ZERO, values.clone(), period);
        Some(HeapValues { period: Some(cycle.len()), values: [prefix, cycle].concat() })
    }

    /// Lengthens the table to so many sizes, but stops at a period.
    fn grow_to(&mut self, instance: &Rc<Instance<'_>>, sizes: usize, steps: u64) -> Outcome<()> {
        let grown = on_trial(instance.budget(), steps, || {
            while self.table.values.len() < sizes && self.proved().is_none() {
                let length = self.table.values.len();
                instance.budget().spend(64 * length)?;
                (length..sizes.min(16 + length + length / 8))
                    .try_for_each(|_| self.table.grow(instance).map(drop))?;
            }
            Ok(Some(()))
        });
        grown.map(drop)
    }

    fn seek_period(&mut self, instance: &Rc<Instance<'_>>, steps: u64) -> Outcome<()> {
        if matches!(self.kind, Kind::Regular(_)) && self.steps_for_the_period < steps {
            self.steps_for_the_period = steps;
            self.grow_to(instance, usize::MAX, steps)?;
        }
        Ok(())
    }

    /// The values with their period; or else up to so many of them, if they reach the size that is needed.
    fn evidence(&self, most: usize, needed: usize) -> Option<HeapValues> {
        let values = &self.table.values[..most.min(self.table.values.len())];
        let listed = || (values.len() > needed).then(|| HeapValues { values: values.to_vec(), period: None });
        self.proved().or_else(listed)
    }

    fn values(
        &mut self,
        instance: &Rc<Instance<'_>>,
        query: Query,
        start: Option<&[Int]>,
    ) -> Outcome<Option<HeapValues>> {
        let reach = if matches!(self.kind, Kind::Regular(_)) { LARGEST_REGULAR } else { LARGEST_IRREGULAR };
        let largest = start.and_then(|heaps| heaps.last().map_or(Some(0), Int::to_usize));
        if let Some(largest) = largest.filter(|size| *size <= reach) {
            self.seek_period(instance, STEPS_IF_SPARE)?;
            // A margin keeps the checker from going over the table afresh for each larger case.
            let sizes = largest + if self.has_served_a_start { largest / 4 + 16 } else { 1 };
            self.has_served_a_start = true;
            self.grow_to(instance, sizes, u64::MAX)?;
            return Ok(self.evidence(sizes, largest));
        }
        self.seek_period(instance, STEPS_IF_NEEDED)?;
        if !matches!(query, Query::Period | Query::LosingPositions) {
            return Ok(self.proved());
        }
        if !self.has_sample {
            self.grow_to(instance, MOST_SAMPLED + 1, STEPS_FOR_A_SAMPLE)?;
            self.has_sample = true;
        }
        Ok(self.evidence(MOST_SAMPLED + 1, FEWEST_TO_DESCRIBE))
    }
}

impl GameProver<'_> {
    pub(super) fn by_heaps(
        &self,
        instance: &Rc<Instance<'_>>,
        query: Query,
        game: &Case,
        start: Option<&[Int]>,
        offer: Offer<'_>,
    ) -> Outcome<bool> {
        let Ok(valuation) = Valuation::new(instance, query) else { return Ok(false) };
        let mut search = self.heaps.take(instance, game, valuation)?;
        if matches!(search.kind, Kind::MayBeNim) && offer(Extent::EveryStart, Evidence::Nim {})? {
            return Ok(true);
        }
        let applies = !valuation.is_lone || start.is_none_or(|heaps| heaps.len() <= 1);
        let values = if applies { search.values(instance, query, start)? } else { None };
        self.heaps.keep(search);
        if let Some(values) = values
            && offer(Extent::EveryStart, Evidence::HeapValues(values))?
        {
            return Ok(true);
        }
        let is_sum = valuation.worth == Worth::Grundy
            && !valuation.is_lone
            && start.is_some_and(|heaps| heaps.len() > 1);
        let by_heap = || offer(Extent::ThisStart, Evidence::HeapByHeap {}).map(Some);
        Ok(is_sum && attempt_within(instance.budget(), STEPS_IF_NEEDED, by_heap)? == Some(true))
    }
}
