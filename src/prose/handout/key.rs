//! The answer key. An invariant that several exercises share is proved once, after the answers.

use itertools::Itertools;

use super::exercises::{in_words, posed};
use crate::answer::exercises::{Exercise, Solution};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::{Evidence, Invariant, LowerBound, Obstacle};
use crate::model::{Family, Fault, Outcome};
use crate::prose::arguments::{move_counts, sequence};
use crate::prose::document::{Block, Standing, lead, paragraph, run_together};
use crate::prose::games;
use crate::prose::scene::Scene;
use crate::prose::sums::quantity::Quantity;
use crate::prose::text::{Text, say};
use crate::prose::words::{count, list, residue_class};
use crate::prose::writer::Writer;

/// The invariants met so far, each with its proof.
type Shared = Vec<(Invariant, Vec<Block>)>;

pub fn key(family: &Family<'_>, exercises: &[Exercise]) -> Outcome<Vec<Block>> {
    let mut blocks = vec![paragraph(match family.rules.play {
        Some(_) => "Every answer, and every winning move, was verified by the checker.",
        None => "Every answer was verified by the checker. Each solution is a shortest one.",
    })];
    let mut shared = Shared::new();
    for (place, exercise) in exercises.iter().enumerate() {
        blocks.extend(posed(family, exercise, |scene| {
            let start = in_words(scene, &exercise.start).map_or(Text::default(), |words| say!(": {}", words));
            let text = say!("Exercise\u{A0}{}{}.", place + 1, start);
            let heading =
                Block::Question { text, answer: answer(&exercise.solution), standing: Standing::Proved };
            Ok([vec![heading], run_together(reason(scene, exercise, &mut shared)?)].concat())
        })?);
    }
    if !shared.is_empty() {
        blocks
            .push(Block::Heading(if shared.len() == 1 { "The invariant" } else { "The invariants" }.into()));
    }
    blocks.extend(run_together(shared.into_iter().flat_map(|(_, proof)| proof)));
    let has_fact = |(_, exercise): &(usize, &Exercise)| {
        family.rules.play.is_some() && !exercise.verified.facts.is_empty()
    };
    if let Some((place, exercise)) = exercises.iter().enumerate().rfind(has_fact) {
        blocks.push(Block::Heading(say!("Exercise\u{A0}{} in full", place + 1)));
        blocks.extend(run_together(posed(family, exercise, |scene| in_full(scene, exercise))?));
    }
    Ok(blocks)
}

fn answer(solution: &Solution) -> Text {
    match solution {
        Solution::Solvable(moves) => say!("Solvable in {}.", count(moves.clone(), "move")),
        Solution::Impossible => "Impossible.".into(),
        Solution::Won(_) => "<The first player wins>.".into(),
        Solution::Lost => "<The second player wins>.".into(),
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
                many => say!("One of {} winning moves", many),
            };
            let said = |target: &Vec<Int>| {
                Ok(paragraph(say!("{}: {}.", others, games::winning_move(scene, target)?)))
            };
            left.iter().take(1).map(said).gather()
        }
        (Solution::Lost | Solution::Drawn, _) => Ok(Vec::new()),
        (_, Some(Evidence::Fewest { sequence: blocks, lower_bound: LowerBound::Kernel(_) })) => {
            move_counts::solution(scene, &move_counts::counts_in(blocks))
        }
        (_, Some(Evidence::Fewest { sequence: blocks, .. })) => sequence::sequence(scene, blocks),
        (_, evidence) => {
            match evidence.map(|evidence| by_invariants(scene, evidence, shared)).transpose()?.flatten() {
                Some(sentence) => Ok(vec![paragraph(sentence)]),
                None => in_full(scene, exercise),
            }
        }
    }
}

fn in_full(scene: &Scene<'_, '_>, exercise: &Exercise) -> Outcome<Vec<Block>> {
    let fact = exercise.verified.facts.first().ok_or(Fault::Varies)?;
    Writer::new(scene.instance.family).argue(fact, std::slice::from_ref(scene.instance))
}

/// `None` for other evidence, and where moves multiply: an invariant's meaning then depends on the start's primes.
fn by_invariants(scene: &Scene<'_, '_>, evidence: &Evidence, shared: &mut Shared) -> Outcome<Option<Text>> {
    let instance = scene.instance;
    let (each, (vectors, goals)) = match evidence {
        Evidence::Invariants(each) => (&each[..], instance.invariant_cosets()?),
        Evidence::Obstacles(obstacles) => match &obstacles[..] {
            [Obstacle::Invariant(only)] => {
                (std::slice::from_ref(only), (instance.slot_vectors()?, Vec::new()))
            }
            [Obstacle::Together { invariants, .. }] => {
                (&invariants[..], (instance.slot_vectors()?, Vec::new()))
            }
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    if vectors.multiplies() {
        return Ok(None);
    }
    let (start, mut named) = (instance.start()?, Vec::new());
    for invariant in each {
        let place = shared.iter().position(|(earlier, _)| earlier == invariant).unwrap_or(shared.len());
        let quantity =
            Quantity { letter: scene.name_in_list(place), ..Quantity::new(scene, &vectors, invariant) };
        if place == shared.len() {
            let proof = quantity.why_it_is_kept(std::slice::from_ref(instance))?;
            shared.push((
                invariant.clone(),
                [vec![lead(say!("Invariant\u{A0}{}.", quantity.letter))], proof].concat(),
            ));
        }
        named.push(quantity);
    }
    let class = |quantity: &Quantity<'_, '_, '_>, point: &[Int]| {
        residue_class(&quantity.at(point), &quantity.modulus)
    };
    Ok(match &named[..] {
        [] => None,
        [only] if !goals.is_empty() => Some(say!(
            "Invariant\u{A0}{} (below) {}. At the goal it is {}.",
            only.letter,
            only.has_value(&only.at(start)),
            list(goals.iter().map(|goal| class(only, &goal.base)).unique(), "or")
        )),
        _ => Some(say!(
            "Of the invariants below, {}. No goal position agrees with {}.",
            list(
                named.iter().map(|quantity| say!("{}\u{A0}is {}", quantity.letter, class(quantity, start))),
                "and"
            ),
            if named.len() == 1 { "that" } else { "all of that" }
        )),
    })
}

/// Each move of the shortest solution, or the winning move, in words and with the position that it leaves.
pub fn moves(family: &Family<'_>, exercise: &Exercise) -> Outcome<Vec<(Text, Vec<Int>)>> {
    posed(family, exercise, |scene| match (&exercise.solution, evidence(exercise)) {
        (Solution::Won(left), _) => left
            .iter()
            .take(1)
            .map(|target| Ok((games::winning_move(scene, target)?, target.clone())))
            .gather(),
        (_, Some(Evidence::Fewest { sequence: blocks, .. })) => {
            let rounds = blocks
                .iter()
                .flat_map(|block| std::iter::repeat_n(&block.moves, block.times.to_usize().unwrap_or(0)));
            let mut position = exercise.start.clone();
            let made = |name: &MoveName| {
                let after = scene.instance.make_named(name, &position)?.ok_or(Fault::Varies)?;
                let words = match scene.rules.is_written() {
                    true => scene.written_move(name, &position, &after),
                    false => scene.named_move(name)?,
                };
                position.clone_from(&after);
                Ok((words, after))
            };
            rounds.flatten().map(made).gather()
        }
        _ => Ok(Vec::new()),
    })
}
