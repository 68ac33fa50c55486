//! Games on heaps and on rows of pegs, against minimax over whole positions.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::generate::{self, Moves};
use crate::rules::{Board, Layout, Position, Rules, Shape, Values};
use crate::trial::{self, Expected, Sample, Trial};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Play {
    LastMoveWins,
    LastMoveLoses,
    GoalWins,
}

/// Every position that can come up, with the positions that it leads to.
struct Game {
    play: Play,
    start: Position,
    options: BTreeMap<Position, Vec<Position>>,
}

impl Game {
    fn explore(play: Play, start: Position, successors: impl Fn(&Position) -> Vec<Position>) -> Game {
        let mut options = BTreeMap::new();
        let mut pending = vec![start.clone()];
        while let Some(position) = pending.pop() {
            options.entry(position).or_insert_with_key(|position| {
                let next = successors(position);
                pending.extend(next.iter().cloned());
                next
            });
        }
        Game { play, start, options }
    }

    /// The start's value, where `rule` gives a position's value once enough is known of its options.
    /// Endless play leaves it without one.
    fn evaluate<T: Copy>(&self, rule: impl Fn(Vec<Option<T>>) -> Option<T>) -> Option<T> {
        let mut values: BTreeMap<&Position, T> = BTreeMap::new();
        loop {
            let known = values.len();
            for (position, options) in &self.options {
                let value = rule(options.iter().map(|option| values.get(option).copied()).collect());
                values.extend(value.map(|value| (position, value)));
            }
            if values.len() == known {
                return values.get(&self.start).copied();
            }
        }
    }

    fn first_player_wins(&self) -> bool {
        let mover_wins = |options: Vec<Option<bool>>| match options.is_empty() {
            true => Some(self.play == Play::LastMoveLoses),
            false if options.contains(&Some(false)) => Some(true),
            false => (!options.contains(&None)).then_some(false),
        };
        self.evaluate(mover_wins) == Some(true)
    }

    fn grundy(&self) -> Option<usize> {
        let least_excluded = |options: Vec<Option<usize>>| {
            let taken: BTreeSet<usize> = options.into_iter().collect::<Option<_>>()?;
            (0..).find(|value| !taken.contains(value))
        };
        if self.play == Play::LastMoveWins { self.evaluate(least_excluded) } else { None }
    }

    fn sample(&self, rules: &str) -> Sample {
        let play = match self.play {
            Play::LastMoveWins => "last move wins",
            Play::LastMoveLoses => "last move loses",
            Play::GoalWins => "goal wins",
        };
        Sample::new(format!("{rules}\nplay {play}"))
            .with("ask first player wins", Expected::truth(self.first_player_wins()))
    }
}

/// Takes each game with the text of its rules.
fn trial(original: (Game, String), changed: (Game, String)) -> Trial {
    let (first, second) = (original.0.sample(&original.1), changed.0.sample(&changed.1));
    match original.0.grundy().zip(changed.0.grundy()) {
        Some((value, changed_value)) => Trial::open(
            first.with("ask grundy", Expected::number(value)),
            second.with("ask grundy", Expected::number(changed_value)),
        ),
        None => Trial::open(first, second),
    }
}

#[derive(Clone, Debug)]
enum HeapMove {
    Take {
        amounts: Vec<i64>,
        discards_others: bool,
    },
    TakeAny,
    HalveEven,
    Split {
        parts: i64,
        discards_others: bool,
    },
    /// The digits after the point.
    Octal(Vec<i64>),
}

/// The ways to write `total` as `parts` rising numbers, none below `least`.
fn splits(total: i64, parts: i64, least: i64) -> Vec<Vec<i64>> {
    if parts == 0 {
        return if total == 0 { vec![Vec::new()] } else { Vec::new() };
    }
    let beginning_with = |first| {
        splits(total - first, parts - 1, first).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    (least..=total).flat_map(beginning_with).collect()
}

impl HeapMove {
    fn discards_others(&self) -> bool {
        match self {
            HeapMove::Take { discards_others, .. } | HeapMove::Split { discards_others, .. } => {
                *discards_others
            }
            _ => false,
        }
    }

    fn text(&self) -> String {
        let leave = if self.discards_others() { "leave only" } else { "leave" };
        match self {
            HeapMove::Take { amounts, .. } => {
                format!("move for k in {{{}}}: {leave} heap - k", amounts.iter().join(", "))
            }
            HeapMove::TakeAny => "move for k in 1..heap: leave heap - k".into(),
            HeapMove::HalveEven => "move if heap = 0 (mod 2): leave heap / 2, heap / 2".into(),
            HeapMove::Split { parts, .. } => format!("move for p in splits(heap, {parts}): {leave} p"),
            HeapMove::Octal(digits) => format!("octal 0.{}", digits.iter().join("")),
        }
    }

    /// The lists of heaps that may replace this one.
    fn replacements(&self, heap: i64) -> Vec<Vec<i64>> {
        match self {
            HeapMove::Take { amounts, .. } => {
                amounts.iter().filter(|amount| **amount <= heap).map(|amount| vec![heap - amount]).collect()
            }
            HeapMove::TakeAny => (0..heap).map(|rest| vec![rest]).collect(),
            HeapMove::HalveEven => Vec::from_iter((heap % 2 == 0).then(|| vec![heap / 2; 2])),
            HeapMove::Split { parts, .. } => splits(heap, *parts, 1),
            // Bit `n` of the `k`-th digit allows taking `k` and leaving `n` heaps.
            HeapMove::Octal(digits) => (1..)
                .zip(digits)
                .cartesian_product(0..3)
                .filter(|((_, digit), parts)| *digit >> parts & 1 == 1)
                .flat_map(|((taken, _), parts)| splits(heap - taken, parts, 1))
                .collect(),
        }
    }
}

fn heap_game(play: Play, heaps: &[i64], moves: &[HeapMove]) -> (Game, String) {
    let tidy = |heaps: Vec<i64>| heaps.into_iter().filter(|heap| *heap > 0).sorted().collect_vec();
    let successors = |heaps: &Position| {
        let mut successors = Vec::new();
        for (chosen, rule) in (0..heaps.len()).cartesian_product(moves) {
            let kept = match rule.discards_others() {
                true => Vec::new(),
                false => [&heaps[..chosen], &heaps[chosen + 1..]].concat(),
            };
            let replacements = rule.replacements(heaps[chosen]).into_iter();
            successors.extend(replacements.map(|left| tidy([left, kept.clone()].concat())));
        }
        successors
    };
    let text = format!("heaps {}\n{}", heaps.iter().join(", "), moves.iter().map(HeapMove::text).join("\n"));
    (Game::explore(play, tidy(heaps.to_vec()), successors), text)
}

fn heap_moves() -> impl Strategy<Value = Vec<HeapMove>> {
    let discards = || prop::bool::weighted(0.3);
    let written = prop_oneof![
        4 => (subsequence(vec![1, 2, 3, 4, 5], 1..=3), discards())
            .prop_map(|(amounts, discards_others)| HeapMove::Take { amounts, discards_others }),
        1 => Just(HeapMove::TakeAny),
        1 => Just(HeapMove::HalveEven),
        3 => (2..=3i64, discards()).prop_map(|(parts, discards_others)| HeapMove::Split { parts, discards_others }),
    ];
    prop_oneof![2 => vec(written, 1..=2), 1 => vec(0..=7i64, 1..=3).prop_map(|digits| vec![HeapMove::Octal(digits)])]
}

#[test]
fn heap_games_agree_with_minimax() {
    let play = select(vec![Play::LastMoveWins, Play::LastMoveLoses]);
    let heaps = || vec(0..=7i64, 1..=3);
    let cases = (play, heaps(), heap_moves(), heaps(), heap_moves(), any::<bool>());
    let trials = cases.prop_map(|(play, heaps, moves, other_heaps, other_moves, changes_moves)| {
        let changed = match changes_moves {
            true => heap_game(play, &heaps, &other_moves),
            false => heap_game(play, &other_heaps, &moves),
        };
        trial(heap_game(play, &heaps, &moves), changed)
    });
    trial::run(500, 100, trials);
}

fn peg_game(play: Play, rules: &Rules) -> (Game, String) {
    let has_goal = play == Play::GoalWins;
    let successors = |position: &Position| match has_goal && rules.is_goal(position) {
        true => Vec::new(),
        false => rules.successors(position),
    };
    let text = if has_goal { rules.text() } else { rules.text_without_goal() };
    (Game::explore(play, rules.start.clone(), successors), text)
}

#[test]
fn games_on_a_row_of_pegs_agree_with_minimax() {
    let row = (2..=7i64).prop_map(|columns| Layout {
        board: Some(Board { shape: Shape::Row, rows: 1, columns, holes: Vec::new() }),
        values: vec![Values::Pegs; columns as usize],
    });
    let play = select(vec![Play::LastMoveWins, Play::LastMoveLoses, Play::GoalWins]);
    let trials = (play, generate::rules(row, Moves::General))
        .prop_map(|(play, (original, changed))| trial(peg_game(play, &original), peg_game(play, &changed)));
    trial::run(600, 60, trials);
}
