//! Ways to the goal for all sizes, by the rules Play and Induction; and `using` for the other queries about a goal.

use invarium::Status;
use serde_json::json;

use crate::{answer, proof, values};

#[track_caller]
fn assert_told(text: &str, sentences: &[&str]) {
    let told = proof(text);
    assert!(sentences.iter().all(|sentence| told.contains(sentence)) && !told.contains("Not "), "{told}");
}

#[test]
fn a_sweep_goes_along_the_row() {
    assert_told(
        "let n = 9; board row n of lamps; move \"press\" for i in 1..n-1: flip [i], [i+1]; start all off; goal all on; ask which n in 2..: reachable",
        &["Exactly for even n.", "For each k from 1 to n/2 in turn, make “press” with i = 2k − 1."],
    );
}

#[test]
fn an_induction_may_come_down_from_the_start_or_build_up_to_the_goal() {
    assert_told(
        "let n = 9; track x as 1..; move \"halve\" if x mod 2 = 0: x = x div 2; move \"add\" if x mod 2 = 1: x += 1; start x = n; goal x = 1; claim for n in 1..: reachable",
        &[
            "by induction on n",
            "suppose that n is even. Make “halve”. That is the start for n/2 in place of n",
        ],
    );
    assert_told(
        "let n = 9; track x as counts; move \"double\": x *= 2; move \"more\": x = 2 * x + 1; start x = 1; goal x = n; claim for n in 1..: reachable",
        &["Make the moves for (n − 1)/2 in place of n; they are allowed here too. Make “more”."],
    );
}

#[test]
fn a_pattern_that_breaks_far_out_is_not_proved() {
    let text = "let n = 9; track x as 1..; move if x mod 2 = 0 and x != 4000000: x = x div 2; move if x mod 2 = 1: x -= 1; start x = n; goal x = 1; claim for n in 1..: reachable";
    let report =
        crate::parse(text).unwrap().prove(&invarium::Options::new().step_limit(150_000_000)).unwrap();
    let found = &report.answers()[0];
    assert!(found.status != Status::Proved || found.counterexample.is_some(), "{found:?}");
}

#[test]
fn a_quantity_bounds_the_fewest_moves() {
    let knight = "track x, y as integers; move for d in {-1, 1}, e in {-2, 2}: x += d, y += e; move for d in {-2, 2}, e in {-1, 1}: x += d, y += e; \
        start x = 0, y = 0; goal x = 30, y = 30";
    assert_eq!(values(&format!("{knight}; ask fewest moves using x + y")), json!([20]));
    assert_told(
        &format!("{knight}; ask fewest moves using x + y"),
        &["raises it by at most 3", "So 19 moves can raise it by at most 57"],
    );
    let found = answer(&format!("{knight}; ask fewest moves using x"));
    assert!(found.reason.as_ref().is_some_and(|reason| reason.contains("20 moves are enough")), "{found:?}");
}

#[test]
fn a_quantity_rules_out_a_start() {
    let lamps = "board row 7 of lamps; move for i in 1..6: flip [i], [i+1]; goal all off";
    assert_told(
        &format!("{lamps}; ask always solvable using total mod 2"),
        &["Start with only lamp 1 on.", "That start cannot be solved."],
    );
    assert_eq!(answer(&format!("{lamps}; ask always solvable using total")).status, Status::Undecided);
}

#[test]
fn a_sweep_says_what_the_row_holds_before_each_round() {
    let told = proof(
        "let n = 4; board row n of counts; move for i in 1..n-1: [i] -= 1, [i+1] += 1; start all 1; goal when [n] = n; claim for n in 1..: reachable",
    );
    assert!(
        told.contains("Before round k, a(t) is 0 for t ≤ k − 1, k for t = k and 1 for t ≥ k + 1."),
        "{told}"
    );
}

#[test]
fn a_bound_on_the_moves_tells_how_far_one_can_go() {
    let told = proof(
        "board row 7 of lamps; move for a in 1..7, b in a+1..7, c in b+1..7: flip [a], [b], [c]; start all on; goal all off; ask fewest moves using total",
    );
    assert!(told.contains("which is at least −3. So a move lowers it by at most 3."), "{told}");
}

#[test]
fn any_moves_will_do_where_play_can_end_only_at_the_goal() {
    let told = proof(
        r#"let n = 4; word "AB"^n; move: "AB" -> "BA"; goal word "B"^n "A"^n; claim for n in 1..: reachable"#,
    );
    assert!(told.contains("Make any moves") && told.contains("first all its letters “B”"), "{told}");
}
