use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::base::budget::Budget;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

fn sparse(matrix: &[Vec<i64>]) -> Vec<Sparse> {
    matrix.iter().map(|row| Sparse::from_dense(row.iter().map(|entry| Int::from(*entry)))).collect()
}

fn reduce(matrix: &[Vec<i64>], width: usize, ring: i64) -> Reduction {
    Reduction::new(sparse(matrix), width, &ring.into(), &Budget::of_steps(u64::MAX)).unwrap()
}

fn moduli(reduction: &Reduction) -> Vec<Int> {
    reduction.cycles.iter().map(|cycle| cycle.modulus.clone()).collect()
}

fn determinant(matrix: &[Vec<i64>], rows: &[usize], columns: &[usize]) -> Int {
    let Some((first, others)) = rows.split_first() else { return Int::ONE };
    let term = |(place, column): (usize, &usize)| {
        let rest = columns.iter().copied().filter(|other| other != column).collect_vec();
        Int::from(matrix[*first][*column] * [1, -1][place % 2]) * determinant(matrix, others, &rest)
    };
    columns.iter().enumerate().map(term).sum()
}

/// The invariant factors by their definition: ratios of the gcds of all minors of each size.
fn moduli_from_minors(matrix: &[Vec<i64>], width: usize, ring: i64) -> Vec<Int> {
    let gcd_of_minors = |size: usize| {
        let choices = (0..matrix.len())
            .combinations(size)
            .cartesian_product((0..width).combinations(size).collect_vec());
        choices.fold(Int::ZERO, |gcd, (rows, columns)| gcd.gcd(&determinant(matrix, &rows, &columns)))
    };
    let ratio = |(low, high): (Int, Int)| if high.is_zero() { high } else { high.div_floor(&low) };
    let over_z = (0..=width).map(gcd_of_minors).tuple_windows().map(ratio);
    over_z.map(|factor| factor.gcd(&ring.into())).filter(|factor| !factor.is_one()).collect()
}

fn small_matrices() -> impl Strategy<Value = (Vec<Vec<i64>>, usize, i64)> {
    let entry = || prop_oneof![Just(0i64), -2i64..=2, -12i64..=12, (-3i64..=3).prop_map(|x| 6 * x)];
    let rings = prop::sample::select(vec![0i64, 0, 0, 1, 2, 3, 4, 6, 8, 12, 36]);
    (0usize..=4).prop_flat_map(move |width| {
        (prop::collection::vec(prop::collection::vec(entry(), width), 0..=5), Just(width), rings.clone())
    })
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_quotient_agrees_with_the_minors((matrix, width, ring) in small_matrices()) {
        prop_assert_eq!(moduli(&reduce(&matrix, width, ring)), moduli_from_minors(&matrix, width, ring));
    }

    #[test]
    fn a_vector_is_solved_exactly_when_its_class_is_zero(
        (matrix, width, ring) in small_matrices(),
        target in prop::collection::vec(-6i64..=6, 4),
    ) {
        let (budget, ring) = (Budget::of_steps(u64::MAX), ring);
        let reduction = reduce(&matrix, width, ring);
        let target = target[..width].iter().map(|entry| Int::from(*entry)).collect_vec();
        let solution = reduction.solve(&target, &budget).unwrap();
        prop_assert_eq!(solution.is_some(), reduction.class(&target, &budget).unwrap().iter().all(Int::is_zero));
        for (solution, column) in solution.iter().cartesian_product(0..width) {
            let sum: Int = solution.iter().map(|(row, times)| times * Int::from(matrix[row][column])).sum();
            prop_assert!((sum - &target[column]).is_multiple_of(&ring.into()));
        }
    }
}

#[test]
fn empty_matrices_have_the_whole_space_as_quotient() {
    assert_eq!(moduli(&reduce(&[], 0, 0)), []);
    assert_eq!(moduli(&reduce(&[vec![], vec![]], 0, 2)), []);
    assert_eq!(moduli(&reduce(&[], 2, 6)), [6.into(), 6.into()]);
}

fn pseudo_random(size: usize, scale: i64) -> Vec<Vec<i64>> {
    let mut state = 1u64;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        scale * ((state >> 33) as i64 % 19 - 9)
    };
    (0..size).map(|_| (0..size).map(|_| next()).collect()).collect()
}

#[test]
fn coefficients_stay_below_the_bound_on_the_determinant() {
    // Hadamard: 40 rows of length at most 54 * sqrt(40) have a determinant below 2^337.
    for scale in [1, 6] {
        let reduction = reduce(&pseudo_random(40, scale), 40, 0);
        let rows = reduction.core.rows();
        let numbers =
            rows.iter().chain(reduction.cycles.iter().map(|cycle| &cycle.weights)).flat_map(Sparse::iter);
        assert!(
            numbers.map(|(_, number)| number.bits()).max().is_some_and(|bits| (100..337).contains(&bits))
        );
    }
}

#[test]
fn packed_elimination_agrees_with_the_general_one_across_word_boundaries() {
    for size in [63, 64, 65, 130] {
        let mut matrix = pseudo_random(size, 1);
        matrix[size - 1] = matrix[0].iter().zip(&matrix[1]).map(|(a, b)| a + b).collect();
        let rank = size
            - Reduction::moduli(&sparse(&matrix), size, &Int::TWO, &Budget::of_steps(u64::MAX))
                .unwrap()
                .len();
        assert_eq!(moduli(&reduce(&matrix, size, 2)).len(), size - rank);
        assert_eq!(moduli(&reduce(&matrix, size, 4)).len(), size - rank);
    }
}

/// Lights Out on a square board, with its presses and its lamps each renumbered by a multiplier.
fn lights_out(side: usize, [for_rows, for_columns]: [usize; 2]) -> Vec<Sparse> {
    let cells = side * side;
    let press = |cell: usize| {
        let is_near =
            |other: &usize| (cell / side).abs_diff(other / side) + (cell % side).abs_diff(other % side) <= 1;
        let lamps = (cell.saturating_sub(side)..cells.min(cell + side + 1)).filter(is_near);
        lamps.map(|lamp| (lamp * for_columns % cells, Int::ONE)).collect()
    };
    (0..cells).map(|place| press(place * for_rows % cells)).collect()
}

#[test]
fn peeling_chases_lights_however_they_are_numbered() {
    for (side, nullity) in [(19, 16), (39, 32), (79, 64)] {
        for multipliers in [[1, 1], [1237, 1], [2749, 3571], [997, 211]] {
            let rows = lights_out(side, multipliers);
            let reduction =
                Reduction::new(rows, side * side, &Int::TWO, &Budget::of_steps(u64::MAX)).unwrap();
            assert_eq!(reduction.cycles.len(), nullity);
            assert!(reduction.kept.len() <= 3 * side / 2, "{} kept of {side} × {side}", reduction.kept.len());
        }
    }
}

#[test]
fn every_form_of_row_gives_the_quotient_over_the_integers_reduced() {
    let (budget, rows) = (Budget::of_steps(u64::MAX), lights_out(17, [1, 1]));
    let scaled = rows
        .iter()
        .enumerate()
        .map(|(place, row)| row.map(|column, _| [1, -1, 5, 1, 6][(place + 2 * column) % 5].into()));
    for rows in [rows.clone(), scaled.collect()] {
        let over_z = Reduction::moduli(&rows, 289, &Int::ZERO, &budget).unwrap();
        for ring in [2, 3, 4, 30, 65521, i64::from(i32::MAX), 1 << 40].map(Int::from) {
            let expected = over_z
                .iter()
                .map(|modulus| modulus.gcd(&ring))
                .filter(|modulus| !modulus.is_one())
                .collect_vec();
            assert_eq!(Reduction::moduli(&rows, 289, &ring, &budget).unwrap(), expected);
            assert_eq!(moduli(&Reduction::new(rows.clone(), 289, &ring, &budget).unwrap()), expected);
        }
    }
}
