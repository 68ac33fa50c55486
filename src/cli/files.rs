//! Reading and writing, where `-` is the standard stream.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::NamedTempFile;

/// Held while a draft is on the disk.
static DRAFTING: Mutex<()> = Mutex::new(());
static HAS_BEGUN_OUTPUT: AtomicBool = AtomicBool::new(false);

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

pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    let read = || -> io::Result<Option<Vec<u8>>> {
        let (mut source, length): (Box<dyn Read>, u64) = match is_standard(path) {
            true => (Box::new(io::stdin()), 0),
            false => (Box::new(File::open(path)?), fs::metadata(path)?.len()),
        };
        if length > most_bytes {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        source.by_ref().take(most_bytes).read_to_end(&mut bytes)?;
        bytes.shrink_to_fit();
        let has_more = bytes.len() as u64 == most_bytes && source.read(&mut [0])? > 0;
        Ok((!has_more).then_some(bytes))
    };
    match read() {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => {
            Err(format!("error: {} is longer than {} MiB, which is the limit", name(path), most_bytes >> 20))
        }
        Err(error) => Err(format!(
            "error: cannot read {}: {error}{}",
            name(path),
            hint_for_missing(path).unwrap_or_default()
        )),
    }
}

fn hint_for_missing(path: &Path) -> Option<String> {
    let with_ending = |ending: &str| PathBuf::from(format!("{}.{ending}", path.display()));
    if let Some(found) =
        ["puzzle", "txt", "puzzle.txt"].map(with_ending).into_iter().find(|other| other.is_file())
    {
        return Some(format!("\n = hint: did you mean {}?", name(&found)));
    }
    let example =
        invarium::examples().iter().find(|example| path.file_stem() == Some(example.name.as_ref()))?;
    Some(format!(
        "\n = hint: for the built-in puzzle, run `invarium examples {} | invarium prove -`",
        example.name
    ))
}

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

/// A file is written whole or not at all. A reader that has left is no error.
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
