use itertools::{Itertools, iproduct};

use super::{automaton, graph, insert_at_a_break, pattern, tiled};
use crate::base::int::Int;
use crate::prose::document::{Block, Drawing, Element, Figure, Fill, Stroke, lead, paragraph, point};

fn is_stroked(drawing: &Drawing, [x, y]: [f64; 2], wanted: Stroke) -> bool {
    drawing.elements.iter().any(|element| match element {
        Element::Line { through, stroke } => {
            *stroke == wanted && graph::distance_to_segment(point(x, y), [through[0], through[1]]) < 1e-9
        }
        _ => false,
    })
}

/// Reads binary digits, highest first, and accepts the multiples of `modulus`.
fn multiples_of(modulus: usize) -> Figure {
    let states = (0..modulus).map(|state| (format!("r{state}"), state == 0)).collect_vec();
    let edges = iproduct!(0..modulus, 0..2)
        .map(|(state, digit)| (state, (2 * state + digit) % modulus, digit.to_string()));
    automaton(&states, &edges.collect_vec())
}

#[test]
fn a_bold_line_runs_between_two_squares_exactly_if_their_tiles_differ() {
    let tiles = [vec![[0, 0], [0, 1], [1, 0]], vec![[0, 2], [1, 2], [1, 1]]];
    let figure = tiled(2, 3, &tiles);
    let owner = |[row, column]: [i32; 2]| {
        tiles.iter().position(|tile| tile.iter().any(|cell| cell.map(|index| index as i32) == [row, column]))
    };
    for (row, column, [down, right]) in iproduct!(-1..3, -1..4, [[0, 1], [1, 0]]) {
        let side = [f64::from(2 * column + right) / 2.0, f64::from(2 * row + down) / 2.0];
        let differ = owner([row, column]) != owner([row + down, column + right]);
        assert_eq!(is_stroked(&figure.picture(), side, Stroke::Bold), differ, "{side:?}");
    }
    assert_eq!(figure.rows[1].marks.iter().map(|(_, mark)| &mark.text).join(""), "ABB");
}

#[test]
fn a_pattern_shades_equal_weights_alike_and_goes_on_beyond_its_edge() {
    let weights = [[1, 5], [5, 1]].map(|row| row.map(|weight: i64| Int::from(weight)).to_vec());
    let drawing = pattern(&weights, 4, 4).picture().into_owned();
    let grey = drawing.elements.iter().filter_map(|element| match element {
        Element::Polygon { corners, fill: Fill::Grey, .. } => Some((corners[0].sum() + 1.0) as i64 % 2),
        _ => None,
    });
    assert_eq!(grey.collect_vec(), [1; 8]);
    assert!(
        is_stroked(&drawing, [3.5, 1.0], Stroke::Dashed) && is_stroked(&drawing, [-0.5, 1.0], Stroke::Plain)
    );
}

#[test]
fn a_state_diagram_has_every_arrow_and_no_label_on_another_or_on_a_state() {
    for modulus in 2..=12 {
        let figure = multiples_of(modulus);
        let elements = &figure.picture().elements;
        let arrows = elements.iter().filter(|element| matches!(element, Element::Arrow { .. }));
        assert!(figure.is_picture_only());
        assert_eq!(arrows.count(), 2 * modulus + 1);
        let labels = elements
            .iter()
            .filter_map(|element| if let Element::Label(label) = element { Some(label) } else { None })
            .collect_vec();
        for [a, b] in labels.iter().array_combinations() {
            let ([low, high], [other_low, other_high]) = (a.bounds(), b.bounds());
            assert!((high.inf(&other_high) - low.sup(&other_low)).min() < 0.0, "{modulus}: {a:?} {b:?}");
            assert!(!a.text.starts_with('r') || (a.at - b.at).norm() > 0.65, "{modulus}: {a:?} {b:?}");
        }
    }
    assert!(
        multiples_of(3)
            .picture()
            .description
            .plain()
            .contains("It accepts in r0. From r0 on 0 to r0. From r0 on 1 to r1.")
    );
}

#[test]
fn no_edge_of_a_graph_runs_through_a_corner() {
    let path = (1..9).map(|corner| [corner - 1, corner]).collect_vec();
    let star = (1..9).map(|corner| [0, corner]).collect_vec();
    let cube = iproduct!(0..8usize, 0..3)
        .map(|(corner, axis)| [corner, corner ^ 1 << axis])
        .filter(|[a, b]| a < b)
        .collect_vec();
    for edges in [path, star, cube] {
        let corners = graph::layout(9, &edges);
        assert!(graph::clearance(&corners, &edges) > 0.4, "{edges:?}");
        assert!(corners.iter().array_combinations().all(|[a, b]| (a - b).norm() > 0.999));
    }
}

#[test]
fn a_picture_never_splits_a_paragraph() {
    let mut blocks = vec![paragraph("One."), paragraph("Two.")];
    insert_at_a_break(&mut blocks, Some(multiples_of(2)));
    assert_eq!(blocks.len(), 2);
    blocks.push(lead("Three."));
    insert_at_a_break(&mut blocks, Some(multiples_of(2)));
    assert!(matches!(blocks[2], Block::Figures(_)));
}
