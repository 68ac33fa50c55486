//! The losing positions on a row of any length: by a weighted sum if one fits, and else by their automaton.

use itertools::Itertools;

use super::games::machine_check;
use super::{Telling, machine};
use crate::automata::{Automaton, Track};
use crate::base::int::Int;
use crate::certificate::Ending;
use crate::model::{Arena, OpenPosition, Outcome};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::fit;
use crate::prose::fit::{RowSum, Weight};
use crate::prose::games::at_the_end;
use crate::prose::scene::moves::kind;
use crate::prose::scene::{Pieces, Scene};
use crate::prose::words::{list, number, plural, residue_class};

fn definition(scene: &Scene<'_, '_>, weight: Weight) -> String {
    let (noun, has_pegs) = (scene.noun(), scene.pieces == Pieces::Pegs);
    let (end, direction, first) = match weight {
        Weight::One => return format!("Let S be {}.", scene.sum_over("")),
        Weight::FromRight(1) if has_pegs => {
            return "Measure each peg by its distance to the square just past the end of the row, and let S be the sum of the distances.".into();
        }
        Weight::FromRight(first) => ("last", "left", first),
        Weight::FromLeft(first) => ("first", "right", first),
    };
    let sum = match scene.pieces {
        Pieces::Pegs => "the sum of the weights of the pegs",
        Pieces::Lamps => "the sum of the weights of the lamps that are on",
        _ => "the sum of each value times its weight",
    };
    format!("Give the {end} {noun} the weight {first}, and each to the {direction} 1 more. Let S be {sum}.")
}

fn why_play_ends(scene: &Scene<'_, '_>, word: &OpenPosition, ending: &Ending) -> String {
    let (Ending::Leftmost(ranks) | Ending::Rightmost(ranks) | Ending::Total(ranks)) = ending else {
        return String::new();
    };
    let order = (0..ranks.len()).sorted_by_key(|value| std::cmp::Reverse(ranks[*value])).collect_vec();
    let (falls, rises) = (order.is_sorted_by(|a, b| a > b), order.is_sorted());
    let ranked = order.iter().map(|value| number(&(&word.least[0] + Int::from(*value)))).join(", ");
    let change = match scene.pieces {
        Pieces::Pegs => if falls { "loses its peg" } else { "gains a peg" }.into(),
        Pieces::Lamps => if falls { "goes off" } else { "goes on" }.into(),
        _ if falls || rises => if falls { "falls" } else { "rises" }.into(),
        _ => format!("moves on in the order {ranked}"),
    };
    let end = if let Ending::Leftmost(_) = ending { "left" } else { "right" };
    match ending {
        Ending::Total(_) if falls || rises => {
            format!("Every move {} {}.", if falls { "lowers" } else { "raises" }, scene.sum_over(""))
        }
        Ending::Total(_) => format!(
            "Let the values {ranked} count less and less, one at a time. Every move lowers the total."
        ),
        _ => format!(
            "The {end}most {} that a move changes {change}. So the rows, read from the {end} like the words of a dictionary, only ever go one way.",
            scene.noun()
        ),
    }
}

/// What each kind of move does to the sum, and which kinds serve from each remainder.
fn by_sum(
    telling: Telling<'_>,
    arena: &Arena,
    word: &OpenPosition,
    sum: &RowSum,
    lost: &Automaton,
) -> Outcome<Vec<Block>> {
    let (logic, rules, modulus) = (telling.logic, telling.family.rules, sum.modulus);
    let classes = sum.classes(logic, word.tracks[0], &word.tracks[1..], &word.least[0])?;
    let mut lemmas = Vec::new();
    for (index, step) in arena.moves.iter().enumerate() {
        let mut falls = Vec::new();
        for (from, to) in (0..modulus).cartesian_product(0..modulus) {
            let joins = logic.all([step, &classes[from], &classes[to].renamed(&arena.here, &arena.there)])?;
            falls.extend((!joins.is_empty()).then_some((from + modulus - to) % modulus));
        }
        lemmas.push(match list(falls.into_iter().sorted().dedup(), "or") {
            none if none.is_empty() => format!("{} can never be made.", kind(rules, index)),
            falls => format!("{} lowers it by {falls}.", kind(rules, index)),
        });
    }
    let wins: Vec<_> = arena
        .moves
        .iter()
        .map(|step| arena.leading_into(logic, std::slice::from_ref(step), lost))
        .try_collect()?;
    let mut rows = Vec::new();
    for remainder in (0..modulus).filter(|own| !sum.remainders.contains(own)) {
        let (mut left, mut kinds) = (classes[remainder].clone(), Vec::new());
        for (index, own) in wins.iter().enumerate() {
            kinds.extend((!logic.and(&left, own)?.is_empty()).then(|| kind(rules, index)));
            left = logic.and(&left, &own.not())?;
        }
        rows.extend((!kinds.is_empty()).then(|| vec![remainder.to_string(), list(kinds, "or")]));
    }
    let mut blocks = vec![
        lead("Every move leads out of them."),
        paragraph(format!("Look at S modulo\u{A0}{modulus}:")),
        Block::Items(lemmas),
        lead("There is always a way back."),
        paragraph("From any other position that has a move, one of these leads into them:"),
        Block::Table { header: vec![format!("S mod {modulus}"), "move".into()], rows },
        lead("Both steps hold at every length."),
        paragraph(machine_check("the losing rows and each kind of move")),
    ];
    blocks.extend(machine::of_rows(&logic.any(sum.remainders.iter().map(|own| &classes[*own]))?, word));
    Ok(blocks)
}

/// "on a row of 3 or more lamps"
fn lengths(telling: Telling<'_>, scene: &Scene<'_, '_>, rows: &Automaton, length: Track) -> Outcome<String> {
    let (logic, board) = (
        telling.logic,
        if scene.layout.board.as_ref().is_some_and(|own| own.wraps) { "ring" } else { "row" },
    );
    let lengths = logic.only(&[length], rows)?;
    let least = logic.witness(&lengths)?.and_then(|mut own| own.remove(&length)).unwrap_or_default();
    Ok(match logic.differ(&lengths, &logic.at_most(&least.clone().into(), &length.into())?)?.is_empty() {
        true if least <= Int::ONE => format!("on a {board} of any length"),
        true => format!("on any {board} of {} or more {}", number(&least), plural(scene.noun())),
        false => format!("on every {board} that the question is about"),
    })
}

pub fn losing(
    telling: Telling<'_>,
    arena: &Arena,
    word: &OpenPosition,
    lost: &Automaton,
    ending: &Ending,
) -> Outcome<Vec<Block>> {
    let (logic, instance) = (telling.logic, telling.family.plain());
    let (scene, rows) = (Scene::new(&instance)?, logic.only(&word.tracks, &arena.positions)?);
    let (length, bits, values) = (word.tracks[0], &word.tracks[1..], word.values.unwrap_or_default());
    let (mut blocks, lengths) =
        (vec![paragraph(at_the_end(telling.family.rules))], lengths(telling, &scene, &rows, length)?);
    match fit::row_sum(logic, length, bits, values, &word.least[0], &rows, lost) {
        Some(sum) => {
            let remainders = list(
                sum.remainders.iter().map(|own| residue_class(&(*own).into(), &sum.modulus.into())),
                "or",
            );
            blocks.push(paragraph(format!(
                "{} We show that, {lengths}, the losing positions are those in which S is {remainders}.",
                definition(&scene, sum.weight)
            )));
            blocks.extend(by_sum(telling, arena, word, &sum, lost)?);
        }
        None => {
            blocks.push(paragraph(format!(
                "We show that, {lengths}, the losing positions are those that an automaton accepts."
            )));
            blocks.extend(machine::of_rows(lost, word));
            blocks.push(lead("No move joins two of them, and there is always a way back."));
            blocks.push(paragraph(machine_check("the losing rows and each kind of move")));
        }
    }
    blocks.extend([lead("Play ends."), paragraph(why_play_ends(&scene, word, ending))]);
    Ok(blocks)
}
