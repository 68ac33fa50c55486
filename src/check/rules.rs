//! Which rule each kind of evidence is for, and which queries that rule can settle.

use std::rc::Rc;

use super::finding::Finding;
use super::rejection::{Checked, Rejection, require};
use super::{
    all_starts, backwards, circle, exhaustive, fewest, games, invariant, mixed_rank, move_counts, obstacles,
    play, powers, residues, sequence, structure, tiling,
};
use crate::base::int::Int;
use crate::certificate::{Case, Evidence, GameTable, LowerBound, Search};
use crate::kernel::{Task, World};
use crate::model::{Instance, StartChoice, Value};
use crate::puzzle::Query;

/// In bytes. Other rules may take all the memory that the limit allows.
const LARGEST_IDLE_TABLE: usize = 64 << 20;

/// Work that the next fact may share.
#[derive(Default)]
pub struct Latest {
    graph: games::LatestGraph,
    count: circle::LatestCount,
}

/// Applies the rule that the evidence is for, if that rule can settle this query in this kind of case.
pub fn apply_rule(
    instance: &Rc<Instance<'_>>,
    query: Query,
    case: &Case,
    evidence: &Evidence,
    latest: &mut Latest,
) -> Checked<Finding> {
    use Query::{
        AlwaysSolvable, FewestMoves, Invariants, Rank, Reachable, Removed, SolvableStarts, Survivor, Tileable,
    };
    let shares_table =
        matches!(evidence, Evidence::GameTable(_) | Evidence::HeapByHeap {}) && !case.every_start;
    latest.graph.take_if(|(_, graph)| !shares_table && graph.bytes() > LARGEST_IDLE_TABLE);
    let wrong_rule = Rejection::WrongRule(query.words());
    let takes_focus = query.needs_subject() || query == Query::Reachable && case.open.is_none();
    require(if instance.focus.is_some() { takes_focus } else { !query.needs_subject() }, wrong_rule.clone())?;
    let follows_turns = query.is_about_a_game()
        || matches!(evidence, Evidence::Explored {} | Evidence::Argument(_) | Evidence::OnlyOutcome { .. });
    require(
        query == query.settled_by()
            && (follows_turns || !instance.rules().heeds_owners(query, instance.focus.is_some())),
        wrong_rule.clone(),
    )?;
    let is_one_start = case.open.is_none() && !case.every_start;
    require(
        !instance.rules().has_fractions || is_one_start && serves_fractions(evidence),
        wrong_rule.clone(),
    )?;
    require(
        case.window.is_none() || is_one_start && case.start.is_none() && serves_a_window(query, evidence),
        wrong_rule.clone(),
    )?;
    if case.window.is_some() {
        let world = World::new(instance.budget());
        Task::of_instance(&world, &instance.without_a_window(), query).require_sound_moves()?;
    }
    if query.is_about_a_game() && (case.every_start || !matches!(evidence, Evidence::Argument(_))) {
        return games::apply_rule(instance, query, case, evidence, &mut latest.graph);
    }
    match (case.open.is_some(), case.every_start, query, evidence) {
        (false, false, ..) => {}
        (true, false, Reachable, Evidence::Powers(classes)) => {
            return Ok(Finding::ByParameter(powers::powers(instance, classes)?));
        }
        (false, true, Reachable, Evidence::Census(census)) => {
            return Ok(Finding::ByStart(structure::census_measures(instance, census)?));
        }
        _ => return Err(wrong_rule.into()),
    }
    if let Some(finding) = play::apply_rule(instance, query, evidence)? {
        return Ok(finding);
    }
    require(
        instance.rules().heaps().is_none()
            || matches!(evidence, Evidence::Sequence(_))
            || instance.focus.is_none(),
        wrong_rule.clone(),
    )?;
    if let Some(tried) = matches!(query, Reachable | Tileable | FewestMoves)
        .then(|| rule_out(instance, evidence))
        .transpose()?
        .flatten()
    {
        return Ok(Finding::Searched(
            if query == FewestMoves { Value::Nothing } else { Value::Truth(false) },
            tried,
        ));
    }
    Ok(Finding::Value(match (query, evidence) {
        (Reachable | Tileable, Evidence::MoveCounts(counts)) => {
            move_counts::move_counts(instance, counts.iter()).map(|()| Value::Truth(true))?
        }
        (Reachable | Tileable, Evidence::Sequence(blocks)) => {
            sequence::sequence(instance, blocks).map(|_| Value::Truth(true))?
        }
        (FewestMoves, Evidence::Fewest { sequence, lower_bound }) => {
            return fewest::fewest(instance, sequence, lower_bound);
        }
        (AlwaysSolvable | SolvableStarts, Evidence::Explored {}) => {
            let (solvable, mut stuck) = all_starts::all_starts(instance, 1)?;
            let stuck = stuck.pop();
            let value = if query == AlwaysSolvable {
                Value::Truth(stuck.is_none())
            } else {
                Value::Number(solvable.into())
            };
            return Ok(Finding::Swept(value, stuck, solvable));
        }
        (AlwaysSolvable, Evidence::StuckAt { start, evidence, census }) => {
            census.iter().try_for_each(|census| structure::census(instance, census).map(drop))?;
            let (from_there, no) = (from_start(instance, start)?, Value::Truth(false));
            return Ok(match &**evidence {
                Evidence::Argument(argument) => {
                    Finding::Argued(no, play::out_of_reach(&from_there, Vec::new(), argument)?.into())
                }
                _ => Finding::Searched(no, rule_out(&from_there, evidence)?.ok_or(wrong_rule)?),
            });
        }
        (Rank, Evidence::Span(span)) => Value::Number(structure::rank(instance, span)?.into()),
        (Rank, Evidence::MixedRank(lattice)) => {
            Value::Number(mixed_rank::mixed_rank(instance, lattice)?.into())
        }
        (Invariants, Evidence::Span(span)) => {
            Value::List(structure::invariant_factors(instance, span)?.into())
        }
        (AlwaysSolvable, Evidence::Census(census)) => {
            Value::Truth(structure::census(instance, census)?.is_empty())
        }
        (SolvableStarts, Evidence::Census(census)) => {
            let positions = instance.count_positions()?.ok_or(wrong_rule)?;
            Value::Number(positions.div_floor(&structure::classes(instance, census)?))
        }
        (Survivor | Removed, Evidence::Recurrence {}) => {
            Value::Number(circle::recurrence(instance, case.argument.as_ref(), &mut latest.count)?)
        }
        _ => return Err(wrong_rule.into()),
    }))
}

/// The other rules take every number for whole.
fn serves_fractions(evidence: &Evidence) -> bool {
    match evidence {
        Evidence::Exhaustive(search)
        | Evidence::Fewest { lower_bound: LowerBound::Exhaustive(search), .. } => {
            *search == Search::default()
        }
        _ => matches!(
            evidence,
            Evidence::Sequence(_)
                | Evidence::Explored {}
                | Evidence::Breach { .. }
                | Evidence::Loop { .. }
                | Evidence::Outcomes { .. }
                | Evidence::Fewest { lower_bound: LowerBound::Argument(_), .. }
                | Evidence::Argument(_)
                | Evidence::GameTable(GameTable { losing: None, .. })
        ),
    }
}

/// These only make moves from the start and look at the positions met. The other rules take the window for the board.
fn serves_a_window(query: Query, evidence: &Evidence) -> bool {
    match evidence {
        Evidence::Exhaustive(search)
        | Evidence::Fewest { lower_bound: LowerBound::Exhaustive(search), .. } => {
            *search == Search::default()
        }
        Evidence::Explored {} => matches!(query, Query::Reachable | Query::AlwaysEnds | Query::Outcomes),
        _ => matches!(
            evidence,
            Evidence::Sequence(_)
                | Evidence::Loop { .. }
                | Evidence::OnlyOutcome { .. }
                | Evidence::Outcomes { .. }
                | Evidence::Fewest { lower_bound: LowerBound::Argument(_), .. }
                | Evidence::GameTable(GameTable { losing: None, .. })
        ),
    }
}

fn from_start<'a>(instance: &Instance<'a>, start: &[Int]) -> Checked<Rc<Instance<'a>>> {
    instance.budget().require_room(start.len(), Int::widest(start))?;
    let from_there = instance.with_start(StartChoice::Given(start.into()));
    from_there.start()?;
    Ok(from_there)
}

/// Applies a rule that shows the goal to be out of reach, and gives how much it had to go through.
/// `None` if the evidence is of another kind.
fn rule_out(instance: &Rc<Instance<'_>>, evidence: &Evidence) -> Checked<Option<usize>> {
    Ok(Some(match evidence {
        Evidence::Invariants(invariants) => invariant::invariants(instance, invariants).map(|()| 0)?,
        Evidence::Obstacles(obstacles) => obstacles::obstacles(instance, obstacles, None).map(|()| 0)?,
        Evidence::Residues(set) => residues::residues(instance, set).map(|()| 0)?,
        Evidence::Exhaustive(search) => exhaustive::exhaustive(instance, search, None)?,
        Evidence::Backwards {} => backwards::backwards(instance, None)?,
        Evidence::NoTiling(stages) => tiling::no_tiling(instance, stages).map(|()| stages.len())?,
        _ => return Ok(None),
    }))
}
