//! Reads move vectors from files, and gives their rank and invariants.

mod doubts;
mod entry;
mod line;
mod market;
mod pbm;
mod table;

pub use pbm::{is_pbm, read_pbm};

use crate::algebra::Reduction;
use crate::algebra::binary::{self, BitMatrix};
use crate::base::budget::{Budget, Limit, at_most};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

const MOST_ROWS_OR_COLUMNS: usize = 4_000_000;
const MOST_ENTRIES: usize = 24_000_000;

#[derive(Clone, Debug)]
pub struct Matrix {
    pub height: usize,
    pub width: usize,
    pub entries: Entries,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Entries {
    Numbers(Vec<Sparse>),
    Bits(BitMatrix),
}

pub fn read_text(text: &str) -> Result<Matrix, Problem> {
    if is_pbm(text.as_bytes()) {
        read_pbm(text.as_bytes())
    } else if lines(text).take(market::MOST_LINES_TO_BANNER).any(|(line, _)| market::is_banner(line)) {
        market::read(text)
    } else {
        table::read(text)
    }
}

/// The lines that are not blank, each with its place.
fn lines(text: &str) -> impl Iterator<Item = (&str, Span)> + Clone {
    let placed = text.split('\n').scan(0, |start, line| {
        let span = Span::new(*start, *start + line.len());
        *start = span.end + 1;
        Some((line, span))
    });
    placed.filter(|(line, _)| !line.trim().is_empty())
}

fn require_size(height: usize, width: usize, entries: usize) -> Result<(), Problem> {
    if height.max(width) <= MOST_ROWS_OR_COLUMNS && entries <= MOST_ENTRIES {
        return Ok(());
    }
    let (most, things, hint) = match entries > MOST_ENTRIES {
        true => (MOST_ENTRIES, "non-zero entries", "modulo 2, a PBM image may have any number of them"),
        false => (
            MOST_ROWS_OR_COLUMNS,
            if height > width { "rows" } else { "columns" },
            "split it into blocks that share no row or column",
        ),
    };
    let message = format!("the matrix is too large: it has more than {most} {things}, which is the limit");
    Err(Diagnostic::nowhere(message).hint(hint))
}

impl Matrix {
    /// The rank, and the moduli of the invariants.
    pub fn eliminate(self, ring: &Int, budget: &Budget<'_>) -> Result<(usize, Vec<Int>), Limit> {
        let rows: Vec<Sparse> = match self.entries {
            Entries::Bits(bits) if *ring == Int::TWO => {
                let rank = binary::rank(bits, budget)?;
                return Ok((rank, vec![Int::TWO; self.width - rank]));
            }
            Entries::Bits(bits) => {
                at_most(bits.count_ones(), MOST_ENTRIES, "the matrix has", "non-zero entries")?;
                (0..self.height)
                    .map(|row| bits.ones(row).map(|column| (column, Int::ONE)).collect())
                    .collect()
            }
            Entries::Numbers(rows) => rows,
        };
        let moduli = Reduction::moduli(&rows, self.width, ring, budget)?;
        let untouched =
            if ring.is_one() { self.width } else { moduli.iter().filter(|modulus| *modulus == ring).count() };
        Ok((self.width - untouched, moduli))
    }
}
