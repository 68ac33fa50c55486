//! Work that can take seconds, and so is shared by the questions of a puzzle.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Prover;
use super::games::{GameProver, HeapSearches};
use super::system::System;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Pattern;

/// The work that one question leaves for the next.
#[derive(Default)]
pub struct Groundwork {
    systems: Rc<RefCell<Vec<Rc<System>>>>,
    heaps: HeapSearches,
    /// The losing positions that were learnt, each with the parameters that were set.
    losing: RefCell<Vec<(Set, Arc<Pattern>)>>,
}

type Set = BTreeMap<String, Int>;

impl Groundwork {
    /// Remembers a description of the losing positions.
    pub fn keep_if_losing(&self, set: &Set, pattern: &Arc<Pattern>) {
        if let Pattern::Losing { .. } = **pattern {
            self.losing.borrow_mut().push((set.clone(), pattern.clone()));
        }
    }

    /// Those that were learnt with these parameters set.
    pub fn losing_patterns(&self, set: &Set) -> Vec<Arc<Pattern>> {
        self.losing
            .borrow()
            .iter()
            .filter(|(setting, _)| setting == set)
            .map(|(_, pattern)| pattern.clone())
            .gather()
    }

    /// Provers for one player and for two, which share this work.
    pub fn provers(&self) -> (Prover, GameProver<'_>) {
        (Prover { systems: self.systems.clone(), ..Prover::default() }, GameProver::new(&self.heaps))
    }
}
