//! Random moves on heaps: the usual ones in many spellings, and others that only look like them.
//!
//! No move adds counters, and each heap that is left is smaller than the one before.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::heap_moves::{Choice, Guard, HeapMove, Size};

type Spelling = (Choice, Vec<Guard>);

fn linear(per_heap: i64, per_binder: i64, constant: i64) -> Size {
    Size::Linear { per_heap, per_binder, constant }
}

fn number(value: i64) -> Size {
    linear(0, 0, value)
}

fn heap_less(amount: i64) -> Size {
    linear(1, 0, -amount)
}

fn binder() -> Size {
    linear(0, 1, 0)
}

fn taking(first: Size, last: Size) -> Choice {
    Choice::Range(first, last, vec![linear(1, -1, 0)])
}

fn leaving(first: Size, last: Size) -> Choice {
    Choice::Range(first, last, vec![binder()])
}

fn take_from_a_set() -> impl Strategy<Value = Spelling> {
    let whole = option::weighted(0.25, (0..=1i64).prop_map(heap_less));
    (subsequence((1..=9).collect::<Vec<i64>>(), 1..=3), whole).prop_map(|(amounts, whole)| {
        let guards = whole.iter().map(|_| Guard::Greater(binder(), number(0))).collect();
        (Choice::Set(amounts.into_iter().map(number).chain(whole).collect(), vec![linear(1, -1, 0)]), guards)
    })
}

fn take_a_few() -> impl Strategy<Value = Spelling> {
    (1..=2i64, 2..=5i64).prop_flat_map(|(least, most)| {
        select(vec![
            (taking(number(least), number(most)), vec![]),
            (taking(number(least), Size::Min(number(most).into(), heap_less(0).into())), vec![]),
            (taking(number(least), Size::Min(number(most).into(), heap_less(1).into())), vec![]),
            (taking(number(least), heap_less(0)), vec![Guard::AtMost(binder(), number(most))]),
            (taking(number(least), heap_less(0)), vec![Guard::Less(linear(0, 2, 0), number(most + 3))]),
            (taking(number(1), number(most)), vec![Guard::Unequal(binder(), number(least))]),
            (taking(number(least), number(most)), vec![Guard::AtMost(linear(0, 7, 0), heap_less(0))]),
            (leaving(heap_less(most), heap_less(least)), vec![]),
            (leaving(Size::Max(number(0).into(), heap_less(most).into()), heap_less(least)), vec![]),
            (leaving(number(0), heap_less(least)), vec![Guard::AtMost(linear(1, -1, 0), number(most))]),
            (leaving(number(0), number(most)), vec![Guard::Less(binder(), heap_less(0))]),
        ])
    })
}

fn take_any() -> impl Strategy<Value = Spelling> {
    let nim = select(vec![
        (taking(number(1), heap_less(0)), vec![]),
        (taking(number(1), heap_less(-2)), vec![]),
        (taking(number(0), heap_less(0)), vec![Guard::Greater(binder(), number(0))]),
        (leaving(number(0), heap_less(1)), vec![]),
        (leaving(number(-2), heap_less(0)), vec![Guard::Less(binder(), heap_less(0))]),
        (Choice::Range(number(1), heap_less(0), vec![linear(0, 1, -1)]), vec![]),
    ]);
    let nearly = (2..=30i64).prop_flat_map(|odd_one| {
        select(vec![
            (taking(number(2), heap_less(0)), vec![]),
            (taking(number(1), heap_less(1)), vec![]),
            (taking(number(1), Size::Divided(heap_less(0).into(), 2)), vec![]),
            (taking(number(1), Size::Min(number(odd_one).into(), heap_less(0).into())), vec![]),
            (taking(number(1), heap_less(0)), vec![Guard::Unequal(binder(), number(odd_one))]),
            (
                taking(number(1), heap_less(0)),
                vec![Guard::Remainder { of: binder(), modulus: 2, residue: 1, is_equal: true }],
            ),
            (leaving(number(0), heap_less(1)), vec![Guard::Unequal(binder(), number(odd_one))]),
            (leaving(number(0), heap_less(0)), vec![Guard::Less(linear(0, 2, 0), linear(2, 0, -2))]),
        ])
    });
    prop_oneof![nim, nearly]
}

/// Takes `taken`, and cuts the rest at `a`. Some of these go through all the splits, and some miss a few.
fn written_split() -> impl Strategy<Value = Spelling> {
    (0..=3i64, prop_oneof![4 => 0..=2i64, 1 => 3..=9i64], 0..=3i64).prop_flat_map(|(taken, least, margin)| {
        let (least, margin) = if taken == 0 { (least.max(1), margin.max(1)) } else { (least, margin) };
        let (rest, end) = (linear(1, -1, -taken), heap_less(taken + margin));
        let up_to = |last| Choice::Range(number(least), last, vec![binder(), rest.clone()]);
        select(vec![
            (up_to(end.clone()), vec![]),
            (up_to(heap_less(taken + least)), vec![]),
            (up_to(Size::Divided(heap_less(taken).into(), 2)), vec![]),
            (up_to(Size::Divided(heap_less(margin).into(), 2)), vec![]),
            (up_to(Size::Divided(heap_less(taken).into(), 3)), vec![]),
            (up_to(end.clone()), vec![Guard::AtMost(linear(0, 2, 0), heap_less(0))]),
            (up_to(end.clone()), vec![Guard::Less(linear(0, 2, 0), heap_less(0))]),
            (up_to(end.clone()), vec![Guard::AtMost(binder(), rest.clone())]),
            (up_to(end.clone()), vec![Guard::Greater(binder(), rest.clone())]),
            (up_to(end.clone()), vec![Guard::AtMost(rest.clone(), binder())]),
            (up_to(end.clone()), vec![Guard::Unequal(binder(), rest.clone())]),
            (up_to(end.clone()), vec![Guard::AtMost(binder(), number(least + 2))]),
            (
                Choice::Range(
                    Size::Divided(heap_less(-1).into(), 2),
                    end.clone(),
                    vec![binder(), rest.clone()],
                ),
                vec![],
            ),
            (
                Choice::Range(
                    number(least + taken),
                    heap_less(margin),
                    vec![linear(0, 1, -taken), linear(1, -1, 0)],
                ),
                vec![],
            ),
            (Choice::Range(number(least), end, vec![binder(), linear(1, -1, -taken - 1), number(1)]), vec![]),
        ])
    })
}

fn other_split() -> impl Strategy<Value = Spelling> {
    let any_split = (0..=3i64, select(vec![2, 2, 2, 2, 3]))
        .prop_map(|(taken, parts)| (Choice::Splits(heap_less(taken), parts), vec![]));
    let beside_a_fixed_heap = (1..=5i64, 1..=2i64)
        .prop_map(|(fixed, taken)| (Choice::Single(vec![heap_less(fixed + taken), number(fixed)]), vec![]));
    let half = Size::Divided(heap_less(0).into(), 2);
    let is_even = Guard::Remainder { of: heap_less(0), modulus: 2, residue: 0, is_equal: true };
    prop_oneof![4 => any_split, 3 => beside_a_fixed_heap, 1 => Just((Choice::Single(vec![half.clone(), half]), vec![is_even]))]
}

fn guard_on_the_heap() -> impl Strategy<Value = Guard> {
    let threshold = || prop_oneof![3 => 1..=8i64, 1 => 9..=70i64].prop_map(number);
    prop_oneof![
        3 => (2..=5i64, 0..5i64, any::<bool>()).prop_map(|(modulus, residue, is_equal)| {
            Guard::Remainder { of: heap_less(0), modulus, residue: residue % modulus, is_equal }
        }),
        1 => threshold().prop_map(|size| Guard::Greater(heap_less(0), size)),
        1 => threshold().prop_map(|size| Guard::AtMost(heap_less(0), size)),
        1 => threshold().prop_map(|size| Guard::Unequal(heap_less(0), size)),
    ]
}

/// Each written move is a `leave only` with the probability `discarding`.
pub fn moves(discarding: f64) -> impl Strategy<Value = Vec<HeapMove>> {
    let spelling = prop_oneof![3 => take_from_a_set(), 3 => take_a_few(), 2 => take_any(), 4 => written_split(), 2 => other_split()];
    let written = (spelling, option::weighted(0.3, guard_on_the_heap()), prop::bool::weighted(discarding))
        .prop_map(|((choice, guards), guard, discards_others)| HeapMove::Written {
            choice,
            guards: guards.into_iter().chain(guard).collect(),
            discards_others,
        });
    prop_oneof![5 => vec(written, 1..=2), 1 => vec(0..=7i64, 1..=3).prop_map(|digits| vec![HeapMove::Octal(digits)])]
}

/// Moves, and the same with one more, or others altogether.
pub fn moves_and_changed(discarding: f64) -> impl Strategy<Value = [Vec<HeapMove>; 2]> {
    (moves(discarding), moves(discarding)).prop_map(|(moves, others)| match (&moves[..], &others[..]) {
        ([own @ HeapMove::Written { .. }], [extra @ HeapMove::Written { .. }, ..]) => {
            [moves.clone(), vec![own.clone(), extra.clone()]]
        }
        _ => [moves, others],
    })
}
