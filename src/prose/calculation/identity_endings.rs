//! What the quantities of the rule Identity are at the start, and why no goal position agrees with that.

use super::identity::{of_entries, substituted};
use super::kept::is_about;
use super::{Teller, as_always};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::PLACE;
use crate::kernel::{Atom, Ending, Followed, Meaning, Multiplied, Poly, Ratio, Unlike, Var, standing};
use crate::prose::expression::{apply, compare, constant, over, variable, weighted};
use crate::prose::text::{Text, say};
use crate::prose::words::{count, list};
use crate::puzzle::{Op, Query, Source, Term, TermKind};

/// Without the numbers and the unknowns that every term has.
fn reduced(Ratio(sides): &Ratio) -> [Poly; 2] {
    let terms = || sides.iter().flat_map(Poly::terms);
    let mut common = terms().next().map(|(factors, _)| factors.clone()).unwrap_or_default();
    for (factors, _) in terms() {
        let mut left = factors.clone();
        common
            .retain(|atom| left.iter().position(|own| own == atom).map(|place| left.remove(place)).is_some());
    }
    let divisor = terms().fold(Int::ZERO, |gcd, (_, size)| gcd.gcd(size));
    let divisor = if sides[1].terms().all(|(_, size)| size.is_negative()) { -divisor } else { divisor };
    let term = |(factors, size): (&Vec<_>, &Int)| {
        let mut left = factors.clone();
        for atom in &common {
            left.iter().position(|own| own == atom).map(|place| left.remove(place));
        }
        Poly::monomial(left, size.div_floor(&divisor))
    };
    sides.each_ref().map(|side| side.terms().map(term).sum())
}

/// A factor and a term, with no minus sign at the front of the term.
fn signed(sign: Int, mut term: Term) -> (Int, Option<Term>) {
    let TermKind::Apply(Op::Ratio, sides) = &mut term.kind else { return (sign, Some(term)) };
    match &sides[0].kind {
        TermKind::Apply(Op::Negate, inner) => sides[0] = inner[0].clone(),
        TermKind::Number(top) if top.is_negative() => sides[0] = constant(top.abs()),
        _ => return (sign, Some(term)),
    }
    (-sign, Some(term))
}

impl Teller<'_> {
    /// `None` if it has an unknown with no name.
    fn fraction(&self, ratio: &Ratio) -> Option<Term> {
        let has_no_name =
            |atom: &Atom| matches!(atom, Atom::Var(Var { meaning: Meaning::Any | Meaning::Unseen, .. }));
        if let Some(number) = ratio.as_number() {
            return Some(constant(number));
        }
        let [top, bottom] =
            Some(reduced(ratio)).filter(|sides| !sides.iter().any(|side| side.contains(&has_no_name)))?;
        let whole = self.formulas.plain(&top)?;
        Some(if bottom.is_one() { whole } else { apply(Op::Ratio, [whole, self.formulas.plain(&bottom)?]) })
    }

    /// The quantity with the file's list in place of the blackboard, if that is one range.
    fn over_the_start(&self, quantity: &Term) -> Option<Term> {
        let list = self.words.rules.blackboard().filter(|list| list.more.is_none())?;
        let ([entry], [binder]) = (&list.entries[..], &list.clause.binders[..]) else { return None };
        let op = match quantity.kind {
            TermKind::Total => Op::Add,
            TermKind::Over(op, ..) => op,
            _ => return None,
        };
        let (letter, term) =
            (variable(&binder.names[0].text), of_entries(quantity, std::slice::from_ref(entry)));
        matches!(binder.source, Source::Range(..))
            .then(|| over(op, term, &[&letter], binder.source.clone(), None))
    }

    fn first_value(&self, followed: &Followed, ending: &Ending, place: usize) -> Option<Term> {
        self.fraction(&ending.at_the_start[place]).or_else(|| self.over_the_start(&followed.quantity))
    }

    /// "At the start it is the product of the 1/i + 1. Each factor is …, so all cancel but n + 1."
    pub(super) fn at_the_start_of(&self, followed: &Followed, ending: &Ending, place: usize) -> Text {
        let (words, value) = (self.words, self.first_value(followed, ending, place));
        let (Some(value), written_out) = (value, self.over_the_start(&followed.quantity)) else {
            return "So it is what it was at the start.".into();
        };
        let Some(all @ Term { kind: TermKind::Over(op, term, clause), .. }) = &written_out else {
            return say!("At the start it is {}.", words.formula(&value));
        };
        let Some((_, partial)) = ending.partial.iter().find(|(own, _)| own == op) else {
            let letter = variable(&clause.binders[0].names[0].text);
            let simpler = ending.terms[place]
                .as_ref()
                .and_then(|term| self.fraction(term))
                .map(|term| over(*op, term, &[&letter], clause.binders[0].source.clone(), None));
            let [all, value] = [simpler.as_ref().unwrap_or(all), &value].map(|each| words.formula(each));
            return match all == value || term.as_number().is_some() {
                true => say!("At the start it is {}.", value),
                false => say!("At the start it is {}, which is {}.", all, value),
            };
        };
        let letter = variable(&clause.binders[0].names[0].text);
        let at = |place: Term| {
            substituted(partial, &|part| (part.name.as_deref() == Some(PLACE)).then(|| place.clone()))
        };
        let (now, before) =
            (at(letter.clone()), at(weighted(vec![(Int::ONE, Some(letter)), (Int::MINUS_ONE, None)])));
        let (each, step) = match op {
            Op::Add => {
                let sides =
                    [(Int::ONE, now), (Int::MINUS_ONE, before)].map(|(sign, side)| signed(sign, side));
                ("term", weighted(sides.into()))
            }
            _ => ("factor", apply(Op::Ratio, [now, before])),
        };
        say!(
            "At the start it is {}. Since {}, each {} cancels with the next, and what remains is {}.",
            words.formula(all),
            words.formula(&compare(term, Op::Equal, step)),
            each,
            words.formula(&value)
        )
    }

    fn unlike(&self, quantities: &[Multiplied], ending: &Ending, kind: &Unlike) -> Option<Text> {
        let only = (quantities.len() == 1).then_some(0);
        if let Some(place) = kind.solved.as_ref().map(|solved| solved.0).or(only).filter(|_| kind.is_lone) {
            let followed = &quantities[place].followed;
            let solved = kind.solved.as_ref().and_then(|(_, op, value)| Some((*op, self.fraction(value)?)));
            let (stands, first) = (standing(followed.trend?), self.first_value(followed, ending, place)?);
            return Some(self.last_entry(&followed.quantity, stands, first, solved));
        }
        let (words, is_written) = (self.words, self.words.rules.blackboard().is_some());
        let value = |(each, value): (&Multiplied, &Ratio)| {
            each.followed.trend?;
            let value =
                value.as_number().map(constant).or_else(|| self.fraction(value).filter(|_| is_written))?;
            Some((self.name(&each.followed.quantity), words.formula(&value)))
        };
        let values = quantities.iter().zip(&kind.values).map(value).gather::<Option<Vec<_>>>()?;
        let is_size = |atom: &Atom| matches!(atom, Atom::Var(Var { meaning: Meaning::Size, .. }));
        let size = kind
            .values
            .iter()
            .flat_map(|value| &value.0)
            .any(|side| side.contains(&is_size))
            .then(|| say!(", with {} <cells>,", words.formula(&self.formulas.size())));
        Some(match &values[..] {
            [] => return None,
            [(_, value)] => say!("In {}{} it is {}.", self.goal(), size, value),
            _ => say!(
                "In {}{} {}. These cannot all be as they are at the start.",
                self.goal(),
                size.unwrap_or(",".into()),
                list(values.iter().map(|(name, value)| say!("{} is {}", name, value)), "and")
            ),
        })
    }

    pub(super) fn no_goal_agrees(
        &self,
        quantities: &[Multiplied],
        is_positive: bool,
        ending: &Ending,
    ) -> Vec<Text> {
        let always =
            self.aim.subject.as_ref().and_then(as_always).filter(|_| self.aim.query == Query::Reachable);
        let is_kept = |each: &Multiplied| {
            always.is_some_and(|always| {
                always.to_string() == each.followed.quantity.to_string()
                    || is_about(always, &each.followed.quantity)
            })
        };
        let rules = self.words.rules;
        let is_never_barred =
            rules.blackboard().is_some() && rules.moves.iter().all(|rule| rule.clause.condition.is_none());
        let told = match &ending.kinds[..] {
            [] => Some(say!(
                "{}{}{} {}.",
                ending
                    .is_never_empty
                    .then_some("Each move writes <a cell>, so the blackboard is never empty. "),
                (self.is_about_the_end() && is_never_barred)
                    .then_some("A move can be made while there are enough <cells> to take. "),
                if ending.is_never_empty || is_positive {
                    "So there is never"
                } else {
                    "There is no such thing as"
                },
                self.goal()
            )),
            _ if quantities.iter().any(is_kept) => None,
            kinds => {
                let is_long = ending.effort > 3 * super::FEW_CASES.max(kinds.len());
                let cases = is_long.then(|| {
                    say!(", as the <checker> found by going through {}", count(ending.effort, "case"))
                });
                let told = match kinds {
                    // What is said of k entries holds of one too.
                    [only] | [Unlike { is_lone: true, .. }, only] => self.unlike(quantities, ending, only),
                    _ => None,
                };
                told.or_else(|| Some(say!("That cannot be so in {}{}.", self.goal(), cases)))
            }
        };
        told.into_iter().chain([self.ending()]).gather()
    }
}
