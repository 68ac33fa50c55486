//! Finding and reading cells, one at a time or all together.

use super::branches::Branch;
use super::layout::Bounds;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Number, Track};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Term, TermKind};

/// On a ring of any size, an index is followed this far past either end.
const FARTHEST_WRAP: i64 = 4;

impl<'t, 'a> Translator<'t, 'a> {
    /// A branch that runs over an open row, with the place.
    pub(super) fn each_place(&self, track: Track) -> Outcome<(Branch<'t, 'a>, Number)> {
        let on_board =
            self.logic.and(&self.logic.is_number(track)?, &self.row()?.holds(self.logic, &track.into())?)?;
        Ok((Branch::whole(self).over(&[track]).limited(&on_board)?, track.into()))
    }

    /// The same, with the cell's value.
    pub(super) fn each_cell(&self) -> Outcome<(Branch<'t, 'a>, Number)> {
        self.require_start_if_read()?;
        let (branch, place) = self.each_place(Track::new(self.usual_digits()))?;
        let value = branch.at.read(&place, &self.cell_bounds()?)?;
        Ok((branch, value))
    }

    /// Where every slot passes the test.
    pub(super) fn everywhere(
        &self,
        test: &dyn Fn(&Self, &Number, &Bounds) -> Outcome<Automaton>,
    ) -> Outcome<Automaton> {
        if self.has_open_board() {
            let (branch, place) = self.each_place(Track::new(self.usual_digits()))?;
            let fails = branch.part(self, &test(&branch.at, &place, &self.cell_bounds()?)?.not())?;
            return Ok(self.logic.exists(&branch.tracks, &fails)?.not());
        }
        self.slot_bounds()?.iter().enumerate().try_fold(
            Automaton::constant(true),
            |so_far, (slot, bounds)| {
                Ok(self.logic.and(&so_far, &test(self, &Int::from(slot).into(), bounds)?)?)
            },
        )
    }

    /// The place of a cell or a tracked name, and where there is one.
    pub(super) fn locate(&self, target: &Term) -> Outcome<(Number, Automaton)> {
        let indices = match &target.kind {
            TermKind::Track(index) => {
                return Ok((Int::from(self.fixed_cells()? + index).into(), Automaton::constant(true)));
            }
            TermKind::Cell(indices) => {
                indices.iter().map(|index| self.number(index)).gather::<Outcome<Vec<_>>>()?
            }
            _ => return Err(Fault::Varies),
        };
        if self.has_open_board() {
            return self.place_in_row(&indices[0]);
        }
        let slot = self.slot_on_fixed_board(&indices)?;
        Ok((Int::from(slot.unwrap_or(0)).into(), Automaton::constant(slot.is_some())))
    }

    pub(super) fn place_in_row(&self, index: &Number) -> Outcome<(Number, Automaton)> {
        let (logic, row) = (self.logic, self.row()?);
        let written = index.shifted(&-&row.first);
        let mut place = written.clone();
        for step in (0..FARTHEST_WRAP).map(Int::from).filter(|_| self.wraps()) {
            let before = Int::MINUS_ONE - &step;
            place =
                logic.select(&logic.equal(&written, &row.length.shifted(&step))?, &step.into(), &place)?;
            place = logic.select(
                &logic.equal(&written, &before.clone().into())?,
                &row.length.shifted(&before),
                &place,
            )?;
        }
        let is_on_board = row.holds(logic, &place)?;
        if self.wraps() {
            self.require(&is_on_board, "an index may go far round the ring")?;
        }
        Ok((place, is_on_board))
    }

    /// Under `inside`, leaving the board forbids the move; otherwise it must not happen.
    pub(super) fn stay_on_board(&self, is_on_board: &Automaton) -> Outcome<()> {
        let Some((outside, strays)) = &self.strays else {
            return self.require(is_on_board, "a cell may be off the board");
        };
        let here = self.logic.all(self.context[*outside..].iter().chain([&is_on_board.not()]))?;
        let all = self.logic.or(&strays.borrow(), &here)?;
        strays.replace(all);
        Ok(())
    }

    pub(super) fn read_target(&self, target: &Term) -> Outcome<Number> {
        self.require_start_if_read()?;
        let (place, is_on_board) = self.locate(target)?;
        self.stay_on_board(&is_on_board)?;
        self.assuming(&is_on_board).read(&place, &self.bounds_of_target(target)?)
    }

    pub(super) fn read(&self, place: &Number, bounds: &Bounds) -> Outcome<Number> {
        match &self.reading {
            Reading::At(position) => position.read(self.logic, place),
            Reading::Start => self.start_at(place, bounds),
            Reading::Marks(marked, cell, [yes, no]) => {
                let is_marked = self.logic.substitute(marked, &[*cell], std::slice::from_ref(place))?;
                Ok(Number::indicator(&is_marked).times(&(yes - no)).shifted(no))
            }
            _ => beyond("a cell is read"),
        }
    }

    /// The slots that `total` and `all equal` speak of, where they are a fixed few.
    fn main_slots(&self) -> Outcome<Vec<Number>> {
        let (bounds, cells) = (self.slot_bounds()?, self.fixed_cells()?);
        let main = if self.family.rules.board().is_some() { &bounds[..cells] } else { &bounds[..] };
        main.iter().enumerate().map(|(slot, bounds)| self.read(&Int::from(slot).into(), bounds)).gather()
    }

    pub(super) fn total(&self) -> Outcome<Number> {
        self.require_start_if_read()?;
        if self.has_open_board() {
            return self.total_of_row();
        }
        Ok(self.main_slots()?.iter().try_fold(Int::ZERO.into(), |sum, value| self.logic.add(&sum, value))?)
    }

    pub(super) fn all_equal(&self) -> Outcome<Automaton> {
        self.require_start_if_read()?;
        if self.has_open_board() {
            return self.everywhere(&|at, place, bounds| {
                Ok(self.logic.equal(&at.read(place, bounds)?, &at.read(&Int::ZERO.into(), bounds)?)?)
            });
        }
        let pairs: Vec<_> =
            self.main_slots()?.windows(2).map(|pair| self.logic.equal(&pair[0], &pair[1])).try_gather()?;
        Ok(self.logic.all(pairs)?)
    }
}
