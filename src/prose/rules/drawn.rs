//! Moves and tiles that are drawn, and pictures that are too large to draw.

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Block, Figure, FigureRow, paragraph};
use crate::prose::pictures::{drawn_move, is_shown_before_and_after, row};
use crate::prose::scene::moves::{change_mark, kind};
use crate::prose::terms::{Wording, as_number, state_name};
use crate::prose::text::{Joined, Text, in_full, say};
use crate::prose::words::{list, spelt};
use crate::puzzle::{Edge, Entry, Look, MoveRule, Picture};

/// A larger picture is listed instead.
const LONGEST_SIDE: i64 = 30;

/// The entries of each row, as the names of states if they are such.
pub fn rows_in_words(picture: &Picture, look: &Look) -> Vec<Text> {
    let named = |value: Int| state_name(look, &value).unwrap_or_else(|| in_full(&value));
    let entry = |entry: &Entry| entry.value().map_or("anything".into(), named);
    picture.rows.iter().map(|row| row.entries.iter().map(entry).joined(", ")).gather()
}

/// Every entry of a picture, in words.
pub fn row_by_row(opening: impl Into<Text>, picture: &Picture, look: &Look) -> Vec<Block> {
    let rows = rows_in_words(picture, look).into_iter().zip(1usize..);
    vec![paragraph(opening), Block::Items(rows.map(|(row, place)| say!("Row {}: {}.", place, row)).gather())]
}

/// What the picture does and where it may lie.
pub fn placing(words: &Wording<'_>, rule: &MoveRule, picture: &Picture) -> Text {
    let (noun, is_tiling) = (words.noun(), words.rules.is_tiling());
    let ways = [("turned", rule.rotated), ("mirrored", rule.reflected)];
    let ways = list(ways.iter().filter(|way| way.1).map(|way| way.0), "or");
    let ways = (!ways.is_empty()).then(|| say!(", {} at will", ways));
    let what = match words.rules.look() {
        Look::Squares => "the shape below".into(),
        look if look.is_switch() && picture.marks().all(|(_, value)| value.is_one()) => {
            say!("flip the {} of the shape below", noun.many)
        }
        _ => with_pieces(words, picture)
            .map_or("make the changes drawn below".into(), |deed| deed + ", as drawn below"),
    };
    match rule.edge {
        _ if rule.pinned.is_some() => {
            say!("{}, in one place only, with the picture’s top left corner on the board’s", what)
        }
        Edge::Clipped => say!("{}{}, centred on any {}", what, ways, noun),
        _ if is_tiling => say!("{}{}", what, ways),
        _ => say!("{}{}, wherever that fits", what, ways),
    }
}

/// What a picture does with pieces, if it only takes and puts single ones.
fn with_pieces(words: &Wording<'_>, picture: &Picture) -> Option<Text> {
    let (noun, piece, is_single) = (words.noun(), words.piece()?, *words.rules.look() == Look::Pegs);
    let changes: Vec<i64> = picture
        .marks()
        .map(|(_, value)| value.to_i64().filter(|value| value.abs() == 1))
        .gather::<Option<_>>()?;
    let [taken, put] = [-1, 1].map(|wanted| changes.iter().filter(|change| **change == wanted).count());
    let target = if is_single { say!("an empty {}", noun) } else { say!("another {}", noun) };
    Some(match (&changes[..], taken, put) {
        ([-1, -1, 1] | [1, -1, -1], ..) if is_single && matches!(picture.size(), [1, 3] | [3, 1]) => {
            say!("jump <a peg> over a neighbour to {}, and remove that neighbour", target)
        }
        (_, 0, 0) => return None,
        (_, 1, 1) => say!("move <a peg> to {}", target),
        (_, _, 0) => say!("remove {}", spelt(taken, piece)),
        (_, 0, _) => say!("add {}", spelt(put, piece)),
        _ => say!("remove {} and add {}", spelt(taken, &piece), spelt(put, &piece)),
    })
}

/// The pictures of all the moves, and how to read them.
pub fn figures(words: &Wording<'_>) -> Vec<Block> {
    let rules = words.rules;
    let pictures = rules.moves.iter().enumerate().filter_map(|(index, rule)| Some((index, rule.picture()?)));
    let fits = |(_, picture): &(usize, &Picture)| {
        picture.size().iter().all(|side| *side <= LONGEST_SIDE)
            && picture.marks().all(|(_, value)| value.bits() <= 64)
    };
    let (small, large): (Vec<_>, Vec<_>) = pictures.partition(fits);
    let figure = |(index, picture): &(usize, &Picture)| {
        let row = |entries: &[Entry]| FigureRow {
            label: String::new(),
            marks: (0..)
                .step_by(2)
                .zip(
                    entries.iter().map(|entry| change_mark(rules.look(), &entry.value().unwrap_or_default())),
                )
                .gather(),
        };
        let rows = picture.rows.iter().map(|line| row(&line.entries)).gather_vec();
        Figure {
            caption: (rules.moves.len() > 1).then(|| kind(rules, *index)),
            drawing: Some(drawn_move(rules.look(), picture)),
            rows,
        }
    };
    let has_numbers = |(_, picture): &(usize, &Picture)| {
        picture.marks().any(|(_, value)| change_mark(rules.look(), value).shade.is_none())
    };
    let key = small.iter().any(has_numbers).then(|| {
        let numbers = match words.piece() {
            Some(piece) => say!(
                "A number in a picture says how many {} that {} gains or loses.",
                piece.many,
                words.noun()
            ),
            None => as_number(rules.look(), say!("A number in a picture is added to that {}.", words.noun())),
        };
        match small.iter().all(|(_, picture)| is_shown_before_and_after(rules.look(), picture)) {
            true => Text::by_figure(
                numbers,
                say!("A picture shows the {} before the move and after it.", words.noun().many),
            ),
            false => numbers,
        }
    });
    let listed = large.iter().flat_map(|(index, picture)| {
        row_by_row(say!("The picture for {} is:", kind(rules, *index)), picture, &Look::Numbers)
    });
    row(small.iter().map(figure)).into_iter().chain(key.map(paragraph)).chain(listed).gather()
}
