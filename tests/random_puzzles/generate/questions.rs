//! Questions of every closed form, about whatever queries a puzzle has.

use super::dice::Dice;
use super::expressions::Words;

#[derive(Default)]
pub struct Topics {
    /// Queries that are true or false.
    pub conditions: Vec<String>,
    pub numbers: Vec<String>,
    /// Questions that are asked just as they stand.
    pub whole: Vec<String>,
    /// Binders that set a parameter, or run over the board.
    pub binders: Vec<String>,
    /// What else a question may read.
    pub words: Words,
    pub has_every_start: bool,
}

pub fn texts(list: &str) -> Vec<String> {
    list.split(';').map(str::trim).filter(|text| !text.is_empty()).map(String::from).collect()
}

impl Topics {
    pub fn questions(&self, dice: &mut Dice) -> String {
        dice.lines(1..=3, |dice| self.question(dice))
    }

    fn question(&self, dice: &mut Dice) -> String {
        let binder = dice.pick(&self.binders);
        let first = binder.split([' ', ',']).next().unwrap_or_default();
        let other = self.binders.iter().find(|other| !other.starts_with(first) && dice.one_in(8));
        let binders = other.map_or(binder.clone(), |other| format!("{binder}, {other}"));
        match dice.roll(0..=15) {
            0..=3 if !self.whole.is_empty() => dice.pick(&self.whole),
            0..=6 => format!("ask {}", dice.pick(&[&self.conditions[..], &self.numbers].concat())),
            7 => format!("ask {}", self.anything(dice)),
            8 => format!("ask for {binders}: {}", self.anything(dice)),
            9 => format!("ask which {binders}: {}", self.condition(dice)),
            10 => format!("claim {}", self.condition(dice)),
            11 => format!("claim for {binders}: {}", self.condition(dice)),
            12 | 13 if self.has_every_start => {
                format!(
                    "claim for {}every start: {}",
                    dice.maybe(4, |_| format!("{binder}, ")),
                    self.condition(dice)
                )
            }
            12..=14 => {
                format!("ask {}({} for {binders})", dice.choose("any; all; count"), self.condition(dice))
            }
            _ => format!("ask {}({} for {binder})", dice.choose("sum; min; max; gcd"), self.number(dice)),
        }
    }

    fn anything(&self, dice: &mut Dice) -> String {
        if dice.one_in(2) { self.condition(dice) } else { self.number(dice) }
    }

    fn number(&self, dice: &mut Dice) -> String {
        if self.numbers.is_empty() {
            return format!("count({} for o in {{1, 2}} if o > 1)", self.condition(dice));
        }
        let query = dice.pick(&self.numbers);
        if dice.one_in(2) {
            query
        } else {
            format!("{query} {} ({})", dice.choose("+; -; *"), self.words.number(dice, 0))
        }
    }

    fn condition(&self, dice: &mut Dice) -> String {
        let query = match self.conditions.is_empty() || !self.numbers.is_empty() && dice.one_in(4) {
            true => {
                format!("{} {} {}", dice.pick(&self.numbers), dice.choose("=; !=; <; >="), dice.roll(0..=4))
            }
            false => format!("{}{}", dice.pick(&["", "", "not "]), dice.pick(&self.conditions)),
        };
        let (other, word) =
            (self.words.condition(dice, 0), dice.choose("and; or; or; implies; implies; iff"));
        match dice.roll(0..=3) {
            0 => format!("{query} {word} {other}"),
            1 => format!("{other} {word} {query}"),
            _ => query,
        }
    }
}
