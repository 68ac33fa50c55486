//! Lowers rectangles and bricks, and counts the tiles whose number is given.

use super::Lowering;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::{
    Binder, Clause, Effect, Entry, Look, Name, Op, Picture, PictureRow, Range, Source, Term, TermKind, Track,
    Values,
};
use crate::syntax::cursor::Parsed;
use crate::syntax::tree::{self, Expr, ExprKind, File};

/// A larger rectangle is not written out as a picture.
const MOST_DRAWN: usize = 400;

/// The tiles whose number is given, each with its place among all.
fn counted(file: &File) -> impl Iterator<Item = (usize, &tree::MoveRule)> {
    file.moves.iter().enumerate().filter(|(_, rule)| !rule.copies.is_empty())
}

/// As a term reads it: by the tile's name, if that tells it from the others.
fn written(file: &File, index: usize) -> String {
    let is_alone =
        |name: &&String| file.moves.iter().filter(|other| other.name.as_ref() == Some(name)).count() == 1;
    match file.moves[index]
        .name
        .as_ref()
        .filter(is_alone)
        .filter(|name| !name.contains(['"', '\\', '“', '”']))
    {
        Some(name) => format!("copies(\"{name}\")"),
        None => format!("copies({})", index + 1),
    }
}

pub fn counter_of(file: &File, index: usize) -> Option<usize> {
    counted(file).position(|(other, _)| other == index)
}

pub fn counters(file: &File) -> Vec<Track> {
    let counter = |(index, rule): (usize, &tree::MoveRule)| {
        let range = Range::Between(Term::new(TermKind::Number(Int::ZERO), rule.span), None);
        Track {
            name: Name { text: written(file, index), key: String::new(), span: rule.span },
            values: Values { range, look: Look::Numbers },
        }
    };
    counted(file).map(counter).gather()
}

impl Lowering<'_> {
    /// A rectangle whose sides are written as numbers is a picture like any other.
    pub(super) fn block(&mut self, sides: &[Expr]) -> Parsed<Effect> {
        let (span, sides) = (
            sides[0].span.to(sides[sides.len() - 1].span),
            self.all_typed(sides, crate::puzzle::Type::Number)?,
        );
        let lengths: Option<Vec<usize>> = sides.iter().map(|side| side.as_number()?.to_usize()).gather();
        Ok(match lengths.as_deref() {
            Some(&[rows, columns]) if (1..=MOST_DRAWN).contains(&rows.saturating_mul(columns)) => {
                let row = PictureRow { entries: vec![Entry::Value(Int::ONE); columns], whole: None, span };
                Effect::Picture(Picture { rows: vec![row; rows], span })
            }
            _ => Effect::Block(sides),
        })
    }

    fn counter(&self, index: usize, span: Span) -> Option<Term> {
        Some(Term {
            kind: TermKind::Track(counter_of(self.file, index)?),
            name: Some(written(self.file, index).into()),
            span,
        })
    }

    /// `copies("T")`, or `copies(2)` for the second tile.
    pub(super) fn copies(&self, tile: &Expr, span: Span) -> Parsed<Term> {
        let index = match &tile.kind {
            ExprKind::Text(name) => self.file.moves.iter().position(|rule| rule.name.as_ref() == Some(name)),
            ExprKind::Number(number) => number.to_usize().and_then(|number| number.checked_sub(1)),
            _ => None,
        };
        index.and_then(|index| self.counter(index, span)).ok_or_else(|| {
            Diagnostic::at(span, "no such tile is counted")
                .hint("name a tile that has `exactly`, `at most` or `at least`, as in `copies(\"T\")`; `at least 0` only counts it")
        })
    }

    /// Every square is covered, and each count is as given. `None` if none is given.
    pub(super) fn goal_of_a_tiling(&mut self, span: Span) -> Parsed<Option<Term>> {
        let (term, file) = (|kind| Term::new(kind, span), self.file);
        let letters = &["x", "y", "z"][..self.dimensions()];
        let indices = letters.iter().enumerate().map(|(place, letter)| Term {
            kind: TermKind::Local(place),
            name: Some((*letter).into()),
            span,
        });
        let is_covered = TermKind::Compare(
            vec![term(TermKind::Cell(indices.gather())), term(TermKind::Number(Int::ONE))],
            vec![Op::Equal],
        );
        let names = letters
            .iter()
            .map(|letter| Name { text: (*letter).into(), key: (*letter).into(), span })
            .gather();
        let binders = vec![Binder { names, sets: vec![None; letters.len()], source: Source::Board, span }];
        let mut demands = vec![term(TermKind::Over(
            Op::And,
            term(is_covered).into(),
            Clause { binders, condition: None }.into(),
        ))];
        for (index, rule) in counted(file) {
            for (op, number) in &rule.copies {
                let sides = self.counter(index, number.span).into_iter().chain([self.number(number)?]);
                demands.push(term(TermKind::Compare(sides.gather(), vec![*op])));
            }
        }
        Ok((demands.len() > 1).then(|| term(TermKind::Apply(Op::And, demands))))
    }
}
