//! Files and the standard streams, for which `-` stands.

mod reading;
mod writing;

use std::io::Write;
use std::path::Path;

pub use self::reading::read;
pub use self::writing::{create, exit_between_writes, has_begun_output, print, require_writable, write};

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

/// Without the characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Colour needs a terminal; `NO_COLOR` and `CLICOLOR_FORCE` are honoured.
pub fn wants_colour(stream: &impl anstream::stream::RawStream) -> bool {
    anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn tell(message: &str) {
    _ = writeln!(anstream::stderr(), "{message}");
}
