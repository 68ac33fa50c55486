//! A set of single numbers, read as a long table. It shows moduli and powers that a small sample cannot.

use itertools::Itertools;

use super::Variable;
use super::atom::Test;
use super::powers::Bands;
use crate::automata::{Automaton, Digits, Logic, Made};
use crate::base::gather::Gather;
use crate::certificate::Periodic;

const SHORTEST: usize = 1 << 14;
const LONGEST: usize = 1 << 22;
const MOST_DIVISORS: usize = 8;

/// So many members, and so many other numbers, are taken from each end of the table.
const FROM_EACH_END: usize = 16;

/// Periods are sought among so many values.
const PERIOD_WINDOW: usize = 1 << 14;

pub struct Line {
    /// The least value in the domain, with which the table begins.
    first: i64,
    /// `None` outside the domain.
    truths: Vec<Option<bool>>,
    pattern: Option<Periodic<Option<bool>>>,
}

/// The verdicts on the first values of the track, whose count is a power of two.
fn verdicts(logic: Logic<'_>, variable: &Variable, set: &Automaton, count: usize) -> Made<Vec<bool>> {
    logic.0.spend(16 * count)?;
    let letters = set.letters_from(&[variable.track]);
    let after = |state: u32, bit: usize| set.next(state as usize, letters[bit]) as u32;
    let mut states = vec![0];
    while states.len() < count {
        match variable.track.digits {
            Digits::Binary => {
                states = (0..2).flat_map(|bit| states.iter().map(move |state| after(*state, bit))).gather();
            }
            Digits::Unary(scale) => {
                logic.0.spend(scale as usize)?;
                states.push((0..scale).fold(states[states.len() - 1], |state, _| after(state, 1)));
            }
        }
    }
    Ok(states.into_iter().map(|state| set.is_accepting(state as usize)).gather())
}

impl Line {
    pub fn read(
        logic: Logic<'_>,
        variable: &Variable,
        offset: i64,
        domain: &Automaton,
        set: &Automaton,
    ) -> Made<Option<Line>> {
        let count = (4 * set.states()).next_power_of_two().clamp(SHORTEST, LONGEST);
        let (inside, members) =
            (verdicts(logic, variable, domain, count)?, verdicts(logic, variable, set, count)?);
        let Some(skipped) = inside.iter().position(|is_inside| *is_inside) else { return Ok(None) };
        let truths = inside
            .iter()
            .zip(members)
            .skip(skipped)
            .map(|(is_inside, truth)| is_inside.then_some(truth))
            .gather_vec();
        let pattern = Periodic::apparent(&truths[..truths.len().min(PERIOD_WINDOW)]);
        Ok(Some(Line { first: offset + skipped as i64, truths, pattern }))
    }

    fn entries(&self) -> impl DoubleEndedIterator<Item = (i64, bool)> + Clone {
        self.truths
            .iter()
            .enumerate()
            .filter_map(|(place, truth)| Some((self.first + place as i64, (*truth)?)))
    }

    fn with_truth(&self, wanted: bool) -> impl DoubleEndedIterator<Item = i64> + Clone {
        self.entries().filter(move |(_, truth)| *truth == wanted).map(|(value, _)| value)
    }

    /// The first and the last value of each stretch of the domain with one verdict.
    fn runs(&self) -> impl Iterator<Item = (i64, i64)> + Clone {
        let single = self.entries().map(|(value, truth)| (value, value, truth));
        let merged = single.coalesce(|a, b| if a.2 == b.2 { Ok((a.0, b.1, a.2)) } else { Err((a, b)) });
        merged.map(|(low, high, _)| (low, high))
    }

    /// Values that a sample should hold, since members or others may be rare.
    pub fn landmarks(&self) -> Vec<i64> {
        let ends = [true, false].into_iter().flat_map(|truth| {
            self.with_truth(truth).take(FROM_EACH_END).chain(self.with_truth(truth).rev().take(FROM_EACH_END))
        });
        ends.chain(self.runs().take(4 * FROM_EACH_END).flat_map(<[i64; 2]>::from)).gather()
    }

    /// The least numbers whose multiples all have this verdict, but for small exceptions.
    fn divisors(&self, logic: Logic<'_>, wanted: bool) -> Made<Vec<i64>> {
        let (end, mut found) = (self.first + self.truths.len() as i64, Vec::new());
        let from = self.first.max(0) + FROM_EACH_END as i64;
        for divisor in 2..self.truths.len() as i64 / 3 {
            if found.len() == MOST_DIVISORS {
                break;
            }
            if found.iter().any(|known| divisor % known == 0) {
                continue;
            }
            let multiples = ((from / divisor + 1) * divisor..end).step_by(divisor as usize);
            let mut truths = multiples.filter_map(|value| self.truths[(value - self.first) as usize]);
            let mut agreeing = 0;
            let all_agree = truths.all(|truth| {
                agreeing += 1;
                truth == wanted
            });
            logic.0.spend(16 + 4 * agreeing)?;
            found.extend((all_agree && agreeing >= 2).then_some(divisor));
        }
        Ok(found)
    }

    /// The tests that the table suggests.
    pub fn tests(&self, logic: Logic<'_>) -> Made<Vec<Test>> {
        let divisors = [self.divisors(logic, true)?, self.divisors(logic, false)?].concat();
        let mut tests =
            divisors.into_iter().map(|modulus| Test::Leaves { remainder: 0, modulus }).gather_vec();
        if let Some(pattern) = &self.pattern {
            let period = pattern.cycle.len() as i64;
            let late =
                [true, false].map(|truth| self.with_truth(truth).rev().take(FROM_EACH_END).gather_vec());
            for modulus in (2..=period).filter(|modulus| period % modulus == 0) {
                let remainders = late.iter().flatten().map(|value| value.rem_euclid(modulus));
                tests.extend(
                    remainders.ordered().dedup().map(|remainder| Test::Leaves { remainder, modulus }),
                );
            }
        }
        logic.0.spend(64 * SHORTEST)?;
        // A set as sparse as the powers may well look periodic at the end of the table.
        if self.pattern.as_ref().is_none_or(|pattern| pattern.prefix.len() >= 1 << 10) {
            tests.extend(Bands::through(self.runs().take(SHORTEST), self.first).into_iter().map(Test::Among));
        }
        Ok(tests)
    }

    /// The pattern in which the table seems to end, counting what is outside the domain as no member.
    pub fn pattern(&self) -> Option<Periodic<bool>> {
        let pattern = self.pattern.as_ref()?.map(|truth| *truth == Some(true));
        Some(Periodic { first: self.first.into(), ..pattern })
    }
}
