//! Pages for a class.

use super::exercises::Exercises;
use super::format::Format;
use super::options::Style;
use super::report::Report;
use crate::base::gather::Gather;
use crate::base::order::Order;
pub use crate::prose::handout::Part;
use crate::prose::handout::{part, worksheet};

/// A problem, graded hints and the solution, each on pages of its own.
///
/// ```
/// use invarium::{Format, Handout, Options, Part, Puzzle, Style};
///
/// let puzzle = Puzzle::parse("board ring 6 of lamps\nmove: | ##\ngoal all off\nask always solvable")?;
/// let report = puzzle.prove(&Options::new())?;
/// let hints = Handout::new([&report]).parts([Part::Hints]).render(Format::Text, &Style::new());
/// assert!(hints.contains("Think about odd and even."));
/// # Ok::<(), invarium::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Handout<'r> {
    contents: Contents<'r>,
    title: Option<String>,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Contents<'r> {
    Reports(Vec<&'r Report>),
    Exercises(&'r Exercises),
}

impl<'r> Handout<'r> {
    /// All three parts. Several reports make one worksheet: all problems, then all hints, then all solutions.
    pub fn new(reports: impl IntoIterator<Item = &'r Report>) -> Handout<'r> {
        let parts = vec![Part::Problem, Part::Hints, Part::Solution];
        Handout { contents: Contents::Reports(reports.into_iter().gather()), title: None, parts }
    }

    pub(super) fn of_exercises(exercises: &'r Exercises) -> Handout<'r> {
        Handout {
            contents: Contents::Exercises(exercises),
            title: None,
            parts: vec![Part::Problem, Part::Solution],
        }
    }

    /// Replaces the title, which is the puzzle's own, or "Worksheet" for several.
    pub fn title(self, title: impl Into<String>) -> Handout<'r> {
        Handout { title: Some(title.into()), ..self }
    }

    /// Prints just these parts, each once and in their usual order.
    pub fn parts(self, parts: impl IntoIterator<Item = Part>) -> Handout<'r> {
        let mut parts = Vec::from_iter(parts);
        parts.order_by(Ord::cmp);
        parts.dedup();
        Handout { parts, ..self }
    }

    /// The pages, as one document.
    pub fn render(&self, format: Format, style: &Style) -> String {
        let (title, parts) = (self.title.as_deref(), &self.parts);
        let piece = |report: &Report, wanted: Part| {
            report.with_findings(|family, findings| {
                (family.rules.story.title.clone(), part(family, &findings.verdicts, wanted, parts))
            })
        };
        let document = match &self.contents {
            Contents::Exercises(exercises) => exercises.document(title, parts),
            Contents::Reports(reports) => {
                let pieces =
                    |wanted: &Part| (*wanted, reports.iter().map(|report| piece(report, *wanted)).gather());
                worksheet(title, parts.iter().map(pieces).gather())
            }
        };
        format.render(&document, style)
    }
}
