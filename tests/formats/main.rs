//! Markdown, LaTeX, HTML and Lean. `.ci/latex` compiles the same puzzles with pdflatex.

mod lean;
mod structure;
mod users_text;

use invarium::{Format, Options, Puzzle, Style, examples};

const MARKUP: &str = include_str!("puzzles/markup.puzzle");
const ALPHABETS: &str = include_str!("puzzles/alphabets.puzzle");
const WIDE: &str = include_str!("puzzles/wide.puzzle");

fn example(name: &str) -> &'static str {
    examples().iter().find(|example| example.name == name).unwrap().source
}

fn render(source: &str, format: Format) -> String {
    Puzzle::parse(source).unwrap().prove(&Options::new()).unwrap().render(format, &Style::new())
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    let on_one_line = text.replace('\n', " ");
    for piece in pieces {
        assert!(on_one_line.contains(piece), "no {piece:?} in:\n{text}");
    }
}

#[track_caller]
fn assert_lacks(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(!text.contains(piece), "{piece:?} in:\n{text}");
    }
}
