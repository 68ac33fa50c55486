//! Learns an automaton from single cases and counterexamples, after Angluin, Kearns and Vazirani.
//!
//! Each state has a word that leads to it, and a tree of endings tells the states apart. A word that the guess
//! gets wrong is searched for the place where it goes astray, which brings out a new state.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::automata::{Assignment, Automaton, Digits, Logic, Track};
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::certificate::Machine;
use crate::model::{Fault, Outcome};

const MOST_STATES: usize = 160;
const LONGEST_WORD: usize = 60;

/// Every guess is first tried on all words of so many bits.
const SHORT_WORD_BITS: usize = 12;

/// The bits of each track, the first letter's lowest.
pub type Point = SmallVec<[u64; 4]>;

type Word = Vec<usize>;

/// Knows the set, one point at a time.
pub trait Teacher {
    fn holds(&mut self, point: &Point) -> Outcome<bool>;

    /// A point that the guess gets wrong, unless it is good enough.
    fn objection(&mut self, guess: &Automaton) -> Outcome<Option<Point>>;
}

#[derive(Clone)]
enum Node {
    State(usize),
    /// An ending, and the nodes for the words that are outside the set with it and inside.
    Test(Word, [Option<usize>; 2]),
}

struct Learner<'l> {
    teacher: &'l mut dyn Teacher,
    logic: Logic<'l>,
    tracks: usize,
    answers: FxHashMap<Point, bool>,
    tree: Vec<Node>,
    /// For each state: a word that leads to it, and its node.
    states: Vec<(Word, usize)>,
    /// For each state and letter, how far down the tree the longer word has been followed.
    edges: Vec<Vec<usize>>,
}

pub fn point_of(contents: &Assignment, tracks: &[Track]) -> Outcome<Point> {
    let bits = |track: &Track| {
        let value = contents.get(track).map_or(Some(0), Int::to_i64)? as u64;
        if track.digits == Digits::Binary { Some(value) } else { (value < 63).then(|| (1 << value) - 1) }
    };
    tracks.iter().map(bits).collect::<Option<_>>().ok_or(Fault::Varies)
}

pub fn length(point: &[u64]) -> usize {
    point.iter().map(|bits| 64 - bits.leading_zeros() as usize).max().unwrap_or(0)
}

pub fn letter(point: &[u64], place: usize) -> usize {
    point.iter().rev().fold(0, |higher, bits| 2 * higher + (bits >> place & 1) as usize)
}

/// Whether the set holds the point, which is on these tracks.
pub fn member(set: &Automaton, tracks: &[Track]) -> impl Fn(&[u64]) -> bool + use<> {
    let (set, letters) = (set.clone(), set.letters_from(tracks));
    move |point| {
        set.is_accepting(
            (0..length(point)).fold(0, |state, place| set.next(state, letters[letter(point, place)])),
        )
    }
}

impl Learner<'_> {
    fn ask(&mut self, beginning: &[usize], ending: &[usize]) -> Outcome<bool> {
        at_most(beginning.len() + ending.len(), LONGEST_WORD, "a case to learn from has", "digits")?;
        self.logic.0.spend(64 + 4 * self.tracks * (beginning.len() + ending.len()))?;
        let letters = || beginning.iter().chain(ending).rev();
        let point = (0..self.tracks)
            .map(|track| letters().fold(0, |bits, letter| 2 * bits + (letter >> track & 1) as u64))
            .collect();
        if let Some(known) = self.answers.get(&point) {
            return Ok(*known);
        }
        let holds = self.teacher.holds(&point)?;
        self.answers.insert(point, holds);
        Ok(holds)
    }

    fn new_state(&mut self, word: Word) -> Outcome<usize> {
        at_most(self.states.len(), MOST_STATES, "the pattern needs", "states")?;
        self.tree.push(Node::State(self.states.len()));
        self.states.push((word, self.tree.len() - 1));
        self.edges.push(vec![0; 1 << self.tracks]);
        Ok(self.tree.len() - 1)
    }

    /// The node of the state that the word seems to lead to.
    fn sift(&mut self, word: &[usize], mut node: usize) -> Outcome<usize> {
        while let Node::Test(ending, mut children) = self.tree[node].clone() {
            let side = usize::from(self.ask(word, &ending)?);
            let child = children[side].map_or_else(|| self.new_state(word.to_vec()), Ok)?;
            children[side] = Some(child);
            self.tree[std::mem::replace(&mut node, child)] = Node::Test(ending, children);
        }
        Ok(node)
    }

    fn guess(&mut self) -> Outcome<Machine> {
        let mut machine = Machine { next: Vec::new(), accepting: Vec::new() };
        while let Some((word, _)) = self.states.get(machine.next.len()).cloned() {
            let (state, mut row) = (machine.next.len(), Vec::new());
            for letter in 0..1 << self.tracks {
                self.edges[state][letter] =
                    self.sift(&[&word[..], &[letter]].concat(), self.edges[state][letter])?;
                let Node::State(next) = self.tree[self.edges[state][letter]] else {
                    return Err(Fault::Varies);
                };
                row.push(next as u32);
            }
            machine.accepting.extend(self.ask(&word, &[])?.then_some(state as u32));
            machine.next.push(row);
        }
        Ok(machine)
    }

    /// Swaps ever longer beginnings of the word for their states' own words, until the truth changes, as it
    /// must if the guess gets the word wrong.
    fn mend(&mut self, guess: &Machine, word: &[usize]) -> Outcome<()> {
        let (truth, mut state) = (self.ask(word, &[])?, 0);
        for (place, letter) in word.iter().enumerate() {
            let (next, ending) = (guess.next[state][*letter] as usize, &word[place + 1..]);
            let (own_word, node) = self.states[next].clone();
            if self.ask(&own_word, ending)? != truth {
                let new = self.new_state([&self.states[state].0[..], &[*letter]].concat())?;
                self.tree.push(Node::State(next));
                self.states[next].1 = self.tree.len() - 1;
                let children = if truth { [self.states[next].1, new] } else { [new, self.states[next].1] };
                self.tree[node] = Node::Test(ending.to_vec(), children.map(Some));
                return Ok(());
            }
            state = next;
        }
        Err(Fault::Varies)
    }
}

/// The shortest first.
fn short_words(tracks: usize) -> Vec<Word> {
    let longest = (SHORT_WORD_BITS / tracks.max(1)).min(SHORT_WORD_BITS / 2);
    (1..=longest)
        .flat_map(|length| std::iter::repeat_n(0..1 << tracks, length).multi_cartesian_product())
        .collect()
}

pub fn learn(logic: Logic<'_>, tracks: &[Track], teacher: &mut dyn Teacher) -> Outcome<(Machine, Automaton)> {
    let (answers, states, edges) = Default::default();
    let tree = vec![Node::Test(Vec::new(), [None; 2])];
    let mut learner = Learner { teacher, logic, tracks: tracks.len(), answers, tree, states, edges };
    learner.sift(&[], 0)?;
    let mut objections = short_words(tracks.len());
    loop {
        let guess = learner.guess()?;
        // These cost far less than a new objection, which for a poor guess can take very large automata.
        let mut wrong = None;
        for word in &objections {
            let state = word.iter().fold(0, |state, letter| guess.next[state as usize][*letter]);
            if guess.accepting.contains(&state) != learner.ask(word, &[])? {
                wrong = Some(word);
                break;
            }
        }
        if let Some(word) = wrong {
            learner.mend(&guess, word)?;
            continue;
        }
        let automaton = logic.load(tracks, &guess.next, &guess.accepting)?.ok_or(Fault::Varies)?;
        let Some(point) = learner.teacher.objection(&automaton)? else { return Ok((guess, automaton)) };
        let word: Word = (0..length(&point)).map(|place| letter(&point, place)).collect();
        learner.mend(&guess, &word)?;
        objections.push(word);
    }
}
