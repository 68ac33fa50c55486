//! Certificates that are made to exhaust the checker. Each meets a limit or a reason, within the memory allowed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use invarium::{Answer, Options, Status};
use serde_json::{Value as Json, json};

use crate::harness::{certificate, entry, fact, lemma, puzzle, with};

const MEMORY: u64 = 8 << 20;
const STEPS: u64 = 100_000_000;

const NO_MEMORY: &str = "the memory limit";
const NO_STEPS: &str = "the limit on steps";

/// One move changes every cell, so that a number in the evidence is soon a number in each.
const WIDE: &str = "board row 10000 of integers; move: [i] += 1 for i in board; start all 0";

/// It takes 12 kB, and so 120 MB in each cell of the wide board.
fn long() -> Json {
    json!("9".repeat(30_000))
}

/// The model of the puzzle is not charged to the limit, and a list may just have doubled.
#[track_caller]
fn checked_within_memory(text: &str, file: &str) -> Answer {
    let (puzzle, mut report) = (puzzle(text), None);
    let options = Options::new().memory_limit(MEMORY).step_limit(STEPS);
    let peak = allocation_counter::measure(|| report = puzzle.check(file, &options).ok()).bytes_max;
    assert!(peak < 3 * MEMORY, "{peak} bytes for {text}\n{}", &file[..file.len().min(200)]);
    report.unwrap().answers()[0].clone()
}

#[track_caller]
fn assert_refused(text: &str, file: &str, reason: &str) {
    let answer = checked_within_memory(text, file);
    let status = if reason.contains("limit") { Status::Undecided } else { Status::Rejected };
    let has_reason = answer.reason.as_ref().is_some_and(|given| given.contains(reason) && given.len() < 400);
    assert!(
        answer.status == status && has_reason,
        "{}\nnot `{reason}`: {answer:?}",
        &file[..file.len().min(200)]
    );
}

fn file_with(evidence: &str) -> String {
    let stand_in = if evidence.starts_with(r#"{"tiling""#) { json!({"tiling": "?"}) } else { json!("?") };
    certificate(&[entry("reachable", true, stand_in.clone())]).replace(&stand_in.to_string(), evidence)
}

fn many(item: &str, count: usize) -> String {
    vec![item; count].join(",")
}

#[test]
fn reading_is_charged_to_the_budget() {
    let bits = "f".repeat(600_000);
    let rows = [
        (
            format!(
                r#"{{"move_counts": [{{"first": "1(1,1)", "sizes": [2000, 2000], "times": "{bits}"}}]}}"#
            ),
            NO_MEMORY,
        ),
        (format!(r#"{{"invariants": [{{"modulus": 2, "weights": "{bits}"}}]}}"#), NO_MEMORY),
        (format!(r#"{{"exhaustive": {{"fences": [[{}]]}}}}"#, many("1", 2_000_000)), NO_MEMORY),
        (format!(r#"{{"strategy": [{}]}}"#, many("[0]", 1_000_000)), NO_MEMORY),
        (format!(r#"{{"tiling": [{}]}}"#, many(r#""1()""#, 1_000_000)), NO_MEMORY),
        (format!(r#"{{"tiling": [{}]}}"#, many(&format!(r#""1({})""#, many("0", 20_000)), 150)), NO_MEMORY),
        (format!(r#"{{"span": {{"quotient": {{"peeled": [{}]}}}}}}"#, many("[0,0]", 1_000_000)), NO_MEMORY),
        (format!(r#"{{"strategy": [[{}]]}}"#, many(&long().to_string(), 100)), NO_STEPS),
        (format!(r#"{{"strategy": [["{}"]]}}"#, "9".repeat(500_000)), "more than 400000 characters"),
        (format!(r#"{{"{}": 0}}"#, r"\u001b".repeat(50_000)), "unknown variant"),
        (format!(r#"{{"tiling": ["1({})"]}}"#, "9".repeat(30_000)), "is not legal"),
        (
            format!(
                r#"{}0{}"#,
                r#"{"stuck_at": {"start": [], "evidence": "#.repeat(50_000),
                "}}".repeat(50_000)
            ),
            "recursion",
        ),
    ];
    let text = "board row 2 of squares; tile:; | ##; ask reachable";
    for (evidence, reason) in rows {
        assert_refused(text, &file_with(&evidence), reason);
    }
    let answers = [
        (
            format!(r#"{{"value": {}{}, "facts": []}}"#, "[".repeat(1_000_000), "]".repeat(1_000_000)),
            "recursion",
        ),
        (format!(r#"{{"value": [{}], "facts": []}}"#, many("[0]", 1_000_000)), NO_MEMORY),
        (format!(r#"{{"facts": [{{"cases": [{}]}}]}}"#, many("{}", 1_000_000)), NO_MEMORY),
        (format!(r#"{{"facts": [{{"cases": [{}]}}]}}"#, many(r#"{"set":{"n":1}}"#, 200_000)), NO_MEMORY),
        (many("0", 2_000_000), NO_MEMORY),
        (" ".repeat(9 << 20), NO_MEMORY),
    ];
    for (answers, reason) in answers {
        assert_refused(text, &format!(r#"{{"version": 1, "answers": [{answers}]}}"#), reason);
    }
}

#[test]
fn a_box_of_counts_is_never_spread_out() {
    let counts = json!([{"first": "1(1,1)", "sizes": [400, 400], "times": "f".repeat(36_000)}]);
    let text = "board grid 2 x 2 of lamps; move for r, c in board: flip [r, c]; start all on; goal all off; ask reachable";
    assert_refused(
        text,
        &file_with(&json!({"move_counts": counts}).to_string()),
        "the puzzle has no move 1(1,3)",
    );
}

#[test]
fn a_long_number_is_not_copied_into_every_slot() {
    let ones = "f".repeat(2500);
    let weight = |weight: Json| json!({"obstacles": [{"shortfall": [{"weight": weight}]}]});
    let premise = json!({"weights": ones, "constant": 1, "times": long()});
    let rows = [
        ("goal all 1", json!({"move_counts": [["1()", long()]]})),
        ("goal all 1", json!({"sequence": [{"moves": ["1()"], "times": long()}]})),
        ("goal when total < 0", weight(json!({"weights": [], "premises": [premise]}))),
        ("move: [1] = total; goal all 1", weight(json!({"weights": [long()]}))),
        ("move: [1] = total; goal all 1", json!({"exhaustive": {"fences": [[long()]]}})),
    ];
    for (more, evidence) in rows {
        assert_refused(
            &format!("{WIDE}; {more}; ask reachable"),
            &file_with(&evidence.to_string()),
            NO_MEMORY,
        );
    }
    let mut start = vec![json!(0); 10_000];
    start[0] = long();
    let spread = format!("{WIDE}; move: [i] = [1] for i in board; goal all 1; ask always solvable");
    let stuck = json!({"stuck_at": {"start": start, "evidence": {"exhaustive": {}}}});
    assert_refused(&spread, &certificate(&[entry("always solvable", false, stuck)]), NO_MEMORY);
    let mixed = json!({"mixed_rank": {"basis": [[["1()", long()]]], "quotient": {"peeled": [], "core": [], "cycles": [], "kept": []}}});
    assert_refused(&format!("{WIDE}; ask rank"), &certificate(&[entry("rank", 1, mixed)]), NO_MEMORY);
}

#[test]
fn a_long_number_is_not_multiplied_through_a_quotient() {
    let text = WIDE.replace("10000", "4000") + "; ask rank";
    let kept = vec![json!({"class": [], "combination": []}); 4000];
    let quotient = json!({"peeled": [], "core": ["1()"], "cycles": [], "kept": kept});
    let forged = with(&quotient, "/kept/0/combination", json!([long()]));
    assert_refused(
        &text,
        &certificate(&[entry("rank", 1, json!({"span": {"quotient": forged}}))]),
        NO_MEMORY,
    );
}

#[test]
fn a_short_piece_of_evidence_does_not_keep_much_for_each_of_its_parts() {
    let idle = vec![json!({"modulus": 1, "weights": []}); 300];
    let mut splits = vec![json!({"split": {"move": "1()", "at_most": 0}}); 5000];
    splits[0]["split"]["at_most"] = json!(format!("-{}", "9".repeat(30_000)));
    let scaled =
        json!({"together": {"invariants": [{"modulus": 0, "weights": [long(), 0, long()]}], "modulus": 0}});
    let presses = "board row 2000 of lamps; move for i in board: flip [i]; start all on; goal all off";
    let rows = [
        (format!("{WIDE}; goal all 1"), json!({"invariants": idle}), "no invariant tells"),
        (presses.into(), json!({"backwards": {}}), "limit"),
        (
            "track x as integers; move: x += 1; start x = 0; goal x = 1".into(),
            json!({"obstacles": [{"shortfall": splits}]}),
            NO_MEMORY,
        ),
        (
            "track x, y, z as 0..4000; move: x += 1, z -= 1; start all 2000; goal when y = 1".into(),
            json!({"obstacles": [scaled]}),
            "limit",
        ),
    ];
    for (rules, evidence, reason) in rows {
        assert_refused(&format!("{rules}; ask reachable"), &file_with(&evidence.to_string()), reason);
    }
}

#[test]
fn what_each_case_keeps_adds_up() {
    let text = "let n = 0; track x as 0..2000; move: x -= 1; play last move wins; ask losing positions";
    let cases: Json = (0..200).map(|n| json!({"set": {"n": n}, "every_start": true})).collect();
    let facts = with(&fact("losing positions", json!({}), json!({"game_table": {}})), "/cases", cases);
    assert_refused(text, &certificate(&[json!({"value": null, "facts": [facts]})]), NO_MEMORY);
}

#[test]
fn a_large_automaton_meets_a_limit() {
    let text = "let n = 7; heaps n; move for t in 1..heap: leave heap - t; play last move wins; claim for n in 0..: grundy = n";
    let mut random = fastrand::Rng::with_seed(1);
    let next: Vec<_> =
        (0..5000).map(|state| [state, random.u32(..5000), random.u32(..5000), random.u32(..5000)]).collect();
    let machine = json!({"next": next, "accepting": (0..2500).collect::<Vec<_>>()});
    assert_refused(text, &certificate(&[lemma("grundy", true, json!({"grundy": machine}))]), "limit");
}

#[test]
fn memory_that_a_refused_answer_took_is_free_for_the_next() {
    let greedy = entry("rank", 0, json!({"strategy": [vec![0; 1_000_000]]}));
    let modest = json!({"value": vec![1; 20_000], "facts": []});
    let report = puzzle("ask 1; ask for n in 1..20000: n - n + 1")
        .check(certificate(&[greedy, modest]), &Options::new().memory_limit(MEMORY));
    let statuses: Vec<_> = report.unwrap().answers().iter().map(|answer| answer.status).collect();
    assert_eq!(statuses, [Status::Undecided, Status::Proved]);
}

/// The command's time limit is such a watcher.
#[test]
fn the_watcher_is_asked_while_reading_and_before_each_case() {
    let polls_for = |evidence: Json, cases: usize| {
        let facts = with(&fact("reachable", json!({}), evidence), "/cases", json!(vec![json!({}); cases]));
        let polls = Arc::new(AtomicUsize::new(0));
        let counter = polls.clone();
        let options = Options::new().watch(move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            None
        });
        let text = "track x as lamps; move: flip x; start x = on; goal x = on; ask reachable";
        puzzle(text).check(certificate(&[json!({"value": true, "facts": [facts]})]), &options).unwrap();
        polls.load(Ordering::Relaxed)
    };
    assert!(polls_for(json!({"sequence": []}), 50) >= 50);
    assert!(polls_for(json!({"strategy": [vec![long(); 20]]}), 0) >= 20);
}
