//! Guesses a condition from a sample, and adds to the sample until the guess is proved.

use itertools::Itertools;

use super::atom::{Atom, Test};
use super::candidates::subjects;
use super::choice::{Choice, Description, Sample};
use super::cover::Clause;
use super::line::Line;
use super::wording::described;
use super::{Variable, among_numbers, small};
use crate::automata::{Assignment, Automaton, Digits, Logic, Made};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::expression::{free_letter, joined, membership};
use crate::puzzle::{Op, Rules, Term};

/// The first sample is a cube with this side, for each number of variables from 1.
const SIDES: [i64; 4] = [256, 32, 10, 6];
const MOST_GUESSES: usize = 24;

/// A long step, which keeps every small remainder.
const FAR: i64 = 840;

struct Search<'s> {
    logic: Logic<'s>,
    variables: &'s [Variable],
    domain: &'s Automaton,
    set: &'s Automaton,
    sample: Sample,
    /// The domain's first point, and those at which a guess failed.
    notable: Vec<Vec<i64>>,
}

pub fn find(
    logic: Logic<'_>,
    rules: &Rules,
    variables: &[Variable],
    domain: &Automaton,
    set: &Automaton,
) -> Made<Option<Term>> {
    let Some(side) = SIDES.get(variables.len().wrapping_sub(1)) else { return Ok(None) };
    let domain = &among_numbers(logic, variables, domain)?;
    let corner = logic.witness(domain)?.unwrap_or_default();
    let variables = &bounded_first(logic, variables, domain, &corner)?;
    let offsets = variables.iter().map(|variable| small(&variable.offset)).gather::<Option<Vec<_>>>();
    let Some((corner, offsets)) = point_of(variables, &corner).zip(offsets) else { return Ok(None) };
    let mut search = Search { logic, variables, domain, set, sample: Sample::new(), notable: Vec::new() };
    let starts = corner.iter().zip(&offsets).map(|(coordinate, offset)| (coordinate - side / 2).max(*offset));
    starts
        .map(|start| start..start + side)
        .multi_cartesian_product()
        .try_for_each(|point| search.add(point))?;
    search.notable.push(corner);
    let (mut listed, mut suggested) = (None, Vec::new());
    if let [variable] = &variables[..]
        && let Some(line) = Line::read(logic, variable, offsets[0], domain, set)?
    {
        line.landmarks().into_iter().try_for_each(|value| search.add(vec![value]))?;
        suggested = line.tests(logic)?;
        suggested.retain(|test| variable.track.digits == Digits::Binary || !matches!(test, Test::Among(_)));
        listed =
            line.pattern().and_then(|pattern| Some((membership(rules, &variable.term, &pattern)?, pattern)));
    }
    // Part of the allowance is kept back for the list of remainders.
    let steps = if listed.is_some() && set.states() < 1 << 12 { super::STEPS / 2 } else { super::MOST_STEPS };
    let guessed = logic.0.within(steps, || search.refine(&suggested, &free_letter(rules))).ok().flatten();
    let is_clearly_shorter = |text: &Term| {
        guessed.as_ref().is_none_or(|guess| 3 * text.to_string().len() < 2 * guess.to_string().len())
    };
    let Some((text, pattern)) = listed.filter(|(text, _)| is_clearly_shorter(text)) else {
        return Ok(guessed);
    };
    let Some(from) = (pattern.repeats_from() - &variables[0].offset).to_usize() else { return Ok(guessed) };
    let is_listed = |held: usize| pattern.get(&(offsets[0] + held as i64).into()) == Some(&true);
    let members = logic.repeating(variables[0].track, from, pattern.cycle.len(), is_listed);
    let is_proved =
        members.and_then(|members| search.mistakes(&members)).is_ok_and(|mistakes| mistakes.is_empty());
    Ok(if is_proved { Some(text) } else { guessed })
}

fn point_of(variables: &[Variable], tracks: &Assignment) -> Option<Vec<i64>> {
    variables.iter().map(|variable| variable.value_in(tracks)).gather()
}

/// A variable that the others bound is the one that a sentence is about: `x = m`, where `x <= 2 * m`.
fn bounded_first(
    logic: Logic<'_>,
    variables: &[Variable],
    domain: &Automaton,
    corner: &Assignment,
) -> Made<Vec<Variable>> {
    let (mut bounded, mut free) = (Vec::new(), Vec::new());
    for variable in variables {
        let mut far = corner.clone();
        *far.entry(variable.track).or_default() += Int::from(FAR);
        if logic.accepts(domain, &far)? { &mut free } else { &mut bounded }.push(variable.clone());
    }
    Ok([bounded, free].concat())
}

impl Search<'_> {
    /// Passes over a point outside the domain.
    fn add(&mut self, point: Vec<i64>) -> Made<()> {
        self.logic.0.spend(512)?;
        let tracks: Assignment =
            self.variables.iter().zip(&point).map(|(variable, value)| variable.holding(*value)).gather();
        if tracks.values().all(|held| !held.is_negative()) && self.logic.accepts(self.domain, &tracks)? {
            let key = (point.iter().copied().min().unwrap_or(0), point.iter().sum(), point);
            self.sample.insert(key, self.logic.accepts(self.set, &tracks)?);
        }
        Ok(())
    }

    fn mistakes(&self, guess: &Automaton) -> Made {
        self.logic.and(self.domain, &self.logic.differ(guess, self.set)?)
    }

    fn automaton(&self, description: &Description, atoms: &[Atom<'_>]) -> Made {
        let logic = self.logic;
        let any = |clauses: &[Clause]| {
            clauses.iter().try_fold(Automaton::constant(false), |any, clause| {
                let parts = clause.iter().map(|atom| atoms[*atom].automaton(logic, self.variables));
                logic.or(&any, &logic.all(parts.gather::<Made<Vec<_>>>()?)?)
            })
        };
        let rule = logic.differ(&any(&description.rule)?, &Automaton::constant(description.is_denied))?;
        logic.or(&any(&description.extras)?, &logic.and(&rule, &any(&description.holes)?.not())?)
    }

    fn refine(&mut self, suggested: &[Test], letter: &Term) -> Made<Option<Term>> {
        let (logic, variables) = (self.logic, self.variables);
        let subjects = subjects(logic, variables, self.domain)?;
        for _ in 0..MOST_GUESSES {
            let (text, guess) = match self.sample.values().all_equal_value() {
                // The language has no word for `true`.
                Ok(truth) => {
                    (joined(if *truth { Op::And } else { Op::Or }, Vec::new()), Automaton::constant(*truth))
                }
                Err(_) => {
                    let choice = Choice::new(logic.0, &self.sample, &self.notable, &subjects, suggested)?;
                    let Some(found) = choice.description(logic.0)? else { return Ok(None) };
                    (
                        described(&found, &choice.atoms, variables, letter),
                        self.automaton(&found, &choice.atoms)?,
                    )
                }
            };
            let Some(mistake) = logic.witness(&self.mistakes(&guess)?)? else {
                return Ok(Some(text));
            };
            let Some(point) = point_of(variables, &mistake) else { return Ok(None) };
            let reach = if variables.len() > 2 { 1 } else { 3 };
            let around = point.iter().map(|value| value - reach..=value + reach).multi_cartesian_product();
            { around }.try_for_each(|near| self.add(near))?;
            self.notable.push(point);
        }
        Ok(None)
    }
}
