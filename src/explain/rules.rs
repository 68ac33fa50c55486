//! The rules in words, so that a wrong encoding shows.

use std::rc::Rc;

use itertools::Itertools;

use super::document::{Block, Mark, Tone, paragraph};
use super::moves::{as_written, kind};
use super::scene::{Pieces, Scene};
use super::words::{capitalised, count, list, number, plural, short_list, spelt, tight, written};
use crate::base::int::Int;
use crate::language::syntax::{Effect, Expr, ExprKind, Goal, Op, Play, Shape};
use crate::model::{Board, Domain, Family, Geometry, Instance, Outcome, Target};

/// Each part is described only if it can be worked out within this many steps.
const STEPS_FOR_A_PART: u64 = 100_000_000;

const MOST_STATEMENTS: usize = 40;

/// A part that the questions never needed may be wrong or too large; it is then left out.
pub fn introduction<'a>(family: &'a Family<'a>) -> Vec<Block> {
    let (rules, instance) = (family.rules, family.plain());
    let part = |make: &dyn Fn() -> Outcome<Vec<Block>>| family.budget.within(STEPS_FOR_A_PART, make).ok();
    let mut blocks =
        rules.title.iter().map(|title| Block::Title(title.split_whitespace().join(" "))).collect_vec();
    let story = rules.story.iter().flat_map(|story| story.lines().collect_vec()).collect_vec();
    let passages = story.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    blocks.extend(
        passages.map(|lines| Block::Story(lines.iter().flat_map(|line| line.split_whitespace()).join(" "))),
    );
    let setting = [
        part(&|| parameters(&instance)),
        part(&|| pieces(&Scene::new(&instance)?)),
        part(&|| heaps_and_circle(&instance)),
        part(&|| moves(&Scene::new(&instance)?)).or_else(|| Some(moves_as_written(family))),
        part(&|| start(&Scene::new(&instance)?)),
        part(&|| goal(&Scene::new(&instance)?)),
        rules.play.map(|play| vec![paragraph(who_wins(play))]),
        part(&|| Ok(super::pictures::of_the_rules(&instance))),
    ];
    blocks.extend(run_together(setting.into_iter().flatten().flatten()));
    blocks
}

/// Joins neighbouring paragraphs into one.
pub fn run_together(blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let joined = blocks.into_iter().coalesce(|first, second| match (first, second) {
        (
            Block::Paragraph { lead, text, ends_proof: false },
            Block::Paragraph { lead: None, text: more, ends_proof },
        ) => Ok(Block::Paragraph { lead, text: format!("{text} {more}").trim_start().into(), ends_proof }),
        pair => Err(pair),
    });
    joined.collect()
}

fn parameters(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Block>> {
    let rules = instance.rules();
    let value = |(index, parameter): (usize, &crate::language::syntax::Parameter)| {
        let value = instance.parameter(index).ok()?;
        Some(tight(format!("{} = {}", parameter.name.text, number(value.as_number()?))))
    };
    let values = rules.parameters.iter().enumerate().filter_map(value).collect_vec();
    let is_varied = rules
        .questions
        .iter()
        .flat_map(|question| &question.binders)
        .any(|binder| binder.sets.iter().any(Option::is_some));
    let caveat = if is_varied { ", unless a question says otherwise" } else { "" };
    Ok((!values.is_empty())
        .then(|| paragraph(format!("Here {}{caveat}.", short_list(values, "and", 12))))
        .into_iter()
        .collect())
}

fn holding(domain: &Domain) -> String {
    match domain {
        Domain::Modular(modulus) => format!("a number modulo {}", number(modulus)),
        Domain::Bounded(Some(least), Some(greatest)) => {
            format!("a whole number from {} to {}", number(least), number(greatest))
        }
        Domain::Bounded(Some(least), None) => {
            format!("a whole number that may not go below {}", number(least))
        }
        Domain::Bounded(None, _) => "an integer".into(),
    }
}

fn pieces(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    let (layout, mut blocks) = (scene.layout, Vec::new());
    if let Some(board) = &layout.board {
        blocks.push(paragraph(shape(scene, board)));
        match scene.pieces {
            Pieces::Signs => blocks.push(paragraph("Each holds a plus or a minus.")),
            Pieces::Pegs => blocks.push(paragraph("Each holds one peg or none.")),
            Pieces::Numbers => {
                blocks.push(paragraph(format!("Each holds {}.", holding(&layout.cell_domain))))
            }
            Pieces::Lamps | Pieces::Squares => {}
        }
        if board.dimensions() == 2
            && (board.cells.len() as i64) < board.extent[0] * board.extent[1]
            && board.geometry != Geometry::Triangle
        {
            blocks.push(Block::Figures(vec![scene.figure("", &|_| Mark::new("o", Tone::Plain))]));
        }
    }
    let tracks = (layout.cells()..layout.slots()).collect_vec();
    for alike in tracks.chunk_by(|a, b| layout.domain(*a) == layout.domain(*b)) {
        let (also, each) =
            (if blocks.is_empty() { "" } else { "also " }, if alike.len() > 1 { "each " } else { "" });
        blocks.push(paragraph(format!(
            "We {also}keep track of {}, {each}{}.",
            scene.names(alike),
            holding(layout.domain(alike[0]))
        )));
    }
    Ok(blocks)
}

fn shape(scene: &Scene<'_, '_>, board: &Board) -> String {
    let (cells, [height, width]) = (board.cells.len(), board.extent);
    let (many, nouns) = (capitalised(&spelt(cells, scene.noun())), plural(scene.noun()));
    let range = |axis: usize| {
        format!(
            "{} to {}",
            number(&board.corner[axis].into()),
            number(&(board.corner[axis] + board.extent[axis] - 1).into())
        )
    };
    let declared = scene.instance.rules().board.as_ref();
    let holes = declared.iter().flat_map(|declared| &declared.without).count();
    let missing = || {
        let gone = board
            .holes()
            .into_iter()
            .filter(|[row, column]| board.geometry != Geometry::Triangle || column <= row);
        let name = |[row, column]: [i64; 2]| {
            if board.dimensions() == 1 { column.to_string() } else { tight(format!("({row}, {column})")) }
        };
        short_list(gone.map(name), "and", 8)
    };
    let without = if holes > 0 { format!(", without {}", missing()) } else { String::new() };
    let stand = if cells == 1 { "stands" } else { "stand" };
    let numbering = match board.corner {
        [1, 1] if board.dimensions() == 1 && holes == 0 => String::new(),
        _ if board.dimensions() == 1 => format!(", numbered {}", range(1)),
        [1, 1] => String::new(),
        _ => format!(", with rows {} and columns {}", range(0), range(1)),
    };
    let size = tight(format!("{height} × {width}"));
    match (board.geometry, board.wraps, declared.map(|declared| &declared.shape)) {
        (_, _, Some(Shape::Drawn(_))) => format!("The board below has {}.", count(cells, scene.noun())),
        (Geometry::Line, wraps, _) => {
            format!("{many} {stand} in a {}{numbering}{without}.", if wraps { "ring" } else { "row" })
        }
        (Geometry::Plane, false, _) => format!("The board is a grid of {size} {nouns}{numbering}{without}."),
        (Geometry::Plane, true, _) => format!(
            "The board is a grid of {size} {nouns} whose opposite edges are joined{numbering}{without}."
        ),
        (Geometry::Triangle, ..) => format!(
            "{many} {stand} in a triangle of side {height}{without}. In (r, c), r counts the rows from the top and c counts from the left."
        ),
        (Geometry::Graph, ..) => {
            let edges = board
                .edges()
                .into_iter()
                .map(|[from, to]| format!("{}–{}", scene.label(from), scene.label(to)));
            format!(
                "{many} {stand} at the corners of a graph with {}{}{}.",
                spelt(edges.len(), "edge"),
                if edges.len() > 0 { ": " } else { "" },
                short_list(edges, "and", 30)
            )
        }
    }
}

fn heaps_and_circle(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Block>> {
    let (rules, mut sentences) = (instance.rules(), Vec::new());
    if rules.heaps.is_some() {
        sentences.push(format!(
            "We start with {}. A move acts on any one heap.",
            super::games::heaps(instance.start()?)
        ));
    }
    if let Some(octal) = &rules.octal {
        let allowed =
            octal.digits.iter().enumerate().filter(|(_, digit)| **digit != 0).map(|(taken, digit)| {
                let left = ["nothing", "one heap", "two heaps"]
                    .into_iter()
                    .enumerate()
                    .filter(|(bit, _)| digit >> bit & 1 == 1);
                format!("take {taken} and leave {}", list(left.map(|(_, words)| words), "or"))
            });
        sentences.push(format!("A player may {}.", allowed.format("; or ")));
    }
    if rules.circle.is_some() {
        let circle = instance.circle()?;
        let (lowest, highest) =
            (number(&circle.lowest_seat), number(&(&circle.lowest_seat + &circle.seats - Int::ONE)));
        let (step, first) = (number(&circle.step), number(&circle.first_seat));
        let opening = if circle.first_leaves {
            format!("Seat {first} leaves first")
        } else {
            format!("Seat {first} is counted “one”")
        };
        sentences.push(format!("Seats {lowest} to {highest} stand in a circle. {opening}. Whoever is counted “{step}” leaves, and counting begins again at the next seat."));
    }
    Ok(sentences.into_iter().map(paragraph).collect())
}

fn moves(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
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
    let pictures =
        rules.moves.iter().enumerate().take(MOST_STATEMENTS).filter_map(|(index, rule)| match &rule.effect {
            Effect::Picture(picture) if rules.moves.len() == 1 => Some(scene.picture(picture)),
            Effect::Picture(picture) => Some(scene.picture(picture).captioned(kind(rules, index))),
            _ => None,
        });
    blocks.extend(Some(pictures.collect_vec()).filter(|pictures| !pictures.is_empty()).map(Block::Figures));
    Ok(blocks)
}

fn moves_as_written(family: &Family<'_>) -> Vec<Block> {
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

fn start(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    if scene.instance.rules().start.is_none() {
        return Ok(Vec::new());
    }
    Ok(scene.shown("We start with", &scene.instance.start()?.iter().cloned().map(Some).collect_vec()))
}

fn goal(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    let instance = scene.instance;
    let sentence = match &instance.rules().goal {
        None => return Ok(Vec::new()),
        Some(Goal::When(condition)) if matches!(condition.kind, ExprKind::AllEqual) => {
            format!(
                "The goal is to make all the {} equal.",
                if scene.layout.board.is_some() { plural(scene.noun()) } else { "numbers".into() }
            )
        }
        Some(Goal::When(Expr { kind: ExprKind::Compare(sides, ops), .. }))
            if matches!(
                (&sides[0].kind, &ops[..], &scene.layout.board),
                (ExprKind::Total, [Op::Equal], Some(_))
            ) =>
        {
            format!(
                "The goal is any position in which {} is {}.",
                scene.sum_over(""),
                written(sides[1].span, instance.family.source)
            )
        }
        Some(Goal::When(condition)) => match super::powers::goal_in_words(scene) {
            Some(words) => format!("The goal is to make {words}."),
            None => format!(
                "The goal is any position in which {}.",
                written(condition.span, instance.family.source)
            ),
        },
        Some(Goal::Position(_)) => {
            let Target::Pattern(wanted) = instance.goal()? else { return Ok(Vec::new()) };
            return Ok(scene.shown("The goal is to have", wanted));
        }
    };
    Ok(vec![paragraph(sentence)])
}

fn who_wins(play: Play) -> &'static str {
    match play {
        Play::LastMoveWins => "Two players take turns, and whoever makes the last move wins.",
        Play::LastMoveLoses => "Two players take turns, and whoever makes the last move loses.",
        Play::GoalWins => {
            "Two players take turns. Whoever reaches the goal wins; a player who cannot move loses."
        }
    }
}
