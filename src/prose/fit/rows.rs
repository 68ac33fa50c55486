//! Sets of rows that the remainder of a weighted sum of the cells describes.

use itertools::Itertools;

use crate::automata::{Assignment, Automaton, Logic, Made, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;

const LARGEST_MODULUS: usize = 8;
const MOST_SAMPLED: usize = 512;
const LONGEST_SAMPLED: usize = 10;

/// The rows in which the sum of each cell's weight times its value leaves one of the remainders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowSum {
    pub modulus: usize,
    pub weight: Weight,
    pub remainders: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    One,
    /// The last cell weighs this, the one before it 1 more, and so on.
    FromRight(usize),
    /// The first cell weighs this, the next 1 more, and so on.
    FromLeft(usize),
}

/// The remainder of the sum so far, and of what else it takes to go on: the plain total, or the cells read.
type Progress = (usize, usize);

impl RowSum {
    /// For each remainder, the rows whose sum has it.
    pub fn classes(
        &self,
        logic: Logic<'_>,
        length: Track,
        bits: &[Track],
        least: &Int,
    ) -> Made<Vec<Automaton>> {
        let (tracks, least) = ([&[length], bits].concat(), self.reduced(least));
        let step = |progress: &Progress, letter: usize| match letter & 1 {
            1 => self.after(*progress, least + (letter >> 1)),
            _ => *progress,
        };
        (0..self.modulus)
            .map(|wanted| logic.automaton(&tracks, (0, 0), step, |(sum, _)| *sum == wanted))
            .gather()
    }

    fn reduced(&self, value: &Int) -> usize {
        value.modulo(&self.modulus.into()).to_usize().unwrap_or(0)
    }

    fn after(&self, (sum, kept): Progress, value: usize) -> Progress {
        let (sum, kept) = match self.weight {
            Weight::One => (sum + value, 0),
            Weight::FromRight(last) => (sum + kept + last * value, kept + value),
            Weight::FromLeft(first) => (sum + (first + kept) * value, kept + 1),
        };
        (sum % self.modulus, kept % self.modulus)
    }

    /// Whether no remainder is shared by a member and another row.
    fn separates(&self, sample: &[(Vec<usize>, bool)], least: &Int) -> bool {
        let (least, mut verdicts) = (self.reduced(least), vec![None; self.modulus]);
        sample.iter().all(|(row, truth)| {
            let (sum, _) = row.iter().fold((0, 0), |progress, cell| self.after(progress, least + cell));
            *verdicts[sum].get_or_insert(*truth) == *truth
        })
    }
}

fn spelt(length: Track, bits: &[Track], row: &[usize]) -> Assignment {
    let plane = |bit: usize| row.iter().rev().fold(0, |higher, cell| 2 * higher + (cell >> bit & 1));
    let planes = bits.iter().enumerate().map(|(bit, track)| (*track, plane(bit).into()));
    planes.chain([(length, row.len().into())]).gather()
}

pub fn find(
    logic: Logic<'_>,
    length: Track,
    bits: &[Track],
    values: usize,
    least: &Int,
    domain: &Automaton,
    set: &Automaton,
) -> Made<Option<RowSum>> {
    let is_cell = |letter: usize| letter == 0 || letter & 1 == 1 && letter >> 1 < values;
    let cells = logic.throughout(&[&[length], bits].concat(), is_cell)?;
    let domain = logic.all([&logic.is_number(length)?, &cells, domain])?;
    let (members, others) = (logic.and(&domain, set)?, logic.and(&domain, &set.not())?);
    if members.is_empty() || others.is_empty() {
        return Ok(None);
    }
    let rows =
        (1..=LONGEST_SAMPLED).flat_map(|cells| (0..cells).map(|_| 0..values).multi_cartesian_product());
    let mut sample = Vec::new();
    for row in rows.take(MOST_SAMPLED) {
        let tracks = spelt(length, bits, &row);
        if logic.accepts(&domain, &tracks)? {
            sample.push((row, logic.accepts(set, &tracks)?));
        }
    }
    for modulus in 2..=LARGEST_MODULUS {
        let rising = [1, 0]
            .into_iter()
            .chain(2..modulus)
            .flat_map(|offset| [Weight::FromRight(offset), Weight::FromLeft(offset)]);
        for weight in [Weight::One].into_iter().chain(rising) {
            logic.0.spend(16 * LONGEST_SAMPLED * sample.len())?;
            let sum = RowSum { modulus, weight, remainders: Vec::new() };
            if !sum.separates(&sample, least) {
                continue;
            }
            let (classes, mut remainders) = (sum.classes(logic, length, bits, least)?, Vec::new());
            for (remainder, class) in classes.iter().enumerate() {
                remainders.extend((!logic.and(class, &members)?.is_empty()).then_some(remainder));
            }
            let described = logic.any(remainders.iter().map(|remainder| &classes[*remainder]))?;
            if logic.and(&described, &others)?.is_empty() {
                return Ok(Some(RowSum { remainders, ..sum }));
            }
        }
    }
    Ok(None)
}
