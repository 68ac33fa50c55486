//! What is wrong with some input, where, and how to mend it.

/// A range of bytes in the decoded source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From byte `start` up to byte `end`.
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }

    /// From here to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    /// What the source has here.
    pub fn text(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }

    /// The line on which the span starts, counted from 1.
    pub fn line(self, source: &str) -> usize {
        source.bytes().take(self.start).filter(|byte| *byte == b'\n').count() + 1
    }
}

/// An error for the user: what is wrong, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    pub span: Option<Span>,
    pub hint: Option<String>,
    /// The values of binders and parameters under which it arose.
    pub circumstances: Vec<String>,
}

/// Boxed, because the deeply recursive readers pass it up through every frame.
pub type Problem = Box<Diagnostic>;

impl Diagnostic {
    /// An error at a place in the source.
    pub fn at(span: Span, message: impl Into<String>) -> Problem {
        Box::new(Diagnostic { span: Some(span), ..*Diagnostic::nowhere(message) })
    }

    /// An error with no place.
    pub fn nowhere(message: impl Into<String>) -> Problem {
        Box::new(Diagnostic { message: message.into(), span: None, hint: None, circumstances: Vec::new() })
    }

    /// Adds how to mend it.
    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Problem {
        self.hint = Some(hint.into());
        self
    }

    /// Offers the candidate nearest to a misspelt word, or else the fallback hint.
    pub fn suggest<'a>(
        self: Box<Self>,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
        fallback: impl Into<String>,
    ) -> Problem {
        match nearest(word, candidates) {
            Some(candidate) => self.hint(format!("did you mean `{candidate}`?")),
            None => self.hint(fallback),
        }
    }
}

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let length = word.chars().count();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= 256)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance > 0 && *distance < length && *distance <= (length / 3).max(1))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
