//! Counting out, against direct simulation.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use crate::trial::{self, Expected, Sample, Trial};

#[derive(Clone, Copy, Debug)]
struct Circle {
    lowest_seat: usize,
    size: usize,
    step: usize,
    /// How many seats lie before the one where the counting begins.
    skipped: usize,
    /// `starting with`, as opposed to `counting from`.
    first_leaves_at_once: bool,
}

impl Circle {
    fn order_of_leaving(&self) -> Vec<usize> {
        let mut seats: VecDeque<usize> = (self.lowest_seat..).take(self.size).collect();
        seats.rotate_left(self.skipped);
        let mut order = Vec::new();
        while !seats.is_empty() {
            if !(order.is_empty() && self.first_leaves_at_once) {
                seats.rotate_left((self.step - 1) % seats.len());
            }
            order.extend(seats.pop_front());
        }
        order
    }

    fn survivor(&self) -> usize {
        self.order_of_leaving()[self.size - 1]
    }

    /// The seats among these where the counting can begin, if `seat` is to survive.
    fn beginnings_that_spare(&self, seat: usize, among: RangeInclusive<usize>) -> Expected {
        let spares = |first: &usize| Circle { skipped: first - self.lowest_seat, ..*self }.survivor() == seat;
        Expected::list(among.filter(spares).map(|first| first as i64))
    }

    fn sample(&self, turn: usize) -> Sample {
        let Circle { lowest_seat, size, step, .. } = *self;
        let seats = match lowest_seat {
            1 => size.to_string(),
            _ => format!("{lowest_seat}..{}", lowest_seat + size - 1),
        };
        let form = if self.first_leaves_at_once { "starting with" } else { "counting from" };
        let order = self.order_of_leaving();
        let (first, highest_seat, spared) =
            (lowest_seat + self.skipped, lowest_seat + size - 1, lowest_seat + turn - 1);
        let which = |from| format!("ask which first in {from}..{highest_seat}: survivor = {spared}");
        Sample::new(format!("let first = {first}\ncircle {seats} remove every {step} {form} first"))
            .with(which(lowest_seat), self.beginnings_that_spare(spared, lowest_seat..=highest_seat))
            .with(which(first), self.beginnings_that_spare(spared, first..=highest_seat))
            .with("ask survivor", Expected::number(order[size - 1]))
            .with(format!("ask removed({turn})"), Expected::number(order[turn - 1]))
    }
}

#[test]
fn circles_agree_with_simulation() {
    let lowest_seat = prop_oneof![Just(1), 0..=5usize];
    let step = prop_oneof![1..=2usize, 1..=4usize, 1..=50usize, 1..=1_000_000_000_000usize];
    let sized = prop_oneof![9 => 1..=40usize, 1 => 41..=300usize]
        .prop_flat_map(|size| (Just(size), 0..size, 1..=size));
    let cases = (sized, lowest_seat, step, any::<bool>(), 0..3);
    let trials =
        cases.prop_map(|((size, skipped, turn), lowest_seat, step, first_leaves_at_once, change)| {
            let circle = Circle { lowest_seat, size, step, skipped, first_leaves_at_once };
            let changed = match change {
                0 => Circle { size: size + 1, ..circle },
                1 => Circle { step: step + 1, ..circle },
                _ => Circle { first_leaves_at_once: !first_leaves_at_once, ..circle },
            };
            Trial::decided(circle.sample(turn), changed.sample(turn))
        });
    trial::run(300, 100, trials);
}
