//! Each module imports only what `docs/architecture.md` allows it, so the checker never leans on the prover. And
//! the public surface stays as it was released.

mod frozen;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn words_after<'t>(text: &'t str, marker: &'t str) -> impl Iterator<Item = &'t str> {
    text.split(marker)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_follow_the_table() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let table = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let modules = fs::read_dir(root.join("src")).unwrap().map(|entry| entry.unwrap().path());
    for folder in modules.filter(|path| path.is_dir() && !path.ends_with("api") && !path.ends_with("cli")) {
        let module = folder.file_name().unwrap().to_str().unwrap();
        let row = table.lines().find(|line| line.starts_with(&format!("| `{module}` |"))).expect(module);
        let allowed: BTreeSet<&str> =
            words_after(row.rsplit('|').nth(1).unwrap(), " `").chain([module, "base"]).collect();
        for file in files_in(&folder).iter().filter(|file| !file.parent().unwrap().ends_with("tests")) {
            let source = fs::read_to_string(file).unwrap();
            for used in words_after(&source, "crate::") {
                assert!(allowed.contains(used), "{} uses `crate::{used}`", file.display());
            }
            let is_a_judge = ["check", "kernel"].contains(&module);
            assert!(
                !is_a_judge || !source.contains("World::for_trials("),
                "{} would forget a limit",
                file.display()
            );
        }
    }
}
