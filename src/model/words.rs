//! Positions that are words: the code points of their letters. A ring is kept as its least turn.
//!
//! A move is named by its binders' values, then by how many letters stand before the match, and last by the lengths of
//! the pattern's names. One that is made from right to left counts as mirrored.

use std::rc::Rc;

use super::binders::Flow;
use super::evaluate::{Scope, View};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::play::VisitMove;
use crate::base::budget::{Budget, at_most};
use crate::base::diagnostic::Diagnostic;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::puzzle::{Part, Rewrite, Spelling, Term};

const MOST_LETTERS: usize = 1_000_000;

/// A part of a pattern, with its power worked out.
enum Piece {
    Letters(Vec<Int>),
    Any(usize),
}

/// What each name stands for, as far as that is known.
type Matched<'w> = Vec<Option<&'w [Int]>>;

/// A letter as a position holds it.
pub fn code_of(letter: char) -> Int {
    u32::from(letter).into()
}

/// A position as a string.
pub fn spelt(word: &[Int]) -> String {
    word.iter().filter_map(|code| char::from_u32(code.to_usize()?.try_into().ok()?)).gather()
}

/// Of two candidates for the beginning, the worse is ruled out, with all the places on which they agreed.
pub(super) fn least_turned(mut word: Vec<Int>) -> Vec<Int> {
    let (length, mut candidates, mut agreed) = (word.len(), [0, 1], 0);
    while candidates.iter().all(|place| *place < length) && agreed < length {
        let [one, other] = candidates.map(|place| &word[(place + agreed) % length]);
        if one == other {
            agreed += 1;
        } else {
            candidates[usize::from(one < other)] += std::mem::take(&mut agreed) + 1;
            candidates[1] += usize::from(candidates[0] == candidates[1]);
        }
    }
    word.rotate_left(candidates[0].min(candidates[1]));
    word
}

/// Visits each way in which the text begins with the pieces, with what is left of it.
fn each_match<'w>(
    pieces: &[Piece],
    text: &'w [Int],
    matched: &mut Matched<'w>,
    budget: &Budget<'_>,
    visit: &mut dyn FnMut(&Matched<'w>, &'w [Int]) -> Outcome<Flow>,
) -> Outcome<Flow> {
    let (mut text, mut pieces) = (text, pieces.iter());
    let name = loop {
        let known = match pieces.next() {
            None => return visit(matched, text),
            Some(Piece::Letters(letters)) => &letters[..],
            Some(Piece::Any(name)) => match matched[*name] {
                Some(letters) => letters,
                None => break *name,
            },
        };
        budget.spend(4 + known.len().min(text.len()))?;
        let Some(rest) = text.strip_prefix(known) else { return Ok(Flow::Continue) };
        text = rest;
    };
    for length in 0..=text.len() {
        matched[name] = Some(&text[..length]);
        budget.spend(8)?;
        if each_match(pieces.as_slice(), &text[length..], matched, budget, visit)? == Flow::Stop {
            return Ok(Flow::Stop);
        }
    }
    matched[name] = None;
    Ok(Flow::Continue)
}

impl Instance<'_> {
    /// The word as it is kept.
    pub fn turned(&self, word: Vec<Int>) -> Vec<Int> {
        if self.rules().word().is_some_and(|word| word.is_ring) { least_turned(word) } else { word }
    }

    /// The start or the goal.
    pub(super) fn stated_word(self: &Rc<Self>, spelling: &Spelling) -> Outcome<Vec<Int>> {
        Ok(self.turned(written_out(&Scope::new(self, View::Open).pieces(spelling)?, &Vec::new())?))
    }

    pub(super) fn is_word(&self, position: &[Int]) -> bool {
        let is_letter = |code: &Int| {
            self.rules()
                .word()
                .is_some_and(|word| word.alphabet.iter().any(|letter| code_of(*letter) == *code))
        };
        position.iter().all(is_letter) && self.turned(position.to_vec()) == position
    }
}

fn written_out(pieces: &[Piece], matched: &Matched<'_>) -> Outcome<Vec<Int>> {
    let mut word = Vec::new();
    for piece in pieces {
        word.extend_from_slice(match piece {
            Piece::Letters(letters) => letters,
            Piece::Any(name) => matched[*name].ok_or(Fault::Varies)?,
        });
        at_most(word.len(), MOST_LETTERS, "the word has", "letters")?;
    }
    Ok(word)
}

impl Scope<'_, '_> {
    fn repeated(&mut self, letters: &str, copies: Option<&Term>) -> Outcome<Vec<Int>> {
        let count = copies.map_or(Ok(Int::ONE), |copies| self.number(copies))?;
        if let Some(copies) = copies.filter(|_| count.is_negative()) {
            return Err(Diagnostic::at(copies.span, "this number of copies is negative")
                .hint("a string can come 0 or more times")
                .into());
        }
        let length = count.to_usize().unwrap_or(usize::MAX).saturating_mul(letters.chars().count());
        at_most(length, MOST_LETTERS, "the word has", "letters")?;
        self.instance.budget().spend(8 + 2 * length)?;
        Ok(letters.chars().cycle().take(length).map(code_of).gather())
    }

    fn pieces(&mut self, spelling: &Spelling) -> Outcome<Vec<Piece>> {
        let (mut pieces, mut length) = (Vec::new(), 0);
        for part in &spelling.parts {
            pieces.push(match part {
                Part::Letters(letters, copies) => {
                    let letters = self.repeated(letters, copies.as_ref())?;
                    length += letters.len();
                    at_most(length, MOST_LETTERS, "the word has", "letters")?;
                    Piece::Letters(letters)
                }
                Part::Any(name) => Piece::Any(*name),
            });
        }
        Ok(pieces)
    }

    /// At how many places these letters begin. Round a ring they may cross the join, but not lap.
    pub(super) fn occurrences(&self, letters: &str) -> Outcome<usize> {
        let (word, wanted) = (self.written(&self.instance)?, letters.chars().map(code_of).gather_vec());
        self.instance.budget().spend(word.len() * wanted.len())?;
        let is_ring = self.instance.rules().word().is_some_and(|word| word.is_ring);
        let places = if is_ring && wanted.len() <= word.len() {
            word.len()
        } else {
            (word.len() + 1).saturating_sub(wanted.len())
        };
        Ok((0..places)
            .filter(|place| word[*place..].iter().chain(word).take(wanted.len()).eq(&wanted))
            .count())
    }

    /// Visits the moves of the statement whose binders are in scope. With `only`, just those at that place.
    pub(super) fn each_rewriting(
        &mut self,
        index: usize,
        rewrite: &Rewrite,
        word: &[Int],
        only: Option<usize>,
        visit: VisitMove<'_>,
    ) -> Outcome<Flow> {
        let (instance, binders) = (self.instance.clone(), self.bound_numbers().gather_vec());
        let is_ring = instance.rules().word().is_some_and(|word| word.is_ring);
        let places = if is_ring {
            word.len().max(1)
        } else if rewrite.is_whole {
            1
        } else {
            word.len() + 1
        };
        let twice = if is_ring { [word, word].concat() } else { Vec::new() };
        for (mirrored, from, to) in rewrite.directions() {
            let (from, to) = (self.pieces(from)?, self.pieces(to)?);
            for place in (0..places).filter(|place| only.is_none_or(|only| only == *place)) {
                let (before, text) =
                    if is_ring { (&[][..], &twice[place..place + word.len()]) } else { word.split_at(place) };
                let flow = each_match(
                    &from,
                    text,
                    &mut vec![None; rewrite.names.len()],
                    instance.budget(),
                    &mut |matched, rest| {
                        if rewrite.is_whole && !rest.is_empty() {
                            return Ok(Flow::Continue);
                        }
                        let next = [before, &written_out(&to, matched)?, rest].concat();
                        at_most(next.len(), MOST_LETTERS, "the word has", "letters")?;
                        instance.budget().spend(32 + 4 * next.len())?;
                        let lengths = matched.iter().flatten().map(|letters| letters.len());
                        let at =
                            binders.iter().cloned().chain([place].into_iter().chain(lengths).map(Int::from));
                        visit(&MoveName { mirrored, ..MoveName::new(index, at) }, instance.turned(next))
                    },
                )?;
                if flow == Flow::Stop {
                    return Ok(flow);
                }
            }
        }
        Ok(Flow::Continue)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_least_turn_is_least() {
        for word in
            (1..=7).flat_map(|length| (0..length).map(|_| (0..3i64).map(Int::from)).multi_cartesian_product())
        {
            let turn = |place: usize| [&word[place..], &word[..place]].concat();
            assert_eq!(Some(least_turned(word.clone())), (0..word.len()).map(turn).min());
        }
    }
}
