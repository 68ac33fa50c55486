//! A long board as its two ends and one middle column, read off from a single board that is long enough.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use itertools::Itertools;

use super::polynomial::Polynomial;
use super::translator::{Translator, beyond};
use crate::automata::Number;
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::language::syntax::Query;
use crate::model::{Domain, Fault, Outcome, Target};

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

impl Translator<'_, '_> {
    /// `sample` gives values to parameters, which are to decide the board's length and nothing else.
    pub fn strip(&self, query: Query, sample: &BTreeMap<usize, Int>) -> Outcome<Strip> {
        let (axis, margin) = self.margin(query, &sample.keys().copied().collect_vec())?;
        let instance = self.instance_with(sample.clone());
        let (layout, rules) = (instance.layout()?, self.family.rules);
        let board = layout.board.as_ref().ok_or(Fault::Varies)?;
        let long = axis + 2 - board.dimensions();
        let [length, width] = [long, 1 - long].map(|axis| board.extent[axis] as usize);
        at_most(length * width, MOST_SAMPLE_CELLS, "the sample board has", "cells")?;
        if length < 4 * margin + 4 || width == 0 {
            return beyond("the sample board is too short");
        }
        let modulus = match &layout.cell_domain {
            _ if rules.is_tiling() && query != Query::Rank && query != Query::AlwaysSolvable => None,
            Domain::Modular(modulus) if *modulus > Int::ONE && *modulus < LARGEST_MODULUS.into() => {
                modulus.to_i64()
            }
            _ => return beyond("the cells are neither lamps, remainders nor squares"),
        };
        let small = |amount: &Int| amount.modulo(&modulus.unwrap_or(0).into()).to_i64().ok_or(Fault::Varies);
        let number = |slot: usize| {
            let [along, across] =
                [long, 1 - long].map(|axis| (board.cells[slot][axis] - board.corner[axis]) as usize);
            along * width + across
        };
        let mut vectors = BTreeSet::new();
        for listed in instance.listed_moves()? {
            let added = listed.as_vector().filter(|_| listed.conditions.is_empty()).ok_or(Fault::Varies)?;
            self.logic.0.spend(64 * (1 + added.len()))?;
            let entries: Vector =
                added.iter().map(|(slot, own)| small(own).map(|own| (number(slot), own))).try_collect()?;
            vectors.insert(entries.into_iter().filter(|(_, amount)| *amount != 0).sorted().collect_vec());
        }
        vectors.retain(|vector| !vector.is_empty());
        let goals: Vec<Vec<Int>> = match query {
            Query::Rank => Vec::new(),
            _ => match instance.goal()? {
                Target::Pattern(wanted) => {
                    vec![wanted.iter().cloned().collect::<Option<_>>().ok_or(Fault::Varies)?]
                }
                Target::When(_)
                    if query == Query::Reachable && rules.goal.is_some() && !rules.is_tiling() =>
                {
                    let values = modulus.unwrap_or_default() as usize;
                    at_most(values, MOST_GOALS, "the goal has", "alternatives")?;
                    (0..values).map(|value| vec![value.into(); layout.slots()]).collect()
                }
                Target::When(_) => return beyond("the goal is a condition"),
            },
        };
        let goals = if query == Query::AlwaysSolvable { Vec::new() } else { goals };
        let mut stages = vec![Stage::default(); length * width];
        for slot in 0..layout.cells() {
            let wanted = goals.iter().map(|goal| small(&(&goal[slot] - &instance.start()?[slot])));
            stages[number(slot)].wanted = Some(wanted.try_collect()?);
        }
        let half = stages.len() / 2;
        let crossing = vectors.iter().filter(|vector| vector[vector.len() - 1].0 - vector[0].0 > half);
        let held = crossing
            .flatten()
            .map(|(cell, _)| *cell)
            .filter(|cell| *cell < half)
            .unique()
            .sorted()
            .collect_vec();
        let in_turn = |vector: &Vector| {
            vector.iter().map(|(cell, _)| *cell).filter(|cell| !held.contains(cell)).collect_vec()
        };
        let spans = vectors.iter().map(in_turn).filter_map(|cells| Some(cells.last()? - cells.first()?));
        let window = 1 + spans.max().unwrap_or(0);
        at_most(
            window + held.len(),
            if modulus.is_some() { MOST_IN_VIEW } else { 128 },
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
                .insert(vector.iter().map(|(cell, amount)| (seen(*cell), *amount)).sorted().collect());
        }
        let held = held.iter().filter_map(|cell| stages[*cell].wanted.take()).collect();
        let (last, middle) = (stages.split_off((length - margin) * width), stages.split_off(margin * width));
        if !middle.chunks(width).all_equal() {
            return beyond("the middle of the board is not the same throughout");
        }
        let turned = |vector: &Vector| {
            vector.iter().map(|(cell, own)| ((cell + 1) % length, *own)).sorted().collect_vec()
        };
        let (all, holes) = (vectors.iter().collect::<HashSet<_>>(), length * width - layout.cells());
        Ok(Strip {
            length: self.sides_as_written()?.swap_remove(axis).length,
            is_upright: long == 0,
            is_even_ring: board.wraps
                && width == 1
                && holes == 0
                && vectors.iter().all(|own| all.contains(&turned(own))),
            goals: goals.len(),
            first: stages,
            middle: middle[..width].to_vec(),
            width,
            margin,
            holes,
            modulus,
            window,
            held,
            last,
        })
    }
}

impl Strip {
    /// The pattern holds from this length on.
    pub fn shortest(&self) -> usize {
        2 * self.margin
    }

    /// For a ring whose modulus is a prime: each kind of move as a polynomial, and their greatest common divisor.
    pub fn polynomials(&self, prime: i64) -> Option<(Vec<Polynomial>, Polynomial)> {
        let moves = self.middle[0].moves.iter().map(|own| Polynomial::new(own, prime)).collect_vec();
        let common = moves.iter().fold(moves.first()?.clone(), |common, own| common.gcd(own));
        self.is_even_ring.then_some((moves, common))
    }
}
