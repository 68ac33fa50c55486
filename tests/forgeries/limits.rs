//! A limit says nothing against a certificate, so meeting one leaves the answer undecided.

use invarium::{Options, Status};
use serde_json::json;

use crate::harness::{check_all, entry};
use crate::samples::samples;

#[test]
fn an_honest_certificate_is_undecided_until_the_steps_suffice() {
    for sample in samples() {
        let (text, status, entries, mut steps) = (sample.text, sample.status(), [sample.entry], 0);
        loop {
            let answer = check_all(text, &entries, &Options::new().step_limit(steps)).remove(0);
            if answer.status == status && steps > 0 {
                break;
            }
            assert_eq!(answer.status, Status::Undecided, "{text}, with {steps} steps");
            assert_eq!(answer.reason.as_deref(), Some("the limit on steps was reached"));
            steps += 1 + steps / 32;
        }
    }
}

#[test]
fn evidence_that_would_take_for_ever_meets_a_limit() {
    let endless = "track x as integers; move if x != -1: x += 1; start x = 0; goal x = -2; ask reachable";
    let sweep = entry("always solvable", true, json!({"all_starts": {}}));
    let rows = [
        (endless, entry("reachable", false, json!({"exhaustive": {"fences": []}}))),
        (endless, entry("reachable", true, json!({"sequence": [{"moves": ["1()"], "times": i64::MAX}]}))),
        ("claim for n in 1..: n > 0", json!({"value": true, "bound": i64::MAX, "facts": []})),
        ("board row 31 of pegs; move: [1] += 1; goal all 1; ask always solvable", sweep.clone()),
        ("board row 70 of pegs; move: [1] += 1; goal all 1; ask always solvable", sweep),
    ];
    let options = Options::new().step_limit(100_000).memory_limit(u64::MAX);
    for (text, forged) in rows {
        assert_eq!(check_all(text, &[forged], &options)[0].status, Status::Undecided, "{text}");
    }
}
