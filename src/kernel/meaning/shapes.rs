//! Where enough is known of the unknown position, it is written out.
//!
//! A word of letters A and B that has no AB is B…BA…A. A board with a lone piece holds 1 in some cell, and 0 in all others.

use itertools::Itertools;

use super::context::Context;
use super::positions::{Order, Position, is_drawn};
use super::preceding::Piece;
use crate::base::gather::Gather;
use crate::kernel::calculation::{Gathering, Meaning, Moment, Poly};
use crate::kernel::gap::{Failing, Shown};
use crate::model::Target;
use crate::puzzle::Goal;

/// A word in which some strings do not come.
#[derive(Clone, Debug)]
pub struct Sorted {
    pub absent: Vec<String>,
    /// From left to right: all the copies of one letter, or of two that alternate.
    pub runs: Vec<Vec<char>>,
}

impl Sorted {
    /// `None` if the letters can come in other orders too.
    fn new(mut letters: Vec<char>, absent: Vec<String>) -> Option<Sorted> {
        letters.retain(|letter| !absent.contains(&letter.to_string()));
        let may_follow = |first: &char, next: &char| !absent.contains(&format!("{first}{next}"));
        let mut runs = Vec::new();
        while !letters.is_empty() {
            let pairs = letters.iter().copied().combinations(2);
            let alternating = pairs.filter(|pair| pair.iter().all(|letter| !may_follow(letter, letter)));
            let comes_first = |run: &Vec<char>| {
                let others = letters.iter().filter(|other| !run.contains(other));
                others.cartesian_product(run).all(|(other, letter)| !may_follow(other, letter))
            };
            let run = letters.iter().map(|letter| vec![*letter]).chain(alternating).find(comes_first)?;
            letters.retain(|letter| !run.contains(letter));
            runs.push(run);
        }
        Some(Sorted { absent, runs })
    }
}

impl Position {
    /// The letters of a known word in order, if the copies of each stand together.
    fn runs(&self) -> Option<Vec<char>> {
        let is_plain = |(letters, copies): &(String, Poly)| copies.is_one() || letters.chars().all_equal();
        let pieces = self.spelling().filter(|pieces| pieces.iter().all(is_plain))?;
        let runs = pieces.iter().flat_map(|(letters, _)| letters.chars()).dedup().gather_vec();
        runs.iter().all_unique().then_some(runs)
    }

    /// Whether two words are the same if they have each letter equally often.
    pub(super) fn is_sorted_like(&self, other: &Position) -> bool {
        self.runs().zip(other.runs()).is_some_and(|(one, other)| {
            let common = |runs: &[char], with: &[char]| {
                runs.iter().copied().filter(|letter| with.contains(letter)).gather_vec()
            };
            common(&one, &other) == common(&other, &one)
        })
    }
}

impl<'w> Context<'w, '_> {
    /// Where the file's goal says what the entries are, and if `in_order` what the cells or letters are: with that as the
    /// unknown position.
    pub(in crate::kernel) fn at_a_listed_goal(&self, in_order: bool) -> Shown<'w, Self> {
        let reader = self.reader(None).apart();
        let shape = match &self.rules().goal {
            Some(Goal::Entries(list)) => {
                Some(Position { entries: reader.stated_entries(list)?, ..Position::default() })
            }
            Some(Goal::Word(word)) if in_order => Some(reader.spelt(word)?),
            Some(Goal::Position(goal)) if in_order && !is_drawn(goal) => reader.stated(goal).ok(),
            Some(Goal::Position(_)) if in_order => match self.instance.file_goal()? {
                Target::Pattern(wanted) => wanted
                    .iter()
                    .cloned()
                    .gather::<Option<Vec<_>>>()
                    .map(|values| reader.known(&values))
                    .transpose()?,
                Target::When(_) | Target::Written(_) => None,
            },
            Some(Goal::Word(_) | Goal::Position(_) | Goal::When(_)) | None => None,
        };
        Ok(Context { shape, ..self.clone() })
    }

    /// For a word that has none of these strings, if that puts its letters in order.
    pub(in crate::kernel) fn lacking(&self, absent: Vec<String>) -> Shown<'w, Option<(Self, Sorted)>> {
        let (facts, alphabet) = (&self.facts, self.reader(None).alphabet());
        facts.world.spend(64 * alphabet.len().saturating_pow(4).saturating_mul(absent.len()));
        facts.world.finished()?;
        let Some(sorted) = Sorted::new(alphabet.clone(), absent).filter(|_| !alphabet.is_empty()) else {
            return Ok(None);
        };
        let counts = self.unknown(Moment::Now)?.tracks;
        let count = |letter: &char| {
            alphabet.iter().positions(|own| own == letter).map(|at| counts[at].clone()).sum::<Poly>()
        };
        let mut pieces = Vec::new();
        for run in &sorted.runs {
            if let [one, other] = &run[..] {
                let pairs = Poly::from(&facts.world.fresh(Meaning::Any));
                let [first, last] = [other, one].map(|letter| (letter.to_string(), count(letter) - &pairs));
                pieces.extend([first, (run.iter().collect(), pairs), last]);
            } else {
                pieces.push((run[0].to_string(), count(&run[0])));
            }
        }
        let missing = alphabet.iter().filter(|letter| !sorted.runs.concat().contains(letter));
        let known = pieces.iter().map(|(_, copies)| facts.not_negative(copies));
        let known = facts.and(known.chain(missing.map(|letter| facts.is_zero(&count(letter)))));
        let order =
            Order::Spelt(pieces.into_iter().map(|(text, copies)| Piece::Letters(text, copies)).gather());
        let shape = Some(Position { order, ..Position::default() });
        Ok(Some((Context { shape, ..self.knowing(facts.assuming(&known)) }, sorted)))
    }

    /// If the facts show that the cells add up to 1, and none is negative.
    pub(in crate::kernel) fn with_a_lone_piece(&self) -> Shown<'w, Option<Self>> {
        let (reader, facts, now) = (self.reader(None), &self.facts, self.unknown(Moment::Now)?);
        let layout = reader.layout()?;
        if layout.axes.is_empty() || !layout.domains[0].bounds[0].as_ref().is_some_and(Poly::is_zero) {
            return Ok(None);
        }
        let total = reader.over_the_cells(Gathering::Sum, &now, &|_, held, _| held)?;
        if self.shown(&facts.is_zero(&(total - 1)), Failing::Start).is_err() {
            return Ok(None);
        }
        let Ok(cell) = reader.cells(&Meaning::Piece, 0)?.into_iter().exactly_one() else { return Ok(None) };
        let within = facts.within(&cell.stretches);
        let shape = Some(Position { cells: within.same(&layout.any_cell(), &cell.values), ..now });
        Ok(Some(Context { shape, ..self.knowing(within.assuming(&within.and(cell.conditions))) }))
    }
}
