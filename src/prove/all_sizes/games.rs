//! Learns a game's losing positions from playing small ones out.

use rustc_hash::FxHashMap;

use super::Found;
use super::endings::ending;
use super::learn::{Point, Teacher, learn, member, point_of};
use super::lookup::Lookup;
use crate::automata::{Automaton, Logic, Track};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Pattern;
use crate::model::{OpenGame, Outcome, Translator};
use crate::puzzle::Query;

const MOST_OPTIONS: usize = 1 << 18;
const MOST_NUMBERS: usize = 4;
const LARGEST_BOUND: i64 = 32;

struct Player<'p> {
    logic: Logic<'p>,
    open_game: &'p OpenGame,
    is_position: &'p dyn Fn(&[u64]) -> bool,
    moves: Lookup,
    /// How many tracks no move changes.
    fixed: usize,
    is_lost: FxHashMap<Point, bool>,
}

impl Player<'_> {
    fn options(&self, point: &Point) -> Outcome<Vec<Point>> {
        let images = self.moves.images(point, MOST_OPTIONS + 1, self.logic.0)?;
        at_most(images.len(), MOST_OPTIONS, "a position has", "options")?;
        self.logic.0.spend(32 * images.len())?;
        Ok(images.into_iter().map(|image| point[..self.fixed].iter().copied().chain(image).gather()).gather())
    }
}

impl Teacher for Player<'_> {
    /// Depth first, the smallest options first, and no further than to one that is lost.
    fn holds(&mut self, point: &Point) -> Outcome<bool> {
        if !(self.is_position)(point) {
            return Ok(false);
        }
        let (mut path, mut waiting) = (Vec::<(Point, Vec<Point>)>::new(), 0);
        let mut next = (!self.is_lost.contains_key(point)).then(|| point.clone());
        loop {
            if let Some(position) = next.take() {
                let mut options = self.options(&position)?;
                let is_won = |option: &Point| self.is_lost.get(option) == Some(&true);
                if (options.is_empty() && self.open_game.is_misere) || options.iter().any(is_won) {
                    self.is_lost.insert(position, false);
                } else {
                    options.retain(|option| !self.is_lost.contains_key(option));
                    options.sort_unstable_by(|a, b| b.cmp(a));
                    waiting += options.len();
                    path.push((position, options));
                }
                self.logic.0.hold(self.is_lost.len(), 64 * (self.is_lost.len() + waiting))?;
            }
            let Some((position, options)) = path.last_mut() else { return Ok(self.is_lost[point]) };
            match options.last().map(|option| self.is_lost.get(option).copied()) {
                Some(None) => next = options.last().cloned(),
                Some(Some(false)) => waiting -= options.pop().map_or(0, |_| 1),
                verdict => {
                    self.is_lost.insert(position.clone(), verdict.is_none());
                    waiting -= path.pop().map_or(0, |(_, options)| options.len());
                }
            }
        }
    }

    /// Where a position's verdict does not follow from its options', it or one of them is misjudged.
    fn objection(&mut self, guess: &Automaton) -> Outcome<Option<Point>> {
        let Some(found) = self.logic.witness(&self.open_game.misjudged(self.logic, guess)?)? else {
            return Ok(None);
        };
        let (position, is_called_lost) =
            (point_of(&found, &self.open_game.here)?, member(guess, &self.open_game.here));
        let mut suspects = self.options(&position)?;
        suspects.sort_unstable();
        for suspect in suspects.iter().chain([&position]) {
            if self.holds(suspect)? != is_called_lost(suspect) {
                return Ok(Some(suspect.clone()));
            }
        }
        Ok(Some(position))
    }
}

pub fn losing(at: &Translator<'_, '_>, _: Query) -> Outcome<Option<Found>> {
    learnt(at.logic, at.open_game()?, Vec::new())
}

/// The same for just the positions in which a number that starts small stays small.
pub fn losing_within_bounds(at: &Translator<'_, '_>, query: Query) -> Outcome<Option<Found>> {
    let (logic, open_game, mut bounds) = (at.logic, at.open_game()?, Vec::new());
    if query == Query::LosingPositions || open_game.word().is_some() {
        return Ok(None);
    }
    let starts_within = |track: Track, bound: i64| {
        at.always(&at.starts_in(&open_game, &logic.at_most(&track.into(), &Int::from(bound).into())?)?)
    };
    for track in &open_game.here {
        let mut bound = None;
        for lower in (0..=LARGEST_BOUND).rev() {
            if !starts_within(*track, lower)? {
                break;
            }
            bound = Some(lower.into());
        }
        bounds.push(bound);
    }
    match open_game.bounded(logic, &bounds)?.filter(|_| bounds.iter().any(Option::is_some)) {
        Some(bounded) => learnt(logic, bounded, bounds),
        None => Ok(None),
    }
}

fn learnt(logic: Logic<'_>, open_game: OpenGame, bounds: Vec<Option<Int>>) -> Outcome<Option<Found>> {
    let changing = open_game.changing();
    at_most(changing.len(), MOST_NUMBERS, "a position has", "numbers")?;
    let Some(ending) = ending(logic, &open_game)? else { return Ok(None) };
    let moves = logic.only(&[&open_game.here[..], &changing].concat(), &logic.any(&open_game.moves)?)?;
    let mut player = Player {
        logic,
        open_game: &open_game,
        is_position: &member(&logic.only(&open_game.here, &open_game.positions)?, &open_game.here),
        moves: Lookup::new(&moves, &open_game.here, &changing),
        fixed: open_game.here.len() - changing.len(),
        is_lost: FxHashMap::default(),
    };
    Ok(Some(
        Pattern::Losing { positions: learn(logic, &open_game.here, &mut player)?.0, ending, bounds }.into(),
    ))
}
