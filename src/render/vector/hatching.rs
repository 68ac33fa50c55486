//! Hatchings as plain lines, which need no shared definitions and print alike everywhere.

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::prose::document::{Fill, Point, point};

const SPACING: f64 = 0.17;

/// The radius that is left clear for a label.
const CLEARING: f64 = 0.33;

/// The lines that hatch a convex polygon.
pub fn hatching(corners: &[Point], fill: Fill) -> Vec<[Point; 2]> {
    let slopes: &[f64] = match fill {
        Fill::Rising => &[-1.0],
        Fill::Falling => &[1.0],
        Fill::Crossed => &[-1.0, 1.0],
        _ => return Vec::new(),
    };
    let centre = corners.iter().sum::<Point>() / corners.len() as f64;
    let reach = corners.iter().map(|corner| (corner - centre).norm()).fold(0.0, f64::max);
    let most = (reach / SPACING) as i32;
    let line = |(slope, step): (&f64, i32)| {
        let (along, offset) = (point(1.0, *slope).normalize(), (f64::from(step) + 0.5) * SPACING);
        let middle = centre + point(-along.y, along.x) * offset;
        let crossings = corners.iter().circular_tuple_windows().filter_map(|(from, to)| {
            let [before, after] = [from, to].map(|corner| along.perp(&(corner - middle)));
            ((before < 0.0) != (after < 0.0))
                .then(|| (from.lerp(to, before / (before - after)) - middle).dot(&along))
        });
        let (first, last) = crossings.minmax().into_option()?;
        let gap = (CLEARING.powi(2) - offset.powi(2)).max(0.0).sqrt();
        let parts = if gap > 0.0 { vec![[first, -gap], [gap, last]] } else { vec![[first, last]] };
        Some(
            parts
                .into_iter()
                .filter(|[from, to]| from < to)
                .map(move |ends| ends.map(|end| middle + along * end)),
        )
    };
    slopes.iter().cartesian_product(-most - 1..=most).filter_map(line).flatten().gather()
}
