//! A tiling, drawn; or why there is none, by counting squares of each colour where possible and else by weights.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::{Fault, Instance, Outcome, StartChoice};
use crate::prose::document::{Block, Mark, Tone, paragraph};
use crate::prose::pictures::Showing;
use crate::prose::scene::Scene;
use crate::prose::scene::marking::colour_mark;
use crate::prose::scene::moves::kind;
use crate::prose::sums::changes::{Changes, amounts, so_many};
use crate::prose::sums::quantity::{Quantity, Shape};
use crate::prose::text::{Text, say};
use crate::prose::words::{capital, count, list, residue_class};

pub fn no_tiling(quantity: &Quantity<'_, '_, '_>, instances: &[Rc<Instance<'_>>]) -> Outcome<Vec<Block>> {
    if quantity.counts_tiles() {
        return with_counts(quantity, instances, None);
    }
    let (rules, modulus) = (quantity.scene.rules, &quantity.modulus);
    let changes = Changes::of(&quantity.weights, quantity.vectors, instances)?;
    let whole: Int = quantity.weights.iter().sum();
    let (every, size) =
        (residue_class(&Int::ZERO, modulus), |weight: Int| quantity.cells_with(&weight).len());
    let argument = match quantity.shape {
        _ if changes.0.is_empty() => return Ok(vec![paragraph("No tile fits on the board.")]),
        Shape::Total | Shape::Marked => {
            let noun = quantity.scene.noun().with(quantity.adjective());
            let covers = changes.clauses(rules, "cover", &|values, _| so_many(values, &noun));
            let step = changes
                .0
                .values()
                .flat_map(|(values, _)| values)
                .fold(Int::ZERO, |step, value| step.gcd(value));
            let every = residue_class(&Int::ZERO, &step);
            say!(
                "{}. So the number of {} covered is always {}. But the board has {}.",
                covers,
                noun.many,
                every,
                count(whole, &noun)
            )
        }
        Shape::DarkAndLight if modulus.is_zero() => say!(
            "Wherever it lies, a tile covers as many dark <squares> as light ones. But the board has {} dark and {} light.",
            size(Int::ONE),
            size(Int::MINUS_ONE)
        ),
        _ => {
            if let Some(blocks) = by_counting_tiles(quantity, instances)? {
                return Ok(blocks);
            }
            let covers =
                changes.clauses(rules, "cover", &|values, _| say!("a total weight of {}", amounts(values)));
            let argument = say!(
                "{}. So the weight covered is always {}. But the whole board weighs {}.",
                covers,
                every,
                whole
            );
            return Ok([quantity.weighted_preparation(), vec![paragraph(argument)]].concat());
        }
    };
    Ok(quantity.preparation().into_iter().chain([paragraph(argument)]).gather())
}

/// Where the numbers of some tiles are given: what they must cover together is not what the board has. `bound` is
/// what an inequality says of that, with the weight of the whole board left out.
pub fn with_counts(
    quantity: &Quantity<'_, '_, '_>,
    instances: &[Rc<Instance<'_>>],
    bound: Option<(&'static str, Int)>,
) -> Outcome<Vec<Block>> {
    let (scene, cells) = (quantity.scene, quantity.scene.layout.cells());
    let on_the_board = (0..quantity.weights.len())
        .map(|slot| if slot < cells { quantity.weights[slot].clone() } else { Int::ZERO })
        .gather_vec();
    let (changes, whole) =
        (Changes::of(&on_the_board, quantity.vectors, instances)?, on_the_board.iter().sum::<Int>());
    let counter = |tile: usize| {
        scene.rules.moves[tile]
            .counter
            .map(|track| cells + track)
            .filter(|slot| !quantity.weights[*slot].is_zero())
    };
    let counted = (0..scene.rules.moves.len()).filter(|tile| counter(*tile).is_some()).gather_vec();
    let (homeless, placed): (Vec<usize>, Vec<usize>) =
        counted.iter().partition(|tile| !changes.0.contains_key(tile));
    let no_room = list(homeless.iter().map(|tile| kind(scene.rules, *tile)), "or");
    let no_room = (!homeless.is_empty())
        .then(|| paragraph(say!("There is no room for {} anywhere on the board.", no_room)));
    if no_room.is_some() && on_the_board.iter().all(Int::is_zero) {
        return Ok(Vec::from_iter(no_room));
    }
    let together = match bound {
        Some((at_most, rest)) => say!("{} {}", at_most, &whole + rest),
        None => {
            let (goal, mut total, mut step) = (
                scene.instance.invariant_cosets()?.1.into_iter().next().ok_or(Fault::Varies)?.base,
                Int::ZERO,
                Int::ZERO,
            );
            if homeless.iter().filter_map(|tile| counter(*tile)).any(|slot| goal[slot].is_positive()) {
                return Ok(Vec::from_iter(no_room));
            }
            for (tile, (values, _)) in &changes.0 {
                let least = counter(*tile).and(values.first().cloned()).unwrap_or_default();
                step = values.iter().fold(step, |step, value| step.gcd(&(value - &least)));
                total += least * counter(*tile).map_or(&Int::ZERO, |slot| &goal[slot]);
            }
            residue_class(&total, &step)
        }
    };
    let noun = matches!(quantity.shape, Shape::Total | Shape::Marked)
        .then(|| scene.noun().with(quantity.adjective()));
    let covers = changes.clauses(scene.rules, "cover", &|values, _| {
        noun.as_ref()
            .map_or_else(|| say!("a total weight of {}", amounts(values)), |noun| so_many(values, noun))
    });
    let numbers = placed.iter().map(|tile| {
        say!("{} of {}", scene.number_of_copies(&scene.rules.moves[*tile]), kind(scene.rules, *tile))
    });
    let given = (!placed.is_empty()).then(|| say!(", with {},", list(numbers, "and")));
    let (preparation, covered, board) = match &noun {
        Some(noun) => (
            quantity.preparation(),
            say!("the number of {} covered", noun.many),
            say!("the board has {}", count(whole, noun)),
        ),
        None => (
            quantity.weighted_preparation(),
            "the weight covered".into(),
            say!("the whole board weighs {}", whole),
        ),
    };
    let argument = paragraph(say!("{}. So{} {} is {}. But {}.", covers, given, covered, together, board));
    Ok(no_room.into_iter().chain(preparation).chain([argument]).gather())
}

/// With two weights and tiles of one size, the number of tiles is known, and the dark squares can be counted.
fn by_counting_tiles(
    quantity: &Quantity<'_, '_, '_>,
    instances: &[Rc<Instance<'_>>],
) -> Outcome<Option<Vec<Block>>> {
    let (scene, cells) = (quantity.scene, quantity.scene.layout.cells());
    let Some((first, second)) = quantity.weights[..cells].iter().unique().collect_tuple() else {
        return Ok(None);
    };
    let (dark, light) = (quantity.cells_with(first), quantity.cells_with(second));
    let (dark, light) = if dark.len() <= light.len() { (dark, light) } else { (light, dark) };
    let is_dark = (0..quantity.weights.len())
        .map(|slot| Int::from(u32::from(dark.binary_search(&slot).is_ok())))
        .gather_vec();
    let all = |changes: &Changes| {
        changes.0.values().flat_map(|(values, _)| values).cloned().gather::<BTreeSet<Int>>()
    };
    let Ok(size) = all(&Changes::of(
        &(0..quantity.weights.len()).map(|slot| Int::from(u32::from(slot < cells))).gather_vec(),
        quantity.vectors,
        instances,
    )?)
    .into_iter()
    .exactly_one() else {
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
    let dark_square = scene.noun().with("dark");
    let covers = changes.clauses(scene.rules, "cover", &|values, _| so_many(values, &dark_square));
    let together = match step.is_zero() {
        true => say!("exactly {}", total),
        false if step == Int::TWO => say!("an {} number", residue_class(&total, &step)),
        false => say!("a number that is {}", residue_class(&total, &step)),
    };
    let argument = say!(
        "A tiling would have ${}/{} = {}$\u{A0}{}. {}, so together they would cover {}. But the board has {}.",
        cells,
        size,
        tiles,
        if tiles.is_one() { "tile" } else { "tiles" },
        covers,
        together,
        count(dark.len(), dark_square)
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

/// Each tile is drawn in a letter that none of its neighbours has.
pub fn tiling(scene: &Scene<'_, '_>, names: &[MoveName]) -> Outcome<Vec<Block>> {
    let (tiles, moves, board) =
        (scene.instance.tiles()?, scene.instance.moves()?, scene.layout.board.as_ref().ok_or(Fault::Varies)?);
    let mut letters: Vec<Option<usize>> = vec![None; board.cells.len()];
    let placed = names
        .iter()
        .filter_map(|name| Some(&tiles.squares[moves.find(name)?]))
        .ordered_by_key(|squares| squares.iter().min());
    let mut owners = vec![usize::MAX; board.cells.len()];
    for (place, squares) in placed.enumerate() {
        squares.iter().for_each(|square| owners[*square] = place);
        let nearby = squares
            .iter()
            .flat_map(|square| board.neighbours(*square))
            .flat_map(|square| board.neighbours(square).into_iter().chain([square]));
        let taken = nearby.filter_map(|square| letters[square]).gather_vec();
        let letter =
            (place..place + 26).map(|letter| letter % 26).find(|letter| !taken.contains(letter)).unwrap_or(0);
        squares.iter().for_each(|square| letters[*square] = Some(letter));
    }
    let mark = |square: usize| {
        letters[square]
            .map_or(Mark::new("?", Tone::Plain), |letter| Mark::new(capital(letter), Tone::Colour(letter)))
    };
    let figure = scene.figure_of(Showing::Tiles(&owners), "tile", &mark);
    let is_cut = figure.rows.iter().map(|row| row.marks.len()).sum::<usize>() < board.cells.len();
    let rest = is_cut.then(|| say!("The <certificate> lists the tiles that are not drawn. "));
    Ok(vec![
        paragraph(say!(
            "Here is a tiling with {}{}:",
            count(names.len(), "tile"),
            Text::by_figure(", each drawn in one letter", "")
        )),
        Block::Figures(vec![figure]),
        paragraph(say!("{}Every <square> is covered exactly once.", rest)),
    ])
}

/// The moves as tiles, if they cover a bare board.
pub fn tiles_in(instance: &Instance<'_>, blocks: &[crate::certificate::Block]) -> Option<Vec<MoveName>> {
    let is_a_tiling = instance.rules().is_tiling()
        && instance.focus.is_none()
        && instance.start_choice == StartChoice::Declared;
    is_a_tiling.then(|| blocks.iter().flat_map(|block| block.moves.iter().cloned()).collect())
}
