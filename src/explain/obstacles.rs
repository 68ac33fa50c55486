//! Goals that are ruled out by a weight, or by several invariants together.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::changes::{Changes, amounts};
use super::document::{Block, lead, paragraph};
use super::quantity::Quantity;
use super::scene::Scene;
use super::words::{count, linear, list, number, residue_class, short_list, tight};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Branch, Invariant, Obstacle, Weight};
use crate::model::{Affine, Outcome, Region, Relation};

const MOST_OBSTACLES: usize = 6;

/// With `fewest`, the obstacles show only that fewer moves than that are too few.
pub fn obstacles(scene: &Scene<'_, '_>, obstacles: &[Obstacle], fewest: Option<&Int>) -> Outcome<Vec<Block>> {
    let regions = scene.instance.goal_regions()?.into_iter().map(|(_, region)| region).collect_vec();
    let mut blocks =
        Vec::from_iter(obstacles.is_empty().then(|| paragraph("No position satisfies the goal.")));
    if obstacles.len() > 1 {
        blocks.push(paragraph(format!(
            "The goal has {}. Each is ruled out by one of these arguments.",
            count(regions.len(), "alternative")
        )));
    }
    for (place, obstacle) in obstacles.iter().enumerate().take(MOST_OBSTACLES) {
        blocks.extend((obstacles.len() > 1).then(|| lead(format!("Argument {}.", place + 1))));
        blocks.extend(match obstacle {
            Obstacle::Invariant(invariant) => {
                together(scene, std::slice::from_ref(invariant), &invariant.modulus, &regions)?
            }
            Obstacle::Together { invariants, modulus } => together(scene, invariants, modulus, &regions)?,
            Obstacle::Weights(branches) => match &branches[..] {
                [Branch::Weight(only)] => weight(scene, only, &regions, fewest)?,
                _ => vec![paragraph(case_analysis(branches, fewest))],
            },
        });
    }
    if obstacles.len() > MOST_OBSTACLES {
        blocks.push(paragraph(format!(
            "The certificate rules out the other alternatives with {} more arguments like these.",
            obstacles.len() - MOST_OBSTACLES
        )));
    }
    Ok(blocks)
}

fn case_analysis(branches: &[Branch], fewest: Option<&Int>) -> String {
    let cases = branches.iter().filter(|branch| matches!(branch, Branch::Weight(_))).count();
    let within =
        fewest.map_or(String::new(), |fewest| format!(" that add up to less than {}", number(fewest)));
    format!(
        "Forget the order of the moves, and ask only how often each is made. The goal gives linear conditions on those counts. \
         They have solutions in fractions, but none in whole numbers{within}: the certificate splits the counts into {}, and in each \
         gives a weighted sum that the moves cannot raise as far as the goal needs.",
        count(cases, "case")
    )
}

impl Scene<'_, '_> {
    /// A weighted sum in the names of the slots; an index past them is an unknown integer.
    pub fn sum_in_words(&self, form: &Affine) -> String {
        let is_total = form.weights.len() > 2
            && form.weights == self.layout.main().map(|slot| (slot, Int::ONE)).collect();
        let name = |slot: usize| {
            if slot < self.layout.slots() { self.instance.slot_name(self.layout, slot) } else { "u".into() }
        };
        let terms =
            form.weights.iter().map(|(slot, weight)| (weight.clone(), name(slot))).filter(|_| !is_total);
        let terms = terms
            .chain(is_total.then(|| (Int::ONE, "total".into())))
            .sorted_by_key(|(weight, _)| weight.is_negative())
            .collect_vec();
        if terms.len() > 10 {
            return format!("{} + …", linear(terms.into_iter().take(4)));
        }
        tight(linear(terms.into_iter().chain([(form.constant.clone(), String::new())])))
    }

    /// `form <= 0`, the way round that needs fewer minus signs.
    fn inequality(&self, form: &Affine) -> String {
        let is_reversed = form.weights.iter().all(|(_, weight)| weight.is_negative());
        let form = form.times(&if is_reversed { Int::MINUS_ONE } else { Int::ONE });
        let sum = self.sum_in_words(&Affine { constant: Int::ZERO, weights: form.weights });
        format!("{sum} {} {}", if is_reversed { "≥" } else { "≤" }, number(&-form.constant))
    }

    /// What sets one alternative of the goal apart, if a few words can say it.
    fn alternative_in_words(&self, region: &Region) -> Option<String> {
        let is_narrowed = |slot: &usize| {
            region.ranges[*slot][0] == region.ranges[*slot][1] && region.ranges[*slot][0].is_some()
        };
        let fixed = (0..region.ranges.len()).filter(is_narrowed).filter_map(|slot| {
            Some(tight(format!(
                "{} = {}",
                self.instance.slot_name(self.layout, slot),
                number(region.ranges[slot][0].as_ref()?)
            )))
        });
        let constraints = region.constraints.iter().map(|constraint| {
            let sum =
                self.sum_in_words(&Affine { constant: Int::ZERO, weights: constraint.form.weights.clone() });
            let value = -&constraint.form.constant;
            match &constraint.relation {
                Relation::Zero => format!("{sum} = {}", number(&value)),
                Relation::NonZero => format!("{sum} ≠ {}", number(&value)),
                Relation::AtMostZero => self.inequality(&constraint.form),
                Relation::MultipleOf(modulus) => format!("{sum} is {}", residue_class(&value, modulus)),
                Relation::NoMultipleOf(modulus) => format!("{sum} is not {}", residue_class(&value, modulus)),
            }
        });
        Some(fixed.chain(constraints).take(6).collect_vec())
            .filter(|parts| (1..6).contains(&parts.len()))
            .map(|parts| list(parts, "and"))
    }

    /// "a goal position", or which of them.
    fn goals_in_words(&self, some: &[&Region], all: usize) -> String {
        let words: Option<Vec<String>> =
            some.iter().map(|region| self.alternative_in_words(region)).collect();
        match words {
            Some(words) if some.len() <= 3 => format!("position in which {}", words.join(", or in which ")),
            _ if some.len() == all => "goal position".into(),
            _ => format!("position of {} of the goal's alternatives", some.len()),
        }
    }
}

fn together(
    scene: &Scene<'_, '_>,
    invariants: &[Invariant],
    modulus: &Int,
    regions: &[Region],
) -> Outcome<Vec<Block>> {
    let (instance, vectors) = (scene.instance, scene.instance.slot_vectors()?);
    let start = instance.start()?;
    let is_excluded = |region: &&Region| {
        regions.len() == 1
            || (*region).clone().agreeing(invariants, start).may_have_a_position(modulus, instance.budget())
                == Ok(false)
    };
    let excluded = regions.iter().filter(is_excluded).collect_vec();
    let goals = if excluded.is_empty() {
        "position of this alternative".into()
    } else {
        scene.goals_in_words(&excluded, regions.len())
    };
    let quantities =
        invariants.iter().map(|invariant| Quantity::new(scene, &vectors, invariant)).collect_vec();
    let needs_remainders = excluded.iter().any(|region| {
        (*region).clone().agreeing(invariants, start).may_have_a_position(&Int::ONE, instance.budget())
            != Ok(false)
    });
    let how = format!(
        "as one sees by narrowing each {} to what the bounds and equations allow, and trying what is left{}",
        if scene.layout.board.is_some() { scene.noun() } else { "number" },
        if needs_remainders { format!(" modulo\u{A0}{}", number(modulus)) } else { String::new() }
    );
    let (mut blocks, values) = match &quantities[..] {
        [] => return Ok(vec![paragraph(format!("There is no {goals}, {how}."))]),
        [only] => {
            let mut blocks = only.why_it_is_kept(std::slice::from_ref(instance))?;
            blocks.push(paragraph(format!("At the start it {}.", only.has_value(&only.at(start)))));
            (blocks, if only.modulus.is_zero() { "that value" } else { "that remainder" })
        }
        several => {
            let labels = || (0..several.len()).map(super::quantity::label);
            let values = several.iter().zip(labels()).map(|(quantity, label)| {
                format!("{label} is {}", residue_class(&quantity.at(start), &quantity.modulus))
            });
            let listed = super::quantity::listing(several);
            (
                [
                    vec![paragraph("No move changes any of these:")],
                    listed,
                    vec![paragraph(format!("At the start {}.", short_list(values, "and", 12)))],
                ]
                .concat(),
                "all these values",
            )
        }
    };
    let is_one_piece = |region: &Region| {
        let is_counted = region.ranges.iter().all(|range| range[0] == Some(Int::ZERO))
            && scene.layout.slots() == scene.layout.cells();
        let one = Affine {
            constant: Int::MINUS_ONE,
            weights: scene.layout.main().map(|slot| (slot, Int::ONE)).collect(),
        };
        is_counted
            && matches!(&region.constraints[..], [only] if only.relation == Relation::Zero && only.form == one)
    };
    blocks.push(paragraph(match &excluded[..] {
        [only] if is_one_piece(only) => format!("When the total is 1, each sum is just the weight of the one {0} that is not empty, and no {0} gives {values}.", scene.noun()),
        _ => format!("No {goals} has {values}, {how}."),
    }));
    Ok(blocks)
}

/// A weight that is mostly negative is told as its opposite, which never falls.
fn weight(
    scene: &Scene<'_, '_>,
    evidence: &Weight,
    regions: &[Region],
    fewest: Option<&Int>,
) -> Outcome<Vec<Block>> {
    let (instance, vectors) = (scene.instance, scene.instance.slot_vectors()?);
    let on_main = evidence.weights.iter().filter(|(slot, _)| scene.layout.main().contains(slot));
    let is_flipped = on_main.map(|(_, weight)| weight).sum::<Int>().is_negative();
    let shown = |value: &Int| if is_flipped { -value } else { value.clone() };
    let [rise, at_least] = if is_flipped { ["fall", "at most"] } else { ["rise", "at least"] };
    let quantity = Quantity::new(
        scene,
        &vectors,
        &Invariant { modulus: Int::ZERO, weights: evidence.weights.map(|_, weight| shown(weight)) },
    );
    let at_start = evidence.weights.dot(instance.start()?);
    let gain = instance
        .most_gains(&evidence.weights)?
        .into_iter()
        .flatten()
        .max()
        .unwrap_or_default()
        .max(Int::ZERO);
    let reach = &at_start + fewest.map_or(Int::ZERO, |fewest| &gain * (fewest - Int::ONE));
    let floors = regions
        .iter()
        .filter_map(|region| Some((region, region.floor(evidence).filter(|floor| *floor > reach)?)))
        .collect_vec();
    let floor = floors.iter().map(|(_, floor)| floor).min().cloned().unwrap_or_default();
    if instance.rules().is_tiling() && fewest.is_none() {
        let changes = Changes::of(&quantity.weights, &vectors, std::slice::from_ref(instance))?;
        let covers = changes.clauses(instance.rules(), "cover", &|values: &BTreeSet<Int>, _| {
            format!("a total weight of {}", amounts(values))
        });
        let sign = if is_flipped { "negative" } else { "positive" };
        let argument = format!(
            "{covers}. So the weight covered is never {sign}. But the whole board weighs {}.",
            number(&shown(&floor))
        );
        return Ok([quantity.weighted_preparation(), vec![paragraph(argument)]].concat());
    }
    let mut blocks = quantity.with_each_move(std::slice::from_ref(instance))?;
    blocks.push(paragraph(match gain.is_zero() {
        true => format!("So S can never {rise}."),
        false => format!("So no move makes S {rise} by more than {}.", number(&gain)),
    }));
    let is_fixed = |region: &Region| {
        evidence.weights.iter().all(|(slot, _)| region.ranges[slot][0] == region.ranges[slot][1])
    };
    let at_goal = match &floors[..] {
        [(only, _)] if regions.len() == 1 && is_fixed(only) && evidence.premises.is_empty() => {
            format!("at the goal it is {}", number(&shown(&floor)))
        }
        _ => {
            let premises = evidence.premises.iter().map(|premise| {
                scene.inequality(&Affine {
                    constant: premise.constant.clone(),
                    weights: premise.weights.clone(),
                })
            });
            let using = if evidence.premises.is_empty() {
                String::new()
            } else {
                format!(", given that {}", short_list(premises, "and", 6))
            };
            let goals =
                scene.goals_in_words(&floors.iter().map(|(region, _)| *region).collect_vec(), regions.len());
            let has_bounds =
                floors.iter().flat_map(|(region, _)| region.ranges.iter().flatten()).any(Option::is_some);
            let bounds =
                if has_bounds { ", taking each value as favourably as its bounds allow" } else { "" };
            let is_stated = evidence.weights.len() == 1
                || evidence
                    .premises
                    .iter()
                    .any(|premise| premise.weights == evidence.weights.times(&Int::MINUS_ONE));
            let why = if is_stated { String::new() } else { format!("{bounds}{using}") };
            format!("in any {goals} it is {at_least} {}{why}", number(&shown(&floor)))
        }
    };
    blocks.push(paragraph(format!("At the start it is {}, but {at_goal}.", number(&shown(&at_start)))));
    if gain.is_positive() {
        let need = &floor - &at_start;
        blocks.push(paragraph(format!(
            "To {rise} by {} takes at least {}.",
            number(&need),
            count(need.div_ceil(&gain), "move")
        )));
    }
    Ok(blocks)
}

/// "letters never falls, so we stop wherever it is above 20"
pub fn fence(scene: &Scene<'_, '_>, weights: &Sparse) -> Outcome<String> {
    let floor = scene
        .instance
        .goal_regions()?
        .iter()
        .filter_map(|(_, region)| region.least(weights))
        .min()
        .unwrap_or_default();
    let is_flipped = weights.iter().all(|(_, weight)| weight.is_negative());
    let sum = scene.sum_in_words(&Affine {
        constant: Int::ZERO,
        weights: weights.times(&if is_flipped { Int::MINUS_ONE } else { Int::ONE }),
    });
    Ok(if is_flipped {
        format!("{sum} never falls and must end at {} or less", number(&-floor))
    } else {
        format!("{sum} never rises and must end at {} or more", number(&floor))
    })
}
