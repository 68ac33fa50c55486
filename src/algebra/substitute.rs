//! Rewrites the rows that peeling left over in terms of the columns that it kept.
//!
//! Each peeled column is worked out in its turn, and forgotten after its last use. On a grid only the edge
//! of the chase is ever held, however large the board.

use super::binary::BitMatrix;
use super::lanes::{Bits, General, Lanes, Residues};
use super::peel::{Pivot, Rows};
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_TABLE_WORDS: usize = 120_000_000;

/// With more kept columns than these, a dense row for each peeled one would cost more than it saves.
const MOST_PACKED_COLUMNS: usize = 1 << 16;
const MOST_RESIDUE_COLUMNS: usize = 1 << 13;

/// A column's place is among the kept columns if it has this bit, and otherwise among the rows held.
const KEPT: u32 = 1 << 31;
const NOT_YET: u32 = u32::MAX;

const PIVOTS_BETWEEN_PAYMENTS: usize = 16;

/// The rows that were left over, on the kept columns.
pub enum Core {
    Bits(BitMatrix),
    Numbers(Vec<Sparse>),
}

pub struct Substitution<'a> {
    pub rows: &'a Rows<'a>,
    pub pivots: &'a [Pivot],
    pub kept: &'a [usize],
    /// The rows that are no pivot's.
    pub left: &'a [usize],
}

impl Substitution<'_> {
    pub fn core(&self, budget: &Budget<'_>) -> Result<Core, Limit> {
        let (height, width, ring) = (self.left.len(), self.kept.len(), self.rows.ring);
        if *ring == Int::TWO
            && width <= MOST_PACKED_COLUMNS
            && height * width.div_ceil(64) <= MOST_TABLE_WORDS
        {
            return self.run(Bits::new(height, width), budget).map(|lanes| Core::Bits(lanes.core));
        }
        Ok(Core::Numbers(
            match Residues::new(ring, width)
                .filter(|_| width <= MOST_RESIDUE_COLUMNS && !self.pivots.is_empty())
            {
                Some(lanes) => self.run(lanes, budget)?.core,
                None => self.run(General::new(ring), budget)?.core,
            },
        ))
    }

    /// How often each column is read, leaving out the pivots that no row which is left over depends on.
    fn uses(&self) -> Vec<u32> {
        let (columns, mut uses) = (&self.rows.columns, vec![0; self.rows.width]);
        self.left.iter().flat_map(|row| columns.of(*row)).for_each(|column| uses[*column as usize] += 1);
        for pivot in self.pivots.iter().rev() {
            if uses[pivot.column()] > 0 {
                columns.of(pivot.row()).iter().for_each(|column| uses[*column as usize] += 1);
                uses[pivot.column()] -= 1;
            }
        }
        uses
    }

    fn run<L: Lanes>(&self, mut lanes: L, budget: &Budget<'_>) -> Result<L, Limit> {
        let Rows { entries, width, ring, .. } = *self.rows;
        let mut table = Table { uses: self.uses(), places: vec![NOT_YET; width], free: Vec::new() };
        self.kept.iter().zip(0..).for_each(|(column, place)| table.places[*column] = KEPT | place);
        let pay = |lanes: &mut L| {
            at_most(lanes.words(), MOST_TABLE_WORDS, "the elimination needs", "words of memory")?;
            budget.spend(lanes.take_steps())
        };
        let mut held = 0..;
        for (done, pivot) in self.pivots.iter().enumerate() {
            if table.uses[pivot.column()] > 0 {
                table.add_up(&mut lanes, self.rows, pivot.row(), &-pivot.inverse(entries, ring));
                let place = table.free.pop().or_else(|| held.next()).unwrap_or_default();
                lanes.hold(place as usize);
                table.places[pivot.column()] = place;
            }
            if done % PIVOTS_BETWEEN_PAYMENTS == 0 {
                budget.note_columns(done, width);
                pay(&mut lanes)?;
            }
        }
        for row in self.left {
            table.add_up(&mut lanes, self.rows, *row, &Int::ONE);
            lanes.add_to_core();
            pay(&mut lanes)?;
        }
        budget.note_columns(width, width);
        Ok(lanes)
    }
}

/// By column: how often it will still be read, and its place.
struct Table {
    uses: Vec<u32>,
    places: Vec<u32>,
    free: Vec<u32>,
}

impl Table {
    #[inline(always)]
    fn add_up(&mut self, lanes: &mut impl Lanes, rows: &Rows<'_>, row: usize, scale: &Int) {
        if *rows.ring == Int::TWO {
            for column in rows.columns.of(row) {
                self.add(lanes, *column as usize, &Int::ONE);
            }
        } else {
            rows.entries[row].iter().for_each(|(column, entry)| self.add(lanes, column, &(entry * scale)));
        }
    }

    /// A pivot's own column has no place yet, so it drops out of the sum.
    #[inline(always)]
    fn add(&mut self, lanes: &mut impl Lanes, column: usize, times: &Int) {
        match self.places[column] {
            NOT_YET => {}
            place if place >= KEPT => lanes.add_unit((place - KEPT) as usize, times),
            place => {
                lanes.add_held(place as usize, times);
                self.uses[column] -= 1;
                if self.uses[column] == 0 {
                    self.free.push(place);
                }
            }
        }
    }
}
