//! The answer key. An invariant that several exercises share is proved once, after the answers.

use itertools::Itertools;

use super::exercises::{in_words, posed};
use crate::answer::exercises::{Exercise, Solution};
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::{self, Evidence, Invariant, LowerBound};
use crate::explain::argument::Writer;
use crate::explain::document::{Block, Standing, lead, paragraph};
use crate::explain::quantity::{Quantity, label};
use crate::explain::rules::run_together;
use crate::explain::scene::Scene;
use crate::explain::words::{count, list, residue_class};
use crate::explain::{games, move_counts, sequence};
use crate::model::{Family, Fault, Outcome};

/// The invariants met so far, each with its proof.
type Shared = Vec<(Invariant, Vec<Block>)>;

pub fn key(family: &Family<'_>, exercises: &[Exercise]) -> Outcome<Vec<Block>> {
    let mut blocks = vec![paragraph(match family.rules.play {
        Some(_) => "Every answer, and every winning move, was verified by the checker.",
        None => {
            "Every answer was verified by the checker, and so was that no solution is shorter than the one shown."
        }
    })];
    let mut shared = Shared::new();
    for (place, exercise) in exercises.iter().enumerate() {
        blocks.extend(posed(family, exercise, |scene| {
            let start = in_words(scene, &exercise.start).map_or(String::new(), |words| format!(": {words}"));
            let text = format!("Exercise\u{A0}{}{start}.", place + 1);
            let heading =
                Block::Question { text, answer: answer(&exercise.solution), standing: Standing::Proved };
            Ok([vec![heading], run_together(reason(scene, exercise, &mut shared)?)].concat())
        })?);
    }
    if !shared.is_empty() {
        blocks
            .push(Block::Heading(if shared.len() == 1 { "The invariant" } else { "The invariants" }.into()));
    }
    for (place, (_, proof)) in shared.into_iter().enumerate() {
        blocks.extend(run_together(
            [lead(format!("Invariant\u{A0}{}.", label(place)))].into_iter().chain(proof),
        ));
    }
    let has_fact = |(_, exercise): &(usize, &Exercise)| {
        family.rules.play.is_some() && !exercise.verified.facts.is_empty()
    };
    if let Some((place, exercise)) = exercises.iter().enumerate().rfind(has_fact) {
        blocks.push(Block::Heading(format!("Exercise\u{A0}{} in full", place + 1)));
        blocks.extend(run_together(posed(family, exercise, |scene| in_full(scene, exercise))?));
    }
    Ok(blocks)
}

fn answer(solution: &Solution) -> String {
    match solution {
        Solution::Solvable(moves) => format!("Solvable in {}.", count(moves.clone(), "move")),
        Solution::Impossible => "Impossible.".into(),
        Solution::Won(_) => "The first player wins.".into(),
        Solution::Lost => "The second player wins.".into(),
        Solution::Drawn => "Neither player can force a win.".into(),
    }
}

fn evidence(exercise: &Exercise) -> Option<&Evidence> {
    exercise.verified.facts.first().map(|fact| &*fact.evidence)
}

fn reason(scene: &Scene<'_, '_>, exercise: &Exercise, shared: &mut Shared) -> Outcome<Vec<Block>> {
    match (&exercise.solution, evidence(exercise)) {
        (Solution::Won(left), _) => {
            let others = match left.len() {
                1 => "The only winning move".into(),
                many => format!("One of {many} winning moves"),
            };
            Ok(vec![paragraph(format!("{others}: {}.", games::winning_moves(scene, &left[..1])?.concat()))])
        }
        (Solution::Lost | Solution::Drawn, _) => Ok(Vec::new()),
        (_, Some(Evidence::Fewest(blocks, LowerBound::Kernel(_)))) => {
            let each = |block: &certificate::Block| {
                block.moves.iter().map(|name| (name.clone(), block.times.clone())).collect_vec()
            };
            move_counts::solution(scene, &blocks.iter().flat_map(each).collect_vec())
        }
        (_, Some(Evidence::Fewest(blocks, _))) => sequence::sequence(scene, blocks),
        (_, Some(Evidence::Invariants(each))) if each.len() == 1 => {
            match by_invariant(scene, &each[0], shared)? {
                Some(sentence) => Ok(vec![paragraph(sentence)]),
                None => in_full(scene, exercise),
            }
        }
        _ => in_full(scene, exercise),
    }
}

fn in_full(scene: &Scene<'_, '_>, exercise: &Exercise) -> Outcome<Vec<Block>> {
    let fact = exercise.verified.facts.first().ok_or(Fault::Varies)?;
    Writer::new(scene.instance.family).argue(fact, std::slice::from_ref(scene.instance))
}

/// `None` where moves multiply: the primes, and so the invariant's meaning, then depend on the start.
fn by_invariant(
    scene: &Scene<'_, '_>,
    invariant: &Invariant,
    shared: &mut Shared,
) -> Outcome<Option<String>> {
    let (vectors, goals) = scene.instance.invariant_cosets()?;
    if vectors.multiplies() || goals.is_empty() {
        return Ok(None);
    }
    let quantity = Quantity::new(scene, &vectors, invariant);
    let place = shared.iter().position(|(earlier, _)| earlier == invariant).unwrap_or(shared.len());
    if place == shared.len() {
        shared.push((invariant.clone(), quantity.why_it_is_kept(std::slice::from_ref(scene.instance))?));
    }
    let at_goal = goals.iter().map(|goal| residue_class(&quantity.at(&goal.base), &quantity.modulus));
    Ok(Some(format!(
        "By invariant\u{A0}{} below: here {} {}, but at the goal it is {}.",
        label(place),
        quantity.name(),
        quantity.has_value(&quantity.at(scene.instance.start()?)),
        list(at_goal.unique(), "or")
    )))
}

/// Each move of the shortest solution, or the winning move, in words and with the position that it leaves.
pub fn moves(family: &Family<'_>, exercise: &Exercise) -> Outcome<Vec<(String, Vec<Int>)>> {
    posed(family, exercise, |scene| match (&exercise.solution, evidence(exercise)) {
        (Solution::Won(left), _) => {
            Ok(vec![(games::winning_moves(scene, &left[..1])?.concat(), left[0].clone())])
        }
        (_, Some(Evidence::Fewest(blocks, _))) => {
            let rounds = blocks
                .iter()
                .flat_map(|block| std::iter::repeat_n(&block.moves, block.times.to_usize().unwrap_or(0)));
            let mut position = exercise.start.clone();
            let made = |name: &MoveName| {
                position = scene.instance.make_named(name, &position)?.ok_or(Fault::Varies)?;
                Ok((scene.named_move(name)?, position.clone()))
            };
            rounds.flatten().map(made).collect()
        }
        _ => Ok(Vec::new()),
    })
}
