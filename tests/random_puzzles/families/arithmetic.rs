//! Questions with no puzzle, against an evaluator of their own.

use std::rc::Rc;

use invarium::Value;
use itertools::Itertools;

use super::dice::Dice;
use super::expressions::{NAMES, Scope, Term};
use super::family::Family;
use super::run;

/// `largest` is as far as the evaluator can go.
fn family(
    binders: &[(&'static str, i64)],
    term: Term,
    is_condition: bool,
    cases: Vec<Vec<i64>>,
    largest: i64,
) -> Family {
    let family = Family::new(String::new(), binders, &term.text, cases);
    let evaluator = move |binders: &[i64]| {
        binders.iter().all(|value| *value <= largest).then(|| {
            let value = (term.value)(&binders.iter().map(|value| i128::from(*value)).collect::<Vec<_>>());
            if is_condition { Value::Truth(value == 1) } else { Value::Integer((value as i64).into()) }
        })
    };
    Family { evaluator: Some(Rc::new(evaluator)), ..family }
}

fn random(dice: &mut Dice, loops: u32, far: i64) -> Family {
    let names = dice.pick(&[1, 1, 1, 1, 1, 2, 3]);
    let binders: Vec<_> = NAMES[..names].iter().map(|name| (*name, dice.pick(&[-3, 0, 0, 1, 5]))).collect();
    let scope = Scope { names, depth: dice.roll(1..=2).max(loops.into()) as u32, loops };
    let is_condition = !dice.one_in(3);
    let term = if is_condition { scope.condition(dice) } else { scope.number(dice) };
    let reaches = [0, 2, 2, 5, 5, 9, 9, 20, 20, 60, 150, far / 2, far, far];
    let cases =
        reaches.map(|reach| binders.iter().map(|(_, least)| least + dice.roll(reach / 3..=reach)).collect());
    family(&binders, term, is_condition, cases.into(), 3 * far)
}

/// Two or three names that move with one binder, so that a list shows the value at many points.
fn along_a_line(dice: &mut Dice, loops: u32, far: i64) -> Family {
    let scope = Scope { names: dice.roll(2..=3) as usize, depth: 2, loops };
    let is_condition = !dice.one_in(3);
    let inner = if is_condition { scope.condition(dice) } else { scope.number(dice) };
    let lines = [(); 2].map(|()| (dice.pick(&[-1, 1, 1, 2, 3]), dice.roll(-40..=40)));
    let sets = NAMES[1..scope.names].iter().zip(lines);
    let sets =
        sets.map(|(name, (slope, offset))| format!("{name} in {{{slope} * a + ({offset})}}")).join(", ");
    let text = format!("{}({} for {sets})", if is_condition { "any" } else { "max" }, inner.text);
    let term = Term::new(text, move |values| {
        let others = lines.map(|(slope, offset)| i128::from(slope) * values[0] + i128::from(offset));
        (inner.value)(&[values[0], others[0], others[1]][..scope.names])
    });
    let sizes = dice.sizes(0, far / 2..=far).into_iter().chain((10..=45).step_by(3));
    family(&[("a", 0)], term, is_condition, sizes.map(|size| vec![size]).collect(), far + 3)
}

#[test]
fn expressions_along_a_line() {
    run(24, 80, |dice| {
        let (loops, far) = dice.pick(&[(0, 195), (1, 195), (1, 195), (2, 50)]);
        along_a_line(dice, loops, far)
    });
}

#[test]
fn plain_expressions() {
    run(8, 80, |dice| random(dice, 0, 5_000_000_000));
}

#[test]
fn expressions_over_ranges() {
    run(6, 60, |dice| random(dice, 1, 2000));
}

#[test]
fn expressions_over_nested_ranges() {
    run(5, 60, |dice| random(dice, 2, 150));
}

#[test]
fn powers_of_two() {
    run(3, 60, |dice| {
        let base: i64 = dice.pick(&[2, 2, 4, 8]);
        let power = Term::new(format!("({base}^a)"), move |values| i128::from(base).pow(values[0] as u32));
        let left =
            Term::constant(dice.roll(1..=3)).with("*", power).with("-", Term::constant(dice.roll(-3..=9)));
        let left = left.with(dice.pick(&["+", "-", "min", "max"]), Term::name(1));
        let left = left.with(dice.pick(&["div", "mod", "gcd", "*"]), Term::constant(dice.roll(2..=7)));
        let right = if dice.one_in(2) { Term::name(1) } else { Term::constant(dice.roll(0..=3)) };
        let term = left.with(dice.pick(&["=", "<", ">="]), right);
        let exponents = [0, 1, 1, 2, 2, 3, 4, 5, 9, 14, 18];
        let cases = exponents.map(|exponent| vec![exponent, dice.roll(1..=base.pow(exponent as u32))]);
        let mut family = family(&[("a", 0), ("b", 1)], term, true, cases.into(), i64::MAX);
        if dice.one_in(2) {
            family.binders[1].1 = format!("1..{base}^a");
        }
        family
    });
}
