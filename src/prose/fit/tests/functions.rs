use super::*;

fn expect<const N: usize>(logic: Logic<'_>, n: &Variable, cases: [(Number, &str); N]) {
    let fit = |value: &Number| {
        let text = function(logic, &no_rules(), n, &Automaton::constant(true), value)?.to_string();
        for (tracks, found) in evaluated(std::slice::from_ref(n), 140, &text) {
            assert_eq!(
                found.as_number(),
                logic.value_at(value, &tracks).unwrap().as_ref(),
                "{text} {tracks:?}"
            );
        }
        Some(text)
    };
    let found = cases.iter().map(|(value, _)| fit(value).unwrap_or_default()).collect_vec();
    assert_eq!(found, cases.map(|(_, text)| text));
}

#[test]
fn lines_and_periods() {
    let budget = Budget::of_steps(u64::MAX);
    let logic = Logic(&budget);
    for digits in [Digits::Binary, Digits::Unary(1), Digits::Unary(2)] {
        let n = variable("n", digits, 1);
        let line = Number::from(n.form());
        let table = |entries: &[i64], period: usize| {
            let case = |entry: &i64| {
                let places = logic.repeating(n.track, entries.len() - period, period, |held| {
                    entries[if held + 1 < entries.len() { held + 1 } else { entries.len() - period }]
                        == *entry
                });
                (places.unwrap(), Int::from(*entry).into())
            };
            Number::by_cases(entries.iter().unique().map(case))
        };
        let divides =
            |divisor: i64| Number::indicator(&logic.is_multiple(&n.form(), &divisor.into()).unwrap());
        let plus = |a: &Number, b: Number| logic.add(a, &b).unwrap();
        expect(
            logic,
            &n,
            [
                (Int::from(7).into(), "7"),
                (line.shifted(&Int::MINUS_ONE), "n - 1"),
                (table(&[0, 1, 2], 3), "n mod 3"),
                (plus(&line.times(&5.into()), table(&[0, -2, -4], 3)), "5 * n - 2 * (n mod 3)"),
                (plus(&line, table(&[0, 4, 0], 1)), "n + 4 * count(n = r for r in {1})"),
                (
                    table(&[0, 5, 1, 0], 4),
                    "count(n mod 4 = r for r in {2}) + 5 * count(n mod 4 = r for r in {1})",
                ),
                (divides(3).times(&Int::TWO), "2 * count(n mod r = 0 for r in {3})"),
                (plus(&divides(3), divides(127)), "count(n mod r = 0 for r in {3, 127})"),
            ],
        );
    }
}

#[test]
fn quotients_and_powers() {
    let budget = Budget::of_steps(u64::MAX);
    let (logic, n) = (Logic(&budget), variable("n", Digits::Binary, 1));
    let line = Number::from(n.form());
    let above_power = |shift: i64| {
        let (power, bound) = (Track::binary(), line.shifted(&shift.into()));
        let top = Number::from(power).times(&Int::TWO).shifted(&Int::MINUS_ONE);
        let relation = logic.all([
            logic.is_power_of_two(power).unwrap(),
            logic.between(&power.into(), &bound, &top).unwrap(),
        ]);
        logic.subtract(&line, &Number::defined_by(&relation.unwrap(), power)).unwrap()
    };
    let one_at_first = |value: Number| {
        logic.select(&logic.is_zero(&n.track.into()).unwrap(), &Int::ONE.into(), &value).unwrap()
    };
    let odd_ones = logic.automaton(&[n.track], 0, |ones, bit| ones ^ bit, |ones| *ones == 1).unwrap();
    expect(
        logic,
        &n,
        [
            (logic.quotient(&line, &Int::TWO).unwrap(), "n div 2"),
            (
                logic.quotient(&line.times(&Int::TWO).shifted(&Int::ONE), &3.into()).unwrap(),
                "(2 * n + 1) div 3",
            ),
            (
                above_power(0).times(&Int::TWO).shifted(&Int::ONE),
                "2 * n + 1 - 2 * max(2^r for r in 0..n if 2^r <= n)",
            ),
            (one_at_first(above_power(-1).times(&Int::TWO)), "2 * n - max(2^r for r in 0..n if 2^r < 2 * n)"),
            (one_at_first(above_power(-1)), "n - (max(2^r for r in 0..n if 2^r < 2 * n) div 2)"),
            (above_power(-1), ""),
            (Number::indicator(&odd_ones), ""),
        ],
    );
}
