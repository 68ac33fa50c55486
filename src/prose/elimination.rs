//! The row reduction, step by step, and which moves are sums of others.

use itertools::Itertools;
use nalgebra::DMatrix;

use super::document::{Block, Figure, FigureRow, Mark, Tone, paragraph};
use super::scene::Scene;
use super::words::{count, linear, number, short_list, tight};
use crate::answer::{Addition, Elimination, EliminationStep};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::model::{Family, Outcome, Vectors};

/// A larger matrix is drawn only before the first step and after the last.
const MOST_ENTRIES_REDRAWN: usize = 200;
const MOST_COLUMNS_DRAWN: usize = 36;

fn row_name(row: usize) -> String {
    format!("R{}", row + 1)
}

fn column_name(scene: &Scene<'_, '_>, vectors: &Vectors, column: usize) -> String {
    match vectors.meaning(column) {
        (slot, Some(prime)) => format!("the exponent of {prime} in {}", scene.names(&[slot])),
        (slot, None) => scene.names(&[slot]),
    }
}

fn drawn(matrix: &DMatrix<Int>, steps: &[EliminationStep]) -> Option<Block> {
    let mark = |row: usize, column: usize| match &matrix[(row, column)] {
        entry if entry.is_zero() => Mark::new(".", Tone::Faint),
        entry if steps.iter().any(|step| (step.pivot, step.column) == (row, column)) => {
            Mark::new(number(entry), Tone::Colour(0))
        }
        entry => Mark::new(number(entry), Tone::Plain),
    };
    let row = |row: usize| FigureRow {
        label: row_name(row),
        marks: (0..matrix.ncols()).map(|column| (2 * column, mark(row, column))).collect(),
    };
    (matrix.ncols() <= MOST_COLUMNS_DRAWN && !matrix.is_empty()).then(|| {
        Block::Figures(vec![Figure {
            caption: None,
            rows: (0..matrix.nrows()).map(row).collect(),
            drawing: None,
        }])
    })
}

fn operations(additions: &[Addition]) -> String {
    let run = |alike: &[Addition]| {
        let Addition { times, from, .. } = &alike[0];
        let (multiple, rows) = (
            linear([(times.abs(), row_name(*from))]),
            short_list(alike.iter().map(|addition| row_name(addition.to)), "and", 200),
        );
        if times.is_negative() {
            format!("take {multiple} from {rows}")
        } else {
            format!("add {multiple} to {rows}")
        }
    };
    additions.chunk_by(|a, b| (a.from, &a.times) == (b.from, &b.times)).map(run).join("; ")
}

/// "R5 = R1 + R2", from a combination of rows that is zero.
fn dependency(row: usize, combination: &Sparse, ring: &Int) -> String {
    let own = combination.get(row);
    let scale = own.inverse(ring).unwrap_or(if own.is_negative() { Int::MINUS_ONE } else { Int::ONE });
    let others = combination
        .iter()
        .filter(|(other, _)| *other != row)
        .map(|(other, times)| ((-times * &scale).nearest_residue(ring), row_name(other)));
    tight(format!("{} = {}", linear([((own * &scale).modulo(ring), row_name(row))]), linear(others)))
}

pub fn steps<'a>(family: &'a Family<'a>, shown: &Result<Elimination, String>) -> Outcome<Vec<Block>> {
    let mut blocks = vec![Block::Heading("The elimination".into())];
    let Elimination { moves, trace } = match shown {
        Ok(elimination) => elimination,
        Err(reason) => {
            return Ok([blocks, vec![paragraph(format!("It cannot be shown: {reason}."))]].concat());
        }
    };
    let instance = family.plain();
    let (scene, vectors, listed) = (Scene::new(&instance)?, instance.vectors()?, &instance.moves()?.list);
    let ring = if vectors.ring.is_zero() {
        "over the integers".into()
    } else {
        format!("modulo\u{A0}{}", number(&vectors.ring))
    };
    let columns =
        short_list((0..vectors.len()).map(|column| column_name(&scene, &vectors, column)), "and", 6);
    blocks.push(paragraph(format!(
        "We work {ring}, with one row for each move. From left to right, the entries are for {columns}."
    )));
    let mut legend: Vec<String> =
        moves.iter().map(|index| scene.named_move(&listed[*index].name)).try_collect()?;
    legend.extend(vectors.wraps().filter_map(|wrap| wrap.leading()).map(|(column, _)| {
        format!("one full turn of {}, which changes nothing", column_name(&scene, &vectors, column))
    }));
    blocks.push(Block::Items(
        legend.iter().enumerate().map(|(row, words)| format!("{} — {words}.", row_name(row))).collect(),
    ));
    blocks.extend(drawn(&trace.start, &[]));
    for (place, step) in trace.steps.iter().enumerate() {
        let work = if step.additions.is_empty() {
            "no other row is left to clear".into()
        } else {
            operations(&step.additions)
        };
        let text = format!(
            "In the column of {}, the pivot is {}: {work}.",
            column_name(&scene, &vectors, step.column),
            row_name(step.pivot)
        );
        blocks.push(Block::Paragraph { lead: Some(format!("Step {}.", place + 1)), text, ends_proof: false });
        let is_redrawn = step.after.len() <= MOST_ENTRIES_REDRAWN && !step.additions.is_empty();
        if is_redrawn || (place + 1 == trace.steps.len() && step.after.len() > MOST_ENTRIES_REDRAWN) {
            blocks.extend(drawn(&step.after, &trace.steps[..=place]));
        }
    }
    let divides = trace.steps.iter().all(|step| {
        vectors.ring.is_zero() || step.after[(step.pivot, step.column)].inverse(&vectors.ring).is_some()
    });
    let pivots = count(trace.steps.len(), "pivot");
    blocks.push(paragraph(match divides && !vectors.has_mixed_moduli() {
        true => format!("With {pivots}, the rank is {}.", trace.steps.len()),
        false => format!(
            "That makes {pivots}. With these moduli the rank can be less than that; `ask rank` gives it."
        ),
    }));
    if trace.dependencies.is_empty() {
        blocks.push(paragraph("No row has become zero."));
    } else {
        blocks.push(paragraph(
            "Each row that has become zero shows how a move depends on the others. In the original rows:",
        ));
        blocks.push(Block::Items(
            trace
                .dependencies
                .iter()
                .map(|(row, combination)| dependency(*row, combination, &vectors.ring))
                .collect(),
        ));
    }
    Ok(blocks)
}
