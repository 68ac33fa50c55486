//! Everything about the span of some rows: peel, substitute, then eliminate the core that is left.

use super::echelon::Echelon;
use super::peel::{Pivot, peel};
use super::smith::{self, Cycle};
use super::substitute::{Role, Substitution};
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

pub struct Reduction {
    pub rows: Vec<Sparse>,
    pub ring: Int,
    pub width: usize,
    pub pivots: Vec<Pivot>,
    /// The columns that are no pivot, in rising order. The core is written in these.
    pub kept: Vec<usize>,
    /// The span of the other rows, labelled by their places among all rows.
    pub core: Echelon,
    /// The quotient by the span. Their weights are on the kept columns.
    pub cycles: Vec<Cycle>,
    entries: usize,
}

impl Reduction {
    pub fn new(rows: Vec<Sparse>, width: usize, ring: &Int, budget: &Budget<'_>) -> Result<Reduction, Limit> {
        Reduction::build(rows, width, ring, true, budget)
    }

    /// The quotient's moduli alone, which is quicker.
    pub fn moduli(
        rows: Vec<Sparse>,
        width: usize,
        ring: &Int,
        budget: &Budget<'_>,
    ) -> Result<Vec<Int>, Limit> {
        Ok(Reduction::build(rows, width, ring, false, budget)?
            .cycles
            .into_iter()
            .map(|cycle| cycle.modulus)
            .collect())
    }

    fn build(
        rows: Vec<Sparse>,
        width: usize,
        ring: &Int,
        keeps_sources: bool,
        budget: &Budget<'_>,
    ) -> Result<Reduction, Limit> {
        let pivots = peel(&rows, width, ring, budget)?;
        let (mut roles, mut is_left) = (vec![Role::Kept(0); width], vec![true; rows.len()]);
        for (place, pivot) in pivots.iter().enumerate() {
            roles[pivot.column] = Role::Peeled(place);
            is_left[pivot.row] = false;
        }
        let kept: Vec<usize> = (0..width).filter(|column| matches!(roles[*column], Role::Kept(_))).collect();
        kept.iter().enumerate().for_each(|(place, column)| roles[*column] = Role::Kept(place));
        let mut core = Echelon::new(kept.len(), ring, keeps_sources);
        if pivots.len() < rows.len() && !kept.is_empty() {
            let substitution = Substitution::new(&rows, &pivots, &roles, ring, budget)?;
            for index in (0..rows.len()).filter(|index| is_left[*index]) {
                core.insert(substitution.apply(&rows[index], budget)?, index, budget)?;
            }
        }
        let cycles = smith::cycles(core.rows(), kept.len(), ring, budget)?;
        let entries = rows.iter().map(Sparse::len).sum();
        Ok(Reduction { rows, ring: ring.clone(), width, pivots, kept, core, cycles, entries })
    }

    /// Roughly the steps that one pass over the rows takes.
    pub fn size(&self) -> usize {
        1 + self.entries + self.width
    }

    /// Subtracts pivot rows until only kept columns are left. Gives those, and what was subtracted.
    fn clear_pivots(&self, mut vector: Vec<Int>, budget: &Budget<'_>) -> Result<(Sparse, Sparse), Limit> {
        let mut taken = Vec::new();
        budget.spend(self.width)?;
        for pivot in self.pivots.iter().rev() {
            let times = (&vector[pivot.column] * &pivot.inverse).modulo(&self.ring);
            if !times.is_zero() {
                budget.spend(4 * times.words() * self.rows[pivot.row].words())?;
                for (column, entry) in self.rows[pivot.row].iter() {
                    vector[column] = (&vector[column] - &times * entry).modulo(&self.ring);
                }
                taken.push((pivot.row, times));
            }
        }
        let rest = Sparse::from_dense(self.kept.iter().map(|column| vector[*column].modulo(&self.ring)));
        Ok((rest, taken.into_iter().collect()))
    }

    /// The vector's class in the quotient, one number for each cycle: all 0 if it is in the span.
    pub fn class(&self, vector: &[Int], budget: &Budget<'_>) -> Result<Vec<Int>, Limit> {
        let rest = self.clear_pivots(vector.to_vec(), budget)?.0.to_dense(self.kept.len());
        budget.spend(self.cycles.iter().map(|cycle| cycle.weights.words()).sum())?;
        Ok(self.cycles.iter().map(|cycle| cycle.weights.dot(&rest).modulo(&cycle.modulus)).collect())
    }

    /// The vector as a combination of the rows.
    pub fn solve(&self, vector: &[Int], budget: &Budget<'_>) -> Result<Option<Sparse>, Limit> {
        let Some(from_core) = self.core.solve(&self.clear_pivots(vector.to_vec(), budget)?.0, budget)? else {
            return Ok(None);
        };
        let mut rest = vector.to_vec();
        for (row, times) in from_core.iter() {
            self.rows[row].iter().for_each(|(column, entry)| rest[column] -= times * entry);
        }
        Ok(Some(from_core.plus(&Int::ONE, &self.clear_pivots(rest, budget)?.1, &self.ring)))
    }

    /// A cycle's weights on all columns.
    pub fn weights(&self, cycle: &Cycle, budget: &Budget<'_>) -> Result<Vec<Int>, Limit> {
        let mut weights = vec![Int::ZERO; self.width];
        cycle.weights.iter().for_each(|(place, weight)| weights[self.kept[place]] = weight.clone());
        budget.spend(self.width)?;
        for pivot in &self.pivots {
            weights[pivot.column] =
                (-self.rows[pivot.row].dot(&weights) * &pivot.inverse).modulo(&cycle.modulus);
            budget.spend(4 * weights[pivot.column].words() * self.rows[pivot.row].len())?;
        }
        Ok(weights)
    }

    /// Each kept column's class in the quotient.
    pub fn classes_of_kept(&self) -> Vec<Sparse> {
        let mut classes = vec![Vec::new(); self.kept.len()];
        for (index, cycle) in self.cycles.iter().enumerate() {
            cycle.weights.iter().for_each(|(place, weight)| classes[place].push((index, weight.clone())));
        }
        classes.into_iter().map(Sparse::from_iter).collect()
    }

    /// For each cycle, a vector on the kept columns whose class is 1 there and 0 in the others.
    pub fn generators(&self, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
        let classes = self.classes_of_kept();
        let mut generators = vec![None; self.cycles.len()];
        for (place, class) in classes.iter().enumerate().rev().filter(|(_, class)| class.len() == 1) {
            if class.get(class.end() - 1).is_one() {
                generators[class.end() - 1] = Some(Sparse::single(place, Int::ONE));
            }
        }
        if generators.contains(&None) {
            let mut span = Echelon::new(self.cycles.len(), &self.ring, true);
            let wraps = self
                .cycles
                .iter()
                .enumerate()
                .map(|(index, cycle)| Sparse::single(index, cycle.modulus.clone()));
            for (label, row) in classes.into_iter().chain(wraps).enumerate() {
                span.insert(row, label, budget)?;
            }
            for (index, generator) in
                generators.iter_mut().enumerate().filter(|(_, generator)| generator.is_none())
            {
                let on_kept = |place: usize, times: &Int| {
                    if place < self.kept.len() { times.clone() } else { Int::ZERO }
                };
                *generator =
                    span.solve(&Sparse::single(index, Int::ONE), budget)?.map(|found| found.map(on_kept));
            }
        }
        Ok(generators.into_iter().map(Option::unwrap_or_default).collect())
    }
}
