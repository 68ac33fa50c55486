//! Clauses as a term.

use super::Variable;
use super::atom::{Atom, Test};
use super::choice::Description;
use super::cover::Clause;
use crate::base::gather::Gather;
use crate::prose::expression::{apply, joined};
use crate::puzzle::{Op, Term};

pub fn described(
    description: &Description,
    atoms: &[Atom<'_>],
    variables: &[Variable],
    letter: &Term,
) -> Term {
    let term = |clauses: &[Clause], is_denied| {
        let clauses =
            clauses.iter().cloned().ordered_by_key(|clause| (clause.len(), clause.clone())).gather();
        Clauses { atoms, variables, letter, is_denied }.term(clauses)
    };
    let Description { rule, is_denied, holes, extras, .. } = description;
    let general = [term(rule, *is_denied)].into_iter().chain((!holes.is_empty()).then(|| term(holes, true)));
    let extras = (!extras.is_empty()).then(|| term(extras, false));
    joined(Op::Or, [joined(Op::And, general.gather())].into_iter().chain(extras).gather())
}

/// Says that one of some clauses holds; or, if `is_denied`, that none does.
struct Clauses<'w> {
    atoms: &'w [Atom<'w>],
    variables: &'w [Variable],
    letter: &'w Term,
    is_denied: bool,
}

impl Clauses<'_> {
    /// Shared atoms are factored out.
    fn term(&self, mut clauses: Vec<Clause>) -> Term {
        let (outer, inner) = if self.is_denied { (Op::And, Op::Or) } else { (Op::Or, Op::And) };
        let mut parts = Vec::new();
        while let Some(first) = clauses.first().cloned() {
            let sharing = |atom: &usize| {
                clauses.iter().filter(|clause| clause.len() > 1 && clause.contains(atom)).count()
            };
            let common = first.iter().copied().rev().max_by_key(sharing).filter(|atom| sharing(atom) > 1);
            match common.filter(|_| first.len() > 1) {
                Some(common) => {
                    let mut group = clauses
                        .extract_if(.., |clause| clause.len() > 1 && clause.contains(&common))
                        .gather_vec();
                    group.iter_mut().for_each(|clause| clause.retain(|atom| *atom != common));
                    parts.push(joined(inner, vec![self.atom(common), self.term(group)]));
                }
                None => parts.push(self.clause(&clauses.remove(0), inner)),
            }
        }
        joined(outer, parts)
    }

    fn clause(&self, clause: &[usize], joint: Op) -> Term {
        let atoms = clause.iter().map(|atom| self.atoms[*atom]).gather_vec();
        let is_equation = |atom: &Atom<'_>| matches!(atom.test, Test::Equals(_)) && !atom.is_denied;
        if self.is_denied && atoms.len() > 1 && atoms.iter().all(is_equation) {
            let each = atoms.iter().map(|atom| atom.term(self.variables, self.letter));
            return apply(Op::Not, [joined(Op::And, each.gather())]);
        }
        joined(joint, clause.iter().map(|atom| self.atom(*atom)).gather())
    }

    fn atom(&self, place: usize) -> Term {
        let atom = self.atoms[place];
        if self.is_denied { atom.denied() } else { atom }.term(self.variables, self.letter)
    }
}
