//! The relations that only define a coordinate from earlier ones, checked to be triangular.

use std::collections::VecDeque;

use itertools::Itertools;

use super::rejection::{Checked, Rejection, require};
use super::relations::Relations;
use crate::base::budget::Budget;
use crate::base::incidence::Incidence;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Chase, Peeled, Relation};

#[derive(Clone, Copy)]
pub enum Role {
    /// By its place among the kept coordinates.
    Kept(u32),
    /// By its pivot's place in the order.
    Peeled(u32),
}

pub struct Peeling {
    pub roles: Vec<Role>,
    /// Each pivot's relation, by its place among all, and its coordinate.
    pub pivots: Vec<[u32; 2]>,
    pub is_pivot: Vec<bool>,
}

impl Peeling {
    pub fn new(
        relations: &Relations<'_>,
        peeled: &Peeled,
        kept: usize,
        budget: &Budget<'_>,
    ) -> Checked<Peeling> {
        budget.spend(relations.width + relations.len())?;
        let pivots: Vec<[u32; 2]> = match peeled {
            Peeled::Listed(listed) => {
                let pivot = |(relation, coordinate): &(Relation, usize)| -> Checked<_> {
                    budget.spend(16)?;
                    require(*coordinate < relations.width, Rejection::OutOfRange)?;
                    Ok([relations.find(relation)?.0 as u32, *coordinate as u32])
                };
                listed.iter().map(pivot).try_collect()?
            }
            Peeled::Chased(Chase { kept, spare }) => chase(relations, kept, spare, budget)?,
        };
        let (mut roles, mut is_pivot) = (vec![Role::Kept(0); relations.width], vec![false; relations.len()]);
        for (&[relation, coordinate], place) in pivots.iter().zip(0..) {
            let was = std::mem::replace(&mut roles[coordinate as usize], Role::Peeled(place));
            require(matches!(was, Role::Kept(_)), Rejection::BadPivot(coordinate as usize))?;
            is_pivot[relation as usize] = true;
        }
        let places = roles.iter_mut().filter(|role| matches!(role, Role::Kept(_))).zip(0..);
        require(
            places.map(|(role, place)| *role = Role::Kept(place)).count() == kept,
            Rejection::OutOfRange,
        )?;
        for (pivot, place) in pivots.iter().zip(0..) {
            let row = relations.row(pivot[0] as usize);
            budget.spend(16 + 2 * row.words())?;
            let looks_ahead =
                row.iter().any(|(other, _)| matches!(roles[other], Role::Peeled(later) if later > place));
            if looks_ahead || row.get(pivot[1] as usize).inverse(&relations.ring).is_none() {
                return Err(Rejection::BadPivot(pivot[1] as usize).into());
            }
        }
        Ok(Peeling { roles, pivots, is_pivot })
    }

    /// Each pivot's coordinate and relation, with the factor that gives the relation -1 there.
    pub fn definitions<'p>(
        &'p self,
        relations: &'p Relations<'_>,
    ) -> impl Iterator<Item = (usize, &'p Sparse, Int)> {
        self.pivots.iter().map(|&[relation, coordinate]| {
            let row = relations.row(relation as usize);
            (
                coordinate as usize,
                row,
                -row.get(coordinate as usize).inverse(&relations.ring).unwrap_or_default(),
            )
        })
    }
}

/// Follows the relations from the kept coordinates: one that has a single coordinate left defines it. This
/// only recovers the order, which is then checked like one that is listed. Every relation that is not spare
/// must be used, for then it defines the same coordinate in whatever order the moves are listed.
fn chase(
    relations: &Relations<'_>,
    kept: &[usize],
    spare: &[Relation],
    budget: &Budget<'_>,
) -> Checked<Vec<[u32; 2]>> {
    require(kept.iter().all(|coordinate| *coordinate < relations.width), Rejection::OutOfRange)?;
    let entries = relations.all().map(Sparse::len).sum::<usize>();
    budget.spend(relations.width + 16 * entries)?;
    let (mut is_known, mut is_spare) = (vec![false; relations.width], vec![false; relations.len()]);
    kept.iter().for_each(|coordinate| is_known[*coordinate] = true);
    for relation in spare {
        budget.spend(16)?;
        is_spare[relations.find(relation)?.0] = true;
    }
    let mut pivots = Vec::with_capacity(relations.width);
    let mut define = |relation: usize, is_known: &mut [bool]| {
        let unknown = relations.row(relation).iter().filter(|(other, _)| !is_known[*other]);
        let (coordinate, _) = unknown.exactly_one().ok().filter(|_| !is_spare[relation])?;
        is_known[coordinate] = true;
        pivots.push([relation as u32, coordinate as u32]);
        Some(coordinate)
    };
    // Most often the relations come in a good order already.
    (0..relations.len()).for_each(|relation| _ = define(relation, &mut is_known));
    if is_known.contains(&false) {
        let unknowns =
            relations.all().map(|row| row.iter().map(|(other, _)| other).filter(|other| !is_known[*other]));
        let unknowns = Incidence::new(unknowns, entries);
        let relations_with = unknowns.transposed(relations.width);
        let mut counts = (0..relations.len()).map(|relation| unknowns.of(relation).len()).collect_vec();
        let mut ready: VecDeque<usize> = counts.iter().positions(|count| *count == 1).collect();
        while let Some(relation) = ready.pop_front() {
            for other in define(relation, &mut is_known)
                .into_iter()
                .flat_map(|coordinate| relations_with.of(coordinate))
            {
                counts[*other as usize] -= 1;
                ready.extend((counts[*other as usize] == 1).then_some(*other as usize));
            }
        }
    }
    let spares = is_spare.iter().filter(|is_spare| **is_spare).count();
    require(pivots.len() + spares == relations.len(), Rejection::BadChase).map(|()| pivots)
}
