//! Every kernel, with one thread and with several, against elimination by the textbook.

use std::cell::RefCell;

use super::bit_matrix::ones;
use super::*;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

struct Random(u64);

impl Random {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.word().is_multiple_of(count)
    }
}

fn filled(height: usize, width: usize, entry: impl Fn(&mut Random, usize, usize) -> bool) -> BitMatrix {
    let (mut matrix, mut random) = (BitMatrix::zeros(height, width), Random((height << 16 ^ width) as u64));
    for row in 0..height {
        for column in 0..width {
            matrix.row_mut(row)[column / 64] |= u64::from(entry(&mut random, row, column)) << (column % 64);
        }
    }
    matrix
}

fn dense(height: usize, width: usize) -> BitMatrix {
    filled(height, width, |random, _, _| random.one_in(2))
}

fn add(sum: &mut [u64], term: &[u64]) {
    sum.iter_mut().zip(term).for_each(|(sum, word)| *sum ^= word);
}

fn times(left: &BitMatrix, right: &BitMatrix) -> BitMatrix {
    let mut product = BitMatrix::zeros(left.height(), right.width());
    for row in 0..left.height() {
        left.ones(row).for_each(|middle| add(product.row_mut(row), right.row(middle)));
    }
    product
}

fn sparse(words: &[u64]) -> Sparse {
    ones(words).map(|index| (index, Int::ONE)).collect()
}

/// The rows that are not sums of earlier rows, and the reduced echelon form.
fn textbook(matrix: &BitMatrix) -> (Vec<usize>, Vec<Sparse>) {
    let has = |row: &[u64], column: usize| row[column / 64] >> (column % 64) & 1 == 1;
    let (mut independent, mut basis) = (Vec::new(), Vec::<(usize, Vec<u64>)>::new());
    for index in 0..matrix.height() {
        let mut row = matrix.row(index).to_vec();
        let needed = basis.iter().filter(|(pivot, _)| has(matrix.row(index), *pivot));
        needed.for_each(|(_, other)| add(&mut row, other));
        let Some(pivot) = ones(&row).next() else { continue };
        basis.iter_mut().filter(|(_, other)| has(other, pivot)).for_each(|(_, other)| add(other, &row));
        basis.push((pivot, row));
        independent.push(index);
    }
    basis.sort();
    (independent, basis.iter().map(|(_, row)| sparse(row)).collect())
}

fn check(matrix: &BitMatrix) {
    let size = (matrix.height(), matrix.width());
    let (independent, reduced) = textbook(matrix);
    let pivots: Vec<_> = reduced.iter().map(|row| row.leading().unwrap().0).collect();
    let free_column = (0..matrix.width()).rfind(|column| pivots.binary_search(column).is_err());
    let mixtures = filled(4, matrix.height(), |random, _, row| {
        random.one_in(2) && independent.binary_search(&row).is_ok()
    });
    let targets = times(&mixtures, matrix);
    for (kernel, threads) in Kernel::all().into_iter().flat_map(|kernel| [(kernel, 1), (kernel, 3)]) {
        let budget = Budget::of_steps(u64::MAX).with_threads(threads);
        let binary = Binary::by_crew(matrix, true, &Crew::new(kernel, &budget)).unwrap();
        assert!(binary.rows() == reduced, "{size:?}");
        for row in 0..targets.height() {
            let solution = binary.solve(&sparse(targets.row(row)), &budget);
            assert!(solution == Ok(Some(sparse(mixtures.row(row)))), "{size:?}");
        }
        if let Some(column) = free_column {
            assert_eq!(binary.solve(&Sparse::single(column, Int::ONE), &budget), Ok(None), "{size:?}");
        }
    }
    let budget = Budget::of_steps(u64::MAX);
    assert_eq!(rank(matrix.clone(), &budget), Ok(independent.len()), "{size:?}");
    assert!(Binary::new(matrix.clone(), false, &budget).unwrap().rows() == reduced, "{size:?}");
}

#[test]
fn sizes_around_words_and_tiles() {
    let sizes = [0, 1, 2, 6, 11, 12, 31, 33, 63, 64, 65, 76, 127, 128, 129, 193, 257];
    for (height, width) in itertools::iproduct!(sizes, sizes) {
        check(&dense(height, width));
    }
}

#[test]
fn sizes_around_panels() {
    for (height, width) in [(1023, 1025), (1024, 1024), (1025, 1023), (1089, 1100)] {
        check(&dense(height, width));
    }
}

#[test]
fn tall_and_wide() {
    for (height, width) in [(5000, 70), (330, 4096 + 64), (330, 4096 + 65), (130, 8500), (1, 3000), (3000, 1)]
    {
        check(&dense(height, width));
    }
}

#[test]
fn low_rank() {
    for (height, middle, width) in [(200, 0, 200), (300, 1, 300), (500, 63, 400), (2300, 130, 1200)] {
        check(&times(&dense(height, middle), &dense(middle, width)));
    }
}

#[test]
fn dependent_rows_all_along() {
    let staircase = filled(3500, 500, |random, row, column| column <= row / 7 && random.one_in(2));
    check(&times(&staircase, &dense(500, 1500)));
}

#[test]
fn zero_rows_and_columns() {
    check(&filled(700, 900, |random, row, column| row % 5 != 0 && column % 64 != 9 && random.one_in(2)));
    check(&filled(3300, 600, |random, row, column| {
        !(100..2200).contains(&row) && !(60..260).contains(&column) && random.one_in(2)
    }));
}

#[test]
fn sparse_and_banded() {
    check(&filled(1200, 1200, |random, _, _| random.one_in(500)));
    check(&filled(2200, 2200, |random, row, column| row.abs_diff(column) < 40 && random.one_in(3)));
    check(&filled(1100, 1100, |_, row, column| row + column == 1099));
}

#[test]
fn even_entries_of_a_target_count_as_zero() {
    let budget = Budget::of_steps(u64::MAX);
    let binary = Binary::new(filled(1, 2, |_, _, column| column == 0), true, &budget).unwrap();
    let target = Sparse::from_dense([Int::MINUS_ONE, Int::TWO]);
    assert_eq!((binary.rank(), binary.solve(&target, &budget)), (1, Ok(Some(Sparse::single(0, Int::ONE)))));
}

#[test]
fn steps_depend_on_neither_kernel_nor_threads() {
    let matrix = filled(2600, 900, |random, row, _| row / 64 % 5 != 3 && row % 3 == 0 && random.one_in(2));
    let is_enough = |steps, kernel, threads| {
        let budget = Budget::of_steps(steps).with_threads(threads);
        Binary::by_crew(&matrix, true, &Crew::new(kernel, &budget)).is_ok()
    };
    let (mut too_few, mut enough) = (0_u64, 1 << 24);
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        *if is_enough(middle, Kernel::all()[0], 1) { &mut enough } else { &mut too_few } = middle;
    }
    for (kernel, threads) in itertools::iproduct!(Kernel::all(), [1, 2, 5]) {
        assert!(is_enough(enough, kernel, threads) && !is_enough(too_few, kernel, threads));
    }
}

#[test]
fn the_caller_sees_progress_and_can_stop_the_work() {
    for threads in [1, 3] {
        let seen = RefCell::new(Vec::new());
        let poll = |activity: crate::base::budget::Activity| {
            seen.borrow_mut().extend(activity.columns);
            activity.columns.map(|_| "enough".to_string())
        };
        let budget = Budget::new(u64::MAX, &poll).with_threads(threads);
        assert_eq!(rank(dense(3000, 3000), &budget), Err(Limit::Stopped("enough".into())));
        assert_eq!(seen.take(), [(1024, 3000)]);
    }
}
