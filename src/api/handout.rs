//! Pages for a class.

use super::options::Style;
use super::report::{Format, Report};
pub use crate::explain::handout::Part;
use crate::explain::handout::{part, worksheet};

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
    reports: Vec<&'r Report>,
    title: Option<String>,
    parts: Vec<Part>,
}

impl<'r> Handout<'r> {
    /// All three parts. Several reports make one worksheet: all problems, then all hints, then all solutions.
    pub fn new(reports: impl IntoIterator<Item = &'r Report>) -> Handout<'r> {
        let parts = vec![Part::Problem, Part::Hints, Part::Solution];
        Handout { reports: reports.into_iter().collect(), title: None, parts }
    }

    /// Replaces the title, which is the puzzle's own, or "Worksheet" for several.
    pub fn title(self, title: impl Into<String>) -> Handout<'r> {
        Handout { title: Some(title.into()), ..self }
    }

    /// Prints just these parts, each once and in their usual order.
    pub fn parts(self, parts: impl IntoIterator<Item = Part>) -> Handout<'r> {
        let mut parts = Vec::from_iter(parts);
        parts.sort();
        parts.dedup();
        Handout { parts, ..self }
    }

    /// The pages, as one document.
    pub fn render(&self, format: Format, style: &Style) -> String {
        let pieces = |wanted: Part| {
            let piece = |report: &&'r Report| {
                report.with_findings(|family, findings| {
                    (family.rules.title.clone(), part(family, &findings.verdicts, wanted, &self.parts))
                })
            };
            (wanted, self.reports.iter().map(piece).collect())
        };
        format.render(
            &worksheet(self.title.as_deref(), self.parts.iter().copied().map(pieces).collect()),
            style,
        )
    }
}
