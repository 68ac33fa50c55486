//! Checks honest certificates against slightly changed puzzles. Whatever is accepted must be true of those.

use fastrand::Rng;
use invarium::Puzzle;
use itertools::Itertools;

use crate::changes::changed_texts;
use crate::corpus::{Certified, GALLERY, stored};
use crate::oracle::{Tally, at_its_best, by_brute_force, is_accepted, is_full_sweep};
use crate::position_samples::certified;

/// The classics that brute force cannot finish, and how to make each small enough.
const SMALLER: [(&str, &[[&str; 2]]); 12] = [
    ("birds", &[["n = 44", "n = 6"]]),
    ("conways-soldiers", &[["10 x 9", "5 x 3"], ["r > 5", "r > 3"], ["[1, 5]", "[1, 2]"]]),
    ("differences", &[["row 10", "row 5"], ["..10", "..5"]]),
    ("dragon", &[["as counts", "as 0..200"]]),
    (
        "english-solitaire",
        &[
            ["  | ..###..\n", ""],
            ["#######", "####"],
            ["all 1, [4, 4]", "all 1, [1, 1]"],
            ["[4, 4]", "[1, 4]"],
        ],
    ),
    (
        "french-solitaire",
        &[["  | ..###..\n", ""], ["  | .#####.\n", ""], ["#######", "####"], ["[4, 4]", "[2, 2]"]],
    ),
    ("kayles", &[["10^18", "10"]]),
    ("lights-out", &[["n = 5", "n = 3"], ["1..12", "1..4"]]),
    ("lone-lamp", &[["5 x 5", "3 x 2"], ["c = 3", "c = 2"]]),
    ("many-chameleons", &[["10^18", "4"]]),
    ("mu", &[["as counts", "as 0..200"]]),
    ("six-sectors", &[["of integers", "of 0..3"]]),
];

fn smaller_classics() -> Vec<Certified> {
    let smaller = |(name, edits): (&str, &[[&str; 2]])| {
        let mut text = GALLERY.iter().find(|own| own.name == name).unwrap().text.clone();
        for [old, new] in edits {
            assert!(text.contains(old), "{name} has no `{old}`");
            text = text.replace(old, new);
        }
        Certified::proved(name, &text)
    };
    SMALLER.map(smaller).into()
}

/// A sample takes so many changes of each puzzle.
fn sweep(corpus: &[Certified], sample: usize) {
    let (mut tally, mut random) = (Tally::default(), Rng::with_seed(1));
    for own in corpus {
        let steps = (0..own.entries.len()).map(|place| own.steps(place)).collect_vec();
        let mut texts = changed_texts(&own.text);
        random.shuffle(&mut texts);
        let puzzles = texts.iter().filter_map(|text| Some((text, Puzzle::parse(text).ok()?)));
        for (text, puzzle) in puzzles.take(if is_full_sweep() { usize::MAX } else { sample }) {
            for (place, entry) in own.entries.iter().enumerate() {
                match at_its_best(own, &puzzle, place, entry.clone(), steps[place]) {
                    Some((answer, entry)) if is_accepted(&answer) => {
                        let forgery = || format!("{}, answer {place}:\n{text}\n{answer:?}", own.name);
                        tally.count(by_brute_force(text, place, &answer, &entry), forgery);
                    }
                    _ => tally.refused += 1,
                }
            }
        }
        println!("after {}: {tally}", own.name);
    }
    tally.assert_telling();
}

#[test]
fn a_stored_certificate_proves_nothing_false_of_a_changed_puzzle() {
    sweep(&stored(), 8);
}

#[test]
fn a_gallery_certificate_proves_nothing_false_of_a_changed_puzzle() {
    sweep(&GALLERY, 2);
}

#[test]
fn the_same_holds_where_brute_force_needs_a_classic_made_smaller() {
    sweep(&smaller_classics(), 8);
}

#[test]
fn the_same_holds_on_blackboards_words_and_other_boards() {
    sweep(&certified(), 16);
}
