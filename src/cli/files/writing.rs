//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::NamedTempFile;

use super::{is_standard, name};

/// Held while a draft is on the disk.
static DRAFTING: Mutex<()> = Mutex::new(());
static HAS_BEGUN_OUTPUT: AtomicBool = AtomicBool::new(false);

/// The file that a path leads to, whether or not it exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let in_folder = || {
        Ok(fs::canonicalize(absolute.parent().unwrap_or(&absolute))?
            .join(absolute.file_name().unwrap_or_default()))
    };
    fs::canonicalize(path).or_else(|_| in_folder())
}

/// Refuses, before any work is done, to write over the input, a folder or a read-only file, or to write one
/// file twice.
pub fn require_writable(input: &Path, outputs: &[&Path]) -> Result<(), String> {
    let mut taken: Vec<PathBuf> =
        fs::canonicalize(if is_standard(input) { Path::new("/dev/stdin") } else { input })
            .into_iter()
            .collect();
    for output in outputs.iter().filter(|path| !is_standard(path) && !is_device(path)) {
        let target = resolved(output).map_err(|error| cannot_write(output, &error))?;
        if let Ok(old) = fs::metadata(&target)
            && (old.is_dir() || old.permissions().readonly())
        {
            let what = if old.is_dir() { "a folder" } else { "read-only" };
            return Err(format!(
                "error: cannot write {}: it is {what}\n = hint: choose another name",
                name(output)
            ));
        }
        if taken.contains(&target) {
            return Err(format!(
                "error: writing {} would replace the puzzle or another output\n = hint: choose another name",
                name(output)
            ));
        }
        taken.push(target);
    }
    Ok(())
}

fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!(
        "error: cannot write {}: {error}",
        if is_standard(path) { "standard output".into() } else { name(path) }
    )
}

pub fn print(text: &str) -> Result<(), String> {
    write(Path::new("-"), text)
}

/// A reader that has left is no error.
pub fn write(path: &Path, text: &str) -> Result<(), String> {
    HAS_BEGUN_OUTPUT.store(true, Ordering::Relaxed);
    let written = if is_standard(path) {
        let mut stdout = anstream::AutoStream::always(io::stdout().lock());
        stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
    } else if is_device(path) {
        fs::write(path, text)
    } else {
        through_draft(path, text, |draft, target| draft.persist(target))
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_write(path, &error)),
        _ => Ok(()),
    }
}

/// Writes a new file, and never replaces one.
pub fn create(path: &Path, text: &str) -> Result<(), String> {
    through_draft(path, text, |draft, target| draft.persist_noclobber(target)).map_err(|error| {
        match error.kind() {
            io::ErrorKind::AlreadyExists => {
                format!("error: {} already exists\n = hint: choose another name", name(path))
            }
            _ => cannot_write(path, &error),
        }
    })
}

/// Writes beside the file, and gives the draft its name only when all of it is on the disk.
fn through_draft(
    path: &Path,
    text: &str,
    rename: impl FnOnce(NamedTempFile, &Path) -> Result<File, tempfile::PersistError>,
) -> io::Result<()> {
    let (_drafting, target) = (DRAFTING.lock(), resolved(path)?);
    // Created as any new file is, and not with a temporary file's private permissions.
    let draft = tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    rename(draft, &target).map(drop).map_err(|failure| failure.error)
}

pub fn has_begun_output() -> bool {
    HAS_BEGUN_OUTPUT.load(Ordering::Relaxed)
}

/// Ends the program from another thread, and leaves no draft behind.
pub fn exit_between_writes(status: u8) -> ! {
    let _drafting = DRAFTING.lock();
    std::process::exit(status.into())
}
