//! One face for the echelon forms of all rings.

use super::gf2::Binary;
use super::hermite::{Hermite, Row};
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// Wider rows over GF(2) stay sparse.
pub(super) const MOST_PACKED_COLUMNS: usize = 1 << 15;

/// The span of labelled rows, which can write its members as combinations of them.
pub struct Echelon {
    form: Form,
    keeps_sources: bool,
}

enum Form {
    Packed(Binary),
    General(Hermite),
}

impl Echelon {
    /// Without `keeps_sources` it is faster, and every combination that it gives is empty.
    pub fn new(width: usize, ring: &Int, keeps_sources: bool) -> Echelon {
        let form = match *ring == Int::TWO && width <= MOST_PACKED_COLUMNS {
            true => Form::Packed(Binary::new(width, keeps_sources)),
            false => Form::General(Hermite::new(ring.clone())),
        };
        Echelon { form, keeps_sources }
    }

    pub fn insert(&mut self, row: Sparse, label: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        match &mut self.form {
            _ if row.is_empty() => Ok(()),
            Form::Packed(binary) => binary.insert(&row, label, budget),
            Form::General(hermite) => {
                let sources = Sparse::single(label, u32::from(self.keeps_sources).into());
                hermite.insert(Row { entries: row, sources }, budget).map(drop)
            }
        }
    }

    /// The reduced rows, in rising order of their pivots.
    pub fn rows(&self) -> Vec<Sparse> {
        match &self.form {
            Form::Packed(binary) => binary.rows(),
            Form::General(hermite) => hermite.rows().map(|row| row.entries.clone()).collect(),
        }
    }

    /// The target as a combination of the inserted rows, by their labels.
    pub fn solve(&self, target: &Sparse, budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        match &self.form {
            _ if target.is_empty() => Ok(Some(Sparse::default())),
            Form::Packed(binary) => binary.solve(target, budget),
            Form::General(hermite) => hermite.solve(target, budget),
        }
    }
}
