//! A state diagram.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::graph;
use super::labels::{add_clearest, beside};
use super::shape::bearing;
use crate::base::gather::Gather;
use crate::base::order::Order;
use crate::prose::document::{Drawing, Element, Figure, Fill, Label, Point, point, text_width};
use crate::prose::words::list;

const LETTERS: f64 = 0.42;

/// `states` are names, each with whether it accepts; the first is the start. `edges` are from, to and label.
/// It stays readable up to about 12 states.
pub fn automaton(states: &[(String, bool)], edges: &[(usize, usize, String)]) -> Figure {
    let mut letters: BTreeMap<[usize; 2], Vec<&str>> = BTreeMap::new();
    for (from, to, label) in edges.iter().filter(|(from, to, _)| *from.max(to) < states.len()) {
        letters.entry([*from, *to]).or_default().push(label);
    }
    let arrows: BTreeMap<_, _> =
        letters.into_iter().map(|(ends, letters)| (ends, letters.join(", "))).gather();
    let links =
        arrows.keys().filter(|[a, b]| a != b).map(|&[a, b]| [a.min(b), a.max(b)]).unique().gather_vec();
    let radius =
        states.iter().map(|(name, _)| text_width(name) * Label::SIZE / 2.0 + 0.25).fold(0.55, f64::max);
    let widest = arrows
        .iter()
        .filter(|([a, b], _)| a != b)
        .map(|(_, text)| text_width(text) * LETTERS)
        .fold(0.0, f64::max);
    let corners = graph::layout(states.len(), &links);
    let spacing = (2.0 * radius + 1.7 + 0.6 * widest)
        .max((radius + 0.4) / graph::clearance(&corners, &links).max(0.25));
    let centres = corners.iter().map(|at| at * spacing).gather_vec();

    let mut drawing = Drawing::new(description(states, &arrows));
    for ((name, accepts), centre) in states.iter().zip(&centres) {
        drawing.add(Element::disc(*centre, radius, if *accepts { Fill::Light } else { Fill::White }));
        drawing.elements.extend(accepts.then(|| Element::disc(*centre, radius - 0.09, Fill::White)));
        drawing.add(Label::new(*centre, name));
    }
    let mut taken = vec![Vec::new(); states.len()];
    for &[a, b] in &links {
        let along = (centres[b] - centres[a]).normalize();
        taken[a].push(along);
        taken[b].push(-along);
    }
    let mut curves = Vec::new();
    for (&[from, to], text) in &arrows {
        let curve = match from == to {
            true => self_loop(centres[from], radius, free_direction(&mut taken[from], 0.0)),
            false => arc([centres[from], centres[to]], radius, arrows.contains_key(&[to, from])),
        };
        drawing.add(Element::Arrow { through: curve.clone() });
        curves.push((curve, text));
    }
    if let Some(start) = centres.first() {
        let side = free_direction(&mut taken[0], 0.75);
        drawing.add(Element::Arrow { through: vec![start + side * (radius + 0.9), start + side * radius] });
    }
    for (curve, text) in &curves {
        // Near a crossing, a label could be taken for the other arrow's.
        let others = curves.iter().filter(|(other, _)| other != curve).flat_map(|(other, _)| other);
        let is_crowded = |step: &usize| others.clone().any(|at| (at - curve[*step]).norm() < 0.6);
        let mut steps = [8, 7, 9, 6, 10, 5, 11, 4, 12, 3];
        steps.order_by_key(is_crowded);
        let places = iproduct!([0.08, 0.25], steps, [1.0, -1.0]);
        let candidates = places.map(|(gap, step, side): (f64, usize, f64)| {
            let along = (curve[step + 1] - curve[step - 1]).normalize();
            beside(
                &Label { size: LETTERS, ..Label::new(curve[step], text) },
                point(along.y, -along.x) * side,
                gap,
            )
        });
        add_clearest(&mut drawing, candidates);
    }
    Figure::picture_only(drawing)
}

fn description(states: &[(String, bool)], arrows: &BTreeMap<[usize; 2], String>) -> String {
    let start = states.first().map_or(String::new(), |(name, _)| format!(" It starts in {name}."));
    let accepting = list(states.iter().filter(|(_, accepts)| *accepts).map(|(name, _)| name), "and").plain();
    let accepting = if accepting.is_empty() { "no state" } else { &accepting };
    let steps = arrows
        .iter()
        .map(|([from, to], text)| format!(" From {} on {text} to {}.", states[*from].0, states[*to].0));
    format!("A state diagram.{start} It accepts in {accepting}.{}", steps.format(""))
}

/// Takes the direction furthest from those taken; of those that are far enough, the nearest to the one preferred.
fn free_direction(taken: &mut Vec<Point>, preferred: f64) -> Point {
    let crowding = |direction: &Point| {
        (taken.iter().map(|other| other.dot(direction)).fold(0.1, f64::max) * 100.0).round() as i64
    };
    let turns =
        [0, 12, 6, 18].into_iter().chain(1..24).map(|step| bearing(preferred + f64::from(step) / 24.0));
    let free = turns.min_by_key(crowding).unwrap_or(bearing(preferred));
    taken.push(free);
    free
}

/// Seventeen points of a cubic Bézier curve.
fn curve([a, b, c, d]: [Point; 4]) -> Vec<Point> {
    let at = |t: f64| a * (1.0 - t).powi(3) + (b * (1.0 - t) + c * t) * 3.0 * t * (1.0 - t) + d * t.powi(3);
    (0..=16).map(|step| at(f64::from(step) / 16.0)).gather()
}

/// `direction` turned to its left by an angle in radians.
fn veered(direction: Point, angle: f64) -> Point {
    direction * angle.cos() + point(direction.y, -direction.x) * angle.sin()
}

fn self_loop(centre: Point, radius: f64, direction: Point) -> Vec<Point> {
    let at = |angle: f64, reach: f64| centre + veered(direction, angle) * (radius + reach);
    curve([at(0.4, 0.0), at(0.5, 1.15), at(-0.5, 1.15), at(-0.4, 0.0)])
}

/// An arrow that has one coming back bends to its left.
fn arc([from, to]: [Point; 2], radius: f64, bends: bool) -> Vec<Point> {
    let (along, angle) = ((to - from).normalize(), if bends { 0.3 } else { 0.0 });
    let reach = radius + ((to - from).norm() - 2.0 * radius).min(3.0) / 3.0;
    let (leaving, arriving) = (veered(along, angle), veered(-along, -angle));
    curve([from + leaving * radius, from + leaving * reach, to + arriving * reach, to + arriving * radius])
}
