//! A counting-out circle.

use super::labels::beside;
use super::shape::bearing;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::Circle;
use crate::prose::arguments::circles::MOST_COUNTED_OUT;
use crate::prose::document::{Drawing, Element, Figure, Fill, Label, text_width};
use crate::prose::text::say;
use crate::prose::words::{list, number};

const SEAT: f64 = 0.3;

/// The seats before anyone leaves, if there are few enough.
pub fn seated(circle: &Circle) -> Option<Figure> {
    circle.seats.to_usize().filter(|seats| (2..=MOST_COUNTED_OUT).contains(seats))?;
    Some(Figure::picture_only(drawing(circle, &[])).captioned("counting follows the arrow"))
}

/// `order` lists the seats as they leave. All are crossed out but the last, which is black.
pub fn counted_out(circle: &Circle, order: &[Int]) -> Figure {
    Figure::picture_only(drawing(circle, order))
        .captioned("outside, the <seats>; inside, the order in which they leave")
}

fn drawing(circle: &Circle, order: &[Int]) -> Drawing {
    let seats = circle.seats.to_usize().unwrap_or(0).min(MOST_COUNTED_OUT);
    let seat = |place: usize| &circle.lowest_seat + Int::from(place);
    let leaving = (!order.is_empty()).then(|| say!(" They leave in the order {}.", list(order, "and")));
    let mut drawing =
        Drawing::new(say!("A circle of {} <seats>, numbered clockwise from {}.{}", seats, seat(0), leaving));
    let widest =
        (0..seats).map(|place| text_width(&number(&seat(place)).plain()) * Label::SIZE).fold(0.0, f64::max);
    let inner = if order.is_empty() { 0.0 } else { 0.8 };
    let radius = (seats as f64 * (widest + 0.2).max(0.8) / std::f64::consts::TAU + inner).max(1.5 + inner);
    let way = |place: f64| bearing(place / seats as f64);
    for place in 0..seats {
        let (outwards, turn) = (way(place as f64), order.iter().position(|leaver| *leaver == seat(place)));
        let centre = outwards * radius;
        let is_last = turn.is_some_and(|turn| turn + 1 == order.len());
        drawing.add(Element::disc(centre, SEAT, if is_last { Fill::Black } else { Fill::White }));
        drawing.add(beside(&Label::new(centre, number(&seat(place)).plain()), outwards, SEAT + 0.08));
        if let Some(turn) = turn {
            drawing.elements.extend((!is_last).then_some(Element::Cross { centre, radius: SEAT }));
            drawing.add(beside(&Label::note(centre, turn + 1), -outwards, SEAT + 0.08));
        }
    }
    let (first, track) = ((&circle.first_seat - &circle.lowest_seat).to_f64(), radius - 0.65 - 0.85 * inner);
    let sweep = (2.2 / track).min(2.0) / std::f64::consts::TAU * seats as f64;
    drawing.add(Element::Arrow {
        through: (0..=12).map(|step| way(first + sweep * f64::from(step) / 12.0) * track).gather_vec(),
    });
    Drawing { unit: (28.0 / radius).clamp(5.2, 6.5), ..drawing }
}
