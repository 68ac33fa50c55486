//! Sequences that repeat from some point on. A set is such a sequence of truth values.

use crate::base::int::Int;

/// The values at `first`, `first + 1`, …: the prefix once, and then the cycle for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic<T> {
    pub first: Int,
    pub prefix: Vec<T>,
    pub cycle: Vec<T>,
}

impl<T: PartialEq> Periodic<T> {
    /// From values whose last `period` repeat; with the shortest cycle and the shortest prefix.
    pub fn new(first: Int, mut prefix: Vec<T>, period: usize) -> Periodic<T> {
        let mut cycle = prefix.split_off(prefix.len() - period);
        let repeats_after =
            |length: &usize| period.is_multiple_of(*length) && cycle[*length..] == cycle[..period - length];
        cycle.truncate((1..period).find(repeats_after).unwrap_or(period));
        let spare = prefix.iter().rev().zip(cycle.iter().rev().cycle()).take_while(|(a, b)| a == b).count();
        prefix.truncate(prefix.len() - spare);
        let turn = spare.checked_rem(cycle.len()).unwrap_or(0);
        cycle.rotate_right(turn);
        Periodic { first, prefix, cycle }
    }

    /// Where the cycle begins.
    pub fn repeats_from(&self) -> Int {
        &self.first + Int::from(self.prefix.len())
    }

    pub fn get(&self, index: &Int) -> Option<&T> {
        let beyond = index - self.repeats_from();
        if beyond.is_negative() {
            return self.prefix.get((index - &self.first).to_usize()?);
        }
        self.cycle.get(beyond.modulo(&self.cycle.len().into()).to_usize()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_form_has_the_same_values() {
        let values = vec![9, 2, 1, 2, 1, 2, 1, 2];
        let periodic = Periodic::new(3.into(), values.clone(), 4);
        assert_eq!((&periodic.prefix, &periodic.cycle), (&vec![9], &vec![2, 1]));
        assert_eq!((3..11).map(|index| *periodic.get(&index.into()).unwrap()).collect::<Vec<_>>(), values);
        assert_eq!(periodic.get(&2.into()), None);
    }
}
