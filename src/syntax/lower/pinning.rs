//! Whether a drawn move slides along the board, or is `pinned` to its top left cell.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use crate::base::diagnostic::Diagnostic;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::{
    Action, Board, Change, Clause, Edge, Effect, MoveRule, Op, Picture, Shape, Size, Term, TermKind,
};
use crate::syntax::cursor::Parsed;

/// A row and a column, counted from 0 at the top left.
type Offset = [i64; 2];

/// Writes a pinned picture out as changes, and refuses a picture that looks pinned but would slide.
pub fn settle(rule: &mut MoveRule, board: &Board) -> Parsed<()> {
    match (&rule.pinned, &rule.effect) {
        (Some(picture), _) => rule.effect = Effect::Changes(changes(picture, &board.shape)),
        (None, Effect::Picture(picture))
            if rule.edge != Edge::Clipped && looks_pinned_but_slides(picture, board) =>
        {
            let message =
                "this picture is as large as the board, but its blank edge would not keep it from sliding";
            // Alone in its row, `12` would be two entries.
            let has_long_numbers = picture.marks().any(|(_, value)| *value > 9.into());
            return Err(Diagnostic::at(picture.span, message).hint(format!(
                "to keep it where it is drawn, write `pinned` before the colon; to let it slide, trim the blank edge{}",
                if has_long_numbers { ", and write `+` before a number that is left alone in its row" } else { "" }
            )));
        }
        (None, _) => {}
    }
    Ok(())
}

/// The number of the first row and of the first column, where the board chooses them.
fn corner(shape: &Shape) -> [Option<&Term>; 2] {
    let Shape::Box { sizes, .. } = shape else { return [None; 2] };
    [1, 0].map(|from_last| sizes.iter().rev().nth(from_last)?.first.as_ref())
}

fn changes(picture: &Picture, shape: &Shape) -> Vec<Change> {
    let change = |(offset, amount): (Offset, &Int)| {
        let span = picture.rows[offset[0] as usize].span;
        let number = |value: Int| Term::new(TermKind::Number(value), span);
        let index = |(first, distance): (Option<&Term>, i64)| match (first.map_or(Some(1), literal), first) {
            (None, Some(first)) => {
                Term::new(TermKind::Apply(Op::Add, vec![first.clone(), number(distance.into())]), span)
            }
            (first, _) => number(Int::from(first.unwrap_or(1)) + Int::from(distance)),
        };
        let indices = corner(shape).into_iter().zip(offset).skip(2 - shape.dimensions()).map(index).gather();
        let targets = vec![Term::new(TermKind::Cell(indices), span)];
        Change {
            targets,
            action: Action::Add,
            is_flip: false,
            amount: number(amount.clone()),
            clause: Clause::default(),
            span,
        }
    };
    picture.marks().map(change).gather()
}

fn literal(term: &Term) -> Option<i64> {
    match &term.kind {
        TermKind::Number(number) => number.to_i64(),
        TermKind::Apply(Op::Negate, operand) => literal(operand.first()?)?.checked_neg(),
        _ => None,
    }
}

/// The height and the width, if they are written as numbers.
fn written_size(shape: &Shape) -> Option<Offset> {
    let length = |Size { first, last }: &Size| {
        literal(last)?.checked_sub(first.as_ref().map_or(Some(1), literal)?)?.checked_add(1)
    };
    match shape {
        Shape::Box { sizes, .. } => match &sizes[..] {
            [rows, columns] => Some([length(rows)?, length(columns)?]),
            _ => Some([1, length(sizes.first()?)?]),
        },
        Shape::Drawn(picture) => Some(picture.size()),
        Shape::Triangle(_) | Shape::Graph(..) | Shape::Endless(_) => None,
    }
}

/// The holes that are drawn, or written as numbers.
fn holes(board: &Board) -> HashSet<Offset> {
    let hole = |cell: &Term| {
        let TermKind::Cell(indices) = &cell.kind else { return None };
        let mut offset = [0; 2];
        for (axis, index) in [1, 0].into_iter().zip(indices.iter().rev()) {
            offset[axis] =
                literal(index)?.checked_sub(corner(&board.shape)[axis].map_or(Some(1), literal)?)?;
        }
        Some(offset)
    };
    let mut holes: HashSet<Offset> = board.without.iter().filter_map(hole).gather();
    if let Shape::Drawn(picture) = &board.shape {
        let (cells, [height, width]): (HashSet<Offset>, _) =
            (picture.marks().map(|mark| mark.0).gather(), picture.size());
        holes.extend(iproduct!(0..height, 0..width).map(Offset::from).filter(|place| !cells.contains(place)));
    }
    holes
}

fn looks_pinned_but_slides(picture: &Picture, board: &Board) -> bool {
    /// Past so many cells tried, the holes are not trusted to hold the picture still.
    const MOST_TRIED: usize = 10_000_000;

    let (size, marks) = (picture.size(), picture.marks().map(|mark| mark.0).gather_vec());
    let room = |axis: usize| {
        let (least, most) = marks.iter().map(|mark| mark[axis]).minmax().into_option()?;
        Some(-least..size[axis] - most)
    };
    let (Some(downs), Some(rights)) = (room(0), room(1)) else { return false };
    if written_size(&board.shape) != Some(size) || (downs == (0..1) && rights == (0..1)) {
        return false;
    }
    let wraps = board.shape.wraps();
    let (downs, rights) = if wraps { (0..size[0], 0..size[1]) } else { (downs, rights) };
    let (holes, mut tried) = (holes(board), 0);
    iproduct!(downs, rights).filter(|shift| *shift != (0, 0)).any(|(down, right)| {
        marks.iter().all(|[row, column]| {
            tried += 1;
            tried > MOST_TRIED || !holes.contains(&[(row + down) % size[0], (column + right) % size[1]])
        })
    })
}
