//! The losing positions on a row of any length: by a weighted sum if one fits, and else by their automaton.

use itertools::Itertools;

use super::games::machine_check;
use super::{Telling, machine};
use crate::automata::{Automaton, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Ending;
use crate::model::{OpenGame, OpenPosition, Outcome};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::fit;
use crate::prose::fit::{RowSum, Weight};
use crate::prose::games::at_the_end;
use crate::prose::scene::Scene;
use crate::prose::scene::moves::kind;
use crate::prose::text::{Joined, Slot, Text, math, say};
use crate::prose::words::{list, number, residue_class};
use crate::puzzle::Look;

fn definition(scene: &Scene<'_, '_>, weight: Weight) -> Text {
    let (noun, has_pegs) = (scene.noun(), *scene.rules.look() == Look::Pegs);
    let (end, direction, first) = match weight {
        Weight::One => return say!("Let $S$ be {}.", scene.sum_over("")),
        Weight::FromRight(1) if has_pegs => {
            return "Measure each <peg> by its distance to the <square> just past the end of the row, and let $S$ be the sum of the distances.".into();
        }
        Weight::FromRight(first) => ("last", "left", first),
        Weight::FromLeft(first) => ("first", "right", first),
    };
    let sum = match scene.rules.look() {
        Look::Pegs => "the sum of the weights of the <pegs>",
        Look::Lamps => "the sum of the weights of the <lamps> that are on",
        _ => "the sum of each value times its weight",
    };
    say!(
        "Give the {} {} the weight {}, and each to the {} 1 more. Let $S$ be {}.",
        end,
        noun,
        first,
        direction,
        sum
    )
}

fn why_play_ends(scene: &Scene<'_, '_>, word: &OpenPosition, ending: &Ending) -> Text {
    let (Ending::Leftmost(ranks) | Ending::Rightmost(ranks) | Ending::Total(ranks)) = ending else {
        return Text::default();
    };
    let order = (0..ranks.len()).ordered_by_key(|value| std::cmp::Reverse(ranks[*value])).gather_vec();
    let (falls, rises) = (order.is_sorted_by(|a, b| a > b), order.is_sorted());
    let ranked = order.iter().map(|value| number(&(&word.least[0] + Int::from(*value)))).joined(", ");
    let change = match scene.rules.look() {
        Look::Pegs => if falls { "loses its <peg>" } else { "gains <a peg>" }.into(),
        Look::Lamps => if falls { "goes off" } else { "goes on" }.into(),
        _ if falls || rises => if falls { "falls" } else { "rises" }.into(),
        _ => say!("moves on in the order {}", ranked),
    };
    let end = if let Ending::Leftmost(_) = ending { "left" } else { "right" };
    match ending {
        Ending::Total(_) if falls || rises => {
            say!("Every move {} {}.", if falls { "lowers" } else { "raises" }, scene.sum_over(""))
        }
        Ending::Total(_) => {
            say!("Let the values {} count less and less, one at a time. Every move lowers the total.", ranked)
        }
        _ => say!(
            "The {}most {} that a move changes {}. So the rows, read from the {0} like the words of a dictionary, only ever go one way.",
            end,
            scene.noun(),
            change
        ),
    }
}

/// What each kind of move does to the sum, and which kinds serve from each remainder.
fn by_sum(
    telling: Telling<'_>,
    open_game: &OpenGame,
    word: &OpenPosition,
    sum: &RowSum,
    lost: &Automaton,
) -> Outcome<Vec<Block>> {
    let (logic, rules, modulus) = (telling.logic, telling.family.rules, sum.modulus);
    let classes = sum.classes(logic, word.tracks[0], &word.tracks[1..], &word.least[0])?;
    let mut lemmas = Vec::new();
    for (index, step) in open_game.moves.iter().enumerate() {
        let mut falls = Vec::new();
        for (from, to) in (0..modulus).cartesian_product(0..modulus) {
            let joins =
                logic.all([step, &classes[from], &classes[to].renamed(&open_game.here, &open_game.there)])?;
            falls.extend((!joins.is_empty()).then_some((from + modulus - to) % modulus));
        }
        lemmas.push(match list(falls.into_iter().ordered().dedup(), "or") {
            none if none.is_empty() => say!("{} can never be made.", kind(rules, index)),
            falls => say!("{} lowers it by {}.", kind(rules, index), falls),
        });
    }
    let wins: Vec<_> = open_game
        .moves
        .iter()
        .map(|step| open_game.leading_into(logic, std::slice::from_ref(step), lost))
        .try_gather()?;
    let mut rows = Vec::new();
    for remainder in (0..modulus).filter(|value| !sum.remainders.contains(value)) {
        let (mut left, mut kinds) = (classes[remainder].clone(), Vec::new());
        for (index, winning) in wins.iter().enumerate() {
            kinds.extend((!logic.and(&left, winning)?.is_empty()).then(|| kind(rules, index)));
            left = logic.and(&left, &winning.not())?;
        }
        rows.extend((!kinds.is_empty()).then(|| vec![remainder.text(), list(kinds, "or")]));
    }
    let mut blocks = vec![
        lead("Every move leads out of them."),
        paragraph(say!("Look at $S$ modulo\u{A0}{}:", modulus)),
        Block::Items(lemmas),
        lead("There is always a way back."),
        paragraph("From any other position that has a move, one of these leads into them:"),
        Block::Table { header: vec![math!("S mod {}", modulus), "move".into()], rows },
        lead("Both steps hold at every length."),
        paragraph(machine_check("the losing rows and each kind of move")),
    ];
    blocks.extend(machine::of_rows(
        &logic.any(sum.remainders.iter().map(|remainder| &classes[*remainder]))?,
        word,
    ));
    Ok(blocks)
}

/// "on a row of 3 or more lamps"
fn lengths(telling: Telling<'_>, scene: &Scene<'_, '_>, rows: &Automaton, length: Track) -> Outcome<Text> {
    let (logic, board) = (
        telling.logic,
        if scene.layout.board.as_ref().is_some_and(|board| board.wraps) { "ring" } else { "row" },
    );
    let lengths = logic.only(&[length], rows)?;
    let least = logic.witness(&lengths)?.and_then(|mut witness| witness.remove(&length)).unwrap_or_default();
    Ok(match logic.differ(&lengths, &logic.at_most(&least.clone().into(), &length.into())?)?.is_empty() {
        true if least <= Int::ONE => say!("on a {} of any length", board),
        true => say!("on any {} of {} or more {}", board, least, scene.noun().many),
        false => say!("on every {} that the question is about", board),
    })
}

pub fn losing(
    telling: Telling<'_>,
    open_game: &OpenGame,
    word: &OpenPosition,
    lost: &Automaton,
    ending: &Ending,
) -> Outcome<Vec<Block>> {
    let (logic, instance) = (telling.logic, telling.family.plain());
    let (scene, rows) = (Scene::new(&instance)?, logic.only(&word.tracks, &open_game.positions)?);
    let (length, bits, values) = (word.tracks[0], &word.tracks[1..], word.values.unwrap_or_default());
    let (mut blocks, lengths) =
        (vec![paragraph(at_the_end(telling.family.rules))], lengths(telling, &scene, &rows, length)?);
    match fit::row_sum(logic, length, bits, values, &word.least[0], &rows, lost) {
        Some(sum) => {
            let remainders = list(
                sum.remainders
                    .iter()
                    .map(|remainder| residue_class(&(*remainder).into(), &sum.modulus.into())),
                "or",
            );
            blocks.push(paragraph(say!(
                "{} We show that, {}, the losing positions are those in which $S$ is {}.",
                definition(&scene, sum.weight),
                lengths,
                remainders
            )));
            blocks.extend(by_sum(telling, open_game, word, &sum, lost)?);
        }
        None => {
            blocks.push(paragraph(say!(
                "We show that, {}, the losing positions are those that an automaton accepts.",
                lengths
            )));
            blocks.extend(machine::of_rows(lost, word));
            blocks.push(lead("No move joins two of them, and there is always a way back."));
            blocks.push(paragraph(machine_check("the losing rows and each kind of move")));
        }
    }
    blocks.extend([lead("Play ends."), paragraph(why_play_ends(&scene, word, ending))]);
    Ok(blocks)
}
