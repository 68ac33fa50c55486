//! Binders: a short range is gone through value by value, and a long one becomes a track.

use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Digits, Linear, Number, Track};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Binder, Clause, Source};

const LONGEST_SHORT_RANGE: usize = 128;
pub(super) const MOST_BRANCHES: usize = 4096;
const MOST_PARTS: usize = 6;

/// From this exponent k on, 2^k is at least `32 * k`.
const LARGE_EXPONENT: i64 = 8;

/// Some values of a clause's binders: one for each content of the tracks that the guard allows.
#[derive(Clone)]
pub struct Branch<'t, 'a> {
    pub at: Translator<'t, 'a>,
    pub tracks: Vec<Track>,
    pub(super) guard: Automaton,
    /// Where the guard may allow too much, since an exponent cannot be compared with a binary number.
    doubt: Automaton,
    /// The parts of each split, which the guard allows in every order.
    splits: Vec<Vec<Track>>,
    pub(super) spread: Spread,
}

pub(super) type Lap = (usize, Track);

/// For an outline: how the values lie on the board.
#[derive(Clone, Default)]
pub(super) struct Spread {
    /// How many values each track takes.
    pub counts: Vec<Number>,
    /// Tracks that stand for some multiple of a side of a board that wraps, each with its axis.
    pub laps: Vec<Lap>,
    /// The neighbours that were named.
    pub cells: Vec<Vec<Number>>,
    /// Some values are left out, by a rule other than the board's edges.
    pub is_uneven: bool,
    /// Some values are left out at the board's edges or holes.
    pub is_clipped: bool,
}

impl<'t, 'a> Branch<'t, 'a> {
    pub(super) fn whole(at: &Translator<'t, 'a>) -> Self {
        let (guard, doubt) = (Automaton::constant(true), Automaton::constant(false));
        Branch {
            at: at.clone(),
            tracks: Vec::new(),
            guard,
            doubt,
            splits: Vec::new(),
            spread: Spread::default(),
        }
    }

    /// Its values that lie in the set.
    pub fn part(&self, outer: &Translator<'t, 'a>, set: &Automaton) -> Outcome<Automaton> {
        let part = outer.logic.and(&self.guard, set)?;
        outer
            .require(&outer.logic.and(&self.doubt, &part)?.not(), "an exponent is compared with a number")?;
        Ok(part)
    }

    pub(super) fn limited(mut self, set: &Automaton) -> Outcome<Self> {
        (self.guard, self.at) = (self.at.logic.and(&self.guard, set)?, self.at.assuming(set));
        Ok(self)
    }

    /// Where such a branch leaves the board is not kept note of, so it must not.
    pub(super) fn over(mut self, tracks: &[Track]) -> Self {
        self.tracks.extend(tracks);
        self.at.strays = None;
        self
    }

    pub(super) fn with(mut self, value: Number) -> Self {
        self.at.locals.push(vec![value]);
        self
    }

    pub(super) fn range(&self, binder: &Binder, first: &Number, last: Option<&Number>) -> Outcome<Vec<Self>> {
        let (at, logic) = (&self.at, self.at.logic);
        let is_exponent =
            |form: &Linear| form.is_unary() && !last.is_some_and(|last| last.forms().any(Linear::is_unary));
        let count = last
            .filter(|_| !first.forms().any(is_exponent))
            .map(|last| logic.subtract(last, first))
            .transpose()?;
        let count = count.map(|count| count.shifted(&Int::ONE));
        let known = count
            .as_ref()
            .and_then(Number::as_constant)
            .and_then(|count| count.clone().max(Int::ZERO).to_usize());
        if let Some(count) = known.filter(|count| *count <= LONGEST_SHORT_RANGE) {
            return Ok((0..count).map(|offset| self.clone().with(first.shifted(&offset.into()))).gather());
        }
        let has_unary_end =
            first.forms().chain(last.into_iter().flat_map(Number::forms)).any(Linear::is_unary);
        let scale =
            at.spelling.borrow().scales.get(&binder.span.start).copied().or(has_unary_end.then_some(1));
        // Without a constant to count from, the values below 0 are a branch of their own.
        let mut origins = vec![(first.as_constant().cloned().unwrap_or_default(), Int::ONE)];
        if first.as_constant().is_none() && !at.always(&logic.at_most(&Int::ZERO.into(), first)?)? {
            origins.push((Int::MINUS_ONE, Int::MINUS_ONE));
        }
        let branch = |(origin, direction): (Int, Int)| {
            let track = Track::new(scale.map_or(at.usual_digits(), Digits::Unary));
            at.spelling.borrow_mut().binders.insert(track, binder.span.start);
            let value = Number::from(track).times(&direction).shifted(&origin);
            let mut branch = self
                .clone()
                .limited(&logic.and(&logic.is_number(track)?, &logic.at_most(first, &value)?)?)?
                .over(&[track]);
            branch.spread.counts.extend(count.clone());
            branch.spread.is_uneven |= first.as_constant().is_none();
            let is_binary = |form: &Linear| form.as_constant().is_none() && !form.is_unary();
            let branch = match (last, track.digits) {
                (None, _) => branch,
                (Some(last), Digits::Unary(scale))
                    if last.forms().any(is_binary) && first.as_constant().is_some() =>
                {
                    branch.exponent_up_to(&value, &origin, scale, last)?
                }
                (Some(last), _) => branch.limited(&logic.at_most(&value, last)?)?,
            };
            Ok(branch.with(value))
        };
        origins.into_iter().map(branch).gather()
    }

    /// Small exponents are compared one by one. A large one is surely in range if its power is at most 32 times
    /// the end; the others had better not matter.
    fn exponent_up_to(self, exponent: &Number, first: &Int, scale: u32, last: &Number) -> Outcome<Self> {
        let (logic, large) = (self.at.logic, Number::from(Int::from(LARGE_EXPONENT)));
        let Some(first) = first.to_i64().filter(|first| *first >= -LARGE_EXPONENT) else {
            return beyond("an exponent may be far below 0");
        };
        let mut allowed = logic.and(&logic.at_most(&large, exponent)?, &logic.at_most(&large, last)?)?;
        let is_sure =
            logic.at_most(&logic.power_of_two(&exponent.times(&scale.into()))?, &last.times(&32.into()))?;
        let doubt = logic.or(&self.doubt, &logic.and(&allowed, &is_sure.not())?)?;
        for small in (first..LARGE_EXPONENT).map(Int::from).map(Number::from) {
            allowed = logic
                .or(&allowed, &logic.and(&logic.equal(exponent, &small)?, &logic.at_most(&small, last)?)?)?;
        }
        Branch { doubt, ..self }.limited(&allowed)
    }

    fn members(&self, members: &[Number]) -> Outcome<Vec<Self>> {
        let logic = self.at.logic;
        let member = |(place, candidate): (usize, &Number)| {
            let repeats: Vec<_> =
                members[..place].iter().map(|earlier| logic.equal(candidate, earlier)).try_gather()?;
            let is_new = logic.any(repeats)?.not();
            let mut branch = self.clone().limited(&is_new)?;
            branch.spread.is_uneven |= !is_new.tracks().is_empty();
            Ok(branch.with(candidate.clone()))
        };
        members.iter().enumerate().map(member).gather()
    }

    /// The parts come in every order, which is no matter to the heaps that they become.
    pub(super) fn split(&self, whole: &Number, parts: usize) -> Outcome<Self> {
        at_most(parts, MOST_PARTS, "an automaton would follow a split into", "parts")?;
        let tracks = (0..parts).map(|_| Track::binary()).gather_vec();
        let sum = tracks
            .iter()
            .fold(Linear::from(Int::from(parts)), |sum, track| sum.plus(&Int::ONE, &(*track).into()));
        let mut branch = self.clone().limited(&self.at.logic.equal(whole, &sum.into())?)?;
        branch.at.locals.push(tracks.iter().map(|track| Number::from(*track).shifted(&Int::ONE)).gather());
        branch.splits.push(tracks.clone());
        Ok(branch.over(&tracks))
    }

    /// Its values that lie in the set, each just once, so that they can be counted.
    pub(super) fn counted(&self, outer: &Translator<'t, 'a>, set: &Automaton) -> Outcome<Automaton> {
        let logic = outer.logic;
        self.splits
            .iter()
            .flat_map(|parts| parts.windows(2))
            .try_fold(self.part(outer, set)?, |part, pair| {
                Ok(logic.and(&part, &logic.at_most(&pair[0].into(), &pair[1].into())?)?)
            })
    }

    pub(super) fn bind(&self, binder: &Binder) -> Outcome<Vec<Self>> {
        let at = &Translator { strays: None, ..self.at.clone() };
        let mut branches = match &binder.source {
            Source::Range(first, last) => self.range(binder, &at.number(first)?, Some(&at.number(last)?))?,
            Source::From(first) => self.range(binder, &at.number(first)?, None)?,
            Source::Set(members) => {
                self.members(&members.iter().map(|term| at.number(term)).gather::<Outcome<Vec<_>>>()?)?
            }
            Source::Splits(whole, parts) => {
                let parts = at.number(parts)?.as_constant().and_then(Int::to_usize).ok_or(Fault::Varies)?;
                vec![self.split(&at.number(whole)?, parts)?]
            }
            _ if !at.has_open_board() => self.on_fixed_board(binder)?,
            source if matches!(at.reading, Reading::Unknown) => vec![self.over_cells(source)?],
            _ => self.on_open_board(binder)?,
        };
        for branch in &mut branches {
            for (parameter, value) in binder.sets.iter().zip(&branch.at.locals[at.locals.len()..]) {
                branch.at.setting.extend(parameter.zip(value.first().cloned()));
            }
        }
        Ok(branches)
    }
}

impl<'t, 'a> Translator<'t, 'a> {
    pub(super) fn branches_of(&self, binders: &[Binder]) -> Outcome<Vec<Branch<'t, 'a>>> {
        binders.iter().try_fold(vec![Branch::whole(self)], |branches, binder| {
            let mut more = Vec::new();
            for branch in &branches {
                more.extend(branch.bind(binder)?.into_iter().filter(|branch| !branch.guard.is_empty()));
                self.logic.0.spend(256 * more.len())?;
                at_most(more.len(), MOST_BRANCHES, "the binders make", "cases")?;
            }
            Ok(more)
        })
    }

    /// An outline only notes a condition that varies.
    pub(super) fn branches(&self, clause: &Clause) -> Outcome<Vec<Branch<'t, 'a>>> {
        let mut branches = Vec::new();
        for mut branch in self.branches_of(&clause.binders)? {
            match &clause.condition {
                Some(condition)
                    if matches!(self.reading, Reading::Outline) && !branch.at.is_closed(condition) =>
                {
                    branch.spread.is_uneven = true
                }
                Some(condition) => {
                    let strays = self.strays.clone().filter(|_| clause.binders.is_empty());
                    let passes = Translator { strays, ..branch.at.clone() }.truth(condition)?;
                    branch = branch.limited(&passes)?
                }
                None => {}
            }
            branches.extend((!branch.guard.is_empty()).then_some(branch));
        }
        Ok(branches)
    }

    /// Where some value of the clause's binders passes the test.
    pub(super) fn some_branch(
        &self,
        clause: &Clause,
        test: &dyn Fn(&Self) -> Outcome<Automaton>,
    ) -> Outcome<Automaton> {
        self.branches(clause)?.iter().try_fold(Automaton::constant(false), |found, branch| {
            let in_branch = self.logic.exists(&branch.tracks, &branch.part(self, &test(&branch.at)?)?)?;
            Ok(self.logic.or(&found, &in_branch)?)
        })
    }
}
