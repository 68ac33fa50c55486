//! The proof by an invariant: the quantity, each kind of move, the start, the goal.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::tiling;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Invariant;
use crate::model::{Coset, Instance, Outcome, StartChoice, Value};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::scene::Scene;
use crate::prose::sums::kept::kept_part;
use crate::prose::sums::quantity::Quantity;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{count, list, nth_power, number, residue_class, short_list};
use crate::prose::writer::{Told, Writer};

const MOST_CASES_TABLED: usize = 12;

impl Quantity<'_, '_, '_> {
    fn separates(&self, start: &[Int], coset: &Coset) -> bool {
        let is_kept = |change: Int| change.is_multiple_of(&self.modulus);
        !is_kept(self.at(start) - self.at(&coset.base))
            && coset.directions().all(|direction| is_kept(direction.dot(&self.weights)))
    }

    /// The clause that says what the sum is on one alternative of the goal.
    fn at_goal(&self, coset: &Coset, is_only_one: bool) -> Outcome<Text> {
        let (value, scene) = (self.at(&coset.base), self.scene);
        let class = residue_class(&value, &self.modulus);
        let alternatives = scene.instance.goal_alternatives()?;
        let exponent = alternatives
            .iter()
            .flat_map(|alternative| &alternative.powers)
            .map(|(_, exponent)| exponent)
            .dedup()
            .exactly_one();
        let is_about_powers = self.vectors.multiplies()
            && alternatives
                .iter()
                .all(|alternative| alternative.fixed.is_empty() && alternative.constraints.is_empty());
        let weighs_only = |slots: &Range<usize>| {
            self.weights.iter().enumerate().all(|(slot, weight)| weight.is_zero() || slots.contains(&slot))
        };
        // Otherwise the rest of the goal has a part in the value.
        let is_about_level =
            coset.level.as_ref().is_some_and(weighs_only) && value.is_multiple_of(&self.modulus);
        let is_about_multiples = !self.vectors.multiplies()
            && !self.modulus.is_zero()
            && coset.level.is_none()
            && self.weights.iter().filter(|weight| !weight.is_zero()).count() > 1
            && self.weights.iter().positions(|weight| !weight.is_zero()).all(|at| {
                let period = coset.period(at, self.vectors);
                period != self.vectors.moduli[at]
                    && [&period, &coset.base[at]].iter().all(|number| number.is_multiple_of(&self.modulus))
            });
        let fixed = (0..self.vectors.len())
            .filter(|at| coset.period(*at, self.vectors) == self.vectors.moduli[*at])
            .take(5)
            .gather_vec();
        Ok(match exponent {
            Ok(Value::Number(exponent)) if is_about_powers => {
                say!(
                    "in {} every exponent is {}, so it is {}",
                    nth_power(exponent),
                    residue_class(&Int::ZERO, exponent),
                    class
                )
            }
            _ if is_about_level && self.counts_flips() => {
                say!("when all are alike it is {}, because an even number of places are counted", class)
            }
            _ if is_about_level => match self.weights.iter().sum::<Int>() {
                times if times.is_zero() => "when all are equal its terms cancel, so it is 0".into(),
                times => {
                    say!("when all are equal it is {} times their common value, so it is {}", times, class)
                }
            },
            _ if is_about_multiples && is_only_one => {
                say!("at the goal each of its terms is {}, and so it is {0} too", class)
            }
            _ if !is_only_one && !self.vectors.multiplies() && (1..=4).contains(&fixed.len()) => {
                let equations =
                    fixed.iter().map(|slot| math!("{} = {}", scene.slot_name(*slot), coset.base[*slot]));
                say!("with {} it is {}", list(equations, "and"), class)
            }
            _ if !is_only_one => say!("on one form of the goal it is {}", class),
            _ if coset.is_single_point() => say!("at the goal it {}", self.has_value(&value)),
            _ => say!("in every goal position it is {}", class),
        })
    }
}

impl<'a> Writer<'a> {
    /// Why none of these instances, which share their board and their invariants, can reach its goal.
    pub fn ruled_out(
        &mut self,
        instances: &[Rc<Instance<'a>>],
        invariants: &[Invariant],
    ) -> Outcome<Vec<Block>> {
        let first = &instances[0];
        if invariants.is_empty() {
            return Ok(vec![paragraph("No position that the rules can produce satisfies the goal.")]);
        }
        let (scene, (vectors, cosets)) = (Scene::new(first)?, first.invariant_cosets()?);
        let mut blocks = Vec::new();
        for invariant in invariants {
            let quantity = Quantity::new(&scene, &vectors, invariant);
            if first.rules().is_tiling() {
                return tiling::no_tiling(&quantity, instances);
            }
            blocks.extend((!blocks.is_empty()).then(|| lead("Likewise.")));
            let settings = instances.iter().map(|instance| instance.setting_of_moves()).dedup().gather();
            match self.told_before(Told::Invariant(settings, vectors.primes.clone(), invariant.clone())) {
                Some(place) => blocks.push(paragraph(say!(
                    "Take {} as {}: no move changes {}.",
                    quantity.name(),
                    place,
                    kept_part(&quantity)
                ))),
                None => blocks.extend(quantity.why_it_is_kept(instances)?),
            }
            if instances.len() > 1 {
                blocks.extend(self.across_cases(&quantity, instances)?);
                continue;
            }
            let start = vectors.point(first.start()?, first.budget())?;
            let goals = cosets
                .iter()
                .filter(|coset| quantity.separates(&start, coset))
                .map(|coset| quantity.at_goal(coset, cosets.len() == 1));
            let goals: Vec<Text> = goals.try_gather()?;
            let opening = match scene.position_in_words(first.start()?) {
                Some(words)
                    if first.rules().start().is_none() || first.start_choice != StartChoice::Declared =>
                {
                    say!("With {}", words)
                }
                _ => "At the start".into(),
            };
            let goals = short_list(goals.into_iter().unique(), "and", 6);
            blocks.push(paragraph(say!(
                "{} it {}; {}.",
                opening,
                quantity.has_value(&quantity.at(&start)),
                goals
            )));
        }
        Ok(blocks)
    }

    fn across_cases(
        &self,
        quantity: &Quantity<'_, '_, '_>,
        instances: &[Rc<Instance<'a>>],
    ) -> Outcome<Vec<Block>> {
        let residue = |point: &[Int]| quantity.at(point).modulo(&quantity.modulus);
        let mut values = Vec::new();
        for instance in instances {
            let (vectors, cosets) = instance.invariant_cosets()?;
            let start = vectors.point(instance.start()?, instance.budget())?;
            let goals: BTreeSet<Int> = cosets
                .iter()
                .filter(|coset| quantity.separates(&start, coset))
                .map(|coset| residue(&coset.base))
                .gather();
            values.push((residue(&start), goals));
        }
        let class = |value: &Int| residue_class(value, &quantity.modulus);
        let classes = |goals: &BTreeSet<Int>| list(goals.iter().map(class), "or");
        if let Ok((start, goals)) = values.iter().all_equal_value() {
            return Ok(vec![paragraph(say!(
                "In each of these cases it is {} at the start, but {} at the goal.",
                class(start),
                classes(goals)
            ))]);
        }
        if let Ok(start) = values.iter().map(|(start, _)| start).all_equal_value() {
            let goals: BTreeSet<&Int> = values.iter().flat_map(|(_, goals)| goals).gather();
            let subject = if quantity.modulus.is_zero() { "it" } else { "the remainder" };
            let (start, goals) = (number(start), short_list(goals, "or", 10));
            return Ok(vec![paragraph(say!(
                "At the start {} is {}. At these goals it is {}, and never {1}.",
                subject,
                start,
                goals
            ))]);
        }
        let modulo = if quantity.modulus.is_zero() {
            Text::default()
        } else {
            say!(" modulo\u{A0}{}", quantity.modulus)
        };
        let rows = instances.iter().zip(&values).take(MOST_CASES_TABLED);
        let rows = rows.map(|(instance, (start, goals))| {
            vec![self.case_label(instance), number(start), goals.joined(" or ")]
        });
        let opening = match instances.len() {
            all if all > MOST_CASES_TABLED => say!(
                "In each of the {} its values{} at the start and at the goal differ. Here are the first {}:",
                count(all, "case"),
                modulo,
                MOST_CASES_TABLED
            ),
            _ => say!("In each case its values{} at the start and at the goal differ:", modulo),
        };
        Ok(vec![
            paragraph(opening),
            Block::Table { header: ["case", "start", "goal"].map(Text::from).into(), rows: rows.gather() },
        ])
    }
}
