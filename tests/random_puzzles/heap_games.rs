//! Games on heaps, against minimax over whole positions and against a long table of Grundy values.

use std::rc::Rc;

use invarium::Value;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::game_questions::{Starts, parameters, parameters_text};
use crate::heap_moves::HeapMove;
use crate::heap_spellings::moves_and_changed;
use crate::minimax::{Game, Play};
use crate::open_ranges::{Claims, HUGE, claims};
use crate::rules::Position;
use crate::sequence::Sequence;
use crate::trial::{self, Expected, Sample, Trial, integer};

const STEPS: u64 = 5_000_000;

fn tidy(heaps: &[i64]) -> Position {
    heaps.iter().copied().filter(|heap| *heap > 0).sorted().collect()
}

fn rules(play: Play, heaps: &[i64], moves: &[HeapMove]) -> Sample {
    let (names, moves) = (parameters(heaps.len()).join(", "), moves.iter().map(HeapMove::text).join("\n"));
    Sample::new(format!("{}\nheaps {names}\n{moves}\n{}", parameters_text(heaps), play.text()))
}

fn explore(play: Play, starts: &[Position], moves: &[HeapMove]) -> Game {
    Game::explore(play, starts.iter().map(|heaps| tidy(heaps)).collect(), |heaps| {
        let mut successors = Vec::new();
        for (chosen, rule) in (0..heaps.len()).cartesian_product(moves) {
            let kept = match rule.discards_others() {
                true => Vec::new(),
                false => [&heaps[..chosen], &heaps[chosen + 1..]].concat(),
            };
            rule.each_replacement(heaps[chosen], &mut |left| successors.push(tidy(&[left, &kept].concat())));
        }
        successors
    })
}

fn last_move() -> impl Strategy<Value = Play> {
    select(vec![Play::LastMoveWins, Play::LastMoveLoses])
}

#[test]
fn small_heaps_agree_with_minimax() {
    let sample = |play, heaps: &Position, moves: &[HeapMove]| {
        let game = Rc::new(explore(play, std::slice::from_ref(heaps), moves));
        rules(play, heaps, moves).with_play_from(&game, &tidy(heaps))
    };
    let heaps = || prop_oneof![vec(0..=7i64, 1..=3), vec(0..=16i64, 1)];
    let cases = (last_move(), heaps(), heaps(), moves_and_changed(0.25), any::<bool>());
    let trials = cases.prop_map(|(play, heaps, other_heaps, [moves, other_moves], changes_moves)| {
        let changed = match changes_moves {
            true => sample(play, &heaps, &other_moves),
            false => sample(play, &other_heaps, &moves),
        };
        Trial { steps: STEPS, ..Trial::open(sample(play, &heaps, &moves), changed) }
    });
    trial::run(200, 88, trials);
}

/// Misère play and `leave only` have no Grundy table to compare with, so this takes moves under which one
/// heap never grows into more than two.
#[test]
fn one_heap_of_any_size_agrees_with_minimax() {
    let stays_small = |moves: &Vec<HeapMove>| {
        moves.iter().all(|rule| rule.most_parts() == 1)
            || moves.iter().all(|rule| rule.discards_others() && rule.most_parts() <= 2)
    };
    let sample = |play, moves: &[HeapMove], claims| {
        let is_split = moves.iter().any(|rule| rule.most_parts() > 1);
        let starts = (0..if is_split { 50 } else { 300 }).map(|heap| vec![heap]).collect_vec();
        let game = explore(play, &starts, moves);
        let mut outcomes =
            Sequence::new(starts.iter().map(|start| game.first_player_wins(&tidy(start)).into()).collect());
        // So short a table may end before a guard's threshold.
        outcomes.period.take_if(|_| is_split);
        rules(play, &[1], moves).with_open_ranges(outcomes, claims)
    };
    let moves = prop_oneof![moves_and_changed(0.0), moves_and_changed(1.0)];
    let moves = moves.prop_filter("too many positions", move |both| both.iter().all(stays_small));
    let trials = (last_move(), moves, claims()).prop_map(|(play, [moves, changed], claims)| Trial {
        steps: STEPS,
        ..Trial::open(sample(play, &moves, claims), sample(play, &changed, claims))
    });
    trial::run(30, 65, trials);
}

fn grundy_values(moves: &[HeapMove]) -> Sequence {
    let sizes = if moves.iter().any(|rule| rule.most_parts() > 2) { 300 } else { 600 };
    let mut values = vec![0];
    for heap in 1..sizes {
        let mut is_taken = vec![false; 1 << 13];
        for rule in moves {
            rule.each_replacement(heap, &mut |left| {
                is_taken[left.iter().fold(0, |sum, size| sum ^ values[*size as usize]) as usize] = true;
            });
        }
        values.push(is_taken.iter().position(|is_taken| !is_taken).unwrap() as i64);
    }
    Sequence::new(values)
}

fn least_period(table: Sequence) -> Expected {
    Expected::passes(move |answer, certified| {
        if answer.value == Value::None {
            prop_assert!(table.period.is_none_or(|period| period.rise > 0), "the values are {table:?}");
            return Ok(());
        }
        let (length, first): (usize, usize) = serde_json::from_value(certified.clone())?;
        Expected::list([length as i64, first as i64]).judge(answer, certified)?;
        prop_assert!(table.repeats(length, first), "the values are {table:?}");
        if first + 2 * length <= table.values.len() {
            prop_assert!(first == 0 || !table.repeats(length, first - 1), "the period begins earlier");
            prop_assert_eq!((1..length).find(|shorter| table.repeats(*shorter, first)), None);
        }
        Ok(())
    })
}

#[test]
fn periods_agree_with_a_table_of_grundy_values() {
    let sample = |moves: &[HeapMove]| {
        rules(Play::LastMoveWins, &[1], moves).with("ask period", least_period(grundy_values(moves)))
    };
    let trials =
        moves_and_changed(0.0).prop_map(|[moves, changed]| Trial::open(sample(&moves), sample(&changed)));
    trial::run(120, 55, trials);
}

/// About the heap `s1`, beside heaps of the sizes `others`.
fn far_sample(moves: &[HeapMove], others: &[i64], offset: i64, claims: Claims) -> Sample {
    let values = grundy_values(moves);
    let tabled = values.values.len() as i64;
    let nim_sum = move |heaps: &[i64]| heaps.iter().try_fold(0, |sum, heap| Some(sum ^ values.at(*heap)?));
    let with_first = |heap: i64| [&[heap], others].concat();
    let grundy = |heap| {
        nim_sum(&with_first(heap)).map_or(Expected::Unknown, |value| Expected::Exactly(integer(value)))
    };
    let outcomes = (0..tabled).map(|heap| i64::from(nim_sum(&with_first(heap)) != Some(0)));
    let sizes = (0..12).chain([40 + offset, 250 + offset, HUGE + offset]).collect_vec();
    let heaps = with_first(250 + offset);
    rules(Play::LastMoveWins, &heaps, moves)
        .with("ask grundy", grundy(heaps[0]))
        .with(format!("ask sum(grundy for s1 in {{10^18 + {offset}}})"), grundy(HUGE + offset))
        .with_open_ranges(Sequence::new(outcomes.collect()), claims)
        .with_losing_positions(parameters_text(&heaps), Starts(vec![sizes; heaps.len()]), move |heaps| {
            Some(nim_sum(heaps)? == 0)
        })
}

#[test]
fn large_heaps_agree_with_a_table_of_grundy_values() {
    let cases = (moves_and_changed(0.0), vec(0..=12i64, 0..=1), 0..40i64, claims());
    let trials = cases.prop_map(|([moves, changed], others, offset, claims)| {
        let sample = |moves| far_sample(moves, &others, offset, claims);
        Trial { steps: STEPS, ..Trial::open(sample(&moves), sample(&changed)) }
    });
    trial::run(40, 55, trials);
}
