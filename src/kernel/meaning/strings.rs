//! `occurrences` of a string of several letters.
//!
//! A word is cut into pieces. The string comes inside a piece, or across a cut; and that depends only on the few letters
//! at the ends of the pieces. If AA becomes B, the count of AB changes by 1 just if an A stands before that place, less 1 if a B follows.

use super::positions::Order;
use super::preceding::Piece;
use super::terms::Reader;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{Atom, Moment, Poly};
use crate::kernel::gap::{Gap, Shown};
use crate::model::code_of;
use crate::puzzle::Side;

pub(super) const LONGEST: usize = 6;

/// An unknown that belongs to a piece. Those of `preceding` have a side, 0 or 1, in place of the kind.
fn of_a_piece(moment: Moment, piece: usize, kind: usize, rest: impl Iterator<Item = Int>) -> Poly {
    Atom::Cell(moment, [piece.into(), (2 + kind).into()].into_iter().chain(rest).map(Poly::from).gather())
        .into()
}

/// Whether endless copies of a text have these letters from some place on.
fn repeats_with(text: &[char], place: usize, letters: &[char]) -> bool {
    text.iter().cycle().skip(place).take(letters.len()).eq(letters)
}

impl<'w> Reader<'_, 'w, '_> {
    fn length_of(&self, piece: &Piece) -> Poly {
        self.facts.simplify(&match piece {
            Piece::Letters(text, copies) => copies.scaled(&text.chars().count().into()),
            Piece::Unknown(_, _, counts) => counts.iter().cloned().sum(),
        })
    }

    /// Whether the piece, read from this side, begins with the letters.
    fn begins(&self, side: Side, piece: &Piece, letters: &[char]) -> Poly {
        let (facts, alphabet) = (&self.facts, self.alphabet());
        let is_long_enough = facts.not_negative(&(self.length_of(piece) - letters.len() as i64));
        let agrees = match piece {
            Piece::Letters(text, _) => repeats_with(&side.first(text.chars().collect()), 0, letters).into(),
            Piece::Unknown(moment, number, _) => {
                facts.product(letters.iter().enumerate().map(|(place, letter)| {
                    let any = facts.simplify(&of_a_piece(
                        *moment,
                        *number,
                        side as usize,
                        [place.into()].into_iter(),
                    ));
                    let is_it = |code: usize| {
                        facts.is_zero(&(facts.modulo(&any, &Int::from(alphabet.len()).into()) - code as i64))
                    };
                    alphabet.iter().position(|other| other == letter).map_or(false.into(), is_it)
                }))
            }
        };
        facts.times(&is_long_enough, &agrees)
    }

    /// For each beginning of the string, by its length: whether the word ends with it once this piece is put on.
    /// All is read from the given side, and `before` says the same of the word without the piece.
    fn ends_after(&self, side: Side, before: &[Poly], piece: &Piece, string: &[char]) -> Vec<Poly> {
        let (facts, other_side) =
            (&self.facts, if side == Side::Before { Side::After } else { Side::Before });
        let is_just = |letters: &[char]| {
            let is_as_long = facts.is_zero(&(self.length_of(piece) - letters.len() as i64));
            facts.times(&is_as_long, &self.begins(side, piece, letters))
        };
        let ends = |length: usize| {
            let inside = self.begins(other_side, piece, &string[..length].iter().rev().copied().gather_vec());
            let across = (1..=length).map(|cut| facts.times(&before[cut], &is_just(&string[cut..length])));
            across.sum::<Poly>() + inside
        };
        [true.into()].into_iter().chain((1..string.len()).map(ends)).gather()
    }

    fn inside(&self, piece: &Piece, string: &[char]) -> Poly {
        let any = match piece {
            Piece::Unknown(moment, number, _) => {
                vec![of_a_piece(*moment, *number, 2, string.iter().copied().map(code_of))]
            }
            Piece::Letters(text, copies) => {
                let text = text.chars().gather_vec();
                let places = (0..text.len()).filter(|place| repeats_with(&text, *place, string));
                // From such a place in one of the last few copies, the string would run past the end.
                places.map(|place| copies - ((place + string.len() - 1) / text.len()) as i64).gather()
            }
        };
        any.iter().map(|count| self.facts.greater(&self.facts.simplify(count), &Poly::default())).sum()
    }

    pub(super) fn occurrences_of_a_string(&self, string: &str) -> Shown<'w, Poly> {
        let (facts, string) = (&self.facts, string.chars().gather_vec());
        let (Order::Spelt(pieces), 1..=LONGEST) = (&self.position()?.order, string.len()) else {
            return Err(Gap::Beyond("a formula counts a string that is too long"));
        };
        let at_first = || (0..string.len()).map(|length| Poly::from(length == 0)).gather_vec();
        let (mut count, mut ends) = (Poly::default(), at_first());
        for piece in pieces {
            let across = (1..string.len())
                .map(|cut| facts.times(&ends[cut], &self.begins(Side::Before, piece, &string[cut..])));
            count = across.sum::<Poly>() + self.inside(piece, &string) + count;
            ends = self.ends_after(Side::Before, &ends, piece, &string);
        }
        if self.context.rules().word().is_some_and(|word| word.is_ring) {
            let backwards = Side::After.first(string.clone());
            let begins = pieces
                .iter()
                .rev()
                .fold(at_first(), |begins, piece| self.ends_after(Side::After, &begins, piece, &backwards));
            let across = (1..string.len()).map(|cut| facts.times(&ends[cut], &begins[string.len() - cut]));
            let size = pieces.iter().map(|piece| self.length_of(piece)).sum::<Poly>();
            count = count + facts.times(&facts.not_negative(&(size - string.len() as i64)), &across.sum());
        }
        Ok(count)
    }
}
