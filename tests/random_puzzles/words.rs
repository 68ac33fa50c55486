//! The rules in words are the user's only check on the encoding, so two different puzzles never get the same words.

use invarium::{Format, Handout, Options, Part, Puzzle, Report, Status, Style};

use crate::generate::{draw, neighbours};
use crate::naive::Oracle;

const EFFORT: i128 = 400_000;

fn sheet(text: &str) -> Option<String> {
    let report = Puzzle::parse(text).ok()?.prove(&Options::new().step_limit(20_000)).ok()?;
    Some(Handout::new([&report]).parts([Part::Problem]).render(Format::Text, &Style::new()))
}

fn difference(text: &str, other: &str) -> Option<String> {
    let [own, theirs] =
        [text, other].map(|text| Oracle::read(text, &[], EFFORT).map(|oracle| oracle.meaning()));
    own.ok()?.difference(&theirs.ok()?)
}

fn assert_told_apart(seeds: std::ops::Range<u64>) {
    let (mut pairs, mut failures) = (0, Vec::new());
    for seed in seeds.clone() {
        let text = draw(seed).sample.text;
        let Some(words) = sheet(&text) else { continue };
        for other in neighbours(seed, &text, 12) {
            let Some(other_words) = sheet(&other) else { continue };
            pairs += 1;
            if let Some(why) = (other_words == words).then(|| difference(&text, &other)).flatten() {
                failures.push(format!(
                    "seed {seed}\n{text}\n--- and\n{other}\n--- differ in {why}, but both are\n{words}"
                ));
            }
        }
    }
    println!("{pairs} pairs");
    assert!(failures.is_empty(), "{} of {pairs} pairs:\n{}", failures.len(), failures.join("\n\n"));
    assert!(pairs > 3 * seeds.count(), "only {pairs} pairs");
}

#[test]
fn a_small_change_of_meaning_changes_the_words() {
    assert_told_apart(0..1000);
}

#[test]
#[ignore = "takes some minutes"]
fn many_changes_of_meaning_change_the_words() {
    assert_told_apart(1000..30_000);
}

#[test]
fn the_naive_interpreter_tells_many_such_pairs_apart() {
    let (mut pairs, mut seen) = (0, 0);
    for (seed, text) in
        (0..100).map(|seed| (seed, draw(seed).sample.text)).filter(|own| sheet(&own.1).is_some())
    {
        assert_eq!(difference(&text, &text), None);
        for other in neighbours(seed, &text, 4).iter().filter(|other| sheet(other).is_some()) {
            pairs += 1;
            seen += usize::from(difference(&text, other).is_some());
        }
    }
    assert!(3 * seen > pairs, "{seen} of {pairs}");
}

#[test]
fn the_storys_words_change_no_answer_and_leave_no_usual_noun() {
    let within =
        |steps: u64, text: &str| Puzzle::parse(text).ok()?.prove(&Options::new().step_limit(steps)).ok();
    let prove = |text: &str| within(1_000_000, text);
    let mut compared = 0;
    for text in (0..1200).map(|seed| draw(seed).sample.text) {
        let named = text
            .replace(" of mod 3\n", " of {red, green, blue}\n")
            .replace(" of mod 2\n", " of {red, green}\n");
        let players = if text.contains("\nplay ") { "call players \"Ann\", \"Ben\"\n" } else { "" };
        let told = format!("call cell \"tree\"\n{players}{named}");
        let (Ok(_), Some(plain)) = (Puzzle::parse(&told), prove(&text)) else { continue };
        let report = prove(&told).expect(&told);
        let outcomes = |report: &Report| {
            let answers =
                report.answers().iter().filter(|answer| !answer.question.to_lowercase().contains("winning"));
            answers.map(|answer| (answer.status, answer.value.clone())).collect::<Vec<_>>()
        };
        // Reading a longer file takes a few more steps, so the limit may fall between the two.
        if outcomes(&report) != outcomes(&plain) {
            let [with, without] = [&told, &text].map(|text| outcomes(&within(10_000_000, text).expect(text)));
            assert_eq!(with, without, "{told}");
        }
        if report.answers().iter().all(|answer| answer.status == Status::Proved) {
            let pages = Handout::new([&report]).render(Format::Text, &Style::new()).to_lowercase();
            let mut words =
                pages.split(|c: char| !c.is_alphanumeric()).map(|word| word.trim_end_matches('s'));
            assert_eq!(
                words.find(|word| ["cell", "lamp", "heap", "seat"].contains(word)),
                None,
                "{told}\n{pages}"
            );
            compared += 1;
        }
    }
    assert!(compared > 300, "only {compared}");
}
