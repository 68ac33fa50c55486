//! Endless boards.
//!
//! An open side ends at −N or N, where N lies beyond every cell that play touches or that a calculation names. A sum up
//! to there is the whole sum, if only finitely many of its terms are not 0.

use super::terms::Reader;
use crate::kernel::calculation::{Atom, Facts, Gathering, Moment, Poly};
use crate::kernel::gap::{Gap, Shown};
use crate::puzzle::{Clause, Source, Term};

const ENDLESS_SUM: Gap<'_> = Gap::Beyond("a sum over the endless board may have endlessly many terms");

/// Whether it is free of N, and each of its endless sums has the term 0 wherever the cells nearby hold 0.
fn is_finite(facts: &Facts<'_>, poly: &Poly) -> bool {
    poly.factors().all(|atom| match &**atom {
        Atom::Over(gathering, _, [first, last, _]) => {
            let (stretch, body) = facts.opened(atom);
            let inside = facts.within(std::slice::from_ref(&stretch));
            let is_endless_sum = *gathering == Gathering::Sum && (first.is_endless() || last.is_endless());
            [first, last].iter().all(|end| end.is_endless() || is_finite(facts, end))
                && (!is_endless_sum || inside.far_out(&body, &stretch.var).is_zero())
                && is_finite(&inside, &body)
        }
        _ => !atom.is_endless() && atom.parts().iter().all(|part| is_finite(facts, part)),
    })
}

impl<'w> Reader<'_, 'w, '_> {
    /// How many of its binders run over an endless board.
    pub(super) fn endless_binders(&self, clause: &Clause) -> usize {
        clause
            .binders
            .iter()
            .filter(|binder| {
                self.context.rules().is_endless() && matches!(binder.source, Source::Board | Source::Edges)
            })
            .count()
    }

    /// Refuses what would depend on where the board is cut off.
    pub(super) fn require_steady(&self, gathering: Gathering, clause: &Clause) -> Shown<'w, ()> {
        match (self.endless_binders(clause), gathering, self.is_in_endless) {
            (0, ..) | (_, Gathering::All, false) | (1, Gathering::Sum, false) => Ok(()),
            _ => Err(Gap::Beyond("a formula runs over the endless board in a way that is not followed")),
        }
    }

    /// Refuses a sum with endlessly many terms that are not 0 where the cells far out hold 0. Up to N they might cancel,
    /// and pass for finite.
    pub(super) fn require_fading(&self, body: &Term, clause: &Clause) -> Shown<'w, ()> {
        let any = self.at.map(|_| self.context.unknown(Moment::Now)).transpose()?;
        let reader = Reader { at: any.as_ref(), strays: None, ..self.clone() };
        for choice in reader.choices(clause, self.facts.most_listed)? {
            let inner = reader.choosing(&choice);
            let term = inner.facts.counted(
                Gathering::Sum,
                &inner.facts.product(choice.conditions.clone()),
                inner.value(body)?,
            );
            for stretch in choice.stretches.iter().filter(|stretch| stretch.last.is_endless()) {
                let lasts = inner.facts.not(&inner.facts.is_zero(&inner.facts.far_out(&term, &stretch.var)));
                is_finite(&self.facts, &self.facts.gathered_over(Gathering::Sum, &choice.stretches, lasts))
                    .then_some(())
                    .ok_or(ENDLESS_SUM)?;
            }
        }
        Ok(())
    }

    /// The sum, if the board is finite or all that play can come to has a finite one.
    pub(super) fn finite(&self, sum: Poly) -> Shown<'w, Poly> {
        let rules = self.context.rules();
        if !rules.is_endless() {
            return Ok(sum);
        }
        if self.at.is_none() {
            return is_finite(&self.facts, &sum).then_some(sum).ok_or(ENDLESS_SUM);
        }
        let start = if rules.has_start() {
            self.context.start()?.clone()
        } else {
            self.context.unknown(Moment::Start)?
        };
        let plain = self.context.reader(None);
        let occupied = plain
            .over_the_cells(Gathering::Sum, &start, &|facts, value, _| facts.not(&facts.is_zero(&value)))?;
        match is_finite(&plain.facts, &occupied) && is_finite(&self.facts, &sum) {
            true => Ok(sum),
            false => Err(ENDLESS_SUM),
        }
    }
}
