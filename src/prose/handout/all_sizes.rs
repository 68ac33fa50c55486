//! Hints towards a proof for all sizes at once.

use itertools::Itertools;

use super::games::{BACKWARDS, SAFE, VALUES};
use super::hints::{Hint, tell};
use crate::answer::{AllSizes, Shown, Upheld, Verified};
use crate::base::gather::Gather;
use crate::certificate::{Blocks, Colouring, Ending, Pattern};
use crate::model::Family;
use crate::prose::all_sizes::{Gist, formula, losing_formula, short_answer};
use crate::prose::document::{Block, Figure, paragraph};
use crate::prose::pictures::pattern;
use crate::prose::terms::Wording;
use crate::prose::text::{Joined, math, say};
use crate::prose::words::{list, modulo_clause, number, short_list};
use crate::puzzle::{Query, Question};

const LONGEST_FORMULA: usize = 120;
const MOST_COLOURINGS: usize = 3;

/// A colouring is drawn at least this far, so that it can be seen to repeat.
const FEWEST_DRAWN: usize = 4;
const MOST_DRAWN: usize = 16;

pub fn lemma(family: &Family<'_>, lemma: &Upheld) -> Vec<Hint> {
    match (&*lemma.evidence, &lemma.shown) {
        (Pattern::Losing { ending, .. }, _) => vec![
            tell(say!("{} List the small losing positions, and guess the rule.", BACKWARDS)),
            tell(say!(
                "To prove your rule, show that no move joins two of its positions, that every other position has a move to one, and that play ends. {}",
                why_play_ends(ending)
            )),
        ],
        (Pattern::Grundy(_), _) => vec![
            tell(VALUES),
            tell(
                "Make a table of the values, and guess a rule for them. Prove it by induction: from <a heap>, every smaller value can be reached, but not its own.",
            ),
        ],
        (Pattern::Safe { from_the_right, .. }, _) => vec![
            tell(SAFE),
            tell(say!(
                "Call a move safe if the opponent cannot answer it by winning at once. Find the safe ones in small cases, working from the {}, and guess the rule. Only the parity of their number matters.",
                if *from_the_right { "right" } else { "left" }
            )),
        ],
        (Pattern::Survivor(_), shown) => {
            let step = if let Shown::Survivor(step) = shown { number(step) } else { "the step".into() };
            vec![
                tell(
                    "Make a table of who is left last in small circles. Where does the pattern begin afresh?",
                ),
                tell(say!(
                    "Prove your guess by induction. Once <a seat> has left, the others form a circle of one fewer, whose numbering is moved on by {}.",
                    step
                )),
            ]
        }
        (Pattern::Strip { period, .. }, shown) => {
            let period = if let Shown::Strip(_, values, _) = shown { values.cycle.len() } else { *period };
            strip(family, lemma.query, period)
        }
        (Pattern::Starts { .. }, _) => vec![
            tell("Work along the row from one end, putting the <cells> right as you go."),
            tell(
                "Only the last few <cells> can stay wrong. How does what is left there depend on the start?",
            ),
        ],
        (Pattern::Ring { period, .. }, shown) => {
            let gains = if let Shown::Ring(.., gains) = shown { &gains[..] } else { &[] };
            let divisors =
                gains.iter().map(|(divisor, _)| divisor).filter(|divisor| !divisor.is_one()).gather_vec();
            let last = match divisors.is_empty() {
                true => "Show that the length of the ring makes no difference to that divisor.".into(),
                false => say!(
                    "What matters is whether the length is a multiple of {}.",
                    short_list(divisors.into_iter(), "or", 8)
                ),
            };
            vec![
                tell(
                    "An invariant is a pattern of weights that every move respects. Build one <cell> by <cell>: when does it close up round the ring?",
                ),
                tell(say!(
                    "Write a move as a polynomial, with x^i for <cell> i. On a ring of n, the invariants come from the divisor that the moves have in common with {}. It depends only on n modulo\u{A0}{}.",
                    "x^n − 1",
                    period
                )),
                tell(last),
            ]
        }
        (Pattern::Boards { colourings, blocks }, _) => boards(colourings, blocks),
    }
}

fn why_play_ends(ending: &Ending) -> &'static str {
    match ending {
        Ending::Sums(sums) if sums.len() <= 1 => "To see that it ends, find a sum that every move lowers.",
        Ending::Sums(_) => {
            "To see that it ends, find a list of sums of which the first that changes always falls."
        }
        Ending::Leftmost(_) => "To see that it ends, watch the leftmost <cell> that a move changes.",
        Ending::Rightmost(_) => "To see that it ends, watch the rightmost <cell> that a move changes.",
        Ending::Total(_) => {
            "To see that it ends, give each value of <a cell> a weight, so that every move lowers the total."
        }
    }
}

fn strip(family: &Family<'_>, query: Query, period: usize) -> Vec<Hint> {
    let sweep = match (family.rules.is_tiling(), query) {
        (true, Query::Tileable | Query::Reachable) => {
            "Cover the board from one end. All that matters for the rest is the ragged edge of what is covered."
        }
        _ => {
            "Work along the board from one end, putting the <cells> right as you go. All that matters for the rest is the state of the next few <cells>."
        }
    };
    let repeats = match period {
        0 | 1 => "Show that, once the board is long enough, making it longer changes nothing.".into(),
        _ => say!(
            "Show that, once the board is long enough, the pattern repeats when its length grows by\u{A0}{}.",
            period
        ),
    };
    vec![
        tell(sweep),
        tell("There are only finitely many such states, so what can happen must repeat as the board grows."),
        tell(repeats),
    ]
}

fn boards(colourings: &[Colouring], blocks: &[Blocks]) -> Vec<Hint> {
    let mut hints = vec![tell(match (colourings.is_empty(), blocks.is_empty()) {
        (false, false) => {
            "Two arguments are needed: a colouring that rules some boards out, and a way to build the others from small ones."
        }
        (false, true) => "Look for a colouring that repeats across the board, and that every move respects.",
        (true, _) => "Solve a few small boards, and build the larger ones from them.",
    })];
    let shown = &colourings[..colourings.len().min(MOST_COLOURINGS)];
    if !shown.is_empty() {
        let kind = |colouring: &Colouring| match colouring.period() {
            [1, 1] => say!("a plain count of the <cells>{}", modulo_clause(&colouring.modulus)),
            [rows, columns] => say!(
                "weights that repeat in blocks of {}{}",
                math!("{} × {}", rows, columns),
                modulo_clause(&colouring.modulus)
            ),
        };
        hints.push(tell(say!(
            "To rule boards out, try {}.",
            shown.iter().map(kind).unique().joined("; and ")
        )));
        let figures = shown.iter().filter(|colouring| colouring.period() != [1, 1]).map(figure).gather_vec();
        hints.extend((!figures.is_empty()).then(|| {
            vec![
                paragraph("Repeat these weights from the top left corner, and add them up over the board."),
                Block::Figures(figures),
            ]
        }));
    }
    let sizes = blocks.iter().flat_map(|blocks| Blocks::rectangles(blocks.first, blocks.step));
    let sizes = sizes
        .filter(|size| !size.contains(&0))
        .ordered_by_key(|[rows, columns]| (u64::from(*rows) * u64::from(*columns), *rows))
        .dedup();
    let sizes = sizes.map(|[rows, columns]| math!("{} × {}", rows, columns)).gather_vec();
    hints.extend((!sizes.is_empty()).then(|| {
        tell(say!("Build the others from rectangles such as {}.", list(sizes.iter().take(6), "and")))
    }));
    hints
}

fn figure(colouring: &Colouring) -> Figure {
    let [height, width] =
        colouring.period().map(|period| FEWEST_DRAWN.next_multiple_of(period.max(1)).min(MOST_DRAWN));
    let figure = pattern(&colouring.weights, height, width);
    figure.captioned(say!("weights{}", modulo_clause(&colouring.modulus)))
}

/// The losing positions that a lemma gives, whatever the question was, if a short formula says which they are.
pub fn losing_positions<'a>(family: &'a Family<'a>, all: &AllSizes) -> Option<Hint> {
    let lemma = all
        .lemmas
        .first()
        .filter(|lemma| matches!(lemma.shown, Shown::Losing(..)) && lemma.set.is_empty())?;
    let formula =
        losing_formula(family, lemma).filter(|formula| formula.to_string().len() <= LONGEST_FORMULA)?;
    Some(tell(say!(
        "The losing positions are those in which {}.",
        Wording::new(family.rules).statement(&formula)
    )))
}

/// The last hint: what there is to prove, once the small cases have been seen.
pub fn answer<'a>(
    family: &'a Family<'a>,
    question: &Question,
    verified: &Verified,
    all: &AllSizes,
) -> Option<Hint> {
    formula(family, question, all)
        .filter(|formula| question.is_open() && formula.to_string().len() <= LONGEST_FORMULA)?;
    let (words, _) = Some(short_answer(family, question, verified, all))
        .filter(|(_, gist)| !matches!(gist, Gist::SeeBelow))?;
    Some(tell(say!("Aim for this answer: {}.", words)))
}
