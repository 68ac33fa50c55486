//! Why a board cannot be tiled: by counting squares of each colour where possible, and else by weights.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::changes::{Changes, amounts, so_many};
use super::document::{Block, paragraph};
use super::quantity::{Quantity, Shape, colour_mark};
use super::words::{count, number, residue_class};
use crate::base::int::Int;
use crate::model::{Instance, Outcome};

pub fn no_tiling(quantity: &Quantity<'_, '_, '_>, instances: &[Rc<Instance<'_>>]) -> Outcome<Vec<Block>> {
    let (rules, modulus) = (quantity.scene.instance.rules(), &quantity.modulus);
    let changes = Changes::of(&quantity.weights, quantity.vectors, instances)?;
    let whole: Int = quantity.weights.iter().sum();
    let (every, size) =
        (residue_class(&Int::ZERO, modulus), |weight: Int| quantity.cells_with(&weight).len());
    let argument = match quantity.shape {
        _ if changes.0.is_empty() => return Ok(vec![paragraph("No tile fits on the board.")]),
        Shape::Total | Shape::Marked => {
            let noun = format!("{}square", quantity.adjective());
            let covers = changes.clauses(rules, "cover", &|values, _| so_many(values, &noun));
            let step = changes
                .0
                .values()
                .flat_map(|(values, _)| values)
                .fold(Int::ZERO, |step, value| step.gcd(value));
            let every = residue_class(&Int::ZERO, &step);
            format!(
                "{covers}. So the number of {noun}s covered is always {every}. But the board has {}.",
                count(whole, &noun)
            )
        }
        Shape::DarkAndLight if modulus.is_zero() => format!(
            "Wherever it lies, a tile covers as many dark squares as light ones. But the board has {} dark and {} light.",
            size(Int::ONE),
            size(Int::MINUS_ONE)
        ),
        _ => {
            if let Some(blocks) = by_counting_tiles(quantity, instances)? {
                return Ok(blocks);
            }
            let covers = changes
                .clauses(rules, "cover", &|values, _| format!("a total weight of {}", amounts(values)));
            let argument = format!(
                "{covers}. So the weight covered is always {every}. But the whole board weighs {}.",
                number(&whole)
            );
            return Ok([quantity.weighted_preparation(), vec![paragraph(argument)]].concat());
        }
    };
    Ok(quantity.preparation().into_iter().chain([paragraph(argument)]).collect())
}

/// With two weights and tiles of one size, the number of tiles is known, and the dark squares can be counted.
fn by_counting_tiles(
    quantity: &Quantity<'_, '_, '_>,
    instances: &[Rc<Instance<'_>>],
) -> Outcome<Option<Vec<Block>>> {
    let (scene, cells) = (quantity.scene, quantity.weights.len());
    let Some((first, second)) = quantity.weights.iter().unique().collect_tuple() else { return Ok(None) };
    let (dark, light) = (quantity.cells_with(first), quantity.cells_with(second));
    let (dark, light) = if dark.len() <= light.len() { (dark, light) } else { (light, dark) };
    let is_dark =
        (0..cells).map(|slot| Int::from(u32::from(dark.binary_search(&slot).is_ok()))).collect_vec();
    let all = |changes: &Changes| {
        changes.0.values().flat_map(|(values, _)| values).cloned().collect::<BTreeSet<Int>>()
    };
    let Ok(size) =
        all(&Changes::of(&vec![Int::ONE; cells], quantity.vectors, instances)?).into_iter().exactly_one()
    else {
        return Ok(None);
    };
    let changes = Changes::of(&is_dark, quantity.vectors, instances)?;
    let covered = all(&changes);
    let (tiles, least) = (
        Int::from(cells).div_floor(&size.clone().max(Int::ONE)),
        covered.first().cloned().unwrap_or_default(),
    );
    let step = covered.iter().fold(Int::ZERO, |step, value| step.gcd(&(value - &least)));
    let total = &tiles * least;
    if &tiles * &size != cells.into() || (&total - Int::from(dark.len())).is_multiple_of(&step) {
        return Ok(None);
    }
    let covers =
        changes.clauses(scene.instance.rules(), "cover", &|values, _| so_many(values, "dark square"));
    let together = match step.is_zero() {
        true => format!("exactly {}", number(&total)),
        false => format!("a number that is {}", residue_class(&total, &step))
            .replace("a number that is odd", "an odd number")
            .replace("a number that is even", "an even number"),
    };
    let argument = format!(
        "A tiling would have {cells}\u{A0}/\u{A0}{size}\u{A0}=\u{A0}{}. {covers}, so together they would cover {together}. But the board has {}.",
        count(tiles, "tile"),
        count(dark.len(), "dark square")
    );
    let figure = scene.figure("colour", &|slot| {
        colour_mark(&if is_dark[slot].is_one() { Int::ONE } else { Int::MINUS_ONE })
    });
    Ok(Some(vec![
        paragraph(scene.colouring(&dark, &light)),
        Block::Figures(vec![figure]),
        paragraph(argument),
    ]))
}
