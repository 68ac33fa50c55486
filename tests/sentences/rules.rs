//! A page must tell a pupil every move.

use super::{assert_says, proof};

fn with_move(board: &str, rule: &str) -> String {
    format!("board {board}\nmove {rule}\nask rank")
}

#[test]
fn a_written_move_is_told_in_general() {
    let around = "for i in board: flip [i], flip [j] for j in neighbours(i)";
    assert_says(
        &with_move("graph 3 with 1-2, 2-3 of lamps", around),
        &["Choose any lamp i; then flip lamp i, and flip each neighbour of lamp i."],
    );
    assert_says(&with_move("ring 5 of lamps", "for i in board: flip [i], [2*i]"), &["flip lamps i and 2i."]);
}

#[test]
fn the_conventions_that_a_move_relies_on_are_stated() {
    assert_says(&with_move("ring 4 of lamps", "for i in board: flip [i+1]"), &["after 4 comes 1 again"]);
    assert_says(
        &with_move(
            "grid 2 x 2 of {red, amber, green}",
            "for r, c in board: [a, b] += 1 for a, b in neighbours(r, c)",
        ),
        &[
            "is in row r and column c",
            "next to each other in a row or a column",
            "red, then amber, then green, then red again",
        ],
    );
}

#[test]
fn an_exponent_keeps_its_words_and_its_key() {
    assert_says(&with_move("row 2 of mod 3", ": [1] += 2^[2]"), &["Write a(i) for the number in cell i."]);
    assert_says(
        &with_move("row 2 of mod 3", ": [1] += 2^total"),
        &["2 to the power (the sum of all the numbers)"],
    );
}

#[test]
fn a_pinned_picture_is_not_said_to_go_wherever_it_fits() {
    assert_says(&with_move("row 4 of lamps", "pinned: | ##.."), &["in one place only"]);
}

#[test]
fn a_written_move_says_what_happens_at_the_edge() {
    for (option, words) in
        [("clipped", "what falls off the board is left out"), ("inside", "all of this must lie on the board")]
    {
        assert_says(
            &with_move("row 5 of lamps", &format!("{option} for i in board: flip [i-1], [i+1]")),
            &[words],
        );
    }
}

#[test]
fn a_picture_of_pegs_is_put_into_words_and_has_a_key() {
    for (picture, words) in [
        ("| -1 -1 +1", "- Jump a peg over a neighbour to an empty hole, and remove that neighbour,"),
        ("| -1 . +1", "- Move a peg to an empty hole,"),
        ("| -1 +1 -1", "- Remove two pegs and add one peg,"),
        ("| -1 -1 . +1", "- Remove two pegs and add one peg,"),
        ("| -1 -1", "- Remove two pegs,"),
        ("| -2 +1", "- Make the changes drawn below,"),
    ] {
        let key = "how many pegs that hole gains or loses";
        assert_says(&with_move("row 5 of pegs", &format!(": {picture}")), &[words, key]);
    }
}

#[test]
fn a_drawn_board_is_below_only_if_it_is_drawn() {
    assert_says(
        &with_move("drawn of lamps:\n| ##\n| ##", ": | ##"),
        &["The board is a grid of 2 × 2 lamps."],
    );
    assert_says(&with_move("drawn of lamps:\n| ##\n| #.", ": | ##"), &["The board below has 3 lamps. o o o"]);
}

#[test]
fn a_parameter_that_only_an_inner_binder_sets_is_not_stated_as_fixed() {
    let source = "let n = 2\nboard row n of lamps\nmove: | ##\nask sum(rank for n in 2..3)";
    assert_says(source, &["Here n = 2, unless a question says otherwise."]);
}

#[test]
fn named_states_are_told_by_name() {
    assert_says(
        "board row 3 of {white, black}\ntrack a as {up, down}\ntrack b as {left, right}\nmove: flip [1], [2]\n\
         start all 0, [1] = black, b = right\ngoal all 0, b = right\nask reachable",
        &[
            "Each is white or black.",
            "cell 1 black, and the others white",
            "b = right",
            "cells that are black",
        ],
    );
}

#[test]
fn states_get_their_numbers_where_the_rules_calculate_with_them() {
    let key = "0 is red, 1 is green and 2 is blue";
    let colours = |rest: &str| format!("board row 3 of {{red, green, blue}}\nstart all red\n{rest}\nask 1");
    for rest in [
        "move: [1] += 2",
        "move: | 1 2",
        "move if [1] < [2]: [1] = red",
        "goal when total = 2",
        "ask blue + 1",
    ] {
        assert_says(&colours(rest), &[key]);
    }
    assert!(!proof(&colours("move if [1] = red: [2] = blue")).contains(key));
}

#[test]
fn an_example_never_stands_for_a_move_that_it_does_not_tell() {
    let varied =
        |rule: &str| format!("let n = 5\nboard ring n of lamps\nmove {rule}\nask for n in 5..6: rank");
    let long = "track a, b, c, d, e, f, g, h, k as integers\n\
                move: a += 1, b += 2, c += 3, d += 4, e += 5, f += 6, g += 7, h += 8, k -= 9\nask rank";
    let cases = [
        (with_move("ring 4 of mod 5", "for i in board: [i] += i"), "add i to cell i"),
        (
            with_move("torus 3 x 3 of lamps", "for r, c in board: flip [r, c], [c, r + 1]"),
            "flip lamps (r, c) and (c, r + 1)",
        ),
        (with_move("row 30 of lamps", ": flip [i] for i in 1..30 if i != 20"), "such that i ≠ 20"),
        (varied("if n mod 2 = 1: flip [1]"), "If n is odd"),
        (varied("for i in board: flip [i], [i-1]"), "lamps i and i − 1"),
        (long.into(), "take 9 from k"),
        (
            "let n = 1\nheaps n, n + 34\noctal 0.07\nplay last move wins\nask for n in 1..2: grundy".into(),
            "heaps of n and n + 34",
        ),
    ];
    cases.iter().for_each(|(source, words)| assert_says(source, &[words]));
}

#[test]
fn each_list_of_states_keeps_its_own_names() {
    let clothes = "track hat as {white, black}\ntrack coat as {red, green}\nmove: hat = black, coat = green\nstart all 0\nask hat";
    assert_says(clothes, &["Set hat to black, and set coat to green"]);
    let game = "board row 2 of {white, black}\ntrack turn as {left, right}\nmove if [1] = white: flip [1], turn\n\
                start all 0\nplay last move wins\nask losing positions\nask \"Who wins?\": first player wins";
    assert_says(game, &["[bb] with right", "Who wins? The first player wins."]);
}
