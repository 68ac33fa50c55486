//! The strategy that an invariant gives: why every move leaves the losing positions, and how to return.

use std::rc::Rc;

use itertools::Itertools;

use super::measure::sums;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Invariant, Losing};
use crate::model::{Instance, Move};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::scene::Scene;
use crate::prose::scene::moves::kind;
use crate::prose::text::{Text, say};
use crate::prose::words::{list, short_list, tuple};
use crate::puzzle::Effect;

const MOST_ROWS: usize = 24;

/// Each move with what it adds to each sum, if all add fixed vectors and no slot that counts wraps round.
fn changes<'i>(instance: &'i Rc<Instance<'_>>, sums: &[Invariant]) -> Option<Vec<(&'i Move, Vec<Int>)>> {
    let layout = instance.layout().ok()?;
    let never_wraps = sums
        .iter()
        .flat_map(|sum| sum.weights.iter())
        .all(|(slot, _)| layout.domain(slot).modulus().is_zero());
    let weights = sums.iter().map(|sum| sum.weights.to_dense(layout.slots())).gather_vec();
    let change = |listed: &'i Move| {
        listed.as_vector().map(|vector| (listed, weights.iter().map(|weights| vector.dot(weights)).gather()))
    };
    instance.listed_moves().ok().filter(|_| never_wraps)?.iter().map(change).gather()
}

/// "lowers it by 1 or 2"
fn by_how_much<'c>(changes: impl Iterator<Item = &'c Int> + Clone) -> Text {
    let sizes = |is_down: bool| {
        changes
            .clone()
            .filter(|change| change.is_negative() == is_down)
            .map(Int::abs)
            .ordered()
            .dedup()
            .gather_vec()
    };
    let ways = [("lowers", sizes(true)), ("raises", sizes(false))]
        .into_iter()
        .filter(|(_, sizes)| !sizes.is_empty());
    list(ways.map(|(verb, sizes)| say!("{} it by {}", verb, short_list(sizes.iter(), "or", 12))), "or")
}

/// Where the moves' own changes to the sums tell the whole story.
fn by_remainders(scene: &Scene<'_, '_>, losing: &Losing, adds_goal: bool) -> Option<Vec<Block>> {
    let Losing::Sums { sums: all, values, except } = losing else { return None };
    let moduli: Vec<usize> = all
        .iter()
        .map(|sum| sum.modulus.to_usize().filter(|size| (2..=MOST_ROWS).contains(size)))
        .gather::<Option<_>>()?;
    let changes = changes(scene.instance, all)
        .filter(|_| except.is_empty() && moduli.iter().product::<usize>() <= MOST_ROWS)?;
    let leads_back = |from: &[Int], change: &[Int]| {
        values.contains(
            &itertools::izip!(from, change, all)
                .map(|(from, change, sum)| (from + change).modulo(&sum.modulus))
                .gather(),
        )
    };
    if values.iter().any(|from| changes.iter().any(|(_, change)| leads_back(from, change))) {
        return None;
    }
    let (rules, names) = (scene.rules, sums(scene, all).into_iter().map(|sum| sum.name).gather_vec());
    let row = |remainders: Vec<Int>| {
        let useful = changes.iter().filter(|(_, change)| leads_back(&remainders, change)).gather_vec();
        let kinds = short_list(
            useful.iter().map(|(listed, _)| listed.name.index()).dedup().map(|index| kind(rules, index)),
            "or",
            4,
        );
        let advice = match (&useful[..], all.len()) {
            ([], _) => return None,
            _ if useful.len() == changes.len() && changes.len() > 1 => "(any move will do)".into(),
            (_, 1) if rules.moves.len() == 1 => by_how_much(useful.iter().map(|(_, change)| &change[0])),
            (_, 1) => say!("{} ({})", by_how_much(useful.iter().map(|(_, change)| &change[0])), kinds),
            ([(only, _)], _) => scene.action(only).unwrap_or(kinds),
            _ => {
                say!("adds {}", short_list(useful.iter().map(|(_, change)| tuple(change)).unique(), "or", 4))
            }
        };
        Some(vec![tuple(remainders), advice])
    };
    let remainders = moduli.iter().map(|modulus| (0..*modulus).map(Int::from)).multi_cartesian_product();
    let rows = remainders.filter(|remainders| !values.contains(remainders)).filter_map(row).gather();
    let (leaves, header) = match (&moduli[..], values.len()) {
        ([modulus], count) => {
            let never = match (count, modulus) {
                (1, 2) => "never by an even number".into(),
                (1, _) => say!("never by a multiple of\u{A0}{}", modulus),
                _ => "which never leads from one of those remainders to another".into(),
            };
            let amounts = by_how_much(changes.iter().map(|(_, change)| &change[0]));
            (
                say!("Consider {}. A move {}, {}.", names[0], amounts, never),
                [say!("remainder mod {}", modulus), "make a move that".into()],
            )
        }
        _ => {
            let amounts = short_list(changes.iter().map(|(_, change)| tuple(change)).unique(), "or", 12);
            let text = say!(
                "A move adds {} to {}, which never leads from those remainders back to them.",
                amounts,
                tuple(names)
            );
            (text, ["remainders".into(), "the move".into()])
        }
    };
    let (nor_goal, or_goal) = if adds_goal {
        (" Nor does it reach the goal from there.", "reach the goal if that can be done, and otherwise ")
    } else {
        ("", "")
    };
    Some(vec![
        lead("Every move leads out of them."),
        paragraph(leaves + nor_goal),
        lead("There is always a way back."),
        paragraph(say!("From any other position that has a move, {}go by this table:", or_goal)),
        Block::Table { header: header.into(), rows },
    ])
}

pub fn strategy(scene: &Scene<'_, '_>, losing: &Losing, adds_goal: bool) -> Vec<Block> {
    by_remainders(scene, losing, adds_goal).unwrap_or_else(|| {
        let changes_one = scene.rules.moves.iter().all(|rule| {
            matches!(&rule.effect, Effect::Changes(changes) if matches!(&changes[..], [only] if only.targets.len() == 1 && only.clause.binders.is_empty()))
        });
        let how = match losing {
            Losing::NimSum(_) if changes_one && !adds_goal => ": it changes one value into the nim-sum of the others",
            _ => "",
        };
        let text = say!("No move leads from one such position to another, while every other position that has a move has one that leads to such a \
             position{}. So whoever can move to one does so, and again on every turn.", how);
        vec![lead("The strategy."), paragraph(text)]
    })
}
