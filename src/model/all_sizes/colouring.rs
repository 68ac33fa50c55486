//! Boards of any height and width, whose moves look the same wherever they are made.

use itertools::{Itertools, iproduct};

use super::branches::Branch;
use super::outline::without_laps;
use super::positions::Side;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Linear, Number};
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::certificate::Colouring;
use crate::language::syntax::{Action, Change, Edge, Effect, Expr, Goal, Position, PositionItem};
use crate::model::{Fault, Outcome, pictures};

const MOST_EXCEPTIONS: usize = 16;
const LONGEST_PERIOD: usize = 64;

/// What a move adds to some cells, by their offsets from any cell.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Its statement and orientation.
    pub name: MoveName,
    pub cells: Vec<([i64; 2], Int)>,
}

/// A row counts as a board of height 1.
#[derive(Clone, Debug)]
pub struct Boards {
    pub sides: [Number; 2],
    pub wraps: bool,
    /// The cells'; 0 for integers.
    pub modulus: Int,
    /// Every move is one of these somewhere.
    pub shapes: Vec<Shape>,
    /// The goal less the start is this in every cell of the box, but for the corrections.
    pub usual: Int,
    /// By their places, from 0.
    pub corrections: Vec<([Number; 2], Number)>,
}

fn in_the_plane<T>(mut indices: Vec<T>, row: T) -> Outcome<[T; 2]> {
    indices.splice(0..0, (indices.len() == 1).then_some(row));
    indices.try_into().map_err(|_| Fault::Varies)
}

impl Translator<'_, '_> {
    fn constant(&self, expr: &Expr) -> Outcome<Int> {
        self.number(expr)?.as_constant().cloned().map_or_else(|| beyond("an amount varies"), Ok)
    }

    /// Conditions are left aside: they only forbid moves.
    fn shape(branch: &Branch<'_, '_>, changes: &[Change]) -> Outcome<Vec<([i64; 2], Int)>> {
        let (mut cells, mut first) = (Vec::new(), None);
        for change in changes {
            for (inner, target) in iproduct!(branch.at.branches(&change.clause)?, &change.targets) {
                let forms = without_laps(
                    &inner.at.indices(target)?,
                    &[&branch.spread.laps[..], &inner.spread.laps].concat(),
                )?;
                let apart = forms.iter().zip(first.get_or_insert(forms.clone()).iter());
                let offset: Option<Vec<i64>> =
                    apart.map(|(own, first)| own.minus(first).as_constant()?.to_i64()).collect();
                let is_whole =
                    inner.guard.is_everything() && inner.tracks.is_empty() && inner.spread.laps.is_empty();
                let is_plain = is_whole && !inner.spread.is_uneven && !inner.spread.is_clipped;
                let (Some(offset), Action::Add | Action::Flip, true) = (offset, change.action, is_plain)
                else {
                    return beyond("a move is not the same wherever it is made");
                };
                cells.push((in_the_plane(offset, 0)?, inner.at.constant(&change.amount)?));
            }
        }
        Ok(cells)
    }

    fn shapes(&self, dimensions: usize) -> Outcome<Vec<Shape>> {
        let mut shapes = Vec::new();
        for (index, rule) in self.family.rules.moves.iter().enumerate() {
            let name = MoveName::new(index, []);
            match &rule.effect {
                _ if rule.edge == Edge::Clipped && (!self.wraps() || self.has_holes()) => {
                    return beyond("moves are clipped");
                }
                Effect::Picture(picture) => shapes.extend(
                    pictures::orientations(rule, picture, dimensions).map(|(mirrored, turns, cells)| Shape {
                        name: MoveName { mirrored, turns, ..name.clone() },
                        cells,
                    }),
                ),
                Effect::Changes(changes) => {
                    for branch in self.branches(&rule.clause)? {
                        shapes.push(Shape { name: name.clone(), cells: Self::shape(&branch, changes)? });
                    }
                }
                Effect::Leave { .. } => return Err(Fault::Varies),
            }
        }
        Ok(shapes)
    }

    fn place(&self, cell: &Expr, sides: &[Side]) -> Outcome<[Number; 2]> {
        let places = self
            .indices(cell)?
            .iter()
            .zip(sides)
            .map(|(index, side)| index.shifted(&-&side.first))
            .collect_vec();
        for (place, side) in places.iter().zip(sides) {
            self.require(&side.holds(self.logic, place)?, "a cell may be off the board")?;
        }
        in_the_plane(places, Int::ZERO.into())
    }

    /// The value of most cells, and the others in the order in which they are set.
    fn mostly(&self, position: &Position, sides: &[Side]) -> Outcome<(Int, Vec<([Number; 2], Int)>)> {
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

    pub fn boards(&self) -> Outcome<Boards> {
        let (logic, rules, at) = (self.logic, self.family.rules, self.in_the_rules(Reading::Nothing));
        let (sides, holes) = (at.sides_as_written()?, rules.board.iter().flat_map(|board| &board.without));
        for side in &sides {
            at.require(&logic.at_most(&Int::ZERO.into(), &side.length)?, "the board's size may be negative")?;
        }
        let holes: Vec<_> = holes.map(|hole| at.place(hole, &sides)).try_collect()?;
        let (start, goal) = match (&rules.start, &rules.goal) {
            (None, None) if rules.is_tiling() => ((Int::ZERO, Vec::new()), (Int::ONE, Vec::new())),
            (Some(start), Some(Goal::Position(goal))) if rules.tracks.is_empty() => {
                (at.mostly(start, &sides)?, at.mostly(goal, &sides)?)
            }
            _ => return beyond("the goal is not one position of a board"),
        };
        let (usual, mut corrections) = (&goal.0 - &start.0, Vec::new());
        for (sign, (common, others)) in [(Int::MINUS_ONE, start), (Int::ONE, goal)] {
            let all =
                others.into_iter().chain(holes.iter().map(|hole| (hole.clone(), Int::ZERO))).collect_vec();
            at_most(all.len(), MOST_EXCEPTIONS, "a position has", "unusual cells")?;
            for (index, (cell, value)) in all.iter().enumerate() {
                let is_same = |(later, _): &([Number; 2], Int)| {
                    logic.and(&logic.equal(&cell[0], &later[0])?, &logic.equal(&cell[1], &later[1])?)
                };
                let is_overridden =
                    logic.any(all[index + 1..].iter().map(is_same).collect::<Result<Vec<_>, _>>()?)?;
                corrections.push((
                    cell.clone(),
                    Number::indicator(&is_overridden.not()).times(&((value - &common) * &sign)),
                ));
            }
        }
        corrections.retain(|(_, amount)| amount.as_constant() != Some(&Int::ZERO));
        Ok(Boards {
            shapes: self.in_the_rules(Reading::Outline).shapes(sides.len())?,
            sides: in_the_plane(sides.into_iter().map(|side| side.length).collect(), Int::ONE.into())?,
            wraps: self.wraps(),
            modulus: at.cell_bounds()?.modulus.unwrap_or_default(),
            usual,
            corrections,
        })
    }

    /// How much weight lies between the start and the goal, modulo the colouring's modulus. An exact colouring
    /// must add up to 0 along each row and column of its pattern, so that this repeats as the sides grow.
    pub fn weight_to_add(&self, boards: &Boards, colouring: &Colouring) -> Outcome<Number> {
        let (logic, modulus) = (self.logic, &colouring.modulus);
        let remainders = |numbers: &[Number; 2], laps: usize| -> Outcome<[Number; 2]> {
            let own = |axis: usize| -> Outcome<Number> {
                let period = colouring.period()[axis].saturating_mul(laps);
                at_most(period, LONGEST_PERIOD, "the weight of a board would repeat only after", "columns")?;
                Ok(logic.look_up(&(0..period).map(Int::from).collect_vec(), period, &numbers[axis])?)
            };
            Ok([own(0)?, own(1)?])
        };
        let small = |form: &Linear| form.constant.to_i64().unwrap_or_default();
        let [height, width] = remainders(&boards.sides, modulus.to_usize().unwrap_or(usize::MAX).max(1))?;
        let mut sum = logic.in_each_case(&[&height, &width], |sides| {
            logic.0.spend(LONGEST_PERIOD.pow(2))?;
            let whole: Int =
                iproduct!(0..small(sides[0]), 0..small(sides[1])).map(|cell| colouring.at(cell.into())).sum();
            Ok((whole * &boards.usual).modulo(modulus).into())
        })?;
        for (cell, amount) in &boards.corrections {
            let [row, column] = remainders(cell, 1)?;
            sum = logic.in_each_case(&[&sum, amount, &row, &column], |own| {
                let weight = colouring.at([small(own[2]), small(own[3])]);
                Ok((&own[0].constant + &own[1].constant * weight).modulo(modulus).into())
            })?;
        }
        Ok(sum)
    }

    /// Where the colouring fits the board, and the weight to add is not 0.
    pub fn ruled_out(&self, boards: &Boards, colouring: &Colouring) -> Outcome<Automaton> {
        let is_zero = self.logic.equal(&self.weight_to_add(boards, colouring)?, &Int::ZERO.into())?;
        let periods = boards.sides.iter().zip(colouring.period()).filter(|_| boards.wraps);
        let fits: Vec<_> =
            periods.map(|(side, period)| self.is_multiple(side, &period.into())).try_collect()?;
        Ok(self.logic.all(fits.into_iter().chain([is_zero.not()]))?)
    }

    /// The boards whose height and width are the first, and any numbers of steps more.
    pub fn boards_from(&self, boards: &Boards, first: [u32; 2], step: [u32; 2]) -> Outcome<Automaton> {
        (0..2).try_fold(Automaton::constant(true), |so_far, axis| {
            let more = boards.sides[axis].shifted(&-Int::from(first[axis]));
            let is_more = self.logic.at_most(&Int::ZERO.into(), &more)?;
            let is_in_step = match step[axis] {
                0 => self.logic.equal(&more, &Int::ZERO.into())?,
                step => self.is_multiple(&more, &step.into())?,
            };
            Ok(self.logic.all([so_far, is_more, is_in_step])?)
        })
    }
}
