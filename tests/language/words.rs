//! Words, and moves that rewrite them.

use crate::assert_values;

#[test]
fn a_word_is_made_of_strings_and_their_powers() {
    assert_values(&[
        (r#"let n = 2; word "AB"^3 "C"^n "D"^(n - 2) "é"; ask size; ask occurrences("BC")"#, "9 1"),
        (r#"word "aAa"; ask occurrences("a"); ask occurrences("A")"#, "2 1"),
        (r#"word "AAAA"; ask occurrences("AA"); ask occurrences("AAAAA")"#, "3 0"),
        (r#"word ""; move if size < 2: "" -> "A"; ask outcomes(size)"#, "[2]"),
    ]);
}

#[test]
fn a_move_rewrites_one_place_or_the_whole() {
    assert_values(&[
        (r#"word "AAA"; move: "A" -> "B"; goal word "BBB"; ask fewest moves"#, "3"),
        (r#"word "AAA"; move whole: "A" -> "B"; ask outcomes(moves)"#, "[0]"),
        (r#"word "ABAB"; move whole: x "B" -> x; ask outcomes(size)"#, "[3]"),
        (r#"word "B"; move: "AA" <-> "B"; goal word "AA"; ask fewest moves; ask always ends"#, "1 false"),
        (r#"word "B"; move: "AA" -> "B"; goal word "AA"; ask reachable"#, "false"),
        (r#"word "AAAAAB"; move for k in 2..3: "A"^k "B" -> "B"; ask outcomes(size)"#, "[1,2]"),
    ]);
}

#[test]
fn a_name_is_any_word_and_the_same_wherever_it_comes() {
    assert_values(&[
        (r#"word "AB"; move whole: "A" x "B" -> x; ask outcomes(size)"#, "[0]"),
        (r#"word "ABCAB"; move whole: x "C" x -> x; ask outcomes(size)"#, "[2]"),
        (r#"word "ABCBA"; move whole: x "C" x -> x; ask outcomes(size)"#, "[5]"),
        (r#"word "ABCA"; move whole: x "C" y -> y x x; goal word "AABAB"; ask fewest moves"#, "1"),
    ]);
}

#[test]
fn a_pattern_may_cross_the_join_of_a_ring_but_not_lap() {
    assert_values(&[
        (r#"word "ABC" in a ring; goal word "CAB"; ask fewest moves"#, "0"),
        (r#"word "ABC" in a ring; goal word "CBA"; ask reachable"#, "false"),
        (r#"word "ABC" in a ring; move: "CA" -> ""; ask occurrences("CA"); ask outcomes(size)"#, "1 [1]"),
        (r#"word "AB" in a ring; move: "ABA" -> ""; ask occurrences("ABA"); ask outcomes(size)"#, "0 [2]"),
        (r#"word "ABC" in a ring; move whole: "C" x "B" -> x; goal word "A"; ask fewest moves"#, "1"),
    ]);
}

#[test]
fn every_start_is_a_word_of_the_same_length_in_the_files_letters() {
    assert_values(&[
        (
            r#"word "AB"; move: "A" -> "B"; goal word "BB"; ask always solvable; ask solvable starts"#,
            "true 4",
        ),
        (r#"word "AB"; move: "A" -> "B"; move: "C" -> "C"; goal word "BB"; ask always solvable"#, "false"),
        (r#"word "AAB" in a ring; move: "A" -> "B"; goal word "BBB"; ask solvable starts"#, "4"),
        (r#"word "AAB"; move: "AB" -> "BA"; goal word "BAA"; claim for every start: reachable"#, "false"),
    ]);
}

#[test]
fn a_trend_speaks_of_words_of_any_length() {
    assert_values(&[(
        r#"word "A"; move: "AAA" -> "A"; ask size never changes; ask (size mod 2) never changes"#,
        "false true",
    )]);
}

#[test]
fn a_game_may_lengthen_or_shorten_the_word() {
    assert_values(&[
        (r#"word "AA"; move: "AA" -> "B"; play last move wins; ask grundy"#, "1"),
        (r#"word "A"; move: "A" -> "BB"; play last move wins; ask grundy"#, "1"),
    ]);
}
