//! Heaps of any size, and any number of them.

use itertools::Itertools;

use super::branches::Branch;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Digits, Made, Number, Track};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome, Valuation, Worth};
use crate::puzzle::{Effect, NumberList, Play, Query, Term, TermKind};

const MOST_LISTED: usize = 5;

/// What a heap of each size is worth.
pub type Worths<'w> = &'w dyn Fn(&Number) -> Made<Number>;

/// Tells, from what a move leaves of a heap and whether it discards the others, where the move is wanted.
type Wanted<'w> = &'w dyn Fn(&[Number], bool) -> Outcome<Automaton>;

/// A game in which heaps do not affect each other, seen from a single heap.
pub struct OneHeap<'t, 'a> {
    at: Translator<'t, 'a>,
    pub size: Track,
    pub value: Track,
}

impl<'t, 'a> Translator<'t, 'a> {
    /// Each entry, with the values of the binders for which it stands.
    fn entries(&self, list: &NumberList) -> Outcome<Vec<(Branch<'t, 'a>, Number)>> {
        let sizes = |branch: Branch<'t, 'a>, entry: &Term| -> Outcome<Vec<_>> {
            let sizes = match entry.kind {
                TermKind::Local(index) => branch.at.locals[index].clone(),
                _ => vec![branch.at.number(entry)?],
            };
            Ok(sizes.into_iter().map(|size| (branch.clone(), size)).gather())
        };
        let (last, earlier) = list.entries.split_last().ok_or(Fault::Varies)?;
        let earlier = earlier.iter().map(|entry| sizes(Branch::whole(self), entry));
        earlier
            .chain(self.branches(&list.clause)?.into_iter().map(|branch| sizes(branch, last)))
            .flatten_ok()
            .gather()
    }

    /// An entry whose condition fails is 0.
    fn listed(&self, entries: Vec<(Branch<'t, 'a>, Number)>) -> Outcome<Vec<Number>> {
        at_most(entries.len(), MOST_LISTED, "an automaton would follow", "heaps")?;
        let size = |(branch, size): (Branch<'t, 'a>, Number)| match branch.tracks.is_empty() {
            true => Ok(self.logic.select(&branch.guard, &size, &Int::ZERO.into())?),
            false => beyond("the number of heaps varies"),
        };
        entries.into_iter().map(size).gather()
    }

    pub(super) fn start_heaps(&self) -> Outcome<Vec<(Branch<'t, 'a>, Number)>> {
        let written = self.family.rules.heaps().ok_or(Fault::Varies)?;
        let entries = self.in_the_rules(Reading::Nothing).entries(written)?;
        for (branch, size) in &entries {
            branch.at.require(&self.logic.at_most(&Int::ZERO.into(), size)?, "a heap may be negative")?;
        }
        Ok(entries)
    }

    /// The sizes of the heaps at the start, as written.
    pub fn listed_heaps(&self) -> Outcome<Vec<Number>> {
        self.listed(self.start_heaps()?)
    }

    /// Where some heap of the start passes the test.
    pub fn some_heap(&self, test: &dyn Fn(&Number) -> Made) -> Outcome<Automaton> {
        self.start_heaps()?.iter().try_fold(Automaton::constant(false), |found, (branch, size)| {
            Ok(self
                .logic
                .or(&found, &self.logic.exists(&branch.tracks, &branch.part(self, &test(size)?)?)?)?)
        })
    }

    /// Over a number of heaps that varies, a binary digit of the nim-sum is 1 if it is in an odd number of them.
    pub fn nim_sum(&self, worths: Worths<'_>) -> Outcome<Number> {
        let (logic, zero) = (self.logic, Number::from(Int::ZERO));
        self.start_heaps()?.iter().try_fold(zero.clone(), |sum, (branch, size)| {
            let value = worths(size)?;
            if branch.tracks.is_empty() {
                return Ok(logic.xor(&sum, &logic.select(&branch.guard, &value, &zero)?)?);
            }
            let (place, size) = (Track::new(Digits::Unary(1)), Track::binary());
            let has_digit = logic.and(&logic.letter_at(&[size], place, 1)?, &logic.is_number(place)?)?;
            let having = branch.part(self, &logic.substitute(&has_digit, &[size], &[value])?)?;
            let counts = logic.tally(&branch.tracks, &having, &|count| count % 2)?;
            let is_odd = logic.any(counts.iter().filter(|(count, _)| *count == 1).map(|(_, set)| set))?;
            let is_sum = logic.exists(&[place], &logic.differ(&is_odd, &has_digit)?)?.not();
            Ok(logic.xor(&sum, &Number::defined_by(&is_sum, size))?)
        })
    }

    /// The start's number, from a table of single heaps whose last so many entries repeat. A valuation for
    /// lone heaps needs a start with at most one.
    pub fn by_table(&self, valuation: Valuation, table: &[Int], period: usize) -> Outcome<Number> {
        let logic = self.logic;
        let worths = |size: &Number| logic.look_up(table, period, size);
        if valuation.worth == Worth::Grundy {
            return self.nim_sum(&worths);
        }
        // Otherwise only which values occur matters.
        let mut occurring = vec![(Automaton::constant(true), 0u16)];
        for value in table.iter().unique() {
            let occurs = self.some_heap(&|size| logic.equal(&worths(size)?, &value.clone().into()))?;
            let (bits, mut more) = (value.to_usize().ok_or(Fault::Varies)? as u16, Vec::new());
            for (guard, together) in occurring {
                more.extend([
                    (logic.and(&guard, &occurs)?, together | bits),
                    (logic.and(&guard, &occurs.not())?, together),
                ]);
            }
            occurring = more.into_iter().filter(|(guard, _)| !guard.is_empty()).gather();
        }
        let number = |(guard, together)| (guard, Int::from(u32::from(valuation.number([together]))).into());
        Ok(Number::by_cases(occurring.into_iter().map(number)))
    }

    /// Where the statement has a move on a heap of this size that is wanted.
    fn some_leaving(&self, statement: usize, heap: Track, wanted: Wanted<'_>) -> Outcome<Automaton> {
        let (logic, rules) = (self.logic, self.family.rules);
        let Effect::Leave { only, heaps } = &rules.moves[statement].effect else { return Err(Fault::Varies) };
        let exists = logic.less(&Int::ZERO.into(), &heap.into())?;
        let at = self.in_the_rules(Reading::Heap(heap.into())).assuming(&exists);
        let found = at.some_branch(&rules.moves[statement].clause, &|at| {
            let left = at.listed(at.entries(heaps)?)?;
            let allowed: Vec<_> =
                left.iter().map(|size| logic.at_most(&Int::ZERO.into(), size)).try_gather()?;
            Ok(logic.and(&logic.all(allowed)?, &wanted(&left, *only)?)?)
        })?;
        Ok(logic.and(&exists, &found)?)
    }

    /// The statement as a relation, where no move adds to the number of heaps.
    pub(super) fn heap_step(&self, statement: usize, here: &[Track], there: &[Track]) -> Outcome<Automaton> {
        let (logic, zero) = (self.logic, Number::from(Int::ZERO));
        here.iter().enumerate().try_fold(Automaton::constant(false), |found, (moved, heap)| {
            let for_heap = self.some_leaving(statement, *heap, &|left, only| {
                if left.len() > if only { here.len() } else { 1 } {
                    return beyond("a move adds to the number of heaps");
                }
                let after = |place: usize| match (only, place == moved) {
                    (true, _) => left.get(place).unwrap_or(&zero).clone(),
                    (false, true) => left.first().unwrap_or(&zero).clone(),
                    (false, false) => here[place].into(),
                };
                let each = there
                    .iter()
                    .enumerate()
                    .map(|(place, track)| logic.equal(&(*track).into(), &after(place)));
                Ok(logic.all(each.gather::<Made<Vec<_>>>()?)?)
            })?;
            Ok(logic.or(&found, &for_heap)?)
        })
    }

    /// Every move must leave only smaller heaps, and leave the other heaps alone.
    pub fn one_heap(&self) -> Outcome<OneHeap<'t, 'a>> {
        let (logic, rules) = (self.logic, self.family.rules);
        let is_fixed = self.open_parameters(Query::Grundy, false).is_empty() && rules.octal().is_none();
        if rules.heaps().is_none() || rules.play != Some(Play::LastMoveWins) || !is_fixed {
            return beyond("the heaps have no Grundy values of their own");
        }
        let one = OneHeap { at: self.isolated(&[])?.0, size: Track::binary(), value: Track::binary() };
        let spoils = one.some_option(&|left, only| {
            let grown: Vec<_> = left.iter().map(|size| logic.at_most(&one.size.into(), size)).try_gather()?;
            Ok(logic.any(grown.into_iter().chain([Automaton::constant(only)]))?)
        })?;
        if spoils.is_empty() {
            Ok(one)
        } else {
            beyond("a move discards heaps, or leaves one that is no smaller")
        }
    }
}

impl OneHeap<'_, '_> {
    fn some_option(&self, wanted: Wanted<'_>) -> Outcome<Automaton> {
        let statements = 0..self.at.family.rules.moves.len();
        let each: Vec<_> =
            statements.map(|statement| self.at.some_leaving(statement, self.size, wanted)).try_gather()?;
        Ok(self.at.logic.any(each)?)
    }

    /// The value that a relation between sizes and values gives to a heap.
    pub fn worth(&self, relation: &Automaton, size: &Number) -> Made<Number> {
        self.at.logic.image(relation, [self.size, self.value], size)
    }

    /// Where the relation differs from the least value that it gives to no option.
    pub fn misjudged(&self, relation: &Automaton) -> Outcome<Automaton> {
        let (logic, smaller) = (self.at.logic, Track::binary());
        let is_missing = self
            .some_option(&|left, _| {
                let sum = left
                    .iter()
                    .try_fold(Int::ZERO.into(), |sum, size| logic.xor(&sum, &self.worth(relation, size)?))?;
                Ok(logic.equal(&sum, &self.value.into())?)
            })?
            .not();
        let earlier = logic.and(
            &is_missing.renamed(&[self.value], &[smaller]),
            &logic.less(&smaller.into(), &self.value.into())?,
        )?;
        Ok(logic.differ(relation, &logic.and(&is_missing, &logic.exists(&[smaller], &earlier)?.not())?)?)
    }
}
