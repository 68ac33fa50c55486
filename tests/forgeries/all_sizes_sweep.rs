//! Damages every part of each honest lemma in turn.

use invarium::{Format, Options, Status, Style, Value};

use crate::all_sizes_samples::samples;
use crate::harness::{certificate, puzzle, with};
use crate::mutation::mutants;

/// Enough for each honest sample.
const STEPS: u64 = 4_000_000;

#[test]
fn no_damage_to_a_lemma_causes_a_panic_or_gives_a_false_value() {
    let options = Options::new().step_limit(STEPS);
    for (text, entry) in samples() {
        let rules = puzzle(text);
        let judge = |lemmas| {
            let report = rules.check(certificate(&[with(&entry, "/all_sizes", lemmas)]), &options);
            let report = report.unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert!(!report.render(Format::Text, &Style::new()).is_empty());
            report.answers()[0].clone()
        };
        assert_eq!(judge(entry["all_sizes"].clone()).status, Status::Proved, "{text}");
        let mut refused = 0;
        for lemmas in mutants(&entry["all_sizes"]) {
            let answer = judge(lemmas.clone());
            assert!(
                answer.status != Status::Proved || answer.value == Value::Truth(true),
                "{text}\n{lemmas}"
            );
            // The claim is true, so it fails only if a lemma has been upheld that gives a false value.
            assert!(!answer.reason.is_some_and(|reason| reason.contains("claim fails")), "{text}\n{lemmas}");
            refused += usize::from(answer.status == Status::Rejected);
        }
        assert!(refused > 0, "{text}");
    }
}
