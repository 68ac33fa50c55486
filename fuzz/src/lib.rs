//! Changes that usually leave text readable, so that most runs get past the parser.

use std::ops::Range;

use fastrand::Rng;
use invarium::examples;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "7",
    "-1",
    "-2",
    "64",
    "255",
    "65536",
    "2147483648",
    "4294967296",
    "9223372036854775807",
    "18446744073709551616",
];

/// Half the time a change of `kinds`, and otherwise one of libFuzzer's own. Gives the new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32, kinds: &[Change]) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let change = random.choice(kinds).filter(|_| random.bool());
    if let Some((old, new)) = change.and_then(|change| change(&data[..size], &mut random)) {
        let changed = [&data[..old.start], &new, &data[old.end..size]].concat();
        if changed.len() <= max_size {
            data[..changed.len()].copy_from_slice(&changed);
            return changed.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, max_size)
}

/// Picks a part of the text, and what is to stand in its place.
pub type Change = fn(&[u8], &mut Rng) -> Option<(Range<usize>, Vec<u8>)>;

pub const ANOTHER_NUMBER: Change =
    |text, random| Some((any_run(text, u8::is_ascii_digit, random)?, random.choice(NUMBERS)?.into()));

pub const ANOTHER_NAME: Change = |text, random| {
    let [old, new] = [(); 2].map(|()| any_run(text, u8::is_ascii_alphanumeric, random));
    Some((old?, text[new?].into()))
};

pub const ONE_LINE_FEWER: Change = |text, random| Some((any_line(text, random)?, Vec::new()));

pub const LINE_FROM_THE_GALLERY: Change = |text, random| {
    let (old, source) = (any_line(text, random)?, random.choice(examples())?.source.as_bytes());
    let new = &source[any_line(source, random)?];
    Some(if random.bool() { (old, new.into()) } else { (old.end..old.end, [b"\n", new].concat()) })
};

fn any_line(text: &[u8], random: &mut Rng) -> Option<Range<usize>> {
    any_run(text, |byte| *byte != b'\n', random)
}

/// One of the longest stretches of bytes that pass the test.
fn any_run(text: &[u8], passes: fn(&u8) -> bool, random: &mut Rng) -> Option<Range<usize>> {
    let starts = (0..text.len()).filter(|at| passes(&text[*at]) && !text[..*at].last().is_some_and(passes));
    let start = random.choice(starts.collect::<Vec<_>>())?;
    Some(start..start + text[start..].iter().take_while(|byte| passes(byte)).count())
}
