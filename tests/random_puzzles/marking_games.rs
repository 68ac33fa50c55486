//! Games in which a move marks one cell for good, and games that nearly have that form, against minimax.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::minimax::Play;
use crate::rules::*;
use crate::slot_games::{SlotGame, row_of_pegs};
use crate::trial::{self, Trial};

fn holds(place: Place, value: i64) -> Condition {
    Condition::Compare(Term::Read(place), Relation::Equal, Term::Constant(value))
}

fn both(left: Condition, right: Condition) -> Condition {
    Condition::And(left.into(), right.into())
}

fn either(left: Condition, right: Condition) -> Condition {
    Condition::Or(left.into(), right.into())
}

/// Mostly a condition that more marks cannot spoil. A marked cell holds `mark`.
fn need(cells: usize, mark: i64) -> impl Strategy<Value = Condition> + use<> {
    let cell = (0..cells, prop::bool::weighted(0.93)).prop_map(move |(cell, is_positive)| {
        holds(Place::Fixed(cell), if is_positive { mark } else { 1 - mark })
    });
    let some_cells = vec(cell, 1..=3).prop_map(|cells| cells.into_iter().reduce(both).unwrap());
    let enough = (vec(0..=2i64, cells), 1..=4i64).prop_map(move |(weights, least)| match mark {
        1 => Condition::Compare(Term::Weighted(weights), Relation::AtLeast, Term::Constant(least)),
        _ => {
            let most = weights.iter().sum::<i64>() - least;
            Condition::Compare(Term::Weighted(weights), Relation::AtMost, Term::Constant(most))
        }
    });
    vec(prop_oneof![4 => some_cells, 1 => enough], 1..=3)
        .prop_map(|needs| needs.into_iter().reduce(either).unwrap())
}

fn giving(place: Place, value: i64) -> Change {
    if value == 1 {
        Change::Add(place, Term::Constant(1))
    } else {
        Change::Subtract(place, Term::Constant(1))
    }
}

/// For each cell a move of its own, or a few moves that are made anywhere.
fn marking_moves(cells: usize, mark: i64) -> impl Strategy<Value = Vec<Move>> + use<> {
    let own = vec(option::weighted(0.5, need(cells, mark)), cells).prop_map(move |guards| {
        let marking = |(cell, guard)| Move::Written {
            at_every_cell: false,
            edge: Edge::Unstated,
            guard,
            changes: vec![giving(Place::Fixed(cell), mark)],
        };
        guards.into_iter().enumerate().map(marking).collect()
    });
    let anywhere =
        (subsequence(vec![-2, -1, 1, 2], 0..=2), any::<bool>()).prop_map(move |(offsets, assigns)| {
            let here = Place::Near((0, 0));
            let needs = offsets.into_iter().map(|offset| holds(Place::Near((0, offset)), mark));
            let guard = needs.chain(assigns.then(|| holds(here, 1 - mark))).reduce(both);
            let change =
                if assigns { Change::Assign(here, Term::Constant(mark)) } else { giving(here, mark) };
            Move::Written { at_every_cell: true, edge: Edge::Inside, guard, changes: vec![change] }
        });
    prop_oneof![own, vec(anywhere, 1..=3)]
}

/// A move that unmarks a cell, may pass, or marks two.
fn spoiler(cells: usize, mark: i64) -> impl Strategy<Value = Move> + use<> {
    let changes = (0..cells, 0..cells, 0..3).prop_map(move |(cell, other, kind)| match kind {
        0 => vec![giving(Place::Fixed(cell), 1 - mark)],
        1 => vec![Change::Assign(Place::Fixed(cell), Term::Constant(mark))],
        _ => vec![giving(Place::Fixed(cell), mark), giving(Place::Fixed(other), mark)],
    });
    (option::of(need(cells, mark)), changes).prop_map(|(guard, changes)| Move::Written {
        at_every_cell: false,
        edge: Edge::Unstated,
        guard,
        changes,
    })
}

#[test]
fn marking_games_agree_with_minimax() {
    let parts = (3..=8usize, 0..=1i64).prop_flat_map(|(cells, mark)| {
        let start = vec(
            prop::bool::weighted(0.15).prop_map(move |is_marked| if is_marked { mark } else { 1 - mark }),
            cells,
        );
        (marking_moves(cells, mark), spoiler(cells, mark), start, need(cells, mark))
    });
    let play =
        select(vec![Play::LastMoveWins, Play::LastMoveLoses, Play::GoalWins, Play::GoalWins, Play::GoalWins]);
    let cases = (play, parts, prop::bool::weighted(0.2));
    let trials = cases.prop_map(|(play, (moves, spoiler, start, goal), proves_the_spoilt)| {
        let pure = Rules { layout: row_of_pegs(start.len() as i64), moves, start, goal: Goal::When(goal) };
        let spoilt =
            Rules { moves: pure.moves.iter().cloned().chain([spoiler]).collect_vec(), ..pure.clone() };
        let [pure, spoilt] = [pure, spoilt].map(|rules| SlotGame::from_one_start(play, &rules).sample());
        let trial = if proves_the_spoilt { Trial::open(spoilt, pure) } else { Trial::open(pure, spoilt) };
        Trial { steps: 30_000_000, ..trial }
    });
    trial::run(150, 99, trials);
}
