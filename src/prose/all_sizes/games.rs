//! Losing positions that an automaton gives: what they are, and why play ends.

use super::strategy::MOST_EXAMPLES;
use super::{Telling, machine, rows, strategy};
use crate::answer::{Shown, Upheld};
use crate::automata::Automaton;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Ending, Pattern};
use crate::model::{Family, Fault, OpenGame, Outcome, Pieces};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::expression::variable;
use crate::prose::fit::Variable;
use crate::prose::games::{at_the_end, heap_names, nim_sum_is_zero, numbered_heaps, read};
use crate::prose::scene::Scene;
use crate::prose::text::{Text, math, say};
use crate::prose::words::{linear, list, tuple};
use crate::puzzle::Term;

fn names_of_heaps(telling: Telling<'_>, count: usize) -> Vec<Term> {
    let given = heap_names(&telling.family.plain()).filter(|names| names.len() == count);
    given.unwrap_or_else(|| numbered_heaps(count))
}

/// The parameters and the numbers of a position that is no row.
fn variables(telling: Telling<'_>, open_game: &OpenGame) -> Outcome<Vec<Variable>> {
    let (instance, rules) = (telling.family.plain(), telling.family.rules);
    let mut named = open_game
        .parameters
        .iter()
        .map(|parameter| (variable(&rules.parameters[*parameter].name.text), Int::ZERO))
        .gather_vec();
    match &open_game.pieces {
        Pieces::Heaps(count) => {
            named.extend(names_of_heaps(telling, *count).into_iter().map(|heap| (heap, Int::ZERO)))
        }
        Pieces::Slots(position) => {
            let scene = Scene::new(&instance)?;
            named.extend(
                position.least.iter().enumerate().map(|(slot, least)| (read(&scene, slot), least.clone())),
            )
        }
    }
    Ok(named
        .into_iter()
        .zip(&open_game.here)
        .map(|((term, offset), track)| Variable { term, track: *track, offset })
        .gather())
}

pub fn losing_formula<'a>(family: &'a Family<'a>, lemma: &Upheld) -> Option<Term> {
    let telling = Telling::new(family);
    match &lemma.shown {
        Shown::Losing(open_game, lost) if open_game.word().is_none() => {
            telling.condition(&variables(telling, open_game).ok()?, &open_game.positions, lost)
        }
        Shown::Grundy(relation, tracks) => {
            let value = |heap: Term| super::sets::grundy_formula(telling, relation, *tracks, heap);
            Some(nim_sum_is_zero(
                heap_names(&telling.family.plain())?.into_iter().map(value).gather::<Option<_>>()?,
            ))
        }
        _ => None,
    }
}

pub fn machine_check(what: &'static str) -> Text {
    say!(
        "That is a finite machine check: {} are automata, and the one that they make for a counterexample accepts nothing.",
        what
    )
}

fn why_play_ends(telling: Telling<'_>, sums: &[Vec<Int>], variables: &[Variable]) -> Text {
    let sum = |weights: &Vec<Int>| {
        linear(weights.iter().cloned().zip(variables.iter().map(|variable| telling.in_words(&variable.term))))
    };
    match sums {
        [only] => say!("Every move lowers {}, which cannot fall for ever.", sum(only)),
        _ => say!(
            "Of {}, the first that a move changes falls, and none can fall for ever.",
            list(sums.iter().map(sum), "and")
        ),
    }
}

pub fn losing(
    telling: Telling<'_>,
    lemma: &Upheld,
    open_game: &OpenGame,
    lost: &Automaton,
) -> Outcome<Vec<Block>> {
    let Pattern::Losing { ending, bounds, .. } = &*lemma.evidence else { return Err(Fault::Varies) };
    let sums = match (ending, open_game.word()) {
        (Ending::Sums(sums), _) => sums,
        (_, word) => return rows::losing(telling, open_game, word.ok_or(Fault::Varies)?, lost, ending),
    };
    let (logic, variables) = (telling.logic, variables(telling, open_game)?);
    let lost = logic.and(lost, &open_game.positions)?;
    let claim = match losing_formula(telling.family, lemma) {
        Some(formula) => say!("those in which {}", telling.in_words(&formula)),
        None => "those that the automaton below accepts".into(),
    };
    let names = tuple(variables.iter().map(|variable| telling.in_words(&variable.term)));
    let first = match strategy::examples(telling, &variables, &lost)?.into_iter().map(tuple).gather_vec() {
        none if none.is_empty() => Text::default(),
        all if all.len() <= MOST_EXAMPLES => {
            say!(" They are just {}$=${}.", names, list(all, "and"))
        }
        some => say!(" The first are {}$=${}.", names, list(&some[..MOST_EXAMPLES], "and")),
    };
    let bound = |(variable, bound): (&Variable, &Option<Int>)| {
        Some(math!("{} ≤ {}", telling.in_words(&variable.term), bound.as_ref()? + &variable.offset))
    };
    let bounds = variables.iter().zip(bounds).filter_map(bound).gather_vec();
    let among = match bounds.is_empty() {
        true => "We show that the".into(),
        false => {
            say!("Only positions with {} can arise. We show that among them the", list(bounds, "and"))
        }
    };
    let mut blocks = vec![paragraph(say!(
        "{} {} losing positions are {}.{}",
        at_the_end(telling.family.rules),
        among,
        claim,
        first
    ))];
    blocks.push(lead("Every move leads out of them."));
    blocks.extend(strategy::ways_out(telling, open_game, &lost, &variables)?);
    blocks.push(lead("There is always a way back."));
    blocks.extend(strategy::way_back(telling, open_game, &lost, &variables)?);
    blocks.extend([
        lead("Both steps hold at every size."),
        paragraph(machine_check("the losing positions and each kind of move")),
    ]);
    blocks.extend(machine::of_numbers(telling, &lost, &variables, "The automaton for the losing positions"));
    blocks.extend([lead("Play ends."), paragraph(why_play_ends(telling, sums, &variables))]);
    Ok(blocks)
}
