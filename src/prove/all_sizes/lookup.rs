//! Reads a relation one point at a time.

use rustc_hash::FxHashSet;

use super::learn::{Point, length, letter};
use crate::automata::{Automaton, Track};
use crate::base::budget::{Budget, Limit};

/// What is sought may have this many digits more than what is given.
const SPARE_DIGITS: usize = 4;

pub struct Lookup {
    set: Automaton,
    given: Vec<usize>,
    sought: Vec<usize>,
    tracks: usize,
    is_dead: Vec<bool>,
}

struct Search<'s> {
    lookup: &'s Lookup,
    given: &'s [u64],
    length: usize,
    hopeless: FxHashSet<(usize, usize)>,
    found: Vec<Point>,
    most: usize,
    steps: usize,
}

impl Lookup {
    pub fn new(set: &Automaton, given: &[Track], sought: &[Track]) -> Lookup {
        Lookup {
            given: set.letters_from(given),
            sought: set.letters_from(sought),
            tracks: sought.len(),
            is_dead: (0..set.states()).map(|state| set.settled(state) == Some(false)).collect(),
            set: set.clone(),
        }
    }

    /// The contents of the sought tracks that go with the given ones; no more than `most`.
    pub fn images(&self, given: &[u64], most: usize, budget: &Budget<'_>) -> Result<Vec<Point>, Limit> {
        let (length, (hopeless, found)) = ((length(given) + SPARE_DIGITS).min(63), Default::default());
        let mut search = Search { lookup: self, given, length, hopeless, found, most, steps: 64 };
        search.extend(0, 0, &mut std::iter::repeat_n(0, self.tracks).collect());
        budget.spend(search.steps).map(|()| search.found)
    }
}

impl Search<'_> {
    fn extend(&mut self, state: usize, place: usize, so_far: &mut Point) {
        let (lookup, before) = (self.lookup, self.found.len());
        if place == self.length {
            return self.found.extend(lookup.set.is_accepting(state).then(|| so_far.clone()));
        }
        if before >= self.most || self.hopeless.contains(&(state, place)) {
            return;
        }
        self.steps += 24 + 2 * lookup.sought.len();
        let given = lookup.given[letter(self.given, place)];
        for (bits, guess) in lookup.sought.iter().enumerate() {
            let next = lookup.set.next(state, given | guess);
            if !lookup.is_dead[next] {
                let with_bit = |(track, content): (usize, &mut u64)| {
                    *content = *content & !(1 << place) | (bits as u64 >> track & 1) << place
                };
                so_far.iter_mut().enumerate().for_each(with_bit);
                self.extend(next, place + 1, so_far);
            }
        }
        if self.found.len() == before {
            self.hopeless.insert((state, place));
        }
    }
}
