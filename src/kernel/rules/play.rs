//! The rule Play: these moves are allowed, and arrive. And a single move that breaks a trend.
//!
//! Some moves may be repeated for a number of rounds that is a formula. If the first round adds D to the position P,
//! then by induction it is enough that a round is allowed from each P + k · D, and leads to P + (k + 1) · D.

use super::Task;
use super::effects::Watched;
use crate::base::gather::Gather;
use crate::certificate::{Chosen, Picked, Rounds};
use crate::kernel::calculation::{Meaning, Poly, Stretch, Var, Working};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::{Context, Position};
use crate::puzzle::{Query, Term, Trend};

/// A move: the index of its statement, and the values of its binders.
pub type Named = (usize, Vec<Poly>);

/// Some moves, and how often they are made.
#[derive(Clone, Debug)]
pub struct Made {
    pub moves: Vec<Named>,
    /// `None` is for ever.
    pub times: Option<Poly>,
    /// What a round adds to each tracked number, and whether it changes a cell.
    pub gain: (Vec<Poly>, bool),
    pub effort: usize,
}

/// A move that does not do to a quantity what a trend says.
#[derive(Clone, Debug)]
pub struct Breach {
    /// What most cells hold, those that hold something else, and the tracked numbers.
    pub usual: Poly,
    pub except: Vec<(Vec<Poly>, Poly)>,
    pub tracks: Vec<Poly>,
    pub chosen: Named,
    pub has_modulus: bool,
    /// Its cases watch the quantity, without any modulus, before and after.
    pub working: Working,
}

impl<'w, 'a> Context<'w, 'a> {
    fn numbers(&self, formulas: &[String]) -> Shown<'w, Vec<Poly>> {
        formulas.iter().map(|text| self.formula_reader(None).value(&self.formula(text)?)).gather()
    }

    fn shown(&self, condition: &Poly) -> Shown<'w, usize> {
        self.facts
            .show(condition, &[])
            .map(|working| working.effort)
            .map_err(|facts| Gap::Open(Failing::Play, facts))
    }

    /// Where the move leads, once it is shown to be allowed; and the effort of that.
    fn make(&self, chosen: &Chosen, from: &Position) -> Shown<'w, (Position, Named, usize)> {
        let (facts, at) = (&self.facts, self.numbers(&chosen.at)?);
        let mut gap = Gap::Beyond("the puzzle has no such move");
        for way in self.reader(None).ways(from)? {
            if (way.rule + 1, way.orientation, way.at.len())
                != (chosen.statement as usize, (chosen.mirrored, chosen.turns), at.len())
            {
                continue;
            }
            let given = |stretch: &'_ Stretch| {
                way.at.iter().position(|value| *value == Poly::from(&stretch.var)).map(|place| &at[place])
            };
            let values: Option<Vec<(&Var, &Poly)>> =
                way.stretches.iter().map(|stretch| Some((&stretch.var, given(stretch)?))).gather();
            let Some(values) = values else { continue };
            let here = |poly: &Poly| facts.substitute(poly, &values);
            let is_in_range = |stretch: &Stretch| {
                facts.between(
                    Some(&here(&stretch.first)),
                    &here(&Poly::from(&stretch.var)),
                    Some(&here(&stretch.last)),
                )
            };
            let is_this = facts.same(&way.at.iter().map(here).gather_vec(), &at);
            match self.shown(&facts.and(
                way.stretches.iter().map(is_in_range).chain([is_this, facts.is_one(&here(&way.is_allowed))]),
            )) {
                Ok(effort) => {
                    return Ok((
                        way.after.combined(&way.after, &|value, _| here(value)),
                        (way.rule, at),
                        effort,
                    ));
                }
                Err(open) => gap = open,
            }
        }
        Err(gap)
    }

    fn round(&self, moves: &[Chosen], from: &Position) -> Shown<'w, (Position, Vec<Named>, usize)> {
        moves.iter().try_fold((from.clone(), Vec::new(), 0), |(position, mut named, effort), chosen| {
            let (after, name, more) = self.make(chosen, &position)?;
            named.push(name);
            Ok((after, named, effort + more))
        })
    }

    /// Where the rounds lead, unless they go on for ever.
    fn repeat(
        &self,
        Rounds { moves, times }: &Rounds,
        from: &Position,
    ) -> Shown<'w, (Option<Position>, Made)> {
        let (facts, times) = (&self.facts, self.numbers(times.as_slice())?.pop());
        // The first round only suggests the gain. It may not be allowed where no round is to be made.
        let guess = times.as_ref().map_or(self.clone(), |times| self.knowing(facts.granting([times - 1])));
        let (after, named, mut effort) = guess.round(moves, from)?;
        let gain = after.combined(from, &|after, before| after - before);
        let made = |effort| Made {
            moves: named,
            times: times.clone(),
            gain: (gain.tracks.clone(), !gain.cells.is_zero()),
            effort,
        };
        if times.as_ref().is_some_and(Poly::is_one) {
            return Ok((Some(after), made(effort)));
        }
        let after_rounds = |context: &Context<'w, 'a>, count: &Poly| {
            let unwrapped = from.combined(&gain, &|value, gain| facts.times(count, gain) + value);
            context.reader(None).wrapped(unwrapped).map(|(position, _)| position)
        };
        let done = Poly::from(&facts.world.fresh(Meaning::Any));
        let any = self.knowing(
            facts.granting([done.clone()].into_iter().chain(times.iter().map(|times| times - &done - 1))),
        );
        let (next, _, more) = any.round(moves, &after_rounds(&any, &done)?)?;
        effort += more + any.shown(&any.reader(None).agree(&next, &after_rounds(&any, &(done + 1))?)?)?;
        let Some(times) = &times else { return Ok((None, made(effort))) };
        self.shown(&facts.not_negative(times))?;
        let moves = facts.times(times, &(moves.len() as i64).into()) + &from.moves;
        Ok((Some(Position { moves, ..after_rounds(self, times)? }), made(effort)))
    }
}

impl<'w> Task<'w, '_> {
    pub(super) fn play(&self, rounds: &[Rounds]) -> Shown<'w, Vec<Made>> {
        let (context, mut made) = (&self.context, Vec::new());
        let mut position = Some(context.start()?.clone());
        for rounds in rounds {
            let from = position
                .filter(|_| !rounds.moves.is_empty())
                .ok_or(Gap::Beyond("a round is empty, or comes after an endless one"))?;
            let next;
            (position, next) = context.repeat(rounds, &from)?;
            made.push(next);
        }
        match (position, self.query == Query::AlwaysEnds) {
            (None, true) => Ok(made),
            (Some(last), false) => context.shown(&self.is_goal(&last)?).map(|_| made),
            _ => Err(Gap::Beyond("the play does not end as the query needs")),
        }
    }

    pub(super) fn breach(
        &self,
        quantity: &Term,
        trend: Trend,
        picked: &Picked,
        chosen: &Chosen,
    ) -> Shown<'w, Breach> {
        let (context, facts) = (&self.context, &self.context.facts);
        let (watched, before) =
            (Watched::new(context, quantity, trend, Context::reader)?, context.picked(picked)?);
        let (after, chosen, _) = context.make(chosen, &before)?;
        let values = [watched.at(context, &before)?, watched.at(context, &after)?];
        let breaks = facts.not(&watched.allows(facts, &(&values[1] - &values[0]), &1.into()));
        let working = facts.show(&breaks, &values).map_err(|facts| Gap::Open(Failing::Play, facts))?;
        let number = |text: &String| Ok::<_, Gap<'w>>(context.numbers(std::slice::from_ref(text))?.remove(0));
        let except = picked
            .except
            .iter()
            .map(|(named, held)| Ok::<_, Gap<'w>>((context.numbers(named)?, number(held)?)))
            .try_gather()?;
        Ok(Breach {
            usual: number(&picked.usual)?,
            except,
            tracks: before.tracks,
            chosen,
            has_modulus: watched.modulus.is_some(),
            working,
        })
    }
}
