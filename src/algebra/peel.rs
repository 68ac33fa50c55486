//! Finds the pivots that cost nothing.
//!
//! A row with one unsettled column, whose entry is a unit, settles that column. When no row has, the
//! shortest row's other columns are set aside as unknowns. On Lights Out this is light chasing.

use std::collections::VecDeque;

use crate::base::budget::{Budget, Limit, at_most};
use crate::base::incidence::Incidence;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_ENTRIES: usize = 1_000_000_000;

/// A smaller system always gets the more careful order.
const FEWEST_TAKEN_AS_GIVEN: usize = 4096;

#[derive(Clone, Copy)]
pub struct Pivot {
    row: u32,
    column: u32,
}

impl Pivot {
    /// The row that defines the column.
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// The column that the row defines.
    pub fn column(self) -> usize {
        self.column as usize
    }

    /// The inverse of its entry.
    #[inline]
    pub fn inverse(self, rows: &[Sparse], ring: &Int) -> Int {
        if *ring == Int::TWO {
            Int::ONE
        } else {
            rows[self.row()].get(self.column()).inverse(ring).unwrap_or_default()
        }
    }
}

/// Rows by their number of unsettled columns. A row is queued again each time that falls.
///
/// Among equals the one that has waited longest comes first. Rows reach the short queues only through
/// their neighbours, so the settled region grows round one place, however the rows are numbered, and its
/// edge stays short. The columns set aside are about as many as that edge is long.
struct Queues {
    by_count: Vec<VecDeque<u32>>,
    least: usize,
}

impl Queues {
    fn push(&mut self, row: usize, count: u32) {
        if count > 0 {
            self.by_count[count as usize].push_back(row as u32);
            self.least = self.least.min(count as usize);
        }
    }

    fn pop(&mut self) -> Option<(usize, u32)> {
        loop {
            match self.by_count.get_mut(self.least)?.pop_front() {
                Some(row) => return Some((row as usize, self.least as u32)),
                None => self.least += 1,
            }
        }
    }
}

/// The rows, and the columns that each has. Modulo 2, those are just the columns with odd entries.
pub struct Rows<'a> {
    pub entries: &'a [Sparse],
    pub columns: Incidence,
    pub width: usize,
    pub ring: &'a Int,
}

impl<'a> Rows<'a> {
    pub fn new(
        entries: &'a [Sparse],
        width: usize,
        ring: &'a Int,
        budget: &Budget<'_>,
    ) -> Result<Rows<'a>, Limit> {
        let (count, is_binary) = (entries.iter().map(Sparse::len).sum::<usize>(), *ring == Int::TWO);
        at_most(count, MOST_ENTRIES, "the elimination has", "entries")?;
        budget.spend(width + 8 * count)?;
        let columns = entries.iter().map(|row| {
            row.iter().filter(|(_, entry)| !is_binary || entry.is_odd()).map(|(column, _)| column)
        });
        Ok(Rows { entries, columns: Incidence::new(columns, count), width, ring })
    }

    /// Each pivot's row has only its own column, earlier pivots' columns, and columns that are no pivot.
    pub fn peel(&self, budget: &Budget<'_>) -> Result<Vec<Pivot>, Limit> {
        if self.width < FEWEST_TAKEN_AS_GIVEN {
            return self.shortest_first(budget);
        }
        // Taken as given, rows are read straight through memory. That is good enough if it sets aside no more
        // than a cut across a square board would.
        let mut is_settled = vec![false; self.width];
        let given: Vec<Pivot> =
            (0..self.columns.len()).filter_map(|row| self.settle(row, &mut is_settled, |_| {})).collect();
        if (self.width - given.len()).pow(2) <= 4 * self.width {
            return Ok(given);
        }
        Ok(std::cmp::max_by_key(given, self.shortest_first(budget)?, Vec::len))
    }

    /// Takes the row's last unsettled unit as a pivot, and sets its other unsettled columns aside.
    #[inline]
    fn settle(&self, row: usize, is_settled: &mut [bool], mut settled: impl FnMut(usize)) -> Option<Pivot> {
        let columns = self.columns.of(row);
        let column = match *self.ring == Int::TWO {
            true => *columns.iter().rfind(|column| !is_settled[**column as usize])?,
            false => {
                self.entries[row]
                    .iter()
                    .rfind(|(column, entry)| !is_settled[*column] && entry.inverse(self.ring).is_some())?
                    .0 as u32
            }
        };
        for column in columns.iter().map(|column| *column as usize) {
            if !std::mem::replace(&mut is_settled[column], true) {
                settled(column);
            }
        }
        Some(Pivot { row: row as u32, column })
    }

    fn shortest_first(&self, budget: &Budget<'_>) -> Result<Vec<Pivot>, Limit> {
        let mut unsettled: Vec<u32> =
            (0..self.columns.len()).map(|row| self.columns.of(row).len() as u32).collect();
        let (rows_with, longest) =
            (self.columns.transposed(self.width), unsettled.iter().max().copied().unwrap_or(0));
        let mut queues = Queues { by_count: vec![VecDeque::new(); longest as usize + 1], least: 0 };
        unsettled.iter().enumerate().for_each(|(row, count)| queues.push(row, *count));
        let (mut is_settled, mut pivots) = (vec![false; self.width], Vec::new());
        while let Some((row, count)) = queues.pop() {
            if count == unsettled[row] {
                budget.spend(16 + 16 * self.columns.of(row).len())?;
                pivots.extend(self.settle(row, &mut is_settled, |column| {
                    for other in rows_with.of(column).iter().map(|other| *other as usize) {
                        unsettled[other] -= 1;
                        queues.push(other, unsettled[other]);
                    }
                }));
            }
        }
        Ok(pivots)
    }
}
