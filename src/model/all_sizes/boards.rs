//! Boards of any height and width, whose moves look the same wherever they are made.

use itertools::iproduct;

use super::branches::Branch;
use super::layout::Side;
use super::outline::without_laps;
use super::translator::{Reading, Translator, beyond};
use crate::automata::Number;
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::{Fault, Outcome, pictures};
use crate::puzzle::{Action, Change, Edge, Effect, Goal, Position, PositionItem, Term, TermKind};

const MOST_EXCEPTIONS: usize = 16;

/// What a move adds to some cells, by their offsets from any cell.
#[derive(Clone, Debug)]
pub struct MoveShape {
    /// Its statement and orientation.
    pub name: MoveName,
    pub cells: Vec<([i64; 2], Int)>,
    /// The cells may lie anywhere, and the offsets mean nothing.
    pub is_scattered: bool,
}

/// A row counts as a board of height 1.
#[derive(Clone, Debug)]
pub struct Boards {
    pub sides: [Number; 2],
    pub wraps: bool,
    /// The cells'; 0 for integers.
    pub modulus: Int,
    /// Every move is one of these somewhere.
    pub shapes: Vec<MoveShape>,
    /// The goal less the start is this in every cell of the box, but for the corrections.
    pub usual: Int,
    /// By their places, from 0.
    pub corrections: Vec<([Number; 2], Number)>,
    /// The goal is any position in which all cells are equal. It is taken here to be all 0.
    pub is_any_level: bool,
    pub holes: Vec<[Number; 2]>,
}

/// A cell's place, with its value.
type Unusual = ([Number; 2], Int);

impl Boards {
    /// Their places, if they stay where they are as the board grows.
    pub fn fixed_holes(&self) -> Option<Vec<[i64; 2]>> {
        let place = |number: &Number| number.as_constant()?.to_i64();
        self.holes.iter().map(|[row, column]| Some([place(row)?, place(column)?])).gather()
    }
}

fn in_the_plane<T>(mut indices: Vec<T>, row: T) -> Outcome<[T; 2]> {
    indices.splice(0..0, (indices.len() == 1).then_some(row));
    indices.try_into().map_err(|_| Fault::Varies)
}

impl Translator<'_, '_> {
    fn constant(&self, term: &Term) -> Outcome<Int> {
        self.number(term)?.as_constant().cloned().map_or_else(|| beyond("an amount varies"), Ok)
    }

    /// Conditions are left aside: they only forbid moves.
    fn shape(branch: &Branch<'_, '_>, changes: &[Change], name: &MoveName) -> Outcome<MoveShape> {
        let (mut cells, mut first, mut is_scattered) = (Vec::new(), None, false);
        for change in changes {
            for (inner, target) in iproduct!(branch.at.branches(&change.clause)?, &change.targets) {
                let forms = without_laps(
                    &inner.at.indices(target)?,
                    &[&branch.spread.laps[..], &inner.spread.laps].concat(),
                )?;
                let apart = forms.iter().zip(first.get_or_insert(forms.clone()).iter());
                let offset: Option<Vec<i64>> =
                    apart.map(|(coordinate, first)| coordinate.minus(first).as_constant()?.to_i64()).gather();
                let is_whole =
                    inner.guard.is_everything() && inner.tracks.is_empty() && inner.spread.laps.is_empty();
                let is_plain = is_whole && !inner.spread.is_uneven && !inner.spread.is_clipped;
                if !is_plain || change.action != Action::Add {
                    return beyond("a move is not the same wherever it is made");
                }
                is_scattered |= offset.is_none();
                cells.push((in_the_plane(offset.unwrap_or(vec![0]), 0)?, inner.at.constant(&change.amount)?));
            }
        }
        Ok(MoveShape { name: name.clone(), cells, is_scattered })
    }

    fn shapes(&self, dimensions: usize) -> Outcome<Vec<MoveShape>> {
        let mut shapes = Vec::new();
        for (index, rule) in self.family.rules.moves.iter().enumerate() {
            let name = MoveName::new(index, []);
            match &rule.effect {
                _ if rule.edge == Edge::Clipped && (!self.wraps() || self.has_holes()) => {
                    return beyond("moves are clipped");
                }
                Effect::Picture(picture) => {
                    shapes.extend(pictures::orientations(rule, picture, dimensions).map(
                        |(mirrored, turns, cells)| MoveShape {
                            name: MoveName { mirrored, turns, ..name.clone() },
                            cells,
                            is_scattered: false,
                        },
                    ))
                }
                Effect::Changes(changes) => {
                    for branch in self.branches(&rule.clause)? {
                        shapes.push(Self::shape(&branch, changes, &name)?);
                    }
                }
                Effect::Leave { .. } | Effect::Block(_) | Effect::Write { .. } | Effect::Rewrite(_) => {
                    return Err(Fault::Varies);
                }
            }
        }
        Ok(shapes)
    }

    fn place(&self, cell: &Term, sides: &[Side]) -> Outcome<[Number; 2]> {
        let places = self
            .indices(cell)?
            .iter()
            .zip(sides)
            .map(|(index, side)| index.shifted(&-&side.first))
            .gather_vec();
        for (place, side) in places.iter().zip(sides) {
            self.require(&side.holds(self.logic, place)?, "a cell may be off the board")?;
        }
        in_the_plane(places, Int::ZERO.into())
    }

    /// The value of most cells, and the others in the order in which they are set.
    fn mostly(&self, position: &Position, sides: &[Side]) -> Outcome<(Int, Vec<Unusual>)> {
        let (mut usual, mut others) = (None, Vec::new());
        for item in &position.items {
            match item {
                PositionItem::All(value) => (usual, others) = (Some(self.constant(value)?), Vec::new()),
                PositionItem::Set(change) => {
                    for branch in self.branches(&change.clause)? {
                        if !branch.tracks.is_empty() || !branch.guard.is_everything() {
                            return beyond("a position has many unusual cells");
                        }
                        others.push((
                            branch.at.place(&change.targets[0], sides)?,
                            branch.at.constant(&change.amount)?,
                        ));
                    }
                }
                PositionItem::Picture(_) => return Err(Fault::Varies),
            }
        }
        Ok((usual.ok_or(Fault::Varies)?, others))
    }

    /// What each unusual cell adds to the common value, unless a later one takes its place.
    fn corrections(&self, cells: &[Unusual], common: &Int) -> Outcome<Vec<([Number; 2], Number)>> {
        let logic = self.logic;
        let correction = |(index, (cell, value)): (usize, &Unusual)| {
            let is_same = |(later, _): &Unusual| logic.all_equal(cell, later);
            let is_overridden =
                logic.any(cells[index + 1..].iter().map(is_same).gather::<Result<Vec<_>, _>>()?)?;
            Ok((cell.clone(), Number::indicator(&is_overridden.not()).times(&(value - common))))
        };
        cells.iter().enumerate().map(correction).gather()
    }

    /// The same boards, with 1 to be added to every cell.
    pub fn one_level_up(&self, boards: &Boards) -> Outcome<Boards> {
        let holes = boards.holes.iter().map(|hole| (hole.clone(), Int::ZERO)).gather_vec();
        Ok(Boards { usual: Int::ONE, corrections: self.corrections(&holes, &Int::ONE)?, ..boards.clone() })
    }

    /// The boards of all the sizes in question.
    pub fn boards(&self) -> Outcome<Boards> {
        let (logic, rules, at) = (self.logic, self.family.rules, self.in_the_rules(Reading::Nothing));
        let (sides, holes) =
            (at.sides_as_written()?, rules.board().into_iter().flat_map(|board| &board.without));
        for side in &sides {
            at.require(&logic.at_most(&Int::ZERO.into(), &side.length)?, "the board's size may be negative")?;
        }
        let holes: Vec<_> = holes.map(|hole| at.place(hole, &sides)).try_gather()?;
        let (start, goal) = match (rules.start(), &rules.goal) {
            (None, None) if rules.is_tiling() => ((Int::ZERO, Vec::new()), (Int::ONE, Vec::new())),
            (Some(start), Some(Goal::Position(goal))) if rules.tracks().is_empty() => {
                (at.mostly(start, &sides)?, at.mostly(goal, &sides)?)
            }
            (Some(start), Some(Goal::When(Term { kind: TermKind::AllEqual, .. })))
                if rules.tracks().is_empty() =>
            {
                (at.mostly(start, &sides)?, (Int::ZERO, Vec::new()))
            }
            _ => return beyond("the goal is neither one position of a board nor `all equal`"),
        };
        let (usual, mut corrections) = (&goal.0 - &start.0, Vec::new());
        for (sign, (common, others)) in [(Int::MINUS_ONE, start), (Int::ONE, goal)] {
            let all =
                others.into_iter().chain(holes.iter().map(|hole| (hole.clone(), Int::ZERO))).gather_vec();
            at_most(all.len(), MOST_EXCEPTIONS, "a position has", "unusual cells")?;
            corrections.extend(
                self.corrections(&all, &common)?
                    .into_iter()
                    .map(|(cell, amount)| (cell, amount.times(&sign))),
            );
        }
        corrections.retain(|(_, amount)| amount.as_constant() != Some(&Int::ZERO));
        Ok(Boards {
            shapes: self.in_the_rules(Reading::Outline).shapes(sides.len())?,
            sides: in_the_plane(sides.into_iter().map(|side| side.length).gather(), Int::ONE.into())?,
            wraps: self.wraps(),
            modulus: at.cell_bounds()?.modulus.unwrap_or_default(),
            is_any_level: matches!(rules.goal, Some(Goal::When(_))),
            usual,
            corrections,
            holes,
        })
    }
}
