//! Fractions: their arithmetic, the identities that keep a quantity, and what takes every number for whole.

use invarium::{Options, Status};
use serde_json::json;

use crate::{answer, json, parse, proof, values};

const HARMONIC: &str =
    "let n = 30; blackboard 1/i for i in 1..n of fractions; move take a, b: write a + b + a * b";
const TURNS: &str =
    "track x, y as fractions; move: x = 0.6 * x - 0.8 * y, y = 0.8 * x + 0.6 * y; start x = 3, y = 4";

fn error(text: &str) -> String {
    parse(text).and_then(|puzzle| puzzle.prove(&Options::new())).map(drop).unwrap_err().to_string()
}

#[test]
fn arithmetic_is_exact() {
    let asked = "ask 1/2 + 1/3; ask 0.25 * 8; ask (2/3)^3; ask min(1/3, 0.3); ask abs(-7/2); ask 1/3 < 0.34";
    assert_eq!(
        values(&format!("track x as fractions; {asked}")),
        json!(["5/6", 2, "8/27", "3/10", "7/2", true])
    );
}

#[test]
fn some_numbers_must_be_whole() {
    for asked in [
        "gcd(1/2, 2)",
        "(1/2) mod 2",
        "2^(1/2)",
        "sum(i for i in 1..5/2)",
        "[3/2]",
        "sum(d for d in digits(0.5))",
    ] {
        let message = error(&format!("board row 2 of fractions; start all 0; ask {asked}"));
        assert!(message.contains("needs whole numbers"), "{asked}: {message}");
    }
    assert!(error("track x as fractions; ask 1 / 0").contains("divides by zero"));
    assert!(error("track x as integers; ask 0.5").contains("only whole numbers"));
    assert!(error("track x as fractions; track k as counts; start all 1/2; ask k").contains("out of bounds"));
}

#[test]
fn a_fraction_in_a_whole_place_forbids_the_move() {
    let rules = "track x as fractions; track k as integers; move: k = k / 2, x += 1/3; start x = 0, k = 12";
    assert_eq!(values(&format!("{rules}; ask outcomes(x); ask outcomes(k)")), json!([["2/3"], [3]]));
}

#[test]
fn a_parameter_may_still_be_called_fractions() {
    assert_eq!(
        values("let fractions = 2; track x as fractions..5; move: x -= 1; start x = 5; ask outcomes(x)"),
        json!([[2]])
    );
}

#[test]
fn a_kept_product_gives_the_last_entry() {
    let asked = "ask outcomes(total); claim always(size = 1 implies total = n); ask reachable(size = 1 and total > n); ask always ends";
    let answers = json(&format!("{HARMONIC}; {asked}"));
    assert_eq!(
        answers.iter().map(|answer| &answer["value"]).collect::<Vec<_>>(),
        [&json!([30]), &json!(true), &json!(false), &json!(true)]
    );
    assert!(answers.iter().all(|answer| answer["by_hand"] == true));
    assert!(proof(&format!("{HARMONIC}; ask outcomes(total)")).contains("in place of (a + 1) · (b + 1)"));
}

#[test]
fn positive_numbers_may_be_divided_by() {
    let rules = "of fractions; move take a, b: write a * b / (a + b); ask outcomes(total) using sum(1 / x for x in blackboard)";
    assert_eq!(values(&format!("blackboard 1, 2, 3, 6 {rules}")), json!([["1/2"]]));
    assert_ne!(answer(&format!("blackboard 1, 2, 3, -7 {rules}")).status, Status::Proved);
}

#[test]
fn a_sum_of_squares_rules_out_only_what_it_tells_apart() {
    let asked = "ask reachable(x = 4 and y = 4); ask reachable(x^2 + y^2 = 1); ask reachable(x = -7/5); claim (x^2 + y^2) never changes; claim (x + y) never changes";
    assert_eq!(values(&format!("{TURNS}; {asked}")), json!([false, false, true, true, false]));
    for goal in ["x = 5 and y = 0", "x = 1", "x = 4 and y = 4 or x = 3"] {
        assert_eq!(
            answer(&format!("{TURNS}; ask reachable({goal}) using x^2 + y^2")).status,
            Status::Undecided,
            "{goal}"
        );
    }
}

#[test]
fn nothing_takes_a_fraction_for_whole() {
    let halving = "track x as fractions; move if x > 0: x = x / 2; start x = 1";
    for asked in [
        "claim for every start: x <= 0 or x >= 1",
        "claim always ends using x",
        "claim always(x <= 0 or x >= 1)",
    ] {
        let answer = &json(&format!("{halving}; {asked}"))[0];
        assert!(answer["status"] != "proved" || answer["value"] == false, "{asked}: {answer}");
    }
    let puzzle =
        parse("track x as fractions; move: x += 1/2; start x = 0; goal x = 1; ask reachable").unwrap();
    let parity = json!({"invariants": [{"modulus": 2, "weights": [1]}]});
    let halves = json!({"sequence": [{"moves": ["1()"], "times": "1/2"}]});
    for (value, evidence) in [(false, parity), (true, halves)] {
        let facts = json!([{"query": "reachable", "cases": [{}], "evidence": evidence}]);
        let forged = json!({"version": 2, "answers": [{"value": value, "facts": facts}]});
        assert_eq!(
            puzzle.check(forged.to_string(), &Options::new()).unwrap().answers()[0].status,
            Status::Rejected
        );
    }
}

#[test]
fn sums_that_are_written_alike_may_differ() {
    let rules = "blackboard 1 of fractions; move: write 0; quantity k = 2; quantity A = size * sum(k * x for x in blackboard)";
    assert_eq!(
        values(&format!(
            "{rules}; claim for k in 3..3: (A - size * sum(k * x for x in blackboard)) never changes"
        )),
        json!([false])
    );
}

#[test]
fn every_query_is_answered_for_every_size() {
    let claims = [
        "always ends",
        "reachable",
        "fewest moves = n - 1",
        "always(stuck implies total = n)",
        "always(all(x > 0 for x in blackboard))",
        "first player wins iff n mod 2 = 0",
    ];
    for claim in claims {
        let play = if claim.contains("player") { "play last move wins" } else { "goal when size = 1" };
        let answer = &json(&format!("{HARMONIC}; {play}; claim for n in 1..: {claim}"))[0];
        assert_eq!(
            [&answer["status"], &answer["value"], &answer["by_hand"]],
            [&json!("proved"), &json!(true), &json!(true)],
            "{claim}"
        );
    }
    assert_eq!(values(&format!("{HARMONIC}; goal when size = 1; ask fewest moves")), json!([29]));
}

#[test]
fn terms_that_cancel_are_shown_to() {
    for (entry, last, step) in [
        ("1/(i * (i + 1))", "= n / (n + 1)", "1/(i · (i + 1)) = i/(i + 1) − (i − 1)/i"),
        ("1/2^i", "< 1", "1/2^i = 1/2^(i − 1) − 1/2^i"),
    ] {
        let told = proof(&format!(
            "let n = 9; blackboard {entry} for i in 1..n of fractions; move take a, b: write a + b; claim for n in 1..: always(size = 1 implies total {last})"
        ));
        assert!(
            told.contains(step) && told.contains("A move puts the sum of some entries in their place."),
            "{told}"
        );
    }
}

#[test]
fn entries_are_all_equal_only_to_their_mean() {
    let told = proof(
        "blackboard i for i in 1..30 of fractions; move take a, b: write (a + b) / 2, (a + b) / 2; ask reachable(all(x = 3 for x in blackboard))",
    );
    assert!(told.contains("with k entries, S is 3k and T is k"), "{told}");
}
