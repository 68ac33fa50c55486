//! A short "or" of "and"s of given columns that is true at just the wanted points of a sample.

use itertools::Itertools;

use crate::automata::Made;
use crate::base::budget::Budget;
use crate::base::gather::Gather;
use crate::base::order::Order;

const MOST_CLAUSES: usize = 12;
const LONGEST_CLAUSE: usize = 5;
const BEAM_WIDTH: usize = 10;

/// A bit for each point of the sample.
pub type Points = Vec<u64>;

/// The places of the columns that must all hold.
pub type Clause = Vec<usize>;

pub struct Column {
    pub points: Points,
    pub cost: usize,
    /// Of columns that cost the same and serve as well, the one with the lowest rank is taken.
    pub rank: usize,
    /// Compares a variable with a constant.
    pub is_plain: bool,
}

pub fn points(truths: impl Iterator<Item = bool>) -> Points {
    let mut words = Vec::new();
    for (place, truth) in truths.enumerate() {
        words.resize(place / 64 + 1, 0);
        words[place / 64] |= u64::from(truth) << (place % 64);
    }
    words
}

pub fn without(a: &[u64], b: &[u64]) -> Points {
    a.iter().zip(b).map(|(a, b)| a & !b).collect()
}

pub fn both(a: &[u64], b: &[u64]) -> Points {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

pub fn shared(a: &[u64], b: &[u64]) -> usize {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones() as usize).sum()
}

fn meet(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

pub struct Cover<'c, 'b> {
    pub budget: &'c Budget<'b>,
    pub columns: &'c [Column],
    pub wanted: &'c [u64],
    pub unwanted: &'c [u64],
    /// Added to a clause's cost. The higher it is, the more a wide clause is preferred to a simple one.
    pub overhead: usize,
    /// Only plain columns may be used.
    pub is_plain: bool,
}

impl Cover<'_, '_> {
    pub fn cost(&self, clauses: &[Clause]) -> usize {
        clauses.iter().flatten().map(|column| self.columns[*column].cost).sum()
    }

    /// Later points are covered first, so they should be the more typical ones.
    pub fn find(&self) -> Made<Option<Vec<Clause>>> {
        let (mut clauses, mut left) = (Vec::new(), self.wanted.to_vec());
        while let Some(word) = left.iter().rposition(|word| *word != 0) {
            let Some(clause) = self.clause_through(word, 1 << left[word].ilog2(), &left)? else {
                return Ok(None);
            };
            left = without(&left, &self.within(&clause, self.wanted));
            clauses.push(clause);
            if clauses.len() > MOST_CLAUSES {
                return Ok(None);
            }
        }
        for _ in 0..2 {
            (0..clauses.len()).rev().try_for_each(|place| self.simplify(&mut clauses, place))?;
        }
        Ok(Some(clauses))
    }

    fn allows(&self, column: &Column) -> bool {
        column.is_plain || !self.is_plain
    }

    fn within(&self, clause: &[usize], points: &[u64]) -> Points {
        clause.iter().fold(points.to_vec(), |points, column| both(&points, &self.columns[*column].points))
    }

    /// A beam search for the clause through one point that covers most of `left` for its cost.
    fn clause_through(&self, word: usize, bit: u64, left: &[u64]) -> Made<Option<Clause>> {
        let usable = self
            .columns
            .iter()
            .positions(|column| self.allows(column) && column.points[word] & bit != 0)
            .collect_vec();
        let purity = |good: usize, bad: usize| (good as f64 / (good + bad) as f64).ln();
        let at_first = purity(shared(left, left), shared(self.unwanted, self.unwanted));
        let (mut beam, mut best, mut best_worth) = (vec![Clause::new()], None, 0.0);
        for _ in 0..LONGEST_CLAUSE {
            let mut longer = Vec::new();
            for clause in &beam {
                self.budget.spend(usable.len() * (24 + 3 * left.len()))?;
                let (good, bad) = (self.within(clause, left), self.within(clause, self.unwanted));
                let (spent, all_bad) = (self.cost(std::slice::from_ref(clause)), shared(&bad, &bad));
                for place in &usable {
                    let column = &self.columns[*place];
                    let covered = shared(&good, &column.points);
                    let worth = covered as f64 / (self.overhead + spent + column.cost) as f64;
                    if worth <= best_worth {
                        continue;
                    }
                    match shared(&bad, &column.points) {
                        0 => (best, best_worth) = (Some([&clause[..], &[*place]].concat()), worth),
                        wrong if wrong == all_bad => {}
                        wrong => longer.push((
                            worth * (purity(covered, wrong) - at_first),
                            worth,
                            wrong,
                            clause,
                            *place,
                        )),
                    }
                }
            }
            longer.retain(|(_, worth, ..)| *worth > best_worth);
            self.budget.spend(64 * longer.len())?;
            longer.order_by(|a, b| b.0.total_cmp(&a.0));
            // The narrowest is kept too, so that a lone point is not lost among clauses that never come out pure.
            let narrowest = longer.iter().min_by_key(|(_, _, wrong, ..)| *wrong).copied();
            let clauses = narrowest
                .into_iter()
                .chain(longer)
                .map(|(.., clause, place)| [&clause[..], &[place]].concat());
            let effect = |clause: &Clause| (self.within(clause, left), self.within(clause, self.unwanted));
            beam = clauses.take(8 * BEAM_WIDTH).unique_by(effect).take(BEAM_WIDTH).collect();
        }
        Ok(best)
    }

    /// Drops a clause that the others make needless; or else drops, merges and replaces its columns.
    fn simplify(&self, clauses: &mut Vec<Clause>, place: usize) -> Made<()> {
        let mut clause = clauses.remove(place);
        let duty = clauses
            .iter()
            .fold(self.wanted.to_vec(), |left, clause| without(&left, &self.within(clause, &left)));
        if !meet(&duty, &duty) {
            return Ok(());
        }
        self.budget.spend(self.columns.len() * duty.len())?;
        let is_usable = |column: &Column| {
            self.allows(column) && duty.iter().zip(&column.points).all(|(duty, points)| duty & !points == 0)
        };
        // Of equals, one that can be factored out.
        let rank = |column: &usize| {
            let Column { cost, rank, .. } = self.columns[*column];
            (cost, !clauses.iter().flatten().contains(column), rank)
        };
        let usable = self.columns.iter().positions(is_usable).ordered_by_key(rank).collect_vec();
        for replaced in
            [2, 1].into_iter().flat_map(|count| clause.clone().into_iter().combinations(count)).collect_vec()
        {
            self.budget.spend(usable.len() * duty.len())?;
            let kept = clause.iter().copied().filter(|column| !replaced.contains(column)).collect_vec();
            let (bad, saved) =
                (self.within(&kept, self.unwanted), self.cost(std::slice::from_ref(&replaced)));
            let mut affordable = usable.iter().take_while(|column| self.columns[**column].cost <= saved);
            if kept.len() + replaced.len() != clause.len() {
                continue;
            } else if !meet(&bad, &bad) {
                clause = kept;
            } else if let Some(column) = affordable.find(|column| !meet(&bad, &self.columns[**column].points))
            {
                clause = [kept, vec![*column]].concat();
            }
        }
        clause.sort_unstable();
        clauses.insert(place, clause);
        Ok(())
    }
}
