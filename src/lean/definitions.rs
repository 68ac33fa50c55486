//! The puzzle's definitions in Lean. A parameter that some theorem sets is an argument of those that use it.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::code::{Code, words};
use super::expression::Writer;
use super::paragraphs::needed;
use super::{Export, Omission, names};
use crate::base::gather::Gather;
use crate::model::Family;
use crate::puzzle::Rules;

const MOST_BYTES: usize = 100_000;

pub struct Definitions<'a> {
    pub family: &'a Family<'a>,
    /// The parameters that are arguments.
    pub varying: BTreeSet<usize>,
    /// The constructor of each `move` or `tile` statement.
    pub constructors: Vec<String>,
    /// For each name, its arguments, or why it could not be written.
    arguments: HashMap<String, Export<Vec<usize>>>,
    pub paragraphs: Vec<String>,
}

impl<'a> Definitions<'a> {
    pub fn new(family: &'a Family<'a>, varying: BTreeSet<usize>) -> Definitions<'a> {
        let constructors = names::of_moves(family.rules);
        let mut definitions =
            Definitions { family, varying, constructors, arguments: HashMap::new(), paragraphs: Vec::new() };
        if family.source.len() <= MOST_BYTES && family.rules.is_flat() {
            definitions.define_parameters();
            definitions.define_board();
            definitions.define_moves();
            definitions.define_positions();
        }
        definitions
    }

    pub fn rules(&self) -> &'a Rules {
        self.family.rules
    }

    pub fn parameter_name(&self, index: usize) -> String {
        names::of(&self.rules().parameters[index].name)
    }

    fn define_parameters(&mut self) {
        for (index, parameter) in self.rules().parameters.iter().enumerate() {
            if !self.varying.contains(&index) {
                let given = self.family.overrides.get(&index);
                self.define("", "def", &self.parameter_name(index), |writer| {
                    let value =
                        given.map_or_else(|| writer.code(&parameter.value), |n| Ok(Code::number(n)))?;
                    Ok(format!(": Int := {value}"))
                });
            }
        }
    }

    /// `write` gives all that follows the name and its arguments. If it fails, so does each use of the name.
    pub fn define(
        &mut self,
        comment: &str,
        keyword: &str,
        name: &str,
        write: impl FnOnce(&mut Writer<'_, 'a>) -> Export<String>,
    ) {
        let written = write(&mut Writer::new(self)).map(|rest| {
            let is_used = |index: &usize| {
                let name = self.parameter_name(*index);
                words(&rest).any(|word| word == name)
            };
            (self.varying.iter().copied().filter(is_used).gather_vec(), rest)
        });
        if let Ok((arguments, rest)) = &written {
            let names = arguments.iter().map(|index| self.parameter_name(*index)).join(" ");
            let arguments = if names.is_empty() { names } else { format!("({names} : Int) ") };
            self.paragraphs
                .push(format!("{comment}\n{keyword} {name} {arguments}{rest}").trim_start().to_owned());
        }
        self.arguments.insert(name.to_owned(), written.map(|(arguments, _)| arguments));
    }

    /// Whether `simp` can work out the constants in this text, and in the definitions that it uses.
    pub fn can_unfold(&self, text: &str) -> bool {
        let used = needed(self.paragraphs.iter().map(String::as_str), &[text]);
        !used.into_iter().chain([text]).flat_map(words).any(|word| ["xor", "gcd", "IsPrime"].contains(&word))
    }

    pub fn arguments(&self, name: &str) -> Export<&[usize]> {
        Omission::unless_at_most(self.family.source.len(), MOST_BYTES, "the puzzle's text")?;
        let missing = || Err(Omission::new(format!("the puzzle has no `{name}`")));
        self.arguments.get(name).map_or_else(missing, |arguments| arguments.as_deref().map_err(Clone::clone))
    }
}
