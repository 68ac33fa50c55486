//! The rules in words, so that a wrong encoding shows.

mod moves;
pub mod pieces;
mod statements;

use std::rc::Rc;

use itertools::Itertools;

use self::moves::{moves, moves_as_written};
use self::pieces::{heaps_and_circle, pieces};
use super::arguments::powers::goal_in_words;
use super::document::{Block, authors, paragraph, passages, run_together};
use super::pictures;
use super::scene::Scene;
use super::words::{number, plural, short_list, tight, written};
use crate::model::{Family, Instance, Outcome, Target};
use crate::puzzle::{Goal, Op, Parameter, Play, Question, Term, TermKind};

/// Each part is described only if it can be worked out within this many steps.
const STEPS_FOR_A_PART: u64 = 100_000_000;

/// A part that the questions never needed may be wrong or too large; it is then left out.
pub fn introduction<'a>(family: &'a Family<'a>) -> Vec<Block> {
    let (rules, instance) = (family.rules, family.plain());
    let part = |make: &dyn Fn() -> Outcome<Vec<Block>>| family.budget.within(STEPS_FOR_A_PART, make).ok();
    let mut blocks =
        rules.story.title.iter().map(|title| Block::Title(title.split_whitespace().join(" "))).collect_vec();
    blocks.extend(rules.story.text.iter().flat_map(|story| passages(story)).map(Block::Story));
    blocks.extend(rules.story.credit.iter().flat_map(|credit| authors("Source.", credit)));
    let setting = [
        part(&|| parameters(&instance)),
        part(&|| pieces(&Scene::new(&instance)?)),
        part(&|| heaps_and_circle(&instance)),
        part(&|| moves(&Scene::new(&instance)?)).or_else(|| Some(moves_as_written(family))),
        part(&|| start(&Scene::new(&instance)?)),
        part(&|| goal(&Scene::new(&instance)?)),
        rules.play.map(|play| vec![paragraph(who_wins(play))]),
        part(&|| Ok(pictures::of_the_rules(&instance))),
    ];
    blocks.extend(run_together(setting.into_iter().flatten().flatten()));
    blocks
}

fn parameters(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Block>> {
    let rules = instance.rules();
    let value = |(index, parameter): (usize, &Parameter)| {
        let value = instance.parameter(index).ok()?;
        Some(tight(format!("{} = {}", parameter.name.text, number(value.as_number()?))))
    };
    let values = rules.parameters.iter().enumerate().filter_map(value).collect_vec();
    let is_varied = rules.questions.iter().any(Question::sets_parameters);
    let caveat = if is_varied { ", unless a question says otherwise" } else { "" };
    Ok((!values.is_empty())
        .then(|| paragraph(format!("Here {}{caveat}.", short_list(values, "and", 12))))
        .into_iter()
        .collect())
}

fn start(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    if scene.instance.rules().start().is_none() {
        return Ok(Vec::new());
    }
    Ok(scene.position_shown("We start with", scene.instance.start()?))
}

fn goal(scene: &Scene<'_, '_>) -> Outcome<Vec<Block>> {
    let instance = scene.instance;
    let sentence = match &instance.rules().goal {
        None => return Ok(Vec::new()),
        Some(Goal::When(condition)) if matches!(condition.kind, TermKind::AllEqual) => {
            format!("The goal is to make all the {} equal.", plural(scene.slot_noun()))
        }
        Some(Goal::When(Term { kind: TermKind::Compare(sides, ops), .. }))
            if matches!(
                (&sides[0].kind, &ops[..], &scene.layout.board),
                (TermKind::Total, [Op::Equal], Some(_))
            ) =>
        {
            format!(
                "The goal is any position in which {} is {}.",
                scene.sum_over(""),
                written(sides[1].span, instance.family.source)
            )
        }
        Some(Goal::When(condition)) => match goal_in_words(scene) {
            Some(words) => format!("The goal is to make {words}."),
            None => format!(
                "The goal is any position in which {}.",
                written(condition.span, instance.family.source)
            ),
        },
        Some(Goal::Position(_)) => {
            let Target::Pattern(wanted) = instance.goal()? else { return Ok(Vec::new()) };
            return Ok(scene.pattern_shown("The goal is to have", wanted));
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
