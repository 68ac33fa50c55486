//! The parity of the safe moves.

use itertools::Itertools;

use super::positions::outcome;
use crate::base::gather::Gather;
use crate::model::{Fate, Outcome};
use crate::prose::document::{Block, Mark, Tone, lead, paragraph};
use crate::prose::scene::Scene;
use crate::prose::text::{Noun, Text, say};
use crate::prose::words::{count, short_list};
use crate::prose::writer::{Told, Writer};
use crate::puzzle::{Play, Query, Rules};

const MOST_DRAWN: usize = 80;
const MOST_FATAL: usize = 4;
const MOST_NAMED: usize = 10;

/// Why a game in which each move marks something for good is decided by a count.
pub fn only_their_number_matters(rules: &Rules, noun: &Noun) -> Text {
    let same = match rules.play {
        Some(Play::GoalWins) => {
            "Call a move safe if the opponent cannot answer it by winning at once. Nobody makes any other while a safe one is left. So the same safe moves"
        }
        _ => "So the same moves",
    };
    say!(
        "Each move marks one {} for good, and a move that is legal stays legal until its {0} is marked. {} are all made, \
         in whatever order, and only their number matters.",
        noun,
        same
    )
}

impl Writer<'_> {
    pub(super) fn safe_moves(
        &mut self,
        scene: &Scene<'_, '_>,
        query: Query,
        safe: &[usize],
    ) -> Outcome<Vec<Block>> {
        let (instance, noun) = (scene.instance, scene.slot_noun());
        let (marks, start) = (instance.marks()?, instance.start()?);
        let mut is_safe = vec![false; start.len()];
        safe.iter().for_each(|slot| is_safe[*slot] = true);
        let (by_slot, all_safe) = (marks.by_slot(), |slot: usize| is_safe[slot]);
        let unsafe_moves =
            marks.moves.iter().filter(|(slot, need)| !is_safe[*slot] && need.is_met(&all_safe));
        let reply = |(slot, need): &(usize, _)| Some((*slot, marks.reply_to(*slot, need, &by_slot)?));
        let fatal = unsafe_moves.filter_map(reply).unique_by(|(slot, _)| *slot).ordered().gather_vec();

        let has_goal = instance.rules().play == Some(Play::GoalWins);
        let mut blocks = vec![paragraph(match self.told_before(Told::Lemma("safe moves")) {
            Some(place) => say!("Only the number of moves matters, as {}.", place),
            None => only_their_number_matters(instance.rules(), &noun),
        })];
        let each = fatal.iter().take(MOST_FATAL).map(|(slot, reply)| {
            say!("Marking {} lets the opponent win with {}.", scene.names(&[*slot]), scene.names(&[*reply]))
        });
        blocks.extend(each.map(paragraph));
        blocks.extend(
            (fatal.len() > MOST_FATAL)
                .then(|| paragraph(say!("{} more are as bad.", fatal.len() - MOST_FATAL))),
        );
        let safely = if has_goal { " safely" } else { "" };
        blocks.push(paragraph(match safe {
            [] => say!("No move can be made{}.", safely),
            _ => say!(
                "Exactly {} can be marked{}, for instance in the order {}. After that, {}.",
                count(safe.len(), &noun),
                safely,
                short_list(safe.iter().map(|slot| scene.label(*slot)), "and", 30),
                if fatal.is_empty() { "there is no move" } else { "only the bad moves are left" }
            ),
        }));
        let others = (0..start.len()).filter(|slot| !is_safe[*slot]).gather_vec();
        if scene.layout.cells() > MOST_DRAWN && (1..=MOST_NAMED).contains(&others.len()) {
            blocks.push(paragraph(say!("The only ones left out are {}.", scene.names(&others))));
        }
        if !safe.is_empty() && (1..=MOST_DRAWN).contains(&scene.layout.cells()) && !fatal.is_empty() {
            let mark = |slot: usize| match is_safe[slot] {
                true => Mark::new("s", Tone::Colour(0)),
                false if fatal.iter().any(|(cell, _)| *cell == slot) => Mark::new("x", Tone::Colour(1)),
                false => Mark::blank(),
            };
            blocks.push(Block::Figures(vec![
                scene.figure("", &mark).captioned("s is safe, and x hands over the win"),
            ]));
        } else {
            blocks.push(lead("Who wins."));
        }
        let (is_odd, is_misere) = (safe.len() % 2 == 1, instance.rules().play == Some(Play::LastMoveLoses));
        blocks.push(paragraph(match (safe.len(), query) {
            (_, Query::Grundy) => say!(
                "The game is a single line of moves, whose value is their number modulo 2: {}.",
                u8::from(is_odd)
            ),
            (0, _) => "<The first player runs> out first.".into(),
            (moves, _) if is_odd => {
                say!("As {} is odd, <the first player makes> the last of these moves.", moves)
            }
            (moves, _) => say!("As {} is even, <the second player makes> the last of these moves.", moves),
        }));
        let opening = safe.first().map(|slot| marks.after(start, *slot));
        let fate = if is_odd != is_misere { Fate::Won } else { Fate::Lost };
        blocks.extend(outcome(scene, query, fate, opening.as_deref())?);
        Ok(blocks)
    }
}
