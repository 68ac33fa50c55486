//! The board and the tracked numbers.

use std::rc::Rc;

use super::{drawn, is_varied};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{self, Geometry, Instance};
use crate::prose::document::{Block, Mark, paragraph};
use crate::prose::scene::Scene;
use crate::prose::terms::Wording;
use crate::prose::text::{Text, math, say};
use crate::prose::words::{count, list, spelt, tuple};
use crate::puzzle::{Axis, Board, Look, Range, Shape, Size, Term, TermKind, Values};

/// Whether it is a grid that lacks some cells, which the rules then draw.
pub fn has_gaps(board: &model::Board) -> bool {
    board.geometry == Geometry::Plane && (board.cells.len() as i64) < board.extent[0] * board.extent[1]
}

pub fn pieces(instance: &Rc<Instance<'_>>, words: &Wording<'_>) -> Vec<Block> {
    let (rules, mut blocks) = (words.rules, Vec::new());
    if let Some(board) = rules.board() {
        blocks.push(paragraph(shape(words, board)));
        blocks.extend(in_a_cell(words, &board.values).map(paragraph));
        let scene =
            Scene::new(instance).ok().filter(|scene| scene.layout.board.as_ref().is_some_and(has_gaps));
        let figure = scene.map(|scene| scene.figure("", &|_| Mark::cell()));
        blocks.extend(match (&board.shape, figure) {
            (Shape::Drawn(picture), figure)
                if figure.as_ref().is_some_and(|figure| figure.caption.is_some())
                    || !board.without.is_empty() =>
            {
                drawn::row_by_row(
                    "With 1 for <a cell> and 0 for none, the board is:",
                    picture,
                    &Look::Numbers,
                )
            }
            (_, Some(figure)) if !is_varied(rules, &rules.uses.moves) => vec![Block::Figures(vec![figure])],
            (Shape::Drawn(_), Some(figure)) => vec![Block::Figures(vec![figure])],
            _ => Vec::new(),
        });
    }
    let described = rules
        .tracks()
        .iter()
        .enumerate()
        .filter(|_| !rules.is_tiling())
        .map(|(index, track)| {
            let held = match words.counts_pieces(Some(index)) {
                true => say!(
                    "a number of <pegs>{}",
                    bounds(words, &track.values).map(|bounds| say!(", {}", bounds))
                ),
                false => holding(words, &track.values),
            };
            (held, Text::name(&track.name.text))
        })
        .gather_vec();
    for alike in described.chunk_by(|a, b| a.0 == b.0) {
        let (also, each) = (
            (!blocks.is_empty() || rules.is_written()).then_some("also "),
            (alike.len() > 1).then_some("each "),
        );
        let names = list(alike.iter().map(|(_, name)| name), "and");
        blocks.push(paragraph(say!("We {}keep track of {}, {}{}.", also, names, each, alike[0].0)));
    }
    blocks
}

fn in_a_cell(words: &Wording<'_>, values: &Values) -> Option<Text> {
    Some(match (&values.look, &values.range, words.piece()) {
        (Look::Squares, ..) => return None,
        (Look::Lamps, ..) if words.rules.story.cell.is_none() => return None,
        (Look::Lamps, ..) => "Each is on or off.".into(),
        (Look::States(_), ..) => say!("Each is {}.", holding(words, values)),
        (Look::Pegs, ..) => "Each holds one <peg> or none.".into(),
        (_, _, Some(_)) => {
            say!("Each holds {} <pegs>.", bounds(words, values).unwrap_or("any number of".into()))
        }
        _ => say!("Each holds {}.", holding(words, values)),
    })
}

/// "from 0 to 3", unless any number of pieces is allowed.
fn bounds(words: &Wording<'_>, values: &Values) -> Option<Text> {
    match &values.range {
        Range::Between(least, Some(most)) => {
            Some(say!("from {} to {}", words.formula(least), words.formula(most)))
        }
        Range::Between(least, None) if !least.as_number().is_some_and(Int::is_zero) => {
            Some(say!("at least {}", words.formula(least)))
        }
        _ => None,
    }
}

pub fn holding(words: &Wording<'_>, values: &Values) -> Text {
    match (&values.look, &values.range) {
        (Look::Lamps, _) => "on (1) or off (0)".into(),
        (Look::Signs, _) => "a plus or a minus".into(),
        (Look::States(states), _) => list(states.iter().map(|state| Text::name(state)), "or"),
        (_, Range::Modulo(modulus)) => say!("a number modulo {}", words.formula(modulus)),
        (_, Range::Between(least, Some(most))) => {
            say!("a whole number from {} to {}", words.formula(least), words.formula(most))
        }
        (_, Range::Between(least, None)) => {
            say!("a whole number that may not go below {}", words.formula(least))
        }
        (_, Range::Integers) => "an integer".into(),
        (_, Range::Fractions) => "a whole number or a fraction".into(),
    }
}

fn shape(words: &Wording<'_>, board: &Board) -> Text {
    let noun = words.noun();
    let so_many = |amount: &Term| match amount.as_number().and_then(|amount| amount.to_usize()) {
        Some(1) => say!("There is one {}", noun),
        Some(amount) => say!("There are {}", spelt(amount, &noun)),
        None => say!("There are {}\u{A0}{}", words.formula(amount), noun.many),
    };
    let lowest = |size: &Size| size.first.as_ref().map_or(math!("1"), |first| words.formula(first));
    let range = |size: &Size| say!("{} to {}", lowest(size), words.formula(&size.last));
    let indices = |hole: &Term| {
        if let TermKind::Cell(indices) = &hole.kind { words.formulas(indices) } else { Vec::new() }
    };
    let holes = list(board.without.iter().map(|hole| tuple(indices(hole))), "and");
    let which = if board.without.len() == 1 { &noun.one } else { &noun.many };
    let without = (!holes.is_empty()).then(|| match board.shape.dimensions() {
        1 => say!(", without {}\u{A0}{}", which, holes),
        3 => say!(", without the {} whose layer, row and column are {}", which, holes),
        _ => say!(", without the {} whose row and column are {}", which, holes),
    });
    match &board.shape {
        Shape::Box { sizes, wraps } => match &sizes[..] {
            [only] => {
                let line = if *wraps { "ring" } else { "row" };
                let cells =
                    if only.first.is_some() { say!("There are {}", noun.many) } else { so_many(&only.last) };
                let round =
                    wraps.then(|| say!("; after {} comes {} again", words.formula(&only.last), lowest(only)));
                say!("{} in a {}, numbered {}{}{}.", cells, line, range(only), without, round)
            }
            [layers, rows, columns] if sizes.iter().any(|size| size.first.is_some()) => say!(
                "The board is a box of {} with layers {}, rows {} and columns {}{}.",
                noun.many,
                range(layers),
                range(rows),
                range(columns),
                without
            ),
            [layers, rows, columns] => say!(
                "The board is a box of ${} × {} × {}$ {}{}.",
                words.formula(&layers.last),
                words.formula(&rows.last),
                words.formula(&columns.last),
                noun.many,
                without
            ),
            _ => {
                let cells = match [&sizes[0], &sizes[1]] {
                    [Size { first: None, last: rows }, Size { first: None, last: columns }] => {
                        say!("${} × {}$ {}", words.formula(rows), words.formula(columns), noun.many)
                    }
                    [rows, columns] => {
                        say!("{} with rows {} and columns {}", noun.many, range(rows), range(columns))
                    }
                };
                say!(
                    "The board is a grid of {}{}{}.",
                    cells,
                    wraps.then_some(" whose opposite edges are joined"),
                    without
                )
            }
        },
        Shape::Endless(axes) => {
            let numbered = |[first, last]: &Axis| match [first, last]
                .map(|end| end.as_ref().map(|end| words.formula(end)))
            {
                [Some(first), Some(last)] => say!("from {} to {}", first, last),
                [Some(first), None] => say!("from {} onwards", first),
                _ => "by all the integers".into(),
            };
            match &axes[..] {
                [[None, None], [None, None]] => {
                    say!("The board is a grid of {} that is endless in all directions{}.", noun.many, without)
                }
                [rows, columns] => say!(
                    "The board is an endless grid of {}, with its rows numbered {} and its columns {}{}.",
                    noun.many,
                    numbered(rows),
                    numbered(columns),
                    without
                ),
                _ => {
                    say!("The {} form an endless row, numbered {}{}.", noun.many, numbered(&axes[0]), without)
                }
            }
        }
        Shape::Triangle(side) => {
            say!("The {} form a triangle of side {}{}.", noun.many, words.formula(side), without)
        }
        Shape::Graph(corners, edges) => {
            let each =
                edges.iter().map(|[from, to]| math!("({}, {})", words.formula(from), words.formula(to)));
            let listed = (!edges.is_empty()).then(|| say!(": {}", list(each, "and")));
            say!(
                "{}, numbered 1 to {}{}, with {} between them{}.",
                so_many(corners),
                words.formula(corners),
                without,
                spelt(edges.len(), "edge"),
                listed
            )
        }
        Shape::Drawn(picture) => match (picture.size(), picture.marks().count()) {
            ([rows, columns], cells) if cells as i64 == rows * columns => {
                say!("The board is a grid of ${} × {}$ {}{}.", rows, columns, noun.many, without)
            }
            (_, cells) => say!("The board below has {}{}.", count(cells, noun), without),
        },
    }
}
