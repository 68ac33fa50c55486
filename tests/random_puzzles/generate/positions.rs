//! Starts and goals.

use itertools::Itertools;

use super::dice::Dice;
use super::expressions::Words;
use super::stage::Stage;
use crate::naive::Oracle;

impl Stage {
    /// What follows `start` or `goal`.
    pub fn position(&self, dice: &mut Dice, is_goal: bool) -> String {
        if !self.is_sized && dice.one_in(2) {
            let entries =
                self.places.iter().map(|(_, values)| dice.roll(values.small.clone()).into()).collect_vec();
            return self.spelt_out(dice, &entries, is_goal);
        }
        let (first, fixed) = (&self.places[0].1, self.fixed_places());
        let mut settings = vec![format!("all {}", first.any(dice))];
        if !self.shape.is_empty() && dice.one_in(3) {
            let (indices, column) = (self.indices(), if self.is_line() { "i" } else { "c" });
            let filter = dice.maybe(2, |dice| {
                format!(
                    " if {}",
                    Words { is_tame: true, ..Words::of(&[column, column, "k"]) }.condition(dice, 0)
                )
            });
            let value = match dice.one_in(2) {
                true => first.any(dice),
                false => {
                    format!("(({column} * k) mod {}) + {}", first.small.clone().count(), first.small.start())
                }
            };
            settings.push(format!("[{indices}] = {value} for {indices} in board{filter}"));
        }
        let others = fixed.iter().filter(|(_, values)| values.text != first.text).cloned();
        for (place, values) in others.chain(dice.several(0..=2, |dice| dice.pick(&fixed))) {
            let may_vary = values.small.contains(&4) || values.text.starts_with("mod");
            settings.push(format!(
                "{place} = {}",
                if may_vary && dice.one_in(4) { "k".into() } else { values.any(dice) }
            ));
        }
        format!(" {}", settings.join(", "))
    }

    /// This position, as a picture or place by place.
    pub fn spelt_out(&self, dice: &mut Dice, entries: &[i128], is_goal: bool) -> String {
        let settings = |from: usize| {
            self.places
                .iter()
                .zip(entries)
                .skip(from)
                .map(|((place, values), entry)| format!("{place} = {}", values.written(*entry)))
                .join(", ")
        };
        if self.shape.is_empty() || self.shape == "graph" || dice.one_in(4) {
            return format!(" {}", settings(0));
        }
        let (mut entries, is_loose, is_drawn) = (entries.iter(), is_goal && dice.one_in(2), dice.one_in(2));
        let mut entry = |cell: &Option<String>| match cell.as_ref().and_then(|_| entries.next()) {
            None => ".".into(),
            Some(_) if is_loose && dice.one_in(3) => "?".into(),
            Some(entry) if self.places[0].1.text == "signs" => ["+", "-"][*entry as usize].into(),
            Some(entry @ (0 | 1)) if is_drawn => [".", "#"][*entry as usize].into(),
            Some(entry) => entry.to_string(),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(&mut entry).collect()).collect();
        format!("{}{}\n  {}", dice.pick(&[":", ""]), dice.rows(rows), settings(self.cells()))
            .trim_end()
            .into()
    }

    /// What follows `goal`. A random position is seldom reachable, so some are taken from a walk by the `rules`.
    pub fn goal(&self, dice: &mut Dice, rules: &str, may_be_a_condition: bool) -> String {
        let mut steps = 0..dice.roll(1..=9);
        match dice.roll(0..=if may_be_a_condition { 9 } else { 5 }) {
            0 => " all equal".into(),
            1..=3 if !self.is_sized => {
                let choose = |count: usize| steps.next().filter(|_| count > 0).map(|_| dice.index(count));
                match Oracle::read(rules, &[], 20_000).and_then(|oracle| oracle.walk(choose)) {
                    Ok(reached) => self.spelt_out(dice, &reached, true),
                    Err(_) => self.position(dice, true),
                }
            }
            1..=5 => self.position(dice, true),
            _ => {
                let (words, depth) = (self.words(dice, &self.fixed_places()), dice.roll(0..=2));
                format!(" when {}", words.condition(dice, depth as u32))
            }
        }
    }
}
