//! Every complete puzzle in the manual is proved.

use std::fs;
use std::path::Path;

use invarium::{Options, Puzzle, Status};

#[test]
fn the_puzzles_in_the_manual_are_proved() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for source in text.split("```puzzle").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let report = Puzzle::parse(source).and_then(|puzzle| puzzle.prove(&Options::new()));
            let report = report.unwrap_or_else(|error| panic!("{}: {error}\n{source}", page.display()));
            assert!(
                report.answers().iter().all(|answer| answer.status == Status::Proved),
                "{source}\n{report:?}"
            );
            count += 1;
        }
    }
    assert!(count > 10, "the manual's puzzles were not found");
}
