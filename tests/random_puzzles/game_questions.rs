//! Questions about a game, with what minimax expects of them.

use std::rc::Rc;

use invarium::{Answer, Integer, Options, Puzzle, Value};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use crate::minimax::{Game, Play};
use crate::rules::Position;
use crate::trial::{Expected, Sample, position};

/// The values to try for each entry of a start, in all combinations.
#[derive(Clone, Debug)]
pub struct Starts(pub Vec<Vec<i64>>);

/// The parameters that the entries of a start are written as.
pub fn parameters(count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(|entry| format!("s{entry}"))
}

pub fn parameters_text(start: &[i64]) -> String {
    parameters(start.len()).zip(start).map(|(name, value)| format!("let {name} = {value}")).join("\n")
}

impl Starts {
    pub fn positions(&self) -> Vec<Position> {
        self.0.iter().map(|values| values.iter().copied()).multi_cartesian_product().collect()
    }

    /// Asks for a table of the expression, in the order of `positions`.
    pub fn table_of(&self, expression: &str) -> String {
        let binder =
            |(name, values): (String, &Vec<i64>)| format!("{name} in {{{}}}", values.iter().join(", "));
        format!("ask for {}: {expression}", parameters(self.0.len()).zip(&self.0).map(binder).join(", "))
    }

    /// Reads the answer's formula back after `declarations`, and compares it with `holds` wherever that
    /// has an opinion and the answer's bound reaches.
    pub fn compare_formula(
        &self,
        declarations: &str,
        answer: &Answer,
        holds: impl Fn(&Position) -> Option<bool>,
    ) -> TestCaseResult {
        let Some(formula) = &answer.formula else { return Ok(()) };
        let report =
            Puzzle::parse(&format!("{declarations}\n{}", self.table_of(formula)))?.prove(&Options::new())?;
        let Value::List(table) = &report.answers()[0].value else {
            return Err(TestCaseError::fail(format!("the formula has no value: {:?}", report.answers())));
        };
        let bound = answer.bound.as_ref().and_then(Integer::to_i64).unwrap_or(i64::MAX);
        for (start, value) in self.positions().iter().zip_eq(table) {
            let expected = holds(start).filter(|_| start.iter().all(|entry| *entry <= bound));
            prop_assert!(
                expected.is_none_or(|truth| *value == Value::Truth(truth)),
                "the formula is wrong at {start:?}"
            );
        }
        Ok(())
    }
}

/// A draw must be shown as one, and any loop that is shown must be legal.
fn tells_of_endless_play(game: &Game, start: &[i64], answer: &Answer) -> TestCaseResult {
    let is_drawn = answer.endless.as_ref().is_some_and(|endless| endless.is_drawn);
    prop_assert_eq!(is_drawn, game.mover_wins(start).is_none(), "whether the game is drawn");
    let Some(endless) = &answer.endless else { return Ok(()) };
    prop_assert!(!endless.positions.is_empty());
    for (from, to) in endless.positions.iter().zip(endless.positions.iter().cycle().skip(1)) {
        prop_assert!(game.has_move(&position(from), &position(to)), "no move leads from {from:?} to {to:?}");
    }
    Ok(())
}

fn winner(game: Rc<Game>, start: Position) -> Expected {
    Expected::passes(move |answer, _| {
        prop_assert_eq!(&answer.value, &Value::Truth(game.first_player_wins(&start)));
        tells_of_endless_play(&game, &start, answer)
    })
}

fn winning_moves(game: Rc<Game>, start: Position) -> Expected {
    Expected::passes(move |answer, certified| {
        let results: Vec<Position> = serde_json::from_value(certified.clone())?;
        let expected = game.winning_moves(&start).into_iter().collect_vec();
        prop_assert_eq!(&results.into_iter().sorted().collect_vec(), &expected);
        let Value::List(moves) = &answer.value else { return Err(TestCaseError::fail("not a list")) };
        prop_assert_eq!(moves.len(), expected.len());
        prop_assert!(moves.iter().all_unique() && moves.iter().all(|words| matches!(words, Value::Text(_))));
        tells_of_endless_play(&game, &start, answer)
    })
}

impl Sample {
    /// Asks all that can be asked of one start.
    pub fn with_play_from(self, game: &Rc<Game>, start: &[i64]) -> Sample {
        let sample = self
            .with("ask first player wins", winner(game.clone(), start.to_vec()))
            .with("ask winning moves", winning_moves(game.clone(), start.to_vec()));
        match game.play {
            Play::LastMoveWins => {
                sample.with("ask grundy", game.grundy(start).map_or(Expected::Undecided, Expected::number))
            }
            _ => sample,
        }
    }

    /// `declarations` give a meaning to the names in the formula.
    pub fn with_losing_positions(
        self,
        declarations: String,
        starts: Starts,
        is_lost: impl Fn(&Position) -> Option<bool> + 'static,
    ) -> Sample {
        let expected =
            Expected::passes(move |answer, _| starts.compare_formula(&declarations, answer, &is_lost));
        self.with("ask losing positions", expected)
    }
}
