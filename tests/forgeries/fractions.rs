//! Arguments that misuse the rule Identity. In the second of each `«pair|pair»`, the claim fails or has no value.

use serde_json::{Value as Json, json};

use crate::calculation::{assert_only_the_first_holds, twin};
use crate::harness::{assert_proved, assert_rejected, entry, with};

fn for_all(quantity: &str, trend: &str, partial: &[&str]) -> Json {
    let rule = json!({"identity": {"kept": [{"quantity": quantity, "trend": trend}], "partial": partial}});
    json!({"value": true, "facts": [], "branches": [{"holds": true, "arguments": [{"rule": rule}]}]})
}

#[test]
fn the_last_entry_is_only_what_the_start_adds_up_to() {
    let (ones, harmonic) = (
        ["1", "(a + b) / 4", "sum(1/x for x in blackboard)", "never rises"],
        ["1/i", "a + b + a * b", "product(x + 1 for x in blackboard)", "never changes"],
    );
    let rows = [
        (ones, "1..n", "«>=|<=» 1/n"),
        (ones, "1..n", "«>=|>» 1/n"),
        (ones, "1..n", "«>=|=» 1/n"),
        (ones, "1..«n|n + 1»", ">= 1/n"),
        (ones, "«1|0»..n", ">= 1/n"),
        (harmonic, "1..n", "= n«| + 1»"),
        (harmonic, "1..n", "= n«| * n»"),
        (harmonic, "1..n", "= n«| + 0 / (n - 500)»"),
        (harmonic, "1..n", "= n«| + count(1 / (n - 500) > 0 and 1 = 0 for j in 1..1)»"),
        (harmonic, "1..n", "= n«| + count((1 + max(0, n - 500) * 0.5) mod 2 = 0 and 1 = 0 for j in 1..1)»"),
        (harmonic, "1..n«| if i != 500»", "= n"),
        (["1/i«| + 0 / (i - 500)»", harmonic[1], harmonic[2], harmonic[3]], "1..n", "= n"),
        (["1/i", "a + b + a * b«| + n - 4»", harmonic[2], harmonic[3]], "1..n", "= n"),
    ];
    for ([entry, written, quantity, trend], range, last) in rows {
        let rules = format!(
            "let n = 4; blackboard {entry} for i in {range} of fractions; move take a, b: write {written}; claim for n in 1..: always(size = 1 implies total {last})"
        );
        let answer = for_all(quantity, trend, &["i + 1"]);
        assert_proved(&twin(&rules, 0), &answer);
        assert_rejected(&twin(&rules, 1), &answer, "");
    }
}

#[test]
fn a_formula_for_partial_sums_must_take_in_each_term() {
    let claim = |last: &str| {
        format!(
            "let n = 4; blackboard 1/(i * (i + 1)) for i in 1..n of fractions; move take a, b: write a + b; claim for n in 1..: always(size = 1 implies total = {last})"
        )
    };
    let by = |partial: &str| for_all("total", "never changes", &[partial]);
    assert_proved(&claim("n / (n + 1)"), &by("i / (i + 1)"));
    assert_proved(&claim("n / (n + 1)"), &by("7 - 1 / (i + 1)"));
    for (last, partial) in [
        ("n / 2", "i / 2"),
        ("1 + n / (n + 1)", "1 + i / (i + 1)"),
        ("0", "0"),
        ("n / (n + 1)", "i / (i + 1) + 0 / i"),
    ] {
        assert_rejected(&claim(last), &by(partial), "");
    }
}

#[test]
fn conditions_goals_and_counts_of_moves_are_followed_exactly() {
    for rest in [
        "write (a + b) / 2, (a + b) / 2; claim for n in 1..: always(all(x <= n«| - 1/2» for x in blackboard))",
        "write (a + b) / «2|1», (a + b) / 2; claim for n in 1..: always(all(x <= n for x in blackboard))",
        "write a * b«| - 2»; claim for n in 1..: always(all(x > 0 for x in blackboard))",
        "write (a + b) / 2, (a + b) / 2; claim not reachable(all(x = «2|5/2» for x in blackboard))",
        "write (a + b) / 2, (a + b) / 2; claim not reachable(«all|any»(x = 2 for x in blackboard))",
        "write (a + b) / 2, (a + b) / 2; claim not reachable(all(x «=|>=» 2 for x in blackboard))",
        "write (a + b) / 2, (a + b) / 2; claim not reachable(all(x = «2|x» for x in blackboard))",
        "write (a + b) / 2; goal when size «=|<=» «1|2»; claim for n in 1..: fewest moves = n - 1",
        "write (a + b) / 2; goal when size = 1; claim for n in «1|0»..: reachable",
    ] {
        assert_only_the_first_holds(&format!(
            "let n = 4; blackboard i for i in 1..n of fractions; move take a, b: {rest}"
        ));
    }
}

#[test]
fn a_fraction_may_lie_between_two_whole_numbers() {
    let text = "blackboard 1, 2 of fractions; move take a, b: write (a + b) / 2; goal when size = 1 and total > 1 and total < 2; ask reachable";
    for rule in [json!({"kept": []}), json!({"identity": {"kept": []}})] {
        assert_rejected(
            text,
            &entry("reachable", false, json!({"argument": {"rule": rule}})),
            "a goal position may agree",
        );
    }
}

#[test]
fn a_sum_over_other_things_is_no_sum_over_the_entries() {
    let text = "let n = 2; blackboard 1/i for i in 1..n of fractions; move take a: write a; claim for n in 1..: always(size = n)";
    let kept = ["size", "sum(i * j for i in {1, 2}, j in {1, 2})"]
        .map(|quantity| json!({"quantity": quantity, "trend": "never changes"}));
    assert_proved(
        text,
        &with(&for_all("size", "", &[]), "/branches/0/arguments/0/rule/identity/kept", json!(kept)),
    );
}
