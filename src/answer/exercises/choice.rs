//! From the starts that were settled to a graded sheet.

use itertools::Itertools;

use super::random::Random;
use super::settle::{Exercise, Solution};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;

/// How many of so many exercises should be impossible, or not won.
pub fn share_of_noes(count: usize) -> usize {
    (2 * count + 2) / 5
}

/// The fewest moves; for a game, the size of the position.
fn grade(exercise: &Exercise) -> Int {
    match &exercise.solution {
        Solution::Solvable(moves) => moves.clone(),
        _ if exercise.rules.word().is_some() => exercise.start.len().into(),
        _ => exercise.start.iter().map(Int::abs).sum(),
    }
}

/// Easy first, with as many different grades as there are. The impossible ones are scattered after the
/// first, since their places must not give them away.
pub fn graded(
    yeses: Vec<Exercise>,
    mut noes: Vec<Exercise>,
    count: usize,
    random: &mut Random,
) -> Vec<Exercise> {
    noes.truncate(share_of_noes(count).max(count.saturating_sub(yeses.len())));
    let mut sheet = spread(yeses, count - noes.len());
    for no in noes {
        let place = match no.solution {
            Solution::Impossible => sheet.len().min(1 + random.below(sheet.len())),
            _ => sheet.partition_point(|other| (grade(other), &other.start) < (grade(&no), &no.start)),
        };
        sheet.insert(place, no);
    }
    sheet
}

/// One of each grade, then a second of each, and so on; of the last round, some that are evenly spaced.
fn spread(all: Vec<Exercise>, wanted: usize) -> Vec<Exercise> {
    let mut rounds: Vec<Vec<Exercise>> = Vec::new();
    for (_, alike) in &all.into_iter().ordered_by_key(grade).chunk_by(grade) {
        for (round, exercise) in alike.enumerate() {
            rounds.resize_with(rounds.len().max(round + 1), Vec::new);
            rounds[round].push(exercise);
        }
    }
    let mut chosen = Vec::new();
    for round in rounds {
        let (size, room) = (round.len(), (wanted - chosen.len()).min(round.len()));
        let is_taken = |place: usize| place * room % size < room;
        chosen
            .extend(round.into_iter().enumerate().filter(|(place, _)| is_taken(*place)).map(|(_, one)| one));
    }
    chosen.order_by_key(|exercise| (grade(exercise), exercise.start.clone()));
    chosen
}
