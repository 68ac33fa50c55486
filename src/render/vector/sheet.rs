//! A drawing fitted to the page and reduced to what both back ends have: paths, circles and text, in millimetres.

use std::f64::consts::TAU;

use super::hatching::hatching;
use crate::base::gather::Gather;
use crate::prose::document::{Align, Drawing, Element, Fill, Point, Stroke, point};

const WIDEST: f64 = 150.0;
const TALLEST: f64 = 190.0;
const MARGIN: f64 = 0.5;

/// An arrow's head, in cells.
const HEAD: [f64; 2] = [0.28, 0.1];

/// So many outlines share one path at most, since TeX slows down on a long one.
const MOST_IN_A_PATH: usize = 24;

/// Shades are in percent of black.
pub const FAINT_LINE: u8 = 45;
pub const FAINT_TEXT: u8 = 70;

pub struct Sheet {
    pub size: Point,
    /// From the bottom up.
    pub paths: Vec<(Paint, Vec<Outline>)>,
    pub texts: Vec<Text>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub shade: u8,
    pub stroke: Option<Stroke>,
}

pub enum Outline {
    Open(Vec<Point>),
    Closed(Vec<Point>),
    Circle(Point, f64),
}

pub struct Text {
    pub baseline: Point,
    pub text: String,
    pub size: f64,
    pub align: Align,
    pub is_faint: bool,
}

/// At most two decimals, and no sign on a zero.
pub fn decimal(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn thickness(stroke: Stroke) -> f64 {
    match stroke {
        Stroke::Faint => 0.15,
        Stroke::Dashed | Stroke::Plain => 0.22,
        Stroke::Bold => 0.55,
    }
}

fn shade(fill: Fill) -> u8 {
    match fill {
        Fill::Light => 12,
        Fill::Grey => 28,
        Fill::Dark => 50,
        Fill::Black => 100,
        Fill::White | Fill::Rising | Fill::Falling | Fill::Crossed => 0,
    }
}

fn outlines(element: &Element) -> Vec<(Paint, Outline)> {
    let line = |through: &[Point], stroke| {
        (Paint { shade: 0, stroke: Some(stroke) }, Outline::Open(through.to_vec()))
    };
    let filled = |corners: &[Point], outline, fill, stroke| {
        let hatches = hatching(corners, fill).into_iter().map(|ends| line(&ends, Stroke::Faint));
        hatches.chain([(Paint { shade: shade(fill), stroke }, outline)]).gather()
    };
    match element {
        Element::Polygon { corners, fill, stroke } => {
            filled(corners, Outline::Closed(corners.clone()), *fill, *stroke)
        }
        Element::Disc { centre, radius, fill, stroke } => {
            let angles = (0..24).map(|step| f64::from(step) * TAU / 24.0);
            let rim = angles.map(|angle| centre + point(angle.cos(), angle.sin()) * *radius).gather_vec();
            filled(&rim, Outline::Circle(*centre, *radius), *fill, *stroke)
        }
        Element::Line { through, stroke } => vec![line(through, *stroke)],
        Element::Arrow { through } => {
            let Some(tip) = through.last() else { return Vec::new() };
            let Some(last) = through.iter().rposition(|at| (at - tip).norm() >= HEAD[0]) else {
                return Vec::new();
            };
            let back = (through[last] - tip).normalize();
            let (base, wing) = (tip + back * HEAD[0], point(-back.y, back.x) * HEAD[1]);
            let head =
                (Paint { shade: 100, stroke: None }, Outline::Closed(vec![*tip, base + wing, base - wing]));
            vec![line(&[&through[..=last], &[base]].concat(), Stroke::Plain), head]
        }
        Element::Cross { centre, radius } => {
            let arms = [point(1.0, 1.0), point(1.0, -1.0)].map(|arm| arm.normalize() * *radius);
            arms.map(|arm| line(&[centre - arm, centre + arm], Stroke::Plain)).into()
        }
        Element::Label(_) => Vec::new(),
    }
}

impl Sheet {
    pub fn new(drawing: &Drawing) -> Sheet {
        let [low, high] = drawing.bounds();
        let room = point(WIDEST, TALLEST).add_scalar(-2.0 * MARGIN);
        let scale = drawing.unit.min(room.component_div(&(high - low)).min());
        let place = |at: &Point| ((at - low) * scale).add_scalar(MARGIN);
        let mut paths: Vec<(Paint, Vec<Outline>)> = Vec::new();
        for (paint, outline) in drawing.elements.iter().flat_map(outlines) {
            let outline = match outline {
                Outline::Open(points) => Outline::Open(points.iter().map(place).gather()),
                Outline::Closed(points) => Outline::Closed(points.iter().map(place).gather()),
                Outline::Circle(centre, radius) => Outline::Circle(place(&centre), radius * scale),
            };
            match paths.last_mut() {
                _ if paint == (Paint { shade: 0, stroke: None }) => {}
                Some((last, alike)) if *last == paint && alike.len() < MOST_IN_A_PATH => alike.push(outline),
                _ => paths.push((paint, vec![outline])),
            }
        }
        let texts = drawing.elements.iter().filter_map(|element| match element {
            Element::Label(label) if !label.text.is_empty() => Some(Text {
                baseline: place(&(label.at + point(0.0, 0.34 * label.size))),
                text: label.text.clone(),
                size: label.size * scale,
                align: label.align,
                is_faint: label.is_faint,
            }),
            _ => None,
        });
        Sheet { size: place(&high).add_scalar(MARGIN), paths, texts: texts.gather() }
    }
}
