//! Different starts for a class.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::answer::position_json;
use super::error::Error;
use super::handout::{Handout, Part};
use super::options::Options;
use super::puzzle::Puzzle;
use crate::answer::Tally;
use crate::answer::exercises::{Exercise, MOST_EXERCISES, Sheet, Solution, exercises};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::Family;
use crate::prose::document::Document;
use crate::prose::handout::{moves, sheet, start, without_start};
use crate::prose::text::Text;
use crate::puzzle::Rules;

/// What [`Puzzle::exercises`] chose: different starts, easy first, each with an answer that the checker accepted.
///
/// ```
/// use invarium::{Format, Options, Part, Puzzle, Style};
///
/// let puzzle = Puzzle::parse("board ring 6 of lamps\nmove: | ##\ngoal all off")?;
/// let exercises = puzzle.exercises(5, 2024, &Options::new())?;
/// let key = exercises.handout().parts([Part::Solution]).render(Format::Text, &Style::new());
/// assert_eq!(key.matches("Impossible.").count(), 2);
/// # Ok::<(), invarium::Error>(())
/// ```
#[derive(Clone)]
pub struct Exercises {
    puzzle: Puzzle,
    /// What the exercises have in common.
    rules: Arc<Rules>,
    sheet: Arc<Sheet>,
    seed: u64,
    notes: Vec<String>,
}

impl Puzzle {
    /// Chooses `count` different starts, from 1 to 1000, some solvable and some not; for a game, some won and
    /// some lost. The puzzle's own questions are not asked. In one release, the same seed gives the same starts
    /// on every platform, unless a limit stops the work.
    ///
    /// An error means that the puzzle is wrong, or has no start to vary, as a circle has not.
    pub fn exercises(&self, count: usize, seed: u64, options: &Options) -> Result<Exercises, Error> {
        if !(1..=MOST_EXERCISES).contains(&count) {
            let problem = Diagnostic::nowhere(format!("cannot make {count} exercises"));
            return Err(Error::plain(problem.hint(format!("ask for 1 to {MOST_EXERCISES}"))));
        }
        let poll = |activity| options.poll(Tally::SINGLE, activity);
        let budget = options.budget(&poll);
        let sheet = exercises(&self.family(&budget), count, seed)
            .map_err(|problem| Error::new(problem, &self.source))?;
        let rules = Rules::clone(&self.rules);
        let notes = notes(&sheet, count, rules.play.is_some());
        Ok(Exercises {
            puzzle: self.clone(),
            rules: without_start(rules).into(),
            sheet: sheet.into(),
            seed,
            notes,
        })
    }
}

fn notes(sheet: &Sheet, wanted: usize, is_game: bool) -> Vec<String> {
    let found = sheet.exercises.len();
    let is_yes = |exercise: &Exercise| {
        matches!(exercise.solution, Solution::Solvable(_) | Solution::Tiled | Solution::Won(_))
    };
    let size = match sheet.stopped.as_ref().filter(|_| found < wanted) {
        Some(why) => Some(format!("the search ended early, with {found} of {wanted} exercises: {why}")),
        None if found == 1 && wanted > 1 => Some(format!("only 1 start was found, not {wanted}")),
        None => (found < wanted).then(|| format!("only {found} different starts were found, not {wanted}")),
    };
    let lacking = match (sheet.exercises.iter().map(is_yes).all_equal_value(), is_game) {
        (Err(_), _) => None,
        (Ok(true), false) => Some("no start was found that cannot be solved"),
        (Ok(false), false) => Some("no start was found that can be solved"),
        (Ok(true), true) => Some("no start was found that the first player fails to win"),
        (Ok(false), true) => Some("no start was found that the first player wins"),
    };
    size.into_iter().chain(lacking.filter(|_| wanted > 1).map(str::to_owned)).gather()
}

impl Exercises {
    /// How many there are, which may be fewer than were asked for.
    pub fn count(&self) -> usize {
        self.sheet.exercises.len()
    }

    /// Whether a limit cut the search short. The answers are proved all the same.
    pub fn was_stopped(&self) -> bool {
        self.sheet.stopped.is_some()
    }

    /// For the teacher: how the set falls short of what was asked for, if it does.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The exercises. Ask for [`Part::Solution`] to get the answer key, and for [`Part::Hints`].
    pub fn handout(&self) -> Handout<'_> {
        Handout::of_exercises(self)
    }

    /// `{"seed": …, "exercises": [...]}`, with each start and its answer.
    pub fn to_json(&self) -> String {
        let each = |family: &Family<'_>| {
            let numbered = self.sheet.exercises.iter().enumerate();
            numbered.map(|(place, exercise)| exercise_json(family, place + 1, exercise)).gather_vec()
        };
        let mut json =
            json!({ "seed": Int::from(self.seed), "exercises": self.with_family(|family| each(family)) });
        if !self.notes.is_empty() {
            json["notes"] = json!(self.notes);
        }
        format!("{json}\n")
    }

    pub(super) fn document(&self, title: Option<&str>, parts: &[Part]) -> Document {
        self.with_family(|family| sheet(family, &self.sheet.exercises, (title, self.seed), parts))
    }

    fn with_family<T>(&self, read: impl for<'a> FnOnce(&'a Family<'a>) -> T) -> T {
        // Explaining repeats only work that has already been done once within the limits.
        let budget = Budget::of_steps(u64::MAX);
        read(&Family::new(&self.rules, &self.puzzle.source, &self.puzzle.overrides, &budget))
    }
}

fn exercise_json(family: &Family<'_>, number: usize, exercise: &Exercise) -> Json {
    let made = |(words, position): (Text, Vec<Int>)| json!({ "move": words.told(family.rules).plain(), "position": position_json(family.rules, &position) });
    let moves = moves(family, exercise).unwrap_or_default().into_iter().map(made).gather_vec();
    let mut json = match &exercise.solution {
        Solution::Solvable(fewest) => json!({ "solvable": true, "fewest_moves": fewest, "solution": moves }),
        Solution::Tiled => json!({ "solvable": true, "fewest_moves": null, "solution": moves }),
        Solution::Impossible => json!({ "solvable": false, "fewest_moves": null, "solution": null }),
        Solution::Won(_) => json!({ "winner": "first", "winning_move": moves.first() }),
        Solution::Lost => json!({ "winner": "second", "winning_move": null }),
        Solution::Drawn => json!({ "winner": null, "winning_move": null }),
    };
    json["number"] = json!(number);
    json["start"] = position_json(family.rules, &start(family, exercise).unwrap_or_default());
    json["status"] = json!("proved");
    json
}

impl fmt::Debug for Exercises {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let starts = self.sheet.exercises.iter().map(|exercise| &exercise.start).gather_vec();
        formatter.debug_struct("Exercises").field("starts", &starts).finish_non_exhaustive()
    }
}
