//! What must hold of each proof in the gallery. `tests/gallery.rs` calls it, so that each is proved once.

use invarium::{Format, Report, Style};

pub fn check(name: &str, report: &Report) {
    insta::with_settings!({ snapshot_path => "../../snapshots/markdown", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, report.render(Format::Markdown, &Style::new()));
    });
    let latex = report.render(Format::Latex, &Style::new());
    assert!(!latex.contains("\\InvariumCode{"), "{name} has a character that pdflatex cannot set");
    let html = report.render(Format::HtmlFragment, &Style::new());
    assert!(!html.contains("(#") && !html.contains(" #"), "{name} speaks of a mark that no picture has");
    let proofs = report.render(Format::Text, &Style::new()).matches('∎').count();
    assert_eq!(latex.matches("\\end{proof}").count(), proofs, "{name}");
}
