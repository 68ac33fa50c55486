//! The rank and the invariants of a modular puzzle, by counting elements instead of reducing a matrix.

use std::collections::BTreeSet;

use crate::naive::stored;
use crate::rules::{Layout, Position, Rules};

/// No generated modulus has another prime factor.
const PRIMES: [i64; 6] = [2, 3, 5, 7, 11, 13];

/// The least number of generators of the moves' span.
pub fn rank(rules: &Rules) -> usize {
    let zero = BTreeSet::from([vec![0; rules.start.len()]]);
    invariant_factors(&rules.layout, &Vec::from_iter(span(rules)), &zero).len()
}

pub fn invariants(rules: &Rules) -> Vec<i64> {
    invariant_factors(&rules.layout, &rules.layout.positions(), &span(rules))
}

/// In a finite group, whatever the moves span they also reach.
fn span(rules: &Rules) -> BTreeSet<Position> {
    rules.search(&vec![0; rules.start.len()]).layers.into_iter().flatten().collect()
}

/// Those of `group / subgroup`, rising.
fn invariant_factors(layout: &Layout, group: &[Position], subgroup: &BTreeSet<Position>) -> Vec<i64> {
    let times = |factor: i64, element: &Position| -> Position {
        layout
            .values
            .iter()
            .zip(element)
            .map(|(kind, entry)| stored(*kind, factor * entry).unwrap())
            .collect()
    };
    let killed_by =
        |factor| group.iter().filter(|element| subgroup.contains(&times(factor, element))).count();
    let mut falling: Vec<i64> = Vec::new();
    for prime in PRIMES {
        for power in (1..).map(|exponent| prime.pow(exponent)) {
            // Each invariant factor that `power` divides lets it kill `prime` times as many elements.
            let divided = (killed_by(power) / killed_by(power / prime)).ilog(prime as usize) as usize;
            if divided == 0 {
                break;
            }
            falling.resize(falling.len().max(divided), 1);
            falling[..divided].iter_mut().for_each(|factor| *factor *= prime);
        }
    }
    falling.into_iter().rev().collect()
}
