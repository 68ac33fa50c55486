//! Writes certificates by hand, and has them checked through the public API.

use invarium::{Answer, Options, Puzzle, Status};
use serde_json::{Value as Json, json};

pub fn puzzle(text: &str) -> Puzzle {
    Puzzle::parse(&text.replace("; ", "\n")).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The rules that only version 1 has.
pub fn is_of_version_1(entry: &Json) -> bool {
    let facts = entry["facts"].as_array().into_iter().flatten();
    facts.into_iter().any(|fact| {
        ["all_starts", "power_of_two", "stuck", "tiling"]
            .iter()
            .any(|rule| fact["evidence"].get(rule).is_some())
    })
}

/// In the latest version that has its rules.
pub fn certificate(entries: &[Json]) -> String {
    json!({"version": if entries.iter().any(is_of_version_1) { 1 } else { 2 }, "answers": entries})
        .to_string()
}

pub fn check_all(text: &str, entries: &[Json], options: &Options) -> Vec<Answer> {
    let report = puzzle(text).check(certificate(entries), options);
    report.unwrap_or_else(|error| panic!("{text}: {error}")).answers().to_vec()
}

pub fn check(text: &str, entry: &Json) -> Answer {
    check_all(text, std::slice::from_ref(entry), &Options::new()).remove(0)
}

/// The prover's own entry for each question.
pub fn honest(text: &str) -> Vec<Json> {
    let report = puzzle(text).prove(&Options::new()).unwrap_or_else(|error| panic!("{text}: {error}"));
    let file: Json = serde_json::from_str(&report.certificate()).unwrap();
    file["answers"].as_array().unwrap().clone()
}

pub fn fact(query: &str, case: Json, evidence: Json) -> Json {
    json!({"query": query, "cases": [case], "evidence": evidence})
}

/// An entry with one fact, about the puzzle as written.
pub fn entry(query: &str, value: impl Into<Json>, evidence: Json) -> Json {
    json!({"value": value.into(), "facts": [fact(query, json!({}), evidence)]})
}

/// An entry with one fact, about the game from every start.
pub fn game_entry(query: &str, value: impl Into<Json>, evidence: Json) -> Json {
    json!({"value": value.into(), "facts": [fact(query, json!({"every_start": true}), evidence)]})
}

/// An entry with one lemma for all sizes, and no fact.
pub fn lemma(query: &str, value: impl Into<Json>, evidence: Json) -> Json {
    json!({"value": value.into(), "facts": [], "all_sizes": [{"query": query, "evidence": evidence}]})
}

/// Describes the losing positions by the remainders of one weighted sum.
pub fn remainders(weights: &[i64], modulus: i64, values: &[i64]) -> Json {
    let values: Vec<_> = values.iter().map(|value| [value]).collect();
    json!({"sums": {"sums": [{"modulus": modulus, "weights": weights}], "values": values}})
}

/// A copy with the part at this JSON pointer replaced.
pub fn with(original: &Json, pointer: &str, part: Json) -> Json {
    let mut copy = original.clone();
    *copy.pointer_mut(pointer).unwrap_or_else(|| panic!("{original} has no {pointer}")) = part;
    copy
}

#[track_caller]
pub fn assert_proved(text: &str, entry: &Json) {
    let answer = check(text, entry);
    assert_eq!(answer.status, Status::Proved, "{text}\n{entry}\n{:?}", answer.reason);
}

#[track_caller]
pub fn assert_rejected(text: &str, entry: &Json, reason: &str) {
    let answer = check(text, entry);
    let has_reason = answer.reason.as_ref().is_some_and(|given| given.contains(reason));
    assert!(answer.status == Status::Rejected && has_reason, "{text}\n{entry}\nnot `{reason}`: {answer:?}");
}

/// Each row is rules, evidence that the query has this value under them, and why that is rejected.
#[track_caller]
pub fn assert_all_rejected(query: &str, value: impl Into<Json>, rows: &[(&str, Json, &str)]) {
    let value = value.into();
    for (rules, evidence, reason) in rows {
        let forged = entry(query, value.clone(), evidence.clone());
        assert_rejected(&format!("{rules}; ask {query}"), &forged, reason);
    }
}

/// The same, for evidence about the game from every start.
#[track_caller]
pub fn assert_games_rejected(query: &str, value: impl Into<Json>, rows: &[(&str, Json, &str)]) {
    let value = value.into();
    for (rules, evidence, reason) in rows {
        let forged = game_entry(query, value.clone(), evidence.clone());
        assert_rejected(&format!("{rules}; ask {query}"), &forged, reason);
    }
}
