//! A picture as a few shapes in black, white and grey. Lengths are in cells, and y runs down the page.
//!
//! White is bare paper and hides nothing, so a line stops at the rim of a disc.

use nalgebra::Vector2;

use crate::base::gather::Gather;
use crate::prose::text::{Slot, Text, say};
use unicode_width::UnicodeWidthChar;

use crate::base::text::printable;

/// A place in a drawing; y grows downwards.
pub type Point = Vector2<f64>;

/// A place in a drawing.
pub fn point(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

const LONGEST_LABEL: usize = 28;

/// A picture made of a few kinds of shape, which SVG and TikZ can both set.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub elements: Vec<Element>,
    /// What it shows, for a reader who cannot see it.
    pub description: Text,
    /// The length of one cell in millimetres, if the page has room.
    pub unit: f64,
}

/// Every length is finite.
impl Eq for Drawing {}

/// One shape of a drawing.
#[derive(Clone, Debug, PartialEq)]
pub enum Element {
    /// Convex, if it is hatched.
    Polygon {
        corners: Vec<Point>,
        fill: Fill,
        stroke: Option<Stroke>,
    },
    Disc {
        centre: Point,
        radius: f64,
        fill: Fill,
        stroke: Option<Stroke>,
    },
    Line {
        through: Vec<Point>,
        stroke: Stroke,
    },
    /// A line with a head at its last point.
    Arrow {
        through: Vec<Point>,
    },
    Cross {
        centre: Point,
        radius: f64,
    },
    Label(Label),
}

/// Text in a drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// Halfway up the text.
    pub at: Point,
    pub text: String,
    /// The height of the type.
    pub size: f64,
    pub align: Align,
    pub is_faint: bool,
}

/// Which part of a label lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Centre,
    Right,
}

/// A label can be read on any but black. A hatching leaves the middle clear for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    White,
    Light,
    Grey,
    Dark,
    Black,
    Rising,
    Falling,
    Crossed,
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Faint,
    Dashed,
    Plain,
    Bold,
}

/// At least the width of the text in common fonts, at size 1.
pub fn text_width(text: &str) -> f64 {
    let width = |c: char| match c {
        ' ' | '\u{A0}' | ',' | '.' | ':' | '(' | ')' | 'i' | 'l' => 0.36,
        'm' | 'w' | 'M' | 'W' | '…' | '%' | '@' => 1.0,
        '0'..='9' | 'a'..='z' => 0.6,
        _ => 0.8 * c.width().unwrap_or(0) as f64,
    };
    text.chars().take(LONGEST_LABEL + 1).map(width).sum()
}

impl Label {
    pub const SIZE: f64 = 0.5;

    /// On one line, and cut short if it is long.
    pub fn new(at: Point, text: impl ToString) -> Label {
        let mut text = printable(&text.to_string()).replace('\n', " ");
        if let Some((cut, _)) = text.char_indices().nth(LONGEST_LABEL) {
            text.replace_range(cut.., "…");
        }
        Label { at, text, size: Label::SIZE, align: Align::Centre, is_faint: false }
    }

    /// Small and grey, as on an axis.
    pub fn note(at: Point, text: impl ToString) -> Label {
        Label { size: 0.4, is_faint: true, ..Label::new(at, text) }
    }

    pub fn flush_right(self) -> Label {
        Label { align: Align::Right, ..self }
    }

    pub fn bounds(&self) -> [Point; 2] {
        let half = point(text_width(&self.text), 1.0) * self.size / 2.0;
        let centre = if self.align == Align::Right { self.at - point(half.x, 0.0) } else { self.at };
        [centre - half, centre + half]
    }
}

impl Element {
    pub fn rectangle(centre: Point, size: Point, fill: Fill, stroke: Option<Stroke>) -> Element {
        let corners = [point(-0.5, -0.5), point(0.5, -0.5), point(0.5, 0.5), point(-0.5, 0.5)];
        Element::Polygon {
            corners: corners.map(|corner| centre + corner.component_mul(&size)).into(),
            fill,
            stroke,
        }
    }

    pub fn disc(centre: Point, radius: f64, fill: Fill) -> Element {
        Element::Disc { centre, radius, fill, stroke: Some(Stroke::Plain) }
    }

    pub fn line(from: Point, to: Point, stroke: Stroke) -> Element {
        Element::Line { through: vec![from, to], stroke }
    }

    /// Points that span the same box as the element.
    fn extremes(&self) -> Vec<Point> {
        match self {
            Element::Polygon { corners: points, .. } | Element::Line { through: points, .. } => {
                points.clone()
            }
            Element::Arrow { through } => {
                through.iter().flat_map(|at| [at.add_scalar(-0.1), at.add_scalar(0.1)]).gather()
            }
            Element::Disc { centre, radius, .. } | Element::Cross { centre, radius } => {
                vec![centre.add_scalar(-radius), centre.add_scalar(*radius)]
            }
            Element::Label(label) => label.bounds().into(),
        }
    }

    fn shift(&mut self, by: Point) {
        match self {
            Element::Polygon { corners: points, .. }
            | Element::Line { through: points, .. }
            | Element::Arrow { through: points } => {
                points.iter_mut().for_each(|at| *at += by);
            }
            Element::Disc { centre: at, .. }
            | Element::Cross { centre: at, .. }
            | Element::Label(Label { at, .. }) => *at += by,
        }
    }
}

impl From<Label> for Element {
    fn from(label: Label) -> Element {
        Element::Label(label)
    }
}

impl Drawing {
    pub fn new(description: impl Slot) -> Drawing {
        Drawing { elements: Vec::new(), description: description.text(), unit: 7.0 }
    }

    pub fn add(&mut self, element: impl Into<Element>) {
        self.elements.push(element.into());
    }

    /// The top left and bottom right corners.
    pub fn bounds(&self) -> [Point; 2] {
        let boxes = self.elements.iter().flat_map(Element::extremes).map(|at| [at, at]);
        boxes.reduce(|[low, high], [at, _]| [low.inf(&at), high.sup(&at)]).unwrap_or_default()
    }

    /// This, an arrow, and what it becomes.
    pub fn leading_to(mut self, mut next: Drawing) -> Drawing {
        let ([low, high], [next_low, _]) = (self.bounds(), next.bounds());
        let tail = point(high.x + 0.3, (low.y + high.y) / 2.0);
        self.add(Element::Arrow { through: vec![tail, tail + point(0.9, 0.0)] });
        next.elements.iter_mut().for_each(|element| element.shift(point(high.x + 1.5 - next_low.x, 0.0)));
        self.elements.append(&mut next.elements);
        Drawing { description: say!("Before: {} After: {}", self.description, next.description), ..self }
    }
}
