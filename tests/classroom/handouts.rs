//! The parts of a handout, and worksheets.

use invarium::{Format, Handout, Options, Part, Puzzle, Style};

use super::{assert_in_order, example, proved, words};

#[test]
fn the_problem_is_the_same_whatever_the_answers() {
    let source = format!("{}claim always solvable\nclaim rank = 4", example("hexagon"));
    let unanswered = Puzzle::parse(&source).unwrap().prove(&Options::new().step_limit(0)).unwrap();
    let problem = words(Handout::new([&proved(&source)]).parts([Part::Problem]));
    assert_eq!(problem, words(Handout::new([&unanswered]).parts([Part::Problem])));
    assert_in_order(
        &problem,
        &["six lamps", "4. Prove or disprove: every start can be solved.", "The rank is the least"],
    );
    assert!(!problem.contains("Claim") && !problem.contains("Undecided"));
}

#[test]
fn each_part_has_its_own_title_and_page() {
    let report = proved(example("hexagon"));
    let title = "Lights forming a hexagon";
    assert_in_order(
        &words(Handout::new([&report])),
        &[title, "Problem", title, "Hints", title, "Solution", "Proof."],
    );
    let pages = |handout: Handout<'_>| {
        let latex = handout.render(Format::LatexFragment, &Style::new());
        1 + latex.matches("\\newpage").count() + latex.matches("\\clearpage").count()
    };
    assert_eq!(pages(Handout::new([&report])), 3);
    assert_eq!(pages(Handout::new([&report]).parts([Part::Solution, Part::Problem, Part::Solution])), 2);
}

#[test]
fn a_solution_restates_the_rules_only_when_printed_without_the_problem() {
    let report = proved(example("hexagon"));
    for handout in [Handout::new([&report]), Handout::new([&report]).parts([Part::Solution])] {
        assert_eq!(words(handout).matches("six lamps in a ring").count(), 1);
    }
}

#[test]
fn a_worksheet_has_all_problems_then_all_hints_then_all_solutions() {
    let reports = [example("nim"), "ask 2 + 2"].map(proved);
    let each = ["Problem 1. Nim", "Problem 2"];
    let order = [&["Week 3"], &each[..], &["Week 3: hints"], &each, &["Week 3: solutions"], &each].concat();
    assert_in_order(&words(Handout::new(&reports).title("Week\n 3")), &order);
}

#[test]
fn a_title_stays_text() {
    let report = proved("ask 1");
    let render = |format| {
        Handout::new([&report, &report]).title("</script>\\input{x}\x1B[2J").render(format, &Style::new())
    };
    assert!(!render(Format::Html).contains("</script>"));
    assert!(!render(Format::Latex).contains("\\input{x}"));
    assert!(!render(Format::Text).contains('\x1B'));
}
