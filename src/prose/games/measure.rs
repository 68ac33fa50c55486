//! The sums and values by which losing positions are told, in words.

use itertools::Itertools;

use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Invariant, Losing};
use crate::model::Geometry;
use crate::prose::document::{Block, Mark, Tone, paragraph};
use crate::prose::scene::marking::{axes, linear_fit, variables};
use crate::prose::scene::{Pieces, Scene};
use crate::prose::words::{linear, list, number, tight};

/// A sum of more slots than this is not written term by term.
pub const MOST_TERMS: usize = 6;
pub const NIM_SUM: &str = "The nim-sum of numbers is their sum in binary, without carrying.";

pub const MEX: &str = "the least number that is not the value of a position it can move to";
pub const DISTANCES: &str = "the sum of the distances";

/// A weighted sum in words.
pub struct Sum {
    /// What must be said first.
    pub preparation: Vec<Block>,
    pub name: String,
}

pub fn sum(scene: &Scene<'_, '_>, weights: &Sparse) -> Sum {
    let (layout, dense) = (scene.layout, weights.to_dense(scene.layout.slots()));
    let named = |name: String| Sum { preparation: Vec::new(), name };
    let terms = |first: usize| {
        let terms = weights
            .iter()
            .filter(|(slot, _)| *slot >= first)
            .map(|(slot, weight)| (weight.clone(), scene.slot_name(slot)));
        tight(linear(terms.sorted_by_key(|(weight, _)| weight.is_negative())))
    };
    let (cells, has_tracks) = (&dense[..layout.cells()], weights.end() > layout.cells());
    let beside = if has_tracks { format!(", plus {}", terms(layout.cells())) } else { String::new() };
    let Some(board) = layout.board.as_ref().filter(|_| cells.iter().any(|weight| !weight.is_zero())) else {
        return named(terms(0));
    };
    if cells.len() > 1 && cells.iter().all(Int::is_one) {
        return named(scene.sum_over("") + &beside);
    }
    let (noun, [_, index]) = (scene.noun(), axes(scene));
    let counted = match scene.pieces {
        Pieces::Pegs => "peg",
        Pieces::Lamps => "lamp that is on",
        Pieces::Signs => "minus sign",
        _ => "counter",
    };
    let home = &cells[0] + Int::from(board.cells[0][1]);
    let beyond = (&home - Int::from(board.cells[cells.len() - 1][1]))
        .to_i64()
        .filter(|beyond| (0..=1).contains(beyond));
    let is_distance = board.geometry == Geometry::Line
        && cells.iter().zip(&board.cells).all(|(weight, cell)| weight + Int::from(cell[1]) == home);
    if let Some(beyond) = beyond.filter(|_| is_distance && cells.len() > 2 && !has_tracks) {
        let place = if beyond == 1 { ", just past the end of the row" } else { "" };
        let text = format!(
            "Measure each {counted} by its distance to the last square, number\u{A0}{home}{place}: from {noun}\u{A0}{index} it is {}.",
            tight(format!("{home} − {index}"))
        );
        return Sum { preparation: vec![paragraph(text)], name: DISTANCES.into() };
    }
    if weights.len() <= MOST_TERMS && scene.pieces == Pieces::Numbers {
        return named(terms(0));
    }
    let preparation = match linear_fit(board, axes(scene), cells, &Int::ZERO) {
        Some((formula, _)) => vec![paragraph(format!(
            "Give each {counted} in {noun}\u{A0}{} the weight {}.",
            variables(scene),
            tight(formula)
        ))],
        None => vec![
            paragraph(format!("Give each {counted} the weight of its {noun}:")),
            Block::Figures(vec![
                scene.figure("weight", &|slot| Mark::new(number(&cells[slot]), Tone::Plain)),
            ]),
        ],
    };
    Sum { preparation, name: format!("the total weight{beside}") }
}

/// The sums of a description. Several that each need preparing are written term by term instead.
pub fn sums(scene: &Scene<'_, '_>, all: &[Invariant]) -> Vec<Sum> {
    let spelt_out = |weights: &Sparse| {
        linear(weights.iter().map(|(slot, weight)| (weight.clone(), scene.slot_name(slot))))
    };
    let each = all.iter().map(|own| match sum(scene, &own.weights) {
        found if all.len() == 1 || found.preparation.is_empty() => found,
        _ => Sum { preparation: Vec::new(), name: spelt_out(&own.weights) },
    });
    each.collect()
}

/// What each slot adds to a nim-sum.
pub fn nim_parts(scene: &Scene<'_, '_>, tables: &[Option<Vec<u32>>]) -> Sum {
    let (layout, noun) = (scene.layout, scene.noun());
    let is_switch = |table: &Option<Vec<u32>>| matches!(table.as_deref(), Some([0] | [0, _]));
    if layout.slots() == layout.cells() && tables.iter().all(is_switch) {
        let weight = |slot: usize| Mark::new(tables[slot].iter().flatten().last().unwrap_or(&0), Tone::Plain);
        let which = match scene.pieces {
            Pieces::Lamps => "the lamps that are on",
            Pieces::Pegs => "the holes that hold a peg",
            Pieces::Signs => "the minus signs",
            _ => "the cells that hold an odd number",
        };
        let preparation = vec![
            paragraph(format!("Give each {noun} a value:")),
            Block::Figures(vec![scene.figure("value", &weight)]),
        ];
        return Sum { preparation, name: format!("the values of {which}") };
    }
    let (mut preparation, mut parts) = (Vec::new(), Vec::new());
    for (slot, table) in tables.iter().enumerate() {
        let name = scene.slot_name(slot);
        match table {
            None => parts.push(name),
            Some(table) if table.iter().all(|value| *value == 0) => {}
            Some(table) if table.iter().copied().eq(0..table.len() as u32) => {
                parts.push(tight(format!("{name} mod {}", table.len())))
            }
            Some(table) => {
                let repeats = layout.domain(slot).size() != Some(table.len().into());
                let ending = if repeats { ", and then the same again" } else { "" };
                preparation.push(paragraph(format!(
                    "As {name} runs up from 0, let its value be {}{ending}.",
                    table.iter().join(", ")
                )));
                parts.push(format!("the value of {name}"));
            }
        }
    }
    Sum { preparation, name: list(parts, "and") }
}

pub fn preparation(scene: &Scene<'_, '_>, losing: &Losing) -> Vec<Block> {
    match losing {
        Losing::Sums { sums: all, .. } => {
            sums(scene, all).into_iter().flat_map(|sum| sum.preparation).collect()
        }
        Losing::NimSum(tables) => [nim_parts(scene, tables).preparation, vec![paragraph(NIM_SUM)]].concat(),
    }
}
