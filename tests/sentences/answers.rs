//! Questions and their short answers.

use super::assert_says;

#[test]
fn a_long_range_is_put_into_words_like_a_short_one() {
    let first = "1".repeat(34);
    assert_says(
        &format!("ask which n in {first}..: n mod 2 = 0"),
        &[&format!("For which n from {first} onwards is")],
    );
}

#[test]
fn a_table_without_end_does_not_hide_a_late_change() {
    assert_says("ask for n in 1..: n > 1000", &["Exactly when n ≥ 1001.", "The table goes on for ever."]);
    assert_says("ask for n in 1..205: n * n", &["The table goes on for 5 more rows."]);
}

#[test]
fn a_function_with_few_values_is_told_case_by_case() {
    let source = "let n = 11\nboard ring n of lamps\nmove for i in board: flip [i], [i+1], [i+4]\nask for n in 5..: n - rank";
    assert_says(source, &["It is 4 when n is a multiple of 15, and otherwise 0."]);
}
