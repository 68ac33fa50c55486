//! Boxes, endless boards, rectangles and counted tiles, swaps, sets of cells and the functions over many values.

use crate::assert_values;

#[test]
fn a_cell_of_a_box_has_up_to_six_neighbours() {
    let beside = |cell: &str| format!("ask count(a > 0 for a, b, c in neighbours({cell}))");
    let questions = ["1, 1, 1", "2, 2, 1", "2, 2, 2", "2, 3, 4"].map(beside).join("; ");
    assert_values(&[
        (&format!("board box 3 x 3 x 4 of lamps; {questions}"), "3 5 6 4"),
        (
            "board box 1 x 2 x 3 of counts; start [x, y, z] = 10 * y + z for x, y, z in board; ask [1, 2, 3]; ask total",
            "23 102",
        ),
    ]);
}

#[test]
fn a_game_may_be_played_in_a_box() {
    let rules =
        "board box 1 x 1 x 2 of pegs; move inside for x, y, z in board: [x, y, z] -= 1, [x, y, z + 1] += 1";
    let questions = "play last move wins; ask first player wins; claim for every start: first player wins iff [1, 1, 1] > [1, 1, 2]";
    assert_values(&[(&format!("{rules}; start all 0, [1, 1, 1] = 1; {questions}"), "true true")]);
}

#[test]
fn an_endless_board_has_every_cell_past_its_open_ends() {
    let hop = "of counts; move inside for i in board: [i] -= 1, [i - 2] += 1; start all 0, [2] = 1";
    let queue = "board line of counts; move for i in board: [i] -= 1, [i + 1] += 1";
    assert_values(&[
        (&format!("board line {hop}; ask reachable([-2] = 1); ask reachable([-1] = 1)"), "true false"),
        (&format!("board row 0.. {hop}; ask reachable([0] = 1); ask reachable([1] = 1)"), "true false"),
        (&format!("{queue}; start all 0, [i] = 1 for i in board if i <= 0; ask reachable([3] = 2)"), "true"),
        (
            "board line of lamps; move for i in board: flip [i], [i + 1]; start all off; goal all on; ask reachable",
            "false",
        ),
    ]);
}

#[test]
fn the_start_of_an_endless_board_can_be_read() {
    let rules = "board grid 0.. x 0.. of counts; start all 0, [9, 2] = 3, [0, 0] = 1";
    assert_values(&[
        (&format!("{rules}; ask [9, 2]; ask [10^9, 4]"), "3 0"),
        (&format!("{rules}; ask total"), "4"),
        (&format!("{rules}; ask count([r, c] > 0 for r, c in board)"), "2"),
        (&format!("{rules}; claim any([r, c] = 3 for r, c in board)"), "true"),
        (&format!("{rules}; claim all([r, c] < 4 for r, c in board)"), "true"),
    ]);
}

#[test]
fn a_rectangle_gives_its_rows_first_and_a_brick_takes_every_turn() {
    assert_values(&[
        ("board grid 2 x 3 of squares; tile: 1 x 3; ask tileable", "true"),
        ("board grid 2 x 3 of squares; tile: 3 x 1; ask tileable", "false"),
        (
            "let k = 1; board grid 4 x 6 of squares; tile rotated: k x 1; ask which k in 1..7: tileable",
            "[1,2,3,4,6]",
        ),
        ("board box 3 x 2 x 1 of squares; tile: 1 x 2 x 3; ask tileable", "false"),
        ("board box 3 x 2 x 1 of squares; tile rotated: 1 x 2 x 3; ask tileable", "true"),
        ("board box 2 x 3 x 1 of squares; tile rotated: 1 x 2 x 3; ask tileable", "true"),
    ]);
}

#[test]
fn copies_are_counted_in_all_orientations_together() {
    let with = |count: &str| {
        format!(
            "let k = 0; board grid 2 x 4 of squares; tile {count} k: 1 x 2; tile: 2 x 1; ask which k in 0..5: tileable"
        )
    };
    let named = r#"board grid 2 x 3 of squares; tile "D" at least 0 rotated: 1 x 2; tile at most 2: 1 x 1"#;
    assert_values(&[
        (&with("exactly"), "[0,2,4]"),
        (&with("at most"), "[0,1,2,3,4,5]"),
        (&with("at least"), "[0,1,2,3,4]"),
        (&with("at least 3 at most"), "[4,5]"),
        (
            "let k = 0; board grid 3 x 3 without [2, 2] of squares; tile rotated exactly k: 1 x 2; ask which k in 0..5: tileable",
            "[4]",
        ),
        (
            &format!(r#"{named}; ask copies("D"); ask (2 * copies("D") + copies(2) - total) never changes"#),
            "0 true",
        ),
        (&format!("{named}; ask which k in 0..3: reachable(at goal and copies(1) = k)"), "[2,3]"),
    ]);
}

#[test]
fn a_swap_follows_the_changes_to_its_left() {
    let after = |changes: &str| {
        format!(
            "board row 3 of 0..9; track t as 0..1; move clipped if t = 0: t = 1, {changes}; \
            start t = 0, [i] = i for i in board; ask outcomes(100 * [1] + 10 * [2] + [3])"
        )
    };
    assert_values(&[
        (&after("swap [1], [3]"), "[321]"),
        (&after("swap [1], [2], swap [2], [3]"), "[231]"),
        (&after("swap [i], [i + 1] for i in board"), "[231]"),
        (&after("[1] += 5, swap [1], [2]"), "[263]"),
        (&after("swap [1], [2], [1] += 5"), "[713]"),
        (&after("swap [2], [2], swap [0], [1]"), "[123]"),
    ]);
}

#[test]
fn a_set_has_exactly_so_many_cells() {
    let cups = "let k = 1; board row 5 of lamps; move for S in subsets(board, k): flip [i] for i in S; start all on; goal all off";
    assert_values(&[
        (&format!("{cups}; ask for k in 1..6: fewest moves"), "[5,null,3,null,1,null]"),
        (
            "board grid 2 x 3 of lamps; ask for k in {0, 2, 6, 7}: sum(1 for S in subsets(board, k))",
            "[1,15,1,0]",
        ),
        ("board grid 2 x 2 of lamps; ask count(all(r = 1 for r, c in S) for S in subsets(board, 2))", "1"),
        (
            "board row 60 of lamps; move for S in subsets(board, 30): flip [i] for i in S; start all on; goal all off; ask reachable",
            "true",
        ),
    ]);
}

#[test]
fn functions_over_many_values_and_over_none() {
    assert_values(&[
        ("ask product(i for i in 1..0); ask xor(i for i in 1..0); ask lcm(i for i in 1..0)", "1 0 1"),
        ("ask product(i for i in 2..5); ask xor(i for i in 1..6); ask lcm(i for i in 1..6)", "120 7 60"),
        (
            "ask lcm(4, 6, 10); ask lcm(-4, 6); ask lcm(0, 3); ask factorial(0); ask factorial(25) / factorial(23)",
            "60 12 0 1 600",
        ),
        (
            "ask sum(1 for d in digits(0)); ask sum(d for d in digits(-1223)); ask count(d = 0 for d in digits(10^30))",
            "1 8 30",
        ),
        ("track s as counts; start s = d for d in digits(1927); ask s", "7"),
    ]);
}
