//! Games on heaps, and on two tracked numbers.

use super::dice::Dice;
use super::family::Family;
use super::run;

const ENDINGS: [&str; 2] = ["play last move wins", "play last move loses"];

fn taking(dice: &mut Dice) -> String {
    let (small, divisor) = (dice.roll(1..=5), dice.pick(&[2, 2, 2, 3, 4]));
    match dice.roll(0..=7) {
        0 => format!("move: leave heap div {divisor}"),
        1 => format!("move for t in 1..(heap div {divisor}): leave heap - t"),
        2 => format!("move if heap = {} (mod {divisor}): leave heap - {small}", dice.roll(0..=1)),
        3 => format!("move if heap = 0 (mod {divisor}): leave heap / {divisor}"),
        4 => format!("move for t in 1..heap if t = {} (mod {divisor}): leave heap - t", dice.roll(0..=1)),
        5 => format!("move for t in 1..{small}: leave heap - t"),
        _ => format!("move: leave heap - {small}"),
    }
}

fn splitting(dice: &mut Dice) -> String {
    let taken = dice.roll(0..=2);
    match dice.roll(0..=3) {
        0 => "move for p in splits(heap, 2): leave p".into(),
        1 => format!("move for p in splits(heap, {}): leave only p", dice.roll(2..=3)),
        2 => "move if heap = 0 (mod 2): leave heap / 2, heap / 2".into(),
        _ => format!("move for t in 1..heap - {taken} - 1: leave t, heap - {taken} - t"),
    }
}

/// Cases that grow to `far` in each binder.
fn tuples(dice: &mut Dice, width: i64, least: i64, far: i64) -> Vec<Vec<i64>> {
    let reaches = [0, 1, 2, 3, 3, 5, 5, 8, 8, far / 3, far / 2, far, far, far];
    reaches.map(|reach| dice.several(width..=width, |dice| least + dice.roll(reach / 3..=reach))).into()
}

#[test]
fn one_heap() {
    run(6, 40, |dice| {
        let ending = dice.pick(&ENDINGS);
        let query = if ending == ENDINGS[0] && dice.one_in(3) { "grundy" } else { "first player wins" };
        let rules = format!("heaps n\n{}\n{ending}", dice.lines(1..=3, taking));
        Family::of_sizes(rules, query, dice.sizes(1, 300..=600))
    });
}

#[test]
fn several_heaps() {
    run(4, 50, |dice| {
        let (moves, ending) = (dice.lines(1..=2, taking), dice.pick(&ENDINGS));
        let (heaps, ending, far) = match dice.roll(0..=3) {
            0 => ("a for i in 1..b", ENDINGS[0], 300),
            1 => ("a, b, a + b", ENDINGS[0], 300),
            _ => ("a, b", ending, 90),
        };
        let rules = format!("heaps {heaps}\n{moves}\n{ending}");
        Family::new(rules, &[("a", 1), ("b", 1)], "first player wins", tuples(dice, 2, 1, far))
    });
}

#[test]
fn heaps_that_split() {
    run(5, 40, |dice| {
        let other = if dice.one_in(3) {
            "move for t in 1..heap: leave heap - t".into()
        } else {
            dice.lines(0..=1, taking)
        };
        let rules = format!("heaps n\n{}\n{other}\n{}", splitting(dice), ENDINGS[0]);
        Family::of_sizes(rules, dice.pick(&["grundy", "first player wins"]), dice.sizes(1, 200..=300))
    });
}

fn sliding(dice: &mut Dice) -> String {
    let (one, other) = dice.pick(&[("x", "y"), ("y", "x")]);
    let (step, other_step) = (dice.roll(1..=3), dice.roll(1..=2));
    match dice.roll(0..=7) {
        0 => format!("move for t in 1..{one}: {one} -= t"),
        1 => format!("move for t in 1..{step}: {one} -= t"),
        2 => format!("move: {one} -= {step}, {other} -= {other_step}"),
        3 => format!("move: {one} -= {}, {other} += 1", step + 1),
        4 => format!("move if {one} > {other}: {one} -= {step}"),
        5 => format!("move for t in 1..{one} - {other}: {one} -= t"),
        _ => format!("move: {one} -= {step}"),
    }
}

#[test]
fn two_tracked_numbers() {
    run(4, 25, |dice| {
        let goal = dice.pick(&["x = 0, y = 0", "when x = 0 or y = 0", "when x + y <= 3", "when x = y"]);
        let ending =
            if dice.one_in(3) { format!("goal {goal}\nplay goal wins") } else { dice.pick(&ENDINGS).into() };
        let top = dice.one_in(4).then(|| dice.roll(2..=9));
        let values = top.map_or("counts".into(), |top| format!("0..{top}"));
        let moves = dice.lines(2..=3, sliding);
        let rules = format!("track x as counts\ntrack y as {values}\n{moves}\nstart x = a, y = b\n{ending}");
        let mut cases = tuples(dice, 2, 0, 110);
        cases.iter_mut().for_each(|case| case[1] %= top.map_or(i64::MAX, |top| top + 1));
        let mut family = Family::new(rules, &[("a", 0), ("b", 0)], "not first player wins", cases);
        family.binders[1].1.extend(top.map(|top| top.to_string()));
        Family { has_losing_positions: true, ..family }
    });
}
