//! Reads a file whole, within a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{is_standard, name};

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
