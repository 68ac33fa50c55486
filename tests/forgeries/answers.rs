//! Forgeries around the evidence: values, cases, bounds, counterexamples and the list of answers.

use invarium::{Options, Status};
use serde_json::{Value as Json, json};

use crate::harness::{
    assert_proved, assert_rejected, certificate, check, check_all, entry, fact, honest, puzzle, with,
};

const PARITY: &str = "let n = 3; track x as integers; move: x += 2; start x = 0; goal x = n";

fn odd_goal() -> Json {
    entry("reachable", false, json!({"invariants": [{"modulus": 2, "weights": [1]}]}))
}

#[test]
fn a_fact_settles_only_its_own_query_and_case() {
    let text = format!("{PARITY}; ask reachable");
    assert_proved(&text, &odd_goal());
    let unsettled = "the evidence does not apply: no fact settles `reachable`";
    let wrong_rule = "this kind of evidence cannot settle `reachable` in this case";
    let edits = [
        ("/value", json!(true), "the evidence gives the value false, not the value stated"),
        ("/value", json!(null), "the evidence gives the value false, not the value stated"),
        ("/facts", json!([]), unsettled),
        ("/facts/0/query", json!("solvable"), "`solvable` is not a query"),
        ("/facts/0/query", json!("fewest moves"), unsettled),
        ("/facts/0/evidence", json!({"recurrence": {}}), wrong_rule),
        ("/facts/0/evidence", json!({"trust_me": {}}), "the answer cannot be read"),
        ("/facts/0/cases/0", json!({"set": {"m": 1}}), "the puzzle has no parameter `m`"),
        ("/facts/0/cases/0", json!({"set": {"n": 5}}), unsettled),
        ("/facts/0/cases/0", json!({"start": [2]}), unsettled),
        ("/facts/0/cases/0", json!({"start": [0, 0]}), "the given start is not a position"),
        ("/facts/0/cases/0", json!({"argument": 1}), unsettled),
        ("/facts/0/cases/0", json!({"open": "n"}), wrong_rule),
        ("/facts/0/cases/0", json!({"every_start": true}), wrong_rule),
    ];
    for (pointer, part, reason) in edits {
        assert_rejected(&text, &with(&odd_goal(), pointer, part), reason);
    }
    let for_another_n = format!("{PARITY}; ask any(reachable for n in {{4}})");
    assert_rejected(&for_another_n, &odd_goal(), "no fact settles `reachable` for n = 4");
}

#[test]
fn a_claim_is_tried_in_every_case_that_could_differ() {
    let holds = json!({"value": true, "facts": []});
    let not_covered = "the evidence does not cover the whole open range";
    let rows = [
        ("claim 1 = 2", "the claim fails for this puzzle"),
        ("claim for n in 1..: n * n < 900", "the claim fails for n = 30"),
        ("claim for n in 1..: n != 0 (mod 7) or n != 0 (mod 9)", "the claim fails for n = 63"),
        ("claim for n in 1..: prime(n * n + n + 41)", not_covered),
        ("claim for m in 1.., n in 1..: m != n + 5", not_covered),
        ("board row 3 of lamps; claim for every start: total < 3", "the claim fails for one start"),
        ("track x as counts; claim for every start: x < 900", "there are infinitely many starts"),
    ];
    for (text, reason) in rows {
        assert_rejected(text, &holds, reason);
    }
}

#[test]
fn a_counterexample_must_be_a_case_in_which_the_claim_fails() {
    let positive = "claim for n in 1..: n > 0";
    let any_start = "track x as 0..1; claim for every start: x < 2";
    let no_counterexample = "the counterexample is not a case in which the claim fails";
    let rows = [
        (positive, json!({"binders": [1]}), no_counterexample),
        (positive, json!({"binders": [0]}), no_counterexample),
        (positive, json!({"binders": []}), no_counterexample),
        (positive, json!({"binders": [1, 0]}), no_counterexample),
        ("claim for n in {1, 3}: n != 2", json!({"binders": [2]}), no_counterexample),
        ("ask which n in 1..3: n = 2", json!({"binders": [1]}), no_counterexample),
        (
            "track x as 0..1; start x = 0; claim x = 0",
            json!({"binders": [], "start": [1]}),
            no_counterexample,
        ),
        (any_start, json!({"binders": []}), no_counterexample),
        (any_start, json!({"binders": [], "start": [2]}), "the given start is not a position"),
    ];
    for (text, counterexample, reason) in rows {
        assert_rejected(
            text,
            &json!({"value": false, "counterexample": counterexample, "facts": []}),
            reason,
        );
    }
}

#[test]
fn a_bound_gives_only_a_checked_answer() {
    let up_to = |bound: i64| json!({"value": true, "bound": bound, "facts": []});
    let (open, closed) = ("claim for n in 1..: n < 9", "claim for n in 1..9: n < 9");
    assert_eq!(check(open, &up_to(8)).status, Status::Checked);
    let bad_bound = "the bound leaves no case to check, or the question has no open range";
    assert_rejected(open, &up_to(0), bad_bound);
    assert_rejected(closed, &up_to(8), bad_bound);
}

#[test]
fn missing_and_spare_answers_are_rejected() {
    let one = json!({"value": 1, "facts": []});
    let answers = check_all("ask 1; ask 1", std::slice::from_ref(&one), &Options::new());
    assert_eq!((answers[0].status, answers[1].status), (Status::Proved, Status::Rejected));
    let answers = check_all("ask 1", &[one.clone(), one], &Options::new());
    let miscounted = "the certificate has 2 answers, but the puzzle has 1 questions";
    assert_eq!((answers[0].status, answers[0].reason.as_deref()), (Status::Rejected, Some(miscounted)));
}

#[test]
fn one_damaged_answer_does_not_spoil_the_others() {
    let text = format!("{PARITY}; ask reachable; ask rank; ask invariants");
    let entries = honest(&text);
    for place in 0..entries.len() {
        let original = &entries[place];
        for damaged in [json!(7), with(original, "/facts", json!([])), with(original, "/value", json!(9))] {
            let mut entries = entries.clone();
            entries[place] = damaged;
            for (index, answer) in check_all(&text, &entries, &Options::new()).iter().enumerate() {
                assert_eq!(answer.status, if index == place { Status::Rejected } else { Status::Proved });
            }
        }
    }
}

/// An error in the puzzle fails the whole check, so a certificate must not be able to feign one.
#[test]
fn an_error_that_only_the_certificate_leads_to_is_a_rejection() {
    let span = json!({"span": {"quotient": {"peeled": [], "core": [], "cycles": [], "kept": []}}});
    let no_modulus = "a modulus must be at least 1";
    let rows = [
        (
            "track x as lamps; ask 1",
            entry("reachable", 1, json!({"sequence": []})),
            "the puzzle has no start",
        ),
        (
            "let n = 0; track x as mod n; ask for n in 2..2: rank",
            entry("rank", [0], span.clone()),
            no_modulus,
        ),
        (
            "let n = 2; track x as mod n; ask rank",
            json!({"value": 0, "facts": [fact("rank", json!({"set": {"n": 0}}), span.clone())]}),
            no_modulus,
        ),
        (
            "track x as counts; move if x < 3: x = 2 div x; start x = 3; play last move wins; \
             ask first player wins",
            entry("first player wins", false, json!({"strategy": [[0], [3]]})),
            "this divides by zero",
        ),
    ];
    for (text, forged, reason) in rows {
        assert_rejected(text, &forged, reason);
    }
    let wrong_puzzle = puzzle("let n = 0; track x as mod n; ask rank");
    assert!(wrong_puzzle.check(certificate(&[entry("rank", 0, span)]), &Options::new()).is_err());
}

#[test]
fn a_start_is_not_carried_over_to_a_board_of_another_size() {
    let rules = "let n = 3; board row n of lamps; move for i in 1..n-1: flip [i], [i+1]; goal all off";
    for size in [2, 4] {
        let census = honest(&format!("{rules}; ask for n in {{{size}}}: solvable starts")).remove(0);
        let case = json!({"set": {"n": size}, "every_start": true});
        let facts = [fact("reachable", case, census["facts"][0]["evidence"].clone())];
        let text =
            format!("{rules}; claim for every start: all(reachable or not reachable for n in {{{size}}})");
        assert_rejected(&text, &json!({"value": true, "facts": facts}), "the given start is not a position");
        assert_eq!(honest(&text)[0]["undecided"], true);
    }
    let never_read =
        format!("{rules}; claim for every start: [1] = 0 or [1] = 1 or all([n] = 0 for n in {{4}})");
    assert_proved(&never_read, &json!({"value": true, "facts": []}));
}

/// Modulo 3 the start (1, 1, 0) has a total that no start with a single 1 has.
#[test]
fn lamps_do_not_stand_for_each_other_under_an_inner_binder_s_modulus() {
    let rules =
        "let m = 2; board row 3 of mod m; move for i in 1..2: [i] += 1, [i+1] -= 1; goal all 0, [1] = m - 1";
    let census = honest(&format!("{rules}; ask for m in {{3}}: solvable starts")).remove(0);
    let facts = [fact(
        "reachable",
        json!({"set": {"m": 3}, "every_start": true}),
        census["facts"][0]["evidence"].clone(),
    )];
    let text = format!("{rules}; claim for every start: not any(reachable for m in {{3}})");
    assert_rejected(&text, &json!({"value": true, "facts": facts}), "the claim fails for one start");
}
