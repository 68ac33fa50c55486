//! The rules. Each takes the formulas of an argument, and leaves obligations to the calculation.

mod descent;
mod effects;
mod identity;
mod induction;
mod kept;
mod moves;
mod play;
mod reply;

use std::rc::Rc;
use std::sync::Arc;

use super::calculation::{Meaning, Moment, Poly, World};
use super::gap::{Gap, Shown};
use super::meaning::{Context, Position};
use crate::base::int::Int;
use crate::certificate::{Argument, Lasting, Rule};
use crate::model::Instance;
use crate::puzzle::{Query, Subject, Term, TermKind, Trend};

pub use self::descent::Descending;
pub use self::effects::{Effect, Followed, compared, summands, without_modulus};
pub use self::identity::{Ending, Identity};
pub use self::induction::{Induced, Staged};
pub use self::kept::Clash;
pub use self::moves::{Breach, Named};
pub use self::play::Made;
pub use self::reply::{Answered, Leaving, Replied, gauges, sole_remainder};

/// A reader can be asked to go through so many routine cases in one step.
pub const MOST_CASES_BY_HAND: usize = 100;

/// A query, in all the cases of a context.
#[derive(Clone)]
pub struct Task<'w, 'a> {
    pub context: Context<'w, 'a>,
    pub query: Query,
    pub subject: Option<Arc<Subject>>,
    /// For `outcomes`: the values that it does have. The goal is then to be stuck with any other. For `fewest moves`:
    /// the value, if it has one. The goal is then to get there in fewer.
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
    /// The same two, where there are fractions.
    Identity(Box<Identity>),
    /// Play ends, where there are fractions: the blackboard gets ever shorter.
    Shrinking,
    /// Play ends.
    Descent(Vec<Followed>, Vec<Descending>),
    /// The goal is reached, or play goes on for ever.
    Play(Vec<Made>),
    /// The goal is reached.
    Induction(Box<Induced>),
    /// What each position of a game is worth.
    Reply(Box<Replied>),
}

impl Proof {
    /// Whether it answers the query with yes.
    pub fn affirms(&self) -> bool {
        match self {
            Proof::Shrinking | Proof::EveryMove(_) | Proof::Descent(..) | Proof::Induction(_) => true,
            Proof::Reply(replied) => replied.at_the_start.as_number().is_some_and(|worth| !worth.is_zero()),
            Proof::Breach(_) | Proof::Kept(..) => false,
            Proof::Identity(identity) => identity.clash.is_none(),
            Proof::Play(rounds) => rounds.iter().all(|round| round.times.is_some()),
        }
    }

    /// The quantities that it rests on.
    pub fn followed(&self) -> Vec<&Followed> {
        match self {
            Proof::Shrinking
            | Proof::EveryMove(_)
            | Proof::Breach(_)
            | Proof::Play(_)
            | Proof::Induction(_) => Vec::new(),
            Proof::Reply(replied) => {
                replied.given.iter().chain(replied.measures.iter().map(|measure| &measure.followed)).collect()
            }
            Proof::Kept(given, _) => given.iter().collect(),
            Proof::Identity(identity) => identity.clash.iter().map(|_| &identity.followed).collect(),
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
            Proof::Shrinking | Proof::Breach(_) | Proof::Identity(_) => 1,
            Proof::Induction(induced) => induced.effort(),
            Proof::Reply(replied) => replied.effort(),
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
        if self.context.rules().has_fractions {
            return self.with_fractions(rule);
        }
        self.prepared(*written_out, &|task| {
            // In a single instance the evaluator has built the moves itself, unless the board is endless.
            if task.context.question().is_some() || task.context.rules().is_endless() {
                task.build()?;
            }
            let is_about_reaching = matches!(task.query, Query::Reachable | Query::Tileable);
            let (rules, is_universal) = (
                task.context.rules(),
                matches!(rule, Rule::EveryMove {} | Rule::Kept(_) | Rule::Descent { .. }),
            );
            if rules.is_written() && !is_universal
                || rules.is_endless() && matches!(rule, Rule::Induction(_) | Rule::Reply(_))
            {
                return Err(Gap::Beyond("this rule does not serve this kind of position"));
            }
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
                (Rule::Descent { given, measures }, Query::AlwaysEnds, _) => {
                    let (given, context) = task.keep_all(given)?;
                    Ok(Proof::Descent(given, task.descent(&context, &true.into(), measures)?))
                }
                (Rule::Induction(induction), ..) if is_about_reaching => {
                    Ok(Proof::Induction(task.induction(induction)?.into()))
                }
                (Rule::Reply(reply), query, None) if query.is_about_worth() => {
                    Ok(Proof::Reply(task.reply(reply)?.into()))
                }
                (Rule::Play(rounds), query, _) if is_about_reaching || query == Query::AlwaysEnds => {
                    task.play(rounds).map(Proof::Play)
                }
                _ => Err(Gap::Beyond("this rule does not settle this query")),
            }
        })
    }

    fn with_fractions(&self, rule: &Rule) -> Shown<'w, Proof> {
        let identity = |identity: Identity| Proof::Identity(identity.into());
        let proof = match (rule, self.query, &self.subject) {
            _ if self.context.question().is_some() => {
                Err(Gap::Beyond("with fractions, a quantity is followed for one size"))
            }
            (Rule::EveryMove {}, Query::Trend(Trend::NeverChanges), Some(subject)) => {
                self.never_changes(&subject.term).map(identity)
            }
            (Rule::Kept(kept), Query::Reachable | Query::FewestMoves | Query::Outcomes, _)
                if kept.len() == 1 =>
            {
                self.kept_by_identity(&self.context.formula(&kept[0].quantity)?).map(identity)
            }
            (Rule::Descent { .. }, Query::AlwaysEnds, _) => self.shrinks().map(|()| Proof::Shrinking),
            _ => Err(Gap::Beyond("with fractions, only one quantity that never changes is followed")),
        };
        self.context.facts.world.finished()?;
        proof
    }

    /// Shows that the moves, and the goal or the term that the query reads, can be built in all the cases.
    fn build(&self) -> Shown<'w, ()> {
        let rules = self.context.rules();
        if rules.heaps().is_some() {
            return Ok(());
        }
        let now = self.now()?;
        let mut reader = self.context.reader(Some(&now));
        // The moves on a blackboard or a word are made only in a position.
        if rules.is_written() {
            reader.ways(&now)?;
        } else {
            reader = reader.building();
            reader.require_moves()?;
        }
        match &self.subject {
            Some(subject) => reader.value(&subject.term).map(drop),
            None if rules.reads_start_and_goal(self.query).1 => reader.is_goal(&now).map(drop),
            None => Ok(()),
        }
    }

    /// Shows that a query which no argument settles has a value in all the cases.
    pub(super) fn require_built(&self) -> Shown<'w, ()> {
        self.prepared(false, &|task| {
            let context = &task.context;
            match (task.query, context.rules().heaps()) {
                (Query::FirstPlayerWins | Query::Grundy, Some(heaps)) => {
                    let size = Poly::from(&context.facts.world.fresh(Meaning::Heap));
                    let any = context.knowing(context.facts.granting([&size - 1]));
                    any.reader(None).ways(&Position::of_heaps(vec![size]))?;
                    context.reader(None).heaps(heaps).map(drop)
                }
                (Query::Trend(_), None) => task.build(),
                (Query::Reachable | Query::Tileable | Query::AlwaysEnds | Query::FirstPlayerWins, None) => {
                    context.start().and_then(|_| task.build())
                }
                _ => Err(Gap::Beyond("a query that no argument settles may have no value")),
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
        let is_on_heaps = self.query.is_about_worth() && context.rules().heaps().is_some();
        let result = if is_on_heaps { Ok(context) } else { context.laid_out() }
            .and_then(|context| work(&Task { context, ..self.clone() }));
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
            None => {
                let sooner = self
                    .outcomes
                    .iter()
                    .map(|fewest| facts.not_negative(&(Poly::from(fewest - Int::ONE) - &position.moves)));
                Ok(facts.and([reader.is_goal(position)?].into_iter().chain(sooner)))
            }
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
