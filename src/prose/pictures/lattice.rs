//! The picture of a figure that has only a lattice of marks.

use super::cells::{Face, read_out, room_for};
use crate::base::gather::Gather;
use crate::prose::document::{Drawing, Element, FigureRow, Fill, Label, Stroke, point};

pub fn of_lattice(rows: &[FigureRow]) -> Drawing {
    let placed = rows
        .iter()
        .enumerate()
        .flat_map(|(down, row)| row.marks.iter().map(move |(place, mark)| ((down, *place), mark.clone())));
    let (places, marks): (Vec<_>, Vec<_>) = placed.unzip();
    let faces = Face::of_marks(&marks);
    let is_narrow = faces.iter().all(|face| face.text.chars().count() == 1);
    let size = point(if is_narrow { 0.8 } else { room_for(&faces) }, 1.0);
    let words = places.iter().zip(&faces).map(|((down, _), face)| (*down as i64, face.word.as_str()));
    let mut drawing = Drawing { unit: 6.0, ..Drawing::new(format!("A table. {}", read_out(words))) };
    let centre = |(down, place): &(usize, usize)| point(*place as f64 / 2.0 * size.x, *down as f64);
    for (place, face) in places.iter().zip(&faces).ordered_by_key(|(_, face)| face.fill as u8) {
        let is_axis = face.is_faint && face.fill == Fill::White && face.text != "0";
        drawing.add(Element::rectangle(centre(place), size, face.fill, (!is_axis).then_some(Stroke::Faint)));
        face.add_content(&mut drawing, centre(place));
    }
    for (down, row) in rows.iter().enumerate().filter(|(_, row)| !row.label.is_empty()) {
        drawing.add(
            Label::note(point(-size.x / 2.0 - 0.2, down as f64), row.label.trim_end_matches(':'))
                .flush_right(),
        );
    }
    drawing
}
