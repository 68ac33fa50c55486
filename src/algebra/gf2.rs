//! Gaussian elimination over GF(2), on bits packed into words.

use bitvec::vec::BitVec;

use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

pub type Bits = BitVec<usize>;

pub fn zeros(length: usize) -> Bits {
    Bits::repeat(false, length)
}

/// Both must be equally long, and made by [`zeros`] or by pushing, so that their words line up.
pub fn add(sum: &mut Bits, term: &Bits) {
    for (word, other) in sum.as_raw_mut_slice().iter_mut().zip(term.as_raw_slice()) {
        *word ^= other;
    }
}

pub fn unpack(bits: &Bits) -> Sparse {
    bits.iter_ones().map(|index| (index, Int::ONE)).collect()
}

fn pack(row: &Sparse, width: usize) -> Bits {
    let mut bits = zeros(width);
    row.iter().for_each(|(index, value)| bits.set(index, !value.is_multiple_of(&Int::TWO)));
    bits
}

#[derive(Clone)]
struct Row {
    bits: Bits,
    /// Which of the independent inputs add up to it; empty if nobody will ask.
    sources: Bits,
}

impl Row {
    fn add(&mut self, other: &Row) {
        add(&mut self.bits, &other.bits);
        add(&mut self.sources, &other.sources);
    }
}

/// The reduced echelon form of the rows inserted so far: each pivot is alone in its column.
pub struct Binary {
    by_pivot: Vec<Option<Row>>,
    independent: Vec<usize>,
    most_sources: usize,
}

impl Binary {
    pub fn new(width: usize, keeps_sources: bool) -> Binary {
        Binary {
            by_pivot: vec![None; width],
            independent: Vec::new(),
            most_sources: if keeps_sources { width } else { 0 },
        }
    }

    fn reduce(&self, bits: Bits, budget: &Budget<'_>) -> Result<Row, Limit> {
        let mut row = Row { bits: bits.clone(), sources: zeros(self.most_sources) };
        budget.spend((1 + bits.count_ones()) * (4 + bits.len() / 64))?;
        bits.iter_ones().filter_map(|column| self.by_pivot[column].as_ref()).for_each(|pivot| row.add(pivot));
        Ok(row)
    }

    pub fn insert(&mut self, row: &Sparse, label: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        self.insert_bits(pack(row, self.by_pivot.len()), label, budget)
    }

    fn insert_bits(&mut self, bits: Bits, label: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        let mut row = self.reduce(bits, budget)?;
        let Some(pivot) = row.bits.first_one() else { return Ok(()) };
        if self.most_sources > 0 {
            row.sources.set(self.independent.len(), true);
        }
        self.independent.push(label);
        budget.spend(pivot)?;
        for other in self.by_pivot[..pivot].iter_mut().flatten().filter(|other| other.bits[pivot]) {
            budget.spend(1 + row.bits.len() / 64)?;
            other.add(&row);
        }
        self.by_pivot[pivot] = Some(row);
        Ok(())
    }

    pub fn rows(&self) -> Vec<Sparse> {
        self.by_pivot.iter().flatten().map(|row| unpack(&row.bits)).collect()
    }

    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let rest = self.reduce(pack(target, self.by_pivot.len()), budget)?;
        let labels = || rest.sources.iter_ones().map(|source| (self.independent[source], Int::ONE)).collect();
        Ok(rest.bits.not_any().then(labels))
    }
}

/// The rank of rows that are already packed, each `width` long.
pub fn rank_of_bits(rows: Vec<Bits>, width: usize, budget: &Budget<'_>) -> Result<usize, Limit> {
    let mut echelon = Binary::new(width, false);
    rows.into_iter().try_for_each(|row| echelon.insert_bits(row, 0, budget))?;
    Ok(echelon.independent.len())
}
