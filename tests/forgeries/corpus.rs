//! Puzzles with honest certificates: those that are stored, and the gallery with the prover's own.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use invarium::{Options, Puzzle, Report, Status, examples};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::harness::{certificate, honest};

#[derive(Clone)]
pub struct Certified {
    pub name: String,
    pub text: String,
    pub entries: Vec<Json>,
}

pub static GALLERY: LazyLock<Vec<Certified>> = LazyLock::new(|| {
    examples().iter().map(|example| Certified::proved(example.name, example.source)).collect()
});

pub fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn read_json(path: &str) -> Json {
    serde_json::from_str(&read(path)).unwrap()
}

/// One for each name that any file in `tests/stored` has.
pub fn stored() -> Vec<Certified> {
    let files = fs::read_dir(in_repository("tests/stored")).unwrap().map(|file| file.unwrap().file_name());
    let names = files.map(|file| file.to_str().unwrap().split('.').next().unwrap().to_owned());
    names.sorted().dedup().map(|name| Certified::stored(&name)).collect()
}

impl Certified {
    pub fn stored(name: &str) -> Certified {
        let file = read_json(&format!("tests/stored/{name}.certificate.json"));
        let entries = file["answers"].as_array().unwrap().clone();
        Certified { name: name.into(), text: read(&format!("tests/stored/{name}.puzzle")), entries }
    }

    pub fn proved(name: &str, text: &str) -> Certified {
        // The harness takes `; ` for a line break, which a story may hold.
        let text = text.replace("; ", ", ");
        Certified { name: name.into(), entries: honest(&text), text }
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle::parse(&self.text).unwrap()
    }

    pub fn report(&self) -> Report {
        self.puzzle().check(certificate(&self.entries), &Options::new()).unwrap()
    }

    /// A certificate with this entry for one question, which leaves the others open.
    pub fn alone(&self, place: usize, entry: &Json) -> String {
        let mut entries = vec![json!({"value": null, "undecided": true, "facts": []}); self.entries.len()];
        entries[place] = entry.clone();
        certificate(&entries)
    }

    /// A step limit that the honest entry stays well within, and that soon ends a count of 10^30.
    pub fn steps(&self, place: usize) -> u64 {
        let (puzzle, alone) = (self.puzzle(), self.alone(place, &self.entries[place]));
        let suffices = |steps: &u64| {
            let report = puzzle.check(&alone, &Options::new().step_limit(*steps)).unwrap();
            report.answers()[place].status != Status::Undecided || self.entries[place]["undecided"] == true
        };
        2 * (8..18).map(|power| 4u64.pow(power)).find(suffices).unwrap()
    }
}
