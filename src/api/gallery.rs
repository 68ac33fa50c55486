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
        "boys-and-girls",
        "cards",
        "chameleons",
        "coins",
        "conways-soldiers",
        "dawsons-kayles",
        "differences",
        "dragon",
        "english-solitaire",
        "french-solitaire",
        "golombs-bars",
        "grains",
        "hexagon",
        "innkeeper",
        "josephus",
        "kayles",
        "lights-out",
        "lone-lamp",
        "many-chameleons",
        "marbles",
        "marking",
        "merlin",
        "mu",
        "mutilated-chessboard",
        "nim",
        "octal-177",
        "partition",
        "powers-from-2012",
        "seven-cups",
        "six-sectors",
        "six-term-sums",
        "sliding-tiles",
        "t-pieces",
        "take-away",
        "toads-and-frogs",
        "tug-of-war",
        "water-jugs",
        "wythoff",
    ]
}
