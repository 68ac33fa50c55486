//! Clauses as an expression of the puzzle language.

use itertools::Itertools;

use super::Variable;
use super::atom::{Atom, Test};
use super::choice::Description;
use super::cover::Clause;

pub fn described(
    description: &Description,
    atoms: &[Atom<'_>],
    variables: &[Variable],
    letter: &str,
) -> String {
    let text = |clauses: &[Clause], is_denied| Wording { atoms, variables, letter, is_denied }.text(clauses);
    let Description { rule, is_denied, holes, extras, .. } = description;
    let mut general = text(rule, *is_denied);
    if !holes.is_empty() {
        let joined = [general, text(holes, true)].map(|own| bracketed(own.clone(), has_outer(&own, " or ")));
        general = joined.join(" and ");
    }
    if extras.is_empty() {
        return general;
    }
    [general, text(extras, false)].map(|own| bracketed(own.clone(), has_outer(&own, " and "))).join(" or ")
}

/// Whether the word stands outside all brackets.
fn has_outer(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| text[..at].matches('(').count() == text[..at].matches(')').count())
}

/// Writes that one of some clauses holds; or, if `is_denied`, that none does.
struct Wording<'w> {
    atoms: &'w [Atom<'w>],
    variables: &'w [Variable],
    letter: &'w str,
    is_denied: bool,
}

impl Wording<'_> {
    fn text(&self, clauses: &[Clause]) -> String {
        self.parts(clauses.iter().cloned().sorted_by_key(|own| (own.len(), own.clone())).collect()).0
    }

    /// The text, and whether it needs brackets beside an atom of a clause. Shared atoms are factored out.
    fn parts(&self, mut clauses: Vec<Clause>) -> (String, bool) {
        let (outer, inner) = if self.is_denied { (" and ", " or ") } else { (" or ", " and ") };
        let mut parts = Vec::new();
        while let Some(first) = clauses.first().cloned() {
            let sharing =
                |atom: &usize| clauses.iter().filter(|own| own.len() > 1 && own.contains(atom)).count();
            let common = first.iter().copied().rev().max_by_key(sharing).filter(|atom| sharing(atom) > 1);
            match common.filter(|_| first.len() > 1) {
                Some(common) => {
                    let mut group =
                        clauses.extract_if(.., |own| own.len() > 1 && own.contains(&common)).collect_vec();
                    group.iter_mut().for_each(|own| own.retain(|atom| *atom != common));
                    let (rest, has_parts) = self.parts(group);
                    parts.push((format!("{}{inner}{}", self.atom(common), bracketed(rest, has_parts)), true));
                }
                None => parts.push(self.clause(&clauses.remove(0), inner)),
            }
        }
        let has_parts = parts.len() > 1;
        let mut texts =
            parts.into_iter().map(|(text, is_compound)| bracketed(text, is_compound && has_parts));
        (texts.join(outer), has_parts)
    }

    /// The text, and whether it needs brackets beside another clause.
    fn clause(&self, clause: &[usize], joint: &str) -> (String, bool) {
        let atoms = clause.iter().map(|atom| self.atoms[*atom]).collect_vec();
        let is_equation = |atom: &Atom<'_>| matches!(atom.test, Test::Equals(_)) && !atom.is_denied;
        if self.is_denied && atoms.len() > 1 && atoms.iter().all(is_equation) {
            let mut texts = atoms.iter().map(|atom| atom.text(self.variables, self.letter));
            return (format!("not ({})", texts.join(" and ")), false);
        }
        (clause.iter().map(|atom| self.atom(*atom)).join(joint), clause.len() > 1)
    }

    fn atom(&self, place: usize) -> String {
        let atom = self.atoms[place];
        if self.is_denied { atom.denied() } else { atom }.text(self.variables, self.letter)
    }
}

fn bracketed(text: String, is_needed: bool) -> String {
    if is_needed { format!("({text})") } else { text }
}
