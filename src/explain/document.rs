//! A proof as paragraphs, formulas and figures, before it is given any particular form.

pub type Document = Vec<Block>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Title(String),
    Heading(String),
    /// A question in words, with its short answer.
    Question {
        text: String,
        answer: String,
        standing: Standing,
    },
    /// `lead` is a word such as "Proof." that opens it; `ends_proof` puts the end mark after it.
    Paragraph {
        lead: Option<String>,
        text: String,
        ends_proof: bool,
    },
    Items(Vec<String>),
    Formula(String),
    /// Side by side, as far as there is room.
    Figures(Vec<Figure>),
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Proved,
    /// Checked up to a bound, or undecided.
    Open,
    /// A claim that is false, or evidence that is rejected.
    Failed,
}

/// Cells on a lattice whose columns are half a cell apart, so that rows can be staggered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    pub caption: Option<String>,
    pub rows: Vec<FigureRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FigureRow {
    pub label: String,
    /// Each mark with its place, in half cells from the left, rising.
    pub marks: Vec<(usize, Mark)>,
}

/// The text alone tells the marks apart; the tone only helps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// An axis label or an empty cell.
    Faint,
    /// One of several colours, by number.
    Colour(usize),
}

impl Mark {
    pub fn new(text: impl ToString, tone: Tone) -> Mark {
        Mark { text: text.to_string(), tone }
    }
}

impl Figure {
    /// An earlier caption, which may say that only a part is shown, is kept after the new one.
    pub fn captioned(self, caption: impl Into<String>) -> Figure {
        let earlier = self.caption.as_ref().map_or(String::new(), |earlier| format!(": {earlier}"));
        Figure { caption: Some(caption.into() + &earlier), ..self }
    }
}

/// Begins a new paragraph with a few words set off; the sentences that follow run on from it.
pub fn lead(words: impl Into<String>) -> Block {
    Block::Paragraph { lead: Some(words.into()), text: String::new(), ends_proof: false }
}

pub fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph { lead: None, text: text.into(), ends_proof: false }
}
