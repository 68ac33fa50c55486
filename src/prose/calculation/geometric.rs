//! The rule Geometric.

use itertools::Itertools;

use super::Teller;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Slope;
use crate::kernel::{Band, InRoot, Load, Weighed};
use crate::prose::document::{Block, paragraph};
use crate::prose::terms::Wording;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{as_one_term, linear, list, positive_first, tuple};

const MOST_PARTS: usize = 12;

/// Writes numbers in terms of the ratio.
struct Scales<'s> {
    weighed: &'s Weighed,
    /// Its letter; or the number, if it is a fraction.
    ratio: Text,
}

impl<'s> Scales<'s> {
    fn new(words: &Wording<'_>, weighed: &'s Weighed) -> Scales<'s> {
        let ratio = match &weighed.root.power(1)[..] {
            [fraction] => math!("({})", fraction),
            _ => Text::name(&words.free(&["w", "q", "z"])),
        };
        Scales { weighed, ratio }
    }

    fn is_a_fraction(&self) -> bool {
        self.weighed.root.polynomial.len() == 2
    }

    fn power(&self, exponent: i64) -> Text {
        match (exponent, &self.weighed.root.power(exponent)[..]) {
            (_, [number]) => say!("{}", number),
            (0, _) => math!("1"),
            (1, _) => self.ratio.clone(),
            _ => math!("{}^{}", self.ratio, exponent),
        }
    }

    fn terms(&self, coefficients: &[Int]) -> Vec<(Int, Text)> {
        let each = coefficients.iter().zip(0..).filter(|(size, _)| !size.is_zero());
        each.map(|(size, degree)| {
            (size.clone(), if degree == 0 { Text::default() } else { self.power(degree) })
        })
        .gather()
    }

    /// As one power, if it is one.
    fn number(&self, number: &InRoot) -> Text {
        let power = (-12..=24).find(|exponent| self.weighed.root.power(*exponent) == *number);
        power.map_or_else(|| positive_first(self.terms(number)), |exponent| self.power(exponent))
    }

    /// "w^5 + w^6 + … = w^3", for some bands along an axis.
    fn series(&self, slope: Slope, bands: &[Band]) -> Option<(Text, InRoot)> {
        let root = &self.weighed.root;
        let each = bands.iter().map(|band| Weighed::band(root, slope, *band));
        let sum = each
            .gather::<Option<Vec<_>>>()?
            .iter()
            .fold(root.reduced(Vec::new()), |sum, next| root.plus(&sum, &Int::ONE, next));
        let is_endless = bands.iter().any(|(_, is_outwards)| *is_outwards);
        let times = |exponent: i64| {
            bands
                .iter()
                .filter(|(at, is_outwards)| {
                    slope.at(*at) == exponent || *is_outwards && slope.at(*at) < exponent
                })
                .count()
        };
        let (least, most) = bands.iter().map(|(offset, _)| slope.at(*offset)).minmax().into_option()?;
        let steady = (least..=most).rev().take_while(|exponent| times(*exponent) == times(most)).last()?;
        let terms = (least..=if is_endless { steady + 1 } else { most })
            .map(|exponent| (times(exponent).into(), self.power(exponent)));
        let terms = terms.map(
            |(times, power): (Int, Text)| {
                if power == math!("1") { (times, Text::default()) } else { (times, power) }
            },
        );
        let written = if is_endless { math!("{} + …", linear(terms)) } else { linear(terms) };
        Some((written, sum))
    }

    /// The sum over some blocks of cells, each a product of one series for each axis.
    fn added_up(&self, Load { held, weight, .. }: &Load) -> Option<Text> {
        let slopes = &self.weighed.weights.slopes;
        let rows = held.iter().chunk_by(|(bands, count)| (&bands[..bands.len() - 1], count));
        let rows = rows
            .into_iter()
            .map(|(row, cells)| (row, cells.map(|(bands, _)| bands[bands.len() - 1]).gather_vec()))
            .gather_vec();
        let blocks = rows.iter().chunk_by(|((_, count), columns)| (*count, columns));
        let block = |((count, columns), rows): ((&Int, &Vec<Band>), Vec<Band>)| {
            let along = [rows, columns.clone()].into_iter().filter(|bands| !bands.is_empty());
            let series: Vec<_> =
                along.zip(slopes).map(|(bands, slope)| self.series(*slope, &bands)).gather::<Option<_>>()?;
            let factors = |each: Vec<Text>| {
                let each = (!count.is_one())
                    .then(|| say!("{}", count))
                    .into_iter()
                    .chain(each)
                    .filter(|factor| *factor != self.power(0));
                each.map(as_one_term)
                    .reduce(|earlier, next| math!("{} · {}", earlier, next))
                    .unwrap_or(self.power(0))
            };
            Some([
                factors(series.iter().map(|each| each.0.clone()).gather()),
                factors(series.iter().map(|each| self.number(&each.1)).gather()),
            ])
        };
        let blocks = blocks.into_iter().map(|(columns, rows)| {
            block((columns, rows.flat_map(|((row, _), _)| row.first().copied()).gather()))
        });
        let blocks = blocks
            .gather::<Option<Vec<_>>>()
            .filter(|blocks| blocks.len() <= MOST_PARTS && slopes.len() <= 2)?;
        let steps = [0, 1].map(|step| linear(blocks.iter().map(|block| (Int::ONE, block[step].clone()))));
        Some(steps.into_iter().chain([self.number(weight)]).dedup().joined("$=$"))
    }

    /// "weighs at most … = 1"
    fn weighs(&self, load: &Load, is_most: bool) -> Text {
        let bound = (!load.is_exact).then_some(if is_most { "at most " } else { "at least " });
        let sum = self
            .added_up(load)
            .unwrap_or_else(|| say!("{}, as the <checker> adds up", self.number(&load.weight)));
        say!("weighs {}{}", bound, sum)
    }

    fn change(&self, change: &[Int]) -> Text {
        let (root, written) = (&self.weighed.root, positive_first(self.terms(change)));
        match root.sign(&root.reduced(change.to_vec())) {
            Some(sign) if sign.is_lt() && !written.is_sum() => written,
            _ if change.iter().all(Int::is_zero) => written,
            Some(sign) if sign.is_lt() => say!("${} < 0$", written),
            Some(sign) if sign.is_gt() => say!("${} > 0$", written),
            _ => math!("{} = 0", written),
        }
    }
}

/// "w^d, where d is its distance …"
pub fn weight_in_words(words: &Wording<'_>, weighed: &Weighed) -> Text {
    let (scales, Weighed { weights, root, .. }) = (Scales::new(words, weighed), weighed);
    let is_distance = weights.slopes.iter().all(|slope| *slope == Slope::Distance);
    let axes = words.axes().iter().map(|letter| Text::name(letter));
    let exponent = |(slope, axis): (&Slope, Text)| match slope {
        Slope::Distance => (Int::ONE, math!("|{}|", axis)),
        Slope::Rising => (Int::ONE, axis),
        Slope::Falling => (Int::MINUS_ONE, axis),
    };
    let (exponent, d) =
        (positive_first(weights.slopes.iter().zip(axes).map(exponent)), Text::name(&words.free(&["d", "e"])));
    let power = match weights.is_at_the_goal {
        true if is_distance => say!(
            "${}^{}$, where {1} is its distance from the target{}",
            scales.ratio,
            d,
            (weights.slopes.len() > 1).then_some(" along the lines of the board")
        ),
        true => say!(
            "${}^{}$, where {} is its place as seen from the target",
            scales.ratio,
            exponent,
            words.any_cell()
        ),
        false => say!("${}^{}$ if it is <in> <cell>\u{A0}{}", scales.ratio, exponent, words.any_cell()),
    };
    let [taken, added] = [true, false].map(|is_negative| {
        let side = root
            .polynomial
            .iter()
            .map(|each| if each.is_negative() == is_negative { each.abs() } else { Int::ZERO });
        linear(scales.terms(&side.gather_vec()).into_iter().rev())
    });
    let hundredths = (&root.ends[1] * Int::from(100)).as_fraction();
    let near = say!(
        "0.{}",
        format!(
            "{:0>2}",
            (&hundredths[0] * Int::TWO + &hundredths[1]).div_floor(&(&hundredths[1] * Int::TWO)).to_string()
        )
    );
    let ratio = (!scales.is_a_fraction()).then(|| {
        say!(", and {} is the number near {} for which ${} = {}$", scales.ratio, near, added, taken)
    });
    say!("{}{}", power, ratio)
}

impl Teller<'_> {
    pub(super) fn geometric(&self, weighed: &Weighed) -> Vec<Block> {
        let (scales, Weighed { weights, root, changes, start, goal, centre }) =
            (Scales::new(self.words, weighed), weighed);
        let target = weights.is_at_the_goal.then(|| {
            let cell = tuple(centre.iter().map(|index| self.formulas.number(index)));
            say!("Suppose that moves lead to {}, and take that <cell>, {}, as the target.", self.goal(), cell)
        });
        let [way, more] = if weights.never_falls { ["lowers", "less"] } else { ["raises", "more"] };
        let is_kept = changes.iter().all(|change| root.reduced(change.clone()).iter().all(Int::is_zero));
        let way = if is_kept { "changes" } else { way };
        let has_series =
            [start, goal].iter().flat_map(|load| &load.held).flat_map(|(bands, _)| bands).any(|band| band.1);
        let series = (has_series && !scales.is_a_fraction()).then(|| {
            say!(
                "A geometric series adds up to its first term times $1/(1 − {}) = {}$.",
                scales.ratio,
                scales.number(&root.series_from(0))
            )
        });
        let ending = match (start.weight == goal.weight, weights.never_falls) {
            (false, _) => say!("That is {} than the start.", more),
            (true, false) => "But finitely many moves leave most of the <pegs> where they stood, and these add to that. So it weighs more than the start.".into(),
            (true, true) => "But finitely many moves leave most of those <cells> as they were. So it weighs less than the start.".into(),
        };

        let told = [
            Some(say!("The idea is to weigh the <pegs> so that no move {} their total weight.", way)),
            target,
            Some(say!("Give <a peg> the weight {}.", weight_in_words(self.words, weighed))),
            Some(say!(
                "Wherever a move is made, it changes the total weight by a power of {} times {}. So it never {} it.",
                scales.power(1),
                list(changes.iter().map(|change| scales.change(change)).unique(), "or"),
                way
            )),
            series,
            Some(say!("The start {}.", scales.weighs(start, !weights.never_falls))),
            Some(say!(
                "{} {}.",
                if weights.is_at_the_goal {
                    "The position with that target".into()
                } else {
                    self.goal().capitalised()
                },
                scales.weighs(goal, weights.never_falls)
            )),
            Some(ending),
            Some(self.ending()),
        ];
        told.into_iter().flatten().map(paragraph).gather()
    }
}
