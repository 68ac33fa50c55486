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

    /// The entry at any index; `None` past the end if there is no cycle.
    pub fn get(&self, index: &Int) -> Option<&T> {
        let beyond = index - self.repeats_from();
        if beyond.is_negative() {
            return self.prefix.get((index - &self.first).to_usize()?);
        }
        self.cycle.get(beyond.modulo(&self.cycle.len().into()).to_usize()?)
    }
}

impl<T: PartialEq + Clone> Periodic<T> {
    /// The pattern in which the values end, from 0 on, if it fills half of them and comes three times.
    pub fn apparent(values: &[T]) -> Option<Periodic<T>> {
        let is_plain = |(first, period): &(usize, usize)| values.len() - first >= (3 * period).max(*first);
        let (_, period) = repeating_ends(values).filter(is_plain).last()?;
        Some(Periodic::new(Int::ZERO, values.to_vec(), period))
    }

    /// The sequence with each entry changed.
    pub fn map<U: PartialEq>(&self, change: impl Fn(&T) -> U) -> Periodic<U> {
        Periodic::new(
            self.first.clone(),
            self.prefix.iter().chain(&self.cycle).map(change).collect(),
            self.cycle.len(),
        )
    }
}

/// For each place, from the last to the first: the least period of the values from there to the end.
pub fn repeating_ends<T: PartialEq>(values: &[T]) -> impl Iterator<Item = (usize, usize)> + '_ {
    // Knuth, Morris and Pratt's failure function, read from the end.
    let from_end = |back: usize| &values[values.len() - 1 - back];
    (0..values.len()).scan(Vec::<usize>::new(), move |borders, back| {
        let mut border = borders.last().copied().unwrap_or(0);
        while border > 0 && from_end(border) != from_end(back) {
            border = borders[border - 1];
        }
        borders.push(border + usize::from(back > 0 && from_end(border) == from_end(back)));
        Some((values.len() - 1 - back, back + 1 - borders[back]))
    })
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

    #[test]
    fn a_pattern_is_apparent_only_if_it_has_had_time_to_show() {
        let apparent = |values: &[u8]| Periodic::apparent(values).map(|found| (found.prefix, found.cycle));
        assert_eq!(apparent(&[7, 1, 1, 2, 1, 1, 2, 1, 1, 2]), Some((vec![7], vec![1, 1, 2])));
        assert_eq!(apparent(&[7, 1, 1, 2, 1, 1, 2, 1, 1]), None);
        assert_eq!(apparent(&[1, 2, 3, 4, 0, 0, 0]), None);
    }
}
