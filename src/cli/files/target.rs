//! Where an output's name leads, and whether writing there would destroy what was not meant to go.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use invarium::Puzzle;
use same_file::Handle;

use super::{MOST_PUZZLE_BYTES, is_standard, name, read};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(PartialEq, Eq)]
pub enum Target {
    StandardOutput,
    StandardError,
    /// A device, a pipe or an inherited descriptor. It is added to, never replaced.
    Stream,
    /// An ordinary file, which need not exist yet, by its path without links.
    File(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Target> {
        if is_standard(path) {
            return Ok(Target::StandardOutput);
        }
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if !ends_in_a_name(&path) || path.is_dir() {
                return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
            }
            let absolute = std::path::absolute(&path)?;
            let folder = fs::canonicalize(absolute.parent().unwrap_or(&absolute))?;
            let last = absolute.file_name().unwrap_or_default();
            // A descriptor looks like a link to its file, but the shell may have opened that for appending.
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
                return Ok(match last.to_str() {
                    Some("1") => Target::StandardOutput,
                    Some("2") => Target::StandardError,
                    _ => Target::Stream,
                });
            }
            let place = folder.join(last);
            match fs::symlink_metadata(&place) {
                Ok(found) if found.is_symlink() => path = folder.join(fs::read_link(&place)?),
                Ok(found) if !found.is_file() => return Ok(Target::Stream),
                _ => return Ok(Target::File(place)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// `Path` itself takes no notice of a closing `/` or `/.`.
pub fn ends_in_a_name(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|last| path.as_os_str().as_encoded_bytes().ends_with(last.as_encoded_bytes()))
}

/// Refuses, before any work is done, outputs that would take the place of a puzzle or of each other.
pub fn require_writable(inputs: &[&Path], outputs: &[&Path]) -> Result<(), String> {
    let is_input = |file: &Path| {
        inputs.iter().any(|input| match is_standard(input) {
            true => is_open_as(file, Handle::stdin()),
            // Opening a named pipe would wait for its writer.
            false => input.is_file() && is_open_as(file, Handle::from_path(input)),
        })
    };
    let targets =
        outputs.iter().map(|output| Target::of(output).map_err(|error| cannot_write(output, &error)));
    let targets: Vec<Target> = targets.collect::<Result<_, _>>()?;
    for (place, (output, target)) in outputs.iter().zip(&targets).enumerate() {
        if *target == Target::StandardOutput
            && inputs.iter().any(|input| input.is_file() && is_open_as(input, Handle::stdout()))
        {
            return Err(
                "error: standard output goes into the puzzle\n = hint: send it to another file".into()
            );
        }
        let Target::File(file) = target else { continue };
        let (why, hint) = if is_input(file) {
            ("that would replace the puzzle", "choose another name")
        } else if is_puzzle(file) {
            ("that would replace a puzzle", "name the output first, as in `-o sheet.html *.puzzle`")
        } else if targets[..place].contains(target)
            || (targets.contains(&Target::StandardOutput) && is_open_as(file, Handle::stdout()))
        {
            ("that would replace another output", "choose another name")
        } else if fs::metadata(file).is_ok_and(|old| old.permissions().readonly()) {
            ("it is read-only", "choose another name")
        } else {
            continue;
        };
        return Err(format!("error: cannot write {}: {why}\n = hint: {hint}", name(output)));
    }
    Ok(())
}

pub fn is_open_as(file: &Path, handle: io::Result<Handle>) -> bool {
    matches!((Handle::from_path(file), handle), (Ok(one), Ok(other)) if one == other)
}

/// By its name, or by its text: a puzzle may be saved as `.txt`, and may still have an error in it.
fn is_puzzle(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named_so = name.ends_with(".puzzle") || name.ends_with(".puzzle.txt");
    file.exists() && (is_named_so || read(file, MOST_PUZZLE_BYTES).is_ok_and(|text| reads_as_a_puzzle(&text)))
}

/// Prose may happen to begin like a statement, but fails by its second line.
fn reads_as_a_puzzle(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_written = |line: &str| !matches!(line.trim_start().chars().next(), None | Some('#'));
    let mut written = (1..).zip(text.lines()).filter(|(_, line)| is_written(line));
    match Puzzle::from_bytes(bytes) {
        Ok(_) => written.next().is_some(),
        Err(error) => written.nth(1).is_some_and(|(second, _)| error.line() > Some(second)),
    }
}

pub fn cannot_write(path: &Path, error: &io::Error) -> String {
    let hint = match error.kind() {
        ErrorKind::IsADirectory => "\n = hint: add the name of a file",
        ErrorKind::NotFound => "\n = hint: make its folder first",
        _ => "",
    };
    let name = if is_standard(path) { "standard output".into() } else { name(path) };
    format!("error: cannot write {name}: {error}{hint}")
}
