//! The rule Play: these moves are allowed, and arrive.
//!
//! A round of moves may be repeated a number of times that is a formula. Guess that round k adds D(k) to the position
//! P, and let I(k) = P + D(1) + … + D(k). By induction it is enough that round k is allowed from I(k − 1), and leads
//! to I(k). If round k presses lamp 2k, then in I(k) the even lamps up to 2k have changed.

use std::sync::Arc;

use super::Task;
use super::moves::Named;
use crate::certificate::{Rounds, Run};
use crate::kernel::calculation::{Meaning, Poly, Stretch, Var};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::{Context, Position};
use crate::puzzle::Query;

/// Rounds may lie so many deep.
const MOST_NESTED: usize = 3;

/// Some moves, and how often they are made.
#[derive(Clone, Debug)]
pub struct Made {
    pub moves: Vec<Named>,
    /// The rest of each round.
    pub inner: Vec<Made>,
    /// `None` is for ever.
    pub times: Option<Poly>,
    /// The number of the round, if the moves depend on it.
    pub counter: Option<Poly>,
    /// The runs of a row before that round: what each holds, and its last cell.
    pub row: Vec<(Poly, Option<Poly>)>,
    /// What a round adds to each tracked number, and whether it changes a cell.
    pub gain: (Vec<Poly>, bool),
    /// How often the rounds choose each cell, if they choose sets and that is the same for all.
    pub hits: Option<Poly>,
    pub effort: usize,
}

fn is_in_shape(rounds: &Rounds, depth: usize) -> bool {
    let is_finite = |inner: &Rounds| inner.times.is_some() && is_in_shape(inner, depth + 1);
    // A round that goes on for ever must make a move.
    depth < MOST_NESTED
        && (rounds.times.is_some() || !rounds.moves.is_empty())
        && rounds.inner.iter().all(is_finite)
}

fn plus(position: &Position, change: &Position) -> Position {
    position.combined(change, &|value, change| value + change)
}

impl<'w, 'a> Context<'w, 'a> {
    fn times(&self, rounds: &Rounds) -> Shown<'w, Option<Poly>> {
        rounds.times.as_ref().map(|text| self.value(text, None)).transpose()
    }

    /// Any one of the rounds, with its number.
    fn in_a_round(&self, rounds: &Rounds) -> Shown<'w, (Context<'w, 'a>, Var)> {
        let name = rounds.counter.as_deref();
        let var = self.facts.world.fresh(name.map_or(Meaning::Any, |name| Meaning::Binder(Arc::from(name))));
        let ends = [Poly::from(&var) - 1].into_iter().chain(self.times(rounds)?.map(|times| times - &var));
        let inside = self.knowing(self.facts.granting(ends));
        Ok((name.map_or(inside.clone(), |name| inside.naming(name, &Poly::from(&var))), var))
    }

    /// A guess at what the round with some number adds: what its moves would add to this position.
    fn gain(&self, rounds: &Rounds, from: &Position) -> Shown<'w, (Var, Position)> {
        let ((inside, var), mut position) = (self.in_a_round(rounds)?, from.clone());
        for chosen in &rounds.moves {
            position = inside.follow(&inside.named(chosen, None)?, &position, false)?.0;
        }
        for inner in &rounds.inner {
            let gain = inside.gain(inner, &position)?;
            position = inside.after_rounds(&position, &gain, inside.times(inner)?.unwrap_or_default())?;
        }
        Ok((var, position.combined(from, &|after, before| after - before)))
    }

    fn after_rounds(
        &self,
        from: &Position,
        (var, each): &(Var, Position),
        last: Poly,
    ) -> Shown<'w, Position> {
        let total = self.summed(&Stretch { var: var.clone(), first: 1.into(), last }, each)?;
        Ok(self.reader(None).wrapped(plus(from, &total))?.0)
    }

    fn round(&self, rounds: &Rounds, from: &Position) -> Shown<'w, (Position, Made)> {
        let (mut position, mut moves, mut effort) = (from.clone(), Vec::new(), 0);
        for chosen in &rounds.moves {
            let named = self.named(chosen, None)?;
            let (after, more) = self.make(&named, &position)?;
            (position, effort) = (after, effort + more);
            moves.push(named);
        }
        let (position, inner) = self.played(&rounds.inner, position)?;
        effort += inner.iter().map(|made| made.effort).sum::<usize>();
        Ok((
            position,
            Made {
                moves,
                inner,
                times: Some(1.into()),
                counter: None,
                row: Vec::new(),
                gain: Default::default(),
                hits: None,
                effort,
            },
        ))
    }

    /// Shows that each run holds what is said of it.
    fn runs(&self, row: &[Run], at: &Position) -> Shown<'w, Vec<(Poly, Option<Poly>)>> {
        let mut runs: Vec<(Poly, Option<Poly>)> = Vec::new();
        for Run { holds, last } in row {
            let [axis] = self.axes()? else { return Err(Gap::Beyond("only a row has runs")) };
            let (holds, last) =
                (self.value(holds, None)?, last.as_ref().map(|last| self.value(last, None)).transpose()?);
            let (cell, earlier) = (Poly::from(&axis.var), runs.last().and_then(|run| run.1.as_ref()));
            let ends = earlier
                .map(|earlier| &cell - earlier - 1)
                .into_iter()
                .chain(last.as_ref().map(|last| last - &cell));
            let inside = self.knowing(self.facts.within(std::slice::from_ref(axis)).granting(ends));
            inside.shown(&inside.facts.is_zero(&(&at.cells - &holds)), Failing::Play)?;
            // A run may be empty, but may not name a cell beyond the ends.
            if let Some(last) = &last {
                self.shown(
                    &self.facts.between(Some(&(&axis.first - 1)), last, Some(&axis.last)),
                    Failing::Play,
                )?;
            }
            runs.push((holds, last));
        }
        Ok(runs)
    }

    /// Where the rounds lead, unless they go on for ever.
    fn repeat(&self, rounds: &Rounds, from: &Position) -> Shown<'w, (Option<Position>, Made)> {
        if !is_in_shape(rounds, 0) {
            return Err(Gap::Beyond("an endless round is empty or inside another, or rounds lie too deep"));
        }
        let times = self.times(rounds)?;
        if times.as_ref().is_some_and(Poly::is_one) && rounds.counter.is_none() {
            return self.round(rounds, from).map(|(after, made)| (Some(after), made));
        }
        let (gain, (any, var)) = (self.gain(rounds, from)?, self.in_a_round(rounds)?);
        let number = Poly::from(&var);
        let before = any.after_rounds(from, &gain, &number - 1)?;
        let (next, mut made) = any.round(rounds, &before)?;
        made.row = any.runs(&rounds.row, &before)?;
        let wanted = any.after_rounds(from, &gain, number.clone())?;
        let arrives =
            [any.reader(None).agree(&next, &wanted)?, any.facts.is_zero(&(next.moves - &wanted.moves))];
        any.shown(&any.facts.and(arrives), Failing::Play)?;
        made.gain = (gain.1.tracks.clone(), !gain.1.cells.is_zero());
        (made.times, made.counter) = (times.clone(), rounds.counter.as_ref().map(|_| number));
        let Some(times) = times else { return Ok((None, made)) };
        self.shown(&self.facts.not_negative(&times), Failing::Play)?;
        let sets = made
            .moves
            .iter()
            .map(|named| named.set.clone())
            .sum::<Option<Poly>>()
            .filter(|_| made.counter.is_some() && made.inner.is_empty());
        if let (Some(cells), [row]) = (sets, self.axes()?) {
            let hits = self
                .summed(
                    &Stretch { var, first: 1.into(), last: times.clone() },
                    &Position { cells, ..Position::default() },
                )?
                .cells;
            made.hits = Some(hits).filter(|hits| !hits.mentions(&row.var));
        }
        Ok((Some(self.after_rounds(from, &gain, times)?), made))
    }

    /// Where rounds lead that all end.
    pub(super) fn played(&self, all: &[Rounds], from: Position) -> Shown<'w, (Position, Vec<Made>)> {
        all.iter().try_fold((from, Vec::new()), |(position, mut made), rounds| {
            let (after, next) = self.repeat(rounds, &position)?;
            made.push(next);
            Ok((after.ok_or(Gap::Beyond("the play does not end as the query needs"))?, made))
        })
    }
}

impl<'w> Task<'w, '_> {
    pub(super) fn play(&self, rounds: &[Rounds]) -> Shown<'w, Vec<Made>> {
        let (context, start) = (&self.context, self.context.start()?.clone());
        if self.query != Query::AlwaysEnds {
            let (last, made) = context.played(rounds, start)?;
            return context.shown(&self.is_goal(&last)?, Failing::Play).map(|_| made);
        }
        let endless = rounds.split_last().filter(|(last, _)| last.times.is_none());
        let (endless, lead_in) = endless.ok_or(Gap::Beyond("the play does not end as the query needs"))?;
        let (from, mut made) = context.played(lead_in, start)?;
        made.push(context.repeat(endless, &from)?.1);
        Ok(made)
    }
}
