//! Every puzzle in `proofs/` is built in, is proved, and has its proof in `snapshots/`.

#[path = "formats/gallery.rs"]
mod formats;

use std::path::Path;

use invarium::{Format, Options, Puzzle, Report, Status, Style, examples};

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

fn example(name: &str) -> Puzzle {
    Puzzle::parse(examples().iter().find(|example| example.name == name).unwrap().source).unwrap()
}

fn assert_all_proved(report: &Report, name: &str) {
    assert!(report.answers().iter().all(|answer| answer.status == Status::Proved), "{name}: {report:?}");
}

#[test]
fn the_built_in_examples_are_the_files_in_proofs() {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs")).unwrap();
    let mut files: Vec<_> = folder.map(|file| file.unwrap().path().file_stem().unwrap().to_owned()).collect();
    files.sort();
    assert_eq!(files, examples().iter().map(|example| example.name).collect::<Vec<_>>());
}

#[test]
fn each_example_has_its_proof_and_a_certificate_that_checks_afresh() {
    for name in examples().iter().map(|example| example.name) {
        let report = example(name).prove(&Options::new()).unwrap();
        assert_all_proved(&report, name);
        assert_eq!(report.warnings(), [""; 0], "{name}");
        assert_snapshot(name, &report.render(Format::Text, &Style::new()));
        formats::check(name, &report);
        let checked = example(name).check(report.certificate(), &Options::new()).unwrap();
        assert_eq!(checked.answers(), report.answers(), "{name}");
    }
}

#[test]
fn the_hexagon_shows_its_elimination_and_what_a_check_verified() {
    let report =
        example("hexagon").prove(&Options::new().show_elimination(true).list_unreachable(8)).unwrap();
    let text = report.render(Format::Text, &Style::new());
    assert_snapshot("hexagon-elimination", &text[text.find("Starts that cannot").unwrap()..]);
    let checked = example("hexagon").check(report.certificate(), &Options::new()).unwrap();
    assert_snapshot("hexagon-checked", &checked.render(Format::Text, &Style::new()));
}

#[test]
fn colour_adds_nothing_but_colour() {
    for name in ["hexagon", "mutilated-chessboard", "lights-out", "water-jugs"] {
        let report = example(name).prove(&Options::new()).unwrap();
        let coloured = report.render(Format::Text, &Style::new().colour(true));
        let mut pieces = coloured.split('\x1b');
        let first = pieces.next().unwrap().to_owned();
        let bare = pieces.fold(first, |text, piece| text + piece.split_once('m').unwrap().1);
        assert_ne!(coloured, bare);
        assert_eq!(bare, report.render(Format::Text, &Style::new()), "{name}");
    }
}
