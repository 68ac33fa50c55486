//! The cycle lemma, for a ring of any size.
//!
//! With a positive total T, the running total stays positive from at least 1 and at most T cells; from exactly
//! T if no step is above 1. Otherwise it does from none. So a claim about every start that reads only T and
//! that number holds if it does for every pair that the lemma allows.

use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Linear, Number, Track};
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Clause, Term, TermKind};

impl Translator<'_, '_> {
    /// The scope of every total and number of good cells that may occur, and the set of them.
    pub(super) fn by_cycle_lemma(&self) -> Outcome<(Self, Automaton)> {
        let (logic, length, bounds) = (self.logic, self.row()?.length, self.cell_bounds()?);
        let total = Number::from(Linear::from(Track::binary()).minus(&Track::binary().into()));
        let (good, zero) = (Number::from(Track::binary()), Number::from(Int::ZERO));
        let greatest = bounds.greatest.as_ref().and_then(Number::as_constant);
        let is_positive = logic.less(&zero, &total)?;
        let most = logic.select(&is_positive, &total, &zero)?;
        let least = if greatest.is_some_and(|step| *step <= Int::ONE) {
            most.clone()
        } else {
            Number::indicator(&is_positive)
        };
        let mut known = vec![logic.between(&least, &good, &most)?, logic.at_most(&good, &length)?];
        known.extend(
            bounds.least.as_ref().map(|step| logic.at_most(&length.times(step), &total)).transpose()?,
        );
        known.extend(greatest.map(|step| logic.at_most(&total, &length.times(step))).transpose()?);
        let known = logic.all(known)?;
        Ok((Translator { reading: Reading::Totals(total, good), ..self.assuming(&known) }, known))
    }

    /// Whether the clause runs over the ring, each cell once, and the body asks whether that cell is good.
    pub(super) fn counts_good_cells(&self, body: &Term, clause: &Clause) -> Outcome<bool> {
        let (TermKind::StaysPositive(index), Reading::Totals(..)) = (&body.kind, &self.reading) else {
            return Ok(false);
        };
        let (row, branches) = (self.row()?, self.branches(clause)?);
        if let [branch] = &branches[..]
            && let [track] = branch.tracks[..]
        {
            let place = branch.at.number(index)?.shifted(&-&row.first);
            let differs = self
                .logic
                .differ(&branch.part(self, &Automaton::constant(true))?, &row.holds(self.logic, &place)?)?;
            if place.as_linear() == Some(&track.into()) && self.always(&differs.not())? {
                return Ok(true);
            }
        }
        beyond("only some cells' running totals are asked about")
    }

    pub(super) fn good_cells(&self) -> Outcome<Number> {
        if let Reading::Totals(_, good) = &self.reading { Ok(good.clone()) } else { Err(Fault::Varies) }
    }
}
