//! Every field of the JSON that the library writes, by name and by value.

use invarium::{Options, Puzzle};
use serde_json::{Value, json};

const PAIRS: &str = "board ring 3 of lamps\nmove: | ##\ngoal all off\n";

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn proved(source: &str, options: &Options) -> Value {
    parsed(&Puzzle::parse(source).unwrap().prove(options).unwrap().to_json())
}

#[test]
fn an_answer_keeps_its_fields() {
    let looping = "track x as mod 2\nmove: x += 1\nstart x = 0\nplay last move wins\n";
    let cases = [
        ("", "ask 2^60", json!({ "status": "proved", "value": "1152921504606846976" })),
        ("", "claim for n in 1..3: n < 3", json!({ "value": false, "counterexample": { "n": 3 } })),
        (PAIRS, "claim for every start: reachable", json!({ "counterexample": { "start": [1, 0, 0] } })),
        ("", "ask which n in 197..: (n mod 2) = 0", json!({ "value": [198], "formula": "n mod 2 = 0" })),
        ("", "ask which n in 199..: prime(n)", json!({ "status": "checked", "bound": 199 })),
        (looping, "ask first player wins", json!({ "endless": { "drawn": true, "loop": [[0], [1]] } })),
    ];
    for (rules, question, fields) in cases {
        let answer = &proved(&format!("{rules}{question}"), &Options::new())["answers"][0];
        assert_eq!(answer["question"], question);
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(&answer[name], value, "{answer}");
        }
    }
}

#[test]
fn an_answer_without_a_value_has_a_reason() {
    let puzzle = Puzzle::parse(&format!("{PAIRS}ask rank")).unwrap();
    let undecided = puzzle.prove(&Options::new().step_limit(0)).unwrap();
    let rejected = puzzle.check(r#"{"version": 1, "answers": []}"#, &Options::new()).unwrap();
    for (report, status) in [(undecided, "undecided"), (rejected, "rejected")] {
        let reason = report.answers()[0].reason.as_deref().unwrap();
        let answer = json!({ "question": "ask rank", "status": status, "value": null, "reason": reason });
        assert_eq!(parsed(&report.to_json())["answers"], json!([answer]));
    }
}

#[test]
fn a_report_keeps_its_fields() {
    assert_eq!(proved(PAIRS, &Options::new().list_unreachable(1))["unreachable"], json!([[1, 0, 0]]));
    let partway = "track x as counts\nmove: x -= 2, x += 4\nstart x = 2\ngoal x = 0\nask reachable";
    assert!(proved(partway, &Options::new())["warnings"][0].is_string());
}

#[test]
fn exercises_keep_their_fields() {
    let sheet = |rules: &str| {
        parsed(&Puzzle::parse(rules).unwrap().exercises(9, 7, &Options::new()).unwrap().to_json())
    };
    let from = |sheet: &Value, start: Value| {
        sheet["exercises"].as_array().unwrap().iter().find(|own| own["start"] == start).unwrap().clone()
    };
    let lamps = sheet(PAIRS);
    assert_eq!((&lamps["seed"], &lamps["exercises"][0]["number"]), (&json!(7), &json!(1)));
    assert!(lamps["notes"][0].is_string());
    let pair = from(&lamps, json!([1, 1, 0]));
    assert_eq!(
        json!([pair["status"], pair["solvable"], pair["fewest_moves"], pair["solution"][0]["position"]]),
        json!(["proved", true, 1, [0, 0, 0]])
    );
    assert!(pair["solution"][0]["move"].is_string());
    let game = sheet("track x as 0..4\nmove: x -= 1\nplay last move wins");
    let (won, lost) = (from(&game, json!([3])), from(&game, json!([4])));
    assert_eq!(json!([won["winner"], won["winning_move"]["position"]]), json!(["first", [2]]));
    assert_eq!(json!([lost["winner"], lost["winning_move"]]), json!(["second", null]));
}
