//! Losing positions that an automaton gives: what they are, what each kind of move does, and why play ends.

use itertools::Itertools;

use super::wording::in_words;
use super::{Telling, machine, rows};
use crate::answer::{Shown, Upheld};
use crate::automata::{Automaton, Number, Track};
use crate::base::int::Int;
use crate::certificate::{Ending, Pattern};
use crate::explain::document::{Block, lead, paragraph};
use crate::explain::fit::{self, Variable};
use crate::explain::games::{heap_names, nim_sum_is_zero};
use crate::explain::moves::kind;
use crate::explain::words::{linear, list, number, tight, tuple};
use crate::language::syntax::Play;
use crate::model::{Arena, Fault, Outcome, Pieces};

const MOST_EXAMPLES: usize = 8;
const MOST_KINDS: usize = 8;
const LONGEST_LEMMA: usize = 60;

fn names_of_heaps(telling: Telling<'_>, count: usize) -> Vec<String> {
    let own = heap_names(&telling.family.plain()).filter(|names| names.len() == count);
    own.unwrap_or_else(|| (1..=count).map(|place| format!("heap{place}")).collect())
}

/// The parameters and the numbers of a position that is no row.
fn variables(telling: Telling<'_>, arena: &Arena) -> Outcome<Vec<Variable>> {
    let (instance, rules) = (telling.family.plain(), telling.family.rules);
    let mut named = arena
        .parameters
        .iter()
        .map(|own| (rules.parameters[*own].name.text.clone(), Int::ZERO))
        .collect_vec();
    match &arena.pieces {
        Pieces::Heaps(count) => {
            named.extend(names_of_heaps(telling, *count).into_iter().map(|name| (name, Int::ZERO)))
        }
        Pieces::Slots(position) => {
            let layout = instance.layout()?;
            named.extend(
                position
                    .least
                    .iter()
                    .enumerate()
                    .map(|(slot, least)| (instance.slot_name(layout, slot), least.clone())),
            )
        }
    }
    Ok(named
        .into_iter()
        .zip(&arena.here)
        .map(|((name, offset), track)| Variable { name, track: *track, offset })
        .collect())
}

pub fn losing_formula(telling: Telling<'_>, lemma: &Upheld) -> Option<String> {
    match &lemma.shown {
        Shown::Losing(arena, lost) if arena.word().is_none() => {
            telling.condition(&variables(telling, arena).ok()?, &arena.positions, lost)
        }
        Shown::Grundy(relation, tracks) => {
            let value = |name: String| super::sets::grundy_formula(telling, relation, *tracks, &name);
            Some(nim_sum_is_zero(
                heap_names(&telling.family.plain())?.into_iter().map(value).collect::<Option<_>>()?,
            ))
        }
        _ => None,
    }
}

pub fn at_the_end(telling: Telling<'_>) -> &'static str {
    match telling.family.rules.play {
        Some(Play::LastMoveLoses) => "A player who has no move left has won.",
        Some(Play::GoalWins) => "A player who is to move at the goal, or has no move, has lost.",
        _ => "A player who has no move left has lost.",
    }
}

pub fn machine_check(what: &str) -> String {
    format!(
        "That is a finite machine check: {what} are automata, and the one that they make for a counterexample accepts nothing."
    )
}

/// The first few members, by size, and one more if there is one.
fn examples(telling: Telling<'_>, variables: &[Variable], set: &Automaton) -> Outcome<Vec<String>> {
    let (logic, mut left, mut found) = (telling.logic, set.clone(), Vec::new());
    while let Some(contents) = logic.witness(&left)?.filter(|_| found.len() <= MOST_EXAMPLES) {
        let own = variables
            .iter()
            .map(|own| (own.track, contents.get(&own.track).cloned().unwrap_or_default()))
            .collect_vec();
        found.push(tuple(
            own.iter().zip(variables).map(|((_, content), own)| number(&(content + &own.offset))).collect(),
        ));
        left = logic.and(&left, &logic.point(own)?.not())?;
    }
    Ok(found)
}

/// For each kind of move: where it leads from a losing position, if that can be said in few words.
fn ways_out(
    telling: Telling<'_>,
    arena: &Arena,
    lost: &Automaton,
    variables: &[Variable],
) -> Outcome<Vec<Block>> {
    let (logic, rules, mut lemmas) = (telling.logic, telling.family.rules, Vec::new());
    for (index, step) in arena.moves.iter().enumerate().take(MOST_KINDS) {
        let reached = logic.only(&arena.there, &logic.and(step, lost)?)?.renamed(&arena.there, &arena.here);
        let is_every_other = logic.all([&arena.positions, &lost.not(), &reached.not()])?.is_empty();
        let words = match telling.condition(variables, &arena.positions, &reached).filter(|_| !is_every_other)
        {
            _ if reached.is_empty() => "cannot be made".into(),
            Some(formula) if formula.len() <= LONGEST_LEMMA => {
                format!("leads only to positions with {}", in_words(&formula))
            }
            _ => "never leads to another".into(),
        };
        lemmas.push(format!("{} {words}.", kind(rules, index)));
    }
    lemmas.extend(
        (arena.moves.len() > MOST_KINDS).then(|| "nor does any other kind of move join two of them.".into()),
    );
    Ok(match &lemmas[..] {
        [only] => vec![paragraph(format!("From a losing position, {only}"))],
        _ => vec![paragraph("From a losing position:"), Block::Items(lemmas)],
    })
}

/// Where one number is the whole position: the largest losing one that a move leads to.
fn way_back(telling: Telling<'_>, arena: &Arena, lost: &Automaton, own: &Variable) -> Option<String> {
    let (logic, there, rival) = (telling.logic, arena.there[0], Track::binary());
    let wins = logic.and(&logic.any(&arena.moves).ok()?, &lost.renamed(&arena.here, &arena.there)).ok()?;
    let larger =
        logic.and(&wins.renamed(&[there], &[rival]), &logic.less(&there.into(), &rival.into()).ok()?).ok()?;
    let best = logic.and(&wins, &logic.exists(&[rival], &larger).ok()?.not()).ok()?;
    let (domain, value) =
        (logic.exists(&[there], &best).ok()?, Number::defined_by(&best, there).shifted(&own.offset));
    fit::function(logic, telling.family.rules, own, &domain, &value)
}

/// For each kind of move that is needed: the positions in which it is the first that wins.
fn ways_back(
    telling: Telling<'_>,
    arena: &Arena,
    lost: &Automaton,
    variables: &[Variable],
) -> Option<Vec<String>> {
    let (logic, rules, mut ways) = (telling.logic, telling.family.rules, Vec::new());
    let mut left = arena.leading_into(logic, &arena.moves, lost).ok()?;
    for (index, step) in arena.moves.iter().enumerate().take(MOST_KINDS) {
        let wins =
            logic.and(&left, &arena.leading_into(logic, std::slice::from_ref(step), lost).ok()?).ok()?;
        let others = logic.and(&left, &wins.not()).ok()?;
        match (wins.is_empty(), others.is_empty(), if ways.is_empty() { "if" } else { "otherwise, if" }) {
            (true, ..) => {}
            (_, true, _) => ways.push(format!(
                "{}{}.",
                if ways.is_empty() { "always " } else { "otherwise, " },
                kind(rules, index)
            )),
            (_, _, opening) => ways.push(format!(
                "{opening} {}: {};",
                in_words(&telling.condition(variables, &left, &wins)?),
                kind(rules, index)
            )),
        }
        left = others;
    }
    left.is_empty().then_some(ways)
}

fn why_play_ends(sums: &[Vec<Int>], variables: &[Variable]) -> String {
    let sum = |weights: &Vec<Int>| {
        tight(linear(weights.iter().cloned().zip(variables.iter().map(|own| own.name.clone()))))
    };
    match sums {
        [only] => format!("Every move lowers {}, which cannot fall for ever.", sum(only)),
        _ => format!(
            "Of {}, the first that a move changes falls, and none can fall for ever.",
            list(sums.iter().map(sum), "and")
        ),
    }
}

pub fn losing(telling: Telling<'_>, lemma: &Upheld, arena: &Arena, lost: &Automaton) -> Outcome<Vec<Block>> {
    let Pattern::Losing { ending, .. } = &*lemma.evidence else { return Err(Fault::Varies) };
    let sums = match (ending, arena.word()) {
        (Ending::Sums(sums), _) => sums,
        (_, word) => return rows::losing(telling, arena, word.ok_or(Fault::Varies)?, lost, ending),
    };
    let (logic, rules, variables) = (telling.logic, telling.family.rules, variables(telling, arena)?);
    let lost = logic.and(lost, &arena.positions)?;
    let claim = match losing_formula(telling, lemma) {
        Some(formula) => format!("those in which {}", in_words(&formula)),
        None => "those that the automaton below accepts".into(),
    };
    let names = tuple(variables.iter().map(|own| own.name.clone()).collect());
    let first = match examples(telling, &variables, &lost)? {
        none if none.is_empty() => String::new(),
        all if all.len() <= MOST_EXAMPLES => {
            format!(" They are just {names}\u{A0}=\u{A0}{}.", list(all, "and"))
        }
        some => format!(" The first are {names}\u{A0}=\u{A0}{}.", list(&some[..MOST_EXAMPLES], "and")),
    };
    let mut blocks = vec![paragraph(format!(
        "{} We show that the losing positions are {claim}.{first}",
        at_the_end(telling)
    ))];
    blocks.push(lead("Every move leads out of them."));
    blocks.extend(ways_out(telling, arena, &lost, &variables)?);
    blocks.push(lead("There is always a way back."));
    let from = "From any other position that has a move";
    let target = if let [only] = &variables[..] { way_back(telling, arena, &lost, only) } else { None };
    match (target, (rules.moves.len() > 1).then(|| ways_back(telling, arena, &lost, &variables)).flatten()) {
        (Some(target), _) => blocks.push(paragraph(format!("{from}, go to {}.", in_words(&target)))),
        (_, Some(ways)) => blocks
            .extend([paragraph(format!("{from}, this kind of move leads into them:")), Block::Items(ways)]),
        _ => blocks.push(paragraph(format!("{from}, some move leads into them."))),
    }
    blocks.extend([
        lead("Both steps hold at every size."),
        paragraph(machine_check("the losing positions and each kind of move")),
    ]);
    blocks.extend(machine::of_numbers(&lost, &variables));
    blocks.extend([lead("Play ends."), paragraph(why_play_ends(sums, &variables))]);
    Ok(blocks)
}
