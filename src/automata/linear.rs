//! Linear forms in the tracks, and the automata that compare them with 0.

use std::collections::BTreeMap;
use std::hash::Hash;

use itertools::Itertools;

use super::table::{Automaton, Logic, MOST_TRANSITIONS, Made, require_few};
use super::track::{Assignment, Digits, Track};
use crate::base::budget::{Limit, at_most};
use crate::base::int::Int;

/// A constant plus multiples of tracks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// No factor is 0.
    terms: BTreeMap<Track, Int>,
    pub constant: Int,
}

impl From<Int> for Linear {
    fn from(constant: Int) -> Linear {
        Linear { terms: BTreeMap::new(), constant }
    }
}

impl From<Track> for Linear {
    fn from(track: Track) -> Linear {
        Linear { terms: [(track, Int::ONE)].into(), constant: Int::ZERO }
    }
}

impl Linear {
    /// Each track's factor.
    pub fn terms(&self) -> &BTreeMap<Track, Int> {
        &self.terms
    }

    /// Its value, if it reads no track.
    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    /// `self + factor · other`
    pub fn plus(&self, factor: &Int, other: &Linear) -> Linear {
        let mut sum = self.clone();
        other
            .terms
            .iter()
            .for_each(|(track, coefficient)| *sum.terms.entry(*track).or_default() += factor * coefficient);
        sum.terms.retain(|_, factor| !factor.is_zero());
        sum.shifted(&(factor * &other.constant))
    }

    /// `self − other`
    pub fn minus(&self, other: &Linear) -> Linear {
        self.plus(&Int::MINUS_ONE, other)
    }

    /// `factor · self`
    pub fn times(&self, factor: &Int) -> Linear {
        Linear::default().plus(factor, self)
    }

    /// `self + amount`
    pub fn shifted(&self, amount: &Int) -> Linear {
        Linear { terms: self.terms.clone(), constant: &self.constant + amount }
    }

    /// Rounded down, if the divisor goes into every factor.
    pub(super) fn divided(&self, divisor: &Int) -> Option<Linear> {
        let term = |(track, factor): (&Track, &Int)| {
            factor.is_multiple_of(divisor).then(|| (*track, factor.div_floor(divisor)))
        };
        let terms = self.terms.iter().map(term).collect::<Option<_>>()?;
        Some(Linear { terms, constant: self.constant.div_floor(divisor) })
    }

    /// Its value; a track that is not given counts as 0.
    pub fn at(&self, values: &Assignment) -> Int {
        let terms = self.terms.iter().filter_map(|(track, factor)| Some(factor * values.get(track)?));
        terms.sum::<Int>() + &self.constant
    }

    /// Whether any of its tracks is in unary.
    pub fn is_unary(&self) -> bool {
        self.terms.keys().any(|track| track.digits != Digits::Binary)
    }
}

pub(super) fn irregular() -> Limit {
    Limit::Size("no finite automaton can follow this arithmetic".into())
}

/// A form times `unit`, as a sum over the letters of a word.
struct Weighing {
    tracks: Vec<Track>,
    factors: Vec<Int>,
    by_letter: Vec<Int>,
    constant: Int,
    unit: Int,
}

impl Weighing {
    fn new(form: &Linear) -> Made<Weighing> {
        let tracks = form.terms.keys().copied().collect_vec();
        require_few(&tracks)?;
        let scale = |track: &Track| match track.digits {
            Digits::Unary(scale) => Ok(Int::from(scale)),
            Digits::Binary if form.is_unary() => Err(irregular()),
            Digits::Binary => Ok(Int::ONE),
        };
        let scales: Vec<Int> = tracks.iter().map(scale).try_collect()?;
        let unit = scales.iter().fold(Int::ONE, |unit, scale| unit.lcm(scale));
        let factors = form
            .terms
            .values()
            .zip(&scales)
            .map(|(factor, scale)| factor * unit.div_floor(scale))
            .collect_vec();
        let by_letter = factors.iter().fold(vec![Int::ZERO], |lower, factor| {
            lower.iter().cloned().chain(lower.iter().map(|sum| sum + factor)).collect()
        });
        Ok(Weighing { tracks, factors, by_letter, constant: &form.constant * &unit, unit })
    }
}

impl Logic<'_> {
    /// The contents of a track that spell a number.
    pub fn is_number(self, track: Track) -> Made {
        let Digits::Unary(scale) = track.digits else { return Ok(Automaton::constant(true)) };
        let step = |state: &Option<(u32, bool)>, letter| match (*state, letter) {
            (Some((ones, false)), 1) => Some(((ones + 1) % scale, false)),
            (Some((0, _)), 0) => Some((0, true)),
            _ => None,
        };
        self.automaton(&[track], Some((0, false)), step, |state| matches!(state, Some((0, _))))
    }

    fn on_numbers(self, tracks: &[Track], set: Automaton) -> Made {
        tracks.iter().try_fold(set, |set, track| self.and(&set, &self.is_number(*track)?))
    }

    /// An automaton whose states hold numbers about as long as these. A short number is charged with its state.
    fn summing<S: Hash + Eq>(
        self,
        (form, modulus): (&Linear, &Int),
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Made {
        let tracks = form.terms.keys().copied().collect_vec();
        let bits = form.terms.values().chain([&form.constant, modulus]).map(Int::bits).max().unwrap_or(0);
        let (words, mut bytes) = (bits as usize / 64, 0usize);
        let charged = |state: &S, letter| {
            if words > 0 {
                bytes = bytes.saturating_add(16 * words);
                self.0.spend(8 * words).and_then(|()| self.0.hold(0, bytes))?;
            }
            Ok(step(state, letter))
        };
        self.finish(&self.explore(&tracks, start, charged)?, accepts)
    }

    /// In unary the running sum must only rise or only fall, so that it can be forgotten once it is past 0.
    fn in_unary(self, form: &Linear, accepts: fn(&Int) -> bool) -> Made {
        let Weighing { tracks, factors, by_letter, constant, .. } = Weighing::new(form)?;
        if !factors.iter().map(Int::is_positive).all_equal()
            && !matches!(&factors[..], [a, b] if (a + b).is_zero())
        {
            return Err(irregular());
        }
        let (low, high) =
            (constant.clone().min(Int::ZERO) - Int::ONE, constant.clone().max(Int::ZERO) + Int::ONE);
        let step = |sum: &Int, letter: usize| (sum + &by_letter[letter]).clamp(low.clone(), high.clone());
        self.on_numbers(&tracks, self.summing((form, &Int::ZERO), constant, step, accepts)?)
    }

    /// In binary the state is the carry: what the digits so far are worth, in units of the next one.
    pub fn not_negative(self, form: &Linear) -> Made {
        if form.is_unary() {
            return self.in_unary(form, |sum| !sum.is_negative());
        }
        let Weighing { by_letter, constant, .. } = self.weighing(form)?;
        let step = |carry: &Int, letter: usize| (carry + &by_letter[letter]).div_floor(&Int::TWO);
        self.summing((form, &Int::ZERO), constant, step, |carry| !carry.is_negative())
    }

    /// Where the form is 0.
    pub fn is_zero(self, form: &Linear) -> Made {
        if form.is_unary() { self.in_unary(form, Int::is_zero) } else { self.is_multiple(form, &Int::ZERO) }
    }

    /// The modulus is positive; or, in binary, 0.
    pub fn is_multiple(self, form: &Linear, modulus: &Int) -> Made {
        let Weighing { tracks, by_letter, constant, unit, .. } = self.weighing(form)?;
        if form.is_unary() {
            let modulus = modulus * unit;
            let step = |sum: &Int, letter: usize| (sum + &by_letter[letter]).modulo(&modulus);
            return self.on_numbers(
                &tracks,
                self.summing((form, &modulus), constant.modulo(&modulus), step, Int::is_zero)?,
            );
        }
        let odd_part = modulus.to_big() >> modulus.to_big().trailing_zeros().unwrap_or(0);
        let states = usize::try_from(odd_part).unwrap_or(usize::MAX);
        at_most(
            states,
            if tracks.is_empty() { usize::MAX } else { MOST_TRANSITIONS / 2 },
            "an automaton would have",
            "states",
        )?;
        // Each digit halves the sum: with an even modulus that too, and otherwise after adding it if need be.
        let step = |state: &Option<(Int, Int)>, letter: usize| {
            let (carry, modulus) = state.as_ref()?;
            let (sum, half) = (carry + &by_letter[letter], |whole: &Int| whole.div_floor(&Int::TWO));
            let (carry, modulus) = match (modulus.is_odd(), sum.is_odd()) {
                (true, true) => (half(&(sum + modulus)), modulus.clone()),
                (true, false) => (half(&sum), modulus.clone()),
                (false, true) => return None,
                (false, false) => (half(&sum), half(modulus)),
            };
            Some((carry.modulo(&modulus), modulus))
        };
        let start = Some((constant.modulo(modulus), modulus.clone()));
        self.summing((form, modulus), start, step, |state| {
            state.as_ref().is_some_and(|(carry, _)| carry.is_zero())
        })
    }

    /// Each state holds a number as long as the form's, which the steps for a table do not allow for.
    fn weighing(self, form: &Linear) -> Made<Weighing> {
        let bits = form.terms.values().map(Int::bits).max().unwrap_or(0).max(form.constant.bits());
        at_most(bits as usize, 1 << 12, "an automaton would hold", "binary digits")?;
        Weighing::new(form)
    }

    /// The values of the track that pass the test, which from `from` on repeats with the period.
    pub fn repeating(self, track: Track, from: usize, period: usize, test: impl Fn(usize) -> bool) -> Made {
        let scale = if let Digits::Unary(scale) = track.digits { scale as usize } else { 1 };
        let (from, period) = ((from * scale) as u128, (period * scale) as u128);
        // Sums and products of folded numbers fold alike.
        let fold = |number: u128| if number < from { number } else { from + (number - from) % period };
        let growth = if track.digits == Digits::Binary { 2 } else { 1 };
        let step = |(sum, worth): &(u128, u128), bit| (fold(sum + worth * bit as u128), fold(worth * growth));
        self.on_numbers(
            &[track],
            self.automaton(&[track], (0, fold(1)), step, |(sum, _)| test(*sum as usize / scale))?,
        )
    }

    /// The bits of these tracks, at the place that a unary number points to, make this letter.
    pub fn letter_at(self, tracks: &[Track], place: Track, wanted: usize) -> Made {
        let step =
            |seen: &Option<bool>, letter: usize| seen.or((letter & 1 == 0).then_some(letter >> 1 == wanted));
        self.automaton(&[&[place], tracks].concat(), None, step, |seen| seen.unwrap_or(wanted == 0))
    }

    /// Every letter passes the test, as a letter of zeros must.
    pub fn throughout(self, tracks: &[Track], test: impl Fn(usize) -> bool) -> Made {
        self.automaton(tracks, true, |holds, letter| *holds && test(letter), |holds| *holds)
    }
}
