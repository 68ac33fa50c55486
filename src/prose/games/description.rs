//! Losing positions that follow an invariant: what it is, and the strategy that it gives.

use std::rc::Rc;

use super::measure::{MOST_TERMS, Sum, nim_parts, preparation, sum, sums};
use super::positions::at_the_end;
use super::strategy::strategy;
use crate::answer::Judge;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Evidence, Losing};
use crate::model::{Flow, Instance, Outcome, Representatives};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::scene::Scene;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{has_remainder, list, residue_class, tuple};

/// As it would follow "those in which".
pub fn summary(scene: &Scene<'_, '_>, losing: &Losing, adds_goal: bool) -> Text {
    let rule = match losing {
        Losing::NimSum(tables) => say!("{} have nim-sum\u{A0}0", nim_parts(scene, tables).name),
        Losing::Sums { sums: all, values, except } => {
            let (names, are_distances): (Vec<_>, Vec<_>) =
                sums(scene, all).into_iter().map(|sum| (sum.name, sum.is_of_distances)).unzip();
            let rule = match (&all[..], &values[..]) {
                ([only], [value]) if are_distances[0] => {
                    say!(
                        "the distances to the last <square> add up to {}",
                        residue_class(&value[0], &only.modulus)
                    )
                }
                ([only], _) => say!(
                    "{} {}",
                    names[0],
                    has_remainder(&values.iter().flatten().gather_vec(), &only.modulus)
                ),
                (_, [value]) => list(
                    itertools::izip!(&names, all, value).map(|(name, measure, value)| {
                        say!("{} {}", name, has_remainder(&[value], &measure.modulus))
                    }),
                    "and",
                ),
                _ => say!(
                    "{} is {}",
                    tuple(names.iter().zip(all).map(|(name, measure)| reduced(name, &measure.modulus))),
                    list(values.iter().map(tuple), "or")
                ),
            };
            let (added, removed): (Vec<_>, Vec<_>) =
                except.iter().partition(|position| losing.contains(position));
            let these = |opening: &'static str, positions: Vec<&Vec<Int>>| {
                if positions.is_empty() {
                    Text::default()
                } else {
                    say!(
                        ", {} {}",
                        opening,
                        list(positions.iter().map(|position| scene.briefly(position)), "and")
                    )
                }
            };
            rule + &these("apart from", removed) + &these("together with", added)
        }
    };
    if adds_goal { say!("the goal is reached or {}", rule) } else { rule }
}

/// "(x + y) mod 3"
fn reduced(sum: &Text, modulus: &Int) -> Text {
    if modulus.is_zero() { sum.clone() } else { math!("{} mod {}", sum, modulus) }
}

fn claim(scene: &Scene<'_, '_>, losing: &Losing, adds_goal: bool, among: Text) -> Vec<Block> {
    let statement = say!(
        "{} We show that{} the losing positions are those in which {}.",
        at_the_end(scene.rules),
        among,
        summary(scene, losing, adds_goal)
    );
    [preparation(scene, losing), vec![paragraph(statement)]].concat()
}

pub fn by_table(
    scene: &Scene<'_, '_>,
    losing: &Losing,
    adds_goal: bool,
    (which, is_all): (Text, bool),
    always_ends: bool,
) -> Outcome<Vec<Block>> {
    let ending = if always_ends {
        "No position can come round again, so play ends."
    } else {
        "Some such move always brings the end nearer."
    };
    let confirmed = paragraph(say!(
        "The <checker> confirmed this by going through {}. {}",
        if is_all { which.clone() } else { "them all".into() },
        ending
    ));
    let among = if is_all { Text::default() } else { say!(", among {},", which) };
    Ok([claim(scene, losing, adds_goal, among), strategy(scene, losing, adds_goal), vec![confirmed]].concat())
}

pub fn on_any_scale(
    scene: &Scene<'_, '_>,
    judge: &Judge,
    losing: &Losing,
    representatives: &Representatives,
    evidence: &Evidence,
) -> Outcome<Vec<Block>> {
    let (Evidence::Formula(formula) | Evidence::SlotBySlot(formula)) = evidence else {
        return Ok(Vec::new());
    };
    let confirmed = match evidence {
        Evidence::SlotBySlot(_) => say!(
            "Such a move is always legal. The <checker> confirmed that for every position, by building them all up one {} at a time \
             and keeping only the remainder and which moves are legal.",
            scene.slot_noun()
        ),
        _ => say!(
            "Whether such a move is legal, and where it leads, depends only on remainders modulo\u{A0}{} and on which numbers are within \
             {} of a bound, or of a value that the rules or these positions single out. That leaves finitely many kinds of position, and the <checker> tried one of each.",
            representatives.period,
            representatives.margin
        ),
    };
    let is_rising = formula.falling.iter().all(|(_, weight)| weight.is_negative());
    let falling = sum(scene, &formula.falling.times(if is_rising { &Int::MINUS_ONE } else { &Int::ONE }));
    let is_prepared = falling.preparation.is_empty() || falling.preparation == preparation(scene, losing);
    let name = if is_prepared { falling.name } else { "a weighted sum that the <certificate> gives".into() };
    let (verb, way) = if is_rising { ("raises", "high") } else { ("lowers", "low") };
    let ends =
        paragraph(say!("Every move {} {}, and no move can be made once that is {} enough.", verb, name, way));
    Ok([
        claim(scene, losing, judge.adds_goal, Text::default()),
        strategy(scene, losing, judge.adds_goal),
        vec![paragraph(confirmed), lead("Play ends."), ends],
    ]
    .concat())
}

/// The invariant's value at the start.
pub fn at(scene: &Scene<'_, '_>, losing: &Losing, start: &[Int]) -> Outcome<Vec<Block>> {
    let verdict = if losing.contains(start) { "a losing position" } else { "not a losing position" };
    Ok(match losing {
        _ if scene.instance.ends_at_goal(start)? => vec![paragraph("The goal is already reached.")],
        Losing::NimSum(_) => {
            let parts = losing
                .measure(start)
                .into_iter()
                .enumerate()
                .filter(|(_, part)| start.len() <= MOST_TERMS || !part.is_zero());
            let rows = parts.map(|(slot, part)| (scene.names(&[slot]), part)).gather_vec();
            [super::heaps::nim_addition("", &rows), vec![paragraph(say!("This is {}.", verdict))]].concat()
        }
        Losing::Sums { sums: all, .. } => {
            let each = sums(scene, all).into_iter().zip(all).map(|(Sum { name, .. }, measure)| {
                let (value, modulus) = (measure.weights.dot(start), &measure.modulus);
                let class = if value.modulo(modulus) == value {
                    Text::default()
                } else {
                    say!(", which is {}", residue_class(&value, modulus))
                };
                say!("{} is {}{}", name, value, class)
            });
            vec![paragraph(say!("Here {}. That is {}.", each.joined("; "), verdict))]
        }
    })
}

pub fn winning_option(instance: &Rc<Instance<'_>>, losing: &Losing) -> Outcome<Option<Vec<Int>>> {
    let mut best = None;
    instance.each_turn(instance.start()?, &mut |_, next| {
        best = instance.is_called_losing(losing, &next)?.then_some(next);
        Ok(if best.is_some() { Flow::Stop } else { Flow::Continue })
    })?;
    Ok(best)
}
