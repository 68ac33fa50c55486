//! Any bytes as a matrix: no panic, and the invariants modulo m follow from those over a larger ring.

#![no_main]

use invarium::{Integer, Matrix, MatrixAnswer, Options, Style};
use invarium_fuzz::{ANOTHER_NUMBER, ONE_LINE_FEWER};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use num_integer::gcd;

const STEPS: u64 = 1_000_000;
/// A few bytes can declare millions of empty columns, and listing their invariants would be all the fuzzer did.
const LONGEST_SIDE: usize = 2000;
const COMMON_MULTIPLE: i64 = 36 * 1_000_003;
const MODULI: [i64; 4] = [2, 9, 12, 1_000_003];

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    invarium_fuzz::mutate(data, size, max_size, seed, &[ANOTHER_NUMBER, ONE_LINE_FEWER])
});

fuzz_target!(|bytes: &[u8]| {
    match Matrix::from_bytes(bytes) {
        Ok(matrix) if matrix.rows().max(matrix.columns()) <= LONGEST_SIDE => compare_rings(&matrix),
        Ok(_) => {}
        Err(error) => drop(error.render("fuzzed.csv", &Style::new())),
    }
});

fn compare_rings(matrix: &Matrix) {
    let eliminate = |modulus: Option<i64>| -> Option<MatrixAnswer> {
        let answer = matrix.clone().eliminate(modulus.map(Into::into), &Options::new().step_limit(STEPS));
        Some(answer.expect("the modulus is positive")).filter(|answer| answer.rank.is_some())
    };
    // An image has no answer over the integers.
    let exact = eliminate(None).filter(|answer| answer.modulus.is_none());
    let Some(whole) = exact.or_else(|| eliminate(Some(COMMON_MULTIPLE))) else { return };
    for modulus in MODULI {
        let Some(answer) = eliminate(Some(modulus)) else { continue };
        let reduced =
            whole.invariants.iter().flatten().map(|factor| gcd(remainder(factor, modulus), modulus));
        let expected: Vec<Integer> = reduced.filter(|factor| *factor > 1).map(Into::into).collect();
        assert_eq!(answer.invariants.as_ref(), Some(&expected), "modulo {modulus}");
        let untouched = expected.iter().filter(|factor| **factor == modulus.into()).count();
        assert_eq!(answer.rank, Some(matrix.columns() - untouched), "modulo {modulus}");
    }
}

fn remainder(number: &Integer, modulus: i64) -> i64 {
    number.to_string().bytes().fold(0, |sum, digit| (10 * sum + i64::from(digit - b'0')) % modulus)
}
