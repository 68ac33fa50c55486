//! Numbers on a blackboard.

use crate::assert_values;

#[test]
fn the_start_keeps_zeros_negative_numbers_and_repeats_but_no_order() {
    assert_values(&[
        ("blackboard 3, 0, -2, 3; ask size; ask total; ask count(x = 3 for x in blackboard)", "4 4 2"),
        ("blackboard 9, i * i for i in 1..4 if i != 2; ask size; ask total", "4 35"),
        ("blackboard 2, 1, 2; goal blackboard 2, 2, 1; ask fewest moves", "0"),
        ("blackboard 2, 1, 2; goal blackboard 1, 2; ask reachable", "false"),
        ("blackboard 4, -1 of mod 3; goal blackboard 1, 2; ask total; ask fewest moves", "3 0"),
        ("blackboard i for i in 1..0; ask size; ask total", "0 0"),
    ]);
}

#[test]
fn entries_are_taken_in_any_order_and_each_only_once() {
    assert_values(&[
        ("blackboard 1, 5; move take a, b: write a - b; ask outcomes(total)", "[-4,4]"),
        ("blackboard 5, 5; move take a, b if a = b: write 1; ask outcomes(total)", "[1]"),
        ("blackboard 5, 6; move take a, b if a = b: write 1; ask outcomes(total)", "[11]"),
        ("blackboard 5; move take a, b: write 0; ask outcomes(moves)", "[0]"),
    ]);
}

#[test]
fn a_write_may_be_empty_repeated_or_left_out() {
    assert_values(&[
        ("blackboard 1, 2, 3; move take a, b: write nothing; ask outcomes(total)", "[1,2,3]"),
        ("blackboard 3; move take a if a = 3: write 10, j for j in 1..a - 1; ask outcomes(total)", "[13]"),
        ("blackboard 1; move if size < 4: write total; ask outcomes(total)", "[8]"),
        (
            "blackboard 2, 3; track s as counts; start s = 0; move take a: s += a; ask outcomes(10 * s + size)",
            "[50]",
        ),
        (
            "blackboard 2; track s as counts; start s = 0; move take a if a = 2: write 1, 7, s += 5; ask outcomes(s + total)",
            "[13]",
        ),
    ]);
}

#[test]
fn a_number_out_of_range_forbids_the_move_unless_it_wraps() {
    assert_values(&[
        ("blackboard 1, 5 of counts; move take a, b: write a - b; ask outcomes(total)", "[4]"),
        ("blackboard 4, 4, 4 of 0..9; move take a, b: write a + b; ask outcomes(size)", "[2]"),
        ("blackboard 4, 4, 4 of mod 5; move take a, b: write a + b; ask outcomes(total)", "[2]"),
        ("blackboard 1, 1, 1; track s as 0..2; start s = 0; move take a: s += 1; ask outcomes(size)", "[1]"),
    ]);
}

#[test]
fn a_move_reads_the_position_before_it_with_the_taken_entries() {
    assert_values(&[
        ("blackboard 3, 4; move take a, b: write 10 * total + size; ask outcomes(total)", "[72]"),
        ("blackboard 3, 4; move take a, b: write max(x for x in blackboard); ask outcomes(total)", "[4]"),
        (
            "blackboard 1, 1; track s as counts; start s = 4; move take a, b: s += 1, write s; ask outcomes(total)",
            "[4]",
        ),
    ]);
}

#[test]
fn a_goal_of_entries_leaves_the_tracked_numbers_free() {
    let rules = "blackboard 1, 1, 2; track s as counts; start s = 7; move take a, b: s += 1, write a + b";
    assert_values(&[
        (&format!("{rules}; goal blackboard 4; ask fewest moves"), "2"),
        (&format!("{rules}; goal all equal; ask fewest moves"), "1"),
        (&format!("{rules}; goal when s = 8 and size = 1; ask reachable"), "false"),
    ]);
}

#[test]
fn every_start_has_as_many_entries_but_a_trend_speaks_of_any_number() {
    let rules = "blackboard 0, 1 of 0..2; move take a, b if a = b: write a; goal when size = 1";
    assert_values(&[
        (
            &format!("{rules}; claim for every start: size = 2; ask always solvable; ask solvable starts"),
            "true false 3",
        ),
        (&format!("{rules}; claim for every start: reachable iff all equal"), "true"),
        (
            "blackboard 1; move take a, b, c: write a + b + c + 1; ask total never changes; ask always(total = 1)",
            "false true",
        ),
    ]);
}

#[test]
fn heaps_have_a_size_and_a_total_too() {
    let rules = "heaps 3, 0, 3, 5; move: leave heap - 1";
    let questions = "ask size; ask total; ask sum(x * x for x in heaps); ask outcomes(size)";
    assert_values(&[(&format!("{rules}; {questions}"), "3 11 43 [0]")]);
}

#[test]
fn a_game_may_lengthen_or_shorten_the_blackboard() {
    assert_values(&[
        ("blackboard 1, 1; move take a, b: write a + b; play last move wins; ask grundy", "1"),
        ("blackboard 2; move take a for k in 1..a - 1: write k, a - k; play last move wins; ask grundy", "1"),
    ]);
}
