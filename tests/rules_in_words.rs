//! A page must tell a pupil every move, and a teacher every position of a very small search.

use invarium::{Format, Options, Puzzle, Style};

fn proof(source: &str) -> String {
    let report = Puzzle::parse(source).unwrap().prove(&Options::new()).unwrap();
    report.render(Format::Text, &Style::new()).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_move_that_one_example_does_not_tell_is_stated_in_general() {
    let rule = |board: &str, rule: &str| proof(&format!("board {board} of lamps\nmove {rule}\nask rank"));
    let around = rule("graph 3 with 1-2, 2-3", "for i in board: flip [i], flip [j] for j in neighbours(i)");
    assert!(around.contains("choose any lamp, and flip it and its neighbours."), "{around}");
    let doubled = rule("ring 5", "for i in board: flip [i], [2*i]");
    assert!(doubled.contains("for any i in board, flip [i] and [2*i]; for example"), "{doubled}");
    let turned = rule("ring 5", "for i in board: flip [i], [i+1]");
    assert!(turned.contains("(5 ways): for example, flip lamps 1 and 2."), "{turned}");
}

#[test]
fn a_very_small_search_names_its_positions() {
    let text = proof(
        "board row 7 of pegs\nmove rotated: | -1 -1 +1\nstart all 1, [3] = 0\ngoal when total = 1\nask reachable",
    );
    assert!(
        text.contains("just 10 positions, and none is a goal position. They are [##.####], [..#####],"),
        "{text}"
    );
}
