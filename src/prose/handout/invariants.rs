//! Hints towards a quantity that the moves keep, or move only one way.

use itertools::Itertools;

use super::colourings::colouring;
use super::hints::{Hint, say};
use crate::base::int::Int;
use crate::certificate::{Branch, ClosedSet, Invariant, Obstacle, Weight};
use crate::model::{Outcome, Vectors};
use crate::prose::arguments::weight::weighted;
use crate::prose::document::{Block, paragraph};
use crate::prose::scene::Scene;
use crate::prose::sums::listing::{kinds_of_invariant, listing};
use crate::prose::sums::quantity::{Quantity, Shape};
use crate::prose::words::{list, number, plural, spelt, tuple};

const MOST_INVARIANTS: usize = 8;
const MOST_REMAINDERS: usize = 16;

const LOOK: &str =
    "Look for an invariant: a quantity that no move changes, and that tells the start from the goal.";

pub fn invariants(scene: &Scene<'_, '_>, each: &[Invariant], vectors: &Vectors) -> Outcome<Vec<Hint>> {
    let quantities = each.iter().map(|invariant| Quantity::new(scene, vectors, invariant)).collect_vec();
    Ok(match &quantities[..] {
        [] => vec![say("Look at the goal by itself. Can any position satisfy it?")],
        [only] if scene.instance.rules().is_tiling() => colouring(only)?,
        [only] => {
            let task = paragraph(format!("{} What does each move do to it?", follow(only)));
            vec![
                say(LOOK),
                say(format!("{} {}", modulus(&only.modulus), form(only))),
                [only.preparation(), vec![task]].concat(),
            ]
        }
        several => vec![
            say(LOOK),
            say(match each.iter().map(|invariant| &invariant.modulus).all_equal_value() {
                Ok(common) => format!("{} One sum is not enough here: use several.", modulus(common)),
                Err(_) => format!("One is not enough here. Look for {}.", kinds(each)),
            }),
            [say("Follow these:"), listed(several)].concat(),
        ],
    })
}

pub fn follow(quantity: &Quantity<'_, '_, '_>) -> String {
    let sum = quantity.definition();
    format!("Follow {}{sum}.", if sum.starts_with("the ") { "" } else { "the value of " })
}

fn kinds(each: &[Invariant]) -> String {
    kinds_of_invariant(each.iter().map(|invariant| &invariant.modulus).sorted())
}

/// The first few, with their pictures.
pub fn listed(quantities: &[Quantity<'_, '_, '_>]) -> Vec<Block> {
    let notation = quantities.iter().find_map(Quantity::notation).map(paragraph);
    let more = (quantities.len() > MOST_INVARIANTS)
        .then(|| paragraph(format!("There are {} more.", quantities.len() - MOST_INVARIANTS)));
    listing(&quantities[..quantities.len().min(MOST_INVARIANTS)])
        .into_iter()
        .chain(notation)
        .chain(more)
        .collect()
}

pub fn modulus(modulus: &Int) -> String {
    match modulus.to_i64() {
        Some(0) => "It is kept exactly: no remainders are needed.".into(),
        Some(2) => "Think about odd and even.".into(),
        _ => format!("Work modulo\u{A0}{}.", number(modulus)),
    }
}

/// What sort of sum it is, without saying which.
fn form(quantity: &Quantity<'_, '_, '_>) -> String {
    let (scene, nouns) = (quantity.scene, plural(quantity.scene.noun()));
    match quantity.shape {
        _ if quantity.vectors.multiplies() => {
            "The moves multiply, so look at the exponents in the prime factorisation.".into()
        }
        Shape::Formula(_) => match quantity.weights.iter().filter(|weight| !weight.is_zero()).count() {
            _ if scene.layout.slots() == 1 => "By how much can one move change the number?".into(),
            1 => "Just one of the numbers matters.".into(),
            used => format!(
                "Combine {}, adding or subtracting multiples of them.",
                spelt(used, "number").replace(" numbers", " of the numbers")
            ),
        },
        Shape::Total => format!("All the {nouns} count alike."),
        Shape::Marked => format!("Count only some of the {nouns}, chosen to suit the moves."),
        Shape::DarkAndLight => {
            format!("Use two colours, and compare the {nouns} of one with those of the other.")
        }
        Shape::Linear(_) => format!("Give each {} a weight that depends on where it stands.", scene.noun()),
        Shape::Weighted => format!("Give the {nouns} weights, chosen so that each move's changes cancel."),
    }
}

pub fn obstacles(scene: &Scene<'_, '_>, each: &[Obstacle]) -> Outcome<Vec<Hint>> {
    let vectors = scene.instance.slot_vectors()?;
    let mut hints = match each.first() {
        None => invariants(scene, &[], &vectors)?,
        Some(Obstacle::Invariant(only)) => invariants(scene, std::slice::from_ref(only), &vectors)?,
        Some(Obstacle::Together { invariants: all, .. }) => {
            let mut hints = invariants(scene, all, &vectors)?;
            let compare = paragraph("Does any position that the goal allows agree with the start?");
            hints
                .last_mut()
                .filter(|_| !all.is_empty())
                .into_iter()
                .for_each(|last| last.push(compare.clone()));
            hints
        }
        Some(Obstacle::Shortfall(branches)) => match &branches[..] {
            [Branch::Weight(only)] => monovariant(scene, &vectors, only),
            _ => by_counts(),
        },
    };
    if each.len() > 1 {
        hints
            .push(say("That rules out only some forms of the goal. The others need arguments of their own."));
    }
    Ok(hints)
}

fn monovariant(scene: &Scene<'_, '_>, vectors: &Vectors, weight: &Weight) -> Vec<Hint> {
    let (quantity, is_flipped) = weighted(scene, vectors, weight);
    if scene.instance.rules().is_tiling() {
        let compare = paragraph("Compare the weight under one tile with the weight of the whole board.");
        return vec![
            say(
                "Look for a reason why it cannot be done: some squares are too many for the tiles that can reach them.",
            ),
            say(
                "Write numbers in the squares, some negative, so that the sum under a tile never has the sign of the whole board's sum.",
            ),
            [quantity.weighted_preparation(), vec![compare]].concat(),
        ];
    }
    let (verb, side) = if is_flipped { ("lower", "smaller") } else { ("raise", "larger") };
    let how = match quantity.shape {
        Shape::Formula(_) | Shape::Total => "A plain sum, with small coefficients, will do.".into(),
        _ => format!(
            "Give each {} a weight, so that what a move {} is worth no more than what it {}.",
            scene.noun(),
            if is_flipped { "takes away" } else { "adds" },
            if is_flipped { "adds" } else { "takes away" }
        ),
    };
    let task = paragraph(format!("{} How does the start compare with the goal?", follow(&quantity)));
    vec![
        say(format!(
            "Look for a quantity that no move can {verb}, but that is {side} at the goal than at the start."
        )),
        say(how),
        [quantity.preparation(), vec![task]].concat(),
    ]
}

pub fn by_counts() -> Vec<Hint> {
    vec![
        say("Forget the order of the moves, and ask only how often each is made."),
        say(
            "The goal gives linear conditions on those counts. Fractions can meet them, so use that the counts are whole numbers, and split into cases.",
        ),
    ]
}

pub fn residues(scene: &Scene<'_, '_>, set: &ClosedSet) -> Vec<Hint> {
    let members = set.members.iter().map(|member| tuple(member.iter().map(u8::to_string).collect()));
    let names = scene.names(&(0..scene.layout.slots()).collect_vec());
    let closed = match set.members.len() {
        0..=MOST_REMAINDERS => {
            format!("Show that the remainder of {names} is always {}.", list(members, "or"))
        }
        many => {
            format!("List the remainders that can be reached from the start. There are {many} combinations.")
        }
    };
    vec![
        say("Look at remainders. Perhaps some of them can never turn up, whatever the moves."),
        say(modulus(&u32::from(set.modulus).into())),
        say(closed),
    ]
}
