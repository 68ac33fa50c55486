//! The answers about a game that are more than a value. Each returns whether it took only a sample.

use invarium::{Answer, Status, Value};
use itertools::Itertools;

use super::heaps::tidy;
use super::score::{Score, position, small};
use super::syntax::{Expression, Heaps, Symbol};
use super::{Int, Oracle, Outcome, Position, Stop};

impl Oracle {
    /// A draw must be shown as one, and a loop that is shown must be legal.
    pub(super) fn judge_endless_play(&self, answer: &Answer, score: &mut Score) -> Outcome<()> {
        let mut instance = self.scope().instance()?;
        let is_drawn =
            instance.start().and_then(|start| instance.winner(&start)).map(|winner| winner.is_none());
        let shown = answer.endless.as_ref();
        score.compare(is_drawn, shown.is_some_and(|endless| endless.is_drawn), || {
            "whether it is drawn".into()
        });
        let Some(endless) = shown else { return Ok(()) };
        let circuit: Vec<Position> =
            endless.positions.iter().map(|entries| position(entries)).try_collect()?;
        score.compare(Ok(false), circuit.is_empty(), || "whether the loop is empty".into());
        for (from, to) in circuit.iter().zip(circuit.iter().cycle().skip(1)) {
            let is_move = self
                .afresh(|| instance.options(instance.number_of(from)))
                .map(|options| options.contains(&instance.number_of(to)));
            score.compare(is_move, true, || format!("whether a move leads from {from:?} to {to:?}"));
        }
        Ok(())
    }

    pub(super) fn judge_winning_moves(
        &self,
        answer: &Answer,
        certified: &serde_json::Value,
        score: &mut Score,
    ) -> Outcome<bool> {
        let mut instance = self.scope().instance()?;
        let expected = instance.start().and_then(|start| instance.winning_moves(&start))?;
        let entry = |entry: &serde_json::Value| entry.to_string().trim_matches('"').parse::<Int>().ok();
        let result =
            |result: &serde_json::Value| result.as_array()?.iter().map(entry).collect::<Option<Position>>();
        let results = certified
            .as_array()
            .and_then(|results| results.iter().map(result).sorted().collect::<Option<Vec<_>>>());
        let Value::List(phrases) = &answer.value else { return Err(Stop::NoValue) };
        score.compare(Ok(expected.len()), phrases.iter().unique().count(), || "the number of phrases".into());
        score.compare(Ok(Some(expected)), results, || "where the winning moves lead".into());
        self.judge_endless_play(answer, score).map(|()| false)
    }

    pub(super) fn judge_period(&self, answer: &Answer, score: &mut Score) -> Outcome<bool> {
        // A checked period is only what the values seem to end in.
        if answer.status != Status::Proved {
            return Err(Stop::Unknown);
        }
        let period = match &answer.value {
            Value::None => None,
            Value::List(pair) => match &pair[..] {
                [Value::Integer(length), Value::Integer(first)] => {
                    Some((small(length)? as usize, small(first)? as usize))
                }
                _ => return Err(Stop::NoValue),
            },
            _ => return Err(Stop::NoValue),
        };
        score.compare(self.scope().instance()?.has_period(period), true, || {
            "whether the table has this period".into()
        });
        Ok(false)
    }

    pub(super) fn judge_losing_positions(
        &self,
        answer: &Answer,
        formula: Option<&Expression>,
        score: &mut Score,
    ) -> Outcome<bool> {
        let (mut instance, formula) = (self.scope().instance()?, formula.ok_or(Stop::Unknown)?);
        let bound = answer.bound.as_ref().map_or(Ok(Int::MAX), small)?;
        let (names, positions) = match &self.rules.heaps {
            Some(heaps) => {
                let names = self.names_of_heaps(heaps)?;
                let positions = rows_of_heaps(names.len());
                (names, positions)
            }
            None => (Vec::new(), instance.layout.positions(256)),
        };
        let is_all = names.is_empty() && instance.layout.count() == Some(positions.len() as Int);
        for entries in positions {
            let is_bounded =
                |slot: usize| instance.layout.values.get(slot).is_some_and(|kind| kind.is_finite());
            if entries.iter().enumerate().any(|(slot, entry)| entry.abs() > bound && !is_bounded(slot)) {
                continue;
            }
            let mut scope = self.scope();
            scope
                .names
                .extend(names.iter().zip(entries.iter()).filter_map(|(name, size)| Some(((*name)?, *size))));
            scope.position = Some(entries.clone());
            let start = if self.rules.heaps.is_some() {
                tidy(entries.to_vec()).unwrap_or_default()
            } else {
                entries.clone()
            };
            let is_lost = self.sparingly(|| instance.winner(&start)).map(|winner| winner == Some(0));
            score.compare(is_lost, self.afresh(|| scope.holds(formula))?, || {
                format!("whether {entries:?} is lost")
            });
        }
        Ok(!is_all)
    }

    /// What a formula calls each heap, if it speaks of it.
    fn names_of_heaps(&self, heaps: &Heaps) -> Outcome<Vec<Option<Symbol>>> {
        let bare = heaps.sizes.iter().map(|size| match size {
            Expression::Name(name)
                if self.rules.is_parameter(*name) && !self.rules.shaping.contains(name) =>
            {
                Some(*name)
            }
            _ => None,
        });
        let bare = bare.collect_vec();
        if heaps.repeat.binders.is_empty() && !bare.contains(&None) && bare.iter().all_unique() {
            return Ok(bare);
        }
        Ok(match self.scope().heaps(heaps)?.len() {
            1 if heaps.repeat.binders.is_empty() => vec![self.rules.symbol("heap")],
            count => (1..=count).map(|heap| self.rules.symbol(&format!("heap{heap}"))).collect(),
        })
    }
}

/// Small heaps first, and then ever larger ones.
fn rows_of_heaps(count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(0);
    let reaches = (0..120).map(|index| 2 + index * index / 50).chain([1000, 1 << 60, 1 << 60]);
    reaches.map(|reach| (0..count).map(|_| random.i128(0..=reach)).collect::<Position>()).unique().collect()
}
