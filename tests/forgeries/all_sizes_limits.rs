//! A short lemma or counterexample must not make the checker outgrow its memory limit.

use invarium::{Options, Status};
use serde_json::{Value as Json, json};

use crate::harness::{check_all, lemma};

#[track_caller]
fn assert_stops_for_memory(text: &str, entry: Json) {
    let answer = check_all(text, &[entry], &Options::new().memory_limit(1 << 20)).remove(0);
    let names_memory = answer.reason.as_ref().is_some_and(|reason| reason.contains("memory limit"));
    assert!(answer.status == Status::Undecided && names_memory, "{text}\n{answer:?}");
}

#[test]
fn a_huge_exponent_as_a_counterexample_is_not_counted_out() {
    let counterexample = json!({"binders": ["9".repeat(1000)]});
    let entry = json!({"value": false, "facts": [], "all_sizes": [], "counterexample": counterexample});
    assert_stops_for_memory("claim for k in 0..: 2^k > 0", entry);
}

#[test]
fn long_weights_in_an_ending_are_charged_for_their_length() {
    let weights = ["9".repeat(1000), "7".repeat(1000)];
    let positions = json!({"next": [[0, 0, 0, 0]], "accepting": []});
    let losing = json!({"losing": {"positions": positions, "ending": {"sums": [weights]}}});
    let text = "let n = 1; heaps n, n; move: leave heap - 1; play last move wins; \
                claim for n in 1..: first player wins";
    assert_stops_for_memory(text, lemma("first player wins", true, losing));
}

#[test]
fn an_endless_sweep_is_not_begun() {
    let text = "let n = 1; board row n of lamps; move for i in board: flip [i]; claim for n in 9..: rank = n";
    let strip = json!({"strip": {"sample": {"n": 32}, "from": u32::MAX, "period": u32::MAX}});
    assert_stops_for_memory(text, lemma("rank", true, strip));
}

#[test]
fn the_frontiers_of_a_sweep_of_every_start_are_charged() {
    let text = "let n = 1; board row n of lamps; move inside for i in board: flip [i], [i+30]; goal all off; \
                claim for n in 200.., every start: reachable";
    assert_stops_for_memory(text, lemma("reachable", true, json!({"starts": {"sample": {"n": 400}}})));
}

#[test]
fn a_colouring_has_no_long_numbers() {
    let text = "let n = 2; board grid n x n of squares; tile:; | ##; claim for n in 1..: n mod 2 = 0 or not tileable";
    let long = format!("{}1", "2".repeat(1000));
    let colourings = json!([{"modulus": 2, "weights": [[long]]}]);
    let entry = lemma("tileable", true, json!({"boards": {"colourings": colourings, "blocks": []}}));
    let answer = check_all(text, &[entry], &Options::new()).remove(0);
    assert!(answer.reason.is_some_and(|reason| reason.contains("more than 64 binary digits")));
}
