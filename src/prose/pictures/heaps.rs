//! Heaps, and numbers that count something, as stacks of counters.

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Drawing, Element, Fill, Label, Stroke, point, text_width};
use crate::prose::scene::Scene;
use crate::prose::text::say;
use crate::prose::words::list;

const MOST_HEAPS: usize = 8;
const MOST_COUNTERS: usize = 50;
const STACK: usize = 5;
const PITCH: f64 = 0.52;

impl Scene<'_, '_> {
    /// A position that is a few small heaps, or a few small counts. The counters that `next` lacks are crossed out.
    pub(super) fn counters(&self, position: &[Int], next: Option<&[Int]>) -> Option<Drawing> {
        if self.rules.is_written() {
            return self.written_drawing(position);
        }
        let is_heaps = self.instance.rules().heaps().is_some();
        let are_counts = self.layout.board.is_none()
            && position.len() > 1
            && self.layout.domains().all(|domain| domain.modulus().is_zero() && domain.least().is_some());
        if !(is_heaps || are_counts) || position.len() > MOST_HEAPS {
            return None;
        }
        let sizes: Vec<usize> = position
            .iter()
            .map(|size| size.to_usize().filter(|size| *size <= MOST_COUNTERS))
            .gather::<Option<_>>()?;
        let name = |heap: usize| if is_heaps { String::new() } else { self.label(heap).plain() };
        let words = sizes
            .iter()
            .enumerate()
            .map(|(heap, size)| format!("{size} {}", name(heap)).trim_end().to_owned());
        let mut drawing = Drawing::new(if sizes.is_empty() {
            say!("No <counters>.")
        } else {
            say!("<Heaps> of <counters>: {}.", list(words, "and"))
        });
        // Keeps the floors of neighbouring figures level.
        let tallest = STACK as f64 * PITCH;
        drawing.add(Element::rectangle(
            point(0.0, -tallest / 2.0),
            point(0.0, tallest + 0.1),
            Fill::White,
            None,
        ));
        let mut left = 0.0;
        for (heap, size) in sizes.iter().copied().enumerate() {
            let stacks = size.div_ceil(STACK).max(1) as f64 * PITCH;
            let width = stacks.max(text_width(&name(heap)) * 0.4).max(0.8);
            let (middle, kept) =
                (left + width / 2.0, next.and_then(|next| next.get(heap)?.to_usize()).unwrap_or(size));
            for counter in 0..size {
                let centre = point(middle - stacks / 2.0, -0.05)
                    + point((counter / STACK) as f64 + 0.5, -((counter % STACK) as f64) - 0.5) * PITCH;
                drawing.add(Element::disc(
                    centre,
                    0.22,
                    if counter < kept { Fill::Dark } else { Fill::White },
                ));
                drawing.elements.extend((counter >= kept).then_some(Element::Cross { centre, radius: 0.3 }));
            }
            drawing.add(Element::line(point(left, 0.0), point(left + width, 0.0), Stroke::Plain));
            drawing.add(Label::new(point(middle, 0.4), size));
            drawing.elements.extend((!is_heaps).then(|| Label::note(point(middle, 0.95), name(heap)).into()));
            left += width + 0.45;
        }
        Some(drawing)
    }

    /// `next` in the order of `position`, if it comes from that by making heaps smaller.
    pub(super) fn lessened(&self, position: &[Int], next: &[Int]) -> Option<Vec<Int>> {
        let mut aligned = Some(next.to_vec()).filter(|_| !self.rules.is_written())?;
        if self.instance.rules().heaps().is_some() {
            let mut unmatched = next.iter().gather_vec();
            let mut is_kept = |size: &&Int| {
                unmatched
                    .iter()
                    .position(|waiting| waiting == size)
                    .map(|place| unmatched.remove(place))
                    .is_some()
            };
            let changed = position.iter().positions(|size| !is_kept(&size)).gather_vec();
            let ([heap], [] | [_]) = (&changed[..], &unmatched[..]) else { return None };
            aligned = position.to_vec();
            aligned[*heap] = unmatched.into_iter().sum();
        }
        position.iter().zip(&aligned).all(|(before, after)| after <= before).then_some(aligned)
    }
}
