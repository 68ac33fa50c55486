//! Random descriptions. Each is a valid puzzle, so any error from the library is a failure.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::Union;

use crate::rules::*;

const MOST_POSITIONS: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    /// Each adds a fixed vector, and the goal has no `when`.
    Additive,
    /// They may also have guards, assign, multiply and read the position.
    General,
}

pub fn board(longest_line: i64, longest_side: i64) -> impl Strategy<Value = Board> {
    let line = (select(vec![Shape::Row, Shape::Ring]), Just(1), 1..=longest_line);
    let plane = (select(vec![Shape::Grid, Shape::Torus]), 1..=longest_side, 2..=longest_side);
    prop_oneof![line, plane].prop_flat_map(|(shape, rows, columns)| {
        let cells = iproduct!(1..=rows, 1..=columns).collect_vec();
        let most_holes = (cells.len() - 1).min(3);
        let holes = prop_oneof![Just(Vec::new()), subsequence(cells, 0..=most_holes)];
        holes.prop_map(move |holes| Board { shape, rows, columns, holes })
    })
}

pub fn layout(kinds: &'static [Values]) -> impl Strategy<Value = Layout> {
    let tracked = vec(select(kinds), 1..=3).prop_map(|values| Layout { board: None, values });
    let beside = option::weighted(0.2, select(kinds));
    let with_board = (board(7, 3), select(kinds), beside).prop_map(|(board, kind, beside)| Layout {
        values: board.cells().iter().map(|_| kind).chain(beside).collect(),
        board: Some(board),
    });
    prop_oneof![1 => tracked, 4 => with_board].prop_filter("too many positions", |layout| {
        let size = |kind: &Values| if kind.is_finite() { kind.small().count() } else { 4 };
        layout.values.iter().map(size).product::<usize>() <= MOST_POSITIONS
    })
}

pub fn pattern(
    height: usize,
    width: usize,
    entries: &'static [i64],
) -> impl Strategy<Value = Pattern> + use<> {
    let picture = vec(vec(select(entries), width), height)
        .prop_filter("an empty picture", |picture| picture.iter().flatten().any(|entry| *entry != 0));
    (picture, any::<bool>(), any::<bool>()).prop_map(|(picture, rotated, reflected)| Pattern {
        picture,
        rotated,
        reflected,
    })
}

/// Places that a move may name, each with the values that it holds.
type Places = Vec<(Place, Values)>;

fn fixed_places(layout: &Layout) -> Places {
    layout.values.iter().enumerate().map(|(index, kind)| (Place::Fixed(index), *kind)).collect()
}

fn near_places(layout: &Layout, reach: i64) -> Places {
    let board = layout.board.as_ref().unwrap();
    let offsets = match board.is_line() {
        true => iproduct!(0..=0, -reach..=2 * reach),
        false => iproduct!(-reach..=reach, -reach..=reach),
    };
    let tracked = fixed_places(layout).into_iter().skip(board.cells().len());
    offsets.map(|offset| (Place::Near(offset), layout.values[0])).chain(tracked).collect()
}

fn sum(layout: &Layout) -> BoxedStrategy<Term> {
    let weighted = vec(-2..=3i64, layout.values.len()).prop_map(Term::Weighted);
    let count = layout.board.as_ref().map(|_| layout.values[0].small().prop_map(Term::Count).boxed());
    Union::new([Just(Term::Total).boxed(), weighted.boxed()].into_iter().chain(count)).boxed()
}

fn congruence(term: BoxedStrategy<Term>, modulus: i64) -> BoxedStrategy<Condition> {
    (term, 0..modulus)
        .prop_map(move |(term, residue)| Condition::Congruent { term, residue, modulus })
        .boxed()
}

/// A congruence that an invariant of a modular layout might be.
pub fn linear_congruence(layout: &Layout) -> BoxedStrategy<Condition> {
    let modulus = layout.values.iter().filter_map(|kind| kind.modulus()).min().unwrap();
    let weight = |kind: &Values| if kind.modulus().unwrap() % modulus == 0 { 0..modulus } else { 0..1 };
    congruence(layout.values.iter().map(weight).collect_vec().prop_map(Term::Weighted).boxed(), modulus)
}

fn condition(layout: &Layout, readable: &Places) -> BoxedStrategy<Condition> {
    use Relation::*;
    let relation = || select(vec![Equal, Equal, Equal, Unequal, Less, AtMost, Greater, AtLeast]);
    let read = || select(readable.clone()).prop_map(|(place, _)| Term::Read(place));
    let place_and_value = select(readable.clone())
        .prop_flat_map(|(place, kind)| (Just(Term::Read(place)), kind.small().prop_map(Term::Constant)));
    let sides = prop_oneof![
        2 => place_and_value,
        1 => (read(), read()),
        2 => (sum(layout), (0..=6i64).prop_map(Term::Constant)),
    ];
    let sum = sum(layout);
    let simple = prop_oneof![
        4 => (sides, relation()).prop_map(|((left, right), how)| Condition::Compare(left, how, right)),
        1 => (2..=4i64).prop_flat_map(move |modulus| congruence(sum.clone(), modulus)),
    ];
    let compound = |inner: BoxedStrategy<Condition>| {
        let part = || inner.clone().prop_map(Box::new);
        prop_oneof![
            (part(), part()).prop_map(|(left, right)| Condition::And(left, right)),
            (part(), part()).prop_map(|(left, right)| Condition::Or(left, right)),
            part().prop_map(Condition::Not),
        ]
    };
    simple.prop_recursive(2, 4, 2, compound).boxed()
}

fn change(targets: Places, readable: Places, moves: Moves) -> BoxedStrategy<Change> {
    let of_target = move |(place, kind): (Place, Values)| {
        let amount = || select(vec![1, 1, 1, 2, 2, 3, 4]).prop_map(Term::Constant);
        let read = || select(readable.clone()).prop_map(|(place, _)| Term::Read(place));
        let (add, subtract) =
            (move |term| Change::Add(place, term), move |term| Change::Subtract(place, term));
        let assign = move |term| Change::Assign(place, term);
        let mut choices = vec![(5, amount().prop_map(add).boxed()), (5, amount().prop_map(subtract).boxed())];
        if kind == Values::Lamps {
            choices.push((10, Just(Change::Flip(place)).boxed()));
        }
        if moves == Moves::General {
            choices.extend([
                (2, kind.small().prop_map(Term::Constant).prop_map(assign).boxed()),
                (1, read().prop_map(assign).boxed()),
                (1, read().prop_map(add).boxed()),
                (1, read().prop_map(subtract).boxed()),
                (1, (-1..=3i64).prop_map(move |factor| Change::Multiply(place, factor)).boxed()),
            ]);
        }
        Union::new_weighted(choices)
    };
    select(targets).prop_flat_map(of_target).boxed()
}

/// A move without binders if `edge` is `None`; otherwise one for each cell.
fn written_move(layout: &Layout, moves: Moves, edge: Option<Edge>) -> BoxedStrategy<Move> {
    let has_no_edge = layout.board.as_ref().is_some_and(|board| board.wraps() && board.holes.is_empty());
    let near = |may_be_off_board: bool| near_places(layout, i64::from(may_be_off_board || has_no_edge));
    let (targets, readable) = match edge {
        Some(edge) => (near(edge != Edge::Unstated), near(edge == Edge::Inside)),
        None => (fixed_places(layout), fixed_places(layout)),
    };
    let guard = match moves {
        Moves::Additive => Just(None).boxed(),
        Moves::General => option::weighted(0.35, condition(layout, &readable)).boxed(),
    };
    let mut change = change(targets, readable, moves);
    if edge.is_some() {
        change = prop_oneof![7 => change, 1 => select(vec![1, -1]).prop_map(Change::AddToNeighbours)].boxed();
    }
    let (at_every_cell, edge) = (edge.is_some(), edge.unwrap_or(Edge::Unstated));
    (guard, vec(change, 1..=3))
        .prop_map(move |(guard, changes)| Move::Written { at_every_cell, edge, guard, changes })
        .boxed()
}

fn drawn_move(board: &Board, kind: Values, edge: Edge) -> BoxedStrategy<Move> {
    // The language does not say in what order a picture's entries meet a bound when they hit one cell.
    let longest = match (board.wraps() && kind.modulus().is_none(), board.is_line()) {
        (false, _) => 3,
        (true, true) => board.columns as usize,
        (true, false) => board.columns.min(board.rows) as usize,
    };
    let lengths =
        (1..=longest.min(3)).filter(|length| edge != Edge::Clipped || length % 2 == 1).collect_vec();
    let heights = if board.is_line() { vec![1] } else { lengths.clone() };
    (select(heights), select(lengths))
        .prop_flat_map(|(height, width)| pattern(height, width, &[0, 0, 0, 1, 1, 1, -1, -1, 2]))
        .prop_map(move |pattern| Move::Drawn { pattern, edge })
        .boxed()
}

fn any_move(layout: &Layout, moves: Moves) -> BoxedStrategy<Move> {
    let mut choices = vec![written_move(layout, moves, None)];
    if let Some(board) = &layout.board {
        for edge in [Edge::Unstated, Edge::Clipped, Edge::Inside] {
            choices.push(written_move(layout, moves, Some(edge)));
            choices.push(drawn_move(board, layout.values[0], edge));
        }
    }
    Union::new(choices).boxed()
}

fn position(layout: &Layout) -> BoxedStrategy<Position> {
    layout.values.iter().map(|kind| kind.small()).collect_vec().boxed()
}

fn goal(layout: &Layout, moves: Moves) -> BoxedStrategy<Goal> {
    let mut choices =
        vec![(3, position(layout).prop_map(Goal::Position).boxed()), (1, Just(Goal::AllEqual).boxed())];
    // A picture would leave tracked numbers unset.
    if layout.cells().len() == layout.values.len() {
        let entries = vec(option::weighted(0.7, layout.values[0].small()), layout.values.len());
        choices.push((2, entries.prop_map(Goal::Picture).boxed()));
    }
    if moves == Moves::General {
        choices.push((4, condition(layout, &fixed_places(layout)).prop_map(Goal::When).boxed()));
    }
    Union::new_weighted(choices).boxed()
}

/// The same rules with one more value in each modulus or range.
fn widened(mut rules: Rules) -> Rules {
    for kind in &mut rules.layout.values {
        *kind = match *kind {
            Values::Mod(modulus) => Values::Mod(modulus + 1),
            Values::Pegs => Values::Between(0, 2),
            Values::Between(low, high) => Values::Between(low, high + 1),
            Values::Counts => Values::Integers,
            other => other,
        };
    }
    rules
}

fn slightly_changed(rules: &Rules, moves: Moves) -> BoxedStrategy<Rules> {
    let (layout, same) = (&rules.layout, || Just(rules.clone()));
    let mut choices = vec![
        (same(), position(layout)).prop_map(|(rules, start)| Rules { start, ..rules }).boxed(),
        (same(), goal(layout, moves)).prop_map(|(rules, goal)| Rules { goal, ..rules }).boxed(),
        (same(), any_move(layout, moves))
            .prop_map(|(rules, extra)| Rules { moves: [rules.moves, vec![extra]].concat(), ..rules })
            .boxed(),
    ];
    if let Some((_, fewer)) = rules.moves.split_last() {
        choices.push(Just(Rules { moves: fewer.to_vec(), ..rules.clone() }).boxed());
    }
    let wider = widened(rules.clone());
    if wider.layout.values.iter().map(|kind| kind.small().count()).product::<usize>() <= MOST_POSITIONS {
        choices.push(Just(wider).boxed());
    }
    Union::new(choices).boxed()
}

/// A random position is seldom reachable, and never far away, so this takes one that the search met.
fn with_goal_in_reach(rules: Rules, choice: prop::sample::Index) -> Rules {
    let reached = rules.search(&rules.start).layers.into_iter().take(10).flatten().collect_vec();
    Rules { goal: Goal::Position(choice.get(&reached).clone()), ..rules }
}

/// A puzzle, and a slightly changed one.
pub fn rules(layout: impl Strategy<Value = Layout>, moves: Moves) -> impl Strategy<Value = (Rules, Rules)> {
    let parts = layout.prop_flat_map(move |layout| {
        let list = prop_oneof![1 => Just(Vec::new()), 15 => vec(any_move(&layout, moves), 1..=3)];
        (list, position(&layout), goal(&layout, moves), Just(layout))
    });
    (parts, option::weighted(0.2, any::<prop::sample::Index>()))
        .prop_map(|((moves, start, goal, layout), choice)| {
            choice.into_iter().fold(Rules { layout, moves, start, goal }, with_goal_in_reach)
        })
        .prop_flat_map(move |rules| (Just(rules.clone()), slightly_changed(&rules, moves)))
}
