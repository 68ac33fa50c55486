//! The rules. Each takes the formulas of an argument, and leaves obligations to the calculation.

mod descent;
mod effects;
mod kept;
mod play;

use std::rc::Rc;
use std::sync::Arc;

pub use self::descent::Descending;
pub use self::effects::{Effect, Followed, summands, without_modulus};
pub use self::kept::Clash;
pub use self::play::{Breach, Made};
use super::calculation::{Moment, Poly, World};
use super::gap::{Gap, Shown};
use super::meaning::{Context, Position};
use crate::base::int::Int;
use crate::certificate::{Argument, Lasting, Rule};
use crate::model::Instance;
use crate::puzzle::{Query, Subject, Term, TermKind};

/// A reader can be asked to go through so many routine cases in one step.
pub const MOST_CASES_BY_HAND: usize = 100;

/// A query, in all the cases of a context.
#[derive(Clone)]
pub struct Task<'w, 'a> {
    pub context: Context<'w, 'a>,
    pub query: Query,
    pub subject: Option<Arc<Subject>>,
    /// For `outcomes`: the values that it does have. The goal is then to be stuck with any other.
    pub outcomes: Vec<Int>,
}

/// An argument that the kernel has followed, with its working.
#[derive(Clone, Debug)]
pub enum Proof {
    /// The quantity has the trend.
    EveryMove(Box<Followed>),
    Breach(Box<Breach>),
    /// The goal cannot be reached.
    Kept(Vec<Followed>, Box<Clash>),
    /// Play ends.
    Descent(Vec<Followed>, Vec<Descending>),
    /// The goal is reached, or play goes on for ever.
    Play(Vec<Made>),
}

impl Proof {
    /// Whether it answers the query with yes.
    pub fn affirms(&self) -> bool {
        match self {
            Proof::EveryMove(_) | Proof::Descent(..) => true,
            Proof::Breach(_) | Proof::Kept(..) => false,
            Proof::Play(rounds) => rounds.iter().all(|round| round.times.is_some()),
        }
    }

    /// The quantities that it rests on.
    pub fn followed(&self) -> Vec<&Followed> {
        match self {
            Proof::EveryMove(_) | Proof::Breach(_) | Proof::Play(_) => Vec::new(),
            Proof::Kept(given, _) => given.iter().collect(),
            Proof::Descent(given, measures) => {
                given.iter().chain(measures.iter().map(|measure| &measure.followed)).collect()
            }
        }
    }

    /// Whether no step leaves the reader too many cases.
    pub fn is_by_hand(&self) -> bool {
        let last = match self {
            Proof::EveryMove(followed) => followed.effort(),
            Proof::Kept(_, clash) => clash.effort(),
            Proof::Descent(_, measures) => measures.iter().map(|measure| measure.effort).sum(),
            Proof::Play(rounds) => rounds.iter().map(|round| round.effort).sum(),
            Proof::Breach(_) => 1,
        };
        self.followed()
            .into_iter()
            .map(Followed::effort)
            .chain([last])
            .all(|effort| effort <= MOST_CASES_BY_HAND)
    }
}

impl<'w, 'a> Task<'w, 'a> {
    /// A query of one instance, about its focus if it has one.
    pub fn of_instance(world: &'w World<'w>, instance: &Rc<Instance<'a>>, query: Query) -> Self {
        let subject = instance.focus.as_ref().map(|focus| focus.subject.clone());
        Task { context: Context::new(world, instance, None), query, subject, outcomes: Vec::new() }
    }

    /// Follows an argument. What it shows is in the proof.
    pub fn settle(&self, Argument { rule, written_out }: &Argument) -> Shown<'w, Proof> {
        self.prepared(*written_out, &|task| {
            let is_about_reaching = matches!(task.query, Query::Reachable | Query::Tileable);
            match (rule, task.query, task.subject.as_ref().map(|subject| &subject.term)) {
                (Rule::EveryMove {}, Query::Trend(trend), Some(quantity)) => {
                    Ok(Proof::EveryMove(task.every_move(quantity, trend)?.into()))
                }
                (Rule::Breach { position, chosen }, Query::Trend(trend), Some(quantity)) => {
                    Ok(Proof::Breach(task.breach(quantity, trend, position, chosen)?.into()))
                }
                (Rule::Kept(kept), query, _)
                    if is_about_reaching || matches!(query, Query::FewestMoves | Query::Outcomes) =>
                {
                    let (followed, _) = task.keep_all(kept)?;
                    Ok(Proof::Kept(followed, task.clash(kept)?.into()))
                }
                (Rule::Descent { given, measures }, Query::AlwaysEnds, _) => task.descent(given, measures),
                (Rule::Play(rounds), query, _) if is_about_reaching || query == Query::AlwaysEnds => {
                    task.play(rounds).map(Proof::Play)
                }
                _ => Err(Gap::Beyond("this rule does not settle this query")),
            }
        })
    }

    /// Only the last step of the rule Kept, for a finder to try before the others.
    pub fn would_clash(&self, kept: &[Lasting], written_out: bool) -> Shown<'w, ()> {
        self.prepared(written_out, &|task| task.clash(kept).map(drop))
    }

    /// Only its first steps.
    pub fn would_keep(&self, kept: &[Lasting], written_out: bool) -> Shown<'w, ()> {
        self.prepared(written_out, &|task| task.keep_all(kept).map(drop))
    }

    /// Nothing that was worked out counts if a limit was met on the way.
    fn prepared<T>(&self, written_out: bool, work: &dyn Fn(&Task<'w, 'a>) -> Shown<'w, T>) -> Shown<'w, T> {
        let context = if written_out {
            self.context.knowing(self.context.facts.written_out())
        } else {
            self.context.clone()
        };
        let result = context.laid_out().and_then(|context| work(&Task { context, ..self.clone() }));
        self.context.facts.world.finished()?;
        result
    }

    fn now(&self) -> Shown<'w, Position> {
        self.context.unknown(Moment::Now)
    }

    /// The condition that the position is one that the query asks to reach.
    fn is_goal(&self, position: &Position) -> Shown<'w, Poly> {
        let (reader, facts) = (self.context.reader(Some(position)), &self.context.facts);
        match self.subject.as_ref().map(|subject| &subject.term) {
            None => reader.is_goal(position),
            Some(subject) if self.query == Query::Outcomes => {
                let stuck = reader.value(&Term::new(TermKind::Stuck, subject.span))?;
                let value = reader.value(subject)?;
                Ok(facts.and(
                    self.outcomes
                        .iter()
                        .map(|known| facts.not(&facts.is_zero(&(&value - known.clone()))))
                        .chain([stuck]),
                ))
            }
            Some(condition) => reader.value(condition),
        }
    }
}
