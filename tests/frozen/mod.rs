//! What every later release must keep. Add to these tests; a change to one is a break for users.

#[cfg(feature = "cli")]
mod command;
mod json;
mod library;
