//! Counting-out circles: round by round, by the recurrence, and by powers of two.

use std::rc::Rc;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Circle, Instance, Outcome};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::pictures;
use crate::prose::terms::Wording;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{count, list, number, ordinal};
use crate::prose::writer::{Told, Writer};
use crate::puzzle::Rules;

/// A circle up to this size is counted out in full, and its table has every size.
pub const MOST_COUNTED_OUT: usize = 64;
const MOST_ROUNDS: usize = 14;

/// Of a long table, this many rows are shown from each end.
const ROWS_AT_EACH_END: usize = 10;

/// The letter for how many are still in the circle.
pub fn size_of_circle(rules: &Rules) -> Text {
    Text::name(&Wording::new(rules).free(&["n", "m", "r"]))
}

/// The seats in the order of their leaving, in rounds: a new one begins when counting passes the highest seat.
fn rounds(circle: &Circle, seats: usize) -> Vec<Vec<Int>> {
    let mut seated = (0..seats).map(|place| &circle.lowest_seat + Int::from(place)).gather_vec();
    let (mut next, mut rounds) = (&circle.first_seat - &circle.lowest_seat, Vec::<Vec<Int>>::new());
    while !seated.is_empty() {
        let struck = next
            + if seated.len() == seats && circle.first_leaves { Int::ZERO } else { &circle.step - Int::ONE };
        if rounds.is_empty() || struck >= seated.len().into() {
            rounds.push(Vec::new());
        }
        next = struck.modulo(&seated.len().into());
        let seat = seated.remove(next.to_usize().unwrap_or_default());
        rounds.last_mut().into_iter().for_each(|round| round.push(seat.clone()));
    }
    rounds
}

fn counted_out(circle: &Circle, turn: &Int) -> Vec<Block> {
    let Some(seats) = circle.seats.to_usize().filter(|seats| (2..=MOST_COUNTED_OUT).contains(seats)) else {
        return Vec::new();
    };
    let (mut rounds, mut left) = (rounds(circle, seats), seats);
    let order = rounds.concat();
    // The survivor never leaves.
    rounds.last_mut().and_then(Vec::pop);
    rounds.retain(|round| !round.is_empty());
    let which = if *turn == circle.seats { "one left".into() } else { ordinal(turn) };
    let seat = turn.to_usize().and_then(|turn| order.get(turn - 1)).map(number).unwrap_or_default();
    let picture = Block::Figures(vec![pictures::counted_out(
        circle,
        &order[..turn.to_usize().unwrap_or(seats).min(seats)],
    )]);
    if rounds.len() > MOST_ROUNDS || 2 * rounds.len() > seats {
        let order = list(&order[..seats - 1], "and");
        return vec![
            picture,
            lead("Counting out."),
            paragraph(say!("The <seats> leave in the order {}. The {} is <seat> {}.", order, which, seat)),
        ];
    }
    let row = |(place, round): (usize, &Vec<Int>)| {
        left -= round.len();
        say!(
            "Round {}: {}{}",
            place + 1,
            round.iter().map(number).joined(", "),
            if left > 1 { say!(" ({} remain)", left) } else { Text::default() }
        )
    };
    vec![
        lead("Counting out."),
        paragraph("The <seats> leave in this order:"),
        Block::Items(rounds.iter().enumerate().map(row).gather()),
        picture,
        paragraph(say!("The {} is <seat> {}.", which, seat)),
    ]
}

/// From places in the count to the seats' own numbers.
fn to_seat(circle: &Circle, places: &Int) -> Text {
    let (origin, seat) = (number(&circle.seat_at(&Int::ZERO)), number(&circle.seat_at(places)));
    let opening = match circle.first_leaves {
        true => say!(
            "<Seat> {} leaves first, just as if <seat> {} had been counted “one”.",
            circle.first_seat,
            origin
        ),
        false => say!("<Seat> {} is counted “one”.", origin),
    };
    match places.is_zero() {
        true => say!("{} So it is <seat> {}.", opening, seat),
        false => say!("{} {} on from there is <seat> {}.", opening, count(places.clone(), "place"), seat),
    }
}

impl Writer<'_> {
    fn counted_out_once(&mut self, circle: &Circle, turn: &Int) -> Vec<Block> {
        let numbers =
            [&circle.lowest_seat, &circle.seats, &circle.step, &circle.seat_at(&Int::ZERO)].map(Int::clone);
        if self.told_before(Told::Rounds(numbers)).is_none() { counted_out(circle, turn) } else { Vec::new() }
    }

    pub fn recurrence(&mut self, instance: &Rc<Instance<'_>>, turn: Option<&Int>) -> Outcome<Vec<Block>> {
        let circle = instance.circle()?;
        let (turn, step) = (turn.unwrap_or(&circle.seats), number(&circle.step));
        if let Some(place) =
            self.told_before(Told::Count([&circle.seats, &circle.step, turn].map(Int::clone)))
        {
            let places = circle.recurrence(turn, instance.budget(), &mut |_, _| {})?;
            let recalled = say!("As {}, {}.", place, math!("J({}) = {}", circle.seats, places));
            return Ok([recalled, to_seat(&circle, &places)].map(paragraph).into());
        }
        let least = &circle.seats - turn + Int::ONE;
        let size = size_of_circle(instance.rules());
        let mut blocks = vec![paragraph(match self.told_before(Told::Lemma("recurrence")) {
            Some(place) => say!("Use the recurrence {}:", place),
            None => say!(
                "Follow the <seat> that we want as the circle shrinks. When {0} <seats> remain, say that this one is $J({0})$ places on from the <seat> \
                 next counted “one”. Each turn removes <a seat> and moves that point on by {1}, so",
                size,
                step
            ),
        })];
        blocks.push(Block::Formula(say!("$J({0}) = (J({0} − 1) + {1}) mod {0}$.", size, step)));
        blocks.push(paragraph(match least.is_one() {
            true => "The survivor is alone in the end, so $J(1) = 0$.".into(),
            false => say!(
                "On the {} turn {} remain and the <seat> counted “{}” leaves, so {}.",
                ordinal(turn),
                least,
                step,
                math!("J({0}) = {1} mod {0}", least, &circle.step - Int::ONE)
            ),
        }));
        let (mut first, mut last, mut strides) = (Vec::new(), std::collections::VecDeque::new(), 0usize);
        let places = circle.recurrence(turn, instance.budget(), &mut |size, place| {
            strides += 1;
            if first.len() < MOST_COUNTED_OUT {
                first.push((size.clone(), place.clone()));
            }
            last.push_back((size.clone(), place.clone()));
            last.drain(..last.len().saturating_sub(ROWS_AT_EACH_END));
        })?;
        let row = |(size, place): &(Int, Int)| vec![number(size), number(place)];
        let rows = match turn.to_usize().filter(|turn| *turn <= MOST_COUNTED_OUT) {
            Some(turn) => {
                let next = |(size, place): &(Int, Int)| {
                    Some((size + Int::ONE, (place + &circle.step).modulo(&(size + Int::ONE))))
                };
                std::iter::successors(first.first().cloned(), next)
                    .take(turn)
                    .map(|entry| row(&entry))
                    .gather()
            }
            None => {
                blocks.push(paragraph(say!("As long as the sum stays below {0}, $J$ just grows by {1} each time; so the table skips to each {0} at which it wraps round.", size, step)));
                if strides <= MOST_COUNTED_OUT {
                    first.iter().map(row).gather()
                } else {
                    blocks.push(paragraph(say!("These are the ends of its {} rows:", strides)));
                    let gap = vec![Text::from("…"); 2];
                    first[..ROWS_AT_EACH_END]
                        .iter()
                        .map(row)
                        .chain([gap])
                        .chain(last.iter().map(row))
                        .gather()
                }
            }
        };
        blocks.extend([
            Block::Table { header: vec![size.clone(), math!("J({})", size)], rows },
            paragraph(to_seat(&circle, &places)),
        ]);
        blocks.extend(self.counted_out_once(&circle, turn));
        Ok(blocks)
    }

    pub fn power_of_two(&mut self, instance: &Rc<Instance<'_>>, exponent: u32) -> Outcome<Vec<Block>> {
        let circle = instance.circle()?;
        let (extra, seats) = (&circle.seats - Int::TWO.pow(exponent), number(&circle.seats));
        let lemma = match self.told_before(Told::Lemma("powers of two")) {
            Some(place) => say!("Use powers of two, as {}.", place),
            None => "If the number of <seats> is even, one round removes every second <seat> and comes back to the <seat> that was counted “one”. So \
                     if it is a power of two, that happens in every round, and that <seat> is left last. With $m$ <seats> more than a power of two, \
                     wait until $m$ have left: counting has then moved on by $2m$ places, and the <seat> that it has come to is left last."
                .into(),
        };
        let here = match extra.is_zero() {
            true => say!("Here there are {} <seats>.", math!("{} = 2^{}", seats, exponent)),
            false => say!(
                "Here {}, so {}.",
                math!("{} = 2^{} + {}", seats, exponent, extra),
                math!("2m = {}", &extra * Int::TWO)
            ),
        };
        let mut blocks = [lemma, here, to_seat(&circle, &(extra * Int::TWO))].map(paragraph).to_vec();
        blocks.extend(self.counted_out_once(&circle, &circle.seats));
        Ok(blocks)
    }
}
