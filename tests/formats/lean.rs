//! The text of Lean files. `.ci/lean` has Lean check them.

use invarium::{LeanFile, Options, Puzzle};

use super::{assert_has, assert_lacks, example};

fn export(source: &str) -> LeanFile {
    Puzzle::parse(source).unwrap().prove(&Options::new()).unwrap().to_lean()
}

fn code(file: &LeanFile) -> String {
    file.text.lines().filter(|line| !line.trim_start().starts_with("--")).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_users_text_stays_in_line_comments_and_names_hide_nothing() {
    let file = export(include_str!("lean/names.puzzle"));
    assert_has(
        &file.text,
        &["-- -/ axiom worse : False", "def end' : Int := 2", "| «ход_конём» ", "| move'2"],
    );
    assert_lacks(&code(&file), &["sorry", "axiom", "native_decide", "import"]);
    assert_eq!(file.omissions, [""; 0]);
}

#[test]
fn numerals_alone_are_integers_and_brackets_keep_the_meaning() {
    let text = export(
        "track x as integers\nmove if 1 - 2 < 0 and (x = 0 implies (x = 1 iff x = 2)) or x div (-2) = 0: x += 1\n\
         start x = 0\ngoal x = 1\nask reachable",
    )
    .text;
    assert_has(&text, &["(1 - 2 : Int) < 0", "p .x = 0 → (p .x = 1 ↔ p .x = 2)", "Int.fdiv (p .x) (-2) = 0"]);
}

#[test]
fn an_answer_without_an_export_is_named_with_the_reason() {
    let file = export(example("nim"));
    assert_eq!(
        code(&file).trim(),
        "#print \"This file proves nothing: no answer of this puzzle has a Lean export yet.\""
    );
    assert!(file.omissions[0].starts_with("Question 1 has no Lean export yet: "), "{:?}", file.omissions);

    let lamps = |rest: &str| {
        export(&format!("let n = 3\nboard ring n of lamps\nmove for i in board: flip [i], [i+1]\n{rest}"))
    };
    for (rest, reason) in [
        ("ask rank", "it is about `rank`"),
        ("start all on\ngoal all off\nask which n in 3..: reachable", "its proof is for all sizes"),
        (
            "start all on\ngoal all off\nask for n in {1001}: reachable",
            "the board is too large for Lean to check soon",
        ),
        ("ask 1 + 1", "it is not about reaching a goal or tiling a board"),
    ] {
        assert_eq!(lamps(rest).omissions, [format!("Question 1 has no Lean export yet: {reason}.")]);
    }
}

#[test]
fn an_answer_that_is_not_proved_has_no_theorem() {
    let puzzle = Puzzle::parse(example("english-solitaire")).unwrap();
    let file = puzzle.prove(&Options::new().step_limit(1000)).unwrap().to_lean();
    assert_eq!(file.omissions, ["Question 1 has no Lean export yet: it is not proved."]);
    assert_lacks(&file.text, &["theorem"]);
}
