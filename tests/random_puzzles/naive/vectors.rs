//! Moves as vectors. This also reaches boards that search cannot.

use itertools::Itertools;

use super::arithmetic::{apply, factors};
use super::groups::Span;
use super::instance::{Instance, MISSING};
use super::moves::Edit;
use super::syntax::{Expression, Goal};
use super::{Int, Outcome, Position, Stop};

/// A place of the position, with the prime whose exponent is taken if the place is only multiplied.
type Coordinate = (usize, Option<Int>);

impl Instance<'_> {
    fn span(&mut self) -> Outcome<(Span, Vec<Coordinate>)> {
        let (survey, oracle, layout) = (self.survey()?, self.scope.oracle, self.layout.clone());
        let moves = || survey.drawn.iter().chain(&survey.written);
        if layout.shape.is_empty() && layout.values.is_empty() {
            return Err(MISSING);
        }
        if survey.varies || moves().flatten().any(|edit| matches!(edit.operator, "=" | "swap")) {
            return Err(Stop::Unknown);
        }
        oracle.spend((moves().count() * layout.values.len() / 16) as Int)?;
        let multiplications =
            moves().flatten().filter(|edit| edit.operator == "*").into_group_map_by(|edit| edit.slot);
        let mut coordinates: Vec<Coordinate> = Vec::new();
        for slot in 0..layout.values.len() {
            let Some(edits) = multiplications.get(&slot) else {
                coordinates.push((slot, None));
                continue;
            };
            if layout.values[slot].modulus().is_some()
                || moves().flatten().filter(|edit| edit.slot == slot).count() > edits.len()
            {
                return Err(Stop::Unknown);
            }
            let numbers = edits.iter().map(|edit| edit.amount).chain([self.start()?[slot]]);
            let primes: Vec<Int> =
                numbers.map(|number| factors(oracle, number)).flatten_ok().try_collect()?;
            coordinates.extend(primes.into_iter().unique().map(|prime| (slot, Some(prime))));
        }
        let entry = |edits: &[Edit], (slot, prime): &Coordinate| {
            let mut amounts = edits.iter().filter(|edit| edit.slot == *slot).map(|edit| edit.amount);
            amounts.try_fold(0, |sum, amount| {
                apply("+", sum, prime.map_or(amount, |prime| exponent(amount, prime)))
            })
        };
        let vectors = moves()
            .map(|edits| coordinates.iter().map(|place| entry(edits, place)).collect())
            .collect::<Outcome<_>>()?;
        let moduli =
            coordinates.iter().map(|(slot, _)| layout.values[*slot].modulus().unwrap_or(0)).collect();
        Ok((Span { moduli, vectors }, coordinates))
    }

    pub fn rank(&mut self) -> Outcome<Int> {
        Ok(self.span()?.0.rank(self.scope.oracle)? as Int)
    }

    pub fn invariants(&mut self) -> Outcome<Vec<Int>> {
        self.span()?.0.quotient(self.scope.oracle)
    }

    /// For moves that only add: their span together with the ways in which members of the goal differ, one
    /// member, and whether every solution of the equations can be played.
    fn equations(&mut self) -> Outcome<Option<(Span, Vec<Int>, bool)>> {
        let (survey, places) = (self.survey()?, self.layout.values.len());
        let pattern = self.goal_pattern()?.map(<[_]>::to_vec);
        if survey.varies
            || self.rules.is_endless()
            || survey.written.iter().flatten().any(|edit| edit.operator != "+")
        {
            return Ok(None);
        }
        let (span, totalled) = (self.span()?.0, self.layout.totalled());
        let (member, freedom) = match (pattern, &self.rules.goal) {
            (Some(pattern), _) => {
                let free =
                    pattern.iter().positions(Option::is_none).map(|place| span.unit(place, 1)).collect_vec();
                (pattern.iter().map(|entry| entry.unwrap_or(0)).collect(), free)
            }
            (_, Some(Goal::When(Expression::Call("all equal", _))))
                if span.moduli[..totalled].iter().all_equal() =>
            {
                let together = (0..places).map(|place| Int::from(place < totalled)).collect();
                (
                    vec![0; places],
                    (totalled..places).map(|place| span.unit(place, 1)).chain([together]).collect(),
                )
            }
            _ => return Ok(None),
        };
        let is_exact = !survey.is_guarded && !span.moduli.contains(&0);
        Ok(Some((span.with(freedom), member, is_exact)))
    }

    /// Whether the goal can be reached, if linear equations tell.
    pub fn decide_by_equations(&mut self, start: &Position) -> Outcome<Option<bool>> {
        let Some((span, member, is_exact)) = self.equations()? else { return self.can_become_a_power(start) };
        let difference =
            member.iter().zip(start.iter()).map(|(to, from)| apply("-", *to, *from)).try_collect()?;
        let is_solvable = span.contains(self.scope.oracle, difference)?;
        Ok((is_exact || !is_solvable).then_some(is_solvable))
    }

    /// The invariant factors of the group of which the solvable starts are one element, if they are.
    pub fn classes_of_starts(&mut self) -> Outcome<Option<Vec<Int>>> {
        let exact = self.equations()?.filter(|(_, _, is_exact)| *is_exact);
        exact.map(|(span, ..)| span.quotient(self.scope.oracle)).transpose()
    }

    /// For one number that is only multiplied, the exponents matter only modulo k.
    fn can_become_a_power(&mut self, start: &Position) -> Outcome<Option<bool>> {
        let Some(Goal::When(Expression::Call("power", arguments))) = &self.rules.goal else {
            return Ok(None);
        };
        let survey = self.survey()?;
        let multiplies = survey.written.iter().flatten().all(|edit| edit.operator == "*" && edit.amount > 0);
        let is_free =
            start.len() == 1 && start[0] > 0 && !self.layout.values[0].is_finite() && !survey.is_guarded;
        let is_of_the_number = matches!(arguments[..], [Expression::Name(name), Expression::Name(k)] if !self.rules.is_parameter(name) && self.rules.is_parameter(k));
        if !(multiplies && is_free && is_of_the_number) || survey.varies || survey.written.is_empty() {
            return Ok(None);
        }
        let (k, (span, coordinates)) = (self.scope.value(&arguments[1])?, self.span()?);
        apply("power", 1, k)?;
        let exponents =
            coordinates.iter().filter_map(|(_, prime)| Some(exponent(start[0], (*prime)?))).collect();
        Span { moduli: vec![k; coordinates.len()], ..span }.contains(self.scope.oracle, exponents).map(Some)
    }
}

fn exponent(number: Int, prime: Int) -> Int {
    if number % prime == 0 { 1 + exponent(number / prime, prime) } else { 0 }
}
