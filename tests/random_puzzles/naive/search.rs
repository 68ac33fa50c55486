//! One player: breadth-first search, counting out and running totals.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::arithmetic::apply;
use super::instance::{Instance, MISSING};
use super::layout::length;
use super::{Int, Outcome, Position, Stop};

/// Up to so many positions, search alone is the judge.
const FEW: Int = 128;

impl Instance<'_> {
    fn has_few_positions(&self) -> bool {
        self.layout.count().is_some_and(|count| count <= FEW)
    }

    pub fn can_reach_goal(&mut self, start: &Position) -> Outcome<bool> {
        match if self.has_few_positions() { None } else { self.decide_by_equations(start)? } {
            Some(is_reachable) => Ok(is_reachable),
            None => Ok(self.distance(start)?.is_some()),
        }
    }

    pub fn fewest_moves(&mut self) -> Outcome<Option<Int>> {
        let start = self.start()?;
        if !self.has_few_positions() && self.decide_by_equations(&start)? == Some(false) {
            return Ok(None);
        }
        // A shorter way may lie outside the window.
        self.distance(&start).and_then(|distance| self.unless_cut(distance))
    }

    fn distance(&mut self, start: &Position) -> Outcome<Option<Int>> {
        self.goal_pattern()?;
        self.survey()?;
        let (memory, start) = (self.memory.clone(), self.number_of(start));
        if let Some(known) = memory.distances.borrow().get(&start) {
            return Ok(*known);
        }
        let (mut seen, mut layer, mut depth) = (FxHashSet::from_iter([start]), vec![start], 0);
        while !layer.is_empty() {
            for number in &layer {
                if self.is_goal(&self.position_at(*number))? {
                    memory.distances.borrow_mut().insert(start, Some(depth));
                    return Ok(Some(depth));
                }
            }
            for number in std::mem::take(&mut layer) {
                if memory.distances.borrow().get(&number) != Some(&None) {
                    let successors = self.numbered_successors(number);
                    let successors = successors.map_err(|stop| {
                        if stop == Stop::Unknown { Stop::FartherThan(depth) } else { stop }
                    })?;
                    layer.extend(successors.iter().filter(|next| seen.insert(**next)));
                }
            }
            depth += 1;
        }
        self.unless_cut(())?;
        memory.distances.borrow_mut().extend(seen.into_iter().map(|number| (number, None)));
        Ok(None)
    }

    pub fn is_always_solvable(&mut self) -> Outcome<bool> {
        if let Some(classes) = if self.has_few_positions() { None } else { self.classes_of_starts()? } {
            return Ok(classes.is_empty());
        }
        let starts = self.layout.positions(1024);
        for start in &starts {
            if !self.can_reach_goal(start)? {
                return Ok(false);
            }
        }
        if self.layout.count() == Some(starts.len() as Int) { Ok(true) } else { Err(Stop::Unknown) }
    }

    pub fn solvable_starts(&mut self) -> Outcome<Int> {
        self.goal_pattern()?;
        let count = self.layout.count().ok_or(Stop::Unknown)?;
        if let Some(classes) = if self.has_few_positions() { None } else { self.classes_of_starts()? } {
            return Ok(count / classes.iter().product::<Int>());
        }
        self.scope.oracle.spend(count)?;
        let starts = self.layout.positions(count as usize);
        starts
            .iter()
            .map(|start| self.distance(start))
            .fold_ok(0, |sum, distance| sum + Int::from(distance.is_some()))
    }

    pub fn order_of_leaving(&mut self) -> Outcome<Vec<Int>> {
        let circle = self.rules.circle.as_ref().ok_or(MISSING)?;
        let seats = self.scope.value(&circle.seats.0)?..=self.scope.value(&circle.seats.1)?;
        let (step, first) = (self.scope.value(&circle.step)?, self.scope.value(&circle.first)?);
        if step < 1 || !seats.contains(&first) {
            return Err(Stop::Error("circle that cannot be counted"));
        }
        self.scope.oracle.spend(length(&seats).saturating_mul(1 + length(&seats) / 1000))?;
        let (mut place, mut seated, mut order) = (first - seats.start(), seats.collect_vec(), Vec::new());
        while !seated.is_empty() {
            let passed = if circle.first_leaves && order.is_empty() { 0 } else { step - 1 };
            place = apply("+", place, passed)? % seated.len() as Int;
            order.push(seated.remove(place as usize));
        }
        Ok(order)
    }

    pub fn stays_positive(&mut self, cell: Int) -> Outcome<bool> {
        if self.layout.shape != "ring" {
            return Err(MISSING);
        }
        let (start, first) = (self.start()?, self.layout.slot((1, cell)).ok_or(Stop::Unknown)?);
        let (count, mut total) = (self.layout.cells.len(), 0);
        for step in 0..count {
            total = apply("+", total, start[(first + step) % count])?;
            if total <= 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
