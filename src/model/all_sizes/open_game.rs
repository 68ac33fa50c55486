//! A game as automata: its positions, and each kind of move as a relation between two of them.

use super::positions::OpenPosition;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Linear, Logic, Made, Number, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Ending;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Play, Query};

/// A weighted sum of a row is followed while the two positions' running sums stay this close.
const FARTHEST_APART: i64 = 32;

/// What the positions of an open game are made of.
#[derive(Clone, Debug)]
pub enum Pieces {
    /// So many, in the order written; one that has vanished is 0.
    Heaps(usize),
    Slots(OpenPosition),
}

/// A game for all sizes: its positions and its moves, as automata.
#[derive(Clone, Debug)]
pub struct OpenGame {
    pub pieces: Pieces,
    /// The open parameters that the moves depend on. For a row there are none: its length stands for them.
    pub parameters: Vec<usize>,
    /// The parameters and the position, before and after a move. What no move changes is one track in both.
    pub here: Vec<Track>,
    pub there: Vec<Track>,
    pub positions: Automaton,
    /// For each statement.
    pub moves: Vec<Automaton>,
    pub is_misere: bool,
}

impl Translator<'_, '_> {
    /// The puzzle as such a game, if automata can follow its moves.
    pub fn open_game(&self) -> Outcome<OpenGame> {
        let (logic, rules) = (self.logic, self.family.rules);
        let is_misere = rules.play.ok_or(Fault::Varies)? == Play::LastMoveLoses;
        let parameters = if self.has_open_board() {
            Vec::new()
        } else {
            self.open_parameters(Query::FirstPlayerWins, false)
        };
        let (at, fixed) = match self.has_open_board() {
            true => (self.in_the_rules(Reading::Nothing), Vec::new()),
            false => self.isolated(&parameters)?,
        };
        let (pieces, [here, there], positions, moves) = if rules.heaps().is_some() {
            if rules.octal().is_some() {
                return beyond("the game is an octal one");
            }
            let (count, goes_on) = (self.listed_heaps()?.len(), at.ends_at_goal()?.not());
            let both = [(); 2].map(|()| (0..count).map(|_| Track::binary()).gather_vec());
            let moves = (0..rules.moves.len())
                .map(|statement| Ok(logic.and(&goes_on, &at.heap_step(statement, &both[0], &both[1])?)?))
                .gather::<Outcome<Vec<_>>>()?;
            (Pieces::Heaps(count), both, at.within(&Automaton::constant(true))?, moves)
        } else {
            let before = at.any_position()?;
            let (after, mut from) = (before.another(), at.reading_at(&before));
            // Only the parameters that the rules use need be kept in view.
            let known = from.within(&Automaton::constant(true))?;
            let mut used = [&before.tracks[..], &fixed].concat();
            for parameter in self.open_parameters(Query::FirstPlayerWins, false) {
                let value = at.parameter(parameter)?;
                used.extend(
                    value
                        .as_linear()
                        .map_or(known.tracks().to_vec(), |form| form.terms().keys().copied().gather()),
                );
            }
            let positions = logic.only(&used, &known)?;
            from.context = vec![positions.clone()];
            let goes_on = from.ends_at_goal()?.not();
            let from = from.assuming(&goes_on);
            let step = |statement| Ok(logic.and(&goes_on, &from.slot_step(statement, &after)?)?);
            let moves = (0..rules.moves.len()).map(step).gather::<Outcome<Vec<_>>>()?;
            (Pieces::Slots(before.clone()), [before.tracks, after.tracks], positions, moves)
        };
        let moves = moves.iter().map(|one_kind| logic.and(&positions, one_kind)).try_gather()?;
        let [here, there] = [here, there].map(|numbers| [&fixed[..], &numbers].concat());
        Ok(OpenGame { pieces, parameters, here, there, positions, moves, is_misere })
    }

    fn slot_step(&self, statement: usize, after: &OpenPosition) -> Outcome<Automaton> {
        let logic = self.logic;
        self.some_move(statement, &|at, edits| {
            let agrees = at.everywhere(&|at, place, bounds| {
                let (value, is_legal) = at.after(edits, place, bounds, at.read(place, bounds)?)?;
                Ok(logic.and(&is_legal, &logic.equal(&value, &after.read(logic, place)?)?)?)
            })?;
            Ok(logic.and(&after.is_valid, &agrees)?)
        })
    }

    /// Where the start is among these positions.
    pub fn starts_in(&self, open_game: &OpenGame, set: &Automaton) -> Outcome<Automaton> {
        let (logic, (fixed, numbers)) = (self.logic, open_game.here.split_at(open_game.parameters.len()));
        let set = self.reattached(set, &open_game.parameters, fixed)?;
        match (&open_game.pieces, &self.reading) {
            (Pieces::Heaps(_), _) => Ok(logic.substitute(&set, numbers, &self.listed_heaps()?)?),
            (_, Reading::At(start)) => Ok(set.renamed(numbers, &start.tracks)),
            (_, Reading::Start) => {
                let start = self.any_position()?;
                let agrees = self.everywhere(&|at, place, bounds| {
                    Ok(logic.equal(&start.read(logic, place)?, &at.start_at(place, bounds)?)?)
                })?;
                Ok(logic.exists(
                    &start.tracks,
                    &logic.all([&start.is_valid, &agrees, &set.renamed(numbers, &start.tracks)])?,
                )?)
            }
            _ => Err(Fault::Varies),
        }
    }
}

impl OpenGame {
    /// The position, if it is a row of any length.
    pub fn word(&self) -> Option<&OpenPosition> {
        if let Pieces::Slots(position) = &self.pieces { position.values.map(|_| position) } else { None }
    }

    /// The tracks of a position after a move, but for those that no move changes.
    pub fn changing(&self) -> Vec<Track> {
        self.there.iter().copied().filter(|track| !self.here.contains(track)).gather()
    }

    /// Just the positions in which each track holds no more than its bound; `None` if a move leaves them.
    pub fn bounded(&self, logic: Logic<'_>, bounds: &[Option<Int>]) -> Made<Option<OpenGame>> {
        let within = |(track, bound): (&Track, &Option<Int>)| {
            Some(logic.at_most(&(*track).into(), &bound.clone()?.into()))
        };
        let small = logic.all(self.here.iter().zip(bounds).filter_map(within).gather::<Made<Vec<_>>>()?)?;
        let moves: Vec<_> = self.moves.iter().map(|step| logic.and(step, &small)).try_gather()?;
        let is_closed = self.leading_into(logic, &moves, &small.not())?.is_empty();
        let positions = logic.and(&self.positions, &small)?;
        Ok(is_closed.then(|| OpenGame { positions, moves, ..self.clone() }))
    }

    /// The positions from which one of these moves leads into the set.
    pub fn leading_into(&self, logic: Logic<'_>, moves: &[Automaton], set: &Automaton) -> Made {
        let target = set.renamed(&self.here, &self.there);
        moves.iter().try_fold(Automaton::constant(false), |found, step| {
            logic.or(&found, &logic.exists(&self.changing(), &logic.and(step, &target)?)?)
        })
    }

    /// The positions that a set of losing ones misjudges, going by their options: a position is lost if no
    /// move leads to a lost one, except that where the last move loses, one with no move is won.
    pub fn misjudged(&self, logic: Logic<'_>, lost: &Automaton) -> Made {
        let mut is_lost = self.leading_into(logic, &self.moves, lost)?.not();
        if self.is_misere {
            is_lost =
                logic.and(&is_lost, &self.leading_into(logic, &self.moves, &Automaton::constant(true))?)?;
        }
        logic.and(&self.positions, &logic.differ(lost, &is_lost)?)
    }

    /// Whether every move goes down in an order that has no endless descent.
    pub fn ends_by(&self, logic: Logic<'_>, ending: &Ending) -> Made<bool> {
        let falls = match (ending, self.word()) {
            (Ending::Sums(sums), None) => self.sums_fall(logic, sums)?,
            (Ending::Leftmost(ranks) | Ending::Rightmost(ranks) | Ending::Total(ranks), Some(word)) => {
                let (bits, tracks) = (word.tracks.len() - 1, [&self.here[1..], &self.there[1..]].concat());
                let rank = |value: usize| ranks.get(value).copied().map_or(0, i64::from);
                let step = |so_far: &Option<i64>, letter: usize| {
                    let (so_far, change) = ((*so_far)?, rank(letter >> bits) - rank(letter % (1 << bits)));
                    match ending {
                        Ending::Total(_) => Some(so_far + change).filter(|sum| sum.abs() <= FARTHEST_APART),
                        Ending::Leftmost(_) if so_far != 0 => Some(so_far),
                        _ => Some(if change == 0 { so_far } else { change.signum() }),
                    }
                };
                logic.automaton(&tracks, Some(0), step, |so_far| so_far.is_some_and(|change| change < 0))?
            }
            _ => return Ok(false),
        };
        self.moves.iter().try_fold(true, |all, step| Ok(all && logic.and(step, &falls.not())?.is_empty()))
    }

    /// The first of the sums that changes falls, from no less than 0. A sum's last entry is its constant.
    fn sums_fall(&self, logic: Logic<'_>, sums: &[Vec<Int>]) -> Made {
        sums.iter().rev().try_fold(Automaton::constant(false), |later, weights| {
            let [before, after] = [&self.here, &self.there].map(|tracks| {
                let constant = Linear::from(weights.get(tracks.len()).cloned().unwrap_or_default());
                Number::from(
                    tracks
                        .iter()
                        .zip(weights)
                        .fold(constant, |sum, (track, weight)| sum.plus(weight, &(*track).into())),
                )
            });
            let falls =
                logic.and(&logic.less(&after, &before)?, &logic.at_most(&Int::ZERO.into(), &before)?)?;
            logic.or(&falls, &logic.and(&logic.equal(&after, &before)?, &later)?)
        })
    }
}
