//! Any bytes as a puzzle: no panic, and the checker agrees with whatever the prover calls proved.

#![no_main]

use invarium::{Error, Format, Handout, Options, Puzzle, Status, Style};
use invarium_fuzz::{ANOTHER_NAME, ANOTHER_NUMBER, LINE_FROM_THE_GALLERY, ONE_LINE_FEWER};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

const FEW_STEPS: u64 = 200_000;
/// Enough to reach the methods for open ranges.
const MORE_STEPS: u64 = 6_000_000;
const FORMATS: [Format; 6] = [
    Format::Text,
    Format::Markdown,
    Format::Latex,
    Format::LatexFragment,
    Format::Html,
    Format::HtmlFragment,
];

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    invarium_fuzz::mutate(
        data,
        size,
        max_size,
        seed,
        &[ANOTHER_NUMBER, ANOTHER_NAME, LINE_FROM_THE_GALLERY, ONE_LINE_FEWER],
    )
});

fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = prove_check_and_render(bytes) {
        error.render("fuzzed.puzzle", &Style::new());
    }
});

fn prove_check_and_render(bytes: &[u8]) -> Result<(), Error> {
    let (puzzle, style) = (Puzzle::from_bytes(bytes)?, Style::new());
    // The length picks the options, so that the input stays a plain puzzle file.
    let steps = if bytes.len() % 32 == 1 { MORE_STEPS } else { FEW_STEPS };
    let has_extras = bytes.len().is_multiple_of(4);
    let options = Options::new().step_limit(steps).show_elimination(has_extras);
    let report = puzzle.prove(&options.list_unreachable(if has_extras { 3 } else { 0 }))?;

    let checked = puzzle
        .check(report.certificate(), &Options::new().step_limit(10 * steps))
        .expect("the prover's own certificate is well formed");
    for (claimed, verified) in report.answers().iter().zip(checked.answers()) {
        if verified.status != Status::Undecided {
            assert_eq!((claimed.status, &claimed.value), (verified.status, &verified.value), "{verified:?}");
        }
    }
    checked.render(Format::Text, &style);

    report.to_json();
    report.to_lean();
    for format in FORMATS {
        report.render(format, &style);
    }
    Handout::new([&report]).render(FORMATS[bytes.len() % FORMATS.len()], &style);
    if has_extras {
        puzzle.exercises(2, 1, &Options::new().step_limit(steps))?.handout().render(Format::Html, &style);
    }
    Ok(())
}
