//! A report as a Lean file.

use super::report::Report;
use crate::lean;

/// What [`Report::to_lean`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeanFile {
    /// Lean 4 source that needs no library.
    pub text: String,
    /// A sentence for each question whose answer the file does not prove in full. The file says the same.
    pub omissions: Vec<String>,
}

impl Report {
    /// The rules as Lean definitions, and each answer that has an export as a theorem about them.
    pub fn to_lean(&self) -> LeanFile {
        let (text, omissions) =
            self.with_findings(|family, findings| lean::export(family, &findings.verdicts));
        LeanFile { text, omissions }
    }
}
