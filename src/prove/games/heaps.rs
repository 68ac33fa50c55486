//! Values heaps size by size, until the start's are known or a period is proved.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Extent, GameProver, Offer, on_trial, within};
use crate::base::int::Int;
use crate::certificate::{Case, Evidence, HeapValues, Periodic, repeating_ends};
use crate::language::syntax::Query;
use crate::model::{HeapShape, HeapTable, Instance, Outcome, Valuation, Worth};

/// The steps spent in search of a period: where it would only make the proof shorter, and where the answer
/// depends on it.
const STEPS_IF_SPARE: u64 = 20_000_000;
const STEPS_IF_NEEDED: u64 = 4_000_000_000;

/// The steps, and the sizes, for a table that can only be `checked`.
const STEPS_FOR_A_SAMPLE: u64 = 300_000_000;
const MOST_SAMPLED: usize = 10_000;

/// Past this size, irregular moves are followed only to the heaps that they reach.
const LARGEST_IRREGULAR: usize = 200_000;

const MOST_GAMES_KEPT: usize = 8;

/// The tables made so far.
#[derive(Default)]
pub struct HeapSearches(RefCell<Vec<HeapSearch>>);

struct HeapSearch {
    game: Case,
    shape: Option<HeapShape>,
    may_be_nim: bool,
    table: HeapTable,
    /// The most steps that a search for the period has had.
    searched: u64,
    is_used: bool,
    is_sampled: bool,
}

impl HeapSearch {
    /// The values with their period, if the table holds the whole window for one.
    fn proved(&self) -> Option<HeapValues> {
        let (shape, values) = (self.shape.as_ref()?, &self.table.values);
        let is_proved = |(first, period): &(usize, usize)| {
            shape.window(&(*first).into(), &(*period).into()) <= values.len().into()
        };
        let (_, period) = repeating_ends(values).find(is_proved)?;
        let Periodic { prefix, cycle, .. } = Periodic::new(Int::ZERO, values.clone(), period);
        Some(HeapValues { period: Some(cycle.len()), values: [prefix, cycle].concat() })
    }

    /// Lengthens the table to so many sizes, but stops at a period.
    fn grow_to(
        &mut self,
        instance: &Rc<Instance<'_>>,
        sizes: usize,
        steps: u64,
    ) -> Outcome<Option<HeapValues>> {
        on_trial(instance, steps, || {
            while self.table.values.len() < sizes && self.proved().is_none() {
                let length = self.table.values.len();
                instance.budget().spend(64 * length)?;
                (length..sizes.min(16 + length + length / 8))
                    .try_for_each(|_| self.table.grow(instance).map(drop))?;
            }
            Ok(Some(()))
        })?;
        Ok(self.proved())
    }

    fn values(
        &mut self,
        instance: &Rc<Instance<'_>>,
        query: Query,
        start: Option<&[Int]>,
    ) -> Outcome<Option<HeapValues>> {
        let largest = start.and_then(|heaps| heaps.last().map_or(Some(0), Int::to_usize));
        let largest =
            largest.filter(|size| *size <= LARGEST_IRREGULAR || (self.shape.is_some() && *size < 1 << 24));
        let steps = if largest.is_some() { STEPS_IF_SPARE } else { STEPS_IF_NEEDED };
        if self.shape.is_some() && self.searched < steps {
            self.searched = steps;
            self.grow_to(instance, usize::MAX, steps)?;
        }
        let (wanted, steps) = match largest {
            // A margin keeps the checker from going over the table afresh for each larger case.
            Some(largest) if std::mem::replace(&mut self.is_used, true) => {
                (largest + largest / 4 + 16, u64::MAX)
            }
            Some(largest) => (largest + 1, u64::MAX),
            None if matches!(query, Query::Period | Query::LosingPositions) => {
                (MOST_SAMPLED + 1, STEPS_FOR_A_SAMPLE)
            }
            None => return Ok(self.proved()),
        };
        let is_sampled = largest.is_none() && std::mem::replace(&mut self.is_sampled, true);
        let proved = if is_sampled { self.proved() } else { self.grow_to(instance, wanted, steps)? };
        let values = &self.table.values[..wanted.min(self.table.values.len())];
        let covers = values.len() > largest.unwrap_or(super::FEWEST_TO_DESCRIBE);
        Ok(proved.or_else(|| covers.then(|| HeapValues { values: values.to_vec(), period: None })))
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
        let mut searches = self.heaps.0.borrow_mut();
        let mut search =
            match searches.iter().position(|own| own.game == *game && own.table.valuation == valuation) {
                Some(place) => searches.remove(place),
                None => {
                    let shape = within(instance, STEPS_FOR_A_SAMPLE, || instance.heap_shape().map(Some))?;
                    let may_be_nim = shape.as_ref().is_some_and(|shape| shape.takes_any);
                    HeapSearch {
                        game: game.clone(),
                        shape: shape.filter(|_| !may_be_nim),
                        may_be_nim,
                        table: HeapTable::new(valuation),
                        searched: 0,
                        is_used: false,
                        is_sampled: false,
                    }
                }
            };
        if search.may_be_nim && offer(Extent::EveryStart, Evidence::Nim {})? {
            return Ok(true);
        }
        let applies = !valuation.is_lone || start.is_none_or(|heaps| heaps.len() <= 1);
        let values = if applies { search.values(instance, query, start)? } else { None };
        searches.truncate(MOST_GAMES_KEPT - 1);
        searches.insert(0, search);
        if let Some(values) = values
            && offer(Extent::EveryStart, Evidence::HeapValues(values))?
        {
            return Ok(true);
        }
        let is_sum = valuation.worth == Worth::Grundy
            && !valuation.is_lone
            && start.is_some_and(|heaps| heaps.len() > 1);
        let summed = is_sum.then(|| {
            within(instance, STEPS_IF_NEEDED, || offer(Extent::ThisStart, Evidence::HeapByHeap {}).map(Some))
        });
        Ok(summed.transpose()?.flatten() == Some(true))
    }
}
