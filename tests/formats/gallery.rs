//! What must hold of each proof in the gallery. `tests/gallery.rs` calls it, so that each is proved once.

use invarium::{Format, Handout, Report, Style, examples};

pub fn check(name: &str, report: &Report) {
    insta::with_settings!({ snapshot_path => "../../snapshots/markdown", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, report.render(Format::Markdown, &Style::new()));
    });
    check_lean(name, report);
    check_words(name, report);
    let latex = report.render(Format::Latex, &Style::new());
    assert!(!latex.contains("\\InvariumCode{"), "{name} has a character that pdflatex cannot set");
    let html = report.render(Format::HtmlFragment, &Style::new());
    assert!(!html.contains("(#") && !html.contains(" #"), "{name} speaks of a mark that no picture has");
    let proofs = report.render(Format::Text, &Style::new()).matches('∎').count();
    assert_eq!(latex.matches("\\end{proof}").count(), proofs, "{name}");
}

/// No page shows the puzzle language, or a noun that the story has replaced.
fn check_words(name: &str, report: &Report) {
    let pages = Handout::new([report]).render(Format::Text, &Style::new());
    let pages = pages.split_whitespace().collect::<Vec<_>>().join(" ");
    let code = [
        "..",
        "!=",
        "<=",
        ">=",
        "*",
        "+=",
        "-=",
        "[i",
        "[r",
        "any(",
        "all(",
        "sum(",
        "count(",
        "splits(",
        " in board",
        " iff ",
        " ways)",
    ];
    assert_eq!(code.iter().find(|code| pages.contains(**code)), None, "{name}");
    let source = examples().iter().find(|example| example.name == name).unwrap().source;
    let replaced = [
        ("call cell", &["cell", "hole", "heap", "seat"][..]),
        ("call piece", &["peg", "counter"]),
        ("call players", &["first player", "second player"]),
    ];
    for (call, nouns) in replaced.iter().filter(|(call, _)| source.contains(call)) {
        let is_used = |noun: &&&str| {
            !source.contains(&format!("{call} \"{noun}\""))
                && [" ", "s ", ".", "s.", ",", "s,"]
                    .iter()
                    .any(|end| pages.contains(&format!(" {noun}{end}")))
        };
        assert_eq!(nouns.iter().find(is_used), None, "{name}");
    }
}

/// The snapshot has what a reader must agree with: the puzzle's definitions and the answers' statements.
fn check_lean(name: &str, report: &Report) {
    let file = report.to_lean();
    let Some((_, puzzle)) = file.text.split_once("namespace Puzzle\n\n") else {
        return assert_eq!(file.omissions.len(), report.answers().len(), "{name}");
    };
    let (puzzle, rest) = puzzle.split_once("end Puzzle").unwrap();
    let answers = rest.split("\n\n").skip_while(|part| !part.contains("## 4.")).skip(1);
    let statements: Vec<&str> = answers.map(|part| part.split(" :=").next().unwrap()).collect();
    insta::with_settings!({ snapshot_path => "../../snapshots/lean", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, puzzle.to_owned() + &statements.join("\n"));
    });
}
