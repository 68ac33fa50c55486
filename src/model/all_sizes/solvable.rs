//! The starts of a row of any length from which free moves reach the goal: a sweep reads them cell by cell.

use super::positions::OpenPosition;
use super::strip::{Stage, Strip};
use super::sweep::Frontier;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Digits, Number, Track};
use crate::base::budget::Limit;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::Outcome;
use crate::puzzle::Query;

/// How far a start has been read.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    /// How many cells of the two ends.
    cells: usize,
    frontier: Frontier,
    /// What is wanted of the held cells among them.
    held: Vec<Vec<i64>>,
}

impl Strip {
    /// `None` if the row goes on after its end.
    fn after(
        &self,
        at: &Translator<'_, '_>,
        so_far: &Progress,
        is_middle: bool,
        value: i64,
    ) -> Result<Option<Progress>, Limit> {
        let is_middle = is_middle && so_far.cells == self.first.len();
        let stage = if is_middle {
            self.middle.first()
        } else {
            self.first.iter().chain(&self.last).nth(so_far.cells)
        };
        let Some(Stage { moves, wanted }) = stage else { return Ok(None) };
        let from_here = |goals: &Vec<i64>| {
            goals.iter().map(|goal| (goal - value).rem_euclid(self.modulus.unwrap_or(1))).gather()
        };
        let (mut sweep, mut held) = (self.fresh_sweep(), so_far.held.clone());
        held.extend(self.held.get(held.len()).filter(|_| wanted.is_none()).map(from_here));
        sweep.frontier = so_far.frontier.clone();
        sweep.pass(
            &Stage { moves: moves.clone(), wanted: wanted.as_ref().map(from_here) },
            true,
            at.logic.0,
        )?;
        Ok(Some(Progress {
            cells: so_far.cells + usize::from(!is_middle),
            frontier: sweep.tidied().frontier,
            held,
        }))
    }

    fn is_solved(&self, at: &Translator<'_, '_>, read: &Progress) -> Result<bool, Limit> {
        let mut sweep = self.fresh_sweep();
        sweep.frontier = read.frontier.clone();
        Ok(read.cells == self.first.len() + self.last.len() && sweep.closed(&read.held, at.logic.0)?.0)
    }

    /// A further track says where the far end begins.
    fn solvable(&self, at: &Translator<'_, '_>, word: &OpenPosition) -> Outcome<Automaton> {
        let before_the_end = Track::new(Digits::Unary(1));
        // Each cell that is read may lead to a new state, which holds a whole frontier.
        let (bytes, mut steps) = (8 * self.fresh_sweep().size(), 0usize);
        let step = |so_far: &Option<Progress>, letter: usize| match so_far {
            Some(so_far) if letter & 2 != 0 => {
                steps += 1;
                at.logic.0.hold(0, steps.saturating_mul(bytes))?;
                self.after(at, so_far, letter & 1 == 1, letter as i64 >> 2)
            }
            _ => Ok(so_far.clone()),
        };
        let start = Progress { cells: 0, frontier: self.fresh_sweep().frontier, held: Vec::new() };
        let accepts =
            |read: &Option<Progress>| read.as_ref().map_or(Ok(false), |read| self.is_solved(at, read));
        let set = at.logic.costly_automaton(
            &[&[before_the_end], &word.tracks[..]].concat(),
            Some(start),
            step,
            accepts,
        )?;
        let length = Number::from(word.tracks[0]).shifted(&-Int::from(self.last.len()));
        Ok(at.logic.substitute(&at.logic.and(&set, &word.is_valid)?, &[before_the_end], &[length])?)
    }
}

impl Translator<'_, '_> {
    /// 1 or 0 for the start that this scope reads. Each row that is too short to have a middle is swept whole.
    pub fn is_solvable(&self, strip: &Strip) -> Outcome<Number> {
        let word = match &self.reading {
            Reading::At(word) if word.values.is_some() && strip.modulus.is_some() => word,
            _ => return beyond("the start is not a row of lamps or remainders"),
        };
        let is_long = self.logic.at_most(&Int::from(strip.shortest()).into(), &strip.length)?;
        let mut solvable = self.logic.and(&is_long, &strip.solvable(self, word)?)?;
        for (here, instance) in
            self.instances(&self.open_parameters(Query::Reachable, false), &is_long.not())?
        {
            solvable = self
                .logic
                .or(&solvable, &self.logic.and(&here, &instance.short_strip()?.solvable(self, word)?)?)?;
        }
        Ok(Number::indicator(&solvable))
    }
}
