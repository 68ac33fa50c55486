//! Playing a puzzle move by move, for the web page.
