//! The certificates in `tests/stored` were written by this release or an earlier one, so every later one must accept them. Never change one.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::corpus::{read, read_json, stored};
use crate::harness::{assert_rejected, certificate, is_of_version_1};
use crate::oracle::{Verdict, by_brute_force};
use crate::validator::Schema;

/// What no release may change of an answer. Winning moves are only counted, since their wording may.
fn lasting_part(answer: &Json) -> Json {
    let mut part = answer.as_object().unwrap().clone();
    if answer["question"] == "ask winning moves" {
        part["value"] = json!(answer["value"].as_array().map(Vec::len));
    }
    part.retain(|name, _| ["status", "value", "bound", "counterexample"].contains(&name.as_str()));
    part.into()
}

#[test]
fn each_stored_certificate_gives_its_stored_answers() {
    for own in stored() {
        let file = read(&format!("tests/stored/{}.certificate.json", own.name));
        let report = own.puzzle().check(file, &Default::default()).unwrap();
        let json: Json = serde_json::from_str(&report.to_json()).unwrap();
        let answers: Json = json["answers"].as_array().unwrap().iter().map(lasting_part).collect();
        assert_eq!(
            answers,
            read_json(&format!("tests/stored/{}.answers.json", own.name)),
            "{}: {json}",
            own.name
        );
    }
}

#[test]
fn brute_force_agrees_with_the_stored_answers() {
    // Some have infinitely many positions, too many, or fractions.
    let mut beyond_reach = Vec::new();
    for own in stored() {
        for (place, answer) in own.report().answers().iter().enumerate() {
            if own.entries[place]["undecided"] != true {
                match by_brute_force(&own.text, place, answer, &own.entries[place]) {
                    Verdict::Wrong(why) => panic!("{}: {why}", own.name),
                    Verdict::Unknown => beyond_reach.push(own.name.clone()),
                    Verdict::Agreed => {}
                }
            }
        }
    }
    assert!(beyond_reach.len() <= 31, "{beyond_reach:?}");
}

/// The schema is made from the types, so a new rule, field or form of writing shows up here.
#[test]
fn each_part_of_the_format_is_in_a_stored_certificate() {
    let (schema, mut used) = (Schema::load("certificate"), BTreeSet::new());
    for own in stored().into_iter().filter(|own| !own.entries.iter().any(is_of_version_1)) {
        used.extend(schema.parts_used_by(&serde_json::from_str(&certificate(&own.entries)).unwrap()));
    }
    assert_eq!(schema.parts().difference(&used).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_retired_rule_is_read_only_in_version_1() {
    let retired = stored().into_iter().filter(|own| is_of_version_1(&own.entries[0])).collect::<Vec<_>>();
    assert!(retired.len() >= 4);
    for own in retired {
        let file = json!({"version": 2, "answers": own.entries}).to_string();
        let reason = own.puzzle().check(file, &Default::default()).unwrap().answers()[0].reason.clone();
        assert!(reason.is_some_and(|reason| reason.contains("unknown variant")), "{}", own.name);
    }
    let forged = json!({"value": false, "facts": [{"query": "always solvable", "cases": [{}], "evidence": {"stuck": {"start": [1], "invariants": []}}}]});
    assert_rejected(
        "track x as lamps; move: flip x; goal x = 0; ask always solvable",
        &forged,
        "no invariant tells",
    );
}
