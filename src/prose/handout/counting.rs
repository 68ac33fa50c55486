//! Hints for circles, running totals and perfect powers.

use std::rc::Rc;

use itertools::Itertools;

use super::hints::{Hint, tell};
use super::invariants::listed;
use crate::answer::Verified;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{PowerClass, Powers};
use crate::model::{Instance, Outcome};
use crate::prose::arguments::circles::size_of_circle;
use crate::prose::scene::Scene;
use crate::prose::sums::quantity::Quantity;
use crate::prose::text::{math, say};
use crate::prose::words::{number, short_list};

pub fn recurrence(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Hint>> {
    let step = number(&instance.circle()?.step);
    Ok(vec![
        tell(
            "Once <a seat> has left, the others form a smaller circle with the same rule. Look for a recurrence.",
        ),
        tell(say!(
            "Number the places from 0, beginning at the <seat> that is counted “one”. Each turn moves that beginning on by {}.",
            step
        )),
        tell(say!(
            "If the <seat> that you want has place $J({0})$ when {0} <seats> remain, then $J({0}) = (J({0} − 1) + {1}) mod {0}$. Work upwards from the turn on which it leaves.",
            size_of_circle(instance.rules()),
            step
        )),
    ])
}

pub fn power_of_two(instance: &Rc<Instance<'_>>, exponent: u32) -> Outcome<Vec<Hint>> {
    let (seats, power) = (instance.circle()?.seats, Int::TWO.pow(exponent));
    let last = match &seats - &power {
        rest if rest.is_zero() => {
            "Each round halves the circle. Which <seat> is counted “one” at the beginning of each?".into()
        }
        rest => say!(
            "Write {}. Which <seat> is counted “one” when {} of them have left?",
            math!("{} = {} + {}", seats, power, rest),
            rest
        ),
    };
    Ok(vec![
        tell("Try small circles, and make a table of who is left last."),
        tell("The case in which the number of <seats> is a power of 2 is easy. Bring the others back to it."),
        tell(last),
    ])
}

pub fn running_totals(verified: &Verified) -> Vec<Hint> {
    let last = match verified.starts.by_cycle_lemma {
        true => {
            "Go round and round. Each round raises the graph by the total: at how many levels is it seen for the last time in one round?"
        }
        false => {
            "A good place to begin is one after which the graph never comes back down to the same level."
        }
    };
    vec![
        tell("Draw the running total as a graph, going twice round the ring."),
        tell("Beginning at another <cell> only shifts the graph. Look at its lowest points."),
        tell(last),
    ]
}

pub fn powers(scene: &Scene<'_, '_>, powers: &Powers) -> Outcome<Vec<Hint>> {
    let vectors = scene.instance.power_goal()?.0;
    let primes = short_list(vectors.primes.values().flatten().unique(), "and", 8);
    let blocking = powers.classes.iter().filter_map(|class| match class {
        PowerClass::Blocked(invariant) => Some(invariant),
        _ => None,
    });
    let quantities =
        blocking.unique().map(|invariant| Quantity::new(scene, &vectors, invariant)).gather_vec();
    let has = |test: fn(&PowerClass) -> bool| powers.classes.iter().any(test);
    let mut hints = vec![tell(say!(
        "Follow the exponents of the primes {}. A move adds to them, and in a perfect power all are multiples of the same number.",
        primes
    ))];
    hints.extend(
        (powers.classes.len() > 1)
            .then(|| tell(say!("Which power is wanted matters only modulo\u{A0}{}.", powers.classes.len()))),
    );
    hints.extend(has(|class| matches!(class, PowerClass::TooLarge(_))).then(|| {
        tell("Some weighted sum of the exponents never changes. What must divide it, if the number is a perfect power?")
    }));
    hints.extend(
        (!quantities.is_empty()).then(|| [tell("To rule cases out, follow:"), listed(&quantities)].concat()),
    );
    hints.extend(has(|class| matches!(class, PowerClass::Recipe(_))).then(|| {
        tell("Where it can be done, solve for how often to make each move. The counts grow in equal steps with the power.")
    }));
    Ok(hints)
}
