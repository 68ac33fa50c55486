//! The name of a gallery puzzle, a line break, then any bytes as its certificate: no panic, and whatever the
//! checker calls proved is the puzzle's known answer.

#![no_main]

use std::sync::{LazyLock, OnceLock};

use invarium::{Answer, Format, Options, Puzzle, Status, Style, examples};
use invarium_fuzz::{ANOTHER_NAME, ANOTHER_NUMBER};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

const STEPS_TO_CHECK: u64 = 3_000_000;

struct Known {
    name: &'static str,
    puzzle: Puzzle,
    answers: OnceLock<Vec<Answer>>,
}

static GALLERY: LazyLock<Vec<Known>> = LazyLock::new(|| {
    let known = |example: &invarium::Example| Known {
        name: example.name,
        puzzle: Puzzle::parse(example.source).expect("the gallery parses"),
        answers: OnceLock::new(),
    };
    examples().iter().map(known).collect()
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    invarium_fuzz::mutate(data, size, max_size, seed, &[ANOTHER_NUMBER, ANOTHER_NAME])
});

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
    let (name, certificate) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Some(known) = GALLERY.iter().find(|known| known.name.as_bytes() == name) else {
        return Corpus::Reject;
    };
    known.judge(certificate);
    Corpus::Keep
});

impl Known {
    fn judge(&self, certificate: &[u8]) {
        let report = match self.puzzle.check(certificate, &Options::new().step_limit(STEPS_TO_CHECK)) {
            Ok(report) => report,
            Err(error) => return drop(error.render("fuzzed.json", &Style::new())),
        };
        report.to_json();
        report.render(Format::Text, &Style::new());
        for (index, accepted) in report.answers().iter().enumerate() {
            if accepted.status == Status::Proved {
                assert_eq!(accepted.value, self.answers()[index].value, "{}", accepted.question);
            }
        }
    }

    fn answers(&self) -> &[Answer] {
        self.answers.get_or_init(|| {
            self.puzzle.prove(&Options::new()).expect("the gallery is proved").answers().to_vec()
        })
    }
}
