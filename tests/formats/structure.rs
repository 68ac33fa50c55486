//! Formulas, tables, headings and pages.

use invarium::{Format, Options, Puzzle, Style};

use crate::{MARKUP, WIDE, assert_has, assert_lacks, example, render};

#[test]
fn formulas_become_mathematics() {
    let source = "let n = 1\nclaim for n in 1..3: (2^(n+1) * 3) mod 5 != n - 9";
    assert_has(&render(source, Format::Markdown), &["(2<sup>n + 1</sup> · 3) mod 5 ≠ n − 9"]);
    assert_has(&render(source, Format::Latex), &[r"$(2^{n + 1} \cdot 3) \bmod 5 \ne n - 9$"]);
    assert_has(&render(source, Format::Html), &["<msup><mrow><mn>2</mn></mrow><mrow><mi>n</mi>", ">≠</mo>"]);
}

#[test]
fn a_latex_fragment_is_the_body_of_the_document_and_names_its_preamble() {
    let [whole, fragment] =
        [Format::Latex, Format::LatexFragment].map(|format| render(example("hexagon"), format));
    let (comment, body) = fragment.split_at(fragment.find("\n\\").unwrap());
    assert!(whole.ends_with(&format!("\\begin{{document}}{body}\\end{{document}}\n")));
    assert!(comment.lines().skip(1).all(|line| whole.contains(line.strip_prefix("%   ").unwrap())));
    assert_has(comment, &["amsthm", "tikz"]);
    assert_has(body, &["\\begin{tikzpicture}", "\\begin{proof}", "\\end{proof}"]);
}

#[test]
fn long_latex_tables_break_and_wide_ones_are_set_in_bands() {
    let latex = render(WIDE, Format::Latex);
    assert_has(&latex, &["\\endhead"]);
    assert!(latex.matches("{\\boldmath first}").count() > 1, "{latex}");
}

#[test]
fn a_page_fetches_nothing_and_has_headings_and_table_headers() {
    let html = render(example("josephus"), Format::Html);
    assert_lacks(&html, &["<script", "<link", "src=", "href=", "url(", "@import"]);
    assert_has(
        &html,
        &["<html lang=\"en\">", "<title>Josephus and his friend</title>", "<h1 ", "<h2 ", "@media print"],
    );
    assert_has(&html, &["<th scope=\"row\""]);
    assert_has(&render(example("water-jugs"), Format::Html), &["<th scope=\"col\">small</th>"]);
    let fragment = render(example("josephus"), Format::HtmlFragment);
    assert!(fragment.starts_with("<article class=\"invarium\""));
    assert_lacks(&fragment, &["<h1", "<style"]);
}

#[test]
fn html_tags_are_balanced() {
    for source in [MARKUP, WIDE, example("hexagon"), example("powers-from-2012")] {
        let (html, mut open) = (render(source, Format::HtmlFragment), Vec::new());
        for tag in html.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0) {
            match (tag.strip_prefix('/'), tag.split_whitespace().next().unwrap()) {
                (Some(name), _) => assert_eq!(open.pop(), Some(name)),
                (_, name) if tag.ends_with('/') || ["wbr", "hr"].contains(&name) => {}
                (_, name) => open.push(name),
            }
        }
        assert_eq!(open, [""; 0]);
    }
}

#[test]
fn words_tell_a_false_claim_and_an_open_question_from_an_answer() {
    assert_has(
        &render("claim 1 = 2\nclaim 1 = 1", Format::Html),
        &["failed\"><strong>Answer.</strong> False.", "proved\"><strong>Answer.</strong> True."],
    );
    let report =
        Puzzle::parse(example("sliding-tiles")).unwrap().prove(&Options::new().step_limit(10)).unwrap();
    assert_has(&report.render(Format::Html, &Style::new()), &["open\"><strong>Answer.</strong> Undecided."]);
    assert_lacks(&report.render(Format::Latex, &Style::new()), &["{proof}"]);
}

#[test]
fn only_text_takes_colour() {
    let report = Puzzle::parse(example("hexagon")).unwrap().prove(&Options::new()).unwrap();
    for format in [Format::Markdown, Format::Latex, Format::Html] {
        assert_eq!(report.render(format, &Style::new().colour(true)), report.render(format, &Style::new()));
    }
}
