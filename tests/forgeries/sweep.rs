//! Damages every part of each sample's certificate in turn.

use invarium::{Format, Options, Status, Style};
use serde_json::{Value as Json, json};

use crate::harness::{certificate, puzzle, with};
use crate::samples::{Sample, samples};

/// Enough for each honest sample, and little enough to end a count of 10^30 at once.
const STEPS: u64 = 200_000;

/// The edges of each type that a number is read into.
const ODD_NUMBERS: [i128; 8] = [0, 1, -1, 255, 1 << 32, i64::MIN as i128, i64::MAX as i128, u64::MAX as i128];

fn other_numbers(number: i128) -> impl Iterator<Item = Json> {
    let others = [number - 1, number + 1, -number, 2 * number].into_iter().chain(ODD_NUMBERS);
    let huge = json!(10i128.pow(30).to_string());
    others.filter(move |other| *other != number).map(|other| json!(other)).chain([huge])
}

/// Every copy that has one number changed, one truth value flipped, or one element dropped or repeated.
pub fn mutants(json: &Json) -> Vec<Json> {
    let within = |pointer: String, part: &Json| -> Vec<Json> {
        mutants(part).into_iter().map(|mutant| with(json, &pointer, mutant)).collect()
    };
    match json {
        Json::Null => vec![json!(0)],
        Json::Bool(truth) => vec![json!(!truth)],
        Json::Number(number) => other_numbers(number.as_i128().unwrap()).collect(),
        // The numbers in a move's name.
        Json::String(text) => (text.match_indices(|letter: char| letter.is_ascii_digit()))
            .flat_map(|(at, _)| ["0", "1", "2", "9"].map(|new| [&text[..at], new, &text[at + 1..]].concat()))
            .map(Json::from)
            .collect(),
        Json::Array(items) => (0..items.len())
            .flat_map(|at| {
                let dropped = [&items[..at], &items[at + 1..]].concat();
                let repeated = [&items[..=at], &items[at..]].concat();
                within(format!("/{at}"), &items[at]).into_iter().chain([dropped.into(), repeated.into()])
            })
            .collect(),
        Json::Object(fields) => {
            fields.iter().flat_map(|(key, field)| within(format!("/{key}"), field)).collect()
        }
    }
}

/// The false values that a small fault in a rule would most likely let through.
fn false_values(value: &Json) -> Vec<Json> {
    match value {
        Json::Null => vec![json!(0)],
        Json::Bool(truth) => vec![json!(!truth)],
        Json::Array(items) => vec![json!(items[1..]), json!([&items[..], &[json!(2)]].concat())],
        number => [-1, 1].map(|step| json!(number.as_i64().unwrap() + step)).into(),
    }
}

#[test]
fn no_damage_causes_a_panic_or_proves_a_false_value() {
    let options = Options::new().step_limit(STEPS);
    for sample in samples() {
        let (status, Sample { text, entry, .. }) = (sample.status(), sample);
        let rules = puzzle(text);
        let judge = |entry: &Json| {
            let report = rules.check(certificate(std::slice::from_ref(entry)), &options);
            let report = report.unwrap_or_else(|error| panic!("{text}\n{entry}\n{error}"));
            // The restatement reads the evidence too, and must not panic either.
            assert!(!report.render(Format::Text, &Style::new()).is_empty());
            report.answers()[0].clone()
        };
        let truth = judge(&entry);
        assert_eq!(truth.status, status, "{text}");
        for facts in mutants(&entry["facts"]) {
            let damaged = with(&entry, "/facts", facts);
            let answer = judge(&damaged);
            assert!(answer.status != Status::Proved || answer.value == truth.value, "{text}\n{damaged}");
            assert!(answer.status != Status::Proved || status == Status::Proved, "{text}\n{damaged}");
            // The stated value is true, so evidence that gives any other value has proved something false.
            let gives_another = answer.reason.is_some_and(|reason| reason.contains("not the value stated"));
            assert!(!gives_another, "{text}\n{damaged}");
            for value in false_values(&entry["value"]) {
                let forged = with(&damaged, "/value", value);
                assert_ne!(judge(&forged).status, Status::Proved, "{text}\n{forged}");
            }
        }
    }
}
