//! Boards whose cells are discs.

use super::board::Showing;
use super::cells::{Face, unit_for};
use super::graph;
use super::labels::{add_clearest, beside};
use super::shape::{bearing, centres, offset, on_lattice};
use crate::base::gather::Gather;
use crate::model::{Board, Geometry};
use crate::prose::document::{Drawing, Element, Fill, Label, Point, Stroke, text_width};
use crate::prose::scene::Scene;

impl Scene<'_, '_> {
    /// A ring, graph or triangle: a disc for each cell, and a line between neighbours.
    pub(super) fn discs(
        &self,
        drawing: &mut Drawing,
        board: &Board,
        cells: Vec<(usize, Face)>,
        showing: Showing<'_>,
    ) {
        let radius = cells
            .iter()
            .map(|(_, face)| text_width(&face.text) * Label::SIZE / 2.0 + 0.16)
            .fold(0.42, f64::max);
        let slots = cells.iter().map(|(slot, _)| *slot).gather_vec();
        let later = |(index, slot): (usize, &usize)| {
            let others =
                board.neighbours(*slot).into_iter().filter_map(|other| slots.binary_search(&other).ok());
            others.filter(move |other| index < *other).map(move |other| [index, other])
        };
        let edges = slots.iter().enumerate().flat_map(later).gather_vec();
        let corners = match board.geometry {
            Geometry::Triangle => {
                slots.iter().map(|slot| on_lattice(Geometry::Triangle, offset(board, *slot))).gather()
            }
            _ => self.corners.get_or_init(|| centres(board)).clone(),
        };
        let spacing = match board.geometry {
            Geometry::Graph => {
                (2.0 * radius + 0.9).max((radius + 0.12) / graph::clearance(&corners, &edges).max(0.2))
            }
            Geometry::Line if slots.len() <= 12 => 2.0 * radius + 0.6,
            _ => 2.0 * radius + 0.25,
        };
        let at = corners.iter().map(|corner| corner * spacing).gather_vec();
        for [a, b] in edges {
            let rim = (at[b] - at[a]).normalize() * radius;
            let stroke = match showing {
                Showing::Tiles(tiles) if tiles[slots[a]] == tiles[slots[b]] => Stroke::Bold,
                Showing::Tiles(_) => Stroke::Faint,
                _ => Stroke::Plain,
            };
            drawing.add(Element::line(at[a] + rim, at[b] - rim, stroke));
        }
        for ((_, face), centre) in cells.iter().zip(&at) {
            let fill = if let (Showing::Tiles(_), Fill::Rising | Fill::Falling | Fill::Crossed) =
                (showing, face.fill)
            {
                Fill::White
            } else {
                face.fill
            };
            match face.piece.filter(|_| matches!(showing, Showing::Position | Showing::Frame(_))) {
                // The disc is the lamp or hole itself, and a bold rim shows a change.
                Some((piece, _)) => {
                    let stroke = Some(if fill == Fill::White { Stroke::Plain } else { Stroke::Bold });
                    drawing.add(Element::Disc { centre: *centre, radius, fill: Fill::White, stroke });
                    drawing
                        .elements
                        .extend((piece == Fill::Black).then(|| Element::disc(*centre, radius - 0.13, piece)));
                }
                None => {
                    drawing.add(Element::disc(*centre, radius, fill));
                    face.add_content(drawing, *centre);
                }
            }
        }
        if board.geometry != Geometry::Triangle && !matches!(showing, Showing::Frame(_)) {
            let middle = at.iter().sum::<Point>() / at.len() as f64;
            for (slot, centre) in slots.iter().zip(&at) {
                let outwards = (centre - middle).try_normalize(0.01).unwrap_or(bearing(0.0));
                let around = (0..16)
                    .map(|step| bearing(f64::from(step) / 16.0))
                    .ordered_by_key(|way| (-100.0 * way.dot(&outwards)).round() as i64);
                let label = Label::note(*centre, self.label(*slot).plain());
                add_clearest(
                    drawing,
                    [outwards].into_iter().chain(around).map(|way| beside(&label, way, radius + 0.08)),
                );
            }
        }
        let [low, high] = drawing.bounds();
        drawing.unit = unit_for((high - low).max() as usize).max(5.6);
    }
}
