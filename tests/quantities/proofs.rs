//! The proofs, their hints, and what JSON says of them.

use invarium::{Format, Handout, Options, Part, Status, Style, examples};
use itertools::Itertools;
use serde_json::json;

use crate::{answer, json, parse, proof, report, values};

const BIRDS: &str = "let n = 6; board ring n of counts; move \"fly\" for i in board, j in board: [i] -= 1, [j] -= 1, [i+1] += 1, [j-1] += 1; start all 1";
const NO_GATHERING: &str =
    "claim for n in 2..: n mod 2 = 0 implies not reachable(any([i] = n for i in board))";

#[track_caller]
fn assert_says(text: &str, sentences: &[&str]) {
    let proof = proof(text);
    assert!(
        sentences.iter().all(|sentence| proof.contains(sentence)) && !proof.contains("Not by hand"),
        "{proof}"
    );
}

#[test]
fn adding_two_reaches_just_the_even_numbers() {
    let text = "let n = 1; track x as integers; move: x += 2; start x = 0; goal x = n; ask which n in 0..: reachable";
    assert_eq!(json(text)[0]["formula"], "n mod 2 = 0");
    assert_says(text, &["Make the move n/2 times", "There x is n, which is odd"]);
}

#[test]
fn the_birds_invariant_is_found_and_can_be_put_back() {
    let (text, quantities) =
        (format!("{BIRDS}; {NO_GATHERING}"), ["sum(i * [i] for i in board) mod n", "total"]);
    assert_eq!(answer(&text).quantities, quantities);
    assert_says(
        &text,
        &[
            "−i − j + (i + 1) + (j − 1) = 0, except by −n if i = n and j ≠ 1",
            "(n^2 + n)/2, which leaves remainder n/2",
        ],
    );
    assert_eq!(values(&format!("{text} using {}", quantities.join(", "))), json!([true]));
}

#[test]
fn an_invariant_of_one_board_can_be_put_back() {
    for text in [
        "board ring 6 of lamps; move for i in board: flip [i], [i+3]; start all off, [1] = on; goal all off; ask reachable",
        "board grid 4 x 4 without [1, 1], [4, 4] of squares; tile rotated:\n | ##\nask tileable",
        "track a, b, c as counts; move: a -= 1, b -= 1, c += 2; move: a += 2, b -= 1, c -= 1; start a = 3, b = 5, c = 7; goal all equal; ask reachable",
    ] {
        assert_eq!(values(&format!("{text} using {}", answer(text).quantities.join(", "))), json!([false]));
    }
}

#[test]
fn only_values_that_can_arise_are_listed() {
    let text = "let n = 7; board ring n of lamps; move for i in board: flip [i]; claim for n in 3..: (count([i] != [i+1] for i in board) mod 2) never changes";
    assert_says(text, &["by −2, 0 or 2."]);
}

#[test]
fn a_search_is_not_by_hand_and_says_so_first() {
    let text = "heaps 6; move for p in splits(heap, 2): leave p; ask always ends";
    assert_eq!(answer(text).by_hand, Some(false));
    assert!(proof(text).contains("Proof. Not by hand"));
}

#[test]
fn no_proof_of_the_gallery_that_is_by_hand_cites_a_machine() {
    for example in examples() {
        let report = invarium::Puzzle::parse(example.source).unwrap().prove(&Options::new()).unwrap();
        let text = report.render(Format::Text, &Style::new()).split_whitespace().join(" ");
        for (answer, proof) in report
            .answers()
            .iter()
            .filter(|answer| answer.status == Status::Proved)
            .zip(text.split(" Proof. ").skip(1))
        {
            let proof = proof.split('∎').next().unwrap();
            let cites = ["checker", "certificate", "automat", "exhaustive", "computer"]
                .iter()
                .any(|word| proof.contains(word));
            assert_eq!(answer.by_hand, Some(!cites), "{}: {proof}", example.name);
            assert_eq!(cites, proof.starts_with("Not by hand"), "{}: {proof}", example.name);
        }
    }
}

#[test]
fn a_goal_with_absolute_values_is_worked_out_in_its_cases() {
    let leaps = "track r, c as 1..10; move for a in -3..3, b in -3..3 if abs(a * b) = 3: r += a, c += b";
    let text = format!(
        "{leaps}; claim for every start: not reachable(abs(r - initial(r)) + abs(c - initial(c)) = 1)"
    );
    assert!(
        proof(&text).contains("r + c differs by −1 or 1 from its value at the start"),
        "{}",
        proof(&text)
    );
    assert_eq!(answer(&text).by_hand, Some(true));
}

#[test]
fn a_phrase_is_raised_as_a_whole() {
    let text =
        "call piece \"stone\"; board row 3 of counts; move: [1] -= 1, [2] += 1; ask total^2 never changes";
    assert!(proof(text).contains("Let S be (the number of stones)^2."));
}

#[test]
fn a_construction_too_large_to_go_through_is_not_by_hand() {
    let lamps = "of lamps; move for r, c in board: flip [r, c]; start all on; goal all off; ask reachable";
    for rules in [lamps, "of squares; tile rotated:;  | ##; ask tileable"] {
        let by_hand = |side: usize| answer(&format!("board grid {side} x {side} {rules}")).by_hand;
        assert_eq!([by_hand(6), by_hand(60)], [Some(true), Some(false)], "{rules}");
    }
}

#[test]
fn hints_and_the_restatement_are_told_from_the_same_proof() {
    let text = format!("{BIRDS}; {NO_GATHERING}");
    let (proved, on_one_line) = (report(&text), |text: String| text.split_whitespace().join(" "));
    let hints = on_one_line(Handout::new([&proved]).parts([Part::Hints]).render(Format::Text, &Style::new()));
    assert!(
        hints.contains("the sum of i · a(i) over all cells i? Look at its remainder on division by n"),
        "{hints}"
    );
    let checked = parse(&text).unwrap().check(proved.certificate(), &Options::new()).unwrap();
    assert!(
        on_one_line(checked.render(Format::Text, &Style::new()))
            .contains("no move changes the sum of all the numbers")
    );
}

#[test]
fn the_step_that_is_the_problem_is_told() {
    for (text, step) in [
        (
            "blackboard 49/k for k in 1..97 of fractions; move take a, b: write 2 * a * b - a - b + 1; ask outcomes(total)",
            "the product of (98 − k)/k over all k from 1 to 97, which is 1",
        ),
        (
            "board plane of counts; move for r, c in board, a, b in board if [a, b] > 0: [r, c] -= 1, [2 * a - r, 2 * b - c] += 1; start all 0, [0, 0] = 1, [0, 1] = 1; \
          ask reachable([1, 1] > 0) using sum([r, c] for r, c in board if r mod 2 = 1)",
            "exactly when it has cell (2a − r, 2b − c)",
        ),
        (
            "board plane of pegs; move for r, c in board, a in -3..3, b in -3..3 if abs(a) = 1 and abs(b) = 3 or abs(a) = 3 and abs(b) = 1: [r, c] -= 1, [r + a, c + b] += 1; \
          start all 0, [0, 0] = 1; goal all 0, [0, 1] = 1; ask reachable",
            "by a + b, where |a| = 1 and |b| = 3",
        ),
        (
            "blackboard i for i in 1..10; move take a, b: write 3 * a, b; goal all equal; ask reachable using total mod 2, size",
            "S is that many times one entry",
        ),
        (
            "let n = 5; blackboard i for i in 1..n; move take a, b: write a + b - 1; claim for n in 1..: always(size = 1 implies 2 * total = n^2 - n + 2)",
            "Then x − 1 = (n^2 − n)/2.",
        ),
        (
            "let n = 3; blackboard 1/i for i in 1..n of fractions; move take a, b: write a + b; claim for n in 1..: not reachable(size = 0)",
            "so the blackboard is never empty",
        ),
        (
            "track x as fractions; move: x *= 1/2; start x = 1; claim always(x != 0)",
            "positive at the start and after every move. So there is never",
        ),
        (
            "board box 8 x 8 x 8 of squares; tile rotated: 1 x 2 x 4; ask tileable",
            "lists the tiles that are not drawn",
        ),
    ] {
        let told = proof(text);
        assert!(told.contains(step), "{step}\n{told}");
    }
}
