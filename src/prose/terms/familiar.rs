//! Sums that have a name in plain words, such as a perimeter.

use super::written::in_quotes;
use super::{Wording, state_name};
use crate::base::int::Int;
use crate::prose::text::{Text, say};
use crate::puzzle::{Binder, Look, Name, Op, Shape, Source, Term, TermKind};

/// Whether the indices are these names, and nothing else.
fn are_names<'n>(indices: &[Term], names: impl Iterator<Item = &'n Name>) -> bool {
    indices.iter().all(|index| index.kind.is_local())
        && indices.iter().map(Term::to_string).eq(names.map(|name| name.text.clone()))
}

/// Whether the two terms are the cells of each pair of neighbours: once along the edges, and else once in each order.
fn are_neighbours(cells: &[Term], binders: &[Binder]) -> bool {
    let [Term { kind: TermKind::Cell(one), .. }, Term { kind: TermKind::Cell(other), .. }] = cells else {
        return false;
    };
    match binders {
        [Binder { source: Source::Edges, names, .. }] => {
            names[0].key != names[1].key
                && are_names(one, names[..1].iter())
                && are_names(other, names[1..].iter())
        }
        [
            Binder { source: Source::Board, names, .. },
            Binder { source: Source::Neighbours(centre), names: beside, .. },
        ] => {
            let are_apart = beside.iter().all(|name| names.iter().all(|other| other.key != name.key));
            are_apart
                && are_names(one, names.iter())
                && are_names(centre, names.iter())
                && are_names(other, beside.iter())
        }
        _ => false,
    }
}

impl Wording<'_> {
    /// 4 · total − Σ a(p) · a(q), over the neighbours of a plain grid whose cells hold 0 or 1.
    fn perimeter(&self, parts: &[Term]) -> Option<Text> {
        let board = self
            .rules
            .board()
            .filter(|board| matches!(&board.shape, Shape::Box { sizes, wraps: false } if sizes.len() == 2))?;
        let [TermKind::Apply(Op::Multiply, sides), TermKind::Apply(Op::Negate, shared)] =
            [&parts.first()?.kind, &parts.get(1)?.kind]
        else {
            return None;
        };
        let TermKind::Over(Op::Add, pair, clause) = &shared[0].kind else { return None };
        let is_so = parts.len() == 2
            && matches!(&sides[..], [four, total] if four.as_number() == Some(&4.into()) && matches!(total.kind, TermKind::Total))
            && matches!(&pair.kind, TermKind::Apply(Op::Multiply, cells) if are_neighbours(cells, &clause.binders))
            && clause.condition.is_none();
        let region = match &board.values.look {
            Look::Pegs => "that hold <a peg>".into(),
            look @ (Look::Lamps | Look::Signs | Look::States(_)) if look.states().len() <= 2 => {
                say!("that are {}", state_name(look, &Int::ONE)?)
            }
            _ => return None,
        };
        is_so.then(|| {
            say!(
                "the perimeter of the <cells> {} (4 for each, less 2 for each side that two of them share)",
                region
            )
        })
    }

    /// "the row of the <peg>"
    pub fn place_of_the_piece(&self, axis: usize) -> Text {
        match self.rules.board().map(|board| board.shape.dimensions()) {
            Some(2) => say!("the {} of the <peg>", ["row", "column"][axis]),
            Some(3) => say!("the {} coordinate of the <peg>", ["first", "second", "third"][axis]),
            _ => "the number of the <cell> that has the <peg>".into(),
        }
    }

    pub(super) fn familiar(&self, term: &Term) -> Option<Text> {
        let (op, body, clause) = match &term.kind {
            TermKind::Apply(Op::Add, parts) if term.name.is_none() => return self.perimeter(parts),
            TermKind::Over(op, body, clause) if clause.condition.is_none() => (op, body, clause),
            _ => return None,
        };
        match (op, &body.kind, &clause.binders[..]) {
            (Op::Count, TermKind::Compare(cells, ops), binders) if are_neighbours(cells, binders) => {
                let stand = match ops[0] {
                    Op::Equal => "agree",
                    Op::Unequal => "differ",
                    _ => return None,
                };
                let twice = (binders.len() > 1).then_some("twice ");
                Some(self.with_neighbours(say!("{}the number of pairs of neighbours that {}", twice, stand)))
            }
            (Op::Add, _, [Binder { source: Source::Letters(side, letters), names, .. }])
                if are_names(std::slice::from_ref(body), names.iter()) =>
            {
                let letters =
                    side.first(letters.iter().map(|letter| in_quotes(&letter.to_string())).collect());
                Some(say!(
                    "the number of pairs of letters in which {} stands somewhere before {}",
                    letters[0].clone(),
                    letters[1].clone()
                ))
            }
            _ => None,
        }
    }
}
