//! The rule AnyPlay: play ends, and it cannot end anywhere but at the goal. So any moves will do.
//!
//! Exchanging AB for BA cannot go on for ever, and only B…BA…A has no AB. So every word can be sorted.

use super::{Deadline, Proof, Task};
use crate::certificate::Argument;
use crate::kernel::gap::{Gap, Shown};
use crate::puzzle::{Op, Query, Term, TermKind};

/// Moves that are made until none is left, and have been shown to reach the goal.
#[derive(Clone, Debug)]
pub struct PlayedOut {
    pub ends: Proof,
    /// The end that does not come about, and why not.
    pub otherwise: Term,
    pub why: Proof,
}

impl<'w, 'a> Task<'w, 'a> {
    /// Whether play can end without meeting this task's goal.
    pub fn ending_elsewhere(&self) -> Shown<'w, Task<'w, 'a>> {
        if self.context.locals.len() != self.context.binders_for_formulas() {
            return Err(Gap::Beyond("the goal stands among other binders than the question's"));
        }
        let term = |kind: TermKind| Term::new(kind, Default::default());
        let mut goal = self.subject.as_ref().map_or(term(TermKind::AtGoal), |subject| subject.term.clone());
        if let Some(Deadline { moves, is_strict }) = &self.deadline {
            let op = if *is_strict { Op::Less } else { Op::AtMost };
            let in_time = term(TermKind::Compare(vec![term(TermKind::Moves), moves.clone()], vec![op]));
            goal = term(TermKind::Apply(Op::And, vec![goal, in_time]));
        }
        let always = term(TermKind::Apply(Op::Implies, vec![term(TermKind::Stuck), goal]));
        Ok(self.beside(Query::Reachable, Some(always.negated())))
    }

    pub(super) fn any_play(&self, ends: &Argument, only: &Argument) -> Shown<'w, Proof> {
        Ok(Proof::AnyPlay(self.played_out(self.ending_elsewhere()?, ends, only)?.into()))
    }

    /// Follows an argument that play ends, and one that rules out the end that the other task asks for.
    pub(in crate::kernel::rules) fn played_out(
        &self,
        otherwise: Task<'w, 'a>,
        ends: &Argument,
        only: &Argument,
    ) -> Shown<'w, PlayedOut> {
        let (ends, why) = (self.beside(Query::AlwaysEnds, None).settle(ends)?, otherwise.settle(only)?);
        match otherwise
            .subject
            .filter(|_| ends.affirms() && matches!(why, Proof::Kept(..) | Proof::Identity(_)))
        {
            Some(goal) => Ok(PlayedOut { ends, otherwise: goal.term.clone(), why }),
            None => Err(Gap::Beyond("an argument shows the opposite")),
        }
    }
}
