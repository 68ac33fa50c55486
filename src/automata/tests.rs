use itertools::iproduct;

use super::*;
use crate::base::budget::Budget;
use crate::base::int::Int;

type Expected = fn(i64, i64) -> Option<i64>;

fn form(terms: &[(i64, Track)], constant: i64) -> Linear {
    terms.iter().fold(Int::from(constant).into(), |sum: Linear, (factor, track)| {
        sum.plus(&(*factor).into(), &(*track).into())
    })
}

fn at(tracks: [Track; 2], x: i64, y: i64) -> Assignment {
    [(tracks[0], x.into()), (tracks[1], y.into())].into()
}

#[test]
fn comparisons_agree_with_arithmetic_in_both_spellings() {
    let budget = Budget::of_steps(u64::MAX);
    let logic = Logic(&budget);
    let spellings = [[Digits::Binary; 2], [Digits::Unary(1); 2], [Digits::Unary(2), Digits::Unary(1)]];
    let mut regular = 0;
    for (digits, a, b, c) in iproduct!(spellings, -2..=2, -2..=2, [-7, -1, 0, 4]) {
        let tracks = digits.map(Track::new);
        let sum = form(&[(a, tracks[0]), (b, tracks[1])], c);
        let multiple = logic.is_multiple(&sum, &6.into()).unwrap();
        let signs = logic.not_negative(&sum).ok().zip(logic.is_zero(&sum).ok());
        regular += usize::from(signs.is_some());
        for (x, y) in iproduct!(0..13, 0..13) {
            let (value, holds) = (a * x + b * y + c, |set| logic.accepts(set, &at(tracks, x, y)).unwrap());
            assert_eq!(holds(&multiple), value % 6 == 0);
            if let Some((not_negative, zero)) = &signs {
                assert_eq!(
                    (holds(not_negative), holds(zero)),
                    (value >= 0, value == 0),
                    "{a} {b} {c} at {x} {y}"
                );
            }
        }
    }
    assert_eq!(regular, 100 + 84 + 76);
}

#[test]
fn numbers_agree_with_arithmetic() {
    let budget = Budget::of_steps(u64::MAX);
    let (logic, tracks) = (Logic(&budget), [Track::binary(), Track::binary()]);
    let difference = Number::from(form(&[(3, tracks[0]), (-2, tracks[1])], -5));
    let third = logic.quotient(&difference, &7.into()).unwrap();
    let table = [9, 8, 1, 2, 3].map(Int::from);
    let numbers: [(Number, Expected); 5] = [
        (logic.add(&third, &third).unwrap(), |x, y| Some(2 * (3 * x - 2 * y - 5).div_euclid(7))),
        (logic.remainder(&difference, &5.into()).unwrap(), |x, y| Some((3 * x - 2 * y - 5).rem_euclid(5))),
        (logic.remainder(&difference, &40.into()).unwrap(), |x, y| Some((3 * x - 2 * y - 5).rem_euclid(40))),
        (logic.xor(&third, &tracks[1].into()).unwrap(), |x, y| {
            (3 * x >= 2 * y + 5).then(|| ((3 * x - 2 * y - 5) / 7) ^ y)
        }),
        (logic.look_up(&table, 3, &tracks[0].into()).unwrap(), |x, _| {
            Some(if x < 2 { 9 - x } else { 1 + (x - 2) % 3 })
        }),
    ];
    for ((number, expected), x, y) in iproduct!(&numbers, 0..20, 0..20) {
        assert_eq!(logic.value_at(number, &at(tracks, x, y)).unwrap(), expected(x, y).map(Int::from));
    }
}

#[test]
fn a_hidden_number_may_be_longer_than_the_others() {
    let budget = Budget::of_steps(u64::MAX);
    let (logic, [x, y]) = (Logic(&budget), [Track::binary(), Track::binary()]);
    let far_above = logic.is_zero(&form(&[(100, x), (-1, y)], 1000)).unwrap();
    assert!(logic.exists(&[y], &far_above).unwrap().is_everything());
    assert_eq!(logic.witness(&far_above).unwrap(), Some(at([x, y], 0, 1000)));
    let below = logic.not_negative(&form(&[(5, x), (-1, y)], 40)).unwrap();
    for (reduce, expected) in [
        (&(|count: u64| count % 3) as &dyn Fn(u64) -> u64, [2, 1, 0]),
        (&|count: u64| count.min(47), [41, 46, 47]),
    ] {
        let counts = logic.tally(&[y], &below, reduce).unwrap();
        let count = |value| counts.iter().find(|(_, set)| logic.accepts(set, &at([x, y], value, 0)).unwrap());
        assert_eq!([0, 1, 2].map(|value| count(value).unwrap().0), expected);
    }
}

#[test]
fn a_table_from_outside_must_ignore_leading_zeros() {
    let budget = Budget::of_steps(u64::MAX);
    let load = |next: &[Vec<u32>]| Logic(&budget).load(&[Track::binary()], next, &[1]).unwrap().is_some();
    assert!(load(&[vec![0, 1], vec![1, 0]]));
    assert!(!load(&[vec![1, 1], vec![0, 0]]));
    assert!(!load(&[vec![0, 1], vec![1]]));
    assert!(!load(&[vec![0, 2], vec![1, 0]]));
}
