//! What a cell faces like, and squares laid side by side.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::prose::document::{
    Drawing, Element, Fill, Label, Mark, Point, Shade, Stroke, Tone, point, text_width,
};

const COLOURS: [Fill; 6] = [Fill::Grey, Fill::Light, Fill::Rising, Fill::Dark, Fill::Falling, Fill::Crossed];

/// A description names at most this many cells.
const MOST_READ_OUT: usize = 150;

#[derive(Clone)]
pub struct Face {
    pub fill: Fill,
    /// A disc that stands in the cell, and its radius.
    pub piece: Option<(Fill, f64)>,
    pub text: String,
    pub is_faint: bool,
    /// What a screen reader says.
    pub word: String,
}

impl Face {
    pub fn plain(fill: Fill, word: &str) -> Face {
        Face { fill, piece: None, text: String::new(), is_faint: false, word: word.into() }
    }

    pub fn written(fill: Fill, text: impl ToString) -> Face {
        Face { text: text.to_string(), ..Face::plain(fill, &text.to_string()) }
    }

    pub fn piece(fill: Fill, radius: f64, word: &str) -> Face {
        Face { piece: Some((fill, radius)), ..Face::plain(Fill::White, word) }
    }

    pub fn of_peg(is_there: bool) -> Face {
        if is_there {
            Face::piece(Fill::Black, 0.3, "taken")
        } else {
            Face::piece(Fill::White, 0.09, "empty")
        }
    }

    /// A light cell is bare; but beside blank ones, it gets a ring.
    pub fn of_marks(marks: &[Mark]) -> Vec<Face> {
        let has_blanks = marks.iter().any(|mark| mark.shade == Some(Shade::Blank));
        let face = |mark: &Mark| match (mark.shade, mark.tone) {
            (Some(Shade::Dark), _) => Face::plain(Fill::Dark, "dark"),
            (Some(Shade::Blank), _) => Face::plain(Fill::White, "blank"),
            (Some(Shade::Light), _) if has_blanks => Face::piece(Fill::White, 0.2, "light"),
            (Some(Shade::Light), _) => Face::plain(Fill::White, "light"),
            (None, Tone::Colour(colour)) => Face::written(COLOURS[colour % COLOURS.len()], &mark.text),
            (None, tone) => Face { is_faint: tone == Tone::Faint, ..Face::written(Fill::White, &mark.text) },
        };
        marks.iter().map(face).gather()
    }

    pub fn add_content(&self, drawing: &mut Drawing, centre: Point) {
        drawing.elements.extend(self.piece.map(|(fill, radius)| Element::disc(centre, radius, fill)));
        if !self.text.is_empty() {
            drawing.add(Label { is_faint: self.is_faint, ..Label::new(centre, &self.text) });
        }
    }
}

/// The width of a cell that holds any of these.
pub fn room_for<'l>(faces: impl IntoIterator<Item = &'l Face>) -> f64 {
    faces.into_iter().map(|face| text_width(&face.text) * Label::SIZE + 0.3).fold(1.0, f64::max)
}

/// Each row's words in turn, as far as anyone would listen.
pub fn read_out<'w>(cells: impl IntoIterator<Item = (i64, &'w str)>) -> String {
    let mut cells = cells.into_iter();
    let first = cells.by_ref().take(MOST_READ_OUT).gather_vec();
    let rows =
        first.chunk_by(|a, b| a.0 == b.0).map(|row| row.iter().map(|(_, word)| word).join(", ")).gather_vec();
    let opening = if rows.len() > 1 { "Row by row" } else { "In order" };
    format!("{opening}: {}{}.", rows.join("; "), if cells.next().is_some() { ", and so on" } else { "" })
}

/// Square cells by row and column. Each belongs to a region, and a line runs round every region.
pub struct Squares {
    pub cells: BTreeMap<[i64; 2], (Face, usize)>,
    pub size: Point,
}

impl Squares {
    pub fn new(cells: impl IntoIterator<Item = ([i64; 2], Face, usize)>) -> Squares {
        let cells: BTreeMap<_, _> =
            cells.into_iter().map(|(cell, face, region)| (cell, (face, region))).gather();
        let width = room_for(cells.values().map(|(face, _)| face));
        Squares { cells, size: point(width, if width < 1.5 { width } else { 1.0 }) }
    }

    pub fn centre(&self, [row, column]: [i64; 2]) -> Point {
        point(column as f64, row as f64).component_mul(&self.size)
    }

    pub fn read_out(&self) -> String {
        read_out(self.cells.iter().map(|([row, _], (face, _))| (*row, face.word.as_str())))
    }

    /// Shades the regions so that neighbours differ where they can. Their outlines take the place of letters.
    pub fn shade_as_tiles(&mut self) {
        let regions = self.cells.iter().map(|(cell, (_, region))| (*region, *cell)).into_group_map();
        let mut shaded: BTreeMap<[i64; 2], Fill> = BTreeMap::new();
        for tile in regions.into_values().ordered() {
            let around = tile.iter().flat_map(|&[r, c]| [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]]);
            let taken = around.filter_map(|cell| shaded.get(&cell).copied()).gather_vec();
            let fill = [Fill::Light, Fill::Grey, Fill::White]
                .into_iter()
                .find(|fill| !taken.contains(fill))
                .unwrap_or(Fill::Light);
            for cell in &tile {
                shaded.insert(*cell, fill);
                self.cells.entry(*cell).and_modify(|(face, _)| {
                    face.fill = fill;
                    face.text.clear();
                });
            }
        }
    }

    /// `continues` tells of a place that is not drawn whether the board goes on there.
    pub fn draw(&self, drawing: &mut Drawing, border: Stroke, continues: &dyn Fn([i64; 2]) -> bool) {
        let by_fill = self.cells.iter().ordered_by_key(|(_, (face, _))| face.fill as u8);
        drawing.elements.extend(
            by_fill
                .map(|(cell, (face, _))| Element::rectangle(self.centre(*cell), self.size, face.fill, None)),
        );
        let region = |cell: [i64; 2]| self.cells.get(&cell).map(|(_, region)| *region);
        // A side is named by its axis, the line of cells that it comes before, and its place along that line.
        let sides =
            self.cells.keys().flat_map(|&[r, c]| [(0, r, c), (0, r + 1, c), (1, c, r), (1, c + 1, r)]);
        let cell = |axis: u8, line: i64, place: i64| if axis == 0 { [line, place] } else { [place, line] };
        let stroked = sides.map(|(axis, line, place)| {
            let pair = [cell(axis, line - 1, place), cell(axis, line, place)];
            let stroke = match pair.map(region) {
                [before, after] if before == after => Stroke::Faint,
                _ if pair.iter().any(|cell| region(*cell).is_none() && continues(*cell)) => Stroke::Dashed,
                _ => border,
            };
            ((stroke as u8, axis, line), [place, place + 1], stroke)
        });
        let runs = stroked.ordered_by_key(|side| (side.0, side.1)).dedup().coalesce(|a, b| {
            if a.0 == b.0 && a.1[1] == b.1[0] { Ok((a.0, [a.1[0], b.1[1]], a.2)) } else { Err((a, b)) }
        });
        for ((_, axis, line), ends, stroke) in runs {
            let [from, to] = ends.map(|place| self.centre(cell(axis, line, place)) - self.size / 2.0);
            drawing.add(Element::line(from, to, stroke));
        }
        for (cell, (face, _)) in
            self.cells.iter().ordered_by_key(|(_, (face, _))| face.piece.map(|(fill, _)| fill as u8))
        {
            face.add_content(drawing, self.centre(*cell));
        }
    }

    /// A number over a cell, made smaller if the cell is narrow.
    pub fn heading(&self, cell: [i64; 2], text: String) -> Label {
        let label = Label::note(self.centre(cell) - point(0.0, self.size.y / 2.0 + 0.35), &text);
        Label { size: label.size.min(0.9 * self.size.x / text_width(&text)), ..label }
    }

    /// A number to the left of a cell.
    pub fn side_heading(&self, cell: [i64; 2], text: String) -> Label {
        Label::note(self.centre(cell) - point(self.size.x / 2.0 + 0.2, 0.0), text).flush_right()
    }
}

/// Millimetres for a cell, so that a board with so many along its longer side takes a fair part of the page.
pub fn unit_for(side: usize) -> f64 {
    (56.0 / side as f64).clamp(5.0, 7.0)
}
