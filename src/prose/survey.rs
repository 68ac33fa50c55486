//! The list of unreachable positions.

use super::document::{Block, paragraph};
use super::scene::Scene;
use super::words::spelt;
use crate::answer::Survey;
use crate::base::gather::Gather;
use crate::model::{Family, Outcome};
use crate::prose::text::{Text, say};

pub fn unreachable<'a>(family: &'a Family<'a>, survey: &Survey) -> Outcome<Vec<Block>> {
    let heading = Block::Heading(
        match (&family.rules.goal, family.rules.start().is_some() || family.rules.is_written()) {
            (Some(_), _) => "Starts that cannot reach the goal",
            (None, true) => "Positions that cannot be reached from the start",
            (None, false) => "Positions that cannot be reached from the lowest one",
        }
        .into(),
    );
    let positions = match survey {
        Ok(found) => found.positions(),
        Err(reason) => return Ok(vec![heading, paragraph(say!("None can be listed: {}.", reason))]),
    };
    if positions.is_empty() {
        return Ok(vec![heading, paragraph("There are none.")]);
    }
    let instance = family.plain();
    let scene = Scene::new(&instance)?;
    let in_words: Option<Vec<Text>> =
        positions.iter().map(|position| scene.position_in_words(position)).gather();
    let is_plane =
        scene.layout.board.as_ref().is_some_and(|board| board.dimensions() == 2 && board.cells.len() <= 150);
    let (key, list) = match in_words.filter(|_| !is_plane) {
        Some(lines) => (Text::default(), Block::Items(lines.into_iter().map(|line| line + ".").gather())),
        None => (
            scene.key(),
            Block::Figures(positions.iter().map(|position| scene.position_figure(position)).gather_vec()),
        ),
    };
    let opening = say!(
        "{}, the simplest first{}. The checker confirmed each.",
        spelt(positions.len(), "example").capitalised(),
        key
    );
    Ok(vec![heading, paragraph(opening), list])
}
