//! Rewrites the rows that peeling left over in terms of the columns that it kept.

use super::echelon::MOST_PACKED_COLUMNS;
use super::gf2::{self, Bits};
use super::peel::Pivot;
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_TABLE_WORDS: usize = 120_000_000;

#[derive(Clone, Copy)]
pub enum Role {
    /// By its place among the kept columns.
    Kept(usize),
    /// By its pivot's place in the order.
    Peeled(usize),
}

/// What each peeled column equals, in the order of the pivots.
enum Table {
    Packed(Vec<Bits>),
    General(Vec<Sparse>),
}

pub struct Substitution<'a> {
    table: Table,
    roles: &'a [Role],
    kept: usize,
    ring: &'a Int,
}

impl<'a> Substitution<'a> {
    pub fn new(
        rows: &[Sparse],
        pivots: &[Pivot],
        roles: &'a [Role],
        ring: &'a Int,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let kept = roles.len() - pivots.len();
        let is_packed = *ring == Int::TWO && kept <= MOST_PACKED_COLUMNS;
        let table = if is_packed { Table::Packed(Vec::new()) } else { Table::General(Vec::new()) };
        let mut substitution = Substitution { table, roles, kept, ring };
        let mut words = 0;
        for pivot in pivots {
            let row = &rows[pivot.row];
            // The pivot's own column is not yet in the table, so it drops out of the sum.
            match &mut substitution.table {
                Table::Packed(table) => {
                    table.push(packed_sum(row, table, roles, kept, budget)?);
                    words += kept.div_ceil(64);
                }
                Table::General(table) => {
                    let others = general_sum(row, table, roles, ring, budget)?;
                    words += 2 * others.len() + others.words();
                    table.push(others.map(|_, entry| (-entry * &pivot.inverse).modulo(ring)));
                }
            }
            at_most(words, MOST_TABLE_WORDS, "the elimination needs", "words of memory")?;
        }
        Ok(substitution)
    }

    pub fn apply(&self, row: &Sparse, budget: &Budget<'_>) -> Result<Sparse, Limit> {
        match &self.table {
            Table::Packed(table) => Ok(gf2::unpack(&packed_sum(row, table, self.roles, self.kept, budget)?)),
            Table::General(table) => general_sum(row, table, self.roles, self.ring, budget),
        }
    }
}

fn packed_sum(
    row: &Sparse,
    table: &[Bits],
    roles: &[Role],
    kept: usize,
    budget: &Budget<'_>,
) -> Result<Bits, Limit> {
    let mut sum = gf2::zeros(kept);
    budget.spend((1 + row.len()) * (4 + kept / 64))?;
    for (column, _) in row.iter().filter(|(_, entry)| !entry.is_multiple_of(&Int::TWO)) {
        match roles[column] {
            Role::Kept(place) => _ = sum.get_mut(place).map(|mut bit| *bit ^= true),
            Role::Peeled(place) => table.get(place).into_iter().for_each(|bits| gf2::add(&mut sum, bits)),
        }
    }
    Ok(sum)
}

fn general_sum(
    row: &Sparse,
    table: &[Sparse],
    roles: &[Role],
    ring: &Int,
    budget: &Budget<'_>,
) -> Result<Sparse, Limit> {
    let mut terms = Vec::new();
    for (column, entry) in row.iter() {
        match roles[column] {
            Role::Kept(place) => terms.push((place, entry.clone())),
            Role::Peeled(place) => {
                let Some(equal) = table.get(place) else { continue };
                budget.spend(8 * entry.words() * equal.words())?;
                terms.extend(equal.iter().map(|(place, value)| (place, value * entry)));
            }
        }
    }
    budget.spend(8 + row.len())?;
    Ok(Sparse::from_iter(terms).modulo(ring))
}
