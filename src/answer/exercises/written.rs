//! Proposes starts on a blackboard or a word. Solvable ones come from walks back from the goal, and the others from
//! small changes to those. The tracked numbers stay as the puzzle's own start has them.

use std::rc::Rc;

use super::random::Random;
use super::search::Proposer;
use super::walks::{after, walk};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Family, Instance, Outcome, Target, code_of};
use crate::puzzle::{Effect, MoveRule, Part, Rules};

/// The shortest start that is drawn at random, and the longest unless the goal is longer.
const ENTRIES: [usize; 2] = [3, 7];
const LETTERS: [usize; 2] = [3, 10];
/// The least and the most by which entries that are drawn at random may differ.
const SPREAD: [usize; 2] = [9, 30];
const LARGEST_GUESS: i64 = 300;

const LONGEST_WALK: usize = 6;
const TRIES_FOR_A_GOAL: usize = 30;
const TRIES_FOR_A_STEP: usize = 6;

pub struct WrittenStarts<'a> {
    instance: Rc<Instance<'a>>,
    random: Random,
    tracked: Vec<Int>,
    /// The letters, or some small entries.
    values: Vec<Int>,
    lengths: [usize; 2],
}

impl<'a> WrittenStarts<'a> {
    pub fn new(instance: Rc<Instance<'a>>, seed: u64) -> Outcome<WrittenStarts<'a>> {
        let (usual, tracked) = instance.parts_of(instance.start()?);
        let (values, [shortest, longest]) = match instance.rules().word() {
            Some(word) => (word.alphabet.iter().copied().map(code_of).gather(), LETTERS),
            None => {
                let domain = &instance.slots()?.cell_domain;
                let largest = usual.iter().map(Int::abs).max().and_then(|largest| largest.to_usize());
                let spread = Int::from(largest.unwrap_or(0).clamp(SPREAD[0], SPREAD[1]));
                let wanted = usual
                    .first()
                    .map_or(Int::ONE, |least| least.div_ceil(&Int::ONE).clamp(-&spread, Int::ONE));
                let first =
                    domain.greatest().into_iter().fold(wanted, |first, most| first.min(most - &spread));
                let first = domain.least().into_iter().fold(first, Int::max);
                let some = from_to(first.clone(), first + spread);
                (some.filter(|value| domain.contains(value)).gather(), ENTRIES)
            }
        };
        let of_the_goal = if let Target::Written(goal) = instance.goal()? { goal.len() } else { 0 };
        let (tracked, lengths) = (tracked.to_vec(), [shortest, longest.max(of_the_goal + shortest)]);
        Ok(WrittenStarts { instance, random: Random::new(seed), tracked, values, lengths })
    }

    fn position(&self, written: Vec<Int>) -> Vec<Int> {
        match self.instance.rules().word() {
            Some(_) => self.instance.turned(written),
            None => written.into_iter().ordered().chain(self.tracked.clone()).gather(),
        }
    }

    fn written(&self, position: &[Int]) -> Vec<Int> {
        self.instance.parts_of(position).0.to_vec()
    }

    fn value(&mut self) -> Option<Int> {
        self.random.pick(&self.values).cloned()
    }

    fn any(&mut self) -> Vec<Int> {
        let [shortest, longest] = self.lengths;
        let length = shortest + self.random.below(longest - shortest + 1);
        let written = (0..length).filter_map(|_| self.value()).gather();
        self.position(written)
    }

    /// Some goal position, if one is hit upon.
    fn goal(&mut self) -> Outcome<Option<Vec<Int>>> {
        let instance = self.instance.clone();
        if let Target::Written(goal) = instance.goal()? {
            return Ok(Some(self.position(goal.clone())));
        }
        for attempt in 0..TRIES_FOR_A_GOAL {
            let mut from = self.any();
            if attempt % 3 == 2 {
                let (written, value) = (self.written(&from), self.value());
                from = self.position(written.iter().filter_map(|_| value.clone()).gather());
            }
            for position in
                walk(from, LONGEST_WALK, &mut self.random, &|position| after(&instance, position))?
            {
                if instance.is_goal(&position)? {
                    return Ok(Some(self.position(self.written(&position))));
                }
            }
        }
        Ok(None)
    }

    fn back_on_a_word(&mut self, goal: Vec<Int>, steps: usize) -> Outcome<Vec<Int>> {
        let Family { rules, source, overrides, budget, .. } = self.instance.family;
        let rules = Rules { moves: rules.moves.iter().filter_map(reversed).gather(), ..Rules::clone(rules) };
        let family = Family::new(&rules, source, overrides, budget);
        let (backwards, longest) = (family.plain(), self.lengths[1]);
        let earlier = |word: &[Int]| {
            Ok(after(&backwards, word)?.into_iter().filter(|earlier| earlier.len() <= longest).gather())
        };
        Ok(walk(goal, steps, &mut self.random, &earlier)?.pop().unwrap_or_default())
    }

    /// Guesses which entries a move wrote and all but one of those that it took, and tries each value for the last.
    fn back_on_a_blackboard(&mut self, position: &[Int]) -> Outcome<Option<Vec<Int>>> {
        let (instance, wanted) = (self.instance.clone(), self.written(position));
        let domain = &instance.slots()?.cell_domain;
        let size: Int = wanted.iter().chain(self.values.last()).map(Int::abs).sum();
        let last = (size + Int::TWO).min(LARGEST_GUESS.into());
        let guesses =
            from_to(self.values[0].clone(), last).filter(|value| domain.contains(value)).gather_vec();
        for _ in 0..TRIES_FOR_A_STEP {
            let Some(rule) = self.random.pick(&instance.rules().moves) else { break };
            let mut kept = wanted.clone();
            self.random.shuffle(&mut kept);
            kept.truncate(
                wanted.len().saturating_sub(rule.lists().iter().map(|list| list.entries.len()).sum()),
            );
            kept.extend((1..rule.taken().len()).filter_map(|_| self.value()));
            let mut candidates = match rule.taken() {
                [] => vec![kept],
                _ => guesses.iter().map(|last| [&kept[..], std::slice::from_ref(last)].concat()).gather_vec(),
            };
            self.random.shuffle(&mut candidates);
            for candidate in candidates.into_iter().filter(|entries| entries.len() <= self.lengths[1]) {
                let earlier = self.position(candidate);
                if after(&instance, &earlier)?.iter().any(|next| instance.parts_of(next).0 == wanted) {
                    return Ok(Some(earlier));
                }
            }
        }
        Ok(None)
    }

    fn disturbed(&mut self, start: &[Int]) -> Outcome<Vec<Int>> {
        let mut written = self.written(start);
        let (place, value, way) = (self.random.below(written.len()), self.value(), self.random.below(3));
        match (written.get(place), value) {
            (Some(entry), _) if self.instance.rules().word().is_none() => {
                let domain = &self.instance.slots()?.cell_domain;
                let changed = |change: i64| domain.admit(entry + Int::from(change));
                written[place] =
                    [[1, -1], [-1, 1], [2, -2]][way].into_iter().find_map(changed).unwrap_or(entry.clone());
            }
            (Some(letter), Some(value)) if *letter != value && way > 0 => written[place] = value,
            (_, value) => _ = written.splice(place..place, value),
        }
        Ok(self.position(written))
    }
}

impl Proposer for WrittenStarts<'_> {
    fn for_a_puzzle(&mut self, attempt: usize, wants_solvable: bool) -> Outcome<Vec<Int>> {
        let Some(goal) = self.goal()?.filter(|_| attempt % 5 != 4) else { return Ok(self.any()) };
        let steps =
            if wants_solvable { 2 + attempt % (LONGEST_WALK - 1) } else { LONGEST_WALK / 2 + attempt % 3 };
        let mut start = goal.clone();
        if self.instance.rules().word().is_some() {
            start = self.back_on_a_word(start, steps)?;
        } else {
            for _ in 0..steps {
                let Some(earlier) = self.back_on_a_blackboard(&start)? else { break };
                start = earlier;
            }
        }
        match (start == goal, wants_solvable) {
            (true, _) => Ok(self.any()),
            (false, true) => Ok(start),
            (false, false) => self.disturbed(&start),
        }
    }

    fn for_a_game(&mut self, _attempt: usize) -> Outcome<Vec<Int>> {
        Ok(self.any())
    }

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

fn from_to(first: Int, last: Int) -> impl Iterator<Item = Int> {
    std::iter::successors(Some(first), |value| Some(value + Int::ONE)).take_while(move |value| *value <= last)
}

/// The move from right to left; `None` if it forgets a part of the word.
fn reversed(rule: &MoveRule) -> Option<MoveRule> {
    let mut rule = rule.clone();
    let Effect::Rewrite(rewrite) = &mut rule.effect else { return None };
    rewrite.sides.reverse();
    let is_matched =
        |name| rewrite.sides[0].parts.iter().any(|part| matches!(part, Part::Any(any) if *any == name));
    (0..rewrite.names.len()).all(is_matched).then_some(rule)
}
