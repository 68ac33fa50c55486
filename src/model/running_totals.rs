//! From which cells of a ring the running total stays positive.

use crate::base::int::Int;

/// The total before each cell, and after the last.
pub fn running_totals(ring: &[Int]) -> Vec<Int> {
    let mut totals = vec![Int::ZERO];
    ring.iter().for_each(|step| totals.push(&totals[totals.len() - 1] + step));
    totals
}

/// A cell is good if the total before it is below every later one, once round. With a positive total, a
/// second round only adds to what the first gave, so one pass backwards finds the lowest of them.
pub(super) fn good_starts(ring: &[Int]) -> Vec<bool> {
    let totals = running_totals(ring);
    let (total, mut is_good) = (&totals[ring.len()], vec![false; ring.len()]);
    let Some(lowest) = totals.iter().min().filter(|_| total.is_positive()) else { return is_good };
    let mut lowest_ahead = total + lowest;
    for cell in (0..ring.len()).rev() {
        is_good[cell] = totals[cell] < lowest_ahead;
        lowest_ahead = lowest_ahead.min(totals[cell].clone());
    }
    is_good
}
