//! Games and circles that were settled by going through them.

use std::collections::HashMap;

use itertools::Itertools;

use super::document::{Block, paragraph};
use super::scene::Scene;
use super::words::{count, number, ordinal, short_list};
use crate::base::int::Int;
use crate::language::syntax::Query;
use crate::model::{Flow, Outcome};

/// "heaps of 1, 4 and 6"
pub fn heaps(sizes: &[Int]) -> String {
    match sizes {
        [] => "nothing".into(),
        [only] => format!("one heap of {}", number(only)),
        _ => format!("heaps of {}", short_list(sizes.iter().map(number), "and", 12)),
    }
}

pub fn counting_out(scene: &Scene<'_, '_>, turn: Option<&Int>) -> Outcome<Vec<Block>> {
    let order = scene.instance.circle()?.leaving_order(scene.instance.budget())?;
    let upto = &order[..turn.and_then(Int::to_usize).unwrap_or(order.len()).min(order.len())];
    let which = turn.map_or("last".into(), ordinal);
    let (seats, seat) =
        (short_list(upto.iter().map(number), "and", 60), upto.last().map(number).unwrap_or_default());
    Ok(vec![paragraph(format!(
        "Count out. The seats leave in the order {seats}, so the {which} is seat {seat}."
    ))])
}

pub fn backwards(
    scene: &Scene<'_, '_>,
    query: Query,
    positions: &[Vec<Int>],
    numbers: &[usize],
) -> Outcome<Vec<Block>> {
    let instance = scene.instance;
    let by_position: HashMap<&Vec<Int>, &usize> = positions.iter().zip(numbers).collect();
    let mut options = Vec::new();
    instance.each_turn(instance.start()?, &mut |name, next| {
        options.extend(by_position.get(&next).map(|number| (**number, name.clone(), next)));
        Ok(Flow::Continue)
    })?;
    let opening = format!(
        "Work backwards through all {} that can arise; the certificate lists them.",
        count(positions.len(), "position")
    );
    let winning = options.iter().find(|(number, ..)| *number == 0);
    let ending = match winning {
        _ if options.is_empty() => return Ok(vec![paragraph("The first player has no move, so the game is over before it begins.")]),
        _ if query == Query::Grundy => format!(
            "A position's value is the least number that is not the value of a position it can move to. The moves from the start lead to the values {}, so its own is {}.",
            short_list(options.iter().map(|(number, ..)| number).sorted().dedup(), "and", 20),
            numbers.last().unwrap_or(&0)
        ),
        Some((_, name, next)) => {
            let action = if instance.rules().heaps.is_some() { format!("leave {}", heaps(next)) } else { format!("play {}", scene.named_move(name)?) };
            format!("A position is winning if some move leads to a losing one, and otherwise losing. The start is winning: {action}.")
        }
        None => "A position is winning if some move leads to a losing one, and otherwise losing. Every move from the start leads to a winning position, so the start is losing.".into(),
    };
    Ok(vec![paragraph(opening), paragraph(ending)])
}
