//! Random blackboards of fractions, against every way to play them. The naive interpreter knows only integers.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeSet;

use invarium::{Options, Puzzle, Status, Value};
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// In lowest terms, with a positive denominator.
type Fraction = (i128, i128);

/// `None` if it divides by 0.
fn reduced(top: i128, bottom: i128) -> Option<Fraction> {
    let common = num_integer::gcd(top, bottom) * bottom.signum();
    (bottom != 0).then(|| (top / common, bottom / common))
}

fn written((top, bottom): Fraction) -> Json {
    if bottom == 1 && top.abs() <= 1 << 53 {
        json!(top as i64)
    } else if bottom == 1 {
        json!(top.to_string())
    } else {
        json!(format!("{top}/{bottom}"))
    }
}

/// (p·ab + q·(a + b) + r) / (s·(a + b) + t), which for some p to t keeps a sum or a product, and for most does not.
#[derive(Clone, Copy)]
struct Merge([i128; 5]);

impl Merge {
    const KEEPING: [[i128; 5]; 6] = [
        [1, 1, 0, 0, 1],
        [0, 1, -1, 0, 1],
        [1, 0, 0, 1, 0],
        [2, -1, 1, 0, 1],
        [-1, 1, 0, 0, 1],
        [1, 0, 0, 0, 1],
    ];

    fn of(self, (a, b): Fraction, (c, d): Fraction) -> Option<Fraction> {
        let ([p, q, r, s, t], sum) = (self.0, a * d + c * b);
        reduced(p * a * c + q * sum + r * b * d, s * sum + t * b * d)
    }

    /// Every last entry. A move that divides by 0 leads to `None`.
    fn outcomes(self, entries: &[Fraction]) -> BTreeSet<Option<Fraction>> {
        let after = |[i, j]: [usize; 2]| {
            let rest = (0..entries.len()).filter(|place| ![i, j].contains(place)).map(|place| entries[place]);
            self.of(entries[i], entries[j])
                .map_or([None].into(), |new| self.outcomes(&rest.chain([new]).collect_vec()))
        };
        if let [last] = entries {
            [Some(*last)].into()
        } else {
            (0..entries.len()).array_combinations().flat_map(after).collect()
        }
    }
}

/// The entry in the place i, and a guess at the last entry for n of them.
type Formula = (&'static str, fn(i128) -> Fraction);

#[test]
fn claims_for_every_size_agree() {
    let formulas: [Formula; 7] = [
        ("1/#", |i| (1, i)),
        ("#", |i| (i, 1)),
        ("1", |_| (1, 1)),
        ("#/(# + 1)", |i| (i, i + 1)),
        ("1/(# + 1)", |i| (1, i + 1)),
        ("2/(# * (# + 1))", |i| (2, i * (i + 1))),
        ("(# * # - # + 2)/2", |i| (i * i - i + 2, 2)),
    ];
    let signs = [("=", [Equal; 2]), ("<=", [Less, Equal]), (">", [Greater; 2])];
    let mut proved = 0;
    for (merge, entry, last, (sign, allows)) in
        itertools::iproduct!(Merge::KEEPING, formulas, formulas, signs)
    {
        let holds = |n: i128| {
            let (top, bottom) = last.1(n);
            let outcomes = Merge(merge).outcomes(&(1..=n).map(entry.1).collect_vec());
            outcomes
                .iter()
                .all(|end| end.is_some_and(|end| allows.contains(&(end.0 * bottom).cmp(&(top * end.1)))))
        };
        // A claim that fails at once would never reach the kernel.
        if !(holds(1) && holds(2)) {
            continue;
        }
        let [p, q, r, s, t] = merge;
        let text = format!(
            "let n = 2\nblackboard {} for i in 1..n of fractions\nmove take a, b: write (({p}) * a * b + ({q}) * (a + b) + ({r})) / ({s} * (a + b) + {t})\nclaim for n in 1..: always(size = 1 implies total {sign} {})",
            entry.0.replace('#', "i"),
            last.0.replace('#', "n")
        );
        let report = Puzzle::parse(&text).unwrap().prove(&Options::new().step_limit(100_000_000)).unwrap();
        let answer = &report.answers()[0];
        if answer.status == Status::Proved && answer.value == Value::Truth(true) {
            assert!((3..=5).all(holds), "{text}");
            proved += 1;
        }
    }
    assert!(proved >= 20, "{proved}");
}

#[test]
fn blackboards_of_fractions_agree() {
    let (mut by_identity, mut by_search) = (0, 0);
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut merge = Merge(Merge::KEEPING[random.usize(..Merge::KEEPING.len())]);
        merge.0[random.usize(..5)] += i128::from(seed % 2 == 1);
        let entries = (0..random.usize(2..5))
            .map(|_| reduced(random.i128(-1..5), random.i128(1..4)).unwrap())
            .collect_vec();
        let (listed, [p, q, r, s, t]) =
            (entries.iter().map(|(top, bottom)| format!("({top})/{bottom}")).join(", "), merge.0);
        let text = format!(
            "blackboard {listed} of fractions\nmove take a, b: write (({p}) * a * b + ({q}) * (a + b) + ({r})) / ({s} * (a + b) + {t})\nask outcomes(total)"
        );
        let (puzzle, expected) = (Puzzle::parse(&text).unwrap(), merge.outcomes(&entries));
        let Ok(report) = puzzle.prove(&Options::new()) else {
            assert!(expected.contains(&None), "{text}");
            continue;
        };
        let answer = &serde_json::from_str::<Json>(&report.to_json()).unwrap()["answers"][0];
        let rising =
            expected.iter().map(|last| last.expect(&text)).sorted_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
        assert_eq!(answer["value"], rising.map(written).collect::<Json>(), "{text}");
        assert_eq!(
            puzzle.check(report.certificate(), &Options::new()).unwrap().answers()[0].status,
            Status::Proved,
            "{text}"
        );
        *(if answer["by_hand"] == true { &mut by_identity } else { &mut by_search }) += 1;
    }
    assert!(by_identity > 60 && by_search > 30, "{by_identity} {by_search}");
}
