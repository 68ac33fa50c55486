//! The forms in which a proof can be written.

use crate::api::options::Style;
use crate::prose::document::Document;
use crate::render;

/// A form for [`Report::render`](crate::Report::render). In each, a puzzle's own words stay plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// For a terminal or a plain file.
    Text,
    /// GitHub's Markdown, with figures drawn in characters.
    Markdown,
    /// A whole document for pdflatex, with TikZ figures.
    Latex,
    /// For `\input` in one's own sheet. Its opening comment lists the preamble that it needs.
    LatexFragment,
    /// One self-contained page, with SVG and MathML.
    Html,
    /// One `<article class="invarium">` element, without styles.
    HtmlFragment,
}

impl Format {
    pub(crate) fn render(self, document: &Document, style: &Style) -> String {
        match self {
            Format::Text => render::text(document, style.colour),
            Format::Markdown => render::markdown(document),
            Format::Latex => render::latex::whole(document),
            Format::LatexFragment => render::latex::fragment(document),
            Format::Html => render::html::page(document),
            Format::HtmlFragment => render::html::fragment(document),
        }
    }
}
