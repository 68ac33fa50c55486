//! Questions with open ranges: whatever is proved for all sizes must be what each size gives by itself.

mod arithmetic;
mod circles;
mod dice;
mod expressions;
mod family;
mod number_games;
mod row_games;
mod scrutiny;
mod tilings;
mod toggles;

use std::panic::{AssertUnwindSafe, catch_unwind};

use dice::Dice;
use family::Family;
use scrutiny::Depth;

/// Tries one family for each seed. At least `least_percent_proved` of them must be proved, so that a prover
/// that gives up cannot pass.
fn run(cases: u64, least_percent_proved: u64, draw: impl Fn(&mut Dice) -> Family) {
    let requested = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok());
    let cases = cases.max(requested.unwrap_or(0));
    let (mut proved, mut failures) = (0, Vec::new());
    for seed in 0..cases {
        // A true claim costs far more than a list, as the prover first looks for a small counterexample.
        let depth = if seed % 8 == 1 { Depth::Claims } else { Depth::Lists };
        let family = draw(&mut Dice::new(seed));
        let outcome = catch_unwind(AssertUnwindSafe(|| scrutiny::is_proved(&family, depth)));
        match outcome.unwrap_or_else(|_| Err("a panic".into())) {
            Ok(true) => proved += 1,
            Ok(false) => println!("seed {seed} was not proved:\n{family}\n"),
            Err(failure) => failures.push(format!("seed {seed} failed:\n{family}\n{failure}")),
        }
    }
    println!("{proved} of {cases} families were proved");
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(100 * proved >= least_percent_proved * cases, "fewer than {least_percent_proved}% were proved");
}
