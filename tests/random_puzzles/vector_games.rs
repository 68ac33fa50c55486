//! Games whose moves add fixed vectors. They get a formula for all starts, so they are compared with minimax
//! on starts far beyond those that a formula is fitted to.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::game_questions::Starts;
use crate::minimax::Play;
use crate::open_ranges::claims;
use crate::rules::*;
use crate::sequence::Sequence;
use crate::slot_games::{SlotGame, row_of_pegs};
use crate::trial::{self, Sample, Trial};

const STEPS: u64 = 50_000_000;

fn compare(slot: usize, relation: Relation, value: i64) -> Condition {
    Condition::Compare(Term::Read(Place::Fixed(slot)), relation, Term::Constant(value))
}

fn add(place: Place, amount: i64) -> Change {
    match amount < 0 {
        true => Change::Subtract(place, Term::Constant(-amount)),
        false => Change::Add(place, Term::Constant(amount)),
    }
}

fn adding(vector: Vec<i64>, guard: Option<Condition>) -> Move {
    let entries = vector.into_iter().enumerate().filter(|(_, amount)| *amount != 0);
    let changes = entries.map(|(slot, amount)| add(Place::Fixed(slot), amount)).collect();
    Move::Written { at_every_cell: false, edge: Edge::Unstated, guard, changes }
}

fn guard(slots: usize) -> impl Strategy<Value = Option<Condition>> {
    use Relation::*;
    let threshold =
        (0..slots, select(vec![Unequal, Less, Greater, AtLeast]), prop_oneof![0..=8i64, 0..=100i64])
            .prop_map(|(slot, relation, value)| compare(slot, relation, value));
    let term = prop_oneof![(0..slots).prop_map(|slot| Term::Read(Place::Fixed(slot))), Just(Term::Total)];
    let remainder = (term, 2..=4i64, 0..12i64).prop_map(|(term, modulus, residue)| Condition::Congruent {
        term,
        residue: residue % modulus,
        modulus,
    });
    option::weighted(0.3, prop_oneof![threshold, remainder])
}

/// The rules are changed by leaving out the last move.
fn trial(rules: Rules, sample: impl Fn(&Rules) -> Sample) -> Trial {
    let changed = Rules { moves: rules.moves[..rules.moves.len() - 1].to_vec(), ..rules.clone() };
    Trial { steps: STEPS, ..Trial::open(sample(&rules), sample(&changed)) }
}

fn tracked(values: Vec<Values>, moves: Vec<Move>, start: Position, goal: Condition) -> Rules {
    Rules { layout: Layout { board: None, values }, moves, start, goal: Goal::When(goal) }
}

#[test]
fn a_falling_count_agrees_with_minimax_on_open_ranges() {
    let falling = (-6..=-1i64, guard(1)).prop_map(|(amount, guard)| adding(vec![amount], guard));
    let rising = (1..=3i64, 1..=20i64)
        .prop_map(|(amount, below)| adding(vec![amount], Some(compare(0, Relation::Less, below))));
    let goal = (select(vec![Relation::Equal, Relation::AtMost]), 0..=30i64)
        .prop_map(|(how, value)| compare(0, how, value));
    let cases = (
        select(&Play::ALL[..]),
        vec(prop_oneof![12 => falling, 1 => rising], 1..=3),
        0..600i64,
        goal,
        claims(),
    );
    let trials = cases.prop_map(|(play, moves, start, goal, claims)| {
        trial(tracked(vec![Values::Counts], moves, vec![start], goal), |rules| {
            let solved = SlotGame::new(play, rules, Starts(vec![(0..600).collect()]));
            let outcomes = (0..600).map(|start| solved.game.first_player_wins(&[start]).into()).collect();
            solved.sample_with_losing_positions().with_open_ranges(Sequence::new(outcomes), claims)
        })
    });
    // A game with loops has no formula, so its open ranges are only checked.
    trial::run(25, 60, trials);
}

#[test]
fn a_race_to_a_target_agrees_with_minimax() {
    let moves = vec((1..=6i64, guard(1)).prop_map(|(amount, guard)| adding(vec![amount], guard)), 1..=3);
    let cases = (select(&Play::ALL[..]), moves, 100..=400i64, 0..=100i64, 0..=3i64);
    let trials = cases.prop_map(|(play, moves, target, start, room)| {
        let (values, last) = match play == Play::GoalWins && room == 3 {
            true => (Values::Counts, target + 20),
            false => (Values::Between(0, target + room), target + room),
        };
        let rules = tracked(vec![values], moves, vec![start], compare(0, Relation::AtLeast, target));
        trial(rules, |rules| {
            SlotGame::new(play, rules, Starts(vec![(0..=last).collect()])).sample_with_losing_positions()
        })
    });
    trial::run(60, 95, trials);
}

#[test]
fn two_counts_agree_with_minimax_on_far_starts() {
    let one_count = (0..2usize, -3..=-1i64)
        .prop_map(|(slot, amount)| if slot == 0 { vec![amount, 0] } else { vec![0, amount] });
    let both = (-3..=-1i64, -2..=1i64).prop_map(|(first, second)| vec![first, second]);
    let moves = vec(
        (prop_oneof![2 => one_count, 1 => both], guard(2)).prop_map(|(vector, guard)| adding(vector, guard)),
        2..=3,
    );
    let goal = (0..2usize, 0..=3i64).prop_map(|(slot, value)| compare(slot, Relation::AtMost, value));
    let second = select(vec![Values::Counts, Values::Counts, Values::Between(0, 130)]);
    let cases = (select(&Play::ALL[..]), moves, vec(0..=30i64, 2), goal, second, 110..=127i64);
    let trials = cases.prop_map(|(play, moves, start, goal, second, far)| {
        let sizes = (0..4).chain(far..far + 4).collect_vec();
        let rules = tracked(vec![Values::Counts, second], moves, start, goal);
        trial(rules, |rules| SlotGame::new(play, rules, Starts(vec![sizes.clone(); 2])).sample_with_winners())
    });
    trial::run(15, 65, trials);
}

#[test]
fn a_few_pegs_on_a_long_row_agree_with_minimax() {
    let peg = |offset, amount| add(Place::Near((0, offset)), amount);
    let changes = select(vec![
        vec![peg(0, -1)],
        vec![peg(0, -1), peg(-1, 1)],
        vec![peg(0, -1), peg(-2, 1)],
        vec![peg(0, -1), peg(-3, 1)],
        vec![peg(0, -1), peg(1, -1)],
        vec![peg(0, -1), peg(-1, -1), peg(-2, 1)],
    ]);
    let rule = changes.prop_map(|changes| Move::Written {
        at_every_cell: true,
        edge: Edge::Inside,
        guard: None,
        changes,
    });
    let row =
        (6..=14usize).prop_flat_map(|cells| (Just(cells), subsequence((0..cells).collect_vec(), 1..=4)));
    let trials = (select(&Play::ALL[..]), vec(rule, 1..=2), row).prop_map(|(play, moves, (cells, pegs))| {
        let start = (0..cells).map(|cell| pegs.contains(&cell).into()).collect_vec();
        let starts = Starts(start.iter().map(|entry| (0..=*entry).collect()).collect());
        let goal = Goal::When(compare(0, Relation::Equal, 1));
        let rules = Rules { layout: row_of_pegs(cells as i64), moves, start, goal };
        trial(rules, |rules| SlotGame::new(play, rules, starts.clone()).sample_with_winners())
    });
    trial::run(15, 90, trials);
}
