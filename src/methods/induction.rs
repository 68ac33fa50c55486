//! Finds an induction: for a few sizes, the shortest play that makes use of a smaller one; and formulas for those.

use std::collections::BTreeMap;

use super::accepted;
use super::examples::{Example, line};
use super::plays::nearest;
use super::sweeps::{Sweep, fitted, solution};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Argument, Block, Induction, Rule, Stage};
use crate::kernel::Task;
use crate::model::Outcome;
use crate::prove::{Prover, in_blocks, on_trial};

/// The stages go by the remainder on division by one of these, times the step between the sizes.
const PERIODS: [usize; 5] = [1, 2, 3, 4, 10];
const MOST_BASES: usize = 10;
const MOST_MOVES: usize = 3;
const LARGEST_STEP: usize = 12;
const STEPS_FOR_A_SIZE: u64 = 30_000_000;

/// The moves before and after those for a smaller size.
#[derive(Clone)]
struct Step {
    plays: [Vec<Block>; 2],
    smaller: usize,
}

struct Inducer<'i, 'w, 'a> {
    task: &'i Task<'w, 'a>,
    prover: &'i Prover,
    /// Gives the other binders their values.
    example: Example<'a>,
    on: usize,
    /// The sizes are the first, and any number of the second more.
    sizes: [usize; 2],
    solutions: BTreeMap<usize, Option<Vec<Block>>>,
    steps: BTreeMap<usize, Option<Step>>,
}

impl<'a> Inducer<'_, '_, 'a> {
    fn sized(&self, size: usize) -> Example<'a> {
        self.example.resized(self.task, self.on, size.into())
    }

    fn solution(&mut self, size: usize) -> Outcome<Option<Vec<Block>>> {
        if !self.solutions.contains_key(&size) {
            let instance = self.sized(size).instance;
            let found = on_trial(instance.budget(), STEPS_FOR_A_SIZE, || solution(self.prover, &instance))?;
            self.solutions.insert(size, found);
        }
        Ok(self.solutions[&size].clone())
    }

    /// On a board, the smaller one's moves come first.
    fn by_way_of(&mut self, size: usize, smaller: usize) -> Outcome<Option<Step>> {
        let (whole, part) = (self.sized(size).instance, self.sized(smaller).instance);
        let (mut position, mut before) = (whole.start()?.to_vec(), Vec::new());
        if whole.rules().board().is_none() {
            position = part.start()?.to_vec();
            let Some(moves) = nearest(&whole, whole.start()?, MOST_MOVES, &mut |met| Ok(met == position))?
            else {
                return Ok(None);
            };
            before = in_blocks(&moves);
        }
        let Some(blocks) = self.solution(smaller)? else { return Ok(None) };
        for Block { moves, times } in &blocks {
            let Ok(after) = whole.replay(moves, times, position)? else { return Ok(None) };
            position = after;
        }
        let after = nearest(&whole, &position, MOST_MOVES, &mut |met| whole.is_goal(met))?;
        Ok(after.map(|after| Step { plays: [before, in_blocks(&after)], smaller }))
    }

    fn step(&mut self, size: usize) -> Outcome<Option<Step>> {
        if !self.steps.contains_key(&size) {
            let ([first, step], budget) = (self.sizes, self.example.instance.budget());
            let lowest = if self.task.context.rules().board().is_some() {
                size.saturating_sub(LARGEST_STEP)
            } else {
                0
            };
            let mut found = Vec::new();
            for smaller in (first..size).step_by(step).rev().take_while(|smaller| *smaller >= lowest) {
                found.extend(on_trial(budget, STEPS_FOR_A_SIZE, || self.by_way_of(size, smaller))?);
            }
            self.steps.insert(size, found.into_iter().min_by_key(|step| Block::total(&step.plays.concat())));
        }
        Ok(self.steps[&size].clone())
    }

    fn stage(&mut self, when: Option<String>, sizes: [usize; 3]) -> Outcome<Option<Stage>> {
        let steps = sizes.iter().map(|size| self.step(*size).transpose()).gather::<Option<Outcome<Vec<_>>>>();
        let (Some(steps), examples) = (steps.transpose()?, sizes.map(|size| self.sized(size))) else {
            return Ok(None);
        };
        let [before, after] = [0, 1].map(|side| {
            fitted(
                self.task,
                &examples,
                &steps.iter().map(|step| Sweep::of_blocks(&step.plays[side])).gather_vec(),
            )
        });
        let smaller =
            line(&self.task.context, &examples, &steps.iter().map(|step| step.smaller.into()).gather_vec());
        Ok(before.zip(after).filter(|_| smaller.is_some()).map(|(before, after)| Stage {
            when,
            before,
            smaller,
            after,
        }))
    }

    fn base(&mut self, name: &str, size: usize) -> Outcome<Option<Stage>> {
        let before = self
            .solution(size)?
            .and_then(|blocks| fitted(self.task, &[self.sized(size)], &[Sweep::of_blocks(&blocks)]));
        Ok(before.map(|before| Stage { when: Some(format!("{name} = {size}")), before, ..Stage::default() }))
    }

    fn find(&mut self, name: &str) -> Outcome<Option<Argument>> {
        let step = self.sizes[1];
        while let Some(lower) = self.sizes[0].checked_sub(step)
            && self.solution(lower)?.is_some()
        {
            self.sizes[0] = lower;
        }
        let (first, has_board) = (self.sizes[0], self.task.context.rules().board().is_some());
        let class =
            if step > 1 { format!(" and {name} mod {step} = {}", first % step) } else { String::new() };
        let (among, from) =
            (format!("{name} >= {first}{class}"), first + step * if has_board { 4 } else { 20 });
        for period in
            PERIODS.into_iter().filter(|period| !has_board || *period == 1).map(|period| period * step)
        {
            let stage = |size: usize| {
                let when = (period > step).then(|| format!("{name} mod {period} = {}", size % period));
                self.stage(when, [0, 1, 2].map(|more| size + more * period)).transpose()
            };
            let sizes = (from..from + period).step_by(step).ordered_by_key(|size| size % period);
            let Some(mut stages) = sizes.map(stage).gather::<Option<Outcome<Vec<_>>>>().transpose()? else {
                continue;
            };
            for bases in 0..if has_board { 3 } else { MOST_BASES } {
                let Some(base) = self.base(name, first + bases * step)? else { return Ok(None) };
                stages.insert(bases, base);
                let induction = Induction { on: self.on, among: among.clone(), stages: stages.clone() };
                if let found @ Some(_) = accepted(self.task, Rule::Induction(induction))? {
                    return Ok(found);
                }
            }
            break;
        }
        Ok(None)
    }
}

/// On the first of the question's binders that is no known number.
pub fn induction(task: &Task<'_, '_>, prover: &Prover) -> Outcome<Option<Argument>> {
    let (context, facts) = (&task.context, &task.context.facts);
    let (Some((on, name)), Some(example)) =
        (context.open_binders().into_iter().next(), Example::near(task, 0))
    else {
        return Ok(None);
    };
    let span = facts.span(&facts.simplify(&context.locals[on]));
    let small = |number: Option<Int>, most: usize| number?.to_usize().filter(|number| *number <= most);
    let (Some(first), Some(step @ 1..)) = (small(span.least, 100), small(Some(span.step), LARGEST_STEP))
    else {
        return Ok(None);
    };
    let (solutions, steps) = Default::default();
    Inducer { task, prover, example, on, sizes: [first, step], solutions, steps }.find(&name)
}
