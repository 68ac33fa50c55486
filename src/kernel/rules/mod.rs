//! The rules. Each takes the formulas of an argument, and leaves obligations to the calculation.

mod any_play;
mod cell_by_cell;
mod crowding;
mod descent;
mod dictionary;
mod effects;
mod endings;
mod geometric;
mod identity;
mod induction;
mod kept;

mod moves;
mod play;
mod reply;
mod serving;
mod strategies;
mod stretch;

use std::rc::Rc;
use std::sync::Arc;

use super::calculation::{Meaning, Moment, Poly, World};
use super::gap::{Gap, Shown};
use super::meaning::{Context, Position};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Argument, Foregone, Lasting, Measure, Rule};
use crate::model::Instance;
use crate::puzzle::{Op, Query, Source, Subject, Term, TermKind};

pub use self::any_play::PlayedOut;
pub use self::cell_by_cell::Uniform;
pub use self::crowding::Crowded;
pub use self::descent::Descending;
pub use self::dictionary::{Foremost, Ordered};
pub use self::effects::{Effect, Followed, compared, summands, without_modulus};
pub use self::endings::{Ending, Unlike, standing};
pub use self::geometric::{Band, Load, Weighed};
pub use self::identity::{Amount, Identity, Multiplied};
pub use self::induction::{Induced, Staged};
pub use self::kept::Clash;

pub use self::moves::{Breach, Named};
pub use self::play::{Filled, Made};
pub use self::reply::{Answered, Leaving, Replied, gauges, sole_remainder};

pub use self::strategies::{Counted, Decided, Echoed, Idea, Mirrored, Paired, Reserved, Strategy, Twinned};
pub use self::stretch::Grown;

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
    /// For `reachable`: the goal counts only if it is met in time.
    pub deadline: Option<Deadline>,
}

/// A bound on the number of moves.
#[derive(Clone, Debug)]
pub struct Deadline {
    pub moves: Term,
    /// Whether just so many are too many.
    pub is_strict: bool,
}

impl Deadline {
    /// The one that is met, or missed, where `fewest moves` stands so to these.
    pub fn of(op: Op, moves: &Term) -> Deadline {
        Deadline { moves: moves.clone(), is_strict: matches!(op, Op::Less | Op::AtLeast) }
    }
}

/// An argument that the kernel has followed, with its working.
#[derive(Clone, Debug)]
pub enum Proof {
    /// The quantity has the trend.
    EveryMove(Box<Followed>),
    Breach(Box<Breach>),
    /// The goal cannot be reached.
    Kept(Vec<Followed>, Box<Clash>),
    /// The first or the last of those, where there are fractions.
    Identity(Box<Identity>),
    /// Play ends, where there are fractions: the blackboard gets ever shorter.
    Shrinking,
    /// Play ends.
    Descent(Vec<Followed>, Vec<Descending>),
    /// Play ends.
    Dictionary(Box<Ordered>),
    /// The goal is reached, or play goes on for ever.
    Play(Vec<Made>),
    /// The goal is reached.
    AnyPlay(Box<PlayedOut>),
    /// The goal is reached.
    Induction(Box<Induced>),
    /// The goal cannot be reached.
    Geometric(Box<Weighed>),
    /// The board can be tiled.
    Stretch(Box<Grown>),
    /// A quantity is the same for every start.
    CellByCell(Box<Uniform>),
    /// Play ends; and it cannot end with another outcome.
    OnlyOutcome(Box<[Proof; 2]>),
    /// What each position of a game is worth.
    Reply(Box<Replied>),
    /// Who wins a game from its start.
    Strategy(Box<Strategy>),
}

impl Proof {
    /// Whether it answers the query with yes.
    pub fn affirms(&self) -> bool {
        match self {
            Proof::Shrinking | Proof::EveryMove(_) | Proof::Descent(..) | Proof::Induction(_) => true,
            Proof::Reply(_) | Proof::Strategy(_) => self
                .worth_of_the_start()
                .and_then(|(worth, _)| worth.as_number())
                .is_some_and(|worth| !worth.is_zero()),
            Proof::Dictionary(_) | Proof::Stretch(_) | Proof::CellByCell(_) | Proof::OnlyOutcome(_) => true,
            Proof::AnyPlay(_) => true,
            Proof::Breach(_) | Proof::Kept(..) | Proof::Geometric(_) => false,
            Proof::Identity(identity) => identity.ending.is_none(),
            Proof::Play(rounds) => rounds.iter().all(|round| round.times.is_some()),
        }
    }

    /// For a game: 0 if the start is lost, and whether that number is its Grundy value.
    pub fn worth_of_the_start(&self) -> Option<(&Poly, bool)> {
        match self {
            Proof::Reply(replied) => Some((&replied.at_the_start, !replied.worth.is_condition())),
            Proof::Strategy(strategy) => Some((&strategy.first_wins, strategy.is_value)),
            _ => None,
        }
    }

    /// The quantities that it rests on.
    pub fn followed(&self) -> Vec<&Followed> {
        match self {
            Proof::Shrinking
            | Proof::EveryMove(_)
            | Proof::Breach(_)
            | Proof::Play(_)
            | Proof::Stretch(_)
            | Proof::Geometric(_)
            | Proof::Induction(_) => Vec::new(),
            Proof::CellByCell(uniform) => vec![&uniform.followed],
            Proof::Strategy(strategy) => {
                strategy.parts().into_iter().take(1).flat_map(Proof::followed).collect()
            }
            Proof::OnlyOutcome(both) => both.iter().flat_map(Proof::followed).collect(),
            Proof::AnyPlay(played) => [played.ends.followed(), played.why.followed()].concat(),
            Proof::Reply(replied) => {
                replied.given.iter().chain(replied.measures.iter().map(|measure| &measure.followed)).collect()
            }
            Proof::Kept(given, _) => given.iter().collect(),
            Proof::Dictionary(ordered) => ordered.given.iter().collect(),
            Proof::Identity(identity) => identity
                .quantities
                .iter()
                .filter(|_| identity.ending.is_some())
                .map(|each| &each.followed)
                .collect(),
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
            Proof::Shrinking | Proof::Breach(_) | Proof::CellByCell(_) => 1,
            Proof::Identity(identity) => identity.effort(),
            Proof::Geometric(weighed) => weighed.changes.len(),
            Proof::Dictionary(ordered) => ordered.effort,
            Proof::Stretch(grown) => grown.stretched.tiles.len(),
            Proof::OnlyOutcome(both) => return both.iter().all(Proof::is_by_hand),
            Proof::AnyPlay(played) => return played.ends.is_by_hand() && played.why.is_by_hand(),
            Proof::Induction(induced) => induced.effort(),
            Proof::Reply(replied) => replied.effort(),
            Proof::Strategy(strategy) => {
                return strategy.effort <= MOST_CASES_BY_HAND
                    && strategy.parts().into_iter().all(Proof::is_by_hand);
            }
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
        Task { subject, ..Task::new(Context::new(world, instance, None), query) }
    }

    /// A query that is about no term.
    pub fn new(context: Context<'w, 'a>, query: Query) -> Self {
        Task { context, query, subject: None, outcomes: Vec::new(), deadline: None }
    }

    /// Follows an argument. What it shows is in the proof.
    pub fn settle(&self, Argument { rule, written_out }: &Argument) -> Shown<'w, Proof> {
        let follows_turns =
            self.query.is_about_worth() || matches!(rule, Rule::Kept(_) | Rule::Descent { .. });
        if self.heeds_owners() && (!follows_turns || self.context.rules().has_fractions) {
            return Err(Gap::Beyond("this rule does not follow whose turn it is"));
        }
        match self.context.rules().has_fractions.then(|| self.with_fractions(rule)) {
            Some(Err(Gap::Beyond(_))) if self.context.is_scaled && !self.query.is_about_worth() => {}
            Some(proof) => return proof,
            None => {}
        }
        self.prepared(*written_out, &|task| {
            // In a single instance the evaluator has built the moves itself, unless the board is endless or may be too large for that.
            if task.context.question().is_some()
                || matches!(rule, Rule::Mirror(_) | Rule::Rejoinders(_))
                || task.context.rules().is_endless()
            {
                task.build()?;
            }
            let is_about_reaching = matches!(task.query, Query::Reachable | Query::Tileable);
            if task.deadline.is_some()
                && !matches!(rule, Rule::Kept(_) | Rule::Play(_) | Rule::AnyPlay { .. } | Rule::Induction(_))
            {
                return Err(Gap::Beyond("this rule does not count the moves"));
            }
            if !serving::serves(rule, task.context.rules()) {
                return Err(Gap::Beyond("this rule does not serve this kind of position"));
            }
            match (rule, task.query, task.subject.as_ref().map(|subject| &subject.term)) {
                (Rule::EveryMove {}, Query::Trend(trend), Some(quantity)) => {
                    let turned = task.turned(std::slice::from_ref(quantity), task.context.locals.len())?;
                    Ok(Proof::EveryMove(turned.every_move(quantity, trend)?.into()))
                }
                (Rule::Breach { position, chosen }, Query::Trend(trend), Some(quantity)) => {
                    Ok(Proof::Breach(task.breach(quantity, trend, position, chosen)?.into()))
                }
                (Rule::Kept(kept), query, _)
                    if is_about_reaching || matches!(query, Query::FewestMoves | Query::Outcomes) =>
                {
                    let (followed, _) = task.about(kept, &[])?.keep_all(kept)?;
                    Ok(Proof::Kept(followed, task.clash(kept)?.into()))
                }
                (Rule::Descent { given, measures }, Query::AlwaysEnds, _) => {
                    let task = task.about(given, measures)?;
                    let (given, context) = task.keep_all(given)?;
                    Ok(Proof::Descent(given, task.descent(&context, &true.into(), measures)?))
                }
                (Rule::Dictionary(order), Query::AlwaysEnds, _) => {
                    Ok(Proof::Dictionary(task.dictionary(order)?.into()))
                }
                (Rule::Geometric(weights), query, _) if is_about_reaching || query == Query::FewestMoves => {
                    Ok(Proof::Geometric(task.geometric(weights)?.into()))
                }
                (Rule::Stretch(tiling), ..) if is_about_reaching => {
                    Ok(Proof::Stretch(task.stretch(tiling)?.into()))
                }
                (Rule::Induction(induction), ..) if is_about_reaching => {
                    Ok(Proof::Induction(task.induction(induction)?.into()))
                }
                (Rule::AnyPlay { ends, only }, Query::Reachable, _) => task.any_play(ends, only),
                (Rule::Reply(reply), query, None) if query.is_about_worth() => {
                    Ok(Proof::Reply(task.reply(reply)?.into()))
                }
                (Rule::Mirror(mirror), Query::FirstPlayerWins, None) => {
                    task.mirror(mirror).map(Strategy::proof)
                }
                (Rule::Rejoinders(mirrors), Query::FirstPlayerWins, None) => {
                    task.rejoinders(mirrors).map(Strategy::proof)
                }
                (Rule::Pairing(pairing), Query::FirstPlayerWins, None) => {
                    task.pairing(pairing).map(Strategy::proof)
                }
                (Rule::Reserve(reserve), Query::FirstPlayerWins, None) => {
                    task.reserve(reserve).map(Strategy::proof)
                }
                (Rule::Twins(twins), Query::FirstPlayerWins, None) => task.twins(twins).map(Strategy::proof),
                (Rule::Countdown(countdown), _, None) if task.goes_by_the_length() => {
                    task.countdown(countdown).map(|found| task.of_fixed_parity(found))
                }
                (Rule::Foregone(foregone), _, None) if task.goes_by_the_length() => {
                    task.foregone(foregone).map(|found| task.of_fixed_parity(found))
                }
                (Rule::Play(rounds), query, _) if is_about_reaching || query == Query::AlwaysEnds => {
                    task.play(rounds).map(Proof::Play)
                }
                _ => Err(Gap::Beyond("this rule does not settle this query")),
            }
        })
    }

    /// Follows an argument that play ends, and one that it cannot end with any outcome but the task's own.
    pub fn only_outcome(&self, ends: &Argument, only: &Argument) -> Shown<'w, Proof> {
        let ending = Task::new(self.context.clone(), Query::AlwaysEnds);
        let both = [ending.settle(ends)?, self.settle(only)?];
        let is_shown = both[0].affirms() && self.outcomes.len() == 1;
        is_shown.then(|| Proof::OnlyOutcome(both.into())).ok_or(Gap::Beyond("an argument shows the opposite"))
    }

    /// The task with what makes these quantities easier to follow, as far as it holds.
    fn about(&self, kept: &[Lasting], measures: &[Measure]) -> Shown<'w, Self> {
        let of_measures = measures.iter().flat_map(|measure| measure.bound.iter().chain([&measure.quantity]));
        let formulas = kept.iter().map(|kept| &kept.quantity).chain(of_measures);
        let quantities: Vec<Term> = formulas.map(|text| self.context.formula(text)).try_gather()?;
        let task = self.turned(&quantities, self.context.binders_for_formulas())?;
        let is_a_parity = |quantity: &Term| {
            without_modulus(quantity).is_some()
                && quantity.contains(&|kind| matches!(kind, TermKind::Inversions))
        };
        Ok(match quantities.iter().any(is_a_parity) {
            true => Task { context: task.context.with_different_numbers()?, ..task },
            false => task,
        })
    }

    /// Round a ring, a quantity that reads neighbours would take many cases at the seam. There are so many binders around it.
    fn turned(&self, quantities: &[Term], binders: usize) -> Shown<'w, Self> {
        let (mut task, facts) = (self.clone(), &self.context.facts);
        let reads_neighbours = |kind: &TermKind| match kind {
            TermKind::Cell(at) => !at[0].kind.is_local(),
            TermKind::Over(_, _, clause) => clause
                .binders
                .iter()
                .any(|binder| matches!(binder.source, Source::Edges | Source::Neighbours(_))),
            _ => false,
        };
        task.context.is_turned = quantities.iter().any(|quantity| quantity.contains(&reads_neighbours))
            && self.context.rules().can_be_turned(quantities, binders)
            && self.context.axes()?.iter().all(|ring| facts.span(&(&ring.last - &ring.first)).is_at_least(2));
        Ok(task)
    }

    fn heeds_owners(&self) -> bool {
        self.context.rules().heeds_owners(self.query, self.subject.is_some())
    }

    /// Whether what it is about reads the number of moves made.
    pub fn counts_moves(&self) -> bool {
        self.subject.iter().any(|subject| subject.term.contains(&|kind| matches!(kind, TermKind::Moves)))
    }

    fn with_fractions(&self, rule: &Rule) -> Shown<'w, Proof> {
        let identity = |identity: Identity| Proof::Identity(identity.into());
        let is_plain = !self.context.is_scaled && self.subject.is_none();
        let is_about_goals = matches!(self.query, Query::Reachable | Query::FewestMoves | Query::Outcomes);
        let proof = match (rule, self.query, &self.subject) {
            (Rule::EveryMove {}, Query::Trend(trend), Some(subject)) => {
                self.for_any_fractions(&subject.term, trend).map(identity)
            }
            (Rule::Identity { kept, partial }, ..) if is_about_goals => {
                self.kept_by_identity(kept, partial).map(identity)
            }
            (Rule::Kept(kept), ..) if is_about_goals && !self.context.is_scaled => {
                self.kept_by_identity(kept, &[]).map(identity)
            }
            (Rule::Descent { .. }, Query::AlwaysEnds, _) => self.shrinks().map(|()| Proof::Shrinking),
            (Rule::AnyPlay { ends, only }, Query::Reachable, _) if !self.context.is_scaled => {
                self.any_play(ends, only)
            }
            (Rule::Foregone(foregone @ Foregone::Kept { .. }), ..)
                if is_plain && self.goes_by_the_length() =>
            {
                self.foregone(foregone).map(|found| self.of_fixed_parity(found))
            }
            _ => Err(Gap::Beyond("this rule does not follow fractions")),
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

    /// Shows that no move holds an error, however far out on an endless board it is made.
    pub fn require_sound_moves(&self) -> Shown<'w, ()> {
        self.prepared(false, &|task| task.context.reader(Some(&task.now()?)).building().require_moves())
    }

    /// Shows that a query which no argument settles has a value in all the cases.
    pub(super) fn require_built(&self) -> Shown<'w, ()> {
        self.prepared(false, &|task| {
            let context = &task.context;
            match (task.query.settled_by(), context.rules().heaps()) {
                (Query::FirstPlayerWins, _) if context.rules().judging().is_some() => {
                    Err(Gap::Beyond("a query that no argument settles may have no value"))
                }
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
        self.prepared(written_out, &|task| task.about(kept, &[])?.keep_all(kept).map(drop))
    }

    /// Nothing that was worked out counts if a limit was met on the way.
    fn prepared<T>(&self, written_out: bool, work: &dyn Fn(&Task<'w, 'a>) -> Shown<'w, T>) -> Shown<'w, T> {
        let mut context = if written_out {
            self.context.knowing(self.context.facts.written_out())
        } else {
            self.context.clone()
        };
        context.heeds_owners = self.heeds_owners();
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
                let in_time = |Deadline { moves, is_strict }: &Deadline| {
                    let most = self.context.reader(None).value(moves)? - i64::from(*is_strict);
                    Ok::<_, Gap<'w>>(facts.not_negative(&(most - &position.moves)))
                };
                let in_time = self.deadline.as_ref().map(in_time).transpose()?;
                Ok(facts.and([reader.is_goal(position)?].into_iter().chain(sooner).chain(in_time)))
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
