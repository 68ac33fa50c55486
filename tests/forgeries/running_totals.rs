//! False claims about running totals, which the cycle lemma must not be taken to cover.

use serde_json::json;

use crate::harness::{assert_proved, assert_rejected};

#[test]
fn one_start_stands_for_its_total_only_where_the_cycle_lemma_says_so() {
    let claim = |values: &str, body: &str| format!("board ring 4 of {values}; claim for every start: {body}");
    let (good, holds) = ("count(stays positive(i) for i in board)", json!({"value": true, "facts": []}));
    let lemma = format!("{good} = max(total, 0)");
    assert_proved(&claim("-2..1", &lemma), &holds);
    for text in [
        claim("-1..2", &lemma),
        claim("-1..1", "total > 0 implies stays positive(1)"),
        claim("-1..1", "total > 0 implies any(stays positive(i) for i in 1..3)"),
        claim("-1..1", &format!("{lemma} and [1] >= [4]")),
        claim("-1..1", &format!("{lemma} and total + [1] >= total + [4]")),
    ] {
        assert_rejected(&text, &holds, "the claim fails for one start");
    }
}
