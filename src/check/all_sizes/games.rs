//! The rules `losing` and `safe`, for games of any size.

use super::{Settled, Shown, by_number, load};
use crate::automata::{Automaton, Number};
use crate::base::int::Int;
use crate::certificate::{Ending, Machine};
use crate::check::rejection::{Checked, Rejection, require};
use crate::model::Translator;
use crate::puzzle::{Play, Query};

/// No move joins two losing positions, every other position has a move to one, and play ends. Then they are
/// the losing positions, by induction along the order in which moves go down.
pub fn losing(
    at: &Translator<'_, '_>,
    query: Query,
    positions: &Machine,
    ending: &Ending,
    bounds: &[Option<Int>],
) -> Checked<Settled> {
    let mut open_game = at.open_game()?;
    if !bounds.is_empty() {
        require(
            query != Query::LosingPositions && open_game.word().is_none(),
            Rejection::WrongRule(query.words()),
        )?;
        open_game = open_game.bounded(at.logic, bounds)?.ok_or(Rejection::OutOfBounds)?;
        require(at.always(&at.starts_in(&open_game, &open_game.positions)?)?, Rejection::OutOfBounds)?;
    }
    let lost = load(at, &open_game.here, positions)?;
    require(open_game.ends_by(at.logic, ending)?, Rejection::NoDescent)?;
    require(open_game.misjudged(at.logic, &lost)?.is_empty(), Rejection::Misjudged("every position".into()))?;
    let value = match query {
        Query::LosingPositions => Int::ZERO.into(),
        _ => Number::indicator(&at.starts_in(&open_game, &lost)?.not()),
    };
    Ok(Settled::everywhere(value, Shown::Losing(open_game.into(), lost)))
}

/// While a safe cell is unmarked, one can be marked, by induction along the row. No position made of safe
/// marks has a move to the goal, and any other mark gives the opponent one. So their number's parity decides.
pub fn safe(
    at: &Translator<'_, '_>,
    query: Query,
    cells: &Machine,
    moves: u8,
    from_the_right: bool,
) -> Checked<Settled> {
    let (logic, play, marking) = (at.logic, at.family.rules.play, at.marking()?);
    require(
        play.is_some() && (query != Query::Grundy || play == Some(Play::LastMoveWins)),
        Rejection::WrongRule(query.words()),
    )?;
    let safe = logic.and(&marking.cells, &load(at, &marking.tracks, cells)?)?;
    require(marking.misjudged(&safe)?.is_empty(), Rejection::NotTheSafeCells)?;
    require(
        marking.unreached(&safe, moves.into(), from_the_right)?.is_empty(),
        Rejection::SafeCellUnreached,
    )?;
    let counts = logic.tally(&[marking.cell], &safe, &|count| count % 2)?;
    let is_odd =
        counts.into_iter().find(|(count, _)| *count == 1).map_or(Automaton::constant(false), |(_, set)| set);
    let wins = if play == Some(Play::LastMoveLoses) { is_odd.not() } else { is_odd.clone() };
    let value = by_number(
        at,
        query,
        Number::indicator(&at.reattached(&wins, &marking.parameters, &marking.tracks)?),
    )?;
    let (parameters, tracks, first_cell, cells) =
        (marking.parameters, marking.tracks, marking.first_cell, marking.cells);
    Ok(Settled::everywhere(value, Shown::Safe { parameters, tracks, first_cell, cells, safe, is_odd }))
}
