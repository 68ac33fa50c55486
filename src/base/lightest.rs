//! Goes through a coset of vectors modulo m, for the one whose entries add up to least.

use super::budget::{Budget, Limit};
use super::int::Int;
use super::sparse::Sparse;

/// Of `start` plus `t` times each basis vector, for all `t` below its order, the lightest, with its weight.
/// `start` and the basis hold remainders, and the modulus is below 2^31.
pub fn lightest(
    start: Vec<u32>,
    basis: &[(Sparse, u32)],
    modulus: u32,
    budget: &Budget<'_>,
) -> Result<(u64, Vec<u32>), Limit> {
    if modulus == 2 && basis.len() < 64 {
        return lightest_bits(&start, basis, budget);
    }
    let small = |entry: &Int| entry.to_usize().unwrap_or(0) as u64;
    let rows: Vec<Vec<(usize, u64)>> =
        basis.iter().map(|(row, _)| row.iter().map(|(at, entry)| (at, small(entry))).collect()).collect();
    let mut weight = start.iter().copied().map(u64::from).sum();
    let (mut best, mut current, mut digits) = ((weight, start.clone()), start, vec![0; rows.len()]);
    let modulus = u64::from(modulus);
    // A counter with one digit for each row: a digit that wraps takes back all that it added.
    let mut place = 0;
    while let Some(row) = rows.get(place) {
        budget.spend(4 + 4 * row.len())?;
        digits[place] = (digits[place] + 1) % basis[place].1;
        let times = if digits[place] == 0 { modulus + 1 - u64::from(basis[place].1) } else { 1 };
        for (at, entry) in row {
            let new = (u64::from(current[*at]) + times * entry) % modulus;
            weight = weight + new - u64::from(current[*at]);
            current[*at] = new as u32;
        }
        place = if digits[place] == 0 { place + 1 } else { 0 };
        if weight < best.0 {
            best = (weight, current.clone());
        }
    }
    Ok(best)
}

/// In Gray code order, each vector differs from the one before by a single basis vector.
fn lightest_bits(
    start: &[u32],
    basis: &[(Sparse, u32)],
    budget: &Budget<'_>,
) -> Result<(u64, Vec<u32>), Limit> {
    let pack = |ones: &mut dyn Iterator<Item = usize>| {
        let mut words = vec![0u64; start.len().div_ceil(64)];
        ones.for_each(|at| words[at / 64] |= 1 << (at % 64));
        words
    };
    let rows: Vec<Vec<u64>> = basis.iter().map(|(row, _)| pack(&mut row.iter().map(|(at, _)| at))).collect();
    let weigh = |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
    let mut current = pack(&mut (0..start.len()).filter(|at| start[*at] == 1));
    let mut best = (weigh(&current), current.clone());
    for step in 1..1u64 << rows.len() {
        budget.spend(2 + current.len())?;
        current
            .iter_mut()
            .zip(&rows[step.trailing_zeros() as usize])
            .for_each(|(word, other)| *word ^= other);
        if weigh(&current) < best.0 {
            best = (weigh(&current), current.clone());
        }
    }
    Ok((best.0, (0..start.len()).map(|at| (best.1[at / 64] >> (at % 64) & 1) as u32).collect()))
}
