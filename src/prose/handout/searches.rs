//! Hints towards a solution, and towards a search that shows that there is none.

use super::hints::{Hint, tell};
use super::invariants::{by_counts, follow};
use crate::answer::{Finding, Used};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate;
use crate::certificate::{Branch, LowerBound, Obstacle, Search, Weight};
use crate::model::Outcome;
use crate::prose::arguments::weight::{monovariant, weighted};
use crate::prose::document::{Block, paragraph};
use crate::prose::scene::Scene;
use crate::prose::text::{Joined, Text, say};
use crate::prose::words::{count, short_list, spelt, times};
use crate::puzzle::Query;

/// A longer search is no work for a pupil, and the hint says so.
const MOST_BY_HAND: usize = 100;

const AT_THE_GOAL: &str = "Compare the start with the goal before you make any move.";

pub fn try_start(scene: &Scene<'_, '_>, start: &[Int]) -> Hint {
    scene.position_shown("Try starting with", start)
}

fn size_of_search(tried: usize, noun: &'static str) -> Hint {
    tell(match tried {
        0..=MOST_BY_HAND => say!("The list is short: it has {}.", count(tried, noun)),
        _ => say!(
            "The list has {}, so this is work for a computer. A shorter argument may exist, but none was found.",
            count(tried, noun)
        ),
    })
}

pub fn exhaustive(scene: &Scene<'_, '_>, search: &Search, tried: usize) -> Outcome<Vec<Hint>> {
    let monovariants: Vec<Text> =
        search.monovariants.iter().map(|weights| monovariant(scene, weights)).try_gather()?;
    let pruning = (!monovariants.is_empty()).then(|| {
        tell(say!("Note that {}. That keeps the list finite.", short_list(&monovariants, "and", 4)))
    });
    let kind = tell(
        "Make a list of all the positions that can be reached: try every move from each, until nothing new turns up.",
    );
    Ok([kind].into_iter().chain(pruning).chain([size_of_search(tried, "position")]).gather())
}

pub fn backwards(tried: usize) -> Vec<Hint> {
    vec![
        tell("Work backwards from the goal. What can the last move have been?"),
        tell("Go on in that way, and list every position from which the goal can be reached."),
        size_of_search(tried, "position"),
    ]
}

pub fn no_tiling(tried: usize) -> Vec<Hint> {
    vec![
        tell(
            "Go through the cases. Pick <a square> that few tiles can cover, such as a corner, and try each of them.",
        ),
        tell("List the attempts, and follow each until some <square> can no longer be covered."),
        size_of_search(tried, "stage"),
    ]
}

pub fn all_starts(scene: &Scene<'_, '_>, fact: &Used) -> Vec<Hint> {
    let kind =
        tell("Work backwards from the goal: list the positions one move from it, then two moves, and so on.");
    let Finding::Swept(_, stuck, solvable) = &fact.finding else { return vec![kind] };
    let size = tell(match *solvable {
        0..=MOST_BY_HAND => "The list is short enough to make by hand. Is any position missing from it?",
        _ => {
            "The list is long, so this is work for a computer. A shorter argument may exist, but none was found."
        }
    });
    let stuck = stuck.iter().filter(|_| fact.query == Query::AlwaysSolvable);
    [kind, size].into_iter().chain(stuck.map(|start| try_start(scene, start))).gather()
}

pub fn move_counts(scene: &Scene<'_, '_>, counts: &[(MoveName, Int)]) -> Outcome<Vec<Hint>> {
    let Some((first, repeats)) = counts.first() else { return Ok(vec![tell(AT_THE_GOAL)]) };
    Ok(vec![
        tell("Look for a solution. The order of the moves does not matter, only how often each is made."),
        tell(equations(scene)?),
        tell(say!(
            "One solution takes {}. Among them{} is {}.",
            count(counts.iter().map(|(_, repeats)| repeats).sum::<Int>(), "move"),
            if repeats.is_one() { Text::default() } else { say!(", made {},", times(repeats)) },
            scene.named_move(first)?
        )),
    ])
}

fn equations(scene: &Scene<'_, '_>) -> Outcome<Text> {
    let vectors = scene.instance.vectors()?;
    let each = scene.slot_noun();
    Ok(match vectors.ring.to_i64() {
        _ if vectors.multiplies() => {
            "Take those counts as unknowns. Each prime's exponent gives an equation.".into()
        }
        Some(2) => say!(
            "Making a move twice undoes it, so each is made once or not at all. Each {} gives an equation modulo\u{A0}2.",
            each
        ),
        _ if vectors.ring.is_zero() || vectors.has_mixed_moduli() => {
            say!("Take those counts as unknowns. Each {} gives an equation.", each)
        }
        _ => say!(
            "Take those counts as unknowns. Each {} gives an equation modulo\u{A0}{}.",
            each,
            vectors.ring
        ),
    })
}

/// The first move, in a picture where the board is one.
fn first_move(scene: &Scene<'_, '_>, blocks: &[certificate::Block], opening: &'static str) -> Outcome<Hint> {
    let Some((first, block)) = blocks.first().and_then(|block| Some((block.moves.first()?, block))) else {
        return Ok(tell(AT_THE_GOAL));
    };
    let names: Vec<Text> = block.moves.iter().take(4).map(|name| scene.named_move(name)).try_gather()?;
    Ok(tell(match block.times.is_one() || block.moves.len() > names.len() {
        true => say!("{} begins with {}.", opening, scene.named_move(first)?),
        false => say!("{} begins by repeating {}.", opening, names.joined("; then ")),
    }))
}

pub fn sequence(scene: &Scene<'_, '_>, blocks: &[certificate::Block]) -> Outcome<Vec<Hint>> {
    if blocks.is_empty() {
        return Ok(vec![tell(AT_THE_GOAL)]);
    }
    Ok(vec![
        tell("Look for a solution rather than an obstacle. It may help to ask what the last move must be."),
        tell(say!("It can be done in {}.", count(certificate::Block::total(blocks), "move"))),
        first_move(scene, blocks, "One solution")?,
    ])
}

pub fn fewest(
    scene: &Scene<'_, '_>,
    blocks: &[certificate::Block],
    bound: &LowerBound,
    tried: usize,
) -> Outcome<Vec<Hint>> {
    let length = certificate::Block::total(blocks);
    if length.is_zero() {
        return Ok(vec![tell(AT_THE_GOAL)]);
    }
    let mut hints = vec![tell("Two things are needed: a solution, and a reason why no shorter one exists.")];
    match bound {
        _ if length.is_one() => hints.push(tell("Try each move that can be made from the start.")),
        LowerBound::Obstacles(each) => match sole_weight(each) {
            Some(only) => {
                let vectors = scene.instance.slot_vectors()?;
                let (quantity, _) = weighted(scene, &vectors, only);
                let task = paragraph(say!("{} How far must it go?", follow(&quantity)));
                hints.push(tell("For the reason, find a quantity that one move can change by only so much."));
                hints.push([quantity.preparation(), vec![task]].concat());
            }
            _ => hints.extend(by_counts()),
        },
        LowerBound::Exhaustive(_) | LowerBound::Backwards {} => {
            hints.push(tell(match bound {
                LowerBound::Exhaustive(search) if search.symmetric => "The order of the <cells> does not matter, so note only how many there are of each kind. List what these numbers can be after one move, then two moves, and so on.",
                LowerBound::Backwards {} => "List the positions one move before the goal, then two moves, and so on, until the start turns up.",
                _ => "List the positions one move from the start, then two moves, and so on, leaving out any that you have met before.",
            }));
            hints.extend((tried > MOST_BY_HAND).then(|| size_of_search(tried, "position")));
        }
        LowerBound::Argument(_) => {
            hints.push(tell("For the reason, find a quantity that one move can change by only so much."))
        }
        LowerBound::Kernel(kernel) => {
            hints.push(tell(say!(
                "The order of the moves does not matter, only how often each is made. {}",
                equations(scene)?
            )));
            hints.push(tell(match kernel.basis.len() {
                0 => "Show that the equations have only one solution.".into(),
                free => say!("Two solutions differ by a set of moves that has no effect on the goal. Find {} of that kind, and compare all the solutions.", spelt(free, "independent set")),
            }));
        }
    }
    hints.push(match scene.rules.is_tiling() {
        true => first_tile(scene, &blocks[0].moves)?,
        false => first_move(scene, blocks, "A shortest solution")?,
    });
    Ok(hints)
}

fn sole_weight(obstacles: &[Obstacle]) -> Option<&Weight> {
    let Obstacle::Shortfall(branches) = obstacles.first()? else { return None };
    if let [Branch::Weight(only)] = &branches[..] { Some(only) } else { None }
}

pub fn tiling(scene: &Scene<'_, '_>, tiles: &[MoveName]) -> Outcome<Vec<Hint>> {
    Ok(vec![
        tell("Look for a tiling rather than an obstacle."),
        tell(say!(
            "There is one with {}. Begin where there is least choice, as in a corner.",
            count(tiles.len(), "tile")
        )),
        first_tile(scene, tiles)?,
    ])
}

fn first_tile(scene: &Scene<'_, '_>, tiles: &[MoveName]) -> Outcome<Hint> {
    let moves = scene.instance.moves()?;
    let Some(steps) = tiles.first().and_then(|name| moves.list[moves.find(name)?].steps.as_ref()) else {
        return Ok(tell(AT_THE_GOAL));
    };
    let squares = steps.iter().map(|step| step.slot).ordered().gather_vec();
    let figure = scene.marked_figure(&|slot| squares.contains(&slot));
    Ok(vec![paragraph(say!("Lay one tile on {}.", scene.names(&squares))), Block::Figures(vec![figure])])
}
