//! Figures as SVG and as TikZ.
