//! The puzzles in `proofs/`, built in.

/// A puzzle of the gallery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// Its file's name, without `.puzzle`.
    pub name: &'static str,
    /// Its text, for [`Puzzle::parse`](crate::Puzzle::parse).
    pub source: &'static str,
}

macro_rules! gallery {
    ($($name:literal),* $(,)?) => {
        &[$(Example { name: $name, source: include_str!(concat!("../../proofs/", $name, ".puzzle")) }),*]
    };
}

/// The gallery, in order of name.
pub fn examples() -> &'static [Example] {
    gallery![
        "birds",
        "chameleons",
        "hexagon",
        "lights-out",
        "lone-lamp",
        "merlin",
        "mutilated-chessboard",
        "powers-from-2012",
        "seven-cups",
        "six-sectors",
        "t-pieces",
    ]
}
