//! Finds room for a label among what is drawn already.

use itertools::Itertools;

use super::graph::distance_to_segment;
use crate::prose::document::{Drawing, Element, Label, Point, point};

/// The label moved in a direction until its box lies so far from where it stood.
pub fn beside(label: &Label, direction: Point, gap: f64) -> Label {
    let [low, high] = label.bounds();
    let reach = (high - low).dot(&direction.abs()) / 2.0;
    Label { at: label.at + direction * (gap + reach), ..label.clone() }
}

/// Adds the first of the candidates that are least in the way.
pub fn add_clearest(drawing: &mut Drawing, candidates: impl IntoIterator<Item = Label>) {
    let mut best: Option<(usize, Label)> = None;
    for label in candidates {
        let bounds = label.bounds();
        let cost = drawing.elements.iter().map(|element| hindrance(bounds, element)).sum();
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, label));
        }
        if cost == 0 {
            break;
        }
    }
    drawing.elements.extend(best.map(|(_, label)| label.into()));
}

fn hindrance([low, high]: [Point; 2], element: &Element) -> usize {
    match element {
        Element::Label(other) => {
            let [other_low, other_high] = other.bounds();
            100 * usize::from((high.inf(&other_high) - low.sup(&other_low)).min() > -0.08)
        }
        Element::Disc { centre, radius, .. } => {
            50 * usize::from((centre.sup(&low).inf(&high) - centre).norm() < *radius)
        }
        Element::Line { through, .. } | Element::Arrow { through } => {
            let (middle, radius) = ((low.y + high.y) / 2.0, (high.y - low.y) / 2.0);
            let steps = ((high.x - low.x) / radius).ceil().max(2.0);
            let spine =
                (1..steps as usize).map(|step| point(low.x + (high.x - low.x) * step as f64 / steps, middle));
            let mut pairs = spine.cartesian_product(through.windows(2));
            usize::from(pairs.any(|(at, ends)| distance_to_segment(at, [ends[0], ends[1]]) < radius + 0.04))
        }
        Element::Polygon { .. } | Element::Cross { .. } => 0,
    }
}
