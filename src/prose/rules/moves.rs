//! The list of the kinds of move.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::statements::{as_written, varies};
use crate::base::int::Int;
use crate::model::{Domain, Family, Move, Outcome};
use crate::prose::document::{Block, Figure, FigureRow, paragraph};
use crate::prose::pictures::row;
use crate::prose::scene::moves::kind;
use crate::prose::scene::{Pieces, Scene};
use crate::prose::words::{count, list, spelt, written};
use crate::puzzle::{Action, Edge, Entry, MoveRule, Picture};

const MOST_STATEMENTS: usize = 40;
/// With more moves than this in a statement, those that are alike are not sorted out.
const MOST_COMPARED: usize = 100_000;

/// A larger picture is shown in part.
const LONGEST_SIDE: usize = 30;

pub fn moves(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    let rules = scene.instance.rules();
    let listed = &scene.instance.moves()?.list;
    let line = |index: usize| {
        let (from, to) = (
            listed.partition_point(|made| made.name.index() < index),
            listed.partition_point(|made| made.name.index() <= index),
        );
        scene.statement(index, &listed[from..to])
    };
    let mut blocks = listing(scene.instance.family, &line);
    let pictures = rules.moves.iter().enumerate().take(MOST_STATEMENTS).filter_map(|(index, rule)| {
        let figure = scene.picture(rule.picture()?);
        Some(if rules.moves.len() == 1 { figure } else { figure.captioned(kind(rules, index)) })
    });
    blocks.extend(row(pictures));
    Ok(blocks)
}

pub fn moves_as_written(family: &Family<'_>) -> Vec<Block> {
    listing(family, &|index| {
        format!("{}: {}.", kind(family.rules, index), as_written(family, &family.rules.moves[index]))
    })
}

fn listing(family: &Family<'_>, line: &dyn Fn(usize) -> String) -> Vec<Block> {
    let (rules, kinds) = (family.rules, family.rules.moves.len());
    if kinds == 0 {
        return Vec::new();
    }
    let opening = match (rules.is_tiling(), kinds) {
        (true, _) => format!(
            "It is to be covered exactly, with any number of {}:",
            if kinds == 1 { "copies of this tile" } else { "these tiles" }
        ),
        (false, 1) => "There is one kind of move:".into(),
        (false, _) => format!("There are {} of move:", spelt(kinds, "kind")),
    };
    let more = (kinds > MOST_STATEMENTS).then(|| format!("and {} more.", kinds - MOST_STATEMENTS));
    vec![paragraph(opening), Block::Items((0..kinds.min(MOST_STATEMENTS)).map(line).chain(more).collect())]
}

impl Scene<'_, '_> {
    /// What decides a move's effect and legality: for each slot, the net change and how far it dips and rises.
    fn behaviour(&self, listed: &Move) -> Option<Vec<(usize, [Int; 3])>> {
        let mut by_slot: BTreeMap<usize, [Int; 3]> = BTreeMap::new();
        for step in listed.steps.as_ref()? {
            let (domain, [net, lowest, highest]) =
                (self.layout.domain(step.slot), by_slot.entry(step.slot).or_default());
            *net = (&*net + step.amount.as_number().filter(|_| step.action == Action::Add)?)
                .modulo(&domain.modulus());
            if let Domain::Bounded(least, greatest) = domain {
                *lowest = least.as_ref().map_or(Int::ZERO, |_| net.clone().min(lowest.clone()));
                *highest = greatest.as_ref().map_or(Int::ZERO, |_| net.clone().max(highest.clone()));
            }
        }
        Some(by_slot.into_iter().filter(|(_, numbers)| !numbers.iter().all(Int::is_zero)).collect())
    }

    /// One line for a statement: its name, in how many ways it can be made, and one of them.
    pub fn statement(&self, index: usize, made: &[Move]) -> String {
        let (family, rules) = (self.instance.family, self.instance.rules());
        let rule = &rules.moves[index];
        let key = |listed: &'_ Move| {
            (
                listed.conditions.clone(),
                self.behaviour(listed).ok_or_else(|| listed.steps.clone().ok_or(listed.name.clone())),
            )
        };
        let ways = (made.len() <= MOST_COMPARED).then(|| made.iter().unique_by(|listed| key(listed)).count());
        let size = |listed: &&Move| self.behaviour(listed).map_or(0, |slots| slots.len());
        let example = made.iter().take(MOST_COMPARED).rev().max_by_key(size);
        let is_plain = made.iter().all(|listed| listed.conditions.is_empty());
        let action = example.and_then(|example| self.action_and_whether_whole(example));
        // Whether the example's words leave nothing out, and hold for every value that a question gives a parameter.
        let tells_all = action.as_ref().is_some_and(|(_, is_whole)| *is_whole) && !varies(rules, rule);
        let text = match (rule.picture(), action.map(|(words, _)| words), &rule.clause.condition) {
            (Some(_), Some(action), _) if rule.pinned.is_some() && is_plain && tells_all => {
                format!("{action}, as drawn below")
            }
            (Some(picture), ..) => self.placement(rule, picture),
            (_, Some(action), Some(condition))
                if !is_plain && rule.clause.binders.is_empty() && tells_all =>
            {
                format!("{action}, if {}", written(condition.span, family.source))
            }
            (_, Some(action), _) if is_plain && ways == Some(1) && tells_all => action,
            (_, Some(action), _) if is_plain && !rule.clause.binders.is_empty() => {
                self.general_rule(rule, &action, tells_all)
            }
            _ => as_written(family, rule),
        };
        let is_listed = self.instance.moves().is_ok_and(|moves| !moves.unlisted.contains(&index));
        match ways.filter(|ways| is_listed && *ways != 1) {
            Some(0) => format!("{} (not possible here): {text}.", kind(rules, index)),
            Some(ways) => format!("{} ({}): {text}.", kind(rules, index), count(ways, "way")),
            None => format!("{}: {text}.", kind(rules, index)),
        }
    }

    fn placement(&self, rule: &MoveRule, picture: &Picture) -> String {
        let ways = [("turned", rule.rotated), ("mirrored", rule.reflected)];
        let ways = list(ways.iter().filter(|way| way.1).map(|way| way.0), "or");
        let ways = if ways.is_empty() { ways } else { format!(", {ways} at will") };
        let what =
            if self.instance.rules().is_tiling() { "the shape below" } else { "the changes drawn below" };
        match (rule.edge, peg_move(picture).filter(|_| self.pieces == Pieces::Pegs)) {
            (edge, _) if rule.pinned.is_some() => {
                let overhang =
                    if edge == Edge::Clipped { "; what falls off the board is dropped" } else { "" };
                format!(
                    "{what}, in one place only, with the picture’s top left corner on the board’s{overhang}"
                )
            }
            (Edge::Clipped, _) => {
                format!("{what}{ways}, centred on any {}; what falls off the board is dropped", self.noun())
            }
            _ if self.instance.rules().is_tiling() => format!("{what}{ways}"),
            (_, Some(action)) => format!("{action}, as drawn below{ways}, wherever it fits"),
            (_, None) => format!("{what}{ways}, wherever they fit"),
        }
    }

    pub fn picture(&self, picture: &Picture) -> Figure {
        let mark = |entry: &Entry| self.change_mark(&entry.value().unwrap_or_default());
        let row = |entries: &[Entry]| FigureRow {
            label: String::new(),
            marks: (0..).step_by(2).zip(entries.iter().take(LONGEST_SIDE).map(mark)).collect(),
        };
        let rows = picture.rows.iter().take(LONGEST_SIDE).map(|line| row(&line.entries)).collect_vec();
        let is_cropped = picture.rows.len() > LONGEST_SIDE
            || picture.rows.iter().any(|line| line.entries.len() > LONGEST_SIDE);
        Figure {
            caption: is_cropped.then(|| "only the top left corner".into()),
            drawing: Some(self.stencil(&rows)),
            rows,
        }
    }
}

/// What a picture does with pegs, if it only takes and puts single ones.
fn peg_move(picture: &Picture) -> Option<String> {
    let entries = picture.rows.iter().flat_map(|row| &row.entries);
    let changes: Vec<i64> = entries
        .map(|entry| entry.value().unwrap_or_default().to_i64().filter(|change| (-1..=1).contains(change)))
        .collect::<Option<_>>()?;
    let [taken, put] = [-1, 1].map(|wanted| changes.iter().filter(|change| **change == wanted).count());
    Some(match (&changes[..], taken, put) {
        ([-1, -1, 1] | [1, -1, -1], ..) => {
            "jump a peg over a neighbour into an empty hole, and remove that neighbour".into()
        }
        (_, 0, 0) => return None,
        (_, 1, 1) => "move a peg to an empty hole".into(),
        (_, _, 0) => format!("remove {}", spelt(taken, "peg")),
        (_, 0, _) => format!("fill {}", spelt(put, "empty hole")),
        _ => format!("remove {} and fill {}", spelt(taken, "peg"), spelt(put, "empty hole")),
    })
}
