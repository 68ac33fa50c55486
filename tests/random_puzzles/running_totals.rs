//! `stays positive`, against its definition.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::rules::Position;
use crate::trial::{self, Expected, Sample, Trial};

/// The cells, from 1, from which the running total stays above 0.
fn good_cells(steps: &[i64]) -> Vec<i64> {
    let is_good = |cell: &usize| {
        (1..=steps.len()).all(|length| steps.iter().cycle().skip(cell - 1).take(length).sum::<i64>() > 0)
    };
    (1..=steps.len()).filter(is_good).map(|cell| cell as i64).collect()
}

#[test]
fn running_totals_agree_with_the_definition() {
    let sample = |steps: &[i64], cell: i64| {
        let (good, cells) = (good_cells(steps), steps.len() as i64);
        Sample::new(format!("board ring {cells} of integers\nstart\n| {}", steps.iter().join(" ")))
            .with(
                format!("ask stays positive({cell})"),
                Expected::truth(good.contains(&((cell - 1).rem_euclid(cells) + 1))),
            )
            .with("ask count(stays positive(i) for i in board)", Expected::number(good.len()))
            .with("ask which i in board: stays positive(i)", Expected::list(good))
    };
    let steps = prop_oneof![vec(-1..=1i64, 1..=20), vec(-4..=6i64, 1..=20)];
    let trials = (steps, -3..=25i64, -2..=2i64).prop_map(|(steps, cell, last)| {
        Trial::decided(sample(&steps, cell), sample(&[&steps[1..], &[last]].concat(), cell))
    });
    trial::run(100, 100, trials);
}

/// Takes the total, the good cells and the start.
type Claim = fn(i64, &[i64], &Position) -> bool;

/// `GOOD` stands for the number of good cells. The later ones read more than the cycle lemma speaks of.
const CLAIMS: [(&str, Claim); 9] = [
    ("GOOD = max(total, 0)", |total, good, _| good.len() as i64 == total.max(0)),
    ("total = 1 implies GOOD = 1", |total, good, _| total != 1 || good.len() == 1),
    ("total = 2 implies GOOD = 2", |total, good, _| total != 2 || good.len() == 2),
    ("total > 0 iff GOOD > 0", |total, good, _| (total <= 0) == good.is_empty()),
    ("GOOD != 3", |_, good, _| good.len() != 3),
    ("total > 0 implies any(stays positive(i) for i in board)", |total, good, _| {
        total <= 0 || !good.is_empty()
    }),
    ("total > 0 implies stays positive(1)", |total, good, _| total <= 0 || good.contains(&1)),
    ("GOOD = 1 implies [1] >= [2]", |_, good, start| good.len() != 1 || start[0] >= start[1]),
    ("total = 1 implies count(stays positive(i) for i in 1..2) = 1", |total, good, _| {
        total != 1 || good.iter().filter(|cell| **cell <= 2).count() == 1
    }),
];

#[test]
fn claims_about_every_ring_agree_with_the_definition() {
    let sample = |cells: usize, least: i64, greatest: i64, (text, holds): (&str, Claim)| {
        let starts = vec![least..=greatest; cells].into_iter().multi_cartesian_product();
        let refuting = starts.filter(|start| !holds(start.iter().sum(), &good_cells(start), start));
        let claim = text.replace("GOOD", "count(stays positive(i) for i in board)");
        Sample::new(format!("board ring {cells} of {least}..{greatest}"))
            .with(format!("claim for every start: {claim}"), Expected::RefutedBy(refuting.collect()))
    };
    let greatest = prop_oneof![3 => Just(1), 2 => 0..=2i64];
    let trials =
        (2..=5usize, -2..=0i64, greatest, 0..CLAIMS.len()).prop_map(|(cells, least, greatest, claim)| {
            let with_greatest = |greatest| sample(cells, least, greatest, CLAIMS[claim]);
            Trial::decided(with_greatest(greatest), with_greatest(greatest + 1))
        });
    trial::run(120, 100, trials);
}
