//! What automata can follow of numbers that are too wild to follow whole: a remainder, or the value up to a cap.

use super::branches::Branch;
use super::translator::{Translator, attempt, beyond};
use crate::automata::{Automaton, Number};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Clause, Op, Term, TermKind};

const LARGEST_MODULUS: usize = 64;
const LARGEST_CAP: usize = 32;

/// A count that is wanted exactly is followed if it stays below this.
const SMALL_COUNT: u64 = 5;

/// How a sum is kept small.
#[derive(Clone, Copy)]
enum Keep {
    Remainder(u64),
    AtMost(u64),
}

impl Keep {
    fn of(self, count: u64) -> u64 {
        match self {
            Keep::Remainder(modulus) => count % modulus,
            Keep::AtMost(cap) => count.min(cap),
        }
    }
}

fn is_sum(term: &Term) -> bool {
    matches!(term.kind, TermKind::Total | TermKind::Over(Op::Add | Op::Count, ..))
}

impl<'t, 'a> Translator<'t, 'a> {
    /// Its size, if it is a constant other than 0.
    pub(super) fn modulus(&self, term: &Term) -> Outcome<Option<Int>> {
        Ok(self.number(term)?.as_constant().filter(|modulus| !modulus.is_zero()).map(Int::abs))
    }

    pub(super) fn congruent(&self, a: &Term, b: &Term, modulus: &Term) -> Outcome<Automaton> {
        let Some(constant) = self.modulus(modulus)? else {
            let rest = self.divide(
                Op::Mod,
                &self.logic.subtract(&self.number(a)?, &self.number(b)?)?,
                &self.number(modulus)?,
            )?;
            return Ok(self.logic.equal(&self.defined(rest, "a modulus varies")?, &Int::ZERO.into())?);
        };
        self.is_multiple(
            &self.logic.subtract(&self.alike(a, &constant)?, &self.alike(b, &constant)?)?,
            &constant,
        )
    }

    pub(super) fn divides_exactly(&self, dividend: &Term, divisor: &Term) -> Outcome<Automaton> {
        match self.modulus(divisor)? {
            Some(modulus) => self.is_multiple(&self.alike(dividend, &modulus)?, &modulus),
            None => {
                let quotient = self.divide(Op::Divide, &self.number(dividend)?, &self.number(divisor)?)?;
                Ok(self.logic.is_defined(&quotient)?)
            }
        }
    }

    /// Two numbers that compare as the expressions do.
    pub(super) fn sides(&self, left: &Term, op: Op, right: &Term) -> Outcome<(Number, Number)> {
        let is_flipped = self.is_closed(left) && !self.is_closed(right);
        let (varying, other) = if is_flipped { (right, left) } else { (left, right) };
        let other = self.number(other)?;
        let varying = match (&varying.kind, other.as_constant()) {
            (TermKind::Apply(Op::Mod, parts), Some(rest)) if matches!(op, Op::Equal | Op::Unequal) => {
                match self.modulus(&parts[1])?.filter(|modulus| !rest.is_negative() && rest < modulus) {
                    Some(modulus) => {
                        let has_rest =
                            self.is_multiple(&self.alike(&parts[0], &modulus)?.shifted(&-rest), &modulus)?;
                        Number::indicator(&has_rest.not()).shifted(rest)
                    }
                    None => self.number(varying)?,
                }
            }
            (_, Some(bound)) if is_sum(varying) && self.sums_without_end(varying)? => {
                let cap = bound.clone().max(Int::ZERO).to_usize().unwrap_or(usize::MAX);
                at_most(cap, LARGEST_CAP, "a count would be followed through", "values")?;
                self.kept_sum(varying, Keep::AtMost(cap as u64 + 1))?
            }
            _ => self.number(varying)?,
        };
        Ok(if is_flipped { (other, varying) } else { (varying, other) })
    }

    pub(super) fn modulo(&self, term: &Term, modulus: &Int) -> Outcome<Number> {
        Ok(self.logic.remainder(&self.alike(term, modulus)?, modulus)?)
    }

    /// A number with the same remainder.
    fn alike(&self, term: &Term, modulus: &Int) -> Outcome<Number> {
        let is_wild = is_sum(term) && self.sums_without_end(term)?;
        if !is_wild && let Some(number) = attempt(self.number(term))? {
            return Ok(number);
        }
        let (logic, small) = (self.logic, modulus.to_usize().unwrap_or(usize::MAX));
        at_most(small, LARGEST_MODULUS, "arithmetic would be followed through", "remainders")?;
        let rest = |term: &Term, modulus: &Int| -> Outcome<Number> {
            let (number, few) = (self.alike(term, modulus)?, modulus.to_usize().unwrap_or(usize::MAX));
            at_most(few, LARGEST_MODULUS, "arithmetic would be followed through", "remainders")?;
            let case = |rest: Int| Ok((self.is_multiple(&number.shifted(&-&rest), modulus)?, rest.into()));
            Ok(Number::by_cases((0..few).map(Int::from).map(case).gather::<Outcome<Vec<_>>>()?))
        };
        match &term.kind {
            _ if is_sum(term) => self.kept_sum(term, Keep::Remainder(small as u64)),
            TermKind::Apply(Op::Negate, parts) => Ok(self.alike(&parts[0], modulus)?.times(&Int::MINUS_ONE)),
            TermKind::Apply(op @ (Op::Add | Op::Multiply), parts) => {
                parts[1..].iter().try_fold(rest(&parts[0], modulus)?, |so_far, part| {
                    Ok(logic.remainder(
                        &self.on_constants(*op, &[so_far, rest(part, modulus)?], term.span)?,
                        modulus,
                    )?)
                })
            }
            TermKind::Apply(op @ (Op::Divide | Op::Div), parts) if self.is_closed(&parts[1]) => {
                let divisor = self.number(&parts[1])?;
                let wider = modulus * self.modulus(&parts[1])?.ok_or(Fault::Varies)?;
                let quotient = self.on_constants(*op, &[rest(&parts[0], &wider)?, divisor], term.span)?;
                self.defined(quotient, "a division may leave a remainder")
            }
            TermKind::Apply(Op::Power, parts) => {
                self.power_modulo(&rest(&parts[0], modulus)?, &self.number(&parts[1])?, small)
            }
            _ => self.number(term),
        }
    }

    /// The powers of each remainder come to repeat.
    fn power_modulo(&self, base: &Number, exponent: &Number, modulus: usize) -> Outcome<Number> {
        let mut power = Number::default();
        for (base, guard) in base.constants().ok_or(Fault::Varies)? {
            let mut powers = vec![Int::ONE.modulo(&modulus.into())];
            let again = loop {
                let next = (&powers[powers.len() - 1] * &base).modulo(&modulus.into());
                match powers.iter().position(|earlier| *earlier == next) {
                    Some(again) => break again,
                    None => powers.push(next),
                }
            };
            power = self.logic.select(
                &guard,
                &self.logic.look_up(&powers, powers.len() - again, exponent)?,
                &power,
            )?;
        }
        self.defined(power, "an exponent may be negative")
    }

    /// Whether the number of terms varies, and they have to be counted.
    fn sums_without_end(&self, sum: &Term) -> Outcome<bool> {
        match &sum.kind {
            TermKind::Over(_, body, clause) if !self.counts_good_cells(body, clause)? => {
                Ok(self.branches(clause)?.iter().any(|branch| !branch.tracks.is_empty()))
            }
            TermKind::Total => Ok(self.reads_open_row()),
            _ => Ok(false),
        }
    }

    pub(super) fn sum(&self, body: &Term, clause: &Clause) -> Outcome<Number> {
        let (logic, zero) = (self.logic, Number::from(Int::ZERO));
        self.branches(clause)?.iter().try_fold(zero.clone(), |sum, branch| {
            let term = branch.at.number(body)?;
            let term = match branch.tracks.is_empty() {
                true => logic.select(&branch.guard, &term, &zero)?,
                false => self.exactly(self.kept(branch, &term, Keep::AtMost(SMALL_COUNT))?)?,
            };
            Ok(logic.add(&sum, &term)?)
        })
    }

    pub(super) fn total_of_row(&self) -> Outcome<Number> {
        let (branch, term) = self.each_cell()?;
        self.exactly(self.kept(&branch, &term, Keep::AtMost(SMALL_COUNT))?)
    }

    fn exactly(&self, capped: Number) -> Outcome<Number> {
        let is_small = self.logic.less(&capped, &Int::from(SMALL_COUNT).into())?;
        self.require(&is_small, "a count may be large").map(|()| capped)
    }

    fn kept_sum(&self, sum: &Term, keep: Keep) -> Outcome<Number> {
        self.require_true_binders(sum)?;
        let TermKind::Over(_, body, clause) = &sum.kind else {
            let (branch, term) = self.each_cell()?;
            return self.kept(&branch, &term, keep);
        };
        self.branches(clause)?.iter().try_fold(Int::ZERO.into(), |sum, branch| {
            let term = match keep {
                Keep::Remainder(modulus) => branch.at.modulo(body, &modulus.into())?,
                Keep::AtMost(_) => branch.at.number(body)?,
            };
            self.kept_together(&sum, &self.kept(branch, &term, keep)?, keep)
        })
    }

    /// Each value of the term, times how often the branch takes it.
    fn kept(&self, branch: &Branch<'t, 'a>, term: &Number, keep: Keep) -> Outcome<Number> {
        let term = match keep {
            Keep::Remainder(modulus) => self.logic.remainder(term, &modulus.into())?,
            Keep::AtMost(_) => term.clone(),
        };
        let Some(values) = term.constants() else { return beyond("a long sum has terms that grow") };
        values.iter().filter(|(value, _)| !value.is_zero()).try_fold(
            Int::ZERO.into(),
            |sum, (value, guard)| {
                let Some(value) = value.to_usize() else { return beyond("a long sum has negative terms") };
                let counts = self
                    .logic
                    .tally(&branch.tracks, &branch.counted(self, guard)?, &|count| keep.of(count))?;
                let added = |count: u64| Int::from(keep.of(count * keep.of(value as u64))).into();
                let cases = counts.into_iter().map(|(count, set)| (set, added(count))).gather_vec();
                self.kept_together(&sum, &Number::by_cases(cases), keep)
            },
        )
    }

    fn kept_together(&self, a: &Number, b: &Number, keep: Keep) -> Outcome<Number> {
        Ok(self.logic.in_each_case(&[a, b], |forms| {
            let sum = (&forms[0].constant + &forms[1].constant).to_usize().unwrap_or_default();
            Ok(Int::from(keep.of(sum as u64)).into())
        })?)
    }
}
