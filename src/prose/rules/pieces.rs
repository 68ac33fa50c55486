//! What a position is made of: a board, tracked numbers, heaps or a circle.

use std::rc::Rc;

use itertools::Itertools;

use super::statements::is_varied;
use crate::base::int::Int;
use crate::model::{Board, Domain, Geometry, Instance, Outcome};
use crate::prose::document::{Block, Mark, Tone, paragraph};
use crate::prose::scene::positions::{heaps, numbering};
use crate::prose::scene::{Pieces, Scene};
use crate::prose::words::{capitalised, count, list, number, plural, short_list, spelt, tight, written};
use crate::puzzle::{Binder, NumberList, Shape, Source, Term, TermKind};

fn holding(domain: &Domain, states: &[String]) -> String {
    match domain {
        Domain::Modular(modulus) if !states.is_empty() => {
            format!("a state, counted as a number modulo {}: {}", number(modulus), numbering(states))
        }
        Domain::Modular(modulus) => format!("a number modulo {}", number(modulus)),
        Domain::Bounded(Some(least), Some(greatest)) => {
            format!("a whole number from {} to {}", number(least), number(greatest))
        }
        Domain::Bounded(Some(least), None) => {
            format!("a whole number that may not go below {}", number(least))
        }
        Domain::Bounded(None, _) => "an integer".into(),
    }
}

/// Whether it is a grid that lacks some cells, which the rules then draw.
pub fn has_gaps(board: &Board) -> bool {
    board.geometry == Geometry::Plane && (board.cells.len() as i64) < board.extent[0] * board.extent[1]
}

pub fn pieces(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    let (layout, mut blocks) = (scene.layout, Vec::new());
    if let Some(board) = &layout.board {
        blocks.push(paragraph(shape(scene, board)));
        match scene.pieces {
            Pieces::Signs => blocks.push(paragraph("Each holds a plus or a minus.")),
            Pieces::Pegs => blocks.push(paragraph("Each holds one peg or none.")),
            Pieces::Numbers => blocks.push(paragraph(format!(
                "Each holds {}.",
                holding(&layout.cell_domain, scene.cell_states())
            ))),
            Pieces::Lamps | Pieces::Squares => {}
        }
        if has_gaps(board) {
            blocks.push(Block::Figures(vec![scene.figure("", &|_| Mark::new("o", Tone::Plain))]));
        }
    }
    let tracks = (layout.cells()..layout.slots()).collect_vec();
    let kind = |slot: usize| (layout.domain(slot), scene.states(slot));
    for alike in tracks.chunk_by(|a, b| kind(*a) == kind(*b)) {
        let (also, each) =
            (if blocks.is_empty() { "" } else { "also " }, if alike.len() > 1 { "each " } else { "" });
        blocks.push(paragraph(format!(
            "We {also}keep track of {}, {each}{}.",
            scene.names(alike),
            holding(layout.domain(alike[0]), scene.states(alike[0]))
        )));
    }
    Ok(blocks)
}

fn shape(scene: &Scene<'_, '_>, board: &Board) -> String {
    let (cells, [height, width]) = (board.cells.len(), board.extent);
    let (many, nouns) = (capitalised(&spelt(cells, scene.noun())), plural(scene.noun()));
    let range = |axis: usize| {
        format!(
            "{} to {}",
            number(&board.corner[axis].into()),
            number(&(board.corner[axis] + board.extent[axis] - 1).into())
        )
    };
    let declared = scene.instance.rules().board();
    let holes = declared.iter().flat_map(|declared| &declared.without).count();
    let missing = || {
        let gone = board
            .holes()
            .into_iter()
            .filter(|[row, column]| board.geometry != Geometry::Triangle || column <= row);
        let name = |[row, column]: [i64; 2]| {
            if board.dimensions() == 1 { column.to_string() } else { tight(format!("({row}, {column})")) }
        };
        short_list(gone.map(name), "and", 8)
    };
    let without = if holes > 0 { format!(", without {}", missing()) } else { String::new() };
    let stand = if cells == 1 { "stands" } else { "stand" };
    let numbering = match board.corner {
        [1, 1] if board.dimensions() == 1 && holes == 0 => String::new(),
        _ if board.dimensions() == 1 => format!(", numbered {}", range(1)),
        [1, 1] => String::new(),
        _ => format!(", with rows {} and columns {}", range(0), range(1)),
    };
    let size = tight(format!("{height} × {width}"));
    match (board.geometry, board.wraps, declared.map(|declared| &declared.shape)) {
        (_, _, Some(Shape::Drawn(_))) if has_gaps(board) => {
            format!("The board below has {}.", count(cells, scene.noun()))
        }
        (Geometry::Line, wraps, _) => {
            format!("{many} {stand} in a {}{numbering}{without}.", if wraps { "ring" } else { "row" })
        }
        (Geometry::Plane, false, _) => format!("The board is a grid of {size} {nouns}{numbering}{without}."),
        (Geometry::Plane, true, _) => format!(
            "The board is a grid of {size} {nouns} whose opposite edges are joined{numbering}{without}."
        ),
        (Geometry::Triangle, ..) => format!(
            "{many} {stand} in a triangle of side {height}{without}. In (r, c), r counts the rows from the top and c counts from the left."
        ),
        (Geometry::Graph, ..) => {
            let edges = board
                .edges()
                .into_iter()
                .map(|[from, to]| format!("{}–{}", scene.label(from), scene.label(to)));
            format!(
                "{many} {stand} at the corners of a graph with {}{}{}.",
                spelt(edges.len(), "edge"),
                if edges.len() > 0 { ": " } else { "" },
                short_list(edges, "and", 30)
            )
        }
    }
}

/// "heaps of n and n + 34", "heaps of n each, where the number of heaps is k"
fn heaps_as_written(sizes: &NumberList, source: &str) -> String {
    let text = |entry: &Term| tight(written(entry.span, source));
    let is_alike = |entry: &Term| sizes.clause.condition.is_none() && !entry.contains(&TermKind::is_local);
    match (&sizes.entries[..], &sizes.clause.binders[..]) {
        ([only], []) => format!("one heap of {}", text(only)),
        (several, []) => format!("heaps of {}", list(several.iter().map(text), "and")),
        ([only], [Binder { source: Source::Range(first, last), .. }])
            if text(first) == "1" && is_alike(only) =>
        {
            format!("heaps of {} each, where the number of heaps is {}", text(only), text(last))
        }
        _ => format!("heaps of {}", written(sizes.span, source)),
    }
}

pub fn heaps_and_circle(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Block>> {
    let (rules, mut sentences) = (instance.rules(), Vec::new());
    if let Some(sizes) = rules.heaps().filter(|sizes| !sizes.entries.is_empty()) {
        let is_fixed = !is_varied(rules, &rules.uses.start);
        let start =
            if is_fixed { heaps(instance.start()?) } else { heaps_as_written(sizes, instance.family.source) };
        sentences.push(format!("We start with {start}. A move acts on any one heap."));
    }
    if let Some(octal) = rules.octal() {
        let allowed =
            octal.digits.iter().enumerate().filter(|(_, digit)| **digit != 0).map(|(taken, digit)| {
                let left = ["nothing", "one heap", "two heaps"]
                    .into_iter()
                    .enumerate()
                    .filter(|(bit, _)| digit >> bit & 1 == 1);
                format!("take {taken} and leave {}", list(left.map(|(_, words)| words), "or"))
            });
        sentences.push(format!("A player may {}.", allowed.format("; or ")));
    }
    if rules.circle.is_some() {
        let circle = instance.circle()?;
        let (lowest, highest) =
            (number(&circle.lowest_seat), number(&(&circle.lowest_seat + &circle.seats - Int::ONE)));
        let (step, first) = (number(&circle.step), number(&circle.first_seat));
        let opening = if circle.first_leaves {
            format!("Seat {first} leaves first")
        } else {
            format!("Seat {first} is counted “one”")
        };
        sentences.push(format!("Seats {lowest} to {highest} stand in a circle. {opening}. Whoever is counted “{step}” leaves, and counting begins again at the next seat."));
    }
    Ok(sentences.into_iter().map(paragraph).collect())
}
