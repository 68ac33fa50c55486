//! The rule Mirror: the winner answers each move with its image, and so always has a move.
//!
//! Dominoes are laid on a board with even sides. If the position is the same after a half turn, the image of a free
//! place is free. No domino overlaps its own image, so that place is still free once the opponent has moved.

use itertools::Itertools;

use super::symmetry::{Symmetry, any_cell, everywhere};
use super::{Idea, Strategy};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Chosen, Echo, Mirror};
use crate::kernel::calculation::{Demand, Meaning, Poly, cells_read};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::{Context, Position, Way};
use crate::kernel::rules::{Named, Proof, Task};
use crate::puzzle::{Play, Player, Source, Term};

/// A judged game is gone through cell by cell at its end.
const MOST_CELLS_JUDGED: usize = 100;
/// So many binders of a move may name a cell that it changes.
const MOST_BINDERS: usize = 4;

/// The moves of one statement, which have been shown to have an answer.
#[derive(Clone, Debug)]
pub struct Echoed {
    /// As the argument gives it.
    pub echo: Echo,
    pub fatal: Vec<Term>,
    pub excluded: Vec<Term>,
}

/// A mirror that the kernel has followed. Its terms see the question's binders, and then the names that the argument gives.
#[derive(Clone, Debug)]
pub struct Mirrored {
    pub mirror: Mirror,
    /// The binders' values for the opening, and for the spare move.
    pub opening: Vec<Term>,
    pub spare: Vec<Term>,
    pub image: Vec<Term>,
    /// How far the image of a cell lies from it along each axis, unless the board wraps.
    pub offsets: Vec<Poly>,
    pub echoes: Vec<Echoed>,
    /// That play ends, if there is no blank.
    pub ends: Option<Proof>,
}

/// The opponent is to move, in any position that the mirror has led to.
struct Turn<'t, 'w, 'a> {
    context: &'t Context<'w, 'a>,
    symmetry: &'t Symmetry,
    now: Position,
    spare: Option<Named>,
}

fn never() -> Demand {
    Demand { stretches: Vec::new(), holds: false.into() }
}

impl<'w, 'a> Context<'w, 'a> {
    /// With the variables of a way in their ranges; and what it takes for its move to be allowed.
    pub(super) fn entering(&self, way: &Way) -> (Context<'w, 'a>, Vec<Demand>) {
        let inside = self.knowing(self.facts.within(&way.stretches));
        let (places, cells): (Vec<_>, Vec<_>) = inside
            .facts
            .demands(&way.is_allowed)
            .into_iter()
            .partition(|demand| demand.stretches.is_empty() && !demand.holds.reads_a_position());
        (inside.assuming(&inside.facts.and(places.into_iter().map(|demand| demand.holds))), cells)
    }

    /// The cells that a move's binders may name, or that its condition reads.
    pub(super) fn cells_of(&self, at: &[Poly], demands: &[Demand]) -> Shown<'w, Vec<Vec<Poly>>> {
        let read = demands
            .iter()
            .filter(|demand| demand.stretches.is_empty())
            .flat_map(|demand| cells_read(&demand.holds));
        Ok(at.chunks_exact(self.axes()?.len()).map(<[Poly]>::to_vec).chain(read).gather())
    }

    /// The move, with the cells among its binders brought back round a ring.
    fn named_on_the_board(&self, chosen: &Chosen) -> Shown<'w, Named> {
        let (mut named, width) = (self.named(chosen, None)?, self.axes()?.len());
        let binders = self.rules().moves.get(named.rule).map_or(&[][..], |rule| &rule.clause.binders);
        let is_a_cell = binders
            .iter()
            .flat_map(|binder| {
                vec![
                    matches!(binder.source, Source::Board | Source::Edges | Source::Neighbours(_));
                    binder.names.len()
                ]
            })
            .gather_vec();
        let mut place = 0;
        while let Some(numbers) = named.at.get_mut(place..place + width) {
            let is_one = is_a_cell.get(place).is_none_or(|is_one| *is_one);
            if is_one {
                numbers.clone_from_slice(&self.cell_named(numbers)?.0);
            }
            place += if is_one { width } else { 1 };
        }
        Ok(named)
    }
}

impl<'w, 'a> Turn<'_, 'w, 'a> {
    fn show_all(&self, context: &Context<'w, 'a>, known: &[Demand], goals: &[Demand]) -> Shown<'w, usize> {
        goals
            .iter()
            .try_fold(0, |most, goal| Ok(self.symmetry.show(context, known, goal, Failing::Image)?.max(most)))
    }

    fn spare_is_allowed(&self, context: &Context<'w, 'a>, position: &Position) -> Shown<'w, Vec<Demand>> {
        let Some(spare) = &self.spare else { return Ok(Vec::new()) };
        // Otherwise it might be allowed in another way, without meeting these demands.
        let ways = context.reader(None).ways_listing(position, 0)?;
        if ways.iter().filter(|way| (way.rule, way.orientation) == (spare.rule, spare.orientation)).count()
            != 1
        {
            return Err(Gap::Beyond("the spare move may be made in several ways"));
        }
        Ok(context.supposed(spare, position)?.1)
    }

    /// Shows that no move is left after this one.
    fn leaves_no_move(&self, context: &Context<'w, 'a>, known: &[Demand], way: &Way) -> Shown<'w, usize> {
        context.reader(None).ways(&way.after)?.iter().try_fold(0, |most, next| {
            let (inside, needs) = context.entering(next);
            Ok(self.show_all(&inside, &[known, &needs].concat(), &[never()])?.max(most))
        })
    }

    /// Shows that each of these moves loses at once, is not allowed, or has the answer. Gives the effort.
    fn answered(&self, way: &Way, echo: &Echo) -> Shown<'w, (Echoed, usize)> {
        let ((inside, mut known), mut efforts) = (self.context.entering(way), Vec::new());
        known.extend(self.spare_is_allowed(self.context, &self.now)?);
        let mut rest =
            echo.to.at.iter().zip(&way.at).fold(inside, |named, (name, value)| named.naming(name, value));
        let echoed = Echoed {
            echo: echo.clone(),
            fatal: rest.terms(&echo.fatal)?,
            excluded: rest.terms(&echo.excluded)?,
        };
        for (place, condition) in echo.fatal.iter().chain(&echo.excluded).enumerate() {
            let (_, holds) = rest.condition(Some(condition), None)?;
            let here = rest.assuming(&holds);
            efforts.push(match place < echo.fatal.len() {
                _ if here.facts.is_impossible() => 0,
                true => self.leaves_no_move(&here, &known, way)?,
                false => self.show_all(&here, &known, &[never()])?,
            });
            rest = rest.assuming(&rest.facts.not(&holds));
        }
        if !rest.facts.is_impossible() {
            let answer = rest.named_on_the_board(&echo.answer)?;
            let (_, before) =
                rest.supposed(&answer, &Position { moves: way.after.moves.clone(), ..self.now.clone() })?;
            let (after, needs) = rest.supposed(&answer, &way.after)?;
            // That the image was allowed before the move, and brings back the symmetry, a reader sees from the rules.
            self.show_all(&rest, &known, &before)?;
            efforts.push(self.show_all(&rest, &known, &needs)?);
            self.show_all(&rest, &known, &[everywhere(&rest, &self.symmetry.agrees(&rest, &after)?)?])?;
            efforts.push(self.show_all(&rest, &known, &self.spare_is_allowed(&rest, &after)?)?);
        }
        Ok((echoed, efforts.into_iter().max().unwrap_or(0)))
    }

    /// Shows that the opponent has lost, if no move is left.
    fn is_lost_when_stuck(&self) -> Shown<'w, usize> {
        let context = self.context.knowing(self.context.facts.written_out());
        let cells = context.reader(None).listed_cells()?.filter(|cells| cells.len() <= MOST_CELLS_JUDGED);
        let cells = cells.ok_or(Gap::Beyond("a judged game is mirrored only on a small board"))?;
        let stuck = context.assuming(&context.reader(None).is_stuck(&self.now)?);
        let last = stuck.assuming(&stuck.facts.and(self.symmetry.lasting_at(&stuck, &cells, 2)?));
        last.shown(&last.facts.not(&last.reader(None).wins_when_stuck(&self.now)?), Failing::End)
    }
}

impl<'w> Task<'w, '_> {
    /// Shows that each move changes a cell that is blank, and none that is not. Then play ends.
    pub(super) fn fills_cells(&self, blank: &Int) -> Shown<'w, ()> {
        let (now, symmetry) = (self.now()?, Symmetry::none(&self.context)?);
        let context = self.context.reading_cell_by_cell();
        for way in context.reader(None).ways(&now)? {
            let (moving, known) = context.entering(&way);
            let (inside, _) = any_cell(&moving)?;
            let (facts, change) = (&inside.facts, &way.after.cells - &now.cells);
            let is_spared = facts.or([facts.is_zero(&(&now.cells - blank.clone())), facts.is_zero(&change)]);
            symmetry.show(&moving, &known, &everywhere(&moving, &is_spared)?, Failing::Bound)?;
            let mut changes_one = Err(Gap::Beyond("no cell is known that a move changes"));
            let any_order = way.at.iter().take(MOST_BINDERS).cloned().permutations(moving.axes()?.len());
            for named in moving.cells_of(&way.at, &known)?.into_iter().chain(any_order) {
                let (facts, (cell, is_on_board)) = (&moving.facts, moving.cell_named(&named)?);
                let holds =
                    facts.and([is_on_board, facts.not(&facts.is_zero(&moving.at_cell(&change, &cell)?))]);
                changes_one =
                    symmetry.show(&moving, &known, &Demand { stretches: Vec::new(), holds }, Failing::Bound);
                if !matches!(changes_one, Err(Gap::Beyond(_) | Gap::Open(..))) {
                    break;
                }
            }
            changes_one?;
        }
        Ok(())
    }

    pub(in crate::kernel::rules) fn mirror(&self, mirror: &Mirror) -> Shown<'w, Strategy> {
        let (mirrored, effort) = self.mirror_from(mirror, self.context.start()?.clone(), Player::First)?;
        Ok(Strategy {
            first_wins: mirror.opening.is_some().into(),
            is_value: false,
            idea: Idea::Mirror(mirrored.into()),
            effort,
        })
    }

    /// A ring that looks the same from every cell can be turned so that the first move is made at the first. Each such move has its own mirror.
    pub(in crate::kernel::rules) fn rejoinders(&self, mirrors: &[Mirror]) -> Shown<'w, Strategy> {
        let (context, facts, start) = (&self.context, &self.context.facts, self.context.start()?);
        let ring = context.axes()?.first().filter(|ring| {
            let is_even = context.rules().can_be_turned(&[], 0)
                && !start.cells.mentions(&ring.var)
                && facts.span(&(&ring.last - &ring.first)).is_at_least(2);
            is_even && context.rules().play == Some(Play::LastMoveWins)
        });
        let (ring, ways) = (
            ring.ok_or(Gap::Beyond("the ring does not look the same from every cell"))?,
            context.reader(None).ways_listing(start, 0)?,
        );
        if ways.len() != mirrors.len() || mirrors.iter().any(|mirror| mirror.opening.is_none()) {
            return Err(Gap::Beyond("some first move has no rejoinder"));
        }
        let (mut each, mut effort) = (Vec::new(), 0);
        for (way, mirror) in ways.iter().zip(mirrors) {
            let ([place], Some(first)) = (&way.stretches[..], way.at.first()) else {
                return Err(Gap::Beyond("a first move has more to choose than its place"));
            };
            (*first == Poly::from(&place.var))
                .then_some(())
                .ok_or(Gap::Beyond("a first move has more to choose than its place"))?;
            let here = |poly: &Poly| facts.substitute(poly, &[(&place.var, &ring.first)]);
            let (mirrored, cases) = self.mirror_from(
                mirror,
                way.after.combined(&way.after, &|value, _| here(value)),
                Player::Second,
            )?;
            each.push((
                Named {
                    rule: way.rule,
                    orientation: way.orientation,
                    at: way.at.iter().map(here).gather(),
                    set: None,
                    runs: Vec::new(),
                },
                mirrored,
            ));
            effort = effort.max(cases);
        }
        Ok(Strategy { first_wins: false.into(), is_value: false, idea: Idea::Rejoinders(each), effort })
    }

    /// From a position in which this player is to move. Gives the effort too.
    fn mirror_from(
        &self,
        mirror: &Mirror,
        mut opened: Position,
        mover: Player,
    ) -> Shown<'w, (Mirrored, usize)> {
        let (context, rules) = (&self.context.reading_cell_by_cell(), self.context.rules());
        let is_misere = rules.play == Some(Play::LastMoveLoses);
        let serves = rules.tracks().is_empty()
            && !rules.has_subsets()
            && rules.play.is_some_and(|play| play != Play::GoalWins);
        if !serves
            || is_misere != mirror.spare.is_some()
            || !is_misere && mirror.echoes.iter().any(|echo| !echo.fatal.is_empty())
        {
            return Err(Gap::Beyond("a mirror does not serve this kind of game"));
        }
        let (mut symmetry, now) = (Symmetry::new(context, mirror)?, self.now()?);
        let ends = match &mirror.blank {
            Some(blank) => self.fills_cells(blank).map(|()| None)?,
            None => Some(Proof::Descent(Vec::new(), self.descent(context, &true.into(), &mirror.measures)?)),
        };
        if let Some(opening) = &mirror.opening {
            let named = context.named(opening, None)?;
            opened = context.make(&named, &opened)?.0;
            symmetry.anchors = context.cells_of(&named.at, &context.supposed(&named, &now)?.1)?;
        }
        symmetry.show(
            context,
            &[],
            &everywhere(context, &symmetry.agrees(context, &opened)?)?,
            Failing::Start,
        )?;
        let spare = mirror.spare.as_ref().map(|spare| context.named(spare, None)).transpose()?;
        spare.iter().try_for_each(|spare| context.make(spare, &opened).map(drop))?;

        let ((inside, cell), loser) =
            (any_cell(context)?, if mirror.opening.is_some() { mover.other() } else { mover });
        let is_as_opened = mirror.blank.iter().map(|blank| {
            inside.facts.or([&opened.cells - blank.clone(), &opened.cells - &now.cells]
                .map(|gap| inside.facts.is_zero(&gap)))
        });
        symmetry.lasting = [symmetry.agrees(context, &now)?].into_iter().chain(is_as_opened).gather();
        let now = Position { moves: now.moves.scaled(&Int::TWO) + loser.waits(), ..now };
        let (turn, mut echoes, mut effort) =
            (Turn { context, symmetry: &symmetry, now, spare }, Vec::<Echoed>::new(), 0);
        for way in context.reader(None).ways(&turn.now)? {
            let is_for_it = |echo: &&Echo| {
                (echo.to.statement as usize, (echo.to.mirrored, echo.to.turns), echo.to.at.len())
                    == (way.rule + 1, way.orientation, way.at.len())
            };
            let (echoed, cases) = turn.answered(
                &way,
                mirror.echoes.iter().find(is_for_it).ok_or(Gap::Beyond("a move has no answer"))?,
            )?;
            echoes.extend(echoes.iter().all(|earlier| earlier.echo != echoed.echo).then_some(echoed));
            effort = effort.max(cases);
        }
        if rules.judging().is_some() {
            effort = effort.max(turn.is_lost_when_stuck()?);
        }

        let named = mirror.cell.iter().fold(context.clone(), |named, name| {
            named.naming(name, &Poly::from(&context.facts.world.fresh(Meaning::Binder(name.as_str().into()))))
        });
        let lettered: Vec<Poly> = mirror.cell.iter().map(|name| named.value(name, None)).try_gather()?;
        let offsets = symmetry
            .image
            .iter()
            .zip(&cell)
            .take(context.ends()?.len())
            .map(|(image, index)| context.at_cell(&(image - index), &lettered))
            .try_gather()?;
        let at = |chosen: &Option<Chosen>| context.terms(chosen.as_ref().map_or(&[], |chosen| &chosen.at));
        let mirrored = Mirrored {
            mirror: mirror.clone(),
            opening: at(&mirror.opening)?,
            spare: at(&mirror.spare)?,
            image: named.terms(&mirror.image)?,
            offsets,
            echoes,
            ends,
        };
        Ok((mirrored, effort))
    }
}
