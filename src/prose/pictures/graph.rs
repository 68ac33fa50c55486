//! Lays out a small graph: by stress majorisation from several starts, or on a circle, whichever is clearest.

use itertools::{Itertools, iproduct};

use super::shape::{bearing, polygon};
use crate::base::gather::Gather;
use crate::prose::document::{Point, point};

/// A larger graph is put on a circle.
pub const MOST_CORNERS: usize = 30;

const STARTS: u64 = 8;
const ROUNDS: usize = 60;

/// The nearest corners are 1 apart.
pub fn layout(count: usize, edges: &[[usize; 2]]) -> Vec<Point> {
    if !(3..=MOST_CORNERS).contains(&count) || edges.is_empty() {
        return polygon(count);
    }
    let distances = distances(count, edges);
    let scattered = |seed: u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..count).map(|_| point(random.f64(), random.f64()) * count as f64).gather_vec()
    };
    let starts = [polygon(count)].into_iter().chain((1..STARTS).map(scattered));
    let relaxed = starts.filter_map(|start| normalised(levelled(relaxed(start, &distances), edges)));
    let candidates = [polygon(count)].into_iter().chain(two_rings(count)).chain(relaxed);
    // Rounded, so that the earlier of two equally good layouts wins on every machine.
    candidates.min_by_key(|corners| (clutter(corners, edges) * 10.0).round() as i64).unwrap_or_default()
}

/// The first half round the second, as prisms and their kin are usually numbered.
fn two_rings(count: usize) -> Option<Vec<Point>> {
    let ring = Some(polygon(count / 2)).filter(|_| count >= 6 && count.is_multiple_of(2))?;
    normalised(ring.iter().map(|at| at * 2.0).chain(ring.iter().copied()).gather())
}

/// Corners that no path joins are kept a middling way apart.
fn distances(count: usize, edges: &[[usize; 2]]) -> Vec<Vec<f64>> {
    let mut table = vec![vec![f64::INFINITY; count]; count];
    for &[a, b] in edges {
        (table[a][b], table[b][a]) = (1.0, 1.0);
    }
    for (via, a, b) in iproduct!(0..count, 0..count, 0..count).filter(|(_, a, b)| a != b) {
        table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
    }
    let far = table.iter().flatten().copied().filter(|length| length.is_finite()).fold(0.0, f64::max);
    table
        .iter_mut()
        .flatten()
        .filter(|length| length.is_infinite())
        .for_each(|length| *length = 1.0 + far / 2.0);
    table
}

fn relaxed(mut corners: Vec<Point>, distances: &[Vec<f64>]) -> Vec<Point> {
    for (_, corner) in iproduct!(0..ROUNDS, 0..corners.len()) {
        let (mut sum, mut weights) = (Point::zeros(), 0.0);
        for (other, wanted) in distances[corner].iter().enumerate().filter(|(other, _)| *other != corner) {
            let away = (corners[corner] - corners[other])
                .try_normalize(1e-9)
                .unwrap_or(bearing(corner as f64 / 7.0));
            sum += (corners[other] + away * *wanted) / wanted.powi(2);
            weights += wanted.powi(-2);
        }
        corners[corner] = sum / weights;
    }
    corners
}

/// Turned so that some edge is level and the whole is as low as can be, with the first corner to the top left.
fn levelled(corners: Vec<Point>, edges: &[[usize; 2]]) -> Vec<Point> {
    let middle = corners.iter().sum::<Point>() / corners.len() as f64;
    let turned = |[a, b]: &[usize; 2]| {
        let along = (corners[*b] - corners[*a]).try_normalize(1e-9)?;
        Some(
            corners
                .iter()
                .map(|at| point(along.dot(&(at - middle)), along.perp(&(at - middle))))
                .gather_vec(),
        )
    };
    let height = |corners: &Vec<Point>| {
        corners
            .iter()
            .map(|at| (at.y * 20.0).round() as i64)
            .minmax()
            .into_option()
            .map(|(top, bottom)| bottom - top)
    };
    let lowest = edges.iter().filter_map(turned).min_by_key(height).unwrap_or(corners.clone());
    let mirror = lowest[0].map(|along| if along > 0.01 { -1.0 } else { 1.0 });
    lowest.iter().map(|at| at.component_mul(&mirror)).gather()
}

fn normalised(corners: Vec<Point>) -> Option<Vec<Point>> {
    let nearest = corners.iter().array_combinations().map(|[a, b]| (a - b).norm()).reduce(f64::min)?;
    (nearest > 0.05).then(|| corners.iter().map(|at| at / nearest).gather())
}

pub fn distance_to_segment(at: Point, [from, to]: [Point; 2]) -> f64 {
    let share = (at - from).dot(&(to - from)) / (to - from).norm_squared().max(1e-12);
    (from.lerp(&to, share.clamp(0.0, 1.0)) - at).norm()
}

/// How near an edge comes to a corner that is not its own, up to 1.
pub fn clearance(corners: &[Point], edges: &[[usize; 2]]) -> f64 {
    let passes = iproduct!(edges, 0..corners.len()).filter(|(edge, corner)| !edge.contains(corner));
    passes
        .map(|(edge, corner)| distance_to_segment(corners[corner], edge.map(|end| corners[end])))
        .fold(1.0, f64::min)
}

fn clutter(corners: &[Point], edges: &[[usize; 2]]) -> f64 {
    let parts = |[a, b]: [usize; 2], ends: [usize; 2]| {
        ends.iter().map(|end| (corners[b] - corners[a]).perp(&(corners[*end] - corners[a]))).product::<f64>()
            < -1e-9
    };
    let crossings =
        edges.iter().array_combinations().filter(|[a, b]| parts(**a, **b) && parts(**b, **a)).count();
    let length =
        edges.iter().map(|[a, b]| (corners[*a] - corners[*b]).norm()).sum::<f64>() / edges.len() as f64;
    crossings as f64 + 2.0 * length + 60.0 * (0.45 - clearance(corners, edges)).max(0.0)
}
