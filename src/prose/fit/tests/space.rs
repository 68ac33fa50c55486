use super::*;

/// Builds sets over some variables. A form is a factor for each, and then a constant.
pub struct Space<'b> {
    pub logic: Logic<'b>,
    pub variables: Vec<Variable>,
    pub domain: Automaton,
}

impl<'b> Space<'b> {
    pub fn new(budget: &'b Budget<'b>, names: &str, digits: Digits, offset: i64) -> Space<'b> {
        let variables = names.split(' ').map(|name| variable(name, digits, offset)).collect();
        Space { logic: Logic(budget), variables, domain: Automaton::constant(true) }
    }

    pub fn form(&self, form: &[i64]) -> Linear {
        let constant = Linear::from(Int::from(form[self.variables.len()]));
        self.variables
            .iter()
            .zip(form)
            .fold(constant, |sum, (variable, by)| sum.plus(&(*by).into(), &variable.form()))
    }

    pub fn zero(&self, form: &[i64]) -> Automaton {
        self.logic.is_zero(&self.form(form)).unwrap()
    }

    pub fn natural(&self, form: &[i64]) -> Automaton {
        self.logic.not_negative(&self.form(form)).unwrap()
    }

    pub fn multiple(&self, form: &[i64], modulus: i64) -> Automaton {
        self.logic.is_multiple(&self.form(form), &modulus.into()).unwrap()
    }

    pub fn all<const N: usize>(&self, parts: [Automaton; N]) -> Automaton {
        self.logic.all(parts).unwrap()
    }

    pub fn any<const N: usize>(&self, parts: [Automaton; N]) -> Automaton {
        self.logic.any(parts).unwrap()
    }

    /// The n for which some power of two lies so that `low * power + shift <= n <= high * power + end`.
    pub fn near_power(
        &self,
        [low, shift, high, end]: [i64; 4],
        only: impl Fn(&Linear) -> Automaton,
    ) -> Automaton {
        let (logic, power, n) = (self.logic, Track::binary(), self.form(&[1, 0]));
        let edge = |factor: i64, shift: i64| Linear::from(power).times(&factor.into()).shifted(&shift.into());
        let between = logic.between(&edge(low, shift).into(), &n.into(), &edge(high, end).into()).unwrap();
        let parts = [logic.is_power_of_two(power).unwrap(), only(&power.into()), between];
        logic.exists(&[power], &self.all(parts)).unwrap()
    }

    pub fn xor_is_zero(&self, term: impl Fn(Number) -> Number) -> Automaton {
        let terms = self.variables.iter().map(|variable| term(variable.form().into()));
        let xor = terms.reduce(|a, b| self.logic.xor(&a, &b).unwrap()).unwrap();
        self.logic.equal(&xor, &Int::ZERO.into()).unwrap()
    }

    pub fn fit(&self, set: &Automaton) -> Option<String> {
        let text = condition(self.logic, &no_rules(), &self.variables, &self.domain, set)?.to_string();
        for (tracks, value) in evaluated(&self.variables, [300, 40, 12, 7][self.variables.len() - 1], &text) {
            if self.logic.accepts(&self.domain, &tracks).unwrap() {
                assert_eq!(
                    value,
                    Value::Truth(self.logic.accepts(set, &tracks).unwrap()),
                    "{text} {tracks:?}"
                );
            }
        }
        Some(text)
    }

    pub fn expect<const N: usize>(&self, cases: [(Automaton, &str); N]) {
        let found = cases.iter().map(|(set, _)| self.fit(set).unwrap_or_default()).collect_vec();
        assert_eq!(found, cases.map(|(_, text)| text));
    }
}
