//! The cycle lemma: on a ring with no step above 1, the running total stays positive from exactly
//! `max(total, 0)` cells.
//!
//! So a claim that reads the start only through its total, and through how many cells are good, need be
//! tried on just one start for each total.

use crate::base::int::Int;
use crate::language::syntax::Op;
use crate::model::{Affine, Layout, Term, Value};

/// One start for each total, if the lemma applies to the ring and lets them stand for all.
pub fn starts_by_total<'l>(claim: &Value, layout: &'l Layout) -> Option<impl Iterator<Item = Vec<Int>> + 'l> {
    let (least, greatest) = (layout.cell_domain.least()?, layout.cell_domain.greatest()?);
    let applies =
        greatest <= Int::ONE && layout.cells() == layout.slots() && counts_good_cells(claim, layout)?;
    applies.then(|| {
        std::iter::successors(Some(vec![least; layout.cells()]), move |start| {
            let (mut next, raised) = (start.clone(), start.iter().position(|step| *step < greatest)?);
            next[raised] += Int::ONE;
            Some(next)
        })
    })
}

/// Whether the value counts the good cells; `None` if it reads anything but that number and the total.
fn counts_good_cells(value: &Value, layout: &Layout) -> Option<bool> {
    let Some(term) = value.term() else { return Some(false) };
    let Term::Apply { op, operands, .. } = term else { return None };
    let cells = layout.cells();
    let each_cell = (0..cells).map(|slot| Value::from(Term::StaysPositive { slot, cells }));
    if matches!(op, Op::Count | Op::Or | Op::And) && operands.iter().cloned().eq(each_cell) {
        return Some(true);
    }
    if let Some(Affine { weights, .. }) = Affine::of(value, layout).filter(|_| *op == Op::Add) {
        return (0..cells).all(|slot| weights.get(slot) == weights.get(0)).then_some(false);
    }
    operands.iter().try_fold(false, |counts, operand| Some(counts | counts_good_cells(operand, layout)?))
}
