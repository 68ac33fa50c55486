//! Questions about a game for every value of the parameter `s1`.

use std::rc::Rc;

use invarium::{Answer, Integer, Value};
use itertools::Itertools;
use proptest::prelude::*;

use crate::game_questions::Starts;
use crate::sequence::{Period, Sequence};
use crate::trial::{Expected, Sample};

pub const HUGE: i64 = 1_000_000_000_000_000_000;
/// Beyond every exception that a claim has.
const LAST_TRIED: i64 = 5000;

/// Spoils a true claim, at a place that a short search does not come to.
#[derive(Clone, Copy, Debug)]
pub enum Exception {
    None,
    AlsoAt(i64),
    NotAt(i64),
    AlsoAbove(i64),
}

#[derive(Clone, Copy, Debug)]
pub struct Claims {
    exception: Exception,
    /// The winner is claimed to be the same this much later.
    shift: i64,
}

pub fn claims() -> impl Strategy<Value = Claims> {
    let exception = prop_oneof![
        2 => Just(Exception::None),
        1 => (4000..4012i64).prop_map(Exception::AlsoAt),
        1 => (4000..4012i64).prop_map(Exception::NotAt),
        1 => (900..912i64).prop_map(Exception::AlsoAbove),
    ];
    (exception, prop_oneof![Just(12), Just(60), 1..=10i64])
        .prop_map(|(exception, shift)| Claims { exception, shift })
}

fn last_tried(answer: &Answer) -> i64 {
    answer.bound.as_ref().and_then(Integer::to_i64).unwrap_or(LAST_TRIED).min(LAST_TRIED)
}

/// A claim about one binder from 0 on.
fn claim(holds: impl Fn(i64) -> Option<bool> + 'static) -> Expected {
    Expected::passes(move |answer, _| {
        prop_assert_eq!(&answer.value, &Value::Truth(answer.counterexample.is_none()));
        match &answer.counterexample {
            Some(found) => prop_assert_ne!(holds(found.binders[0].1.to_i64().unwrap()), Some(true)),
            None => prop_assert_eq!((0..=last_tried(answer)).find(|n| holds(*n) == Some(false)), None),
        }
        Ok(())
    })
}

fn winners(outcomes: Rc<Sequence>) -> Expected {
    Expected::passes(move |answer, certified| {
        let wins = |n: i64| outcomes.at(n).map(|value| value != 0);
        let tried = last_tried(answer).min(outcomes.values.len() as i64 - 1).min(199);
        Expected::MembersUpTo(tried, (0..=tried).filter(|n| wins(*n) == Some(true)).collect())
            .judge(answer, certified)?;
        let starts = Starts(vec![(0..60).chain(590..620).chain(HUGE..HUGE + 12).collect()]);
        starts.compare_formula("let s1 = 0", answer, |start| wins(start[0]))
    })
}

/// Where the first player wins, as the table has it. It may be wrong if the table has no period.
fn pattern(outcomes: &Sequence) -> (String, impl Fn(i64) -> bool + use<>) {
    let Period { first, length, .. } = outcomes.period.unwrap_or(Period { first: 4, length: 3, rise: 0 });
    let won = (0..first + length).filter(|n| outcomes.values[*n] != 0).map(|n| n as i64).collect_vec();
    let (first, length) = (first as i64, length as i64);
    let term = |n: &i64| match *n < first {
        true => format!("s1 = {n}"),
        false => format!("(s1 >= {first} and s1 = {} (mod {length}))", n % length),
    };
    let text = won.iter().map(term).chain(["s1 < 0".into()]).join(" or ");
    (text, move |n| won.contains(&if n < first { n } else { first + (n - first) % length }))
}

impl Sample {
    /// `outcomes` has 1 where the first player wins, and otherwise 0.
    pub fn with_open_ranges(self, outcomes: Sequence, Claims { exception, shift }: Claims) -> Sample {
        let (text, is_in_pattern) = pattern(&outcomes);
        let text = match exception {
            Exception::None => text,
            Exception::AlsoAt(place) => format!("{text} or s1 = {place}"),
            Exception::NotAt(place) => format!("({text}) and s1 != {place}"),
            Exception::AlsoAbove(place) => format!("{text} or s1 > {place}"),
        };
        let is_called_won = move |n| match exception {
            Exception::None => is_in_pattern(n),
            Exception::AlsoAt(place) => is_in_pattern(n) || n == place,
            Exception::NotAt(place) => is_in_pattern(n) && n != place,
            Exception::AlsoAbove(place) => is_in_pattern(n) || n > place,
        };
        let outcomes = Rc::new(outcomes);
        let (described, shifted) = (outcomes.clone(), outcomes.clone());
        let wins_at = |size: &str| format!("sum(1 for s1 in {{{size}}} if first player wins)");
        self.with("ask which s1 in 0..: first player wins", winners(outcomes))
            .with(
                format!("claim for s1 in 0..: first player wins iff ({text})"),
                claim(move |n| Some((described.at(n)? != 0) == is_called_won(n))),
            )
            .with(
                format!("claim for k in 0..: {} = {}", wins_at(&format!("k + {shift}")), wins_at("k")),
                claim(move |k| Some(shifted.at(k + shift)? == shifted.at(k)?)),
            )
    }
}
