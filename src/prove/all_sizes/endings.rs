//! Looks for an order in which every move goes down.

use itertools::Itertools;

use crate::automata::{Logic, Made};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Ending;
use crate::model::OpenGame;

/// A sum that falls towards a goal may go this far below 0 first.
const ROOM_BELOW: i64 = 1 << 20;

fn on_rows(values: usize) -> Vec<Ending> {
    let orders = (0..values as u8).permutations(values).take(24).gather_vec();
    let kinds = [Ending::Total, Ending::Rightmost, Ending::Leftmost];
    kinds.iter().cartesian_product(orders).map(|(kind, ranks)| kind(ranks)).gather()
}

/// The plain total first; then one number after another; then sums with other small weights.
fn on_numbers(fixed: usize, all: usize) -> Vec<Ending> {
    let sum =
        |weights: Vec<i64>, constant: i64| weights.into_iter().chain([constant]).map(Int::from).gather_vec();
    let total = sum((0..all).map(|place| i64::from(place >= fixed)).gather(), 0);
    let single = |chosen: usize| sum((0..all).map(|place| i64::from(place == chosen)).gather(), 0);
    let in_turn = (fixed..all).permutations(all - fixed).map(|order| order.into_iter().map(single).gather());
    let choices = (0..all).map(|place| if place < fixed { vec![0, 1, 2] } else { vec![0, 1, -1, 2, 3] });
    let weights = choices
        .multi_cartesian_product()
        .ordered_by_key(|choice| choice.iter().map(|weight: &i64| weight.abs()).sum::<i64>());
    let others = weights.take(300).map(|choice| {
        let rises = choice.iter().any(|weight| *weight < 0);
        vec![sum(choice, if rises { ROOM_BELOW } else { 0 })]
    });
    [vec![total]].into_iter().chain(in_turn).chain(others).map(Ending::Sums).gather()
}

pub fn ending(logic: Logic<'_>, open_game: &OpenGame) -> Made<Option<Ending>> {
    let candidates = match open_game.word().and_then(|word| word.values) {
        Some(values) => on_rows(values),
        None => on_numbers(open_game.parameters.len(), open_game.here.len()),
    };
    for candidate in candidates {
        if open_game.ends_by(logic, &candidate)? {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}
