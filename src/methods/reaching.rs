//! Evidence for whether a goal or a condition can be reached in one instance, and how soon.

use std::rc::Rc;

use super::examples::{Example, is_a_permutation};
use super::first_moves::by_the_first_move;
use super::instance::{
    STEPS_FOR_A_BETTER_PROOF, STEPS_FOR_A_GLANCE, STEPS_FOR_A_SEARCH, calculated, unsettled,
};
use super::sweeps::{Sweep, fitted, solution};
use super::{Search, accepted, geometric, needs, plays, quantities, wandering};
use crate::certificate::{self, Block, Case, Evidence, LowerBound, Rule};
use crate::kernel::{MOST_CASES_BY_HAND, Task, World};
use crate::model::{Fault, Instance, Outcome};
use crate::prove::{Prover, attempt_within};
use crate::puzzle::{Op, Query, Rules, TermKind};

const RANDOM_PLAYS: u64 = 2000;
/// An endless board is searched through ever wider windows.
const WINDOWS: [[i64; 4]; 2] = [[8, 20, 60, 400], [3, 5, 8, 20]];

/// Whether a formula tells more than a table of the puzzle's slots would, or there is no such table.
pub fn prefers_formulas(rules: &Rules) -> bool {
    let has_states = rules.board().is_none()
        && rules.play.is_none()
        && rules.tracks().iter().any(|track| track.values.look.states().len() > 2);
    has_no_table(rules)
        || rules.is_endless()
        || rules.has_subsets()
        || has_states
        || rules.board().is_none() && rules.has_slots() && !rules.is_flat()
}

/// Whether its positions are anything but the whole numbers in some slots.
fn has_no_table(rules: &Rules) -> bool {
    rules.is_written() || rules.has_fractions
}

/// A play through a window, which the kernel then follows on the whole board.
fn on_an_endless_board(task: &Task<'_, '_>, count: usize, steps: u64) -> Outcome<Option<Evidence>> {
    let instance = &task.context.instance;
    let windows = &WINDOWS[instance.rules().board().map_or(1, |board| board.shape.dimensions()) - 1][..count];
    for seen in windows.iter().map(|radius| instance.through_a_window(*radius)) {
        let search = || {
            if task.counts_moves() {
                plays::to_the_goal(&seen, true)
            } else {
                solution(&Prover::default(), &seen)
            }
        };
        if let Some(blocks) = attempt_within(instance.budget(), steps / windows.len() as u64, search)? {
            return on_the_whole_board(task, seen, &blocks);
        }
    }
    Ok(None)
}

fn on_the_whole_board<'a>(
    task: &Task<'_, 'a>,
    seen: Rc<Instance<'a>>,
    blocks: &[Block],
) -> Outcome<Option<Evidence>> {
    let play = fitted(task, &[Example { instance: seen, binders: Vec::new() }], &[Sweep::of_blocks(blocks)]);
    calculated(task, || play.map_or(Ok(None), |play| accepted(task, Rule::Play(play))))
}

fn by_what_is_needed(task: &Task<'_, '_>) -> Outcome<Option<Evidence>> {
    let seen = task.context.instance.through_a_window(WINDOWS[1][2]);
    let blocks = attempt_within(seen.budget(), STEPS_FOR_A_SEARCH, || needs::from_what_is_needed(&seen))?;
    blocks.map_or(Ok(None), |blocks| on_the_whole_board(task, seen, &blocks))
}

fn by_search(search: &Search<'_>, task: &Task<'_, '_>, case: &Case) -> Outcome<Option<Evidence>> {
    let (instance, rules) = (&task.context.instance, task.context.rules());
    if task.counts_moves()
        || !rules.has_slots()
        || rules.has_fractions
        || rules.is_tiling() && task.subject.is_some()
    {
        let none = if task.subject.is_some() {
            Evidence::Explored {}
        } else {
            Evidence::Exhaustive(certificate::Search::default())
        };
        return Ok(Some(plays::to_the_goal(instance, task.counts_moves())?.map_or(none, Evidence::Sequence)));
    }
    search.prover.prove(instance, task.query, case).map(Some)
}

pub fn of_reaching(search: &Search<'_>, task: &Task<'_, '_>, case: &Case) -> Outcome<Evidence> {
    let (instance, rules) = (&task.context.instance, task.context.rules());
    let (budget, by_formula) = (instance.budget(), || calculated(task, || quantities::kept(task, &[])));
    if rules.is_endless() {
        let methods: [&dyn Fn() -> Outcome<Option<Evidence>>; 5] = [
            &|| on_an_endless_board(task, 1, STEPS_FOR_A_GLANCE),
            &|| calculated(task, || geometric::weights(task)),
            &|| if geometric::aims_at_a_place(task) { by_what_is_needed(task) } else { Ok(None) },
            &by_formula,
            &|| on_an_endless_board(task, 4, 4 * STEPS_FOR_A_SEARCH),
        ];
        let found = methods.iter().find_map(|method| method().transpose());
        return found.unwrap_or_else(|| {
            unsettled("no quantity was found that rules the goal out, and no play that reaches it")
        });
    }
    if rules.has_fractions
        && let Some(found) = by_formula()?
    {
        return Ok(found);
    }
    // A colouring comes with its picture. That a condition always holds is better told by calculation.
    let is_denied = task.subject.iter().any(|goal| matches!(goal.term.kind, TermKind::Apply(Op::Not, _)));
    let is_pictured = rules.board().is_some() && !is_denied && !prefers_formulas(rules);
    let glance = match attempt_within(budget, STEPS_FOR_A_GLANCE, || by_search(search, task, case))? {
        Some(found @ (Evidence::Sequence(_) | Evidence::MoveCounts(_))) => return Ok(found),
        Some(Evidence::Invariants(found)) if is_pictured && !found.is_empty() => {
            return Ok(Evidence::Invariants(found));
        }
        // These are by hand as they are, and Lean takes them.
        Some(found @ (Evidence::Invariants(_) | Evidence::Obstacles(_)))
            if rules.is_flat() && task.subject.is_none() =>
        {
            return Ok(found);
        }
        // One start among many that are tried needs no telling proof.
        Some(found) if case.start.is_some() => return Ok(found),
        glance => glance,
    };
    let steadily = || wandering::by_chance(instance, wandering::STEADY_PLAYS);
    if glance.is_none()
        && rules.always_shrinks()
        && let Some(blocks) = attempt_within(budget, STEPS_FOR_A_GLANCE, steadily)?
    {
        return Ok(Evidence::Sequence(blocks));
    }
    let steps = if glance.is_some() && !rules.is_flat() { STEPS_FOR_A_BETTER_PROOF } else { u64::MAX };
    let by_cases =
        || if case.set.is_empty() && !rules.is_flat() { by_the_first_move(task) } else { Ok(None) };
    let argued = match attempt_within(budget, steps, by_formula)? {
        None => attempt_within(budget, STEPS_FOR_A_BETTER_PROOF.min(budget.to_spare()), by_cases)?,
        found => found,
    };
    if let Some(found) = argued.or(glance) {
        return Ok(found);
    }
    let by_chance = || wandering::by_chance(instance, if has_no_table(rules) { RANDOM_PLAYS } else { 0 });
    match attempt_within(budget, STEPS_FOR_A_SEARCH / 4, by_chance)? {
        Some(blocks) => Ok(Evidence::Sequence(blocks)),
        // Where play can loop, a search that counts the moves has no end, but the checker's has.
        None if task.counts_moves() => {
            Ok(attempt_within(budget, STEPS_FOR_A_SEARCH / 4, || by_search(search, task, case))?
                .unwrap_or(Evidence::Explored {}))
        }
        None => by_search(search, task, case)?.ok_or(Fault::Varies),
    }
}

/// For the file's own goal, on slots. The prover's methods are linear, so other quantities are tried where it would search.
pub fn of_a_plain_goal(
    prover: &Prover,
    instance: &Rc<Instance<'_>>,
    query: Query,
    case: &Case,
) -> Outcome<Evidence> {
    let (world, budget, rules) = (World::for_trials(instance.budget()), instance.budget(), instance.rules());
    let task = Task::of_instance(&world, instance, query);
    let by_formula =
        |steps: u64| attempt_within(budget, steps, || calculated(&task, || quantities::kept(&task, &[])));
    // The orders of some numbers are too many for a search in each case of a table.
    if query == Query::Reachable && !case.set.is_empty() && is_a_permutation(instance) {
        let glance =
            attempt_within(budget, STEPS_FOR_A_GLANCE / 4, || prover.prove(instance, query, case).map(Some))?;
        if let Some(found @ (Evidence::Sequence(_) | Evidence::MoveCounts(_))) = glance {
            return Ok(found);
        }
        if let Some(found) = by_formula(STEPS_FOR_A_BETTER_PROOF / 2)?.or(glance) {
            return Ok(found);
        }
    }
    // In a table of cases, a search that has ended is enough.
    // And a better proof must not use up the steps that are needed to check the one in hand.
    let wants_a_formula =
        rules.may_multiply() && case.set.is_empty() && budget.left() > 4 * STEPS_FOR_A_SEARCH;
    let found = match query {
        Query::Reachable => {
            prover.reach_or_else(instance, query, case, &|| by_formula(STEPS_FOR_A_SEARCH))?
        }
        _ => prover.prove(instance, query, case)?,
    };
    Ok(match found {
        Evidence::Residues(ref set) if wants_a_formula && set.members.len() > MOST_CASES_BY_HAND => {
            by_formula(STEPS_FOR_A_BETTER_PROOF)?.unwrap_or(found)
        }
        Evidence::Exhaustive(_) | Evidence::Backwards {} if wants_a_formula => {
            by_formula(STEPS_FOR_A_BETTER_PROOF)?.unwrap_or(found)
        }
        Evidence::Fewest {
            sequence,
            lower_bound: searched @ (LowerBound::Exhaustive(_) | LowerBound::Backwards {}),
        } if wants_a_formula => {
            let task = Task { outcomes: vec![Block::total(&sequence)], ..task.clone() };
            let better =
                attempt_within(budget, STEPS_FOR_A_SEARCH * 2, || quantities::too_few_moves(&task, &[]))?;
            Evidence::Fewest { sequence, lower_bound: better.map_or(searched, LowerBound::Argument) }
        }
        found => found,
    })
}

/// Whether a first look finds a way to the goal, so that no quantity need be sought to rule it out.
pub fn is_soon_reached(search: &Search<'_>, task: &Task<'_, '_>, case: &Case) -> Outcome<bool> {
    let task = Task { query: Query::Reachable, ..task.clone() };
    // Sets of cells are searched by their counts, which is sooner done than sampling them.
    let steps = if task.context.rules().has_subsets() { STEPS_FOR_A_SEARCH } else { STEPS_FOR_A_GLANCE };
    let glance = attempt_within(task.context.instance.budget(), steps, || by_search(search, &task, case))?;
    Ok(matches!(glance, Some(Evidence::Sequence(_) | Evidence::MoveCounts(_))))
}

/// The shortest way to the goal that is found, and why none is shorter if that is known.
fn shortest_known(
    search: &Search<'_>,
    instance: &Rc<Instance<'_>>,
    case: &Case,
) -> Outcome<Option<(Vec<Block>, Option<LowerBound>)>> {
    let fewest = || match has_no_table(instance.rules()) {
        true => Ok(plays::to_the_goal(instance, false)?
            .map(|blocks| (blocks, Some(LowerBound::Exhaustive(certificate::Search::default()))))),
        false => Ok(match search.prover.prove(instance, Query::FewestMoves, case)? {
            Evidence::Fewest { sequence, lower_bound } => Some((sequence, Some(lower_bound))),
            _ => None,
        }),
    };
    let any = || match has_no_table(instance.rules()) {
        true => attempt_within(instance.budget(), STEPS_FOR_A_SEARCH / 4, || {
            wandering::by_chance(instance, RANDOM_PLAYS)
        }),
        false => solution(search.prover, instance),
    };
    match attempt_within(instance.budget(), STEPS_FOR_A_SEARCH, fewest)? {
        None => Ok(any()?.map(|blocks| (blocks, None))),
        found => Ok(found),
    }
}

/// For a goal that no quantity was found to rule out.
pub fn of_the_fewest(search: &Search<'_>, task: Task<'_, '_>, case: &Case) -> Outcome<Evidence> {
    let (instance, is_unaided) = (task.context.instance.clone(), search.using.is_empty());
    if instance.rules().is_endless() {
        return unsettled("no quantity was found that rules the goal out");
    }
    let Some((sequence, searched)) = shortest_known(search, &instance, case)? else {
        return match (is_unaided, has_no_table(instance.rules())) {
            (true, true) => Ok(Evidence::Exhaustive(certificate::Search::default())),
            (true, false) => search.prover.prove(&instance, Query::FewestMoves, case),
            (false, _) => unsettled(quantities::why_not_kept(&task, search.using)?),
        };
    };
    let length = Block::total(&sequence);
    let steps = if searched.is_some() && is_unaided && !instance.rules().is_flat() {
        STEPS_FOR_A_BETTER_PROOF
    } else {
        u64::MAX
    };
    let by_formula = attempt_within(instance.budget(), steps, || {
        quantities::too_few_moves(&Task { outcomes: vec![length.clone()], ..task }, search.using)
    })?;
    match by_formula.map(LowerBound::Argument).or(searched.filter(|_| is_unaided)) {
        Some(lower_bound) => Ok(Evidence::Fewest { sequence, lower_bound }),
        None if is_unaided => unsettled(format!("{length} moves are enough, but fewer were not ruled out")),
        None => unsettled(format!(
            "{length} moves are enough, but what follows `using` does not show that so many are needed"
        )),
    }
}
