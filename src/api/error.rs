//! Bad input, with its place and a hint.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::options::Style;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::printable;

/// How much of a long line is kept on each side of the place.
const CONTEXT: usize = 200;

/// What is wrong with a puzzle, a matrix or a certificate file.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostic: Problem,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Error {
    pub(crate) fn new(mut diagnostic: Problem, source: &str) -> Error {
        let Diagnostic { message, hint, circumstances, .. } = &mut *diagnostic;
        for text in [message].into_iter().chain(hint).chain(circumstances) {
            *text = printable(text);
        }
        let place = diagnostic.span.and_then(|span| {
            let (before, after) = source.split_at_checked(span.start)?;
            let (before, line) = (before.rsplit('\n').next()?, after.split('\n').next()?);
            let (marked, after) =
                line.split_at_checked(span.end.saturating_sub(span.start).min(line.len()))?;
            let column = before.chars().count() + 1;
            let head = |text: &str| printable(&text.chars().take(CONTEXT).collect::<String>());
            let before = head(&before.chars().skip((column - 1).saturating_sub(CONTEXT)).collect::<String>());
            let marked = head(marked);
            let text = format!("{before}{marked}{}", head(after));
            Some(Box::new(Place {
                line: span.line(source),
                column,
                text,
                marked: before.len()..before.len() + marked.len(),
            }))
        });
        Error { diagnostic, place }
    }

    pub(crate) fn plain(mut diagnostic: Problem) -> Error {
        diagnostic.span = None;
        Error::new(diagnostic, "")
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }

    /// How to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.diagnostic.hint.as_deref()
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
        if !self.diagnostic.circumstances.is_empty() {
            group = group
                .element(Level::NOTE.message(format!("when {}", self.diagnostic.circumstances.join(", "))));
        }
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
