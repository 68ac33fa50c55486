//! A released file that has a later word as a name keeps its meaning.

use itertools::iproduct;

use crate::assert_values;

const WORDS: &str = "blackboard word size moves take write nothing whole swap line plane box x exactly at most least \
    subsets digits product lcm factorial occurrences copies by";

/// Each with its answers. `@` is the name, which also comes first on a continued line.
const FILES: [(&str, &str); 12] = [
    (
        "let @ = 3; board row @ of lamps; move for i in 1..@: flip [i]; start all on; goal all off; ask fewest moves",
        "3",
    ),
    ("let @ = 3; board grid 2 x @ of counts; start all @; ask total; ask for @ in 1..2: total", "18 [2,8]"),
    ("let @ = 3; board grid 1..@ x 1..@ of lamps; start all on; ask total", "9"),
    ("let @ = 3; ask 1 +; @; claim 10 != @ (mod 4); ask -@ * @^2", "4 true -27"),
    ("let @ = 3; heaps @, @ + 1; move for t in 1..@: leave heap - t; play last move wins; ask grundy", "3"),
    (
        "track @ as 0..9; move: @ += 2; start @ = 1; goal @ = 7; ask fewest moves; ask always solvable",
        "3 false",
    ),
    (
        "track a, @ as 0..9; move if @ < 4: a += 1,; @ += 2; start a = 0,; @ = 0; goal when @ = 4; ask fewest moves",
        "2",
    ),
    ("track a, @ as lamps; move: flip a, @; start all off; goal @ = on, a = on; ask fewest moves", "1"),
    (
        "track @ as counts; move: @ = @ - 2; start @ = 5; ask outcomes(@); ask always(@ <= initial(@))",
        "[1] true",
    ),
    ("board ring 4 of lamps; move for @ in board: flip [@], [@ + 1]; ask rank", "3"),
    ("ask sum(j for @ in 1..3, j in @..3); ask which @ in 1..5: prime(@)", "14 [2,3,5]"),
    ("track a as counts; quantity @ = 2 * a; move: a += 1; start a = 4; ask @; ask @ always rises", "8 true"),
];

#[test]
fn a_later_word_serves_as_a_parameter_a_tracked_number_a_binder_or_a_quantity() {
    let files: Vec<_> = iproduct!(WORDS.split(' '), FILES)
        .map(|(word, (file, values))| (file.replace('@', word), values))
        .collect();
    assert_values(&files.iter().map(|(file, values)| (file.as_str(), *values)).collect::<Vec<_>>());
}

#[test]
fn a_later_word_before_a_bracket_is_still_a_function() {
    assert_values(&[
        ("let product = 2; ask product * product(i for i in 1..product + 1)", "12"),
        ("let digits = 45; ask sum(d for d in digits(digits))", "9"),
    ]);
}

#[test]
fn a_declared_name_hides_the_later_word() {
    assert_values(&[
        ("let size = 2; blackboard 1, 2, 3; ask size; ask total", "2 6"),
        (
            "let x = 3; board grid 0.. x 2 of lamps; move: flip [9, 2]; start all 0; ask reachable([9, 2] = 1)",
            "true",
        ),
        (
            "track town as {word, line, box}; move: town += 1; start town = word; goal town = box; ask fewest moves",
            "2",
        ),
    ]);
}
