//! The values from which starts are drawn: all that a slot can hold, or else some of a size fit for a class.

use std::rc::Rc;

use itertools::Itertools;

use super::random::Random;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;
use crate::model::{Domain, Instance, Outcome};

/// The least and the most by which values may differ, whatever the puzzle's own start suggests.
const SPREAD_OF_A_CELL: [usize; 2] = [6, 19];
const SPREAD_OF_A_NUMBER: [usize; 2] = [20, 150];
const SPREAD_OF_A_HEAP: [usize; 2] = [11, 24];
const SPREAD_OF_A_LONE_HEAP: [usize; 2] = [29, 59];

/// A start with larger numbers is there to defeat counting, and is no guide.
const BEYOND_A_CLASS: usize = 1000;

const MOST_HEAPS: usize = 6;
const MOST_LISTED: usize = 4096;

/// The window is widened until it has this many starts for each exercise, if it can be.
const STARTS_FOR_AN_EXERCISE: usize = 4;
const MOST_DOUBLINGS: usize = 8;

pub struct Window {
    pub ranges: Vec<[Int; 2]>,
    is_heaps: bool,
}

impl Window {
    pub fn new(instance: &Rc<Instance<'_>>, usual: Option<&[Int]>, count: usize) -> Outcome<Window> {
        let (layout, usual) = (instance.layout()?, usual.unwrap_or_default());
        let largest = usual.iter().map(Int::abs).max().unwrap_or_default().to_usize().unwrap_or(usize::MAX);
        let largest = if largest > BEYOND_A_CLASS { 0 } else { largest };
        let has_negatives = usual.iter().any(Int::is_negative);
        let is_heaps = instance.rules().heaps().is_some();
        let heap = Domain::Bounded(Some(Int::ONE), None);
        let slots = match usual.len().clamp(1, MOST_HEAPS) {
            1 if is_heaps => vec![(&heap, SPREAD_OF_A_LONE_HEAP)],
            heaps if is_heaps => vec![(&heap, SPREAD_OF_A_HEAP); heaps],
            _ => {
                let spread = |slot| if slot < layout.cells() { SPREAD_OF_A_CELL } else { SPREAD_OF_A_NUMBER };
                layout.domains().enumerate().map(|(slot, domain)| (domain, spread(slot))).gather()
            }
        };
        let widened = |doublings: usize| {
            let range = |(domain, [least, most]): &(&Domain, [usize; 2])| {
                let fits = domain.size().is_some_and(|size| size <= (most + 1).into());
                let spread =
                    if fits { *most } else { largest.saturating_add(largest / 4).clamp(*least, *most) };
                range(domain, &(spread << doublings).into(), has_negatives)
            };
            Window { ranges: slots.iter().map(range).gather(), is_heaps }
        };
        let is_roomy = |window: &Window| window.size() >= STARTS_FOR_AN_EXERCISE * count;
        Ok((0..MOST_DOUBLINGS).map(widened).find(is_roomy).unwrap_or_else(|| widened(MOST_DOUBLINGS)))
    }

    /// Heaps count once, whatever their order; that is allowed for roughly.
    fn size(&self) -> usize {
        let orders = if self.is_heaps { (1..=self.ranges.len()).product() } else { 1 };
        self.tuples() / orders
    }

    fn tuples(&self) -> usize {
        let sizes = self.ranges.iter().map(|[least, greatest]| (greatest - least + Int::ONE).to_usize());
        // The ceiling is the same on every platform.
        sizes.fold(1usize, |all, size| all.saturating_mul(size.unwrap_or(1)).min(u32::MAX as usize))
    }

    fn in_order(&self, mut start: Vec<Int>) -> Vec<Int> {
        if self.is_heaps {
            start.order_by(Ord::cmp);
        }
        start
    }

    pub fn any(&self, random: &mut Random) -> Vec<Int> {
        self.in_order(self.ranges.iter().map(|range| random.between(range)).gather())
    }

    /// Every start, shuffled; none if they are too many.
    pub fn all(&self, random: &mut Random) -> Vec<Vec<Int>> {
        if self.tuples() > MOST_LISTED {
            return Vec::new();
        }
        let values = |[least, greatest]: &[Int; 2]| {
            std::iter::successors(Some(least.clone()), |value| (value < greatest).then(|| value + Int::ONE))
                .gather_vec()
        };
        let tuples = self.ranges.iter().map(values).multi_cartesian_product();
        let mut all = tuples.map(|start| self.in_order(start)).ordered().dedup().gather_vec();
        random.shuffle(&mut all);
        all
    }
}

/// As near to 0 as the bounds allow, and below it only if the puzzle's own start is or the domain is small.
fn range(domain: &Domain, spread: &Int, has_negatives: bool) -> [Int; 2] {
    let wanted = if has_negatives { -spread.div_floor(&Int::TWO) } else { Int::ZERO };
    let least = domain.greatest().map_or(wanted.clone(), |greatest| wanted.min(greatest - spread));
    let least = domain.least().map_or(least.clone(), |bound| least.max(bound));
    let greatest = &least + spread;
    [least, domain.greatest().map_or(greatest.clone(), |bound| greatest.min(bound))]
}
