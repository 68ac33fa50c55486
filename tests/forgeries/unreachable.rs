//! Forged evidence that a goal is out of reach.

use serde_json::{Value as Json, json};

use crate::harness::{assert_all_rejected, assert_proved, assert_rejected, entry, fact};

const EVEN_STEPS: &str = "track x as integers; move: x += 2; start x = 0; goal x = 6";
const WRAPPING: &str = "track x as mod 3; move: x += 2; start x = 0; goal x = 1";
const TWO_GOALS: &str = "track x as integers; move: x += 2; start x = 0; goal when x = -3 or x = 4";
const DOUBLING: &str = "track x as integers; move: x *= 2; move: x -= 3; start x = 1; goal x = 5";
const DIAGONAL: &str = "track x, y as integers; move: x += 1, y += 1; start all 0; goal when x + y = 4";

const NOT_SEPARATED: &str = "no invariant tells the start from every goal position";
const NOT_EXCLUDED: &str = "no obstacle rules out one of the goal's alternatives";
const NOT_CLOSED: &str = "the set of remainders misses the start, is left by a move, or holds a goal";
const BAD_TREE: &str = "the case analysis is unfinished, or goes on after its end";
const OUT_OF_RANGE: &str = "names a coordinate or a relation that does not exist";

fn invariant(modulus: i64, weights: &[i64]) -> Json {
    json!({"modulus": modulus, "weights": weights})
}

#[test]
fn invariants_must_be_kept_and_tell_the_start_from_every_goal() {
    let by = |modulus, weights: &[i64]| json!({"invariants": [invariant(modulus, weights)]});
    let free_y = "track x, y as integers; move: x += 1, y += 1; start all 0; goal when x = 1";
    let reads_y = "track x, y as integers; move: x += y; start x = 0, y = 1; goal x = 1, y = 1";
    let multiplied = "track x as counts; move: x *= 2; start x = 1; goal x = 8";
    let rows = [
        (EVEN_STEPS, by(4, &[1]), "move 1() changes the weighted sum by 2"),
        (EVEN_STEPS, by(0, &[1]), "move 1() changes the weighted sum by 2"),
        (EVEN_STEPS, by(2, &[1]), NOT_SEPARATED),
        (EVEN_STEPS, by(1, &[1]), NOT_SEPARATED),
        (EVEN_STEPS, json!({"invariants": []}), NOT_SEPARATED),
        (EVEN_STEPS, by(-2, &[1]), "a modulus or a count is negative"),
        (EVEN_STEPS, by(2, &[0, 1]), OUT_OF_RANGE),
        (WRAPPING, by(2, &[1]), "the weighted sum changes when coordinate 0 wraps round"),
        (TWO_GOALS, by(2, &[1]), NOT_SEPARATED),
        (free_y, by(0, &[1, -1]), NOT_SEPARATED),
        (reads_y, by(0, &[1]), "move 1() changes the weighted sum by 1"),
        (multiplied, by(2, &[1]), "move 1() changes the weighted sum by 1"),
    ];
    assert_all_rejected("reachable", false, &rows);
}

#[test]
fn obstacles_by_invariants_must_rule_out_every_alternative() {
    let alone = |modulus| json!({"obstacles": [{"invariant": invariant(modulus, &[1])}]});
    let together = |weights: &[i64], modulus: i64| {
        let obstacle = json!({"invariants": [invariant(0, weights)], "modulus": modulus});
        json!({"obstacles": [{"together": obstacle}]})
    };
    let rows = [
        (EVEN_STEPS, json!({"obstacles": []}), NOT_EXCLUDED),
        (EVEN_STEPS, alone(4), "changes the weighted sum"),
        (TWO_GOALS, alone(2), NOT_EXCLUDED),
        (DIAGONAL, together(&[1, -1], 2), NOT_EXCLUDED),
        (DIAGONAL, together(&[1, -1], 0), NOT_EXCLUDED),
        (DIAGONAL, together(&[1, -1], -3), NOT_EXCLUDED),
        (DIAGONAL, together(&[1, 1], 3), "changes the weighted sum"),
        (DIAGONAL, together(&[1, -1, 1], 2), OUT_OF_RANGE),
    ];
    assert_all_rejected("reachable", false, &rows);
}

#[test]
fn weights_must_fall_short_in_every_case() {
    let tree = |branches: Json| json!({"obstacles": [{"shortfall": branches}]});
    let [up, down] = [1, -1].map(|weight| json!({"weight": {"weights": [weight]}}));
    let premised = |weights: [i64; 2], constant: i64, times: i64| {
        let premise = json!({"weights": weights, "constant": constant, "times": times});
        tree(json!([{"weight": {"weights": [1, -1], "premises": [premise]}}]))
    };
    let x_leads = "track x, y as integers; move: x += 1, y += 2; start all 0; goal when x >= y";
    let y_leads = "track x, y as integers; move: x += 1, y += 2; start all 0; goal when x < y";
    let rows = [
        (EVEN_STEPS, tree(json!([up])), NOT_EXCLUDED),
        (EVEN_STEPS, tree(json!([down])), NOT_EXCLUDED),
        (EVEN_STEPS, tree(json!([])), BAD_TREE),
        (EVEN_STEPS, tree(json!([{"split": {"move": "1()", "at_most": 2}}, up])), BAD_TREE),
        // The one count that works, 3, lies on each side of the split in turn.
        (EVEN_STEPS, tree(json!([{"split": {"move": "1()", "at_most": 2}}, up, down])), NOT_EXCLUDED),
        (EVEN_STEPS, tree(json!([{"split": {"move": "1()", "at_most": 3}}, up, down])), NOT_EXCLUDED),
        (
            EVEN_STEPS,
            tree(json!([{"split": {"move": "2()", "at_most": 2}}, up, down])),
            "the puzzle has no move 2()",
        ),
        (TWO_GOALS, tree(json!([down, down])), BAD_TREE),
        (WRAPPING, tree(json!([down])), "a weight is put on a value that wraps round"),
        (x_leads, premised([-1, 1], 1, 1), NOT_EXCLUDED),
        (x_leads, premised([-2, 2], 1, 1), NOT_EXCLUDED),
        (x_leads, premised([-1, 2], 1, 1), NOT_EXCLUDED),
        (y_leads, premised([-1, 1], 1, 1), NOT_EXCLUDED),
        (y_leads, premised([1, -1], 1, -1), NOT_EXCLUDED),
    ];
    assert_all_rejected("reachable", false, &rows);
}

#[test]
fn a_set_of_remainders_must_be_closed() {
    let set = |modulus: u8, members: Json| json!({"residues": {"modulus": modulus, "members": members}});
    let rows = [
        (DOUBLING, set(3, json!([[1], [2]])), NOT_CLOSED),
        (DOUBLING, set(3, json!([[1]])), NOT_CLOSED),
        (DOUBLING, set(3, json!([[0]])), NOT_CLOSED),
        (DOUBLING, set(3, json!([])), NOT_CLOSED),
        (DOUBLING, set(3, json!([[1], [200]])), OUT_OF_RANGE),
        (DOUBLING, set(3, json!([[1], []])), OUT_OF_RANGE),
        (DOUBLING, set(0, json!([])), "cannot be followed"),
        (DOUBLING, set(65, json!([[1]])), "cannot be followed"),
        (WRAPPING, set(2, json!([[0]])), "cannot be followed"),
    ];
    assert_all_rejected("reachable", false, &rows);
}

#[test]
fn a_search_is_fenced_only_by_weights_that_never_rise() {
    let search = |fences: Json| json!({"exhaustive": {"fences": fences}});
    let there_and_back = "track x as integers; move: x += 3; move: x -= 5; start x = 0; goal x = 1";
    let open_ended = "track x as integers; move: x += 2; start x = 0; goal when x > 3";
    // At the last cell the guard is settled before it reads off the board, so the move is legal there.
    let at_the_edge = "board row 2 of lamps; move inside for i in 2..2 if [i] = on or [i+1] = on: flip [1]; \
                       start all on; goal [1] = off, [2] = on";
    let rows = [
        (EVEN_STEPS, search(json!([])), "the search reaches the goal after 3 moves"),
        (EVEN_STEPS, search(json!([[-1]])), "the search reaches the goal after 3 moves"),
        (there_and_back, search(json!([[-1]])), "move 2() can raise a weight that should never rise"),
        (open_ended, search(json!([[-1]])), NOT_EXCLUDED),
        (at_the_edge, search(json!([])), "the search reaches the goal after 1 moves"),
    ];
    assert_all_rejected("reachable", false, &rows);
}

#[test]
fn a_search_from_the_goal_needs_few_goals_and_moves_that_can_be_undone() {
    let cannot = "the moves cannot be followed backwards";
    let rules = [
        (EVEN_STEPS, "the search reaches the goal after 3 moves"),
        (DOUBLING, "the search reaches the goal after 4 moves"),
        (WRAPPING, "the search reaches the goal after 2 moves"),
        (TWO_GOALS, "the search reaches the goal after 2 moves"),
        ("track x as counts; move: x += 1; start x = 0; goal when x > 3", cannot),
        ("track x as counts; move: x = 7; start x = 0; goal x = 7", cannot),
        ("track x as mod 4; move: x *= 2; start x = 3; goal x = 2", cannot),
        ("track x, y as counts; move: x += y, y += x; start all 1; goal all 2", cannot),
        ("track x as counts; move: x = (x div 2); start x = 3; goal x = 1", cannot),
    ];
    assert_all_rejected(
        "reachable",
        false,
        &rules.map(|(rules, why)| (rules, json!({"backwards": {}}), why)),
    );
    let roundabout =
        json!({"fewest": {"sequence": [{"moves": ["2()"], "times": 3}], "lower_bound": {"backwards": {}}}});
    let doubling = "track x as counts; move: x *= 2; move: x += 1; start x = 1; goal x = 4";
    assert_all_rejected(
        "fewest moves",
        3,
        &[(doubling, roundabout, "the search reaches the goal after 2 moves")],
    );
}

#[test]
fn a_failed_tiling_must_try_every_tile_at_a_bare_square() {
    let (three, four) = ("board row 3 of squares; tile:; | ##", "board row 4 of squares; tile:; | ##");
    assert_proved(&format!("{three}; ask tileable"), &entry("tileable", false, json!({"no_tiling": [0, 2]})));
    let stages = [json!([]), json!([0]), json!([0, 2]), json!([0, 1]), json!([0, null]), json!([0, 2, 4])];
    assert_all_rejected("tileable", false, &stages.map(|list| (four, json!({"no_tiling": list}), BAD_TREE)));
    let rows = [(EVEN_STEPS, json!({"no_tiling": [0]}), "this is not a bare board to be tiled")];
    assert_all_rejected("reachable", false, &rows);
}

#[test]
fn a_stuck_start_must_be_a_position_that_is_stuck() {
    let lamp = "track x as lamps; move: flip x; goal x = on";
    let countdown = "track x as counts; move: x -= 1; goal x = 0";
    let stuck = |start: Json| json!({"stuck": {"start": start, "invariants": [invariant(2, &[1])]}});
    let search = json!({"exhaustive": {"fences": []}});
    let rows = [
        (lamp, stuck(json!([0])), "changes the weighted sum"),
        (lamp, stuck(json!([2])), "the given start is not a position"),
        (lamp, stuck(json!([])), "the given start is not a position"),
        (lamp, json!({"all_starts": {}}), "the evidence gives the value true"),
        (countdown, json!({"all_starts": {}}), "there are infinitely many starts"),
        (
            countdown,
            json!({"stuck_at": {"start": [-1], "evidence": search}}),
            "the given start is not a position",
        ),
        (
            countdown,
            json!({"stuck_at": {"start": [2], "evidence": search}}),
            "the search reaches the goal after 2 moves",
        ),
        (
            countdown,
            json!({"stuck_at": {"start": [0], "evidence": {"move_counts": []}}}),
            "cannot settle `always solvable`",
        ),
    ];
    assert_all_rejected("always solvable", false, &rows);
}

#[test]
fn each_class_of_exponents_needs_an_argument_for_all_its_members() {
    // 12 * 4^j has one factor 3, while 9 * 4^j is a square and 2 * 4^j a power with any odd exponent.
    let text = |start: i64| {
        format!(
            "let k = 2; track x as counts; move: x *= 4; start x = {start}; goal when power(x, k); \
             claim for k in 2..: not reachable"
        )
    };
    let claim = |from: i64, classes: &Json| {
        let evidence = json!({"powers": {"from": from, "classes": classes}});
        json!({"value": true, "facts": [fact("reachable", json!({"open": "k"}), evidence)]})
    };
    let (blocked, too_large) = (json!({"blocked": invariant(2, &[1])}), json!([{"too_large": [0, 1]}]));
    assert_proved(&text(12), &claim(2, &too_large));
    let rows = [
        (9, 2, too_large, "the exponent may still divide the invariant"),
        (9, 2, json!([{"too_large": []}]), "the exponent may still divide the invariant"),
        (2, 2, json!([{"too_large": [1]}]), "changes the weighted sum"),
        (2, 2, json!([blocked]), NOT_SEPARATED),
        (2, 2, json!([blocked, blocked]), NOT_SEPARATED),
        (
            2,
            2,
            json!([blocked, {"recipe": [{"move": "1()", "first": 1, "step": 0}]}]),
            "the moves do not end at the goal",
        ),
        (
            2,
            2,
            json!([blocked, {"recipe": [{"move": "1()", "first": 1, "step": -1}]}]),
            "a count is negative",
        ),
        (
            2,
            2,
            json!([blocked, {"recipe": [{"move": "1()", "first": 1, "step": 1}]}]),
            "the claim fails for k = 3",
        ),
        (2, 2, json!([]), OUT_OF_RANGE),
        (2, 0, json!([blocked]), OUT_OF_RANGE),
        // The exponents below `from` need facts of their own.
        (9, 3, json!([{"too_large": [0, 1]}]), "no fact settles `reachable` for k = 2"),
    ];
    for (start, from, classes, reason) in rows {
        assert_rejected(&text(start), &claim(from, &classes), reason);
    }
}
