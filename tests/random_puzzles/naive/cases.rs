//! The cases of a question: all of them where they are few, and otherwise a choice.

use std::cell::Cell;

use itertools::Itertools;

use super::binders::Visit;
use super::evaluate::Scope;
use super::layout::Values;
use super::syntax::{Binder, Domain, Question};
use super::{Int, Oracle, Outcome, Stop};

/// An open `ask` lists its values for binder values below this.
pub const LISTED: Int = 200;
/// A range with no more values is never thinned.
const SHORT: Int = 60;
const STARTS: usize = 256;

/// Which values of a long range are taken.
#[derive(Clone, Copy)]
pub enum Pick {
    /// Those that an `ask` lists.
    Listed,
    /// The first few, where exceptions live.
    First,
    /// Still fewer, for questions that are costly.
    Small,
    /// Those at and beside the question's numerals.
    Named,
    /// Ever farther ones.
    Far,
}

pub struct Cases<'q> {
    pub question: &'q Question,
    pub pick: Pick,
    /// The last value of an open range that the answer speaks of.
    pub bound: Option<Int>,
    pub is_thinned: Cell<bool>,
}

impl Cases<'_> {
    pub fn visit<'o>(&self, scope: &mut Scope<'o>, visit: Visit<'_, 'o>) -> Outcome<bool> {
        self.visit_from(scope, &self.question.binders, visit)
    }

    fn visit_from<'o>(
        &self,
        scope: &mut Scope<'o>,
        binders: &[Binder],
        visit: Visit<'_, 'o>,
    ) -> Outcome<bool> {
        let Some((binder, rest)) = binders.split_first() else { return self.visit_starts(scope, visit) };
        let members = match &binder.domain {
            Domain::Range(low, high) => {
                let (low, high) =
                    (scope.value(low)?, high.as_ref().map(|high| scope.value(high)).transpose()?);
                self.values(low, high)?.into_iter().map(|value| vec![value]).collect()
            }
            domain => scope.members(domain)?,
        };
        for member in members {
            if !scope.bind(binder, &member, |scope| self.visit_from(scope, rest, visit))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn visit_starts<'o>(&self, scope: &mut Scope<'o>, visit: Visit<'_, 'o>) -> Outcome<bool> {
        if !self.question.is_for_every_start {
            return visit(scope);
        }
        let layout = scope.layout()?;
        let most = match self.pick {
            Pick::First => STARTS,
            Pick::Small => STARTS / 8,
            _ => STARTS / 16,
        };
        scope.oracle.spend((most * layout.values.len() / 16) as Int)?;
        let starts = layout.positions(most);
        self.is_thinned.set(self.is_thinned.get() || layout.count() != Some(starts.len() as Int));
        let is_spoken_of = |(value, kind): (&Int, &Values)| {
            kind.is_finite() || self.bound.is_none_or(|bound| value.abs() <= bound)
        };
        for start in starts.into_iter().filter(|start| start.iter().zip(&layout.values).all(is_spoken_of)) {
            if !visit(&mut Scope { position: Some(start), ..scope.clone() })? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn values(&self, low: Int, high: Option<Int>) -> Outcome<Vec<Int>> {
        let last = high.or(self.bound).unwrap_or(Int::MAX);
        let values = match (self.pick, high) {
            (_, Some(high)) if high - low < SHORT => return Ok((low..=high).collect()),
            (Pick::Listed, Some(high)) if high - low > 10_000 => return Err(Stop::Unknown),
            (Pick::Listed, Some(high)) => return Ok((low..=high).collect()),
            (Pick::Listed, None) => (low..LISTED).collect_vec(),
            (Pick::First, _) => {
                (low..low + if self.question.binders.len() == 1 { SHORT } else { 6 }).collect()
            }
            (Pick::Small, _) => (low..low + if self.question.is_for_every_start { 6 } else { 10 }).collect(),
            (Pick::Named, _) => self
                .question
                .numerals
                .iter()
                .flat_map(|named| [*named, named + 1, named - 1])
                .sorted()
                .dedup()
                .collect(),
            (Pick::Far, _) => {
                let distances =
                    [7, 12, 23, 41, 64, 97, 150, 201, 202, 255, 333, 1000, 4097, 5_000_000_001, 1 << 70];
                distances.into_iter().map(|distance| low + distance).chain(high).collect()
            }
        };
        self.is_thinned.set(true);
        Ok(values.into_iter().filter(|value| (low..=last).contains(value)).collect())
    }
}

impl Oracle {
    /// Visits all cases, or a choice of them, and returns whether any were left out.
    pub fn sample<'o>(
        &'o self,
        question: &Question,
        bound: Option<Int>,
        visit: Visit<'_, 'o>,
    ) -> Outcome<bool> {
        for pick in [Pick::First, Pick::Named, Pick::Far] {
            self.effort_left.set(self.effort / 2);
            let cases = Cases { question, pick, bound, is_thinned: Cell::new(false) };
            match cases.visit(&mut self.scope(), &mut |scope| self.spend(1).and_then(|()| visit(scope))) {
                Ok(_) if !cases.is_thinned.get() => return Ok(false),
                Ok(_) | Err(Stop::Unknown) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(true)
    }
}
