//! Plays for all sizes where a move chooses any k cells of a row.
//!
//! Nothing tells the cells apart, so a set may as well be the first few cells and some of the last. Such moves are tried on one
//! example: for the whole row, and to go on from a shorter row by induction.

use itertools::Itertools;

use super::accepted;
use super::examples::{Example, free_name};
use super::plays::chosen;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::{Argument, Chosen, Induction, Rounds, Rule, Stage};
use crate::kernel::Task;
use crate::model::{Outcome, Target};
use crate::prove::on_trial;
use crate::puzzle::{Binder, Op, Shape, Size, Source, TermKind};

const LONGEST_STEP: usize = 3;
const MOST_MOVES: usize = 4;
const STEPS_FOR_AN_EXAMPLE: u64 = 20_000_000;

/// Runs of cells, by formulas for the first and the last of each.
type Runs = Vec<[String; 2]>;

struct Chooser<'c, 'w, 'a> {
    task: &'c Task<'w, 'a>,
    rule: usize,
    /// The length of the row, and the size of a set.
    n: String,
    k: String,
    counter: String,
}

impl Chooser<'_, '_, '_> {
    fn rounds(&self, sets: Vec<Runs>, times: Option<&String>) -> Rounds {
        let moves = sets
            .into_iter()
            .map(|set| Chosen { set, ..chosen(&MoveName::new(self.rule, []), Vec::new()) })
            .gather();
        Rounds {
            moves,
            times: Some(times.cloned().unwrap_or("1".into())),
            counter: times.map(|_| self.counter.clone()),
            ..Rounds::default()
        }
    }

    /// One move on the first cells; and one without each cell in turn.
    fn whole_plays(&self) -> [Rounds; 2] {
        let (n, t) = (&self.n, &self.counter);
        let all_but_one = vec![["1".into(), format!("{t} - 1")], [format!("{t} + 1"), n.clone()]];
        [self.rounds(vec![vec![["1".into(), self.k.clone()]]], None), self.rounds(vec![all_but_one], Some(n))]
    }

    fn value(&self, example: &Example<'_>, formula: &str, round: i64) -> Outcome<i64> {
        let term = self.task.context.naming(&self.counter, &round.into()).formula(formula)?;
        let binders = [&example.binders[..], &[round.into()]].concat();
        Ok(example.instance.measure(&term, &binders, &[], &Int::ZERO)?.to_i64().unwrap_or(0))
    }

    /// From the start, with so many of the first cells as they are in the goal.
    fn arrives(&self, example: &Example<'_>, done: usize, rounds: &Rounds) -> Outcome<bool> {
        let instance = &example.instance;
        let played = on_trial(instance.budget(), STEPS_FOR_AN_EXAMPLE, || {
            let (Target::Pattern(goal), mut position) = (instance.file_goal()?, instance.start()?.to_vec())
            else {
                return Ok(None);
            };
            position
                .iter_mut()
                .zip(goal)
                .take(done)
                .for_each(|(held, wanted)| *held = wanted.clone().unwrap_or_default());
            let times = self.value(example, rounds.times.as_deref().unwrap_or("1"), 0)?;
            for (round, Chosen { set, .. }) in itertools::iproduct!(1..=times, &rounds.moves) {
                let ends: Vec<i64> =
                    set.iter().flatten().map(|end| self.value(example, end, round)).try_gather()?;
                let name =
                    MoveName::new(self.rule, ends.chunks(2).flat_map(|run| run[0]..=run[1]).map(Int::from));
                let Some(after) = instance.make_named(&name, &position)? else { return Ok(None) };
                position = after;
            }
            instance.is_goal(&position).map(Some)
        })?;
        Ok(played == Some(true))
    }

    /// Moves that each take some of the last cells, so many being new, and fill up with the first.
    fn steps(&self, new: usize) -> impl Iterator<Item = Rounds> {
        let last = |back: &usize| if *back == 0 { self.n.clone() } else { format!("{} - {back}", self.n) };
        let set = move |backs: Vec<usize>| {
            [["1".into(), format!("{} - {}", self.k, backs.len())]]
                .into_iter()
                .chain(backs.iter().map(|back| [last(back), last(back)]))
                .gather_vec()
        };
        let sets = (0..new).rev().powerset().skip(1).map(set).gather_vec();
        (1..=MOST_MOVES)
            .flat_map(move |count| sets.clone().into_iter().combinations_with_replacement(count))
            .map(|sets| self.rounds(sets, None))
    }

    /// What the question assumes, in one sense or the other; and what its cases say of the length.
    fn ranges(&self, on: usize) -> Vec<String> {
        let (context, n) = (&self.task.context, &self.n);
        let span = context.facts.span(&context.facts.simplify(&context.locals[on]));
        let class = (span.step > Int::ONE)
            .then(|| format!(" and {n} mod {} = {}", span.step, span.residue.modulo(&span.step)));
        let plain = format!("{n} >= {}{}", self.k, class.unwrap_or_default());
        let premise = context.question().and_then(|question| match &question.body.kind {
            TermKind::Apply(Op::Iff | Op::Implies, sides) => {
                sides.iter().find(|side| !side.contains(&TermKind::is_query))
            }
            _ => None,
        });
        let assumed = premise
            .into_iter()
            .flat_map(|premise| ["", "not "].map(|sense| format!("{plain} and {sense}({premise})")));
        assumed.chain([plain.clone()]).gather()
    }

    fn induction(&self, example: &Example<'_>, on: usize, step: usize) -> Outcome<Option<Argument>> {
        let k = self.value(example, &self.k, 0)?.max(0) as usize;
        let sized = |more: usize| example.resized(self.task, on, (k + more).into());
        let first_that_arrives = |more: usize, done: usize, plays: &mut dyn Iterator<Item = Rounds>| {
            let example = sized(more);
            plays
                .map(|play| Outcome::Ok(self.arrives(&example, done, &play)?.then_some(play)))
                .find_map(Result::transpose)
                .transpose()
        };
        let Some(after) = first_that_arrives(step + 1, k + 1, &mut self.steps(step))? else {
            return Ok(None);
        };
        let mut stages = Vec::new();
        for more in 0..step {
            let when = Some(if more == 0 {
                format!("{} = {}", self.n, self.k)
            } else {
                format!("{} = {} + {more}", self.n, self.k)
            });
            let play = first_that_arrives(more, 0, &mut self.whole_plays().into_iter())?;
            stages.extend(play.map(|play| Stage { when, before: vec![play], ..Stage::default() }));
        }
        stages.push(Stage {
            smaller: Some(format!("{} - {step}", self.n)),
            after: vec![after],
            ..Stage::default()
        });
        let argument = |among| {
            accepted(self.task, Rule::Induction(Induction { on, among, stages: stages.clone() })).transpose()
        };
        self.ranges(on).into_iter().find_map(argument).transpose()
    }
}

/// For a row or a ring whose length is a binder of the question.
pub fn by_choosing_sets(task: &Task<'_, '_>) -> Outcome<Option<Argument>> {
    let (rules, Some(counter)) = (task.context.rules(), free_name(task, &["t", "s", "m"])) else {
        return Ok(None);
    };
    let Some(Shape::Box { sizes, .. }) = rules.board().map(|board| &board.shape) else { return Ok(None) };
    let [Size { first: None, last }] = &sizes[..] else { return Ok(None) };
    let Some((on, n)) = task.context.open_binders().into_iter().find(|(_, name)| *name == last.to_string())
    else {
        return Ok(None);
    };
    for (rule, statement) in rules.moves.iter().enumerate() {
        let [Binder { source: Source::Subsets(size), .. }] = &statement.clause.binders[..] else { continue };
        let k = if matches!(size.kind, TermKind::Apply(..)) { format!("({size})") } else { size.to_string() };
        let chooser = Chooser { task, rule, n: n.clone(), k, counter: counter.clone() };
        let examples = Example::several(task, &[7, 8]);
        for play in chooser.whole_plays() {
            let arrivals: Vec<bool> =
                examples.iter().map(|example| chooser.arrives(example, 0, &play)).try_gather()?;
            if !arrivals.contains(&false)
                && let found @ Some(_) = accepted(task, Rule::Play(vec![play]))?
            {
                return Ok(found);
            }
        }
        for (example, step) in itertools::iproduct!(examples.first(), 1..=LONGEST_STEP) {
            if let found @ Some(_) = chooser.induction(example, on, step)? {
                return Ok(found);
            }
        }
    }
    Ok(None)
}
