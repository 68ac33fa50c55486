//! Moves on a word: every place, and every way to match there.

use super::evaluate::Scope;
use super::instance::Instance;
use super::syntax::{Effect, Part, Symbol};
use super::{Int, Outcome, Position, Stop};

/// The word that each name stands for.
type Found<'w> = Vec<(Symbol, &'w [Int])>;

/// The empty ring has one turn.
pub fn turns(ring: &[Int]) -> impl Iterator<Item = Vec<Int>> {
    (0..ring.len().max(1)).map(|turn| [&ring[turn..], &ring[..turn]].concat())
}

impl Scope<'_> {
    pub fn occurrences(&self, letters: &[Int]) -> Outcome<Int> {
        let word = self.position()?;
        Ok(match self.oracle.rules.is_word_a_ring {
            true => turns(&word).filter(|turned| turned.starts_with(letters)).count(),
            false => word.windows(letters.len()).filter(|window| *window == letters).count(),
        } as Int)
    }

    pub fn spell(&mut self, parts: &[Part], found: &[(Symbol, &[Int])]) -> Outcome<Vec<Int>> {
        let mut word = Vec::new();
        for part in parts {
            match part {
                Part::Letters(letters, copies) => {
                    let copies = self.value(copies)?;
                    self.oracle.spend(copies.max(0) / 8)?;
                    let copies = usize::try_from(copies).map_err(|_| Stop::Error("negative exponent"))?;
                    word.extend(letters.repeat(copies));
                }
                Part::Any(name) => {
                    let own = found.iter().find(|(known, _)| known == name);
                    word.extend(own.ok_or(Stop::Error("unknown name"))?.1);
                }
            }
        }
        Ok(word)
    }

    /// Each way in which the word begins with the pattern, and what follows it.
    fn matches<'w>(
        &mut self,
        pattern: &[Part],
        word: &'w [Int],
        found: Found<'w>,
    ) -> Outcome<Vec<(Found<'w>, &'w [Int])>> {
        self.oracle.spend(1)?;
        let Some((part, later)) = pattern.split_first() else { return Ok(vec![(found, word)]) };
        if let Part::Any(name) = part
            && found.iter().all(|(known, _)| known != name)
        {
            let mut all = Vec::new();
            for (own, rest) in (0..=word.len()).map(|length| word.split_at(length)) {
                all.extend(self.matches(later, rest, [&found[..], &[(*name, own)]].concat())?);
            }
            return Ok(all);
        }
        match word.strip_prefix(&self.spell(&pattern[..1], &found)?[..]) {
            Some(rest) => self.matches(later, rest, found),
            None => Ok(Vec::new()),
        }
    }
}

impl Instance<'_> {
    pub fn rewritings(&mut self, word: &Position) -> Outcome<Vec<Position>> {
        let mut scope = Scope { position: Some(word.clone()), ..self.scope.clone() };
        let (oracle, length, mut successors) = (scope.oracle, word.len() as Int, Vec::new());
        oracle.spend(length * length / 16)?;
        for rule in self.open_moves() {
            let Effect::Rewrite { sides: [left, right], is_two_way } = &rule.effect else {
                return Err(Stop::Error("syntax"));
            };
            // Each is what stands before the pattern, and the rest.
            let places: Vec<(&[Int], Vec<Int>)> = match (self.rules.is_word_a_ring, rule.has("whole")) {
                (true, _) => turns(word).map(|turned| (&word[..0], turned)).collect(),
                (false, true) => vec![(&[], word.to_vec())],
                (false, false) => {
                    (0..=word.len()).map(|place| (&word[..place], word[place..].to_vec())).collect()
                }
            };
            scope.repeat(&rule.choice, &mut |scope| {
                for (from, to) in
                    [(left, right), (right, left)].into_iter().take(1 + usize::from(*is_two_way))
                {
                    for (before, rest) in &places {
                        for (found, after) in scope.matches(from, rest, Vec::new())? {
                            if after.is_empty() || !rule.has("whole") {
                                let next = [before, &scope.spell(to, &found)?[..], after].concat();
                                oracle.spend(1 + (next.len() as Int).pow(2) / 32)?;
                                successors.push(self.layout.tidy(next));
                            }
                        }
                    }
                }
                Ok(true)
            })?;
        }
        Ok(successors)
    }
}
