//! What a description means, worked out one position at a time, and breadth-first search.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use crate::rules::*;

/// More than any finite layout has, so that only unbounded searches are cut short.
const MOST_POSITIONS: usize = 600;
/// One more move from here cannot overflow.
const LARGEST_VALUE: i64 = 1_000_000;

/// The positions that the start leads to.
pub struct Search {
    /// At index `n`, those that need exactly `n` moves.
    pub layers: Vec<Vec<Position>>,
    pub is_complete: bool,
}

/// The position before a move, and the cell that the move's binders name.
struct Scene<'a> {
    layout: &'a Layout,
    position: &'a [i64],
    centre: Cell,
}

impl Scene<'_> {
    fn index(&self, place: Place) -> Option<usize> {
        match place {
            Place::Fixed(index) => Some(index),
            Place::Near((down, right)) => {
                self.layout.board.as_ref()?.index((self.centre.0 + down, self.centre.1 + right))
            }
        }
    }

    fn neighbours(&self) -> Vec<usize> {
        let around = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| self.index(Place::Near(step)));
        let itself = self.index(Place::Near((0, 0)));
        around.into_iter().filter(|index| *index != itself).flatten().unique().collect()
    }

    /// `None` if it reads off the board.
    fn value(&self, term: &Term) -> Option<i64> {
        let totalled = || self.position[..self.layout.totalled()].iter();
        Some(match term {
            Term::Constant(value) => *value,
            Term::Read(place) => self.position[self.index(*place)?],
            Term::Weighted(weights) => weights.iter().zip(self.position).map(|(a, b)| a * b).sum(),
            Term::Total => totalled().sum(),
            Term::Count(value) => totalled().filter(|entry| *entry == value).count() as i64,
        })
    }

    /// `None` if it reads off the board.
    fn truth(&self, condition: &Condition) -> Option<bool> {
        Some(match condition {
            Condition::Compare(left, relation, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                match relation {
                    Relation::Equal => left == right,
                    Relation::Unequal => left != right,
                    Relation::Less => left < right,
                    Relation::AtMost => left <= right,
                    Relation::Greater => left > right,
                    Relation::AtLeast => left >= right,
                }
            }
            Condition::Congruent { term, residue, modulus } => (self.value(term)? - residue) % modulus == 0,
            Condition::And(left, right) => self.truth(left)? && self.truth(right)?,
            Condition::Or(left, right) => self.truth(left)? || self.truth(right)?,
            Condition::Not(inner) => !self.truth(inner)?,
        })
    }

    /// The position after the changes, if they are allowed.
    fn after(&self, changes: &[Change], edge: Edge) -> Option<Position> {
        let mut next = self.position.to_vec();
        // Every change turns an old value into `old * factor + amount`.
        let mut update = |place, factor: i64, amount: i64| {
            let Some(index) = self.index(place) else { return (edge == Edge::Clipped).then_some(()) };
            next[index] = stored(self.layout.values[index], next[index] * factor + amount)?;
            Some(())
        };
        for change in changes {
            match change {
                Change::Flip(place) => update(*place, 1, 1)?,
                Change::Add(place, term) => update(*place, 1, self.value(term)?)?,
                Change::Subtract(place, term) => update(*place, 1, -self.value(term)?)?,
                Change::Multiply(place, factor) => update(*place, *factor, 0)?,
                Change::Assign(place, term) => update(*place, 0, self.value(term)?)?,
                Change::AddToNeighbours(amount) => {
                    for index in self.neighbours() {
                        update(Place::Fixed(index), 1, *amount)?;
                    }
                }
            }
        }
        Some(next)
    }
}

/// The value after wrapping; `None` if it breaks a bound.
pub fn stored(values: Values, value: i64) -> Option<i64> {
    match values {
        Values::Lamps | Values::Mod(_) => Some(value.rem_euclid(values.modulus()?)),
        Values::Pegs | Values::Between(..) => values.small().contains(&value).then_some(value),
        Values::Counts => (value >= 0).then_some(value),
        Values::Integers => Some(value),
    }
}

impl Pattern {
    /// The non-zero entries of each orientation, by offset from the picture's middle.
    pub fn orientations(&self, board: &Board) -> Vec<Vec<(Cell, i64)>> {
        let (height, width) = (self.picture.len(), self.picture[0].len());
        let offset = |index: usize, length: usize| index as i64 - length as i64 / 2;
        let entries = iproduct!(0..height, 0..width)
            .map(|(row, column)| ((offset(row, height), offset(column, width)), self.picture[row][column]))
            .filter(|(_, entry)| *entry != 0);
        let quarter_turns = match (self.rotated, board.is_line()) {
            (false, _) => vec![0],
            (true, true) => vec![0, 2],
            (true, false) => vec![0, 1, 2, 3],
        };
        let mirrors = if self.reflected { vec![1, -1] } else { vec![1] };
        let orient = |(turns, mirror): (i32, i64)| {
            let moved = |(down, right): Cell| (0..turns).fold((down, right * mirror), |(a, b), _| (b, -a));
            entries.clone().map(|(offset, entry)| (moved(offset), entry)).collect()
        };
        iproduct!(quarter_turns, mirrors).map(orient).collect()
    }
}

impl Layout {
    pub fn holds(&self, condition: &Condition, position: &[i64]) -> bool {
        Scene { layout: self, position, centre: (1, 1) }.truth(condition).unwrap()
    }

    fn results(&self, rule: &Move, position: &[i64]) -> Vec<Position> {
        let scene = |centre| Scene { layout: self, position, centre };
        match rule {
            Move::Written { at_every_cell, edge, guard, changes } => {
                let centres = if *at_every_cell { self.cells() } else { vec![(1, 1)] };
                let is_open = |scene: &Scene| guard.iter().all(|guard| scene.truth(guard) == Some(true));
                let open = centres.into_iter().map(scene).filter(is_open);
                open.filter_map(|scene| scene.after(changes, *edge)).collect()
            }
            Move::Drawn { pattern, edge } => {
                let mut results = Vec::new();
                for entries in pattern.orientations(self.board.as_ref().unwrap()) {
                    // Unless it is centred, a picture fits only with its first non-zero entry on a cell.
                    let anchor = if *edge == Edge::Clipped { (0, 0) } else { entries[0].0 };
                    let change = |((down, right), entry): (Cell, i64)| {
                        Change::Add(Place::Near((down - anchor.0, right - anchor.1)), Term::Constant(entry))
                    };
                    let changes = entries.into_iter().map(change).collect_vec();
                    results
                        .extend(self.cells().iter().filter_map(|cell| scene(*cell).after(&changes, *edge)));
                }
                results
            }
        }
    }
}

impl Rules {
    pub fn successors(&self, position: &[i64]) -> Vec<Position> {
        self.moves.iter().flat_map(|rule| self.layout.results(rule, position)).collect()
    }

    pub fn is_goal(&self, position: &[i64]) -> bool {
        match &self.goal {
            Goal::Position(goal) => goal == position,
            Goal::Picture(entries) => {
                entries.iter().zip(position).all(|(wanted, value)| wanted.is_none_or(|it| it == *value))
            }
            Goal::AllEqual => position[..self.layout.totalled()].iter().all_equal(),
            Goal::When(condition) => self.layout.holds(condition, position),
        }
    }

    pub fn search(&self, start: &[i64]) -> Search {
        let mut seen = BTreeSet::from([start.to_vec()]);
        let mut layers = vec![vec![start.to_vec()]];
        loop {
            let last = layers.last().unwrap();
            if seen.len() > MOST_POSITIONS || last.iter().flatten().any(|value| value.abs() > LARGEST_VALUE) {
                return Search { layers, is_complete: false };
            }
            let successors = last.iter().flat_map(|position| self.successors(position));
            let fresh = successors.filter(|position| seen.insert(position.clone())).collect_vec();
            if fresh.is_empty() {
                return Search { layers, is_complete: true };
            }
            layers.push(fresh);
        }
    }

    pub fn fewest_moves(&self, search: &Search) -> Option<usize> {
        search.layers.iter().position(|layer| layer.iter().any(|position| self.is_goal(position)))
    }

    /// The positions of a finite layout that cannot reach the goal.
    pub fn unsolvable(&self) -> BTreeSet<Position> {
        let positions = self.layout.positions();
        let mut predecessors: BTreeMap<Position, Vec<&Position>> = BTreeMap::new();
        for position in &positions {
            for next in self.successors(position) {
                predecessors.entry(next).or_default().push(position);
            }
        }
        let mut unsolvable: BTreeSet<Position> = positions.iter().cloned().collect();
        let mut solved = positions.iter().filter(|position| self.is_goal(position)).collect_vec();
        while let Some(position) = solved.pop() {
            if unsolvable.remove(position) {
                solved.extend(predecessors.get(position).into_iter().flatten());
            }
        }
        unsolvable
    }
}
