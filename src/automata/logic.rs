//! Connectives by products, quantifiers by projection and determinisation, and counting.

use std::borrow::Borrow;

use itertools::Itertools;

use super::table::{Automaton, Logic, Made, require_few};
use super::track::{Assignment, Track};
use crate::base::gather::Gather;

/// An automaton, with some of its tracks hidden.
struct Projection {
    shown: Vec<Track>,
    /// The automaton's own letters: for each letter of the shown tracks, and for each of the hidden ones.
    seen: Vec<usize>,
    guessed: Vec<usize>,
    settled: Vec<Option<bool>>,
}

impl Projection {
    fn new(set: &Automaton, hidden: &[Track]) -> Projection {
        let shown = set.tracks().iter().copied().filter(|track| !hidden.contains(track)).collect_vec();
        Projection {
            seen: set.letters_from(&shown),
            guessed: set.letters_from(hidden),
            settled: (0..set.states()).map(|state| set.settled(state)).collect(),
            shown,
        }
    }

    /// The states that may follow, but for those that never accept.
    fn after<'p>(&'p self, set: &'p Automaton, state: u32, letter: usize) -> impl Iterator<Item = u32> + 'p {
        let each = self.guessed.iter().map(move |guess| set.next(state as usize, self.seen[letter] | guess));
        each.filter(|next| self.settled[*next] != Some(false)).map(|next| next as u32)
    }
}

impl Logic<'_> {
    fn product(self, a: &Automaton, b: &Automaton, join: fn(bool, bool) -> bool) -> Made {
        for (known, other) in [(a, b), (b, a)] {
            if known.tracks().is_empty() {
                return Ok(match [false, true].map(|truth| join(known.is_accepting(0), truth)) {
                    [false, true] => other.clone(),
                    [true, false] => other.not(),
                    [always, _] => Automaton::constant(always),
                });
            }
        }
        if let Some(joined) = a.joined_in_step(b, join) {
            return self.smallest(joined);
        }
        let tracks = a.tracks().iter().chain(b.tracks()).copied().unique().collect_vec();
        require_few(&tracks)?;
        self.0.spend(4 * (a.states() + b.states()))?;
        // Once one side decides the result, it is all the same where the other goes.
        let deciding = |automaton: &Automaton| {
            let decides = |truth: &bool| join(*truth, false) == join(*truth, true);
            (0..automaton.states()).find(|state| automaton.settled(*state).as_ref().is_some_and(decides))
        };
        let (a_decides, b_decides) = (deciding(a), deciding(b));
        let (a_letters, b_letters) = (a.letters_from(&tracks), b.letters_from(&tracks));
        let step = |(p, q): &(u32, u32), letter: usize| match (
            a.next(*p as usize, a_letters[letter]),
            b.next(*q as usize, b_letters[letter]),
        ) {
            (p, _) if Some(p) == a_decides => (p as u32, 0),
            (_, q) if Some(q) == b_decides => (0, q as u32),
            (p, q) => (p as u32, q as u32),
        };
        self.automaton(&tracks, (0, 0), step, |(p, q)| {
            join(a.is_accepting(*p as usize), b.is_accepting(*q as usize))
        })
    }

    /// Where both hold.
    pub fn and(self, a: &Automaton, b: &Automaton) -> Made {
        self.product(a, b, |a, b| a && b)
    }

    /// Where at least one holds.
    pub fn or(self, a: &Automaton, b: &Automaton) -> Made {
        self.product(a, b, |a, b| a || b)
    }

    /// Where exactly one holds.
    pub fn differ(self, a: &Automaton, b: &Automaton) -> Made {
        self.product(a, b, |a, b| a != b)
    }

    /// Where all hold.
    pub fn all(self, parts: impl IntoIterator<Item = impl Borrow<Automaton>>) -> Made {
        parts.into_iter().try_fold(Automaton::constant(true), |all, part| self.and(&all, part.borrow()))
    }

    /// Where any holds.
    pub fn any(self, parts: impl IntoIterator<Item = impl Borrow<Automaton>>) -> Made {
        parts.into_iter().try_fold(Automaton::constant(false), |any, part| self.or(&any, part.borrow()))
    }

    /// Whether some contents of these tracks make the set accept.
    pub fn exists(self, tracks: &[Track], set: &Automaton) -> Made {
        tracks.iter().rev().try_fold(set.clone(), |set, track| match set.tracks().contains(track) {
            true => self.project(*track, &set),
            false => Ok(set),
        })
    }

    /// What the set says about these tracks alone.
    pub fn only(self, kept: &[Track], set: &Automaton) -> Made {
        self.exists(&set.tracks().iter().copied().filter(|track| !kept.contains(track)).collect_vec(), set)
    }

    fn project(self, track: Track, set: &Automaton) -> Made {
        let view = Projection::new(set, &[track]);
        // The hidden track may go on after the others have ended.
        let ends = self.to_the_end(set, &view, &|count| count.min(1))?;
        let mut bytes = 0;
        let explored = self.explore(&view.shown, vec![0u32], |states, letter| {
            let mut next = states.iter().flat_map(|state| view.after(set, *state, letter)).collect_vec();
            self.0.spend(32 + 12 * next.len())?;
            next.sort_unstable();
            next.dedup();
            if let Some(sure) = next.iter().find(|state| view.settled[**state as usize] == Some(true)) {
                next = vec![*sure];
            }
            bytes += 4 * next.len();
            self.0.hold(0, bytes).map(|()| next)
        })?;
        self.finish(&explored, |states| states.iter().any(|state| ends[*state as usize] > 0))
    }

    /// For each state, in how many ways the hidden tracks can go on to be accepted while the others read 0.
    /// If the ways are finitely many, none is longer than there are states.
    fn to_the_end(self, set: &Automaton, view: &Projection, reduce: &dyn Fn(u64) -> u64) -> Made<Vec<u64>> {
        let mut ways = (0..set.states()).map(|state| reduce(set.is_accepting(state).into())).collect_vec();
        for _ in 0..set.states() {
            self.0.spend(4 * ways.len() * view.guessed.len())?;
            let onwards = |state| reduce(view.after(set, state, 0).map(|next| ways[next as usize]).sum());
            let longer = (0..ways.len() as u32).map(onwards).collect_vec();
            if std::mem::replace(&mut ways, longer) == ways {
                break;
            }
        }
        Ok(ways)
    }

    /// Sorts the contents of the other tracks by how many contents of these the set accepts with them, which
    /// must be finitely many. Counts are kept small by `reduce`, a remainder or a cap below 2^16.
    pub fn tally(
        self,
        tracks: &[Track],
        set: &Automaton,
        reduce: &dyn Fn(u64) -> u64,
    ) -> Made<Vec<(u64, Automaton)>> {
        require_few(tracks)?;
        let view = Projection::new(set, tracks);
        let (ends, mut bytes) = (self.to_the_end(set, &view, reduce)?, 0);
        let explored = self.explore(&view.shown, vec![(0u32, reduce(1))], |counts, letter| {
            self.0.spend(64 + 24 * counts.len() * view.guessed.len())?;
            let spread = counts
                .iter()
                .flat_map(|(state, count)| view.after(set, *state, letter).map(|next| (next, *count)));
            let merged = spread.sorted_unstable().coalesce(|(p, first), (q, second)| match p == q {
                true => Ok((p, reduce(first + second))),
                false => Err(((p, first), (q, second))),
            });
            let next = merged.filter(|(_, count)| *count > 0).collect_vec();
            bytes += 16 * next.len();
            self.0.hold(0, bytes).map(|()| next)
        })?;
        let total = |counts: &Vec<(u32, u64)>| {
            counts.iter().fold(0, |sum, (state, count)| reduce(sum + count * ends[*state as usize]))
        };
        let totals = explored.states.iter().map(total).unique().ordered();
        totals.map(|wanted| Ok((wanted, self.finish(&explored, |counts| total(counts) == wanted)?))).collect()
    }

    /// A member with the fewest digits, and of those a small one.
    pub fn witness(self, set: &Automaton) -> Made<Option<Assignment>> {
        let letters = 1usize << set.tracks().len();
        // For each state: the length and the size of the best word to it, with its last state and letter.
        let mut best = vec![None::<(usize, f64, usize, usize)>; set.states()];
        let (mut layer, mut length) = (vec![0], 0);
        best[0] = Some((0, 0.0, 0, 0));
        let size = |best: &[Option<(usize, f64, usize, usize)>], state: usize| {
            best[state].map_or(0.0, |reached| reached.1)
        };
        let mut state = loop {
            let accepted = layer.iter().filter(|state| set.is_accepting(**state));
            match accepted.min_by(|a, b| size(&best, **a).total_cmp(&size(&best, **b))) {
                Some(state) => break *state,
                None if layer.is_empty() => return Ok(None),
                None => length += 1,
            }
            self.0.spend(8 * layer.len() * letters)?;
            for (state, letter) in std::mem::take(&mut layer).into_iter().cartesian_product(0..letters) {
                let next = set.next(state, letter);
                let grown =
                    size(&best, state) + f64::from(letter.count_ones()) * (length.min(900) as f64).exp2();
                layer.extend(best[next].is_none().then_some(next));
                if best[next].is_none_or(|(shortest, size, ..)| shortest == length && grown < size) {
                    best[next] = Some((length, grown, state, letter));
                }
            }
        };
        let mut word = Vec::new();
        while let Some((1.., _, earlier, letter)) = best[state] {
            word.push(letter);
            state = earlier;
        }
        let value = |(place, track): (usize, &Track)| {
            (*track, track.read(word.iter().rev().map(|letter| letter >> place & 1 == 1)))
        };
        Ok(Some(set.tracks().iter().enumerate().map(value).collect()))
    }
}
