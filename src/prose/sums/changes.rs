//! What each kind of move does to a weighted sum.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use itertools::Itertools;

use super::quantity::Quantity;
use crate::base::int::Int;
use crate::model::{Instance, Move, Outcome, Vectors};
use crate::prose::document::{Block, paragraph};
use crate::prose::scene::moves::{kind, mover};
use crate::prose::words::{capitalised, linear, number, plural, short_list, tight};
use crate::puzzle::Rules;

/// Of a statement whose effect varies, only this many moves are looked through for an example.
const MOST_MOVES_READ: usize = 1000;

/// What the moves of each statement add to a sum: the amounts, and the terms if there is only one move.
#[derive(Default)]
pub struct Changes(pub BTreeMap<usize, (BTreeSet<Int>, Option<String>)>);

impl Changes {
    pub fn of(weights: &[Int], like: &Vectors, instances: &[Rc<Instance<'_>>]) -> Outcome<Changes> {
        let mut changes = Changes::default();
        for (place, own) in instances.iter().unique_by(|own| own.setting_of_moves()).enumerate() {
            // A copy is dropped with its moves, so that thousands of cases do not hold theirs at once.
            let instance = if place == 0 { own.clone() } else { own.with_start(own.start_choice.clone()) };
            let vectors =
                if like.multiplies() { instance.invariant_cosets()?.0 } else { instance.slot_vectors()? };
            let moves = instance.moves()?;
            for (row, listed) in
                vectors.rows.iter().enumerate().map(|(index, row)| (row, &moves.list[vectors.owner(index)]))
            {
                let terms = || {
                    row.iter()
                        .map(|(at, entry)| (entry * &weights[at], String::new()))
                        .filter(|(term, _)| !term.is_zero())
                };
                let working = (2..=6).contains(&terms().count()).then(|| linear(terms()));
                let (amounts, shown) = changes
                    .0
                    .entry(listed.name.index())
                    .or_insert_with(|| (BTreeSet::new(), working.clone()));
                amounts.insert(row.dot(weights));
                shown.take_if(|shown| Some(&*shown) != working.as_ref());
            }
        }
        Ok(changes)
    }

    /// One clause for each set of statements that behave alike: "“a” and “b” each flip exactly 2".
    pub fn clauses(
        &self,
        rules: &Rules,
        verb: &str,
        object: &dyn Fn(&BTreeSet<Int>, usize) -> String,
    ) -> String {
        let behaviours = self.0.values().map(|(amounts, _)| amounts).unique().collect_vec();
        let thing = mover(rules);
        // A sentence should not open with a quotation mark.
        let article = |place: usize, kind: &str, ending: &str| {
            if place == 0 && kind.starts_with('“') {
                format!("the {thing}{ending} ")
            } else {
                String::new()
            }
        };
        let clause = |(place, amounts): (usize, &&BTreeSet<Int>)| {
            let kinds = self
                .0
                .iter()
                .filter(|(_, (own, _))| own == *amounts)
                .map(|(index, _)| kind(rules, *index))
                .collect_vec();
            let subject = match &kinds[..] {
                _ if behaviours.len() == 1 => format!("every {thing} {verb}s"),
                [only] => format!("{}{only} {verb}s", article(place, only, "")),
                _ => {
                    format!("{}{} each {verb}", article(place, &kinds[0], "s"), short_list(&kinds, "and", 8))
                }
            };
            format!("{subject} {}", object(amounts, place))
        };
        capitalised(&behaviours.iter().enumerate().map(clause).join("; "))
    }
}

/// "exactly 2", "0 or 2"
pub fn amounts(amounts: &BTreeSet<Int>) -> String {
    let exactly = if amounts.len() == 1 && !amounts.contains(&Int::ZERO) { "exactly " } else { "" };
    match (amounts.first(), amounts.last()) {
        (Some(least), Some(most)) if amounts.len() > 8 && most.is_zero() => {
            format!("something from {} to 0", number(least))
        }
        _ => format!("{exactly}{}", short_list(amounts.iter().map(number), "or", 8)),
    }
}

/// "exactly 2 marked lamps", "no marked lamp"
pub fn so_many(values: &BTreeSet<Int>, noun: &str) -> String {
    match values.iter().exactly_one().ok().and_then(Int::to_i64) {
        Some(0) => format!("no {noun}"),
        Some(1) => format!("exactly 1 {noun}"),
        _ => format!("{} {}", amounts(values), plural(noun)),
    }
}

impl Quantity<'_, '_, '_> {
    /// Introduces the sum by its letter, and says what each kind of move does to it.
    pub fn with_each_move(&self, instances: &[Rc<Instance<'_>>]) -> Outcome<Vec<Block>> {
        let letter = &self.letter;
        let (rules, changes) =
            (self.scene.instance.rules(), Changes::of(&self.weights, self.vectors, instances)?);
        let (mut blocks, definition) = (self.preparation(), self.definition());
        let is_phrase = definition.starts_with("the ");
        blocks.push(paragraph(format!(
            "Let {letter}{}{definition}.",
            if is_phrase { " be " } else { "\u{A0}=\u{A0}" }
        )));
        let by = |values: &BTreeSet<Int>| format!("{letter} by {}", amounts(values).replace("exactly ", ""));
        let item = |(index, (values, working)): (&usize, &(BTreeSet<Int>, Option<String>))| match working {
            Some(working) => format!(
                "{} changes {letter} by {}.",
                kind(rules, *index),
                tight(format!("{working} = {}", values.iter().map(number).join("")))
            ),
            None => format!("{} changes {}.", kind(rules, *index), by(values)),
        };
        blocks.push(if changes.0.is_empty() {
            paragraph("No move changes anything.")
        } else if !self.vectors.are_fixed() {
            Block::Items(self.varying_changes(instances)?)
        } else if changes.0.len() <= 8 && changes.0.values().any(|(_, working)| working.is_some()) {
            Block::Items(changes.0.iter().map(item).collect())
        } else {
            paragraph(format!("{}.", changes.clauses(rules, "change", &|values, _| by(values))))
        });
        Ok(blocks)
    }

    /// For moves whose effect depends on the position: the change as a formula, for one move of each kind.
    fn varying_changes(&self, instances: &[Rc<Instance<'_>>]) -> Outcome<Vec<String>> {
        let letter = &self.letter;
        let has_other_moves = !instances.iter().map(|instance| instance.setting_of_moves()).all_equal();
        let (scene, moves) = (self.scene, self.scene.instance.listed_moves()?);
        let item = |alike: &[Move]| {
            let gains = alike
                .iter()
                .take(MOST_MOVES_READ)
                .filter_map(|listed| listed.gain(&self.weights, scene.layout))
                .dedup()
                .collect_vec();
            let gain = gains.iter().rev().max_by_key(|gain| gain.weights.len())?;
            let unknown = if gain.weights.end() > scene.layout.slots() {
                format!(", where each {} is some whole number", scene.unused("u"))
            } else {
                String::new()
            };
            let is_one_of_many = gains.len() > 1 || alike.len() > MOST_MOVES_READ || has_other_moves;
            let example = if is_one_of_many { "an amount such as " } else { "" };
            Some(format!(
                "{} changes {letter} by {example}{}{unknown}.",
                kind(scene.instance.rules(), alike[0].name.index()),
                scene.sum_in_words(gain)
            ))
        };
        Ok(moves.chunk_by(|a, b| a.name.statement == b.name.statement).filter_map(item).collect())
    }
}
