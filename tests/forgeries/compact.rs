//! Forgeries in the forms that large boards use: chased pivots, and boxes of move counts.

use serde_json::{Value as Json, json};

use crate::harness::{assert_all_rejected, assert_proved, assert_rejected, entry, with};
use crate::samples::Sample;

const OUT_OF_RANGE: &str = "names a coordinate or a relation that does not exist";
const SURVIVES: &str = "a relation is not zero in the claimed quotient";
const IDLE: &str = "a relation that is not spare defines no coordinate";
const GOAL_MISSED: &str = "the moves do not end at the goal";

const RING: &str = "board ring 3 of lamps; move for i in board: flip [i], [i+1]; ask rank";
const ROW: &str = "board row 5 of mod 3; move:; | 1 1 1; ask rank";
const GRID: &str = "board grid 2 x 3 of mod 3; move for r, c in board: [r, c] += 1; start all 0; \
                    goal all 0, [1, 2] = 2, [2, 1] = 1; ask reachable";

/// Says that each kept coordinate generates a cycle of its own, as long as the modulus.
fn chased(modulus: i64, kept: &[usize], spare: Json) -> Json {
    let units = || (0..kept.len()).map(|place| [vec![0; place], vec![1]].concat());
    let cycles = units().map(|unit| json!({"modulus": modulus, "generator": unit, "combination": []}));
    let classes = units().map(|unit| json!({"class": unit, "combination": []}));
    json!({"span": {"quotient": {
        "peeled": {"kept": kept, "spare": spare},
        "core": [],
        "cycles": Json::from_iter(cycles),
        "kept": Json::from_iter(classes),
    }}})
}

fn boxed(first: &str, sizes: Json, times: Json) -> Json {
    json!({"first": first, "sizes": sizes, "times": times})
}

fn reached(counts: Json) -> Json {
    entry("reachable", true, json!({"move_counts": counts}))
}

/// The prover writes these forms only for puzzles that are too large to sweep.
pub fn compact_samples() -> [Sample; 3] {
    let one_more = ["ask", "move: [1] += 1; ask"];
    let counts = json!([boxed("1(1,1)", json!([2, 3]), json!([0, 2, 0, 1]))]);
    [
        Sample { text: RING, entry: entry("rank", 2, chased(2, &[0], json!(["1(3)"]))), edit: one_more },
        // From the far end, so that the relations do not come in the order of the chase.
        Sample { text: ROW, entry: entry("rank", 3, chased(3, &[3, 4], json!([]))), edit: one_more },
        Sample { text: GRID, entry: reached(counts), edit: ["+= 1", "+= 3"] },
    ]
}

#[test]
fn a_chase_names_only_what_exists_and_reaches_all_that_is_not_kept() {
    let edits = [
        ("/kept", json!([]), IDLE),
        ("/kept", json!([3]), OUT_OF_RANGE),
        ("/kept", json!([0, u64::MAX]), OUT_OF_RANGE),
        ("/kept", json!([0, 1]), IDLE),
        ("/spare", json!([]), IDLE),
        ("/spare", json!([0]), OUT_OF_RANGE),
        ("/spare", json!(["1(2)", "1(3)"]), OUT_OF_RANGE),
        ("/spare", json!(["1(4)"]), "the puzzle has no move 1(4)"),
    ];
    for (pointer, part, reason) in edits {
        let forged =
            with(&chased(2, &[0], json!(["1(3)"])), &format!("/span/quotient/peeled{pointer}"), part);
        assert_rejected(RING, &entry("rank", 2, forged), reason);
    }
}

#[test]
fn a_chase_needs_a_unit_and_a_single_unknown_at_each_step() {
    let bad_pivot = "the relation for coordinate 0 does not define it from earlier ones";
    let rows = [
        ("track x as mod 4; move: x += 2", bad_pivot),
        ("track x as integers; move: x += 2", bad_pivot),
        ("board ring 2 of mod 4; move:; | 1 0 1", bad_pivot),
        ("track x as mod 2; track y as mod 4; move: y += 1", bad_pivot),
        ("track x, y as integers; move: x += 1, y += 1; move: x += 1, y -= 1", IDLE),
        ("board ring 2 of lamps; move:; | 1 0 1", IDLE),
    ];
    let rows = rows.map(|(rules, reason)| (rules, chased(0, &[], json!([])), reason));
    assert_all_rejected("invariants", json!([]), &rows);
}

#[test]
fn a_kept_coordinate_cannot_be_dropped_from_the_quotient() {
    let no_cycle = with(&chased(2, &[0], json!(["1(3)"])), "/span/quotient/cycles", json!([]));
    let forged = with(&no_cycle, "/span/quotient/kept/0/class", json!([]));
    assert_rejected(RING, &entry("rank", 3, forged), "does not add up to the vector claimed");
}

/// The checker keeps its sums as bits, as words up to a modulus of 65535, and as integers beyond.
#[test]
fn a_spare_relation_counts_like_any_other() {
    for modulus in [2, 3, 4, 65_535, 65_536, 1 << 40] {
        let rules = format!("board ring 4 of mod {modulus}; move for i in board: [i] += 7, [i+1] += 11");
        let balanced = rules.replace("+= 11", "-= 7");
        for spare in [json!(["1(1)"]), json!(["1(4)", "1(4)"])] {
            let evidence = entry("rank", 3, chased(modulus, &[0], spare));
            assert_proved(&format!("{balanced}; ask rank"), &evidence);
            assert_rejected(&format!("{balanced}; move: [4] += 1; ask rank"), &evidence, "");
            // Once round the ring multiplies by (7/11)^4, and 11^4 - 7^4 is 12240.
            if 12_240 % modulus == 0 {
                assert_proved(&format!("{rules}; ask rank"), &evidence);
            } else {
                assert_rejected(&format!("{rules}; ask rank"), &evidence, SURVIVES);
            }
        }
    }
}

#[test]
fn a_box_may_be_written_in_any_way_that_gives_the_same_counts() {
    let ways = [
        json!([boxed("1(1,1)", json!([2, 3]), json!({"at": [1, 3], "values": [2, 1]}))]),
        json!([boxed("1(0,0)", json!([9, 4]), json!({"at": [6, 9], "values": [2, 1]}))]),
        json!([boxed("1(1,1)", json!([2, 3]), json!("5")), ["1(1,2)", 1]]),
        json!([boxed("1(1,2)", json!([1, 1]), json!([2])), boxed("1(2,1)", json!([1, 1]), json!([4]))]),
    ];
    for counts in ways {
        assert_proved(GRID, &reached(counts));
    }
}

#[test]
fn a_box_must_hold_its_counts_and_name_real_moves() {
    let (times, unfit) = (json!([0, 2, 0, 1]), "the counts do not fit their box");
    let rows = [
        ("1(1,1)", json!([3, 2]), times.clone(), GOAL_MISSED),
        ("1(1,1)", json!([2, 3]), json!([]), GOAL_MISSED),
        ("1(1,1)", json!([0, 0]), json!([]), GOAL_MISSED),
        ("1(1,1)", json!([2, 3]), json!([0, -1, 0, 1]), "a modulus or a count is negative"),
        ("1(1,1)", json!([1, 4]), times.clone(), "the puzzle has no move 1(1,4)"),
        ("2(1,1)", json!([2, 3]), times.clone(), "the puzzle has no move 2(1,2)"),
        ("1(1,9223372036854775807)", json!([2, 3]), times.clone(), "no move 1(1,9223372036854775808)"),
        ("1(1,9223372036854775808)", json!([2, 3]), times.clone(), unfit),
        ("1(1,1)", json!([1, 3]), times.clone(), unfit),
        ("1(1,1)", json!([2, 0]), times.clone(), unfit),
        ("1(1,1)", json!([6]), times.clone(), unfit),
        ("1(1,1)", json!([1u64 << 32, 1u64 << 32]), times.clone(), unfit),
        ("1(1,1,1,1,1)", json!([1, 1, 1, 2, 3]), times, unfit),
    ];
    for (first, sizes, times, reason) in rows {
        assert_rejected(GRID, &reached(json!([boxed(first, sizes, times)])), reason);
    }
}

#[test]
fn each_move_in_a_box_must_be_always_legal() {
    let text = GRID.replace("board:", "board if r = 1 or [r, c] = 1:");
    let counts = json!([boxed("1(1,1)", json!([2, 3]), json!([0, 2, 0, 1]))]);
    assert_rejected(&text, &reached(counts), "move 1(2,1) is not legal in every position");
}

#[test]
fn a_goal_is_not_carried_over_to_another_value_of_its_parameter() {
    let text = "let n = 2; let k = n; track x as mod 4; move: x += 2; start x = 0; goal x = k; \
                ask for n in {2, 3}: reachable";
    let cases = json!([{"set": {"n": 2}}, {"set": {"n": 3}}]);
    let forged = with(&reached(json!([["1()", 1]])), "/facts/0/cases", cases);
    assert_rejected(text, &with(&forged, "/value", json!([true, true])), GOAL_MISSED);
}
