//! What each construct of the puzzle language means.

mod blackboards;
mod boards;
mod refusals;
mod unreserved;
mod words;

use invarium::{Options, Puzzle, Status};

/// The proved values, in JSON, with spaces between them.
fn values(puzzle: &Puzzle) -> Result<String, String> {
    let report = puzzle.prove(&Options::new()).map_err(|error| error.to_string())?;
    if let Some(answer) = report.answers().iter().find(|answer| answer.status != Status::Proved) {
        return Err(format!("{answer:?}"));
    }
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    Ok(itertools::join(json["answers"].as_array().unwrap().iter().map(|answer| &answer["value"]), " "))
}

/// In these tables, `; ` stands for a line break.
fn parse(lines: &str) -> Result<Puzzle, String> {
    Puzzle::parse(&lines.replace("; ", "\n")).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(source, expected)| {
        let found = parse(source).and_then(|puzzle| values(&puzzle));
        (found.as_deref() != Ok(expected)).then(|| format!("\n{source}\n  gave {found:?}, not {expected}"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_pinned_picture_lies_only_as_drawn() {
    let from = |start: &str| {
        format!("board row 4 of lamps; move pinned: | ##..; start | {start}; goal all off; ask reachable")
    };
    assert_values(&[
        (&from("..##"), "false"),
        (&from("##.."), "true"),
        ("board ring 4 of lamps; move pinned: | #.#; move pinned: | ....; ask rank", "1"),
        (
            "board grid 2 x 3 of pegs; move pinned:; | 0 -1; | 1 0; start all 0, [1, 2] = 1; goal all 0, [2, 1] = 1; ask fewest moves",
            "1",
        ),
        (
            "let k = 2; board grid -k..k x 0..k of counts; move pinned:; | . .; | . 3; start all 0; goal all 0, [1 - k, 1] = 6; \
          ask for k in 1..2: fewest moves",
            "[2,2]",
        ),
        ("board drawn of lamps:; | .#; | ##; move pinned:; | .#; | #.; ask rank", "1"),
        ("board row 2 of lamps; move pinned clipped: | .#.#; move inside pinned: | #.#; ask rank", "1"),
        ("let pinned = 3; board row pinned of lamps; move pinned: | ##.; ask rank", "1"),
    ]);
}

#[test]
fn a_picture_that_cannot_be_taken_for_a_wiring_slides() {
    assert_values(&[
        ("board row 4 of lamps; move: | ##; ask rank", "3"),
        ("let n = 4; board row n of lamps; move: | ##..; ask rank", "3"),
        ("board row 4 of lamps; move: | #..#; move: | ....; ask rank", "1"),
        ("board row 3 of lamps; move clipped: | .##; ask rank", "3"),
        ("board row 3 without [3] of lamps; move: | ##.; ask rank", "1"),
        ("board drawn of lamps:; | ##; | #.; move:; | ##; | ..; ask rank", "1"),
        ("board ring 4 without [4] of lamps; move: | ###.; ask rank", "1"),
        ("board row 4 of squares; tile: | ##..; ask tileable", "true"),
    ]);
}

#[test]
fn a_picture_that_looks_pinned_but_would_slide_is_refused_with_both_cures() {
    let puzzles = [
        "board row 4 of lamps; move: | ##..",
        "board ring -1..1 of integers; move inside: | 0 1 -1",
        "board grid 2 x 2 of lamps; move rotated:; | .#; | .#",
        "board grid 2 x 1 of counts; move:; | 12; | 0",
        "board drawn of lamps:; | ##; | #.; move:; | #.; | ..",
    ];
    for lines in puzzles {
        let error = Puzzle::parse(&lines.replace("; ", "\n")).expect_err(lines);
        assert!(
            ["`pinned`", "trim"].iter().all(|cure| error.hint().unwrap().contains(cure)),
            "{lines}: {error}"
        );
    }
}

#[test]
fn states_are_constants_that_wrap_and_have_letters() {
    assert_values(&[
        ("board row 3 of {white, black}; start | wBw; ask [2] = black; ask total", "true 1"),
        ("board row 4 of {red, green, blue}; start | b . # 2; ask total", "5"),
        ("board grid 2 x 1 of {red, green, blue}; start; | g; | b; ask total", "3"),
        ("board row 2 of {white, black}; move: flip [1]; start all white; goal | b?; ask fewest moves", "1"),
        ("track a as {red, green, blue}; move: a += 1; start a = blue; goal a = red; ask fewest moves", "1"),
        ("track a, b as {up, down}; track c as {up, left, right}; ask up + down + right", "3"),
        ("track a as {off, on, broken}; ask broken", "2"),
    ]);
    let refused = [
        ("track a as {up, down}; track c as {down, left}", "already declared"),
        ("track a as {up, up}", "already declared"),
        ("let up = 0; track a as {up, down}", "already declared"),
        ("track a as {on, off}", "reserved"),
        ("track a as {equal, unequal}", "all equal"),
        ("track a as {0, 1}", "name of a state"),
        ("board row 2 of {black, blue}; start | bb", "not an entry"),
        ("board row 2 of {white, black}; start | wx", "not an entry"),
        ("board row 3 of {white, black}; move: | bb", "not an entry"),
        ("board row 2 of lamps; start | ox", "not an entry"),
    ];
    for (lines, cause) in refused {
        assert!(parse(lines).unwrap_err().contains(cause), "{lines}");
    }
}

#[test]
fn the_authors_words_change_no_answer_and_take_no_name_away() {
    assert_values(&[
        (
            "source \"Folklore\"; ask \"Which?\": which n in 1..4: n > 2; hint \"a\"; hint \"b\"; solution \"c\"",
            "[3,4]",
        ),
        ("claim \"Show it.\": for n in 1..4: n > 0", "true"),
        ("let source = 2; ask 1 +; source", "3"),
        ("track a,; hint as counts; start a = 1,; hint = 2; ask total", "3"),
        ("ask sum(; solution for solution in 1..3)", "6"),
    ]);
    let refused = [
        ("hint \"a\"; ask 1", "no question above"),
        ("ask \"Why?\"", "expected `:`"),
        ("ask \" \": 1", "empty"),
        ("ask 1; hint try parity", "expected a string"),
        ("source \"a\"; source \"b\"", "only one"),
    ];
    for (lines, cause) in refused {
        assert!(parse(lines).unwrap_err().contains(cause), "{lines}");
    }
}

#[test]
fn arithmetic_is_exact() {
    assert_values(&[
        ("ask 1 + 2 * 3; ask 10 - 3 - 2; ask 24 / 4 / 2; ask 12 / 2 * 3", "7 5 3 18"),
        ("ask -2^2; ask 2^3^2; ask (-2)^3; ask 0^0; ask 2 * -3", "-4 512 -8 1 -6"),
        ("ask 7 div 2; ask -7 div 2; ask 7 div -2", "3 -4 -4"),
        ("ask -7 mod 3; ask 7 mod -3; ask (1 + 4) mod 3; ask 1 xor 2 xor 7", "2 1 2 4"),
        ("ask 2^53; ask 2^64", r#"9007199254740992 "18446744073709551616""#),
        ("ask abs(-3); ask min(4, 2, 9); ask max(4, 2, 9); ask gcd(12, -18, 0)", "3 2 9 6"),
        ("ask prime(2^61 - 1); ask prime(1); ask prime(-7)", "true false false"),
        ("ask power(-8, 3); ask power(-4, 2); ask power(0, 5); ask power(7, 1)", "true false true true"),
        ("ask on; ask off; ask plus; ask minus", "1 0 0 1"),
    ]);
}

#[test]
fn conditions_group_and_stop_as_stated() {
    assert_values(&[
        ("ask 1 <= 3 <= 5; ask 1 <= 7 <= 5; ask 3 > 2 > 1; ask 1 != 2", "true false true true"),
        ("ask 1 = 1 or 1 = 2 and 1 = 3; ask not 1 = 1 or 1 = 1; ask not 1 = 2 and 1 = 2", "true true false"),
        ("ask 1 = 1 or 1 = 1 implies 1 = 2; ask 1 = 2 iff 1 = 1 and 1 = 3", "false true"),
        ("ask 1 = 2 and 1/0 = 1; ask 1 = 1 or 1/0 = 1; ask 1 = 2 implies 1/0 = 1", "false true true"),
        ("ask 3 + 4 = -2 (mod 3); ask 7 != 1 (mod 3); ask not 7 = 1 (mod 3)", "true false false"),
        ("ask 7 mod 3 = 1; ask 7 mod 3 = 4 mod 3; ask 4 = (4 mod 3)", "true true false"),
    ]);
}

#[test]
fn binders_run_in_the_stated_order() {
    assert_values(&[
        ("ask for i in 2..4: i; ask for i in 4..2: i; ask for i in {3, 1, 3}: i", "[2,3,4] [] [3,1]"),
        ("ask which i in 1..3, j in i..3: i + j = 4", "[[1,3],[2,2]]"),
        ("ask sum(i for i in 1..9 if prime(i)); ask count(i > 2 for i in 1..9)", "17 7"),
        (
            "ask all(i = 0 for i in 1..0); ask any(i = 1 for i in 1..0); ask sum(i for i in {})",
            "true false 0",
        ),
        ("board grid 2 x 2 without [1, 2] of lamps; ask for r, c in board: 10*r + c", "[11,21,22]"),
        ("board row -1..1 of lamps; ask for i in board: i", "[-1,0,1]"),
        ("board triangle 2 of lamps; ask for r, c in board: 10*r + c", "[11,21,22]"),
        ("board drawn of lamps:; | .#; | ##; ask for r, c in board: 10*r + c", "[12,21,22]"),
        ("board ring 3 of lamps; ask for i, j in edges: 10*i + j", "[12,23,31]"),
        ("board row 3 of lamps; ask for i, j in edges: 10*i + j", "[12,23]"),
        ("board graph 3 with 3-1, 1-2, 1-3 of lamps; ask for i, j in edges: 10*i + j", "[31,12]"),
        ("board grid 3 x 3 of lamps; ask for r in 1..2: sum(1 for a, b in neighbours(r, r))", "[2,4]"),
        ("board triangle 5 of lamps; ask sum(1 for a, b in neighbours(3, 2))", "6"),
        ("let n = 1; board ring n of lamps; ask for n in 1..3: sum(1 for j in neighbours(1))", "[0,1,2]"),
    ]);
}

#[test]
fn statements_begin_lines_and_other_words_are_free() {
    assert_values(&[
        ("ask 1; + 2; ;    # a comment; * 3;    ask 4 # another", "7 4"),
        ("story \"No # comment,; ask no question\"; ask 1", "1"),
        ("let first = 1; let last = 2; let x = 3; ask first + last + x", "6"),
        (
            "let in = 1; let for = 2; let which = 4; ask for; ask which + 1; ask for in in 1..2: in",
            "2 5 [1,2]",
        ),
        ("let edges = 3; let row = 2; board row row of lamps; ask sum(i for i in edges..4)", "7"),
        ("let x = 2; board grid x x x of lamps; ask invariants", "[2,2,2,2]"),
        (
            "track flip, leave, when as mod 3; move: flip += 1, leave += 1; goal when = 1, flip = 0, leave = 0; ask solvable starts",
            "3",
        ),
        ("let only = 1; heaps 5; move if heap > 1: leave only; play last move wins; ask grundy", "1"),
    ]);
}

#[test]
fn parameters_follow_binders_and_are_evaluated_when_needed() {
    assert_values(&[
        ("let n = 3; let m = n + 1; ask for n in 1..2: m; ask m", "[2,3] 4"),
        ("let n = 3; board row n of lamps; move: | ##; ask sum(rank for n in 2..4); ask rank", "6 2"),
        ("let bad = 1/0; ask 1", "1"),
        ("let n = 5; let half = n / 2; ask for n in {2, 4}: half", "[1,2]"),
        ("board row 2 of lamps; move: flip [1]; start [9] = 1; goal all 1/0; ask rank", "1"),
        ("board row 2 of lamps; move: flip [1]; start [9] = 1; goal all off; ask solvable starts", "2"),
    ]);
    let mut puzzle = parse("let n = 1/0; let m = n + 1; ask m; ask for n in 1..1: m").unwrap();
    puzzle.set("N", "10^3").unwrap();
    assert_eq!(values(&puzzle).unwrap(), "1001 [2]");
}

#[test]
fn positions_apply_in_order() {
    assert_values(&[
        (
            "board row 3 of integers; start all 7, [i] = i for i in board if i > 1, [3] = 0; ask for i in board: [i]",
            "[7,2,0]",
        ),
        ("board row 2 of integers; track t as integers; start all 5; ask total; ask t", "10 5"),
        ("board row 2 of integers; track t as integers; start all 5, t = 1; ask all equal", "true"),
        ("track a, b as integers; start a = 2, b = 3; ask total; ask all equal", "5 false"),
        ("track a as mod 3; start a = -1; ask a", "2"),
        ("board ring 3 of integers; start [i] = i for i in board; ask [0]; ask [4]", "3 1"),
        ("board torus 2 x 3 of integers; start; | 123; | 456; ask [0, 0]; ask [3, 5]", "6 2"),
        ("board ring 3 of integers; start; | 2 -1 1; ask which i in board: stays positive(i)", "[1,3]"),
    ]);
}

#[test]
fn pictures_split_at_spaces_or_into_characters() {
    assert_values(&[
        ("board row 3 of integers; start:; | #.7; ask for i in board: [i]", "[1,0,7]"),
        ("board row 3 of integers; start; | 12 -3 .; ask for i in board: [i]", "[12,-3,0]"),
        ("board row 3 of signs; start; | +--; ask for i in board: [i]", "[0,1,1]"),
        ("board grid 2 x 1 of integers; start; | 12; | -34; ask total", "-22"),
        ("board grid 2 x 1 of integers; move:; | 12; | 18; ask invariants", "[6,0]"),
        ("board row 2 of integers; move:; | 12; ask invariants", "[0]"),
        ("board row 2 of integers; move:; | +12; ask invariants", "[12,12]"),
        ("board triangle 2 of integers; start; |  12; | 3 4; ask [1, 1]; ask [2, 2]", "12 4"),
        ("board grid 2 x 2 without [1, 1] of integers; start; | .2; | 34; ask total", "9"),
        ("board row 3 of lamps; goal; | ?#?; ask solvable starts", "4"),
        ("board row 2 of lamps; start; | ##; # a comment; ask total", "2"),
    ]);
}

#[test]
fn options_decide_where_a_move_goes() {
    assert_values(&[
        ("board grid 2 x 2 of lamps; move: | ##; ask rank", "2"),
        ("board grid 2 x 2 of lamps; move rotated: | ##; ask rank", "3"),
        ("board row 2 of integers; move rotated: | 1 2; ask invariants", "[3]"),
        ("board grid 2 x 2 of lamps; move reflected:; | #.; | ##; ask rank", "2"),
        ("board grid 2 x 3 of squares; tile rotated reflected:; | ##.; | .##; ask rank", "2"),
        ("board row 2 of lamps; move: | .#.; ask rank", "2"),
        ("board ring 3 of integers; move: | ##; ask invariants", "[2]"),
        ("board grid 5 x 5 of lamps; move clipped:; | .#.; | ###; | .#.; ask rank", "23"),
        ("board row 3 of lamps; move clipped for i in board: flip [i], [i+1]; ask rank", "3"),
        ("board row 3 of lamps; move inside for i in board: flip [i], [i+1]; ask rank", "2"),
        ("board row 3 of lamps; move for i in board if i < 3: flip [i], [i+1]; ask rank", "2"),
        ("board ring 2 of lamps; move for i in board: flip [i], [i+2]; ask rank", "0"),
    ]);
}

#[test]
fn changes_and_goals() {
    assert_values(&[
        ("track a, b as integers; move: a += 4, b -= 6; ask invariants", "[2,0]"),
        ("track a as mod 4; track b as integers; move: a += 2; ask rank; ask invariants", "1 [2,0]"),
        ("track x as counts; move: x *= 6; start x = 5; ask rank; ask invariants", "1 [0,0]"),
        (
            "board ring 4 of lamps; move for i in board: flip [i], flip [j] for j in neighbours(i); ask rank",
            "4",
        ),
        ("board row 3 of mod 3; goal all equal; ask solvable starts", "3"),
        ("track a as mod 6; move: a += 2; goal a = 1; ask solvable starts; ask always solvable", "3 false"),
        ("track a as mod 6; start a = 1; goal when a = 1; ask reachable", "true"),
        (
            "track a as mod 6; move: a += 2; start a = 0; goal a = 1; ask reachable; ask fewest moves",
            "false null",
        ),
        (
            "track a as mod 6; move: a += 2; goal a = 0; claim for every start: reachable iff a = 0 (mod 2)",
            "true",
        ),
    ]);
}

#[test]
fn games_and_circles() {
    assert_values(&[
        ("heaps 3, 5; move for k in 1..heap: leave heap - k; play last move wins; ask grundy", "6"),
        (
            "heaps 8, i for i in 1..2; move for k in 1..heap: leave heap - k; play last move wins; ask grundy",
            "11",
        ),
        ("heaps 1; move: leave heap - 2; play last move wins; ask first player wins", "false"),
        ("heaps 1, 1; move: leave heap - 1; play last move loses; ask first player wins", "true"),
        ("heaps 1, 1; move: leave only heap - 1; play last move wins; ask first player wins", "true"),
        ("heaps 4; move for p in splits(heap, 2): leave p; play last move wins; ask grundy", "1"),
        ("let n = 1; heaps n; octal 0.77; play last move wins; ask for n in 1..6: grundy", "[1,2,3,1,4,3]"),
        (
            "track a as counts; move for k in 1..2: a -= k; start a = 3; goal a = 0; play goal wins; ask first player wins",
            "false",
        ),
        (
            "track h as counts; move: h -= 15, h += 14; start h = 14; play last move wins; ask first player wins",
            "false",
        ),
        (
            "track a, b as counts; move if a > b: a = b, b = a; move if b = 2: b = 0; start a = 2, b = 0; play last move wins; ask first player wins",
            "false",
        ),
        ("circle 41 remove every 3 counting from 1; ask survivor; ask removed(1)", "31 3"),
        ("circle 0..4 remove every 2 starting with 0; ask for j in 1..5: removed(j)", "[0,2,4,3,1]"),
    ]);
}

#[test]
fn what_could_be_misread_is_refused() {
    let wrong = [
        "ask 1 + 2 mod 3",
        "ask 1 mod 2 + 3",
        "ask 2 * 3 div 2",
        "ask 8 div 2 div 2",
        "ask 2^3 mod 5",
        "ask 5 mod 2^3",
        "ask 1 xor 2 - 3",
        "ask 1 xor 2 mod 3",
        "ask 1 = 1 implies 1 = 2 implies 1 = 3",
        "ask 1 = 1 iff 1 = 2 implies 1 = 3",
        "ask 4 = 1 mod 3",
        "ask 0 < 1 < 5 mod 3",
        "ask 2²^3",
        "ask max(1,000)",
        "ask 7 / 2",
        "ask 2^-1",
        "ask (1 = 1) + 1",
        "ask 1 and 2",
        "track a as mod 3; start a = 0; ask a = -1",
        "board row 1 of signs; start; | 1; ask total",
        "board row 1 of signs; move: [1] *= -1; ask rank",
        "board ring 3 of lamps; move: flip [1], [j] for j in 2..3; ask rank",
        "track a as integers; move: a =- 1; ask 1",
        "board grid 3 x 3 of squares; tile:; |  ##; | ##; ask rank",
        "board grid 3 x 3 of squares; tile:; | ##; #.; ask rank",
        "let n = 1; ask for k in 1..2: n",
        "let n = 1; board row n of lamps; ask any(rank = 1 for k in 1..2)",
        "board row 2 of lamps; start all 0; ask [3]",
        "board row 2 of pegs; start all 2; ask total",
        "let rank = 1; ask 1",
        "let on = 1; ask 1",
        "let sum = 1; ask 1",
        "let xor = 1; ask 1",
        "let goal = 1; ask 1",
    ];
    for source in wrong {
        let refused = parse(source).map_or(true, |puzzle| puzzle.prove(&Options::new()).is_err());
        assert!(refused, "{source}");
    }
}
