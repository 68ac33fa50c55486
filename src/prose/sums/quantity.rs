//! A weighted sum as a reader should see it: a count of marked cells, a colouring, or a formula.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::base::int::Int;
use crate::certificate::Invariant;
use crate::model::Vectors;
use crate::prose::scene::marking::{axes, linear_fit, quadratic_fit};
use crate::prose::scene::{Pieces, Scene};
use crate::prose::words::{linear, tight};

pub enum Shape {
    /// Written out in the names of tracked numbers, exponents and a few cells.
    Formula(String),
    /// Every cell has weight 1.
    Total,
    /// The weights are 0 and 1.
    Marked,
    /// The weights are 1, −1 and perhaps 0.
    DarkAndLight,
    /// The weight is a formula in the cell's coordinates.
    Linear(String),
    Weighted,
}

pub struct Quantity<'q, 's, 'a> {
    pub scene: &'q Scene<'s, 'a>,
    pub vectors: &'q Vectors,
    pub modulus: Int,
    /// The invariant's own, or others with the same remainders where those read better.
    pub weights: Vec<Int>,
    pub shape: Shape,
    /// What formulas call it.
    pub letter: String,
}

impl<'q, 's, 'a> Quantity<'q, 's, 'a> {
    pub fn new(scene: &'q Scene<'s, 'a>, vectors: &'q Vectors, invariant: &Invariant) -> Self {
        let modulus = invariant.modulus.clone();
        let mut weights =
            invariant.weights.map(|_, weight| weight.nearest_residue(&modulus)).to_dense(vectors.len());
        let cells = if vectors.multiplies() { 0 } else { scene.layout.cells() };
        let values: BTreeSet<Option<i64>> = weights[..cells].iter().map(Int::to_i64).collect();
        let is_within =
            |allowed: &[i64]| values.iter().all(|value| value.is_some_and(|value| allowed.contains(&value)));
        let board = scene.layout.board.as_ref().filter(|_| cells > 2);
        let formula = board.and_then(|board| {
            linear_fit(board, axes(scene), &weights[..cells], &modulus)
                .or_else(|| quadratic_fit(board, axes(scene)[1], &weights[..cells]))
        });
        let is_short = scene.pieces == Pieces::Numbers && modulus != Int::TWO && invariant.weights.len() <= 2;
        let shape = match formula {
            _ if is_within(&[0]) => Shape::Formula(String::new()),
            _ if is_within(&[1]) && cells > 1 => Shape::Total,
            _ if is_short => Shape::Formula(String::new()),
            _ if is_within(&[0, 1]) => Shape::Marked,
            Some((text, fitted)) if values.len() > 2 => {
                weights[..cells].clone_from_slice(&fitted);
                Shape::Linear(text)
            }
            _ if is_within(&[0, 1, -1]) && values.contains(&Some(1)) => Shape::DarkAndLight,
            _ => Shape::Weighted,
        };
        let mut quantity = Quantity { scene, vectors, modulus, weights, shape, letter: scene.unused("S") };
        if let Shape::Formula(_) = quantity.shape {
            quantity.shape = Shape::Formula(quantity.terms(0));
        }
        quantity
    }

    /// The weighted sum of the coordinates from `first` on, by their names.
    fn terms(&self, first: usize) -> String {
        let name = |coordinate: usize| match self.vectors.meaning(coordinate) {
            (_, Some(prime)) if self.vectors.primes.len() == 1 => format!("e({prime})"),
            (slot, Some(prime)) => tight(format!("e({prime}, {})", self.scene.slot_name(slot))),
            (slot, None) => self.scene.slot_name(slot),
        };
        let used = self.weights.iter().enumerate().skip(first).filter(|(_, weight)| !weight.is_zero());
        let terms = used.map(|(coordinate, weight)| (weight.clone(), name(coordinate)));
        linear(terms.sorted_by_key(|(weight, _)| weight.is_negative()))
    }

    pub fn uses_tracks(&self) -> bool {
        !matches!(self.shape, Shape::Formula(_))
            && self.weights[self.scene.layout.cells()..].iter().any(|weight| !weight.is_zero())
    }

    pub fn at(&self, point: &[Int]) -> Int {
        self.weights.iter().zip(point).map(|(weight, value)| weight * value).sum()
    }

    /// Whether it is the parity of a number of lamps, so that one can speak of flips and need no letter.
    pub fn counts_flips(&self) -> bool {
        let is_count = matches!(self.shape, Shape::Total | Shape::Marked) && !self.uses_tracks();
        is_count && self.vectors.are_fixed() && self.modulus == Int::TWO && self.scene.has_switches()
    }

    /// "marked " or nothing, to go before the name of the cells.
    pub fn adjective(&self) -> &'static str {
        if matches!(self.shape, Shape::Marked) { "marked " } else { "" }
    }

    /// What the sum is, once the board has been marked.
    pub fn definition(&self) -> String {
        let scene = self.scene;
        let on_board = match (&self.shape, scene.pieces) {
            (Shape::Formula(formula), _) => return self.count_of_primes().unwrap_or_else(|| tight(formula)),
            (Shape::Total | Shape::Marked, _) => scene.sum_over(self.adjective()),
            (Shape::DarkAndLight, _) => {
                format!("{}, less {}", scene.sum_over("dark "), scene.sum_over("light "))
            }
            (_, Pieces::Numbers) => "the weighted sum of what the cells hold".into(),
            (_, Pieces::Pegs) => "the total weight of the holes that hold a peg".into(),
            (_, Pieces::Lamps) => "the total weight of the lamps that are on".into(),
            (_, Pieces::Signs) => "the total weight of the minus signs".into(),
            (_, Pieces::Squares) => "the total weight of the squares that are covered".into(),
        };
        on_board + &self.plus_tracks()
    }

    pub fn plus_tracks(&self) -> String {
        if self.uses_tracks() {
            match self.terms(self.scene.layout.cells()) {
                terms if terms.contains(' ') || terms.starts_with('−') => format!(", plus ({terms})"),
                term => format!(", plus {term}"),
            }
        } else {
            String::new()
        }
    }

    fn count_of_primes(&self) -> Option<String> {
        let slot = self.vectors.primes.keys().exactly_one().ok()?;
        let exponents = self.vectors.coordinates(*slot);
        let counts_all = self
            .weights
            .iter()
            .enumerate()
            .all(|(at, weight)| *weight == u32::from(exponents.contains(&at)).into());
        counts_all.then(|| {
            format!("the number of prime factors of {}, counted with repeats", self.scene.names(&[*slot]))
        })
    }

    /// What `e(p)` means, if the definition uses it.
    pub fn notation(&self) -> Option<String> {
        match self.vectors.primes.keys().exactly_one() {
            _ if !self.definition().contains("e(") || !self.vectors.multiplies() => None,
            Ok(slot) => {
                Some(format!("Write e(p) for the exponent of the prime p in {}.", self.scene.names(&[*slot])))
            }
            Err(_) => Some("Write e(p,\u{A0}x) for the exponent of the prime p in x.".into()),
        }
    }

    pub fn cells_with(&self, weight: &Int) -> Vec<usize> {
        (0..self.scene.layout.cells()).filter(|slot| self.weights[*slot] == *weight).collect()
    }
}
