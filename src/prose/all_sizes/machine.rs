//! An automaton as a table and as a picture.

use itertools::Itertools;

use super::Telling;
use crate::automata::{Automaton, Number, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::OpenPosition;
use crate::prose::document::{Block, paragraph};
use crate::prose::fit::Variable;
use crate::prose::pictures;
use crate::prose::text::{Text, say};
use crate::prose::words::{capital, count, linear, list, number};

const MOST_LISTED: usize = 20;
const MOST_DRAWN: usize = 12;
const MOST_LETTERS: usize = 8;

/// `letters` are the automaton's own, each with its name. `reads` says what they spell.
fn shown(set: &Automaton, letters: &[(String, usize)], [subject, reads]: [Text; 2]) -> Vec<Block> {
    let (mut states, mut rows) = (vec![0], Vec::new());
    while let Some(&state) = states.get(rows.len()).filter(|_| rows.len() <= MOST_LISTED) {
        let mut place = |next: usize| {
            states.iter().position(|state| *state == next).unwrap_or_else(|| {
                states.push(next);
                states.len() - 1
            })
        };
        rows.push(letters.iter().map(|(_, letter)| place(set.next(state, *letter))).gather_vec());
    }
    if states.len() > MOST_LISTED || letters.len() > MOST_LETTERS {
        return vec![paragraph(say!(
            "{} reads {}. It has {}, too many to show.",
            subject,
            reads,
            count(set.states(), "state")
        ))];
    }

    let header = ["state".into()]
        .into_iter()
        .chain(letters.iter().map(|(label, _)| say!("on {}", label)))
        .chain(["accepts".into()]);
    let row = |(place, next): (usize, &Vec<usize>)| {
        let verdict = if set.is_accepting(states[place]) { "yes" } else { "no" };
        [capital(place)]
            .into_iter()
            .chain(next.iter().copied().map(capital))
            .map(Text::verbatim)
            .chain([verdict.into()])
            .gather()
    };
    let mut blocks = vec![
        paragraph(say!("{} begins in state A and reads {}:", subject, reads)),
        Block::Table { header: header.gather(), rows: rows.iter().enumerate().map(row).gather() },
    ];
    if states.len() <= MOST_DRAWN && letters.len() <= MOST_LETTERS / 2 {
        let labelled = |(from, to): (usize, usize)| {
            let labels =
                rows[from].iter().positions(|next| *next == to).map(|letter| &letters[letter].0).join(", ");
            (!labels.is_empty()).then_some((from, to, labels))
        };
        let edges = (0..states.len()).cartesian_product(0..states.len()).filter_map(labelled).gather_vec();
        let nodes = states
            .iter()
            .enumerate()
            .map(|(place, state)| (capital(place), set.is_accepting(*state)))
            .gather_vec();
        blocks.push(Block::Figures(vec![pictures::automaton(&nodes, &edges)]));
    }
    blocks
}

/// A number that is never negative is read as it is, and not from its least value.
fn as_they_are(
    telling: Telling<'_>,
    set: &Automaton,
    variables: &[Variable],
) -> Option<(Automaton, Vec<Variable>)> {
    variables.iter().try_fold((set.clone(), Vec::new()), |(set, mut done), variable| {
        let plain = Variable {
            track: Track::binary(),
            offset: variable.offset.clone().min(Int::ZERO),
            ..variable.clone()
        };
        let content = Number::from(plain.track).shifted(&(&plain.offset - &variable.offset));
        done.push(plain);
        Some((telling.logic.substitute(&set, &[variable.track], &[content]).ok()?, done))
    })
}

pub fn of_numbers(
    telling: Telling<'_>,
    set: &Automaton,
    variables: &[Variable],
    subject: &'static str,
) -> Vec<Block> {
    let Some((set, variables)) = as_they_are(telling, set, variables).filter(|_| !variables.is_empty())
    else {
        return Vec::new();
    };
    let codes = set.letters_from(&variables.iter().map(|variable| variable.track).gather_vec());
    let digits =
        |letter: usize| (0..variables.len()).map(|place| (letter >> place & 1).to_string()).gather_vec();
    let letters = codes
        .into_iter()
        .enumerate()
        .map(|(letter, code)| (digits(letter).concat(), code))
        .ordered()
        .gather_vec();
    let spelt = variables.iter().map(|variable| {
        linear([(Int::ONE, telling.in_words(&variable.term)), (-&variable.offset, Text::default())])
    });
    let together = if variables.len() > 1 { " side by side" } else { "" };
    shown(
        &set,
        &letters,
        [subject.into(), say!("the binary digits of {}{}, lowest first", list(spelt, "and"), together)],
    )
}

/// The first track says that there is a cell, and the others spell its value less the least.
pub fn of_rows(set: &Automaton, word: &OpenPosition) -> Vec<Block> {
    let codes = set.letters_from(&word.tracks);
    let letter = |value: usize| (number(&(&word.least[0] + Int::from(value))).plain(), codes[2 * value + 1]);
    shown(
        set,
        &(0..word.values.unwrap_or(0)).map(letter).gather_vec(),
        ["The automaton".into(), "the <cells> from left to right".into()],
    )
}
