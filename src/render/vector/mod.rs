//! Figures as SVG and as TikZ, without their captions.

mod hatching;
mod sheet;
mod svg;
mod tikz;

pub use self::svg::svg;
pub use self::tikz::{TIKZ_PREAMBLE, tikz};
