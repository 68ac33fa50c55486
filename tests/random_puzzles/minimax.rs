//! Minimax over whole positions.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::rules::Position;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Play {
    LastMoveWins,
    LastMoveLoses,
    GoalWins,
}

/// Every position that can come up, with the positions that it leads to.
pub struct Game {
    pub play: Play,
    positions: Vec<Position>,
    indices: HashMap<Position, usize>,
    options: Vec<Vec<usize>>,
    /// `None` for a draw.
    mover_wins: Vec<Option<bool>>,
}

impl Play {
    pub const ALL: [Play; 3] = [Play::LastMoveWins, Play::LastMoveLoses, Play::GoalWins];

    pub fn text(self) -> &'static str {
        match self {
            Play::LastMoveWins => "play last move wins",
            Play::LastMoveLoses => "play last move loses",
            Play::GoalWins => "play goal wins",
        }
    }
}

impl Game {
    pub fn explore(
        play: Play,
        starts: Vec<Position>,
        successors: impl Fn(&Position) -> Vec<Position>,
    ) -> Game {
        let mut game = Game {
            play,
            positions: Vec::new(),
            indices: HashMap::new(),
            options: Vec::new(),
            mover_wins: Vec::new(),
        };
        for start in starts {
            game.enter(start);
        }
        while let Some(position) = game.positions.get(game.options.len()) {
            let options = successors(position).into_iter().map(|next| game.enter(next)).collect();
            game.options.push(options);
        }
        game.mover_wins = game.evaluate(|options| match options.is_empty() {
            true => Some(play == Play::LastMoveLoses),
            false if options.contains(&Some(false)) => Some(true),
            false => (!options.contains(&None)).then_some(false),
        });
        game
    }

    fn enter(&mut self, position: Position) -> usize {
        *self.indices.entry(position).or_insert_with_key(|position| {
            self.positions.push(position.clone());
            self.positions.len() - 1
        })
    }

    /// `rule` gives a position's value once enough is known of its options. Endless play leaves some
    /// without one.
    fn evaluate<T: Copy>(&self, rule: impl Fn(&[Option<T>]) -> Option<T>) -> Vec<Option<T>> {
        let mut values = vec![None; self.positions.len()];
        // Most moves lower the position, or most raise it, so sweeps up and down in turn need few rounds.
        let mut pending = (0..values.len()).sorted_by_key(|index| &self.positions[*index]).collect_vec();
        loop {
            let before = pending.len();
            pending.retain(|index| {
                values[*index] = rule(&self.options[*index].iter().map(|next| values[*next]).collect_vec());
                values[*index].is_none()
            });
            if pending.len() == before {
                return values;
            }
            pending.reverse();
        }
    }

    /// `None` for a draw.
    pub fn mover_wins(&self, position: &[i64]) -> Option<bool> {
        self.mover_wins[self.indices[position]]
    }

    pub fn first_player_wins(&self, start: &[i64]) -> bool {
        self.mover_wins(start) == Some(true)
    }

    /// `None` if a loop can arise.
    pub fn grundy(&self, start: &[i64]) -> Option<usize> {
        let least_excluded = |options: &[Option<usize>]| match options.contains(&None) {
            true => None,
            false => (0..).find(|value| !options.contains(&Some(*value))),
        };
        self.evaluate(least_excluded)[self.indices[start]]
    }

    /// The positions that the winning moves lead to.
    pub fn winning_moves(&self, start: &[i64]) -> BTreeSet<Position> {
        let lost =
            self.options[self.indices[start]].iter().filter(|next| self.mover_wins[**next] == Some(false));
        lost.map(|next| self.positions[*next].clone()).collect()
    }

    pub fn has_move(&self, from: &[i64], to: &[i64]) -> bool {
        let ends = self.indices.get(from).zip(self.indices.get(to));
        ends.is_some_and(|(from, to)| self.options[*from].contains(to))
    }
}
