//! Games on boards and tracked numbers, against minimax.

use std::collections::BTreeSet;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;

use crate::game_questions::{Starts, parameters, parameters_text};
use crate::generate::{self, Moves};
use crate::minimax::{Game, Play};
use crate::rules::{Board, Layout, Position, Rules, Shape, Values};
use crate::trial::{self, Expected, Sample, Trial};

/// A game on slots, solved for its own start and for some others.
pub struct SlotGame {
    pub game: Rc<Game>,
    rules: Rules,
    starts: Starts,
}

impl SlotGame {
    pub fn new(play: Play, rules: &Rules, starts: Starts) -> SlotGame {
        let successors = |position: &Position| match play == Play::GoalWins && rules.is_goal(position) {
            true => Vec::new(),
            false => rules.successors(position),
        };
        let game = Game::explore(play, [starts.positions(), vec![rules.start.clone()]].concat(), successors);
        SlotGame { game: Rc::new(game), rules: rules.clone(), starts }
    }

    pub fn from_one_start(play: Play, rules: &Rules) -> SlotGame {
        SlotGame::new(play, rules, Starts(rules.start.iter().map(|entry| vec![*entry]).collect()))
    }

    fn declarations(&self) -> String {
        let start = &self.rules.start;
        format!("{}\n{}", parameters_text(start), self.rules.layout_text(parameters(start.len())))
    }

    /// The rules, with the questions about their own start.
    pub fn sample(&self) -> Sample {
        let play = self.game.play;
        let goal = if play == Play::GoalWins { self.rules.goal_text() } else { String::new() };
        Sample::new([self.declarations(), self.rules.moves_text(), goal, play.text().into()].join("\n"))
            .with_play_from(&self.game, &self.rules.start)
    }

    /// The same, and the losing positions, which are compared on the other starts.
    pub fn sample_with_losing_positions(&self) -> Sample {
        let game = self.game.clone();
        let is_lost = move |start: &Position| Some(game.mover_wins(start) == Some(false));
        self.sample().with_losing_positions(self.declarations(), self.starts.clone(), is_lost)
    }

    /// The same, and a table of the winners on the other starts.
    pub fn sample_with_winners(&self) -> Sample {
        let winners = self.starts.positions().into_iter().map(|start| self.game.first_player_wins(&start));
        self.sample_with_losing_positions()
            .with(self.starts.table_of("first player wins"), Expected::truths(winners))
    }
}

pub fn row_of_pegs(columns: i64) -> Layout {
    Layout {
        board: Some(Board { shape: Shape::Row, rows: 1, columns, holes: Vec::new() }),
        values: vec![Values::Pegs; columns as usize],
    }
}

#[test]
fn games_on_a_row_of_pegs_agree_with_minimax() {
    let rules = generate::rules((2..=7i64).prop_map(row_of_pegs), Moves::General);
    let trials = (select(&Play::ALL[..]), rules).prop_map(|(play, (original, changed))| {
        let sample = |rules| SlotGame::from_one_start(play, rules).sample();
        Trial::open(sample(&original), sample(&changed))
    });
    trial::run(400, 99, trials);
}

fn every_start_sample(play: Play, rules: &Rules) -> Sample {
    let starts = Starts(rules.layout.values.iter().map(|values| values.small().collect()).collect());
    let solved = SlotGame::new(play, rules, starts);
    let refuted_where = |is_wrong: &dyn Fn(&Position) -> bool| {
        Expected::RefutedBy(rules.layout.positions().into_iter().filter(is_wrong).collect::<BTreeSet<_>>())
    };
    let wins = |start: &Position| solved.game.first_player_wins(start);
    let is_odd = |start: &Position| start[..rules.layout.totalled()].iter().sum::<i64>() % 2 != 0;
    solved
        .sample_with_losing_positions()
        .with("claim for every start: not first player wins", refuted_where(&wins))
        .with(
            "claim for every start: first player wins implies total = 1 (mod 2)",
            refuted_where(&|start| wins(start) && !is_odd(start)),
        )
}

#[test]
fn finite_games_agree_with_minimax_on_every_start() {
    let kinds = &[
        Values::Pegs,
        Values::Pegs,
        Values::Lamps,
        Values::Mod(3),
        Values::Between(0, 3),
        Values::Between(-1, 1),
        Values::Between(2, 12),
    ];
    let rules = generate::rules(generate::layout(kinds), Moves::General);
    let trials = (select(&Play::ALL[..]), rules).prop_map(|(play, (original, changed))| Trial {
        steps: 30_000_000,
        ..Trial::open(every_start_sample(play, &original), every_start_sample(play, &changed))
    });
    trial::run(80, 99, trials);
}
