//! Deterministic automata as tables: building one from a rule, and making it as small as can be.

use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::track::{Assignment, Track};
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::int::Int;

const MOST_TRACKS: usize = 14;
pub(super) const MOST_TRANSITIONS: usize = 1 << 24;

/// Larger automata come from large moduli, have no states to merge, and are left as they are.
const MOST_MINIMISED: usize = 1 << 17;

/// The result of a construction, which a limit may stop.
pub type Made<T = Automaton> = Result<T, Limit>;

/// State 0 is the start, and every state can be reached. Bit `i` of a letter is read from track `i`.
#[derive(Clone, Debug)]
pub struct Automaton {
    tracks: Vec<Track>,
    next: Arc<[u32]>,
    accepting: Arc<[bool]>,
}

/// The operations, each charged to the budget.
#[derive(Clone, Copy)]
pub struct Logic<'b>(pub &'b Budget<'b>);

/// The states that a rule leads to, before it is said which of them accept.
pub(super) struct Explored<S> {
    tracks: Vec<Track>,
    next: Vec<u32>,
    pub states: IndexSet<S, FxBuildHasher>,
}

impl Automaton {
    /// Accepts everything, or nothing.
    pub fn constant(truth: bool) -> Automaton {
        Automaton { tracks: Vec::new(), next: [0].into(), accepting: [truth].into() }
    }

    /// Those that it depends on.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// How many states it has. It starts in state 0.
    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    /// Where a letter leads. The letter has one bit for each track.
    pub fn next(&self, state: usize, letter: usize) -> usize {
        self.next[(state << self.tracks.len()) + letter] as usize
    }

    /// Whether a word may end in this state.
    pub fn is_accepting(&self, state: usize) -> bool {
        self.accepting[state]
    }

    /// Whether it accepts nothing.
    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    /// Whether it accepts every word.
    pub fn is_everything(&self) -> bool {
        !self.accepting.contains(&false)
    }

    /// The complement.
    pub fn not(&self) -> Automaton {
        Automaton { accepting: self.accepting.iter().map(|accepts| !accepts).collect(), ..self.clone() }
    }

    /// Two that share their table are always in the same state.
    pub(super) fn joined_in_step(
        &self,
        other: &Automaton,
        join: fn(bool, bool) -> bool,
    ) -> Option<Automaton> {
        let accepting =
            || self.accepting.iter().zip(other.accepting.iter()).map(|(a, b)| join(*a, *b)).collect();
        (self.tracks == other.tracks && self.next == other.next)
            .then(|| Automaton { accepting: accepting(), ..self.clone() })
    }

    /// The verdict of a state that no letter leaves.
    pub fn settled(&self, state: usize) -> Option<bool> {
        (0..1 << self.tracks.len())
            .all(|letter| self.next(state, letter) == state)
            .then(|| self.accepting[state])
    }

    /// For each letter over these tracks, the letter that it reads. Its own tracks that are missing read 0.
    pub fn letters_from(&self, tracks: &[Track]) -> Vec<usize> {
        letters(tracks, &self.tracks)
    }

    /// The same set on other tracks, which must be new to it and spelt alike.
    pub fn renamed(&self, old: &[Track], new: &[Track]) -> Automaton {
        let rename =
            |track: &Track| old.iter().position(|listed| listed == track).map_or(*track, |place| new[place]);
        Automaton { tracks: self.tracks.iter().map(rename).collect(), ..self.clone() }
    }
}

/// For each letter over `from`, the same bits as a letter over `to`.
fn letters(from: &[Track], to: &[Track]) -> Vec<usize> {
    from.iter().fold(vec![0], |lower, track| {
        let bits: usize = to.iter().positions(|listed| listed == track).map(|place| 1 << place).sum();
        lower.iter().copied().chain(lower.iter().map(|letter| letter | bits)).collect()
    })
}

pub(super) fn require_few(tracks: &[Track]) -> Made<()> {
    at_most(tracks.len(), MOST_TRACKS, "an automaton would read", "numbers at once")
}

impl Logic<'_> {
    /// The automaton whose states are the values that `step` leads to. A letter of zeros must not change
    /// what `accepts` says. A track may be given twice.
    pub fn automaton<S: Hash + Eq>(
        self,
        tracks: &[Track],
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Made {
        self.finish(&self.explore(tracks, start, |state, letter| Ok(step(state, letter)))?, accepts)
    }

    /// The same, where the rule does work that may meet a limit.
    pub fn costly_automaton<S: Hash + Eq>(
        self,
        tracks: &[Track],
        start: S,
        step: impl FnMut(&S, usize) -> Made<S>,
        accepts: impl Fn(&S) -> Made<bool>,
    ) -> Made {
        let Explored { tracks, next, states } = self.explore(tracks, start, step)?;
        self.smallest(Automaton {
            tracks,
            next: next.into(),
            accepting: states.iter().map(accepts).try_collect()?,
        })
    }

    pub(super) fn explore<S: Hash + Eq>(
        self,
        given: &[Track],
        start: S,
        mut step: impl FnMut(&S, usize) -> Made<S>,
    ) -> Made<Explored<S>> {
        let tracks = given.iter().copied().unique().collect_vec();
        require_few(given)?;
        let (letters, mut next, mut states) = (letters(&tracks, given), Vec::new(), IndexSet::default());
        states.insert(start);
        while next.len() < states.len() * letters.len() {
            self.0.spend(24 * letters.len())?;
            at_most(next.len(), MOST_TRANSITIONS, "an automaton would have", "transitions")?;
            self.0.hold(0, 4 * next.len() + (24 + size_of::<S>()) * states.len())?;
            let state = next.len() / letters.len();
            for letter in &letters {
                let after = step(&states[state], *letter)?;
                next.push(states.insert_full(after).0 as u32);
            }
        }
        Ok(Explored { tracks, next, states })
    }

    pub(super) fn finish<S>(self, explored: &Explored<S>, accepts: impl Fn(&S) -> bool) -> Made {
        let accepting = explored.states.iter().map(accepts).collect();
        self.smallest(Automaton {
            tracks: explored.tracks.clone(),
            next: explored.next[..].into(),
            accepting,
        })
    }

    pub(super) fn smallest(self, whole: Automaton) -> Made {
        self.0.spend(whole.next.len())?;
        if let Ok(truth) = whole.accepting.iter().all_equal_value() {
            return Ok(Automaton::constant(*truth));
        }
        if whole.states() > MOST_MINIMISED {
            Ok(whole)
        } else {
            Ok(without_idle_tracks(self.minimised(&whole)?))
        }
    }

    /// Moore's algorithm: states are told apart until no letter tells more.
    fn minimised(self, whole: &Automaton) -> Made {
        let width = 1 << whole.tracks.len();
        let mut classes = whole.accepting.iter().map(|accepts| u32::from(*accepts)).collect_vec();
        let (mut count, mut rows) = (0, Vec::new());
        loop {
            self.0.spend(3 * whole.next.len() + 16 * whole.states())?;
            rows.clear();
            for (class, row) in classes.iter().zip(whole.next.chunks(width)) {
                rows.push(*class);
                rows.extend(row.iter().map(|state| classes[*state as usize]));
            }
            let mut seen = FxHashMap::default();
            for (class, row) in classes.iter_mut().zip(rows.chunks(width + 1)) {
                let fresh = seen.len() as u32;
                *class = *seen.entry(row).or_insert(fresh);
            }
            if std::mem::replace(&mut count, seen.len()) == seen.len() {
                break;
            }
        }
        // Classes are numbered as their first states come.
        let firsts = (0..whole.states()).unique_by(|state| classes[*state]).collect_vec();
        let row = |state: &usize| &whole.next[state * width..][..width];
        Ok(Automaton {
            tracks: whole.tracks.clone(),
            next: firsts.iter().flat_map(row).map(|state| classes[*state as usize]).collect(),
            accepting: firsts.iter().map(|state| whole.accepting[*state]).collect(),
        })
    }

    /// An automaton from outside, with a row of letters for each state. `None` if the table is ragged, names a
    /// state that it lacks, or changes its verdict on reading zeros.
    pub fn load(self, tracks: &[Track], next: &[Vec<u32>], accepting: &[u32]) -> Made<Option<Automaton>> {
        require_few(tracks)?;
        self.0.spend(accepting.len() + (next.len() << tracks.len()))?;
        let is_state = |state: &u32| (*state as usize) < next.len();
        let is_row = |row: &Vec<u32>| row.len() == 1 << tracks.len() && row.iter().all(is_state);
        if next.is_empty() || !next.iter().all(is_row) || !accepting.iter().all(is_state) {
            return Ok(None);
        }
        let mut accepts = vec![false; next.len()];
        accepting.iter().for_each(|state| accepts[*state as usize] = true);
        if next.iter().zip(&accepts).any(|(row, verdict)| accepts[row[0] as usize] != *verdict) {
            return Ok(None);
        }
        self.automaton(tracks, 0, |state, letter| next[*state][letter] as usize, |state| accepts[*state])
            .map(Some)
    }

    /// Whether the point is in the set; a track that is not given holds 0.
    pub fn accepts(self, set: &Automaton, values: &Assignment) -> Made<bool> {
        let value = |track: &Track| values.get(track).unwrap_or(&Int::ZERO).clone();
        let length = set.tracks.iter().map(|track| track.length(&value(track))).max().unwrap_or(0);
        self.0.spend(length.saturating_add(16).saturating_mul(4 * set.tracks.len()))?;
        let spelt = set.tracks.iter().map(|track| track.spell(&value(track))).collect_vec();
        let letter = |place| spelt.iter().rev().fold(0, |higher, bit| 2 * higher + usize::from(bit(place)));
        Ok(set.accepting[(0..length).fold(0, |state, place| set.next(state, letter(place)))])
    }
}

fn without_idle_tracks(small: Automaton) -> Automaton {
    let is_read =
        |place: &usize| (0..small.next.len()).any(|at| small.next[at] != small.next[at ^ 1 << place]);
    let tracks = (0..small.tracks.len()).filter(is_read).map(|place| small.tracks[place]).collect_vec();
    let letters = small.letters_from(&tracks);
    let entries = (0..small.states()).cartesian_product(&letters);
    let next = entries.map(|(state, letter)| small.next(state, *letter) as u32).collect();
    Automaton { tracks, next, accepting: small.accepting }
}
