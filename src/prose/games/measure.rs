//! The sums and values by which losing positions are told, in words.

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Invariant, Losing};
use crate::model::Geometry;
use crate::prose::document::{Block, Mark, Tone, paragraph};
use crate::prose::scene::Scene;
use crate::prose::scene::marking::linear_fit;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{linear, list, number, positive_first};
use crate::puzzle::Look;

/// A sum of more slots than this is not written term by term.
pub const MOST_TERMS: usize = 6;
pub const NIM_SUM: &str = "The nim-sum of numbers is their sum in binary, without carrying.";

pub const MEX: &str = "the least number that is not the value of a position it can move to";

/// A weighted sum in words.
#[derive(Default)]
pub struct Sum {
    /// What must be said first.
    pub preparation: Vec<Block>,
    pub name: Text,
    pub is_of_distances: bool,
}

pub fn sum(scene: &Scene<'_, '_>, weights: &Sparse) -> Sum {
    let (layout, dense) = (scene.layout, weights.to_dense(scene.layout.slots()));
    let named = |name: Text| Sum { name, ..Sum::default() };
    let terms = |first: usize| {
        let terms = weights
            .iter()
            .filter(|(slot, _)| *slot >= first)
            .map(|(slot, weight)| (weight.clone(), scene.slot_name(slot)));
        positive_first(terms)
    };
    let (cells, has_tracks) = (&dense[..layout.cells()], weights.end() > layout.cells());
    let beside = if has_tracks { say!(", plus {}", terms(layout.cells())) } else { Text::default() };
    let Some(board) = layout.board.as_ref().filter(|_| cells.iter().any(|weight| !weight.is_zero())) else {
        return named(terms(0));
    };
    if cells.len() > 1 && cells.iter().all(Int::is_one) {
        return named(scene.sum_over("") + &beside);
    }
    let (noun, index) = (scene.noun(), Text::name(scene.axes()[0]));
    let counted = match scene.rules.look() {
        Look::Pegs => "<peg>",
        Look::Lamps => "<lamp> that is on",
        Look::Signs => "minus sign",
        _ => "<counter>",
    };
    let home = &cells[0] + Int::from(board.cells[0][1]);
    let beyond = (&home - Int::from(board.cells[cells.len() - 1][1]))
        .to_i64()
        .filter(|beyond| (0..=1).contains(beyond));
    let is_distance = board.geometry == Geometry::Line
        && cells.iter().zip(&board.cells).all(|(weight, cell)| weight + Int::from(cell[1]) == home);
    if let Some(beyond) = beyond.filter(|_| is_distance && cells.len() > 2 && !has_tracks) {
        let place = if beyond == 1 { ", just past the end of the row" } else { "" };
        let text = say!(
            "Measure each {} by its distance to the last <square>, number\u{A0}{}{}: from {}\u{A0}{} it is {}.",
            counted,
            home,
            place,
            noun,
            index,
            math!("{} − {}", home, index)
        );
        return Sum {
            preparation: vec![paragraph(text)],
            name: "the sum of the distances".into(),
            is_of_distances: true,
        };
    }
    if weights.len() <= MOST_TERMS && scene.holds_numbers() {
        return named(terms(0));
    }
    let preparation = match linear_fit(board, scene.axes(), cells, &Int::ZERO) {
        Some((formula, _)) => vec![paragraph(say!(
            "Give each {} in {}\u{A0}{} the weight {}.",
            counted,
            noun,
            scene.any_cell(),
            formula
        ))],
        None => vec![
            paragraph(say!("Give each {} the weight of its {}:", counted, noun)),
            Block::Figures(vec![
                scene.figure("weight", &|slot| Mark::new(number(&cells[slot]), Tone::Plain)),
            ]),
        ],
    };
    Sum { preparation, name: say!("the total weight{}", beside), is_of_distances: false }
}

/// The sums of a description. Several that each need preparing are written term by term instead.
pub fn sums(scene: &Scene<'_, '_>, all: &[Invariant]) -> Vec<Sum> {
    let spelt_out = |weights: &Sparse| {
        linear(weights.iter().map(|(slot, weight)| (weight.clone(), scene.slot_name(slot))))
    };
    let each = all.iter().map(|measure| match sum(scene, &measure.weights) {
        found if all.len() == 1 || found.preparation.is_empty() => found,
        _ => Sum { name: spelt_out(&measure.weights), ..Sum::default() },
    });
    each.gather()
}

/// What each slot adds to a nim-sum.
pub fn nim_parts(scene: &Scene<'_, '_>, tables: &[Option<Vec<u32>>]) -> Sum {
    let (layout, noun) = (scene.layout, scene.noun());
    let is_switch = |table: &Option<Vec<u32>>| matches!(table.as_deref(), Some([0] | [0, _]));
    if layout.slots() == layout.cells() && tables.iter().all(is_switch) {
        let weight = |slot: usize| Mark::new(tables[slot].iter().flatten().last().unwrap_or(&0), Tone::Plain);
        let which = match scene.rules.look() {
            Look::States(states) if states.len() == 2 => say!("the <cells> that are {}", states[1]),
            Look::Lamps => "the <lamps> that are on".into(),
            Look::Pegs => "the <holes> that hold <a peg>".into(),
            Look::Signs => "the minus signs".into(),
            _ => "the <cells> that hold an odd number".into(),
        };
        let preparation = vec![
            paragraph(say!("Give each {} a value:", noun)),
            Block::Figures(vec![scene.figure("value", &weight)]),
        ];
        return Sum { preparation, name: say!("the values of {}", which), is_of_distances: false };
    }
    let (mut preparation, mut parts) = (Vec::new(), Vec::new());
    for (slot, table) in tables.iter().enumerate() {
        let name = scene.slot_name(slot);
        match table {
            None => parts.push(name),
            Some(table) if table.iter().all(|value| *value == 0) => {}
            Some(table) if table.iter().copied().eq(0..table.len() as u32) => {
                parts.push(math!("{} mod {}", name, table.len()))
            }
            Some(table) => {
                let repeats = layout.domain(slot).size() != Some(table.len().into());
                let ending = if repeats { ", and then the same again" } else { "" };
                preparation.push(paragraph(say!(
                    "As {} runs up from 0, let its value be {}{}.",
                    name,
                    table.iter().joined(", "),
                    ending
                )));
                parts.push(say!("the value of {}", name));
            }
        }
    }
    Sum { preparation, name: list(parts, "and"), is_of_distances: false }
}

pub fn preparation(scene: &Scene<'_, '_>, losing: &Losing) -> Vec<Block> {
    match losing {
        Losing::Sums { sums: all, .. } => {
            sums(scene, all).into_iter().flat_map(|sum| sum.preparation).gather()
        }
        Losing::NimSum(tables) => [nim_parts(scene, tables).preparation, vec![paragraph(NIM_SUM)]].concat(),
    }
}
