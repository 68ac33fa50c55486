//! A long board as its two ends and one middle column, read off from a single board that is long enough.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use itertools::Itertools;

use super::polynomial::Polynomial;
use super::translator::{Translator, beyond};
use crate::automata::Number;
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Board, Domain, Fault, Instance, Outcome, Target};
use crate::puzzle::Query;

const LARGEST_MODULUS: usize = 1 << 20;
const MOST_IN_VIEW: usize = 256;
const MOST_GOALS: usize = 16;
const MOST_SAMPLE_CELLS: usize = 100_000;

/// What is added to each cell, the cells being counted column by column.
pub type Vector = Vec<(usize, i64)>;

/// One cell's turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// The moves that begin here. Their cells count from this one; the held cells come after the window.
    pub moves: BTreeSet<Vector>,
    /// What the moves must add here, for each goal. `None` for a hole, or a cell that is held.
    pub wanted: Option<Vec<i64>>,
}

/// A board of fixed width and any length, whose middle columns are all alike.
#[derive(Clone, Debug)]
pub struct Strip {
    pub length: Number,
    pub is_upright: bool,
    pub width: usize,
    /// So many columns at each end may be unlike the middle.
    pub margin: usize,
    pub holes: usize,
    /// `None` for tiles.
    pub modulus: Option<i64>,
    pub goals: usize,
    /// How many cells, from the present one on, a move can touch.
    pub window: usize,
    /// What is wanted of the first cells that moves at the far end touch too, and which are kept until then.
    pub held: Vec<Vec<i64>>,
    pub first: Vec<Stage>,
    pub middle: Vec<Stage>,
    pub last: Vec<Stage>,
    /// The board is a ring, and turning a move gives a move.
    is_even_ring: bool,
}

/// One board, with its cells counted column by column.
struct Columns<'c, 'a> {
    instance: &'c Rc<Instance<'a>>,
    board: &'c Board,
    /// The axis along which it is long.
    long: usize,
    modulus: Option<i64>,
}

impl<'c, 'a> Columns<'c, 'a> {
    fn new(instance: &'c Rc<Instance<'a>>, query: Query, axis: usize) -> Outcome<Self> {
        let layout = instance.layout()?;
        let board = layout.board.as_ref().ok_or(Fault::Varies)?;
        at_most(
            (board.extent[0] * board.extent[1]) as usize,
            MOST_SAMPLE_CELLS,
            "the sample board has",
            "cells",
        )?;
        let modulus = match &layout.cell_domain {
            _ if instance.rules().is_tiling() && matches!(query, Query::Reachable | Query::Tileable) => None,
            Domain::Modular(modulus) if *modulus > Int::ONE && *modulus < LARGEST_MODULUS.into() => {
                modulus.to_i64()
            }
            _ => return beyond("the cells are neither lamps, remainders nor squares"),
        };
        Ok(Columns { instance, board, long: axis + 2 - board.dimensions(), modulus })
    }

    fn length_and_width(&self) -> [usize; 2] {
        [self.long, 1 - self.long].map(|axis| self.board.extent[axis] as usize)
    }

    fn number(&self, slot: usize) -> usize {
        let place = |axis: usize| (self.board.cells[slot][axis] - self.board.corner[axis]) as usize;
        place(self.long) * self.length_and_width()[1] + place(1 - self.long)
    }

    fn small(&self, amount: &Int) -> Outcome<i64> {
        amount.modulo(&self.modulus.unwrap_or(0).into()).to_i64().ok_or(Fault::Varies)
    }

    fn vectors(&self) -> Outcome<BTreeSet<Vector>> {
        let mut vectors = BTreeSet::new();
        for listed in self.instance.listed_moves()? {
            let added = listed.as_vector().filter(|_| listed.conditions.is_empty()).ok_or(Fault::Varies)?;
            self.instance.budget().spend(64 * (1 + added.len()))?;
            let entries: Vector = added
                .iter()
                .map(|(slot, amount)| self.small(amount).map(|amount| (self.number(slot), amount)))
                .try_gather()?;
            vectors.insert(entries.into_iter().filter(|(_, amount)| *amount != 0).ordered().gather_vec());
        }
        vectors.retain(|vector| !vector.is_empty());
        Ok(vectors)
    }

    /// The outline has let through no condition but `all equal`.
    fn goals(&self, query: Query) -> Outcome<Vec<Vec<Int>>> {
        let (rules, cells) = (self.instance.rules(), self.board.cells.len());
        match (query, (query != Query::Rank).then(|| self.instance.goal()).transpose()?) {
            (_, None) | (Query::AlwaysSolvable, Some(Target::Pattern(_))) => Ok(Vec::new()),
            (_, Some(Target::Pattern(wanted))) => {
                Ok(vec![wanted.iter().cloned().gather::<Option<_>>().ok_or(Fault::Varies)?])
            }
            (Query::Reachable, _) if rules.goal.is_some() && !rules.is_tiling() => {
                let values = self.modulus.unwrap_or_default() as usize;
                at_most(values, MOST_GOALS, "the goal has", "alternatives")?;
                Ok((0..values).map(|value| vec![value.into(); cells]).gather())
            }
            _ => beyond("the goal is a condition"),
        }
    }

    /// With the whole board as its first end. Without a start of its own, every cell starts at 0.
    fn whole(&self, query: Query, has_start: bool) -> Outcome<Strip> {
        let ([length, width], vectors, goals) =
            (self.length_and_width(), self.vectors()?, self.goals(query)?);
        let mut stages = vec![Stage::default(); length * width];
        for slot in 0..self.board.cells.len() {
            let start =
                if has_start && !goals.is_empty() { &self.instance.start()?[slot] } else { &Int::ZERO };
            stages[self.number(slot)].wanted =
                Some(goals.iter().map(|goal| self.small(&(&goal[slot] - start))).try_gather()?);
        }
        let half = stages.len() / 2;
        let crossing = vectors.iter().filter(|vector| vector[vector.len() - 1].0 - vector[0].0 > half);
        let held = crossing
            .flatten()
            .map(|(cell, _)| *cell)
            .filter(|cell| *cell < half)
            .unique()
            .ordered()
            .gather_vec();
        let in_turn = |vector: &Vector| {
            vector.iter().map(|(cell, _)| *cell).filter(|cell| !held.contains(cell)).gather_vec()
        };
        let window = 1 + vectors
            .iter()
            .map(in_turn)
            .filter_map(|cells| Some(cells.last()? - cells.first()?))
            .max()
            .unwrap_or(0);
        at_most(
            window + held.len(),
            if self.modulus.is_some() { MOST_IN_VIEW } else { 128 },
            "a sweep would follow",
            "cells",
        )?;
        for vector in &vectors {
            let begins = in_turn(vector).first().copied().unwrap_or(0);
            let seen = |cell: usize| {
                held.binary_search(&cell).map_or_else(|_| cell - begins, |place| window + place)
            };
            stages[begins]
                .moves
                .insert(vector.iter().map(|(cell, amount)| (seen(*cell), *amount)).ordered().gather());
        }
        let turned = |vector: &Vector| {
            vector.iter().map(|(cell, amount)| ((cell + 1) % length, *amount)).ordered().gather_vec()
        };
        let holes = length * width - self.board.cells.len();
        Ok(Strip {
            length: Int::from(length).into(),
            is_upright: self.long == 0,
            is_even_ring: self.board.wraps
                && width == 1
                && holes == 0
                && vectors.iter().all(|vector| vectors.contains(&turned(vector))),
            modulus: self.modulus,
            goals: goals.len(),
            held: held.iter().filter_map(|cell| stages[*cell].wanted.take()).gather(),
            margin: 0,
            first: stages,
            middle: Vec::new(),
            last: Vec::new(),
            width,
            holes,
            window,
        })
    }
}

impl Translator<'_, '_> {
    /// `sample` gives values to parameters, which are to decide the board's length and nothing else.
    pub fn strip(&self, query: Query, sample: &BTreeMap<usize, Int>) -> Outcome<Strip> {
        let (axis, margin) = self.margin(query, &sample.keys().copied().gather_vec())?;
        let instance = self.instance_with(sample.clone());
        let columns = Columns::new(&instance, query, axis)?;
        let [length, width] = columns.length_and_width();
        if length < 4 * margin + 4 || width == 0 {
            return beyond("the sample board is too short");
        }
        let mut strip = columns.whole(query, !self.has_own_start())?;
        let (last, middle) =
            (strip.first.split_off((length - margin) * width), strip.first.split_off(margin * width));
        if !middle.chunks(width).all_equal() {
            return beyond("the middle of the board is not the same throughout");
        }
        let length = self.sides_as_written()?.swap_remove(axis).length;
        Ok(Strip { length, margin, middle: middle[..width].to_vec(), last, ..strip })
    }
}

impl Instance<'_> {
    /// A row that is too short to have a middle, for every start.
    pub(super) fn short_strip(self: &Rc<Self>) -> Outcome<Strip> {
        Columns::new(self, Query::Reachable, 0)?.whole(Query::Reachable, false)
    }
}

impl Strip {
    /// The pattern holds from this length on.
    pub fn shortest(&self) -> usize {
        2 * self.margin
    }

    /// For a ring whose modulus is a prime: each kind of move as a polynomial, and their greatest common divisor.
    pub fn polynomials(&self, prime: i64) -> Option<(Vec<Polynomial>, Polynomial)> {
        let moves =
            self.middle[0].moves.iter().map(|coefficients| Polynomial::new(coefficients, prime)).gather_vec();
        let common = moves.iter().fold(moves.first()?.clone(), |common, polynomial| common.gcd(polynomial));
        self.is_even_ring.then_some((moves, common))
    }
}
