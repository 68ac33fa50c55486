//! Proofs by a table of all the positions that moves can reach, where they are few.

use indexmap::IndexMap;

use super::case::{BY_COMPUTING, Case};
use super::code::{Code, Grip, indented};
use super::each_move::Part;
use super::impossible::Known;
use super::weights::Sum;
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::model::Flow;

/// Positions times moves made, since Lean looks for each result in the table.
const MOST_LOOKUPS: usize = 150_000;

/// Positions times the moves that are tried in each.
const MOST_TRIALS: usize = 10_000;

/// A weighted sum that never rises, and the least that it is at the goal.
type Fence = (Sum, Int);

impl Case<'_, '_> {
    /// Tactics as in `impossible`. With `fewest`, shows only that fewer moves do not do.
    pub fn by_search(&self, monovariants: &[Sparse], fewest: Option<&Int>) -> Export<String> {
        let monovariants: Vec<Fence> =
            monovariants.iter().map(|weights| self.monovariant(weights)).try_gather()?;
        let rows = self
            .positions(&monovariants, fewest)?
            .into_iter()
            .map(|(position, depth)| format!("({}, {depth})", Code::list(position)));
        let table =
            self.lemmas.add("def", "table", format!(": List (List Int × Nat) :=\n  {}", Code::list(rows)));
        let lost_at = |position: &str| {
            let too_low = |(sum, floor): &Fence| {
                Code::new(Grip::Comparison, format!("{} {position} < {floor}", sum.weigh))
            };
            Code::any(&monovariants.iter().map(too_low).gather_vec())
        };
        let lost = lost_at("p");
        let (rules, start, goal) = (self.rules()?, self.start()?, self.goal()?);
        let goes_on = fewest.map_or("True".into(), |fewest| format!("depth + 1 < {fewest}"));
        let closed = self.closed_table(&table, &lost, &goes_on.replace("depth", "entry.2"))?;
        let falls = monovariants.iter().map(|(sum, _)| {
            Ok(format!("have := {} p bounds move legal q made; ", self.adds_at_most(sum, &Int::ZERO)?))
        });
        let falls: String = falls.gather::<Export<_>>()?;
        let sums = Some(monovariants.iter().map(|(sum, _)| sum.clone()).gather_vec());
        let if_lost = match falls.is_empty() {
            true => "exact lost".into(),
            false => self.not_the_goal(
                &[Known { statement: lost.to_string(), proof: "exact lost".into(), sums }],
                None,
            )?,
        };
        Ok(format!(
            "have stays : {rules}.EachMove fun p q => {} := by\n  \
             intro p bounds move legal q made; {falls}first | exact False.elim | omega\n\
             have found := Rules.by_search {table} (fun p => {lost}) (fun depth => {goes_on}) stays {closed}\n  \
             played bounds ({BY_COMPUTING}) (by intros; first | trivial | omega)\n\
             obtain lost | ⟨entry, listed, rfl⟩ := found\n\
             case inl =>\n{}\n\
             have : ∀ entry ∈ {table}, ¬ {goal} ({rules}.positionOf {start} entry.1) := {BY_COMPUTING}\n\
             exact this entry listed reached",
            lost.implies(&lost_at("q")),
            indented(&if_lost, 2)
        ))
    }

    fn monovariant(&self, weights: &Sparse) -> Export<Fence> {
        let floors: Option<Vec<Int>> =
            self.instance.goal_regions()?.iter().map(|(_, region)| region.least(weights)).gather();
        let floor = floors.and_then(|floors| floors.into_iter().min());
        Ok((self.sum(weights)?, floor.ok_or_else(|| Omission::new("its weight has no floor at the goal"))?))
    }

    /// Each with its depth; or with 0, if depths do not matter.
    fn positions(&self, monovariants: &[Fence], fewest: Option<&Int>) -> Export<IndexMap<Vec<Int>, usize>> {
        let mut found = IndexMap::from([(self.instance.start()?.to_vec(), 0)]);
        let (mut next, mut made, listed) = (0, 0, self.instance.moves()?.list.len());
        while let Some((position, depth)) =
            found.get_index(next).map(|(position, depth)| (position.clone(), *depth))
        {
            next += 1;
            if fewest.is_some_and(|fewest| Int::from(depth + 1) >= *fewest) {
                continue;
            }
            self.instance.each_move(&position, &mut |_, after| {
                made += 1;
                if monovariants.iter().all(|(sum, floor)| sum.weights.dot(&after) >= *floor) {
                    found.entry(after).or_insert(depth + usize::from(fewest.is_some()));
                }
                Ok(if made * found.len() > MOST_LOOKUPS { Flow::Stop } else { Flow::Continue })
            })?;
            Omission::unless_at_most(made * found.len(), MOST_LOOKUPS, "its search")?;
            Omission::unless_at_most(next * listed + made * position.len(), MOST_TRIALS, "its search")?;
        }
        Ok(found)
    }

    fn closed_table(&self, table: &str, lost: &Code, goes_on: &str) -> Export<String> {
        let (rules, changes) = (self.rules()?, self.writer.defined("changes")?);
        let each_row =
            format!("∀ entry ∈ {table}, {goes_on} → ∀ p ∈ [{rules}.positionOf {} entry.1], ", self.start()?);
        let leads_in = |one: &str| {
            format!("{rules}.LeadsInto {table} (fun p => {lost}) (entry.2 + 1) ({changes} p {one}) p")
        };
        let cases = self.by_cases(|_, statement| {
            Ok(Part {
                before: (each_row.clone(), "entry listed deep p same"),
                claim: Code::atom(leads_in(&statement.pattern.tight())),
                tactic: BY_COMPUTING,
                reads_position: true,
                conclusion: String::new(),
            })
        })?;
        let lemma = format!(
            ": {each_row}∀ move, {rules}.allowed p move → {} := by\n  intro entry listed deep p same move legal\n  {cases}",
            leads_in("move")
        );
        Ok(self.lemmas.add("theorem", "step", lemma))
    }
}
