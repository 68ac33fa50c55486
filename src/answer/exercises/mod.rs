//! Different starts for a class, each with an answer that the checker accepted.
//!
//! What is chosen depends on the seed and on the answers, never on which method found them.

mod choice;
mod random;
mod settle;
mod starts;
mod walks;
mod window;

use std::collections::HashSet;
use std::rc::Rc;

use self::choice::{graded, share_of_noes};
use self::settle::settle;
pub use self::settle::{Exercise, Solution};
use self::starts::Starts;
use super::Groundwork;
use crate::base::budget::Limit;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::int::Int;
use crate::model::{Board, Family, Fault, Flow, Instance, Outcome};

pub const MOST_EXERCISES: usize = 1000;

/// A larger start cannot be printed whole.
const LONGEST_SIDE: i64 = 20;
const LONGEST_ROW: i64 = 60;

const MOST_MOVES: usize = 60;
const STEPS_FOR_A_PROPOSAL: u64 = 50_000_000;
const SPARE_TRIES: usize = 80;
const TRIES_FOR_AN_EXERCISE: usize = 12;
const SPARE_FAILURES: usize = 12;

#[derive(Debug, Default)]
pub struct Sheet {
    pub exercises: Vec<Exercise>,
    /// Why the search ended before it had what it wanted, if a limit ended it.
    pub stopped: Option<String>,
}

struct Search<'s, 'a> {
    instance: &'s Rc<Instance<'a>>,
    groundwork: Groundwork,
    count: usize,
    seen: HashSet<Vec<Int>>,
    /// Solvable or won; and the others.
    yeses: Vec<Exercise>,
    noes: Vec<Exercise>,
    /// Starts that are used only if there are too few others: with the wrong pieces, or with no move.
    reserve: Vec<Vec<Int>>,
    unsettled: usize,
    /// The rules may make no sense in a position that their author never meant.
    first_error: Option<Problem>,
}

pub fn exercises<'a>(family: &'a Family<'a>, count: usize, seed: u64) -> Result<Sheet, Problem> {
    let instance = family.plain();
    let mut starts = match require_starts(&instance).and_then(|()| Starts::new(instance.clone(), count, seed))
    {
        Ok(starts) => starts,
        Err(fault) => return Ok(Sheet { exercises: Vec::new(), stopped: Some(fault.reason()?) }),
    };
    let mut search = Search {
        instance: &instance,
        groundwork: Groundwork::default(),
        count,
        seen: HashSet::new(),
        yeses: Vec::new(),
        noes: Vec::new(),
        reserve: Vec::new(),
        unsettled: 0,
        first_error: None,
    };
    let stop = search.run(&mut starts).err().map(|limit| limit.to_string());
    let exercises = graded(search.yeses, search.noes, count, &mut starts.random);
    let too_hard = (search.unsettled > 0 && exercises.len() < count)
        .then(|| format!("{} of the starts that were tried took too long to settle", search.unsettled));
    match stop.or(too_hard) {
        None if exercises.is_empty() => Err(search.first_error.unwrap_or_else(|| {
            Diagnostic::nowhere("no start was found that would make an exercise")
                .hint("starts at the goal, and games that are already over, are left out")
        })),
        stopped => Ok(Sheet { exercises, stopped }),
    }
}

fn require_starts(instance: &Rc<Instance<'_>>) -> Outcome<()> {
    let rules = instance.rules();
    let refuse = |message: &str, hint: &str| Err(Diagnostic::nowhere(message).hint(hint).into());
    let elsewhere = "`invarium handout` prints it, and `--set` varies its parameters";
    if rules.is_tiling() {
        return refuse("a tiling has no start to vary", elsewhere);
    } else if !rules.has_slots() && rules.heaps.is_none() {
        let what = if rules.circle.is_some() { "a counting-out circle" } else { "this puzzle" };
        return refuse(&format!("{what} has no start to vary"), elsewhere);
    } else if rules.moves.is_empty() && rules.octal.is_none() {
        return refuse("exercises need moves, and the puzzle has none", elsewhere);
    } else if rules.goal.is_none() && rules.play.is_none() {
        return refuse(
            "exercises need a goal or a game",
            "add a line such as `goal all 0` or `play last move wins`",
        );
    }
    let layout = instance.layout()?;
    let longest = |board: &Board| if board.dimensions() == 1 { LONGEST_ROW } else { LONGEST_SIDE };
    if layout.board.as_ref().is_some_and(|board| board.extent.iter().any(|side| *side > longest(board))) {
        let hint = format!(
            "the limit is {LONGEST_SIDE} × {LONGEST_SIDE}, or {LONGEST_ROW} cells in a row; `--set` can make it smaller"
        );
        return refuse("the board is too large for its starts to be printed", &hint);
    } else if layout.slots() == 0 && rules.heaps.is_none() {
        return refuse("the board has no cells, so there is no start to vary", "give it at least one");
    }
    instance.moves().and(instance.goal()).map(drop)
}

impl Search<'_, '_> {
    fn run(&mut self, starts: &mut Starts<'_>) -> Result<(), Limit> {
        let (noes, budget) = (share_of_noes(self.count), self.instance.budget());
        // Twice as many as are needed leave a choice of grades.
        let (yeses, mut attempts) = (self.count - noes, [0, 0]);
        for attempt in 0..SPARE_TRIES + TRIES_FOR_AN_EXERCISE * self.count {
            let wants_yes = match (self.yeses.len() < 2 * yeses, self.noes.len() < noes) {
                (false, false) => break,
                (true, true) => attempt % 3 < 2,
                (lacks_yeses, _) => lacks_yeses,
            };
            let own = &mut attempts[usize::from(wants_yes)];
            let proposal = budget.within(STEPS_FOR_A_PROPOSAL, || match self.instance.rules().play {
                Some(_) => starts.for_a_game(attempt),
                None => starts.for_a_puzzle(*own, wants_yes),
            });
            *own += 1;
            if let Some(start) = self.or_skip(proposal)? {
                self.consider(start, starts)?;
            }
        }
        for start in starts.all() {
            if self.yeses.len() < yeses || self.noes.len() < noes {
                self.consider(start, starts)?;
            }
        }
        for start in std::mem::take(&mut self.reserve) {
            let lacks_noes = self.noes.is_empty() && noes > 0 && starts.has_the_pieces(&start);
            if self.yeses.len() + self.noes.len() < self.count || lacks_noes {
                self.prove(&start)?.into_iter().for_each(|exercise| self.keep(exercise));
            }
        }
        Ok(())
    }

    /// A fault with one start ends nothing, unless the caller's own limit is reached.
    fn or_skip<T>(&mut self, result: Outcome<T>) -> Result<Option<T>, Limit> {
        self.instance.budget().poll_now()?;
        Ok(result
            .map_err(Fault::reason)
            .map_err(|why| self.first_error = self.first_error.take().or(why.err()))
            .ok())
    }

    fn consider(&mut self, start: Vec<Int>, starts: &Starts<'_>) -> Result<(), Limit> {
        if !self.seen.insert(start.clone()) {
            return Ok(());
        }
        let instance = self.instance;
        let look = || {
            Ok((
                instance.is_goal(&start)?,
                instance.each_move(&start, &mut |_, _| Ok(Flow::Stop))? == Flow::Stop,
            ))
        };
        let Some((false, has_move)) = self.or_skip(instance.budget().within(STEPS_FOR_A_PROPOSAL, look))?
        else {
            return Ok(());
        };
        if !has_move || !starts.has_the_pieces(&start) {
            self.reserve.extend(instance.rules().play.is_none().then_some(start));
            return Ok(());
        }
        let Some(exercise) = self.prove(&start)? else { return Ok(()) };
        // Lost positions are rare, but a winning move leaves one. It must not then be on the sheet itself.
        let lacks_lost = self.noes.len() < share_of_noes(self.count)
            && self.yeses.len() >= 2 * (self.count - share_of_noes(self.count));
        match &exercise.solution {
            Solution::Won(left) if lacks_lost => return self.consider(left[left.len() - 1].clone(), starts),
            _ => self.keep(exercise),
        }
        Ok(())
    }

    fn prove(&mut self, start: &[Int]) -> Result<Option<Exercise>, Limit> {
        if self.unsettled >= SPARE_FAILURES + self.count / 2 {
            return Ok(None);
        }
        let settled = self
            .instance
            .layout()
            .and_then(|layout| Ok(settle(self.instance, layout, start, &self.groundwork)?));
        let settled = self.or_skip(settled)?;
        self.unsettled += usize::from(matches!(settled, Some(None)));
        Ok(settled.flatten())
    }

    fn keep(&mut self, exercise: Exercise) {
        let pool = match &exercise.solution {
            Solution::Solvable(moves) if *moves > MOST_MOVES.into() => return,
            Solution::Solvable(_) | Solution::Won(_) => &mut self.yeses,
            _ => &mut self.noes,
        };
        pool.extend((pool.len() < 2 * self.count).then_some(exercise));
    }
}
