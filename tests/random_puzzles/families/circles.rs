//! Counting out, and running totals on a ring.

use super::family::Family;
use super::run;

#[test]
fn survivors() {
    run(10, 90, |dice| {
        let (lowest, offset) = (dice.pick(&[1, 1, 0, -3, 5]), dice.roll(0..=3));
        let highest = format!("n + ({})", lowest - 1);
        let first =
            if dice.one_in(3) { format!("{highest} - {offset}") } else { (lowest + offset).to_string() };
        let (step, manner) = (dice.pick(&[1, 2, 2, 2]), dice.pick(&["counting from", "starting with"]));
        let rules = format!("circle {lowest}..{highest} remove every {step} {manner} {first}");
        let expression =
            dice.pick(&["survivor", "survivor", "survivor = 1", "survivor = n", "2 * survivor > n"]);
        Family::of_sizes(rules, expression, dice.sizes(offset + 1, 3000..=9000))
    });
}

/// The lemma gives no value to a single start, so these claims are about all of them.
#[test]
fn cycle_lemma() {
    run(15, 90, |dice| {
        let (lowest, count) = (dice.roll(-3..=0), "count(stays positive(i) for i in board)");
        let highest = dice.pick(&[1, 1, 1, 2]);
        let left = dice
            .pick(&[
                &format!("{count} = total"),
                &format!("{count} = max(total, 0)"),
                &format!("{count} <= 2"),
                &format!("{count} = n"),
                "any(stays positive(i) for i in board)",
                "all(stays positive(i) for i in board)",
            ])
            .to_owned();
        let right = dice.pick(&["total > 0", "total > 0", "total = n", "total <= 2", "total = 1"]);
        let claim = format!("{right} {} {left}", dice.pick(&["implies", "implies", "iff"]));
        let rules = format!("board ring n of {lowest}..{highest}");
        let starts = [1, 2, 2, 3, 3, 4, 5, 6, 9, 15, 30]
            .map(|length| dice.several(length..=length, |dice| dice.roll(lowest..=2).min(highest)));
        Family { is_claim: true, ..Family::of_starts(rules, &claim, 1, starts.into()) }
    });
}
