use super::space::Space;
use super::*;

#[test]
fn periodic_sets() {
    let budget = Budget::of_steps(u64::MAX);
    for (digits, offset) in [(Digits::Binary, 1), (Digits::Binary, -2), (Digits::Unary(2), 0)] {
        let s = Space::new(&budget, "n", digits, offset);
        let by = |modulus| s.multiple(&[1, 0], modulus);
        s.expect([
            (by(2), "n mod 2 = 0"),
            (by(3).not(), "n mod 3 != 0"),
            (s.all([s.natural(&[1, -4]), by(2)]), "n >= 4 and n mod 2 = 0"),
            (s.any([s.zero(&[1, -3]), by(4)]), "n = 3 or n mod 4 = 0"),
            (s.any([s.multiple(&[1, 1], 4), by(4)]), "n mod 4 = 0 or n mod 4 = 3"),
            (s.zero(&[1, -3]).not(), "n != 3"),
            (s.any([by(3), by(31)]).not(), "n mod 3 != 0 and n mod 31 != 0"),
            (s.multiple(&[1, -5], 37), "n mod 37 = 5"),
        ]);
    }
}

#[test]
fn large_constants_and_long_lists() {
    let budget = Budget::of_steps(u64::MAX);
    let mut s = Space::new(&budget, "n", Digits::Binary, 1);
    s.expect([
        (s.multiple(&[1, 0], 1023).not(), "n mod 1023 != 0"),
        (s.natural(&[1, -100_000]), "n >= 100000"),
        (
            s.any([1, 2, 4, 8, 9, 13, 15, 16].map(|remainder| s.multiple(&[1, -remainder], 17))),
            "any(n mod 17 = r for r in {1, 2, 4, 8, 9, 13, 15, 16})",
        ),
    ]);
    s.domain = s.natural(&[1, -3]);
    s.expect([(s.all([s.domain.clone(), s.multiple(&[1, 0], 2)]), "n mod 2 = 0")]);
    let fit =
        |set| condition(s.logic, &no_rules(), &s.variables, &s.domain, &set).map(|term| term.to_string());
    assert_eq!(fit(s.domain.clone()).as_deref(), Some("0 = 0"));
    assert_eq!(fit(s.domain.not()).as_deref(), Some("0 = 1"));
}

#[test]
fn a_million_states() {
    let budget = Budget::of_steps(u64::MAX);
    let s = Space::new(&budget, "n", Digits::Binary, 1);
    s.expect([(s.multiple(&[1, 0], 1_048_575), "n mod 1048575 = 0")]);
}

#[test]
fn powers_of_two() {
    let budget = Budget::of_steps(u64::MAX);
    let s = Space::new(&budget, "n", Digits::Binary, 1);
    let family = |factor, shift| s.near_power([factor, shift, factor, shift], |_| Automaton::constant(true));
    let of_four = |power: &Linear| s.logic.is_multiple(&power.shifted(&Int::MINUS_ONE), &3.into()).unwrap();
    s.expect([
        (family(1, -1), "any(n = 2^r - 1 for r in 1..n)"),
        (family(1, 0).not(), "not any(n = 2^r for r in 0..n)"),
        (family(1, -3), "any(n = 2^r - 3 for r in 2..n + 1)"),
        (s.any([family(1, 0), s.zero(&[1, -6])]), "n = 6 or any(n = 2^r for r in 0..n)"),
        (
            s.any([family(1, 0), family(3, 1)]),
            "any(n = 2^r for r in 0..n) or any(n = 3 * 2^r + 1 for r in 0..n)",
        ),
        (s.near_power([1, 1, 1, 1], of_four), "any(n = 4^r + 1 for r in 0..n)"),
        (
            s.near_power([2, 0, 3, -1], |_| Automaton::constant(true)),
            "any(2 * 2^r <= n < 3 * 2^r for r in 0..n)",
        ),
    ]);
}

#[test]
fn two_variables() {
    let budget = Budget::of_steps(u64::MAX);
    for digits in [Digits::Binary, Digits::Unary(1)] {
        let s = Space::new(&budget, "x y", digits, 0);
        let both_even = s.all([s.multiple(&[1, 0, 0], 2), s.multiple(&[0, 1, 0], 2)]);
        let edge = s.any([s.zero(&[1, 0, 0]), s.zero(&[0, 1, 0])]);
        let king = s.any([s.all([edge.not(), both_even.clone()]), s.all([edge, s.multiple(&[1, 1, 1], 2)])]);
        let hole = s.all([s.zero(&[1, 0, -2]), s.zero(&[0, 1, -4])]);
        let nim = s.any([s.all([s.zero(&[1, -1, 0]), s.natural(&[1, 0, -2])]), s.zero(&[1, 1, -1])]);
        s.expect([
            (s.zero(&[1, -1, 0]), "x = y"),
            (s.all([s.natural(&[1, -1, 1]), s.natural(&[-1, 1, 1])]), "abs(x - y) <= 1"),
            (both_even.clone(), "x mod 2 = 0 and y mod 2 = 0"),
            (s.multiple(&[1, 1, 0], 3), "(x + y) mod 3 = 0"),
            (s.multiple(&[1, 1, 0], 3).not(), "(x + y) mod 3 != 0"),
            (s.multiple(&[1, 2, 1], 5), "(x + 2 * y) mod 5 = 4"),
            (s.multiple(&[1, -1, 0], 4), "x = y (mod 4)"),
            (s.natural(&[1, 1, -100]), "x + y >= 100"),
            (s.all([both_even, hole.not()]), "x mod 2 = 0 and y mod 2 = 0 and not (x = 2 and y = 4)"),
            (
                king,
                "(min(x, y) = 0 and (x + y) mod 2 = 1) or (min(x, y) >= 2 and x mod 2 = 0 and y mod 2 = 0)",
            ),
            (nim, "x + y = 1 or (x >= 2 and x = y)"),
        ]);
    }
}

#[test]
fn lines_in_a_wedge() {
    let budget = Budget::of_steps(u64::MAX);
    let mut s = Space::new(&budget, "m x", Digits::Binary, 1);
    s.domain = s.all([s.natural(&[1, 0, -2]), s.natural(&[2, -1, 0])]);
    let if_even = s.all([s.multiple(&[1, 0, 0], 2), s.any([s.zero(&[-1, 1, 1]), s.natural(&[-2, 1, 3])])]);
    let set = s.any([s.zero(&[0, 1, -1]), s.zero(&[1, -1, 0]), s.natural(&[-2, 1, 1]), if_even]);
    let point = |m: i64, x: i64| s.all([s.zero(&[1, 0, -m]), s.zero(&[0, 1, -x])]);
    let scattered =
        s.any([point(2, 2), point(3, 1), point(3, 4), point(4, 2), point(4, 7), point(5, 7), point(6, 3)]);
    for patchy in [s.logic.differ(&set, &scattered).unwrap(), scattered.not(), scattered] {
        assert!(s.fit(&patchy).is_some());
    }
    let exceptions = s.any([s.zero(&[1, 0, -3]), s.all([s.zero(&[1, 0, -5]), s.zero(&[0, 1, -3])])]);
    s.expect([
        (set.clone(), "x = 1 or x = m or x >= 2 * m - 1 or (m mod 2 = 0 and (x = m - 1 or x >= 2 * m - 3))"),
        (s.any([set.clone(), exceptions]), "x = 1 or x = m or x >= 2 * m - 1 or (m mod 2 = 0 and (x = m - 1 or x >= 2 * m - 3)) or m = 3 or (x = 3 and m = 5)"),
        (s.all([set, s.all([s.zero(&[1, 0, -4]), s.zero(&[0, 1, -5])]).not()]), "x = 1 or x = m or x >= 2 * m - 1 or (m mod 2 = 0 and (x = m - 1 or (x >= 6 and x >= 2 * m - 3)))"),
    ]);
}

#[test]
fn nim_and_its_kin() {
    let budget = Budget::of_steps(u64::MAX);
    let s = Space::new(&budget, "a b c", Digits::Binary, 0);
    let (logic, nim) = (s.logic, s.xor_is_zero(|heap| heap));
    let all_small = s.all([[-1, 0, 0, 1], [0, -1, 0, 1], [0, 0, -1, 1]].map(|form| s.natural(&form)));
    s.expect([
        (nim.clone(), "(a xor b xor c) = 0"),
        (
            logic.differ(&nim, &all_small).unwrap(),
            "(a + b + c != 2 and max(a, b, c) = 1) or (max(a, b, c) >= 2 and (a xor b xor c) = 0)",
        ),
        (s.xor_is_zero(|heap| heap.shifted(&Int::ONE)), "((a + 1) xor (b + 1) xor (c + 1)) = 0"),
        (
            s.xor_is_zero(|heap| logic.quotient(&heap, &Int::TWO).unwrap()),
            "((a div 2) xor (b div 2) xor (c div 2)) = 0",
        ),
        (
            s.xor_is_zero(|heap| logic.remainder(&heap, &5.into()).unwrap()),
            "((a mod 5) xor (b mod 5) xor (c mod 5)) = 0",
        ),
    ]);
    let s = Space::new(&budget, "a b c d", Digits::Binary, 0);
    s.expect([
        (s.xor_is_zero(|heap| heap), "(a xor b xor c xor d) = 0"),
        (s.zero(&[1, 1, -1, -1, 0]), "a + b = c + d"),
    ]);
}

#[test]
fn sets_with_no_short_formula() {
    let budget = Budget::of_steps(u64::MAX);
    for names in ["n", "x y", "a b c"] {
        let s = Space::new(&budget, names, Digits::Binary, 0);
        let tracks = s.variables.iter().map(|variable| variable.track).collect_vec();
        let step = |ones: &u32, letter: usize| (ones + letter.count_ones()) % 2;
        assert_eq!(s.fit(&s.logic.automaton(&tracks, 0, step, |ones| *ones == 0).unwrap()), None);
    }
}
