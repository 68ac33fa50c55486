//! Numbers that depend on the tracks: linear in each of some cases.

use indexmap::IndexMap;
use itertools::Itertools;

use super::linear::{Linear, irregular};
use super::table::{Automaton, Logic, Made};
use super::track::{Assignment, Digits, Track};
use crate::base::budget::at_most;
use crate::base::int::Int;

const MOST_PIECES: usize = 4096;

/// Up to this modulus a remainder is a case for each value, and so can be multiplied.
const MOST_REMAINDERS: usize = 32;

/// At most one piece's guard holds, and it fixes the auxiliary tracks of that piece's form. Where none holds,
/// there is no value.
#[derive(Clone, Debug, Default)]
pub struct Number {
    pieces: Vec<(Automaton, Linear)>,
}

impl<T: Into<Linear>> From<T> for Number {
    fn from(form: T) -> Number {
        Number { pieces: vec![(Automaton::constant(true), form.into())] }
    }
}

impl Number {
    /// The guards must exclude each other.
    pub fn by_cases(cases: impl IntoIterator<Item = (Automaton, Linear)>) -> Number {
        Number { pieces: cases.into_iter().filter(|(guard, _)| !guard.is_empty()).collect() }
    }

    /// 1 in the set, and 0 outside.
    pub fn indicator(set: &Automaton) -> Number {
        Number::by_cases([(set.clone(), Int::ONE.into()), (set.not(), Int::ZERO.into())])
    }

    /// The value of a track, where the relation allows it at most one.
    pub fn defined_by(relation: &Automaton, track: Track) -> Number {
        let hidden = Track::auxiliary(track.digits);
        Number::by_cases([(relation.renamed(&[track], &[hidden]), hidden.into())])
    }

    /// The form, if there is no case to tell apart.
    pub fn as_linear(&self) -> Option<&Linear> {
        let [(guard, form)] = &self.pieces[..] else { return None };
        (guard.is_everything() && auxiliary(form.terms().keys()).is_empty()).then_some(form)
    }

    /// Its value, if that is the same everywhere.
    pub fn as_constant(&self) -> Option<&Int> {
        self.as_linear()?.as_constant()
    }

    /// Each value with where it is taken, if every piece is a constant.
    pub fn constants(&self) -> Option<Vec<(Int, Automaton)>> {
        self.pieces.iter().map(|(guard, form)| Some((form.as_constant()?.clone(), guard.clone()))).collect()
    }

    /// The linear form of each piece.
    pub fn forms(&self) -> impl Iterator<Item = &Linear> {
        self.pieces.iter().map(|(_, form)| form)
    }

    /// `factor · self`
    pub fn times(&self, factor: &Int) -> Number {
        match factor.is_zero() {
            true => Int::ZERO.into(),
            false => self.changed(|form| form.times(factor)),
        }
    }

    /// `self + amount`
    pub fn shifted(&self, amount: &Int) -> Number {
        self.changed(|form| form.shifted(amount))
    }

    fn changed(&self, change: impl Fn(&Linear) -> Linear) -> Number {
        Number { pieces: self.pieces.iter().map(|(guard, form)| (guard.clone(), change(form))).collect() }
    }
}

fn auxiliary<'t>(tracks: impl IntoIterator<Item = &'t Track>) -> Vec<Track> {
    tracks.into_iter().copied().filter(|track| track.is_auxiliary).collect()
}

impl Logic<'_> {
    /// Works out a number in each case of the operands. `work` must leave their auxiliary tracks alone, so it
    /// may use the operations on forms, but none of those on numbers.
    pub fn in_each_case(
        self,
        operands: &[&Number],
        mut work: impl FnMut(&[&Linear]) -> Made<Number>,
    ) -> Made<Number> {
        let cases = operands.iter().fold(1usize, |cases, operand| cases.saturating_mul(operand.pieces.len()));
        at_most(cases, MOST_PIECES, "a number would have", "cases")?;
        let mut merged = IndexMap::<Linear, Automaton>::new();
        for case in operands.iter().map(|operand| &operand.pieces).multi_cartesian_product() {
            self.0.spend(256)?;
            let holds = self.all(case.iter().map(|(guard, _)| guard))?;
            if holds.is_empty() {
                continue;
            }
            for (guard, form) in work(&case.iter().map(|(_, form)| form).collect_vec())?.pieces {
                let guard = self.and(&holds, &guard)?;
                let spent =
                    auxiliary(guard.tracks().iter().filter(|track| !form.terms().contains_key(track)));
                let known = merged.entry(form).or_insert(Automaton::constant(false));
                *known = self.or(known, &self.exists(&spent, &guard)?)?;
            }
        }
        Ok(Number::by_cases(merged.into_iter().map(|(form, guard)| (guard, form))))
    }

    /// Where the number has a value, and its form passes the test.
    pub fn test(self, number: &Number, test: impl Fn(&Linear) -> Made) -> Made {
        number.pieces.iter().try_fold(Automaton::constant(false), |found, (guard, form)| {
            let passes = self.and(guard, &test(form)?)?;
            self.or(&found, &self.exists(&auxiliary(passes.tracks()), &passes)?)
        })
    }

    /// Where the number has a value.
    pub fn is_defined(self, number: &Number) -> Made {
        self.test(number, |_| Ok(Automaton::constant(true)))
    }

    /// Where `a = b`.
    pub fn equal(self, a: &Number, b: &Number) -> Made {
        self.test(&self.subtract(a, b)?, |form| self.is_zero(form))
    }

    /// Where two lists are the same.
    pub fn all_equal(self, a: &[Number], b: &[Number]) -> Made {
        let is_as_long = Automaton::constant(a.len() == b.len());
        a.iter().zip(b).try_fold(is_as_long, |so_far, (a, b)| self.and(&so_far, &self.equal(a, b)?))
    }

    /// Where `a ≤ b`.
    pub fn at_most(self, a: &Number, b: &Number) -> Made {
        self.test(&self.subtract(b, a)?, |form| self.not_negative(form))
    }

    /// Where `a < b`.
    pub fn less(self, a: &Number, b: &Number) -> Made {
        self.at_most(&a.shifted(&Int::ONE), b)
    }

    /// Where `low ≤ number ≤ high`.
    pub fn between(self, low: &Number, number: &Number, high: &Number) -> Made {
        self.and(&self.at_most(low, number)?, &self.at_most(number, high)?)
    }

    /// `a + b`
    pub fn add(self, a: &Number, b: &Number) -> Made<Number> {
        self.in_each_case(&[a, b], |forms| Ok(forms[0].plus(&Int::ONE, forms[1]).into()))
    }

    /// `a − b`
    pub fn subtract(self, a: &Number, b: &Number) -> Made<Number> {
        self.add(a, &b.times(&Int::MINUS_ONE))
    }

    /// `a · b`, where in each piece one of them is constant.
    pub fn multiply(self, a: &Number, b: &Number) -> Made<Number> {
        self.in_each_case(&[a, b], |forms| match (forms[0].as_constant(), forms[1].as_constant()) {
            (Some(factor), _) => Ok(forms[1].times(factor).into()),
            (_, Some(factor)) => Ok(forms[0].times(factor).into()),
            _ => Err(irregular()),
        })
    }

    /// The first number in the set, and the second outside.
    pub fn select(self, set: &Automaton, inside: &Number, outside: &Number) -> Made<Number> {
        let mut pieces = Vec::new();
        for (side, number) in [(set.clone(), inside), (set.not(), outside)] {
            for (guard, form) in &number.pieces {
                pieces.push((self.and(&side, guard)?, form.clone()));
            }
        }
        self.in_each_case(&[&Number::by_cases(pieces)], |forms| Ok(forms[0].clone().into()))
    }

    /// Rounded down. The divisor is positive.
    pub fn quotient(self, number: &Number, divisor: &Int) -> Made<Number> {
        self.in_each_case(&[number], |forms| {
            if let Some(exact) = forms[0].divided(divisor) {
                return Ok(exact.into());
            }
            let [above, below] = [(); 2].map(|()| Linear::from(Track::auxiliary(Digits::Binary)));
            let piece = |quotient: Linear| {
                let rest = forms[0].plus(&-divisor, &quotient);
                let room = Linear::from(divisor - Int::ONE).minus(&rest);
                Ok((self.and(&self.not_negative(&rest)?, &self.not_negative(&room)?)?, quotient))
            };
            Ok(Number::by_cases([piece(above)?, piece(Linear::from(Int::MINUS_ONE).minus(&below))?]))
        })
    }

    /// The modulus is positive.
    pub fn remainder(self, number: &Number, modulus: &Int) -> Made<Number> {
        self.in_each_case(&[number], |forms| {
            if forms[0].divided(modulus).is_some() {
                return Ok(forms[0].constant.modulo(modulus).into());
            }
            let piece = |rest: Linear| Ok((self.is_multiple(&forms[0].minus(&rest), modulus)?, rest));
            match modulus.to_usize().filter(|few| *few <= MOST_REMAINDERS || forms[0].is_unary()) {
                Some(few) => {
                    at_most(few, MOST_PIECES, "a number would have", "cases")?;
                    Ok(Number::by_cases(
                        (0..few).map(|rest| piece(Int::from(rest).into())).collect::<Made<Vec<_>>>()?,
                    ))
                }
                None => {
                    let (guard, rest) = piece(Track::auxiliary(Digits::Binary).into())?;
                    let is_small = self.not_negative(&Linear::from(modulus - Int::ONE).minus(&rest))?;
                    Ok(Number::by_cases([(self.and(&guard, &is_small)?, rest)]))
                }
            }
        })
    }

    /// Has no value where an operand is negative, unless both are constants.
    pub fn xor(self, a: &Number, b: &Number) -> Made<Number> {
        self.in_each_case(&[a, b], |forms| {
            if let (Some(a), Some(b)) = (forms[0].as_constant(), forms[1].as_constant()) {
                return Ok((a ^ b).into());
            }
            let tracks = [Track::binary(), Track::binary(), Track::auxiliary(Digits::Binary)];
            let mut guard = self.throughout(&tracks, |letter| letter.count_ones() % 2 == 0)?;
            for (track, form) in tracks.iter().zip(forms) {
                guard = self
                    .exists(&[*track], &self.and(&guard, &self.is_zero(&form.minus(&(*track).into()))?)?)?;
            }
            Ok(Number::by_cases([(guard, tracks[2].into())]))
        })
    }

    /// The exponent is in unary. Has no value where it is negative.
    pub fn power_of_two(self, exponent: &Number) -> Made<Number> {
        let (place, power) = (Track::new(Digits::Unary(1)), Track::binary());
        let is_power = self.and(&self.letter_at(&[power], place, 1)?, &self.is_power_of_two(power)?)?;
        Ok(Number::defined_by(&self.substitute(&is_power, &[place], std::slice::from_ref(exponent))?, power))
    }

    /// Where a binary track has exactly one bit set.
    pub fn is_power_of_two(self, track: Track) -> Made {
        self.automaton(&[track], 0, |ones, bit| (ones + bit).min(2), |ones| *ones == 1)
    }

    /// The set with these numbers in place of these tracks, which they do not read. False where one is negative.
    pub fn substitute(self, set: &Automaton, tracks: &[Track], numbers: &[Number]) -> Made {
        tracks.iter().zip(numbers).try_fold(set.clone(), |set, (track, number)| {
            self.exists(&[*track], &self.and(&set, &self.equal(&(*track).into(), number)?)?)
        })
    }

    /// The value that a relation between two tracks gives to this number, where it gives just one.
    pub fn image(self, relation: &Automaton, tracks: [Track; 2], number: &Number) -> Made<Number> {
        let fresh = tracks.map(|track| Track::new(track.digits));
        let applied =
            self.substitute(&relation.renamed(&tracks, &fresh), &fresh[..1], std::slice::from_ref(number))?;
        Ok(Number::defined_by(&applied, fresh[1]))
    }

    /// The entry of a table, whose last so many entries repeat for ever. Has no value at a negative place.
    pub fn look_up(self, entries: &[Int], period: usize, place: &Number) -> Made<Number> {
        let is_unary = place.forms().any(Linear::is_unary);
        let track = Track::new(if is_unary { Digits::Unary(1) } else { Digits::Binary });
        let piece = |value: &Int| {
            let places = self.repeating(track, entries.len() - period, period, |at| entries[at] == *value)?;
            Ok((self.substitute(&places, &[track], std::slice::from_ref(place))?, value.clone().into()))
        };
        Ok(Number::by_cases(entries.iter().unique().map(piece).collect::<Made<Vec<_>>>()?))
    }

    /// Just these values of the tracks.
    pub fn point(self, values: impl IntoIterator<Item = (Track, Int)>) -> Made {
        values.into_iter().try_fold(Automaton::constant(true), |point, (track, value)| {
            self.and(&point, &self.is_zero(&Linear::from(track).shifted(&-value))?)
        })
    }

    /// The number at a point, if it is defined there.
    pub fn value_at(self, number: &Number, values: &Assignment) -> Made<Option<Int>> {
        for (guard, form) in &number.pieces {
            let mut known = values.clone();
            if auxiliary(guard.tracks()).is_empty() {
                if !self.accepts(guard, values)? {
                    continue;
                }
            } else {
                let given = guard.tracks().iter().filter(|track| !track.is_auxiliary);
                let point =
                    self.point(given.map(|track| (*track, values.get(track).cloned().unwrap_or_default())))?;
                let Some(found) = self.witness(&self.and(guard, &point)?)? else { continue };
                known.extend(found);
            }
            return Ok(Some(form.at(&known)));
        }
        Ok(None)
    }
}
