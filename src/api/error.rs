//! Bad input, with its place and a hint.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::options::Style;
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::gather::Gather;
use crate::base::text::printable;

/// How much of a long line is kept on each side of the place.
const CONTEXT: usize = 200;

/// What is wrong with a puzzle, a matrix or a certificate file.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    hint: Option<String>,
    note: Option<String>,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Place {
    fn new(span: Span, source: &str) -> Option<Place> {
        let (before, after) = source.split_at_checked(span.start)?;
        let (before, line) = (before.rsplit('\n').next()?, after.split('\n').next()?);
        let (marked, after) = line.split_at_checked(span.end.saturating_sub(span.start).min(line.len()))?;
        let column = before.chars().count() + 1;
        let head = |text: &str| printable(&text.chars().take(CONTEXT).gather::<String>());
        let before = head(&before.chars().skip((column - 1).saturating_sub(CONTEXT)).gather::<String>());
        let marked = head(marked);
        Some(Place {
            line: span.line(source),
            column,
            text: format!("{before}{marked}{}", head(after)),
            marked: before.len()..before.len() + marked.len(),
        })
    }
}

impl Error {
    #[allow(clippy::boxed_local, reason = "problems are passed round in boxes")]
    pub(crate) fn new(problem: Problem, source: &str) -> Error {
        let Diagnostic { message, span, hint, circumstances } = *problem;
        Error {
            message: printable(&message),
            hint: hint.as_deref().map(printable),
            note: (!circumstances.is_empty())
                .then(|| printable(&format!("when {}", circumstances.join(", ")))),
            place: span.and_then(|span| Place::new(span, source)).map(Box::new),
        }
    }

    /// For a problem that has no place in a text.
    pub(crate) fn plain(problem: Problem) -> Error {
        Error { place: None, ..Error::new(problem, "") }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The values of binders and parameters under which it arose, as in "when i = 3".
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The character within the line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// The error as a compiler would show it: file, line, caret and hint.
    pub fn render(&self, file_name: &str, style: &Style) -> String {
        let (message, file_name) = (self.message(), printable(file_name).replace('\n', " "));
        let mut group = match &self.place {
            Some(place) => {
                let caret = AnnotationKind::Primary.span(place.marked.clone());
                let snippet = Snippet::source(&place.text).line_start(place.line).path(&file_name);
                Level::ERROR.primary_title(message).element(snippet.annotation(caret))
            }
            None => Group::with_title(Level::ERROR.primary_title(format!("{file_name}: {message}"))),
        };
        group = group.elements(self.note().map(|note| Level::NOTE.message(note)));
        group = group.elements(self.hint().map(|hint| Level::HELP.with_name("hint").message(hint)));
        let rendered = if style.colour { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        let Some(place) = &self.place else { return rendered };
        // The renderer counts columns in the line as shown, which may be cut or spelt out.
        let shown_column = place.text[..place.marked.start].chars().count() + 1;
        let origin = |column: usize| format!("{file_name}:{}:{column}", place.line);
        rendered.replacen(&origin(shown_column), &origin(place.column), 1)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "line {}, column {}: ", place.line, place.column)?;
        }
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Error {}
