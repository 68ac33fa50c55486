//! Finds plays: to a goal, to a position with no move, or for ever. Those of two sizes suggest one for all sizes.

use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::accepted;
use super::examples::Example;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::{Argument, Block, Case, Chosen, Evidence, Rounds, Rule};
use crate::kernel::Task;
use crate::model::{Flow, Instance, Outcome};
use crate::prove::{Prover, attempt_within, in_blocks};
use crate::puzzle::Query;

const STEPS_FOR_ONE_SIZE: u64 = 50_000_000;
/// A round that goes on for ever is sought from so many positions, and is tried so often.
const MOST_LEAD_INS: usize = 40;
const LONGEST_ROUND: usize = 3;
const MOST_ROUNDS_TRIED: usize = 2000;
const REPEATS: i64 = 1000;
const LONGEST_PLAY: usize = 20_000;

/// Moves that lead in, and a round that can then be repeated for ever.
pub type Endless = (Vec<Block>, Vec<MoveName>);

pub fn chosen(name: &MoveName, at: Vec<String>) -> Chosen {
    Chosen { statement: name.statement, mirrored: name.mirrored, turns: name.turns, at }
}

fn options(instance: &Rc<Instance<'_>>, position: &[Int]) -> Outcome<Vec<(MoveName, Vec<Int>)>> {
    let mut options = Vec::new();
    instance.each_move(position, &mut |name, after| {
        options.push((name.clone(), after));
        instance.budget().spend(64 + position.len())?;
        Ok(instance.budget().require_room(options.len(), position.len()).map(|()| Flow::Continue)?)
    })?;
    Ok(options)
}

/// Breadth first, until a position passes the test after so many moves. If `counts`, it is met anew after each number.
fn breadth(
    instance: &Rc<Instance<'_>>,
    counts: bool,
    test: &mut dyn FnMut(&[Int], usize) -> Outcome<bool>,
) -> Outcome<Option<Vec<MoveName>>> {
    let mut met = IndexMap::from([((instance.start()?.to_vec(), 0), (0, None::<(usize, MoveName)>))]);
    for done in 0.. {
        let Some(((position, _), (moves, _))) =
            met.get_index(done).map(|(key, way)| (key.clone(), way.clone()))
        else {
            break;
        };
        if test(&position, moves)? {
            let back = std::iter::successors(met[done].1.as_ref(), |(earlier, _)| met[*earlier].1.as_ref());
            return Ok(Some(back.map(|(_, name)| name.clone()).gather_vec().into_iter().rev().gather()));
        }
        for (name, after) in options(instance, &position)? {
            met.entry((after, if counts { moves + 1 } else { 0 })).or_insert((moves + 1, Some((done, name))));
        }
        instance.budget().hold(met.len(), met.len() * (192 + 16 * position.len()))?;
    }
    Ok(None)
}

/// A shortest play to a goal that may read the number of moves.
pub fn to_the_goal(instance: &Rc<Instance<'_>>, counts: bool) -> Outcome<Option<Vec<Block>>> {
    Ok(breadth(instance, counts, &mut |position, moves| instance.is_goal_after(position, &moves.into()))?
        .map(|moves| in_blocks(&moves)))
}

/// Random plays that get stuck, one for each outcome met, with that outcome.
pub fn to_the_end(instance: &Rc<Instance<'_>>, tries: u64) -> Outcome<Vec<(Int, Vec<Block>)>> {
    let mut found: Vec<(Int, Vec<Block>)> = Vec::new();
    for seed in 0..tries {
        let (mut random, mut position, mut made) =
            (fastrand::Rng::with_seed(seed), instance.start()?.to_vec(), Vec::new());
        while made.len() < LONGEST_PLAY {
            let mut options = options(instance, &position)?;
            if options.is_empty() {
                let outcome = instance.focus_as_number(&position, &made.len().into())?;
                found.extend(
                    found.iter().all(|(earlier, _)| *earlier != outcome).then(|| (outcome, in_blocks(&made))),
                );
                break;
            }
            // The first plays keep to the first move or the last, which is the shortest to tell.
            let place = [0, options.len() - 1]
                .get(seed as usize)
                .copied()
                .unwrap_or_else(|| random.usize(..options.len()));
            let name;
            (name, position) = options.swap_remove(place);
            made.push(name);
        }
        if made.len() == LONGEST_PLAY && seed > 1 {
            break;
        }
    }
    Ok(found)
}

/// A short round, near the start, that can be made very often.
pub fn short_round(instance: &Rc<Instance<'_>>) -> Outcome<Option<Endless>> {
    let (mut lead_ins, mut round) = (0, None);
    let lead_in = breadth(instance, false, &mut |from, _| {
        let mut ways = vec![(Vec::new(), from.to_vec())];
        for _ in 0..LONGEST_ROUND {
            let mut longer = Vec::new();
            for (moves, position) in &ways {
                if longer.len() < MOST_ROUNDS_TRIED / MOST_LEAD_INS {
                    longer.extend(
                        options(instance, position)?
                            .into_iter()
                            .map(|(name, after)| ([&moves[..], &[name]].concat(), after)),
                    );
                }
            }
            for (moves, after) in &longer {
                let gain =
                    |before: &[Int], after: &[Int]| before.iter().zip(after).map(|(a, b)| b - a).gather_vec();
                let is_steady = instance
                    .replay(moves, &Int::ONE, after.clone())?
                    .is_ok_and(|next| gain(after, &next) == gain(from, after));
                let far = Int::from(REPEATS) * from.iter().map(Int::abs).fold(Int::ONE, Int::max);
                let is_quick = instance.listed_moves().is_ok();
                if round.is_none()
                    && is_steady
                    && (after == from
                        || instance
                            .replay(
                                moves,
                                &if is_quick {
                                    far.min(Int::from(REPEATS * REPEATS))
                                } else {
                                    REPEATS.into()
                                },
                                from.to_vec(),
                            )?
                            .is_ok())
                {
                    round = Some(moves.clone());
                }
            }
            ways = if round.is_some() { Vec::new() } else { longer };
        }
        lead_ins += 1;
        Ok(round.is_some() || lead_ins == MOST_LEAD_INS)
    })?;
    Ok(lead_in.map(|moves| in_blocks(&moves)).zip(round))
}

/// Depth first, until a position comes again on the way; `None` if none can.
pub fn any_loop(instance: &Rc<Instance<'_>>) -> Outcome<Option<Endless>> {
    let start = instance.start()?.to_vec();
    let (mut depths, mut way) =
        (IndexMap::from([(start.clone(), Some(0))]), vec![(0, None, options(instance, &start)?)]);
    while let Some((place, _, left)) = way.last_mut() {
        let Some((name, after)) = left.pop() else {
            depths[*place] = None;
            way.pop();
            continue;
        };
        instance.budget().hold(depths.len(), depths.len() * (192 + 16 * after.len()))?;
        match depths.get(&after) {
            Some(Some(depth)) => {
                let mut lead_in: Vec<MoveName> =
                    way.iter().filter_map(|(_, name, _)| name.clone()).chain([name]).gather();
                let round = lead_in.split_off(*depth);
                return Ok(Some((in_blocks(&lead_in), round)));
            }
            Some(None) => {}
            None => {
                let (left, (place, _)) =
                    (options(instance, &after)?, depths.insert_full(after, Some(way.len())));
                way.push((place, Some(name), left));
            }
        }
    }
    Ok(None)
}

/// The rounds of a play, in each of one or two cases; the last may go on for ever.
type Plays = Vec<Vec<(Vec<MoveName>, Option<Int>)>>;

/// The rule Play, with each number a linear formula through its values in the cases.
pub fn fitted(task: &Task<'_, '_>, examples: &[Example<'_>], plays: &Plays) -> Option<Rule> {
    let open = task.context.open_binders().into_iter().next();
    let formula = |values: Vec<&Int>| match (&values[..], &open) {
        ([one, other], Some((place, name))) if one != other => {
            let [from, to] = [0, 1].map(|case| &examples[case].binders[*place]);
            let divisor = (*other - *one).gcd(&(to - from));
            let (rise, run) = ((*other - *one).div_floor(&divisor), (to - from).div_floor(&divisor));
            format!("({rise} * {name} + {}) / {run}", *one * &run - &rise * from)
        }
        _ => values[0].to_string(),
    };
    let shape = |play: &Vec<(Vec<MoveName>, Option<Int>)>| {
        play.iter()
            .map(|(moves, _)| moves.iter().map(|name| chosen(name, Vec::new())).gather_vec())
            .gather_vec()
    };
    let first = plays.first().filter(|_| plays.iter().map(shape).all_equal())?;
    let rounds = |(place, (moves, times)): (usize, &(Vec<MoveName>, Option<Int>))| {
        let at = |turn: usize, axis: usize| {
            formula(plays.iter().map(|play| &play[place].0[turn].at[axis]).gather())
        };
        let moves = moves
            .iter()
            .enumerate()
            .map(|(turn, name)| chosen(name, (0..name.at.len()).map(|axis| at(turn, axis)).gather()));
        Rounds {
            moves: moves.gather(),
            times: times.as_ref().map(|_| formula(plays.iter().flat_map(|play| &play[place].1).gather())),
        }
    };
    Some(Rule::Play(first.iter().enumerate().map(rounds).gather()))
}

/// As [`fitted`] takes a play.
pub fn as_rounds(blocks: Vec<Block>, endless: Option<Vec<MoveName>>) -> Vec<(Vec<MoveName>, Option<Int>)> {
    blocks
        .into_iter()
        .map(|block| (block.moves, Some(block.times)))
        .chain(endless.map(|round| (round, None)))
        .gather()
}

pub fn for_all_sizes(task: &Task<'_, '_>, prover: &Prover) -> Outcome<Option<Argument>> {
    let has_board = task.context.rules().board().is_some();
    let examples = Example::several(task, if has_board { &[7, 8] } else { &[60, 61] });
    let mut plays = Vec::new();
    for Example { instance, .. } in &examples {
        let play = attempt_within(instance.budget(), STEPS_FOR_ONE_SIZE, || {
            Ok(match task.query {
                Query::AlwaysEnds => {
                    short_round(instance)?.map(|(lead_in, round)| as_rounds(lead_in, Some(round)))
                }
                _ => match prover.prove(instance, task.query, &Case::default())? {
                    Evidence::Sequence(blocks) => Some(as_rounds(blocks, None)),
                    Evidence::MoveCounts(counts) => {
                        Some(as_rounds(Block::from_counts(counts.to_vec()), None))
                    }
                    _ => None,
                },
            })
        })?;
        let Some(play) = play else { return Ok(None) };
        plays.push(play);
    }
    fitted(task, &examples, &plays).map_or(Ok(None), |rule| accepted(task, rule))
}
